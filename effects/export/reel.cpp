#include "export/reel.hpp"

#include <algorithm>
#include <cmath>

#include "core/inspect/grid.hpp"
#include "core/inspect/trace.hpp"
#include "core/inspect/watch.hpp"
#include "core/names.hpp"
#include "export/lettering.hpp"

namespace demoscope {
namespace {

/// Overlays and steps replay the current frame, which needs a recent snapshot and little else.
constexpr std::size_t kReplayHistory = std::size_t{8} << 20;
constexpr double kStepPicturesPerSecond = 30;

/// Picks every so-many-th step, not counting those that only wait.
class StopFinder final : public Observer {
 public:
  StopFinder(int after, int stride) : after_(after), stride_(stride) {}

  void on_step(const Step& step, const Machine& /*machine*/) override {
    if (step.waiting || step.number <= after_) return;
    // A stop is kept only once another step follows it, since the frame's end is always shown.
    if (counted_ > 0 && counted_ % stride_ == 0) stops.push_back(latest_);
    ++counted_;
    latest_ = step.number;
  }

  std::vector<int> stops;

 private:
  int after_;
  int stride_;
  int counted_ = 0;
  int latest_ = 0;
};

Rgb tinted(Rgb colour, const Tint& tint) {
  const auto mix = [&](std::uint8_t under, std::uint8_t over) {
    return std::uint8_t(std::lround(std::lerp(float(under), float(over), tint.opacity)));
  };
  return {mix(colour.red, tint.colour.red), mix(colour.green, tint.colour.green),
          mix(colour.blue, tint.colour.blue)};
}

std::size_t history_for(const RenderRequest& request) {
  // Paint may have to go back to any frame.
  if (!request.paint.empty()) return Timeline::kFullHistory;
  const bool replays =
      request.overlay != Overlay::none || request.highlight || request.steps_per_picture;
  return replays ? kReplayHistory : Timeline::kNoHistory;
}

}  // namespace

void run_to(Timeline& timeline, Position target, const Monitor& monitor) {
  for (int frame = std::min(timeline.position().frame + 1, target.frame);; ++frame) {
    if (monitor.cancelled && monitor.cancelled()) throw Cancelled();
    timeline.seek(std::min(Position{frame}, target));
    const std::string printed = timeline.take_output();
    if (monitor.output && !printed.empty()) monitor.output(printed);
    if (auto failure = timeline.machine().failure()) throw Error(std::move(*failure));
    if (frame == target.frame) return;
    monitor.report(double(frame) / target.frame);
  }
}

Position start_of(const Effect& effect, const RenderRequest& request) {
  Position start = request.from ? Position{*request.from} : effect.position;
  if (request.step) start.step = *request.step;
  return start;
}

Reel::Reel(const Effect& effect, RenderRequest request, Monitor monitor)
    : request_(std::move(request)),
      monitor_(std::move(monitor)),
      timeline_(effect.program, effect.setup, history_for(request_)),
      start_(start_of(effect, request_)),
      position_{start_.frame - 1} {
  if (!request_.paint.empty()) painter_.emplace(timeline_, request_.paint);
}

bool Reel::next() {
  if (stops_.empty() && !begin_next_frame()) return false;
  position_.step = stops_.back();
  stops_.pop_back();
  run_to(timeline_, position_, monitor_);
  picture_ = timeline_.picture(request_.show);
  if (request_.grid) apply_grid();
  if (request_.overlay != Overlay::none) {
    apply_tints(tints_of(request_.overlay), tracker_.levels(timeline_, request_.overlay));
    if (request_.key) add_tints_key(name_of(request_.overlay), tints_of(request_.overlay));
  }
  if (painter_) apply_paint(*painter_);
  if (request_.highlight) apply_highlight(*request_.highlight);

  if (!request_.frames) request_.frames = default_frames(request_, 1 / seconds());
  monitor_.report(double(position_.frame) / (start_.frame + *request_.frames - 1));
  return true;
}

double Reel::seconds() const {
  return 1 / (request_.steps_per_picture ? kStepPicturesPerSecond
                                         : timeline_.machine().frames_per_second());
}

bool Reel::begin_next_frame() {
  const int frame = position_.frame + 1;
  const int last_frame = start_.frame + request_.frames.value_or(1) - 1;
  if (frame > last_frame) return false;
  run_to(timeline_, {frame - 1}, monitor_.part(0, double(frame - 1) / last_frame));
  position_.frame = frame;
  if (!request_.steps_per_picture) {
    // A preset's step is where it starts, but one that was asked for applies to every frame.
    stops_ = {frame == start_.frame ? start_.step : request_.step.value_or(kWholeFrame)};
    return true;
  }
  const bool starts_inside = frame == start_.frame && request_.step;
  StopFinder finder(starts_inside ? start_.step : 0, *request_.steps_per_picture);
  timeline_.replay({frame}, finder);
  stops_ = {kWholeFrame};
  stops_.insert(stops_.end(), finder.stops.rbegin(), finder.stops.rend());
  if (starts_inside) stops_.push_back(start_.step);
  return true;
}

void Reel::apply_grid() {
  static constexpr std::array kTints{Tint{}, Tint{Rgb::from_hex(0x666666), 0.3F},
                                     Tint{Rgb::from_hex(0xbfbfbf), 0.55F}};
  const int scale = request_.scale;
  const Traits& traits = timeline_.program()->source().language->traits();
  const Point corner =
      request_.show == Layer::screen ? grid_origin(traits, timeline_.view()) : Point{};
  const auto line_at = [scale](int place, int origin) -> std::uint8_t {
    if (place % scale != 0) return 0;
    if ((place / scale + origin) % 8 == 0) return 2;
    return scale >= 4 ? 1 : 0;
  };
  const Picture small = std::move(picture_);
  const auto [width, height] = scaled_size({small.width, small.height}, scale);
  picture_ = {width, height, Bytes(std::size_t(width) * height), small.palette};
  Bytes columns(width);
  for (int x = 0; x < width; ++x) columns[x] = line_at(x, corner.x);
  Bytes levels(picture_.pixels.size());
  for (int y = 0; y < height; ++y) {
    widen_row(std::span(small.pixels).subspan(y / scale * small.width, small.width), scale,
              &picture_.pixels[y * width]);
    std::transform(
        columns.begin(), columns.end(), &levels[y * width],
        [row = line_at(y, corner.y)](std::uint8_t column) { return std::max(row, column); });
  }
  apply_tints(kTints, levels);
}

bool Reel::may_have_key() const { return picture_format(request_.file) != PictureFormat::idx; }

void Reel::apply_paint(Painter& painter) {
  Painting painting;
  if (!painter.paint(position_, painting, monitor_.cancelled)) throw Cancelled();
  picture_ = std::move(painting.picture);
  if (!may_have_key()) return;
  Legend key{text_of(*timeline_.program(), request_.paint), {}, /*continuous=*/true};
  for (auto entry = painting.key.rbegin(); entry != painting.key.rend(); ++entry) {
    key.rows.push_back({entry->shade, key_label(entry->value)});
  }
  if (key.rows.empty()) key.rows.push_back({0, "no value"});
  picture_ = with_key(picture_, key);
}

void Reel::apply_highlight(SourceSpan code) {
  static constexpr std::array kTints{Tint{Rgb{}, 0.85F, "the rest"}, Tint{Rgb{}, 0, "drawn by it"}};
  const Position shown = std::min(position_, timeline_.machine().position_shown());
  const PixelMask lit = pixels_written(timeline_, shown, [&](const Step& step) {
    return !step.span.empty() && step.span.file == code.file && step.span.begin >= code.begin &&
           step.span.begin < code.end;
  });
  apply_tints(kTints, lit);
  add_tints_key(text_of(*timeline_.program(), {{}, code}), kTints);
}

void Reel::add_tints_key(std::string title, std::span<const Tint> tints) {
  if (!may_have_key()) return;
  const std::size_t colours = tinted_.size() / tints.size();
  const std::uint8_t grey =
      nearest_to_grey(timeline_.program()->outline().colours.palette, /*grey=*/190);
  Legend key{std::move(title)};
  for (std::size_t level = 0; level < tints.size(); ++level) {
    key.rows.push_back({std::uint8_t(level * colours + grey), tints[level].meaning});
  }
  picture_ = with_key(picture_, key);
}

void Reel::apply_tints(std::span<const Tint> tints, std::span<const std::uint8_t> levels) {
  if (tinted_.empty()) {
    for (const Tint& tint : tints) {
      for (const Rgb colour : picture_.palette) tinted_.push_back(tinted(colour, tint));
    }
  }
  for (std::size_t at = 0; at < levels.size(); ++at) {
    picture_.pixels[at] = std::uint8_t(picture_.pixels[at] + levels[at] * picture_.palette.size());
  }
  picture_.palette = tinted_;
}

}  // namespace demoscope
