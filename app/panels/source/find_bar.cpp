#include "panels/source/find_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "editor/edit_buffer.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

std::size_t first_match_after(const std::vector<TextRange>& matches, std::size_t offset) {
  return std::partition_point(matches.begin(), matches.end(),
                              [&](TextRange match) { return match.end <= offset; }) -
         matches.begin();
}

float field_width() { return std::max(px(60), ImGui::GetContentRegionAvail().x - px(180)); }

/// In golfed code a number may touch a name, and is still a word of its own.
bool is_whole_words(const ShownSource& source, TextRange match) {
  const std::string_view text = source.text();
  const auto is_letter = [&](std::size_t at) {
    return std::isalnum(std::uint8_t(text[at])) != 0 || text[at] == '_';
  };
  const auto is_edge = [&](std::size_t at) {
    return at == 0 || at == text.size() || !is_letter(at - 1) || !is_letter(at) ||
           source.listing().kind_at(at - 1) != source.listing().kind_at(at);
  };
  return is_edge(match.begin) && is_edge(match.end);
}

}  // namespace

void FindBar::open(std::string_view text) {
  if (!text.empty() && text.find('\n') == std::string_view::npos) wanted_ = text;
  open_ = take_focus_ = true;
  searched_revision_.reset();
}

std::optional<TextRange> FindBar::draw(Context& context, const ShownSource& source,
                                       std::size_t from) {
  if (!open_) return std::nullopt;
  if (std::exchange(take_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(field_width());
  const std::string before = wanted_;
  const bool entered = ImGui::InputTextWithHint(
      "##find", "Find", &wanted_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  name_item("Find text");
  take_focus_ = entered;
  const bool retyped = wanted_ != before;
  const bool replaced = replaced_until_ && searched_revision_ != source.revision();
  if (retyped || searched_revision_ != source.revision()) {
    search(source, std::exchange(replaced_until_, std::nullopt).value_or(from));
  }

  const Shortcut previous{Key::f3, kShift};
  const Shortcut next{Key::f3};
  const bool shift = ImGui::GetIO().KeyShift;
  ImGui::SameLine();
  const bool back = icon_button(icon::kUp, "Previous match", previous) ||
                    context.keys.take(previous) || (entered && shift);
  ImGui::SameLine();
  const bool on =
      icon_button(icon::kDown, "Next match", next) || context.keys.take(next) || entered;
  ImGui::SameLine();
  if (icon_button(icon::kClose, "Close find", {Key::escape}) || context.keys.take({Key::escape}))
    open_ = false;
  ImGui::SameLine();
  const float room = ImGui::GetContentRegionAvail().x;
  if (matches_.empty()) {
    fitted_label(wanted_.empty() ? "" : "Not found", room, theme::kError);
  } else {
    if (back || on) current_ = (current_ + (back ? matches_.size() - 1 : 1)) % matches_.size();
    fitted_label(fmt::format("{} of {}", current_ + 1, matches_.size()), room, theme::kDimText);
  }
  if (source.listing().mode() == SourceMode::edit) draw_replacing(context, source);
  const bool moves = open_ && !matches_.empty() && (retyped || replaced || back || on);
  return moves ? std::optional(matches_[current_]) : std::nullopt;
}

void FindBar::search(const ShownSource& source, std::size_t from) {
  searched_revision_ = source.revision();
  matches_ = find_all(source.text(), wanted_);
  if (whole_words_ && source.listing().mode() == SourceMode::edit) {
    std::erase_if(matches_, [&](TextRange match) {
      return match.of(source.text()) != wanted_ || !is_whole_words(source, match);
    });
  }
  current_ = first_match_after(matches_, from);
  if (current_ == matches_.size()) current_ = 0;
}

void FindBar::draw_replacing(Context& context, const ShownSource& source) {
  ImGui::SetNextItemWidth(field_width());
  const bool entered = ImGui::InputTextWithHint("##replace", "Replace with", &replacement_,
                                                ImGuiInputTextFlags_EnterReturnsTrue);
  name_item("Replace with");
  if (entered) ImGui::SetKeyboardFocusHere(-1);
  ImGui::SameLine();
  ImGui::BeginDisabled(matches_.empty());
  if ((button("One", "Replace this match, and go to the next") || entered) && !matches_.empty()) {
    replace(context, source, std::span(matches_).subspan(current_, 1));
  }
  ImGui::SameLine();
  if (button("All", "Replace every match in this file")) replace(context, source, matches_);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ImGui::Checkbox("Words", &whole_words_)) searched_revision_.reset();
  name_item("Words");
  tooltip("Only whole words, in the same letter case");
}

void FindBar::replace(Context& context, const ShownSource& source,
                      std::span<const TextRange> matches) {
  std::string text;
  std::size_t copied = 0;
  for (const TextRange match : matches) {
    text.append(source.text().substr(copied, match.begin - copied)).append(replacement_);
    copied = match.end;
  }
  replaced_until_ = text.size();
  text.append(source.text().substr(copied));
  Document& document = context.document();
  document.end_gesture();
  context.attempt([&] { document.type(source.listing().file(), std::move(text)); });
  document.end_gesture();
  context.redraw_in(0);
}

void FindBar::paint(const CodeCanvas& canvas) const {
  if (!open_ || searched_revision_ != canvas.source().revision()) return;
  for (std::size_t index = first_match_after(matches_, canvas.in_sight().begin);
       index < matches_.size() && matches_[index].begin < canvas.in_sight().end; ++index) {
    canvas.fill(matches_[index], faded(theme::kGood, 0.2F));
    if (index == current_) canvas.outline(matches_[index], theme::kGood);
  }
}

}  // namespace demoscope::app
