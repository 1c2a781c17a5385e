#pragma once

#include <cstdint>
#include <vector>

#include "core/machine.hpp"

namespace demoscope {

/// Gathers any number of reads or stores in bounded room.
class CellSet {
 public:
  void add(Cell cell) {
    if (bits_[cell.address] == 0 && cell.mask != 0) addresses_.push_back(cell.address);
    bits_[cell.address] |= cell.mask;
  }
  [[nodiscard]] bool empty() const { return addresses_.empty(); }
  /// Calls `visit` with one cell for each address, in the order first met, and leaves it empty.
  template <typename Visit>
  void drain(Visit visit) {
    for (const std::uint16_t address : addresses_) {
      visit(Cell{address, bits_[address]});
      bits_[address] = 0;
    }
    addresses_.clear();
  }
  void clear() {
    drain([](Cell /*cell*/) {});
  }

 private:
  std::vector<std::uint8_t> bits_ = std::vector<std::uint8_t>(kMemorySize);
  std::vector<std::uint16_t> addresses_;
};

}  // namespace demoscope
