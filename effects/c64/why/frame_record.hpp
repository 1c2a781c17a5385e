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
  [[nodiscard]] bool is(Mnemonic name) const {
    return kind == StepKind::instruction && instruction.opcode().mnemonic == name;
  }
  [[nodiscard]] bool is_branch() const {
    return kind == StepKind::instruction && instruction.opcode().mode == Mode::relative;
  }
  [[nodiscard]] bool branched() const { return after.pc == instruction.target(); }
  /// Which of its writes was to that address.
  [[nodiscard]] std::optional<std::size_t> write_to(std::uint16_t address) const;
};

/// Replays on demand, and keeps the last few frames. Following each step is many times slower than
/// running, so a frame is first run to see what each stretch of it stores to, and only the
/// stretches that are asked about are followed.
class FrameRecords {
 public:
  explicit FrameRecords(Timeline& timeline) : timeline_(timeline) {}

  [[nodiscard]] int steps_in(int frame) { return frame_of(frame).steps; }
  [[nodiscard]] RecordedStep at(Position step);

  /// The last step before `position` that stored to the address, in whatever frame. Only a store
  /// made before `deadline` counts.
  std::optional<Position> last_store(std::uint16_t address, Position position,
                                     Clock deadline = kNever);
  /// The last step before `position`, in its frame, that gave the holder a value.
  std::optional<Position> last_setting(Holder holder, Position position);
  /// The branches shortly before a step that would have passed it by, had they gone the other way.
  /// The latest is first.
  std::vector<Position> deciding_branches(Position step);

 private:
  struct Stretch {
    std::vector<std::uint16_t> stored_to;
    std::vector<RecordedStep> steps;  ///< Empty until it is followed.
  };
  struct Frame {
    int number = 0;
    int steps = 0;
    std::vector<Stretch> stretches;
  };

  /// It stays valid until several other frames have been asked for.
  Frame& frame_of(int number);
  const RecordedStep& step_of(Frame& frame, int number);
  std::optional<Position> store_in_frame(std::uint16_t address, Position position, Clock deadline);

  Timeline& timeline_;
  std::list<Frame> frames_;  ///< The latest used first.
};

}  // namespace demoscope::c64
