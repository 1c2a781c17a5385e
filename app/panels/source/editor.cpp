#include "panels/source/editor.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "core/text.hpp"
#include "library/tweaks.hpp"
#include "platform/paths.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

/// A pause in typing that starts a new undo step.
constexpr double kUndoPause = 1;

std::optional<Motion> motion_of(Shortcut press) {
  const bool far = (press.modifiers & kCtrl) != 0;
  switch (press.key) {
    case Key::backspace:
    case Key::left: return far ? Motion::word_left : Motion::left;
    case Key::del:
    case Key::right: return far ? Motion::word_right : Motion::right;
    case Key::home: return far ? Motion::text_start : Motion::line_start;
    case Key::end: return far ? Motion::text_end : Motion::line_end;
    default: return std::nullopt;
  }
}

int rows_moved_by(Key key) {
  const int page = std::max(1, int(ImGui::GetWindowHeight() / code_cell().y) - 1);
  switch (key) {
    case Key::up: return -1;
    case Key::down: return 1;
    case Key::page_up: return -page;
    case Key::page_down: return page;
    default: return 0;
  }
}

std::string typed_text(ImWchar character) {
  return to_utf8(std::filesystem::path(std::u32string(1, character)));
}

}  // namespace

void Editor::follow(const Document& document, std::uint32_t file) {
  if (document_revision_ == document.revision() && file == file_) return;
  const std::string& text = document.source().files[file].text;
  cursor_moved_ |= text != buffer_.text();
  buffer_.assign(text);
  if (file != file_) buffer_.move_to(0, false);
  file_ = file;
  document_revision_ = document.revision();
}

void Editor::select(TextRange range) {
  buffer_.select(range);
  wanted_column_.reset();
  cursor_moved_ = false;
}

void Editor::insert(Context& context, std::string_view text) {
  buffer_.insert(text);
  note_change(context);
}

void Editor::note_change(Context& context) {
  in_undo_step_ = cursor_moved_ = true;
  changed_at_ = ImGui::GetTime();
  wanted_column_.reset();
  context.attempt([&] { context.document().type(file_, buffer_.text()); });
  document_revision_ = context.document().revision();
}

void Editor::end_undo_step(Context& context) {
  if (std::exchange(in_undo_step_, false)) context.document().end_gesture();
}

void Editor::read_keys(Context& context, const std::function<const TextLayout&()>& layout) {
  context.keys.claim();
  if (ImGui::GetTime() - changed_at_ > kUndoPause) end_undo_step(context);

  for (const Shortcut press : std::vector(context.keys.presses())) {
    if (command(context, press) || change(context, press) || move(context, press, layout)) {
      context.keys.take(press);
      cursor_moved_ = true;
    }
  }
  std::string typed;
  for (const ImWchar character : ImGui::GetIO().InputQueueCharacters) {
    if (character >= ' ') typed += typed_text(character);
  }
  if (!typed.empty()) insert(context, typed);
}

bool Editor::command(Context& context, Shortcut press) {
  const auto is = [&](char letter, int modifiers = kCtrl) {
    return press == Shortcut{Key{letter}, modifiers};
  };
  if (is('A')) {
    select({0, buffer_.text().size()});
  } else if (is('C') || is('X')) {
    end_undo_step(context);
    copy(context, is('X'));
  } else if (is('V') || press == Shortcut{Key::insert, kShift}) {
    paste(context);
  } else if (is('Z') || is('Y') || is('Z', kCtrl | kShift)) {
    undo(context, !is('Z'));
  } else {
    return false;
  }
  return true;
}

bool Editor::change(Context& context, Shortcut press) {
  const Language& language = context.language();
  if (const auto motion = motion_of(press);
      motion && (press.key == Key::backspace || press.key == Key::del)) {
    buffer_.erase(*motion);
  } else if (press.key == Key::enter) {
    end_undo_step(context);
    buffer_.new_line(language);
  } else if (press == Shortcut{Key::tab}) {
    buffer_.indent(language);
  } else if (press == Shortcut{Key::tab, kShift}) {
    buffer_.unindent(language);
  } else if (press == Shortcut{Key{'/'}, kCtrl}) {
    buffer_.toggle_comment(language.comment(context.document().source()));
  } else {
    return false;
  }
  note_change(context);
  return true;
}

bool Editor::move(Context& context, Shortcut press,
                  const std::function<const TextLayout&()>& layout) {
  const bool extend = (press.modifiers & kShift) != 0;
  if (const auto motion = motion_of(press)) {
    buffer_.move(*motion, extend);
    wanted_column_.reset();
  } else if (const int rows = rows_moved_by(press.key)) {
    const TextLayout& grid = layout();
    const GridPoint from = grid.locate(buffer_.cursor());
    const int column = wanted_column_.value_or(from.column);
    buffer_.move_to(grid.cursor_at(from.row + rows, float(column)), extend);
    wanted_column_ = column;
  } else {
    return false;
  }
  end_undo_step(context);
  return true;
}

void Editor::copy(Context& context, bool cut) {
  const std::size_t cursor = buffer_.cursor();
  const bool whole_line = buffer_.selection().empty();
  if (whole_line) buffer_.select_lines();
  ImGui::SetClipboardText(std::string(buffer_.selection().of(buffer_.text())).c_str());
  if (cut) {
    insert(context, {});
  } else if (whole_line) {
    buffer_.move_to(cursor, false);
  }
}

void Editor::paste(Context& context) {
  const char* clipboard = ImGui::GetClipboardText();
  if (!clipboard) return;
  end_undo_step(context);
  context.attempt([&] { insert(context, read_text("the clipboard", clipboard).text); });
  end_undo_step(context);
}

void Editor::undo(Context& context, bool redo) {
  end_undo_step(context);
  context.attempt([&] { redo ? context.session.redo() : context.session.undo(); });
  const Document& document = context.document();
  follow(document, file_ < document.source().files.size() ? file_ : 0);
}

void Editor::handle_mouse(Context& context, const CodeCanvas& canvas) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool over_text = canvas.hovered() && !canvas.mouse_in_gutter();
  if (over_text) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  if (over_text && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("edit menu");
  selecting_ &= canvas.held();
  if (!canvas.held()) grip_.reset();
  const auto character =
      over_text && !selecting_ && !io.KeyShift ? canvas.hovered_character() : std::nullopt;
  const auto numbers = character
                           ? canvas.source().listing().numbers_in({*character, *character + 1})
                           : std::span<const Listing::Number>();
  if (!numbers.empty()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

  if (over_text && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    end_undo_step(context);
    wanted_column_.reset();
    const std::size_t offset = canvas.cursor_at_mouse();
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
      buffer_.select(word_around(buffer_.text(), offset));
      double_clicked_at_ = ImGui::GetTime();
    } else if (ImGui::GetTime() - double_clicked_at_ < io.MouseDoubleClickTime) {
      buffer_.select_lines();
    } else {
      buffer_.move_to(offset, io.KeyShift);
      selecting_ = numbers.empty();
      if (!selecting_) {
        const Document& document = context.document();
        grip_ = {Document(document.effect()), {document, numbers.front().literal}};
      }
    }
  } else if (grip_) {
    drag_number(context, canvas);
  } else if (selecting_) {
    const std::size_t before = buffer_.cursor();
    buffer_.move_to(canvas.cursor_at_mouse(), true);
    cursor_moved_ |= buffer_.cursor() != before;
  }
}

void Editor::drag_number(Context& context, const CodeCanvas& canvas) {
  // A drag that leaves the row first is a selection.
  if (!grip_->number.moved() && std::abs(ImGui::GetMouseDragDelta().y) > canvas.cell().y / 2) {
    grip_.reset();
    selecting_ = true;
    return;
  }
  const std::uint64_t before = grip_->copy.revision();
  grip_->number.drag(grip_->copy);
  if (grip_->copy.revision() == before) return;

  // The text takes the place of any tweak of this number, and leaves the others as tweaks.
  const Program& program = *grip_->copy.effect().program;
  const std::size_t literal = grip_->number.literal();
  std::vector<Raw> values = program.outline().default_setup().values;
  values[literal] = grip_->copy.setup().values[literal];
  Document& document = context.document();
  if (document.effect().program.get() == &program) {
    document.set_literal(literal, program.outline().literals[literal].value);
  }
  buffer_.assign(with_values_written(program, values).files[file_].text);
  note_change(context);
}

void Editor::paint(Context& context, const CodeCanvas& canvas, bool focused) {
  const std::size_t cursor = buffer_.cursor();
  if (buffer_.selection().empty()) {
    canvas.fill_rows({cursor, cursor}, faded(theme::kText, 0.04F));
  } else {
    canvas.fill(buffer_.selection(), faded(theme::kAccent, focused ? 0.32F : 0.16F));
  }
  // It does not blink, so that a paused window has nothing to redraw.
  const ImVec2 top = canvas.corner(canvas.source().layout().locate(cursor)) - px(1, 0);
  ImGui::GetWindowDrawList()->AddRectFilled(top, top + ImVec2(px(2), canvas.cell().y),
                                            focused ? theme::kAccent : theme::kFaintText);
  name_area("Cursor", top, top + ImVec2(px(2), canvas.cell().y));
  // An error comes some frames after its key and takes room from the code, which the scroller
  // answers on the next frame by going back to its top line.
  const ImVec2 size = ImGui::GetWindowSize();
  const bool resized = size.x != size_.x || size.y != size_.y;
  size_ = size;
  cursor_moved_ |= std::exchange(resized_, resized) && in_undo_step_;
  if (resized) context.redraw_in(0);
  if (std::exchange(cursor_moved_, false)) {
    canvas.scroll_to(cursor, false);
    context.redraw_in(0);
  }
}

void Editor::draw_menu(Context& context) {
  if (!ImGui::BeginPopup("edit menu")) return;
  for (const auto& [name, letter] :
       {std::pair{"Cut", 'X'}, {"Copy", 'C'}, {"Paste", 'V'}, {"Select all", 'A'}}) {
    const Shortcut shortcut{Key{letter}, kCtrl};
    if (ImGui::MenuItem(name, shortcut.text().c_str())) command(context, shortcut);
  }
  ImGui::EndPopup();
}

}  // namespace demoscope::app
