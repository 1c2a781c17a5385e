#include "panels/inspect/story_quote.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

std::string quoted_code(const Listing& listing, SourceSpan span) {
  return std::string(listing.range_of(span).value_or(TextRange{}).of(listing.text()));
}

}  // namespace

StoryQuote::StoryQuote(const StoryLine& line, const Listing& listing, ImVec2 corner, float width)
    : StoryQuote(line, quoted_code(listing, line.cause->quoted()), corner, width) {
  listing_ = &listing;
  begin_ = range_of(*line.cause).begin;
}

StoryQuote::StoryQuote(const StoryLine& line, std::string text, ImVec2 corner, float width)
    : line_(line),
      text_(std::move(text)),
      corner_(corner),
      layout_(text_, all_cell_widths(), std::max(8, int(width / code_cell().x))) {}

int StoryQuote::rows() const {
  constexpr int kMostRows = 3;
  return std::min(int(layout_.rows().size()), kMostRows);
}

std::optional<std::size_t> StoryQuote::offset_under_mouse() const {
  const ImVec2 mouse = ImGui::GetMousePos() - corner_;
  const ImVec2 cell = code_cell();
  const auto offset = layout_.character_at(
      {std::min(int(mouse.y / cell.y), rows() - 1), int(std::floor(mouse.x / cell.x))});
  return offset && listing_ != nullptr ? std::optional(begin_ + *offset) : std::nullopt;
}

const Listing::Number* StoryQuote::number_at(std::size_t offset) const {
  if (listing_ == nullptr) return nullptr;
  const auto numbers = listing_->numbers_in({offset, offset + 1});
  return numbers.empty() ? nullptr : &numbers.front();
}

TextRange StoryQuote::range_of(const Cause& part) const {
  const SourceSpan span = &part == line_.cause ? part.quoted() : part.span;
  return listing_ != nullptr ? listing_->range_of(span).value_or(TextRange{}) : TextRange{};
}

std::optional<std::size_t> StoryQuote::literal_under_mouse() const {
  const auto offset = offset_under_mouse();
  const Listing::Number* number = offset ? number_at(*offset) : nullptr;
  return number != nullptr ? std::optional(number->literal) : std::nullopt;
}

const Cause& StoryQuote::part_under_mouse() const {
  const Cause* smallest = line_.cause;
  const auto offset = offset_under_mouse();
  for (const Cause* part : line_.parts) {
    const TextRange range = range_of(*part);
    if (offset && range.contains(*offset) && range.size() < range_of(*smallest).size())
      smallest = part;
  }
  return *smallest;
}

bool StoryQuote::played_a_part(const Listing::Number& number) const {
  const std::vector<const Cause*>& parts = line_.parts;
  const auto is_literal = [](const Cause* part) { return part->kind == CauseKind::literal; };
  return std::none_of(parts.begin(), parts.end(), is_literal) ||
         std::any_of(parts.begin(), parts.end(), [&](const Cause* part) {
           return part->kind != CauseKind::operation && range_of(*part).contains(number.begin);
         });
}

void StoryQuote::draw(const Document& document, std::optional<std::size_t> literal,
                      const Cause* part) const {
  const ImVec2 cell = code_cell();
  const TextRange lit = part == nullptr || part == line_.cause ? TextRange{} : range_of(*part);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int row = 0; row < rows(); ++row) {
    layout_.walk(row, [&](TextRange character, int column, int width) {
      const ImVec2 min{std::round(corner_.x + float(column) * cell.x),
                       corner_.y + px(1) + float(row) * cell.y};
      const ImVec2 max{std::round(corner_.x + float(column + width) * cell.x), min.y + cell.y};
      const std::size_t offset = begin_ + character.begin;
      ImU32 colour =
          listing_ != nullptr ? token_colour(listing_->kind_at(offset)) : theme::kDimText;
      if (lit.contains(offset)) list.AddRectFilled(min, max, faded(theme::kRead, 0.2F));
      if (const Listing::Number* number = number_at(offset)) {
        const Outline& outline = document.outline();
        if (!played_a_part(*number)) colour = theme::kFaintText;
        if (document.setup().values[number->literal] != outline.literals[number->literal].value)
          colour = theme::kChanged;
        list.AddRectFilled(min, max,
                           number->literal == literal ? theme::kSelection : faded(colour, 0.1F));
        if (offset == number->begin) name_area(outline.owner(number->literal).name, min, max);
      }
      draw_character(all_cell_widths(), character.of(text_), min + px(0, 1), max - px(0, 2),
                     colour);
    });
  }
  note_text(text_);
}

}  // namespace demoscope::app
