// Why a value is what it is. A machine answers for one cause at a time, by replay, and
// `inspect/trail.hpp` puts the answers together.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/machine.hpp"

namespace demoscope {

/// Means something only to the explainer that gave it. One cause always has the same one.
using CauseId = std::uint64_t;

inline constexpr std::size_t kMostConditions = 3;

enum class CauseKind : std::uint8_t {
  step,       ///< A drawing call or an instruction, as the root of a trail.
  operation,  ///< An operator, a built-in or a call.
  variable,   ///< It holds what its one cause gave it; a loop's has its start and step.
  read,       ///< Of a table or memory: its index, and then the store that put the value there.
  store,
  literal,
  condition,  ///< A test that is more than one comparison or value, or a branch.
  given,      ///< The clock, input, or what the machine starts with.
};

/// What a value means, where that is more than a number.
enum class Meaning : std::uint8_t {
  plain,
  colour,
  shown_colour,  ///< One of the display's own, which goes through no palette.
  pattern,
  address,
};

struct Cause {
  CauseKind kind = CauseKind::operation;
  SourceSpan span;
  std::string text;  ///< Only where there is no source to quote.
  /// For a step's argument or state, what it is to the step, such as `radius` or `fill pattern`.
  std::string role;
  Argument value;
  Meaning meaning = Meaning::plain;
  Position at;                         ///< The step that it led up to, or was part of.
  std::optional<std::size_t> literal;  ///< Its place in the outline, if it can be tweaked.
  std::optional<Point> pixel;          ///< Of the full screen, if it read or stored one.
  /// It only hands on the value of its one cause, so a run of such may be folded into one.
  bool copy = false;
  std::vector<CauseId> from;
  /// The tests in its frame that let its code run, innermost first. They are no part of its value.
  std::vector<CauseId> conditions;
  SourceSpan heading;  ///< For a loop's variable, that of its loop.

  /// The code that says most about it.
  [[nodiscard]] SourceSpan quoted() const { return heading.empty() ? span : heading; }
};

struct Roots {
  CauseId step = 0;
  /// What the step drew with and the pixel was shown through: palettes, pattern, pen and camera.
  /// For a pixel, they are in order from the display back to the call.
  std::vector<CauseId> state;
};

/// It replays on the timeline that it was made for, which must outlive it, and keeps what it has
/// learned. No call moves the playhead.
class Explainer {
 public:
  virtual ~Explainer() = default;

  /// `step` is one that ran.
  [[nodiscard]] virtual Roots explain_step(Position step) = 0;
  /// The step that last wrote a pixel of the view, as of `position`. Nothing if none has.
  [[nodiscard]] virtual std::optional<Roots> explain_pixel(Position position, Point pixel) = 0;
  /// Does a short stretch of the search that `cause` may need, and says whether that is over.
  [[nodiscard]] virtual bool prepare(CauseId /*id*/) { return true; }
  /// This is where the work is: it may have to find and replay an earlier frame.
  [[nodiscard]] virtual Cause cause(CauseId id) = 0;
};

}  // namespace demoscope
