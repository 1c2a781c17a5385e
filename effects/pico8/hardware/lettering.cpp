#include "pico8/hardware/lettering.hpp"

#include <functional>
#include <numeric>

#include "pico8/hardware/brush.hpp"

namespace demoscope::pico8 {
namespace {

/// The first bytes of a custom font, where character 0 would be.
struct FontHeader {
  std::uint8_t width = 4;
  std::uint8_t wide_width = 8;
  std::uint8_t height = 6;
  std::int8_t offset_x = 0;
  std::int8_t offset_y = 0;
  std::uint8_t flags = 0;
  std::uint8_t tab_width = 0;
};

// Bits of `FontHeader::flags`.
constexpr std::uint8_t kAdjustsLetters = 1;
constexpr std::uint8_t kTabsFromHome = 2;

constexpr int kUsualTabWidth = 16;

FontHeader font_of(const Memory& memory, const PrintJob& job) {
  const bool custom = (job.style & text_style::kCustomFont) != 0;
  return custom ? memory.state<FontHeader>(at::kCustomFont) : FontHeader{};
}

/// A size comes from a control code, or else from `at::kTextMetrics`, or else from the font.
int first_set(int chosen, int poked, int usual) {
  return chosen >= 0 ? chosen : poked != 0 ? poked : usual;
}

/// Each character of a custom font has a nibble: a signed change of width, and a lift of a pixel.
void adjust(const Memory& memory, std::uint8_t code, Letter& letter) {
  const int nibble = memory.ram[at::kCustomFont + code / 2] >> (code & 1) * 4;
  letter.width += (nibble & 3) - (nibble & 4);
  letter.offset.y -= nibble >> 3 & 1;
}

/// The glyph's rows as they appear on the screen, after cropping to the cell and doubling.
std::array<std::uint32_t, 16> styled_rows(const PrintJob& job, const Letter& letter) {
  const bool tall = (job.style & text_style::kTall) != 0;
  const bool striped = (job.style & text_style::kStriped) != 0;
  std::array<std::uint32_t, 16> rows{};
  for (int y = 0; y < std::min(letter.height, 8); ++y) {
    std::uint32_t bits = letter.glyph[y] & ((1U << std::clamp(letter.width, 0, 8)) - 1);
    if ((job.style & text_style::kWide) != 0) {
      bits = (bits | bits << 4) & 0x0f0f;
      bits = (bits | bits << 2) & 0x3333;
      bits = (bits | bits << 1) & 0x5555;
      if (!striped) bits |= bits << 1;
    }
    rows[tall ? 2 * y : y] = bits;
    if (tall && !striped) rows[2 * y + 1] = bits;
  }
  return rows;
}

/// A pixel for each set bit, from bit 0 at `corner` rightwards.
void paint_rows(const GeneralPaint& paint, Box clip, Point corner,
                std::span<const std::uint32_t> rows) {
  const std::uint32_t used = std::reduce(rows.begin(), rows.end(), 0U, std::bit_or<>());
  const int bottom = corner.y + static_cast<int>(rows.size());
  for (int x = 0; x < 32 && used >> x != 0; x += 8) {
    paint_stencil(paint, clip, {corner.x + x, corner.y, corner.x + x + 8, bottom},
                  [&](int y) { return kNibblesOfBits<false>[rows[y] >> x & 0xff]; });
  }
}

/// The glyph moved towards each of `sides`, less the glyph itself. Those are the eight neighbours
/// in reading order. The rows start a pixel above and to the left of the glyph's.
std::array<std::uint32_t, 18> outline_rows(std::span<const std::uint32_t> rows, int sides) {
  std::array<std::uint32_t, 18> outline{};
  for (std::size_t side = 0; side < 8; ++side) {
    if ((sides >> side & 1) == 0) continue;
    const std::size_t place = side < 4 ? side : side + 1;
    for (std::size_t y = 0; y < rows.size(); ++y) outline[y + place / 3] |= rows[y] << place % 3;
  }
  for (std::size_t y = 0; y < rows.size(); ++y) outline[y + 1] &= ~(rows[y] << 1);
  return outline;
}

/// The cell in ink, with the glyph left as holes.
void paint_inverted(const GeneralPaint& paint, Box clip, Box cell, Point corner,
                    std::span<const std::uint32_t> rows) {
  const int stencilled = std::clamp(cell.width(), 0, 32);
  for (int y = cell.top; y < cell.bottom; ++y) {
    const auto row = static_cast<std::size_t>(y - corner.y);
    const std::uint32_t holes = row < rows.size() ? rows[row] << (corner.x - cell.left) : 0;
    const auto bits = static_cast<std::uint32_t>((std::uint64_t{1} << stencilled) - 1) & ~holes;
    paint_rows(paint, clip, {cell.left, y}, {&bits, 1});
  }
  paint_box(paint, Box{cell.left + stencilled, cell.top, cell.right, cell.bottom}.within(clip));
}

/// `corner` is on the screen.
[[gnu::noinline]] void paint_in_style(Memory& memory, const PrintJob& job, const Letter& letter,
                                      Point corner) {
  const Point size = advance_of(job, letter);
  const int padding = (job.style & text_style::kPadded) != 0 ? 1 : 0;
  const Box cell{corner.x - padding, corner.y - padding, corner.x + size.x, corner.y + size.y};
  const Box clip = visible_box(memory);
  const auto all_rows = styled_rows(job, letter);
  const auto rows = std::span(all_rows).first(std::min(size.y, 16));
  const auto paint_of = [&](int colour) {
    return GeneralPaint(memory, Ink::solid(memory, drawn_colour(memory, colour)));
  };
  const GeneralPaint paint = paint_of(memory.ram[at::kPen]);

  if ((job.style & text_style::kBackground) != 0) {
    paint_box(paint_of(job.background), cell.within(clip));
  }
  if (job.outline_sides != 0) {
    paint_rows(job.outline_colour < 0 ? paint : paint_of(job.outline_colour), clip,
               {corner.x - 1, corner.y - 1}, outline_rows(rows, job.outline_sides));
  }
  if ((job.style & text_style::kInverted) != 0) {
    paint_inverted(paint, clip, cell, corner, rows);
  } else if ((job.style & text_style::kHollow) == 0) {
    paint_rows(paint, clip, corner, rows);
  }
  if ((job.style & text_style::kUnderlined) != 0) {
    paint_box(paint, Box{corner.x - 1, cell.bottom, cell.right, cell.bottom + 1}.within(clip));
  }
}

}  // namespace

Letter find_letter(const Memory& memory, const PrintJob& job, std::uint8_t code) {
  const bool custom = (job.style & text_style::kCustomFont) != 0;
  const FontHeader font = font_of(memory, job);
  const std::uint8_t* metrics = &memory.ram[at::kTextMetrics];

  Letter letter;
  letter.glyph = custom ? memory.state<Glyph>(static_cast<Address>(at::kCustomFont + code * 8))
                        : built_in_glyph(code);
  letter.width = first_set(job.cell_width, metrics[0] & 15, font.width);
  if (code >= kFirstWide) {
    letter.width = first_set(-1, metrics[1] & 15, letter.width + font.wide_width - font.width);
  }
  letter.height = first_set(job.cell_height, metrics[0] >> 4, font.height);
  letter.offset = {font.offset_x + (metrics[2] & 15), font.offset_y + (metrics[2] >> 4)};
  if ((font.flags & kAdjustsLetters) != 0) adjust(memory, code, letter);
  return letter;
}

int next_tab_stop(const Memory& memory, const PrintJob& job) {
  const FontHeader font = font_of(memory, job);
  const int width = first_set(job.tab_width, 4 * (memory.ram[at::kTextMetrics + 1] >> 4),
                              font.tab_width != 0 ? font.tab_width : kUsualTabWidth);
  if (width == 0) return job.cursor.x;
  const int origin = (font.flags & kTabsFromHome) != 0 ? job.home.x : 0;
  const int past = (job.cursor.x - origin) % width;
  return job.cursor.x + width - (past < 0 ? past + width : past);
}

void paint_letter(Memory& memory, const PrintJob& job, const Letter& letter, Point corner) {
  corner = to_screen(memory, {corner.x + letter.offset.x, corner.y + letter.offset.y});
  if ((job.style & text_style::kChangesPixels) != 0 || job.outline_sides != 0 ||
      !stores_are_plain(memory)) {
    return paint_in_style(memory, job, letter, corner);
  }
  const Box box{corner.x, corner.y, corner.x + std::min(letter.width, 8),
                corner.y + std::min(letter.height, 8)};
  paint_stencil(PlainPaint(memory, drawn_colour(memory, memory.ram[at::kPen])), visible_box(memory),
                box, [&](int y) { return kNibblesOfBits<false>[letter.glyph[y]]; });
}

}  // namespace demoscope::pico8
