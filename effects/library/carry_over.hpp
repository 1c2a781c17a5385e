#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/effect.hpp"
#include "library/source_diff.hpp"

namespace demoscope {

/// Puts the effect on a new version of its program. Tweaks, pins, mutes, holds and painting follow
/// their code: a marked parameter by its name, and the rest by a diff. Returns a sentence for each
/// that is lost. Without the `diff` between the two programs, one is made if it is needed.
std::vector<std::string> carry_over(Effect& effect, ProgramPtr program,
                                    std::shared_ptr<const SourceDiff> diff = {});

}  // namespace demoscope
