// A parameter as a page's control sees it: a number, options to pick from, or cells to switch.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/effect.hpp"
#include "library/json_fields.hpp"

namespace demoscope::page {

/// The marked ones, and then the pinned.
std::vector<Parameter> shown_parameters(const Effect& effect);

/// A `Control` and a `Value`, as `page/types.d.ts` has them.
Json describe_control(const Program& program, const Parameter& parameter);
Json describe_value(const Outline& outline, const Parameter& parameter,
                    std::span<const Raw> values);

/// A parameter's items after a `slide`, `type`, `pick` or `cell` command. Throws `Error`.
std::vector<Raw> items_after(const Json& command, const Outline& outline,
                             const Parameter& parameter, std::span<const Raw> values);

std::string css_colour(Rgb colour);

}  // namespace demoscope::page
