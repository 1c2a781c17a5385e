#pragma once

#include <cstdint>

namespace demoscope::c64 {

/// Eight pixels, or 64, as the two bits of each one's colour number. The top bit is on the left.
template <typename Bits>
struct Planes {
  Bits high = 0;
  Bits low = 0;

  [[nodiscard]] int number_at(int pixel) const {
    const int shift = int(sizeof(Bits)) * 8 - 1 - pixel;
    return int(high >> shift & 1) * 2 + int(low >> shift & 1);
  }
};

/// In hires a set bit is colour 3. In multicolour each pair of bits is two pixels.
constexpr Planes<std::uint8_t> planes_of(std::uint8_t byte, bool multicolour) {
  if (!multicolour) return {byte, byte};
  const unsigned high = byte & 0xaaU;
  const unsigned low = byte & 0x55U;
  return {std::uint8_t(high | high >> 1), std::uint8_t(low | low << 1)};
}

/// The same 64 pixels, seen from `by` further to the right.
constexpr std::uint64_t seen_from(std::uint64_t pixels, int by) {
  if (by <= -64 || by >= 64) return 0;
  return by < 0 ? pixels >> -by : pixels << by;
}

/// Those of 64 pixels that are from `from` up to `to`. Either may be out of range.
constexpr std::uint64_t pixels_between(int from, int to) {
  constexpr std::uint64_t kAll = ~std::uint64_t{0};
  return (from <= 0 ? kAll : seen_from(kAll, -from)) & ~(to <= 0 ? kAll : seen_from(kAll, -to));
}

}  // namespace demoscope::c64
