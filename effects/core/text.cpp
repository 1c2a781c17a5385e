#include "core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "core/error.hpp"

namespace demoscope {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

constexpr std::string_view kLineEndLetters = "nbr";
constexpr std::array<std::string_view, 3> kLineEnds{"\n", "\r\n", "\r"};

std::size_t count_line_ends(std::string_view text) {
  return std::count(text.begin(), text.end(), '\n');
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = std::exchange(row[at], std::min({replaced, row[at] + 1, row[at - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

SourceFile read_text(std::string name, std::string_view saved) {
  if (saved.find('\0') != std::string_view::npos) {
    throw Error(std::move(name), "is not UTF-8 text: it has zero bytes, as UTF-16 and binary do");
  }
  SourceFile file{std::move(name)};
  file.style.byte_order_mark = saved.starts_with(kByteOrderMark);
  if (file.style.byte_order_mark) saved.remove_prefix(kByteOrderMark.size());

  std::string& ends = file.style.mixed_ends;
  file.text.reserve(saved.size());
  while (!saved.empty()) {
    const std::string_view run = saved.substr(0, saved.find('\r'));
    file.text += run;
    ends.append(std::count(run.begin(), run.end(), '\n'), 'n');
    saved.remove_prefix(run.size());
    if (saved.empty()) break;
    const bool pair = saved.starts_with("\r\n");
    file.text += '\n';
    ends += pair ? 'b' : 'r';
    saved.remove_prefix(pair ? 2 : 1);
  }

  const auto uses = [&](char letter) { return std::count(ends.begin(), ends.end(), letter); };
  const auto commonest =
      std::max_element(kLineEndLetters.begin(), kLineEndLetters.end(),
                       [&](char left, char right) { return uses(left) < uses(right); });
  file.style.line_end = kLineEnds[commonest - kLineEndLetters.begin()];
  if (uses(*commonest) == std::ssize(ends)) ends.clear();
  return file;
}

std::string styled_text(std::string_view text, const TextStyle& style) {
  std::string saved(style.byte_order_mark ? kByteOrderMark : "");
  std::size_t line = 0;
  for (const char letter : text) {
    if (letter != '\n') {
      saved += letter;
      continue;
    }
    const std::size_t kind = line < style.mixed_ends.size()
                                 ? kLineEndLetters.find(style.mixed_ends[line++])
                                 : std::string_view::npos;
    const std::string_view end = kind < kLineEnds.size() ? kLineEnds[kind] : style.line_end;
    // Straight after a \r, a \n would be read as the rest of that line end.
    saved += end == "\n" && saved.ends_with('\r') ? "\r" : end;
  }
  return saved;
}

void edit_text(SourceFile& file, std::string text) {
  const std::string old = std::exchange(file.text, std::move(text));
  std::string& ends = file.style.mixed_ends;
  if (ends.empty()) return;
  const std::string& now = file.text;
  const auto head =
      std::mismatch(old.begin(), old.end(), now.begin(), now.end()).first - old.begin();
  const auto tail =
      std::mismatch(old.rbegin(), old.rend() - head, now.rbegin(), now.rend() - head).first -
      old.rbegin();
  const auto changed_ends = [&](std::string_view whole) {
    return count_line_ends(whole.substr(head, whole.size() - head - tail));
  };
  if (changed_ends(old) == changed_ends(now)) return;
  const std::size_t first = file.first_line - 1 + count_line_ends(old.substr(0, head));
  const auto usual = std::find(kLineEnds.begin(), kLineEnds.end(), file.style.line_end);
  ends.replace(std::min(first, ends.size()), changed_ends(old), changed_ends(now),
               kLineEndLetters[(usual - kLineEnds.begin()) % kLineEnds.size()]);
}

std::string without_fence(std::string_view text,
                          const std::function<bool(std::size_t)>& is_quoted) {
  const auto lines = split(text, '\n');
  const auto is_fence = [&](std::string_view line) {
    line = trim(line);
    return line.starts_with("```") && !(is_quoted && is_quoted(line.data() - text.data()));
  };
  const auto open = std::find_if(lines.begin(), lines.end(), is_fence);
  if (open == lines.end()) return std::string(text);

  const auto close = std::find_if(open + 1, lines.end(), is_fence);
  std::string code(open - lines.begin() + 1, '\n');
  for (auto line = open + 1; line != close; ++line) code.append(*line) += '\n';
  return code;
}

int count_characters(std::string_view utf8) {
  return static_cast<int>(
      std::count_if(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0xc0) != 0x80; }));
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlank = " \t\r\n";
  const std::size_t begin = text.find_first_not_of(kBlank);
  if (begin == std::string_view::npos) return {};
  return text.substr(begin, text.find_last_not_of(kBlank) + 1 - begin);
}

std::string on_one_line(std::string_view text) {
  std::string line;
  for (const std::string_view part : split(text, '\n')) {
    line.append(line.empty() ? "" : " ").append(trim(part));
  }
  return line;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(std::span<const std::string> items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

std::string lower_case(std::string_view ascii) {
  std::string lower(ascii);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::uint64_t stable_hash(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a.
  for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
  return hash ^ hash >> 32;
}

std::string suggest_nearest(std::string_view wrong, std::span<const std::string> names) {
  if (names.empty()) return {};
  // No real name is longer, and the cut keeps the search quick for any input.
  constexpr std::size_t kLongestName = 64;
  const std::string typed = lower_case(wrong.substr(0, kLongestName));
  const auto distance = [&](const std::string& name) {
    return edit_distance(typed, lower_case(name));
  };
  const auto nearest = std::min_element(names.begin(), names.end(), [&](auto& left, auto& right) {
    return distance(left) < distance(right);
  });
  return fmt::format("; did you mean '{}'?", *nearest);
}

}  // namespace demoscope
