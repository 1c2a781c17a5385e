#include "panels/export/export_plan.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "export/differences.hpp"
#include "export/native.hpp"
#include "platform/paths.hpp"

namespace demoscope::app {
namespace {

/// Controls that the format hides take no part.
RenderRequest request_for(const ExportPlan& plan) {
  const ExportOptions& options = plan.options;
  if (!options.is_picture()) return {"label.png"};
  RenderRequest request{to_path("picture" + options.extension)};
  request.scale = options.scale;
  request.show = options.show;
  request.grid = options.grid;
  if (options.show == Layer::screen && !options.grid && !plan.sweep) {
    using enum ExportOptions::Figure;
    if (options.figure == overlay) request.overlay = options.overlay;
    if (options.figure == paint) request.paint = plan.effect.painted;
    if (options.figure == highlight) request.highlight = plan.highlight;
    request.key = options.key && request.overlay != Overlay::none;
  }
  // A still of the playhead's own frame stops at the playhead's step.
  if (options.is_animation() || options.from != plan.effect.position.frame) {
    request.from = options.from;
  }
  if (options.is_still()) return request;
  request.loop = options.loop && !plan.sweep;
  request.frames = options.frames;
  if (request.loop) return request;
  if (options.by_steps) request.steps_per_picture = options.steps_per_picture;
  return request;
}

}  // namespace

std::string size_text(std::uint64_t bytes) {
  const auto size = double(bytes);
  if (size < 2048) return fmt::format("{} bytes", bytes);
  return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

bool ExportPlan::can_golf() const {
  return effect.program->can_golf() && !options.is_picture() && !holds_preset(options.extension);
}

std::string ExportPlan::differences(const Monitor& monitor) const {
  const std::string& extension = options.extension;
  if (!can_golf() || !options.golf)
    return join(export_differences(effect, extension, monitor), "\n");
  return join(golf_for_export(effect, extension, monitor).notes, "\n");
}

std::optional<LoopTuning> ExportPlan::tune_loop(const Monitor& monitor) const {
  return demoscope::tune_loop(effect, request_for(*this), monitor);
}

int ExportPlan::writer_scale() const { return request_for(*this).writer_scale(); }

ExportResult ExportPlan::draw(PictureWriter& writer, const Monitor& monitor) const {
  const RenderRequest request = request_for(*this);
  if (!sweep) return render(effect, request, writer, monitor);
  return render_sweep(effect, {request.file, *sweep, options.from, request.frames, request.scale},
                      writer, monitor);
}

std::string ExportPlan::save(const std::filesystem::path& file, const Monitor& monitor) const {
  std::vector<std::string> lines;
  if (options.is_picture()) {
    lines = {draw(*make_writer(effect, file, writer_scale()), monitor).note};
  } else if (can_golf() && options.golf) {
    lines = export_golfed(effect, file, monitor);
  } else {
    lines = export_effect(effect, file, monitor, consent);
  }
  std::error_code gone;
  lines.insert(lines.begin(), fmt::format("Saved {} ({})", to_utf8(file),
                                          size_text(std::filesystem::file_size(file, gone))));
  return std::string(trim(join(lines, "\n")));
}

}  // namespace demoscope::app
