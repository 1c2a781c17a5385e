#include "core/inspect/watch.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/text.hpp"

namespace demoscope {

Watcher::Watcher(const Program& program, std::span<const Watched> expressions)
    : program_(program),
      expressions_(expressions.begin(), expressions.end()),
      formulas_(expressions.size()),
      latest_(expressions.size()) {
  for (std::size_t index = 0; index < expressions.size(); ++index) {
    if (expressions[index].span.empty()) {
      formulas_[index] = program.formula(expressions[index].typed);
    } else {
      spans_.push_back(expressions[index].span);
      places_.push_back(index);
    }
  }
}

Argument Watcher::value(std::size_t index, const Machine& machine) const {
  if (const std::optional<Argument>& latest = latest_[index]) return *latest;
  std::shared_ptr<const Formula>& formula = formulas_[index];
  if (!formula) {
    try {
      formula = program_.formula(program_.source().text(expressions_[index].span));
    } catch (const Error&) {
      formula = std::make_shared<Formula>();  // Such as an instruction, which cannot be typed.
    }
  }
  return machine.evaluate(*formula);
}

void Watcher::forget() { std::fill(latest_.begin(), latest_.end(), std::nullopt); }

void watch_frame(
    Timeline& timeline, int frame, std::span<const Watched> expressions,
    const std::function<void(const Step&, const Machine&, std::span<const Argument>)>& visit) {
  struct Visitor final : Watcher {
    using Watcher::Watcher;
    void on_step(const Step& step, const Machine& machine) override {
      for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = value(index, machine);
      visit(step, machine, values);
    }
    std::vector<Argument> values;
    std::function<void(const Step&, const Machine&, std::span<const Argument>)> visit;
  } visitor(*timeline.program(), expressions);
  visitor.values.resize(expressions.size());
  visitor.visit = visit;
  timeline.replay({frame}, visitor);
}

void look_at(Timeline& timeline, Moment moment, std::span<const Watched> expressions,
             const std::function<void(const Watcher&, const Machine&)>& look) {
  struct Looker final : Watcher, StatementListener {
    using Watcher::Watcher;
    void on_step(const Step& step, const Machine& /*machine*/) override {
      now = {Position{wanted.position.frame, step.number}};
    }
    void on_statement(SourceSpan /*statement*/, const Machine& machine) override {
      ++now.statement;
      if (now == wanted) std::exchange(look, nullptr)(*this, machine);
    }

    Moment wanted;
    Moment now;
    std::function<void(const Watcher&, const Machine&)> look;
  };
  const Position position = moment.position;
  if (moment.statement > 0) {
    Looker looker(*timeline.program(), expressions);
    looker.wanted = moment;
    looker.now = {Position{position.frame, 0}};
    looker.look = look;
    timeline.replay({position.frame, position.step + 1}, looker);
    if (!looker.look) return;
  }
  Watcher watcher(*timeline.program(), expressions);
  const bool at_hand = expressions.empty() && position == timeline.position();
  look(watcher, at_hand ? timeline.machine() : timeline.replay(position, watcher));
}

std::vector<Argument> values_at(Timeline& timeline, Moment moment,
                                std::span<const Watched> expressions) {
  std::vector<Argument> values(expressions.size());
  look_at(timeline, moment, expressions, [&](const Watcher& watcher, const Machine& machine) {
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = watcher.value(index, machine);
  });
  return values;
}

std::vector<std::optional<Argument>> values_worked_out(Timeline& timeline, Moment moment,
                                                       std::span<const SourceSpan> expressions) {
  std::vector<Watched> watched;
  for (const SourceSpan span : expressions) watched.push_back({{}, span});
  std::vector<std::optional<Argument>> values(expressions.size());
  look_at(timeline, moment, watched, [&](const Watcher& watcher, const Machine& /*machine*/) {
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = watcher.worked_out(index);
  });
  return values;
}

Watched typed_expression(const Program& program, const std::string& text) {
  if (trim(text).empty()) throw Error("an expression cannot be empty");
  try {
    (void)program.formula(text);
  } catch (const Error& error) {
    throw Error(fmt::format("in the expression '{}': {}", text, error.diagnostic().message));
  }
  return {text};
}

std::string text_of(const Program& program, const Watched& expression) {
  return on_one_line(expression.span.empty() ? expression.typed
                                             : program.source().text(expression.span));
}

}  // namespace demoscope
