#include "panels/source/source_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "library/source_saving.hpp"
#include "panels/source/code_probe.hpp"
#include "panels/source/editor.hpp"
#include "panels/source/find_bar.hpp"
#include "panels/source/gutter.hpp"
#include "panels/source/hover.hpp"
#include "panels/source/line_values.hpp"
#include "panels/source/number_tweaker.hpp"
#include "panels/source/scroller.hpp"
#include "panels/source/source_files.hpp"
#include "panels/source/source_footer.hpp"
#include "panels/source/watch_list.hpp"
#include "platform/paths.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kSourceTitle = "Source";
constexpr const char* kTidySetting = "source.tidy";
constexpr const char* kCostsSetting = "source.costs";
constexpr const char* kValuesSetting = "source.values";
constexpr const char* kFollowSetting = "source.follow";

constexpr Shortcut kEditKey{Key::f2};
constexpr Shortcut kTidyKey{Key{'T'}};
constexpr Shortcut kFindKey{Key{'F'}, kCtrl};
constexpr Shortcut kSaveSourceKey{Key{'S'}, kCtrl};
constexpr Shortcut kSaveSourceAsKey{Key{'S'}, kCtrl | kShift};

/// Returns the spelling of the glyph that was clicked, if one was.
std::optional<std::string> pick_glyph(const Language& language) {
  constexpr std::size_t kAcross = 15;
  std::optional<std::string> picked;
  const std::vector<SourceGlyph> glyphs = language.glyphs();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(2, 2));
  for (std::size_t index = 0; index < glyphs.size(); ++index) {
    if (index % kAcross != 0) ImGui::SameLine();
    ImGui::PushID(int(index));
    if (ImGui::Button("##glyph", px(24, 22))) picked = glyphs[index].spelling;
    ImGui::PopID();
    const ImVec2 centre = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F;
    const ImVec2 half = px(4, 0) * float(CellWidths::width(glyphs[index]));
    draw_glyph(glyphs[index], centre - half, centre + half, theme::kText);
  }
  ImGui::PopStyleVar();
  return picked;
}

void setting_button(Context& context, const char* icon, const char* name, const char* setting) {
  const bool on = context.flag(setting, true);
  if (icon_button(icon, name, {}, on)) context.set_flag(setting, !on);
  ImGui::SameLine();
}

class SourcePanel : public Panel {
 public:
  SourcePanel() : Panel({kSourceTitle, Dock::right_top}) {}

  [[nodiscard]] bool needs_program() const override { return false; }

  void update(Context& context) override {
    notice_opening(context);
    context.tidy_view = mode(context) == SourceMode::tidy;
    watches_.update(context);
    if (editing_ && context.keys.take(kSaveSourceKey)) save_source(context);
  }

  /// Another effect opens at its first code.
  void forget_effect(Context& context) override {
    watches_ = {};
    if (std::exchange(copy_opening_, 0) == context.document().opening()) return;
    file_ = 0;
    editor_ = {};
    scroller_ = {};
    scroller_.start_at_code();
  }

  void draw(Context& context) override {
    forget_old_spans(context);
    const std::optional<Diagnostic> problem = context.problem();
    choose_place(context, problem);
    draw_toolbar(context);
    draw_conflict_bar(context);
    draw_find_bar(context);
    const float spacing = ImGui::GetStyle().ItemSpacing.y;
    const float room = ImGui::GetContentRegionAvail().y - footer_.height() - spacing;
    const float watches = watches_.height(context, room);
    draw_code_window(context, problem, watches > 0 ? room - watches - spacing : room);
    watches_.draw(context, watches);
    const EditBuffer& buffer = editor_.buffer();
    footer_.draw(context, problem, buffer.text(),
                 editing_ ? std::optional(buffer.cursor()) : std::nullopt);
  }

  [[nodiscard]] bool editing() const { return editing_; }

  void set_editing(Context& context, bool editing) {
    editing_ = take_focus_ = editing;
    if (editing) {
      follow_document(context);
      const SourceSpan sight = scroller_.in_sight();
      if (!TextRange{sight.begin, sight.end}.contains(editor_.buffer().cursor()))
        editor_.select({sight.begin, sight.begin});
    }
    context.show_panel(kSourceTitle);
  }

  void toggle_tidy(Context& context) {
    context.set_flag(kTidySetting, mode(context) != SourceMode::tidy);
    set_editing(context, false);
  }

  void find(Context& context) {
    find_.open(editing_ ? editor_.buffer().selection().of(editor_.buffer().text()) : "");
    context.show_panel(kSourceTitle);
  }

  void replace(Context& context) {
    set_editing(context, true);
    take_focus_ = false;
    find(context);
  }

  [[nodiscard]] SourceMode mode(Context& context) const {
    if (editing_) return SourceMode::edit;
    const bool tidy = context.flag(kTidySetting) && context.traits().has_tidy_view;
    return tidy ? SourceMode::tidy : SourceMode::live;
  }

 private:
  /// What is opened is in the editor only if it is there to be written.
  void notice_opening(Context& context) {
    const Document& document = context.document();
    if (std::exchange(opening_, document.opening()) == document.opening()) return;
    editing_ = false;
    const Source& source = document.source();
    if (source.files[0].text == source.language->starter()) set_editing(context, true);
  }

  void forget_old_spans(Context& context) {
    const std::uint64_t edition = context.lines().edition();
    if (std::exchange(edition_, edition) == edition) return;
    revealed_.reset();
    scroller_.cancel();
    numbers_.let_go();
  }

  void follow_document(Context& context) {
    if (file_ >= context.document().source().files.size()) file_ = 0;
    if (editing_) editor_.follow(context.document(), file_);
  }

  static std::optional<SourceSpan> call_in_question(Context& context) {
    const Spotlight& story = context.spotlight;
    if (story.step && !story.call.empty()) return context.lines().find(story.program, story.call);
    if (const auto& stop = context.pointing.statement)
      return context.lines().find(context.player().program(), stop->span);
    const Step* step = context.player().current_step();
    return step ? context.lines().find(context.player().program(), step->span) : std::nullopt;
  }

  /// Decides what to scroll to, and so which file to show.
  void choose_place(Context& context, const std::optional<Diagnostic>& problem) {
    const std::optional<SourceSpan> call = call_in_question(context);
    const bool call_moved = std::exchange(current_call_, call) != call;
    const std::optional<SourceSpan> fault = problem ? problem->span : std::nullopt;
    const bool fault_moved = std::exchange(fault_, fault) != fault;

    // The code holds still under someone who is typing or dragging in it.
    if (!editing_ && !mouse_held_) {
      if (call && call_moved && context.flag(kFollowSetting, true)) show(context, *call);
      if (fault && fault_moved) show(context, *fault);
    }
    if (const auto span = std::exchange(context.pointing.source_to_reveal, std::nullopt)) {
      show(context, *span);
      if (editing_) {
        editor_.select({span->begin, span->end});
        take_focus_ = true;
      } else {
        revealed_ = span;
      }
    }
  }

  void show(Context& context, SourceSpan span) {
    show_file(context, span.file);
    scroller_.show(span);
  }

  void show_file(Context& context, std::uint32_t file) {
    file_ = file;
    follow_document(context);
  }

  void draw_toolbar(Context& context) {
    if (icon_button(icon::kPencil, "Edit the source", kEditKey, editing_))
      set_editing(context, !editing_);
    ImGui::SameLine();
    if (context.traits().has_tidy_view) {
      if (icon_button(icon::kIndent, "Tidy view", kTidyKey, mode(context) == SourceMode::tidy))
        toggle_tidy(context);
      ImGui::SameLine();
    }
    if (icon_button(icon::kSearch, "Find", kFindKey, find_.is_open())) find(context);
    ImGui::SameLine();
    setting_button(context, icon::kClock, "Cycles for each line", kCostsSetting);
    if (editing_) {
      if (shown_.widths().has_glyphs()) draw_glyph_picker(context);
      if (icon_button(icon::kSave, "Save the source", kSaveSourceKey)) save_source(context);
      ImGui::SameLine();
    } else {
      setting_button(context, icon::kCrosshairs, "Follow the current step", kFollowSetting);
      setting_button(context, icon::kTag, "Values for each line", kValuesSetting);
    }
    if (mode(context) == SourceMode::tidy && shown_.listing().tidied() && shown_.compiled()) {
      if (button("Edit a copy",
                 "Opens the tidied text as a new cart, and leaves this one as it is") &&
          context.attempt([&] { open_tidy_copy(context, file_); })) {
        // It is the same code, so the pane stays where it is.
        copy_opening_ = context.document().opening();
        notice_opening(context);
        set_editing(context, true);
      }
      ImGui::SameLine();
    }
    if (const float room = ImGui::GetContentRegionAvail().x; !editing_ && room > px(90)) {
      watches_.draw_entry(context, std::min(px(220), std::floor(room * 0.5F)));
      ImGui::SameLine();
    }
    draw_file_name(context);
  }

  void draw_glyph_picker(Context& context) {
    if (icon_button(icon::kStar, "Insert a glyph")) ImGui::OpenPopup("glyphs");
    if (ImGui::BeginPopup("glyphs")) {
      if (const auto glyph = pick_glyph(context.language())) {
        editor_.insert(context, *glyph);
        take_focus_ = true;
        ImGui::CloseCurrentPopup();
      }
      ImGui::EndPopup();
    }
    ImGui::SameLine();
  }

  void draw_file_name(Context& context) {
    const Document& document = context.document();
    std::vector<std::string> names;
    for (const SourceFile& file : document.source().files) {
      names.push_back(to_utf8(to_path(file.name).filename()));
      if (is_edited(document.effect(), file)) names.back() += " (edited)";
    }
    const float room = ImGui::GetContentRegionAvail().x;
    if (names.size() == 1) {
      const float width = std::min(room, text_size(names[0]).x + px(1));
      align_right(width);
      return fitted_label(names[0], width, document.modified() ? theme::kChanged : theme::kDimText);
    }
    int index = int(std::min<std::size_t>(file_, names.size() - 1));
    ImGui::SetNextItemWidth(room);
    if (!combo("file", index, names)) return;
    show_file(context, index);
    take_focus_ = editing_;
  }

  void draw_find_bar(Context& context) {
    const bool was_open = find_.is_open();
    const std::size_t from = editing_
                                 ? editor_.buffer().selection().begin
                                 : shown_range(scroller_.in_sight()).value_or(TextRange{}).begin;
    if (const auto match = find_.draw(context, shown_, from)) {
      scroller_.show(shown_.listing().span_of(*match));
      if (editing_) editor_.select(*match);
    }
    if (was_open && !find_.is_open()) take_focus_ = editing_;
  }

  void draw_code_window(Context& context, const std::optional<Diagnostic>& problem, float height) {
    if (std::exchange(take_focus_, false)) ImGui::SetNextWindowFocus();
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kWell);
    const bool visible =
        begin_child("code", {0, std::max(height, px(4))}, false,
                    ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysVerticalScrollbar);
    ImGui::PopStyleColor();
    if (visible) {
      draw_code(context, problem);
      numbers_.draw_popup(context);
      probe_.draw_menu(context);
      editor_.draw_menu(context);
    }
    ImGui::EndChild();
  }

  /// Brings the text up to date with the document and the editor, at the window's width.
  const TextLayout& lay_out(Context& context) {
    constexpr int kFewestColumns = 12;
    const Document& document = context.document();
    follow_document(context);
    forget_old_spans(context);
    const float room = ImGui::GetContentRegionAvail().x - gutter_width(context) - px(2);
    shown_.update(document, file_,
                  editing_ ? editor_.buffer().text() : document.source().files[file_].text,
                  mode(context), context.lines().first_line(file_),
                  std::max(kFewestColumns, int(room / code_cell().x)),
                  !editing_ && context.flag(kValuesSetting, true));
    if (shown_.colouring()) context.redraw_in(0);
    return shown_.layout();
  }

  float gutter_width(const Context& context) const {
    return Gutter::width(shown_, context.flag(kCostsSetting, true));
  }

  void draw_code(Context& context, const std::optional<Diagnostic>& problem) {
    const FontScope mono(Font::mono);
    const bool focused = editing_ && ImGui::IsWindowFocused();
    lay_out(context);
    if (focused) {
      editor_.read_keys(context, [&]() -> const TextLayout& { return lay_out(context); });
      lay_out(context);
    }

    const Document& document = context.document();
    const bool running = shown_.compiled() && context.runs_the_text();
    CodeCanvas canvas(shown_, gutter_width(context));
    mouse_held_ = canvas.held();
    if (canvas.held() || current_call_ == revealed_) revealed_.reset();

    paint_span(canvas, running ? current_call_ : std::nullopt, theme::kAccent);
    paint_span(canvas, problem ? problem->span : std::nullopt, theme::kError);
    if (const auto range = shown_range(revealed_)) {
      canvas.outline(*range, theme::kAccent);
      canvas.for_each_box(*range, [](ImVec2 min, ImVec2 max) { name_area("revealed", min, max); });
    }
    find_.paint(canvas);
    NumberTweaker::paint(document, canvas);
    if (shown_.compiled()) CodeProbe::paint_changes(document, canvas);
    gutter_.draw(context, canvas, context.flag(kCostsSetting, true), running);
    scroller_.update(context, canvas);

    if (running) values_.draw(context, canvas);

    const bool resting = dwell_.resting(context, canvas.hovered());
    if (editing_) {
      editor_.handle_mouse(context, canvas);
      editor_.paint(context, canvas, focused);
    } else if (!numbers_.handle_mouse(context, canvas, resting) && running) {
      probe_.handle_mouse(context, canvas, resting, values_.pointed());
    }
    canvas.draw_code();
    if (running && !editing_) paint_story(context, canvas);
    if (focused && context.keys.take({Key::escape})) set_editing(context, false);
  }

  [[nodiscard]] std::optional<TextRange> shown_range(const std::optional<SourceSpan>& span) const {
    return span ? shown_.listing().range_of(*span) : std::nullopt;
  }

  void paint_story(Context& context, const CodeCanvas& canvas) const {
    const Spotlight& story = context.spotlight;
    if (story.program != context.player().program()) return;
    std::vector<TextRange> involved;
    for (const SourceSpan span : story.involved) {
      if (const auto range = shown_range(span)) involved.push_back(*range);
    }
    if (!story.involved.empty()) canvas.dim_all_but(involved);
    if (const auto range = story.pointed.empty() ? std::nullopt : shown_range(story.pointed))
      canvas.outline(*range, theme::kRead);
  }

  void paint_span(const CodeCanvas& canvas, const std::optional<SourceSpan>& span,
                  ImU32 colour) const {
    const auto range = shown_range(span);
    if (!range) return;
    canvas.fill_rows(*range, faded(colour, 0.09F));
    canvas.fill(*range, faded(colour, 0.22F));
    canvas.rule(*range, colour, 1, px(1));
  }

  ShownSource shown_;
  Gutter gutter_;
  NumberTweaker numbers_;
  CodeProbe probe_;
  LineValues values_;
  WatchList watches_;
  Editor editor_;
  FindBar find_;
  SourceFooter footer_;
  Scroller scroller_;
  Dwell dwell_;

  int opening_ = 0;
  std::uint64_t edition_ = 0;
  int copy_opening_ = 0;  ///< That of a tidied copy which has just been opened.
  std::uint32_t file_ = 0;
  bool editing_ = false;
  bool take_focus_ = false;
  bool mouse_held_ = false;

  std::optional<SourceSpan> current_call_;
  std::optional<SourceSpan> fault_;
  std::optional<SourceSpan> revealed_;
};

}  // namespace

void register_source_panel(Registry& registry) {
  SourcePanel& panel = registry.add_panel<SourcePanel>();
  registry.add_command(
      {.menu = Menu::file, .name = "Save source", .run = save_source, .starts_group = true});
  registry.add_command({.menu = Menu::file,
                        .name = "Save source as...",
                        .shortcut = kSaveSourceAsKey,
                        .run = save_source_as,
                        .while_typing = true});
  registry.add_command(
      {.menu = Menu::edit,
       .name = "Edit the source",
       .shortcut = kEditKey,
       .run = [&](Context& context) { panel.set_editing(context, !panel.editing()); },
       .checked = [&](Context&) { return panel.editing(); },
       .starts_group = true,
       .while_typing = true});
  registry.add_command({.menu = Menu::edit,
                        .name = "Find in the source",
                        .shortcut = kFindKey,
                        .run = [&](Context& context) { panel.find(context); },
                        .while_typing = true});
  registry.add_command({.menu = Menu::edit,
                        .name = "Replace in the source",
                        .shortcut = {Key{'H'}, kCtrl},
                        .run = [&](Context& context) { panel.replace(context); },
                        .while_typing = true});
  registry.add_command({.menu = Menu::edit,
                        .name = "Write tweaks into the source",
                        .shortcut = kWriteTweaksKey,
                        .run = write_tweaks,
                        .enabled = can_write_tweaks,
                        .while_typing = true});
  registry.add_command(
      {.menu = Menu::view,
       .name = "Tidy source",
       .shortcut = kTidyKey,
       .run = [&](Context& context) { panel.toggle_tidy(context); },
       .enabled = [](Context& context) { return context.traits().has_tidy_view; },
       .checked = [&](Context& context) { return panel.mode(context) == SourceMode::tidy; },
       .starts_group = true});
}

}  // namespace demoscope::app
