// The live numbers: marking them, dragging them, and the popup in which one is typed, picked from a
// palette or painted as a pattern, reset, pinned and named.
#pragma once

#include "panels/source/code_canvas.hpp"
#include "panels/source/number_grip.hpp"
#include "panels/source/number_namer.hpp"
#include "window/query.hpp"

namespace demoscope::app {

class NumberTweaker {
 public:
  /// Marks the numbers that are changed, pinned or colours.
  static void paint(const Document& document, CodeCanvas& canvas);

  /// Returns whether the mouse is on a number or dragging one, so that nothing else answers it.
  bool handle_mouse(Context& context, const CodeCanvas& canvas, bool resting);
  /// In the same window as `handle_mouse`.
  void draw_popup(Context& context);
  /// Ends a drag and closes the popup, for when the numbers are no longer the same ones.
  void let_go();

 private:
  struct Nudge {
    std::uint64_t revision = 0;
    std::size_t literal = 0;
    bool operator==(const Nudge&) const = default;
  };

  void light_nudge(Context& context, std::size_t index);
  void open_popup(const Document& document, const CodeCanvas& canvas, std::size_t literal);
  void draw_entry(Document& document, std::size_t index);

  std::optional<NumberGrip> grip_;

  Query<Nudge, PixelMask> nudge_{Cadence::tracking};

  std::optional<std::size_t> popup_literal_;
  ImVec2 popup_corner_;
  std::string typed_;
  std::string typing_error_;
  NumberNamer namer_;
};

}  // namespace demoscope::app
