#include "c64/assembler/elementary.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace demoscope::c64::elementary {
namespace {

/// The sum of two numbers, of which `high` is the nearest double.
struct Wide {
  double high = 0;
  double low = 0;
};

Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

Wide operator-(Wide a) { return {-a.high, -a.low}; }

Wide operator+(Wide a, Wide b) {
  const Wide highs = exact_sum(a.high, b.high);
  const Wide lows = exact_sum(a.low, b.low);
  const Wide most = exact_sum(highs.high, highs.low + lows.high);
  return exact_sum(most.high, most.low + lows.low);
}

Wide operator-(Wide a, Wide b) { return a + -b; }

Wide operator*(Wide a, Wide b) {
  const double product = a.high * b.high;
  return exact_sum(product, std::fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  return exact_sum(quotient, (a - b * Wide{quotient}).high / b.high);
}

Wide scaled(Wide a, int twos) { return {std::ldexp(a.high, twos), std::ldexp(a.low, twos)}; }

Wide root_of(Wide a) {
  const Wide root{std::sqrt(a.high)};
  return a.high == 0 ? a : root + (a - root * root) / scaled(root, 1);
}

constexpr Wide kUnit{1};
constexpr Wide kLn2{std::numbers::ln2, 2.3190468138462996e-17};
constexpr std::array kQuarterTurn{std::numbers::pi / 2, 6.123233995736766e-17,
                                  -1.4973849048591698e-33};
constexpr double kLargestAngle = 1e15;

/// 1/first! + x/(first + stride)! + x²/(first + 2 stride)! and so on, for a small x.
Wide taylor(Wide x, int first, int stride) {
  constexpr int kLast = 26;
  static const auto kInverses = [] {
    std::array<Wide, kLast + 1> inverses{kUnit};
    for (int n = 1; n <= kLast; ++n) inverses[n] = inverses[n - 1] / Wide{double(n)};
    return inverses;
  }();
  // Later terms are so small that a double holds all that they add.
  constexpr int kLastWide = 9;
  int n = kLast - (kLast - first) % stride;
  Wide sum;
  for (; n > kLastWide; n -= stride) sum.high = sum.high * x.high + kInverses[n].high;
  for (; n >= first; n -= stride) sum = sum * x + kInverses[n];
  return sum;
}

/// The sine of the angle that is `quarters` of a turn further on.
Wide sine_of(double angle, int quarters) {
  const double turned = std::round(angle / kQuarterTurn[0]);
  Wide rest{angle};
  for (const double part : kQuarterTurn) rest = rest - Wide{turned} * Wide{part};
  quarters += int(std::fmod(turned, 4)) + 4;
  const Wide square = -(rest * rest);
  const Wide size = quarters % 2 == 0 ? rest * taylor(square, 1, 2) : taylor(square, 0, 2);
  return quarters % 4 < 2 ? size : -size;
}

/// One step of Newton's method doubles the good bits of the `rough` answer.
Wide angle_of(Wide y, Wide x, double rough) {
  const Wide sine = sine_of(rough, 0);
  const Wide cosine = sine_of(rough, 1);
  return Wide{rough} + (y * cosine - x * sine) / (x * cosine + y * sine);
}

Wide other_side(double side) { return root_of(kUnit - Wide{side} * Wide{side}); }

Wide exponential(Wide x) {
  const double twos = std::round(x.high / kLn2.high);
  return scaled(taylor(x - Wide{twos} * kLn2, 0, 1), int(twos));
}

Wide exponential_less_one(double x) {
  return std::abs(x) < 0.3 ? Wide{x} * taylor({x}, 1, 1) : exponential({x}) - kUnit;
}

Wide logarithm(Wide x) {
  constexpr int kLastPower = 41;
  const int twos = std::ilogb(x.high / std::numbers::sqrt2) + 1;
  const Wide near_one = scaled(x, -twos);
  const Wide ratio = (near_one - kUnit) / (near_one + kUnit);
  const Wide square = ratio * ratio;
  Wide sum;
  for (int n = kLastPower; n > 0; n -= 2) sum = sum * square + Wide{2} / Wide{double(n)};
  return Wide{double(twos)} * kLn2 + ratio * sum;
}

/// The library's answer stands where all agree on it, or it is of no use: where it is zero, tiny,
/// infinite or no number, or an argument is.
template <typename Precise>
double refined(double rough, bool usual_arguments, Precise precise) {
  if (!std::isnormal(rough) || !usual_arguments) return rough;
  const double better = precise().high;
  return std::isnormal(better) ? better : rough;
}

bool is_angle(double x) { return std::abs(x) < kLargestAngle; }
bool is_exponent(double x) { return std::abs(x) < 700; }

}  // namespace

double sin(double x) {
  return refined(std::sin(x), is_angle(x), [=] { return sine_of(x, 0); });
}

double cos(double x) {
  return refined(std::cos(x), is_angle(x), [=] { return sine_of(x, 1); });
}

double tan(double x) {
  return refined(std::tan(x), is_angle(x), [=] { return sine_of(x, 0) / sine_of(x, 1); });
}

double asin(double x) {
  const double rough = std::asin(x);
  return refined(rough, true, [=] { return angle_of({x}, other_side(x), rough); });
}

double acos(double x) {
  const double rough = std::acos(x);
  return refined(rough, true, [=] { return angle_of(other_side(x), {x}, rough); });
}

double atan(double x) { return atan2(x, 1); }

double atan2(double y, double x) {
  const double rough = std::atan2(y, x);
  return refined(rough, std::isnormal(x) && std::isnormal(y),
                 [=] { return angle_of({y}, {x}, rough); });
}

double exp(double x) {
  return refined(std::exp(x), is_exponent(x), [=] { return exponential({x}); });
}

double expm1(double x) {
  return refined(std::expm1(x), is_exponent(x), [=] { return exponential_less_one(x); });
}

double log(double x) {
  return refined(std::log(x), std::isnormal(x), [=] { return logarithm({x}); });
}

double log1p(double x) {
  return refined(std::log1p(x), true, [=] { return logarithm(exact_sum(1, x)); });
}

double log10(double x) {
  return refined(std::log10(x), std::isnormal(x), [=] { return logarithm({x}) / logarithm({10}); });
}

double pow(double base, double power) {
  const double rough = std::pow(base, power);
  return refined(rough, std::isnormal(base) && std::isnormal(power), [=] {
    const Wide size = exponential(Wide{power} * logarithm({std::abs(base)}));
    return rough < 0 ? -size : size;
  });
}

double sinh(double x) {
  return refined(std::sinh(x), is_exponent(x),
                 [=] { return scaled(exponential_less_one(x) - exponential_less_one(-x), -1); });
}

double cosh(double x) {
  return refined(std::cosh(x), is_exponent(x),
                 [=] { return scaled(exponential({x}) + exponential({-x}), -1); });
}

double tanh(double x) {
  return refined(std::tanh(x), is_exponent(2 * x), [=] {
    const Wide rise = exponential_less_one(2 * x);
    return rise / (rise + Wide{2});
  });
}

double cbrt(double x) {
  const Wide rough{std::cbrt(x)};
  return refined(rough.high, std::isnormal(x), [=] {
    const Wide square = rough * rough;
    return rough - (square * rough - Wide{x}) / (Wide{3} * square);
  });
}

double hypot(double x, double y) {
  const double rough = std::hypot(x, y);
  return refined(rough, true, [=] {
    const int twos = std::ilogb(rough);
    const Wide across = scaled({x}, -twos);
    const Wide up = scaled({y}, -twos);
    return scaled(root_of(across * across + up * up), twos);
  });
}

}  // namespace demoscope::c64::elementary
