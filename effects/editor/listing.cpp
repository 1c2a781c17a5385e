#include "editor/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/names.hpp"
#include "core/text.hpp"

namespace demoscope {

/// Copies a text with some ranges replaced, in order, and maps the one to the other.
class Listing::Rewriter {
 public:
  explicit Rewriter(const Coloured& from) : from_(from) {}

  /// Where an offset that lies after every replacement so far has gone.
  [[nodiscard]] std::size_t moved(std::size_t offset) const {
    return to_.text.size() + offset - copied_;
  }

  void replace(TextRange range, std::string_view text, TokenKind kind) {
    copy_until(range.begin);
    to_.text += text;
    to_.kinds.resize(to_.text.size(), kind);
    copied_ = range.end;
  }

  void finish(Coloured& result, TextMap& map) {
    copy_until(from_.text.size());
    result = std::move(to_);
    map = TextMap(std::move(unchanged_));
  }

 private:
  void copy_until(std::size_t end) {
    unchanged_.push_back(
        {std::uint32_t(copied_), std::uint32_t(to_.text.size()), std::uint32_t(end - copied_)});
    to_.text.append(from_.text, copied_, end - copied_);
    to_.kinds.insert(to_.kinds.end(), from_.kinds.begin() + copied_, from_.kinds.begin() + end);
  }

  const Coloured& from_;
  Coloured to_;
  std::vector<TidyText::Anchor> unchanged_;
  std::size_t copied_ = 0;
};

Listing::Listing(const Language& language, std::uint32_t file, std::string_view text,
                 SourceMode mode)
    : language_(&language), file_(file), mode_(mode) {
  if (auto laid_out = mode == SourceMode::tidy ? language.tidy(text) : std::nullopt) {
    tidied_ = true;
    written_.text = std::move(laid_out->text);
    source_to_written_ = TextMap(std::move(laid_out->anchors));
  } else {
    written_.text = text;
  }
  written_.kinds.assign(written_.text.size(), TokenKind::symbol);
  const std::vector<Token> tokens = language.highlight(written_.text);
  for (const Token& token : tokens) {
    std::fill(written_.kinds.begin() + token.begin, written_.kinds.begin() + token.end, token.kind);
  }
  if (mode == SourceMode::live) fold_help(tokens);
  shown_ = written_;
}

void Listing::retype(std::string_view text) {
  const auto [before, after] = change_between(written_.text, text);
  const bool joins =
      before.begin > 0 && !is_blank(text[before.begin - 1]) && text[before.begin - 1] != '\n';
  const TokenKind last = before.begin > 0 ? written_.kinds[before.begin - 1] : TokenKind::name;
  Rewriter retyped(written_);
  retyped.replace(before, after.of(text),
                  joins || last >= TokenKind::comment ? last : TokenKind::name);
  TextMap unused;
  retyped.finish(written_, unused);
  shown_ = written_;
  written_to_shown_ = {};
  numbers_.clear();
}

void Listing::fold_help(std::span<const Token> tokens) {
  Rewriter folded(written_);
  for (const Token& token : tokens) {
    if (token.kind != TokenKind::mark) continue;
    const std::string_view mark = TextRange{token.begin, token.end}.of(written_.text);
    const std::size_t quote = mark.find('"');
    const std::string_view words = trim(mark.substr(mark.find('@') + 1));
    // Folding a line end away would put the numbers of the lines below out.
    if (quote != std::string_view::npos && mark.find('\n', quote) == std::string_view::npos &&
        find_named<ParameterKind>(words.substr(0, words.find(' ')))) {
      folded.replace({token.begin + quote, token.end}, R"("...")", TokenKind::mark);
    }
  }
  folded.finish(written_, source_to_written_);
}

void Listing::show_values(const Outline& outline, std::span<const Raw> values) {
  numbers_.clear();
  Rewriter tweaked(written_);
  std::size_t reached = 0;
  for (std::size_t index = 0; index < outline.literals.size(); ++index) {
    const Literal& literal = outline.literals[index];
    if (literal.span.file != file_) continue;
    const TextRange range = source_to_written_.forward({literal.span.begin, literal.span.end});
    if (range.empty() || range.begin < reached) continue;
    reached = range.end;

    const std::size_t begin = tweaked.moved(range.begin);
    if (mode_ != SourceMode::edit && values[index] != literal.value) {
      std::string spelling = language_->respell(range.of(written_.text), values[index]);
      const bool after_minus = range.begin > 0 && written_.text[range.begin - 1] == '-';
      if (after_minus && spelling.starts_with('-')) spelling = fmt::format("({})", spelling);
      tweaked.replace(range, spelling, TokenKind::number);
    }
    numbers_.push_back({{begin, tweaked.moved(range.end)}, index});
  }
  tweaked.finish(shown_, written_to_shown_);
}

std::size_t Listing::first_code() const {
  for (std::size_t at = 0; at < text().size(); ++at) {
    if (kind_at(at) < TokenKind::comment && !is_blank(text()[at]) && text()[at] != '\n') return at;
  }
  return 0;
}

std::span<const Listing::Number> Listing::numbers_in(TextRange range) const {
  const auto first =
      std::partition_point(numbers_.begin(), numbers_.end(),
                           [&](const Number& each) { return each.end <= range.begin; });
  const auto last = std::partition_point(
      first, numbers_.end(), [&](const Number& each) { return each.begin < range.end; });
  return std::span(numbers_).subspan(first - numbers_.begin(), last - first);
}

std::optional<TextRange> Listing::range_of(SourceSpan span) const {
  if (span.file != file_) return std::nullopt;
  const TextRange range =
      written_to_shown_.forward(source_to_written_.forward({span.begin, span.end}));
  return TextRange{std::min(range.begin, text().size()), std::min(range.end, text().size())};
}

SourceSpan Listing::span_of(TextRange range) const {
  const TextRange source = source_to_written_.back(written_to_shown_.back(range));
  return {file_, std::uint32_t(source.begin), std::uint32_t(source.end)};
}

}  // namespace demoscope
