#include "core/beam_map.hpp"

#include <algorithm>

namespace demoscope {
namespace {

int distance_between(Point point, Rect area) {
  return std::max({0, area.x - point.x, point.x - (area.x + area.width - 1), area.y - point.y,
                   point.y - (area.y + area.height - 1)});
}

}  // namespace

Rect BeamMap::cell_of(Beam beam) const {
  return {corner.x + beam.cycle * cycle_width, corner.y + (beam.line - top_line + lines) % lines,
          cycle_width, 1};
}

std::vector<Rect> BeamMap::areas_of(CycleRun cycles) const {
  std::vector<Rect> areas;
  const int end = std::min(cycles.end(), lines * cycles_per_line);
  for (int moment = std::max(cycles.start, 0); moment < end;) {
    const Beam beam = beam_of(moment);
    const int length = std::min(end - moment, cycles_per_line - beam.cycle);
    areas.push_back(cell_of(beam));
    areas.back().width *= length;
    moment += length;
  }
  return areas;
}

std::optional<Beam> BeamMap::beam_at(Point place) const {
  if (!area().contains(place)) return std::nullopt;
  return Beam{(place.y - corner.y + top_line) % lines, (place.x - corner.x) / cycle_width};
}

const BeamStep* BeamMap::step_at(Beam beam) const {
  const int moment = moment_of(beam);
  const auto step = std::partition_point(steps.begin(), steps.end(), [&](const Step& each) {
    return cycles_of(each).end() <= moment;
  });
  return step != steps.end() && cycles_of(*step).start <= moment ? &*step : nullptr;
}

std::vector<const BeamEvent*> BeamMap::events_at(Beam beam) const {
  const int moment = moment_of(beam);
  std::vector<const BeamEvent*> found;
  for (auto event = events.rbegin(); event != events.rend(); ++event) {
    if (event->cycles.start <= moment && moment < event->cycles.end()) found.push_back(&*event);
  }
  return found;
}

std::optional<Beam> BeamMap::beam_near(Point place, int reach) const {
  std::optional<Beam> nearest = beam_at(place);
  int least = reach + 1;
  for (const BeamEvent& event : events) {
    if (event.mark < BeamMark::interrupt) continue;
    for (const Rect run : areas_of(event.cycles)) {
      const int distance = distance_between(place, run);
      if (distance >= least) continue;
      least = distance;
      nearest = beam_at({std::clamp(place.x, run.x, run.x + run.width - 1), run.y});
    }
  }
  return nearest;
}

std::vector<std::uint8_t> BeamMap::levels(Rect view) const {
  std::vector<std::uint8_t> levels(static_cast<std::size_t>(view.width) * view.height);
  for (const BeamEvent& event : events) {
    for (const Rect run : areas_of(event.cycles)) {
      for (int x = run.x; x < run.x + run.width; ++x) {
        if (!view.contains({x, run.y})) continue;
        levels[(run.y - view.y) * view.width + x - view.x] = std::uint8_t(event.mark);
      }
    }
  }
  return levels;
}

}  // namespace demoscope
