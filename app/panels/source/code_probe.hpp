// Questions put to the running program by pointing at its code: which pixels a line or a call drew,
// and what an expression gives. Its menu paints, watches, holds, mutes and sets breakpoints.
#pragma once

#include "panels/source/code_canvas.hpp"
#include "panels/source/rename_dialog.hpp"
#include "panels/source/value_tip.hpp"
#include "window/query.hpp"

namespace demoscope::app {

class CodeProbe {
 public:
  /// Strikes out the muted calls and held expressions, and underlines the painted one.
  static void paint_changes(const Document& document, CodeCanvas& canvas);

  /// The canvas shows the text of the player's program. `resting` is whether the mouse has stopped.
  /// `shown_value` is the expression whose value it is on, if any.
  void handle_mouse(Context& context, const CodeCanvas& canvas, bool resting,
                    SourceSpan shown_value);
  /// In the same window as `handle_mouse`.
  void draw_menu(Context& context);

 private:
  struct Target {
    ProgramPtr program;
    SourceSpan line;
    Watched expression;
    SourceSpan character;
  };
  struct Place {
    std::uint64_t revision = 0;
    SourceSpan line;
    std::size_t offset = 0;
    bool operator==(const Place&) const = default;
  };
  struct Drawn {
    std::optional<SourceSpan> call;
    PixelMask pixels;
  };

  /// Null until it is known for that line.
  const Drawn* drawn_at(Context& context, const Place& place);

  Query<Place, Drawn> drawn_{Cadence::tracking};
  ValueTip tip_;

  Place menu_place_;
  Target menu_target_;
  RenameDialog rename_;
};

}  // namespace demoscope::app
