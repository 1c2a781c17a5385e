#include "core/history.hpp"

#include <lz4.h>

#include <algorithm>
#include <cstring>
#include <functional>

namespace demoscope {
namespace {

void decompress(const Bytes& packed, std::span<std::uint8_t> plain) {
  LZ4_decompress_safe(reinterpret_cast<const char*>(packed.data()),
                      reinterpret_cast<char*>(plain.data()), static_cast<int>(packed.size()),
                      static_cast<int>(plain.size()));
}

void merge_mask(WriteMask& into, const Bytes& packed) {
  WriteMask mask;
  decompress(packed, mask);
  std::transform(into.begin(), into.end(), mask.begin(), into.begin(), std::bit_or<>());
}

}  // namespace

bool touches(const WriteMask& written, std::span<const Cell> cells) {
  return std::any_of(cells.begin(), cells.end(),
                     [&](Cell cell) { return (written[cell.address] & cell.mask) != 0; });
}

std::vector<std::uint16_t> addresses_in(const WriteMask& written) {
  std::vector<std::uint16_t> addresses;
  for (std::size_t first = 0; first < written.size(); first += sizeof(std::uint64_t)) {
    std::uint64_t word = 0;
    std::memcpy(&word, &written[first], sizeof word);
    for (std::size_t address = first; word != 0 && address < first + sizeof word; ++address) {
      if (written[address] != 0) addresses.push_back(static_cast<std::uint16_t>(address));
    }
  }
  return addresses;
}

History::History(std::size_t budget_bytes)
    : budget_(budget_bytes), open_written_(std::make_unique<WriteMask>()) {}

void History::collect_written(Machine& machine) { machine.take_written(*open_written_); }

std::shared_ptr<const Bytes> History::compress(std::span<const std::uint8_t> plain) {
  const int plain_size = static_cast<int>(plain.size());
  const int room = LZ4_compressBound(plain_size);
  if (std::ssize(packed_) < room) packed_.resize(room);
  const int size = LZ4_compress_default(reinterpret_cast<const char*>(plain.data()),
                                        reinterpret_cast<char*>(packed_.data()), plain_size, room);
  return std::make_shared<Bytes>(packed_.begin(), packed_.begin() + size);
}

void History::add(Machine& machine) {
  collect_written(machine);
  plain_.clear();
  machine.save(plain_);
  snapshots_.push_back(
      {machine.position().frame, plain_.size(), compress(plain_), compress(*open_written_)});
  open_written_->fill(0);
  bytes_ += snapshots_.back().bytes();
  while (bytes_ > budget_ && snapshots_.size() > 2) drop_least_useful();
}

void History::drop_least_useful() {
  // The gap a snapshot would leave, against its age: gaps end up growing as the root of the age.
  const auto loss = [&](std::size_t index) {
    const double gap = snapshots_[index + 1].frame - snapshots_[index - 1].frame;
    return gap * gap / (snapshots_.back().frame - snapshots_[index].frame);
  };
  std::size_t victim = 1;
  for (std::size_t index = 2; index + 1 < snapshots_.size(); ++index) {
    if (loss(index) < loss(victim)) victim = index;
  }

  Snapshot& heir = snapshots_[victim + 1];
  bytes_ -= snapshots_[victim].bytes() + heir.bytes();
  WriteMask written;
  decompress(*heir.written, written);
  merge_mask(written, *snapshots_[victim].written);
  heir.written = compress(written);
  bytes_ += heir.bytes();
  snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(victim));
}

void History::forget_after(int frame) {
  const std::size_t kept = index_at(frame) + 1;
  if (kept == snapshots_.size()) return;
  bounds_until_ = std::min(bounds_until_, snapshots_[kept - 1].frame);
  merge_mask(*open_written_, *snapshots_[kept].written);
  for (; snapshots_.size() > kept; snapshots_.pop_back()) bytes_ -= snapshots_.back().bytes();
}

std::size_t History::index_at(int frame) const {
  const auto later =
      std::partition_point(snapshots_.begin() + 1, snapshots_.end(),
                           [&](const Snapshot& each) { return each.frame <= frame; });
  return later - snapshots_.begin() - 1;
}

int History::latest_frame(int frame) const { return snapshots_[index_at(frame)].frame; }

void History::restore(Machine& machine, int frame) {
  const Snapshot& snapshot = snapshots_[index_at(frame)];
  plain_.resize(snapshot.state_size);
  decompress(*snapshot.state, plain_);
  machine.restore(plain_);
}

int History::bound_on_stores(std::span<const Cell> cells) {
  store_bounds_.resize(kMemorySize);
  WriteMask written;
  for (const Snapshot& snapshot : std::span(snapshots_).subspan(index_at(bounds_until_) + 1)) {
    decompress(*snapshot.written, written);
    for (const std::uint16_t address : addresses_in(written))
      store_bounds_[address] = snapshot.frame;
  }
  bounds_until_ = snapshots_.back().frame;
  int bound = 0;
  for (const Cell cell : cells) bound = std::max(bound, store_bounds_[cell.address]);
  return bound;
}

std::optional<FrameRange> History::last_interval_writing(std::span<const Cell> cells, int frame) {
  if (frame < 1) return std::nullopt;
  std::size_t closer = index_at(frame - 1) + 1;
  if (closer == snapshots_.size()) return FrameRange{snapshots_.back().frame + 1, frame};

  WriteMask written;
  constexpr int kIntervalsBeforeBound = 8;
  for (int tried = 0; closer > 0; --closer) {
    // What is seldom stored to is often asked about, and would have every mask unpacked each time.
    if (++tried == kIntervalsBeforeBound) {
      const int bound = bound_on_stores(cells);
      if (bound == 0) break;
      closer = std::min(closer, index_at(bound - 1) + 1);
    }
    decompress(*snapshots_[closer].written, written);
    if (touches(written, cells)) {
      return FrameRange{snapshots_[closer - 1].frame + 1,
                        std::min(frame, snapshots_[closer].frame)};
    }
  }
  return std::nullopt;
}

}  // namespace demoscope
