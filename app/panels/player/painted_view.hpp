// The picture painted with an expression: choosing one, keeping its colours up with the playhead,
// and its key.
#pragma once

#include <memory>

#include "core/inspect/paint.hpp"
#include "window/query.hpp"
#include "window/refresh.hpp"

namespace demoscope::app {

class PaintedView {
 public:
  /// On each frame, before the rest. Null while the picture has its own colours.
  const Painting* update(Context& context);
  /// The button that offers expressions, and its popup.
  void draw_chooser(Context& context);
  /// Two lines from the cursor to the window's right edge. `pixel` is the one to give a value for.
  void draw_key(Context& context, std::optional<Point> pixel) const;
  [[nodiscard]] static float key_height();

 private:
  struct Subject {
    std::uint64_t generation = 0;
    Watched expression;
    bool operator==(const Subject&) const = default;
  };

  struct Coat {
    std::shared_ptr<const Painting> painting;
    bool whole = true;
    std::string error;
  };
  struct CoatKey {
    Subject subject;
    std::uint64_t revision = 0;
    int coat = 0;  ///< Those that were not whole each call for another.
    bool operator==(const CoatKey&) const = default;
  };

  /// Null unless it is the size of the player's picture.
  [[nodiscard]] const Painting* painting_for(const Player& player) const;
  void paint_exactly(Context& context);
  void paint_roughly(Context& context);
  void draw_choices(Context& context);
  void draw_ramp(std::optional<Point> pixel) const;

  RefreshClock clock_;
  Subject subject_;
  /// Only questions use it.
  std::shared_ptr<std::unique_ptr<Painter>> painter_;
  Query<CoatKey, Coat> coats_{Cadence::tracking};
  int coat_ = 0;
  std::shared_ptr<const Painting> painting_ = std::make_shared<Painting>();
  std::optional<std::uint64_t> previewed_revision_;
  std::string text_;  ///< Of the expression.
  std::string error_;

  std::string typed_;
  std::string typing_error_;
};

}  // namespace demoscope::app
