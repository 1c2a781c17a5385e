#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/language.hpp"

namespace demoscope {

struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool contains(std::size_t offset) const { return offset >= begin && offset < end; }
  [[nodiscard]] std::string_view of(std::string_view text) const {
    return text.substr(begin, size());
  }
  bool operator==(const TextRange&) const = default;
};

/// All that lies between what two texts start with and end with alike, in each of them.
struct TextChange {
  TextRange before;
  TextRange after;
};
TextChange change_between(std::string_view before, std::string_view after);

/// Carries ranges between two texts that have some stretches in common.
class TextMap {
 public:
  /// The two texts are the same.
  TextMap() = default;
  explicit TextMap(std::vector<TidyText::Anchor> anchors);

  [[nodiscard]] TextRange forward(TextRange range) const;
  [[nodiscard]] TextRange back(TextRange range) const;

 private:
  std::vector<TidyText::Anchor> anchors_;
};

}  // namespace demoscope
