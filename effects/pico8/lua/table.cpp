#include "pico8/lua/table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace demoscope::pico8::lua {
namespace {

/// The key of a node whose own key has become an item. It equals no value that a cart can hold.
constexpr Value kRetiredKey{Type::false_, 1};

}  // namespace

void list_too_long() {
  throw Fault{fmt::format("a list cannot have more than {} items", kLongestList)};
}

Value Table::create(Heap& heap, std::size_t items, std::size_t fields) {
  const Value value{Type::table, heap.allocate(Layout::table, sizeof(TableHead))};
  heap.table(value) = {Value::nil(),
                       items == 0 ? Heap::kNoItems : heap.allocate_nils(items),
                       0,
                       Heap::kNoNodes,
                       0,
                       0};
  if (fields != 0) Table(heap, value).rebuild_nodes(fields);
  return value;
}

void Table::set(Value key, Value value) {
  if (Value* found = item(key)) {
    *found = value;
    if (value.is_nil()) settle_length();
  } else if (position_of(key) == head_.length && head_.length < kLongestList) {
    if (value.is_nil()) return;
    lengthen();
    items().back() = value;
    settle_length();
  } else if (Entry* existing = node(key)) {
    existing->value = value;
  } else if (key.is_nil()) {
    throw Fault{"a table's key cannot be nil"};
  } else if (!value.is_nil()) {
    if (head_.spare_nodes == 0) rebuild_nodes(0);
    --head_.spare_nodes;
    probe(key) = {key, value};
  }
}

void Table::set_items(std::size_t before, std::span<const Value> values) {
  const std::size_t end = before + values.size();
  if (end > kLongestList) list_too_long();
  reserve_items(end);
  while (head_.length < end) lengthen();
  std::copy(values.begin(), values.end(), items().data() + before);
  settle_length();
}

void Table::insert(int index, Value value) {
  if (head_.length == kLongestList) list_too_long();
  lengthen();
  const std::span<Value> moved = items().subspan(index - 1);
  std::shift_right(moved.begin(), moved.end(), 1);
  moved.front() = value;
  settle_length();
}

Value Table::remove(int index) {
  const std::span<Value> moved = items().subspan(index - 1);
  const Value removed = moved.front();
  std::shift_left(moved.begin(), moved.end(), 1);
  moved.back() = Value::nil();
  settle_length();
  return removed;
}

std::optional<Entry> Table::next(Value key, int& work) const {
  std::size_t place = 0;  // Counts through the items, then the nodes.
  if (item(key) != nullptr) {
    place = position_of(key) + 1;
  } else if (const Entry* found = node(key)) {
    place = head_.length + (found - nodes()) + 1;
  } else if (position_of(key) < heap_.count(head_.items)) {
    place = head_.length;  // It was the last item, and the loop deleted it.
  } else if (!key.is_nil()) {
    throw Fault{"'next' was given a key that is not in its table"};
  }
  for (; place < head_.length; ++place, ++work) {
    const Value value = items()[place];
    if (!value.is_nil()) return Entry{Value::whole(static_cast<int>(place) + 1), value};
  }
  for (place -= head_.length; place <= node_mask(); ++place, ++work) {
    if (!nodes()[place].value.is_nil()) return nodes()[place];
  }
  return std::nullopt;
}

void Table::reserve_items(std::size_t count) {
  if (count <= heap_.count(head_.items)) return;
  const std::span<const Value> old = items();
  head_.items = heap_.allocate_nils(std::bit_ceil(std::max<std::size_t>(count, 4)));
  std::copy(old.begin(), old.end(), heap_.values(head_.items));
}

/// Makes the next key an item, whether or not it has a value yet.
void Table::lengthen() {
  reserve_items(head_.length + 1);
  ++head_.length;
  if (Entry* found = node(Value::whole(length()))) {
    items().back() = found->value;
    *found = {kRetiredKey, Value::nil()};
  }
}

void Table::settle_length() {
  while (head_.nodes != Heap::kNoNodes && head_.length < kLongestList &&
         !probe(Value::whole(length() + 1)).value.is_nil()) {
    lengthen();
  }
  while (head_.length > 0 && items().back().is_nil()) --head_.length;
}

/// With room for `extra` more keys, or if that is 0, for half as many again as there are.
void Table::rebuild_nodes(std::size_t extra) {
  const std::span<const Entry> old = all_nodes();
  const auto live = static_cast<std::size_t>(std::count_if(
      old.begin(), old.end(), [](const Entry& each) { return !each.value.is_nil(); }));
  const std::size_t wanted = live + (extra == 0 ? live / 2 + 1 : extra);
  const std::size_t size = std::bit_ceil((wanted * 4 + 2) / 3);
  head_.nodes = heap_.allocate_nils(size * 2);
  head_.node_bits = static_cast<std::uint16_t>(std::countr_zero(size));
  head_.spare_nodes =
      static_cast<std::uint16_t>(std::min<std::size_t>(size * 3 / 4 - live, 0xffff));
  for (const Entry& entry : old) {
    if (!entry.value.is_nil()) probe(entry.key) = entry;
  }
}

}  // namespace demoscope::pico8::lua
