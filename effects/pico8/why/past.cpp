#include "pico8/why/past.hpp"

#include <algorithm>

#include "pico8/why/recorder.hpp"

namespace demoscope::pico8::why {
namespace {

constexpr std::size_t kMostRecordBytes = std::size_t{64} << 20;
/// Frames are replayed forwards, so a search takes their footprints in runs.
constexpr int kLongestRun = 8;
constexpr std::size_t kMostFootprints = 16384;

}  // namespace

const Record& Past::record(Position until, NoteId wanted) {
  const lua::Vm& vm = vm_of(timeline_.machine_after(until.frame - 1));
  Record& record = records_.emplace_front(vm_of(timeline_.machine()).bytecode(), until, wanted);
  Recorder recorder(record);
  recorder.attach(vm);
  recorded_ = &timeline_.replay(until, recorder);
  record.restarted = vm.restarts() != record.restarts;
  record_bytes_ += record.bytes();
  for (; record_bytes_ > kMostRecordBytes && records_.size() > 2; records_.pop_back()) {
    record_bytes_ -= records_.back().bytes();
  }
  return record;
}

const Record& Past::record_with(Spot spot) {
  const auto found = std::find_if(records_.begin(), records_.end(), [&](const Record& each) {
    return each.end.frame == spot.frame && each.journal.has(spot.note);
  });
  if (found == records_.end()) return record({spot.frame}, spot.note);
  records_.splice(records_.begin(), records_, found);
  return *found;
}

const Record* Past::find(Position end) {
  const auto found = std::find_if(records_.begin(), records_.end(),
                                  [&](const Record& each) { return each.end == end; });
  return found != records_.end() ? &*found : nullptr;
}

const Record& Past::record_of(Position end) {
  const Record* known = find(end);
  return known != nullptr ? *known : record(end);
}

const Past::Outlook& Past::outlook(int frame) {
  if (const auto known = outlooks_.find(frame); known != outlooks_.end()) return known->second;
  const lua::Vm& vm = vm_of(timeline_.machine_after(frame));
  return outlooks_.emplace(frame, Outlook{Writers(vm), vm.heap().serial(), vm.restarts()})
      .first->second;
}

const Footprint& Past::footprint(int frame, int frames_at_once) {
  if (const auto known = footprints_.find(frame); known != footprints_.end()) return known->second;
  if (footprints_.size() > kMostFootprints) footprints_.clear();
  for (int each = std::max(1, frame - frames_at_once + 1); each <= frame; ++each) {
    if (footprints_.contains(each)) continue;
    Footprint::Taker taker(vm_of(timeline_.machine_after(each - 1)));
    footprints_.emplace(each, taker.finish(vm_of(timeline_.replay({each}, taker))));
  }
  if (by_turns_) throw Unfinished{};
  return footprints_.at(frame);
}

/// Most of what a cart never changes is set before it draws anything, which is quick to record.
std::optional<Spot> Past::settled_at_once(const Location& location, std::uint32_t restarts) {
  constexpr Position kFirstStep{1, 1};
  if (!opening_) {
    Observer nobody;
    const lua::Vm& vm = vm_of(timeline_.replay(kFirstStep, nobody));
    opening_ = {Writers(vm), vm.heap().serial(), vm.restarts()};
  }
  if (restarts != 0 || opening_->restarts != 0 || opening_->writers.may_write(location))
    return std::nullopt;
  const NoteId note = record_of(kFirstStep).find(location);
  return note != kNoNote ? std::optional(Spot{1, note}) : std::nullopt;
}

/// No later frame, up to `frame`, can have stored there, but for a constructor that was under way.
int Past::latest_writing_frame(const Location& location, int frame, std::uint32_t restarts) {
  if (!present_) present_.emplace(vm_of(timeline_.machine()));
  if (present_->may_write(location)) return frame;
  int settled = 1;
  for (; settled < frame; settled *= 2) {
    const Outlook& then = outlook(settled);
    if (then.restarts == restarts && !then.writers.may_write(location)) break;
  }
  if (settled >= frame) return frame;
  if (location.home != Location::Home::field || location.owner <= outlook(settled).serial) {
    return settled;
  }
  // The object is younger than that, so find the frame that made it.
  while (frame - settled > 1) {
    const int middle = settled + (frame - settled) / 2;
    (location.owner <= vm_of(timeline_.machine_after(middle)).heap().serial() ? frame : settled) =
        middle;
  }
  return frame;
}

std::optional<Spot> Past::last_write(const Location& location, int frame, std::uint32_t restarts) {
  const bool is_field = location.home == Location::Home::field;
  const auto [entry, is_new] = searches_.try_emplace({frame, location.words()});
  Search& search = entry->second;
  if (is_new && frame >= 1) search.found = settled_at_once(location, restarts);
  if (is_new && !search.found) {
    const Record* last = find({frame});
    const bool at_hand = last != nullptr && last->find(location) != kNoNote;
    search.next = at_hand ? frame : latest_writing_frame(location, frame, restarts);
    search.skipped = search.next != frame;
    search.first = search.next;
  }
  while (!search.found && search.next >= 1) {
    const int passed = search.first - search.next;
    if (passed > 0 && find({search.next}) == nullptr &&
        !footprint(search.next, std::min(passed, kLongestRun)).may_hold(location)) {
      --search.next;
      continue;
    }
    const Record& record = record_of({search.next--});
    if (const NoteId note = record.find(location);
        note != kNoNote && (is_field || !record.restarted)) {
      search.found = {record.end.frame, note};
    } else if (is_field ? location.owner > record.serial : record.restarted) {
      search.next = is_field && std::exchange(search.skipped, false) ? search.first = frame : 0;
    }
  }
  return search.found;
}

std::optional<Spot> Past::origin(Spot spot) {
  for (std::optional found = spot; found && found->note != kNoNote;) {
    const Record& record = record_with(*found);
    const Note note = record.journal[found->note];
    if (note.deed != Deed::earlier) return found;
    found = last_write(Location::from_words(note.from), found->frame - 1, record.restarts);
  }
  return std::nullopt;
}

std::optional<Spot> Past::last_store(Cell nibble, int frame, NoteId known) {
  if (known != kNoNote) return Spot{frame, known};
  const auto [entry, is_new] = stores_.try_emplace({frame, Record::nibble_of(nibble)});
  if (!is_new) return entry->second;
  std::optional<int> writer = frame - 1;
  for (const Record* each = nullptr;
       (each = find({*writer})) != nullptr && each->stored(nibble) == kNoNote;)
    --*writer;
  if (find({*writer}) == nullptr) writer = timeline_.last_frame_writing({&nibble, 1}, *writer);
  // With no note of it, the store was of the buttons, or the user's.
  if (const NoteId note = writer ? record_of({*writer}).stored(nibble) : kNoNote)
    entry->second = {*writer, note};
  return entry->second;
}

}  // namespace demoscope::pico8::why
