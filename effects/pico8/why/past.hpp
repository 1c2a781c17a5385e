// The notes of any frame of a timeline, recorded as they are asked for, and the search for the last
// store to a place.
//
// For memory, the timeline knows which frames stored there. For a variable or a field, `Writers`
// rules out all the frames since the code that could store there was left behind for good, and
// those that remain are searched backwards by their `Footprint`s.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <utility>

#include "core/timeline.hpp"
#include "pico8/why/footprint.hpp"
#include "pico8/why/record.hpp"
#include "pico8/why/writers.hpp"

namespace demoscope::pico8::why {

struct Spot {
  int frame = 0;
  NoteId note = kNoNote;

  auto operator<=>(const Spot&) const = default;
};

inline const lua::Vm& vm_of(const Machine& machine) {
  return dynamic_cast<const lua::VmMachine&>(machine).vm();
}

class Past {
 public:
  /// Thrown when a search has had its turn. Asked again, it goes on from there.
  struct Unfinished {};

  explicit Past(Timeline& timeline) : timeline_(timeline) {}

  /// Whether searches may stop short.
  void search_by_turns(bool by_turns) { by_turns_ = by_turns; }

  /// Replays a frame up to `until`. What is returned by these lasts until the next call of any.
  const Record& record(Position until, NoteId wanted = Journal::kLast);
  [[nodiscard]] const Machine& machine_recorded() const { return *recorded_; }
  const Record& record_with(Spot spot);
  Note note(Spot spot) { return record_with(spot).journal[spot.note]; }

  /// Itself, or if it is of a value that was there when its frame began, where that was made.
  std::optional<Spot> origin(Spot spot);
  /// The store to a nibble that is `known` in the frame, or else the last before the frame.
  std::optional<Spot> last_store(Cell nibble, int frame, NoteId known);

 private:
  /// What the cart could still do at the end of a frame.
  struct Outlook {
    Writers writers;
    std::uint32_t serial = 0;
    std::uint32_t restarts = 0;
  };
  struct Search {
    int first = 0;
    int next = 0;  ///< The latest frame that has yet to be looked at.
    bool skipped = false;
    std::optional<Spot> found;
  };

  const Record* find(Position end);
  const Record& record_of(Position end);
  const Outlook& outlook(int frame);
  const Footprint& footprint(int frame, int frames_at_once);
  std::optional<Spot> settled_at_once(const Location& location, std::uint32_t restarts);
  int latest_writing_frame(const Location& location, int frame, std::uint32_t restarts);
  std::optional<Spot> last_write(const Location& location, int frame, std::uint32_t restarts);

  Timeline& timeline_;
  bool by_turns_ = false;
  const Machine* recorded_ = nullptr;
  std::list<Record> records_;  ///< The last to be used first.
  std::size_t record_bytes_ = 0;
  std::optional<Writers> present_;
  std::optional<Outlook> opening_;  ///< At the very first step.
  std::map<int, Outlook> outlooks_;
  std::map<int, Footprint> footprints_;
  std::map<std::pair<int, Location::Words>, Search> searches_;
  std::map<std::pair<int, std::size_t>, std::optional<Spot>> stores_;
};

}  // namespace demoscope::pico8::why
