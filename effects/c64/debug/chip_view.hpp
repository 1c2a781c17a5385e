// The video chip's registers and sprites, as a debugger shows them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "c64/hardware/board.hpp"

namespace demoscope::c64 {

struct RegisterView {
  std::uint16_t address = 0;
  std::uint8_t value = 0;
  std::string name;     ///< Empty if it has none.
  std::string meaning;  ///< Of the value, such as "text, 25 rows, scroll 3". It may be empty.
  std::optional<int> colour;
};

/// Any chip's register, as it would be with that value stored to it.
RegisterView view_register(std::uint16_t address, std::uint8_t value);
/// As they now stand: the controls, the colours, and then the sprites' own.
std::vector<RegisterView> video_registers(const Board& board);

struct SpriteView {
  Point place;  ///< In the chip's coordinates.
  bool enabled = false;
  bool wide = false;
  bool tall = false;
  bool multicolour = false;
  bool behind = false;
  std::uint16_t pointer_address = 0;
  std::uint16_t shape_address = 0;
  Picture shape;  ///< Unexpanded, on the background colour.
  Rect area;      ///< In the screen layer, if nothing were to change its registers.
};

std::array<SpriteView, kSprites> view_sprites(const Board& board);

}  // namespace demoscope::c64
