#include "library/annotating.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/files.hpp"
#include "core/glossary.hpp"
#include "core/names.hpp"
#include "core/text.hpp"
#include "library/links.hpp"
#include "library/notes.hpp"

namespace demoscope {
namespace {

constexpr std::string_view kFirstMark = "@ first ";
constexpr std::string_view kNeedsMark = "@ needs ";

using Respell = std::function<std::string(std::string_view)>;

ProgramPtr program_on_show(const Document& document) {
  if (!document.compiled()) throw Error("the source has to compile first");
  return document.effect().program;
}

ProgramPtr compiled(const Source& source) { return source.language->compile(source, no_files()); }

/// Marks among them, in order.
std::vector<SourceSpan> comments_of(const Source& source) {
  std::vector<SourceSpan> comments;
  for (std::uint32_t file = 0; file < source.files.size(); ++file) {
    for (const Token& token : source.language->highlight(source.files[file].text)) {
      if (token.kind == TokenKind::comment || token.kind == TokenKind::mark) {
        comments.push_back({file, token.begin, token.end});
      }
    }
  }
  return comments;
}

/// The comment that has the mark in it, with the blanks before it, or its line if it is alone
/// there.
SourceSpan room_of_mark(const Source& source, std::span<const SourceSpan> comments,
                        SourceSpan mark) {
  SourceSpan room = *(std::upper_bound(comments.begin(), comments.end(), mark) - 1);
  const std::string& text = source.files[room.file].text;
  if (room.end < text.size() && text[room.end] != '\n') return room;
  while (room.begin > 0 && (text[room.begin - 1] == ' ' || text[room.begin - 1] == '\t')) {
    --room.begin;
  }
  if (room.end < text.size() && (room.begin == 0 || text[room.begin - 1] == '\n')) ++room.end;
  return room;
}

/// With `to` wherever `from` is a whole word.
std::string with_word(std::string_view text, std::string_view from, std::string_view to) {
  const auto in_word = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string_view::npos;
       at += from.size()) {
    if (in_word(at - 1) || in_word(at + from.size())) continue;
    result.append(text.substr(copied, at - copied)).append(to);
    copied = at + from.size();
  }
  return result.append(text.substr(copied));
}

/// The source of `after`, with its notes' links following the names that differ from `before`'s.
Source with_links_kept(const Program& before, const Program& after, const Respell& respell) {
  std::vector<Replacement> replacements;
  for (const SourceSpan mark : after.outline().note_marks) {
    const std::string_view line = after.source().text(mark);
    for (const std::string_view target : link_targets(line)) {
      const auto begin = mark.begin + std::uint32_t(target.data() - line.data());
      replacements.push_back({{mark.file, begin, begin + std::uint32_t(target.size())},
                              respelled_link(target, before, after, respell)});
    }
  }
  return with_replacements(after.source(), std::move(replacements));
}

/// Only a setting that is free text can name a label.
bool takes_names(const Program& program, std::string_view name) {
  const std::vector<Setting> settings = program.settings();
  return std::any_of(settings.begin(), settings.end(), [&](const Setting& setting) {
    return setting.name == name && setting.choices.empty();
  });
}

/// `set` marks may name labels, and `first` and `needs` marks name parameters.
Source with_marks_kept(const Program& program, const Source& source, const Respell& respell) {
  std::vector<Replacement> replacements;
  for (const SourceSpan comment : comments_of(source)) {
    const std::string_view text = source.text(comment);
    if (const std::size_t list = text.find(kFirstMark); list != std::string_view::npos) {
      const auto begin = std::uint32_t(list + kFirstMark.size());
      replacements.push_back(
          {{comment.file, comment.begin + begin, comment.end}, respell(text.substr(begin))});
      continue;
    }
    if (const std::size_t list = text.find(kNeedsMark); list != std::string_view::npos) {
      // The value after the colon is a choice, and no name.
      const auto begin = std::uint32_t(list + kNeedsMark.size());
      const std::size_t value = std::min(text.find(':', begin), text.size());
      const std::size_t others = std::min(text.find_first_of(" \t", value), text.size());
      replacements.push_back({{comment.file, comment.begin + begin, comment.end},
                              respell(text.substr(begin, value - begin))
                                  .append(text.substr(value, others - value))
                                  .append(respell(text.substr(others)))});
      continue;
    }
    for (const auto& [name, value] : program.outline().settings) {
      if (value.empty() || !trim(text).ends_with(value) || !takes_names(program, name)) continue;
      const std::size_t at = text.rfind(value);
      if (!trim(text.substr(0, at)).ends_with("set " + name)) continue;
      replacements.push_back(
          {{comment.file, comment.begin + std::uint32_t(at), comment.end}, respell(value)});
    }
  }
  return with_replacements(source, std::move(replacements));
}

/// Where a new mark for the literal goes. `options` are the mark's words after the name.
Replacement new_naming_mark(const Program& program, std::size_t index, std::string_view name,
                            std::string_view options) {
  const MarkStyle& style = program.glossary().mark_style();
  const auto& literals = program.outline().literals;
  const SourceSpan literal = literals[index].span;
  if (!style.open.empty()) {
    return {{literal.file, literal.end, literal.end},
            fmt::format("{} as {}{}{}", style.open, name, options, style.close)};
  }
  const SourceSpan line = LineIndex(program.source()).line_of(literal);
  const SourceSpan end{line.file, line.end, line.end};
  const auto back = std::count_if(literals.begin() + std::ptrdiff_t(index), literals.end(),
                                  [&](const Literal& each) { return each.span < end; });
  const std::vector<SourceSpan> comments = comments_of(program.source());
  const bool commented = std::any_of(comments.begin(), comments.end(), [&](SourceSpan comment) {
    return literal < comment && comment < end;
  });
  return {end, fmt::format("{}{} as {}{}{}", commented ? '\n' : ' ', style.line, name,
                           back == 1 ? "" : fmt::format(" back {}", back), options)};
}

/// What an `as` mark says of a parameter after its name.
std::string naming_options(const Parameter& parameter, const Parameter& unnamed,
                           std::string_view range) {
  std::string options;
  if (parameter.kind != unnamed.kind) options += fmt::format(" {}", name_of(parameter.kind));
  if (parameter.has_choices()) {
    options += fmt::format(" {}", join(parameter.choices, "|"));
  } else if (!range.empty()) {
    options += fmt::format(" {}", range);
  }
  if (!parameter.help.empty()) options += fmt::format(R"( "{}")", parameter.help);
  return options;
}

}  // namespace

bool can_be_named(const Parameter& parameter) {
  return !parameter.marked || !parameter.naming_mark.empty();
}

void name_number(Document& document, std::size_t literal, std::string_view name,
                 std::string_view range) {
  const ProgramPtr before = program_on_show(document);
  const Parameter& parameter = before->outline().owner(literal);
  if (!can_be_named(parameter)) {
    throw Error(fmt::format("this number is '{}' already; rename that instead", parameter.name));
  }
  if (!name.empty() && !is_number_name(name)) {
    throw Error(fmt::format(
        "'{}' cannot name a number: use letters, digits and '_', and nothing like n1", name));
  }
  if (const Parameter* other = before->outline().find(name); other && other != &parameter) {
    throw Error(fmt::format("there is a parameter called '{}' already", name));
  }
  if (!range.empty()) static_cast<void>(read_range(before->outline().numbers, range));

  ProgramPtr after = before;
  if (const Source& source = before->source(); parameter.marked) {
    const SourceSpan room = room_of_mark(source, comments_of(source), parameter.naming_mark);
    after = compiled(with_replacements(source, {{room, ""}}));
  }
  if (!name.empty()) {
    const std::string options = naming_options(parameter, after->outline().owner(literal), range);
    after = compiled(
        with_replacements(after->source(), {new_naming_mark(*after, literal, name, options)}));
    if (after->outline().owner(literal).name != name) throw Error("no mark can go beside it");
  }
  document.edit(
      with_links_kept(*before, *after, [](std::string_view text) { return std::string(text); }));
}

void rename_variable(Document& document, SourceSpan place, std::string_view name) {
  const ProgramPtr before = program_on_show(document);
  const Source renamed = before->glossary().renamed(place, name);
  const std::string_view old = before->source().text(before->glossary().require_variable(place));

  // Typed text has no scope, so it follows only a name that the source no longer has.
  const std::vector<Word> words = words_of(renamed);
  const bool gone = std::none_of(words.begin(), words.end(),
                                 [&](const Word& word) { return renamed.text(word.span) == old; });
  const Respell respell = [&](std::string_view text) {
    return gone ? with_word(text, old, name) : std::string(text);
  };
  const ProgramPtr after = compiled(with_marks_kept(*before, renamed, respell));
  document.edit(with_links_kept(*before, *after, respell));

  Setup setup = document.setup();
  for (auto& [setting, value] : setup.settings) {
    if (takes_names(*after, setting)) value = respell(value);
  }
  document.set_setup(std::move(setup));
  Watched painted = document.effect().painted;
  painted.typed = respell(painted.typed);
  document.set_painted(std::move(painted));
}

void write_notes(Document& document, std::string_view notes) {
  document.finish_compiling();
  const ProgramPtr program = program_on_show(document);
  const std::vector<std::string> paragraphs = paragraph_texts(notes);
  if (paragraphs == paragraph_texts(program->outline().notes)) return;
  const std::string& opening = program->glossary().mark_style().line;
  std::string lines;
  for (const std::string& paragraph : paragraphs) {
    if (!lines.empty()) lines += fmt::format("{} note\n", opening);
    lines += fmt::format("{} note {}\n", opening, paragraph);
  }

  const Source& source = program->source();
  const std::vector<SourceSpan> comments = comments_of(source);
  const std::string& main = source.files[0].text;
  std::vector<Replacement> replacements;
  for (const SourceSpan mark : program->outline().note_marks) {
    const SourceSpan room = room_of_mark(source, comments, mark);
    const bool starts_line = room.file == 0 && (room.begin == 0 || main[room.begin - 1] == '\n');
    replacements.push_back({room, starts_line ? std::exchange(lines, {}) : ""});
  }
  if (!lines.empty()) {
    const auto end = std::uint32_t(main.size());
    replacements.push_back({{0, end, end}, (main.ends_with('\n') ? "\n" : "\n\n") + lines});
  }
  document.edit(with_replacements(source, std::move(replacements)));
}

}  // namespace demoscope
