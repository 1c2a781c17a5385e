// A table in the heap, without regard to metamethods.
//
// The values for the keys 1 to `length` are *items*, in an array; the last is never nil, and the
// key after it is absent. Every other key is in an open hash table of *nodes*. A node whose value
// is set to nil keeps its key until the nodes are rebuilt, so a loop may delete as it goes.
#pragma once

#include <bit>
#include <optional>
#include <span>

#include "pico8/lua/heap.hpp"

namespace demoscope::pico8::lua {

/// The largest whole number.
inline constexpr std::uint32_t kLongestList = 32767;

/// Throws the `Fault` that says so.
[[noreturn]] void list_too_long();

/// The parts of an iterator made by `all`.
enum IteratorPart : std::uint8_t { kIteratorList, kIteratorIndex, kIteratorLast, kIteratorParts };

struct Entry {
  Value key;
  Value value;
};

class Table {
 public:
  Table(Heap& heap, Value table) : heap_(heap), head_(heap.table(table)) {}

  static Value create(Heap& heap, std::size_t items = 0, std::size_t fields = 0);

  [[nodiscard]] Value& metatable() const { return head_.metatable; }
  [[nodiscard]] int length() const { return static_cast<int>(head_.length); }
  [[nodiscard]] std::span<Value> items() const { return {heap_.values(head_.items), head_.length}; }
  [[nodiscard]] Entry* nodes() const { return reinterpret_cast<Entry*>(heap_.values(head_.nodes)); }
  [[nodiscard]] std::uint32_t node_mask() const { return (1U << head_.node_bits) - 1; }

  [[nodiscard]] std::span<const Entry> all_nodes() const { return {nodes(), node_mask() + 1}; }

  /// The item for `key`, if it is one.
  [[nodiscard]] Value* item(Value key) const {
    const std::uint64_t position = position_of(key);
    return position < head_.length ? &heap_.values(head_.items)[position] : nullptr;
  }
  /// The node for `key`, if it has one.
  [[nodiscard]] Entry* node(Value key) const {
    Entry& found = probe(key);
    return found.key.is_nil() ? nullptr : &found;
  }
  [[nodiscard]] Value get(Value key) const {
    const Value* found = item(key);
    return found != nullptr ? *found : probe(key).value;
  }
  [[nodiscard]] Value get(int index) const { return get(Value::whole(index)); }

  /// Throws `Fault` if `key` is nil.
  void set(Value key, Value value);
  void set(int index, Value value) { set(Value::whole(index), value); }
  /// Stores `values` from the key after `before` on. Nils among them count towards the length.
  void set_items(std::size_t before, std::span<const Value> values);
  /// Whether `extend` may be called.
  [[nodiscard]] bool is_empty_with_room_for(std::uint32_t count) const {
    return head_.length == 0 && head_.nodes == Heap::kNoNodes && count <= heap_.count(head_.items);
  }
  /// Gives it `count` items for the caller to fill, the last not with nil.
  [[nodiscard]] Value* extend(std::uint32_t count) const {
    head_.length = count;
    return heap_.values(head_.items);
  }
  /// Each takes an index from 1 that is in range, and moves the items after it.
  void insert(int index, Value value);
  Value remove(int index);

  /// The entry after `key`, or the first if that is nil. Adds the places it looked at to `work`.
  /// Throws `Fault` if the table never had `key`.
  std::optional<Entry> next(Value key, int& work) const;

 private:
  /// From 0 for the key 1. Rotating puts any fraction, sign or type far beyond the longest list.
  static std::uint64_t position_of(Value key) { return std::rotr(key.bits(), 16) - 1; }

  /// The node that has `key`, or else the empty one where it would go.
  [[nodiscard]] Entry& probe(Value key) const {
    const std::uint32_t seed = key.is_object() ? heap_.header(key.payload()).hash : key.payload();
    for (auto index = static_cast<std::uint32_t>(seed * 0x9e3779b97f4a7c15 >> 40);; ++index) {
      Entry& found = nodes()[index & node_mask()];
      if (found.key == key || found.key.is_nil()) return found;
    }
  }
  void reserve_items(std::size_t count);
  void lengthen();
  void settle_length();
  void rebuild_nodes(std::size_t extra);

  Heap& heap_;
  TableHead& head_;
};

}  // namespace demoscope::pico8::lua
