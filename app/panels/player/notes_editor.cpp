#include "panels/player/notes_editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "editor/soft_wrap.hpp"
#include "library/annotating.hpp"
#include "library/links.hpp"
#include "library/notes.hpp"
#include "widgets/borrowed_letters.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {

void NotesEditor::start(std::string_view notes) {
  kept_ = notes;
  text_ = join(paragraph_texts(notes), "\n\n");
  cursor_ = anchor_ = text_.size();
  wants_focus_ = true;
}

void NotesEditor::wrap(std::span<char> text) const {
  soft_wrap(text, cursor_, [&](std::string_view line) { return text_size(line).x <= width_; });
}

int NotesEditor::on_field(ImGuiInputTextCallbackData* field) {
  NotesEditor& editor = *static_cast<NotesEditor*>(field->UserData);
  if (std::exchange(editor.restores_selection_, false)) {
    field->SelectionStart = int(editor.anchor_);
    field->CursorPos = field->SelectionEnd = int(editor.cursor_);
  }
  const bool selects = field->SelectionStart != field->SelectionEnd;
  editor.cursor_ = selects ? field->SelectionEnd : field->CursorPos;
  editor.anchor_ = selects ? field->SelectionStart : field->CursorPos;
  const std::string before(field->Buf, field->BufTextLen);
  editor.wrap({field->Buf, before.size()});
  field->BufDirty |= before != field->Buf;
  return 0;
}

void NotesEditor::draw(Context& context) {
  // An undo, or an edit in the source pane, wins over what is here.
  if (const std::string& notes = context.document().outline().notes; notes != kept_) {
    start(notes);
    wants_focus_ = false;
  }
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImGuiStyle& style = ImGui::GetStyle();
  const float width = room.x - style.ScrollbarSize - 2 * style.FramePadding.x - px(8);
  if (std::exchange(width_, width) != width || wants_focus_) wrap(text_);
  if (std::exchange(wants_focus_, false)) {
    ImGui::SetKeyboardFocusHere();
    restores_selection_ = true;
  }
  // Escape would put back the text as it was before the field had the keyboard.
  const std::string typed = text_;
  ImGui::InputTextMultiline("##notes", &text_, room, ImGuiInputTextFlags_CallbackAlways, on_field,
                            this);
  name_item("Text");
  want_letters(text_);
  if (escape_pressed()) text_ = typed;
  if (text_ != typed) keep(context);
}

void NotesEditor::link_to_view(Context& context) {
  const std::size_t begin = std::min({cursor_, anchor_, text_.size()});
  const std::size_t length = std::min(std::max(cursor_, anchor_), text_.size()) - begin;
  const std::string words = length == 0 ? "this view" : text_.substr(begin, length);
  const bool touches =
      length == 0 && begin > 0 && text_[begin - 1] != ' ' && text_[begin - 1] != '\n';
  const std::string target =
      demoscope::link_to_view(context.session, {context.overlay, context.pointing.selected_pixel});
  const std::string link = fmt::format("{}[{}]({})", touches ? " " : "", words, target);
  text_.replace(begin, length, link);
  cursor_ = anchor_ = begin + link.size();
  wants_focus_ = true;
  keep(context);
}

void NotesEditor::keep(Context& context) {
  context.attempt([&] {
    write_notes(context.document(), text_);
    kept_ = context.document().outline().notes;
  });
}

}  // namespace demoscope::app
