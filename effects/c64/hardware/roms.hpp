#pragma once

#include <cstdint>
#include <vector>

#include "core/source.hpp"

namespace demoscope::c64 {

/// What a stand-in for a ROM has at an address.
enum class StandIn : std::uint8_t {
  nothing,  ///< No code.
  inner,    ///< Code of its own, where the real ROM has other.
  entry,    ///< Code that does what the real ROM's does.
};

struct Rom {
  Bytes bytes;                    ///< Empty if it is missing.
  std::vector<StandIn> stand_in;  ///< For each byte. Empty if it is a real one.

  [[nodiscard]] bool is_real() const { return !bytes.empty() && stand_in.empty(); }
};

struct Roms {
  Rom kernal;
  Rom basic;
  Rom chargen;
};

}  // namespace demoscope::c64
