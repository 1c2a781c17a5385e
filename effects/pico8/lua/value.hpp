// A Lua value is 64 bits: a type above a 32-bit payload. A number's type is 0, so that arithmetic
// checks two operands with one test. Objects are offsets into the heap, never pointers, and strings
// are interned, so two values are equal exactly when their bits are.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pico8/hardware/fixed.hpp"

namespace demoscope::pico8::lua {

enum class Type : std::uint32_t {
  number,
  nil,
  false_,
  true_,
  native,  ///< The payload counts through the built-in functions.
  // The rest live in the heap.
  string,
  table,
  closure,
  iterator,  ///< The function that `all` returns.
  coroutine,
  box,  ///< Holds a local that closures share and change. A cart never sees one.
};

class Value {
 public:
  /// Left unset, so that large arrays of values cost nothing until they are used.
  Value() = default;
  constexpr Value(Type type, std::uint32_t payload)
      : bits_(std::uint64_t{static_cast<std::uint32_t>(type)} << 32 | payload) {}

  static constexpr Value nil() { return {Type::nil, 0}; }
  static constexpr Value boolean(bool truth) { return {truth ? Type::true_ : Type::false_, 0}; }
  static constexpr Value number(Raw raw) { return {Type::number, static_cast<std::uint32_t>(raw)}; }
  static constexpr Value whole(int whole) { return number(kFixedPoint.from_whole(whole)); }

  [[nodiscard]] constexpr Type type() const { return static_cast<Type>(bits_ >> 32); }
  [[nodiscard]] constexpr std::uint32_t payload() const {
    return static_cast<std::uint32_t>(bits_);
  }
  [[nodiscard]] constexpr Raw raw() const { return static_cast<Raw>(bits_); }
  [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }

  [[nodiscard]] constexpr bool is(Type wanted) const { return type() == wanted; }
  [[nodiscard]] constexpr bool is_number() const { return is(Type::number); }
  [[nodiscard]] constexpr bool is_nil() const { return is(Type::nil); }
  [[nodiscard]] constexpr bool is_object() const { return type() >= Type::string; }
  [[nodiscard]] constexpr bool is_function() const {
    return is(Type::native) || is(Type::closure) || is(Type::iterator);
  }
  [[nodiscard]] constexpr bool truthy() const { return !is(Type::nil) && !is(Type::false_); }

  bool operator==(const Value&) const = default;

 private:
  std::uint64_t bits_;
};

template <typename... Values>
constexpr bool all_numbers(Values... values) {
  return (values.bits() | ...) >> 32 == 0;
}

std::string_view type_name(Value value);
/// The number that a string spells.
std::optional<Fixed> number_in(std::string_view text);

/// A run-time error in a cart. The virtual machine adds where it happened.
struct Fault {
  std::string message;  ///< In P8SCII.
  bool fatal = false;   ///< Not even a coroutine can outlive it.
};

}  // namespace demoscope::pico8::lua
