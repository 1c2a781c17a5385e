#pragma once

#include <memory>

#include "panels/source/code_canvas.hpp"
#include "window/context.hpp"

namespace demoscope::app {

/// Decides how far the code is scrolled. The same code stays at the top when the pane is resized or
/// changes mode.
class Scroller {
 public:
  /// Past the comments that a source opens with, unless they are few. One that opens with marked
  /// parameters starts at its drawing code.
  void start_at_code() { start_at_code_ = true; }
  /// Brings the span into sight, if it is not.
  void show(SourceSpan span) {
    target_ = span;
    drawing_code_ = {};
  }
  void cancel() { target_.reset(); }
  [[nodiscard]] SourceSpan in_sight() const { return in_sight_; }

  void update(Context& context, const CodeCanvas& canvas);

 private:
  void look_for_drawing_code(Context& context);
  void start_at(const CodeCanvas& canvas, std::size_t offset);

  /// Its own, as this must not wait for the player to settle.
  std::unique_ptr<Inquirer> inquirer_ = std::make_unique<Inquirer>(/*in_background=*/true);
  Inquiry<std::optional<SourceSpan>> drawing_code_;
  bool start_at_code_ = false;
  std::optional<SourceSpan> target_;
  SourceSpan in_sight_;
  std::pair<SourceMode, int> arrangement_;  ///< The mode and columns that `in_sight_` was seen in.
};

}  // namespace demoscope::app
