// Carts that each do nothing but one call, over and over, at one size.
#pragma once

#include <string>
#include <vector>

namespace demoscope::bench {

struct CallCart {
  std::string name;  ///< The call, its size, and whether it is patterned.
  std::string text;  ///< Of a .p8 file.
};

std::vector<CallCart> call_carts();

}  // namespace demoscope::bench
