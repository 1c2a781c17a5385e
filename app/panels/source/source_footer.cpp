#include "panels/source/source_footer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "editor/characters.hpp"
#include "export/native.hpp"
#include "library/tweaks.hpp"
#include "panels/source/source_files.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr std::size_t kCallsShown = 5;

void reveal_on_click(Context& context, const std::optional<SourceSpan>& span) {
  if (!span || !ImGui::IsItemHovered()) return;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (ImGui::IsItemClicked()) context.reveal(*span);
}

void draw_problem(Context& context, const Diagnostic& problem) {
  const Location& where = problem.location;
  const bool included = where.file != context.document().source().files[0].name;
  const std::string place = where.line > 0
                                ? fmt::format("Line {}, column {}{}: ", where.line, where.column,
                                              included ? " of " + where.file : "")
                                : "";
  wrapped_label(fmt::format("{}  {}{}", icon::kWarning, place, problem.message), theme::kError);
  name_item("problem");
  reveal_on_click(context, problem.span);

  const FontScope small(Font::small);
  for (std::size_t depth = 0; depth < std::min(problem.stack.size(), kCallsShown); ++depth) {
    const CallFrame& call = problem.stack[depth];
    label(fmt::format("      in {}, line {}", call.function, context.lines().label(call.span)),
          theme::kDimText);
    reveal_on_click(context, call.span);
  }
  if (problem.stack.size() > kCallsShown) {
    label(fmt::format("      and {} more calls", problem.stack.size() - kCallsShown),
          theme::kFaintText);
  }
}

/// Where an argument's name lies in a signature such as `circ(x, y, r)`.
TextRange argument_in(std::string_view signature, int argument) {
  std::size_t begin = signature.find('(');
  for (; argument > 0 && begin != std::string_view::npos; --argument)
    begin = signature.find(',', begin + 1);
  if (begin == std::string_view::npos) return {};
  return {begin + 1, std::min(signature.find_first_of(",)", begin + 1), signature.size())};
}

void draw_tweak_summary(Context& context) {
  Document& document = context.document();
  const Setup& setup = document.setup();
  const int changed = count_tweaks(document.effect());
  const std::size_t muted = setup.muted.size();
  if (changed > 0) {
    if (button(fmt::format("{}  {} changed###reset", icon::kUndo, changed).c_str(),
               "Reset every number to its written value")) {
      Setup reset = document.setup();
      reset.values = document.outline().default_setup().values;
      document.set_setup(std::move(reset));
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(!can_write_tweaks(context));
    if (icon_button(icon::kPencil, "Write tweaks into the source", kWriteTweaksKey)) {
      context.attempt([&] { write_tweaks(context); });
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
  }
  if (muted > 0) {
    if (button(fmt::format("{}  {} muted###unmute", icon::kEyeClosed, muted).c_str(),
               "Unmute them all")) {
      Setup unmuted = document.setup();
      unmuted.muted.clear();
      document.set_setup(std::move(unmuted));
    }
    ImGui::SameLine();
  }
}

}  // namespace

void SourceFooter::draw(Context& context, const std::optional<Diagnostic>& problem,
                        std::string_view text, std::optional<std::size_t> cursor) {
  ImGui::BeginGroup();
  if (problem) {
    const float top = ImGui::GetCursorPosY();
    draw_problem(context, *problem);
    problem_height_ = ImGui::GetCursorPosY() - top;
  } else if (!context.session.behind()) {
    problem_height_ = 0;
  } else if (problem_height_ > 0) {
    // Its room is kept until it is known to be mended, so that the code above does not jump.
    ImGui::Dummy({0, problem_height_ - ImGui::GetStyle().ItemSpacing.y});
  }
  if (cursor && context.traits().has_signatures) draw_signature(context, text, *cursor);
  draw_tweak_summary(context);
  if (cursor || !context.pointing.selected_pixel) {
    draw_size(context);
    budget_.draw(context);
  }
  ImGui::EndGroup();
  const float height = ImGui::GetItemRectSize().y;
  if (std::exchange(height_, height) != height) context.redraw_in(0);
}

void SourceFooter::draw_signature(Context& context, std::string_view text, std::size_t cursor) {
  if (const std::pair key{context.lines().edition(), cursor}; key != signature_key_) {
    signature_key_ = key;
    signature_ = context.language().signature_at(text, cursor);
  }
  // The line is kept even when empty, so that the code above does not jump.
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float room = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({room, ImGui::GetTextLineHeight()});
  if (!signature_) return;
  name_item("signature");
  tooltip(signature_->help);

  const std::string line = fit_text(signature_->text + "   " + signature_->help, room);
  const TextRange argument = argument_in(signature_->text, signature_->argument);
  std::size_t drawn = 0;
  for (const auto& [end, colour] : {std::pair{argument.begin, theme::kText},
                                    {argument.end, theme::kChanged},
                                    {signature_->text.size(), theme::kText},
                                    {line.size(), theme::kDimText}}) {
    const TextRange part{drawn, std::min(end, line.size())};
    draw_text(at + ImVec2(text_size(line.substr(0, drawn)).x, 0), colour, part.of(line));
    drawn = part.end;
  }
}

void SourceFooter::draw_size(Context& context) {
  const Document& document = context.document();
  context.attempt([&] {
    if (auto text = measuring_.take()) size_text_ = std::move(*text);
  });
  if (measured_revision_ != document.revision() && !document.compiling() && !measuring_.busy()) {
    measured_revision_ = document.revision();
    measuring_.start([effect = document.effect()](const Slice& /*slice*/) -> SliceEnd<std::string> {
      const CodeCopy copy = copy_for_posting(effect);
      return {fmt::format("{} characters{}", copy.characters,
                          copy.tokens ? fmt::format(", {} tokens", *copy.tokens) : "")};
    });
  }
  if (measuring_.busy()) context.redraw_in(0.02);
  const float button_width = ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
  const float width =
      std::min(text_size(size_text_).x + px(1), ImGui::GetContentRegionAvail().x - button_width);
  align_right(width + button_width);
  fitted_label(size_text_, width, theme::kDimText);
  name_item("size");
  tooltip("Of the text that the button copies");
  ImGui::SameLine();
  if (icon_button(icon::kCopy, "Copy the code, with your values and without marks")) {
    context.attempt([&] {
      ImGui::SetClipboardText(copy_for_posting(context.session.effect()).text.c_str());
      context.notices.tell("Copied the code");
    });
  }
}

}  // namespace demoscope::app
