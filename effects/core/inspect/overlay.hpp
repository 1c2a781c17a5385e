// An overlay is a level for each pixel and a tint for each level. The window blends them in a
// shader and exports blend them into a palette, so what each overlay means is decided only here.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/timeline.hpp"
#include "core/traits.hpp"

namespace demoscope {

enum class Overlay : std::uint8_t { none, drawn, overdraw, age, beam };

constexpr auto spellings(Overlay /*tag*/) {
  return std::array{"none", "drawn", "overdraw", "age", "beam"};
}

/// How many of them, from the first, the machine has.
int overlay_count(const Traits& traits);

struct Tint {
  Rgb colour;
  float opacity = 0;
  const char* meaning = "";  ///< For a legend.
};

/// At most 8, so that 32 colours under every tint fit a palette of 256.
std::span<const Tint> tints_of(Overlay overlay);

/// Keeps what it learned, so that following a playing timeline replays one frame a call. It serves
/// one timeline, until an event is recorded in its past.
class OverlayTracker {
 public:
  /// An index into `tints_of(overlay)` for each pixel of the view at the playhead, row by row.
  /// A held frame has those of the frame that it shows. Throws `Error` if the machine lacks the
  /// overlay.
  std::vector<std::uint8_t> levels(Timeline& timeline, Overlay overlay);

 private:
  void catch_up(Timeline& timeline, int frame);

  std::vector<std::array<int, 8>> frame_written_;  ///< For each bit of memory.
  int known_until_ = 0;
};

}  // namespace demoscope
