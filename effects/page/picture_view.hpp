// The picture as a page shows it, and the paint or overlay that may cover it.
#pragma once

#include <memory>
#include <span>

#include "core/inspect/overlay.hpp"
#include "core/inspect/paint.hpp"
#include "core/playback/player.hpp"
#include "library/json_fields.hpp"

namespace demoscope::page {

class PictureView {
 public:
  /// Says whether there was anything new to draw. Throws `Error` if the expression is not one.
  bool follow(Player& player, const Watched& painted, Overlay overlay);

  /// Red, green, blue and alpha of each pixel: the picture's, and then any cover's.
  [[nodiscard]] std::span<const std::uint8_t> pixels() const { return pixels_; }
  /// What the cover's colours mean, as a list of `KeyEntry` in `page/types.d.ts`.
  [[nodiscard]] Json key() const;
  /// The painted value at a pixel, if there is one.
  [[nodiscard]] std::optional<double> value_at(Point pixel) const;

 private:
  struct Subject {
    std::uint64_t generation = 0;
    Watched painted;
    Overlay overlay = Overlay::none;

    bool operator==(const Subject&) const = default;
  };

  void add(const Picture& picture);
  void add_paint(Player& player);
  void add_overlay(Player& player);

  Subject subject_;
  std::uint64_t revision_ = 0;
  Bytes pixels_;
  std::unique_ptr<Painter> painter_;
  Painting painting_;
  OverlayTracker tracker_;
  Bytes levels_;
};

}  // namespace demoscope::page
