// The directives that work out values and choose what runs.
#include <fmt/core.h>

#include <utility>

#include "c64/kick/syntax/parser.hpp"

namespace demoscope::c64::kick {

std::optional<Parser::Action> Parser::script_directive(const Lexeme& word) {
  using namespace statement;
  switch (word.directive) {
    case Directive::var: return Evaluate{{values_.declaration(DeclarationKind::variable)}};
    case Directive::const_: return Evaluate{{values_.declaration(DeclarationKind::constant)}};
    case Directive::label: return valued_label();
    case Directive::enum_: return enumeration();
    case Directive::eval:
    case Directive::print: return Evaluate{values_.list()};
    case Directive::if_: return branch();
    case Directive::for_: return loop(true);
    case Directive::while_: return loop(false);
    case Directive::define: return definitions();
    case Directive::encoding: return SetEncoding{values_.expression()};
    case Directive::error: return Fail{nullptr, values_.expression()};
    case Directive::error_if: {
      const Expression* const condition = values_.expression();
      cursor_.accept(",");
      return Fail{condition, values_.expression()};
    }
    case Directive::return_:
      if (!in_function_) cursor_.fail(word.span, "'.return' can be used only in a function");
      return Return{cursor_.at_statement_end() ? nullptr : values_.expression()};
    case Directive::struct_: structure(); break;
    default: skip_arguments();
  }
  return {};
}

Parser::Action Parser::valued_label() {
  if (script_only_) return statement::Evaluate{{values_.declaration(DeclarationKind::constant)}};
  const Lexeme& first = cursor_.peek();
  const bool multi = first.kind == LexemeKind::multi_label;
  const WrittenName name = multi ? WrittenName{cursor_.take().name, first.span} : values_.name();
  cursor_.expect("=");
  const Expression* const value = values_.expression();
  last_label_ =
      binder_.declare(name, multi ? DeclarationKind::multi_label : DeclarationKind::valued_label);
  return statement::Label{last_label_, value};
}

/// The names that are given no value count from 0 among themselves.
Parser::Action Parser::enumeration() {
  statement::Evaluate constants;
  double next = 0;
  cursor_.expect("{");
  do {
    if (cursor_.peek().sign == "}") break;
    Expression* const constant = values_.declaration(DeclarationKind::constant);
    if (constant->parts.empty()) {
      constant->parts = {values_.make(ExpressionKind::number, constant->span)};
      constant->parts[0]->number = next++;
    }
    constants.values.push_back(constant);
  } while (cursor_.accept(","));
  cursor_.expect("}");
  return constants;
}

Parser::Action Parser::branch() {
  statement::If result{values_.condition(), body(ScopeKind::block)};
  if (cursor_.at_word("else", 1)) cursor_.accept(";");
  if (cursor_.peek(1).sign != ":" || cursor_.peek(1).spaced) {
    if (cursor_.accept_word("else")) result.otherwise = body(ScopeKind::block);
  }
  return result;
}

Parser::Action Parser::loop(bool counts) {
  const std::uint32_t start = cursor_.position();
  statement::Loop result;
  binder_.open(ScopeKind::block);
  if (counts) {
    cursor_.expect("(");
    result.first = values_.list_until(";");
    result.condition = values_.expression();
    cursor_.expect(";");
    result.steps = values_.list_until(")");
  } else {
    result.condition = values_.condition();
  }
  result.weight = cursor_.position() - start;
  result.body = body(ScopeKind::loop);
  binder_.close();
  return result;
}

/// `.define a, b {…}` runs the block, and then makes constants of the `a` and `b` inside it.
Parser::Action Parser::definitions() {
  std::vector<WrittenName> names;
  while (cursor_.peek().sign != "{") {
    names.push_back(values_.name());
    cursor_.accept(",");
  }
  const bool was_script_only = std::exchange(script_only_, true);
  Block block = body(ScopeKind::block);
  script_only_ = was_script_only;

  statement::Evaluate copies;
  for (const WrittenName& name : names) {
    const auto found = block.scope->names.find(name.id);
    if (found == block.scope->names.end()) {
      cursor_.fail(name.span, fmt::format("the block does not define '{}'", tree_.names[name.id]));
    }
    Expression* const inner = values_.make(ExpressionKind::declared, name.span);
    inner->declaration = found->second;
    copies.values.push_back(values_.make(ExpressionKind::declare, name.span, {inner}));
    copies.values.back()->declaration = binder_.declare(name, DeclarationKind::constant);
  }
  block.statements.push_back(&tree_.statements.emplace_back(
      Statement{std::move(copies), cursor_.peek().span, std::uint32_t(names.size())}));
  return block;
}

void Parser::structure() {
  const WrittenName name = values_.name();
  StructType type{tree_.names[name.id]};
  cursor_.expect("{");
  while (!cursor_.accept("}")) {
    type.fields.push_back(tree_.names[values_.name().id]);
    cursor_.accept(",");
  }
  const std::size_t count = type.fields.size();
  const Routine& maker = tree_.routines.emplace_back(Routine{.makes = std::move(type)});
  binder_.declare(name, RoutineKind::function, 0, maker);
  if (count > 0) binder_.declare(name, RoutineKind::function, count, maker);
}

void Parser::routine(RoutineKind kind) {
  const WrittenName name = values_.name();
  Routine& defined = tree_.routines.emplace_back();
  defined.body.scope = binder_.open(ScopeKind::routine);
  const bool bracketed = kind != RoutineKind::pseudocommand;
  if (bracketed) cursor_.expect("(");
  while (cursor_.peek().kind == LexemeKind::name) {
    defined.parameters.push_back(binder_.declare(values_.name(), DeclarationKind::variable));
    if (!cursor_.accept(bracketed ? "," : separator_)) break;
  }
  if (bracketed) cursor_.expect(")");

  // A function cannot define another, so neither flag was set.
  script_only_ = in_function_ = kind == RoutineKind::function;
  if (in_function_ && cursor_.peek().directive == Directive::return_) {
    add_statement(defined.body.statements);
  } else {
    defined.body.statements = statements_in_braces();
  }
  binder_.close();
  binder_.declare(name, kind, in_function_ ? defined.parameters.size() : 0, defined);
  script_only_ = in_function_ = false;
}

void Parser::skip_arguments() {
  for (int open = 0; cursor_.peek().kind < LexemeKind::file_start;) {
    const Lexeme& next = cursor_.peek();
    const bool ends = next.starts_line || next.sign == "}" || next.sign == ";";
    if (open == 0 && ends) return;
    open += (next.sign == "{") - (next.sign == "}");
    if (cursor_.take().sign == "," && cursor_.accept("{")) ++open;
  }
}

}  // namespace demoscope::c64::kick
