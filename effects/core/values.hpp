// Parameter values as people type and read them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/program.hpp"

namespace demoscope {

/// Throws `Error` with the nearest name if there is no such parameter.
const Parameter& require_parameter(const Outline& outline, std::string_view name);

/// Reads one number, name or list with commas. Throws `Error`, naming the parameter, if the text is
/// not of its kind or is beyond the kind's limits. A short sequence is padded with its first
/// choice.
std::vector<Raw> parse_value(const Outline& outline, const Parameter& parameter,
                             std::string_view text);

/// One literal of a parameter, in the spelling that `parse_value` reads.
std::string item_text(const Outline& outline, const Parameter& parameter, Raw item);
/// The parameter's part of `values`, which are all of a setup's.
std::string value_text(const Outline& outline, const Parameter& parameter,
                       std::span<const Raw> values);

/// Such as `1..16`.
std::string range_text(const Outline& outline, const Parameter& parameter);

void set_value(Setup& setup, const Parameter& parameter, std::span<const Raw> items);
/// The same as the user's own act, and not a stored value's return: a change from what the source
/// says also sets what the parameter `needs`.
void tweak_value(Setup& setup, const Outline& outline, const Parameter& parameter,
                 std::span<const Raw> items);

/// Throws `Error` if the program has no such setting, or the value is not one of its choices.
void set_setting(Setup& setup, const Program& program, const std::string& name, std::string value);

/// The code on either side of a literal, on one line, with the literal in square brackets.
std::string code_around(const Source& source, SourceSpan literal);

}  // namespace demoscope
