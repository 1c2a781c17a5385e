// One character of `print`: its size in the current font and style, and its pixels.
#pragma once

#include "pico8/hardware/font.hpp"
#include "pico8/hardware/print.hpp"

namespace demoscope::pico8 {

/// Bits of `PrintJob::style`. The low byte is laid out as `at::kTextStyle` is.
namespace text_style {
inline constexpr std::uint32_t kInUse = 0x01;
inline constexpr std::uint32_t kPadded = 0x02;
inline constexpr std::uint32_t kWide = 0x04;
inline constexpr std::uint32_t kTall = 0x08;
inline constexpr std::uint32_t kBackground = 0x10;
inline constexpr std::uint32_t kInverted = 0x20;
inline constexpr std::uint32_t kStriped = 0x40;
inline constexpr std::uint32_t kCustomFont = 0x80;
inline constexpr std::uint32_t kWrapped = 0x100;
inline constexpr std::uint32_t kUnderlined = 0x200;
inline constexpr std::uint32_t kHollow = 0x400;  ///< Only the outline is drawn.
/// Without these or an outline, a letter is its glyph and no more.
inline constexpr std::uint32_t kChangesPixels =
    kWide | kTall | kBackground | kInverted | kUnderlined | kHollow;
}  // namespace text_style

struct Letter {
  Glyph glyph{};
  int width = 0;  ///< Of its cell, before any doubling.
  int height = 0;
  Point offset;
};

Letter find_letter(const Memory& memory, const PrintJob& job, std::uint8_t code);

/// Where a tab takes the cursor.
int next_tab_stop(const Memory& memory, const PrintJob& job);

/// The room that a letter takes, after doubling.
inline Point advance_of(const PrintJob& job, const Letter& letter) {
  return {letter.width * ((job.style & text_style::kWide) != 0 ? 2 : 1),
          letter.height * ((job.style & text_style::kTall) != 0 ? 2 : 1)};
}

/// In the pen's colour, at a point before the camera.
void paint_letter(Memory& memory, const PrintJob& job, const Letter& letter, Point corner);

}  // namespace demoscope::pico8
