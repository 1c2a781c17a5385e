#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "export/live_grid.hpp"
#include "export/sweep.hpp"
#include "panels/export/axis_editor.hpp"
#include "panels/export/export_dialog.hpp"
#include "widgets/picture_texture.hpp"
#include "window/panel.hpp"

namespace demoscope::app {

/// A grid of variants that follow the playhead. A click adopts one.
class SweepPanel final : public Panel {
 public:
  static constexpr const char* kTitle = "Sweep";

  explicit SweepPanel(std::shared_ptr<ExportDialog> dialog)
      : Panel({kTitle, Dock::centre, {}, true, 1}), dialog_(std::move(dialog)) {}

  void draw(Context& context) override;
  void forget_effect(Context& context) override;

 private:
  struct Thumbnail {
    PictureTexture texture;
    std::string failure;
    bool exact = false;
  };

  void follow_effect(Context& context);
  void rebuild();
  void take_pictures(Context& context);
  void draw_status(Context& context);
  void draw_grid(Context& context);
  void draw_cell(Context& context, std::size_t cell, ImVec2 size);
  void adopt(Context& context, std::size_t cell);

  std::shared_ptr<ExportDialog> dialog_;
  AxisEditor across_{"Across", false};
  AxisEditor down_{"Down", true};
  Effect effect_;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> seen_revisions_;

  Sweep sweep_;  ///< The last that was valid, which stays up while a value is half typed.
  std::string error_;
  std::vector<Effect> cells_;
  std::vector<Thumbnail> thumbnails_;
  LiveGrid grid_;
};

}  // namespace demoscope::app
