// The picture, coloured by an expression's value at the step that last wrote each pixel.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/preview.hpp"
#include "core/timeline.hpp"

namespace demoscope {

struct KeyEntry {
  std::uint8_t shade = 0;
  double value = 0;  ///< One that some pixel of that shade really has.
};

struct Painting {
  /// Shade 0 is no value, and 1 to 255 run from the least to the greatest. They follow the values'
  /// rank, so that any spread of them uses the whole ramp.
  Picture picture;
  std::vector<double> values;  ///< For each pixel; NaN where there is none.
  /// From the least to the greatest, evenly along the ramp. Empty if no pixel has a value.
  std::vector<KeyEntry> key;
};

/// To four significant figures, or whole, and never with an exponent.
std::string key_label(double value);

/// Keeps each pixel's value from one call to the next, so that playing costs one replay a frame.
class Painter {
 public:
  /// Throws `Error` if a typed expression is not one. The timeline must outlive the painter, and
  /// make a new one if its events change.
  Painter(Timeline& timeline, const Watched& expression);
  ~Painter();

  /// A pixel that was last written long ago needs that frame found and replayed. If `stop` ends
  /// that early, the result is false and such pixels keep what `painting` had: call again.
  bool paint(Position position, Painting& painting, const std::function<bool()>& stop = {});
  /// The same, stopping soon enough for the window to keep its pace.
  bool paint_for_a_moment(Position position, Painting& painting);

 private:
  class Values;
  std::unique_ptr<Values> values_;
};

/// Stands in while a tweak settles. The pixels of `view` that the preview's frame draws take their
/// new values, and the rest keep what `painting` had. Throws as `Painter` does.
void paint_preview(const Preview& preview, Rect view, const Watched& expression,
                   Painting& painting);

}  // namespace demoscope
