#include "c64/assembler/operators.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "c64/assembler/elementary.hpp"
#include "c64/assembler/limits.hpp"

namespace demoscope::c64::assembling {
namespace {

double whole_quotient(double left, double right, const Dialect& dialect) {
  return dialect.expressions.division_rounds_down ? std::floor(left / right)
                                                  : std::trunc(left / right);
}

double compute(Operation operation, double left, double right, bool real, const Dialect& dialect) {
  const auto bits = [](std::int64_t whole) { return static_cast<double>(whole); };
  using enum Operation;
  switch (operation) {
    case add: return left + right;
    case subtract: return left - right;
    case multiply: return left * right;
    case divide: return real ? left / right : whole_quotient(left, right, dialect);
    case divide_whole: return std::trunc(left / right);
    case remainder: return left - right * whole_quotient(left, right, dialect);
    case power:
      return real ? elementary::pow(left, right) : std::trunc(elementary::pow(left, right));
    case shift_left: return std::floor(std::trunc(left) * std::exp2(std::trunc(right)));
    case shift_right_unsigned: left = bits(to_whole(left) & 0xffffffff); [[fallthrough]];
    case shift_right: return std::floor(std::trunc(left) / std::exp2(std::trunc(right)));
    case bit_and: return bits(to_whole(left) & to_whole(right));
    case bit_xor: return bits(to_whole(left) ^ to_whole(right));
    case bit_or: return bits(to_whole(left) | to_whole(right));
    case less: return left < right;
    case less_or_equal: return left <= right;
    case greater: return left > right;
    case greater_or_equal: return left >= right;
    case equal: return left == right;
    case unequal: return left != right;
    case both: return left != 0 && right != 0;
    case either: return left != 0 || right != 0;
    case gate: return left == 0 ? 0 : right;
    case least: return std::min(left, right);
    case greatest: return std::max(left, right);
    case logical_and: return left == 0 ? left : right;
    default: return left != 0 ? left : right;
  }
}

Value checked(Value value, SourceSpan span, Pass& pass) {
  pass.spend(value.items.size(), span);
  if (value.items.size() > kLongestList) {
    pass.fail(span, fmt::format("a list may hold at most {} items", kLongestList));
  }
  const auto numbers = value.numbers();
  if (std::all_of(numbers.begin(), numbers.end(),
                  [](double each) { return std::isfinite(each); })) {
    return value;
  }
  pass.fault(span, "this divides by zero, or has no finite result");
  return Value::unknown();
}

Value joined(std::span<const double> first, std::span<const double> second, bool real) {
  Value value{.real = real, .list = true, .items = {first.begin(), first.end()}};
  value.items.insert(value.items.end(), second.begin(), second.end());
  return value;
}

struct Function {
  Sign name;
  double (*compute)(double);
  bool real;  ///< Whether the result may have a fraction.
};

const Function* find_function(Sign name) {
  using std::numbers::pi;
  static constexpr auto kFunctions = std::to_array<Function>({
      {"sin", elementary::sin, true},
      {"cos", elementary::cos, true},
      {"tan", elementary::tan, true},
      {"asin", elementary::asin, true},
      {"acos", elementary::acos, true},
      {"atan", elementary::atan, true},
      {"arcsin", elementary::asin, true},
      {"arccos", elementary::acos, true},
      {"arctan", elementary::atan, true},
      {"sqrt", [](double x) { return std::sqrt(x); }, true},
      {"exp", elementary::exp, true},
      {"log", elementary::log, true},
      {"log10", elementary::log10, true},
      {"cbrt", elementary::cbrt, true},
      {"frac", [](double x) { return x - std::trunc(x); }, true},
      {"sign", [](double x) { return double((x > 0) - (x < 0)); }, false},
      {"rad", [](double x) { return x * pi / 180; }, true},
      {"deg", [](double x) { return x * 180 / pi; }, true},
      {"float", [](double x) { return x; }, true},
      {"round", [](double x) { return std::round(x); }, true},
      {"floor", [](double x) { return std::floor(x); }, true},
      {"ceil", [](double x) { return std::ceil(x); }, true},
      {"trunc", [](double x) { return std::trunc(x); }, true},
      {"int", [](double x) { return std::trunc(x); }, false},
      {"addr", [](double x) { return std::trunc(x); }, false},
      {"address", [](double x) { return std::trunc(x); }, false},
  });
  const auto* const found = std::find_if(kFunctions.begin(), kFunctions.end(),
                                         [&](const Function& each) { return each.name == name; });
  return found == kFunctions.end() ? nullptr : found;
}

/// `range(end)`, `range(start, end)` or `range(start, end, step)`.
Value make_range(std::span<const Value> arguments) {
  const std::int64_t end = to_whole(arguments[arguments.size() == 1 ? 0 : 1].number);
  const std::int64_t step = arguments.size() == 3 ? to_whole(arguments[2].number) : 1;
  Value range{.list = true};
  for (std::int64_t item = arguments.size() == 1 ? 0 : to_whole(arguments[0].number);
       (step < 0 ? item > end : item < end) && range.items.size() <= kLongestList; item += step) {
    range.items.push_back(static_cast<double>(item));
  }
  return range;
}

}  // namespace

Value apply(Operation operation, Value operand) {
  using enum Operation;
  if (operation == decimal_text) {
    const std::string digits = std::to_string(to_whole(operand.number));
    return {.known = operand.known, .list = true, .items = {digits.begin(), digits.end()}};
  }
  for (double& number : operand.numbers()) {
    const std::int64_t whole = to_whole(number);
    switch (operation) {
      case negate: number = -number; break;
      case invert: number = static_cast<double>(~whole); break;
      case logical_not: number = number == 0; break;
      case low_byte: number = static_cast<std::uint8_t>(whole); break;
      case high_byte: number = static_cast<std::uint8_t>(whole >> 8); break;
      case bank_byte: number = static_cast<std::uint8_t>(whole >> 16); break;
      case low_word: number = static_cast<std::uint16_t>(whole); break;
      case swapped_word:
        number = static_cast<double>((whole & 0xff) << 8 | (whole >> 8 & 0xff));
        break;
      default: break;
    }
  }
  operand.text = 0;
  operand.inverted = operation == invert;
  operand.real = operand.real && operation <= negate;
  operand.wide = operand.wide && operation < low_byte;
  return operand;
}

Value apply(Operation operation, Value left, Value right, SourceSpan span, Pass& pass) {
  using enum Operation;
  if (!left.known || !right.known) return Value::unknown();
  const bool real = left.real || right.real;
  const bool lists = left.list && right.list;
  const bool joinable = lists || (left.text != 0 && right.text != 0 && (left.list || right.list));
  if (operation == join ||
      (operation == add && joinable && pass.dialect().expressions.plus_joins_lists)) {
    return checked(joined(left.numbers(), right.numbers(), real), span, pass);
  }
  if (operation == repeat) {
    Value all{.real = left.real, .list = true};
    for (double count = right.number;
         count >= 1 && !left.numbers().empty() && all.items.size() <= kLongestList; --count) {
      all.items.insert(all.items.end(), left.numbers().begin(), left.numbers().end());
    }
    return checked(std::move(all), span, pass);
  }
  if (lists && (operation == equal || operation == unequal)) {
    return Value::of((left.items == right.items) == (operation == equal));
  }
  if (lists && left.items.size() != right.items.size()) {
    pass.fault(span, "these lists differ in length");
    return Value::unknown();
  }

  Value result = right.list ? right : left;
  const auto numbers = result.numbers();
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    numbers[at] = compute(operation, left.numbers()[left.list ? at : 0],
                          right.numbers()[right.list ? at : 0], real, pass.dialect());
  }
  result.text = 0;
  result.real = real && (operation <= subtract || operation >= least) && operation != divide_whole;
  result.wide = left.wide || right.wide;
  result.inverted = left.inverted || right.inverted;
  return checked(std::move(result), span, pass);
}

Value call(const Lexeme& function, std::vector<Value> arguments, Pass& pass) {
  if (function.sign == "pow" && arguments.size() == 2) {
    arguments[0].real = true;
    return apply(Operation::power, arguments[0], arguments[1], function.span, pass);
  }
  const Function* const found = find_function(function.sign);
  const bool range = function.sign == "range";
  if (found == nullptr && !range && function.sign != "len" && function.sign != "abs") {
    // The source may define it further on.
    pass.fault(function.span,
               fmt::format("the function '{}' is not supported", pass.text(function)));
    return Value::unknown();
  }
  if (arguments.empty() || arguments.size() > (range ? 3 : 1)) {
    pass.fail(function.span, fmt::format("'{}' takes {}", pass.text(function),
                                         range ? "one to three values" : "one value"));
  }
  if (std::any_of(arguments.begin(), arguments.end(), [](auto& each) { return !each.known; })) {
    return Value::unknown();
  }
  if (range) return checked(make_range(arguments), function.span, pass);

  Value value = std::move(arguments[0]);
  if (function.sign == "len") return Value::of(std::ssize(value.numbers()));
  for (double& number : value.numbers()) {
    number = found == nullptr ? std::abs(number) : found->compute(number);
  }
  value.text = 0;
  if (found != nullptr) value.real = found->real;
  return checked(std::move(value), function.span, pass);
}

}  // namespace demoscope::c64::assembling
