#include "editor/edit_buffer.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace demoscope {

void EditBuffer::assign(std::string_view text) {
  if (text == text_) return;
  const auto same_end =
      std::mismatch(text.rbegin(), text.rend(), text_.rbegin(), text_.rend()).first - text.rbegin();
  text_ = text;
  move_to(text.size() - same_end, false);
}

void EditBuffer::move_to(std::size_t offset, bool extend) {
  cursor_ = std::min(offset, text_.size());
  if (!starts_character(text_, cursor_)) cursor_ = next_character(text_, cursor_);
  if (!extend) anchor_ = cursor_;
}

void EditBuffer::move(Motion motion, bool extend) {
  const TextRange selected = selection();
  if (!extend && !selected.empty() && (motion == Motion::left || motion == Motion::right)) {
    move_to(motion == Motion::left ? selected.begin : selected.end, false);
  } else {
    move_to(target_of(motion), extend);
  }
}

std::size_t EditBuffer::target_of(Motion motion) const {
  std::size_t at = cursor_;
  switch (motion) {
    case Motion::left: return previous_character(text_, at);
    case Motion::right: return next_character(text_, at);
    case Motion::word_left:
      while (at > 0 && is_blank(text_[at - 1])) --at;
      return std::min(word_around(text_, at).begin, previous_character(text_, at));
    case Motion::word_right:
      while (at < text_.size() && is_blank(text_[at])) ++at;
      return std::max(word_around(text_, at).end, next_character(text_, at));
    case Motion::line_start: {
      const TextRange indent = indent_at(at);
      return at == indent.end ? indent.begin : indent.end;
    }
    case Motion::line_end: return line_around(text_, at).end;
    case Motion::text_start: return 0;
    case Motion::text_end: break;
  }
  return text_.size();
}

void EditBuffer::select(TextRange range) {
  move_to(range.begin, false);
  move_to(range.end, true);
}

void EditBuffer::select_lines() {
  select(
      {line_around(text_, selection().begin).begin, line_around(text_, selection().end).end + 1});
}

void EditBuffer::replace(TextRange range, std::string_view text) {
  text_.replace(range.begin, range.size(), text);
  for (std::size_t* end : {&cursor_, &anchor_}) {
    if (*end > range.begin) *end = std::max(*end, range.end) - range.size() + text.size();
  }
}

void EditBuffer::insert(std::string_view text) {
  const TextRange selected = selection();
  replace(selected, text);
  move_to(selected.begin + text.size(), false);
}

void EditBuffer::erase(Motion motion) {
  if (selection().empty()) move(motion, true);
  insert({});
}

TextRange EditBuffer::indent_at(std::size_t offset) const {
  const std::size_t begin = line_around(text_, offset).begin;
  return {begin, std::min(text_.find_first_not_of(" \t", begin), text_.size())};
}

void EditBuffer::new_line(const Language& language) {
  insert({});
  const std::size_t line = line_around(text_, cursor_).begin;
  const std::string before = text_.substr(line, cursor_ - line);
  if (line > 0 && language.closes_block(before)) {
    // Level with the body above, or inside an empty block, it has not been pulled back by hand.
    const std::size_t above = indent_at(line - 1).size();
    const bool after_opener = language.opens_block(line_around(text_, line - 1).of(text_));
    if (indent_at(line).size() >= above + (after_opener ? 1 : 0)) remove_indent(line, language);
  }
  std::string indent = text_.substr(line, std::min(indent_at(line).end, cursor_) - line);
  if (language.opens_block(before)) indent += language.traits().indent;
  insert("\n" + indent);
}

std::vector<std::size_t> EditBuffer::selected_lines() const {
  const TextRange selected = selection();
  std::vector<std::size_t> starts;
  TextRange line = line_around(text_, selected.begin);
  while (true) {
    if (!trim(line.of(text_)).empty()) starts.push_back(line.begin);
    if (line.end + 1 >= selected.end) return {starts.rbegin(), starts.rend()};
    line = line_around(text_, line.end + 1);
  }
}

void EditBuffer::indent(const Language& language) {
  if (selection().empty()) return insert(language.traits().indent);
  for (const std::size_t line : selected_lines()) replace({line, line}, language.traits().indent);
}

void EditBuffer::remove_indent(std::size_t line, const Language& language) {
  const std::size_t level = text_[line] == '\t' ? 1 : language.traits().indent.size();
  replace({line, line + std::min(level, indent_at(line).size())}, {});
}

void EditBuffer::unindent(const Language& language) {
  for (const std::size_t line : selected_lines()) remove_indent(line, language);
}

void EditBuffer::toggle_comment(std::string_view comment) {
  const std::vector<std::size_t> lines = selected_lines();
  const bool commented = std::all_of(lines.begin(), lines.end(), [&](std::size_t line) {
    return std::string_view(text_).substr(indent_at(line).end).starts_with(comment);
  });
  for (const std::size_t line : lines) {
    const std::size_t code = indent_at(line).end;
    if (commented) {
      replace({code, code + comment.size()}, {});
    } else {
      replace({code, code}, comment);
    }
  }
}

std::vector<TextRange> find_all(std::string_view text, std::string_view wanted) {
  std::vector<TextRange> matches;
  if (wanted.empty()) return matches;
  const std::string haystack = lower_case(text);
  const std::string needle = lower_case(wanted);
  for (std::size_t at = haystack.find(needle); at != std::string::npos;
       at = haystack.find(needle, at + needle.size())) {
    matches.push_back({at, at + needle.size()});
  }
  return matches;
}

}  // namespace demoscope
