#include "c64/glossary/places.hpp"

#include <fmt/core.h>

#include <array>

#include "c64/hardware/addresses.hpp"

namespace demoscope::c64 {
namespace {

struct PlaceRun {
  int first = 0;
  int count = 1;
  std::string_view name;  ///< `{}` is the address's place in the run.
  std::string_view help;
};

constexpr std::string_view kBitEach = "A bit for each sprite.";
constexpr std::string_view kLowThenHigh = "Two bytes, the low one first.";

constexpr auto kPlaceRuns = std::to_array<PlaceRun>({
    {kPortData, 1, "memory layout", "Bits 0 to 2 switch the ROMs and the chips in and out."},
    {0x0314, 2, "KERNAL's interrupt vector", kLowThenHigh},
    {kDefaultScreen + kSpritePointers, kSprites, "sprite {}'s shape", "In blocks of 64 bytes."},
    {kVicBase + vic::kSpriteHighX, 1, "sprites' high X bits", kBitEach},
    {kVicBase + vic::kControlY, 1, "vertical control",
     "Bits 0 to 2 scroll, 3 gives 25 rows, 4 turns the screen on, 5 is bitmap mode, 6 is extended "
     "colour, and 7 is the raster line's ninth bit."},
    {kVicBase + vic::kRaster, 1, "raster line",
     "Reading gives the beam's line. Writing sets the line of the raster interrupt."},
    {kVicBase + vic::kRaster + 1, 1, "light pen's X", "Half the sprites' X, once a frame."},
    {kVicBase + vic::kRaster + 2, 1, "light pen's Y", "A raster line, once a frame."},
    {kVicBase + vic::kSpriteEnable, 1, "sprites shown", kBitEach},
    {kVicBase + vic::kControlX, 1, "horizontal control",
     "Bits 0 to 2 scroll, 3 gives 40 columns, and 4 is multicolour."},
    {kVicBase + vic::kSpriteTall, 1, "tall sprites", kBitEach},
    {kVicBase + vic::kMemory, 1, "screen and charset addresses",
     "The high nibble is the screen's and the low one the charset's, in KB within the bank."},
    {kVicBase + vic::kInterrupts, 1, "video interrupts", "Writing a 1 to a bit acknowledges it."},
    {kVicBase + vic::kInterruptEnable, 1, "video interrupt mask", "Bit 0 is the raster's."},
    {kVicBase + vic::kSpriteBehind, 1, "sprites behind", kBitEach},
    {kVicBase + vic::kSpriteMulticolour, 1, "multicolour sprites", kBitEach},
    {kVicBase + vic::kSpriteWide, 1, "wide sprites", kBitEach},
    {kVicBase + vic::kSpritesHitSprites, 1, "sprites hitting sprites", kBitEach},
    {kVicBase + vic::kSpritesHitGraphics, 1, "sprites hitting graphics", kBitEach},
    {kVicBase + vic::kBorder, 1, "border colour", "From 0 to 15."},
    {kVicBase + vic::kBackground, 1, "background colour", "From 0 to 15."},
    {kVicBase + vic::kBackground, 4, "background colour {}",
     "For multicolour and extended colour."},
    {kVicBase + vic::kSpriteShared, 2, "sprite multicolour {}", "All sprites share it."},
    {kVicBase + vic::kSpriteColours, kSprites, "sprite {}'s colour", "From 0 to 15."},
    {kSidBase, 0x1d, "sound register {}", "No sound is played here."},
    {kCia1Base, 1, "joystick 2 and keyboard", "A bit is 0 while its switch is closed."},
    {kCia1Base + 1, 1, "joystick 1 and keyboard", "A bit is 0 while its switch is closed."},
    {kCia1Base + 0x0d, 1, "timer interrupts", "Reading acknowledges them; $7f turns them off."},
    {kCia1Base, 16, "CIA 1 register {}", "Ports, timers and their controls."},
    {kCia2Base, 1, "video bank",
     "Bits 0 and 1, inverted, pick the 16 KB that the video chip sees."},
    {kCia2Base + 0x0d, 1, "timer NMIs", "Reading acknowledges them; $7f turns them off."},
    {kCia2Base, 16, "CIA 2 register {}", "Ports, timers and their controls."},
    {0xe544, 1, "KERNAL's screen clearing", "A subroutine."},
    {0xea31, 1, "KERNAL's interrupt handler",
     "Scans the keyboard, and returns from the interrupt."},
    {0xea81, 1, "KERNAL's interrupt exit", "Restores the registers, and returns."},
    {0xffd2, 1, "KERNAL's character output", "Prints the character in A."},
    {0xfffa, 2, "NMI vector", kLowThenHigh},
    {0xfffe, 2, "interrupt vector", kLowThenHigh},
});

std::string cell_name(std::string_view area, int cell) {
  const int column = cell % kColumns;
  return fmt::format("{} row {}{}", area, cell / kColumns,
                     column == 0 ? "" : fmt::format(", column {}", column));
}

}  // namespace

std::optional<KnownPlace> known_place(int address) {
  const auto within = [&](int first, int count) {
    return address >= first && address < first + count;
  };
  for (const PlaceRun& run : kPlaceRuns) {
    if (!within(run.first, run.count)) continue;
    return KnownPlace{fmt::format(fmt::runtime(run.name), address - run.first), run.help};
  }
  if (within(kVicBase + vic::kSpritePositions, 2 * kSprites)) {
    return KnownPlace{
        fmt::format("sprite {}'s {}", (address - kVicBase) / 2, address % 2 == 0 ? 'X' : 'Y'),
        "The screen's top left corner is at 24, 50."};
  }
  if (within(kColourRam, kCells)) {
    return KnownPlace{cell_name("colour RAM", address - kColourRam), "A colour for each cell."};
  }
  if (within(kDefaultScreen, kCells)) {
    return KnownPlace{cell_name("screen", address - kDefaultScreen),
                      "A char for each cell, unless $d018 or $dd00 has moved the screen."};
  }
  return std::nullopt;
}

}  // namespace demoscope::c64
