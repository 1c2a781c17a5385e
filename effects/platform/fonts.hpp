#pragma once

#include <cstdint>
#include <vector>

namespace demoscope {

/// The file of the installed font that best shows a letter, with plain TrueType or CFF outlines.
/// It is empty, or lacks the letter, if no such font has it.
std::vector<std::uint8_t> system_font_for(char16_t letter);

}  // namespace demoscope
