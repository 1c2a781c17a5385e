// The two settings that decide how a source is read. Those that the user chose are kept in the
// source's data, so that it reads the same wherever it goes; its marks give the others.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "c64/assembler/front_end.hpp"

namespace demoscope::c64 {

std::vector<std::string> dialect_choices();
/// Just those two.
std::map<std::string, std::string> reading_settings(std::map<std::string, std::string> settings);
void keep_reading_settings(Source& source, const std::map<std::string, std::string>& settings);

/// The one that was chosen, or else a guess.
const FrontEnd& likely_front_end(const Source& source);
/// The same, but it throws `Error` if there is no such dialect.
const FrontEnd& front_end_of(const Source& source);
/// By the text's mark, or else a guess.
const FrontEnd& front_end_of(std::string_view text);
std::vector<std::string> include_folders(const Source& source);

}  // namespace demoscope::c64
