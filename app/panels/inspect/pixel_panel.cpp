#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/inspect/pixel_history.hpp"
#include "core/values.hpp"
#include "panels/inspect/call_list.hpp"
#include "panels/inspect/debug_steps.hpp"
#include "panels/inspect/panels.hpp"
#include "panels/inspect/rows.hpp"
#include "panels/inspect/story_view.hpp"
#include "widgets/breakpoint_menu.hpp"
#include "widgets/layout_dump.hpp"
#include "widgets/pixel_editors.hpp"
#include "window/query.hpp"

namespace demoscope::app {
namespace {

/// A step that reads more pixels than this is copying an area, which boxes would only hide.
constexpr std::size_t kMostReadsShown = 8;
constexpr std::size_t kMostWritesListed = 1000;
/// Enough for the first lines of most stories. The rest follow.
constexpr double kFirstGrowthSeconds = 0.003;

class PixelPanel : public Panel {
 public:
  explicit PixelPanel(const Registry& registry)
      : Panel({"Pixel", Dock::right_bottom}), registry_(registry) {}

  void update(Context& context) override {
    if (!std::exchange(drawn_, false)) context.spotlight = {};
  }

  void forget_effect(Context& context) override {
    context.spotlight = {};
    visited_.clear();
    story_ = {};
  }

  void draw(Context& context) override {
    drawn_ = true;
    const Spotlight before = std::exchange(context.spotlight, {});
    update_story(context);
    const bool known = told_.key() && told_.key()->pixel == context.pointing.selected_pixel;
    if (known) {
      shine_spotlight(context);
      draw_known(context);
    } else {
      placeholder("Replaying...");
    }
    // The source pane has been drawn already.
    if (context.spotlight != before) context.redraw_in(0);
  }

 private:
  struct Asked {
    std::uint64_t generation = 0;
    Position position;
    std::optional<Point> pixel;
    bool operator==(const Asked&) const = default;
  };

  struct Told {
    PixelHistory history;
    Picture colours;
    std::shared_ptr<const GrownTrail> trail;
  };

  [[nodiscard]] const PixelHistory& history() const { return told_.answer().history; }
  [[nodiscard]] const Picture& colours() const { return told_.answer().colours; }

  void update_story(Context& context) {
    Player& player = context.player();
    Asked asked{player.generation(), player.position(), context.pointing.selected_pixel};
    const std::optional<Asked> last = told_.key();
    const bool same_pixel = last && last->pixel == asked.pixel;
    if (same_pixel && story_.dragging()) return;
    // A story cannot be read at full speed, so it stays with the moment of the click. Going to one
    // of its moments keeps it too, so that one can go on to the others.
    const bool rushing = player.playing() && player.speed() >= 1;
    if ((rushing || context.pointing.statement) && !asked.pixel) asked.position = {};
    if (same_pixel && asked.pixel && (rushing || visiting_ == asked.position)) {
      // A new run has got no further than the playhead.
      if (last->generation == asked.generation || last->position.frame <= asked.position.frame)
        asked.position = last->position;
    }
    if (!same_pixel) told_.hurry();
    const auto question = [asked](Timeline& timeline) { return tell(timeline, asked); };
    if (!told_.update(context, asked, question)) return;
    const Asked& told = *told_.key();
    if (!last || last->pixel != told.pixel) {
      story_.forget_choices();
      scroll_to_top_ = true;
      picked_at_ = told.position;
    }
    if (!last || last->position != told.position) {
      visiting_.reset();
      story_.choose_no_line();
    }
    story_.start(told_.answer().trail, told_.program(), told.generation, told.position.frame);
  }

  static Told tell(Timeline& timeline, const Asked& asked) {
    Told told;
    timeline.machine().draw(told.colours, Layer::palette);
    if (asked.pixel) {
      told.history = pixel_history(timeline, asked.position, *asked.pixel, kMostWritesListed);
      told.trail = GrownTrail::from(Trail::of_pixel(timeline, asked.position, *asked.pixel),
                                    kFirstGrowthSeconds);
    } else if (!asked.position.whole() && asked.position.step > 0) {
      told.trail = GrownTrail::from(Trail::of_step(timeline, asked.position), kFirstGrowthSeconds);
    }
    return told;
  }

  void shine_spotlight(Context& context) const {
    const Cause* subject = story_.subject();
    if (subject == nullptr) return;
    Spotlight& spotlight = context.spotlight;
    spotlight.program = told_.program();
    // Someone who is stepping wants the values at the playhead.
    const Position playhead = context.player().position();
    const bool stepping =
        context.pointing.statement || (!playhead.whole() && playhead != picked_at_);
    if (stepping && !story_.has_chosen_line()) return;
    if (subject->at.frame > 0) spotlight.step = subject->at;
    spotlight.call = subject->span;
    if (told_.key()->pixel)
      spotlight.involved.assign(story_.involved().begin(), story_.involved().end());
  }

  void draw_known(Context& context) {
    const std::optional<Point> pixel = told_.key()->pixel;
    pixel ? draw_pixel_header(context, *pixel) : draw_step_header(context);
    if (begin_child("story")) {
      if (std::exchange(scroll_to_top_, false)) ImGui::SetScrollY(0);
      if (const auto visit = story_.draw(context, colours())) go_there(context, *visit);
      if (pixel) {
        draw_writes(context);
        heading("From memory to the screen");
        for (const std::string& stage : history().explanation)
          wrapped_label(stage, theme::kDimText);
      }
      calls_.draw(context);
    }
    ImGui::EndChild();
  }

  void go_there(Context& context, const StoryView::Visit& visit) {
    std::optional<Point>& selected = context.pointing.selected_pixel;
    visited_.push_back({context.player().position(), selected});
    if (visit.pixel) selected = visit.pixel;
    visiting_ = visit.position;
    go_to(context.player(), visit.position);
  }

  /// Fills the line but for that many buttons, and the one that goes back.
  void draw_title(Context& context, std::string_view title, ImU32 colour, int buttons) {
    const float width = icon_buttons_width(buttons + (visited_.empty() ? 0 : 1));
    fitted_label(title, ImGui::GetContentRegionAvail().x - width - px(4), colour);
    ImGui::SameLine();
    align_right(width);
    if (visited_.empty()) return;
    if (icon_button(icon::kArrowLeft, "Back to where the story led from")) {
      context.pointing.selected_pixel = visited_.back().pixel;
      go_to(context.player(), visited_.back().position);
      visited_.pop_back();
    }
    ImGui::SameLine();
  }

  void draw_step_header(Context& context) {
    const Position at = told_.key()->position;
    std::string title;
    if (story_.subject() != nullptr) title = fmt::format("Step {} of frame {}", at.step, at.frame);
    if (const auto& stop = context.pointing.statement)
      title = "About to run line " + context.lines().label(context.player().program(), stop->span);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), ImGui::GetStyle().ItemSpacing.y});
    draw_title(context, title.empty() ? "Click a pixel of the picture for its story." : title,
               title.empty() ? theme::kDimText : theme::kText, 3);
    debug_step_buttons(context, debug_steps(registry_, context.language()));
    ImGui::PopStyleVar();
  }

  void draw_pixel_header(Context& context, Point pixel) {
    Player& player = context.player();
    if (!colours().palette.empty()) swatch("colour", colours().palette[history().colour]);
    ImGui::SameLine();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(2), ImGui::GetStyle().ItemSpacing.y});
    const int frame = told_.key()->position.frame;
    draw_title(
        context,
        fmt::format("({}, {}) shows colour {}{}", pixel.x, pixel.y,
                    told_.program()->outline().colours.number_of(history().colour),
                    frame == player.position().frame ? "" : fmt::format(" in frame {}", frame)),
        theme::kText, 4);
    const PixelBreak breakpoint{pixel};
    if (icon_button(icon::kToStart, "Run back to the write before"))
      player.run_to({breakpoint}, Direction::backward);
    ImGui::SameLine();
    if (icon_button(icon::kToEnd, "Run on to the next write"))
      player.run_to({breakpoint}, Direction::forward);
    ImGui::SameLine();
    if (icon_button(icon::kDot, "Break when it is written", {},
                    has_breakpoint(player, breakpoint))) {
      toggle_breakpoint(player, breakpoint);
    }
    ImGui::SameLine();
    if (icon_button(icon::kClose, "Let go of the pixel")) {
      context.pointing.selected_pixel.reset();
      visited_.clear();
    }
    ImGui::PopStyleVar();
  }

  void draw_writes(Context& context) {
    const std::vector<PixelWrite>& writes = history().writes;
    if (writes.empty()) return heading("Never written");
    const std::size_t times = writes.size() + history().left_out;
    heading(fmt::format("Written {} in frame {}",
                        times == 1   ? "once"
                        : times == 2 ? "twice"
                                     : fmt::format("{} times", times),
                        writes.back().position.frame));
    if (times > writes.size())
      label(fmt::format("The last {} are listed.", writes.size()), theme::kDimText);

    const PixelWrite* pointed = &writes.back();
    ImGuiListClipper clipper;
    clipper.Begin(int(writes.size()), 2 * ListLine::height());
    while (clipper.Step()) {
      for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
        const PixelWrite& write = writes[index];
        if (draw_write(context, index) ||
            (write.position == visiting_ && pointed == &writes.back()))
          pointed = &write;
      }
    }
    if (pointed->pixels_read.size() > kMostReadsShown) return;
    for (const Point read : pointed->pixels_read) {
      context.marks.markers.push_back({{read.x, read.y, 1, 1}, theme::kRead, "read"});
    }
  }

  /// Returns whether the mouse is on it.
  bool draw_write(Context& context, int index) {
    const PixelWrite& write = history().writes[index];
    const Language& language = *told_.program()->source().language;
    ListLine line(index, write.position == context.player().position(), 2);
    name_item(fmt::format("write {}", index + 1));
    if (line.clicked()) {
      visiting_ = write.position;
      go_to(context.player(), write.position);
      context.reveal(told_.program(), write.step.span);
    }

    if (language.traits().pixels_hold_colours) {
      line.swatch(shown_colour(colours(), write.before));
      line.left(icon::kCaretRight, theme::kFaintText, px(6), px(2));
      line.swatch(shown_colour(colours(), write.after));
    }
    line.code(language.step_text(write.detail));
    line.next_row();
    const FontScope small(Font::small);
    line.left(write_summary(context, write), theme::kDimText);
    return ImGui::IsItemHovered();
  }

  std::string write_summary(Context& context, const PixelWrite& write) const {
    std::string text = write.late ? "After the beam: " : "";
    text += told_.program()->source().language->traits().pixels_hold_colours
                ? "Colour"
                : fmt::format("${:04x}, bits %{:08b}:", write.cell.address, write.cell.mask);
    text += fmt::format(" {} to {}, step {}", write.before, write.after, write.position.step);
    const std::string place = context.lines().label(told_.program(), write.step.span);
    if (!place.empty()) text += ", line " + place;
    if (write.pixels_read.size() == 1) {
      text += fmt::format(", read ({}, {})", write.pixels_read[0].x, write.pixels_read[0].y);
    } else if (!write.pixels_read.empty()) {
      text += fmt::format(", read {} pixels", write.pixels_read.size());
    }
    return text;
  }

  const Registry& registry_;
  Query<Asked, Told> told_;
  StoryView story_;
  CallList calls_;
  Position picked_at_;
  std::optional<Position> visiting_;
  std::vector<StoryView::Visit> visited_;
  bool drawn_ = false;
  bool scroll_to_top_ = false;
};

}  // namespace

void register_pixel_panel(Registry& registry) { registry.add_panel<PixelPanel>(registry); }

}  // namespace demoscope::app
