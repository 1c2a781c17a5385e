#pragma once

#include <optional>

#include "core/picture.hpp"
#include "widgets/gui.hpp"

namespace demoscope::app {

/// Where a picture lies in a box on screen: fitted, or at a chosen whole zoom and panned.
class Viewport {
 public:
  /// On every frame, before the rest. A picture of another size is fitted afresh. `surround`, in
  /// the picture's pixels, is to be kept in sight with it.
  void place(ImVec2 box_min, ImVec2 box_max, ImVec2 picture_size, Rect surround = {});
  /// By notches of the wheel, keeping the pixel under `anchor` still.
  void zoom_by(int notches, ImVec2 anchor);
  void zoom_by(int notches) { zoom_by(notches, (box_min_ + box_max_) * 0.5F); }
  void pan_by(ImVec2 screen_pixels) { pan_ = pan_ + screen_pixels; }
  void fit() { chosen_zoom_.reset(); }

  [[nodiscard]] bool fitted() const { return !chosen_zoom_; }
  [[nodiscard]] float zoom() const { return zoom_; }
  /// The top left corner of a pixel.
  [[nodiscard]] ImVec2 on_screen(Point pixel) const { return min_ + vec(pixel.x, pixel.y) * zoom_; }
  [[nodiscard]] ImVec2 min() const { return min_; }
  [[nodiscard]] ImVec2 max() const { return min_ + picture_size_ * zoom_; }
  [[nodiscard]] ImVec2 box_min() const { return box_min_; }
  [[nodiscard]] ImVec2 box_max() const { return box_max_; }
  [[nodiscard]] std::optional<Point> pixel_at(ImVec2 point) const;
  /// The same, even outside the picture.
  [[nodiscard]] Point place_at(ImVec2 point) const;

 private:
  void lay_out();

  std::optional<int> chosen_zoom_;
  ImVec2 pan_;  ///< From the box's centre to the whole's.
  ImVec2 box_min_;
  ImVec2 box_max_;
  ImVec2 picture_size_;
  ImVec2 whole_size_;    ///< Of the picture and its surround.
  ImVec2 whole_corner_;  ///< In the picture's pixels.
  ImVec2 min_;
  float zoom_ = 1;
};

}  // namespace demoscope::app
