#include "library/repairs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace demoscope {

Mended repair_contents(const Language& language, std::span<const std::uint8_t> contents) {
  if (contents.size() > kLongestRepaired) return {};
  if (std::find(contents.begin(), contents.end(), 0) != contents.end()) return {};
  const SourceFile file = read_text({}, as_text(contents));
  const std::vector<Token> tokens = language.highlight(file.text);
  const auto is_quoted = [&](std::size_t offset) {
    const auto token = std::partition_point(tokens.begin(), tokens.end(),
                                            [&](const Token& each) { return each.end <= offset; });
    return token != tokens.end() && token->begin < offset &&
           (token->kind == TokenKind::string || token->kind == TokenKind::comment);
  };
  const std::string unfenced = without_fence(file.text, is_quoted);
  Mended mended = language.repair(unfenced);
  if (unfenced != file.text) {
    mended.notes.insert(mended.notes.begin(), "kept only what is inside its Markdown fence");
  }
  mended.text = styled_text(mended.text, file.style);
  return mended;
}

std::vector<std::string> reading_notices(const Effect& effect) {
  std::vector<std::string> notices = effect.language().leniencies(effect.source().files[0].text);
  if (effect.baseline && !effect.baseline->repairs.empty()) {
    notices.push_back(fmt::format("To read this code, demoscope {}.{}",
                                  join(effect.baseline->repairs, ", and "),
                                  effect.path.empty() ? "" : " The file is unchanged."));
  }
  return notices;
}

}  // namespace demoscope
