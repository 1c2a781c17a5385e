#include "library/source_diff.hpp"

#include <algorithm>

namespace demoscope {
namespace {

using Words = std::span<const std::string_view>;
using IndexPair = std::pair<int, int>;

/// Myers' search needs memory for the square of this. Past it, the middle counts as rewritten.
constexpr int kMostEdits = 2000;

/// Where each word of a longest common subsequence is in both lists, last first.
std::vector<IndexPair> common_words(Words before, Words after) {
  const auto columns = static_cast<int>(before.size());
  const auto rows = static_cast<int>(after.size());
  // furthest[edits][(diagonal + edits) / 2] is how far along `before` that many edits can get.
  std::vector<std::vector<int>> furthest;
  const auto start_of = [&](int edits, int diagonal) -> IndexPair {
    if (edits == 0) return {0, 0};
    const auto reach = [&](int other) { return furthest[edits - 1][(other + edits - 1) / 2]; };
    const bool inserted =
        diagonal == -edits || (diagonal != edits && reach(diagonal - 1) < reach(diagonal + 1));
    return inserted ? IndexPair{reach(diagonal + 1), diagonal + 1}
                    : IndexPair{reach(diagonal - 1) + 1, diagonal - 1};
  };
  const auto walk_back = [&](int edits, int diagonal) {
    std::vector<IndexPair> pairs;
    for (; edits >= 0; --edits) {
      const auto [start, came_from] = start_of(edits, diagonal);
      for (int at = furthest[edits][(diagonal + edits) / 2] - 1; at >= start; --at) {
        pairs.emplace_back(at, at - diagonal);
      }
      diagonal = came_from;
    }
    return pairs;
  };

  for (int edits = 0; edits <= kMostEdits; ++edits) {
    furthest.emplace_back();
    for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
      int at = start_of(edits, diagonal).first;
      while (at < columns && at - diagonal < rows && before[at] == after[at - diagonal]) ++at;
      furthest.back().push_back(at);
      if (at >= columns && at - diagonal >= rows) return walk_back(edits, diagonal);
    }
  }
  return {};
}

/// In order, with the words of each gap paired off where both sides of it are equally long.
std::vector<IndexPair> pair_words(Words before, Words after) {
  const auto head = static_cast<int>(
      std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
      before.begin());
  const auto tail = static_cast<int>(
      std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head)
          .first -
      before.rbegin());
  const auto middle = [&](Words words) { return words.subspan(head, words.size() - head - tail); };

  std::vector<IndexPair> anchors = common_words(middle(before), middle(after));
  std::reverse(anchors.begin(), anchors.end());
  anchors.emplace_back(middle(before).size(), middle(after).size());

  std::vector<IndexPair> pairs;
  const auto pair_run = [&](IndexPair from, int length) {
    for (int step = 0; step < length; ++step)
      pairs.emplace_back(from.first + step, from.second + step);
  };
  pair_run({0, 0}, head);
  IndexPair next{head, head};
  for (const IndexPair& anchor : anchors) {
    const IndexPair at{anchor.first + head, anchor.second + head};
    if (at.first - next.first == at.second - next.second) pair_run(next, at.first - next.first);
    pair_run(at, &anchor == &anchors.back() ? tail : 1);
    next = {at.first + 1, at.second + 1};
  }
  return pairs;
}

struct Code {
  std::span<const Word> tokens;
  std::vector<std::string_view> words;
};

Code code_of(const Source& source, std::span<const Word> tokens, std::size_t file) {
  const auto size = static_cast<std::uint32_t>(source.files[file].text.size());
  Code code{words_in(tokens, {static_cast<std::uint32_t>(file), 0, size})};
  for (const Word& token : code.tokens) code.words.push_back(source.text(token.span));
  return code;
}

/// A search might find as long a match out of step, where renaming makes two stretches alike.
bool only_names_differ(const Code& before, const Code& after) {
  if (before.words.size() != after.words.size()) return false;
  for (std::size_t index = 0; index < before.words.size(); ++index) {
    const bool names = before.tokens[index].kind == TokenKind::name ||
                       before.tokens[index].kind == TokenKind::builtin;
    if (before.words[index] != after.words[index] && !names) return false;
  }
  return true;
}

}  // namespace

SourceDiff::SourceDiff(const Source& before, const Source& after) {
  const std::vector<Word> old_tokens = words_of(before);
  const std::vector<Word> new_tokens = words_of(after);
  for (std::size_t file = 0; file < before.files.size(); ++file) {
    const auto same = std::find_if(
        after.files.begin(), after.files.end(),
        [&](const SourceFile& each) { return file == 0 || each.name == before.files[file].name; });
    if (same == after.files.end()) continue;
    const Code old_code = code_of(before, old_tokens, file);
    const Code new_code = code_of(after, new_tokens, same - after.files.begin());
    const Code& compared = only_names_differ(old_code, new_code) ? old_code : new_code;
    for (const auto& [from, to] : pair_words(old_code.words, compared.words)) {
      matches_.push_back({old_code.tokens[from].span, new_code.tokens[to].span});
    }
  }
}

std::span<const SourceDiff::Match> SourceDiff::matches_inside(SourceSpan span) const {
  const auto from = [&](std::uint32_t offset) {
    return std::partition_point(matches_.begin(), matches_.end(), [&](const Match& match) {
      return match.before < SourceSpan{span.file, offset, 0};
    });
  };
  const auto first = from(span.begin);
  return std::span(matches_).subspan(first - matches_.begin(), from(span.end) - first);
}

std::optional<SourceSpan> SourceDiff::follow(SourceSpan span) const {
  const auto inside = matches_inside(span);
  if (inside.empty() || inside.front().before.begin != span.begin ||
      inside.back().before.end != span.end) {
    return std::nullopt;
  }
  return SourceSpan{inside.front().after.file, inside.front().after.begin, inside.back().after.end};
}

std::optional<SourceSpan> SourceDiff::follow_any(SourceSpan span) const {
  const auto inside = matches_inside(span);
  return inside.empty() ? std::nullopt : std::optional(inside.front().after);
}

}  // namespace demoscope
