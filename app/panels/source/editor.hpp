// Edit mode: keys, mouse and clipboard over an EditBuffer, whose text goes to the document as it is
// typed. Undo is the session's, so edits and tweaks share one history.
#pragma once

#include "editor/edit_buffer.hpp"
#include "panels/source/code_canvas.hpp"
#include "panels/source/number_grip.hpp"
#include "window/context.hpp"

namespace demoscope::app {

class Editor {
 public:
  [[nodiscard]] const EditBuffer& buffer() const { return buffer_; }

  /// Takes up the document's text if that has changed. Call it before the rest, on each frame.
  void follow(const Document& document, std::uint32_t file);
  /// While the editor has the focus. `layout` brings the rows up to date with the buffer.
  void read_keys(Context& context, const std::function<const TextLayout&()>& layout);
  void handle_mouse(Context& context, const CodeCanvas& canvas);
  /// The selection and the cursor.
  void paint(Context& context, const CodeCanvas& canvas, bool focused);
  /// In the same window as `handle_mouse`.
  void draw_menu(Context& context);

  /// Without scrolling.
  void select(TextRange range);
  void insert(Context& context, std::string_view text);

 private:
  bool move(Context& context, Shortcut press, const std::function<const TextLayout&()>& layout);
  bool change(Context& context, Shortcut press);
  bool command(Context& context, Shortcut press);
  void copy(Context& context, bool cut);
  void paste(Context& context);
  void undo(Context& context, bool redo);
  void end_undo_step(Context& context);
  /// Gives the document the buffer's text.
  void note_change(Context& context);
  void drag_number(Context& context, const CodeCanvas& canvas);

  /// A number under the mouse is tweaked in a copy of the document, and written from that.
  struct Grip {
    Document copy;
    NumberGrip number;
  };

  EditBuffer buffer_;
  std::uint32_t file_ = 0;
  std::optional<std::uint64_t> document_revision_;

  bool in_undo_step_ = false;
  double changed_at_ = 0;

  std::optional<int> wanted_column_;  ///< Kept while moving up and down past shorter rows.
  bool cursor_moved_ = false;
  ImVec2 size_;
  bool resized_ = false;
  bool selecting_ = false;
  std::optional<Grip> grip_;
  double double_clicked_at_ = -1;
};

}  // namespace demoscope::app
