#include "c64/kick/script/collections.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

#include "c64/kick/script/runtime.hpp"
#include "core/text.hpp"

namespace demoscope::c64::kick {

List::List(Runtime& runtime, std::size_t size) {
  runtime.reserve(size * sizeof(Value));
  items.resize(size);
}

void List::spell(Text& text, Runtime& runtime, int depth) const {
  text += '[';
  for (const Value& item : items) {
    if (&item != items.data()) text += ',';
    kick::spell(item, text, runtime, depth + 1);
  }
  text += ']';
}

std::optional<Value> List::answer(const Call& call) {
  if (call.is("get", 1)) return items[call.index(0, items.size())];
  if (call.is("size", 0)) return Value::of(double(items.size()));
  if (call.is("set", 2)) {
    items[call.index(0, items.size())] = call.arguments[1];
  } else if (call.name == "add") {
    add({call.arguments.begin(), call.arguments.end()}, call.runtime);
  } else if (call.is("addAll", 1)) {
    add(call.arguments[0].as<List>().items, call.runtime);
  } else if (!rearrange(call)) {
    return {};
  }
  return Value::of(this);
}

void List::add(std::vector<Value> more, Runtime& runtime) {
  runtime.reserve(more.size() * sizeof(Value));
  items.insert(items.end(), more.begin(), more.end());
}

bool List::rearrange(const Call& call) {
  if (call.is("remove", 1)) {
    const std::size_t at = call.index(0, items.size());
    call.runtime.spend((items.size() - at) / 8);
    items.erase(items.begin() + std::ptrdiff_t(at));
    return true;
  }
  call.runtime.spend(items.size() * std::bit_width(items.size()));
  if (call.is("reverse", 0)) {
    std::reverse(items.begin(), items.end());
  } else if (call.is("sort", 0)) {
    std::stable_sort(items.begin(), items.end(), [](const Value& left, const Value& right) {
      // As in Java, NaN is the greatest, and -0 is less than 0.
      const auto rank = [](double x) {
        return std::isnan(x) ? std::tuple(true, 0.0, true) : std::tuple(false, x, !std::signbit(x));
      };
      return rank(left.numeric()) < rank(right.numeric());
    });
  } else if (call.is("shuffle", 0)) {
    // `std::shuffle` differs from one library to the next.
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[std::size_t(call.runtime.random() * double(left))]);
    }
  } else {
    return false;
  }
  return true;
}

std::optional<Value> Hashtable::answer(const Call& call) {
  const auto key = [&](std::size_t at) { return text_of(call.arguments[at], call.runtime); };
  if (call.is("get", 1)) {
    const auto found = entries_.find(key(0));
    return found == entries_.end() ? Value() : found->second.value;
  }
  if (call.is("containsKey", 1)) return Value::truth(entries_.contains(key(0)));
  if (call.is("keys", 0)) return keys(call.runtime);
  if (call.is("remove", 1)) {
    entries_.erase(key(0));
  } else if (call.name == "put" && call.arguments.size() % 2 == 0) {
    for (std::size_t at = 0; at < call.arguments.size(); at += 2) {
      put(key(at), call.arguments[at + 1], call.runtime);
    }
  } else {
    return {};
  }
  return Value::of(this);
}

void Hashtable::put(Text key, const Value& value, Runtime& runtime) {
  runtime.reserve(key.size() * sizeof(char32_t) + 3 * sizeof(Entry));
  entries_.try_emplace(std::move(key), Entry{.age = added_++}).first->second.value = value;
  if (entries_.size() > buckets_ * 3 / 4) buckets_ *= 2;
}

/// In the order of Java's HashMap, since a table made from them is laid out in it.
Value Hashtable::keys(Runtime& runtime) const {
  std::vector<std::tuple<std::size_t, std::size_t, const Text*>> order;
  for (const auto& [key, entry] : entries_) {
    std::uint32_t hash = 0;
    for (const char32_t letter : key) hash = hash * 31 + letter;
    order.emplace_back((hash ^ hash >> 16) % buckets_, entry.age, &key);
  }
  std::sort(order.begin(), order.end());
  List* const list = runtime.make<List>(runtime, order.size());
  for (std::size_t at = 0; at < order.size(); ++at) {
    list->items[at] = runtime.string(*std::get<const Text*>(order[at]));
  }
  return Value::of(list);
}

Struct::Struct(Runtime& runtime, const StructType& type, std::span<const Value> values)
    : type_(type), values_(values.begin(), values.end()) {
  runtime.reserve(type.fields.size() * sizeof(Value));
  values_.resize(type.fields.size());
}

std::optional<Value> Struct::answer(const Call& call) {
  Runtime& runtime = call.runtime;
  if (call.is("get", 1)) return chosen_by(call);
  if (call.is("set", 2)) {
    chosen_by(call) = call.arguments[1];
    return Value::of(this);
  }
  if (call.is("getStructName", 0)) return runtime.string(from_utf8(type_.name));
  if (call.is("getNoOfFields", 0)) return Value::of(double(values_.size()));
  if (!call.is("getFieldNames", 0)) return {};
  List* const names = runtime.make<List>(runtime, values_.size());
  for (std::size_t at = 0; at < values_.size(); ++at) {
    names->items[at] = runtime.string(from_utf8(type_.fields[at]));
  }
  return Value::of(names);
}

Value* Struct::field(std::string_view name) {
  const auto found = std::find(type_.fields.begin(), type_.fields.end(), name);
  return found == type_.fields.end() ? nullptr : &values_[found - type_.fields.begin()];
}

Value& Struct::chosen_by(const Call& call) {
  if (call.arguments[0].is_numeric()) return values_[call.index(0, values_.size())];
  const std::string name = call.utf8(0);
  if (Value* const found = field(name)) return *found;
  refuse(
      fmt::format("{} has no field '{}'{}", type_.name, name, suggest_nearest(name, type_.fields)));
}

}  // namespace demoscope::c64::kick
