// The description of each dialect, and the list of them all.
#include <algorithm>
#include <array>
#include <initializer_list>

#include "c64/assembler/dialect.hpp"

namespace demoscope::c64::assembling {
namespace {

// ACME

Vocabulary acme_directives() {
  using enum Directive;
  return {
      {bytes, "!byte !by !8 !08 !text !tx"},
      {words, "!word !wo !16 !le16"},
      {words_high_first, "!be16"},
      {triples, "!24 !le24"},
      {quads, "!32 !le32"},
      {hex, "!hex !h"},
      {raw_text, "!raw"},
      {petscii_text, "!pet"},
      {screen_text, "!scr"},
      {screen_text_xor, "!scrxor"},
      {fill, "!fill !fi"},
      {basic_line, "!basic"},  // C64Studio's, whose sources are otherwise ACME's.
      {skip, "!skip"},
      {align, "!align"},
      {binary, "!binary !bin"},
      {encoding, "!convtab !ct"},
      {gap_byte, "!initmem"},
      {mask, "!xor"},
      {cpu, "!cpu"},
      {error, "!error !serious"},
      {ignored, "!to !sl !symbollist !warn"},
      {set, "!set"},
      {address, "!address !addr"},
      {zone, "!zone !zn"},
      {include, "!source !src"},
      {end_of_file, "!endoffile !eof"},
      {if_true, "!if"},
      {if_defined, "!ifdef"},
      {if_undefined, "!ifndef"},
      {for_, "!for"},
      {while_, "!while"},
      {do_, "!do"},
      {macro, "!macro"},
      {relocate, "!pseudopc"},
  };
}

constexpr auto kAcmeInfix = [] {
  using enum Operation;
  // clang-format off
  return std::to_array<Operator>({
      {"^", power, 12},
      {"*", multiply, 10}, {"/", divide, 10}, {"div", divide_whole, 10}, {"%", remainder, 10},
      {"mod", remainder, 10},
      {"+", add, 9}, {"-", subtract, 9},
      {"<<", shift_left, 8}, {"asl", shift_left, 8}, {"lsl", shift_left, 8}, {">>", shift_right, 8},
      {"asr", shift_right, 8}, {">>>", shift_right_unsigned, 8}, {"lsr", shift_right_unsigned, 8},
      {"<", less, 6}, {"<=", less_or_equal, 6}, {">", greater, 6}, {">=", greater_or_equal, 6},
      {"!=", unequal, 5}, {"<>", unequal, 5}, {"><", unequal, 5},
      {"==", equal, 4}, {"=", equal, 4},
      {"&", bit_and, 3}, {"and", bit_and, 3},
      {"xor", bit_xor, 2}, {"eor", bit_xor, 2},
      {"|", bit_or, 1}, {"or", bit_or, 1},
  });
  // clang-format on
}();

constexpr auto kAcmePrefix = [] {
  using enum Operation;
  // clang-format off
  return std::to_array<Operator>({
      {"!", invert, 13}, {"not", invert, 13},
      {"-", negate, 11}, {"+", plus, 11},
      {"<", low_byte, 7}, {">", high_byte, 7}, {"^", bank_byte, 7},
  });
  // clang-format on
}();

bool is_directive_anywhere(std::string_view word) {
  return std::any_of(dialects().begin(), dialects().end(), [&](const Dialect& dialect) {
    return !dialect.clues.needs_weight && dialect.directives.words.find(word) != Directive::none;
  });
}

/// A branch to `.loop`, or a label `--`: all that sets an ACME routine with no directives apart.
bool has_acme_label(std::span<const std::string> words) {
  if (words.empty()) return false;
  if (words[0].starts_with("--") || words[0].starts_with("++")) return words[0].size() <= 4;
  return std::adjacent_find(words.begin(), words.end(), [](auto& first, auto& second) {
           const bool jumps = first[0] == 'b' || first == "jmp" || first == "jsr";
           return find_mnemonic(first) && second.starts_with('.') &&
                  (jumps || !is_directive_anywhere(second));
         }) != words.end();
}

int weigh_acme(std::span<const std::string> words) { return has_acme_label(words) ? 1 : 0; }

Dialect acme() {
  return {
      .name = "ACME",
      .clues = {.directive_is_proof = true, .weigh = weigh_acme},
      .directives = {.prefix = '!', .words = acme_directives()},
      .comments = {.double_slash = true},
      .numbers = {.octal = true, .drawn_bits = true},
      .strings = {.escapes = Escapes::backslash},
      .names = {.case_matters = true,
                .zone_prefixes = ".",
                .cheap_prefixes = "@",
                .anonymous = AnonymousLabels::named},
      .expressions = {.infix = kAcmeInfix, .prefix = kAcmePrefix, .plus_joins_lists = true},
      .operands = {.width = WidthSyntax::plus_digit,
                   .leading_zeros_widen = true,
                   .early_use_widens = true},
      .layout = {.alignment = Alignment::mask_and_value, .origin_options = true},
      .files = {.length_before_offset = true, .pads_to_length = true},
      .blocks = {.braces = true, .for_loop = ForLoop::counted},
      .macros = {.call_sign = "+",
                 .call_needs_sign = true,
                 .overloaded = true,
                 .arguments = Arguments::evaluated},
  };
}

// 64tass

Vocabulary tass_directives() {
  using enum Directive;
  return {
      {bytes, ".byte .char .text"},
      {words, ".word .sint .addr"},
      {return_addresses, ".rta"},
      {triples, ".long .lint"},
      {quads, ".dword .dint"},
      {zero_ended_text, ".null"},
      {counted_text, ".ptext"},
      {last_bit7_text, ".shift"},
      {last_bit0_text, ".shiftl"},
      {fill, ".fill"},
      {align, ".align"},
      {binary, ".binary"},
      {encoding, ".enc"},
      {char_range, ".cdef"},
      {char_list, ".tdef"},
      {mask, ".eor"},
      {cpu, ".cpu"},
      {error, ".error"},
      {error_if, ".cerror"},
      {ignored, ".warn .cwarn .assert .check .option .proff .pron .hidemac .showmac"},
      {variable, ".var"},
      {include, ".include"},
      {end_of_file, ".end"},
      {load_offset, ".offs"},
      {go_to, ".goto"},
      {landing, ".lbl"},
      {leave_loop, ".break"},
      {next_turn, ".continue"},
      {leave_loop_if, ".breakif"},
      {next_turn_if, ".continueif"},
      {switch_, ".switch"},
      {case_, ".case"},
      {default_, ".default"},
      {end_switch, ".endswitch"},
      {function, ".function"},
      {short_function, ".sfunction"},
      {end_function, ".endf .endfunction"},
      {struct_, ".struct"},
      {end_struct, ".ends .endstruct"},
      {union_, ".union"},
      {end_union, ".endu .endunion"},
      {instance, ".dstruct .dunion"},
      {if_true, ".if .ifne"},
      {if_zero, ".ifeq"},
      {if_positive, ".ifpl"},
      {if_negative, ".ifmi"},
      {else_if, ".elsif .elif"},
      {else_, ".else"},
      {end_if, ".endif .fi"},
      {for_, ".for"},
      {scoped_for, ".bfor"},
      {repeat, ".rept"},
      {scoped_repeat, ".brept"},
      {while_, ".while"},
      {end_loop, ".next .endfor .endrept .endwhile"},
      {macro, ".macro"},
      {segment, ".segment"},
      {end_macro, ".endm .endmacro .endsegment"},
      {block, ".block .namespace"},
      {end_block, ".bend .endblock .endn .endnamespace"},
      {scoped_include, ".binclude"},
      {weak, ".weak"},
      {end_weak, ".endweak"},
      {section, ".section"},
      {end_section, ".send .endsection"},
      {place_section, ".dsection"},
      {proc, ".proc"},
      {end_proc, ".pend .endproc"},
      {relocate, ".logical"},
      {end_relocate, ".here .endlogical"},
      {virtual_, ".virtual"},
      {end_virtual, ".endv .endvirtual"},
      {page, ".page"},
      {end_page, ".endp .endpage"},
  };
}

constexpr auto kTassInfix = [] {
  using enum Operation;
  // clang-format off
  return std::to_array<Operator>({
      {"**", power, 13},
      {"*", multiply, 11}, {"/", divide, 11}, {"%", remainder, 11}, {"//", remainder, 11},
      {"+", add, 10}, {"-", subtract, 10},
      {"<<", shift_left, 9}, {">>", shift_right, 9},
      {"&", bit_and, 8},
      {"^", bit_xor, 7},
      {"|", bit_or, 6},
      {"..", join, 5}, {"x", repeat, 5},
      {"<", less, 4}, {"<=", less_or_equal, 4}, {">", greater, 4}, {">=", greater_or_equal, 4},
      {"==", equal, 4}, {"=", equal, 4}, {"!=", unequal, 4}, {"<>", unequal, 4},
      {"&&", logical_and, 3},
      {"||", logical_or, 2}, {"<?", least, 2}, {">?", greatest, 2},
  });
  // clang-format on
}();

constexpr auto kTassPrefix = [] {
  using enum Operation;
  // clang-format off
  return std::to_array<Operator>({
      {"-", negate, 12}, {"+", plus, 12}, {"~", invert, 12}, {"!", logical_not, 12},
      {"<", low_byte, 1}, {">", high_byte, 1}, {"^", decimal_text, 1},
      {"<>", low_word, 1}, {"><", swapped_word, 1},
  });
  // clang-format on
}();

Dialect tass() {
  return {
      .name = "64tass",
      .clues = {.wins_ties = true},
      .directives = {.prefix = '.', .words = tass_directives()},
      .comments = {.block_start = ".comment", .block_end = ".endc"},
      .numbers = {.bare_fractions = true},
      .strings = {.encodings = EncodingChoice::user_defined},
      .names = {.cheap_prefixes = "@_",
                .local_to_blocks = true,
                .members = true,
                .anonymous = AnonymousLabels::counted},
      .expressions = {.infix = kTassInfix,
                      .prefix = kTassPrefix,
                      .division_rounds_down = true,
                      .built_in_constants = true},
      .operands = {.width = WidthSyntax::at_letter,
                   .half_before_hash = true,
                   .long_branches = true},
      .layout = {.bare_fill_skips = true},
      .files = {.beside_includer = true},
      .macros = {.named_by_label = true},
  };
}

/// As run with `-a`, which nothing in a source gives away.
Dialect tass_from_ascii() {
  Dialect dialect = tass();
  dialect.name = "64tass-a";
  dialect.clues = {.needs_weight = true};
  dialect.strings.encoding = &kAsciiToPetscii;
  dialect.strings.screen = &kAsciiToScreen;
  dialect.strings.control_codes = true;
  return dialect;
}

// CBM prg Studio

Vocabulary prg_studio_directives() {
  using enum Directive;
  return {
      {bytes, "byte text"},
      {words, "word"},
      {zero_ended_text, "null"},
      {fill, "dcb"},
      {align, "align"},
      {binary, "incbin"},
      {byte_operator, "operator"},
      {ignored, "generateto"},
      {include, "incasm"},
      {if_true, "if"},
      {if_defined, "ifdef"},
      {if_undefined, "ifndef"},
      {else_, "else"},
      {end_if, "endif"},
      {macro, "defm"},
      {end_macro, "endm"},
  };
}

constexpr std::array<std::string_view, 3> kPrgStudioEditorFormats{".cst", ".spt", ".sdd"};

Dialect prg_studio() {
  return {
      .name = "CBM prg Studio",
      .directives = {.prefix = '.', .words = prg_studio_directives()},
      .comments = {.block_start = ".comment", .block_end = ".endc"},
      .numbers = {.bare_fractions = true},
      .strings = {.single_quoted = &kAsciiToScreen,
                  .double_quoted = &kAsciiToPetscii,
                  .control_codes = true},
      .names = {.cheap_prefixes = "@",
                .local_to_blocks = true,
                .members = true,
                .anonymous = AnonymousLabels::counted},
      .expressions = {.infix = kAcmeInfix, .prefix = kAcmePrefix, .byte_operators_first = true},
      .operands = {.y_inside_brackets = true},
      .files = {.editor_formats = kPrgStudioEditorFormats},
      .macros = {.parameters = ParameterSyntax::slash_number},
  };
}

/// Whether one of `directives` stands as the line's operation, with an operand after it.
bool has_operation(std::span<const std::string> words,
                   std::initializer_list<std::string_view> directives) {
  for (std::size_t at = 0; at + 1 < words.size() && !find_mnemonic(words[at]); ++at) {
    if (std::find(directives.begin(), directives.end(), words[at]) != directives.end()) {
      const std::string& next = words[at + 1];
      return !next.starts_with('=') && !find_mnemonic(next) && !is_directive_anywhere(next);
    }
  }
  return false;
}

// DASM

Vocabulary dasm_directives() {
  using enum Directive;
  return {
      {bytes, "dc.b dc byte"},      {words, "dc.w word"}, {words_high_first, "dc.s"},
      {quads, "dc.l long"},         {hex, "hex"},         {fill, "ds.b ds res"},
      {fill_words, "ds.w"},         {fill_quads, "ds.l"}, {align, "align"},
      {binary, "incbin"},           {origin, "org"},      {run_address, "rorg"},
      {end_run_address, "rend"},    {area, "seg"},        {silent_area, "seg.u"},
      {include_folder, "incdir"},   {cpu, "processor"},   {error, "err"},
      {ignored, "echo list trace"}, {variable, "set"},    {constant, "equ"},
      {zone, "subroutine"},         {include, "include"}, {end_of_file, "end"},
      {leave_macro, "mexit"},       {if_true, "if"},      {if_defined, "ifconst"},
      {if_undefined, "ifnconst"},   {else_, "else"},      {end_if, "endif eif"},
      {repeat, "repeat"},           {end_loop, "repend"}, {macro, "mac macro"},
      {end_macro, "endm"},          {formula, "eqm"},
  };
}

constexpr auto kDasmInfix = [] {
  using enum Operation;
  // clang-format off
  return std::to_array<Operator>({
      {"*", multiply, 11}, {"/", divide, 11}, {"%", remainder, 11},
      {"+", add, 10}, {"-", subtract, 10},
      {"<<", shift_left, 9}, {">>", shift_right, 9},
      {"<", less, 8}, {"<=", less_or_equal, 8}, {">", greater, 8}, {">=", greater_or_equal, 8},
      {"==", equal, 7}, {"=", equal, 7}, {"!=", unequal, 7},
      {"&", bit_and, 6},
      {"^", bit_xor, 5},
      {"|", bit_or, 4},
      {"&&", both, 3},
      {"||", either, 2},
      {"?", gate, 1},
  });
  // clang-format on
}();

constexpr auto kDasmPrefix = [] {
  using enum Operation;
  // clang-format off
  return std::to_array<Operator>({
      {"-", negate, 12}, {"~", invert, 12}, {"!", logical_not, 12}, {"#", plus, 12},
      {"<", low_byte, 12}, {">", high_byte, 12},
  });
  // clang-format on
}();

int weigh_dasm(std::span<const std::string> words) {
  if (has_operation(words,
                    {"processor", ".processor", "#processor", "dc.b", "dc.w", "ds.b", "seg.u"})) {
    return 3;
  }
  return has_operation(words, {"org", "equ"}) ? 2 : 0;
}

Dialect dasm() {
  return {
      .name = "DASM",
      .clues = {.weigh = weigh_dasm, .needs_weight = true},
      .directives = {.words = dasm_directives(), .by_column = true},
      .comments = {.slash_star = true},
      .numbers = {.zero_means_octal = true, .fractions = false},
      .strings = {.escapes = Escapes::none, .open_characters = true},
      .names = {.case_matters = true, .zone_prefixes = ".", .dollar_is_cheap = true},
      .expressions = {.infix = kDasmInfix,
                      .prefix = kDasmPrefix,
                      .square_brackets_group = true,
                      .dot_is_counter = true},
      .operands = {.width = WidthSyntax::extension, .index_beats_hash = true},
      .layout = {.last_comma = LastComma::adds_zero, .gap_byte = 0xff, .labels_follow_moves = true},
      .macros = {.parameters = ParameterSyntax::braces},
  };
}

// Turbo Macro Pro, and its cross assembler TMPx

Vocabulary turbo_directives() {
  using enum Directive;
  return {
      {bytes, ".byte .text"},
      {words, ".word"},
      {return_addresses, ".rta"},
      {screen_text, ".screen"},
      {zero_ended_text, ".null"},
      {last_bit7_text, ".shift"},
      {repeated_bytes, ".repeat"},
      {binary, ".binary"},
      {load_offset, ".offs"},
      {ignored, ".proff .pron .hidemac .showmac"},
      {variable, ".var"},
      {include, ".include"},
      {end_of_file, ".end"},
      {go_to, ".goto"},
      {landing, ".lbl"},
      {if_true, ".if .ifne"},
      {if_zero, ".ifeq"},
      {if_positive, ".ifpl"},
      {if_negative, ".ifmi"},
      {if_defined, ".ifdef"},
      {if_undefined, ".ifndef"},
      {else_, ".else"},
      {end_if, ".endif"},
      {macro, ".macro"},
      {segment, ".segment"},
      {end_macro, ".endm"},
      {block, ".block"},
      {end_block, ".bend"},
      {mask, ".eor"},
  };
}

/// From left to right.
constexpr auto kTurboInfix = [] {
  using enum Operation;
  // clang-format off
  return std::to_array<Operator>({
      {"+", add, 2}, {"-", subtract, 2}, {"*", multiply, 2}, {"/", divide, 2},
      {"&", bit_and, 2}, {".", bit_or, 2}, {":", bit_xor, 2},
  });
  // clang-format on
}();

constexpr auto kTurboPrefix = std::to_array<Operator>(
    {{"-", Operation::negate, 3}, {"<", Operation::low_byte, 1}, {">", Operation::high_byte, 1}});

int weigh_turbo(std::span<const std::string> words) {
  // The words of a line end at its first quote, so `.screen` has none after it.
  const bool screen = !words.empty() && words.back() == ".screen" &&
                      (words.size() == 1 || !find_mnemonic(words[words.size() - 2]));
  const bool wide =
      words.size() > 1 && words.back().starts_with('!') && find_mnemonic(words[words.size() - 2]);
  return screen || wide || has_operation(words, {".repeat", ".ifdef", ".ifndef"}) ? 1 : 0;
}

Dialect turbo() {
  return {
      .name = "TMPx",
      .clues = {.weigh = weigh_turbo, .needs_weight = true},
      .directives = {.prefix = '.', .words = turbo_directives()},
      .numbers = {.fractions = false},
      .strings = {.escapes = Escapes::none, .encoding = &kAsciiToPetscii, .control_codes = true},
      .names = {.local_to_blocks = true, .members = true},
      .expressions = {.infix = kTurboInfix, .prefix = kTurboPrefix},
      .operands = {.width = WidthSyntax::bang},
      .layout = {.first_origin = 0x1000},
      .macros = {.named_by_label = true},
  };
}

// win2c64, and the many small assemblers that also write `.org` and `.equ`

Vocabulary org_equ_directives() {
  using enum Directive;
  return {
      {bytes, ".byte .db .byt .text .ascii .asc db"},
      {words, ".word .dw dw"},
      {zero_ended_text, ".asciiz"},
      {fill, ".ds .res .dsb .fill .space ds"},
      {align, ".align"},
      {binary, ".incbin"},
      {origin, ".org org"},
      {variable, ".set"},
      {constant, ".equ equ"},
      {include, ".include"},
      {end_of_file, ".end"},
      {if_true, ".if"},
      {if_defined, ".ifdef"},
      {if_undefined, ".ifndef"},
      {else_, ".else"},
      {end_if, ".endif"},
  };
}

int weigh_org_equ(std::span<const std::string> words) {
  return has_operation(words, {".org", ".equ", "org", "equ"}) ? 2 : 0;
}

Dialect org_equ() {
  return {
      .name = "win2c64",
      .clues = {.weigh = weigh_org_equ, .needs_weight = true},
      .directives = {.prefix = '.', .words = org_equ_directives()},
      .names = {.cheap_prefixes = "@", .anonymous = AnonymousLabels::counted},
      .expressions = {.infix = kTassInfix, .prefix = kTassPrefix},
      .layout = {.last_comma = LastComma::ignored},
  };
}

}  // namespace

std::span<const Dialect> dialects() {
  static const std::array kAll{acme(), tass(),  tass_from_ascii(), prg_studio(),
                               dasm(), turbo(), org_equ()};
  return kAll;
}

const Dialect& typed_dialect() {
  static const Dialect kTyped{
      .numbers = {.bare_fractions = true},
      .names = {.zone_prefixes = "."},
      .expressions = {.infix = kTassInfix, .prefix = kTassPrefix, .division_rounds_down = true},
  };
  return kTyped;
}

}  // namespace demoscope::c64::assembling
