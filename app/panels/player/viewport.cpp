#include "panels/player/viewport.hpp"

#include <algorithm>
#include <cmath>

#include "widgets/picture_texture.hpp"

namespace demoscope::app {
namespace {

/// Whole, unless that would leave the picture at 1x with room to spare. Eighths keep the edges of
/// char cells on screen pixels.
float filling_zoom(ImVec2 size, ImVec2 room) {
  const float whole = fitting_zoom(size, room);
  return whole == 1 ? fitting_zoom(size, room * 8) / 8 : whole;
}

}  // namespace

void Viewport::place(ImVec2 box_min, ImVec2 box_max, ImVec2 picture_size, Rect surround) {
  whole_corner_ = vec(std::min(surround.x, 0), std::min(surround.y, 0));
  const ImVec2 size = ImVec2(std::max(picture_size.x, float(surround.x + surround.width)),
                             std::max(picture_size.y, float(surround.y + surround.height))) -
                      whole_corner_;
  if (size.x != whole_size_.x || size.y != whole_size_.y) fit();
  whole_size_ = size;
  box_min_ = box_min;
  box_max_ = box_max;
  picture_size_ = picture_size;
  lay_out();
}

void Viewport::lay_out() {
  const ImVec2 room = box_max_ - box_min_;
  zoom_ = chosen_zoom_ ? float(*chosen_zoom_) : filling_zoom(whole_size_, room);

  // A picture that fits stays centred, and a larger one always covers the box.
  const ImVec2 excess = (whole_size_ * zoom_ - room) * 0.5F;
  const ImVec2 slack{std::max(excess.x, 0.0F), std::max(excess.y, 0.0F)};
  pan_ = {std::clamp(pan_.x, -slack.x, slack.x), std::clamp(pan_.y, -slack.y, slack.y)};
  const ImVec2 corner = box_min_ - excess + pan_ - whole_corner_ * zoom_;
  min_ = {std::floor(corner.x), std::floor(corner.y)};
}

void Viewport::zoom_by(int notches, ImVec2 anchor) {
  constexpr int kLargestZoom = 96;
  const int now = int(notches < 0 ? std::ceil(zoom_) : zoom_);
  const int zoom = std::clamp(now + notches * std::max(now / 4, 1), 1, kLargestZoom);
  const ImVec2 from_centre = anchor - (box_min_ + box_max_) * 0.5F;
  pan_ = from_centre + (pan_ - from_centre) * (float(zoom) / zoom_);
  chosen_zoom_ = zoom;
  if (float(zoom) == filling_zoom(whole_size_, box_max_ - box_min_)) fit();
  lay_out();
}

std::optional<Point> Viewport::pixel_at(ImVec2 point) const {
  const Point at = place_at(point);
  const Rect picture{0, 0, int(picture_size_.x), int(picture_size_.y)};
  return picture.contains(at) ? std::optional(at) : std::nullopt;
}

Point Viewport::place_at(ImVec2 point) const {
  const ImVec2 offset = point - min_;
  return {int(std::floor(offset.x / zoom_)), int(std::floor(offset.y / zoom_))};
}

}  // namespace demoscope::app
