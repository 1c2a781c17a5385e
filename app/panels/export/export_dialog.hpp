#pragma once

#include <optional>
#include <string>
#include <vector>

#include "export/native.hpp"
#include "panels/export/export_plan.hpp"
#include "panels/export/export_preview.hpp"

namespace demoscope::app {

/// Puts the code on the clipboard and says how long it is, and what of the effect it lacks.
void copy_to_clipboard(Context& context, const Effect& effect, const CodeCopy& copy);

class ExportDialog {
 public:
  /// For the session's effect as it now is, or for a sweep of it.
  void open(Context& context, std::optional<Sweep> sweep = {});
  void draw(Context& context);

 private:
  void draw_format();
  void draw_range(Context& context);
  void draw_loop_tuning(Context& context);
  void draw_look();
  void draw_differences(Context& context);
  void draw_code(Context& context);
  void draw_footer(Context& context);
  void choose_file(Context& context);
  void follow_job(Context& context);
  void close(Context& context);

  bool open_ = false;
  bool was_playing_ = false;
  ExportPlan plan_;
  std::optional<ExportOptions> previewed_;
  std::vector<NativeFormat> formats_;
  int clip_frames_ = 1;  ///< The usual length of an animation of this effect.
  int loop_frames_ = 1;  ///< The usual length of the longest loop to look for.
  Job<std::optional<LoopTuning>> tuner_;
  std::optional<LoopTuning> tuning_;
  CodeCopy post_;
  ExportPreview preview_;
  ExportJob comparing_;  ///< Finds how a file in the chosen format will differ.
  std::optional<ExportJob> job_;
  std::string error_;
};

}  // namespace demoscope::app
