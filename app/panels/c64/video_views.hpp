// The video chip's registers by name, and its sprites, as they stand at the playhead.
#pragma once

#include <array>

#include "c64/hardware/addresses.hpp"
#include "widgets/picture_texture.hpp"
#include "window/context.hpp"

namespace demoscope::app {

void draw_video_registers(Context& context);

class SpriteCards {
 public:
  /// Fills the window.
  void draw(Context& context);

 private:
  std::array<PictureTexture, c64::kSprites> shapes_;
};

}  // namespace demoscope::app
