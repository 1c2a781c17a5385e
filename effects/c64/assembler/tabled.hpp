// The front ends of the dialects that dialects.cpp describes.
#pragma once

#include <string_view>
#include <vector>

#include "c64/assembler/front_end.hpp"

namespace demoscope::c64 {

std::vector<const FrontEnd*> tabled_front_ends();
/// The one whose clues fit `text` best.
const FrontEnd& guess_tabled(std::string_view text);
/// The same for a main file and its includes.
const FrontEnd& guess_tabled(const Source& source);

}  // namespace demoscope::c64
