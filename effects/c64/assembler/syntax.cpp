#include "c64/assembler/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "c64/assembler/limits.hpp"
#include "c64/assembler/operands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace demoscope::c64::assembling {
namespace {

bool is_colour(Lexemes lexemes, std::size_t at) {
  if (at < 2 || at + 3 >= lexemes.size() || lexemes[at - 1].sign != "#") return false;
  return sets_colour(lexemes[at - 2].mnemonic, lexemes[at].number, lexemes[at + 2].mnemonic,
                     lexemes[at + 3].number);
}

/// For each lexeme, whether it says where the program goes, or is of the BASIC line that starts it.
std::vector<bool> find_layout(Lexemes lexemes) {
  using enum Directive;
  constexpr int kLongestBasicLine = 20;
  std::vector<bool> layout(lexemes.size());
  bool places = false;
  int basic_left = 0;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    const Lexeme& lexeme = lexemes[at];
    const bool sets_counter = lexeme.sign == "=" && at > 0 && lexemes[at - 1].sign == "*";
    if (sets_counter ||
        is_one_of(lexeme.directive, origin, run_address, relocate, align, cpu, basic_line)) {
      places = true;
      basic_left = 0;
    }
    if (lexeme.kind == LexemeKind::line_end) places = false;
    if (lexeme.mnemonic) basic_left = 0;
    if (lexeme.kind != LexemeKind::number) continue;
    layout[at] = places || basic_left > 0;
    const bool at_basic = places && (lexeme.number == 0x0800 || lexeme.number == 0x0801);
    basic_left = at_basic ? kLongestBasicLine : basic_left - 1;
  }
  return layout;
}

class SyntaxReader {
 public:
  SyntaxReader(NamedFiles& files, const Dialect& dialect)
      : files_(files), source_(files.source()), syntax_{dialect} {}

  Syntax read() && {
    queue_.push_back(0);
    for (std::size_t done = 0; done < queue_.size();) {
      const std::uint32_t file = queue_[done++];
      syntax_.files.resize(source_.files.size());
      lex(file);
      gather_files(file);
    }
    std::sort(syntax_.marks.begin(), syntax_.marks.end());
    for (auto& lexemes : syntax_.files) number_literals(lexemes);
    return std::move(syntax_);
  }

 private:
  void lex(std::uint32_t file) {
    Lexer lexer(source_.files[file].text, file, syntax_.dialect);
    while (auto lexeme = lexer.next()) {
      const SourceSpan span = lexeme->span;
      if (++lexeme_count_ > kMostLexemes) {
        throw Error(source_, span,
                    fmt::format("the source has more than {} words and signs", kMostLexemes));
      }
      if (lexeme->kind != LexemeKind::comment) {
        name(*lexeme);
        syntax_.files[file].push_back(*lexeme);
      } else if (source_.text(span).starts_with(";@")) {
        syntax_.marks.push_back({file, span.begin + 2, span.end});
      }
    }
  }

  void name(Lexeme& lexeme) {
    using enum LexemeKind;
    if (lexeme.kind == line_end || lexeme.kind == number || lexeme.kind == punctuation) return;
    std::string_view spelling = source_.text(lexeme.span);
    if (spelling.size() > kLongestName && lexeme.kind != string && lexeme.kind != bare_text &&
        lexeme.kind != invalid) {
      throw Error(source_, lexeme.span,
                  fmt::format("a name may have at most {} letters", kLongestName));
    }
    Texts& texts = syntax_.texts;
    if (lexeme.kind == string) {
      lexeme.text = texts.intern(string_contents(spelling, syntax_.dialect));
      return;
    }
    texts.spell(lexeme, spelling, syntax_.dialect);
    if (lexeme.kind != parameter && lexeme.kind != directive) return;
    // `\size` is the parameter `size`, and in 64tass `.clear` calls the macro `clear`.
    spelling.remove_prefix(spelling.starts_with("\\{") ? 2 : 1);
    if (spelling.ends_with('}')) spelling.remove_suffix(1);
    lexeme.key = texts.intern(lower_case(spelling));
    const bool all = spelling == "@" || spelling == "0";
    lexeme.number = all ? kAllArguments : kWholeNumbers.parse(spelling).value_or(0);
  }

  void gather_files(std::uint32_t file) {
    const auto& lexemes = syntax_.files[file];
    for (std::size_t at = 1; at < lexemes.size(); ++at) {
      const Directive directive = lexemes[at - 1].directive;
      const Lexeme& operand = lexemes[at];
      if (operand.kind != LexemeKind::string && operand.kind != LexemeKind::bare_text) continue;
      if (directive == Directive::include_folder) files_.add_folder(file_name(operand));
      if (directive == Directive::encoding && operand.kind == LexemeKind::string &&
          syntax_.dialect.strings.encodings == EncodingChoice::built_in) {
        syntax_.named_files[operand.span] = fetch(operand, Directive::binary);
      }
      if (is_one_of(directive, Directive::include, Directive::scoped_include, Directive::binary)) {
        const NamedFile& named = syntax_.named_files[operand.span] = fetch(operand, directive);
        if (!named.failure.empty() || directive == Directive::scoped_include) continue;
        const SourceSpan whole{file, lexemes[at - 1].span.begin, operand.span.end};
        syntax_.inclusions.push_back(
            directive == Directive::include
                ? Inclusion{whole, "", named.file}
                : Inclusion{operand.span, fmt::format("\"{}\"", named.name)});
      }
    }
  }

  /// As it is written, since a backslash there is no escape.
  [[nodiscard]] std::string file_name(const Lexeme& operand) const {
    const std::string_view spelling = source_.text(operand.span);
    const bool quoted = operand.kind == LexemeKind::string;
    return std::string(quoted ? spelling.substr(1, spelling.size() - 2) : spelling);
  }

  NamedFile fetch(const Lexeme& operand, Directive directive) {
    std::string name = file_name(operand);
    const bool of_library = name.starts_with('<') && name.ends_with('>');
    if (of_library) name = name.substr(1, name.size() - 2);
    const std::uint32_t beside = syntax_.dialect.files.beside_includer ? operand.span.file : 0;
    if (directive == Directive::binary) return files_.binary(name, beside);
    NamedFile named = files_.text(name, beside);
    if (of_library && !named.failure.empty()) {
      named.failure = name + " is in ACME's library: give its folder with the setting 'include'";
    }
    if (named.failure.empty() &&
        std::find(queue_.begin(), queue_.end(), named.file) == queue_.end()) {
      queue_.push_back(named.file);
    }
    return named;
  }

  void number_literals(std::vector<Lexeme>& lexemes) {
    const std::vector<bool> layout = find_layout(lexemes);
    for (std::size_t at = 0; at < lexemes.size(); ++at) {
      Lexeme& lexeme = lexemes[at];
      if (lexeme.kind != LexemeKind::number || lexeme.real) continue;
      if (std::abs(lexeme.number) > std::numeric_limits<Raw>::max()) continue;
      lexeme.literal = static_cast<std::int32_t>(syntax_.literals.size());
      syntax_.literals.push_back({lexeme.span, static_cast<Raw>(lexeme.number),
                                  is_colour(lexemes, at) ? LiteralRole::colour
                                  : layout[at]           ? LiteralRole::layout
                                                         : LiteralRole::number});
    }
  }

  NamedFiles& files_;
  const Source& source_;
  Syntax syntax_;
  std::vector<std::uint32_t> queue_;
  std::size_t lexeme_count_ = 0;
};

}  // namespace

std::uint32_t Texts::intern(std::string text) {
  if (base_ != nullptr) {
    if (const auto found = base_->ids_.find(text); found != base_->ids_.end()) return found->second;
  }
  const auto [entry, added] = ids_.try_emplace(text, size());
  if (added) texts_.push_back(std::move(text));
  return entry->second;
}

void Texts::spell(Lexeme& name, std::string_view spelling, const Dialect& dialect) {
  name.text = intern(std::string(spelling));
  name.key =
      dialect.names.case_matters && !name.any_case ? name.text : intern(lower_case(spelling));
}

Syntax read_syntax(NamedFiles& files, const Dialect& dialect) {
  return SyntaxReader(files, dialect).read();
}

}  // namespace demoscope::c64::assembling
