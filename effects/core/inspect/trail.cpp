#include "core/inspect/trail.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace demoscope {

Trail::Trail(Timeline& timeline)
    : program_(timeline.program()), explainer_(program_->explainer(timeline)) {
  if (!explainer_) throw Error("this machine cannot explain its steps");
}

Trail Trail::of_step(Timeline& timeline, Position step) {
  const int steps = timeline.machine_after(step.frame).report().steps;
  if (step.step < 1 || step.step > steps) {
    throw Error(fmt::format("frame {} has {} step{}, so there is no step {}", step.frame, steps,
                            steps == 1 ? "" : "s", step.step));
  }
  Trail trail(timeline);
  trail.plant(trail.explainer_->explain_step(step));
  return trail;
}

Trail Trail::of_pixel(Timeline& timeline, Position position, Point pixel) {
  timeline.require_in_view(pixel);
  Trail trail(timeline);
  if (const auto roots = trail.explainer_->explain_pixel(position, pixel)) trail.plant(*roots);
  return trail;
}

void Trail::plant(const Roots& roots) {
  add(roots.step, 0, kUsualLevels);
  for (const CauseId id : roots.state) state_.push_back(add(id, 0, kUsualLevels));
}

std::optional<std::size_t> Trail::first_node(CauseId id, bool in_condition) const {
  if (const auto found = first_node_.find(id); found != first_node_.end()) return found->second;
  const auto found = first_in_condition_.find(id);
  return in_condition && found != first_in_condition_.end() ? std::optional(found->second)
                                                            : std::nullopt;
}

std::size_t Trail::add(CauseId id, int level, int levels_left, bool in_condition) {
  const std::size_t index = nodes_.size();
  const std::optional<std::size_t> first = first_node(id, in_condition);
  if (!first) (in_condition ? first_in_condition_ : first_node_).emplace(id, index);
  TrailNode node{first ? nodes_[*first].cause : explainer_->cause(id), {}, level};
  node.repeated = first && !node.cause.from.empty();
  node.first = first.value_or(index);
  node.cut = !first && levels_left == 0 && !node.cause.from.empty();
  node.in_condition = in_condition;
  nodes_.push_back(std::move(node));
  if (!first && levels_left > 0) await_causes(index, levels_left);
  return index;
}

void Trail::await_causes(std::size_t node, int levels_left) {
  using Link = Waiting::Link;
  const TrailNode& parent = nodes_[node];
  const Cause& last = parent.folded.empty() ? parent.cause : parent.folded.back();
  // A run keeps what chose the source of each copy, such as an index, once for each place in the
  // code.
  const bool again = last.copy && !copying_code_.emplace(node, last.span).second;
  for (const CauseId id : std::span(last.conditions).first(again ? 0 : last.conditions.size())) {
    if (conditions_met_.contains({id, false}) ||
        !conditions_met_.emplace(id, parent.in_condition).second) {
      continue;
    }
    waiting_.push_back({node, id, std::min(levels_left - 1, kConditionLevels), Link::condition});
  }
  for (const CauseId& id : std::span(last.from).last(again ? 1 : last.from.size())) {
    const bool copied = last.copy && &id == &last.from.back();
    waiting_.push_back({node, id, levels_left - 1, copied ? Link::copied : Link::cause});
  }
}

bool Trail::fold(const Waiting& waiting) {
  if (waiting.link != Waiting::Link::copied ||
      first_node(waiting.id, nodes_[waiting.parent].in_condition)) {
    return false;
  }
  Cause cause = explainer_->cause(waiting.id);
  if (!cause.copy || cause.from.empty()) return false;
  nodes_[waiting.parent].folded.push_back(std::move(cause));
  ++folded_;
  await_causes(waiting.parent, waiting.levels_left + 1);
  return true;
}

bool Trail::grow(const std::function<bool()>& stop) {
  while (!waiting_.empty() && !(stop && stop())) {
    const Waiting next = waiting_.front();
    if (!explainer_->prepare(next.id)) continue;
    waiting_.pop_front();
    if (fold(next)) continue;
    const bool is_condition = next.link == Waiting::Link::condition;
    const std::size_t node = add(next.id, nodes_[next.parent].level + 1, next.levels_left,
                                 is_condition || nodes_[next.parent].in_condition);
    (is_condition ? nodes_[next.parent].conditions : nodes_[next.parent].from).push_back(node);
  }
  return whole();
}

void Trail::extend(std::size_t node) {
  if (std::exchange(nodes_[node].cut, false)) await_causes(node, kUsualLevels);
}

std::string Trail::text_of(const Cause& cause) const {
  return cause.text.empty() ? on_one_line(program_->source().text(cause.span)) : cause.text;
}

}  // namespace demoscope
