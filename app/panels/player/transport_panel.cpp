#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/inspect/loops.hpp"
#include "core/playback/paces.hpp"
#include "core/text.hpp"
#include "panels/player/player_panels.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"
#include "widgets/value_fields.hpp"

namespace demoscope::app {
namespace {

/// A playback command and its button.
struct TransportAction {
  const char* icon;
  const char* name;
  Shortcut shortcut;
  void (*run)(Context&);
};

bool plays(const Player& player, Direction direction) {
  return player.playing() && player.direction() == direction;
}

void toggle_loop(Context& context) {
  Player& player = context.player();
  if (player.loop()) {
    player.set_loop({});
    return;
  }
  // The last two seconds, or the next if there are not yet that many.
  const int length = int(2 * player.machine().frames_per_second());
  const int last = std::max(player.position().frame, length);
  player.set_loop(FrameRange{last - length + 1, last});
}

void run_to_next_turn(Context& context) {
  context.errands.go_where(
      context, [](Timeline& timeline) { return next_turn(timeline, timeline.position()); });
}

constexpr TransportAction kRestart{
    icon::kToStart, "Restart", {Key::home}, [](Context& context) { context.player().restart(); }};
constexpr TransportAction kFrameBack{
    icon::kStepBack, "Frame back", {Key{','}}, [](Context& context) {
      context.player().step_frame(Direction::backward);
    }};
constexpr TransportAction kStepBack{
    icon::kLeft, "Step back", {Key{','}, kShift}, [](Context& context) {
      context.player().step(Direction::backward);
    }};
constexpr TransportAction kReverse{
    icon::kBackward, "Play backwards", {Key{'R'}}, [](Context& context) {
      plays(context.player(), Direction::backward) ? context.player().pause()
                                                   : context.player().play(Direction::backward);
    }};
constexpr TransportAction kPlay{icon::kPlay, "Play or pause", {Key::space}, [](Context& context) {
                                  context.player().playing() ? context.player().pause()
                                                             : context.player().play();
                                }};
constexpr TransportAction kStepOn{
    icon::kRight, "Step forward", {Key{'.'}, kShift}, [](Context& context) {
      context.player().step(Direction::forward);
    }};
constexpr TransportAction kFrameOn{
    icon::kStepForward, "Frame forward", {Key{'.'}}, [](Context& context) {
      context.player().step_frame(Direction::forward);
    }};
constexpr TransportAction kNextTurn{
    icon::kLevelDown, "Next turn of the loop", {Key{'/'}}, run_to_next_turn};
constexpr TransportAction kSlower{icon::kMinus, "Slower", {Key{'['}}, [](Context& context) {
                                    change_pace(context.player(), Direction::backward);
                                  }};
constexpr TransportAction kFaster{icon::kPlus, "Faster", {Key{']'}}, [](Context& context) {
                                    change_pace(context.player(), Direction::forward);
                                  }};
constexpr TransportAction kLoop{icon::kLoop, "Loop", {Key{'L'}}, toggle_loop};
constexpr TransportAction kSkipWaits{
    icon::kOver, "Skip wait loops", {}, [](Context& context) {
      context.player().set_skip_waits(!context.player().skip_waits());
    }};

void action_button(Context& context, const TransportAction& action, bool on = false) {
  if (icon_button(action.icon, action.name, action.shortcut, on)) action.run(context);
  ImGui::SameLine(0, px(2));
}

void play_button(Context& context) {
  const Player& player = context.player();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  ImGui::PushStyleColor(ImGuiCol_Button, faded(theme::kAccent, 0.88F));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme::kAccent);
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kWell);
  const std::string text = fmt::format("{}###play", player.playing() ? icon::kPause : icon::kPlay);
  if (ImGui::Button(text.c_str(), {px(44), 0})) kPlay.run(context);
  ImGui::PopStyleColor(3);
  ImGui::PopStyleVar();
  name_item(kPlay.name);
  tooltip(kPlay.name, kPlay.shortcut);
  ImGui::SameLine(0, px(2));
}

void speed_combo(Player& player) {
  int stage = nearest_pace(player);
  ImGui::SetNextItemWidth(px(player.steps_per_second() ? 104 : 68));
  if (combo("##Speed", stage, pace_names())) set_pace(player, stage);
  tooltip(
      "Speed. Below 1×, each frame is drawn step by step, down to one step a second. [ is slower "
      "and ] is faster.");
}

bool cpu_is_unlimited(Context& context) {
  return context.document().setup().cpu == CpuMode::unlimited;
}

bool has_cpu_limit(Context& context) { return context.traits().has_cpu_limit; }

void toggle_cpu_limit(Context& context) {
  Setup setup = context.document().setup();
  setup.cpu = cpu_is_unlimited(context) ? CpuMode::console : CpuMode::unlimited;
  context.document().set_setup(std::move(setup));
}

void cpu_meter(Context& context) {
  const float switch_width = has_cpu_limit(context) ? ImGui::GetFrameHeight() + px(2) : 0;
  const float width = std::min(px(110), ImGui::GetContentRegionAvail().x - switch_width);
  if (width < px(70)) {
    ImGui::NewLine();
    return;
  }
  align_right(width + switch_width);
  const double load = context.player().machine().report().load;
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  // A cart that never flips stops just past its budget, which is no cause for a warning.
  const ImU32 colour = load > 1.02 ? theme::kChanged : theme::kGood;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(min, max, theme::kWell, px(4));
  list->AddRectFilled(min, {min.x + width * float(std::min(load, 1.0)), max.y},
                      faded(colour, 0.22F), px(4));
  draw_text(min + ImGui::GetStyle().FramePadding, theme::kText,
            fmt::format("CPU {:.0f}%", load * 100));
  tooltip("How much of a frame's time this picture has taken on the real machine");
  if (!has_cpu_limit(context)) return;
  ImGui::SameLine(0, px(2));
  if (icon_button(icon::kBolt, "Lift the CPU limit", {}, cpu_is_unlimited(context))) {
    toggle_cpu_limit(context);
  }
}

/// A track from `low` to `high`, as the last item.
struct Track {
  int low = 0;
  int high = 1;

  [[nodiscard]] static float left() { return ImGui::GetItemRectMin().x + px(6); }
  [[nodiscard]] static float width() { return std::max(ImGui::GetItemRectSize().x - px(12), 1.0F); }
  [[nodiscard]] float x_of(int value) const {
    const double share = double(value - low) / std::max(high - low, 1);
    return left() + width() * float(std::clamp(share, 0.0, 1.0));
  }
  [[nodiscard]] int under_mouse() const {
    const float share = std::clamp((ImGui::GetMousePos().x - left()) / width(), 0.0F, 1.0F);
    return low + int(std::lround(double(share) * (high - low)));
  }
  void band(int from, int to, float thickness, ImU32 colour) const {
    const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    ImGui::GetWindowDrawList()->AddRectFilled({x_of(from) - px(1), y - thickness / 2},
                                              {x_of(to) + px(1), y + thickness / 2}, colour, px(2));
  }
  void playhead(int value) const {
    band(low, value, px(4), theme::kAccent);
    const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2;
    const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImGui::GetWindowDrawList()->AddCircleFilled({x_of(value), y}, px(hot ? 7 : 6), theme::kText);
  }
};

/// The name, a field for the number, and the bar's item. Returns a number that was typed.
std::optional<int> scrub_row(Context& context, const char* name, int value, int total) {
  form_row(name, px(48));
  ImGui::SetNextItemWidth(px(62));
  const auto typed = typed_field(fmt::format("##{}", name).c_str(), std::to_string(value));
  name_item(fmt::format("{} number", name));
  ImGui::SameLine();
  const float total_width = px(58);
  const float width = ImGui::GetContentRegionAvail().x - total_width;
  invisible_button(name, {width, ImGui::GetFrameHeight()});
  name_item(name);
  const std::string end = std::to_string(total);
  const ImVec2 corner{ImGui::GetItemRectMax().x + total_width - text_size(end).x,
                      ImGui::GetItemRectMin().y + ImGui::GetStyle().FramePadding.y};
  draw_text(corner, theme::kDimText, end);
  if (!typed) return std::nullopt;

  constexpr std::size_t kMostDigits = 9;
  const std::string_view digits = trim(*typed);
  const auto number = digits.size() <= kMostDigits ? kWholeNumbers.parse(digits) : std::nullopt;
  if (!number)
    context.notices.error(fmt::format("{} takes a whole number, not '{}'", name, *typed));
  return number;
}

class TransportPanel final : public Panel {
 public:
  TransportPanel() : Panel({"Transport", Dock::transport}) {}

  void draw(Context& context) override {
    draw_buttons(context);
    draw_frames(context);
    draw_steps(context);
  }

 private:
  static void draw_buttons(Context& context) {
    Player& player = context.player();
    action_button(context, kRestart);
    action_button(context, kReverse, plays(player, Direction::backward));
    action_button(context, kFrameBack);
    action_button(context, kStepBack);
    play_button(context);
    action_button(context, kStepOn);
    action_button(context, kNextTurn);
    action_button(context, kFrameOn);
    ImGui::SameLine(0, px(12));
    speed_combo(player);
    ImGui::SameLine(0, px(6));
    action_button(context, kLoop, player.loop().has_value());
    if (context.traits().has_wait_loops) action_button(context, kSkipWaits, player.skip_waits());
    cpu_meter(context);
  }

  void draw_frames(Context& context) {
    Player& player = context.player();
    const auto loop = player.loop();
    const int frame = player.position().frame;
    // The bar grows in jumps, so that it does not creep under the mouse.
    if (!ImGui::IsAnyMouseDown()) {
      const int needed = std::max({player.last_frame(), frame, loop ? loop->last : 0});
      for (frames_shown_ = 300; frames_shown_ < needed;) frames_shown_ *= 2;
    }
    const Track track{1, frames_shown_};
    if (const auto typed = scrub_row(context, "Frame", frame, track.high)) {
      player.pause();
      player.seek({std::max(*typed, 1)});
    }
    if (ImGui::IsItemActive()) drag_frames(player, track);
    track.band(track.low, track.high, px(4), theme::kControl);
    track.band(track.low, player.last_frame(), px(4), theme::kFaintText);
    if (loop) track.band(loop->first, loop->last, px(16), faded(theme::kChanged, 0.35F));
    track.playhead(player.position().frame);
    tooltip(loop ? fmt::format("Looping frames {} to {}. Drag an end to move it.", loop->first,
                               loop->last)
                 : "Drag to scrub. Drag with the right button, or with Shift, to set a loop.");
  }

  void drag_frames(Player& player, const Track& track) {
    const int frame = track.under_mouse();
    if (ImGui::IsItemActivated()) loop_anchor_ = anchor_for_drag(player, track);
    if (loop_anchor_) {
      const FrameRange range{std::min(frame, *loop_anchor_), std::max(frame, *loop_anchor_)};
      player.set_loop(range.first < range.last ? std::optional(range) : std::nullopt);
      return;
    }
    player.pause();
    if (player.position() != Position{frame}) player.seek({frame});
  }

  /// The end of the loop that stays put, if this drag is to set the loop.
  static std::optional<int> anchor_for_drag(const Player& player, const Track& track) {
    if (ImGui::IsMouseDown(1) || ImGui::GetIO().KeyShift) return track.under_mouse();
    const auto grabs = [&](int frame) {
      return std::abs(track.x_of(frame) - ImGui::GetMousePos().x) <= px(4);
    };
    const auto loop = player.loop();
    if (!loop || grabs(player.position().frame)) return std::nullopt;
    if (grabs(loop->first)) return loop->last;
    return grabs(loop->last) ? std::optional(loop->first) : std::nullopt;
  }

  void draw_steps(Context& context) {
    Player& player = context.player();
    const Position position = player.position_shown();
    if (position.whole() && !player.in_slow_frame()) {
      const FrameReport report = player.machine().report();
      steps_in_frame_ = report.held ? report.held->steps : report.steps;
    } else if (const FrameTrace* trace = position.whole() ? nullptr : player.trace()) {
      steps_in_frame_ = int(trace->steps.size());
    }
    const Track track{0, steps_in_frame_};
    const int step = position.whole() ? track.high : position.step;
    auto wanted = scrub_row(context, "Step", step, track.high);
    if (ImGui::IsItemActive()) wanted = track.under_mouse();
    if (wanted) player.pause();
    if (wanted && *wanted != step) {
      player.seek({position.frame, *wanted >= track.high ? kWholeFrame : std::max(*wanted, 0)});
    }
    track.band(track.low, track.high, px(4), theme::kControl);
    track.playhead(step);
    tooltip(fmt::format("Drag through the {} of frame {}", context.traits().steps_noun,
                        position.frame));
  }

  int frames_shown_ = 1;
  int steps_in_frame_ = 0;  ///< The last known, which stands in while settling.
  std::optional<int> loop_anchor_;
};

Command playback_command(const TransportAction& action, bool starts_group = false) {
  return {.menu = Menu::playback,
          .name = action.name,
          .shortcut = action.shortcut,
          .run = action.run,
          .starts_group = starts_group};
}

}  // namespace

void register_transport(Registry& registry) {
  registry.add_panel<TransportPanel>();
  for (const auto* action : {&kPlay, &kReverse, &kRestart, &kFrameBack, &kFrameOn, &kStepBack,
                             &kStepOn, &kNextTurn, &kSlower, &kFaster}) {
    registry.add_command(playback_command(*action, action == &kFrameBack || action == &kSlower));
  }
  Command loop = playback_command(kLoop, true);
  loop.checked = [](Context& context) { return context.player().loop().has_value(); };
  registry.add_command(std::move(loop));
  Command skip = playback_command(kSkipWaits);
  skip.checked = [](Context& context) { return context.player().skip_waits(); };
  registry.add_command(std::move(skip));
  registry.add_command(
      {Menu::effect, "Lift the CPU limit", {}, toggle_cpu_limit, has_cpu_limit, cpu_is_unlimited});
}

}  // namespace demoscope::app
