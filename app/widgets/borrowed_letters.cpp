#include "widgets/borrowed_letters.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <bitset>
#include <utility>

#include "platform/fonts.hpp"
#include "widgets/gui_versions.hpp"

namespace demoscope::app {
namespace {

constexpr char32_t kLetterCount = 0x10000;

std::bitset<kLetterCount> letters_met;
/// Each letter passes through these in turn: met, tried in the fonts that we have, and then, if
/// they lack it, sought in the system's.
std::vector<ImWchar> letters_to_try;
std::vector<ImWchar> letters_to_seek;
std::vector<ImWchar> letter_ranges{0};
std::vector<std::vector<std::uint8_t>> lenders;

bool borrow_font_for(ImWchar letter) {
  std::vector<std::uint8_t> font = system_font_for(char16_t(letter));
  if (font.empty() || std::find(lenders.begin(), lenders.end(), font) != lenders.end())
    return false;
  lenders.push_back(std::move(font));
  return true;
}

}  // namespace

void want_letter(char32_t letter) {
  // Icons, and the selectors after emoji, are no letters.
  const bool is_icon = letter >= 0xe000 && letter < 0xf900;
  const bool is_selector = letter >= 0xfe00 && letter < 0xfe10;
  if (letter < 0x100 || letter >= kLetterCount || is_icon || is_selector) return;
  if (letters_met[letter]) return;
  letters_met[letter] = true;
  if (!fonts_have(ImWchar(letter))) letters_to_try.push_back(ImWchar(letter));
}

void want_letters(std::string_view text) {
  while (!text.empty()) {
    unsigned int letter = static_cast<unsigned char>(text[0]);
    const int bytes =
        letter < 0x80 ? 1 : ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size());
    want_letter(letter);
    text.remove_prefix(std::clamp(std::size_t(bytes), std::size_t{1}, text.size()));
  }
}

bool letters_are_due() { return !letters_to_try.empty() || !letters_to_seek.empty(); }

bool find_wanted_letters() {
  std::erase_if(letters_to_seek, fonts_have);
  bool changed = !letters_to_try.empty();
  // One a frame, since a search takes a while and its font will likely have the rest.
  if (!letters_to_seek.empty()) {
    changed = borrow_font_for(letters_to_seek.back()) || changed;
    letters_to_seek.pop_back();
  }
  for (const ImWchar letter : std::exchange(letters_to_try, {})) {
    letter_ranges.insert(letter_ranges.end() - 1, {letter, letter});
    letters_to_seek.push_back(letter);
  }
  return changed;
}

const std::vector<ImWchar>& wanted_letter_ranges() { return letter_ranges; }

std::span<const std::vector<std::uint8_t>> borrowed_fonts() { return lenders; }

int count_found_letters() {
  return int(std::count_if(letter_ranges.begin(), letter_ranges.end() - 1, fonts_have)) / 2;
}

}  // namespace demoscope::app
