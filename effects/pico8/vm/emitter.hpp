// What the two halves of the compiler write through: slots, instructions, jumps and cycles.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/outline.hpp"
#include "pico8/vm/bytecode.hpp"
#include "pico8/vm/names.hpp"

namespace demoscope::pico8::lua {

/// A place in the code, which jumps may name before it is reached.
struct Label {
  std::optional<std::uint32_t> place;
  std::vector<std::uint32_t> waiting;
};

/// What code is compiled with, besides its syntax.
struct Surroundings {
  std::span<const Literal> literals;
  std::span<const Held> held;
  /// For a typed expression: the cart whose slots, lists and functions its own come after.
  const Bytecode* cart = nullptr;
};

class Emitter {
 public:
  /// Gives out every slot that is not in a frame.
  Emitter(const Source& source, const Names& names, Surroundings surroundings);

  [[nodiscard]] const Names& names() const { return names_; }
  [[nodiscard]] const VariableUse& variable(const Expression& name) const {
    return names_.variables[name.variable];
  }
  [[nodiscard]] int function() const { return function_; }
  [[noreturn]] void fail(SourceSpan span, std::string message) const;

  // Functions are written one after another, never one inside another.

  /// Returns the slot of its first parameter.
  Slot begin_function(int index);
  Bytecode finish();

  // Slots.

  [[nodiscard]] Slot slot_of(int variable) const { return variable_slots_[variable]; }
  [[nodiscard]] Slot string_slot(const std::string& text) const { return strings_.at(text); }
  /// The slot that holds a nil, boolean, number or string as it is written.
  [[nodiscard]] Slot constant_slot(const Expression& constant) const;
  /// The value that the user holds an expression at, if any.
  [[nodiscard]] std::optional<Held> held(SourceSpan span) const;
  /// Frame slots are a stack: these take from its top, and `release` gives back all from `first`
  /// up.
  Slot reserve(SourceSpan span, int count = 1);
  [[nodiscard]] Slot top() const { return static_cast<Slot>(top_); }
  void release(Slot first) { top_ = first; }
  /// Brings a local into scope here. `slot` is ignored for one that has a fixed slot.
  void declare(int variable, Slot slot);
  /// Ends the scope of all but the first `locals` of those now in scope.
  void close_locals(std::size_t locals);
  [[nodiscard]] std::size_t open_locals() const { return open_locals_.size(); }

  // Code.

  /// Adds to the cost of the next instruction.
  void charge(int cycles) { pending_cycles_ += cycles; }
  using Operands = std::initializer_list<Operand>;
  void emit(Instruction instruction, Origin origin, Operands operands = {});
  void emit_with_list(Instruction instruction, std::span<const Operand> list, Origin origin);
  void emit_jump(Instruction instruction, Label& target, Origin origin, Operands operands = {});
  void move(Slot to, Operand from, SourceSpan span) {
    emit({.op = Op::move, .a = to, .b = from.slot}, {span}, {from});
  }
  /// If the expression at `span` is held, replaces its value in `slot`, at no cost.
  void hold(SourceSpan span, Slot slot);
  void place(Label& label);
  /// The next instruction is a jump back to the top of the cart's main loop.
  void note_main_loop_jump() { bytecode_.main_loop_jumps.push_back(here()); }
  [[nodiscard]] std::uint32_t here() const {
    return static_cast<std::uint32_t>(bytecode_.code.size());
  }
  [[nodiscard]] Slot function_number(const Function& function) const;

  // What a run can be followed by.

  void note(const Term& term);
  /// The code from `first` up to here works out the expression at `span`.
  void note_result(SourceSpan span, Slot slot, std::uint32_t first) {
    note({span, TermKind::result, slot, first, here()});
  }
  /// Takes back the term that was just noted, if it is at `span`.
  void forget(SourceSpan span);
  /// The next instruction is the loop's first way back.
  void note_loop(SourceSpan span, std::uint32_t top);
  /// The last instruction decides the condition that is being written, or a part of it.
  void note_test(bool jumps_if_true);
  /// That condition ends here. The code that follows depends on it, unless it had nothing to test.
  void note_condition(SourceSpan span);
  [[nodiscard]] std::uint32_t guards() const { return guards_; }
  /// The code that follows depends on only that many conditions.
  void set_guards(std::uint32_t guards) { guards_ = guards; }
  /// The code from `first` up to here is a statement, or its heading.
  void note_statement(SourceSpan span, std::uint32_t first);

 private:
  void note_operands(std::span<const Operand> operands);
  Slot take_slots(std::size_t count);
  void place_constants();
  void place_number(Raw value);
  void place_fixed_variables();

  const Source& source_;
  const Names& names_;
  Surroundings around_;
  Bytecode bytecode_;
  std::unordered_map<std::string, Slot> strings_;
  std::unordered_map<Raw, Slot> numbers_{{Fixed::kOne, kOneSlot}};
  std::vector<Slot> variable_slots_;
  int function_ = 0;
  int top_ = 0;
  std::vector<std::size_t> open_locals_;
  int last_result_ = -1;  ///< The slot written by the only instruction that leads here.
  std::uint32_t guards_ = 0;
  bool tested_ = false;  ///< Since the last condition ended.
  int cycles_ = 0;
  int pending_cycles_ = 0;
};

}  // namespace demoscope::pico8::lua
