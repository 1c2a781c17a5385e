// What each step of a frame did, kept so that a trail can be followed back through it.
#pragma once

#include <list>
#include <optional>
#include <vector>

#include "c64/cpu/flow.hpp"
#include "c64/machine/machine.hpp"
#include "core/timeline.hpp"

namespace demoscope::c64 {

struct RecordedStep : C64::DoneStep {
  Registers after;
  SourceSpan span;

  [[nodiscard]] Flow flow() const {
    return kind == StepKind::instruction ? flow_of(instruction.opcode()) : flow_of(Mnemonic::brk);
  }
  /// Which of its writes was to that address.
  [[nodiscard]] std::optional<std::size_t> write_to(std::uint16_t address) const;
};

/// Replays frames on demand, and keeps the last few.
class FrameRecords {
 public:
  explicit FrameRecords(Timeline& timeline) : timeline_(timeline) {}

  /// Step number n is at n - 1. It stays valid until several other frames have been asked for.
  const std::vector<RecordedStep>& of(int frame);
  [[nodiscard]] RecordedStep at(Position step) { return of(step.frame)[step.step - 1]; }

  /// The last step before `position` that stored to the address, in whatever frame. Only a store
  /// made before `deadline` counts.
  std::optional<Position> last_store(std::uint16_t address, Position position,
                                     Clock deadline = kNever);
  /// The last step before `position`, in its frame, that gave the holder a value.
  std::optional<Position> last_setting(Holder holder, Position position);

 private:
  std::optional<Position> store_in_frame(std::uint16_t address, Position position, Clock deadline);

  Timeline& timeline_;
  std::list<std::pair<int, std::vector<RecordedStep>>> frames_;  ///< The latest used first.
};

}  // namespace demoscope::c64
