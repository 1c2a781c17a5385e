// The longest that the window's thread is kept by one gesture or update, on effects made to be
// awkward. It is the thread's CPU time, so other work on the machine does not count.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>

#include "core/inspect/paint.hpp"
#include "core/inspect/pixel_history.hpp"
#include "core/inspect/step_list.hpp"
#include "core/inspect/trail.hpp"
#include "core/playback/player.hpp"
#include "library/catalogue.hpp"

namespace demoscope {
namespace {

double thread_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * double(now.tv_sec) + double(now.tv_nsec) / 1e6;
}

class PauseTimer {
 public:
  explicit PauseTimer(Player& player) : player_(player) {}

  /// Does it, and then updates as the window would until nothing more is to come.
  void gesture(const std::function<void()>& act, const std::function<bool()>& done = {}) {
    time(act);
    while (player_.settling() || player_.thinking() || (done && !done())) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      time([&] { player_.update(0.002); });
    }
  }
  void ask(const std::function<void(Timeline&)>& question) {
    Inquiry<bool> inquiry;
    const auto put = [&] {
      inquiry = player_.ask<bool>([&](Timeline& timeline) {
        question(timeline);
        return true;
      });
    };
    gesture(put, [&] { return inquiry.ready(); });
  }

  [[nodiscard]] double longest_ms() const { return longest_ms_; }

 private:
  void time(const std::function<void()>& work) {
    const double began = thread_ms();
    work();
    longest_ms_ = std::max(longest_ms_, thread_ms() - began);
  }

  Player& player_;
  double longest_ms_ = 0;
};

void visit_everything(benchmark::State& state, const std::string& source) {
  const Effect effect = open_paste(source);
  const Effect blank = open_paste("cls()");
  Player player(blank.program, blank.setup, {1});
  player.never_block();
  PauseTimer timer(player);
  while (state.KeepRunning()) {
    timer.gesture([&] { player.load(effect.program, effect.setup, {1}); });
    timer.ask([](Timeline& timeline) { list_steps(timeline, 1, "", true); });
    timer.ask([](Timeline& timeline) { frame_costs(timeline, 1); });
    timer.ask([](Timeline& timeline) { pixel_history(timeline, {1}, {5, 5}, 1000); });
    timer.ask([](Timeline& timeline) { Trail::of_pixel(timeline, {1}, {5, 5}); });
    timer.ask([](Timeline& timeline) {
      Painting painting;
      Painter(timeline, {"1"}).paint({1}, painting);
    });
    timer.gesture([&] { player.step(Direction::backward); });
    timer.gesture([&] { player.tweak(effect.program, effect.setup); });
    timer.gesture([&] { player.seek({40}); });
    timer.gesture([&] { player.tweak(effect.program, effect.setup); });
    timer.gesture([&] { player.restart(); });
    timer.gesture([&] { player.play(); }, [&] { return player.position().frame > 4; });
  }
  state.counters["longest_ms"] = timer.longest_ms();
}

[[maybe_unused]] const bool kPausesRegistered = [] {
  const auto endless = [](const std::string& body, const std::string& before = "") {
    return before + "\nfunction _draw() while true do " + body + " end end";
  };
  const auto assembly = [](const std::string& code) { return "* = $0810\nstart sei\n" + code; };
  const std::pair<const char*, std::string> effects[] = {
      {"map", endless("map()")},
      {"cls", endless("cls(1)")},
      {"memcpy", endless("memcpy(0x8000,0,0x4000)")},
      {"pset", endless("pset(5,5)")},
      {"tline", endless("tline(0,0,127,127,0,0)", "memset(0,0x11,0x3000)")},
      {"strings", endless("n=#split(s,'')", "s='a' for i=1,14 do s..=s end")},
      {"printh", endless("printh(s)", "s='a' for i=1,14 do s..=s end")},
      {"coroutines", endless("coresume(cocreate(function() pset(5,5,7) yield() end))")},
      {"nothing", endless("")},
      {"border", assembly("loop inc $d020\n jmp loop\n")},
  };
  for (const auto& [name, source] : effects) {
    benchmark::RegisterBenchmark((std::string("pause/") + name).c_str(), visit_everything, source)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace demoscope
