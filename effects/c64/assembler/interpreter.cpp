#include "c64/assembler/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "c64/assembler/expression.hpp"
#include "c64/assembler/limits.hpp"
#include "c64/assembler/operators.hpp"
#include "c64/assembler/statements.hpp"

namespace demoscope::c64::assembling {

Lexemes take_argument(Cursor& cursor) {
  const std::size_t start = cursor.position();
  int questions = 0;  // The colon of a `? :` or a slice ends no statement.
  for (int depth = 0; cursor.peek().kind != LexemeKind::line_end; cursor.take()) {
    const Sign sign = cursor.peek().sign;
    if (sign == "?") ++questions;
    if (sign == ":" && depth <= 0 && questions <= 0) break;
    if (sign == ":") --questions;
    if (sign == "{" || (sign == "," && depth == 0)) break;
    if (sign == "(" || sign == "[") ++depth;
    if (sign == ")" || sign == "]") --depth;
  }
  return cursor.since(start);
}

void Interpreter::run_main_file() {
  pass_.interpreter = this;
  run(pass_.job.syntax.files.front(), {});
  pass_.interpreter = nullptr;
  if (leaving_ == Directive::none || leaving_ == Directive::end_of_file) return;
  pass_.fail(left_for_.span, fmt::format("'{}' leads nowhere from here", pass_.text(left_for_)));
}

void Interpreter::land(Cursor& cursor, Lexemes body) {
  pass_.spend(body.size(), left_for_.span);
  for (std::size_t at = 1; at < body.size(); ++at) {
    if (body[at].directive != Directive::landing || body[at - 1].key != left_for_.key) continue;
    cursor.go_to(at + 1);
    leaving_ = Directive::none;
    return;
  }
}

void Interpreter::descend(int levels, SourceSpan cause) {
  depth_ += levels;
  if (depth_ <= kDeepestNesting) return;
  pass_.fail(cause, fmt::format("blocks, macros and includes are nested more than {} deep",
                                kDeepestNesting));
}

void Interpreter::run(Lexemes body, SourceSpan cause, bool overlaid) {
  descend(1, cause);
  pass_.spend(body.size() + 1, cause);
  std::int64_t& address = pass_.counter.address;
  const std::int64_t start = address;
  std::int64_t end = start;
  for (Cursor cursor(body); !cursor.done() && leaving_ == Directive::none; cursor.take()) {
    statement(cursor);
    pass_.use_missing_as(NameUse::constant);
    expect_statement_end(cursor);
    if (overlaid) end = std::max(end, std::exchange(address, start));
    if (leaving_ == Directive::go_to) land(cursor, body);
  }
  if (overlaid) address = end;
  --depth_;
}

void Interpreter::expect_statement_end(const Cursor& cursor) const {
  if (!cursor.at_statement_end()) pass_.fail_expecting("the end of the line", cursor.peek());
}

void Interpreter::statement(Cursor& cursor) {
  const Lexeme& first = cursor.peek();
  if (at_assignment(cursor)) return assign(cursor, false);

  if (at_anonymous_label(cursor)) {
    pass_.define_anonymous(take_anonymous(cursor), first);
    return operation(cursor, nullptr);
  }
  if (!at_label(cursor)) return operation(cursor, nullptr);

  const Lexeme& label = cursor.take();
  // Before a name the colon is left to end the statement, since that name may be another label.
  if (cursor.peek(1).kind != LexemeKind::name) cursor.accept(":");
  operation(cursor, &label);
}

bool Interpreter::at_anonymous_label(const Cursor& cursor) const {
  const Sign sign = cursor.peek().sign;
  if (sign != "+" && sign != "-") return false;
  const bool calls_macro = sign == dialect_.macros.call_sign && !cursor.peek(1).spaced &&
                           cursor.peek(1).kind == LexemeKind::name;
  return !calls_macro && dialect_.names.anonymous != AnonymousLabels::none;
}

/// Most reserved words may be labels too: `top`, `text` and `arr` are everyday names.
bool Interpreter::at_label(const Cursor& cursor) const {
  const Lexeme& word = cursor.peek();
  const Lexeme& next = cursor.peek(1);
  if (word.kind != LexemeKind::name || word.reserved()) return false;
  if (dialect_.directives.by_column) return !word.any_case;
  if (!word.starts_operation() && !is_macro(word)) return true;
  if (next.kind == LexemeKind::directive || next.sign == ":") return true;
  if (next.starts_operation() && next.kind == LexemeKind::name) {
    return word.directive != Directive::macro && (next.reserved() || !cursor.at_statement_end(2));
  }
  if (next.kind != LexemeKind::line_end) return false;
  if (word.directive != Directive::none) return is_data(word.directive);
  if (word.mnemonic == Mnemonic::nop) return !pass_.undocumented_asked_for || !word.spaced;
  return word.mnemonic && !word.spaced;
}

bool Interpreter::at_assignment(const Cursor& cursor) const {
  if (cursor.peek().kind != LexemeKind::name) return false;
  const Lexeme& next = cursor.peek(1);
  const Lexeme& how = cursor.peek(next.sign == ":" ? 2 : 1);
  if (how.sign == "=" || how.sign == ":=" || how.sign == ":?=" ||
      how.directive == Directive::variable || how.directive == Directive::constant ||
      how.directive == Directive::formula) {
    return true;
  }
  if (cursor.peek(2).sign != "=" || !find_operator(dialect_.expressions.infix, next.sign)) {
    return false;
  }
  // `table *= $1000` is a label and an origin, unless there is a variable to multiply.
  return next.sign != "*" || names_.find_so_far(cursor.peek()) != nullptr;
}

void Interpreter::assign(Cursor& cursor, bool variable) {
  const Lexeme& name = pass_.expect_name(cursor);
  cursor.accept(":");
  const Lexeme& how = cursor.take();
  if ((how.sign == "=" || how.directive == Directive::constant) && !variable) {
    pass_.define(name, evaluate(cursor, pass_), SymbolKind::constant);
    return;
  }
  if (how.directive == Directive::formula) {
    const Lexemes result = take_argument(cursor);
    pass_.job.macros[{name.key, 0}] = std::make_shared<const Macro>(
        Macro{.kind = Directive::short_function, .result = {result.begin(), result.end()}});
    return;
  }
  if (how.sign == ":?=" && names_.find_so_far(name) != nullptr) return cursor.skip_statement();
  if (how.sign == "=" || how.sign == ":=" || how.sign == ":?=" ||
      how.directive == Directive::variable) {
    return pass_.set_variable(name, evaluate(cursor, pass_));
  }
  const Operator* infix = find_operator(dialect_.expressions.infix, how.sign);
  if (!infix || !cursor.accept("=")) pass_.fail_expecting("'='", how);
  Definition* const target = names_.find_so_far(name);
  if (target == nullptr || !target->variable) {
    pass_.fail(name.span,
               fmt::format("'{}' is not a variable; make it one with ':='", pass_.text(name)));
  }
  target->value = apply(infix->operation, target->value, evaluate(cursor, pass_), how.span, pass_);
}

Definition& Interpreter::define_label(const Lexeme& name) {
  if (name.reach == Reach::block) names_.end_cheap_locals();
  return pass_.define(name, Value::of(pass_.counter.address), SymbolKind::label);
}

void Interpreter::operation(Cursor& cursor, const Lexeme* label) {
  using enum Directive;
  const Lexeme& word = cursor.peek();
  if (label == nullptr) return perform(cursor, nullptr, nullptr);
  const bool moves = word.directive == origin || word.directive == run_address ||
                     (word.directive == align && dialect_.layout.labels_follow_moves);
  const bool names_other = word.directive == landing ||
                           (dialect_.macros.named_by_label && defines_macro(word.directive));
  if (moves || names_other) {
    perform(cursor, label, nullptr);
    if (moves) define_label(*label);
    return;
  }
  Definition& definition = define_label(*label);
  definition.item_size = word.directive == words ? 2 : word.directive == quads ? 4 : 1;
  const std::int64_t start = pass_.counter.address;
  perform(cursor, label, &definition);
  definition.size = pass_.counter.address - start;
}

void Interpreter::perform(Cursor& cursor, const Lexeme* label, Definition* definition) {
  const Lexeme& word = cursor.peek();
  if (cursor.at_statement_end()) return;
  if (word.directive != Directive::none) return directive(cursor, label, definition);
  if (word.mnemonic) return assemble_instruction(cursor, pass_);
  const bool counter =
      word.sign == "*" || (word.sign == "." && dialect_.expressions.dot_is_counter);
  if (counter && cursor.peek(1).sign == "=") {
    cursor.take();
    cursor.take();
    pass_.counter.address = evaluate_within(cursor, pass_, 0, 0xffff);
    pass_.counter.set = true;
    while (dialect_.layout.origin_options && cursor.accept(",")) pass_.expect_name(cursor);
    return;
  }
  const bool prefixed =
      word.sign == dialect_.macros.call_sign && cursor.peek(1).kind == LexemeKind::name;
  if (prefixed) cursor.take();
  if (prefixed || is_macro(word)) return call_macro(cursor, definition);

  const bool says_more = word.kind == LexemeKind::directive;
  if (label == nullptr || says_more || (word.kind == LexemeKind::name && !label->spaced)) {
    pass_.fail_expecting("an instruction or a directive", word.sign == "#" ? cursor.peek(1) : word);
  }
  pass_.fail_expecting("an instruction or a directive", *label);
}

void Interpreter::directive(Cursor& cursor, const Lexeme* label, Definition* definition) {
  using enum Directive;
  const Lexeme& word = cursor.peek();
  if (is_data(word.directive)) return assemble_data(cursor, pass_);
  if (is_setting(word.directive)) return setting(cursor);
  if (defines_macro(word.directive)) return define_macro(cursor, label);

  switch (closer_of(word.directive)) {
    case end_if: return dialect_.blocks.braces ? braced_conditional(cursor) : conditional(cursor);
    case end_loop: return loop(cursor);
    case end_switch: return choose_case(cursor);
    case end_block:
    case end_proc: return scoped_block(cursor, label, definition);
    case end_relocate:
    case end_virtual: return relocated(cursor);
    case end_weak: return weak_block(cursor);
    case end_section: return add_to_section(cursor);
    case end_page: return within_page(cursor);
    default: break;
  }
  if (word.directive == scoped_include) return scoped_block(cursor, label, definition);
  if (word.directive == zone) return open_zone(cursor);
  cursor.take();
  switch (word.directive) {
    case set: return assign(cursor, true);
    case address:
      return cursor.peek().sign == "{" ? run(take_body(cursor, word), word.span)
                                       : assign(cursor, false);
    case include: return include_file(cursor);
    case place_section: return make_room_for_section(cursor);
    case instance: return call_macro(cursor, definition, /*comma_after_name=*/true);
    case landing: return;
    case leave_loop_if:
    case next_turn_if:
      if (!test(cursor, if_true)) return;
      leaving_ = word.directive == leave_loop_if ? leave_loop : next_turn;
      left_for_ = word;
      return;
    case end_of_file:
    case leave_macro:
    case leave_loop:
    case next_turn:
    case go_to:
      leaving_ = word.directive;
      left_for_ = word.directive == go_to ? pass_.expect_name(cursor) : word;
      // Some assemblers take the program's start after the end.
      return word.directive == end_of_file ? cursor.skip_statement() : void();
    case constant:
    case formula:
    case variable:
      pass_.fail(word.span, fmt::format("'{}' needs a name before it", pass_.text(word)));
    default:
      pass_.fail(word.span, fmt::format("there is no open block for '{}'", pass_.text(word)));
  }
}

void Interpreter::include_file(Cursor& cursor) {
  const SourceSpan span = cursor.peek().span;
  const NamedFile& named = take_file(cursor, pass_);
  // A file may be entered once more from inside itself, to reach a guard that ends it.
  if (std::count(open_files_.begin(), open_files_.end(), named.file) > 1) {
    pass_.fail(span, fmt::format("'{}' includes itself", named.name));
  }
  open_files_.push_back(named.file);
  run(pass_.job.syntax.files[named.file], span);
  open_files_.pop_back();
  if (leaving_ == Directive::end_of_file) leaving_ = Directive::none;
}

}  // namespace demoscope::c64::assembling
