#include <fmt/core.h>

#include <utility>

#include "c64/assembler/expression.hpp"
#include "c64/assembler/interpreter.hpp"
#include "c64/assembler/statements.hpp"

namespace demoscope::c64::assembling {

Lexemes Interpreter::take_branch(Cursor& cursor, const Lexeme& opener) {
  expect_statement_end(cursor);
  const Directive closer = closer_of(opener.directive);
  const std::size_t start = cursor.position();
  for (int depth = 0; !cursor.done(); cursor.take()) {
    const Directive next = cursor.peek().directive;
    if (next == Directive::none) continue;
    const bool branches = closer == Directive::end_if
                              ? is_one_of(next, Directive::else_, Directive::else_if)
                              : closer == Directive::end_switch &&
                                    is_one_of(next, Directive::case_, Directive::default_);
    if (depth == 0 && (next == closer || branches)) return cursor.since(start);
    if (next == closer) --depth;
    if (closer_of(next) == closer) ++depth;
  }
  pass_.fail(opener.span, fmt::format("this '{}' has no '{}'", pass_.text(opener),
                                      dialect_.directives.words.spell(closer)));
}

Lexemes Interpreter::take_body(Cursor& cursor, const Lexeme& opener) {
  if (!dialect_.blocks.braces) {
    const Lexemes body = take_branch(cursor, opener);
    cursor.take();
    return body;
  }
  const SourceSpan brace = cursor.peek().span;
  pass_.expect(cursor, "{", "'{'");
  const std::size_t start = cursor.position();
  for (int depth = 0; !cursor.done(); cursor.take()) {
    if (cursor.peek().sign == "{") ++depth;
    if (cursor.peek().sign != "}" || depth-- > 0) continue;
    const Lexemes body = cursor.since(start);
    cursor.take();
    return body;
  }
  pass_.fail(brace, "this '{' has no '}'");
}

bool Interpreter::test(Cursor& cursor, Directive condition) {
  using enum Directive;
  if (condition == if_defined || condition == if_undefined) {
    return (names_.find_so_far(pass_.expect_name(cursor)) != nullptr) == (condition == if_defined);
  }
  const Value value = evaluate_number(cursor, pass_);
  switch (condition) {
    case if_zero: return value.number == 0;
    case if_positive: return value.number >= 0;
    case if_negative: return value.number < 0;
    default: return value.number != 0;
  }
}

void Interpreter::conditional(Cursor& cursor) {
  const Lexeme& opener = cursor.take();
  bool taken = false;
  for (Directive branch = opener.directive; branch != Directive::end_if;
       branch = cursor.take().directive) {
    const bool chosen = !taken && (branch == Directive::else_ || test(cursor, branch));
    if (taken) cursor.skip_statement();
    const Lexemes body = take_branch(cursor, opener);
    if (chosen) run(body, opener.span);
    taken = taken || chosen;
  }
}

void Interpreter::braced_conditional(Cursor& cursor) {
  using enum Directive;
  const Lexeme& opener = cursor.take();
  bool chosen = test(cursor, opener.directive);
  if (opener.directive != if_true && cursor.peek().sign != "{") {
    const std::size_t start = cursor.position();
    cursor.skip_statement();
    if (chosen) run(cursor.since(start), opener.span);
    return;
  }
  for (bool taken = false;;) {
    const Lexemes body = take_body(cursor, opener);
    if (chosen) run(body, opener.span);
    taken = taken || chosen;
    if (!cursor.accept("else")) return;

    const Directive branch = cursor.accept("if")       ? if_true
                             : cursor.accept("ifdef")  ? if_defined
                             : cursor.accept("ifndef") ? if_undefined
                                                       : else_;
    if (taken) take_argument(cursor);
    chosen = !taken && (branch == else_ || test(cursor, branch));
  }
}

void Interpreter::choose_case(Cursor& cursor) {
  const Lexeme& opener = cursor.take();
  const Value chooser = evaluate(cursor, pass_);
  take_branch(cursor, opener);
  bool taken = !chooser.known;
  for (Directive branch{}; (branch = cursor.take().directive) != Directive::end_switch;) {
    bool chosen = branch == Directive::default_;
    for (bool more = !chosen; more; more = cursor.accept(",")) {
      const Value each = evaluate(cursor, pass_);
      chosen = chosen || (each.number == chooser.number && each.items == chooser.items);
    }
    const Lexemes body = take_branch(cursor, opener);
    if (chosen && !std::exchange(taken, true)) run(body, opener.span);
  }
}

void Interpreter::scoped_block(Cursor& cursor, const Lexeme* label, Definition* definition) {
  const Lexeme& opener = cursor.take();
  const bool included = opener.directive == Directive::scoped_include;
  const Lexemes body = included ? Lexemes() : take_body(cursor, opener);
  // A routine pasted on its own has no address and no caller, and is wanted all the same.
  if (definition != nullptr && opener.directive == Directive::proc && pass_.counter.set) {
    definition->optional = true;
    if (!names_.was_used(*label)) return;
  }
  const Names::Place outer = names_.place();
  names_.enter_block();
  if (definition != nullptr) definition->members = names_.place().block;
  included ? include_file(cursor) : run(body, opener.span);
  names_.return_to(outer);
}

void Interpreter::open_zone(Cursor& cursor) {
  const Lexeme& opener = cursor.take();
  if (is_one_of(cursor.peek().kind, LexemeKind::name, LexemeKind::number)) cursor.take();
  const ScopeId outer = names_.place().zone;
  names_.enter_zone();
  if (cursor.peek().sign != "{") return;

  run(take_body(cursor, opener), opener.span);
  Names::Place place = names_.place();
  place.zone = outer;
  names_.return_to(place);
}

void Interpreter::relocated(Cursor& cursor) {
  const Lexeme& opener = cursor.take();
  const Counter outer = pass_.counter;
  Counter& counter = pass_.counter;
  if (!cursor.at_statement_end()) counter.address = evaluate_within(cursor, pass_, 0, 0xffff);
  counter.shift += outer.address - counter.address;
  const bool is_virtual = opener.directive == Directive::virtual_;
  counter.silent = counter.silent || is_virtual;

  run(take_body(cursor, opener), opener.span);
  const std::int64_t load = counter.address + counter.shift;
  counter = outer;
  if (!is_virtual) counter.address = load - outer.shift;
}

void Interpreter::weak_block(Cursor& cursor) {
  const Lexeme& opener = cursor.take();
  const bool outer = names_.declare_weakly(true);
  run(take_body(cursor, opener), opener.span);
  names_.declare_weakly(outer);
}

void Interpreter::setting(Cursor& cursor) {
  const Lexeme& opener = cursor.peek();
  const Encoding encoding = pass_.strings.encoding;
  const std::uint8_t mask = pass_.mask;
  apply_setting(cursor, pass_);
  if (!dialect_.blocks.braces || cursor.peek().sign != "{") return;
  run(take_body(cursor, opener), opener.span);
  pass_.strings.encoding = encoding;
  pass_.mask = mask;
}

void Interpreter::add_to_section(Cursor& cursor) {
  const Lexeme& opener = cursor.take();
  const Lexeme& name = pass_.expect_name(cursor);
  const Section placed = pass_.job.sections[name.key];
  if (!placed.start)
    pass_.fault(name.span, fmt::format("the section '{}' is placed nowhere", pass_.text(name)));
  const std::int64_t start = placed.start.value_or(0);
  const Counter outer = std::exchange(
      pass_.counter, {start + pass_.sections[name.key].size, placed.shift, true, placed.silent});
  run(take_body(cursor, opener), opener.span);
  pass_.sections[name.key].size = pass_.counter.address - start;
  pass_.counter = outer;
  if (cursor.peek().key == name.key) cursor.take();
}

void Interpreter::make_room_for_section(Cursor& cursor) {
  const Lexeme& name = pass_.expect_name(cursor);
  Section& section = pass_.sections[name.key];
  section = {pass_.counter.address, pass_.counter.shift, pass_.counter.silent, section.size};
  pass_.advance(pass_.job.sections[name.key].size, name.span);
}

void Interpreter::within_page(Cursor& cursor) {
  const Lexeme& opener = cursor.take();
  const std::int64_t first = pass_.counter.address;
  run(take_body(cursor, opener), opener.span);
  const std::int64_t last = pass_.counter.address - 1;
  if (last > first && first >> 8 != last >> 8) {
    pass_.fault(opener.span,
                fmt::format("this block crosses a page: ${:04x} to ${:04x}", first, last));
  }
}

}  // namespace demoscope::c64::assembling
