// All that sets one assembler's sources apart from another's. The rest of the assembler reads these
// fields and never asks which dialect it has; the descriptions themselves are in dialects.cpp.
//
// A description lists only where it departs from the defaults here. An assembler whose statements
// are not a label, a word and its operands needs a front end of its own, not more fields.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "c64/assembler/encoding.hpp"
#include "c64/assembler/vocabulary.hpp"

namespace demoscope::c64::assembling {

/// How a source gives its dialect away. Each use of one of its directives is a vote, and one
/// with a prefix is two.
struct Clues {
  /// Nothing that another dialect writes looks like its directives, so one ends the count.
  bool directive_is_proof = false;
  /// How surely a line's first words, in lower case, are its own. Any weight beats any votes,
  /// and one over 1 leaves no doubt.
  int (*weigh)(std::span<const std::string> words) = nullptr;
  /// Its directives are mostly those of others, so votes alone never choose it.
  bool needs_weight = false;
  /// Also where there are no votes at all.
  bool wins_ties = false;
};

struct DirectiveSyntax {
  /// Any word that opens with it is a directive, known or not. Known ones may do without.
  std::optional<char> prefix;
  Vocabulary words;
  /// A word in the first column is a label, and only the next is an operation. That may open with
  /// `.` or `#`, and its case never matters.
  bool by_column = false;
};

struct CommentSyntax {
  bool double_slash = false;  ///< `//` does what `;` does.
  bool slash_star = false;    ///< `/* */`
  /// What the first and last lines of a block of comment open with.
  std::string_view block_start;
  std::string_view block_end;
};

struct NumberSyntax {
  bool octal = false;             ///< `&17`
  bool zero_means_octal = false;  ///< `017`
  bool fractions = true;
  bool drawn_bits = false;      ///< `%..##....`
  bool bare_fractions = false;  ///< `.5`
};

enum class Escapes : std::uint8_t { doubled_quote, backslash, none };

enum class EncodingChoice : std::uint8_t {
  built_in,      ///< `raw`, `pet` or `scr`.
  user_defined,  ///< Any name; a new one starts with no characters.
};

struct StringSyntax {
  Escapes escapes = Escapes::doubled_quote;
  EncodingChoice encodings = EncodingChoice::built_in;
  const Encoding* encoding = &kRawCodes;       ///< Until the source chooses another.
  const Encoding* screen = &kPetsciiToScreen;  ///< The one that `.enc "screen"` chooses.
  /// Where set, it is the quote that chooses the encoding.
  const Encoding* single_quoted = nullptr;
  const Encoding* double_quoted = nullptr;
  bool control_codes = false;    ///< `{clear}` is one code.
  bool open_characters = false;  ///< `'a` needs no closing quote.
};

enum class AnonymousLabels : std::uint8_t {
  none,
  counted,  ///< `--` is the second `-` back.
  named,    ///< `--` is a name of its own, kept in the zone.
};

struct NameSyntax {
  bool case_matters = false;
  /// The characters that open a name of each `Reach`.
  std::string_view zone_prefixes;
  std::string_view cheap_prefixes;
  bool dollar_is_cheap = false;  ///< `1$`, `loop$`
  bool local_to_blocks = false;  ///< Even a plain name stays within its block or macro.
  bool members = false;          ///< `outer.inner`
  AnonymousLabels anonymous = AnonymousLabels::none;
};

struct ExpressionSyntax {
  std::span<const Operator> infix;
  std::span<const Operator> prefix;
  bool byte_operators_first = false;   ///< `>label+1` is `(>label)+1`, until the source says not.
  bool division_rounds_down = false;   ///< And not towards zero.
  bool plus_joins_lists = false;       ///< And does not add them item by item.
  bool square_brackets_group = false;  ///< And do not make a list. `[a]d` is its digits.
  bool dot_is_counter = false;         ///< As `*` is.
  bool built_in_constants = false;     ///< `pi`, `true` and `false`.
};

/// How an instruction asks for an operand of one byte, or of two.
enum class WidthSyntax : std::uint8_t {
  none,
  plus_digit,  ///< `lda+1`, `lda+2`
  at_letter,   ///< `lda @b`, `lda @w`
  extension,   ///< `lda.z`, `lda.w`
  bang,        ///< `lda !` for two bytes.
};

struct OperandSyntax {
  WidthSyntax width = WidthSyntax::none;
  bool leading_zeros_widen = false;  ///< `$0010` is not in the zero page.
  bool early_use_widens = false;     ///< Nor is a name that is read before it is defined.
  bool half_before_hash = false;     ///< `>#label` is `#>label`.
  bool index_beats_hash = false;     ///< `#table,x` is `table,x`.
  bool long_branches = false;        ///< `gne` is `bne`, or a `jmp` where that cannot reach.
  bool y_inside_brackets = false;    ///< `(byte,y)` is `(byte),y`.
};

enum class Alignment : std::uint8_t {
  interval,        ///< `.align 256`
  mask_and_value,  ///< `!align 255, 0`
};

enum class LastComma : std::uint8_t { refused, ignored, adds_zero };

struct LayoutSyntax {
  std::optional<std::uint16_t>
      first_origin;  ///< Where the assembler starts, if it needs no origin.
  LastComma last_comma = LastComma::refused;  ///< At the end of a line of data.
  Alignment alignment = Alignment::interval;
  bool bare_fill_skips = false;  ///< With no value, a fill leaves its bytes unwritten.
  /// What lies between one origin's bytes and the next's, if that is written out as it goes.
  std::optional<std::uint8_t> gap_byte;
  bool labels_follow_moves = false;  ///< The label of an `align` has the address after it.
  bool origin_options = false;  ///< Words may follow `* = address`, which only quieten warnings.
};

struct FileSyntax {
  bool beside_includer = false;       ///< Sought beside the file that names it, not the main one.
  bool length_before_offset = false;  ///< In the operands of a binary.
  bool pads_to_length = false;        ///< A binary that is too short is filled out with zeros.
  /// The endings of files that it converts as it includes them, which we refuse.
  std::span<const std::string_view> editor_formats;
};

enum class ForLoop : std::uint8_t {
  stepped,  ///< `.for i = 0, i < 8, i += 1`
  counted,  ///< `!for i, 0, 7`
};

struct BlockSyntax {
  bool braces = false;  ///< In place of closing directives.
  ForLoop for_loop = ForLoop::stepped;
};

enum class Arguments : std::uint8_t {
  pasted,     ///< As written, in place of each parameter.
  evaluated,  ///< At the call, into variables that the parameters name.
};

enum class ParameterSyntax : std::uint8_t {
  backslash,     ///< `\1`, `\name`
  slash_number,  ///< `/1`
  braces,        ///< `{1}`
};

struct MacroSyntax {
  bool named_by_label = false;  ///< `name .macro`, and not `!macro name`.
  Sign call_sign = "#";
  bool call_needs_sign = false;
  bool overloaded = false;  ///< Macros may share a name if their numbers of parameters differ.
  Arguments arguments = Arguments::pasted;
  ParameterSyntax parameters = ParameterSyntax::backslash;
};

struct Dialect {
  std::string_view name;
  Clues clues;
  DirectiveSyntax directives;
  CommentSyntax comments;
  NumberSyntax numbers;
  StringSyntax strings;
  NameSyntax names;
  ExpressionSyntax expressions;
  OperandSyntax operands;
  LayoutSyntax layout;
  FileSyntax files;
  BlockSyntax blocks;
  MacroSyntax macros;
};

/// Those in which a source may be written.
std::span<const Dialect> dialects();
/// Of an expression that is typed on its own, whatever the program was written in.
const Dialect& typed_dialect();

}  // namespace demoscope::c64::assembling
