// Puts a page together from the files in `page/` and the player.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/effect.hpp"
#include "core/timeline.hpp"

namespace demoscope {

/// Throws `Error` if this build has none.
void require_player();

/// `still` stands at the picture that shows until the player runs. `extras` is JSON for the player.
std::string page_html(const Effect& effect, const Timeline& still, std::string_view extras,
                      std::span<const std::string> notices);

}  // namespace demoscope
