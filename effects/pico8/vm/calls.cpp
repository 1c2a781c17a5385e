// Calls and returns, in full.
#include <fmt/core.h>

#include <algorithm>

#include "core/inlining.hpp"
#include "pico8/vm/aside.hpp"
#include "pico8/vm/frames.hpp"

namespace demoscope::pico8::lua {
namespace {

constexpr int kLongestCallChain = 100;

[[noreturn]] void overflow() {
  throw Fault{fmt::format("stack overflow: calls nest at most {} deep, and hold at most {} values",
                          kDeepestCalls, kStackLimit)};
}

Metamethod metamethod_for(Handling handling) {
  switch (handling) {
    case Handling::lists: return static_cast<Metamethod>(Op::length);
    case Handling::iterates: return Metamethod::pairs;
    case Handling::counts: return Metamethod::ipairs;
    default: return Metamethod::to_string;
  }
}

/// It changes only memory, so it can be muted and still be a step.
bool only_draws(const Builtin& builtin) {
  return builtin.effects.step && (builtin.effects.writes & part::kClock) == 0;
}

}  // namespace

void Vm::check_room() const {
  if (state_.depth >= kDeepestCalls || state_.top >= kStackLimit) overflow();
}

/// Pushes the instruction's list, made up with what an open call left. Returns where it starts.
std::uint32_t Vm::gather() {
  const int surplus = std::exchange(state_.surplus, 0);
  const std::span list(lists_ + pc_->link, pc_->count - (surplus < 0 ? 1 : 0));
  const std::uint32_t base = state_.top - std::max(surplus, 0);
  std::copy_backward(&stack_[base], &stack_[state_.top], &stack_[state_.top + list.size()]);
  for (std::uint32_t place = base; const Slot slot : list) stack_[place++] = slots_[slot];
  state_.top += static_cast<std::uint32_t>(list.size());
  return base;
}

void Vm::call_listed() {
  const Value callee = slots_[pc_->b];
  const bool as_listed = state_.surplus == 0;
  std::uint32_t base = gather();
  if (muted(pc_) && callee.is_function() &&
      !(callee.is(Type::native) && only_draws(builtin(callee)))) {
    return call_muted(callee, base);
  }
  if (as_listed) specialise(*pc_, callee);
  if (pc_->results != kTailResults || !callee.is(Type::closure)) return invoke(callee, base);

  // A tail call takes over its caller's place.
  check_room();
  const std::span<const Value> arguments = stack_from(base);
  const std::uint16_t inverted = frames_[state_.depth - 1].inverted;
  const std::uint32_t site = index_of(leave());
  base = state_.top;
  for (const Value argument : arguments) push(argument);
  pc_ = enter(callee, base, site);
  tracing_.entered = callee;
  frames_[state_.depth - 1].inverted = inverted;
  check_budget();
}

/// The same as `execute`, for a call that is known to be of a built-in, with its list as written.
DEMOSCOPE_FLATTEN void Vm::call_builtin() {
  charge(pc_[1].cycles_before - pc_->cycles_before);
  const std::uint32_t base = state_.top;
  for (std::uint32_t place = base; const Slot slot : std::span(lists_ + pc_->link, pc_->count)) {
    stack_[place++] = slots_[slot];
  }
  state_.top = base + pc_->count;
  call_native(pc_->expected, base);
}

void Vm::call_with(Value callee, std::initializer_list<Value> arguments) {
  const std::uint32_t base = state_.top;
  for (const Value argument : arguments) push(argument);
  if (tracing_.aside != nullptr) tracing_.aside->prepare(callee);
  invoke(callee, base);
}

void Vm::insert_arguments(std::uint32_t base, std::initializer_list<Value> arguments) {
  state_.top += static_cast<std::uint32_t>(arguments.size());
  const std::span<Value> all = stack_from(base);
  std::shift_right(all.begin(), all.end(), std::ssize(arguments));
  std::copy(arguments.begin(), arguments.end(), all.begin());
}

/// The arguments are the stack from `base`, and the results go to the instruction at `pc_`.
void Vm::invoke(Value callee, std::uint32_t base) {
  for (int hops = 0; !callee.is_function(); ++hops) {
    const Value handler = metamethod(callee, Metamethod::call);
    if (handler.is_nil() || hops == kLongestCallChain) {
      wrong_type("call", callee, hops == 0 && pc_->op >= Op::call ? &Origin::b : nullptr);
    }
    insert_arguments(base, {std::exchange(callee, handler)});
  }
  if (callee.is(Type::closure)) {
    check_room();
    pc_ = enter(callee, base, index_of(pc_));
    tracing_.entered = callee;
    check_budget();
  } else if (callee.is(Type::iterator)) {
    int cycles = 0;
    const Value item = next_item(callee, cycles);
    charge(cycles);
    state_.top = base;
    deliver(item);
  } else {
    invoke_native(callee, base);
  }
}

void Vm::invoke_native(Value callee, std::uint32_t base) {
  const Handling handling = builtin(callee).traits.handling;
  if (handling == Handling::resumes) return resume(base);
  if (handling == Handling::yields) return yield(base);
  if (handling == Handling::plain || base == state_.top) return call_native(callee, base);

  const Value handler = metamethod(stack_[base], metamethod_for(handling));
  if (!handler.is(Type::closure)) return call_native(callee, base);
  if (handling == Handling::iterates || handling == Handling::counts) return invoke(handler, base);
  insert_arguments(base, {callee, handler});
  invoke(roots_.mediator, base);
}

Work Vm::run_native(Value callee, Call& call) {
  const Body::General function = builtin(callee).body.general;
  call.charge(builtin(callee).traits.cycles);
  if (muted(pc_)) {
    hardware.memory.set_muted(true);
    function(call);
    hardware.memory.set_muted(false);
  } else {
    function(call);
  }
  return call.work();
}

void Vm::call_native(Value callee, std::uint32_t base) {
  Call call(*this, hardware, &stack_[base], static_cast<int>(state_.top - base));
  const Work work = run_native(callee, call);
  charge(work.cycles);
  hardware.clock.count_system(work.cycles);
  if (work.step) count_step(callee, call);
  if (looks_at_budget(work)) check_budget();
  const bool repeats = std::exchange(repeat_requested_, false);
  state_.repeated_native = repeats ? callee : Value::nil();
  state_.repeated_base = repeats ? base : 0;
  if (repeats) return;
  state_.top = base;
  deliver(call.results());
}

void Vm::give_varargs() {
  const Frame& frame = frames_[state_.depth - 1];
  const std::uint32_t named = routines_[frame.function].frame.parameters;
  const std::uint32_t count = std::max(frame.arguments, named) - named;
  deliver({&stack_[frame.base + named], count});
}

void Vm::return_listed() {
  const std::span<Value> results = stack_from(gather());
  const bool inverted = frames_[state_.depth - 1].inverted != 0;
  pc_ = leave();
  if (inverted) {
    deliver(Value::boolean(results.empty() || !results[0].truthy()));
  } else {
    deliver(results);
  }
  check_budget();
}

/// Completes the instruction at `pc_`. `results` may lie above the top of the stack.
void Vm::deliver(std::span<const Value> results) {
  const Value first = results.empty() ? Value::nil() : results[0];
  const std::uint8_t wanted = pc_->results;
  if (wanted <= kMostTargets) {
    for (std::size_t index = 0; index < wanted; ++index) {
      slots_[pc_->a + index] = index < results.size() ? results[index] : Value::nil();
    }
    ++pc_;
  } else if (wanted == kDecidesJump) {
    decide(first.truthy());
  } else if (wanted == kEndsCoroutine) {
    if (state_.coroutine_depth == 0) return tracing_.aside->finish(results);
    leave_coroutine(Value::nil(), true, {results.begin(), results.end()});
  } else {
    if (results.size() > 1 && state_.top + results.size() > kStackLimit) overflow();
    state_.surplus = static_cast<int>(results.size()) - 1;
    for (std::size_t index = 1; index < results.size(); ++index) push(results[index]);
    charge(std::max(state_.surplus, 0));
    produce(first);
  }
}

}  // namespace demoscope::pico8::lua
