// Plays an effect against the host's clock, and keeps every gesture immediate.
//
// A tweak or a far seek is run by a background job. Until that exact replay reaches the playhead
// the player is settling: the picture is a preview, and there is no timeline to question. No call
// here blocks for longer than a frame of the effect takes, nor, after `never_block`, for more than
// a moment. Used from one thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/playback/frame_facts.hpp"
#include "core/preview.hpp"
#include "core/timeline.hpp"

namespace demoscope {

enum class Direction : std::int8_t { backward = -1, forward = 1 };

class Replayer;

class Player {
 public:
  static constexpr double kSlowest = 1.0 / 64;
  static constexpr double kFastest = 8;

  /// Throws `Error` if the setup cannot run.
  Player(ProgramPtr program, Setup setup, Position position);
  ~Player();

  /// Starts on another effect. Throws `Error`, changing nothing, if the setup cannot run.
  void load(ProgramPtr program, Setup setup, Position position);
  /// Keeps the position and the recorded events. Throws like `load`.
  void tweak(ProgramPtr program, Setup setup);

  /// A new run that is ready to show.
  struct Tweaked {
    std::unique_ptr<Timeline> timeline;
    std::unique_ptr<Preview> preview;  ///< Null if the timeline reached the playhead.
  };
  /// `tweak` in two parts. All that is slow, or throws, is in the function that the first returns,
  /// which any thread may call. Meanwhile the old run may play on, but not be loaded or tweaked.
  [[nodiscard]] std::function<Tweaked()> plan_tweak(ProgramPtr program, Setup setup);
  void finish_tweak(Tweaked tweaked);

  /// Moves on by that much of the host's time, and takes over a replay that has caught up.
  void update(double seconds);
  /// From now on a slow frame is finished by a job, and questions are answered on another thread.
  /// What depends on one, such as a step, may then happen in a later `update`.
  void never_block();

  // Transport.

  void play(Direction direction = Direction::forward);
  void pause();
  /// Below 1x, frames are drawn step by step.
  void set_speed(double speed);
  /// Slow motion that takes the same time over every step, until the next `set_speed`.
  void set_steps_per_second(double rate);
  void set_loop(std::optional<FrameRange> loop) { loop_ = loop; }
  void set_skip_waits(bool skip) { skip_waits_ = skip; }
  /// Playing pauses at these.
  void set_breakpoints(std::vector<Breakpoint> breakpoints);
  void seek(Position position);
  void restart() { seek({1}); }
  /// These three pause. Within a frame, a frame forward is that frame's end. A step passes over
  /// held frames.
  void step_frame(Direction direction);
  void step(Direction direction);
  /// Runs flat out to the next of these, which need not be the standing breakpoints. It counts as
  /// playing until it gets there, so `pause` cancels it.
  void run_to(std::vector<Breakpoint> breakpoints, Direction direction);
  /// Does something to the machine at the playhead, and forgets later events.
  void record(EventKind kind, std::uint32_t target, std::int32_t value);

  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] Direction direction() const { return direction_; }
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] std::optional<double> steps_per_second() const { return steps_per_second_; }
  /// How fast a speed goes through the steps of the frame on show.
  [[nodiscard]] double steps_per_second_at(double speed);
  [[nodiscard]] std::optional<FrameRange> loop() const { return loop_; }
  [[nodiscard]] bool skip_waits() const { return skip_waits_; }
  [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return breakpoints_; }
  [[nodiscard]] Position position() const { return position_; }
  /// The playhead, or on a held frame the end of the frame that drew the picture.
  [[nodiscard]] Position position_shown() const;
  /// The furthest frame reached since `load`, for a scrub bar.
  [[nodiscard]] int last_frame() const { return last_frame_; }
  /// How long the host may sleep before `update` has something to do; nothing if for ever.
  [[nodiscard]] std::optional<double> seconds_until_due() const;

  // What is on show.

  [[nodiscard]] bool settling() const { return timeline_ == nullptr; }
  /// Settling with no preview, as a frame is too slow for one. The picture and the clock wait.
  [[nodiscard]] bool in_slow_frame() const;
  /// Whether a step that was asked for has yet to be taken, or a frame's facts to come.
  [[nodiscard]] bool thinking() const { return steps_owed_ != 0 || facts_->awaited(); }
  [[nodiscard]] const Picture& picture() const { return picture_; }
  /// The part of the machine's screen that the picture is.
  [[nodiscard]] Rect view() const { return view_; }
  /// The machine that the picture came from, which is a preview's while settling.
  [[nodiscard]] const Machine& machine() const;
  [[nodiscard]] const ProgramPtr& program() const { return program_; }
  /// With the events recorded so far.
  [[nodiscard]] const Setup& setup() const { return setup_; }
  /// Changes whenever the position, picture or settling does.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Changes whenever what was learned about any frame may no longer hold: a key for caches.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

  /// Do not seek it, and replay on it only if the host can wait. Null while settling.
  [[nodiscard]] Timeline* timeline() { return timeline_.get(); }
  /// For the questions in `core/inspect/`, unless settling. A new generation cancels them.
  template <typename Answer>
  Inquiry<Answer> ask(ReplayQuestion<Answer> question) {
    return facts_->inquirer().ask(*timeline_, std::move(question));
  }
  /// What stands in while settling, and otherwise null.
  [[nodiscard]] const Preview* preview() const { return preview_.get(); }
  /// For previews of the picture on show with other values.
  [[nodiscard]] Preview::Basis preview_basis();
  /// The whole of the frame shown, replayed once and kept. Null until that is done.
  const FrameTrace* trace();
  /// The step just done. Null at a frame's start or end, or until it is known.
  const Step* current_step();
  const StepAccesses* current_accesses();
  /// What the effect printed since the last call.
  std::string take_output();

 private:
  /// Makes `timeline` the exact one if it reaches the position at once, and otherwise settles.
  void adopt(std::unique_ptr<Timeline> timeline);
  /// Gives the timeline to a job, and shows the preview meanwhile.
  void hand_over(std::unique_ptr<Timeline> timeline, std::unique_ptr<Preview> preview);
  void take_over_replay();
  void move_to(Position position);
  void show();
  void forget_frames();

  void play_on(double seconds);
  void move_clock(double seconds);
  void hunt();
  void take_owed_steps();
  void set_clock_from_position();

  // These give nothing, or false, until a frame's facts have come.
  bool follow_clock();
  bool try_step(Direction direction);
  std::optional<Position> position_at_clock();
  struct Halt {
    Position position;
    bool at_breakpoint = false;
  };
  /// The first of the breakpoints on the way from the playhead to `target`, or else that.
  std::optional<Halt> next_halt(const std::vector<Breakpoint>& breakpoints, Position target);
  /// The steps of a frame that stepping and slow motion stop at.
  const std::vector<int>* stops_in(int frame);
  /// The same, but while settling there are none.
  const std::vector<int>* stops_on_clock(int frame);

  std::unique_ptr<Timeline> timeline_;
  std::unique_ptr<Preview> preview_;
  std::unique_ptr<Replayer> replayer_;
  ProgramPtr program_;
  Setup setup_;
  Position position_;
  int last_frame_ = 1;

  Picture picture_;
  Rect view_;
  std::unique_ptr<FrameFacts> facts_ = std::make_unique<FrameFacts>(/*in_background=*/false);
  bool never_blocks_ = false;
  std::string output_;
  bool replaying_ =
      false;  ///< Whether the run that is settling has been seen, and printed, before.
  std::uint64_t revision_ = 0;
  std::uint64_t generation_ = 0;

  bool playing_ = false;
  Direction direction_ = Direction::forward;
  double speed_ = 1;
  std::optional<double> steps_per_second_;
  double clock_ = 0;            ///< In frames: 50.5 is halfway through drawing frame 51.
  bool clock_guessed_ = false;  ///< It was set within a frame whose steps were not known.
  bool clock_waits_ = false;    ///< The playhead has yet to get to it.
  bool clock_looped_ = false;   ///< And is to jump there.
  int steps_owed_ = 0;          ///< Backwards, if negative.
  std::optional<FrameRange> loop_;
  bool skip_waits_ = true;
  std::vector<Breakpoint> breakpoints_;
  std::vector<Breakpoint> quarry_;  ///< What `run_to` is looking for.
};

}  // namespace demoscope
