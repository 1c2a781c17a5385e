#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/machine.hpp"

namespace demoscope {

struct FrameRange {
  int first = 1;
  int last = 1;  ///< Inclusive.

  bool operator==(const FrameRange&) const = default;
};

bool touches(const WriteMask& written, std::span<const Cell> cells);
/// In order.
std::vector<std::uint16_t> addresses_in(const WriteMask& written);

/// Compressed snapshots of the ends of frames, each with a mask of what was stored since the one
/// before. Over its budget it thins them, the older the more, but keeps the first and the last.
class History {
 public:
  /// Its bytes never change, so another thread's history may share them.
  struct Snapshot {
    int frame = 0;
    std::size_t state_size = 0;
    std::shared_ptr<const Bytes> state;
    std::shared_ptr<const Bytes> written;

    [[nodiscard]] std::size_t bytes() const {
      return sizeof(*this) + state->size() + written->size();
    }
  };

  explicit History(std::size_t budget_bytes);

  [[nodiscard]] const std::vector<Snapshot>& snapshots() const { return snapshots_; }
  /// For a history that only follows another of the same run, and is never added to.
  void share(std::vector<Snapshot> snapshots) { snapshots_ = std::move(snapshots); }

  /// Counts the machine's stores towards the interval that the next snapshot will close.
  void collect_written(Machine& machine);
  /// The machine is at the end of a frame later than every snapshot.
  void add(Machine& machine);
  /// Drops the snapshots after `frame`. Their stores pass to the open interval.
  void forget_after(int frame);

  /// The frame of the latest snapshot at or before `frame`.
  [[nodiscard]] int latest_frame(int frame) const;
  void restore(Machine& machine, int frame);
  /// The latest interval, cut short at `frame`, that may have stored to any of the cells.
  std::optional<FrameRange> last_interval_writing(std::span<const Cell> cells, int frame);

  [[nodiscard]] bool keeps_snapshots() const { return budget_ > 0; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  [[nodiscard]] std::size_t index_at(int frame) const;
  std::shared_ptr<const Bytes> compress(std::span<const std::uint8_t> plain);
  void drop_least_useful();
  /// No closed interval stored to any of the cells after this frame.
  int bound_on_stores(std::span<const Cell> cells);

  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::vector<Snapshot> snapshots_;
  std::unique_ptr<WriteMask> open_written_;
  Bytes plain_;
  Bytes packed_;
  /// That bound for each address, from the snapshots up to a frame. Playing does not keep it up.
  std::vector<int> store_bounds_;
  int bounds_until_ = 0;
};

}  // namespace demoscope
