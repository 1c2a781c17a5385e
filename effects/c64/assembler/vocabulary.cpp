#include "c64/assembler/vocabulary.hpp"

#include "core/text.hpp"

namespace demoscope::c64::assembling {

Directive closer_of(Directive directive) {
  using enum Directive;
  if (directive >= if_true && directive <= if_undefined) return end_if;
  if (directive >= for_ && directive <= do_) return end_loop;
  switch (directive) {
    case macro:
    case segment: return end_macro;
    case function: return end_function;
    case struct_: return end_struct;
    case union_: return end_union;
    case switch_: return end_switch;
    case block: return end_block;
    case proc: return end_proc;
    case relocate: return end_relocate;
    case virtual_: return end_virtual;
    case weak: return end_weak;
    case section: return end_section;
    case page: return end_page;
    default: return none;
  }
}

Vocabulary::Vocabulary(std::initializer_list<Entry> entries) {
  for (const auto& [directive, words] : entries) {
    for (const std::string_view word : split(words, ' ')) {
      directives_.emplace(word, directive);
      usual_words_.try_emplace(directive, word);
    }
  }
}

Directive Vocabulary::find(std::string_view word) const {
  const auto found = directives_.find(word);
  return found == directives_.end() ? Directive::none : found->second;
}

std::string_view Vocabulary::spell(Directive directive) const {
  const auto found = usual_words_.find(directive);
  return found == usual_words_.end() ? std::string_view() : found->second;
}

std::optional<Mnemonic> find_mnemonic(std::string_view word) {
  if (word.size() != 3) return std::nullopt;
  static const auto kTable = [] {
    using enum Mnemonic;
    std::unordered_map<std::string_view, Mnemonic> table{
        {"ahx", sha}, {"asr", alr}, {"axs", sbx}, {"bge", bcs}, {"blt", bcc},
        {"dcm", dcp}, {"dop", nop}, {"ins", isc}, {"isb", isc}, {"lae", las},
        {"lds", las}, {"shs", tas}, {"top", nop}, {"xaa", ane}};
    for (std::size_t index = 0; index < kMnemonicNames.size(); ++index) {
      table[kMnemonicNames[index]] = static_cast<Mnemonic>(index);
    }
    return table;
  }();
  const auto found = kTable.find(word);
  return found == kTable.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace demoscope::c64::assembling
