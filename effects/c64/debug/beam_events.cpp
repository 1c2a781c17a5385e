#include "c64/debug/beam_events.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "c64/debug/chip_view.hpp"
#include "c64/hardware/bus_requests.hpp"
#include "c64/hardware/view.hpp"
#include "c64/machine/machine.hpp"

namespace demoscope::c64 {
namespace {

constexpr int kInterruptPushes = 3;

/// Nothing for memory, colour RAM and the sound chip.
BeamMark mark_of_write(std::uint16_t address) {
  const int index = address - kVicBase;
  if (address >= kCia1Base && address < kCia2Base + 0x100) return BeamMark::other_write;
  if (index < 0 || index >= vic::kRegisterCount) return BeamMark::none;
  if (index >= vic::kBorder && index < vic::kSpriteShared) return BeamMark::colour_write;
  const bool for_sprites = index <= vic::kSpriteHighX || index == vic::kSpriteEnable ||
                           index == vic::kSpriteTall || index >= vic::kSpriteBehind;
  return for_sprites ? BeamMark::sprite_write : BeamMark::other_write;
}

std::string write_text(std::uint16_t address, std::uint8_t value) {
  const RegisterView view = view_register(address, value);
  return fmt::format("${:02x} to ${:04x}, {}{}{}", value, address, view.name,
                     view.meaning.empty() ? "" : ": ", view.meaning);
}

BeamEvent fetch_event(const BusRequest& request, int line_start) {
  const bool bad_line = request.sprite < 0;
  std::string text = !request.fetching ? "The video chip wants the bus: only writes go on"
                     : bad_line        ? "Bad line: a row of the screen is fetched"
                                : fmt::format("A row of sprite {} is fetched", request.sprite);
  return {bad_line ? BeamMark::bad_line : BeamMark::sprite_fetch,
          {line_start + request.cycle, request.length},
          std::move(text)};
}

class BeamRecorder final : public Observer {
 public:
  /// `before` is at the end of the frame before.
  BeamRecorder(BeamMap& map, const C64& before)
      : map_(map), asked_(before.board().state().asking_since) {}

  void on_step(const Step& step, const Machine& machine) override {
    const C64& c64 = as_c64(machine);
    const C64::DoneStep& done = c64.done_step();
    const CycleRun cycles = map_.cycles_of(step);
    const auto moment_of = [&](Clock clock) {
      return cycles.start + int(clock - done.traffic.began);
    };
    map_.steps.push_back({step, done.op()});

    for (const Traffic::Byte& byte : done.traffic.written()) {
      const BeamMark mark = mark_of_write(byte.address);
      if (mark == BeamMark::none || !c64.board().is_chip(byte.address)) continue;
      map_.events.push_back({mark, {moment_of(byte.clock)}, write_text(byte.address, byte.value)});
    }
    for (std::size_t asker = 0; asker < asked_.size(); ++asker) {
      const Clock since = c64.board().state().asking_since[asker];
      if (since == kNever || std::exchange(asked_[asker], since) == since) continue;
      map_.events.push_back({BeamMark::interrupt, {moment_of(since)}, request_text(asker, c64)});
    }
    follow_handlers(c64, cycles);
  }

  void finish(const Vic& chip) {
    if (handler_) end_handler(map_.lines * map_.cycles_per_line);
    for (int line = 0; line < map_.lines; ++line) {
      for (const BusRequest& request : bus_requests(chip.lines()[line], chip.timing())) {
        map_.events.push_back(fetch_event(request, map_.moment_of({line, 0})));
      }
    }
    std::stable_sort(
        map_.events.begin(), map_.events.end(),
        [](const BeamEvent& one, const BeamEvent& other) { return one.mark < other.mark; });
  }

 private:
  struct Handler {
    int start = 0;
    int stack = 0;  ///< The stack pointer of the code that was interrupted.
  };

  static std::string request_text(std::size_t asker, const C64& c64) {
    if (asker != std::size_t(Asker::vic)) {
      return asker == std::size_t(Asker::cia1) ? "CIA 1 asks for an IRQ" : "CIA 2 asks for an NMI";
    }
    const Vic& chip = c64.board().state().vic;
    const auto sources =
        std::uint8_t(chip.peek(vic::kInterrupts) & chip.peek(vic::kInterruptEnable));
    return "The video chip asks for an IRQ: " +
           view_register(kVicBase + vic::kInterrupts, sources).meaning;
  }

  /// A handler lasts until the stack is back where it was, as many never return by `rti`.
  void follow_handlers(const C64& c64, CycleRun cycles) {
    const C64::DoneStep& done = c64.done_step();
    const Registers& cpu = c64.registers();
    if (done.kind != StepKind::instruction) {
      map_.events.push_back(
          {BeamMark::interrupt, cycles,
           fmt::format("The CPU enters the {}, at {}", done.kind == StepKind::irq ? "IRQ" : "NMI",
                       c64.names().near(cpu.pc))});
      if (!handler_) handler_ = Handler{cycles.start, cpu.s + kInterruptPushes};
    } else if (handler_ ? std::int8_t(cpu.s - handler_->stack) >= 0
                        : first_ && done.instruction.opcode().mnemonic == Mnemonic::rti) {
      end_handler(cycles.end());
    }
  }

  /// One that was not seen to start did so in the frame before.
  void end_handler(int end) {
    const int start = std::exchange(handler_, std::nullopt).value_or(Handler{}).start;
    map_.events.push_back({BeamMark::handler, {start, end - start}, "In an interrupt's handler"});
    first_ = false;
  }

  BeamMap& map_;
  decltype(BoardState::asking_since) asked_;
  std::optional<Handler> handler_;
  bool first_ = true;  ///< No handler has ended yet.
};

}  // namespace

BeamMap map_beam(Timeline& timeline, int frame) {
  const C64& before = as_c64(timeline.machine_after(frame - 1));
  const Timing timing = before.launch().timing;
  BeamMap map{.frame = frame,
              .lines = timing.lines,
              .cycles_per_line = timing.cycles_per_line,
              .cycle_width = view_x(1) - view_x(0)};
  // On NTSC the frame's first lines are the foot of the picture.
  while (view_row(timing, map.top_line) >= 0) ++map.top_line;
  map.corner = {view_x(0), map.top_line - view_line(timing, 0)};

  BeamRecorder recorder(map, before);
  recorder.finish(as_c64(timeline.replay({frame}, recorder)).board().state().vic);
  return map;
}

}  // namespace demoscope::c64
