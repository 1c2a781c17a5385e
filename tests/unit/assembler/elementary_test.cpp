#include "c64/assembler/elementary.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <random>
#include <string>

#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

TEST(Elementary, EachGivesTheNearestDouble) {
  // The x87's own sine knows only 66 bits of pi, and is then no judge.
  const volatile long double half_turn = std::numbers::pi;
  if (double(std::sin(half_turn)) != 1.2246467991473532e-16) {
    GTEST_SKIP() << "this library's long double is not exact enough";
  }
  std::mt19937 random(1);
  const auto expect_nearest = [](const char* name, double x, double ours, long double finer) {
    const double gap = std::abs(std::nextafter(ours, 2 * ours) - ours);
    // A long double has at least 11 more bits, of which the last few may be wrong.
    EXPECT_LE(std::abs(ours - finer), 0.503L * gap) << name << " of " << x;
  };
  for (int trial = 0; trial < 2000; ++trial) {
    const double unit = std::uniform_real_distribution(-1.0, 1.0)(random);
    const double x = trial < 720 ? (trial - 360) * std::numbers::pi / 180 + 1e-300
                                 : std::ldexp(unit, trial % 40 - 31);
    const long double wide = x;
    const double size = std::abs(x);
    expect_nearest("sin", x, elementary::sin(x), std::sin(wide));
    expect_nearest("cos", x, elementary::cos(x), std::cos(wide));
    expect_nearest("tan", x, elementary::tan(x), std::tan(wide));
    expect_nearest("asin", unit, elementary::asin(unit), std::asin(1.0L * unit));
    expect_nearest("acos", unit, elementary::acos(unit), std::acos(1.0L * unit));
    expect_nearest("atan", x, elementary::atan(x), std::atan(wide));
    expect_nearest("atan2", x, elementary::atan2(x, unit), std::atan2(wide, unit));
    expect_nearest("exp", x, elementary::exp(x), std::exp(wide));
    expect_nearest("expm1", x, elementary::expm1(x), std::expm1(wide));
    expect_nearest("log", x, elementary::log(size), std::log(std::abs(wide)));
    expect_nearest("log1p", x, elementary::log1p(size), std::log1p(std::abs(wide)));
    expect_nearest("log10", x, elementary::log10(size), std::log10(std::abs(wide)));
    expect_nearest("pow", x, elementary::pow(size, unit), std::pow(std::abs(wide), unit));
    expect_nearest("sinh", x, elementary::sinh(x), std::sinh(wide));
    expect_nearest("cosh", x, elementary::cosh(x), std::cosh(wide));
    expect_nearest("tanh", x, elementary::tanh(x), std::tanh(wide));
    expect_nearest("cbrt", x, elementary::cbrt(x), std::cbrt(wide));
    expect_nearest("hypot", x, elementary::hypot(x, unit), std::hypot(wide, unit));
  }
}

TEST(Elementary, EverySystemGivesTheSameBits) {
  std::string bits;
  for (int step = 1; step <= 2000; ++step) {
    const double x = (step - 720) * std::numbers::pi / 180;
    const double unit = step / 2001.0;
    for (const double each :
         {elementary::sin(x), elementary::cos(x), elementary::tan(x), elementary::asin(unit),
          elementary::acos(unit), elementary::atan2(x, unit), elementary::exp(x),
          elementary::log(unit), elementary::log10(unit), elementary::pow(unit, x),
          elementary::tanh(x), elementary::cbrt(x), elementary::hypot(x, unit)}) {
      bits += std::to_string(std::bit_cast<std::uint64_t>(each));
    }
  }
  EXPECT_EQ(stable_hash(bits), 0xac5b14eccbb86ad9U);
}

TEST(Elementary, ExactAndSpecialAnswersStaySo) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  EXPECT_EQ(elementary::pow(2, 52), 0x1p52);
  EXPECT_EQ(elementary::pow(-3, 5), -243);
  EXPECT_EQ(elementary::pow(1, 1e308), 1);
  EXPECT_EQ(elementary::pow(0, 0), 1);
  EXPECT_EQ(elementary::pow(10, 400), kInfinity);
  EXPECT_EQ(elementary::log10(1000), 3);
  EXPECT_EQ(elementary::cbrt(-27), -3);
  EXPECT_EQ(elementary::hypot(0x3p600, 0x4p600), 0x5p600);
  EXPECT_EQ(elementary::asin(1), std::numbers::pi / 2);
  EXPECT_EQ(elementary::atan(kInfinity), std::numbers::pi / 2);
  EXPECT_EQ(elementary::tanh(kInfinity), 1);
  EXPECT_EQ(elementary::cos(0), 1);
  EXPECT_EQ(elementary::log(0), -kInfinity);
  EXPECT_TRUE(std::isnan(elementary::acos(2)));
}

}  // namespace
}  // namespace demoscope::c64
