#include "core/inspect/step_list.hpp"

#include <algorithm>

#include "core/inspect/step_observer.hpp"
#include "core/language.hpp"
#include "core/text.hpp"

namespace demoscope {
namespace {

bool has_words(std::string_view text, std::span<const std::string> words) {
  return std::all_of(words.begin(), words.end(), [&](std::string_view word) {
    const bool unwanted = word.starts_with('!');
    return (text.find(word.substr(unwanted ? 1 : 0)) == std::string::npos) == unwanted;
  });
}

}  // namespace

StepList list_steps(Timeline& timeline, int frame, std::string_view words, bool hide_waits) {
  std::vector<std::string> wanted;
  for (const std::string_view word : split(words, ' ')) {
    if (!word.empty() && word != "!") wanted.push_back(lower_case(word));
  }
  const Language& language = *timeline.program()->source().language;
  StepList list{frame};
  StepObserver observer([&](const Step& step, const Machine& machine) {
    list.steps = step.number;
    if (hide_waits && step.waiting) return;
    if (wanted.empty() ||
        has_words(lower_case(language.step_text(machine.describe_step())), wanted))
      list.matches.push_back(step.number);
  });
  timeline.replay({frame}, observer);
  return list;
}

std::vector<DescribedStep> describe_steps(Timeline& timeline, int frame,
                                          std::span<const int> numbers) {
  const Language& language = *timeline.program()->source().language;
  std::vector<DescribedStep> described;
  StepObserver observer([&](const Step& step, const Machine& machine) {
    if (step.number != numbers[described.size()]) return;
    const StepDetail detail = machine.describe_step();
    described.push_back({step, language.step_text(detail), detail.state});
  });
  if (!numbers.empty()) timeline.replay({frame, numbers.back()}, observer, numbers.front() - 1);
  return described;
}

}  // namespace demoscope
