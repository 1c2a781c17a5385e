#include "panels/export/export_preview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {

/// Filled by the job's thread while the window reads it.
class ExportPreview::Recording final : public PictureWriter {
 public:
  struct Shot {
    Picture picture;
    double seconds = 0;
  };

  explicit Recording(const ExportPlan& plan)
      : measurer_(plan.options.extension == ".gif" ? make_gif_measurer(plan.writer_scale(), bytes_)
                                                   : nullptr) {}

  void add(const Picture& picture, double seconds) override {
    if (measurer_) measurer_->add(picture, seconds);
    const std::scoped_lock lock(mutex);
    if (full) return;
    // An overlay's palette goes when the export ends.
    if (shots.empty()) palette.assign(picture.palette.begin(), picture.palette.end());
    shots.push_back({picture, seconds});
    total_seconds += seconds;
    constexpr std::size_t kMostBytes = std::size_t{64} << 20;
    full = shots.size() * picture.pixels.size() >= kMostBytes;
  }
  Size finish() override {
    if (!measurer_) return {};
    const Size size = measurer_->finish();
    const std::scoped_lock lock(mutex);
    file_size_ = ", " + size_text(bytes_);
    return size;
  }

  std::string summary(int scale) {
    const std::scoped_lock lock(mutex);
    if (shots.empty()) return {};
    const Picture& first = shots.front().picture;
    std::string size = fmt::format("{} × {}", first.width * scale, first.height * scale);
    if (shots.size() == 1) return size + file_size_;
    return fmt::format("{}, {}{} pictures, {:.1f} s{}", size, full ? "previewing the first " : "",
                       shots.size(), total_seconds, file_size_);
  }

  std::mutex mutex;
  std::vector<Shot> shots;
  std::vector<Rgb> palette;
  double total_seconds = 0;
  std::atomic<bool> full = false;

 private:
  std::uint64_t bytes_ = 0;
  std::unique_ptr<PictureWriter> measurer_;
  std::string file_size_;
};

void ExportPreview::start(const ExportPlan& plan) {
  recording_ = std::make_shared<Recording>(plan);
  next_ = 0;
  due_ = 0;
  job_.start([plan, recording = recording_](Monitor monitor) {
    // A loop runs to its end even so, for the sake of its note, and a GIF for its size.
    monitor.cancelled = [&, asked = monitor.cancelled] {
      return asked() || (recording->full && !plan.options.loop && plan.options.extension != ".gif");
    };
    return plan.draw(*recording, monitor).note;
  });
}

void ExportPreview::stop() {
  job_.abandon();
  recording_.reset();
  texture_ = {};
}

void ExportPreview::show_next_picture(Context& context) {
  const std::scoped_lock lock(recording_->mutex);
  const auto& shots = recording_->shots;
  if (shots.empty()) return;
  const double now = ImGui::GetTime();
  if (now >= due_) {
    if (next_ == 0) due_ = now;
    // A slow display skips pictures, so that the speed stays true.
    std::size_t shown = next_ %= shots.size();
    for (; due_ <= now && next_ < shots.size(); ++next_) due_ += shots[shown = next_].seconds;
    due_ = std::max(due_, now);
    palette_ = recording_->palette;
    Picture picture = shots[shown].picture;
    picture.palette = palette_;
    texture_.upload(picture);
  }
  if (shots.size() > 1) context.redraw_in(due_ - now);
}

void ExportPreview::draw(Context& context, ImVec2 size, int scale) {
  const auto outcome = job_.outcome();
  const bool working = !outcome;
  if (working) context.redraw_in(0.05);
  show_next_picture(context);

  begin_child("preview", size);
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 room{size.x, size.y - 3 * ImGui::GetTextLineHeightWithSpacing()};
  ImGui::Dummy(room);
  name_item("preview");
  ImGui::GetWindowDrawList()->AddRectFilled(min, min + room, theme::kWell, px(4));
  texture_.draw_fitted(min + px(4, 4), min + room - px(4, 4));

  const std::string summary = recording_->summary(scale);
  if (working && summary.empty()) {
    label(fmt::format("Working it out… {:.0f}%", job_.progress() * 100), theme::kDimText);
  } else {
    label(summary, theme::kDimText);
  }
  if (outcome && !outcome->text.empty()) {
    const bool failed = outcome->kind == ExportJob::Outcome::Kind::failed;
    wrapped_label(outcome->text, failed ? theme::kError : theme::kChanged);
  }
  ImGui::EndChild();
}

}  // namespace demoscope::app
