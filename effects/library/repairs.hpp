// Text that has been through a post or a chat may need mending before it compiles. That is done to
// the copy in memory, only where it does not compile as it is, and the user is told.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/effect.hpp"
#include "core/language.hpp"

namespace demoscope {

/// No post is longer, and what is too long to run must not first be searched for things to mend.
inline constexpr std::size_t kLongestRepaired = std::size_t{1} << 20;

/// A file's contents without a Markdown fence, and with the language's own repairs. It has no notes
/// if there is nothing to mend, as in a file that is not text.
Mended repair_contents(const Language& language, std::span<const std::uint8_t> contents);

/// What to tell someone who has just opened the effect about how its text was read.
std::vector<std::string> reading_notices(const Effect& effect);

}  // namespace demoscope
