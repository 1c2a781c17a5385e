#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "c64/assembler/expression.hpp"
#include "c64/assembler/interpreter.hpp"
#include "c64/assembler/limits.hpp"
#include "core/text.hpp"

namespace demoscope::c64::assembling {
namespace {

std::vector<Lexemes> take_arguments(Cursor& cursor) {
  std::vector<Lexemes> arguments;
  if (cursor.at_statement_end()) return arguments;
  do {
    arguments.push_back(take_argument(cursor));
  } while (cursor.accept(","));
  return arguments;
}

/// What was given for `\1` or `\name`, else its default, else nothing.
Lexemes argument_for(const Lexeme& parameter, const Macro& macro,
                     std::span<const Lexemes> arguments) {
  if (parameter.number == kAllArguments && !arguments.empty()) {
    const Lexemes last = arguments.back();
    return {arguments[0].data(), std::size_t(last.data() + last.size() - arguments[0].data())};
  }
  const auto& parameters = macro.parameters;
  const auto named = std::find_if(parameters.begin(), parameters.end(),
                                  [&](auto& each) { return each.name.key == parameter.key; });
  if (parameter.number < 1 && named == parameters.end()) return {};
  const std::size_t index =
      parameter.number < 1 ? named - parameters.begin() : to_whole(parameter.number) - 1;
  if (index < arguments.size() && !arguments[index].empty()) return arguments[index];
  return index < parameters.size() ? parameters[index].fallback : Lexemes();
}

/// `"@1"` is the string that was given first.
Lexemes text_argument_for(const Lexeme& string, std::span<const Lexemes> arguments,
                          const Pass& pass) {
  if (string.kind != LexemeKind::string) return {};
  const std::string& text = pass.text(string);
  const bool parameter = pass.dialect().macros.parameters == ParameterSyntax::backslash &&
                         text.size() == 2 && text[0] == '@';
  const auto index = static_cast<std::size_t>(parameter ? text[1] - '1' : -1);
  return index < arguments.size() ? arguments[index] : Lexemes();
}

/// Where a parameter touches a word, as in `loop\1` or `ld{1}`, they make one word.
void add_joined(std::vector<Lexeme>& body, const Lexeme& next, Pass& pass) {
  const bool whole = next.kind == LexemeKind::number && next.literal != kNoLiteral;
  if (next.spaced || body.empty() || body.back().kind != LexemeKind::name ||
      (!whole && next.kind != LexemeKind::name)) {
    return body.push_back(next);
  }
  Lexeme& name = body.back();
  std::string spelling = pass.text(name);
  spelling +=
      whole ? pass.job.source.text(pass.job.syntax.literals[next.literal].span) : pass.text(next);
  if (spelling.size() > kLongestName) {
    pass.fail(name.span, fmt::format("a name may have at most {} letters", kLongestName));
  }
  pass.spend(spelling.size(), name.span);
  pass.job.texts.spell(name, spelling, pass.dialect());
  name.sign = Sign(lower_case(spelling));
  name.mnemonic = find_mnemonic(lower_case(spelling));
}

/// An argument keeps its literals, but takes the parameter's place in the source, so that every
/// statement's span stays within one line. A parameter with no argument stays, and is an error only
/// if it is reached.
std::vector<Lexeme> expand(const Macro& macro, std::span<const Lexemes> arguments, Pass& pass) {
  std::vector<Lexeme> body;
  body.reserve(macro.body.size());
  bool after_argument = false;
  for (const Lexeme& lexeme : macro.body) {
    const bool parameter = lexeme.kind == LexemeKind::parameter;
    if (parameter) pass.spend(macro.parameters.size(), lexeme.span);
    const Lexemes argument = parameter ? argument_for(lexeme, macro, arguments)
                                       : text_argument_for(lexeme, arguments, pass);
    const bool follows = std::exchange(after_argument, !argument.empty());
    if (argument.empty()) {
      follows ? add_joined(body, lexeme, pass) : body.push_back(lexeme);
      continue;
    }
    // Arguments that double at each call are stopped while they are still small.
    constexpr std::size_t kCostOfCopy = 8;
    pass.spend(kCostOfCopy * argument.size(), lexeme.span);
    Lexeme first = argument[0];
    first.span = lexeme.span;
    first.spaced = lexeme.spaced;
    add_joined(body, first, pass);
    for (const Lexeme& each : argument.subspan(1)) body.emplace_back(each).span = lexeme.span;
  }
  return body;
}

bool is_reference(Lexemes argument) {
  return argument.size() == 2 && argument[0].sign == "~" && argument[1].kind == LexemeKind::name;
}

Value evaluate_whole(Lexemes expression, Pass& pass) {
  Cursor cursor(expression);
  Value value = evaluate(cursor, pass);
  if (!cursor.done()) pass.fail_expecting("','", cursor.peek());
  return value;
}

std::vector<Value> evaluate_arguments(std::span<const Lexemes> arguments, SourceSpan call,
                                      Pass& pass) {
  std::vector<Value> values;
  for (const Lexemes argument : arguments) {
    if (argument.empty()) pass.fail(call, "an argument of this macro is empty");
    values.push_back(is_reference(argument) ? Value() : evaluate_whole(argument, pass));
  }
  return values;
}

}  // namespace

void Interpreter::define_macro(Cursor& cursor, const Lexeme* label) {
  const Lexeme& opener = cursor.take();
  using enum Directive;
  const Directive kind = opener.directive;
  const bool structure = kind == struct_ || kind == union_;
  if (structure && label == nullptr) {
    return run(take_body(cursor, opener), opener.span, kind == union_);
  }
  const bool named_by_label = dialect_.macros.named_by_label;
  if (named_by_label && label == nullptr) {
    pass_.fail(opener.span, fmt::format("'{}' needs a name before it", pass_.text(opener)));
  }
  const Lexeme& name = named_by_label ? *label : pass_.expect_name(cursor);

  Macro defined{.kind = kind};
  std::vector<Lexemes> heads;
  if (cursor.peek().sign != "{") heads = take_arguments(cursor);
  Lexemes result;
  if (kind == short_function && !heads.empty()) {
    result = heads.back();
    heads.pop_back();
  }
  for (const Lexemes head : heads) {
    if (head.empty()) pass_.fail(opener.span, "a parameter here has no name");
    Cursor reader(head);
    const bool by_reference = reader.accept("~");
    const Lexeme& parameter = pass_.expect_name(reader);
    if (!reader.done()) pass_.expect(reader, "=", "','");
    const Lexemes fallback = head.subspan(reader.position());
    defined.parameters.push_back({parameter, {fallback.begin(), fallback.end()}, by_reference});
  }
  const Lexemes body = kind == short_function ? Lexemes() : take_body(cursor, opener);
  if (kind == function) result = take_argument(cursor);
  defined.body.assign(body.begin(), body.end());
  defined.result.assign(result.begin(), result.end());
  if (structure) measure_structure(name, defined);
  const std::size_t count = dialect_.macros.overloaded ? defined.parameters.size() : 0;
  pass_.job.macros[{name.key, count}] = std::make_shared<const Macro>(std::move(defined));
}

void Interpreter::measure_structure(const Lexeme& name, const Macro& structure) {
  const Lexeme zero{.kind = LexemeKind::number};
  std::vector<Lexemes> zeros;
  for (const Macro::Parameter& each : structure.parameters) {
    zeros.emplace_back(&zero, each.fallback.empty() ? 1 : 0);
  }
  constexpr std::size_t kNumbered = 9;
  zeros.resize(std::max(zeros.size(), kNumbered), {&zero, 1});

  const Counter counter = std::exchange(pass_.counter, {.silent = true});
  Definition& definition = pass_.define(name, Value::of(0), SymbolKind::constant);
  const Names::Place outer = names_.place();
  names_.enter_block();
  definition.members = names_.place().block;
  definition.item_size = 1;
  run(expand(structure, zeros, pass_), name.span, structure.kind == Directive::union_);
  definition.size = std::exchange(pass_.counter, counter).address;
  names_.return_to(outer);
}

Value Interpreter::call_function(const Lexeme& name, const Macro& function,
                                 std::vector<Value> arguments) {
  // The expression that made the call is on the stack too.
  constexpr int kLevels = 4;
  descend(kLevels, name.span);
  pass_.spend(function.parameters.size() + function.result.size(), name.span);
  const Names::Place outer = names_.place();
  names_.enter_block();
  for (std::size_t index = 0; const Macro::Parameter& parameter : function.parameters) {
    if (index >= arguments.size() && parameter.fallback.empty()) {
      pass_.fail(name.span, fmt::format("'{}' needs a value for '{}'", pass_.text(name),
                                        pass_.text(parameter.name)));
    }
    pass_.spend(parameter.fallback.size(), name.span);
    pass_.set_variable(parameter.name, index < arguments.size()
                                           ? std::move(arguments[index])
                                           : evaluate_whole(parameter.fallback, pass_));
    ++index;
  }
  run(function.body, name.span);
  Value result{.list = true};
  if (!function.result.empty()) result = evaluate_whole(function.result, pass_);
  names_.return_to(outer);
  depth_ -= kLevels;
  return result;
}

bool Interpreter::is_macro(const Lexeme& name) const {
  const bool word = name.kind == LexemeKind::name || name.kind == LexemeKind::directive;
  return word && !dialect_.macros.call_needs_sign && pass_.job.macros.contains({name.key, 0});
}

void Interpreter::call_macro(Cursor& cursor, Definition* label, bool comma_after_name) {
  const Lexeme& name = cursor.take();
  std::vector<Lexemes> arguments = take_arguments(cursor);
  // As in `.dstruct point, 1, 2`.
  if (comma_after_name && !arguments.empty()) arguments.erase(arguments.begin());
  const bool overloaded = dialect_.macros.overloaded;
  const auto found = pass_.job.macros.find({name.key, overloaded ? arguments.size() : 0});
  if (found == pass_.job.macros.end()) {
    const std::string count = fmt::format(" that takes {} arguments", arguments.size());
    return pass_.fault(name.span, fmt::format("there is no macro '{}'{}", pass_.text(name),
                                              overloaded ? count : ""));
  }
  const std::shared_ptr<const Macro> macro = found->second;  // Its body may define it again.
  const bool evaluated = dialect_.macros.arguments == Arguments::evaluated;
  std::vector<Value> values;
  if (evaluated || macro->is_function()) values = evaluate_arguments(arguments, name.span, pass_);
  if (macro->is_function()) {
    call_function(name, *macro, std::move(values));
    return;
  }

  const auto outer_call = std::exchange(pass_.macro_call, pass_.macro_call.value_or(name.span));
  const Names::Place outer = names_.place();
  const bool scoped = macro->kind != Directive::segment;
  if (scoped) names_.enter_block();
  if (scoped && label != nullptr && dialect_.names.members) label->members = names_.place().block;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Macro::Parameter& parameter = macro->parameters[index];
    if (parameter.by_reference != is_reference(arguments[index])) {
      pass_.fail(arguments[index][0].span,
                 "a '~' must stand before both a parameter and its argument");
    }
    parameter.by_reference ? names_.refer(parameter.name, arguments[index][1], outer)
                           : pass_.set_variable(parameter.name, std::move(values[index]));
  }
  if (evaluated) {
    run(macro->body, name.span);
  } else {
    run(expand(*macro, arguments, pass_), name.span, macro->kind == Directive::union_);
  }
  if (leaving_ == Directive::leave_macro) leaving_ = Directive::none;
  if (scoped) names_.return_to(outer);
  pass_.macro_call = outer_call;
}

}  // namespace demoscope::c64::assembling
