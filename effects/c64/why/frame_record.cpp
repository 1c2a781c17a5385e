#include "c64/why/frame_record.hpp"

#include <algorithm>

#include "c64/hardware/processor.hpp"
#include "core/inspect/step_observer.hpp"

namespace demoscope::c64 {
namespace {

constexpr std::size_t kFramesKept = 48;
constexpr int kStretchSteps = 512;
/// How far back a branch is looked for.
constexpr int kBranchReach = 200;

/// Whether a branch that went as it did is what let control come to an address in its routine.
bool decides(const RecordedStep& branch, std::uint16_t address, const Board& board) {
  const std::uint16_t target = branch.instruction.target().value_or(0);
  if (address <= branch.instruction.address || target <= branch.instruction.address) return false;
  if (!branch.branched()) return address < target;
  // The other way leads here too, unless it ends by leaving.
  Instruction last = branch.instruction;
  while (last.address + last.length() < target)
    last = instruction_at(board, std::uint16_t(last.address + last.length()));
  const std::optional<std::uint16_t> exit = last.target();
  if (last.opcode().mnemonic == Mnemonic::jmp) return exit < target || address < exit;
  return is_one_of(last.opcode().mnemonic, Mnemonic::rts, Mnemonic::rti);
}

}  // namespace

std::optional<std::size_t> RecordedStep::write_to(std::uint16_t address) const {
  for (std::size_t index = traffic.write_count; index-- > 0;) {
    if (traffic.writes[index].address == address) return index;
  }
  return std::nullopt;
}

FrameRecords::Frame& FrameRecords::frame_of(int number) {
  const auto kept = std::find_if(frames_.begin(), frames_.end(),
                                 [&](const Frame& each) { return each.number == number; });
  if (kept != frames_.end()) {
    frames_.splice(frames_.begin(), frames_, kept);
    return *kept;
  }
  if (frames_.size() == kFramesKept) frames_.pop_back();
  Frame& frame = frames_.emplace_front(Frame{number});
  frame.steps = timeline_.replay_writes(number, kStretchSteps, [&](const WriteMask& written) {
    frame.stretches.push_back({addresses_in(written)});
  });
  return frame;
}

const RecordedStep& FrameRecords::step_of(Frame& frame, int number) {
  const int before = (number - 1) / kStretchSteps * kStretchSteps;
  std::vector<RecordedStep>& steps = frame.stretches[before / kStretchSteps].steps;
  if (steps.empty()) {
    steps.reserve(kStretchSteps);
    StepObserver recorder([&](const Step& step, const Machine& machine) {
      const C64& c64 = as_c64(machine);
      steps.push_back({c64.done_step(), c64.registers(), step.span});
    });
    timeline_.replay({frame.number, before + kStretchSteps}, recorder, before);
  }
  return steps[number - 1 - before];
}

RecordedStep FrameRecords::at(Position step) { return step_of(frame_of(step.frame), step.step); }

std::optional<Position> FrameRecords::store_in_frame(std::uint16_t address, Position position,
                                                     Clock deadline) {
  Frame& frame = frame_of(position.frame);
  for (int number = std::min(position.step - 1, frame.steps); number > 0;) {
    const int before = (number - 1) / kStretchSteps * kStretchSteps;
    const auto& stored_to = frame.stretches[before / kStretchSteps].stored_to;
    if (!std::binary_search(stored_to.begin(), stored_to.end(), address)) number = before;
    for (; number > before; --number) {
      const RecordedStep& step = step_of(frame, number);
      const std::optional<std::size_t> write = step.write_to(address);
      if (write && step.traffic.writes[*write].clock < deadline)
        return Position{frame.number, number};
    }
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
  Frame& frame = frame_of(position.frame);
  for (int number = std::min(position.step - 1, frame.steps); number > 0; --number) {
    if (step_of(frame, number).flow().to.has(holder)) return Position{frame.number, number};
  }
  return std::nullopt;
}

std::vector<Position> FrameRecords::deciding_branches(Position step) {
  Frame& frame = frame_of(step.frame);
  std::vector<Position> branches;
  // The step, or the call that led to its routine, or else the last branch found.
  std::uint16_t address = step_of(frame, step.step).instruction.address;
  int returns = 0;
  for (int number = step.step - 1;
       number > std::max(step.step - kBranchReach, 0) && branches.size() < kMostConditions;
       --number) {
    const RecordedStep& each = step_of(frame, number);
    const bool interrupt = each.kind != StepKind::instruction;
    if (each.is(Mnemonic::rts) || each.is(Mnemonic::rti)) {
      ++returns;
    } else if (returns > 0) {
      if (interrupt || each.is(Mnemonic::jsr)) --returns;
    } else if (interrupt) {
      break;
    } else if (each.is(Mnemonic::jsr)) {
      address = each.instruction.address;
    } else if (each.is_branch() && decides(each, address, as_c64(timeline_.machine()).board())) {
      branches.push_back({frame.number, number});
      address = each.instruction.address;
    }
  }
  return branches;
}

}  // namespace demoscope::c64
