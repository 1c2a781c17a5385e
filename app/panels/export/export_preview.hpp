#pragma once

#include <memory>
#include <optional>
#include <string>

#include "export/export_job.hpp"
#include "panels/export/export_plan.hpp"
#include "widgets/picture_texture.hpp"
#include "window/context.hpp"

namespace demoscope::app {

/// Plays the very pictures that an export would write, or the first of them if there are many.
class ExportPreview {
 public:
  void start(const ExportPlan& plan);
  /// Frees the pictures too.
  void stop();

  /// Fills `size` with the picture and what there is to say about it.
  void draw(Context& context, ImVec2 size, int scale);

 private:
  class Recording;

  void show_next_picture(Context& context);

  std::shared_ptr<Recording> recording_;
  ExportJob job_;
  std::size_t next_ = 0;
  double due_ = 0;
  std::vector<Rgb> palette_;
  PictureTexture texture_;
};

}  // namespace demoscope::app
