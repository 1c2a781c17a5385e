#include "panels/source/value_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/language.hpp"
#include "editor/characters.hpp"
#include "panels/source/code_canvas.hpp"
#include "widgets/controls.hpp"

namespace demoscope::app {
namespace {

std::string printed_value(const Argument& value) { return arguments_text({&value, 1}, true); }

bool fits_a_word(double number) {
  return number >= 0 && number < kMemorySize && number == std::floor(number);
}

Font font_for(std::string_view value) {
  return std::all_of(value.begin(), value.end(), is_ascii) ? Font::small : Font::mono;
}

}  // namespace

std::string short_value(const Traits& traits, const Argument& value, Meaning meaning) {
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr) return printed_value(value);
  if (meaning == Meaning::shown_colour)
    return std::to_string(traits.colours.number_of(traits.colours.entry_of(int(*number))));
  if (traits.code_in_memory && fits_a_word(*number) && meaning != Meaning::colour)
    return fmt::format("${:0{}x}", int(*number), *number > 0xff ? 4 : 2);
  if (meaning == Meaning::address || meaning == Meaning::pattern)
    return fmt::format("0x{:04x}", std::uint16_t(int(std::floor(*number))));
  const double size = std::abs(*number);
  const double scale = size >= 100 ? 10 : size >= 1 ? 100 : size >= 0.01 ? 1e3 : 1e4;
  return printed_value(std::round(*number * scale) / scale + 0.0);
}

std::string full_value(const Traits& traits, const Argument& value) {
  const auto* number = std::get_if<double>(&value);
  if (number == nullptr || !traits.code_in_memory || !fits_a_word(*number))
    return printed_value(value);
  return fmt::format("{} ({})", short_value(traits, value), *number);
}

void draw_small_value(ImVec2 at, float widest, ImU32 colour, std::string_view text) {
  const FontScope font(font_for(text));
  draw_code_line(at, widest, colour, text);
}

float small_value_width(std::string_view text, float widest) {
  const FontScope font(font_for(text));
  return std::min(code_line_width(text), widest);
}

}  // namespace demoscope::app
