#include "core/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/stopwatch.hpp"

namespace demoscope {
namespace {

/// The most running that a seek to a visited frame has to repeat.
constexpr double kSecondsPerSnapshot = 0.002;
/// A large state is saved less often, so that saving stays a small share of playback.
constexpr double kRunningPerSaving = 20;
constexpr std::size_t kMostLoads = std::size_t{1} << 20;

/// The last frame whose end is at or before `position`.
int frame_behind(Position position) { return position.frame - (position.whole() ? 0 : 1); }

auto events_after(const std::vector<Event>& events, Position position) {
  return std::partition_point(events.begin(), events.end(),
                              [&](const Event& event) { return event.at <= position; });
}

Rect choose_view(const Program& program, const Setup& setup, const Picture& screen) {
  const auto& area = program.outline().crop;
  if (!area || setup.view == View::full) return {0, 0, screen.width, screen.height};
  if (area->width > screen.width - area->x || area->height > screen.height - area->y) {
    throw Error(
        program.source().files[0].name,
        fmt::format("its crop mark reaches outside the {}x{} screen", screen.width, screen.height));
  }
  return *area;
}

}  // namespace

void add_event(std::vector<Event>& events, const Event& event) {
  events.erase(events_after(events, event.at), events.end());
  events.push_back(event);
}

void add_output(std::string& waiting, std::string more) {
  constexpr std::size_t kMostWaiting = std::size_t{4} << 20;
  constexpr std::string_view kLeftOut = "[More was printed than could be shown in time.]\n";
  if (waiting.empty()) {
    waiting = std::move(more);
  } else if (waiting.size() + more.size() <= kMostWaiting) {
    waiting += more;
  } else if (!more.empty() && !waiting.ends_with(kLeftOut)) {
    waiting += kLeftOut;
  }
}

Timeline::Timeline(ProgramPtr program, Setup setup, std::size_t history_bytes)
    : program_(std::move(program)),
      setup_(std::move(setup)),
      playhead_(program_->start(setup_)),
      history_(history_bytes) {
  Picture screen;
  playhead_->draw(screen, Layer::screen);
  view_ = choose_view(*program_, setup_, screen);
  history_.add(*playhead_);
  apply_end_events(*playhead_);
}

bool Timeline::can_reach(const Machine& machine, Position target) const {
  const int behind = frame_behind(target);
  const int saved =
      std::max(history_.latest_frame(behind), recent_frame_ <= behind ? recent_frame_ : 0);
  return machine.position() <= target && machine.position() >= Position{saved};
}

void Timeline::rewind(Machine& machine, Position target) {
  const int behind = frame_behind(target);
  if (recent_frame_ <= behind && recent_frame_ > history_.latest_frame(behind)) {
    machine.restore(recent_state_);
  } else {
    history_.restore(machine, behind);
    apply_end_events(machine);
  }
}

void Timeline::rewind_playhead(Position target) {
  history_.collect_written(*playhead_);
  rewind(*playhead_, target);
  reprinted_ = {};
  broken_off_ = false;
}

bool Timeline::advance(Machine& machine, Position target, Observer* observer,
                       const GiveUp& give_up) const {
  const Position end_of_frame{target.frame};
  const auto run_to = [&](Position stop) {
    return machine.position() >= stop || machine.run_unless(give_up, stop.step, observer);
  };
  const auto& events = setup_.events;
  for (auto event = events_after(events, machine.position());
       event != events.end() && event->at < end_of_frame; ++event) {
    // A tweak can leave a frame with fewer steps than an event waits for. It then comes at the end.
    if (event->at > target && !run_to(target)) return false;
    if (event->at > target && !machine.position().whole()) return true;
    if (!run_to(event->at)) return false;
    machine.apply(*event);
  }
  return run_to(target);
}

void Timeline::advance_replayer(Position target, Observer* observer) {
  if (!(cancelled_ && cancelled_()) && advance(*replayer_, target, observer, cancelled_)) return;
  rewind(*replayer_, {0});
  throw Abandoned();
}

// Snapshots are taken before these, so that recording one does not spoil that frame's snapshot.
void Timeline::apply_end_events(Machine& machine) const {
  const Position here = machine.position();
  if (!here.whole()) return;
  const auto& events = setup_.events;
  for (auto event = events_after(events, {here.frame, kWholeFrame - 1});
       event != events.end() && event->at == here; ++event) {
    machine.apply(*event);
  }
}

bool Timeline::seek(Position target, const GiveUp& give_up, const GiveUp& break_off) {
  // Beyond the frames visited, only the playhead's own run leaves snapshots and output.
  if (recent_frame_ > visited_) recent_frame_ = 0;
  if (!can_reach(*playhead_, target) || (broken_off_ && position() == target))
    rewind_playhead(target);
  for (bool first = true; position() < target; first = false) {
    if (!first && give_up && give_up()) return false;
    const Stopwatch running;
    const Position stop = std::min(target, Position{frame_behind(position()) + 1});
    broken_off_ = !advance(*playhead_, stop, nullptr, break_off);
    collect_output();
    if (position().frame > visited_) seconds_until_snapshot_ -= running.seconds();
    if (broken_off_) return false;
    if (position().whole() && position().frame > visited_) note_new_frame();
    apply_end_events(*playhead_);
  }
  return true;
}

void Timeline::note_new_frame() {
  visited_ = position().frame;
  if (!history_.keeps_snapshots()) return;
  if (loads_.size() == kMostLoads) loads_.erase(loads_.begin(), loads_.begin() + kMostLoads / 2);
  loads_.push_back(static_cast<float>(playhead_->report().load));

  if (seconds_until_snapshot_ > 0) return;
  const Stopwatch saving;
  history_.add(*playhead_);
  // The cap keeps one save that the system interrupted from leaving a long gap.
  seconds_until_snapshot_ = std::clamp(kRunningPerSaving * saving.seconds(), kSecondsPerSnapshot,
                                       4 * kSecondsPerSnapshot);
}

void Timeline::collect_output() {
  const int frame = position().frame;
  std::string text = playhead_->take_output();
  if (reprinted_.frame != frame) reprinted_ = {frame};
  reprinted_.bytes += text.size();
  if (printed_.frame < frame) printed_ = {frame};
  if (printed_.frame == frame && printed_.bytes < reprinted_.bytes) {
    text.erase(0, text.size() - (reprinted_.bytes - printed_.bytes));
    add_output(output_, std::move(text));
    printed_ = reprinted_;
  }
}

std::string Timeline::take_output() { return std::exchange(output_, {}); }

void Timeline::record(const Event& event) {
  add_event(setup_.events, event);
  const int behind = std::min(frame_behind(event.at), visited_);
  history_.forget_after(behind);
  loads_.resize(loads_.size() - std::min<std::size_t>(loads_.size(), visited_ - behind));
  visited_ = behind;
  recent_frame_ = 0;
  passed_.clear();
  if (replayer_ && replayer_->position() >= event.at) rewind(*replayer_, {0});

  if (position() == event.at && !broken_off_) {
    playhead_->apply(event);
  } else if (position() >= event.at) {
    rewind_playhead(event.at);
  }
  if (printed_.frame >= event.at.frame) {
    printed_ = reprinted_.frame == event.at.frame ? reprinted_ : OutputMark{event.at.frame};
  }
}

Timeline::Standpoint Timeline::standpoint() const {
  Standpoint standpoint{history_.snapshots()};
  playhead_->save(standpoint.playhead);
  return standpoint;
}

void Timeline::follow(Standpoint standpoint, GiveUp cancelled) {
  history_.share(std::move(standpoint.snapshots));
  playhead_->restore(standpoint.playhead);
  cancelled_ = std::move(cancelled);
}

Machine& Timeline::replayer_after(int frame) {
  const bool fresh = !replayer_;
  if (fresh) replayer_ = program_->start(setup_);
  Machine& machine = *replayer_;
  if (!fresh && machine.position() == Position{frame}) return machine;
  if (const PassedFrames::Frame* passed = passed_.find(frame)) {
    machine.restore(passed->state);
  } else if (fresh || !can_reach(machine, {frame})) {
    rewind(machine, {frame});
  }
  while (machine.position() < Position{frame})
    finish_replayed_frame(frame_behind(machine.position()) + 1);
  return machine;
}

Machine& Timeline::clean_replayer_after(int frame) {
  Machine& machine = replayer_after(frame);
  WriteMask earlier{};
  machine.take_written(earlier);
  return machine;
}

void Timeline::finish_replayed_frame(int frame) {
  advance_replayer({frame}, nullptr);
  apply_end_events(*replayer_);
  replayer_->take_output();
}

const Bytes& Timeline::state_before(int frame) {
  const Machine& machine = replayer_after(frame - 1);
  if (recent_frame_ != frame - 1 || recent_frame_ == 0) {
    recent_state_.clear();
    machine.save(recent_state_);
    recent_frame_ = frame - 1;
  }
  return recent_state_;
}

const Machine& Timeline::replay(Position until, Observer& observer, int unobserved) {
  state_before(until.frame);
  Machine& machine = *replayer_;
  if (unobserved > 0) advance_replayer({until.frame, unobserved}, nullptr);
  advance_replayer(until, &observer);
  apply_end_events(machine);
  machine.take_output();
  return machine;
}

void Timeline::replay_writes(FrameRange frames,
                             const std::function<void(int, const WriteMask&)>& visit) {
  Machine& machine = clean_replayer_after(frames.first - 1);
  for (int frame = frames.first; frame <= frames.last; ++frame) {
    finish_replayed_frame(frame);
    WriteMask written{};
    machine.take_written(written);
    visit(frame, written);
  }
}

int Timeline::replay_writes(int frame, int steps,
                            const std::function<void(const WriteMask&)>& visit) {
  state_before(frame);
  Machine& machine = clean_replayer_after(frame - 1);
  for (int until = steps; machine.position() < Position{frame}; until += steps) {
    advance_replayer({frame, until}, nullptr);
    WriteMask written{};
    machine.take_written(written);
    visit(written);
  }
  apply_end_events(machine);
  machine.take_output();
  return machine.report().steps;
}

std::optional<int> Timeline::last_frame_writing(std::span<const Cell> cells, int frame) {
  for (std::optional<int> found;;) {
    for (; const PassedFrames::Frame* passed = passed_.find(frame); --frame) {
      if (touches(passed->written, cells)) return frame;
    }
    const std::optional<FrameRange> interval = history_.last_interval_writing(cells, frame);
    if (!interval) return std::nullopt;
    if (std::exchange(frame, interval->last) != interval->last && passed_.find(frame)) continue;
    Machine& machine = clean_replayer_after(interval->first - 1);
    for (int each = interval->first; each <= interval->last; ++each) {
      finish_replayed_frame(each);
      if (touches(passed_.add(machine).written, cells)) found = each;
    }
    if (found) return found;
    frame = interval->first - 1;
  }
}

void Timeline::require_in_view(Point pixel) const {
  if (Rect{0, 0, view_.width, view_.height}.contains(pixel)) return;
  throw Error(fmt::format("pixel {},{} is outside the {}x{} picture", pixel.x, pixel.y, view_.width,
                          view_.height));
}

Picture Timeline::picture(Layer layer) const { return picture_of(*playhead_, layer); }

Picture Timeline::picture_of(const Machine& machine, Layer layer) const {
  Picture picture;
  machine.draw(picture, layer);
  if (layer != Layer::screen || view_ == Rect{0, 0, picture.width, picture.height}) return picture;
  return crop(picture, view_);
}

std::vector<PixelCells> Timeline::pixel_cells(const Machine& machine) const {
  return machine.map_pixels(view_);
}

}  // namespace demoscope
