#include "core/inspect/trace.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/inspect/step_observer.hpp"
#include "core/preview.hpp"

namespace demoscope {
namespace {

struct AccessGatherer final : Observer {
  void on_read(Cell cell) override { read.add(cell); }
  void on_write(const Write& write) override { written.add(write.cell); }

  CellSet read;
  CellSet written;
};

struct StoreVisitor final : Observer {
  void on_write(const Write& write) override { written.add(write.cell); }
  void on_step(const Step& step, const Machine& /*machine*/) override {
    visit(step, written);
    written.clear();
  }

  std::function<void(const Step&, CellSet&)> visit;
  CellSet written;
};

class CostRecorder final : public Observer {
 public:
  [[nodiscard]] bool wants_accesses() const override { return false; }
  [[nodiscard]] bool wants_execution() const override { return true; }
  void on_execute(SourceSpan span, std::uint32_t cycles) override {
    // A frame reports some 100,000 times from a few hundred places, so the map is behind a cache.
    Recent& recent = recent_[(span.begin * 31 + span.end) % recent_.size()];
    if (recent.cycles == nullptr || recent.span != span) recent = {span, &costs_[span]};
    *recent.cycles += cycles;
  }

  [[nodiscard]] std::vector<SpanCost> costs() const {
    std::vector<SpanCost> costs;
    costs.reserve(costs_.size());
    for (const auto& [span, cycles] : costs_) costs.push_back({span, cycles});
    return costs;
  }

 private:
  struct Recent {
    SourceSpan span;
    std::uint64_t* cycles = nullptr;
  };
  std::array<Recent, 2048> recent_{};
  std::map<SourceSpan, std::uint64_t> costs_;
};

WriteMask mask_of(std::span<const Cell> cells) {
  WriteMask bits{};
  for (const Cell cell : cells) bits[cell.address] |= cell.mask;
  return bits;
}

PixelMask pixels_touched(const Timeline& timeline, const WriteMask& bits, std::size_t cells_used) {
  const std::vector<PixelCells> cells = timeline.pixel_cells(timeline.machine());
  PixelMask mask(cells.size());
  std::transform(cells.begin(), cells.end(), mask.begin(), [&](const PixelCells& pixel) {
    return touches(bits, std::span(pixel).first(cells_used));
  });
  return mask;
}

}  // namespace

FrameTrace trace_frame(Timeline& timeline, int frame) {
  FrameTrace trace{frame};
  StepObserver observer(
      [&](const Step& step, const Machine& /*machine*/) { trace.steps.push_back(step); });
  timeline.replay({frame}, observer);
  return trace;
}

std::vector<SourceSpan> code_of_steps(Timeline& timeline, int frame) {
  std::set<SourceSpan> code;
  StepObserver observer(
      [&](const Step& step, const Machine& /*machine*/) { code.insert(step.span); });
  timeline.replay({frame}, observer);
  return {code.begin(), code.end()};
}

StepAccesses accesses_of(Timeline& timeline, Position step) {
  AccessGatherer gatherer;
  timeline.replay(step, gatherer, step.step - 1);
  StepAccesses accesses;
  gatherer.read.drain([&](Cell cell) { accesses.read.push_back(cell); });
  gatherer.written.drain([&](Cell cell) { accesses.written.push_back(cell); });
  return accesses;
}

void visit_stores(Timeline& timeline, Position until,
                  const std::function<void(const Step&, CellSet&)>& visit) {
  StoreVisitor visitor;
  visitor.visit = visit;
  timeline.replay(until, visitor);
}

PixelMask pixels_written(Timeline& timeline, Position until,
                         const std::function<bool(const Step&)>& chosen) {
  WriteMask written{};
  visit_stores(timeline, until, [&](const Step& step, CellSet& stores) {
    if (chosen(step)) stores.drain([&](Cell cell) { written[cell.address] |= cell.mask; });
  });
  return pixels_touched(timeline, written, std::tuple_size_v<PixelCells>);
}

PixelMask pixels_of_cells(const Timeline& timeline, std::span<const Cell> cells) {
  return pixels_touched(timeline, mask_of(cells), 1);
}

PixelMask pixels_decided_by(const Timeline& timeline, std::span<const Cell> cells) {
  return pixels_touched(timeline, mask_of(cells), std::tuple_size_v<PixelCells>);
}

PixelMask pixels_changed_by(Timeline& timeline, std::size_t literal, Raw value) {
  Setup nudged = timeline.setup();
  nudged.values[literal] = value;
  Picture before = timeline.picture();
  PixelMask mask(before.pixels.size());
  try {
    Preview preview(timeline);
    // A cold start differs from the exact run by itself, so it is compared with another cold start.
    if (!preview.retune(timeline.program(), nudged)) {
      before = timeline.picture_of(
          Preview(timeline.program(), timeline.setup(), timeline.position()).machine());
    }
    const Picture after = timeline.picture_of(preview.machine());
    std::transform(before.pixels.begin(), before.pixels.end(), after.pixels.begin(), mask.begin(),
                   std::not_equal_to<>());
  } catch (const Error&) {
    // A value that cannot run draws nothing to compare.
  }
  return mask;
}

std::vector<SpanCost> frame_costs(Timeline& timeline, int frame) {
  CostRecorder recorder;
  timeline.replay({frame}, recorder);
  return recorder.costs();
}

}  // namespace demoscope
