#include "panels/source/scroller.hpp"

#include <algorithm>
#include <utility>

#include "core/inspect/drawing_code.hpp"

namespace demoscope::app {
namespace {

/// The start of the paragraph at the left margin, such as a function's, that holds the offset.
std::size_t top_of_block(std::string_view text, std::size_t offset) {
  for (std::size_t gap = text.rfind("\n\n", offset); gap != std::string_view::npos && gap > 0;
       gap = text.rfind("\n\n", gap - 1)) {
    if (gap + 2 < text.size() && !is_blank(text[gap + 2])) return gap + 2;
  }
  return 0;
}

}  // namespace

void Scroller::look_for_drawing_code(Context& context) {
  drawing_code_ = {};
  const std::vector<Parameter>& parameters = context.document().outline().parameters;
  if (parameters.empty() || !parameters.front().marked || !context.runs_the_text()) return;
  Timeline start(context.player().program(), context.player().setup(), Timeline::kNoHistory);
  inquirer_->forget_run();
  inquirer_->renew_patience();
  drawing_code_ = inquirer_->ask<std::optional<SourceSpan>>(start, drawing_code);
}

void Scroller::start_at(const CodeCanvas& canvas, std::size_t offset) {
  constexpr int kShortPreamble = 4;
  const Listing& listing = canvas.source().listing();
  const std::size_t code = std::max(listing.first_code(), offset);
  const bool skip = canvas.source().layout().row_of(code) > kShortPreamble;
  in_sight_ = skip ? listing.span_of({code, code}) : SourceSpan{listing.file()};
}

void Scroller::update(Context& context, const CodeCanvas& canvas) {
  const Listing& listing = canvas.source().listing();
  const std::pair arrangement{listing.mode(), canvas.source().layout().columns()};
  const bool rearranged = std::exchange(arrangement_, arrangement) != arrangement;

  const bool starting = std::exchange(start_at_code_, false);
  if (starting) look_for_drawing_code(context);
  // The code holds still under someone who has begun on it.
  if (canvas.hovered() && (ImGui::IsAnyMouseDown() || ImGui::GetIO().MouseWheel != 0))
    drawing_code_ = {};
  if (drawing_code_.open()) context.await(0);
  if (drawing_code_.ready()) {
    const std::optional<SourceSpan> span = drawing_code_.take().value_or(std::nullopt);
    const std::optional<TextRange> range = span ? listing.range_of(*span) : std::nullopt;
    start_at(canvas, range ? top_of_block(listing.text(), range->begin) : 0);
  } else if (starting) {
    start_at(canvas, 0);
  } else if (in_sight_.file != listing.file()) {
    in_sight_ = {listing.file()};
  } else if (!rearranged) {
    in_sight_ = listing.span_of(canvas.in_sight());
    const auto target =
        target_ ? listing.range_of(*std::exchange(target_, std::nullopt)) : std::nullopt;
    if (!target) return;
    canvas.scroll_to(target->begin, true);
    return context.redraw_in(0);
  }
  canvas.scroll_to_top(listing.range_of(in_sight_).value_or(TextRange{}).begin);
  context.redraw_in(0);
}

}  // namespace demoscope::app
