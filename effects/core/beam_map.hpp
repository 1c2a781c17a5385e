// One frame as a map, raster lines by cycles, of what the processor and the video chip did. A
// moment is a count of cycles from the frame's start, and a place is a pixel of the screen layer.
// The map reaches beyond the screen, as the beam does.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/machine.hpp"

namespace demoscope {

/// Where two lie on one cycle, the later of these shows.
enum class BeamMark : std::uint8_t {
  none,
  handler,
  bad_line,
  sprite_fetch,
  interrupt,
  colour_write,
  sprite_write,
  other_write,
};

struct CycleRun {
  int start = 0;
  int length = 1;

  [[nodiscard]] int end() const { return start + length; }
  bool operator==(const CycleRun&) const = default;
};

struct BeamEvent {
  BeamMark mark = BeamMark::none;
  CycleRun cycles;
  std::string text;
};

struct BeamStep : Step {
  std::string_view op;  ///< As in `StepDetail`.
};

struct BeamMap {
  int frame = 0;
  int lines = 0;
  int cycles_per_line = 0;
  int cycle_width = 0;  ///< In pixels.
  /// The line of the map's top row. The frame's earlier lines follow its last.
  int top_line = 0;
  Point corner;
  std::vector<BeamEvent> events;  ///< In the order of their marks.
  std::vector<BeamStep> steps;

  [[nodiscard]] int moment_of(Beam beam) const { return beam.line * cycles_per_line + beam.cycle; }
  [[nodiscard]] Beam beam_of(int moment) const {
    return {moment / cycles_per_line, moment % cycles_per_line};
  }
  [[nodiscard]] CycleRun cycles_of(const Step& step) const {
    return {moment_of(step.beam), int(step.cycles)};
  }

  [[nodiscard]] Rect area() const {
    return {corner.x, corner.y, cycles_per_line * cycle_width, lines};
  }
  [[nodiscard]] Rect cell_of(Beam beam) const;
  /// One for each line that the cycles touch within the frame.
  [[nodiscard]] std::vector<Rect> areas_of(CycleRun cycles) const;
  [[nodiscard]] std::optional<Beam> beam_at(Point place) const;

  /// The one under way. Null while the last frame's last step still is, or once the CPU has halted.
  [[nodiscard]] const BeamStep* step_at(Beam beam) const;
  /// From the topmost down.
  [[nodiscard]] std::vector<const BeamEvent*> events_at(Beam beam) const;
  /// The nearest write or interrupt within `reach` pixels, or else the place's own cycle: a mark is
  /// one line high, and hard to point at.
  [[nodiscard]] std::optional<Beam> beam_near(Point place, int reach) const;
  /// The `BeamMark` of each pixel of the view, row by row.
  [[nodiscard]] std::vector<std::uint8_t> levels(Rect view) const;
};

}  // namespace demoscope
