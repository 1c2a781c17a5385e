#include "export/lettering.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/text.hpp"
#include "core/tiny_font.hpp"

namespace demoscope {
namespace {

constexpr int kKeyMargin = 4;
constexpr int kKeyLetters = 15;
constexpr int kKeyTitleLines = 2;
constexpr int kChipWidth = 2 * kLetter.width;
/// Room for a title and eight rows.
constexpr int kLeastKeyHeight = 2 * kKeyMargin + (kKeyTitleLines + 8) * kLetter.height;

/// One code a character, with `?` for each that is not ASCII.
std::string tiny_font_codes(std::string_view text) {
  std::string codes;
  for (const char byte : lower_case(text)) {
    if ((byte & 0xc0) != 0x80) codes += (byte & 0x80) == 0 ? byte : '?';
  }
  return codes;
}

void fill_area(Picture& picture, Rect area, std::uint8_t entry) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    std::fill_n(&picture.pixels[y * picture.width + area.x], area.width, entry);
  }
}

}  // namespace

std::uint8_t nearest_to_grey(Palette palette, int grey) {
  const auto distance = [grey](Rgb colour) {
    return std::abs(colour.red - grey) + std::abs(colour.green - grey) +
           std::abs(colour.blue - grey);
  };
  const auto nearer = [&](Rgb one, Rgb other) { return distance(one) < distance(other); };
  return std::uint8_t(std::min_element(palette.begin(), palette.end(), nearer) - palette.begin());
}

void write_text(Picture& picture, std::string_view text, Point corner, int room, std::uint8_t ink) {
  std::string codes = tiny_font_codes(text);
  if (std::ssize(codes) > room) codes = codes.substr(0, room - 2) + "..";
  for (int x = 0; x < std::ssize(codes) * kLetter.width; ++x) {
    const auto& rows = kTinyFont[std::uint8_t(codes[x / kLetter.width])];
    for (int y = 0; y < kLetter.height - 1; ++y) {
      if ((rows[y] >> x % kLetter.width & 1) == 0) continue;
      picture.pixels[(corner.y + y) * picture.width + corner.x + x] = ink;
    }
  }
}

Picture with_key(const Picture& picture, const Legend& key) {
  const std::uint8_t ink = nearest_to_grey(picture.palette, 255);
  Picture whole{picture.width + 2 * kKeyMargin + kKeyLetters * kLetter.width,
                std::max(picture.height, kLeastKeyHeight),
                {},
                picture.palette};
  whole.pixels.assign(std::size_t(whole.width) * whole.height,
                      nearest_to_grey(picture.palette, 16));
  for (int y = 0; y < picture.height; ++y) {
    std::copy_n(&picture.pixels[y * picture.width], picture.width, &whole.pixels[y * whole.width]);
  }

  Point pen{picture.width + kKeyMargin, kKeyMargin};
  const std::string title = tiny_font_codes(key.title);
  write_text(whole, title.substr(0, kKeyLetters), pen, kKeyLetters, ink);
  if (title.size() > kKeyLetters) {
    pen.y += kLetter.height;
    write_text(whole, title.substr(kKeyLetters), pen, kKeyLetters, ink);
  }
  pen.y += kLetter.height + 2;

  constexpr int kInkHeight = kLetter.height - 2;
  const int gaps = std::max(int(key.rows.size()) - 1, 1);
  const int room = whole.height - kKeyMargin - kInkHeight - pen.y;
  const int pitch = key.continuous ? room / gaps : std::min(room / gaps, kLetter.height + 2);
  for (std::size_t index = 0; index < key.rows.size(); ++index, pen.y += pitch) {
    const Legend::Row& row = key.rows[index];
    fill_area(whole, {pen.x, pen.y, kChipWidth - 2, kInkHeight}, row.entry);
    write_text(whole, row.label, {pen.x + kChipWidth, pen.y}, kKeyLetters - 2, ink);
    for (int down = 0; key.continuous && index > 0 && down <= pitch; ++down) {
      const int above = key.rows[index - 1].entry;
      fill_area(whole, {pen.x, pen.y - pitch + kInkHeight / 2 + down, kChipWidth - 2, 1},
                std::uint8_t(above + (row.entry - above) * down / pitch));
    }
  }
  return whole;
}

}  // namespace demoscope
