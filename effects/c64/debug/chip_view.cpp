#include "c64/debug/chip_view.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "c64/glossary/places.hpp"
#include "c64/hardware/display.hpp"
#include "c64/hardware/planes.hpp"
#include "c64/hardware/text_screen.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

constexpr int kShapeWidth = 24;
constexpr int kShapeHeight = 21;

std::string set_bits_named(unsigned bits, std::initializer_list<const char*> names,
                           std::string_view separator) {
  std::vector<std::string> set;
  for (const char* name : names) {
    if ((bits & 1) != 0) set.emplace_back(name);
    bits >>= 1;
  }
  return set.empty() ? "none" : join(set, separator);
}

std::string video_meaning(int index, std::uint8_t value) {
  const auto either = [&](std::uint8_t bit, const char* set, const char* clear) {
    return (value & bit) != 0 ? set : clear;
  };
  switch (index) {
    case vic::kControlY:
      return fmt::format("{}{}{}, {} rows, scroll {}", either(vic::kDisplayOn, "", "off, "),
                         either(vic::kExtendedColour, "extended ", ""),
                         either(vic::kBitmap, "bitmap", "text"), either(vic::kFullSize, "25", "24"),
                         value & vic::kScroll);
    case vic::kControlX:
      return fmt::format("{}{} columns, scroll {}", either(vic::kMulticolour, "multicolour, ", ""),
                         either(vic::kFullSize, "40", "38"), value & vic::kScroll);
    case vic::kMemory: {
      VicRegisters registers;
      registers[index] = value;
      return fmt::format("screen +${:04x}, chars +${:04x}", registers.screen(),
                         registers.charset());
    }
    case vic::kInterrupts:
    case vic::kInterruptEnable:
      return set_bits_named(value, {"raster", "graphics hit", "sprite hit", "light pen"}, ", ");
    case vic::kSpriteHighX:
    case vic::kSpriteEnable:
    case vic::kSpriteTall:
    case vic::kSpriteBehind:
    case vic::kSpriteMulticolour:
    case vic::kSpriteWide:
    case vic::kSpritesHitSprites:
    case vic::kSpritesHitGraphics:
      return set_bits_named(value, {"0", "1", "2", "3", "4", "5", "6", "7"}, " ");
    default: return std::to_string(value);
  }
}

Picture sprite_shape(const VideoMemory& memory, int address, bool multicolour,
                     const std::array<std::uint8_t, 4>& colours) {
  Picture shape = blank_picture(kShapeWidth, kShapeHeight);
  for (int pixel = 0; pixel < kShapeWidth * kShapeHeight; ++pixel) {
    const int number =
        planes_of(*memory.from(address + pixel / 8), multicolour).number_at(pixel % 8);
    // A hires sprite's set bits have its own colour.
    shape.pixels[pixel] = colours[multicolour ? number : number & 2] & 0x0f;
  }
  return shape;
}

}  // namespace

RegisterView view_register(std::uint16_t address, std::uint8_t value) {
  RegisterView view{address, value, known_place(address).value_or(KnownPlace{}).name};
  const int index = address - kVicBase;
  if (address == kCia2Base) {
    view.meaning = fmt::format("${:04x}", (~value & 3) * kBankSize);
  } else if (index >= vic::kBorder && index < vic::kRegisterCount) {
    view.colour = value & 0x0f;
    view.meaning = colour_name(*view.colour);
  } else if (index >= 0 && index < vic::kRegisterCount) {
    view.meaning = video_meaning(index, value);
  }
  return view;
}

std::vector<RegisterView> video_registers(const Board& board) {
  const Vic& chip = board.state().vic;
  std::vector<RegisterView> views;
  const auto add = [&](int first, int last) {
    for (int index = first; index <= last; ++index) {
      views.push_back(view_register(std::uint16_t(kVicBase + index), chip.peek(index)));
    }
  };
  add(vic::kControlY, vic::kRaster);
  // A write there sets another line than the one that a read gives.
  views.back().meaning = fmt::format("{}, interrupt at {}",
                                     (chip.peek(vic::kControlY) & 0x80) << 1 | views.back().value,
                                     chip.registers().raster_wanted());
  add(vic::kControlX, vic::kControlX);
  add(vic::kMemory, vic::kMemory);
  const int bank = board.video_memory().bank;
  views.back().meaning =
      fmt::format("screen ${:04x}, chars ${:04x}", bank | chip.registers().screen(),
                  bank | chip.registers().charset());
  add(vic::kInterrupts, vic::kInterruptEnable);
  add(vic::kBorder, vic::kSpriteShared - 1);
  add(vic::kSpriteEnable, vic::kSpriteEnable);
  add(vic::kSpriteTall, vic::kSpriteTall);
  add(vic::kSpriteBehind, vic::kSpritesHitGraphics);
  add(vic::kSpriteShared, vic::kRegisterCount - 1);
  add(vic::kSpritePositions, vic::kSpriteHighX);
  add(vic::kRaster + 1, vic::kSpriteEnable - 1);
  return views;
}

std::array<SpriteView, kSprites> view_sprites(const Board& board) {
  constexpr Point kWindowCorner{24, 50};
  constexpr int kFirstXLeftOfZero = 0x194;
  const Vic& chip = board.state().vic;
  const VicRegisters& registers = chip.registers();
  const VideoMemory& memory = board.video_memory();
  std::array<SpriteView, kSprites> views;
  for (int sprite = 0; sprite < kSprites; ++sprite) {
    const auto has = [&](int index) { return registers.has(index, 1U << sprite); };
    SpriteView& view = views[sprite];
    view = {.place = {registers[vic::kSpritePositions + 2 * sprite] |
                          (has(vic::kSpriteHighX) ? 0x100 : 0),
                      registers[vic::kSpritePositions + 2 * sprite + 1]},
            .enabled = has(vic::kSpriteEnable),
            .wide = has(vic::kSpriteWide),
            .tall = has(vic::kSpriteTall),
            .multicolour = has(vic::kSpriteMulticolour),
            .behind = has(vic::kSpriteBehind),
            .pointer_address =
                std::uint16_t(memory.bank | (registers.screen() + kSpritePointers + sprite))};
    view.shape_address =
        std::uint16_t(memory.bank | *memory.from(view.pointer_address) * kSpriteSize);
    view.shape =
        sprite_shape(memory, view.shape_address, view.multicolour,
                     {registers[vic::kBackground], registers[vic::kSpriteShared],
                      registers[vic::kSpriteColours + sprite], registers[vic::kSpriteShared + 1]});

    const int wrap = std::min(chip.timing().cycles_per_line * 8, 0x200);
    const int x = view.place.x - (view.place.x >= kFirstXLeftOfZero ? wrap : 0);
    view.area = {x - kWindowCorner.x + kWindowLeft,
                 view.place.y - kWindowCorner.y + kFirstWindowLine - kFirstViewLine,
                 kShapeWidth * (view.wide ? 2 : 1), kShapeHeight * (view.tall ? 2 : 1)};
  }
  return views;
}

}  // namespace demoscope::c64
