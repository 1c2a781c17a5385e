// Where strings, tables and closures live: one run of bytes, filled from the front, in which
// objects name each other by offset. So copying the bytes in use copies every object.
//
// The collector copies what is reachable back to the front, in an order that depends only on the
// roots. It runs between instructions, never inside one, and the bytes never move in the host's
// memory, so references last until the instruction ends. The program's constant strings come first
// and stay put.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "pico8/lua/value.hpp"

namespace demoscope::pico8::lua {

using Offset = std::uint32_t;

/// How much may be reachable, as on the console.
inline constexpr std::uint32_t kMemoryLimit = 2 << 20;

/// As wide as the size that it shares a word with, or Windows would give it a word of its own.
enum class Layout : std::uint32_t {
  text,    ///< The characters of a string.
  values,  ///< Nothing but `Value`s: a closure, box, iterator, coroutine, or a table's storage.
  table,   ///< A `TableHead`.
  moved,   ///< Seen only by the collector.
};

struct Header {
  std::uint32_t size : 24;  ///< In bytes, after the header and before rounding up.
  Layout layout : 8;
  /// A string's hash, or else a serial number, since an offset would not outlast a collection.
  std::uint32_t hash;
};
static_assert(sizeof(Header) == 8);

struct TableHead {
  Value metatable;
  Offset items;  ///< Values for the keys from 1 up.
  std::uint32_t length;
  Offset nodes;  ///< Every other key, each followed by its value.
  std::uint16_t spare_nodes;
  std::uint16_t node_bits;
};

class Heap {
 public:
  /// Storage that is shared by all tables that have none of their own.
  static constexpr Offset kNoItems = 0;
  static constexpr Offset kNoNodes = sizeof(Header);

  static constexpr std::uint32_t kSmall = 4096;

  class Trial;

  Heap();

  /// Keeps all that has been made so far for good, and leaves it out of snapshots.
  void make_permanent();

  [[nodiscard]] const Header& header(Offset object) const { return at<Header>(object); }
  [[nodiscard]] TableHead& table(Value table) const {
    return at<TableHead>(table.payload() + sizeof(Header));
  }
  [[nodiscard]] Value* values(Offset object) const { return &at<Value>(object + sizeof(Header)); }
  [[nodiscard]] Value* values(Value object) const { return values(object.payload()); }
  [[nodiscard]] std::uint32_t count(Offset object) const {
    return header(object).size / std::uint32_t{sizeof(Value)};
  }
  [[nodiscard]] std::string_view text(Value string) const {
    return {&at<char>(string.payload() + sizeof(Header)), header(string.payload()).size};
  }

  // These throw `Fault` when memory runs out.

  /// The caller must fill it.
  Offset allocate(Layout layout, std::size_t size) {
    if (size > kSmall && (size > kMemoryLimit || state_.used + size > kCapacity / 2))
      out_of_memory();
    return allocate_small(layout, static_cast<std::uint32_t>(size));
  }
  /// Up to `kSmall` bytes, which cannot fail.
  Offset allocate_small(Layout layout, std::uint32_t size) {
    const Offset object = state_.used;
    at<Header>(object) = Header{size & 0xffffff, layout, ++state_.serial};
    state_.used += footprint(size);
    return object;
  }
  Offset allocate_nils(std::size_t count);
  Value record(Type type, std::span<const Value> contents);
  /// The one string that has these characters.
  Value string(std::string_view first, std::string_view second = {});

  /// That of the latest object.
  [[nodiscard]] std::uint32_t serial() const { return state_.serial; }
  [[nodiscard]] std::uint32_t bytes_in_use() const { return state_.used - permanent_; }
  [[nodiscard]] bool wants_collection() const { return state_.used > state_.collect_at; }
  void request_collection() { state_.collect_at = 0; }
  /// In place of a collection during a `Trial`. Throws `Fault` once there is no room to wait.
  void postpone_collection();
  /// Updates the roots. Throws `Fault` if more than `kMemoryLimit` is reachable.
  void collect(std::span<const std::span<Value>> roots);

  template <typename Self, typename Archive>
  static void transfer(Self& self, Archive& archive) {
    archive.copy(&self.state_);
    archive.copy(&self.bytes_[self.permanent_], self.state_.used - self.permanent_);
    if constexpr (!std::is_const_v<Self>) self.strings_.clear();
  }

 private:
  class Collector;

  /// Large objects stop at half of this, which leaves room for all the small ones that a single
  /// instruction can make.
  static constexpr std::uint32_t kCapacity = 8 * kMemoryLimit;

  struct State {
    Offset used = 0;
    Offset collect_at = 0;
    std::uint32_t serial = 0;
  };

  static constexpr std::uint32_t footprint(std::uint32_t size) {
    return std::uint32_t{sizeof(Header)} + ((size + 7) & ~7U);
  }
  template <typename Part>
  [[nodiscard]] Part& at(std::size_t offset) const {
    return *reinterpret_cast<Part*>(&bytes_[offset]);
  }
  [[noreturn]] static void out_of_memory();
  Offset write_string(std::string_view first, std::string_view second);
  /// Where an equal string is listed, or else where this one would be.
  Offset& listing(Offset string);
  [[nodiscard]] std::vector<Offset> strings_from(Offset first) const;
  void list_strings();

  State state_;
  Offset permanent_ = 0;
  Offset characters_ = 0;  ///< The 256 strings of one character.
  /// A hash table of the longer strings. It is derived from the bytes; empty means out of date.
  std::vector<Offset> strings_;
  std::size_t string_count_ = 0;
  /// Left unset, so that the host maps only the pages that are used.
  alignas(Value) mutable std::array<std::uint8_t, kCapacity> bytes_;
};

/// When this is destroyed, so are the objects that were made during its life. There must be no
/// collection in between.
class Heap::Trial {
 public:
  explicit Trial(Heap& heap) : heap_(heap), state_(heap.state_) {}
  ~Trial();
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  /// Later changes to the older objects will be taken back too.
  void keep_objects();
  [[nodiscard]] bool made(Value value) const {
    return value.is_object() && value.payload() >= state_.used;
  }

 private:
  Heap& heap_;
  State state_;
  std::vector<std::uint8_t> objects_;
};

}  // namespace demoscope::pico8::lua
