#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "core/inspect/grid.hpp"
#include "panels/player/beam_view.hpp"
#include "panels/player/effect_input.hpp"
#include "panels/player/painted_view.hpp"
#include "panels/player/picture_decorations.hpp"
#include "panels/player/player_panels.hpp"
#include "widgets/breakpoint_menu.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"
#include "window/query.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kGridSetting = "picture.grid";
constexpr const char* kCrtSetting = "picture.crt";
constexpr Shortcut kGridKey{Key{'G'}};
constexpr Shortcut kOverlayKey{Key{'O'}};
constexpr Shortcut kBeamKey{Key{'E'}};
constexpr Shortcut kInputKey{Key{'I'}};
constexpr Shortcut kWholeScreenKey{Key{'F'}};
constexpr Shortcut kFitKey{Key{'0'}};

/// In the order of `Overlay`.
constexpr std::array kOverlayTitles{"No overlay", "Drawn this frame", "Overdraw",
                                    "Age of each pixel", "Beam map"};

void toggle_flag(Context& context, const char* setting) {
  context.set_flag(setting, !context.flag(setting));
}

bool has_crop(Context& context) { return context.document().outline().crop.has_value(); }
bool shows_whole_screen(Context& context) { return context.document().setup().view == View::full; }

void toggle_whole_screen(Context& context) {
  Setup setup = context.document().setup();
  setup.view = shows_whole_screen(context) ? View::crop : View::full;
  context.document().set_setup(std::move(setup));
}

bool has_beam(Context& context) { return context.traits().has_beam; }
bool shows_beam(Context& context) { return context.overlay == Overlay::beam; }
void toggle_beam(Context& context) {
  context.overlay = shows_beam(context) ? Overlay::none : Overlay::beam;
}

void overlay_menu_items(Context& context) {
  for (int index = 0; index < overlay_count(context.traits()); ++index) {
    const auto overlay = Overlay(index);
    if (ImGui::MenuItem(kOverlayTitles[index], nullptr, overlay == context.overlay)) {
      context.overlay = overlay;
    }
    name_item(kOverlayTitles[index]);
  }
}

/// At full speed it would only flicker.
void say_if_held(const Player& player, float width) {
  if (!player.machine().report().held || player.settling()) return;
  if (player.playing() && player.speed() >= 1) return;
  fitted_label(fmt::format("  Holding frame {}", player.position_shown().frame), width,
               theme::kChanged);
  tooltip(
      "That frame's picture stays up for as long as it would take the real machine to draw.\n"
      "The steps, costs and highlights are that frame's.");
  ImGui::SameLine();
}

class PicturePanel final : public Panel {
 public:
  PicturePanel() : Panel({.title = "Picture", .dock = Dock::centre, .padded = false}) {}

  Viewport& viewport() { return viewport_; }
  EffectInput& input() { return input_; }

  void forget_effect(Context& /*context*/) override { viewport_.fit(); }

  void update(Context& context) override {
    // A pixel counts from the view's corner, so in another view it would be another pixel.
    if (std::exchange(view_, context.player().view()) != context.player().view()) {
      context.pointing.selected_pixel.reset();
    }
    if (shows_beam(context) && !has_beam(context)) context.overlay = Overlay::none;
    input_.update(context);
    hovered_.reset();
  }

  void draw_tools(Context& context) override {
    const float buttons = icon_buttons_width(6 + int(has_crop(context)) + int(has_beam(context)));
    say_if_held(context.player(), ImGui::GetContentRegionAvail().x - buttons - px(8));
    align_right(buttons);
    if (has_crop(context)) {
      if (icon_button(icon::kCrop, "Crop, or the whole screen", kWholeScreenKey,
                      !shows_whole_screen(context))) {
        toggle_whole_screen(context);
      }
      ImGui::SameLine();
    }
    if (icon_button(icon::kExpand, "Zoom to fit", kFitKey)) viewport_.fit();
    ImGui::SameLine();
    painted_.draw_chooser(context);
    ImGui::SameLine();
    if (has_beam(context)) {
      if (icon_button(icon::kMap, "Map of the beam", kBeamKey, shows_beam(context))) {
        toggle_beam(context);
      }
      ImGui::SameLine();
    }
    if (icon_button(icon::kEye, "Overlays", kOverlayKey,
                    context.overlay != Overlay::none && !shows_beam(context))) {
      ImGui::OpenPopup("overlays");
    }
    ImGui::SameLine();
    if (icon_button(icon::kGrid, "Pixel and cell grid", kGridKey, context.flag(kGridSetting))) {
      toggle_flag(context, kGridSetting);
    }
    ImGui::SameLine();
    if (icon_button(icon::kScreen, "CRT look", {}, context.flag(kCrtSetting))) {
      toggle_flag(context, kCrtSetting);
    }
    ImGui::SameLine();
    if (icon_button(icon::kGamepad, "Send input to the effect", kInputKey, input_.on())) {
      input_.toggle();
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(12, 7));
    if (ImGui::BeginPopup("overlays")) {
      overlay_menu_items(context);
      ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
  }

  void draw(Context& context) override {
    const Painting* painting = painted_.update(context);
    const Picture& picture = painting ? painting->picture : context.player().picture();
    const bool has_key = !context.document().effect().painted.empty();
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const bool mapped = beam_.update(context);
    const float map_foot = mapped ? BeamView::foot_height() : 0;
    const float foot = has_key ? PaintedView::key_height() : mapped ? 0 : px(24);
    const ImVec2 max = min + ImGui::GetContentRegionAvail() - ImVec2(0, map_foot + foot);
    if (max.y <= min.y || picture.pixels.empty()) return;
    texture_.upload(picture);
    viewport_.place(mapped ? min + BeamView::rulers() : min, max,
                    vec(picture.width, picture.height), beam_.area());

    ImGui::PushClipRect(min, max, true);
    invisible_button("canvas", max - min, true);
    claim_wheel();
    if (input_.on()) {
      send_mouse(context);
    } else {
      follow_mouse(context);
    }
    draw_picture(context);
    if (mapped) beam_.draw_map(context, viewport_);
    draw_on_top(context);
    ImGui::PopClipRect();
    draw_pixel_menu(context);

    if (mapped) beam_.draw_foot(context, viewport_, {min.x, max.y}, max.x - min.x);
    if (foot == 0) return;
    ImGui::SetCursorScreenPos(ImVec2(min.x, max.y + map_foot) + px(10, 5));
    if (has_key) {
      painted_.draw_key(context, painting ? pixel_in_question(context) : std::nullopt);
    } else {
      draw_footer(context);
    }
  }

 private:
  [[nodiscard]] std::optional<Point> pixel_in_question(const Context& context) const {
    return hovered_ ? hovered_ : context.pointing.selected_pixel;
  }

  void send_mouse(Context& context) {
    const auto pixel = viewport_.pixel_at(ImGui::GetMousePos());
    if (!pixel || !ImGui::IsItemHovered() || !context.traits().has_mouse) return;
    const Rect view = context.player().view();
    input_.point_at({view.x + pixel->x, view.y + pixel->y});
  }

  void follow_mouse(Context& context) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated()) panned_ = false;
    if (ImGui::IsItemActive() && (ImGui::IsMouseDragging(0, px(4)) || ImGui::IsMouseDown(2))) {
      viewport_.pan_by(io.MouseDelta);
      panned_ = true;
    }
    if (!ImGui::IsItemHovered()) return;
    // A touchpad sends fractions of a notch.
    wheel_ += io.MouseWheel;
    if (const int notches = int(wheel_); notches != 0) {
      viewport_.zoom_by(notches, io.MousePos);
      wheel_ = 0;
    }
    const bool clicked = ImGui::IsItemDeactivated() && !panned_;
    if (shows_beam(context)) return beam_.point_at_map(context, viewport_, clicked);
    hovered_ = viewport_.pixel_at(io.MousePos);
    if (!clicked) return;
    context.pointing.selected_pixel = hovered_;
    if (!hovered_) return;
    if (ImGui::IsMouseReleased(1)) {
      ImGui::OpenPopup("pixel");
    } else {
      context.show_panel("Pixel");
    }
  }

  static void draw_pixel_menu(Context& context) {
    if (!ImGui::BeginPopup("pixel")) return;
    if (const auto pixel = context.pointing.selected_pixel) {
      breakpoint_menu_items(context.player(), PixelBreak{*pixel}, "this pixel");
    }
    ImGui::EndPopup();
  }

  void draw_picture(Context& context) {
    PictureLook look{.grid = context.flag(kGridSetting),
                     .grid_origin = grid_origin(context.traits(), context.player().view()),
                     .crt = context.flag(kCrtSetting)};
    const PictureLook plain = look;
    if (update_levels(context)) look.tints = tints_of(context.overlay);
    apply_masks(context.marks, look);
    texture_.draw(viewport_.min(), viewport_.max(), look);
    if (context.marks.scanned) dim_all_but(*context.marks.scanned);
    name_area("Picture", viewport_.min(), viewport_.max());
    ImGui::GetWindowDrawList()->AddRect(viewport_.min() - ImVec2(1, 1),
                                        viewport_.max() + ImVec2(1, 1),
                                        input_.on() ? theme::kGood : theme::kBorder);
    if (context.marks.comparison != nullptr) draw_wipe(*context.marks.comparison, plain);
  }

  void dim_all_but(Scanned scanned) const {
    constexpr ImU32 kVeil = faded(IM_COL32_BLACK, 0.62F);
    ImDrawList* list = ImGui::GetWindowDrawList();
    const ImVec2 min = viewport_.min();
    const ImVec2 max = viewport_.max();
    const float next_row = viewport_.on_screen({0, scanned.next.y + 1}).y;
    const ImVec2 frame_end{max.x, viewport_.on_screen({0, scanned.first_row}).y};
    list->PushClipRect(min, max, true);
    list->AddRectFilled(viewport_.on_screen(scanned.next), {max.x, next_row}, kVeil);
    if (scanned.next.y < scanned.first_row) {
      list->AddRectFilled({min.x, next_row}, frame_end, kVeil);
    } else {
      list->AddRectFilled({min.x, next_row}, max, kVeil);
      list->AddRectFilled(min, frame_end, kVeil);
    }
    list->PopClipRect();
  }

  /// False if there is no overlay to show, as while settling.
  bool update_levels(Context& context) {
    Player& player = context.player();
    const Overlay overlay = context.overlay;
    if (overlay == Overlay::none || shows_beam(context)) return false;
    if (player.settling() && !player.in_slow_frame()) return false;
    if (std::exchange(tracked_generation_, player.generation()) != player.generation())
      tracker_ = std::make_shared<OverlayTracker>();
    const bool come = levels_.update(context, {player.revision(), overlay},
                                     [tracker = tracker_, overlay](Timeline& timeline) {
                                       return tracker->levels(timeline, overlay);
                                     });
    const bool fit = levels_.answer().size() == texture_.picture().pixels.size();
    if (come && fit) texture_.set_levels(levels_.answer());
    return fit && levels_.key()->second == overlay;
  }

  void apply_masks(const PictureMarks& marks, PictureLook& look) {
    const std::size_t count = texture_.picture().pixels.size();
    const bool outlines = marks.outlined.size() == count;
    look.dim_unlit = marks.lit.size() == count;
    look.marks = look.dim_unlit || outlines;
    if (!look.marks) return;
    PixelMask combined(count);
    for (std::size_t index = 0; index < count; ++index) {
      if (look.dim_unlit && marks.lit[index] != 0) combined[index] |= kLit;
      if (outlines && marks.outlined[index] != 0) combined[index] |= kOutlined;
    }
    texture_.set_marks(combined);
  }

  void draw_wipe(const Picture& comparison, const PictureLook& look) {
    const ImVec2 min = viewport_.min();
    const ImVec2 max = viewport_.max();
    const float top = std::max(min.y, viewport_.box_min().y);
    const float bottom = std::min(max.y, viewport_.box_max().y);
    const float left = std::max(min.x, viewport_.box_min().x);
    const float width = std::min(max.x, viewport_.box_max().x) - left;
    const float x = std::round(left + wipe_ * width);
    comparison_.upload(comparison);
    ImGui::PushClipRect(min, {x, max.y}, true);
    comparison_.draw(min, max, look);
    ImGui::PopClipRect();

    ImGui::SetCursorScreenPos({x - px(8), top});
    invisible_button("wipe", {px(16), bottom - top});
    name_item("Wipe");
    if (ImGui::IsItemActive())
      wipe_ = std::clamp((ImGui::GetMousePos().x - left) / width, 0.0F, 1.0F);
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
      ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled({x - px(1), top}, {x + px(1), bottom}, theme::kAccent);
    list->AddCircleFilled({x, (top + bottom) / 2}, px(7), theme::kAccent);
    draw_badge("A", theme::kText, {x - px(6), bottom - px(6)}, {1, 1});
    draw_badge("B", theme::kText, {x + px(6), bottom - px(6)}, {0, 1});
  }

  void draw_on_top(Context& context) {
    for (const Marker& marker : context.marks.markers) draw_marker(viewport_, marker);
    if (const auto pixel = context.pointing.selected_pixel) {
      draw_marker(viewport_, {{pixel->x, pixel->y, 1, 1}, theme::kAccent});
    }
    if (hovered_) draw_loupe(viewport_, texture_, *hovered_);
    draw_settling_badge(context);
    if (const auto problem = context.problem()) draw_problem(context, viewport_, *problem);
  }

  /// Most replays are over at once, and a badge for each would only flicker.
  void draw_settling_badge(Context& context) {
    constexpr double kPatience = 0.1;
    const Player& player = context.player();
    const auto badge = [&](const char* text) {
      draw_badge(
          fmt::format("{}  {}", icon::kHourglass, text), theme::kChanged,
          {(viewport_.box_min().x + viewport_.box_max().x) / 2, viewport_.box_min().y + px(10)},
          {0.5F, 0});
    };
    if (!player.settling() && !context.session.behind()) {
      settling_since_.reset();
      if (context.longest_wait > 3 * kPatience && !player.playing()) badge("Replaying…");
      return;
    }
    if (!settling_since_) settling_since_ = ImGui::GetTime();
    if (ImGui::GetTime() - *settling_since_ < kPatience) {
      context.redraw_in(kPatience);
      return;
    }
    badge(!player.settling()       ? "Compiling…"
          : player.in_slow_frame() ? "Running a slow frame…"
                                   : "Preview, settling…");
  }

  void draw_footer(Context& context) {
    const FontScope font(Font::small);
    const Picture& picture = texture_.picture();
    const auto pixel = pixel_in_question(context);
    if (context.overlay != Overlay::none) {
      draw_legend(context.overlay);
    } else if (pixel && !input_.on()) {
      draw_pixel_readout(context.traits().colours, picture, *pixel);
    } else {
      label(input_.on() ? input_hint(context.traits()) : "Click a pixel to see where it came from",
            input_.on() ? theme::kGood : theme::kFaintText);
      ImGui::SameLine();
    }
    const std::string size =
        fmt::format("{} × {}  at {:.2g}×", picture.width, picture.height, viewport_.zoom());
    const float width = text_size(size).x + px(10);
    const bool fits = ImGui::GetContentRegionAvail().x >= width;
    align_right(width);
    label(fits ? size : "", theme::kFaintText);
  }

  PictureTexture texture_;
  PictureTexture comparison_;
  Rect view_;
  Viewport viewport_;
  PaintedView painted_;
  BeamView beam_;
  EffectInput input_;
  std::shared_ptr<OverlayTracker> tracker_;  ///< Only questions use it.
  std::uint64_t tracked_generation_ = 0;
  /// By the player's revision, and which overlay.
  Query<std::pair<std::uint64_t, Overlay>, std::vector<std::uint8_t>> levels_{Cadence::tracking};
  std::optional<Point> hovered_;
  std::optional<double> settling_since_;
  float wipe_ = 0.5F;
  float wheel_ = 0;
  bool panned_ = false;
};

Command flag_command(const char* name, Shortcut shortcut, const char* setting) {
  return {Menu::view, name,
          shortcut,   [setting](Context& context) { toggle_flag(context, setting); },
          {},         [setting](Context& context) { return context.flag(setting); }};
}

}  // namespace

void register_picture(Registry& registry) {
  auto& panel = registry.add_panel<PicturePanel>();
  Viewport& viewport = panel.viewport();
  EffectInput& input = panel.input();
  registry.add_command({Menu::view, "Zoom in", {Key{'='}}, [&](Context&) { viewport.zoom_by(1); }});
  registry.add_command({Menu::none, "Zoom in", {Key{'+'}}, [&](Context&) { viewport.zoom_by(1); }});
  registry.add_command(
      {Menu::view, "Zoom out", {Key{'-'}}, [&](Context&) { viewport.zoom_by(-1); }});
  registry.add_command({Menu::view, "Zoom to fit", kFitKey, [&](Context&) { viewport.fit(); }});
  registry.add_command({Menu::view, "Whole screen", kWholeScreenKey, toggle_whole_screen, has_crop,
                        shows_whole_screen});
  registry.add_command(
      {.menu = Menu::view, .name = "Overlay", .starts_group = true, .submenu = overlay_menu_items});
  registry.add_command({Menu::view, "Next overlay", kOverlayKey, [](Context& context) {
                          context.overlay =
                              Overlay((int(context.overlay) + 1) % overlay_count(context.traits()));
                        }});
  registry.add_command(
      {Menu::view, "Map of the beam", kBeamKey, toggle_beam, has_beam, shows_beam});
  registry.add_command(flag_command("Pixel and cell grid", kGridKey, kGridSetting));
  registry.add_command(flag_command("CRT look", {}, kCrtSetting));
  registry.add_command({Menu::effect,
                        "Send input to the effect",
                        kInputKey,
                        [&](Context&) { input.toggle(); },
                        {},
                        [&](Context&) { return input.on(); }});
}

}  // namespace demoscope::app
