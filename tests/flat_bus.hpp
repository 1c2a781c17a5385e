#pragma once

#include <cstdint>
#include <span>

#include "core/inlining.hpp"

namespace demoscope::c64 {

/// 64 KB of RAM and nothing else: the bus on which 6502 test programs run.
class FlatBus {
 public:
  explicit FlatBus(std::span<std::uint8_t, 0x10000> memory) : memory_(memory) {}

  [[nodiscard]] std::int64_t cycles() const { return cycles_; }

  DEMOSCOPE_INLINE std::uint8_t read(std::uint16_t address) {
    ++cycles_;
    return memory_[address];
  }
  DEMOSCOPE_INLINE std::uint8_t fetch(std::uint16_t address) { return read(address); }
  DEMOSCOPE_INLINE void idle(std::uint16_t address) { read(address); }
  DEMOSCOPE_INLINE void write(std::uint16_t address, std::uint8_t value) {
    ++cycles_;
    memory_[address] = value;
  }
  DEMOSCOPE_INLINE void rewrite(std::uint16_t address, std::uint8_t value) {
    write(address, value);
  }
  void on_mask_change(bool /*at_once*/) {}
  void on_short_branch() {}
  static std::uint16_t vector_for(std::uint16_t vector) { return vector; }
  void on_jam() {}

 private:
  std::span<std::uint8_t, 0x10000> memory_;
  std::int64_t cycles_ = 0;
};

}  // namespace demoscope::c64
