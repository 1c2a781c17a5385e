// Indexed pictures on the GPU: a byte a pixel, coloured by the palette shader, crisp at any size.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/inspect/overlay.hpp"
#include "widgets/frame_contents.hpp"
#include "widgets/gui.hpp"

namespace demoscope::app {

/// Bits of `PictureTexture::set_marks`.
inline constexpr std::uint8_t kLit = 1;
inline constexpr std::uint8_t kOutlined = 2;

struct PictureLook {
  std::optional<Rect> area;     ///< The part to draw, which may pass the edges; all by default.
  std::span<const Tint> tints;  ///< If any, blended in by `set_levels`.
  bool marks = false;           ///< Whether to show `set_marks`.
  bool dim_unlit = false;
  bool grid = false;  ///< Pixels and 8x8 cells.
  Point grid_origin;  ///< Where the picture's corner lies among the cells.
  bool crt = false;
};

/// It makes no GL call until it is given a picture, and may be destroyed in mid-frame.
class PictureTexture {
 public:
  /// Cheap if the picture is the same as the last. Its palette has up to 256 colours.
  void upload(const Picture& picture);
  /// Each takes a byte for each pixel of the picture.
  void set_levels(std::span<const std::uint8_t> levels);
  void set_marks(std::span<const std::uint8_t> marks);

  /// Into the current window, without making an item. Nothing is drawn before the first upload.
  void draw(ImVec2 min, ImVec2 max, const PictureLook& look = {}) const;
  /// As an item at the cursor, `zoom` screen pixels to one of the picture's.
  void show(float zoom, const PictureLook& look = {}) const;
  /// As large as fits in the box, centred: at a whole zoom if it fits at 1x.
  void draw_fitted(ImVec2 min, ImVec2 max, const PictureLook& look = {}) const;

  [[nodiscard]] const Picture& picture() const { return picture_; }

  struct Planes;

 private:
  [[nodiscard]] ImVec2 size_of(const PictureLook& look) const;

  Picture picture_;
  std::vector<Rgb> colours_;
  std::shared_ptr<Planes> planes_;
};

/// The largest whole zoom at which `size` fits in `room`, or the fraction that does if none will.
float fitting_zoom(ImVec2 size, ImVec2 room);

/// Owns the shaders. One lives for as long as the GL context does.
class PictureRenderer {
 public:
  PictureRenderer();
  ~PictureRenderer();
  PictureRenderer(const PictureRenderer&) = delete;
  PictureRenderer& operator=(const PictureRenderer&) = delete;

  void describe_frame(FrameContents& contents) const;
  /// Forgets the frame's pictures, once Dear ImGui has drawn them.
  void end_frame();

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace demoscope::app
