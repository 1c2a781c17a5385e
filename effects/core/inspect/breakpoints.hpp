#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/timeline.hpp"

namespace demoscope {

/// Code that begins in this span runs. If it is not itself a step, the next step is the stop.
struct LineBreak {
  SourceSpan line;
  bool operator==(const LineBreak&) const = default;
};
struct PixelBreak {
  Point pixel;
  bool operator==(const PixelBreak&) const = default;
};
struct WriteBreak {
  std::uint16_t first = 0;
  std::uint16_t last = 0;
  bool operator==(const WriteBreak&) const = default;
};
/// The instruction at this address runs.
struct AddressBreak {
  std::uint16_t address = 0;
  bool operator==(const AddressBreak&) const = default;
};
/// The same for the address of a label, or of `label+3`, wherever edits and tweaks move it.
struct LabelBreak {
  std::string label;
  bool operator==(const LabelBreak&) const = default;
};
/// The first step to begin once the beam has reached this line.
struct RasterBreak {
  int line = 0;
  bool operator==(const RasterBreak&) const = default;
};
/// A step after which the expression is true or a number other than 0, and before which it was not.
struct ConditionBreak {
  std::string expression;
  bool operator==(const ConditionBreak&) const = default;
};

using Breakpoint = std::variant<LineBreak, PixelBreak, WriteBreak, AddressBreak, LabelBreak,
                                RasterBreak, ConditionBreak>;

/// The address that a breakpoint on code is now at. Nothing for another kind, or a lost label.
std::optional<std::uint16_t> code_address(const Breakpoint& breakpoint, const Program& program,
                                          const Machine& machine);

/// The steps of a frame at which any of the breakpoints stops, in order.
std::vector<int> breaks_in_frame(Timeline& timeline, int frame,
                                 std::span<const Breakpoint> breakpoints);

}  // namespace demoscope
