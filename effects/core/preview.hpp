#pragma once

#include <memory>
#include <vector>

#include "core/timeline.hpp"

namespace demoscope {

/// A machine that looks like a run at some position without having run all the way there. It costs
/// about a frame to retune, and at worst a second of the effect's time.
class Preview {
 public:
  /// In seconds. A heavy effect gets less than its second of warming up.
  static constexpr double kUsualWarmUp = 0.012;

  /// What a preview takes from a run. It has no machine, so any thread may copy it.
  struct Basis {
    Position position;
    ProgramPtr program;  ///< Null if only the position is known.
    Setup setup;
    /// The state before the frame that drew the picture, and the literals that it was reached with.
    Bytes frame_start;
    std::vector<Raw> frame_start_values;
  };
  static Basis basis_of(Timeline& exact);

  /// Starts from an exact run's playhead. One that is `hasty` may be cut short.
  explicit Preview(Timeline& exact, bool hasty = false);
  /// Starts cold. Throws `Error` if the setup cannot run.
  Preview(const ProgramPtr& program, const Setup& setup, Position position);
  /// Starts as a retuned preview of that run would, and throws like the above.
  Preview(Basis basis, const ProgramPtr& program, const Setup& setup, bool hasty,
          double longest_warm_up = kUsualWarmUp);

  /// Shows the same position of another program or setup, and says whether a patch sufficed.
  /// Throws `Error` if the setup cannot run.
  bool retune(const ProgramPtr& program, const Setup& setup);
  void move_to(Position position);
  /// Draws the frame on show again, on another machine.
  void replay(Observer& observer) const;

  /// Whether a frame took so long that its machine stopped part-way, with no picture worth showing.
  [[nodiscard]] bool cut_short() const { return cut_short_; }
  /// Whether it began from frame 1 and skipped ahead, so that it lacks all that had built up.
  [[nodiscard]] bool cold() const { return cold_; }
  [[nodiscard]] const Basis& basis() const { return run_; }
  [[nodiscard]] const ProgramPtr& program() const { return run_.program; }
  [[nodiscard]] Machine& machine() const { return *machine_; }

 private:
  /// A machine before the frame that drew the picture, with the literals that it then had.
  [[nodiscard]] std::unique_ptr<Machine> at_frame_start() const;
  /// For the runs of one call.
  [[nodiscard]] GiveUp deadline() const;
  void start_cold();
  void run_to_position(const GiveUp& give_up);
  void run_frame(int until_step, const GiveUp& give_up);

  Basis run_;
  bool hasty_;
  double longest_warm_up_ = kUsualWarmUp;
  bool cut_short_ = false;
  bool cold_ = false;
  std::unique_ptr<Machine> machine_;
};

}  // namespace demoscope
