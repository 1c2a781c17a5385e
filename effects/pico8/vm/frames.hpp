// The steps of a call that the interpreter and the general code share.
#pragma once

#include "pico8/lua/costs.hpp"
#include "pico8/vm/vm.hpp"

namespace demoscope::pico8::lua {

/// A closure holds the number of its function, then what it captured.
inline constexpr int kFirstCapture = 1;

/// Frames are a few values long, which a plain loop copies sooner than a call of `memcpy`.
inline void copy_values(const Value* from, std::size_t count, Value* to) {
  for (std::size_t index = 0; index < count; ++index) {
    to[index] = from[index];
    asm("");  // Or the compiler would make it that call again.
  }
}

/// Whether a built-in's call is followed by a look at the budget, as a jump is.
constexpr bool looks_at_budget(Work work) { return work.step || work.cycles >= cost::kHeavy; }

/// The frame's arguments are on top of the stack.
inline Vm::Routine& Vm::push_frame(const Frame& frame) {
  Routine& routine = routines_[frame.function];
  frames_[state_.depth++] = frame;
  if (routine.running++ != 0) {
    copy_values(&slots_[routine.frame.first], routine.frame.size, &stack_[state_.top]);
    state_.top += routine.frame.size;
  }
  return routine;
}

/// Returns the function's first instruction.
inline Instruction* Vm::enter(Value closure, std::uint32_t base, std::uint32_t site) {
  const Value* parts = heap_.values(closure);
  const std::uint32_t count = state_.top - base;
  const Routine& routine =
      push_frame({site, base, count, static_cast<std::uint16_t>(parts[0].payload()), 0});
  const FrameLayout layout = routine.frame;
  Value* frame = &slots_[layout.first];
  for (std::uint32_t index = 0; index < layout.parameters; ++index) {
    frame[index] = index < count ? stack_[base + index] : Value::nil();
  }
  copy_values(parts + kFirstCapture, layout.captures, frame + layout.parameters);
  return routine.entry;
}

/// Returns the instruction that called the function.
inline Instruction* Vm::leave() {
  const Frame& frame = frames_[--state_.depth];
  Routine& routine = routines_[frame.function];
  if (--routine.running != 0) {
    copy_values(&stack_[frame.base + frame.arguments], routine.frame.size,
                &slots_[routine.frame.first]);
  }
  state_.top = frame.base;
  return &code_[frame.site];
}

/// Moves on only if the last item is still in its place, so that a loop may delete it.
inline Value Vm::next_item(Value iterator, int& cycles) {
  Value* parts = heap_.values(iterator);
  const Value list = parts[kIteratorList];
  std::uint32_t index = parts[kIteratorIndex].payload();
  Value item = Value::nil();
  cycles = cost::kNextItem;
  if (list.is(Type::table)) {
    const std::span<const Value> items = Table(heap_, list).items();
    if (index < items.size() && items[index] == parts[kIteratorLast]) ++index;
    for (; index < items.size() && items[index].is_nil(); ++index) ++cycles;
    if (index < items.size()) item = items[index];
  } else if (list.is(Type::string) && index < heap_.text(list).size()) {
    item = heap_.string(heap_.text(list).substr(index++, 1));
  }
  parts[kIteratorIndex] = {Type::number, index};
  parts[kIteratorLast] = item;
  return item;
}

}  // namespace demoscope::pico8::lua
