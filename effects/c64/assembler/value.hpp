#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace demoscope::c64::assembling {

/// A number, or a list of numbers, which is also what a string is once it has been encoded.
struct Value {
  double number = 0;  ///< Whole unless `real`, and always finite.
  bool known = true;  ///< False while it depends on a name that has no value yet.
  bool real = false;
  bool wide = false;      ///< An address that takes two bytes even if one would hold it.
  bool inverted = false;  ///< The result of a bitwise not, whose high bits mean nothing.
  bool list = false;
  bool flattened = false;  ///< It was written with lists inside it, whose items are now its own.
  std::vector<double> items;
  /// Of a string that nothing has changed, its text. A name for it is encoded where it is used.
  std::uint32_t text = 0;

  static Value unknown() { return {.known = false}; }
  static Value of(std::int64_t whole) { return {.number = static_cast<double>(whole)}; }

  [[nodiscard]] std::span<const double> numbers() const {
    return list ? std::span(items) : std::span(&number, 1);
  }
  [[nodiscard]] std::span<double> numbers() {
    return list ? std::span(items) : std::span(&number, 1);
  }
  bool operator==(const Value&) const = default;
};

/// Towards zero, and saturated where a double stops being exact.
inline std::int64_t to_whole(double number) {
  return static_cast<std::int64_t>(std::clamp(number, -0x1p53, 0x1p53));
}

}  // namespace demoscope::c64::assembling
