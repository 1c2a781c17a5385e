#include "page/picture_view.hpp"

#include <cmath>
#include <cstring>
#include <utility>

#include "page/controls.hpp"

namespace demoscope::page {
namespace {

/// Appends each pixel's entry of `colours`.
void add_pixels(Bytes& rgba, std::span<const std::uint8_t> pixels, std::span<const Tint> colours) {
  std::array<std::array<std::uint8_t, 4>, 256> table{};
  for (std::size_t entry = 0; entry < colours.size(); ++entry) {
    const Rgb colour = colours[entry].colour;
    table[entry] = {colour.red, colour.green, colour.blue,
                    std::uint8_t(std::lround(255 * colours[entry].opacity))};
  }
  rgba.resize(rgba.size() + 4 * pixels.size());
  std::uint8_t* out = rgba.data() + rgba.size() - 4 * pixels.size();
  for (const std::uint8_t pixel : pixels)
    std::memcpy(std::exchange(out, out + 4), &table[pixel], 4);
}

}  // namespace

bool PictureView::follow(Player& player, const Watched& painted, Overlay overlay) {
  const Subject subject{player.generation(), painted, overlay};
  if (subject == subject_ && player.revision() == revision_) return false;
  if (painted != subject_.painted) painting_ = {};
  if (overlay != subject_.overlay) levels_.clear();
  if (std::exchange(subject_, subject) != subject) {
    painter_.reset();
    tracker_ = {};
  }
  revision_ = player.revision();

  pixels_.clear();
  add(player.picture());
  if (!painted.empty()) {
    add_paint(player);
  } else if (overlay != Overlay::none) {
    add_overlay(player);
  }
  return true;
}

void PictureView::add(const Picture& picture) {
  std::vector<Tint> colours;
  for (const Rgb colour : picture.palette) colours.push_back({colour, 1});
  add_pixels(pixels_, picture.pixels, colours);
}

void PictureView::add_paint(Player& player) {
  if (const Preview* preview = player.preview()) {
    paint_preview(*preview, player.view(), subject_.painted, painting_);
  } else {
    if (!painter_) painter_ = std::make_unique<Painter>(*player.timeline(), subject_.painted);
    painter_->paint(player.position(), painting_);
  }
  if (painting_.picture.pixels.size() == player.picture().pixels.size()) add(painting_.picture);
}

void PictureView::add_overlay(Player& player) {
  if (Timeline* timeline = player.timeline())
    levels_ = tracker_.levels(*timeline, subject_.overlay);
  if (levels_.size() != player.picture().pixels.size()) return;
  add_pixels(pixels_, levels_, tints_of(subject_.overlay));
}

Json PictureView::key() const {
  Json key = Json::array();
  const auto add_entry = [&](const std::string& colour, const std::string& label) {
    Json& entry = key.emplace_back();
    entry["colour"] = colour;
    entry["label"] = label;
  };
  for (const KeyEntry& entry : painting_.key) {
    add_entry(css_colour(painting_.picture.palette[entry.shade]), key_label(entry.value));
  }
  if (!subject_.painted.empty() || subject_.overlay == Overlay::none) return key;
  for (const Tint& tint : tints_of(subject_.overlay)) {
    add_entry(tint.opacity > 0 ? css_colour(tint.colour) : "transparent", tint.meaning);
  }
  return key;
}

std::optional<double> PictureView::value_at(Point pixel) const {
  const Picture& picture = painting_.picture;
  if (!Rect{0, 0, picture.width, picture.height}.contains(pixel)) return std::nullopt;
  const double value = painting_.values[pixel.y * picture.width + pixel.x];
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

}  // namespace demoscope::page
