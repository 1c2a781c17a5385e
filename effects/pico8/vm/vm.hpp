// The virtual machine. All of a running program is data in this object: no call in Lua is a call in
// C++, so it can stop between any two instructions and be copied.
//
// `interpreter.cpp` runs the common case of each instruction, and hands all else to the general
// code in `operations.cpp`, `calls.cpp` and `coroutines.cpp`. Both leave the same bytes behind, and
// look at the budget and the heap at the same moments, so which of them ran is no part of the
// state.
//
// The object is many megabytes of address space, most of it never touched. Keep it off the stack.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "pico8/api/library.hpp"
#include "pico8/lua/table.hpp"
#include "pico8/vm/bytecode.hpp"
#include "pico8/vm/follower.hpp"

namespace demoscope::pico8::lua {

inline constexpr std::uint32_t kDeepestCalls = 16'000;
inline constexpr std::uint32_t kDeepestCoroutines = 200;
inline constexpr int kLongestIndexChain = 100;
inline constexpr std::uint32_t kStackLimit = kMemoryLimit / sizeof(Value);
/// The room for a typed expression's instructions.
inline constexpr std::size_t kLongestExpression = 4096;

enum class Metamethod : std::uint8_t {
  // The first match `Op`, up to `length`.
  index = static_cast<std::uint8_t>(Op::length) + 1,
  new_index,
  call,
  equal,
  less,
  less_equal,
  to_string,
  pairs,
  ipairs,
  metatable,
};

/// How closely a run is followed.
struct Watch {
  int until_step = kWholeFrame;
  Observer* observer = nullptr;
  const Machine* machine = nullptr;  ///< For the observer to question.
  std::span<const SourceSpan> muted;
  Follower* follower = nullptr;
};

class Vm final : public Caller {
 public:
  Vm(const Source& source, const Bytecode& bytecode);

  Hardware hardware;

  /// Puts the program at its first instruction, with its globals as they start.
  void start();
  void set_literal(std::size_t literal, Value value) {
    slots_[bytecode_.first_literal + literal] = value;
  }
  [[nodiscard]] Value literal(std::size_t index) const {
    return slots_[bytecode_.first_literal + index];
  }
  /// From now on, pauses at each turn of the cart's main loop.
  void report_turns();

  // Running.

  /// Runs until the program pauses or `watch.until_step` steps are done.
  void run(const Watch& watch);
  [[nodiscard]] Pause pause() const override { return state_.pause; }
  [[nodiscard]] int flips() const { return state_.flips; }
  /// Lets a paused program go on at the next `run`.
  void proceed() { state_.pause = Pause::none; }
  [[nodiscard]] int steps() const { return state_.steps; }
  void begin_frame() { state_.steps = 0; }
  void end_frame() { state_.spent_at_step = 0; }
  /// Calls a built-in for the machine, as if the cart had done so where it now stands.
  void call_for_host(Value native, Value argument, const Watch& watch);

  template <typename Self, typename Archive>
  static void transfer(Self& self, Archive& archive);

  // Looking, in `inspection.cpp`.

  /// The message of the error that ended the program.
  [[nodiscard]] std::string failure() const;
  /// The cart's own code that is running, or that ran last.
  [[nodiscard]] SourceSpan span() const { return span_at(state_.site); }
  [[nodiscard]] SourceSpan span_at(std::uint32_t instruction) const {
    return origin(answering_for(instruction)).span;
  }
  /// The machine's own code answers to the cart's instruction that called it.
  [[nodiscard]] std::uint32_t answering_for(std::uint32_t instruction) const;
  [[nodiscard]] StepDetail describe_step() const;
  [[nodiscard]] Argument as_argument(Value value) const;
  [[nodiscard]] std::vector<Variable> variables() const;
  /// Without locations.
  [[nodiscard]] std::vector<CallFrame> call_stack() const;
  /// A global or top-level local of the cart, or null.
  [[nodiscard]] Value* find_variable(std::string_view name);

  // For followers.

  [[nodiscard]] const Bytecode& bytecode() const { return bytecode_; }
  [[nodiscard]] Value slot(Slot index) const { return slots_[index]; }
  /// How many calls are in progress, and the function of the innermost.
  [[nodiscard]] std::uint32_t depth() const { return state_.depth; }
  [[nodiscard]] std::uint16_t function() const { return frames_[state_.depth - 1].function; }
  /// Its arguments, as it was given them.
  [[nodiscard]] std::span<const Value> arguments() const {
    const Frame& frame = frames_[state_.depth - 1];
    return {&stack_[frame.base], frame.arguments};
  }
  /// The coroutine that is running, or nil, and how many calls deep that is.
  [[nodiscard]] std::pair<Value, std::uint32_t> place_in_coroutine() const;
  /// How many more values the next instruction's list has than were written, and those values.
  [[nodiscard]] int surplus() const {
    return repeating() ? static_cast<int>(state_.top - state_.repeated_base) - pc_->count
                       : state_.surplus;
  }
  [[nodiscard]] std::span<const Value> surplus_values() const {
    return std::span(stack_).first(state_.top).last(std::max(surplus(), 0));
  }
  /// Between runs: the instruction that comes next, and those that wait for a call's results.
  [[nodiscard]] std::uint32_t next_instruction() const { return state_.next; }
  [[nodiscard]] std::vector<std::uint32_t> waiting_instructions() const;
  [[nodiscard]] std::uint32_t restarts() const {
    return static_cast<std::uint32_t>(state_.starts - 1);
  }
  [[nodiscard]] Value metamethod(Value value, Metamethod which) const;
  [[nodiscard]] const Builtin& builtin(Value native) const {
    return *natives_[native.payload()].builtin;
  }

  // For built-ins.

  [[nodiscard]] Heap& heap() const override { return heap_; }
  [[nodiscard]] std::optional<Fixed> to_number(Value value) const override;
  [[nodiscard]] std::string_view to_text(Value value) const override;
  [[nodiscard]] Value disguise(Value value) const override {
    return metamethod(value, Metamethod::metatable);
  }
  [[nodiscard]] Value new_coroutine(Value function) override;
  [[nodiscard]] std::string_view coroutine_status(Value coroutine) const override;
  void request(Pause pause, int flips) override;
  void request_repeat() override { repeat_requested_ = true; }
  [[nodiscard]] bool repeating() const override { return !state_.repeated_native.is_nil(); }
  void set_mediator(Value function) override { roots_.mediator = function; }
  [[nodiscard]] bool open_save() override { return std::exchange(state_.save_opened, 1) == 0; }
  [[nodiscard]] Kept& kept() override { return roots_.kept; }
  [[nodiscard]] std::span<const std::uint8_t> rom() const override;

 private:
  template <bool kTraced, Forwarded kForwarded>
  friend class FastPath;
  friend class Evaluator;
  class Aside;

  /// A running function. On the stack are its arguments, then its frame's earlier contents if it
  /// was running already. Where a coroutine was resumed there is a frame of `kResumer`, whose one
  /// argument is the coroutine.
  struct Frame {
    std::uint32_t site;  ///< The instruction that called it, and that takes its results.
    std::uint32_t base;
    std::uint32_t arguments;
    std::uint16_t function;
    std::uint16_t inverted;  ///< Its result answers the opposite question to the one asked.
  };
  static constexpr std::uint16_t kResumer = 0xffff;

  struct Routine {
    Instruction* entry = nullptr;
    FrameLayout frame;
    std::uint32_t running = 0;  ///< How many frames it has; derived from them.
  };

  struct State {
    std::uint32_t next = 0;  ///< The instruction to run, while `run` is not running.
    std::uint32_t site = 0;  ///< The instruction to show.
    std::uint32_t top = 0;
    std::uint32_t depth = 0;
    std::uint32_t coroutine_depth = 0;
    /// How many more values the last open call gave than one. They are on top of the stack.
    std::int32_t surplus = 0;
    std::int32_t steps = 0;
    std::int32_t spent_at_step = 0;  ///< Kept only while watched, and never between frames.
    Pause pause = Pause::none;
    std::int32_t flips = 0;
    Value repeated_native = Value::nil();  ///< To be called again, with the stack from:
    std::uint32_t repeated_base = 0;
    std::uint32_t save_opened = 0;
    std::uint64_t starts = 0;
  };

  struct Roots {
    Value mediator = Value::nil();
    Value failure = Value::nil();
    Kept kept;
  };

  /// What only a run that is watched needs. None of it is state.
  struct Tracing {
    Watch watch;
    bool on = false;
    bool by_instruction = false;
    const std::uint8_t* heeded = nullptr;  ///< Null for every instruction.
    /// The code whose cycles have yet to be reported, and the clock when it began.
    bool reports_execution = false;
    SourceSpan unreported_span;
    int unreported_since = 0;
    /// The instruction whose outcome the follower has yet to hear of, and what that has called.
    std::optional<std::uint32_t> begun;
    std::uint32_t begun_depth = 0;
    Value entered = Value::nil();
    /// The step being reported.
    Value step_native = Value::nil();
    const Call* step = nullptr;
    Aside* aside = nullptr;
  };

  /// A call of one of the cart's own functions that is in progress.
  struct ActiveCall {
    std::uint32_t frame = 0;
    std::uint32_t site = 0;  ///< The instruction that it has reached.
    std::uint16_t function = 0;
  };

  // vm.cpp
  void load_constants(const Bytecode& bytecode);
  /// Adds it after what is there.
  void load_code(const Bytecode& bytecode);
  void define_globals();
  void count_running();
  void watch_from(const Watch& watch, std::uint32_t instruction);
  void run_through_faults();
  void run_until_paused();
  void collect();
  void fail(const Fault& fault);
  void count_step(Value native, const Call& call) {
    ++state_.steps;
    if (tracing_.on) report_step(native, call);
  }
  [[gnu::noinline]] void report_step(Value native, const Call& call);
  void report_execution();
  // The interpreter inlines all that it calls, at each of its instructions, unless told not to.
  [[gnu::noinline]] void report_instruction();
  void report_outcome();
  [[nodiscard]] bool heeded(const Instruction* instruction) const {
    return tracing_.heeded == nullptr || tracing_.heeded[index_of(instruction)] != 0;
  }
  [[nodiscard]] bool muted(const Instruction* call) const {
    return !tracing_.watch.muted.empty() && is_among_muted(call);
  }
  [[nodiscard, gnu::noinline]] bool is_among_muted(const Instruction* call) const;
  [[nodiscard]] std::uint32_t index_of(const Instruction* instruction) const {
    return static_cast<std::uint32_t>(instruction - code_.data());
  }
  void charge(int cycles) { hardware.clock.left -= cycles; }
  void check_budget() {
    if (hardware.clock.left <= 0 && state_.pause == Pause::none) state_.pause = Pause::budget;
  }
  /// Whether the next instruction needs more than the interpreter gives it.
  [[nodiscard]] bool needs_attention() const {
    return state_.pause != Pause::none || state_.surplus != 0 || heap_.wants_collection() ||
           state_.steps >= tracing_.watch.until_step;
  }

  // interpreter.cpp
  template <bool kTraced>
  void interpret();
  void specialise(Instruction& call, Value callee) const;

  // operations.cpp
  [[gnu::noinline]] void execute();
  void operate(Value left, Value right);
  void concatenate(Value left, Value right);
  void measure(Value value);
  void compare(Value left, Value right);
  void get(Value container, Value key);
  void set(Value container, Value key, Value value);
  void start_loop();
  bool call_metamethod(Metamethod which, Value left, Value right);
  void decide(bool truth);
  void produce(Value result) { slots_[pc_++->a] = result; }
  [[noreturn]] void wrong_type(std::string_view action, Value value,
                               SourceSpan Origin::*part) const;

  // calls.cpp
  void push(Value value) { stack_[state_.top++] = value; }
  [[nodiscard]] std::span<Value> stack_from(std::size_t base) {
    return {&stack_[base], state_.top - base};
  }
  std::uint32_t gather();
  void call_listed();
  void call_builtin();
  void call_with(Value callee, std::initializer_list<Value> arguments);
  void invoke(Value callee, std::uint32_t base);
  void insert_arguments(std::uint32_t base, std::initializer_list<Value> arguments);
  void invoke_native(Value callee, std::uint32_t base);
  void call_native(Value callee, std::uint32_t base);
  Work run_native(Value callee, Call& call);
  void check_room() const;
  void give_varargs();
  void return_listed();
  void deliver(std::span<const Value> results);
  void deliver(Value result) { deliver({&result, 1}); }

  // aside.cpp
  [[gnu::noinline]] void call_muted(Value callee, std::uint32_t base);

  // frames.hpp
  inline Routine& push_frame(const Frame& frame);
  inline Instruction* enter(Value closure, std::uint32_t base, std::uint32_t site);
  inline Instruction* leave();
  inline Value next_item(Value iterator, int& cycles);

  // coroutines.cpp
  void resume(std::uint32_t base);
  void restore_frames(std::span<const Value> saved);
  void yield(std::uint32_t base);
  Value save_frames();
  /// Back in the resumer, whose `coresume` gives `succeeded` and then `results`.
  void leave_coroutine(Value continuation, bool succeeded, std::vector<Value> results);

  // inspection.cpp
  /// A typed expression's instructions have none.
  [[nodiscard]] Origin origin(std::uint32_t instruction) const {
    return instruction < bytecode_.origins.size() ? bytecode_.origins[instruction] : Origin{};
  }
  [[nodiscard]] std::optional<ActiveCall> call_below(std::uint32_t depth, std::uint32_t site) const;
  [[nodiscard]] std::optional<ActiveCall> innermost_call() const {
    return call_below(state_.depth, state_.site);
  }
  [[nodiscard]] std::optional<ActiveCall> caller(const ActiveCall& call) const {
    return call_below(call.frame, frames_[call.frame].site);
  }
  [[nodiscard]] Value local(const ActiveCall& call, const NamedSlot& named) const;
  [[nodiscard]] Variable describe(std::string_view name, Scope scope, Value value) const;
  [[nodiscard]] std::string summary(Value value, bool nested) const;

  State state_;
  Roots roots_;
  Instruction* pc_ = nullptr;
  const Source& source_;
  const Bytecode& bytecode_;
  const Native* natives_ = lua::natives().data();
  std::vector<Instruction> code_;  ///< Our own copy, since running specialises it.
  const Slot* lists_;
  std::vector<Routine> routines_;
  std::array<Value, static_cast<int>(Metamethod::metatable) + 1> metamethod_names_;
  Tracing tracing_;
  bool repeat_requested_ = false;
  mutable std::string text_;

  // Left unset, like the heap, beyond the part in use.
  std::array<Value, kMostSlots> slots_;
  std::array<Frame, kDeepestCalls + 1> frames_;
  /// A list can add to a full stack, and a built-in can then give as much again.
  std::array<Value, 3 * kStackLimit> stack_;
  mutable Heap heap_;
};

template <typename Self, typename Archive>
void Vm::transfer(Self& self, Archive& archive) {
  auto& hardware = self.hardware;
  archive.copy(hardware.memory.ram.data(), hardware.memory.ram.size());
  archive.copy(&hardware.memory.texture_bits);
  archive.copy(&hardware.clock);
  archive.copy(&hardware.input);
  archive.copy(&hardware.print_job);
  archive.copy(&self.state_);
  archive.copy(&self.roots_);
  const Slot first = self.bytecode_.first_literal;
  archive.copy(&self.slots_[first], self.bytecode_.slot_count - first);
  archive.copy(self.frames_.data(), self.state_.depth);
  archive.copy(self.stack_.data(), self.state_.top);
  if constexpr (std::is_const_v<Self>) {
    Heap::transfer(std::as_const(self.heap_), archive);
  } else {
    Heap::transfer(self.heap_, archive);
    self.count_running();
  }
}

}  // namespace demoscope::pico8::lua
