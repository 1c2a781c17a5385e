// The map of the beam: laid over the picture and around it, with a few of its lines enlarged below.
#pragma once

#include <memory>
#include <optional>

#include "core/beam_map.hpp"
#include "panels/player/viewport.hpp"
#include "window/query.hpp"

namespace demoscope::app {

class BeamView {
 public:
  /// On each frame, before the rest. The rest is only for when this says that there is a map.
  bool update(Context& context);
  /// In the view's pixels. Empty while there is no map.
  [[nodiscard]] Rect area() const;
  /// The room to leave to the left of the map and above it.
  [[nodiscard]] static ImVec2 rulers();
  [[nodiscard]] static float foot_height();

  /// While the mouse is over the viewport.
  void point_at_map(Context& context, const Viewport& viewport, bool clicked);
  /// Over the picture.
  void draw_map(Context& context, const Viewport& viewport) const;
  void draw_foot(Context& context, const Viewport& viewport, ImVec2 corner, float width);

 private:
  struct Box {
    ImVec2 min;
    ImVec2 max;
  };

  [[nodiscard]] Box on_screen(const Viewport& viewport, Rect area) const;
  /// The step just done, if the playhead is within the map's frame.
  [[nodiscard]] const BeamStep* current_step(Context& context) const;
  void point_at(Context& context, Beam beam, bool clicked);
  void draw_tip(Context& context, Beam beam) const;
  void draw_rulers(const Viewport& viewport) const;
  void draw_line(Context& context, int line, Box box);
  void draw_menu(Context& context) const;

  Query<FrameKey, std::shared_ptr<const BeamMap>> mapping_{Cadence::tracking};
  std::shared_ptr<const BeamMap> map_;
  ProgramPtr program_;  ///< The one that the map's spans are of.
  Rect view_;

  std::optional<Beam> hovered_;
  int enlarged_line_ = 0;
  std::optional<Position> followed_;  ///< The playhead, when the enlarged lines last went to it.
  int menu_line_ = 0;
};

}  // namespace demoscope::app
