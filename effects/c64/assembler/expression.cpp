#include "c64/assembler/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

#include "c64/assembler/interpreter.hpp"
#include "c64/assembler/limits.hpp"
#include "c64/assembler/operators.hpp"
#include "c64/assembler/strings.hpp"

namespace demoscope::c64::assembling {
namespace {

class Evaluator {
 public:
  Evaluator(Cursor& cursor, Pass& pass) : cursor_(cursor), pass_(pass), dialect_(pass.dialect()) {}

  Value expression() {
    Value value = above(0);
    if (!cursor_.accept("?")) return value;
    descend();
    Value if_true = alternative(value.number != 0);
    pass_.expect(cursor_, ":", "':'");
    Value if_false = alternative(value.number == 0);
    --depth_;
    if (!value.known) return value;
    return value.number != 0 ? if_true : if_false;
  }

 private:
  Value alternative(bool chosen) {
    const bool outer = std::exchange(pass_.faults_count, pass_.faults_count && chosen);
    Value value = expression();
    pass_.faults_count = outer;
    return value;
  }

  void descend() {
    if (++depth_ <= kDeepestNesting) return;
    pass_.fail(cursor_.peek().span,
               fmt::format("this expression is nested more than {} deep", kDeepestNesting));
  }

  /// An operand with all the operators after it that bind tighter than `level`.
  Value above(int level) {
    descend();
    const std::size_t start = cursor_.position();
    Value value = operand();
    while (cursor_.peek().kind != LexemeKind::line_end && cursor_.peek().sign != ",") {
      const Operator* infix = find_operator(dialect_.expressions.infix, cursor_.peek().sign);
      if (!infix || infix->level <= level) break;
      cursor_.take();
      Value right = above(infix->operation == Operation::power ? infix->level - 1 : infix->level);
      value = apply(infix->operation, std::move(value), std::move(right), cursor_.span_since(start),
                    pass_);
    }
    --depth_;
    return value;
  }

  Value operand() {
    if (cursor_.peek().kind == LexemeKind::number) return number(cursor_.take());
    if (at_anonymous()) return anonymous();
    if (const Operator* prefix = find_operator(dialect_.expressions.prefix, cursor_.peek().sign)) {
      cursor_.take();
      const bool tightest = pass_.byte_operators_first && prefix->operation >= Operation::low_byte;
      Value value = above(tightest ? std::numeric_limits<int>::max() : prefix->level);
      pass_.spend(value.items.size(), cursor_.peek().span);
      return apply(prefix->operation, std::move(value));
    }
    Value value = primary();
    while (cursor_.accept("[")) value = item_of(value);
    return value;
  }

  Value primary() {
    const Lexeme& first = cursor_.take();
    if (first.kind == LexemeKind::string) return encode_string(first, pass_);
    if (first.kind == LexemeKind::name) {
      return cursor_.accept("(") ? called(first) : named(first);
    }
    const ExpressionSyntax& syntax = dialect_.expressions;
    if (first.sign == "*" || (first.sign == "." && syntax.dot_is_counter)) {
      return Value::of(pass_.counter.address);
    }
    if (first.sign != "(" && first.sign != "[") pass_.fail_expecting("a value", first);

    std::vector<Value> values = first.sign == "(" ? values_until(")") : values_until("]");
    if (first.sign == "[" && !syntax.square_brackets_group) return list(values, first.span);
    Value value = values.size() == 1 ? std::move(values[0]) : list(values, first.span);
    const bool digits = first.sign == "[" && !cursor_.peek().spaced && cursor_.accept("d");
    return digits ? apply(Operation::decimal_text, std::move(value)) : value;
  }

  [[nodiscard]] std::shared_ptr<const Macro> own_function(const Lexeme& name) const {
    const auto own = pass_.job.macros.find({name.key, 0});
    return own != pass_.job.macros.end() && own->second->is_function() ? own->second : nullptr;
  }

  Value called(const Lexeme& name) {
    if (const auto function = own_function(name)) {
      return pass_.interpreter->call_function(name, *function, values_until(")"));
    }
    if (name.sign == "format") return formatted();
    if (name.sign == "size" || name.sign == "len") {
      if (const std::optional<Value> extent = label_extent(name.sign == "len")) return *extent;
    }
    return call(name, values_until(")"), pass_);
  }

  /// The bytes or the items at a label, if that is all that stands before the `)`.
  std::optional<Value> label_extent(bool in_items) {
    if (!dialect_.names.members || cursor_.peek().kind != LexemeKind::name) return {};
    const std::size_t start = cursor_.position();
    auto found = pass_.job.names.find(cursor_.take());
    follow_members(found);
    if (found && found->item_size > 0 && cursor_.accept(")")) {
      return Value::of(found->size / (in_items ? found->item_size : 1));
    }
    cursor_.go_to(start);
    return {};
  }

  std::vector<Value> values_until(Sign close) {
    std::vector<Value> values;
    while (!cursor_.accept(close)) {
      if (!values.empty()) pass_.expect(cursor_, ",", close == ")" ? "')'" : "']'");
      if (!values.empty() && cursor_.accept(close)) break;
      values.push_back(expression());
    }
    return values;
  }

  [[nodiscard]] Value number(const Lexeme& lexeme) const {
    return {
        .number = lexeme.literal == kNoLiteral ? lexeme.number : pass_.job.values[lexeme.literal],
        .real = lexeme.real,
        .wide = lexeme.wide && dialect_.operands.leading_zeros_widen};
  }

  Value formatted() {
    const Lexeme& pattern = cursor_.take();
    if (pattern.kind != LexemeKind::string) pass_.fail_expecting("a pattern in quotes", pattern);
    cursor_.accept(",");
    return format_values(pattern, values_until(")"), pass_);
  }

  Value list(std::span<const Value> values, SourceSpan span) {
    Value all{.list = true};
    for (const Value& value : values) {
      all.known = all.known && value.known;
      all.real = all.real || value.real;
      all.flattened = all.flattened || value.list;
      all.items.insert(all.items.end(), value.numbers().begin(), value.numbers().end());
    }
    if (all.items.size() > kLongestList) {
      pass_.fail(span, fmt::format("a list may hold at most {} items", kLongestList));
    }
    return all;
  }

  /// `[first:end:step]`, as in Python. A bound that is left out is an empty list.
  Value slice_of(const Value& whole, const Value& first) {
    const auto bound = [&] {
      return is_one_of(cursor_.peek().sign, Sign(":"), Sign("]")) ? Value{.list = true}
                                                                  : expression();
    };
    const Value end = bound();
    const Value stride = cursor_.accept(":") ? bound() : Value{.list = true};
    const SourceSpan span = cursor_.peek().span;
    pass_.expect(cursor_, "]", "']'");
    if (!whole.known || !first.known || !end.known || !stride.known) return Value::unknown();
    const std::int64_t step = stride.list ? 1 : to_whole(stride.number);
    if (step == 0) pass_.fail(span, "a slice cannot have a step of 0");
    const std::int64_t size = std::ssize(whole.numbers());
    const std::int64_t low = step > 0 ? 0 : -1;
    const auto place = [&](const Value& given, bool at_top) {
      if (given.list) return at_top ? low + size : low;
      return std::clamp(to_whole(given.number) + (given.number < 0 ? size : 0), low, low + size);
    };
    Value slice{.real = whole.real, .list = true};
    const std::int64_t stop = place(end, step > 0);
    for (std::int64_t at = place(first, step < 0); step > 0 ? at < stop : at > stop; at += step) {
      slice.items.push_back(whole.numbers()[at]);
    }
    pass_.spend(slice.items.size(), span);
    return slice;
  }

  Value item_of(const Value& whole) {
    if (whole.flattened) {
      pass_.fault(cursor_.peek().span, "an item of a list of lists is not supported");
    }
    const std::size_t start = cursor_.position();
    const Value index = cursor_.peek().sign == ":" ? Value{.list = true} : expression();
    if (cursor_.accept(":")) return slice_of(whole, index);
    const SourceSpan span = cursor_.span_since(start);
    pass_.expect(cursor_, "]", "']'");
    if (!whole.known || !index.known) return Value::unknown();

    const auto items = whole.numbers();
    const std::int64_t at = to_whole(index.number) + (index.number < 0 ? std::ssize(items) : 0);
    if (at >= 0 && at < std::ssize(items)) return {.number = items[at], .real = whole.real};
    pass_.fault(span, fmt::format("the list has no item {}", index.number));
    return Value::unknown();
  }

  void follow_members(std::optional<Definition>& found) {
    // Where a dot is also an operator, it picks a member only of a block.
    const bool operates = find_operator(dialect_.expressions.infix, ".") != nullptr;
    while ((!operates || (found && found->members != kNoScope)) && cursor_.accept(".")) {
      const Lexeme& member = pass_.expect_name(cursor_);
      if (found) found = pass_.job.names.find_member(found->members, member);
      if (!found)
        pass_.fault(member.span, fmt::format("'{}' is not defined there", pass_.text(member)));
    }
  }

  Value named(const Lexeme& name) {
    auto found = pass_.job.names.find(name);
    const bool lacking = !found;
    follow_members(found);
    if (lacking) return built_in_or_missing(name);
    if (!found) return Value::unknown();
    if (const std::uint32_t text = found->value.text; text != 0) {
      return encode_string({.sign = "\"", .span = name.span, .text = text}, pass_);
    }

    pass_.spend(found->value.items.size(), name.span);
    if (!found->value.known) {
      pass_.fault(name.span, fmt::format("'{}' has no value: it depends on itself, or on "
                                         "something that cannot be worked out",
                                         pass_.text(name)));
    }
    return std::move(found->value);
  }

  Value built_in_or_missing(const Lexeme& name) {
    if (const auto formula = own_function(name)) {
      return pass_.interpreter->call_function(name, *formula, {});
    }
    if (dialect_.expressions.built_in_constants) {
      if (name.sign == "pi") return {.number = std::numbers::pi, .real = true};
      if (name.sign == "true" || name.sign == "false") return Value::of(name.sign == "true");
    }
    return pass_.missing(name);
  }

  /// A run of signs is a label unless an operand follows it.
  [[nodiscard]] bool at_anonymous() const {
    if (cursor_.peek().sign != "+" && cursor_.peek().sign != "-") return false;
    if (dialect_.names.anonymous == AnonymousLabels::none) return false;
    Cursor ahead = cursor_;
    take_anonymous(ahead);
    const Lexeme& after = ahead.peek();
    return after.kind == LexemeKind::line_end ||
           (after.kind == LexemeKind::punctuation && after.sign != "(" && after.sign != "[" &&
            after.sign != "*");
  }

  Value anonymous() {
    const std::size_t start = cursor_.position();
    const Anonymous label = take_anonymous(cursor_);
    if (auto found = pass_.job.names.find(label)) return std::move(found->value);
    pass_.fault(cursor_.span_since(start), fmt::format("there is no anonymous label for this {} it",
                                                       label.forward ? "below" : "above"));
    return Value::unknown();
  }

  Cursor& cursor_;
  Pass& pass_;
  const Dialect& dialect_;
  int depth_ = 0;
};

}  // namespace

Value evaluate(Cursor& cursor, Pass& pass) { return Evaluator(cursor, pass).expression(); }

Value evaluate_number(Cursor& cursor, Pass& pass) {
  const std::size_t start = cursor.position();
  Value value = evaluate(cursor, pass);
  if (!value.list) return value;
  pass.fault(cursor.span_since(start), "expected one number here, not a list or a string");
  return Value::unknown();
}

std::int64_t evaluate_within(Cursor& cursor, Pass& pass, std::int64_t low, std::int64_t high) {
  const std::size_t start = cursor.position();
  const Value value = evaluate_number(cursor, pass);
  const std::int64_t whole = to_whole(value.number);
  if (!value.known) return low;
  if (whole >= low && whole <= high) return whole;
  pass.fault(cursor.span_since(start),
             fmt::format("this is {}, but it must be from {} to {}", whole, low, high));
  return low;
}

Anonymous take_anonymous(Cursor& cursor) {
  const Sign sign = cursor.take().sign;
  Anonymous label{sign == "+"};
  while (!cursor.peek().spaced && cursor.accept(sign)) ++label.length;
  return label;
}

}  // namespace demoscope::c64::assembling
