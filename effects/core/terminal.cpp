#include "core/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdint>

#include "platform/terminal.hpp"

namespace demoscope {
namespace {

/// The bytes of the first character, or just the first byte if that starts no UTF-8 sequence.
std::string_view first_sequence(std::string_view text) {
  const auto length = static_cast<std::size_t>(std::countl_one(static_cast<std::uint8_t>(text[0])));
  const bool whole = length >= 2 && length <= 4 && length <= text.size() &&
                     std::all_of(text.begin() + 1, text.begin() + length,
                                 [](char byte) { return (byte & 0xc0) == 0x80; });
  return text.substr(0, whole ? length : 1);
}

}  // namespace

std::string for_terminal(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  while (true) {
    const std::size_t plain = std::find_if_not(text.begin(), text.end(), is_plain) - text.begin();
    safe += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) return safe;
    const std::string_view sequence = first_sequence(text);
    text.remove_prefix(sequence.size());
    // Up to U+00BF, a character's last byte is its number, in Latin-1 and in UTF-8.
    const int code = sequence.size() == 1 || sequence[0] == '\xc2' ? sequence.back() & 0xff : 0x100;
    if ((code < ' ' && code != '\n' && code != '\t') || (code >= 0x7f && code < 0xa0)) {
      safe += fmt::format("\\u{:04x}", code);
    } else {
      safe += sequence;
    }
  }
}

void print_text(std::FILE* stream, std::string_view text) {
  write_text(stream, for_terminal(text));
}

}  // namespace demoscope
