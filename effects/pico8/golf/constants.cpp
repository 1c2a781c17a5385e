#include "pico8/golf/constants.hpp"

#include <array>

#include "pico8/golf/facts.hpp"
#include "pico8/vm/arithmetic.hpp"

namespace demoscope::pico8::golf {
namespace {

/// For code that is handed the hardware, but is pure and so never looks at it.
Hardware& unused_hardware() {
  static Hardware hardware;
  return hardware;
}

Node calculated(lua::Op op, const Node& a, const Node& b) {
  return make_number(lua::calculate(op, {a.number}, {b.number}, unused_hardware().memory).raw);
}

std::optional<Node> value_of_unary(Symbol operation, const Node& a) {
  if (operation == Symbol::not_) return make_boolean(!is_truthy(a));
  if (operation == Symbol::hash && a.is(Kind::string)) {
    return make_number(Fixed::from_int(static_cast<int>(a.text.size())).raw);
  }
  if (!a.is(Kind::number) || (operation != Symbol::minus && operation != Symbol::tilde)) return {};
  return calculated(operation == Symbol::minus ? lua::Op::negate : lua::Op::bit_not, a, a);
}

std::optional<Node> value_of_binary(Symbol operation, const Node& a, const Node& b) {
  if (operation == Symbol::and_ || operation == Symbol::or_) {
    return is_truthy(a) == (operation == Symbol::and_) ? b : a;
  }
  if (operation == Symbol::equal || operation == Symbol::not_equal) {
    return make_boolean((a == b) == (operation == Symbol::equal));
  }
  if (operation == Symbol::concat) {
    if (!a.is(Kind::string) || !b.is(Kind::string)) return {};
    return Node{.kind = Kind::string, .text = a.text + b.text};
  }
  if (!a.is(Kind::number) || !b.is(Kind::number)) return {};
  switch (operation) {
    case Symbol::less: return make_boolean(a.number < b.number);
    case Symbol::less_equal: return make_boolean(a.number <= b.number);
    case Symbol::greater: return make_boolean(a.number > b.number);
    case Symbol::greater_equal: return make_boolean(a.number >= b.number);
    default:
      // The two lists of operators are in one order.
      return calculated(
          static_cast<lua::Op>(static_cast<int>(operation) - static_cast<int>(Symbol::plus)), a, b);
  }
}

std::optional<Node> value_of_call(const Node& call) {
  if (call.builtin == nullptr || !call.builtin->effects.pure()) return {};
  const lua::Shortcut* body = number_body(*call.builtin);
  std::array<Fixed, 3> numbers{};
  if (body == nullptr || call.parts.size() > numbers.size() + 1) return {};
  for (std::size_t at = 1; at < call.parts.size(); ++at) {
    const std::optional<Node> argument = constant_value(call.parts[at]);
    if (!argument || !argument->is(Kind::number)) return {};
    numbers.at(at - 1) = {argument->number};
  }
  return make_number(body->function(unused_hardware(), numbers.data()).raw);
}

}  // namespace

bool is_truthy(const Node& literal) {
  return !literal.is(Kind::nil) && (!literal.is(Kind::boolean) || literal.number != 0);
}

std::optional<Node> constant_value(const Node& expression) {
  if (expression.is_literal()) return expression;
  if (expression.is(Kind::call)) return value_of_call(expression);
  if (!expression.is(Kind::unary) && !expression.is(Kind::binary)) return {};
  const std::optional<Node> last = constant_value(expression.parts.back());
  if (!last) return {};
  if (expression.is(Kind::unary)) return value_of_unary(expression.operation, *last);
  const std::optional<Node> first = constant_value(expression.parts[0]);
  return first ? value_of_binary(expression.operation, *first, *last) : std::nullopt;
}

}  // namespace demoscope::pico8::golf
