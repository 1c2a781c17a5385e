#include "c64/why/frame_record.hpp"

#include <algorithm>

#include "core/inspect/step_observer.hpp"

namespace demoscope::c64 {
namespace {

constexpr std::size_t kFramesKept = 48;

/// Steps are numbered from 1, so this is also the last one's number.
int steps_before(Position position, const std::vector<RecordedStep>& steps) {
  return std::min(position.step - 1, int(steps.size()));
}

}  // namespace

std::optional<std::size_t> RecordedStep::write_to(std::uint16_t address) const {
  for (std::size_t index = traffic.write_count; index-- > 0;) {
    if (traffic.writes[index].address == address) return index;
  }
  return std::nullopt;
}

const std::vector<RecordedStep>& FrameRecords::of(int frame) {
  const auto kept = std::find_if(frames_.begin(), frames_.end(),
                                 [&](const auto& each) { return each.first == frame; });
  if (kept != frames_.end()) {
    frames_.splice(frames_.begin(), frames_, kept);
    return kept->second;
  }
  if (frames_.size() == kFramesKept) frames_.pop_back();
  std::vector<RecordedStep>& steps = frames_.emplace_front(frame, 0).second;
  StepObserver recorder([&](const Step& step, const Machine& machine) {
    const C64& c64 = as_c64(machine);
    steps.push_back({c64.done_step(), c64.registers(), step.span});
  });
  timeline_.replay({frame}, recorder);
  return steps;
}

std::optional<Position> FrameRecords::store_in_frame(std::uint16_t address, Position position,
                                                     Clock deadline) {
  const std::vector<RecordedStep>& steps = of(position.frame);
  for (int number = steps_before(position, steps); number > 0; --number) {
    const RecordedStep& step = steps[number - 1];
    const std::optional<std::size_t> write = step.write_to(address);
    if (write && step.traffic.writes[*write].clock < deadline)
      return Position{position.frame, number};
  }
  return std::nullopt;
}

std::optional<Position> FrameRecords::last_store(std::uint16_t address, Position position,
                                                 Clock deadline) {
  const Cell cell{address, 0xff};
  std::optional<Position> store = store_in_frame(address, position, deadline);
  // A frame may have a store that is no step's: the user's poke, or their paint.
  for (std::optional frame = position.frame; !store;) {
    frame = timeline_.last_frame_writing({&cell, 1}, *frame - 1);
    if (!frame) break;
    store = store_in_frame(address, {*frame}, deadline);
  }
  return store;
}

std::optional<Position> FrameRecords::last_setting(Holder holder, Position position) {
  const std::vector<RecordedStep>& steps = of(position.frame);
  for (int number = steps_before(position, steps); number > 0; --number) {
    if (steps[number - 1].flow().to.has(holder)) return Position{position.frame, number};
  }
  return std::nullopt;
}

}  // namespace demoscope::c64
