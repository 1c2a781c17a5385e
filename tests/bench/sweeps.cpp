// A 5x5 sweep opened five minutes in: how long until each cell has a preview, and until all settle.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <thread>

#include "core/playback/player.hpp"
#include "export/live_grid.hpp"
#include "export/sweep.hpp"
#include "library/catalogue.hpp"

namespace demoscope {
namespace {

/// Along its first two ranges, or else choices. An axis that has fewer values repeats them.
std::vector<Effect> usual_cells(const Effect& effect) {
  std::vector<SweepAxis> axes;
  for (const bool choices : {false, true}) {
    for (const Parameter& each : effect.outline().parameters) {
      const bool wanted =
          choices ? each.kind == ParameterKind::choice : each.kind <= ParameterKind::integer;
      if (!each.marked || !wanted || axes.size() == 2) continue;
      std::vector<SweepStop>& stops =
          axes.emplace_back(parse_axis(effect, each.name, PresetStore())).stops;
      for (std::size_t stop = 0; stops.size() < kUsualStops; ++stop) stops.push_back(stops[stop]);
      stops.resize(kUsualStops);
    }
  }
  return sweep_cells(effect, {axes.at(0), axes.at(1)});
}

void open_a_sweep(benchmark::State& state, const std::string& name, bool until_exact) {
  const auto pause = [] { std::this_thread::sleep_for(std::chrono::milliseconds(1)); };
  const Effect effect = open_built_in(name);
  Player player(effect.program, effect.setup, {1});
  player.seek({int(300 * player.machine().frames_per_second())});
  for (; player.settling(); pause()) player.update(0);

  const auto is_ready = [&](const LiveGrid::Cell& cell) {
    return cell.exact || (!until_exact && !cell.picture.pixels.empty());
  };
  std::clock_t cpu = 0;
  double slowest_call = 0;
  while (state.KeepRunning()) {
    LiveGrid grid;
    const Stopwatch opened;
    const std::clock_t began = std::clock();
    grid.load(usual_cells(effect));
    for (;; pause()) {
      const Stopwatch calling;
      const auto update = grid.follow(player.position(), [&] { return player.preview_basis(); });
      slowest_call = std::max(slowest_call, calling.seconds());
      if (update && std::all_of(update->cells.begin(), update->cells.end(), is_ready)) break;
    }
    state.SetIterationTime(opened.seconds());
    cpu += std::clock() - began;
  }
  state.counters["cpu_ms"] = 1000 * double(cpu) / CLOCKS_PER_SEC / double(state.iterations());
  state.counters["slowest_call_ms"] = 1000 * slowest_call;
}

[[maybe_unused]] const bool kSweepsRegistered = [] {
  for (const std::string& name : built_in_names()) {
    for (const bool exact : {false, true}) {
      benchmark::RegisterBenchmark(
          fmt::format("sweep/{}/{}", name, exact ? "settles" : "previews").c_str(), open_a_sweep,
          name, exact)
          ->Iterations(exact ? 1 : 5)
          ->UseManualTime()
          ->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace demoscope
