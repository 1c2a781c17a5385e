// A picture is a pure function of a Program, a Setup and a Position.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "core/number.hpp"
#include "core/source.hpp"

namespace demoscope {

/// The step of a frame that has run to its end.
inline constexpr int kWholeFrame = std::numeric_limits<int>::max();

/// The moment after the first `step` steps of `frame`. Frames count from 1, so a machine that has
/// not yet run is at the end of frame 0.
struct Position {
  int frame = 0;
  int step = kWholeFrame;

  [[nodiscard]] bool whole() const { return step == kWholeFrame; }
  auto operator<=>(const Position&) const = default;
};

enum class CpuMode : std::uint8_t { console, unlimited };
enum class View : std::uint8_t { crop, full };

enum class EventKind : std::uint8_t {
  buttons,       ///< Player `target` now holds `value`: bits 0-5 are left, right, up, down, O, X.
  mouse,         ///< `target` is a `MouseField`.
  poke,          ///< The byte at address `target` becomes `value`.
  set_register,  ///< `target` is a register, as the machine numbers them.
  key,           ///< The `Key` numbered `target` goes down if `value` is 1, and else up.
};

enum class MouseField : std::uint8_t { x, y, buttons, wheel };

/// Something the user did to the machine while it stood at `at`.
struct Event {
  Position at;
  EventKind kind = EventKind::buttons;
  std::uint32_t target = 0;
  std::int32_t value = 0;

  bool operator==(const Event&) const = default;
};

/// An expression of the source that is still worked out, at its usual cost, but then gives this.
struct Held {
  SourceSpan span;
  Raw value = 0;

  bool operator==(const Held&) const = default;
};

struct Setup {
  std::vector<Raw> values;  ///< One for each of the program's literals.
  std::int32_t seed = 0;
  CpuMode cpu = CpuMode::console;
  View view = View::crop;                       ///< Machines draw in full; the timeline crops.
  std::map<std::string, std::string> settings;  ///< By `Setting::name`; absent means the default.
  std::map<std::string, Bytes> attachments;     ///< Data laid over the effect, such as a scene.
  std::vector<Event> events;      ///< In order of position; the timeline applies them.
  std::vector<SourceSpan> muted;  ///< Steps with these spans cost their time but change nothing.
  std::vector<Held> held;

  bool operator==(const Setup&) const = default;
};

}  // namespace demoscope
