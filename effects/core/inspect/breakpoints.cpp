#include "core/inspect/breakpoints.hpp"

#include <algorithm>
#include <utility>

namespace demoscope {
namespace {

/// An edit may have taken away a name that it has, and it then has no value.
std::shared_ptr<const Formula> formula_or_blank(const Program& program, std::string_view text) {
  try {
    return program.formula(text);
  } catch (const Error&) {
    return std::make_shared<Formula>();
  }
}

bool holds(const Formula& condition, const Machine& machine) {
  const Argument value = machine.evaluate(condition);
  const double* number = std::get_if<double>(&value);
  return number ? *number != 0 : value != Argument() && value != Argument(false);
}

class BreakFinder final : public Observer {
 public:
  BreakFinder(Timeline& timeline, int frame, std::span<const Breakpoint> breakpoints) {
    for (const Breakpoint& breakpoint : breakpoints) {
      std::visit([&](const auto& each) { add(timeline, each); }, breakpoint);
    }
    watches_memory_ = !addresses_in(watched_).empty();
    for (Condition& condition : conditions_) {
      condition.held = holds(*condition.formula, timeline.machine_after(frame - 1));
    }
  }

  [[nodiscard]] bool wants_accesses() const override { return watches_memory_; }
  [[nodiscard]] bool wants_execution() const override { return !lines_.empty(); }
  void on_execute(SourceSpan span, std::uint32_t /*cycles*/) override {
    hit_ =
        hit_ || (!span.empty() && std::any_of(lines_.begin(), lines_.end(), [&](SourceSpan line) {
          return span.file == line.file && span.begin >= line.begin && span.begin < line.end;
        }));
  }
  void on_write(const Write& write) override { hit_ = hit_ || touches(watched_, {&write.cell, 1}); }
  void on_step(const Step& step, const Machine& machine) override {
    for (Condition& condition : conditions_) {
      const bool held = std::exchange(condition.held, holds(*condition.formula, machine));
      hit_ = hit_ || (condition.held && !held);
    }
    if (std::erase_if(rasters_, [&](int line) { return line <= step.beam.line; }) > 0) hit_ = true;
    const bool here =
        std::find(addresses_.begin(), addresses_.end(), step.address) != addresses_.end();
    if (std::exchange(hit_, false) || here) steps_.push_back(step.number);
  }

  /// What ran after the last step stops at the end of the frame.
  std::vector<int> take_steps() {
    if (hit_) steps_.push_back(kWholeFrame);
    return std::move(steps_);
  }

 private:
  struct Condition {
    std::shared_ptr<const Formula> formula;
    bool held = false;
  };

  void add(const Timeline& /*timeline*/, const LineBreak& line) { lines_.push_back(line.line); }
  void add(const Timeline& /*timeline*/, const AddressBreak& at) {
    addresses_.push_back(at.address);
  }
  void add(const Timeline& timeline, const LabelBreak& at) {
    const auto address = code_address(at, *timeline.program(), timeline.machine());
    if (address) addresses_.push_back(*address);
  }
  void add(const Timeline& /*timeline*/, const RasterBreak& at) { rasters_.push_back(at.line); }
  void add(const Timeline& timeline, const ConditionBreak& when) {
    conditions_.push_back({formula_or_blank(*timeline.program(), when.expression)});
  }
  void add(const Timeline& /*timeline*/, const WriteBreak& range) {
    for (int address = range.first; address <= range.last; ++address) watched_[address] = 0xff;
  }
  void add(const Timeline& timeline, const PixelBreak& at) {
    const Rect view = timeline.view();
    if (!Rect{0, 0, view.width, view.height}.contains(at.pixel)) return;
    const PixelCells cells =
        timeline.machine().map_pixels({view.x + at.pixel.x, view.y + at.pixel.y, 1, 1})[0];
    for (const Cell cell : cells) watched_[cell.address] |= cell.mask;
  }

  std::vector<SourceSpan> lines_;
  std::vector<std::uint16_t> addresses_;
  std::vector<int> rasters_;  ///< Those not yet reached.
  std::vector<Condition> conditions_;
  WriteMask watched_{};
  bool watches_memory_ = false;
  bool hit_ = false;
  std::vector<int> steps_;
};

}  // namespace

std::optional<std::uint16_t> code_address(const Breakpoint& breakpoint, const Program& program,
                                          const Machine& machine) {
  if (const auto* at = std::get_if<AddressBreak>(&breakpoint)) return at->address;
  const auto* at = std::get_if<LabelBreak>(&breakpoint);
  if (!at) return std::nullopt;
  const Argument value = machine.evaluate(*formula_or_blank(program, at->label));
  const double* address = std::get_if<double>(&value);
  if (!address || *address < 0 || *address >= kMemorySize) return std::nullopt;
  return std::uint16_t(*address);
}

std::vector<int> breaks_in_frame(Timeline& timeline, int frame,
                                 std::span<const Breakpoint> breakpoints) {
  BreakFinder finder(timeline, frame, breakpoints);
  timeline.replay({frame}, finder);
  return finder.take_steps();
}

}  // namespace demoscope
