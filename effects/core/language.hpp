// A machine as shared code knows it before it runs: its traits, files and source text. The editing
// calls take text that need not compile.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/program.hpp"
#include "core/traits.hpp"

namespace demoscope {

enum class TokenKind : std::uint8_t {
  name,
  keyword,
  builtin,
  number,
  string,
  symbol,
  comment,
  mark
};

struct Token {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  TokenKind kind = TokenKind::name;
};

/// The same code laid out for reading.
struct TidyText {
  /// A token that is spelled the same in both texts.
  struct Anchor {
    std::uint32_t source_begin = 0;
    std::uint32_t tidy_begin = 0;
    std::uint32_t length = 0;
  };
  std::string text;
  std::vector<Anchor> anchors;  ///< In order.
};

struct CodeSize {
  int characters = 0;
  int tokens = 0;
};

struct Signature {
  std::string text;  ///< Such as `line(x0, y0, x1, y1, colour)`.
  std::string help;
  int argument = 0;  ///< The one under the cursor, from 0.
};

/// A character of the machine's own that a keyboard and a desktop font lack.
struct SourceGlyph {
  std::string spelling;              ///< As written in source text.
  std::array<std::uint8_t, 8> rows;  ///< Bit 0 is the left pixel.
};

/// Text with something put right.
struct Mended {
  std::string text;
  std::vector<std::string> notes;  ///< What was done, a phrase each, such as "joined a label".
};

class Language {
 public:
  virtual ~Language() = default;

  [[nodiscard]] virtual const Traits& traits() const = 0;

  // Files. Unless a machine says otherwise, they are plain text.

  /// Lower case, with the dot.
  [[nodiscard]] virtual std::vector<std::string> extensions() const = 0;
  /// Whether text that has no extension, and is not the first machine's, looks like this one's.
  [[nodiscard]] virtual bool resembles(std::string_view /*text*/) const { return false; }
  /// Whether an attachment of that name takes the place of what an effect's crop was framing.
  [[nodiscard]] virtual bool outgrows_crop(std::string_view /*attachment*/) const { return false; }

  /// Unpacks a file, or a paste, whose `name` then has no extension. Throws `Error`.
  [[nodiscard]] virtual Source load(const std::string& name, std::span<const std::uint8_t> contents,
                                    const FileReader& read_beside) const;
  /// The main file as `load` would read it from a new file of that name. Throws `Error` if such a
  /// file cannot hold it.
  [[nodiscard]] virtual Bytes save(const Source& source, const std::string& name) const;
  /// What a file that holds `contents` becomes when only its code changes. Throws `Error`.
  [[nodiscard]] virtual Bytes save_over(const SourceFile& code, const std::string& name,
                                        std::span<const std::uint8_t> contents) const;
  /// Includes come from `source` if it has them, and otherwise from `read_beside`. Throws `Error`.
  [[nodiscard]] virtual ProgramPtr compile(Source source, const FileReader& read_beside) const = 0;
  /// Keeps in the source those of the user's settings that decide how it is compiled.
  virtual void configure(Source& /*source*/,
                         const std::map<std::string, std::string>& /*settings*/) const {}

  [[nodiscard]] virtual std::string starter() const = 0;
  /// A program that has no literals and shows nothing.
  [[nodiscard]] virtual std::string blank() const { return {}; }

  // Source text.

  /// In order; the gaps are white space. Never throws.
  [[nodiscard]] virtual std::vector<Token> highlight(std::string_view text) const = 0;
  /// What opens a comment that runs to the end of the line.
  [[nodiscard]] virtual std::string_view comment(const Source& /*source*/) const {
    return traits().comment;
  }
  /// The value in the style of the literal `written`: its base, width and letter case.
  [[nodiscard]] virtual std::string respell(std::string_view written, Raw value) const;
  [[nodiscard]] virtual bool is_decimal(std::string_view /*written*/) const { return true; }
  /// Such as `line(3.5, 50, 9, 50, 1)` or `sta $2620,x`.
  [[nodiscard]] virtual std::string step_text(const StepDetail& detail) const;
  /// Whether the line after this one is indented further, and whether this one comes back out.
  [[nodiscard]] virtual bool opens_block(std::string_view /*line*/) const { return false; }
  [[nodiscard]] virtual bool closes_block(std::string_view /*line*/) const { return false; }

  /// Undoes what posting does to code, for text that does not compile. Strings and comments stay.
  [[nodiscard]] virtual Mended repair(std::string_view text) const { return {std::string(text)}; }
  /// What `compile` makes of the text that the real machine would not, a sentence each.
  [[nodiscard]] virtual std::vector<std::string> leniencies(std::string_view /*text*/) const {
    return {};
  }
  /// The same code with plain spaces and quotes in place of a web page's.
  [[nodiscard]] virtual Mended plain(std::string_view text) const { return {std::string(text)}; }

  [[nodiscard]] virtual std::optional<TidyText> tidy(std::string_view /*text*/) const { return {}; }
  [[nodiscard]] virtual std::optional<CodeSize> measure(std::string_view /*text*/) const {
    return {};
  }
  [[nodiscard]] virtual std::optional<Signature> signature_at(std::string_view /*text*/,
                                                              std::size_t /*cursor*/) const {
    return {};
  }
  [[nodiscard]] virtual std::vector<SourceGlyph> glyphs() const { return {}; }
};

/// A token of a source's code.
struct Word {
  SourceSpan span;
  TokenKind kind = TokenKind::name;
};

/// Every file's tokens but for comments, in order.
std::vector<Word> words_of(const Source& source);
/// Those that begin inside the span.
std::span<const Word> words_in(std::span<const Word> words, SourceSpan span);

/// The text with its marks taken out, for posting. `tokens` are its highlighted ones.
std::string without_marks(std::string_view text, std::span<const Token> tokens);

/// With commas, and numbers to four decimals.
std::string arguments_text(std::span<const Argument> arguments, bool quote_strings);

}  // namespace demoscope
