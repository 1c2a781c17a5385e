// Where things are in a C64.
#pragma once

#include <cstdint>

namespace demoscope::c64 {

inline constexpr int kColumns = 40;
inline constexpr int kRows = 25;
inline constexpr int kCells = kColumns * kRows;
inline constexpr int kGlyphSize = 8;
inline constexpr int kChars = 256;
inline constexpr int kCharsetSize = kChars * kGlyphSize;
inline constexpr int kSprites = 8;
inline constexpr int kSpriteSize = 64;
inline constexpr int kSpritePointers = 0x3f8;  ///< From the start of the screen.
inline constexpr int kBankSize = 0x4000;
inline constexpr int kRomSize = 0x2000;  ///< Of the KERNAL, and of BASIC.
inline constexpr int kCharRomSize = 0x1000;
inline constexpr std::uint8_t kSpace = 32;

inline constexpr std::uint16_t kPortDirection = 0x0000;
inline constexpr std::uint16_t kPortData = 0x0001;
inline constexpr std::uint16_t kDefaultScreen = 0x0400;
inline constexpr std::uint16_t kBasicRom = 0xa000;
inline constexpr std::uint16_t kVicBase = 0xd000;
inline constexpr std::uint16_t kSidBase = 0xd400;
inline constexpr std::uint16_t kColourRam = 0xd800;
inline constexpr std::uint16_t kCia1Base = 0xdc00;
inline constexpr std::uint16_t kCia2Base = 0xdd00;
inline constexpr std::uint16_t kKernalRom = 0xe000;

constexpr bool in_io_area(int address) { return address >> 12 == kVicBase >> 12; }
constexpr bool is_colour_ram(int address) { return address >= kColourRam && address < kCia1Base; }
/// Whether the video chip sees the character ROM here in place of RAM.
constexpr bool in_char_rom_window(int address) { return (address & 0x7000) == 0x1000; }

/// The video chip's registers, from `kVicBase`, and their bits.
namespace vic {

inline constexpr int kSpritePositions = 0x00;  ///< X then Y, for each sprite.
inline constexpr int kSpriteHighX = 0x10;
inline constexpr int kControlY = 0x11;
inline constexpr int kRaster = 0x12;
inline constexpr int kPenX = 0x13;
inline constexpr int kPenY = 0x14;
inline constexpr int kSpriteEnable = 0x15;
inline constexpr int kControlX = 0x16;
inline constexpr int kSpriteTall = 0x17;
inline constexpr int kMemory = 0x18;
inline constexpr int kInterrupts = 0x19;
inline constexpr int kInterruptEnable = 0x1a;
inline constexpr int kSpriteBehind = 0x1b;
inline constexpr int kSpriteMulticolour = 0x1c;
inline constexpr int kSpriteWide = 0x1d;
inline constexpr int kSpritesHitSprites = 0x1e;
inline constexpr int kSpritesHitGraphics = 0x1f;
inline constexpr int kBorder = 0x20;
inline constexpr int kBackground = 0x21;     ///< The first of four.
inline constexpr int kSpriteShared = 0x25;   ///< The first of two.
inline constexpr int kSpriteColours = 0x27;  ///< The first of eight.
inline constexpr int kRegisterCount = 0x2f;

inline constexpr std::uint8_t kScroll = 0x07;     ///< In both control registers.
inline constexpr std::uint8_t kFullSize = 0x08;   ///< 25 rows, or 40 columns.
inline constexpr std::uint8_t kDisplayOn = 0x10;  ///< In `kControlY`, as are the next two.
inline constexpr std::uint8_t kBitmap = 0x20;
inline constexpr std::uint8_t kExtendedColour = 0x40;
inline constexpr std::uint8_t kModeBits = kBitmap | kExtendedColour;
inline constexpr std::uint8_t kMulticolour = 0x10;  ///< In `kControlX`.

// In `kInterrupts` and `kInterruptEnable`.
inline constexpr std::uint8_t kRasterInterrupt = 0x01;
inline constexpr std::uint8_t kGraphicsInterrupt = 0x02;  ///< A sprite hit the graphics.
inline constexpr std::uint8_t kSpriteInterrupt = 0x04;
inline constexpr std::uint8_t kPenInterrupt = 0x08;

}  // namespace vic
}  // namespace demoscope::c64
