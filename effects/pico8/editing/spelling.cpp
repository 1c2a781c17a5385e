#include "pico8/editing/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace demoscope::pico8 {
namespace {

constexpr std::size_t kPrefixLength = 2;

std::string_view without_sign(std::string_view written) {
  return written.starts_with('-') ? trim(written.substr(1)) : written;
}

bool has_hex_capitals(std::string_view written) {
  return written.starts_with("0X") || written.find_first_of("ABCDEF") != std::string_view::npos;
}

/// `prefix` is `0x` or `0b`, in either case, and `length` the fewest digits before the point.
std::string in_base(std::string_view prefix, std::uint32_t bits, std::size_t length,
                    bool capitals) {
  const bool binary = lower_case(prefix) == "0b";
  const auto digits = [&](std::uint32_t part, std::size_t width) {
    if (binary) return fmt::format("{:0{}b}", part, width);
    return capitals ? fmt::format("{:0{}X}", part, width) : fmt::format("{:0{}x}", part, width);
  };
  std::string text = std::string(prefix) + digits(bits >> kFixedPoint.fraction_bits, length);
  if (const std::uint32_t fraction = bits & (kFixedPoint.one() - 1U)) {
    text += '.' + digits(fraction, kFixedPoint.fraction_bits / (binary ? 1 : 4));
    text.erase(text.find_last_not_of('0') + 1);
  }
  return text;
}

}  // namespace

bool is_decimal_literal(std::string_view written) {
  const std::string start = lower_case(without_sign(written).substr(0, kPrefixLength));
  return start != "0x" && start != "0b";
}

std::string respell_literal(std::string_view written, Raw value) {
  if (written == "true" || written == "false") return value != 0 ? "true" : "false";
  if (written == "TRUE" || written == "FALSE") return value != 0 ? "TRUE" : "FALSE";
  const std::string_view digits = without_sign(written);
  if (is_decimal_literal(written)) {
    return digits.starts_with('.') ? short_decimal(value) : kFixedPoint.decimal(value);
  }
  // 0xffff is how people write -1, so those bits need no sign.
  const bool minus = value < 0 && digits.size() < written.size();
  const auto bits = static_cast<std::uint32_t>(value);
  return fmt::format(
      "{}{}", minus ? "-" : "",
      in_base(digits.substr(0, kPrefixLength), minus ? 0U - bits : bits,
              std::min(digits.find('.'), digits.size()) - kPrefixLength, has_hex_capitals(digits)));
}

std::string short_decimal(Raw value) {
  std::string text = kFixedPoint.decimal(value);
  const std::size_t digits = value < 0 ? 1 : 0;
  return text.compare(digits, 2, "0.") == 0 ? text.erase(digits, 1) : text;
}

std::string short_hex(std::string_view written, Raw value) {
  const std::string_view digits = without_sign(written);
  return in_base(digits.starts_with("0X") ? "0X" : "0x", static_cast<std::uint32_t>(value), 1,
                 has_hex_capitals(digits));
}

}  // namespace demoscope::pico8
