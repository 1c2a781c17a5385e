#include "pico8/vm/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "pico8/lua/costs.hpp"
#include "pico8/lua/table.hpp"

namespace demoscope::pico8::lua {
namespace {

/// Bounds the temporaries that a long table constructor holds at once.
constexpr std::size_t kItemsAtOnce = 32;

bool is_logical(const Expression& expression) {
  return expression.operation == Symbol::and_ || expression.operation == Symbol::or_;
}

bool is_comparison(const Expression& expression) {
  return expression.operation >= Symbol::equal && expression.operation <= Symbol::greater_equal;
}

/// The table that a global is a field of, which the source does not spell out.
bool is_environment(const Expression& expression) {
  return expression.kind == ExpressionKind::name && expression.text == kEnvironment;
}

bool is_field(const Expression& item) { return item.kind == ExpressionKind::field; }

int arithmetic_cost(Op op) {
  if (op == Op::power) return cost::kPower;
  return op >= Op::multiply && op <= Op::concat ? cost::kInstruction : cost::kLight;
}

Op unary_op(Symbol symbol) {
  switch (symbol) {
    case Symbol::minus: return Op::negate;
    case Symbol::tilde: return Op::bit_not;
    case Symbol::at: return Op::peek;
    case Symbol::percent: return Op::peek2;
    case Symbol::dollar: return Op::peek4;
    case Symbol::hash: return Op::length;
    default: return Op::logical_not;
  }
}

Op comparison_op(Symbol symbol, bool when) {
  switch (symbol) {
    case Symbol::less:
    case Symbol::greater: return when ? Op::if_less : Op::unless_less;
    case Symbol::less_equal:
    case Symbol::greater_equal: return when ? Op::if_less_equal : Op::unless_less_equal;
    default: return when == (symbol == Symbol::equal) ? Op::if_equal : Op::unless_equal;
  }
}

Origin origin_of(const Expression& binary) {
  return {binary.span, binary.operands[0].span, binary.operands[1].span};
}

}  // namespace

const Expression& without_brackets(const Expression& expression) {
  const bool bracketed = expression.kind == ExpressionKind::parentheses;
  return bracketed ? without_brackets(expression.operands[0]) : expression;
}

bool is_open(const Expression& expression) {
  return expression.kind == ExpressionKind::call || expression.kind == ExpressionKind::varargs ||
         expression.kind == ExpressionKind::method_call;
}

bool ExpressionCompiler::runs_code(const Expression& expression) const {
  if (expression.operands.empty()) return false;
  if (out_.names().has_metatables || expression.kind == ExpressionKind::method_call) return true;
  if (expression.kind == ExpressionKind::call) {
    const Expression& callee = expression.operands[0];
    if (callee.kind != ExpressionKind::name || !out_.variable(callee).plain_builtin) return true;
  }
  return code_end(expression.operands) != 0;
}

std::size_t ExpressionCompiler::code_end(std::span<const Expression> values) const {
  std::size_t end = values.size();
  while (end > 0 && !runs_code(values[end - 1])) --end;
  return end;
}

bool ExpressionCompiler::in_register(const Expression& name) const {
  const VariableUse& variable = out_.variable(name);
  return variable.binding == Binding::environment ||
         (variable.binding != Binding::global && variable.owner == out_.function());
}

std::optional<Slot> ExpressionCompiler::own_slot(const Expression& expression) const {
  if (expression.kind <= ExpressionKind::string) return out_.constant_slot(expression);
  if (expression.kind != ExpressionKind::name || out_.variable(expression).boxed()) return {};
  return out_.slot_of(expression.variable);
}

void ExpressionCompiler::charge_read(const Expression& expression, Use use) {
  if (expression.kind == ExpressionKind::name && !in_register(expression)) {
    out_.charge(cost::kInstruction);
  } else if (use == Use::loaded) {
    out_.charge(cost::kLight);
  }
}

bool ExpressionCompiler::is_held(const Expression& expression) const {
  return out_.held(expression.span) && !is_environment(expression);
}

bool ExpressionCompiler::stays_open(const Expression& expression) const {
  return is_open(expression) && !is_held(expression);
}

Operand ExpressionCompiler::read_in_place(const Expression& expression, Slot slot, Use use) {
  charge_read(expression, use);
  if (is_environment(expression)) return {slot};
  out_.note({expression.span, TermKind::reading, slot, out_.here()});
  const bool named = expression.kind == ExpressionKind::name;
  return {slot, named ? Reading::variable : Reading::literal, expression.span};
}

Operand ExpressionCompiler::operand(const Expression& expression, Use use) {
  const Expression& inner = without_brackets(expression);
  if (const auto slot = own_slot(inner); slot && !is_held(inner)) {
    return read_in_place(inner, *slot, use);
  }
  if (is_logical(inner) || inner.kind == ExpressionKind::table) {
    const Slot scratch = out_.reserve(inner.span);
    is_logical(inner) ? logical(inner, scratch) : table(inner, scratch);
    return {scratch};
  }
  // Reserved afterwards, so that the slot can first serve the expression's own operands.
  into(inner, out_.top(), use);
  return {out_.reserve(inner.span)};
}

Operand ExpressionCompiler::key(const Expression& expression, bool code_follows) {
  if (expression.kind != ExpressionKind::string) {
    return kept_operand(expression, Use::in_place, code_follows);
  }
  return {out_.constant_slot(expression), Reading::literal, expression.span};
}

Operand ExpressionCompiler::kept_operand(const Expression& expression, Use use, bool code_follows) {
  const Operand slot = operand(expression, use);
  const Expression& inner = without_brackets(expression);
  if (!code_follows || inner.kind != ExpressionKind::name) return slot;
  const VariableUse& variable = out_.variable(inner);
  // While a coroutine waits in the middle of an expression, the top level runs too.
  const bool may_wait = out_.names().has_coroutines && out_.function() != kCartFunction;
  if (!variable.fixed() || !(may_wait ? variable.assigned : variable.assigned_in_function)) {
    return slot;
  }
  const Slot copy = out_.reserve(inner.span);
  out_.move(copy, slot, inner.span);
  return {copy};
}

void ExpressionCompiler::into(const Expression& expression, Slot target, Use use) {
  const Expression& inner = without_brackets(expression);
  const Slot top = out_.top();
  const std::uint32_t first = out_.here();
  if (is_logical(inner) || inner.kind == ExpressionKind::table) {
    out_.move(target, operand(inner, use), inner.span);
  } else if (const auto slot = own_slot(inner)) {
    out_.move(target, read_in_place(inner, *slot, use), inner.span);
    if (is_held(inner)) out_.hold(inner.span, target);
  } else if (is_open(inner)) {
    several(inner, target, 1);
  } else {
    work_out(inner, target, use);
    if (!inner.function && !is_environment(inner)) {
      out_.note_result(inner.span, target, first);
      out_.hold(inner.span, target);
    }
  }
  out_.release(top);
}

void ExpressionCompiler::work_out(const Expression& inner, Slot target, Use use) {
  if (inner.kind == ExpressionKind::name) {
    charge_read(inner, use);
    out_.emit({.op = Op::get_box, .a = target, .b = out_.slot_of(inner.variable)}, {inner.span});
  } else if (inner.kind == ExpressionKind::index) {
    index(inner, target);
  } else if (inner.kind == ExpressionKind::function) {
    closure(inner, target);
  } else if (inner.kind == ExpressionKind::unary) {
    unary(inner, target);
  } else if (is_comparison(inner)) {
    comparison_value(inner, target);
  } else {
    binary(inner, target);
  }
}

void ExpressionCompiler::check_target_count(int count, SourceSpan span) const {
  if (count <= kMostTargets) return;
  out_.fail(span, fmt::format("a statement sets more than {} names at once", kMostTargets));
}

Slot ExpressionCompiler::spread(std::span<const Expression> values, int count, SourceSpan span) {
  check_target_count(count, span);
  const Slot first = out_.reserve(span, count);
  int filled = 0;
  for (const Expression& value : values) {
    const auto target = static_cast<Slot>(first + filled);
    if (&value == &values.back() && stays_open(value)) {
      several(value, target, static_cast<std::uint8_t>(count - filled));
      filled = count;
    } else if (filled < count) {
      into(value, target, Use::loaded);
      ++filled;
    } else {
      const Slot unused = out_.reserve(span);
      into(value, unused, Use::loaded);
      out_.release(unused);
    }
  }
  if (filled < count) out_.charge(cost::kLight);
  for (; filled < count; ++filled) {
    out_.move(static_cast<Slot>(first + filled), {kNilSlot, Reading::literal}, span);
  }
  return first;
}

void ExpressionCompiler::list(std::span<const Expression> values, std::vector<Operand>& operands,
                              std::uint8_t open_results) {
  const std::size_t end = code_end(values);
  for (std::size_t position = 1; const Expression& value : values) {
    if (position == values.size() && stays_open(value)) {
      several(value, out_.top(), open_results);
      operands.push_back({out_.reserve(value.span)});
    } else {
      operands.push_back(kept_operand(value, Use::loaded, position < end));
    }
    ++position;
  }
}

void ExpressionCompiler::several(const Expression& expression, Slot target, std::uint8_t results) {
  if (expression.kind == ExpressionKind::varargs) {
    out_.charge(cost::kInstruction);
    out_.emit({.op = Op::varargs, .results = results, .a = target}, {expression.span});
  } else {
    call(expression, target, results);
  }
  out_.note({.span = expression.span,
             .kind = results == 0 ? TermKind::discarded : TermKind::result,
             .slot = target,
             .first = out_.here() - 1,
             .end = out_.here(),
             .is_call = expression.kind != ExpressionKind::varargs});
  if (results == 1) out_.hold(expression.span, target);
}

void ExpressionCompiler::call(const Expression& expression, Slot target, std::uint8_t results) {
  const Slot top = out_.top();
  const Expression& first = expression.operands[0];
  const auto arguments = std::span(expression.operands).subspan(1);
  const bool is_method = expression.kind == ExpressionKind::method_call;
  Operand callee = kept_operand(first, is_method ? Use::in_place : Use::loaded,
                                is_method || code_end(arguments) != 0);
  std::vector<Operand> operands;
  if (is_method) {
    const Operand object = operands.emplace_back(callee);
    const Slot name = out_.string_slot(expression.text);
    callee = {out_.reserve(expression.span)};
    out_.charge(cost::kInstruction);
    out_.emit({Op::get_field, 1, 0, callee.slot, object.slot, name}, {expression.span, first.span},
              {object, {name}});
  } else {
    out_.forget(first.span);  // To point at a function's name is to point at its call.
  }
  list(arguments, operands);
  out_.charge(cost::kInstruction);
  out_.emit_with_list({Op::call, results, 0, target, callee.slot}, operands,
                      {expression.span, is_method ? expression.span : first.span});
  out_.release(top);
}

void ExpressionCompiler::arithmetic(Symbol operation, Slot target, Operand left, Operand right,
                                    Origin origin) {
  static_assert(int(Symbol::rotate_right) - int(Symbol::plus) == int(Op::rotate_right));
  const auto op = static_cast<Op>(static_cast<int>(operation) - static_cast<int>(Symbol::plus));
  out_.charge(arithmetic_cost(op));
  out_.emit({op, 1, 0, target, left.slot, right.slot}, origin, {left, right});
}

void ExpressionCompiler::unary(const Expression& expression, Slot target) {
  const Op op = unary_op(expression.operation);
  const Operand value = operand(expression.operands[0]);
  out_.charge(op == Op::length || op == Op::logical_not ? cost::kInstruction : cost::kLight);
  const SourceSpan span = expression.operands[0].span;
  out_.emit({op, 1, 0, target, value.slot, value.slot}, {expression.span, span, span}, {value});
}

void ExpressionCompiler::binary(const Expression& expression, Slot target) {
  const Use use = expression.operation == Symbol::concat ? Use::loaded : Use::in_place;
  const Operand left = kept_operand(expression.operands[0], use, runs_code(expression.operands[1]));
  const Operand right = operand(expression.operands[1], use);
  arithmetic(expression.operation, target, left, right, origin_of(expression));
}

void ExpressionCompiler::index(const Expression& expression, Slot target) {
  const Expression& syntax = expression.operands[1];
  const Operand container = kept_operand(expression.operands[0], Use::in_place, runs_code(syntax));
  const Operand place = key(syntax, false);
  out_.charge(cost::kInstruction);
  out_.emit(
      {table_op(syntax, Op::get_index, Op::get_field), 1, 0, target, container.slot, place.slot},
      origin_of(expression), {container, place});
}

/// `and` or `or` for its value, built up in a slot that nothing else reads.
void ExpressionCompiler::logical(const Expression& expression, Slot scratch) {
  const auto side = [&](const Expression& value, Use use) {
    const Expression& inner = without_brackets(value);
    is_logical(inner) ? logical(inner, scratch) : into(inner, scratch, use);
  };
  Label done;
  side(expression.operands[0], Use::in_place);
  out_.charge(cost::kInstruction);
  const Op test = expression.operation == Symbol::or_ ? Op::if_true : Op::unless_true;
  const std::uint32_t first = out_.here();
  out_.emit_jump({.op = test, .b = scratch}, done, {expression.span});
  side(expression.operands[1], Use::loaded);
  out_.place(done);
  out_.note({expression.span, TermKind::choice, scratch, first, out_.here()});
  out_.hold(expression.span, scratch);
}

void ExpressionCompiler::comparison_value(const Expression& expression, Slot target) {
  Label holds;
  Label done;
  const std::array<Operand, 2> sides = compare(expression, true, holds);
  const auto give = [&](Slot truth) {
    out_.charge(cost::kLight);
    out_.emit({.op = Op::move, .a = target, .b = truth}, {expression.span}, {sides[0], sides[1]});
  };
  give(kFalseSlot);
  out_.emit_jump({.op = Op::jump}, done, {expression.span});
  out_.place(holds);
  give(kTrueSlot);
  out_.place(done);
}

std::array<Operand, 2> ExpressionCompiler::compare(const Expression& expression, bool when,
                                                   Label& target) {
  const std::array sides{
      kept_operand(expression.operands[0], Use::in_place, runs_code(expression.operands[1])),
      operand(expression.operands[1])};
  auto [left, right] = sides;
  Origin origin = origin_of(expression);
  if (expression.operation >= Symbol::greater) {
    std::swap(left, right);
    std::swap(origin.b, origin.c);
  }
  out_.charge(cost::kInstruction);
  out_.emit_jump(
      {comparison_op(expression.operation, when), kDecidesJump, 0, 0, left.slot, right.slot},
      target, origin, {sides[0], sides[1]});
  return sides;
}

/// A marked `true` or `false` can change, but a number is true whatever its value.
std::optional<bool> ExpressionCompiler::known_truth(const Expression& expression) const {
  if (expression.kind > ExpressionKind::string) return {};
  const Slot slot = out_.constant_slot(expression);
  if (expression.kind == ExpressionKind::boolean && slot > kTrueSlot) return {};
  return slot > kFalseSlot;
}

void ExpressionCompiler::branch(const Expression& expression, bool when, Label& target) {
  const Expression& inner = without_brackets(expression);
  const std::optional<Held> held = out_.held(inner.span);
  if (!held) return test(inner, when, target);

  Label either_way;
  test(inner, when, either_way);
  out_.place(either_way);
  // Held at 0, a condition is false.
  const Slot top = out_.top();
  const Slot truth = out_.reserve(inner.span);
  out_.move(truth, {kTrueSlot}, inner.span);
  out_.hold(inner.span, truth);
  out_.emit_jump({.op = when ? Op::if_true : Op::unless_true, .b = truth}, target, {inner.span},
                 {{truth}});
  out_.note_test(when);
  out_.release(top);
}

void ExpressionCompiler::test(const Expression& inner, bool when, Label& target) {
  const Slot top = out_.top();
  const auto note_parts = [&](TermKind kind) {
    out_.note({.span = inner.span,
               .kind = kind,
               .left = without_brackets(inner.operands.front()).span,
               .right = without_brackets(inner.operands.back()).span});
  };
  if (const auto truth = known_truth(inner)) {
    if (*truth == when) {
      out_.emit_jump({.op = Op::jump}, target, {inner.span});
      out_.note_test(when);
    }
  } else if (inner.operation == Symbol::not_) {
    branch(inner.operands[0], !when, target);
    note_parts(TermKind::opposite);
  } else if (is_logical(inner)) {
    const bool deciding = inner.operation == Symbol::or_;
    Label otherwise;
    branch(inner.operands[0], deciding, deciding == when ? target : otherwise);
    branch(inner.operands[1], when, target);
    out_.place(otherwise);
    note_parts(deciding ? TermKind::either : TermKind::both);
  } else if (is_comparison(inner)) {
    compare(inner, when, target);
    out_.note({inner.span, when ? TermKind::jumps : TermKind::goes_on, 0, out_.here() - 1});
    out_.note_test(when);
  } else {
    const Operand value = operand(inner);
    out_.charge(cost::kInstruction);
    out_.emit_jump({.op = when ? Op::if_true : Op::unless_true, .b = value.slot}, target,
                   {inner.span}, {value});
    out_.note_test(when);
  }
  out_.release(top);
}

void ExpressionCompiler::closure(const Expression& expression, Slot target) {
  const Slot function = out_.function_number(*expression.function);
  std::vector<Operand> captures;
  for (const int variable : out_.names().functions[expression.function->index].captures) {
    captures.push_back({out_.slot_of(variable)});
  }
  out_.charge(cost::kInstruction + static_cast<int>(captures.size()) / 4);
  out_.emit_with_list({.op = Op::closure, .a = target, .b = function}, captures, {expression.span});
}

void ExpressionCompiler::table(const Expression& expression, Slot scratch) {
  std::span<const Expression> rest = expression.operands;
  const auto fields = std::count_if(rest.begin(), rest.end(), is_field);
  if (rest.size() > kLongestList) {
    out_.fail(expression.span, fmt::format("a table lists more than {} values", kLongestList));
  }
  out_.charge(cost::kInstruction);
  const std::uint32_t first = out_.here();
  out_.emit({Op::new_table, 0, 0, scratch, static_cast<Slot>(std::ssize(rest) - fields),
             static_cast<Slot>(fields)},
            {expression.span});
  const Slot top = out_.top();
  for (int stored = 0; !rest.empty(); out_.release(top)) {
    if (const Expression& field = rest.front(); is_field(field)) {
      const Expression& syntax = field.operands[0];
      const Operand place = key(syntax, runs_code(field.operands[1]));
      const Operand value = operand(field.operands[1]);
      out_.charge(cost::kInstruction);
      out_.emit(
          {table_op(syntax, Op::set_index, Op::set_field), 0, 0, value.slot, scratch, place.slot},
          {field.span, expression.span, syntax.span, true}, {{scratch}, place, value});
      rest = rest.subspan(1);
      continue;
    }
    auto items = rest.first(std::min(rest.size(), kItemsAtOnce));
    items = items.first(std::find_if(items.begin(), items.end(), is_field) - items.begin());
    rest = rest.subspan(items.size());
    table_items(items, scratch, stored, rest.empty());
    stored += static_cast<int>(items.size());
  }
  out_.note_result(expression.span, scratch, first);
  out_.hold(expression.span, scratch);
}

void ExpressionCompiler::table_items(std::span<const Expression> items, Slot table, int stored,
                                     bool is_last) {
  std::vector<Operand> operands;
  list(items, operands, is_last ? kOpenResults : 1);
  if (is_last) out_.charge(cost::kInstruction);
  out_.emit_with_list({.op = Op::set_items, .a = table, .b = static_cast<Slot>(stored)}, operands,
                      {.span = items.front().span, .builds_table = true});
}

}  // namespace demoscope::pico8::lua
