// The one interface that the timeline, exporters, command line and shared panels know.
//
// A machine is deterministic, can stop after any step, and can copy its whole state. Everything
// else (rewind, pixel history, plots, breakpoints) is replay, built on top in `core/`.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/beam.hpp"
#include "core/error.hpp"
#include "core/picture.hpp"
#include "core/setup.hpp"

namespace demoscope {

/// Both machines address 64 KB.
inline constexpr std::uint32_t kMemorySize = 0x10000;

/// Some bits of one byte of memory: a nibble for a PICO-8 pixel, a bit for a C64 one.
struct Cell {
  std::uint16_t address = 0;
  std::uint8_t mask = 0;  ///< 0 is no cell at all.

  [[nodiscard]] bool overlaps(Cell other) const {
    return address == other.address && (mask & other.mask) != 0;
  }
  bool operator==(const Cell&) const = default;
};

/// A store, reported even when it changes nothing. `before` and `after` are the whole byte.
struct Write {
  Cell cell;
  std::uint8_t before = 0;
  std::uint8_t after = 0;
};

/// For each address, the bits that were stored to.
using WriteMask = std::array<std::uint8_t, kMemorySize>;

/// The memory that decides a pixel. The first cell holds the pixel itself; the others, where a
/// machine has them, choose it (a screen code) and colour it.
using PixelCells = std::array<Cell, 3>;

struct Step {
  int number = 0;             ///< From 1 in each frame.
  SourceSpan span;            ///< The call or instruction.
  std::uint32_t cycles = 0;   ///< Since the step before.
  std::uint16_t address = 0;  ///< The instruction's, on a machine whose code is in memory.
  bool waiting = false;       ///< Part of a loop that only waits, which stepping may skip.
  Beam beam;                  ///< As it began, on a machine that has one.
};

using Argument = std::variant<std::monostate, bool, double, std::string>;

/// The part of a step that is slow to produce.
struct StepDetail {
  std::string op;  ///< `line`, `sta` and so on.
  std::vector<Argument> args;
  std::string state;  ///< The registers afterwards, on a machine that has them.
};

/// An expression that the user typed, as `Program::formula` compiled it.
class Formula {
 public:
  virtual ~Formula() = default;
};

class Machine;

/// Watches a run. The reads, writes and code of a step are reported before the step itself.
class Observer {
 public:
  virtual ~Observer() = default;

  /// If not, a machine may draw at full speed, and call neither the next two nor `on_reading`.
  [[nodiscard]] virtual bool wants_accesses() const { return true; }
  /// A read of data (`pget`, `peek`, `lda`), not of code.
  virtual void on_read(Cell /*cell*/) {}
  virtual void on_write(const Write& /*write*/) {}
  /// The machine may be questioned here as if it had stopped at this step.
  virtual void on_step(const Step& /*step*/, const Machine& /*machine*/) {}

  /// The program asks for the time, the CPU load or input, and is given what this returns. Any
  /// other answer than `value` makes the run a different one, as when two programs are compared.
  virtual Raw on_reading(Raw value) { return value; }

  /// Whether to call `on_execute`, which is frequent enough to slow a run.
  [[nodiscard]] virtual bool wants_execution() const { return false; }
  /// Code that ran, and its cycles. Over a frame these add up to what the frame cost.
  virtual void on_execute(SourceSpan /*span*/, std::uint32_t /*cycles*/) {}

  /// Expressions of the source, as `Program::expression_at` gives them, to call `on_value` for.
  /// They stay the same throughout a run.
  [[nodiscard]] virtual std::span<const SourceSpan> watched() const { return {}; }
  /// Each time that the program works one out. `index` is its place among them.
  virtual void on_value(std::size_t /*index*/, const Argument& /*value*/) {}

  [[nodiscard]] virtual bool wants_turns() const { return false; }
  /// A loop, of whatever kind, begins a turn.
  virtual void on_turn(SourceSpan /*loop*/) {}
};

enum class Scope : std::uint8_t { local, global, cpu_register };

struct Variable {
  std::string name;
  Scope scope = Scope::global;
  std::string text;
  std::optional<double> number;
  int depth = 0;  ///< For a local, its call's place in `call_stack`.
};

/// What to draw: the display, the sprite sheet or charset, or the colours now in use as a strip.
enum class Layer : std::uint8_t { screen, sheet, palette };

/// The picture of an earlier frame, which stays up while the time that it cost goes by.
struct HeldPicture {
  int age = 0;    ///< How many frames ago it was drawn.
  int steps = 0;  ///< How many steps drew it.
};

/// The current frame so far.
struct FrameReport {
  int steps = 0;
  double load = 0;  ///< The share of a frame's CPU budget that was used; it can pass 1.
  std::optional<HeldPicture> held;  ///< Set in a frame that runs nothing, and only shows this.
};

/// Asked during long work. It may be empty.
using GiveUp = std::function<bool()>;

class Machine {
 public:
  virtual ~Machine() = default;

  // Running.

  /// Runs until `until_step` steps of the frame are done or the frame ends, first starting the next
  /// frame if the last one is whole. A frame's work is bounded, whatever the program does.
  virtual void run(int until_step, Observer* observer) = 0;
  /// The same, but a machine whose frames can take long asks `give_up` often. If that says so, the
  /// result is false and the machine is somewhere past its last step, from where it can run on.
  virtual bool run_unless(const GiveUp& /*give_up*/, int until_step, Observer* observer) {
    run(until_step, observer);
    return true;
  }
  virtual void apply(const Event& event) = 0;

  [[nodiscard]] virtual Position position() const = 0;
  [[nodiscard]] virtual FrameReport report() const = 0;
  /// The moment whose work is on show, and which questions about the picture are to ask about: in
  /// a held frame, the end of the frame that drew it.
  [[nodiscard]] Position position_shown() const {
    const std::optional<HeldPicture> held = report().held;
    return held ? Position{position().frame - held->age} : position();
  }
  [[nodiscard]] virtual double frames_per_second() const = 0;
  /// Set once the program has failed. Frames then pass with no steps, showing the last good
  /// picture.
  [[nodiscard]] virtual std::optional<Diagnostic> failure() const = 0;

  // What a run leaves for the host. Neither is part of the state, and `restore` clears both.

  /// What `printh` wrote since the last call.
  virtual std::string take_output() = 0;
  /// Adds to `mask` all that was stored since the last call.
  virtual void take_written(WriteMask& mask) = 0;

  // Copying. Equal histories give equal bytes, whether or not they were observed or interrupted.

  virtual void save(Bytes& state) const = 0;
  /// `state` came from a machine with the same program and setup, events aside.
  virtual void restore(std::span<const std::uint8_t> state) = 0;

  // Previews, which stand in for an exact replay and need only look right.

  /// Changes the literals under the running program, and the variables that marked ones initialise.
  /// False if some change can show only after a new start.
  virtual bool patch(std::span<const Raw> values) = 0;
  /// Between frames, sets the clock as if `frame` had just ended.
  virtual void skip_to(int frame) = 0;

  // Looking, with no effect on the state.

  /// The whole picture, uncropped. Within a frame it is drawn from memory as that then stands.
  virtual void draw(Picture& picture, Layer layer) const = 0;
  /// What a beam had drawn when the last step ended. That step's store came too late for those
  /// pixels, though it shows until the frame ends.
  [[nodiscard]] virtual Scanned scanned() const { return {}; }
  [[nodiscard]] virtual std::uint8_t peek(std::uint16_t address) const = 0;
  /// The memory behind each pixel of a part of the screen layer, row by row.
  [[nodiscard]] virtual std::vector<PixelCells> map_pixels(Rect area) const = 0;
  /// How memory becomes this pixel's colour, a short sentence a stage.
  [[nodiscard]] virtual std::vector<std::string> explain_pixel(Point pixel) const = 0;
  /// The step just done. Valid inside `Observer::on_step`.
  [[nodiscard]] virtual StepDetail describe_step() const = 0;
  /// The program's own variables in scope, innermost first, so the first of a name is the one
  /// meant.
  [[nodiscard]] virtual std::vector<Variable> variables() const = 0;
  [[nodiscard]] virtual std::vector<CallFrame> call_stack() const = 0;
  /// It sees the locals of every call in progress, innermost first, and then the globals; or the
  /// registers, labels and memory. It costs no cycles and draws no random number. Where it has no
  /// value, the result is empty.
  [[nodiscard]] virtual Argument evaluate(const Formula& /*formula*/) const { return {}; }
};

}  // namespace demoscope
