#include "panels/source/number_tweaker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/glossary.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "panels/source/hover.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"
#include "widgets/pixel_editors.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kNumberPopup = "number";

/// One literal of a document. It holds the program, which a change to the document may replace.
struct LiveLiteral {
  LiveLiteral(const Document& document, std::size_t literal)
      : program(document.effect().program),
        outline(program->outline()),
        index(literal),
        parameter(outline.owner(literal)),
        written(program->source().text(outline.literals[literal].span)),
        original(outline.literals[literal].value),
        value(document.setup().values[literal]),
        pinned(std::count(document.effect().pins.begin(), document.effect().pins.end(), literal) >
               0) {}

  [[nodiscard]] std::string spelled() const {
    return value == original ? std::string(written) : spelled(value);
  }
  [[nodiscard]] std::string spelled(Raw other) const {
    return program->source().language->respell(written, other);
  }
  [[nodiscard]] bool has_widget() const {
    return parameter.kind > ParameterKind::integer && parameter.kind != ParameterKind::glyph;
  }

  /// Empty unless it is a colour.
  [[nodiscard]] Colours colours() const {
    if (parameter.kind != ParameterKind::colour && parameter.kind != ParameterKind::ramp) return {};
    return outline.colours_for(index);
  }
  [[nodiscard]] int entry() const { return colours().entry_of(outline.numbers.floor(value)); }

  ProgramPtr program;
  const Outline& outline;
  std::size_t index;
  const Parameter& parameter;
  std::string_view written;
  Raw original;
  Raw value;
  bool pinned;
};

std::optional<Listing::Number> shown_number(const CodeCanvas& canvas, std::size_t literal) {
  for (const Listing::Number& number : canvas.source().listing().numbers_in(canvas.in_sight())) {
    if (number.literal == literal) return number;
  }
  return std::nullopt;
}

std::string number_help(const LiveLiteral& literal) {
  std::string text = number_title(*literal.program, literal.index);
  if (literal.parameter.has_choices()) {
    text += ": " + item_text(literal.outline, literal.parameter, literal.value);
  }
  if (literal.value != literal.original) text += fmt::format(", written as {}", literal.written);
  if (!literal.parameter.help.empty()) text += "\n" + literal.parameter.help;
  const SourceSpan span = literal.outline.literals[literal.index].span;
  if (const auto gloss = literal.program->glossary().gloss_at(span)) {
    text += fmt::format("\n\n{}. {}", gloss->title, gloss->text);
  }
  return text + "\n\nDrag to change; Shift is finer, Ctrl coarser.\n" +
         (literal.has_widget() ? "Click to choose, reset, pin or name."
                               : "Double-click to type, reset, pin or name.");
}

/// The widget that the literal's kind calls for. Returns the value chosen, if one was.
std::optional<Raw> draw_number_widget(const LiveLiteral& literal) {
  const NumberFormat numbers = literal.outline.numbers;
  if (const Colours colours = literal.colours(); !colours.palette.empty()) {
    int entry = literal.entry();
    if (!palette_grid("colour", colours, entry)) return std::nullopt;
    // A drawing colour's other bits are its second colour and pattern, which are kept.
    const Raw kept =
        colours.palette.size() == Colours::kBasic ? literal.value & ~numbers.from_whole(15) : 0;
    return kept | numbers.from_whole(colours.number_of(entry));
  }
  if (literal.parameter.kind == ParameterKind::pattern) {
    auto pattern = std::uint16_t(numbers.floor(literal.value));
    if (!pattern_grid("pattern", pattern, px(22))) return std::nullopt;
    return numbers.from_whole(pattern) | (literal.value & (numbers.one() - 1));
  }
  if (literal.parameter.kind == ParameterKind::toggle) {
    bool on = literal.value != 0;
    if (ImGui::Checkbox("On", &on)) return numbers.from_whole(on ? 1 : 0);
  }
  for (int index = 0; index < std::ssize(literal.parameter.choices); ++index) {
    if (list_row(literal.parameter.choices[index], index == numbers.floor(literal.value))) {
      return numbers.from_whole(index);
    }
  }
  return std::nullopt;
}

}  // namespace

void NumberTweaker::paint(const Document& document, CodeCanvas& canvas) {
  for (const Listing::Number& number : canvas.source().listing().numbers_in(canvas.in_sight())) {
    const LiveLiteral literal(document, number.literal);
    if (literal.value != literal.original) {
      canvas.fill(number, faded(theme::kChanged, 0.16F));
      canvas.recolour(number, theme::kChanged);
    }
    if (literal.pinned) canvas.outline(number, faded(theme::kAccent, 0.6F));
    if (const Palette palette = literal.colours().palette; !palette.empty()) {
      canvas.rule(number, theme::kFaintText, 1, px(4));
      canvas.rule(number, to_colour(palette[literal.entry()]), 1, px(3));
    } else if (literal.parameter.kind == ParameterKind::pattern) {
      canvas.rule(number, theme::kFaintText, 1, px(1));
    }
    if (layout_dump_path()) {
      canvas.for_each_box(
          number, [&](ImVec2 min, ImVec2 max) { name_area(literal.parameter.name, min, max); });
    }
  }
}

bool NumberTweaker::handle_mouse(Context& context, const CodeCanvas& canvas, bool resting) {
  Document& document = context.document();
  if (!canvas.source().compiled()) grip_.reset();
  if (grip_) {
    const std::size_t literal = grip_->literal();
    if (const auto number = shown_number(canvas, literal)) canvas.outline(*number, theme::kChanged);
    if (canvas.held()) {
      grip_->drag(document);
    } else {
      if (!grip_->moved() && LiveLiteral(document, literal).has_widget()) {
        open_popup(document, canvas, literal);
      }
      grip_.reset();
    }
    return true;
  }

  const auto offset = canvas.hovered_character();
  if (!offset) return false;
  const auto numbers = canvas.source().listing().numbers_in({*offset, *offset + 1});
  if (numbers.empty()) return false;
  const std::size_t literal = numbers.front().literal;
  canvas.fill(numbers.front(), theme::kSelection);
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (resting) light_nudge(context, literal);
  const FontScope text(Font::text);
  tooltip(number_help(LiveLiteral(document, literal)));
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) ||
      ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    open_popup(document, canvas, literal);
  } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    grip_.emplace(document, literal);
  }
  return true;
}

void NumberTweaker::light_nudge(Context& context, std::size_t index) {
  const LiveLiteral literal(context.document(), index);
  Player& player = context.player();
  if (player.program() != literal.program) return;
  const Raw nudged = NumberDrag(*literal.program, index, literal.value, DragPace::normal).nudged();
  nudge_.update(context, {player.revision(), index}, [index, nudged](Timeline& timeline) {
    return pixels_changed_by(timeline, index, nudged);
  });
  if (nudge_.key() && nudge_.key()->literal == index) light_pixels(context, nudge_.answer());
}

void NumberTweaker::open_popup(const Document& document, const CodeCanvas& canvas,
                               std::size_t literal) {
  const auto number = shown_number(canvas, literal);
  if (!number) return;
  const GridPoint start = canvas.source().layout().locate(number->begin);
  popup_corner_ = canvas.corner({start.row + 1, start.column}) + px(-8, 2);
  popup_literal_ = literal;
  typed_ = LiveLiteral(document, literal).spelled();
  typing_error_.clear();
  ImGui::OpenPopup(kNumberPopup);
}

void NumberTweaker::draw_popup(Context& context) {
  if (!ImGui::IsPopupOpen(kNumberPopup)) return;
  // Opens upwards or leftwards where it would otherwise leave the window.
  const ImVec2 room = ImGui::GetIO().DisplaySize - popup_corner_;
  const bool upwards = room.y < px(240);
  ImGui::SetNextWindowPos(
      popup_corner_ - px(0, upwards ? 22 : 0) - ImVec2(std::max(0.0F, px(290) - room.x), 0),
      ImGuiCond_Always, {0, upwards ? 1.0F : 0.0F});
  if (!ImGui::BeginPopup(kNumberPopup)) return;

  if (!popup_literal_ || context.keys.take({Key::escape})) {
    ImGui::CloseCurrentPopup();
  } else {
    draw_entry(context.document(), *popup_literal_);
  }
  ImGui::EndPopup();
}

void NumberTweaker::let_go() {
  grip_.reset();
  popup_literal_.reset();
}

void NumberTweaker::draw_entry(Document& document, std::size_t index) {
  const LiveLiteral literal(document, index);
  label(number_title(*literal.program, index), theme::kDimText);
  if (ImGui::IsWindowAppearing() && !literal.has_widget()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(px(120));
  std::optional<Raw> chosen;
  if (ImGui::InputText("##value", &typed_,
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    try {
      Parameter single = literal.parameter;
      single.count = 1;
      if (single.kind == ParameterKind::glyph) single.kind = ParameterKind::integer;
      chosen = parse_value(literal.outline, single, trim(typed_)).front();
      ImGui::CloseCurrentPopup();
    } catch (const Error& error) {
      typing_error_ = error.diagnostic().message;
      ImGui::SetKeyboardFocusHere(-1);
    }
  }
  name_item("value");

  ImGui::SameLine();
  ImGui::BeginDisabled(literal.value == literal.original);
  if (icon_button(icon::kUndo, "Reset to the written value")) {
    chosen = literal.original;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndDisabled();
  if (!literal.parameter.marked) {
    ImGui::SameLine();
    if (icon_button(icon::kPin, "Pin to the parameters", {}, literal.pinned)) {
      document.set_pinned(literal.index, !literal.pinned);
    }
  }
  if (!typing_error_.empty()) wrapped_label(typing_error_, theme::kError);

  if (const auto picked = draw_number_widget(literal)) chosen = picked;
  if (chosen) {
    document.set_literal(literal.index, *chosen);
    typed_ = literal.spelled(*chosen);
  }
  namer_.draw(document, index, /*take_focus=*/false);
}

}  // namespace demoscope::app
