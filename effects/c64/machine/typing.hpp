#pragma once

#include "c64/hardware/controls.hpp"
#include "core/keys.hpp"

namespace demoscope::c64 {

/// The C64's keys that one of the user's stands for: none, one, or one with SHIFT.
KeyMatrix keys_for(Key key);

}  // namespace demoscope::c64
