// The half of the compiler that deals with statements and functions.
#include "pico8/vm/compiler.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "core/error.hpp"
#include "pico8/lua/costs.hpp"
#include "pico8/lua/parser.hpp"
#include "pico8/vm/expressions.hpp"

namespace demoscope::pico8::lua {
namespace {

/// The parts of the console that call a cart's functions are in Lua, so that they can stop and be
/// copied like any other code. The cart becomes the body of the first function.
constexpr std::string_view kSystemCode = R"(
  local cart = function(...) end
  foreach = function(list, action)
    for item in all(list) do action(item) end
  end
  -- Stands in for a built-in whose first argument has a metamethod that it must call.
  __mediate_with(function(builtin, metamethod, value, ...)
    if (builtin != all) return builtin(metamethod(value), ...)
    local index, item = 1
    return function()
      if (item != nil and value[index] == item) index += 1
      while index <= #value do
        item = value[index]
        if (item != nil) return item
        index += 1
      end
    end
  end)
  cart()
  if (_init) _init()
  while _update60 or _update or _draw do
    __begin_picture(_update60)
    while __begin_update() do
      local update = _update60 or _update
      if (update) update()
    end
    if (_draw) _draw()
    flip()
  end
)";

/// Longer assignments are not worth checking for a chance to skip the temporaries.
constexpr std::size_t kLongestDirectAssignment = 8;

bool mentions(const Expression& expression, int variable) {
  if (expression.variable == variable || expression.function) return true;
  return std::any_of(expression.operands.begin(), expression.operands.end(),
                     [&](const Expression& each) { return mentions(each, variable); });
}

class StatementCompiler {
 public:
  StatementCompiler(Emitter& out, const Statement* main_loop)
      : out_(out), values_(out), main_loop_(main_loop) {}

  void function(int index) {
    const Function& syntax = *out_.names().functions[index].syntax;
    receive(syntax.parameters, out_.begin_function(index));
    statements(syntax.body);
    out_.charge(cost::kInstruction);
    out_.emit({.op = Op::return_none}, {syntax.end});
    out_.close_locals(0);
  }

 private:
  /// Somewhere to store: a variable, or a table and key that have been evaluated.
  struct Place {
    const Expression* target = nullptr;
    Operand table;
    Operand key;
  };

  /// Frees the locals and temporaries that were made during its life.
  class Scope {
   public:
    explicit Scope(Emitter& out) : out_(out), top_(out.top()), locals_(out.open_locals()) {}
    ~Scope() {
      out_.close_locals(locals_);
      out_.release(top_);
    }

   private:
    Emitter& out_;
    Slot top_;
    std::size_t locals_;
  };

  void statements(const Block& block) {
    const std::uint32_t guards = out_.guards();
    for (const Statement& each : block) {
      // Control may come to a label from before a condition that leaves.
      if (each.kind == StatementKind::label) out_.set_guards(guards);
      const std::uint32_t first = out_.here();
      statement(each);
      if (each.blocks.empty()) out_.note_statement(each.span, first);
    }
    out_.set_guards(guards);
  }

  void block(const Block& body) {
    const Scope scope(out_);
    statements(body);
  }

  void statement(const Statement& syntax) {
    if (syntax.kind == StatementKind::local) return local(syntax);
    if (syntax.kind == StatementKind::local_function) return local_function(syntax);
    const Scope scope(out_);
    switch (syntax.kind) {
      case StatementKind::call: return values_.several(syntax.values[0], 0, 0);
      case StatementKind::assign: return assign(syntax);
      case StatementKind::compound: return compound(syntax);
      case StatementKind::if_: return if_statement(syntax);
      case StatementKind::while_: return while_loop(syntax);
      case StatementKind::repeat: return repeat_loop(syntax);
      case StatementKind::numeric_for: return numeric_for(syntax);
      case StatementKind::generic_for: return generic_for(syntax);
      case StatementKind::return_: return return_statement(syntax);
      case StatementKind::break_: return jump(*loop_end_, syntax.span);
      case StatementKind::goto_: return goto_statement(syntax);
      case StatementKind::label: return out_.place(labels_[&syntax]);
      default: return block(syntax.blocks[0]);
    }
  }

  // Declarations and assignments.

  /// The local's first value is in `slot`.
  void declare(const Expression& name, Slot slot) {
    const VariableUse& variable = out_.variable(name);
    out_.hold(name.span, slot);
    if (variable.fixed()) out_.move(out_.slot_of(name.variable), {slot}, name.span);
    if (variable.boxed())
      out_.emit({.op = Op::new_box, .a = slot, .b = slot}, {name.span}, {{slot}});
    out_.declare(name.variable, slot);
  }

  /// Parameters, or a loop's variables, whose values are there as the next instruction begins.
  void receive(std::span<const Expression> names, Slot first) {
    for (Slot slot = first; const Expression& name : names) {
      out_.note({name.span, TermKind::reading, slot++, out_.here()});
    }
    for (Slot slot = first; const Expression& name : names) declare(name, slot++);
  }

  void local(const Statement& syntax) {
    const std::uint32_t start = out_.here();
    const Slot first =
        values_.spread(syntax.values, static_cast<int>(syntax.targets.size()), syntax.span);
    for (Slot slot = first; const Expression& name : syntax.targets) {
      out_.note_result(name.span, slot++, start);
    }
    for (Slot slot = first; const Expression& name : syntax.targets) declare(name, slot++);
  }

  void local_function(const Statement& syntax) {
    declare(syntax.targets[0], values_.spread({}, 1, syntax.span));
    const Scope scope(out_);
    assign_one(syntax.targets[0], syntax.values[0], syntax.span);
  }

  [[nodiscard]] bool has_own_slot(const Expression& target) const {
    return target.kind == ExpressionKind::name && !out_.variable(target).boxed();
  }

  Place place(const Expression& target, bool code_follows) {
    if (target.kind == ExpressionKind::name) return {&target};
    const Expression& key = target.operands[1];
    const Operand table = values_.kept_operand(target.operands[0], Use::in_place,
                                               code_follows || values_.runs_code(key));
    return {&target, table, values_.key(key, code_follows)};
  }

  static Origin origin_of(const Place& place, SourceSpan span) {
    return {span, place.target->operands[0].span, place.target->operands[1].span};
  }

  void load(const Place& place, Slot slot) {
    const Expression& target = *place.target;
    const Op op = table_op(target.operands[1], Op::get_index, Op::get_field);
    out_.charge(cost::kInstruction);
    out_.emit({op, 1, 0, slot, place.table.slot, place.key.slot}, origin_of(place, target.span),
              {place.table, place.key});
    note_given(target.span, slot, out_.here() - 1);
  }

  /// The code from `first` up to here has left what is at `span` in `slot`.
  void note_given(SourceSpan span, Slot slot, std::uint32_t first) {
    out_.note_result(span, slot, first);
    out_.hold(span, slot);
  }

  void charge_store(const Expression& name) {
    if (!values_.in_register(name)) out_.charge(cost::kStore);
  }

  void store(const Place& place, Operand value, SourceSpan span) {
    const Expression& target = *place.target;
    if (target.kind == ExpressionKind::index) {
      const Op op = table_op(target.operands[1], Op::set_index, Op::set_field);
      out_.charge(cost::kInstruction);
      return out_.emit({op, 0, 0, value.slot, place.table.slot, place.key.slot},
                       origin_of(place, span), {place.table, place.key, value});
    }
    const Slot slot = out_.slot_of(target.variable);
    charge_store(target);
    if (has_own_slot(target)) return out_.move(slot, value, span);
    out_.emit({.op = Op::set_box, .a = value.slot, .b = slot}, {span}, {value});
  }

  /// A store in an assignment, whose target can be watched and held as what it is given.
  void give(const Place& place, Operand value, SourceSpan span) {
    const SourceSpan target = place.target->span;
    if (out_.held(target)) {
      const Slot copy = out_.reserve(span);
      out_.move(copy, std::exchange(value, {copy}), span);
      out_.hold(target, copy);
    }
    out_.note({target, TermKind::reading, value.slot, out_.here()});
    store(place, value, span);
  }

  void assign_one(const Expression& target, const Expression& value, SourceSpan span) {
    if (has_own_slot(target)) {
      const std::uint32_t first = out_.here();
      const Slot slot = out_.slot_of(target.variable);
      charge_store(target);
      values_.into(value, slot, values_.in_register(target) ? Use::loaded : Use::in_place);
      return note_given(target.span, slot, first);
    }
    const Place where = place(target, values_.runs_code(value));
    give(where, values_.operand(value), span);
  }

  /// Whether `a, b = x, y` means the same as `a = x b = y`.
  [[nodiscard]] bool assigns_in_turn(const Statement& syntax) const {
    const std::size_t count = syntax.targets.size();
    if (count != syntax.values.size() || count > kLongestDirectAssignment) return false;
    for (std::size_t later = 1; later < count; ++later) {
      if (values_.runs_code(syntax.values[later])) return false;
      for (const Expression& earlier : std::span(syntax.targets).first(later)) {
        if (!has_own_slot(earlier) || !has_own_slot(syntax.targets[later]) ||
            mentions(syntax.values[later], earlier.variable) ||
            mentions(syntax.targets[later], earlier.variable)) {
          return false;
        }
      }
    }
    return true;
  }

  void assign(const Statement& syntax) {
    const auto count = static_cast<int>(syntax.targets.size());
    if (assigns_in_turn(syntax)) {
      for (int index = 0; index < count; ++index) {
        assign_one(syntax.targets[index], syntax.values[index], syntax.span);
      }
      return;
    }
    values_.check_target_count(count, syntax.span);
    std::vector<Place> places;
    for (const Expression& target : syntax.targets) {
      Place& where = places.emplace_back(place(target, true));
      // An assignment further right may be to the very variable that names this table or key.
      for (Operand* part : {&where.table, &where.key}) {
        if (!is_assigned(syntax, part->slot)) continue;
        const Operand original = std::exchange(*part, {out_.reserve(syntax.span)});
        out_.move(part->slot, original, target.span);
      }
    }
    const Slot first = values_.spread(syntax.values, count, syntax.span);
    for (int index = count - 1; index >= 0; --index) {
      give(places[index], {static_cast<Slot>(first + index)}, syntax.span);
    }
  }

  [[nodiscard]] bool is_assigned(const Statement& syntax, Slot slot) const {
    return std::any_of(syntax.targets.begin(), syntax.targets.end(), [&](const Expression& target) {
      return has_own_slot(target) && out_.slot_of(target.variable) == slot;
    });
  }

  void compound(const Statement& syntax) {
    const Expression& target = syntax.targets[0];
    const Expression& value = syntax.values[0];
    const bool code_follows = values_.runs_code(value);
    const Place where = place(target, code_follows || out_.names().has_metatables);
    const Slot result =
        has_own_slot(target) ? out_.slot_of(target.variable) : out_.reserve(syntax.span);
    Operand left{result};
    if (target.kind == ExpressionKind::index) {
      load(where, result);
    } else {
      left = values_.kept_operand(target, Use::in_place, code_follows);
    }
    const Operand right = values_.operand(value);
    if (has_own_slot(target)) charge_store(target);
    values_.arithmetic(syntax.operation, result, left, right,
                       {syntax.span, target.span, value.span});
    note_given(syntax.span, result, out_.here() - 1);
    if (!has_own_slot(target)) store(where, {result}, syntax.span);
  }

  // Control.

  void jump(Label& target, SourceSpan span) {
    out_.charge(cost::kInstruction);
    out_.emit_jump({.op = Op::jump}, target, {span});
  }

  /// Jumps to a label, or to the top of a loop.
  void jump_to(const Statement& target, SourceSpan span) {
    Label& label = labels_[&target];
    if (&target == main_loop_ && label.place) out_.note_main_loop_jump();
    jump(label, span);
  }

  void goto_statement(const Statement& syntax) {
    const Statement& target = *out_.names().label_of_goto.at(&syntax);
    const std::optional<std::uint32_t> top = labels_[&target].place;
    if (top && looping_labels_.insert(&target).second) out_.note_loop(target.span, *top);
    jump_to(target, syntax.span);
  }

  /// Jumps to `target` if it is false.
  void condition(const Expression& test, Label& target) {
    const std::uint32_t first = out_.here();
    values_.branch(test, false, target);
    out_.note_statement(without_brackets(test).span, first);
    out_.note_condition(without_brackets(test).span);
  }

  static bool leaves(const Block& body) {
    const StatementKind last = body.empty() ? StatementKind::call : body.back().kind;
    return last == StatementKind::return_ || last == StatementKind::break_ ||
           last == StatementKind::goto_;
  }

  void if_statement(const Statement& syntax) {
    const std::uint32_t guards = out_.guards();
    Label done;
    for (std::size_t arm = 0; arm < syntax.blocks.size(); ++arm) {
      Label next;
      if (arm < syntax.values.size()) condition(syntax.values[arm], next);
      block(syntax.blocks[arm]);
      if (arm + 1 < syntax.blocks.size()) jump(done, syntax.values[arm].span);
      out_.place(next);
    }
    out_.place(done);
    // After `if x then return end`, the rest of the block depends on `x`.
    if (syntax.blocks.size() > 1 || !leaves(syntax.blocks[0])) out_.set_guards(guards);
  }

  /// Its locals stay in scope until the whole statement ends.
  void loop_body(const Statement& syntax, Label& end) {
    Label* outer = std::exchange(loop_end_, &end);
    statements(syntax.blocks[0]);
    loop_end_ = outer;
  }

  void while_loop(const Statement& syntax) {
    Label end;
    out_.place(labels_[&syntax]);
    const std::uint32_t guards = out_.guards();
    condition(syntax.values[0], end);
    const std::uint32_t top = out_.here();
    loop_body(syntax, end);
    out_.note_loop(syntax.span, top);
    jump_to(syntax, syntax.values[0].span);
    out_.place(end);
    out_.set_guards(guards);
  }

  void repeat_loop(const Statement& syntax) {
    Label end;
    out_.place(labels_[&syntax]);
    const std::uint32_t top = out_.here();
    loop_body(syntax, end);
    const std::uint32_t first = out_.here();
    values_.branch(syntax.values[0], true, end);
    out_.note_statement(syntax.values[0].span, first);
    // Nothing depends on it, since the body runs at least once.
    const std::uint32_t guards = out_.guards();
    out_.note_condition(syntax.values[0].span);
    out_.set_guards(guards);
    out_.note_loop(syntax.span, top);
    jump_to(syntax, syntax.values[0].span);
    out_.place(end);
  }

  /// From `for` to the end of its last value.
  static SourceSpan heading(const Statement& loop) {
    const SourceSpan last = loop.values.back().span;
    return last.file == loop.span.file ? SourceSpan{last.file, loop.span.begin, last.end} : last;
  }

  void numeric_for(const Statement& syntax) {
    const SourceSpan span = heading(syntax);
    const std::uint32_t start = out_.here();
    const Slot counter = out_.reserve(span, 3);
    std::vector<Operand> range;
    values_.list(syntax.values, range, 1);
    // The console loads a missing step, prepares, and then tests at the foot of the loop.
    out_.charge((range.size() == 2 ? cost::kLight : 0) + 2 * cost::kInstruction);
    range.push_back({kOneSlot, Reading::literal});
    Label top;
    Label end;
    out_.emit_jump({Op::for_start, 0, 0, counter, range[0].slot, range[1].slot, range[2].slot}, end,
                   {span, syntax.values[0].span, syntax.values[1].span},
                   {range[0], range[1], range[2]});
    out_.note_statement(span, start);
    out_.release(static_cast<Slot>(counter + 3));
    out_.place(top);
    const Expression& name = syntax.targets[0];
    const std::uint32_t first = out_.here();
    const bool changes = out_.variable(name).assigned || out_.held(name.span);
    const Slot visible = changes ? out_.reserve(span) : counter;
    out_.note({name.span, TermKind::reading, counter, first});
    if (changes) out_.move(visible, {counter}, span);
    declare(name, visible);
    loop_body(syntax, end);
    out_.note_loop(span, first);
    out_.charge(cost::kInstruction);
    out_.emit_jump({.op = Op::for_next, .a = counter}, top, {span});
    out_.note_statement(span, out_.here() - 1);
    out_.place(end);
  }

  void generic_for(const Statement& syntax) {
    const SourceSpan span = heading(syntax);
    const Slot function = values_.spread(syntax.values, 3, span);
    const std::array arguments{Operand{static_cast<Slot>(function + 1)},
                               Operand{static_cast<Slot>(function + 2)}};
    const auto count = static_cast<int>(syntax.targets.size());
    const Slot first = values_.spread({}, count, span);
    Label top;
    Label test;
    Label end;
    jump(test, span);
    out_.place(top);
    const std::uint32_t body = out_.here();
    {
      const Scope scope(out_);
      receive(syntax.targets, first);
      loop_body(syntax, end);
    }
    out_.place(test);
    out_.charge(cost::kInstruction);
    out_.emit_with_list({Op::call, static_cast<std::uint8_t>(count), 0, first, function}, arguments,
                        {span, syntax.values[0].span});
    out_.note_statement(span, out_.here() - 1);
    if (test.place != body) out_.note_loop(span, body);
    out_.emit_jump({.op = Op::for_each, .a = arguments[1].slot, .b = first}, top, {span},
                   {{first}});
    out_.place(end);
  }

  void return_statement(const Statement& syntax) {
    std::vector<Operand> slots;
    if (syntax.values.size() == 1 && !is_open(syntax.values[0])) {
      slots.push_back(values_.operand(syntax.values[0]));
    } else {
      values_.list(syntax.values, slots, syntax.values.size() == 1 ? kTailResults : kOpenResults);
    }
    const Op op = slots.empty()       ? Op::return_none
                  : slots.size() == 1 ? Op::return_one
                                      : Op::return_list;
    out_.charge(cost::kInstruction);
    out_.emit_with_list({.op = op}, slots, {syntax.span});
  }

  Emitter& out_;
  ExpressionCompiler values_;
  const Statement* main_loop_;
  std::unordered_map<const Statement*, Label> labels_;  ///< Of labels, and of the tops of loops.
  std::unordered_set<const Statement*> looping_labels_;
  Label* loop_end_ = nullptr;
};

void find_gotos(const Statement& statement, std::vector<std::string_view>& labels) {
  if (statement.kind == StatementKind::goto_) labels.push_back(statement.label);
  for (const Block& block : statement.blocks) {
    for (const Statement& inner : block) find_gotos(inner, labels);
  }
}

Bytecode compile_function(const Source& source, Function& outermost, Surroundings surroundings,
                          const Statement* main_loop) {
  const Names names = resolve_names(source, outermost);
  Emitter out(source, names, surroundings);
  StatementCompiler compiler(out, main_loop);
  for (int index = 0; index < std::ssize(names.functions); ++index) compiler.function(index);
  return out.finish();
}

}  // namespace

std::optional<std::size_t> find_literal(std::span<const Literal> literals, SourceSpan span) {
  const auto found = std::partition_point(literals.begin(), literals.end(),
                                          [&](const Literal& each) { return each.span < span; });
  if (found == literals.end() || found->span != span) return std::nullopt;
  return found - literals.begin();
}

/// The last way back in the code is the one that closes the main loop.
const Statement* find_main_loop(const Block& cart) {
  const Statement* loop = nullptr;
  std::unordered_map<std::string_view, const Statement*> labels;
  for (const Statement& statement : cart) {
    if (statement.kind == StatementKind::label) labels.emplace(statement.label, &statement);
    const bool loops =
        statement.kind == StatementKind::while_ || statement.kind == StatementKind::repeat;
    if (loops && statement.values[0].operands.empty()) loop = &statement;
    std::vector<std::string_view> gotos;
    find_gotos(statement, gotos);
    for (const std::string_view label : gotos) {
      if (const auto found = labels.find(label); found != labels.end()) loop = found->second;
    }
  }
  return loop;
}

Bytecode compile(const Source& source, Block cart, std::span<const Literal> literals,
                 std::span<const Held> held) {
  Function system{.body = parse(source, tokenize(kSystemCode, kSystemFile))};
  Function& top_level = *system.body[0].values[0].function;
  top_level.name = "top level";
  top_level.body = std::move(cart);
  return compile_function(source, system, {literals, held}, find_main_loop(top_level.body));
}

Bytecode compile_expression(std::string_view text, const Bytecode& cart) {
  const Source source{{}, {{"expression", std::string(text)}}};
  std::vector<Token> tokens = tokenize(text);
  tokens.insert(tokens.begin(), {Symbol::return_});
  Function function{.body = parse(source, tokens)};
  if (function.body.size() != 1 || function.body[0].values.size() != 1) {
    throw Error("expected one expression");
  }
  return compile_function(source, function, {.cart = &cart}, nullptr);
}

}  // namespace demoscope::pico8::lua
