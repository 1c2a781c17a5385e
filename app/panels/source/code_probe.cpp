#include "panels/source/code_probe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/inspect/watch.hpp"
#include "panels/source/expression_menu.hpp"
#include "panels/source/hover.hpp"
#include "widgets/breakpoint_menu.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kCodeMenu = "code menu";
constexpr std::size_t kNoOffset = std::string_view::npos;

bool begins_in(SourceSpan span, SourceSpan line) {
  return span.file == line.file && span.begin >= line.begin && span.begin < line.end &&
         !span.empty();
}

/// The innermost call of a step that holds the offset, or else the line's call if it has only one.
std::optional<SourceSpan> call_at(std::span<const SourceSpan> calls, SourceSpan line,
                                  std::size_t offset) {
  std::optional<SourceSpan> inner;
  std::optional<SourceSpan> on_line;
  bool several = false;
  for (const SourceSpan span : calls) {
    if (span.file == line.file && offset >= span.begin && offset < span.end &&
        (!inner || span.begin > inner->begin)) {
      inner = span;
    }
    if (begins_in(span, line)) {
      several |= on_line && span != *on_line;
      on_line = span;
    }
  }
  return inner || several ? inner : on_line;
}

std::string name_under_mouse(const CodeCanvas& canvas) {
  const auto offset = canvas.hovered_character();
  const ShownSource& source = canvas.source();
  const auto in_name = [&](std::size_t at) {
    const TokenKind kind = source.listing().kind_at(at);
    return kind == TokenKind::name || kind == TokenKind::builtin;
  };
  if (!offset || !in_name(*offset)) return {};
  // In golfed code a number may touch the name that follows it.
  TextRange word = word_around(source.text(), *offset);
  while (!in_name(word.begin)) ++word.begin;
  return source.listing().kind_at(*offset) == TokenKind::name ? std::string(word.of(source.text()))
                                                              : "";
}

/// A name that is no expression of the program's, such as a label where it is defined, is typed.
Watched expression_under_mouse(const Program& program, const CodeCanvas& canvas,
                               SourceSpan character) {
  if (character.empty()) return {};
  if (const auto span = program.expression_at(character)) return {{}, *span};
  try {
    return typed_expression(program, name_under_mouse(canvas));
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

void CodeProbe::paint_changes(const Document& document, CodeCanvas& canvas) {
  const Listing& listing = canvas.source().listing();
  const auto strike_out = [&](SourceSpan span, ImU32 colour) {
    const auto range = listing.range_of(span);
    if (!range) return;
    canvas.fill(*range, faded(theme::kChanged, 0.12F));
    canvas.recolour(*range, colour);
    canvas.rule(*range, faded(theme::kChanged, 0.7F), 0.5F, px(1));
  };
  for (const SourceSpan span : document.setup().muted) strike_out(span, theme::kFaintText);
  for (const Held& held : document.setup().held) strike_out(held.span, theme::kChanged);
  const SourceSpan painted = document.effect().painted.span;
  if (const auto range = painted.empty() ? std::nullopt : listing.range_of(painted))
    canvas.rule(*range, theme::kGood, 1, px(2));
}

void CodeProbe::handle_mouse(Context& context, const CodeCanvas& canvas, bool resting,
                             SourceSpan shown_value) {
  const auto row = canvas.hovered_row();
  if (!row) return;
  Player& player = context.player();
  const ShownSource& source = canvas.source();
  const TextRange line = line_around(source.text(), source.layout().rows()[*row].begin);
  canvas.fill_rows(line, faded(theme::kText, 0.04F));
  const bool wants_menu = ImGui::IsMouseReleased(ImGuiMouseButton_Right);
  const auto offset = canvas.hovered_character();
  const bool on_code =
      shown_value.empty() && offset && source.listing().kind_at(*offset) < TokenKind::comment;
  const SourceSpan character =
      on_code ? source.listing().span_of({*offset, *offset + 1}) : SourceSpan{};
  const Watched expression = !shown_value.empty()
                                 ? Watched{{}, shown_value}
                                 : expression_under_mouse(*player.program(), canvas, character);
  if (!expression.empty()) take_expression_keys(context, expression);
  if (!resting && !wants_menu) return;

  const Place place{player.revision(), source.listing().span_of(line),
                    on_code ? character.begin : kNoOffset};
  if (wants_menu) {
    menu_place_ = place;
    menu_target_ = {player.program(), place.line, expression, character};
    ImGui::OpenPopup(kCodeMenu);
    return;
  }

  if (const auto range =
          expression.span.empty() ? std::nullopt : source.listing().range_of(expression.span)) {
    canvas.fill(*range, faded(theme::kRead, 0.2F));
  }
  tip_.show(context, expression,
            on_code ? player.program()->glossary().gloss_at(character) : std::nullopt);
  const Drawn* drawn = drawn_at(context, place);
  if (!drawn) return;
  // Someone who has just painted with it wants to see the painting.
  if (expression.empty() || expression != context.document().effect().painted)
    light_pixels(context, drawn->pixels);
  if (const auto range = drawn->call ? source.listing().range_of(*drawn->call) : std::nullopt) {
    canvas.outline(*range, theme::kFaintText);
  }
}

const CodeProbe::Drawn* CodeProbe::drawn_at(Context& context, const Place& place) {
  drawn_.update(context, place, [place](Timeline& timeline) {
    const auto on_line = [&](SourceSpan span) { return begins_in(span, place.line); };
    Position until = timeline.machine().position_shown();
    std::vector<SourceSpan> calls = code_of_steps(timeline, until.frame);
    // What is drawn once and never cleared, as a backdrop is, was drawn in the first frame.
    if (until.frame > 1 && std::none_of(calls.begin(), calls.end(), on_line)) {
      std::vector<SourceSpan> first = code_of_steps(timeline, 1);
      if (std::any_of(first.begin(), first.end(), on_line)) {
        calls = std::move(first);
        until = {1};
      }
    }
    const std::optional<SourceSpan> call = call_at(calls, place.line, place.offset);
    return Drawn{call, pixels_written(timeline, until, [&](const Step& step) {
                   return call ? step.span == *call : on_line(step.span);
                 })};
  });
  return drawn_.key() && drawn_.key()->line == place.line ? &drawn_.answer() : nullptr;
}

void CodeProbe::draw_menu(Context& context) {
  rename_.draw(context);
  if (!ImGui::BeginPopup(kCodeMenu)) return;
  const Target& target = menu_target_;
  // The file may be reloaded under an open menu.
  if (target.program != context.player().program()) {
    ImGui::CloseCurrentPopup();
    return ImGui::EndPopup();
  }
  const Drawn* drawn = drawn_at(context, menu_place_);
  const std::optional<SourceSpan> step_call =
      drawn && drawn_.key() == menu_place_ ? drawn->call : std::nullopt;
  if (!target.expression.empty()) {
    expression_menu_items(context, target.expression);
    ImGui::Separator();
  }
  if (!target.character.empty()) rename_.menu_item(context, target.character);
  const std::optional<SourceSpan> inner =
      target.character.empty() ? std::nullopt : target.program->call_at(target.character);
  if (const std::optional<SourceSpan> call = inner ? inner : step_call) {
    const std::vector<SourceSpan>& muted = context.document().setup().muted;
    const std::string text = fit_text(text_of(*target.program, {{}, *call}), px(160));
    // The code goes where a shortcut would, which is shown as it is.
    if (ImGui::MenuItem(fmt::format("Mute this {}", context.traits().step_noun).c_str(),
                        text.c_str(), std::count(muted.begin(), muted.end(), *call) > 0)) {
      toggle_muted(context.document(), *call);
    }
    name_item("Mute");
    ImGui::Separator();
  }
  // An instruction has its line to itself.
  if (step_call && !context.traits().code_in_memory) {
    breakpoint_menu_items(context.player(), LineBreak{*step_call}, "this call");
  } else {
    breakpoint_menu_items(context.player(), LineBreak{target.line}, "this line");
  }
  ImGui::EndPopup();
}

}  // namespace demoscope::app
