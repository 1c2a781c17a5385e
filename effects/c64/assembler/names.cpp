#include "c64/assembler/names.hpp"

#include <utility>

namespace demoscope::c64::assembling {

void Names::start_pass() {
  before_ = std::exchange(now_, {});
  now_.definitions.reserve(before_.definitions.size());
  anonymous_counts_.clear();
  references_.clear();
  parents_.assign(1, kNoScope);
  place_ = {open_scope(kNoScope), open_scope(kNoScope), open_scope(kNoScope)};
}

ScopeId Names::open_scope(ScopeId parent) {
  parents_.push_back(parent);
  return static_cast<ScopeId>(parents_.size() - 1);
}

void Names::enter_block() {
  if (dialect_.names.local_to_blocks) place_.block = open_scope(place_.block);
  place_.cheap = open_scope(place_.cheap);
  enter_zone();
}

ScopeId Names::scope_in(Place place, const Lexeme& name) {
  if (name.reach == Reach::block) return place.block;
  return name.reach == Reach::zone ? place.zone : place.cheap;
}

void Names::refer(const Lexeme& name, const Lexeme& other, Place where) {
  references_[{scope_of(name), name.key}] = referred_to({scope_in(where, other), other.key});
}

Names::Key Names::referred_to(Key key) const {
  const auto found = references_.empty() ? references_.end() : references_.find(key);
  return found == references_.end() ? key : found->second;
}

bool Names::is_local(const Lexeme& name) const {
  return name.reach != Reach::block || parents_[place_.block] != kNoScope;
}

Names::Key Names::key_of(Anonymous label) const {
  const bool named = dialect_.names.anonymous == AnonymousLabels::named;
  const std::uint32_t spelling = (named ? label.length : 1) * 2 + (label.forward ? 1 : 0);
  return {named ? place_.zone : place_.block, spelling};
}

std::pair<Definition*, bool> Names::declare(const Lexeme& name) {
  const auto [entry, added] =
      now_.definitions.try_emplace(referred_to({scope_of(name), name.key, weakly_ ? kWeak : 0}));
  // A block may ask its own size.
  if (added && dialect_.names.members) {
    const auto before = before_.definitions.find(entry->first);
    if (before != before_.definitions.end()) entry->second.size = before->second.size;
  }
  return {&entry->second, added};
}

void Names::define(Anonymous label, Value value) {
  Key key = key_of(label);
  key.ordinal = ++anonymous_counts_[key];
  now_.definitions[key].value = std::move(value);
}

std::optional<Definition> Names::read(Key key) {
  auto entry = now_.definitions.find(key);
  if (entry == now_.definitions.end()) {
    if (dialect_.operands.early_use_widens) read_early_.insert(key);
    entry = before_.definitions.find(key);
    if (entry == before_.definitions.end() || entry->second.variable) return std::nullopt;
  }
  Definition definition = entry->second;
  if (definition.optional) now_.used.insert(key);
  if (!definition.variable && read_early_.contains(key)) definition.value.wide = true;
  return definition;
}

std::optional<Definition> Names::find(const Lexeme& name) {
  for (ScopeId scope = scope_of(name); scope != kNoScope; scope = parents_[scope]) {
    if (auto found = read(referred_to({scope, name.key}))) return found;
    if (auto found = read({scope, name.key, kWeak})) return found;
  }
  return std::nullopt;
}

std::optional<Definition> Names::find_member(ScopeId scope, const Lexeme& name) {
  return read({scope, name.key});
}

std::optional<Definition> Names::find(Anonymous label) {
  const std::uint32_t steps = dialect_.names.anonymous == AnonymousLabels::named ? 1 : label.length;
  for (Key key = key_of(label); key.scope != kNoScope; key.scope = parents_[key.scope]) {
    const auto counted = anonymous_counts_.find(key);
    const std::uint32_t count = counted == anonymous_counts_.end() ? 0 : counted->second;
    if (!label.forward && steps > count) continue;
    const std::uint32_t ordinal = label.forward ? count + steps : count + 1 - steps;
    if (auto found = read({key.scope, key.name, ordinal})) return found;
  }
  return std::nullopt;
}

Definition* Names::find_so_far(const Lexeme& name) {
  for (ScopeId scope = scope_of(name); scope != kNoScope; scope = parents_[scope]) {
    const auto entry = now_.definitions.find(referred_to({scope, name.key}));
    if (entry != now_.definitions.end()) return &entry->second;
  }
  return nullptr;
}

bool Names::was_used(const Lexeme& name) const {
  return before_.used.contains({scope_of(name), name.key});
}

}  // namespace demoscope::c64::assembling
