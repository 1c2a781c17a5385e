#include "pico8/vm/vm.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pico8/vm/frames.hpp"

namespace demoscope::pico8::lua {
namespace {

// clang-format off
constexpr std::array kMetamethodNames{
    "__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__pow", "__concat", "__and", "__or",
    "__xor", "__shl", "__shr", "__lshr", "__rotl", "__rotr", "__unm", "__not", "__peek", "__peek2",
    "__peek4", "__len", "__index", "__newindex", "__call", "__eq", "__lt", "__le", "__tostring",
    "__pairs", "__ipairs", "__metatable"};
// clang-format on
static_assert(kMetamethodNames.size() == static_cast<std::size_t>(Metamethod::metatable) + 1);

constexpr std::size_t kLongestMessage = 1000;

}  // namespace

Vm::Vm(const Source& source, const Bytecode& bytecode)
    : source_(source), bytecode_(bytecode), lists_(bytecode.lists.data()) {
  std::fill_n(slots_.begin(), bytecode.slot_count, Value::nil());
  slots_[kFalseSlot] = Value::boolean(false);
  slots_[kTrueSlot] = Value::boolean(true);
  slots_[kOneSlot] = Value::whole(1);
  load_constants(bytecode);
  for (int which = 0; const char* name : kMetamethodNames) {
    metamethod_names_[which++] = heap_.string(name);
  }
  heap_.make_permanent();
  // Instructions must never move.
  code_.reserve(bytecode.code.size() + kLongestExpression);
  load_code(bytecode);
}

void Vm::load_constants(const Bytecode& bytecode) {
  for (int slot = bytecode.first_string; const std::string& text : bytecode.strings) {
    slots_[slot++] = heap_.string(text);
  }
  for (const NumberSlot& each : bytecode.numbers) slots_[each.slot] = Value::number(each.value);
}

void Vm::load_code(const Bytecode& bytecode) {
  const std::size_t first = code_.size();
  code_.insert(code_.end(), bytecode.code.begin(), bytecode.code.end());
  for (Instruction& instruction : std::span(code_).subspan(first)) {
    if (instruction.op == Op::get_field || instruction.op == Op::set_field) {
      instruction.expected = slots_[instruction.c];
    }
  }
  for (const FunctionCode& function : bytecode.functions) {
    routines_.push_back({&code_[first + function.entry], function.frame});
  }
}

void Vm::report_turns() {
  for (const std::uint32_t jump : bytecode_.main_loop_jumps) code_[jump].become(Op::turn);
}

void Vm::start() {
  state_ = {.steps = state_.steps, .starts = state_.starts + 1};
  roots_ = {.kept = roots_.kept};
  std::fill(&slots_[bytecode_.first_variable], &slots_[bytecode_.slot_count], Value::nil());
  collect();
  count_running();
  define_globals();
  const Value first_function = Value::number(kSystemFunction);
  pc_ = enter(heap_.record(Type::closure, {&first_function, 1}), 0, Bytecode::kProgramExit);
  state_.site = state_.next = index_of(pc_);
}

void Vm::define_globals() {
  for (const NamedSlot& each : bytecode_.predefined)
    slots_[each.slot] = predefined_value(each.name);
  for (const NamedSlot& each : bytecode_.system) {
    slots_[each.slot] = find_native(each.name).value_or(Value::nil());
  }
  if (bytecode_.environment == kNilSlot) return;
  const std::span<const Predefined> all = predefined_globals();
  slots_[bytecode_.environment] = Table::create(heap_, 0, all.size());
  Table environment(heap_, slots_[bytecode_.environment]);
  for (const Predefined& each : all) environment.set(heap_.string(each.name), each.value);
}

void Vm::count_running() {
  for (Routine& routine : routines_) routine.running = 0;
  for (const Frame& frame : std::span(frames_).first(state_.depth)) {
    if (frame.function != kResumer) ++routines_[frame.function].running;
  }
}

void Vm::watch_from(const Watch& watch, std::uint32_t instruction) {
  const bool reports_execution = watch.observer != nullptr && watch.observer->wants_execution();
  tracing_ = {
      .watch = watch,
      .on = watch.observer != nullptr || watch.until_step != kWholeFrame || !watch.muted.empty(),
      .by_instruction = reports_execution || watch.follower != nullptr,
      .reports_execution = reports_execution,
      .unreported_span = span_at(instruction),
      .unreported_since = hardware.clock.spent()};
  if (watch.follower != nullptr && !reports_execution && !watch.follower->heeded().empty())
    tracing_.heeded = watch.follower->heeded().data();
  pc_ = &code_[instruction];
}

void Vm::run(const Watch& watch) {
  watch_from(watch, state_.next);
  run_through_faults();
  report_execution();
  report_outcome();
  state_.next = index_of(pc_);
  if (state_.pause == Pause::budget && state_.steps < watch.until_step) state_.site = state_.next;
}

void Vm::run_through_faults() {
  for (;;) {
    try {
      return run_until_paused();
    } catch (const Fault& fault) {
      fail(fault);
    }
  }
}

void Vm::run_until_paused() {
  while (state_.pause != Pause::failed) {
    if (heap_.wants_collection()) collect();
    if (state_.pause != Pause::none || state_.steps >= tracing_.watch.until_step) return;
    if (repeating()) {
      if (tracing_.by_instruction) report_instruction();
      call_native(state_.repeated_native, state_.repeated_base);
    } else if (state_.surplus != 0) {
      if (tracing_.by_instruction) report_instruction();
      execute();
    } else if (tracing_.on) {
      interpret<true>();
    } else {
      interpret<false>();
    }
  }
}

void Vm::collect() {
  if (tracing_.aside != nullptr) return heap_.postpone_collection();
  report_outcome();
  // What idle functions left in their frames is garbage.
  for (const Routine& routine : routines_) {
    if (routine.running == 0) {
      std::fill_n(&slots_[routine.frame.first], routine.frame.size, Value::nil());
    }
  }
  const std::array<std::span<Value>, 7> roots{
      std::span(&slots_[bytecode_.first_variable], &slots_[bytecode_.slot_count]),
      stack_from(0),
      std::span(&roots_.mediator, 1),
      std::span(&roots_.failure, 1),
      std::span(&roots_.kept.parameter, 1),
      std::span(&roots_.kept.save_name, 1),
      std::span(&roots_.kept.rom, 1)};
  heap_.collect(roots);
}

/// A coroutine's failure is its resumer's to deal with.
void Vm::fail(const Fault& fault) {
  hardware.memory.set_muted(false);
  state_.surplus = 0;
  state_.repeated_native = Value::nil();
  const Value message = heap_.string(std::string_view(fault.message).substr(0, kLongestMessage));
  if (state_.coroutine_depth == 0 || fault.fatal) {
    roots_.failure = message;
    return request(Pause::failed, 0);
  }
  charge(cost::kFailure);
  while (frames_[state_.depth - 1].function != kResumer) leave();
  leave_coroutine(Value::nil(), false, {message});
}

void Vm::request(Pause pause, int flips) {
  state_.pause = pause;
  state_.flips = flips;
  state_.site = index_of(pc_);
}

/// Bills the code that has run since this was last called, and starts on the next instruction.
void Vm::report_execution() {
  if (!tracing_.reports_execution) return;
  const int spent = hardware.clock.spent();
  if (spent != tracing_.unreported_since) {
    tracing_.watch.observer->on_execute(
        tracing_.unreported_span, static_cast<std::uint32_t>(spent - tracing_.unreported_since));
  }
  tracing_.unreported_since = spent;
  tracing_.unreported_span = span_at(index_of(pc_));
}

void Vm::report_instruction() {
  report_execution();
  if (tracing_.watch.follower == nullptr) return;
  report_outcome();
  if (!heeded(pc_)) return;
  const std::uint32_t instruction = index_of(pc_);
  tracing_.begun = instruction;
  tracing_.begun_depth = state_.depth;
  tracing_.entered = Value::nil();
  // So that the follower may question the machine as if it had stopped here.
  const std::uint32_t site = std::exchange(state_.site, instruction);
  tracing_.watch.follower->on_begin(*this, instruction);
  state_.site = site;
}

void Vm::report_outcome() {
  const std::optional<std::uint32_t> begun = std::exchange(tracing_.begun, std::nullopt);
  if (!begun || repeating() || state_.pause >= Pause::restart) return;
  Follower& follower = *tracing_.watch.follower;
  if (!tracing_.entered.is_nil()) return follower.on_enter(*this, tracing_.entered);
  const std::uint32_t next = index_of(pc_);
  // The last frame to be left is still in its place.
  const std::uint32_t done = state_.depth == tracing_.begun_depth  ? *begun
                             : state_.depth < tracing_.begun_depth ? frames_[state_.depth].site
                                                                   : next - 1;
  follower.on_done(*this, done, next);
}

void Vm::report_step(Value native, const Call& call) {
  state_.site = index_of(pc_);
  const int spent = hardware.clock.spent();
  const int cycles = spent - std::exchange(state_.spent_at_step, spent);
  const Watch& watch = tracing_.watch;
  if (watch.observer == nullptr) return;
  report_execution();
  tracing_.step_native = native;
  tracing_.step = &call;
  watch.observer->on_step({state_.steps, span(), static_cast<std::uint32_t>(cycles)},
                          *watch.machine);
  tracing_.step = nullptr;
}

bool Vm::is_among_muted(const Instruction* call) const {
  const SourceSpan span = span_at(index_of(call));
  const std::span<const SourceSpan> muted = tracing_.watch.muted;
  return std::find(muted.begin(), muted.end(), span) != muted.end();
}

void Vm::call_for_host(Value native, Value argument, const Watch& watch) {
  watch_from(watch, state_.site);
  Call call(*this, hardware, &argument, 1);
  charge(run_native(native, call).cycles);
  count_step(native, call);
}

std::optional<Fixed> Vm::to_number(Value value) const {
  if (value.is_number()) return Fixed{value.raw()};
  return value.is(Type::string) ? number_in(heap_.text(value)) : std::nullopt;
}

std::string_view Vm::to_text(Value value) const {
  if (value.is(Type::string)) return heap_.text(value);
  if (value.is_number()) return text_ = pico8::to_text(Fixed{value.raw()});
  if (value.is(Type::true_) || value.is(Type::false_)) return value.truthy() ? "true" : "false";
  return text_ = fmt::format("[{}]", type_name(value));
}

Value Vm::metamethod(Value value, Metamethod which) const {
  if (!value.is(Type::table) || heap_.table(value).metatable.is_nil()) return Value::nil();
  return Table(heap_, heap_.table(value).metatable).get(metamethod_names_[static_cast<int>(which)]);
}

std::span<const std::uint8_t> Vm::rom() const {
  if (roots_.kept.rom.is_nil()) return hardware.rom;
  const std::string_view stored = heap_.text(roots_.kept.rom);
  return {reinterpret_cast<const std::uint8_t*>(stored.data()), stored.size()};
}

}  // namespace demoscope::pico8::lua
