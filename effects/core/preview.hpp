#pragma once

#include <memory>

#include "core/timeline.hpp"

namespace demoscope {

/// A machine that looks like a run at some position without having run all the way there. It costs
/// about a frame to retune, and at worst a second of the effect's time.
class Preview {
 public:
  /// Starts from an exact run's playhead. One that is `hasty` may be cut short.
  explicit Preview(Timeline& exact, bool hasty = false);
  /// Starts cold. Throws `Error` if the setup cannot run.
  Preview(ProgramPtr program, Setup setup, Position position, bool hasty = false);

  /// Shows the same position of another program or setup, and says whether a patch sufficed.
  /// Throws `Error` if the setup cannot run.
  bool retune(const ProgramPtr& program, const Setup& setup);
  void move_to(Position position);
  /// Draws the frame on show again, on another machine.
  void replay(Observer& observer) const;

  /// Whether a frame took so long that its machine stopped part-way, with no picture worth showing.
  [[nodiscard]] bool cut_short() const { return cut_short_; }
  [[nodiscard]] const ProgramPtr& program() const { return program_; }
  [[nodiscard]] Machine& machine() const { return *machine_; }

 private:
  /// A machine before the frame that drew the picture, with the literals that it then had.
  [[nodiscard]] std::unique_ptr<Machine> at_frame_start() const;
  /// For the runs of one call.
  [[nodiscard]] GiveUp deadline() const;
  void start_cold();
  void run_to_position(const GiveUp& give_up);
  void run_frame(int until_step, const GiveUp& give_up);

  ProgramPtr program_;
  Setup setup_;
  Position position_;
  bool hasty_;
  bool cut_short_ = false;
  std::unique_ptr<Machine> machine_;
  /// The state before the frame that drew the picture, and the literals that it was reached with.
  Bytes frame_start_;
  std::vector<Raw> frame_start_values_;
};

}  // namespace demoscope
