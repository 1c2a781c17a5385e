#include "c64/assembler/guess.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <vector>

#include "core/text.hpp"

namespace demoscope::c64::assembling {
namespace {

/// Up to the first three words of a line, which is as far in as a directive can stand.
std::vector<std::string> leading_words(std::string_view line) {
  constexpr std::string_view kGaps = " \t:{\xc2\xa0";
  std::vector<std::string> words;
  line = line.substr(0, std::min(line.find_first_of(";\"'"), line.find("//")));
  while (words.size() < 3) {
    line.remove_prefix(std::min(line.find_first_not_of(kGaps), line.size()));
    if (line.empty()) break;
    words.push_back(lower_case(line.substr(0, line.find_first_of(kGaps))));
    line.remove_prefix(words.back().size());
  }
  return words;
}

/// A directive that is a plain word may elsewhere be a label, as in `text lda #1`.
bool first_may_be_label(std::span<const std::string> words, std::string_view line) {
  if (words.size() > 1) return words[1].starts_with('=') || find_mnemonic(words[1]);
  return !line.starts_with(' ') && !line.starts_with('\t') && !words[0].starts_with("inc");
}

struct Candidate {
  const Dialect* dialect = nullptr;
  int weight = 0;
  int votes = 0;

  [[nodiscard]] auto standing() const {
    return std::tuple(weight, weight == 0 && dialect->clues.needs_weight ? -1 : votes,
                      dialect->clues.wins_ties);
  }
};

}  // namespace

bool declares_dialect(std::string_view text) {
  for (const auto line : split(text, '\n')) {
    const auto words = leading_words(line);
    for (const Dialect& dialect : dialects()) {
      if (dialect.clues.weigh != nullptr && dialect.clues.weigh(words) > 1) return true;
    }
  }
  return false;
}

const Dialect& guess_dialect(std::string_view text) {
  std::vector<Candidate> candidates;
  for (const Dialect& dialect : dialects()) candidates.push_back({&dialect});

  for (const auto line : split(text, '\n')) {
    const auto words = leading_words(line);
    for (auto& [dialect, weight, votes] : candidates) {
      if (const auto weigh = dialect->clues.weigh) weight = std::max(weight, weigh(words));
    }
    for (std::size_t at = 0; at < words.size() && !find_mnemonic(words[at]); ++at) {
      for (auto& [dialect, weight, votes] : candidates) {
        if (dialect->directives.words.find(words[at]) == Directive::none) continue;
        if (dialect->clues.directive_is_proof) return *dialect;
        if (words[at].front() == dialect->directives.prefix) {
          votes += 2;
        } else if (at > 0 || !first_may_be_label(words, line)) {
          ++votes;
        }
      }
    }
  }
  return *std::max_element(candidates.begin(), candidates.end(), [](auto& left, auto& right) {
            return left.standing() < right.standing();
          })->dialect;
}

const Dialect& guess_dialect(std::span<const SourceFile> files) {
  const Dialect& main = guess_dialect(files[0].text);
  for (std::size_t at = 1; at < files.size() && main.clues.wins_ties; ++at) {
    const Dialect& included = guess_dialect(files[at].text);
    if (included.clues.needs_weight) return included;
  }
  return main;
}

}  // namespace demoscope::c64::assembling
