// What a key, a paste, an undo or a drag in a long source takes of the window's thread: the slowest
// of the turns from the gesture until its picture is there.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <thread>
#include <utility>

#include "editor/edit_buffer.hpp"
#include "library/catalogue.hpp"
#include "library/session.hpp"
#include "library/shown_lines.hpp"
#include "long_source.hpp"
#include "panels/source/shown_source.hpp"

namespace demoscope {
namespace {

std::string long_cart() {
  std::string text = "size=3 --@ int 1..9\n";
  for (int part = 0; text.size() < 64'800; ++part) {
    text += fmt::format(
        "function f{}(o,n)\n local a=o.v*{}/9+n/40\n o.x+=cos(a)*{} o.y+=sin(a)*20\n"
        " if o.x>127 then o.x-=128 end\n circfill(o.x,o.y,size,{})\nend\n",
        part, part % 7 + 1, part % 13 + 2, part % 15 + 1);
  }
  return text + "function _draw() cls(1) for i=1,40 do f1({x=i*3,y=64,v=t()},i) end end\n";
}

std::string one_line_cart() {
  std::string text = long_cart();
  std::replace(text.begin() + std::ptrdiff_t(text.find('\n')) + 1, text.end() - 1, '\n', ' ');
  return text;
}

std::string long_assembly() {
  std::string text = R"(LINE = 3 ;@ int 0..255
        * = $1000
start   sei
frame   lda #LINE
wait    cmp $d012
        bne wait
        jsr part0
        jmp frame
)";
  for (int part = 0; part < 1266; ++part) {
    text += fmt::format(R"(; part {0} moves one cell
part{0}
        ldy #2
loop{0} lda data{0},y   ; the next
        clc
        adc #{1}
        sta data{0},y
        dey
        bpl loop{0}
        sta $0400+{1}
        nop
        rts

data{0} !byte 1,2,3

)",
                        part, part % 200 + 1);
  }
  return text;
}

double thread_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return double(now.tv_sec) * 1e3 + double(now.tv_nsec) / 1e6;
}

/// The source pane and the session as the window drives them, ten seconds in and without drawing.
struct SourcePane {
  explicit SourcePane(const std::string& text) : session(open_paste(text)) {
    session.never_block();
    session.player().seek({300});
    buffer.assign(document().source().files[0].text);
  }

  Document& document() { return session.document(); }
  void type(std::string_view text) {
    buffer.insert(text);
    document().type(0, buffer.text());
  }
  void turn() {
    session.update(0);
    const std::string& text = document().source().files[0].text;
    buffer.assign(text);
    lines.follow(document(), /*tidy=*/false);
    shown.update(document(), 0, text, mode, 1, 60, mode == SourceMode::live);
    if (std::exchange(edition, lines.edition()) != lines.edition()) {
      benchmark::DoNotOptimize(document().effect().language().signature_at(text, buffer.cursor()));
    }
  }
  [[nodiscard]] bool done() const { return !session.behind() && !shown.colouring(); }

  Session session;
  EditBuffer buffer;
  ShownLines lines;
  app::ShownSource shown;
  SourceMode mode = SourceMode::edit;
  std::uint64_t edition = 0;
};

struct SourceGesture {
  const char* name;
  SourceMode mode;
  void (*prepare)(SourcePane&);
  void (*make)(SourcePane&, int count);
};

void type_a_line(SourcePane& pane) {
  pane.document().end_gesture();
  pane.type("\n");
}

const std::array<SourceGesture, 4> kSourceGestures{{
    // Every other key leaves text that does not compile.
    {"key", SourceMode::edit, nullptr,
     [](SourcePane& pane, int count) {
       if (count % 2 == 0) return pane.type("(");
       pane.buffer.move(Motion::left, true);
       pane.type(" ");
     }},
    {"paste", SourceMode::edit, nullptr,
     [](SourcePane& pane, int /*count*/) {
       pane.buffer.select({0, pane.buffer.text().size()});
       pane.type("\n" + pane.buffer.text() + "\n");
     }},
    {"undo", SourceMode::edit, type_a_line,
     [](SourcePane& pane, int /*count*/) { pane.session.undo(); }},
    {"drag", SourceMode::live, nullptr,
     [](SourcePane& pane, int count) {
       const Outline& outline = pane.document().outline();
       pane.document().set_literal(outline.parameters.front().first_literal,
                                   outline.numbers.from_whole(4 + count % 5));
     }},
}};

void time_in_pane(benchmark::State& state, std::string (*source)(), const SourceGesture& gesture) {
  SourcePane pane(source());
  pane.mode = gesture.mode;
  const auto rest = [&] {
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      pane.turn();
    } while (!pane.done() || pane.session.player().settling());
  };
  double worst = 0;
  double worst_cpu = 0;
  double until_shown = 0;
  for (int count = 0; state.KeepRunning(); ++count) {
    if (gesture.prepare != nullptr) gesture.prepare(pane);
    rest();
    const Stopwatch since_gesture;
    double slowest = 0;
    for (bool first = true; first || !pane.done(); first = false) {
      if (!first) std::this_thread::sleep_for(std::chrono::milliseconds(2));
      const Stopwatch turning;
      const double began = thread_milliseconds();
      if (first) gesture.make(pane, count);
      pane.turn();
      slowest = std::max(slowest, turning.seconds());
      worst_cpu = std::max(worst_cpu, thread_milliseconds() - began);
    }
    until_shown += since_gesture.seconds();
    worst = std::max(worst, slowest);
    state.SetIterationTime(slowest);
  }
  state.counters["worst_ms"] = 1000 * worst;
  state.counters["worst_cpu_ms"] = worst_cpu;
  state.counters["shown_ms"] = 1000 * until_shown / double(state.iterations());
}

[[maybe_unused]] const bool kTypingRegistered = [] {
  for (const auto& [name, source] : {std::pair{"cart_65000_characters", &long_cart},
                                     {"cart_in_one_line", &one_line_cart},
                                     {"acme_19000_lines", &long_assembly},
                                     {"kick_5000_lines", &long_kick_source}}) {
    for (const SourceGesture& gesture : kSourceGestures) {
      benchmark::RegisterBenchmark(fmt::format("typing/{}/{}", name, gesture.name).c_str(),
                                   time_in_pane, source, gesture)
          ->Iterations(20)
          ->UseManualTime()
          ->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}();

}  // namespace
}  // namespace demoscope
