// What a word or sign can mean: a directive, an operator or a mnemonic. How the first two are
// spelled is up to each dialect.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "c64/cpu/opcodes.hpp"

namespace demoscope::c64::assembling {

/// Punctuation or a short word in lower case, packed so that comparing two is one instruction.
class Sign {
 public:
  constexpr Sign() = default;
  constexpr explicit Sign(std::string_view text) {
    if (text.size() > sizeof bits_) return;
    for (const char letter : text) bits_ = bits_ << 8 | static_cast<std::uint8_t>(letter);
  }
  template <std::size_t kSize>
  consteval Sign(const char (&text)[kSize]) : Sign(std::string_view(text, kSize - 1)) {}

  bool operator==(const Sign&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

/// What a directive does, whichever way a dialect spells it.
// clang-format off
enum class Directive : std::uint8_t {
  none,
  // Data.
  bytes, words, words_high_first, return_addresses, triples, quads, hex,
  raw_text, petscii_text, screen_text, screen_text_xor,
  zero_ended_text, counted_text, last_bit7_text, last_bit0_text,
  fill, fill_words, fill_quads, repeated_bytes, basic_line, skip, align, binary,
  // Settings and messages.
  encoding, char_range, char_list, origin, run_address, end_run_address, load_offset, area, silent_area,
  include_folder, gap_byte, mask, cpu, byte_operator, error, error_if, ignored,
  // Names.
  set, variable, constant, formula, address, zone,
  // Control.
  include, end_of_file, leave_macro, leave_loop, next_turn, leave_loop_if, next_turn_if, go_to, landing,
  if_true, if_zero, if_positive, if_negative, if_defined, if_undefined, else_if, else_, end_if,
  switch_, case_, default_, end_switch,
  for_, scoped_for, repeat, scoped_repeat, while_, do_, end_loop,
  macro, segment, end_macro, function, short_function, end_function,
  struct_, end_struct, union_, end_union, instance,
  block, end_block, proc, end_proc, relocate, end_relocate, virtual_, end_virtual, page, end_page,
  weak, end_weak, section, end_section, place_section, scoped_include,
};
// clang-format on

constexpr bool is_data(Directive directive) {
  return directive >= Directive::bytes && directive <= Directive::binary;
}
constexpr bool is_setting(Directive directive) {
  return directive >= Directive::encoding && directive <= Directive::ignored;
}

constexpr bool defines_macro(Directive directive) {
  using enum Directive;
  return is_one_of(directive, macro, segment, function, short_function, struct_, union_);
}

/// The directive that ends the block which `directive` opens, or `none`.
Directive closer_of(Directive directive);

/// One dialect's words for the directives that it has.
class Vocabulary {
 public:
  struct Entry {
    Directive directive;
    std::string_view words;  ///< In lower case, with spaces between them and the usual one first.
  };

  Vocabulary() = default;
  Vocabulary(std::initializer_list<Entry> entries);

  /// `word` is in lower case, with any prefix.
  [[nodiscard]] Directive find(std::string_view word) const;
  /// The usual word, or nothing if there is none.
  [[nodiscard]] std::string_view spell(Directive directive) const;

 private:
  std::unordered_map<std::string_view, Directive> directives_;
  std::unordered_map<Directive, std::string_view> usual_words_;
};

// clang-format off
enum class Operation : std::uint8_t {
  power, multiply, divide, divide_whole, remainder, add, subtract,
  shift_left, shift_right, shift_right_unsigned, bit_and, bit_xor, bit_or, join, repeat,
  less, less_or_equal, greater, greater_or_equal, equal, unequal, logical_and, logical_or,
  both, either, gate, least, greatest,
  // With one operand.
  plus, negate, invert, logical_not, decimal_text, low_byte, high_byte, bank_byte, low_word, swapped_word,
};
// clang-format on

struct Operator {
  Sign sign;
  Operation operation = Operation::plus;
  int level = 0;  ///< Higher binds tighter; the lowest is 1.
};

/// `word` is in lower case. Undocumented instructions go by several names.
std::optional<Mnemonic> find_mnemonic(std::string_view word);

}  // namespace demoscope::c64::assembling
