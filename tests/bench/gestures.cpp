// How long each gesture takes, five minutes into each of the three effects, and a tweak in a long
// source.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <random>
#include <thread>

#include "core/inspect/paint.hpp"
#include "core/inspect/pixel_history.hpp"
#include "core/inspect/trail.hpp"
#include "core/playback/player.hpp"
#include "core/stopwatch.hpp"
#include "library/catalogue.hpp"
#include "long_source.hpp"

namespace demoscope {
namespace {

constexpr double kSecondsPlayed = 300;
constexpr std::string_view kLongSource = "kick_5000_lines";

void settle(Player& player) {
  while (player.settling()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    player.update(0);
  }
}

/// Settled at the end of five minutes.
Player& played(const char* name) {
  static std::map<std::string, std::unique_ptr<Player>> players;
  auto& player = players[name];
  if (!player) {
    const Effect effect =
        name == kLongSource ? open_paste(long_kick_source()) : open_built_in(name);
    player = std::make_unique<Player>(effect.program, effect.setup, Position{1});
  }
  player->seek({static_cast<int>(kSecondsPlayed * player->machine().frames_per_second())});
  settle(*player);
  return *player;
}

/// Times `gesture` after an untimed `prepare`, and reports the slow end as well as the mean.
template <typename Prepare, typename Gesture>
void time_gesture(benchmark::State& state, Prepare prepare, Gesture gesture) {
  std::vector<double> times;
  std::clock_t cpu = 0;
  while (state.KeepRunning()) {
    prepare();
    const Stopwatch watch;
    const std::clock_t began = std::clock();
    gesture();
    cpu += std::clock() - began;
    times.push_back(watch.seconds());
    state.SetIterationTime(times.back());
  }
  state.counters["cpu_ms"] = 1000 * double(cpu) / CLOCKS_PER_SEC / double(times.size());
  state.counters["worst_ms"] = 1000 * *std::max_element(times.begin(), times.end());
}

class RandomPlaces {
 public:
  explicit RandomPlaces(Player& player) : player_(player), last_(player.position().frame) {}

  void seek() {
    player_.seek({2 + below(last_ - 1)});
    settle(player_);
  }
  Point pixel() { return {below(player_.view().width), below(player_.view().height)}; }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }

  Player& player_;
  int last_;
  std::mt19937 random_{1};
};

void seek_anywhere(benchmark::State& state, const char* name) {
  Player& player = played(name);
  RandomPlaces places(player);
  time_gesture(
      state, [] {}, [&] { places.seek(); });
  state.counters["history_mb"] =
      static_cast<double>(player.timeline()->history_bytes()) / (1 << 20);
}

void step_back(benchmark::State& state, const char* name) {
  Player& player = played(name);
  RandomPlaces places(player);
  time_gesture(
      state, [&] { places.seek(); }, [&] { player.step(Direction::backward); });
}

void ask_a_pixel(benchmark::State& state, const char* name) {
  Player& player = played(name);
  RandomPlaces places(player);
  time_gesture(
      state, [&] { places.seek(); },
      [&] { pixel_history(*player.timeline(), player.position(), places.pixel()); });
}

/// Paints by the program's last expression: the first frame after a seek, or the next while
/// playing.
template <bool kPlaying>
void paint_a_frame(benchmark::State& state, const char* name) {
  Player& player = played(name);
  RandomPlaces places(player);
  Painter painter(*player.timeline(), {{}, player.program()->line_values().back().span});
  Painting painting;
  const auto paint = [&] { painter.paint(player.position(), painting); };
  time_gesture(
      state,
      [&] {
        places.seek();
        if (!kPlaying) return;
        paint();
        player.step_frame(Direction::forward);
      },
      paint);
}

/// What the window shows first after a seek: one slice of looking back, and the rest bit by bit.
void show_a_painting(benchmark::State& state, const char* name) {
  Player& player = played(name);
  RandomPlaces places(player);
  const Watched expression{{}, player.program()->line_values().back().span};
  Painter painter(*player.timeline(), expression);
  Painting first;
  double pixels_right = 0;
  double pixels = 0;
  const auto compare_with_whole = [&] {
    Painting whole = first;
    painter.paint(player.position(), whole);
    for (std::size_t pixel = 0; pixel < first.values.size(); ++pixel, ++pixels)
      pixels_right += std::isnan(whole.values[pixel]) || whole.values[pixel] == first.values[pixel];
  };
  time_gesture(
      state,
      [&] {
        compare_with_whole();
        first = {};
        places.seek();
      },
      [&] { painter.paint_for_a_moment(player.position(), first); });
  compare_with_whole();
  state.counters["pixels_percent"] = 100 * pixels_right / pixels;
}

/// All the way back, from a pixel that has just changed.
void follow_a_whole_trail(benchmark::State& state, const char* name) {
  Player& player = played(name);
  Timeline& timeline = *player.timeline();
  const Bytes now = timeline.picture().pixels;
  const Bytes before =
      timeline.picture_of(timeline.machine_after(player.position().frame - 9)).pixels;
  const auto place = int(std::mismatch(now.begin(), now.end(), before.begin()).first - now.begin());
  const Point pixel{place % player.view().width, place / player.view().width};
  time_gesture(
      state, [] {}, [&] { Trail::of_pixel(timeline, player.position(), pixel).grow(); });
}

/// A story shows the step, its arguments and state, and a few levels of what led to those. Each
/// copy in a folded run counts as a level, since a run may go all the way back to frame 1.
template <int kLevels>
void ask_why(benchmark::State& state, const char* name) {
  Player& player = played(name);
  RandomPlaces places(player);
  time_gesture(
      state, [&] { places.seek(); },
      [&] {
        Trail trail = Trail::of_pixel(*player.timeline(), player.position(), places.pixel());
        const auto is_deep = [](const TrailNode& node) {
          return node.level + std::ssize(node.folded) > kLevels;
        };
        trail.grow(
            [&] { return std::any_of(trail.nodes().begin(), trail.nodes().end(), is_deep); });
      });
}

/// Nudges each marked number in turn, as a drag would, while the last replay is still settling.
void show_a_tweak(benchmark::State& state, const char* name) {
  Player& player = played(name);
  const Outline& outline = player.program()->outline();
  const Setup original = player.setup();
  std::vector<std::size_t> numbers;
  for (const Parameter& parameter : outline.parameters) {
    if (parameter.marked && parameter.kind <= ParameterKind::integer) {
      numbers.push_back(parameter.first_literal);
    }
  }
  Setup setup = original;
  std::size_t turn = 0;
  const auto nudge = [&] {
    const std::size_t literal = numbers[turn++ % numbers.size()];
    setup.values[literal] =
        original.values[literal] +
        (setup.values[literal] == original.values[literal] ? outline.numbers.one() : 0);
  };
  time_gesture(state, nudge, [&] { player.tweak(player.program(), setup); });
  player.tweak(player.program(), original);
  settle(player);
}

void settle_a_tweak(benchmark::State& state, const char* name) {
  Player& player = played(name);
  time_gesture(
      state, [] {},
      [&] {
        player.tweak(player.program(), player.setup());
        settle(player);
      });
}

[[maybe_unused]] const bool kGesturesRegistered = [] {
  struct Gesture {
    const char* name;
    void (*run)(benchmark::State&, const char*);
    int iterations;
  };
  const auto add = [](const char* effect, const Gesture& gesture) {
    const std::string name = std::string("gesture/") + effect + "/" + gesture.name;
    benchmark::RegisterBenchmark(name.c_str(), gesture.run, effect)
        ->Iterations(gesture.iterations)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  };
  const Gesture tweak{"tweak_shows", show_a_tweak, 50};
  for (const char* effect : {"moon", "vertigo", "snow"}) {
    for (const Gesture& gesture : {Gesture{"seek", seek_anywhere, 200},
                                   {"step_back", step_back, 200},
                                   {"pixel_history", ask_a_pixel, 200},
                                   {"paint_next", paint_a_frame<true>, 100},
                                   {"paint_after_seek", paint_a_frame<false>, 100},
                                   {"paint_shows_after_seek", show_a_painting, 50},
                                   {"story", ask_why<8>, 100},
                                   {"trail", ask_why<Trail::kUsualLevels>, 100},
                                   {"whole_trail", follow_a_whole_trail, 1},
                                   tweak,
                                   {"tweak_settles", settle_a_tweak, 1}}) {
      add(effect, gesture);
    }
  }
  add(kLongSource.data(), tweak);
  return true;
}();

}  // namespace
}  // namespace demoscope
