// A frame, or the start of one, as a `Recorder` saw it: its journal, and for each place that it
// stored to, the note of the value that it left there.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "pico8/why/journal.hpp"

namespace demoscope::pico8::why {

/// One call of a function.
struct Activation {
  /// The left side of an `and` or `or` whose right side is being worked out.
  struct Left {
    std::uint32_t test = 0;
    NoteId note = kNoNote;
  };

  std::vector<NoteId> slots;  ///< From the first of its frame.
  std::vector<NoteId> arguments;
  std::vector<Left> lefts;
  /// What let it be called, and then its own that are in force, by `Origin::guards`.
  std::vector<NoteId> conditions{kNoNote};
  std::vector<NoteId> tested;  ///< The parts so far of a condition that is being decided.
  std::vector<std::uint32_t> tail_calls;  ///< Those that it has taken the place of.
};

struct StepNotes {
  NoteId store = kNoNote;
  NoteId end = kNoNote;
  std::uint16_t colours = 0;  ///< A bit for each that it put on the screen.
};

struct Record {
  Record(const lua::Bytecode& its_bytecode, Position its_end, NoteId wanted);

  /// `kNoNote` if the frame left it as it was.
  [[nodiscard]] NoteId find(const Location& location) const;
  [[nodiscard]] NoteId stored(Cell cell) const { return nibbles[nibble_of(cell)]; }
  /// The step that a note led up to, or was part of.
  [[nodiscard]] Position position_of(NoteId note) const;
  [[nodiscard]] std::size_t bytes() const;

  /// The lower of a cell's nibbles.
  static std::size_t nibble_of(Cell cell) {
    return std::size_t{cell.address} * 2 + ((cell.mask & 0x0f) != 0 ? 0 : 1);
  }

  const lua::Bytecode& bytecode;
  Position end;
  Journal journal;
  std::vector<StepNotes> steps;
  /// As the frame began: the latest object's serial number, and how often the cart had restarted.
  std::uint32_t serial = 0;
  std::uint32_t restarts = 0;
  bool restarted = false;

  std::vector<NoteId> fixed;
  /// By coroutine, and then by depth in it.
  std::unordered_map<std::uint32_t, std::vector<Activation>> calls;
  std::vector<NoteId> surplus;
  std::unordered_map<Location, NoteId, LocationHash> fields;
  std::vector<NoteId> nibbles;
};

}  // namespace demoscope::pico8::why
