#include "c64/hardware/processor.hpp"

#include <algorithm>

#include "c64/cpu/cpu.hpp"
#include "c64/cpu/flow.hpp"
#include "c64/hardware/crashes.hpp"
#include "core/inlining.hpp"

namespace demoscope::c64 {
namespace {

/// Keeps its own clock while only memory is used, and hands it to the board for anything else.
class BoardBus {
 public:
  DEMOSCOPE_INLINE explicit BoardBus(Board& board) : board_(board), clock_(board.state().clock) {}

  /// Whether the CPU may go on without looking at the chips or the interrupt lines.
  [[nodiscard]] DEMOSCOPE_INLINE bool undisturbed() const { return clock_ < deadline_; }
  DEMOSCOPE_INLINE void run_until(Clock deadline) { deadline_ = deadline; }
  DEMOSCOPE_INLINE void catch_up() {
    with_board([&] { board_.catch_up(); });
  }

  DEMOSCOPE_INLINE std::uint8_t read(std::uint16_t address) {
    std::uint8_t value = 0;
    if (const std::uint8_t* page = board_.readable(address)) [[likely]] {
      value = page[address & 0xfff];
    } else {
      with_board([&] { value = board_.read(address); });
    }
    ++clock_;
    return value;
  }
  DEMOSCOPE_INLINE void write(std::uint16_t address, std::uint8_t value) {
    if (!board_.write_plain(address, value)) [[unlikely]] {
      with_board([&] { board_.write(address, value); });
    }
    ++clock_;
  }
  DEMOSCOPE_INLINE std::uint8_t fetch(std::uint16_t address) { return read(address); }
  DEMOSCOPE_INLINE void idle(std::uint16_t /*address*/) { ++clock_; }
  DEMOSCOPE_INLINE void rewrite(std::uint16_t address, std::uint8_t value) {
    write(address, value);
  }
  DEMOSCOPE_INLINE void on_unmask(bool at_once) {
    Clock& irq_from = board_.state().irq_from;
    if (!at_once) irq_from = std::max(irq_from, clock_ + 1);
    deadline_ = 0;
  }
  DEMOSCOPE_INLINE void on_jam() {
    board_.state().halt = Halt::jam;
    deadline_ = 0;
  }
  DEMOSCOPE_INLINE bool stops_before(std::uint16_t pc, std::uint16_t previous) {
    const Halt crash = crash_at(board_, pc, previous);
    if (crash == Halt::none) return false;
    board_.state().halt = crash;
    board_.state().halt_address = pc;
    return true;
  }

 protected:
  Board& board_;

 private:
  DEMOSCOPE_INLINE void with_board(auto action) {
    board_.state().clock = clock_;
    action();
    clock_ = board_.state().clock;
    if (board_.take_disturbance()) deadline_ = 0;
  }

  Clock clock_;
  Clock deadline_ = 0;
};

class TracedBus : public BoardBus {
 public:
  TracedBus(Board& board, Observer* observer, Meddling meddling)
      : BoardBus(board), observer_(observer), muted_(meddling.muted), held_(meddling.held) {}

  Traffic traffic;

  [[gnu::noinline]] std::uint8_t fetch(std::uint16_t address) {
    if (!muted_) return BoardBus::read(address);
    idle(address);
    return board_.peek(address);
  }
  [[gnu::noinline]] std::uint8_t read(std::uint16_t address) {
    if (muted_) return fetch(address);
    const Cell cell = board_.cell_at(address);
    if (observer_) observer_->on_read(cell);
    const std::uint8_t value = fetch(address);
    traffic.reads[traffic.read_count++] = {cell.address, value, board_.reads_back_stores(address)};
    return value;
  }
  [[gnu::noinline]] void rewrite(std::uint16_t address, std::uint8_t value) {
    muted_ ? idle(address) : BoardBus::write(address, value);
  }
  [[gnu::noinline]] void write(std::uint16_t address, std::uint8_t value) {
    const Write change{board_.cell_at(address), board_.stored_at(address), held_.value_or(value)};
    rewrite(address, change.after);
    if (muted_) return;
    traffic.writes[traffic.write_count++] = {change.cell.address, change.after};
    if (observer_) observer_->on_write(change);
  }
  void on_unmask(bool at_once) {
    if (!muted_) BoardBus::on_unmask(at_once);
  }
  void on_jam() {
    if (!muted_) BoardBus::on_jam();
  }
  bool stops_before(std::uint16_t pc, std::uint16_t previous) {
    return !muted_ && BoardBus::stops_before(pc, previous);
  }

 private:
  Observer* observer_;
  bool muted_;
  std::optional<std::uint8_t> held_;
};

void hold_registers(Registers& cpu, Holders holders, std::uint8_t value) {
  if (holders.has(Holder::a)) cpu.a = value;
  if (holders.has(Holder::x)) cpu.x = value;
  if (holders.has(Holder::y)) cpu.y = value;
  if (!holders.has(Holder::sign_and_zero)) return;
  cpu.p =
      std::uint8_t((cpu.p & ~(kNegative | kZero)) | (value & kNegative) | (value == 0 ? kZero : 0));
}

StepKind step_due(const BoardState& state, bool masked) {
  if (state.clock >= state.nmi_from) return StepKind::nmi;
  return state.clock >= state.irq_from && !masked ? StepKind::irq : StepKind::instruction;
}

template <typename Bus>
DEMOSCOPE_INLINE inline int run_on(Bus& bus, Board& board, Clock end, int most) {
  BoardState& state = board.state();
  Cpu cpu(bus, state.cpu);
  int left = most;
  std::uint64_t trail = state.trail;
  for (bus.catch_up(); left > 0 && state.clock < end && state.halt == Halt::none; bus.catch_up()) {
    if (const StepKind due = step_due(state, cpu.masked()); due != StepKind::instruction) {
      if (due == StepKind::nmi) state.nmi_from = kNever;
      cpu.interrupt(due == StepKind::nmi ? kNmiVector : kIrqVector);
      --left;
      continue;
    }
    if (!surely_runs(board, cpu.pc()) && bus.stops_before(cpu.pc(), std::uint16_t(trail))) {
      --left;
      continue;
    }
    const Clock interrupt = std::min(state.nmi_from, cpu.masked() ? kNever : state.irq_from);
    bus.run_until(std::min({end, interrupt, board.next_action()}));
    do {
      trail = trail << 16 | cpu.pc();
      cpu.step();
    } while (--left > 0 && bus.undisturbed() && surely_runs(board, cpu.pc()));
  }
  state.cpu = cpu.registers();
  state.trail = trail;
  return most - left;
}

}  // namespace

int run_steps(Board& board, Clock end, int most) {
  BoardBus bus(board);
  return run_on(bus, board, end, most);
}

StepKind next_step(const BoardState& state) {
  return step_due(state, (state.cpu.p & kNoInterrupts) != 0);
}

Instruction instruction_at(const Board& board, std::uint16_t address) {
  const auto byte = [&](int offset) { return board.peek(std::uint16_t(address + offset)); };
  return {address, {byte(0), byte(1), byte(2)}};
}

Traffic trace_step(Board& board, Observer* observer, Meddling meddling) {
  Registers& cpu = board.state().cpu;
  Registers skipped = cpu;
  const Opcode& opcode = kOpcodes[board.peek(cpu.pc)];
  skipped.pc = std::uint16_t(cpu.pc + instruction_length(opcode.mode));
  TracedBus bus(board, observer, meddling);
  run_on(bus, board, kNever, 1);
  if (meddling.held) hold_registers(cpu, flow_of(opcode).to, *meddling.held);
  if (meddling.muted) cpu = skipped;
  return bus.traffic;
}

}  // namespace demoscope::c64
