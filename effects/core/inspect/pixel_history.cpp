#include "core/inspect/pixel_history.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

namespace demoscope {
namespace {

/// A step that reads a whole block, as `memcpy` does, has no one source worth pointing at.
constexpr std::size_t kMostReadsShown = 16;

int bits_of(std::uint8_t byte, Cell cell) {
  return (byte & cell.mask) >> std::countr_zero(cell.mask);
}

class CellWatcher final : public Observer {
 public:
  /// `place` is the pixel's on the screen, if this is the frame that the beam drew it in.
  CellWatcher(PixelCells cells, int frame, std::optional<Point> place)
      : cells_(cells), frame_(frame), place_(place) {}

  void on_read(Cell cell) override { reads_.push_back(cell); }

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
      pending_->late = place_ && drawn_before(*place_, machine.drawn_to());
      pending_->detail = machine.describe_step();
      writes.push_back(std::move(*pending_));
      reads_by_write.push_back(reads_.size() <= kMostReadsShown ? reads_ : std::vector<Cell>());
      pending_.reset();
    }
    reads_.clear();
  }

  std::vector<PixelWrite> writes;
  std::vector<std::vector<Cell>> reads_by_write;

 private:
  PixelCells cells_;
  int frame_;
  std::optional<Point> place_;
  std::optional<PixelWrite> pending_;
  std::vector<Cell> reads_;
};

/// The watcher's writes, each with the pixels of the view that it read.
std::vector<PixelWrite> with_pixels_read(CellWatcher& watcher, std::span<const PixelCells> map,
                                         int width) {
  std::multimap<std::uint16_t, std::pair<Cell, PixelWrite*>> readers;
  WriteMask read{};
  for (std::size_t index = 0; index < watcher.writes.size(); ++index) {
    for (const Cell cell : watcher.reads_by_write[index]) {
      readers.emplace(cell.address, std::pair(cell, &watcher.writes[index]));
      read[cell.address] |= cell.mask;
    }
  }
  for (int pixel = 0; pixel < std::ssize(map); ++pixel) {
    const Cell held_in = map[pixel][0];
    if (!touches(read, {&held_in, 1})) continue;
    for (auto [reader, end] = readers.equal_range(held_in.address); reader != end; ++reader) {
      const auto [cell, write] = reader->second;
      if (cell.overlaps(held_in)) write->pixels_read.push_back({pixel % width, pixel / width});
    }
  }
  return std::move(watcher.writes);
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

PixelHistory pixel_history(Timeline& timeline, Position position, Point pixel) {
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
                        Position{*frame} == position ? std::optional(place) : std::nullopt);
    timeline.replay(std::min(position, Position{*frame}), watcher);
    history.writes = with_pixels_read(watcher, map, view.width);
    if (history.writes.empty()) frame = timeline.last_frame_writing(cells, *frame - 1);
  }
  if (!history.writes.empty() && history.writes.back().position.frame < shown.frame) {
    history.writes.erase(history.writes.begin(), history.writes.end() - 1);
  }
  explain_poke(history, timeline.setup(), position, cells);
  return history;
}

}  // namespace demoscope
