#include "core/passed_frames.hpp"

#include <algorithm>
#include <iterator>

namespace demoscope {
namespace {

constexpr std::size_t kMostPassedBytes = std::size_t{12} << 20;

}  // namespace

const PassedFrames::Frame& PassedFrames::add(Machine& machine) {
  const std::size_t each = sizeof(Frame) + (frames_.empty() ? 0 : frames_.front().state.size());
  const std::size_t most = std::max<std::size_t>(kMostPassedBytes / each, 1);
  // The oldest is written over, since fresh memory costs more than the frame took to run.
  frames_.resize(std::min(frames_.size() + 1, most));
  frames_.splice(frames_.begin(), frames_, std::prev(frames_.end()));
  Frame& frame = frames_.front();
  frame.number = machine.position().frame;
  frame.state.clear();
  machine.save(frame.state);
  frame.written.fill(0);
  machine.take_written(frame.written);
  return frame;
}

const PassedFrames::Frame* PassedFrames::find(int number) const {
  const auto found = std::find_if(frames_.begin(), frames_.end(),
                                  [&](const Frame& each) { return each.number == number; });
  return found == frames_.end() ? nullptr : &*found;
}

}  // namespace demoscope
