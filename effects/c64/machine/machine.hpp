// The C64 as a `Machine`. A frame is one video frame from raster line 0, and a step is an
// instruction or the entry to an interrupt. The C64's own panels use the rest of this class.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "c64/hardware/pixel_origin.hpp"
#include "c64/hardware/processor.hpp"
#include "c64/machine/launch.hpp"
#include "c64/machine/names.hpp"
#include "core/machine.hpp"

namespace demoscope::c64 {

/// A program that returns, as to BASIC, comes to a jump to itself at the top of the stack.
inline constexpr std::uint16_t kRestingPlace = 0x01fd;
/// The stack pointer as SYS leaves it, with the address to return to just above.
inline constexpr std::uint8_t kStackAfterSys = 0xf6;

class C64 final : public Machine {
 public:
  /// The same launch with other values for the literals, for `patch`.
  using Relaunch = std::function<Launch(std::span<const Raw>)>;

  struct DoneStep {
    StepKind kind = StepKind::instruction;
    Instruction instruction;  ///< For an interrupt, the one that it put off.
    Traffic traffic;

    /// Its mnemonic, or `irq` or `nmi`.
    [[nodiscard]] std::string_view op() const;
    /// The byte that it stored, or left in a register, or else compared. `after` are the registers.
    [[nodiscard]] std::optional<int> result(const Registers& after) const;
  };

  explicit C64(Launch launch, std::vector<SourceSpan> muted = {}, Relaunch relaunch = {});

  /// Before it runs: what each of these instructions is to store or load.
  void hold(std::vector<Held> held) { held_ = std::move(held); }

  void run(int until_step, Observer* observer) override;
  void apply(const Event& event) override;
  [[nodiscard]] Position position() const override { return progress_.position; }
  [[nodiscard]] FrameReport report() const override;
  [[nodiscard]] double frames_per_second() const override;
  [[nodiscard]] std::optional<Diagnostic> failure() const override;

  std::string take_output() override { return {}; }
  void take_written(WriteMask& mask) override { board_->take_written(mask); }
  void save(Bytes& state) const override;
  void restore(std::span<const std::uint8_t> state) override;
  bool patch(std::span<const Raw> values) override;
  void skip_to(int frame) override { progress_.position = {frame}; }

  void draw(Picture& picture, Layer layer) const override;
  [[nodiscard]] Scanned scanned() const override;
  [[nodiscard]] std::uint8_t peek(std::uint16_t address) const override;
  [[nodiscard]] std::vector<PixelCells> map_pixels(Rect area) const override;
  [[nodiscard]] std::vector<std::string> explain_pixel(Point pixel) const override;
  [[nodiscard]] StepDetail describe_step() const override;
  [[nodiscard]] std::vector<Variable> variables() const override;
  [[nodiscard]] std::vector<CallFrame> call_stack() const override;
  [[nodiscard]] Argument evaluate(const Formula& formula) const override;

  [[nodiscard]] const Launch& launch() const { return launch_; }
  [[nodiscard]] const Names& names() const {
    if (!names_) names_.emplace(launch_.code);
    return *names_;
  }
  [[nodiscard]] const Board& board() const { return *board_; }
  [[nodiscard]] const Registers& registers() const { return board_->state().cpu; }
  [[nodiscard]] Beam beam() const;
  /// Within a frame of a program that changes registers in mid-picture, `draw` gives what the beam
  /// has drawn of these pixels, and the last frame in the rest. Otherwise it is empty.
  [[nodiscard]] std::optional<Scanned> beam_in_picture() const;
  [[nodiscard]] PixelDeadlines deadlines(Point pixel) const;
  /// Valid inside `Observer::on_step`.
  [[nodiscard]] const DoneStep& done_step() const { return done_; }

  /// The loop in which the program first waited, once it has.
  [[nodiscard]] std::optional<std::uint16_t> first_wait() const;
  /// Runs to that moment, or for a second if it does not come.
  void finish_start_up();
  /// Takes the character ROM away, and runs for up to a minute to see whether it is missed.
  [[nodiscard]] bool misses_font();

 private:
  /// The state that is not the board's.
  struct Progress {
    Clock frame_start = 0;
    Clock sampled_at = 0;  ///< Once a line we look whether the program is waiting.
    Position position;
    int steps = 0;
    int busy_cycles = 0;
    int first_wait = -1;
    int edited = 0;  ///< Memory was changed from outside since the frame began.
  };
  static_assert(std::has_unique_object_representations_v<Progress>);

  void load();
  /// Sets what BASIC and the KERNAL would have noted of LOAD, RUN and SYS.
  void note_load_and_run();
  [[nodiscard]] std::string crash_message() const;
  void begin_frame();
  void run_to_sample(int until_step, Observer* observer);
  void run_traced_step(Observer* observer);
  void report_turn(Observer& observer, const Step& step);
  void report_value(Observer& observer, SourceSpan span) const;
  void sample();
  void end_frame();
  [[nodiscard]] Clock frame_end() const;
  [[nodiscard]] Clock next_sample() const;
  [[nodiscard]] bool stopped() const;
  [[nodiscard]] bool still_uses(const std::vector<std::uint16_t>& addresses);
  /// Calls `use` with the scanlines of the picture that is on show.
  void with_raster(const std::function<void(const Raster&)>& use) const;
  [[nodiscard]] bool follows_beam() const;

  Launch launch_;
  mutable std::optional<Names> names_;  ///< Most machines are never asked for them.
  std::vector<SourceSpan> muted_;
  std::vector<Held> held_;
  Relaunch relaunch_;
  /// Where a jump back goes, by address. Found when an observer first asks.
  std::vector<bool> loop_heads_;

  std::unique_ptr<Board> board_;
  Progress progress_;
  DoneStep done_;
};

/// `machine` was started by a C64 program.
inline const C64& as_c64(const Machine& machine) { return static_cast<const C64&>(machine); }

/// Such as `nv-bdIzC`, with the flags that are set in capitals.
std::string flags_text(std::uint8_t p);

}  // namespace demoscope::c64
