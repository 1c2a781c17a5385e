#include "pico8/why/causes.hpp"

#include <algorithm>
#include <utility>

#include "pico8/vm/compiler.hpp"

namespace demoscope::pico8::why {
namespace {

/// Stands in for the source of a value that has none.
std::string spell(const Argument& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? to_text(fixed_of(*number)) : "nil";
}

}  // namespace

Causes::Causes(Timeline& timeline, Past& past)
    : timeline_(timeline), past_(past), bytecode_(vm_of(timeline.machine()).bytecode()) {}

CauseId Causes::id_of(const Subject& subject) {
  const auto [entry, is_new] = ids_.try_emplace(subject, subjects_.size());
  if (is_new) subjects_.push_back(&entry->first);
  return entry->second;
}

const Cause& Causes::cause(CauseId id) {
  if (const auto known = made_.find(id); known != made_.end()) return known->second;
  return made_.emplace(id, make(*subjects_[id])).first->second;
}

SourceSpan Causes::span_of(const Note& note) const {
  if (note.deed <= Deed::variable && note.which != kWhole) {
    const SourceSpan operand = bytecode_.operands_of(note.where)[note.which].span;
    if (!operand.empty()) return operand;
  }
  return note.deed < Deed::host ? bytecode_.origins[note.where].span : SourceSpan{};
}

void Causes::add(Cause& cause, Spot spot, Label label) {
  const std::optional<Spot> origin = past_.origin(spot);
  // What has no place of its own is shown at its parent's.
  Subject subject{origin.value_or(Spot{spot.frame}), std::move(label)};
  if (!origin || past_.note(*origin).deed == Deed::given) {
    subject.value = past_.note(spot).value;
    subject.span = cause.span;
    subject.spot.note = kNoNote;
    subject.text = spell(*subject.value);
  }
  cause.from.push_back(id_of(subject));
}

void Causes::add(Cause& cause, const std::vector<Subject>& subjects) {
  for (const Subject& subject : subjects) cause.from.push_back(id_of(subject));
}

Cause Causes::make(const Subject& subject) {
  const int frame = subject.spot.frame;
  Cause cause{.kind = CauseKind::given,
              .span = subject.span,
              .text = subject.text,
              .role = subject.label.role,
              .value = subject.value.value_or(Argument{}),
              .meaning = subject.label.meaning,
              .at = {frame},
              .pixel = pixel_at(subject.address, subject.mask)};
  if (subject.spot.note == kNoNote) return cause;

  const Record& record = past_.record_with(subject.spot);
  const Note note = record.journal[subject.spot.note];
  cause.at = record.position_of(subject.spot.note);
  cause.span = span_of(note);
  if (!subject.value) cause.value = note.value;
  switch (note.deed) {
    case Deed::literal:
      cause.kind = CauseKind::literal;
      cause.literal = lua::find_literal(timeline_.program()->outline().literals, cause.span);
      if (bytecode_.operands_of(note.where)[note.which].span.empty())
        cause.text = spell(note.value);
      break;
    case Deed::held: cause.role = cause.role.empty() ? "held" : cause.role + ", held"; break;
    case Deed::creation: cause.kind = CauseKind::literal; break;
    case Deed::variable: explain_variable(cause, frame, note); break;
    case Deed::counter: explain_counter(cause, frame, note); break;
    case Deed::element: explain_element(cause, frame, note); break;
    case Deed::contents: explain_contents(cause, subject, note); break;
    case Deed::assigned:
      cause.kind = CauseKind::store;
      add(cause, {frame, note.from[0]});
      if (note.from.size() > 1) add(cause, {frame, note.from[1]}, {"index"});
      break;
    case Deed::operation:
    case Deed::load: explain_operation(cause, frame, note); break;
    case Deed::condition: explain_condition(cause, subject, note); break;
    default: explain_store(cause, subject);
  }
  cause.conditions = conditions_from({frame, note.condition});
  return cause;
}

const std::vector<CauseId>& Causes::conditions_from(Spot innermost) {
  const auto [entry, is_new] = conditions_.try_emplace(innermost);
  std::vector<CauseId>& ids = entry->second;
  for (Spot spot = innermost; is_new && spot.note != kNoNote && ids.size() < kMostConditions;) {
    const Note note = past_.note(spot);
    ids.push_back(id_of({spot, {note.value == Argument(true) ? "if" : "unless"}}));
    spot.note = note.condition;
  }
  return ids;
}

void Causes::explain_condition(Cause& cause, const Subject& subject, const Note& note) {
  const int frame = subject.spot.frame;
  cause.kind = CauseKind::condition;
  cause.span = bytecode_.conditions[bytecode_.origins[note.where].condition - 1].span;
  if (note.from.size() == 1 && span_of(past_.note({frame, note.from[0]})) == cause.span) {
    cause = make({{frame, note.from[0]}, subject.label});
    return;
  }
  for (const NoteId each : note.from) add(cause, {frame, each});
}

void Causes::explain_variable(Cause& cause, int frame, const Note& note) {
  const std::optional<Spot> origin = past_.origin({frame, note.from[0]});
  const Note source = origin ? past_.note(*origin) : Note{};
  if (source.deed == Deed::given) return;
  if (source.deed == Deed::counter) return explain_counter(cause, origin->frame, source);
  cause.kind = CauseKind::variable;
  cause.copy = true;
  add(cause, *origin);
}

void Causes::explain_counter(Cause& cause, int frame, const Note& note) {
  cause.kind = CauseKind::variable;
  cause.heading = span_of(note);
  add(cause, {frame, note.from[0]}, {"loop starts at"});
  add(cause, {frame, note.from[1]}, {"each turn adds"});
}

/// Whether something chose among tables, so that the choice is a cause of what is read from it.
bool Causes::was_picked(Spot table) {
  constexpr int kMostCopies = 16;
  std::optional<Spot> spot = past_.origin(table);
  for (int copies = 0; spot && copies < kMostCopies; ++copies) {
    const Note note = past_.note(*spot);
    const lua::Builtin* builtin =
        note.deed == Deed::operation ? marked_builtin(note.which) : nullptr;
    // Such as `all` and `pairs`, which hand on their table, or `split`, which makes one.
    const bool hands_on =
        note.deed == Deed::variable || (builtin != nullptr && note.which % 2 != 0);
    if (!hands_on)
      return builtin == nullptr && note.deed != Deed::creation && note.deed != Deed::given;
    spot = past_.origin({spot->frame, note.from[0]});
  }
  return spot.has_value();
}

void Causes::explain_element(Cause& cause, int frame, const Note& note) {
  cause.kind = CauseKind::read;
  if (was_picked({frame, note.from[0]})) add(cause, {frame, note.from[0]}, {"which table"});
  add(cause, {frame, note.from[1]}, {"index"});
  const std::optional<Spot> store = past_.origin({frame, note.from[2]});
  if (!store) return;
  const Note stored = past_.note(*store);
  if (stored.deed == Deed::given) return;
  // A built-in that made the whole table stands for the store of each value.
  const bool whole = stored.type == lua::Type::table && note.type != lua::Type::table;
  Subject subject{*store};
  // What a constructor put there is only a value, with no code that stores it.
  const bool built = !whole && stored.deed != Deed::assigned;
  subject.label.role =
      built ? "item " + spell(past_.note({frame, note.from[1]}).value) : "stored by";
  if (whole) subject.value = note.value;
  cause.from.push_back(id_of(subject));
}

void Causes::explain_contents(Cause& cause, const Subject& subject, const Note& note) {
  const int frame = subject.spot.frame;
  const std::optional<Spot> table = past_.origin({frame, note.from[0]});
  std::vector<Spot> stores;
  for (const NoteId each : std::span(note.from).subspan(1)) {
    const std::optional<Spot> store = past_.origin({frame, each});
    if (store && (stores.empty() || stores.back() != *store)) stores.push_back(*store);
  }
  if (table) cause = make({*table, subject.label, note.value});
  if (stores.empty() || stores[0] == table) return;
  cause.kind = CauseKind::read;
  cause.copy = false;
  cause.from.clear();
  if (table && was_picked(*table)) add(cause, *table, {"which table"});
  for (const Spot store : stores) add(cause, store, {"stored by"});
}

void Causes::explain_operation(Cause& cause, int frame, const Note& note) {
  const lua::Builtin* builtin = marked_builtin(note.which);
  const bool loads = note.deed == Deed::load;
  const bool senses =
      builtin != nullptr && (builtin->effects.reads & (lua::part::kClock | lua::part::kInput)) != 0;
  cause.kind = loads ? CauseKind::read : senses ? CauseKind::given : CauseKind::operation;
  const bool returned = builtin == nullptr && bytecode_.code[note.where].op == lua::Op::call;
  std::vector<Note> fetches;
  for (std::size_t position = 0; const NoteId each : note.from) {
    Note operand = loads ? past_.note({frame, each}) : Note{};
    if (operand.deed == Deed::fetch) {
      fetches.push_back(std::move(operand));
    } else if (!loads) {
      add(cause, {frame, each}, {returned ? "returns" : ""});
    } else {
      add(cause, {frame, each},
          builtin != nullptr ? argument_label(note.which, position++, 2)
                             : Label{"address", Meaning::address});
    }
  }
  std::vector<Subject> found;
  for (const Note& fetch : fetches) {
    const bool pixel = fetch.which != 0xff;
    for (Subject& store : stores(fetch, cause.at, cause.span,
                                 {"stored by", pixel ? Meaning::colour : Meaning::plain})) {
      if (found.empty() || found.back().spot != store.spot) found.push_back(std::move(store));
    }
  }
  if (found.size() == 1) found[0].value = note.value;
  add(cause, found);
  if (fetches.size() == 1)
    cause.pixel = pixel_at(static_cast<Address>(fetches[0].where), fetches[0].which);
}

}  // namespace demoscope::pico8::why
