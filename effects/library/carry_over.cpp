#include "library/carry_over.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/values.hpp"

namespace demoscope {
namespace {

class Carrier {
 public:
  Carrier(const Effect& before, Effect& after, std::shared_ptr<const SourceDiff> diff)
      : before_(before), after_(after), diff_(std::move(diff)) {}

  void carry_tweaks() {
    const auto& literals = before_.outline().literals;
    for (std::size_t literal = 0; literal < literals.size(); ++literal) {
      if (before_.setup.values[literal] == literals[literal].value) continue;
      const auto heir = follow_literal(literal);
      const auto written = heir ? std::optional(after_.setup.values[*heir]) : std::nullopt;
      if (written == literals[literal].value) {
        after_.setup.values[*heir] = before_.setup.values[literal];
      } else if (written != before_.setup.values[literal]) {
        lose("tweak", literal, heir ? "the number was edited" : "its number is gone");
      }
    }
  }

  void carry_pins() {
    after_.pins.clear();
    for (const std::size_t literal : before_.pins) {
      const auto heir = follow_literal(literal);
      if (!heir) lose("pin", literal, "its number is gone");
      if (heir && !after_.outline().owner(*heir).marked) after_.pins.push_back(*heir);
    }
  }

  void carry_spans() {
    after_.setup.muted.clear();
    for (const SourceSpan span : before_.setup.muted) {
      if (const auto heir = follow_code("mute", span)) after_.setup.muted.push_back(*heir);
    }
    after_.setup.held.clear();
    for (const auto& [span, value] : before_.setup.held) {
      if (const auto heir = follow_code("hold", span)) after_.setup.held.push_back({*heir, value});
    }
    if (const SourceSpan span = before_.painted.span; !span.empty()) {
      after_.painted = {{}, follow_code("painting", span).value_or(SourceSpan{})};
    }
  }

  std::vector<std::string> notices;

 private:
  const SourceDiff& diff() {
    if (!diff_)
      diff_ = std::make_shared<SourceDiff>(before_.program->source(), after_.program->source());
    return *diff_;
  }

  std::optional<SourceSpan> follow_code(std::string_view what, SourceSpan span) {
    const auto heir = diff().follow(span);
    if (!heir) {
      notices.push_back(fmt::format("The {} of {} was dropped: that code is gone.", what,
                                    before_.program->source().text(span)));
    }
    return heir;
  }

  std::optional<std::size_t> follow_literal(std::size_t literal) {
    const Parameter& owner = before_.outline().owner(literal);
    const Parameter* named = owner.marked ? after_.outline().find(owner.name) : nullptr;
    if (named != nullptr && named->kind == owner.kind && named->count == owner.count) {
      if (owner.choices != named->choices) return std::nullopt;
      return named->first_literal + (literal - owner.first_literal);
    }
    const auto span = diff().follow(before_.outline().literals[literal].span);
    if (!span) return std::nullopt;
    const auto& literals = after_.outline().literals;
    const auto found = std::find_if(literals.begin(), literals.end(), [&](const Literal& each) {
      return each.span.file == span->file && each.span.end == span->end;
    });
    return found == literals.end() ? std::nullopt
                                   : std::optional<std::size_t>(found - literals.begin());
  }

  void lose(std::string_view what, std::size_t literal, std::string_view why) {
    const Parameter& owner = before_.outline().owner(literal);
    const std::string name = owner.marked ? owner.name
                                          : code_around(before_.program->source(),
                                                        before_.outline().literals[literal].span);
    std::string notice = fmt::format("The {} of {} was dropped: {}.", what, name, why);
    if (notices.empty() || notices.back() != notice) notices.push_back(std::move(notice));
  }

  const Effect& before_;
  Effect& after_;
  std::shared_ptr<const SourceDiff> diff_;
};

/// What the user left as the marks had it follows the marks.
void follow_marks(Setup& setup, const Setup& old_marks, const Setup& new_marks) {
  if (setup.cpu == old_marks.cpu) setup.cpu = new_marks.cpu;
  std::erase_if(setup.settings, [&](const auto& setting) {
    const auto marked = old_marks.settings.find(setting.first);
    return marked != old_marks.settings.end() && marked->second == setting.second;
  });
  setup.settings.insert(new_marks.settings.begin(), new_marks.settings.end());
  setup.values = new_marks.values;
}

}  // namespace

std::vector<std::string> carry_over(Effect& effect, ProgramPtr program,
                                    std::shared_ptr<const SourceDiff> diff) {
  effect.draft.reset();
  const Effect before = effect;
  effect.program = std::move(program);
  follow_marks(effect.setup, before.outline().default_setup(), effect.outline().default_setup());

  Carrier carrier(before, effect, std::move(diff));
  carrier.carry_tweaks();
  carrier.carry_pins();
  carrier.carry_spans();
  return std::move(carrier.notices);
}

}  // namespace demoscope
