// What a frame is drawn from, as bytes. Most frames after a click or key are the same as the last,
// and under software OpenGL drawing one again costs far more than comparing.
#pragma once

#include <string>

#include "widgets/gui.hpp"

namespace demoscope::app {

class FrameContents {
 public:
  /// Each is a number, a pointer, or a struct of such.
  template <typename... Plain>
  void add(const Plain&... values) {
    (add_all(&values, 1), ...);
  }
  void add_lists(const ImDrawData& frame) {
    add(frame.DisplaySize);
    for (int index = 0; index < frame.CmdListsCount; ++index) {
      const ImDrawList& list = *frame.CmdLists[index];
      add_all(list.VtxBuffer.Data, list.VtxBuffer.Size);
      add_all(list.IdxBuffer.Data, list.IdxBuffer.Size);
      for (const ImDrawCmd& command : list.CmdBuffer) add(command.ClipRect, command.ElemCount);
    }
  }

  bool operator==(const FrameContents&) const = default;

 private:
  template <typename Plain>
  void add_all(const Plain* values, int count) {
    bytes_.append(reinterpret_cast<const char*>(values), sizeof(*values) * count);
  }

  std::string bytes_;
};

}  // namespace demoscope::app
