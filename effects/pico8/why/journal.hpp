// What one frame did, as numbered notes: one for each value that it read, worked out or stored,
// naming the notes that led to it. Every replay of a frame gives the same numbers, so a journal
// need keep only some of them, and a frame of any length fits in a bounded space.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/inlining.hpp"
#include "pico8/why/location.hpp"

namespace demoscope::pico8::why {

/// Notes count from 1.
using NoteId = std::uint32_t;
inline constexpr NoteId kNoNote = 0;

enum class Deed : std::uint8_t {
  // `where` is an instruction. For the first three, `which` is its operand, or else `kWhole`.
  literal,
  held,
  variable,   ///< From what gave it its value.
  operation,  ///< From its operands. `which` is a `native_mark`.
  creation,   ///< Of a table or function.
  counter,    ///< From the loop's start and step.
  element,    ///< From the table, the key and the store, which may be `kNoNote`.
  assigned,   ///< To a table: from the value, and perhaps the key.
  contents,   ///< A table as a step's argument: from that, and then the stores of its values.
  condition,  ///< `where` is its last test. From each comparison or value that it tested.
  load,       ///< From its arguments, and then each `fetch`.
  // Those that store to memory.
  call,     ///< From its arguments. `which` is a `native_mark`.
  part,     ///< From the `call`, and just the arguments that bore on one address.
  drawing,  ///< From the `call`, and a `fetch` of each part of the draw state that it used.
  texel,    ///< From the `drawing`, a `fetch` from the sheet, and perhaps one from the map.
  byte,     ///< From the `call`, and a `fetch` of the byte that it copied.
  host,     ///< The machine's own clearing of the screen, from its colour.
  // The rest have no place in the code.
  fetch,    ///< `where` is an address and `which` a mask. From the stores to its two halves.
  earlier,  ///< It was there when the frame began. Its causes are the `Location`'s words.
  given,
};

inline constexpr std::uint16_t kWhole = 0xffff;

/// The mask of a `fetch` of two bytes.
inline constexpr std::uint16_t kWordMask = 0xffff;

/// A `fetch` of one nibble has it twice.
constexpr std::array<Cell, 2> halves_of(std::uint16_t address, std::uint16_t mask) {
  const auto nibble = static_cast<std::uint8_t>(mask);
  if (mask == kWordMask)
    return {{{address, 0x0f}, {static_cast<std::uint16_t>(address + 1), 0x0f}}};
  return mask == 0xff ? std::array<Cell, 2>{{{address, 0x0f}, {address, 0xf0}}}
                      : std::array<Cell, 2>{{{address, nibble}, {address, nibble}}};
}

/// Which built-in a note is of, and whether its first argument was a table. 0 is none.
constexpr std::uint16_t native_mark(Value callee, bool first_is_table) {
  if (!callee.is(lua::Type::native)) return 0;
  return static_cast<std::uint16_t>((callee.payload() + 1) * 2 + (first_is_table ? 1 : 0));
}

struct Note {
  Deed deed = Deed::given;
  std::uint32_t where = 0;
  std::uint16_t which = 0;
  lua::Type type = lua::Type::nil;
  Argument value;
  std::vector<NoteId> from;
  NoteId condition = kNoNote;  ///< The innermost that let its code run.
};

class Journal {
 public:
  static constexpr NoteId kLast = std::numeric_limits<NoteId>::max();

  /// It keeps the page that has `wanted`, and as many of those before it as it has room for.
  explicit Journal(NoteId wanted) : last_page_(wanted / kPageNotes) { turn_page(); }
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  DEMOSCOPE_INLINE NoteId add(const lua::Vm& vm, Deed deed, std::uint32_t where,
                              std::uint16_t which, Value value, std::span<const NoteId> from) {
    if (next_ % kPageNotes == 0 || from.size() > static_cast<std::size_t>(causes_end_ - cause_))
        [[unlikely]] {
      make_room(from.size());
    }
    const bool spelled = value.is(lua::Type::string) || deed == Deed::contents;
    const std::uint32_t payload = spelled ? keep_text(vm, value) : value.payload();
    for (const NoteId each : from) *cause_++ = each;
    *note_++ = {payload,    where, static_cast<std::uint32_t>(cause_ - page_->causes.data()),
                condition_, which, static_cast<std::uint8_t>(value.type()),
                deed};
    return next_++;
  }

  /// For the notes that follow.
  void set_condition(NoteId condition) { condition_ = condition; }
  [[nodiscard]] NoteId condition() const { return condition_; }

  [[nodiscard]] NoteId next() const { return next_; }
  [[nodiscard]] bool has(NoteId id) const;
  [[nodiscard]] Note operator[](NoteId id) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  static constexpr NoteId kPageNotes = 4096;
  static constexpr std::size_t kMostPages = 256;

  struct Packed {
    std::uint32_t payload;  ///< For text, its place among the page's.
    std::uint32_t where;
    std::uint32_t causes_end;
    NoteId condition;
    std::uint16_t which;
    std::uint8_t type;
    Deed deed;
  };
  struct Page {
    NoteId first = 0;
    std::vector<Packed> notes;
    std::vector<NoteId> causes;
    std::vector<Argument> texts;
    std::size_t text_bytes = 0;
  };

  void turn_page();
  [[gnu::noinline]] void make_room(std::size_t causes);
  [[gnu::noinline]] std::uint32_t keep_text(const lua::Vm& vm, Value value);

  NoteId last_page_;
  NoteId next_ = 1;
  NoteId condition_ = kNoNote;
  std::deque<Page> pages_;
  Page discarded_;  ///< Takes the notes after the last page that is wanted.
  /// The open page, and where its next note and cause go.
  Page* page_ = nullptr;
  Packed* note_ = nullptr;
  NoteId* cause_ = nullptr;
  NoteId* causes_end_ = nullptr;
  /// The strings of the open page, by their offset and hash.
  std::unordered_map<std::uint64_t, std::uint32_t> text_places_;
};

}  // namespace demoscope::pico8::why
