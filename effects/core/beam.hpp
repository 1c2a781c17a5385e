#pragma once

namespace demoscope {

/// Where the video chip is, on a machine that draws while its program runs. Both count from 0.
struct Beam {
  int line = 0;
  int cycle = 0;

  bool operator==(const Beam&) const = default;
};

}  // namespace demoscope
