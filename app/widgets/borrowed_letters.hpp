// Our fonts are loaded with a few alphabets. Any other letter is added once it is met, from them or
// from a font of the system's.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "widgets/gui.hpp"

namespace demoscope::app {

/// Call it with users' text as it is drawn. `label` and `draw_text` do.
void want_letters(std::string_view text);
void want_letter(char32_t letter);

/// Whether another frame would show more letters.
bool letters_are_due();
/// Outside a frame. Says whether the fonts must be loaded again.
bool find_wanted_letters();

/// As Dear ImGui takes them: pairs of a first and a last, and then 0.
const std::vector<ImWchar>& wanted_letter_ranges();
std::span<const std::vector<std::uint8_t>> borrowed_fonts();
/// How many of the wanted letters the fonts now have.
int count_found_letters();

}  // namespace demoscope::app
