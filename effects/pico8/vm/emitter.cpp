#include "pico8/vm/emitter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "pico8/vm/compiler.hpp"

namespace demoscope::pico8::lua {
namespace {

struct EveryExpression {
  std::vector<const Expression*> found;

  void operator()(const Statement& /*statement*/) {}
  void operator()(const Expression& expression) { found.push_back(&expression); }
};

}  // namespace

Emitter::Emitter(const Source& source, const Names& names, Surroundings surroundings)
    : source_(source),
      names_(names),
      around_(surroundings),
      variable_slots_(names.variables.size()) {
  take_slots(around_.cart != nullptr ? around_.cart->slot_count : kFirstStringSlot);
  place_constants();
  bytecode_.first_literal = take_slots(around_.literals.size());
  bytecode_.first_variable = take_slots(0);
  place_fixed_variables();
  emit({.op = Op::finish, .results = kEndsCoroutine}, {});
  emit({.op = Op::finish}, {});
  emit({.op = Op::finish}, {});  // Where the program's first function returns to.
}

void Emitter::fail(SourceSpan span, std::string message) const {
  throw Error(source_, span.file == kSystemFile ? SourceSpan{} : span, std::move(message));
}

Slot Emitter::take_slots(std::size_t count) {
  if (bytecode_.slot_count + count >= kMostSlots) {
    fail({}, fmt::format("the cart has more than {} numbers, strings and variables", kMostSlots));
  }
  const int first = bytecode_.slot_count;
  bytecode_.slot_count += static_cast<int>(count);
  return static_cast<Slot>(first);
}

void Emitter::place_constants() {
  EveryExpression all;
  walk(names_.functions[kSystemFunction].syntax->body, all);
  bytecode_.first_string = take_slots(0);
  for (const Expression* each : all.found) {
    const bool has_text =
        each->kind == ExpressionKind::string || each->kind == ExpressionKind::method_call;
    if (!has_text || strings_.contains(each->text)) continue;
    strings_.emplace(each->text, take_slots(1));
    bytecode_.strings.push_back(each->text);
  }
  for (const Expression* each : all.found) {
    if (each->kind == ExpressionKind::number && !find_literal(around_.literals, each->span)) {
      place_number(each->number);
    } else if (each->kind == ExpressionKind::parentheses) {
      note({.span = each->span, .kind = TermKind::brackets, .left = each->operands[0].span});
    } else if (each->function) {
      note({each->span, TermKind::function});
    }
  }
  for (const Held& each : around_.held) place_number(each.value);
}

void Emitter::place_number(Raw value) {
  if (numbers_.contains(value)) return;
  numbers_.emplace(value, take_slots(1));
  bytecode_.numbers.push_back({numbers_.at(value), value});
}

void Emitter::place_fixed_variables() {
  for (std::size_t index = 0; index < names_.variables.size(); ++index) {
    const VariableUse& use = names_.variables[index];
    if (!use.fixed()) continue;
    const NamedSlot named{use.name, variable_slots_[index] = take_slots(1)};
    if (use.binding == Binding::environment) {
      bytecode_.environment = named.slot;
    } else if (use.binding == Binding::local) {
      bytecode_.top_locals.push_back(named);
    } else if (use.binding == Binding::system) {
      bytecode_.system.push_back(named);
    } else {
      bytecode_.predefined.push_back(named);
      if (use.assigned_by_cart) bytecode_.globals.push_back(named);
    }
  }
}

Slot Emitter::begin_function(int index) {
  const FunctionUse& use = names_.functions[index];
  const std::vector<Expression>& parameters = use.syntax->parameters;
  function_ = index;
  top_ = bytecode_.slot_count;
  const FrameLayout frame{top(), 0, static_cast<std::uint16_t>(parameters.size()),
                          static_cast<std::uint16_t>(use.captures.size())};
  bytecode_.functions.push_back({use.syntax->name, here(), frame});
  reserve(use.syntax->end, static_cast<int>(parameters.size() + use.captures.size()));
  auto slot = static_cast<Slot>(frame.first + frame.parameters);
  for (const int captured : use.captures) declare(captured, slot++);
  return frame.first;
}

Bytecode Emitter::finish() {
  emit({.op = Op::finish}, {});  // So that the last real instruction has an end to its cost.
  std::stable_sort(bytecode_.terms.begin(), bytecode_.terms.end(),
                   [](const Term& a, const Term& b) { return a.span < b.span; });
  return std::move(bytecode_);
}

Slot Emitter::constant_slot(const Expression& constant) const {
  if (constant.kind == ExpressionKind::nil) return kNilSlot;
  if (constant.kind == ExpressionKind::string) return string_slot(constant.text);
  if (const auto literal = find_literal(around_.literals, constant.span)) {
    return static_cast<Slot>(bytecode_.first_literal + *literal);
  }
  if (constant.kind == ExpressionKind::number) return numbers_.at(constant.number);
  return constant.number != 0 ? kTrueSlot : kFalseSlot;
}

std::optional<Held> Emitter::held(SourceSpan span) const {
  const auto found = std::find_if(around_.held.begin(), around_.held.end(),
                                  [&](const Held& each) { return each.span == span; });
  return found == around_.held.end() || span.empty() ? std::nullopt : std::optional(*found);
}

Slot Emitter::function_number(const Function& function) const {
  const std::size_t before = around_.cart != nullptr ? around_.cart->functions.size() : 0;
  const std::size_t number = before + function.index;
  if (number >= kMostSlots - 1) fail(function.end, "the cart has too many functions");
  return static_cast<Slot>(number);
}

Slot Emitter::reserve(SourceSpan span, int count) {
  FrameLayout& frame = bytecode_.functions.back().frame;
  const Slot first = top();
  top_ += count;
  if (top_ - frame.first > kMostFrameSlots) {
    fail(span, fmt::format("a function needs more than {} locals and temporary values at once",
                           kMostFrameSlots));
  }
  if (top_ > bytecode_.slot_count) {
    take_slots(top_ - bytecode_.slot_count);
    frame.size = static_cast<std::uint16_t>(top_ - frame.first);
  }
  return first;
}

void Emitter::declare(int variable, Slot slot) {
  const VariableUse& use = names_.variables[variable];
  if (!use.fixed()) variable_slots_[variable] = slot;
  std::vector<NamedSlot>& locals = bytecode_.functions.back().locals;
  open_locals_.push_back(locals.size());
  locals.push_back({use.name, slot_of(variable), use.boxed(), here()});
}

void Emitter::close_locals(std::size_t locals) {
  for (; open_locals_.size() > locals; open_locals_.pop_back()) {
    bytecode_.functions.back().locals[open_locals_.back()].end = here();
  }
}

void Emitter::emit(Instruction instruction, Origin origin, Operands operands) {
  const Forwarded operand = instruction.b == last_result_   ? Forwarded::b
                            : instruction.c == last_result_ ? Forwarded::c
                                                            : Forwarded::none;
  instruction.become(instruction.op, operand);
  const bool gives_one = instruction.results == 1 || instruction.results >= kOpenResults;
  const bool forwards = instruction.op <= Op::length || (instruction.op == Op::call && gives_one);
  last_result_ = forwards ? instruction.a : -1;
  instruction.cycles_before = cycles_;
  cycles_ += std::exchange(pending_cycles_, 0);
  bytecode_.code.push_back(instruction);
  origin.guards = guards_;
  bytecode_.origins.push_back(origin.span.file == kSystemFile ? Origin{} : origin);
  bytecode_.first_operands.push_back(0);
  note_operands(operands);
}

void Emitter::note_operands(std::span<const Operand> operands) {
  const bool in_source = !bytecode_.origins.back().span.empty();
  for (const Operand& each : operands) {
    bytecode_.operands.push_back(in_source ? each : Operand{each.slot});
  }
  bytecode_.first_operands.back() = static_cast<std::uint32_t>(bytecode_.operands.size());
}

void Emitter::emit_with_list(Instruction instruction, std::span<const Operand> list,
                             Origin origin) {
  constexpr std::size_t kMostArguments = 0x8000;
  if (list.size() > kMostArguments) {
    fail(origin.span, fmt::format("a list has more than {} values", kMostArguments));
  }
  const auto item = [&](std::size_t index) {
    return index < list.size() ? list[index].slot : kNilSlot;
  };
  instruction.count = static_cast<std::uint16_t>(list.size());
  const std::size_t before = around_.cart != nullptr ? around_.cart->lists.size() : 0;
  instruction.link = static_cast<std::int32_t>(before + bytecode_.lists.size());
  instruction.c = item(0);
  instruction.d = item(1);
  instruction.e = item(2);
  for (const Operand& each : list) bytecode_.lists.push_back(each.slot);
  emit(instruction, origin);
  note_operands(list);
}

void Emitter::emit_jump(Instruction instruction, Label& target, Origin origin, Operands operands) {
  if (target.place) {
    instruction.link = static_cast<std::int32_t>(*target.place - here());
  } else {
    target.waiting.push_back(here());
  }
  emit(instruction, origin, operands);
}

void Emitter::hold(SourceSpan span, Slot slot) {
  const std::optional<Held> value = held(span);
  if (!value) return;
  const Slot number = numbers_.at(value->value);
  emit({Op::hold, 1, 0, slot, slot, number}, {span}, {{number, Reading::held, span}});
  bytecode_.terms.push_back({span, TermKind::result, slot, here() - 1, here()});
}

void Emitter::note(const Term& term) {
  if (term.span.empty() || term.span.file == kSystemFile || held(term.span)) return;
  bytecode_.terms.push_back(term);
}

void Emitter::forget(SourceSpan span) {
  if (!bytecode_.terms.empty() && bytecode_.terms.back().span == span) bytecode_.terms.pop_back();
}

void Emitter::note_loop(SourceSpan span, std::uint32_t top) {
  bytecode_.loops.push_back({span.file == kSystemFile ? SourceSpan{} : span, top, here()});
}

void Emitter::note_test(bool jumps_if_true) {
  Origin& origin = bytecode_.origins.back();
  if (origin.span.empty()) return;
  origin.condition = static_cast<std::uint32_t>(bytecode_.conditions.size()) + 1;
  origin.jumps_if_true = jumps_if_true;
  tested_ = true;
}

void Emitter::note_condition(SourceSpan span) {
  if (!std::exchange(tested_, false)) return;
  bytecode_.conditions.push_back({span, here()});
  ++guards_;
}

void Emitter::note_statement(SourceSpan span, std::uint32_t first) {
  if (first < here() && span.file != kSystemFile) bytecode_.statements.push_back({span, first});
}

void Emitter::place(Label& label) {
  label.place = here();
  last_result_ = -1;
  for (const std::uint32_t jump : label.waiting) {
    bytecode_.code[jump].link = static_cast<std::int32_t>(here() - jump);
  }
}

}  // namespace demoscope::pico8::lua
