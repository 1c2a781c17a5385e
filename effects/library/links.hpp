// A link in an effect's notes describes a view of it, in parts such as
// `preset=midpoints&set=z_factor:40&frame=51&step=400&paint=z`. docs/writing-an-effect.md lists
// them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/inspect/overlay.hpp"
#include "library/preset_store.hpp"
#include "library/session.hpp"

namespace demoscope {

/// The part of a view that the window holds, and not the session.
struct Looking {
  Overlay overlay = Overlay::none;
  std::optional<Point> pixel;

  bool operator==(const Looking&) const = default;
};

/// Sets the scene that a link describes, as one undo step. It plays at the link's `speed` or
/// `steps`; without one it pauses at a `frame` or `step`, and otherwise plays at 1x. Throws
/// `Error`, changing nothing, if any part of the link is wrong.
Looking follow_link(Session& session, const Presets& presets, std::string_view target);

/// The target of a link that comes back to what is on show, whatever has been changed since.
std::string link_to_view(Session& session, const Looking& looking);

/// The same link for a program that differs only in the spelling of its names. `respell` is given
/// each typed expression and setting.
std::string respelled_link(std::string_view target, const Program& before, const Program& after,
                           const std::function<std::string(std::string_view)>& respell);

}  // namespace demoscope
