#include "c64/hardware/processor.hpp"

#include <algorithm>
#include <utility>

#include "c64/cpu/cpu.hpp"
#include "c64/cpu/flow.hpp"
#include "c64/hardware/crashes.hpp"
#include "core/inlining.hpp"

namespace demoscope::c64 {
namespace {

constexpr int kLongestStep = 8;

/// Keeps its own clock while only memory is used, and hands it to the board for anything else. It
/// is for when the video chip will not want the bus before the step is over.
class BoardBus {
 public:
  DEMOSCOPE_INLINE explicit BoardBus(Board& board) : board_(board), clock_(board.state().clock) {}

  /// Whether the CPU may go on without looking at the chips or the interrupt lines.
  [[nodiscard]] DEMOSCOPE_INLINE bool undisturbed() const { return clock_ < deadline_; }
  DEMOSCOPE_INLINE void run_until(Clock deadline) { deadline_ = deadline; }
  DEMOSCOPE_INLINE void catch_up() {
    hand_over().catch_up();
    take_back();
  }
  [[nodiscard]] DEMOSCOPE_INLINE bool entered_handler() const { return entered_handler_; }
  /// What follows the instruction just done, once the chips have caught up.
  [[nodiscard]] DEMOSCOPE_INLINE StepKind poll(bool masked) const {
    const Clock seen = (clock_ == short_branch_ended_ ? clock_ - 1 : clock_) - unseen_wait_;
    // A waiting `sei` shuts out only the IRQ.
    if ((clock_ == mask_changed_ ? clock_ : seen) >= board_.state().nmi_from) return StepKind::nmi;
    const bool was_masked = masked != (clock_ == mask_changed_);
    const bool asked = seen >= board_.state().irq_from || clock_ == board_.state().irq_lingers_at;
    return asked && !was_masked ? StepKind::irq : StepKind::instruction;
  }

  DEMOSCOPE_INLINE std::uint8_t read(std::uint16_t address) {
    std::uint8_t value = 0;
    if (const std::uint8_t* page = board_.readable(address)) [[likely]] {
      value = page[address & 0xfff];
    } else {
      value = hand_over().read(address);
      take_back();
    }
    ++clock_;
    return value;
  }
  DEMOSCOPE_INLINE void write(std::uint16_t address, std::uint8_t value) {
    if (!board_.write_plain(address, value)) [[unlikely]] {
      hand_over().write(address, value);
      take_back();
    }
    ++clock_;
  }
  DEMOSCOPE_INLINE std::uint8_t fetch(std::uint16_t address) { return read(address); }
  DEMOSCOPE_INLINE void idle(std::uint16_t /*address*/) { ++clock_; }
  DEMOSCOPE_INLINE void rewrite(std::uint16_t address, std::uint8_t value) {
    write(address, value);
  }
  DEMOSCOPE_INLINE void on_mask_change(bool at_once) {
    if (!at_once) mask_changed_ = clock_;
    deadline_ = 0;
  }
  DEMOSCOPE_INLINE void on_short_branch() { short_branch_ended_ = clock_; }
  DEMOSCOPE_INLINE std::uint16_t vector_for(std::uint16_t vector) {
    entered_handler_ = true;
    catch_up();
    deadline_ = 0;
    Clock& nmi_from = board_.state().nmi_from;
    if (clock_ < nmi_from) return vector;
    nmi_from = kNever;
    return kNmiVector;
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
  // Not one call with a lambda, which GCC leaves out of line, and then the clock is in no register.
  DEMOSCOPE_INLINE Board& hand_over() {
    board_.state().clock = clock_;
    return board_;
  }
  DEMOSCOPE_INLINE void take_back() {
    clock_ = board_.state().clock;
    if (board_.take_disturbance()) deadline_ = 0;
  }

  Board& board_;
  Clock clock_;
  int unseen_wait_ = 0;  ///< Cycles at the step's end in which it waited, and looked for none.

 private:
  Clock deadline_ = 0;
  bool entered_handler_ = false;
  Clock mask_changed_ = -1;
  Clock short_branch_ended_ = -1;
};

/// Code can run from a chip's registers, and then even a read that is dropped has its effect: an
/// `rti` in a CIA's serial register acknowledges its interrupt.
bool runs_in_chips(const Board& board) {
  const std::uint16_t pc = board.state().cpu.pc;
  return in_io_area(pc) && !board.readable(pc);
}

/// Looks before each read whether the video chip has the bus, and notes all that it does.
class TracedBus : public BoardBus {
 public:
  TracedBus(Board& board, Observer* observer, Meddling meddling)
      : BoardBus(board),
        observer_(observer),
        muted_(meddling.muted),
        held_(meddling.held),
        in_chips_(runs_in_chips(board)) {
    traffic.began = clock_;
  }

  Traffic traffic;

  [[gnu::noinline]] void idle(std::uint16_t address) {
    wait_for_bus(address);
    in_chips_ && !muted_ ? void(BoardBus::read(address)) : BoardBus::idle(address);
  }
  [[gnu::noinline]] std::uint8_t fetch(std::uint16_t address) {
    wait_for_bus(address);
    if (!muted_) return BoardBus::read(address);
    BoardBus::idle(address);
    return board_.peek(address);
  }
  [[gnu::noinline]] std::uint8_t read(std::uint16_t address) {
    if (muted_) return fetch(address);
    const Cell cell = board_.cell_at(address);
    if (observer_) observer_->on_read(cell);
    const std::uint8_t value = fetch(address);
    traffic.reads[traffic.read_count++] = {cell.address, value, board_.reads_back_stores(address),
                                           clock_ - 1};
    return value;
  }
  [[gnu::noinline]] void rewrite(std::uint16_t address, std::uint8_t value) {
    muted_ ? BoardBus::idle(address) : BoardBus::write(address, value);
  }
  [[gnu::noinline]] void write(std::uint16_t address, std::uint8_t value) {
    const Write change{board_.cell_at(address), board_.stored_at(address), held_.value_or(value)};
    rewrite(address, change.after);
    if (muted_) return;
    traffic.writes[traffic.write_count++] = {change.cell.address, change.after, true, clock_ - 1};
    if (observer_) observer_->on_write(change);
  }
  void on_mask_change(bool at_once) {
    // While `cli` or `sei` waits for the bus, its change is already made.
    const Mnemonic name = kOpcodes[board_.peek(began_at_)].mnemonic;
    if (name == Mnemonic::sei) unseen_wait_ = last_wait();
    // A muted instruction's change is undone after the CPU has looked for an interrupt.
    BoardBus::on_mask_change((at_once || (name == Mnemonic::cli && last_wait() > 0)) && !muted_);
  }
  void on_short_branch() {
    unseen_wait_ = last_wait();
    BoardBus::on_short_branch();
  }
  std::uint16_t vector_for(std::uint16_t vector) {
    return muted_ ? vector : BoardBus::vector_for(vector);
  }
  void on_jam() {
    if (!muted_) BoardBus::on_jam();
  }
  bool stops_before(std::uint16_t pc, std::uint16_t previous) {
    return !muted_ && BoardBus::stops_before(pc, previous);
  }

 private:
  void wait_for_bus(std::uint16_t address) {
    const Clock from = clock_;
    if (from < board_.next_request()) return;
    hand_over().wait_for_bus(address);
    take_back();
    waited_until_ = clock_;
    waited_ = int(clock_ - from);
    if (clock_ > from) traffic.waits[traffic.wait_count++] = {from, int(clock_ - from)};
  }

  /// How long the cycle just done was kept waiting.
  [[nodiscard]] int last_wait() const { return waited_until_ == clock_ - 1 ? waited_ : 0; }

  std::uint16_t began_at_ = board_.state().cpu.pc;
  Clock waited_until_ = -1;
  int waited_ = 0;
  Observer* observer_;
  bool muted_;
  std::optional<std::uint8_t> held_;
  bool in_chips_;
};

void hold_registers(Registers& cpu, Holders holders, std::uint8_t value) {
  if (holders.has(Holder::a)) cpu.a = value;
  if (holders.has(Holder::x)) cpu.x = value;
  if (holders.has(Holder::y)) cpu.y = value;
  if (!holders.has(Holder::sign_and_zero)) return;
  cpu.p =
      std::uint8_t((cpu.p & ~(kNegative | kZero)) | (value & kNegative) | (value == 0 ? kZero : 0));
}

/// Runs one step, and then more for as long as nothing can come between them.
template <typename Bus>
DEMOSCOPE_INLINE inline int run_on(Bus& bus, Board& board, Clock end, int most) {
  BoardState& state = board.state();
  Cpu cpu(bus, state.cpu);
  int left = most;
  std::uint64_t trail = state.trail;
  const StepKind kind = std::exchange(state.next_step, StepKind::instruction);
  if (kind == StepKind::instruction) {
    if (!surely_runs(board, cpu.pc()) && bus.stops_before(cpu.pc(), std::uint16_t(trail))) return 1;
    const Clock interrupt = std::min(state.nmi_from, cpu.masked() ? kNever : state.irq_from);
    bus.run_until(std::min({end, interrupt, board.next_action()}));
    do {
      trail = trail << 16 | cpu.pc();
      cpu.step();
    } while (--left > 0 && bus.undisturbed() && surely_runs(board, cpu.pc()));
  } else {
    cpu.interrupt(kind == StepKind::nmi ? kNmiVector : kIrqVector);
    --left;
  }
  bus.catch_up();
  // A handler's first instruction always runs.
  if (!bus.entered_handler()) state.next_step = bus.poll(cpu.masked());
  state.cpu = cpu.registers();
  state.trail = trail;
  return most - left;
}

[[gnu::noinline]] void run_one(TracedBus& bus, Board& board) { run_on(bus, board, kNever, 1); }

}  // namespace

int run_steps(Board& board, Clock end, int most) {
  const BoardState& state = board.state();
  int done = 0;
  while (done < most && state.clock < end && state.halt == Halt::none) {
    const Clock clear_until = board.next_request() - kLongestStep + 1;
    if (state.clock < clear_until && !runs_in_chips(board)) {
      BoardBus bus(board);
      done += run_on(bus, board, std::min(end, clear_until), most - done);
    } else {
      TracedBus bus(board, nullptr, {});
      run_one(bus, board);
      ++done;
    }
  }
  return done;
}

Traffic trace_step(Board& board, Observer* observer, Meddling meddling) {
  Registers& cpu = board.state().cpu;
  Registers skipped = cpu;
  const Opcode& opcode = kOpcodes[board.peek(cpu.pc)];
  skipped.pc = std::uint16_t(cpu.pc + instruction_length(opcode.mode));
  TracedBus bus(board, observer, meddling);
  run_one(bus, board);
  if (meddling.held) hold_registers(cpu, flow_of(opcode).to, *meddling.held);
  if (meddling.muted) cpu = skipped;
  return bus.traffic;
}

}  // namespace demoscope::c64
