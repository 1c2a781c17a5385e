// What is on show: the exact timeline, or a preview while one settles. Playing and stepping are in
// player_transport.cpp.
#include "core/playback/player.hpp"

#include <algorithm>
#include <utility>

#include "core/playback/replayer.hpp"
#include "core/preview.hpp"
#include "core/stopwatch.hpp"

namespace demoscope {
namespace {

/// How long a gesture may run an exact replay before a job takes it over.
constexpr double kMoment = 0.008;
/// And how long it may stay within one frame.
constexpr double kLongMoment = 0.016;

bool seek_briefly(Timeline& timeline, Position position, bool may_break_off) {
  const Stopwatch waited;
  const GiveUp break_off = [&] { return waited.seconds() > kLongMoment; };
  return timeline.seek(
      position, [&] { return waited.seconds() > kMoment; }, may_break_off ? break_off : nullptr);
}

/// A pixel counts from the view's corner, which a crop moves.
void keep_pixels_in_place(std::vector<Breakpoint>& breakpoints, Rect before, Rect after) {
  for (Breakpoint& breakpoint : breakpoints) {
    if (auto* at = std::get_if<PixelBreak>(&breakpoint)) {
      at->pixel = {at->pixel.x + before.x - after.x, at->pixel.y + before.y - after.y};
    }
  }
}

}  // namespace

Player::Player(ProgramPtr program, Setup setup, Position position)
    : replayer_(std::make_unique<Replayer>()) {
  load(std::move(program), std::move(setup), position);
}

Player::~Player() = default;

void Player::never_block() {
  never_blocks_ = true;
  facts_ = std::make_unique<FrameFacts>(/*in_background=*/true);
}

void Player::load(ProgramPtr program, Setup setup, Position position) {
  auto timeline = std::make_unique<Timeline>(program, setup, Timeline::kFullHistory);
  program_ = std::move(program);
  setup_ = std::move(setup);
  position_ = std::max(position, Position{1, 0});
  last_frame_ = position_.frame;
  loop_.reset();
  breakpoints_.clear();
  quarry_.clear();
  timeline_.reset();
  preview_.reset();
  picture_ = {};
  steps_owed_ = 0;
  replaying_ = false;
  forget_frames();
  adopt(std::move(timeline));
  set_clock_from_position();
}

void Player::tweak(ProgramPtr program, Setup setup) {
  setup.events = setup_.events;
  auto timeline = std::make_unique<Timeline>(program, setup, Timeline::kFullHistory);
  program_ = std::move(program);
  setup_ = std::move(setup);
  keep_pixels_in_place(breakpoints_, view_, timeline->view());
  keep_pixels_in_place(quarry_, view_, timeline->view());
  replaying_ = true;
  forget_frames();
  // If the last replay is still on its way, this one is as long, and a drag need not wait for it.
  settling() ? hand_over(std::move(timeline)) : adopt(std::move(timeline));
}

void Player::adopt(std::unique_ptr<Timeline> timeline) {
  if (!seek_briefly(*timeline, position_, never_blocks_)) return hand_over(std::move(timeline));
  replayer_->abandon();
  timeline_ = std::move(timeline);
  view_ = timeline_->view();
  preview_.reset();
  if (std::exchange(replaying_, false)) timeline_->take_output();
  show();
}

void Player::hand_over(std::unique_ptr<Timeline> timeline) {
  view_ = timeline->view();
  if (timeline_) preview_ = std::make_unique<Preview>(*timeline_, never_blocks_);
  if (preview_) {
    preview_->retune(program_, setup_);
  } else if (timeline->broken_off()) {
    // A cold start would take as long over that frame.
    preview_ = std::make_unique<Preview>(*timeline, never_blocks_);
    preview_->move_to(position_);
  } else {
    preview_ = std::make_unique<Preview>(program_, setup_, position_, never_blocks_);
  }
  timeline_.reset();
  replayer_->start(std::move(timeline), position_);
  show();
}

bool Player::in_slow_frame() const { return preview_ && preview_->cut_short(); }

void Player::take_over_replay() {
  auto [timeline, target] = replayer_->take();
  if (!timeline) return;
  // A step past the frame's last came out as its end. Seeking it again would start the frame over.
  if (target == position_) position_ = timeline->position();
  adopt(std::move(timeline));
}

void Player::move_to(Position position) {
  position_ = std::max(position, Position{1, 0});
  if (settling()) {
    preview_->move_to(position_);
    replayer_->retarget(position_);
    show();
  } else {
    adopt(std::move(timeline_));
  }
}

void Player::show() {
  if (timeline_) {
    position_ = timeline_->position();
    add_output(output_, timeline_->take_output());
  }
  last_frame_ = std::max(last_frame_, position_.frame);
  ++revision_;
  if (in_slow_frame() && picture_.width == view_.width && picture_.height == view_.height) return;
  machine().draw(picture_, Layer::screen);
  if (view_ != Rect{0, 0, picture_.width, picture_.height}) picture_ = crop(picture_, view_);
}

void Player::record(EventKind kind, std::uint32_t target, std::int32_t value) {
  const Event event{position_, kind, target, value};
  add_event(setup_.events, event);
  if (timeline_) {
    timeline_->record(event);
  } else {
    preview_->machine().apply(event);
    replayer_->record(event);
  }
  last_frame_ = position_.frame;
  forget_frames();
  show();
}

void Player::forget_frames() {
  facts_->forget();
  ++generation_;
}

const Machine& Player::machine() const {
  return timeline_ ? timeline_->machine() : preview_->machine();
}

Position Player::position_shown() const {
  if (in_slow_frame()) return position_;
  // A preview has skipped frames, so it may misjudge a picture's age.
  return std::max(machine().position_shown(), Position{1, 0});
}

const FrameTrace* Player::trace() {
  const FrameFacts::Steps* steps = facts_->steps(timeline(), position_shown().frame);
  return steps ? &steps->trace : nullptr;
}

const Step* Player::current_step() {
  const FrameTrace* whole = position_.whole() || position_.step == 0 ? nullptr : trace();
  if (!whole || whole->frame != position_.frame || position_.step > std::ssize(whole->steps))
    return nullptr;
  return &whole->steps[position_.step - 1];
}

const StepAccesses* Player::current_accesses() {
  if (position_.whole() || position_.step == 0) return nullptr;
  return facts_->accesses(timeline(), position_);
}

std::string Player::take_output() { return std::exchange(output_, {}); }

}  // namespace demoscope
