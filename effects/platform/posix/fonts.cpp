#include "platform/fonts.hpp"

#include <fmt/core.h>

#include <fstream>
#include <iterator>
#include <string_view>
#include <system_error>

#include "platform/child_process.hpp"

namespace demoscope {
namespace {

/// Fontconfig is asked through its program, so that no other start pays to load it.
std::string best_match(char16_t letter) {
  constexpr std::size_t kLongestAnswer = 4096;
  try {
    const auto match =
        start_process({"fc-match", "--format", "\n%{fontformat} %{color} %{variable} %{file}",
                       fmt::format("sans:variable=false:charset={:x}", int(letter))});
    return match->wait() ? match->printed(kLongestAnswer) : "";
  } catch (const std::system_error&) {
    return "";
  }
}

}  // namespace

std::vector<std::uint8_t> system_font_for(char16_t letter) {
  const std::string answer = best_match(letter);
  for (const std::string_view plain : {"\nTrueType False False ", "\nCFF False False "}) {
    const std::size_t found = answer.find(plain);
    if (found == std::string::npos) continue;
    std::ifstream file(answer.substr(found + plain.size()), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  return {};
}

}  // namespace demoscope
