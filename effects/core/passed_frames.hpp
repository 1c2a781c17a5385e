// The last frames that a search replayed. Frames run forwards and searches go backwards, so without
// these each step of a search would run the whole way from a snapshot again.
#pragma once

#include <list>

#include "core/machine.hpp"

namespace demoscope {

class PassedFrames {
 public:
  struct Frame {
    int number = 0;
    Bytes state;  ///< At its end.
    WriteMask written{};
  };

  /// The machine is at the end of a frame, and gives up its note of what that stored to.
  const Frame& add(Machine& machine);
  /// Null if it is not kept.
  [[nodiscard]] const Frame* find(int number) const;
  void clear() { frames_.clear(); }

 private:
  std::list<Frame> frames_;  ///< The last to be added first.
};

}  // namespace demoscope
