#include "core/inspect/pixel_history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <iterator>
#include <map>

namespace demoscope {
namespace {

/// A step that reads a whole block, as `memcpy` does, has no one source worth pointing at.
constexpr std::size_t kMostReadsShown = 16;

/// Nor has a read of what shows in more pixels than this, as a border's colour does.
constexpr std::size_t kMostPixelsOfARead = 128;

int bits_of(std::uint8_t byte, Cell cell) {
  return (byte & cell.mask) >> std::countr_zero(cell.mask);
}

class CellWatcher final : public Observer {
 public:
  /// `place` is the pixel's on the screen, if this is the frame that the beam drew it in.
  CellWatcher(PixelCells cells, int frame, std::optional<Point> place, std::size_t most_writes)
      : cells_(cells), frame_(frame), place_(place), most_writes_(most_writes) {}

  void on_read(Cell cell) override {
    if (reads_.size() <= kMostReadsShown) reads_.push_back(cell);
  }

  void on_write(const Write& write) override {
    for (const Cell cell : cells_) {
      if (!cell.overlaps(write.cell)) continue;
      if (!pending_) pending_ = PixelWrite{.cell = cell, .before = bits_of(write.before, cell)};
      if (pending_->cell == cell) pending_->after = bits_of(write.after, cell);
    }
  }

  void on_step(const Step& step, const Machine& machine) override {
    if (pending_) {
      pending_->position = {frame_, step.number};
      pending_->step = step;
      pending_->late = place_ && machine.scanned().has(*place_);
      pending_->detail = machine.describe_step();
      writes.push_back(std::move(*pending_));
      reads_by_write.push_back(reads_.size() <= kMostReadsShown ? reads_ : std::vector<Cell>());
      pending_.reset();
    }
    if (writes.size() > most_writes_) {
      writes.pop_front();
      reads_by_write.pop_front();
      ++left_out;
    }
    reads_.clear();
  }

  std::deque<PixelWrite> writes;
  std::deque<std::vector<Cell>> reads_by_write;
  std::size_t left_out = 0;

 private:
  PixelCells cells_;
  int frame_;
  std::optional<Point> place_;
  std::size_t most_writes_;
  std::optional<PixelWrite> pending_;
  std::vector<Cell> reads_;
};

/// The watcher's writes, each with the pixels of the view that it read.
std::vector<PixelWrite> with_pixels_read(CellWatcher& watcher, std::span<const PixelCells> map,
                                         int width) {
  WriteMask read{};
  for (const std::vector<Cell>& cells : watcher.reads_by_write) {
    for (const Cell cell : cells) read[cell.address] |= cell.mask;
  }
  std::map<std::uint16_t, std::vector<int>> pixels_at;
  for (int pixel = 0; pixel < std::ssize(map); ++pixel) {
    if (touches(read, {map[pixel].data(), 1})) pixels_at[map[pixel][0].address].push_back(pixel);
  }
  for (std::size_t index = 0; index < watcher.writes.size(); ++index) {
    std::vector<int> pixels;
    for (const Cell cell : watcher.reads_by_write[index]) {
      const std::vector<int>& held = pixels_at[cell.address];
      if (held.size() > kMostPixelsOfARead) continue;
      std::copy_if(held.begin(), held.end(), std::back_inserter(pixels),
                   [&](int pixel) { return cell.overlaps(map[pixel][0]); });
    }
    std::sort(pixels.begin(), pixels.end());
    for (const int pixel : pixels)
      watcher.writes[index].pixels_read.push_back({pixel % width, pixel / width});
  }
  return {std::make_move_iterator(watcher.writes.begin()),
          std::make_move_iterator(watcher.writes.end())};
}

/// The user's own edit is no step, but may be what the pixel shows.
void explain_poke(PixelHistory& history, const Setup& setup, Position now,
                  const PixelCells& cells) {
  const Position since = history.writes.empty() ? Position{} : history.writes.back().position;
  const auto poke =
      std::find_if(setup.events.rbegin(), setup.events.rend(), [&](const Event& event) {
        const Cell poked{static_cast<std::uint16_t>(event.target), 0xff};
        return event.kind == EventKind::poke && event.at >= since && event.at <= now &&
               std::any_of(cells.begin(), cells.end(),
                           [&](Cell cell) { return cell.overlaps(poked); });
      });
  if (poke == setup.events.rend()) return;
  history.explanation.insert(history.explanation.begin(),
                             fmt::format("You set address ${:04x} to ${:02x} in frame {}.",
                                         poke->target, poke->value & 0xff, poke->at.frame));
}

}  // namespace

PixelHistory pixel_history(Timeline& timeline, Position position, Point pixel,
                           std::size_t most_writes) {
  const Rect view = timeline.view();
  timeline.require_in_view(pixel);
  Observer nobody;
  const Machine& machine =
      position == timeline.position() ? timeline.machine() : timeline.replay(position, nobody);
  const std::vector<PixelCells> map = timeline.pixel_cells(machine);
  const PixelCells cells = map[pixel.y * view.width + pixel.x];
  const Point place{view.x + pixel.x, view.y + pixel.y};
  PixelHistory history{.explanation = machine.explain_pixel(place),
                       .colour = timeline.picture_of(machine).at(pixel)};

  const Position shown = machine.position_shown();
  for (std::optional frame = shown.frame; frame && history.writes.empty();) {
    CellWatcher watcher(cells, *frame,
                        Position{*frame} == position ? std::optional(place) : std::nullopt,
                        *frame < shown.frame ? 1 : most_writes);
    timeline.replay(std::min(position, Position{*frame}), watcher);
    history.writes = with_pixels_read(watcher, map, view.width);
    if (*frame == shown.frame) history.left_out = watcher.left_out;
    if (history.writes.empty()) frame = timeline.last_frame_writing(cells, *frame - 1);
  }
  explain_poke(history, timeline.setup(), position, cells);
  return history;
}

}  // namespace demoscope
