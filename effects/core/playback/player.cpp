// What is on show: the exact timeline, or a preview while one settles. Playing and stepping are in
// player_transport.cpp.
#include "core/playback/player.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/playback/replayer.hpp"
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

/// For a timeline that has not reached the position of `basis`.
std::unique_ptr<Preview> preview_for(Timeline& late, Preview::Basis basis, bool hasty) {
  if (basis.program || !late.broken_off()) {
    return std::make_unique<Preview>(std::move(basis), late.program(), late.setup(), hasty);
  }
  // A cold start would take as long over that frame.
  auto preview = std::make_unique<Preview>(late, hasty);
  preview->move_to(basis.position);
  return preview;
}

/// Those that turn the one recording into the other, when they are recorded in order.
std::span<const Event> events_since(std::span<const Event> before, std::span<const Event> now) {
  return now.subspan(std::mismatch(now.begin(), now.end(), before.begin(), before.end()).first -
                     now.begin());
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
  finish_tweak(plan_tweak(std::move(program), std::move(setup))());
}

Preview::Basis Player::preview_basis() {
  if (timeline_) return Preview::basis_of(*timeline_);
  return preview_ ? preview_->basis() : Preview::Basis{position_};
}

std::function<Player::Tweaked()> Player::plan_tweak(ProgramPtr program, Setup setup) {
  setup.events = setup_.events;
  Preview::Basis basis = program == program_ ? preview_basis() : Preview::Basis{position_};
  // If the last replay is still on its way, this one is as long, and a drag need not wait for it.
  return [program = std::move(program), setup = std::move(setup), basis = std::move(basis),
          distant = settling(), hasty = never_blocks_]() -> Tweaked {
    auto timeline = std::make_unique<Timeline>(program, setup, Timeline::kFullHistory);
    if (!distant && seek_briefly(*timeline, basis.position, hasty)) return {std::move(timeline)};
    std::unique_ptr<Preview> preview = preview_for(*timeline, basis, hasty);
    return {std::move(timeline), std::move(preview)};
  };
}

void Player::finish_tweak(Tweaked tweaked) {
  auto& [timeline, preview] = tweaked;
  for (const Event& event : events_since(timeline->setup().events, setup_.events)) {
    timeline->record(event);
    if (preview) preview->machine().apply(event);
  }
  program_ = timeline->program();
  setup_ = timeline->setup();
  keep_pixels_in_place(breakpoints_, view_, timeline->view());
  keep_pixels_in_place(quarry_, view_, timeline->view());
  replaying_ = true;
  forget_frames();
  if (!preview) return adopt(std::move(timeline));
  if (preview->basis().position != position_) preview->move_to(position_);
  hand_over(std::move(timeline), std::move(preview));
}

void Player::adopt(std::unique_ptr<Timeline> timeline) {
  if (!seek_briefly(*timeline, position_, never_blocks_)) {
    std::unique_ptr<Preview> preview = preview_for(*timeline, preview_basis(), never_blocks_);
    return hand_over(std::move(timeline), std::move(preview));
  }
  replayer_->abandon();
  timeline_ = std::move(timeline);
  view_ = timeline_->view();
  preview_.reset();
  if (std::exchange(replaying_, false)) timeline_->take_output();
  show();
}

void Player::hand_over(std::unique_ptr<Timeline> timeline, std::unique_ptr<Preview> preview) {
  view_ = timeline->view();
  preview_ = std::move(preview);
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
