#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "core/jobs/job.hpp"
#include "library/catalogue.hpp"
#include "panels/player/player_panels.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"
#include "widgets/picture_texture.hpp"

namespace demoscope::app {
namespace {

/// A built-in effect at its defaults, run for long enough to fill the screen.
struct WarmEffect {
  std::string name;
  std::string description;
  std::shared_ptr<Timeline> timeline;
};

WarmEffect warm_up(const std::string& name) {
  constexpr int kWarmUpFrames = 30;
  const Effect effect = open_built_in(name);
  auto timeline = std::make_shared<Timeline>(effect.program, effect.setup, Timeline::kNoHistory);
  timeline->seek({kWarmUpFrames});
  return {name, effect.outline().title + "\n" + effect.outline().credit, std::move(timeline)};
}

/// A built-in effect, run small.
class Thumbnail {
 public:
  explicit Thumbnail(std::string name) : effect_{std::move(name)} {}

  [[nodiscard]] const std::string& name() const { return effect_.name; }
  [[nodiscard]] const std::string& description() const { return effect_.description; }
  [[nodiscard]] const PictureTexture& texture() const { return texture_; }
  [[nodiscard]] bool started() const { return effect_.timeline != nullptr; }

  void start(const WarmEffect& effect) {
    effect_ = effect;
    stale_ = true;
  }

  void pass_time(double seconds) {
    constexpr double kMostOwed = 4;
    if (!started()) return;
    frames_owed_ = std::min(
        frames_owed_ + seconds * effect_.timeline->machine().frames_per_second(), kMostOwed);
  }
  [[nodiscard]] bool has_work() const { return frames_owed_ >= 1; }

  void run_frame() {
    effect_.timeline->seek({effect_.timeline->position().frame + 1});
    frames_owed_ -= 1;
    stale_ = true;
  }

  void show_latest() {
    if (std::exchange(stale_, false)) texture_.upload(effect_.timeline->picture());
  }

 private:
  WarmEffect effect_;
  double frames_owed_ = 0;
  bool stale_ = false;
  PictureTexture texture_;
};

/// The first click brings its work back, and a second gives the effect as it was written.
void open_from_gallery(Context& context, const std::string& name) {
  context.attempt([&] {
    Effect effect = open_built_in(name);
    if (!is_same_effect(effect, context.document().effect()))
      return context.open(std::move(effect));
    context.session.set_work_aside();
    context.play_opened();
  });
  context.overlay = Overlay::none;
}

class GalleryPanel final : public Panel {
 public:
  GalleryPanel() : Panel({"Effects", Dock::left_top}) {
    for (std::string& name : built_in_names()) thumbnails_.emplace_back(std::move(name));
  }

  void draw(Context& context) override {
    const float gap = px(5);
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::max(int(room / (px(58) + gap)), 1);
    const float side = std::max(std::floor(room / float(columns)) - gap, px(16));
    std::vector<Thumbnail*> in_view;
    for (int index = 0; index < std::ssize(thumbnails_); ++index) {
      if (index % columns != 0) ImGui::SameLine(0, gap);
      draw_tile(context, thumbnails_[index], side);
      if (ImGui::IsItemVisible()) in_view.push_back(&thumbnails_[index]);
    }
    // The first frame is for the picture alone.
    if (ImGui::GetFrameCount() < 2) return;
    start_thumbnails(context, in_view);
    animate(context, in_view);
  }

 private:
  static void draw_tile(Context& context, const Thumbnail& thumbnail, float side) {
    if (invisible_button(thumbnail.name().c_str(), {side, side}))
      open_from_gallery(context, thumbnail.name());
    name_item(thumbnail.name());
    if (!ImGui::IsItemVisible()) return;
    const ImVec2 min = ImGui::GetItemRectMin();
    const ImVec2 max = ImGui::GetItemRectMax();
    ImDrawList* list = ImGui::GetWindowDrawList();
    const Picture& picture = thumbnail.texture().picture();
    if (picture.pixels.empty()) {
      list->AddRectFilled(min, max, theme::kWell);
    } else {
      // The middle of the picture, in the tile's shape.
      const int square = std::min(picture.width, picture.height);
      const Rect area{(picture.width - square) / 2, (picture.height - square) / 2, square, square};
      thumbnail.texture().draw(min, max, {area});
    }

    const Effect& open = context.document().effect();
    const bool current = open.name == thumbnail.name() && open.path.empty();
    {
      const FontScope font(Font::small);
      const ImVec2 caption{min.x, max.y - ImGui::GetTextLineHeight() - px(3)};
      list->AddRectFilled(caption, max, faded(theme::kGutter, 0.78F));
      draw_text(caption + px(3, 1), theme::kText, fit_text(thumbnail.name(), side - px(3)));
    }
    const ImU32 edge = current                  ? theme::kAccent
                       : ImGui::IsItemHovered() ? theme::kText
                                                : theme::kBorder;
    list->AddRect(min, max, edge, 0, 0, px(current ? 2 : 1));
    tooltip(thumbnail.description());
  }

  /// Only those that are seen are ever compiled.
  void start_thumbnails(Context& context, std::span<Thumbnail* const> in_view) {
    constexpr double kLookAgain = 0.1;
    for (const WarmEffect& effect : warming_.take().value_or(std::vector<WarmEffect>())) {
      for (Thumbnail& thumbnail : thumbnails_) {
        if (thumbnail.name() == effect.name) thumbnail.start(effect);
      }
    }
    std::vector<std::string> names;
    for (const Thumbnail* thumbnail : in_view) {
      if (!thumbnail->started()) names.push_back(thumbnail->name());
    }
    if (names.empty()) return;
    context.redraw_in(kLookAgain);
    if (warming_.busy()) return;
    warming_.start([names, done = std::vector<WarmEffect>()](const Slice& /*slice*/) mutable {
      done.push_back(warm_up(names[done.size()]));
      return SliceEnd<std::vector<WarmEffect>>{done, done.size() == names.size()};
    });
  }

  /// Thumbnails rest while the effect is paused, so that an idle window costs nothing. They share a
  /// small slice of each frame, in turn, and run slow rather than take more.
  void animate(Context& context, std::span<Thumbnail* const> in_view) {
    using namespace std::chrono_literals;
    const bool hovered = ImGui::IsWindowHovered() && ImGui::GetTime() < hovered_until_;
    const ImVec2 moved = ImGui::GetIO().MouseDelta;
    if (moved.x != 0 || moved.y != 0) hovered_until_ = ImGui::GetTime() + 4;
    if (hovered) context.redraw_in(1.0 / 30);
    if (hovered || context.player().playing()) {
      for (Thumbnail* thumbnail : in_view) thumbnail->pass_time(ImGui::GetIO().DeltaTime);
    }

    const auto deadline = std::chrono::steady_clock::now() + 400us;
    for (std::size_t idle = 0;
         idle < in_view.size() && std::chrono::steady_clock::now() < deadline;) {
      Thumbnail& thumbnail = *in_view[turn_++ % in_view.size()];
      idle = thumbnail.has_work() ? 0 : idle + 1;
      if (thumbnail.has_work()) thumbnail.run_frame();
    }
    for (Thumbnail* thumbnail : in_view) thumbnail->show_latest();
  }

  std::vector<Thumbnail> thumbnails_;
  Job<std::vector<WarmEffect>> warming_;
  std::size_t turn_ = 0;
  double hovered_until_ = 0;
};

}  // namespace

void register_gallery(Registry& registry) {
  registry.add_panel<GalleryPanel>();
  const auto list_built_ins = [](Context& context) {
    for (const std::string& name : built_in_names()) {
      if (ImGui::MenuItem(name.c_str())) open_from_gallery(context, name);
      name_item(name);
    }
  };
  registry.add_command(
      {.menu = Menu::effect, .name = "Built-in effects", .submenu = list_built_ins});
}

}  // namespace demoscope::app
