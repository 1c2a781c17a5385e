// The console's one number type: 32 bits, of which 16 are fraction.
//
// Every operation is defined for every input and gives the console's bits. Sums and products wrap;
// quotients saturate.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <limits>
#include <string>

#include "core/number.hpp"

namespace demoscope::pico8 {

struct Fixed {
  static constexpr Raw kOne = 0x10000;
  static constexpr Raw kLargest = std::numeric_limits<Raw>::max();

  Raw raw = 0;

  static constexpr Fixed from_bits(std::uint32_t bits) { return {static_cast<Raw>(bits)}; }
  /// Wraps, so 0xffff is -1.
  static constexpr Fixed from_int(int whole) {
    return from_bits(static_cast<std::uint32_t>(whole) << 16);
  }

  [[nodiscard]] constexpr std::uint32_t bits() const { return static_cast<std::uint32_t>(raw); }
  /// Rounds down, as every coordinate and index does.
  [[nodiscard]] constexpr int to_int() const { return raw >> 16; }
  [[nodiscard]] constexpr double to_double() const { return kFixedPoint.to_double(raw); }
  [[nodiscard]] constexpr bool is_whole() const { return (raw & 0xffff) == 0; }

  constexpr auto operator<=>(const Fixed&) const = default;
};

constexpr Fixed operator+(Fixed a, Fixed b) { return Fixed::from_bits(a.bits() + b.bits()); }
constexpr Fixed operator-(Fixed a, Fixed b) { return Fixed::from_bits(a.bits() - b.bits()); }
constexpr Fixed operator-(Fixed a) { return Fixed::from_bits(0U - a.bits()); }
constexpr Fixed operator*(Fixed a, Fixed b) {
  return {static_cast<Raw>((std::int64_t{a.raw} * b.raw) >> 16)};
}

constexpr Fixed operator/(Fixed a, Fixed b) {
  if (b.raw == 0) [[unlikely]] {
    return {a.raw < 0 ? -Fixed::kLargest : Fixed::kLargest};
  }
  const std::int64_t quotient = std::int64_t{a.raw} * Fixed::kOne / b.raw;
  if (quotient > Fixed::kLargest || quotient < -Fixed::kLargest) [[unlikely]] {
    if (b.raw == Fixed::kOne) return a;
    return {quotient < 0 ? -Fixed::kLargest : Fixed::kLargest};
  }
  return {static_cast<Raw>(quotient)};
}

/// Never negative, whatever the signs; 0 when `b` is.
constexpr Fixed operator%(Fixed a, Fixed b) {
  const std::uint32_t size = b.raw < 0 ? 0U - b.bits() : b.bits();
  if ((size & (size - 1)) == 0) return Fixed::from_bits(size == 0 ? 0 : a.bits() & (size - 1));
  const Raw remainder = a.raw % static_cast<Raw>(size);
  return {remainder < 0 ? remainder + static_cast<Raw>(size) : remainder};
}

constexpr Fixed operator&(Fixed a, Fixed b) { return {a.raw & b.raw}; }
constexpr Fixed operator|(Fixed a, Fixed b) { return {a.raw | b.raw}; }
constexpr Fixed operator^(Fixed a, Fixed b) { return {a.raw ^ b.raw}; }
constexpr Fixed operator~(Fixed a) { return {~a.raw}; }

constexpr Fixed floor(Fixed a) { return {a.raw & ~0xffff}; }
constexpr Fixed ceil(Fixed a) { return -floor(-a); }
/// The operator `\`.
constexpr Fixed floor_divide(Fixed a, Fixed b) { return floor(a / b); }
constexpr Fixed abs(Fixed a) {
  const std::uint32_t size = a.raw < 0 ? 0U - a.bits() : a.bits();
  return Fixed::from_bits(size - (size >> 31));  // -32768 has no opposite.
}
constexpr Fixed sign(Fixed a) { return Fixed::from_int(a.raw < 0 ? -1 : 1); }
constexpr Fixed middle(Fixed a, Fixed b, Fixed c) {
  return {std::max(std::min(a.raw, b.raw), std::min(std::max(a.raw, b.raw), c.raw))};
}

/// Left by `places`, or right with zeros if that is negative.
constexpr Fixed shift_bits(Fixed a, int places) {
  if (places <= -32 || places >= 32) return {};
  return Fixed::from_bits(places < 0 ? a.bits() >> -places : a.bits() << places);
}
/// The same, with copies of the sign in place of those zeros.
constexpr Fixed shift_signed(Fixed a, int places) {
  return places < 0 ? Fixed{a.raw >> std::min(-places, 31)} : shift_bits(a, places);
}
constexpr Fixed shift_left(Fixed a, Fixed count) { return shift_signed(a, count.to_int()); }
constexpr Fixed shift_right_logical(Fixed a, Fixed count) { return shift_bits(a, -count.to_int()); }
constexpr Fixed shift_right(Fixed a, Fixed count) { return shift_signed(a, -count.to_int()); }
constexpr Fixed rotate_left(Fixed a, Fixed count) {
  return Fixed::from_bits(std::rotl(a.bits(), count.to_int() & 31));
}
constexpr Fixed rotate_right(Fixed a, Fixed count) {
  return Fixed::from_bits(std::rotr(a.bits(), count.to_int() & 31));
}

/// The console's table has 4,096 steps to a quarter turn, and takes the nearest. This is all four
/// quarters, so that a look-up needs no mirroring.
extern const std::array<Raw, 0x4000> kSines;

/// Angles are in turns, and the sine is upside down to suit a screen whose y grows downwards.
inline Fixed sin(Fixed turns) { return {kSines[(turns.bits() + 2) >> 2 & 0x3fff]}; }
inline Fixed cos(Fixed turns) { return sin(turns - Fixed{0x4000}); }

Fixed atan2(Fixed dx, Fixed dy);
/// 0 for a negative number.
Fixed sqrt(Fixed a);
Fixed pow(Fixed base, Fixed exponent);

/// What `tostr` gives: rounded to four decimals, with no trailing zeros.
std::string to_text(Fixed a);
/// All 32 bits, as `0x0012.8000`.
std::string to_hex_text(Fixed a);

/// The generator behind `rnd`, laid out as in the console's memory.
struct Random {
  std::uint32_t a = 0;
  std::uint32_t b = 0;

  static constexpr Random seeded(Fixed seed) {
    const std::uint32_t bits = seed.bits() & 0x7fffffff;
    const std::uint32_t start = bits == 0 ? 0xdeadbeef : bits;
    Random random{start ^ 0xbead29ba, start};
    for (int turn = 0; turn < 32; ++turn) random.step();
    return random;
  }

  constexpr void step() {
    a = std::rotl(a, 16) + b;
    b += a;
  }

  /// From 0 up to `limit`, whose bits are taken as unsigned.
  constexpr Fixed below(Fixed limit) {
    step();
    return Fixed::from_bits(limit.raw == 0 ? 0 : a % limit.bits());
  }
};

}  // namespace demoscope::pico8
