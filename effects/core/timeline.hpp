// One exact run of a program and setup, in which any position can be visited.
//
// Playing keeps only snapshots. A seek restores the nearest earlier one and runs forward, and every
// question about the past is answered by replaying it on a second machine with an observer
// attached. A timeline belongs to one thread at a time.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/history.hpp"
#include "core/passed_frames.hpp"
#include "core/program.hpp"

namespace demoscope {

/// Puts `event` last, in place of any that are later.
void add_event(std::vector<Event>& events, const Event& event);

/// Adds to what an effect printed. Once megabytes are waiting to be taken, it leaves the rest out
/// and says so.
void add_output(std::string& waiting, std::string more);

class Timeline {
 public:
  /// Bytes of snapshots for a run that the user may rewind. A page, perhaps on a phone, has less.
  static constexpr std::size_t kFullHistory = std::size_t{sizeof(void*) < 8 ? 48 : 100} << 20;
  /// For a run that only goes forward. Seeking back still works, by replaying from the start.
  static constexpr std::size_t kNoHistory = 0;

  /// Starts at the end of frame 0. Throws `Error` if the setup cannot run.
  Timeline(ProgramPtr program, Setup setup, std::size_t history_bytes);

  /// A step past the frame's last is the whole frame. `give_up` is asked between frames, and
  /// `break_off` within one that can take long. If either says so, the timeline stays where it got
  /// to and the result is false.
  bool seek(Position target, const GiveUp& give_up = {}, const GiveUp& break_off = {});
  /// Whether the last seek broke off, leaving the playhead between two steps.
  [[nodiscard]] bool broken_off() const { return broken_off_; }
  /// Adds an event and forgets all later ones. If the playhead is already past it, that goes back.
  void record(const Event& event);

  /// What another timeline of the same run needs in order to answer questions as this one would.
  struct Standpoint {
    std::vector<History::Snapshot> snapshots;
    Bytes playhead;
  };
  [[nodiscard]] Standpoint standpoint() const;
  /// No `Error`, so that it passes through a question that catches those.
  struct Abandoned : std::exception {};
  /// From now on this one is only for questions, and is not to be sought. Its replays throw
  /// `Abandoned` as soon as `cancelled` says so.
  void follow(Standpoint standpoint, GiveUp cancelled);

  /// Runs the frame of `until` from its start on the second machine, and returns that machine. It
  /// stays valid until the next replay.
  /// Its first `unobserved` steps are run at full speed.
  const Machine& replay(Position until, Observer& observer, int unobserved = 0);
  /// The second machine, run unobserved to the end of a frame.
  const Machine& machine_after(int frame) { return replayer_after(frame); }
  /// A machine's saved state just before `frame`. Valid until the next replay.
  const Bytes& state_before(int frame);
  /// Replays frames unobserved, which is several times quicker, and gives what each stored to.
  void replay_writes(FrameRange frames, const std::function<void(int, const WriteMask&)>& visit);
  /// The same for each run of that many steps of one frame. Returns how many steps it has.
  int replay_writes(int frame, int steps, const std::function<void(const WriteMask&)>& visit);
  /// The latest frame, at or before `frame`, that stored to any of the cells.
  std::optional<int> last_frame_writing(std::span<const Cell> cells, int frame);

  [[nodiscard]] const Machine& machine() const { return *playhead_; }
  [[nodiscard]] Position position() const { return playhead_->position(); }
  [[nodiscard]] const ProgramPtr& program() const { return program_; }
  [[nodiscard]] const Setup& setup() const { return setup_; }

  /// The part of the machine's screen that is shown. Every `Point` in `core/` is relative to it.
  [[nodiscard]] Rect view() const { return view_; }
  /// Throws `Error` if the pixel is outside it.
  void require_in_view(Point pixel) const;
  [[nodiscard]] Picture picture(Layer layer = Layer::screen) const;
  /// The view of another machine that runs this effect.
  [[nodiscard]] Picture picture_of(const Machine& machine, Layer layer = Layer::screen) const;
  /// The memory behind each pixel of the view, row by row, as `machine` stands.
  [[nodiscard]] std::vector<PixelCells> pixel_cells(const Machine& machine) const;

  /// The furthest frame that has run to its end.
  [[nodiscard]] int frames_visited() const { return visited_; }
  /// The CPU load of the latest frames visited, ending at `frames_visited()`.
  [[nodiscard]] std::span<const float> loads() const { return loads_; }
  [[nodiscard]] std::size_t history_bytes() const { return history_.bytes(); }
  /// What was printed since the last call. A replay prints nothing again.
  std::string take_output();

 private:
  /// How much of the printed output has been seen: all before a frame, and some bytes of that one.
  struct OutputMark {
    int frame = 0;
    std::size_t bytes = 0;
  };

  [[nodiscard]] bool can_reach(const Machine& machine, Position target) const;
  /// Restores the latest state from which `target` lies ahead.
  void rewind(Machine& machine, Position target);
  void rewind_playhead(Position target);
  /// Runs on within one frame, applying the events on the way but not those at its end.
  bool advance(Machine& machine, Position target, Observer* observer, const GiveUp& give_up) const;
  void advance_replayer(Position target, Observer* observer);
  void apply_end_events(Machine& machine) const;
  /// Brings the second machine to the end of `frame`.
  Machine& replayer_after(int frame);
  /// The same, with nothing noted as stored.
  Machine& clean_replayer_after(int frame);
  void finish_replayed_frame(int frame);
  void note_new_frame();
  void collect_output();

  ProgramPtr program_;
  Setup setup_;
  std::unique_ptr<Machine> playhead_;
  std::unique_ptr<Machine> replayer_;
  Rect view_;
  bool broken_off_ = false;
  GiveUp cancelled_;

  History history_;
  double seconds_until_snapshot_ = 0;
  /// The state before the frame last replayed: panels ask about one frame many times over.
  Bytes recent_state_;
  int recent_frame_ = 0;
  PassedFrames passed_;

  int visited_ = 0;
  std::vector<float> loads_;
  std::string output_;
  OutputMark printed_;
  OutputMark reprinted_;  ///< The same, for the playhead's present pass over its frame.
};

}  // namespace demoscope
