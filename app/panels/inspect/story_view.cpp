#include "panels/inspect/story_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/glossary.hpp"
#include "panels/inspect/rows.hpp"
#include "panels/inspect/story_quote.hpp"
#include "panels/source/expression_menu.hpp"
#include "panels/source/value_text.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kStoryMenu = "story menu";
constexpr double kGrowingSeconds = 0.03;
/// Past this many, a trail grows only for lines that are open.
constexpr std::size_t kNodesFoundUnasked = 20'000;
/// And past this many, with its copies, not at all: a loop can copy a value millions of times.
constexpr std::size_t kMostCausesFound = 100'000;
constexpr float kStoryIndent = 9;
constexpr float kCaretWidth = 12;
constexpr float kLinkWidth = 24;
constexpr float kSampleWidth = 16;
constexpr float kWidestValue = 90;

float indent_of(const StoryLine& line) {
  return std::min(float(line.depth) * px(kStoryIndent), ImGui::GetContentRegionAvail().x * 0.3F);
}

void draw_caret(const StoryLine& line, ImVec2 at) {
  if (line.branch == StoryLine::Branch::none) return;
  const FontScope small(Font::small);
  draw_text(at + px(2, 2), theme::kDimText,
            line.branch == StoryLine::Branch::open ? icon::kCaretDown : icon::kCaretRight);
}

/// In the small font, level with a row of code.
void draw_remark(ImVec2 at, ImU32 colour, std::string_view text) {
  const FontScope small(Font::small);
  draw_text(at + px(0, 2), colour, text);
}

float remark_width(std::string_view text) {
  const FontScope small(Font::small);
  return text_size(text).x;
}

void draw_pattern_sample(ImVec2 corner, int pattern) {
  for (int bit = 0; bit < 16; ++bit) {
    const ImVec2 min = corner + vec(bit % 4, bit / 4) * px(3);
    ImGui::GetWindowDrawList()->AddRectFilled(
        min, min + px(3, 3), (pattern << bit & 0x8000) != 0 ? theme::kText : theme::kControl);
  }
}

bool has_sample(const StoryLine& line) {
  return std::holds_alternative<double>(line.cause->value) && line.meaning != Meaning::plain &&
         line.meaning != Meaning::address;
}

void draw_sample(const Traits& traits, const StoryLine& line, ImVec2 corner,
                 const Picture& stored_colours) {
  const ImVec2 min = corner + px(0, 3);
  const int whole = int(std::floor(std::get<double>(line.cause->value)));
  if (line.meaning == Meaning::pattern) return draw_pattern_sample(min, whole);
  const Rgb colour = line.meaning == Meaning::colour && traits.pixels_hold_colours
                         ? shown_colour(stored_colours, whole)
                         : traits.colours.palette[traits.colours.entry_of(whole)];
  ImGui::GetWindowDrawList()->AddRectFilled(min, min + px(12, 12), to_colour(colour), px(2));
  ImGui::GetWindowDrawList()->AddRect(min, min + px(12, 12), theme::kFaintText, px(2));
}

/// A number is its own value.
std::string value_on(const Traits& traits, const StoryLine& line) {
  const Cause& cause = *line.cause;
  if (std::holds_alternative<std::monostate>(cause.value) || cause.kind == CauseKind::literal)
    return {};
  return short_value(traits, cause.value, line.meaning);
}

std::optional<Point> in_view(Rect view, std::optional<Point> pixel) {
  if (!pixel || !view.contains(*pixel)) return std::nullopt;
  return Point{pixel->x - view.x, pixel->y - view.y};
}

}  // namespace

std::shared_ptr<const GrownTrail> GrownTrail::from(Trail trail, double seconds) {
  const Stopwatch growing;
  trail.grow(
      [&] { return growing.seconds() > seconds || trail.causes_found() >= kMostCausesFound; });
  std::set<SourceSpan> involved;
  for (const TrailNode& node : trail.nodes()) {
    involved.insert(node.cause.span);
    if (!node.cause.heading.empty()) involved.insert(node.cause.heading);
    for (const Cause& copy : node.folded) involved.insert(copy.span);
  }
  return std::make_shared<GrownTrail>(GrownTrail{std::move(trail), std::move(involved)});
}

void StoryView::start(std::shared_ptr<const GrownTrail> grown, ProgramPtr program,
                      std::uint64_t generation, int frame) {
  stop();
  frame_ = frame;
  grown_ = std::move(grown);
  program_ = std::move(program);
  generation_ = generation;
  if (grown_) retell();
}

void StoryView::stop() {
  story_ = {};
  grown_.reset();
  growth_ = decltype(growth_)(Cadence::gradual);
}

void StoryView::forget_choices() {
  choices_ = {};
  chosen_line_.reset();
}

void StoryView::grow(Context& context) {
  const bool grew = growth_.update(
      context, growths_, [grown = grown_, cut = story_.cut_nodes](Timeline& /*timeline*/) {
        Trail trail = grown->trail;
        for (const std::size_t node : cut) trail.extend(node);
        return GrownTrail::from(std::move(trail), kGrowingSeconds);
      });
  if (!grew || !growth_.answer()) return;
  ++growths_;
  grown_ = growth_.answer();
  retell();
  context.redraw_in(0);
}

bool StoryView::at_limit() const { return grown_->trail.causes_found() >= kMostCausesFound; }

void StoryView::retell() { story_ = tell_story(grown_->trail, frame_, choices_); }

const Cause* StoryView::subject() const {
  if (story_.lines.empty()) return nullptr;
  for (const StoryLine& line : story_.lines) {
    if (line.key == chosen_line_) return line.cause;
  }
  return &grown_->trail.nodes().front().cause;
}

std::optional<StoryView::Visit> StoryView::draw(Context& context, const Picture& stored_colours) {
  if (!grown_) return std::nullopt;
  Player& player = context.player();
  const bool current = generation_ == player.generation();
  const bool unasked = !grown_->trail.whole() && grown_->trail.nodes().size() < kNodesFoundUnasked;
  const bool asked = (story_.waiting && !grown_->trail.whole()) || !story_.cut_nodes.empty();
  if (current && !at_limit() && (asked || unasked)) grow(context);
  let_go_ = grip_ && (!dragging() || context.document().effect().program != program_);
  if (let_go_) grip_.reset();
  if (grip_) grip_->drag(context.document());

  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (const StoryLine& line : story_.lines) {
    ImGui::PushID(int(&line - story_.lines.data()));
    line.kind == StoryLine::Kind::cause ? draw_line(context, line, stored_colours)
                                        : draw_copies(line);
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  if (story_.waiting && current) {
    label(at_limit() ? fmt::format("The story is cut here, at {} causes.", kMostCausesFound)
                     : "Looking further back...",
          theme::kFaintText);
  }
  if (const auto line = std::exchange(toggled_, std::nullopt)) {
    choices_.toggle(*line);
    retell();
    context.redraw_in(0);
  }

  if (ImGui::IsWindowHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
      ImGui::IsAnyItemHovered() && !menu_expression_.empty()) {
    ImGui::OpenPopup(kStoryMenu);
  }
  if (ImGui::BeginPopup(kStoryMenu)) {
    program_ == player.program() ? expression_menu_items(context, menu_expression_)
                                 : ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  } else {
    menu_expression_ = {};
  }
  return std::exchange(visit_, std::nullopt);
}

void StoryView::draw_copies(const StoryLine& line) {
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(indent_of(line), 0);
  if (ImGui::Selectable("##copies", false, 0, {0, ListLine::height()})) toggled_ = line;
  name_item(line.kind == StoryLine::Kind::more ? "more copies" : "copies");
  draw_caret(line, at);
  const std::string text =
      line.kind == StoryLine::Kind::more
          ? fmt::format("{} more", line.count)
          : fmt::format("through {} {}", line.count, line.count == 1 ? "copy" : "copies");
  draw_remark(
      at + px(kCaretWidth, 0), theme::kAccent,
      line.earlier ? fmt::format("{}, back to frame {}", text, line.cause->at.frame) : text);
}

const Listing* StoryView::listing_for(const Document& document, const Cause& cause) {
  constexpr int kUnwrapped = 1 << 16;
  if (!cause.text.empty() || cause.span.empty() || document.effect().program != program_ ||
      !document.compiled()) {
    return nullptr;
  }
  ShownSource& file = files_[cause.span.file];
  file.update(document, cause.span.file, document.source().files[cause.span.file].text,
              SourceMode::live, 1, kUnwrapped, false);
  return &file.listing();
}

void StoryView::draw_line(Context& context, const StoryLine& line, const Picture& stored_colours) {
  const Cause& cause = *line.cause;
  const FontScope mono(Font::mono);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float indent = indent_of(line);

  // From the right: its line's number, its value, a sample of that, and its frame.
  const std::string value = value_on(context.traits(), line);
  const std::string frame = line.earlier ? fmt::format("frame {}", cause.at.frame) : "";
  const float link_left = width - px(kLinkWidth);
  const float value_left = link_left - px(6) - small_value_width(value, px(kWidestValue));
  const float sample_left = value_left - (has_sample(line) ? px(kSampleWidth) : 0);
  const float frame_left = sample_left - (frame.empty() ? 0 : remark_width(frame) + px(6));
  // From the left: its role, the names that it was given to, and its code.
  const float role_left = indent + px(kCaretWidth);
  const float names_left = role_left + (line.role.empty() ? 0 : remark_width(line.role) + px(6));
  const float room = frame_left - px(6) - names_left;
  const std::string text = line.quoted ? grown_->trail.text_of(cause) : "";
  const float names_width =
      std::min(code_line_width(line.names), std::max(room / 2, room - code_line_width(text)));
  const ImVec2 code = corner + ImVec2(names_left + names_width, 0);
  const float code_width = room - names_width;
  const Listing* listing = line.quoted ? listing_for(context.document(), cause) : nullptr;
  const StoryQuote quote = listing != nullptr ? StoryQuote(line, *listing, code, code_width)
                                              : StoryQuote(line, text, code, code_width);

  const ImVec2 size{width, ListLine::height() + float(quote.rows() - 1) * code_cell().y};
  const bool clicked = invisible_button("line", size) && ImGui::IsMouseReleased(0);
  if (!ImGui::IsItemVisible()) return;
  name_item(line.names + quote.text());
  const bool hovered = ImGui::IsItemHovered() && !grip_;
  if (hovered || line.key == chosen_line_) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner, corner + size,
        line.key == chosen_line_ ? faded(theme::kAccent, 0.14F) : faded(theme::kText, 0.05F));
  }
  const auto at = [&](float left) { return corner + ImVec2(left, 0); };
  const bool current = generation_ == context.player().generation();
  draw_caret(line, at(indent));
  draw_remark(at(role_left), theme::kDimText, line.role);
  draw_code_line(at(names_left) + px(0, 2), names_width + px(1), theme::kText, line.names);
  draw_remark(at(frame_left), theme::kDimText, frame);
  if (has_sample(line)) draw_sample(context.traits(), line, at(sample_left), stored_colours);
  draw_small_value(at(value_left) + px(0, 2), px(kWidestValue),
                   faded(theme::kRead, current ? 1 : 0.4F), value);
  draw_link(context, cause, at(link_left), corner + ImVec2(width, ListLine::height()), hovered);

  const float mouse = ImGui::GetMousePos().x - corner.x;
  const bool on_line = hovered && mouse < link_left;
  const std::optional<std::size_t> literal = on_line ? quote.literal_under_mouse() : std::nullopt;
  const Cause* part = on_line && !literal ? &quote.part_under_mouse() : nullptr;
  quote.draw(context.document(), grip_ ? std::optional(grip_->literal()) : literal, part);
  if (literal) point_at_number(context, *literal);
  if (part == nullptr) return;
  point_at_cause(context, *part);
  if (clicked && !let_go_) take_click(context, line, mouse < role_left);
}

void StoryView::take_click(Context& context, const StoryLine& line, bool on_caret) {
  if (line.branch == StoryLine::Branch::closed) toggled_ = line;
  if (on_caret && line.branch != StoryLine::Branch::none) {
    toggled_ = line;
    return;
  }
  chosen_line_ = line.key;
  if (!line.cause->span.empty()) context.reveal(program_, line.cause->quoted());
}

void StoryView::draw_link(Context& context, const Cause& cause, ImVec2 min, ImVec2 max,
                          bool hovered) {
  const std::optional<Point> pixel = in_view(context.player().view(), cause.pixel);
  if (!hovered || cause.at.frame < 1) {
    const FontScope small(Font::small);
    const std::string place =
        cause.span.empty()
            ? ""
            : fit_text(context.lines().label(program_, cause.quoted()), px(kLinkWidth));
    draw_remark({max.x - text_size(place).x - px(2), min.y}, theme::kFaintText, place);
    return;
  }
  if (pixel) context.marks.markers.push_back({{pixel->x, pixel->y, 1, 1}, theme::kRead, "here"});
  const bool on_link = ImGui::GetMousePos().x >= min.x;
  draw_remark(min + px(9, 0), on_link ? theme::kText : theme::kAccent, icon::kArrowRight);
  name_area("Go there", min, max);
  if (!on_link) return;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  const std::string moment =
      cause.at.whole() ? fmt::format("the end of frame {}", cause.at.frame)
                       : fmt::format("step {} of frame {}", cause.at.step, cause.at.frame);
  tooltip(pixel ? fmt::format("Go to pixel {}, {} at {}", pixel->x, pixel->y, moment)
                : "Go to " + moment);
  if (ImGui::IsItemClicked()) visit_ = {cause.at, pixel};
}

void StoryView::point_at_number(Context& context, std::size_t literal) {
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  context.spotlight.pointed = program_->outline().literals[literal].span;
  const std::string meaning = plain_text(program_->glossary().meanings()[literal].text);
  tooltip(fmt::format("{}\nDrag to change it.",
                      meaning.empty() ? program_->outline().owner(literal).name : meaning));
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) grip_.emplace(context.document(), literal);
}

void StoryView::point_at_cause(Context& context, const Cause& cause) {
  context.spotlight.pointed = cause.span;
  if (!std::holds_alternative<std::monostate>(cause.value))
    tooltip(fmt::format("{} = {}", grown_->trail.text_of(cause),
                        full_value(context.traits(), cause.value)));
  if (cause.span.empty() || program_ != context.player().program()) return;
  if (const auto span = program_->expression_at(cause.span)) {
    menu_expression_ = {{}, *span};
    take_expression_keys(context, menu_expression_);
  }
}

}  // namespace demoscope::app
