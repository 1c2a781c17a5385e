#include "core/text_map.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace demoscope {
namespace {

using Anchor = TidyText::Anchor;
using AnchorSide = std::uint32_t Anchor::*;

TextRange carry_range(std::span<const Anchor> anchors, AnchorSide from, AnchorSide to,
                      TextRange range) {
  if (anchors.empty()) return range;
  // Where two anchors meet, a range begins in the later and ends in the earlier.
  const auto carry = [&](std::size_t offset, bool is_end) -> std::size_t {
    const auto next = std::partition_point(anchors.begin(), anchors.end(), [&](const Anchor& each) {
      return is_end ? each.*from < offset : each.*from <= offset;
    });
    if (next == anchors.begin()) return (*next).*to;
    const Anchor& last = next[-1];
    const std::size_t into = offset - last.*from;
    if (into > last.length && next != anchors.end()) return (*next).*to;
    return last.*to + std::min<std::size_t>(into, last.length);
  };
  const std::size_t begin = carry(range.begin, false);
  return {begin, std::max(begin, carry(range.end, true))};
}

}  // namespace

TextChange change_between(std::string_view before, std::string_view after) {
  const std::size_t head =
      std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
      before.begin();
  const std::size_t tail =
      std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head)
          .first -
      before.rbegin();
  return {{head, before.size() - tail}, {head, after.size() - tail}};
}

TextMap::TextMap(std::vector<Anchor> anchors) : anchors_(std::move(anchors)) {}

TextRange TextMap::forward(TextRange range) const {
  return carry_range(anchors_, &Anchor::source_begin, &Anchor::tidy_begin, range);
}

TextRange TextMap::back(TextRange range) const {
  return carry_range(anchors_, &Anchor::tidy_begin, &Anchor::source_begin, range);
}

}  // namespace demoscope
