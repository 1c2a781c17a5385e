#include "pico8/hardware/fixed.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace demoscope::pico8 {
namespace {

/// `curve` at 0, 1, 2 and so on, rounded to 16.16.
template <std::size_t kSize>
std::array<Raw, kSize> tabulate(double (*curve)(double)) noexcept {
  std::array<Raw, kSize> table{};
  for (std::size_t index = 0; index < kSize; ++index) {
    table[index] = static_cast<Raw>(std::lround(Fixed::kOne * curve(static_cast<double>(index))));
  }
  return table;
}

/// The angle, in turns, of each slope from 0 to 1.
const auto kArcTangent =
    tabulate<2049>([](double index) { return std::atan(index / 2048) / (2 * std::numbers::pi); });

Fixed work_out_power(Fixed base, Fixed exponent) {
  constexpr Fixed kUnit{Fixed::kOne};
  if (exponent.raw < 0) {
    base = kUnit / base;
    exponent = abs(exponent);
  }
  // Each whole bit of the exponent is a squaring, and each fraction bit a square root.
  Fixed result = kUnit;
  Fixed square = base;
  for (int whole = exponent.to_int(); whole != 0; whole >>= 1, square = square * square) {
    if ((whole & 1) != 0) result = result * square;
  }
  Fixed root = base;
  for (Raw fraction = exponent.raw & 0xffff; fraction != 0; fraction = (fraction << 1) & 0xffff) {
    root = sqrt(root);
    if ((fraction & 0x8000) != 0) result = result * root;
  }
  return result;
}

}  // namespace

const std::array<Raw, 0x4000> kSines = []() noexcept {
  const auto quarter =
      tabulate<0x1001>([](double index) { return std::sin(index * std::numbers::pi / 0x2000); });
  std::array<Raw, 0x4000> all{};
  for (std::size_t index = 0; index < 0x2000; ++index) {
    all[0x2000 + index] = quarter[std::min(index, 0x2000 - index)];
    all[index] = -all[0x2000 + index];
  }
  return all;
}();

Fixed atan2(Fixed dx, Fixed dy) {
  const std::int64_t across = std::abs(std::int64_t{dx.raw});
  const std::int64_t down = std::abs(std::int64_t{dy.raw});
  Raw angle = 0x4000;
  if (down > across) {
    angle -= kArcTangent[(across << 11) / down];
  } else if (across != 0) {
    angle = kArcTangent[(down << 11) / across];
  }
  if (dx.raw < 0) angle = 0x8000 - angle;
  // The console negates dy, so -32768, which has no opposite, points down the screen.
  return {(-dy).raw < 0 ? -angle & 0xffff : angle};
}

Fixed sqrt(Fixed a) {
  // A double holds all 47 bits, and its root is too accurate to cross a whole number.
  return {a.raw <= 0 ? 0 : static_cast<Raw>(std::sqrt(static_cast<double>(a.raw) * Fixed::kOne))};
}

Fixed pow(Fixed base, Fixed exponent) {
  if (exponent.is_whole()) return work_out_power(base, exponent);
  // Sixteen roots in a row are slow, and carts raise the same few numbers again and again.
  struct Known {
    Fixed base;
    Fixed exponent;
    Fixed power;
  };
  thread_local std::array<Known, 1024> powers;
  Known& known = powers[(base.bits() + exponent.bits()) * 0x9e3779b1 >> 22];
  if (known.base != base || known.exponent != exponent) {
    known = {base, exponent, work_out_power(base, exponent)};
  }
  return known.power;
}

std::string to_text(Fixed a) {
  if (a.is_whole()) return std::to_string(a.to_int());
  std::string text = fmt::format("{:.4f}", a.to_double());
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string to_hex_text(Fixed a) {
  return fmt::format("0x{:04x}.{:04x}", a.bits() >> 16, a.bits() & 0xffff);
}

}  // namespace demoscope::pico8
