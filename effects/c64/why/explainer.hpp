// Why a byte or a register is what it is: the instructions that made it, back to a `.byte` line or
// an immediate operand.
#pragma once

#include <memory>

#include "core/timeline.hpp"

namespace demoscope::c64 {

std::unique_ptr<Explainer> make_explainer(Timeline& timeline);

}  // namespace demoscope::c64
