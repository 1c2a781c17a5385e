// The part of `Facts` that counts: who reads, writes and calls each variable.
#include "pico8/golf/facts.hpp"

#include "pico8/api/library.hpp"

namespace demoscope::pico8::golf {

const lua::Shortcut* number_body(const lua::Builtin& builtin) {
  const lua::Shortcut* first = builtin.body.shortcuts.begin();
  return builtin.body.shortcuts.size() > 0 && first->function != nullptr ? first : nullptr;
}

bool always_returns(const Node& block) {
  if (block.parts.empty()) return false;
  const Node& last = block.parts.back();
  return last.is(Kind::return_) ||
         (last.is(Kind::if_) && always_returns(last.parts[1]) && always_returns(last.parts[2]));
}

Facts::Facts(Cart& cart) : cart_(cart), usages_(cart.variables.size()), functions_(1) {
  functions_[0].body = &cart.body;
  count(cart.body, 0, false);
  mark_calls();
  summarise();
  find_liveness(nullptr);
  for (int variable = 0; Usage & usage : usages_) {
    usage.fresh =
        cart.variables[variable].local || (!is_held(variable) && !live_at_start_.has(variable));
    ++variable;
  }
  find_types();
}

void Facts::count_name(const Node& name, int function, bool written) {
  Usage& usage = usages_[name.id];
  ++(written ? usage.writes : usage.reads);
  if (!cart_.variables[name.id].local || usage.owner == function) return;
  usage.captured = true;
  usage.written_inside |= written;
}

void Facts::count(Node& node, int function, bool repeats) {
  if (node.is(Kind::name)) return count_name(node, function, false);
  if (node.is(Kind::function)) {
    function = node.id = static_cast<int>(functions_.size());
    functions_.push_back({&node.parts[1]});
    for (const Node& name : node.targets()) functions_.back().parameters.add(name.id);
  }
  repeats |= node.is_loop() || function != 0;
  for (Node& part : node.parts) {
    repeats |= part.is(Kind::label);
    if (!node.has_targets() || &part != node.parts.data()) {
      count(part, function, repeats);
      continue;
    }
    for (Node& target : part.parts) {
      if (!node.is(Kind::assign)) {
        usages_[target.id].owner = function;
        usages_[target.id].once = !repeats;
      }
      target.is(Kind::name) ? count_name(target, function, true) : count(target, function, repeats);
    }
  }
  if (node.is(Kind::call) && node.parts[0].is(Kind::name)) {
    ++usages_[node.parts[0].id].calls;
    functions_[function].called.push_back(node.parts[0].id);
  }
  if (node.sets_variable() && node.values()[0].is(Kind::function)) {
    usages_[node.targets()[0].id].function = node.values()[0].id;
  }
}

void Facts::mark_calls() {
  for (int variable = 0; Usage & usage : usages_) {
    if (usage.writes != 1 || cart_.variables[variable].pinned) usage.function = 0;
    if (usage.function != 0) functions_[usage.function].escapes = usage.reads > usage.calls;
    ++variable;
  }
  for (Function& function : functions_) {
    function.gives_one =
        always_returns(*function.body) && !contains(*function.body, [](const Node& node) {
          return node.is(Kind::return_) &&
                 (node.parts.size() != 1 || node.parts[0].results == Results::all);
        });
  }
  each_node(cart_.body, [&](Node& node) {
    if (!node.is(Kind::call) || !node.parts[0].is(Kind::name)) return;
    if (node.builtin == nullptr) node.builtin = builtin_in(node.parts[0].id);
    const lua::Shortcut* body = node.builtin != nullptr ? number_body(*node.builtin) : nullptr;
    // With a count, `peek` gives several.
    const bool counted =
        body != nullptr && node.builtin->parameters.size() > body->arguments &&
        (node.parts.size() > body->arguments + 1 || node.parts.back().results == Results::all);
    const int function = function_called(node);
    if ((body != nullptr && !counted) || (function != 0 && functions_[function].gives_one)) {
      node.results = Results::one;
    }
  });
}

const Usage& Facts::usage(int variable) const {
  static constexpr Usage kUnused;
  return variable < std::ssize(usages_) ? usages_[variable] : kUnused;
}

int Facts::function_called(const Node& call) const {
  return call.is(Kind::call) && call.parts[0].is(Kind::name) ? usage(call.parts[0].id).function : 0;
}

const lua::Builtin* Facts::builtin_in(int variable) const {
  const Variable& named = cart_.variables[variable];
  return named.pinned && usages_[variable].writes == 0 ? lua::find_builtin(named.name) : nullptr;
}

bool Facts::is_set_once(int variable) const {
  return usages_[variable].writes == 1 && usages_[variable].fresh;
}

bool Facts::is_held(int variable) const {
  const Usage& usage = usages_[variable];
  return cart_.variables[variable].hook || (usage.captured && !usage.once);
}

bool Facts::is_dead_after(const Node& statement, int variable) const {
  return !cart_.variables[variable].hook &&
         (usages_[variable].reads == 0 || (!is_held(variable) && !statement.live.has(variable)));
}

}  // namespace demoscope::pico8::golf
