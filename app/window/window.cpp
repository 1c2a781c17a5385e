#include "window/window.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <limits>
#include <tuple>
#include <utility>

#include "library/recovery.hpp"
#include "platform/environment.hpp"
#include "platform/signals.hpp"
#include "widgets/controls.hpp"
#include "window/preferences.hpp"
#include "window/printer.hpp"
#include "window/shell.hpp"
#include "window/state_dump.hpp"

namespace demoscope::app {
namespace {

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Decides when to draw. An untouched, paused window draws nothing.
class FramePacer {
 public:
  /// Dear ImGui takes a few frames to settle a layout, and a tooltip comes later still.
  void after_input(double now) {
    frames_owed_ = kSettlingFrames;
    tooltip_due_ = now + kTooltipDelay + 0.05;
  }
  void after_change(bool playing) { frames_owed_ = std::max(frames_owed_, playing ? 1 : 2); }
  void after_frame(double began, std::optional<double> wanted_in) {
    frames_owed_ = std::max(frames_owed_ - 1, 0);
    if (began >= tooltip_due_) {
      tooltip_due_ = kNever;
      frames_owed_ = std::max(frames_owed_, 1);
    }
    last_frame_ = began;
    wanted_at_ = began + wanted_in.value_or(kNever);
  }

  [[nodiscard]] double earliest_frame() const { return last_frame_ + kShortestFrame; }
  [[nodiscard]] double next_frame() const {
    return std::max(frames_owed_ > 0 ? 0 : std::min(wanted_at_, tooltip_due_), earliest_frame());
  }

 private:
  static constexpr int kSettlingFrames = 3;
  static constexpr double kNever = std::numeric_limits<double>::infinity();
  /// For displays that do not wait for the monitor.
  static constexpr double kShortestFrame = 1.0 / 125;

  int frames_owed_ = kSettlingFrames;
  double last_frame_ = 0;
  double wanted_at_ = kNever;
  double tooltip_due_ = kNever;
};

std::optional<Point> kept_window_size(const Context& context) {
  const Point size{context.number("window.width", 0), context.number("window.height", 0)};
  return size.x > 0 ? std::optional(size) : std::nullopt;
}

class MainLoop {
 public:
  MainLoop(Context& context, Preferences& preferences, Recovery& recovery)
      : context_(context),
        preferences_(preferences),
        recovery_(recovery),
        platform_(kept_window_size(context)),
        shell_(platform_, context) {}

  void run() {
    last_update_ = seconds_now();
    while (!may_quit()) {
      update_session();
      if (platform_.input().pending()) pacer_.after_input(seconds_now());
      if (seconds_now() >= pacer_.next_frame()) draw();
      if (seconds_now() >= next_chores_) do_chores();
      Platform::wait(wake_time() - seconds_now());
    }
    do_chores();
    // A job may have a slow frame to finish.
    platform_.hide();
  }

 private:
  /// Also how often a source file is checked for a change.
  static constexpr double kChoreInterval = 0.4;

  bool may_quit() {
    // Nobody is there to answer a question after a signal.
    if (stop_requested()) platform_.close();
    if (!platform_.closing() || quit_anyway_) return quit_anyway_;
    try {
      recovery_.flush(context_.session);
      return true;
    } catch (const Error& error) {
      if (stop_requested()) throw;
      platform_.stay_open();
      context_.question.ask(
          {"Your work cannot be kept",
           fmt::format("{}\n\nQuitting now loses your unsaved edits and tweaks. To keep them, free "
                       "some space, or save the source or a preset somewhere else.",
                       error.what()),
           "Quit anyway", [this] { quit_anyway_ = true; }});
      pacer_.after_input(seconds_now());
      return false;
    }
  }

  void update_session() {
    const double now = seconds_now();
    const double elapsed = now - std::exchange(last_update_, now);
    Player& player = context_.player();
    // Time spent paused is not time to play.
    context_.session.update(was_playing_ ? elapsed : 0);
    was_playing_ = player.playing();

    const std::tuple revisions{player.revision(), context_.document().revision(),
                               context_.session.behind()};
    bool changed = std::exchange(revisions_, revisions) != revisions;
    for (std::string& notice : context_.session.take_notices()) {
      context_.notices.tell(std::move(notice));
      changed = true;
    }
    if (changed) pacer_.after_change(player.playing());
    std::string output = player.take_output();
    printer_.print(output);
    if (!platform_.minimised()) add_output(context_.printed, std::move(output));
  }

  void draw() {
    const double began = seconds_now();
    if (!platform_.minimised() || platform_.input().pending()) shell_.draw();
    if (platform_.input().holding()) context_.redraw_in(1.0 / 30);
    const std::optional<double> wanted_in = context_.take_redraw_request();
    pacer_.after_frame(began, wanted_in);
    write_layout_dump(context_, platform_.input(), /*more_to_draw=*/wanted_in.has_value());
  }

  void do_chores() {
    next_chores_ = seconds_now() + kChoreInterval;
    if (platform_.input().holding() && !platform_.closing()) return;
    // Until the user resizes it, the window goes on suiting itself to the monitor.
    if (const Point size = platform_.size(); size != first_size_) {
      context_.set_number("window.width", size.x);
      context_.set_number("window.height", size.y);
      first_size_ = {};
    }
    context_.set_flag("window.paused", !context_.player().playing());
    const bool kept_session = context_.attempt([&] { recovery_.keep(context_.session); });
    const bool kept_layout = context_.attempt([&] { preferences_.keep(context_); });
    if (!kept_session || !kept_layout) pacer_.after_change(false);
  }

  [[nodiscard]] double wake_time() {
    if (platform_.input().pending()) return pacer_.earliest_frame();
    double wake = std::min(pacer_.next_frame(), next_chores_);
    if (const auto due = context_.session.seconds_until_due()) {
      wake = std::min(wake, std::max(last_update_ + *due, pacer_.earliest_frame()));
    }
    return wake;
  }

  Context& context_;
  Preferences& preferences_;
  Recovery& recovery_;
  Printer printer_;
  Platform platform_;
  Shell shell_;
  Point first_size_ = platform_.size();
  FramePacer pacer_;
  std::tuple<std::uint64_t, std::uint64_t, bool> revisions_;
  double last_update_ = 0;
  double next_chores_ = 0;
  bool was_playing_ = false;
  bool quit_anyway_ = false;
};

}  // namespace

void run_window(WindowOptions options) {
  catch_stop_signals();
  tune_for_a_window();
  Recovery recovery;
  const Started first = recovery.start({std::move(options.effect), std::move(options.adjust)});
  Preferences preferences;
  first.session->never_block();
  Context context(*first.session);
  preferences.load(context);
  for (const std::string& notice : first.notices) context.notices.tell(notice);
  for (const std::string& problem : first.problems) context.notices.error(problem);
  if (const auto& path = context.document().effect().path; !path.empty()) context.remember(path);

  Player& player = context.player();
  if (options.frame) player.seek({*options.frame});
  const bool was_paused =
      first.restored ? context.flag("window.paused") : !player.position().whole();
  if (!options.paused && !was_paused) player.play();
  MainLoop(context, preferences, recovery).run();
}

}  // namespace demoscope::app
