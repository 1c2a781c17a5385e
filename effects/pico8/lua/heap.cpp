#include "pico8/lua/heap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

namespace demoscope::pico8::lua {
namespace {

/// The least garbage that is worth a collection. Snapshots carry it, so it is small.
constexpr std::uint32_t kLeastGarbage = 32 << 10;

constexpr std::uint64_t kSpread = 0x9e3779b97f4a7c15;

}  // namespace

Heap::Heap() {
  allocate_nils(0);
  allocate_nils(2);
  characters_ = state_.used;
  for (int code = 0; code < 256; ++code) {
    const char character = static_cast<char>(code);
    write_string({&character, 1}, {});
  }
}

void Heap::make_permanent() {
  permanent_ = state_.used;
  state_.collect_at = permanent_ + kLeastGarbage;
}

void Heap::out_of_memory() {
  throw Fault{fmt::format("out of memory: a cart has {} MB", kMemoryLimit >> 20), true};
}

Offset Heap::allocate_nils(std::size_t count) {
  const Offset object = allocate(Layout::values, count * sizeof(Value));
  std::fill_n(values(object), count, Value::nil());
  return object;
}

Value Heap::record(Type type, std::span<const Value> contents) {
  const Offset object = allocate(Layout::values, contents.size_bytes());
  std::copy(contents.begin(), contents.end(), values(object));
  return {type, object};
}

Offset Heap::write_string(std::string_view first, std::string_view second) {
  const Offset object = allocate(Layout::text, first.size() + second.size());
  char* const begin = &at<char>(object + sizeof(Header));
  char* const end = &at<char>(state_.used);
  std::fill(std::copy(second.begin(), second.end(), std::copy(first.begin(), first.end(), begin)),
            end, '\0');
  std::uint64_t hash = header(object).size;
  for (const char* next = begin; next != end; next += sizeof hash) {
    std::uint64_t word = 0;
    std::memcpy(&word, next, sizeof word);
    hash = (std::rotl(hash, 29) ^ word) * kSpread;
  }
  at<Header>(object).hash = static_cast<std::uint32_t>(hash >> 32);
  return object;
}

Value Heap::string(std::string_view first, std::string_view second) {
  if (first.size() + second.size() == 1) {
    const auto code = static_cast<std::uint8_t>((first.empty() ? second : first)[0]);
    return {Type::string, characters_ + code * footprint(1)};
  }
  if (string_count_ * 2 >= strings_.size()) list_strings();
  const State before = state_;
  const Offset candidate = write_string(first, second);
  Offset& listed = listing(candidate);
  if (listed == 0) {
    listed = candidate;
    ++string_count_;
  } else {
    state_ = before;
  }
  return {Type::string, listed};
}

Offset& Heap::listing(Offset string) {
  const std::uint32_t hash = header(string).hash;
  for (std::size_t probe = hash;; ++probe) {
    Offset& listed = strings_[probe & (strings_.size() - 1)];
    if (listed == 0 || (header(listed).hash == hash &&
                        text({Type::string, listed}) == text({Type::string, string}))) {
      return listed;
    }
  }
}

std::vector<Offset> Heap::strings_from(Offset first) const {
  std::vector<Offset> found;
  for (Offset object = first; object < state_.used; object += footprint(header(object).size)) {
    if (header(object).layout == Layout::text) found.push_back(object);
  }
  return found;
}

void Heap::list_strings() {
  const std::vector<Offset> found = strings_from(characters_ + 256 * footprint(1));
  string_count_ = found.size();
  strings_.assign(std::bit_ceil(found.size() * 4 + 1024), 0);
  for (const Offset string : found) listing(string) = string;
}

/// Copies objects to a spare buffer, giving them the offsets that they will have once it is copied
/// back.
class Heap::Collector {
 public:
  explicit Collector(Heap& heap) : heap_(heap), spare_(new std::uint8_t[heap.bytes_in_use()]) {}

  void keep(Value& value) {
    if (value.is_object()) value = {value.type(), keep(value.payload())};
  }

  /// Follows what the kept objects refer to. Returns where the heap now ends.
  Offset finish() {
    for (std::uint32_t next = 0; next < kept_;) {
      const Header header = *reinterpret_cast<Header*>(&spare_[next]);
      std::uint8_t* contents = &spare_[next + sizeof(Header)];
      if (header.layout == Layout::values) {
        const std::span values(reinterpret_cast<Value*>(contents), header.size / sizeof(Value));
        for (Value& value : values) keep(value);
      } else if (header.layout == Layout::table) {
        auto& table = *reinterpret_cast<TableHead*>(contents);
        keep(table.metatable);
        table.items = keep(table.items);
        table.nodes = keep(table.nodes);
      }
      next += footprint(header.size);
    }
    std::memcpy(&heap_.bytes_[heap_.permanent_], spare_.get(), kept_);
    return heap_.permanent_ + kept_;
  }

 private:
  Offset keep(Offset object) {
    if (object < heap_.permanent_) return object;
    auto& header = heap_.at<Header>(object);
    if (header.layout != Layout::moved) {
      const std::uint32_t size = footprint(header.size);
      std::memcpy(&spare_[kept_], &header, size);
      header = Header{0, Layout::moved, heap_.permanent_ + kept_};
      kept_ += size;
    }
    return header.hash;
  }

  Heap& heap_;
  std::unique_ptr<std::uint8_t[]> spare_;
  std::uint32_t kept_ = 0;
};

void Heap::collect(std::span<const std::span<Value>> roots) {
  Collector collector(*this);
  std::size_t root_bytes = 0;
  for (const std::span<Value> group : roots) {
    for (Value& root : group) collector.keep(root);
    root_bytes += group.size_bytes();
  }
  state_.used = collector.finish();
  strings_.clear();

  // Waiting for garbage in proportion to the work just done keeps the total linear.
  const std::size_t work = state_.used + root_bytes;
  state_.collect_at = state_.used + static_cast<Offset>(std::clamp<std::size_t>(work, kLeastGarbage,
                                                                                kMemoryLimit / 4));
  if (bytes_in_use() > kMemoryLimit) out_of_memory();
}

void Heap::postpone_collection() {
  state_.collect_at = kCapacity / 2;
  if (wants_collection()) out_of_memory();
}

Heap::Trial::~Trial() {
  // Taken out last first, they leave the hash table as if they had never been in it.
  const std::vector<Offset> strings = heap_.strings_from(state_.used);
  for (auto string = strings.rbegin(); string != strings.rend(); ++string) {
    heap_.listing(*string) = 0;
    --heap_.string_count_;
  }
  std::copy(objects_.begin(), objects_.end(), &heap_.bytes_[heap_.permanent_]);
  heap_.state_ = state_;
}

void Heap::Trial::keep_objects() {
  if (objects_.empty())
    objects_.assign(&heap_.bytes_[heap_.permanent_], &heap_.bytes_[state_.used]);
}

}  // namespace demoscope::pico8::lua
