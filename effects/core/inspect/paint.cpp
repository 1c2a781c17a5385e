#include "core/inspect/paint.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/inspect/cell_set.hpp"
#include "core/inspect/watch.hpp"
#include "core/stopwatch.hpp"

namespace demoscope {

/// A call that only comes before a frame works the expression out, as the clearing of the screen
/// does, has nothing to do with it, whatever its variables still hold from the frame before.
class CallsAfterValue {
 public:
  void note(SourceSpan call) {
    if (std::exchange(last_, call) != call) calls_.insert(call);
  }
  [[nodiscard]] bool leave_out(SourceSpan call) const {
    return !calls_.empty() && !calls_.contains(call);
  }

 private:
  SourceSpan last_;
  std::set<SourceSpan> calls_;
};

namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
constexpr int kShades = 255;
constexpr int kKeyEntries = 7;

/// Dark grey for no value, then violet through teal to yellow, evenly spaced in Oklab.
Palette paint_palette() {
  static const auto kColours = [] {
    std::array<Rgb, kShades + 1> colours{Rgb::from_hex(0x101014)};
    for (int shade = 1; shade <= kShades; ++shade) {
      const double along = (shade - 1) / (kShades - 1.0);
      const double lightness = std::lerp(0.32, 0.93, along);
      const double hue = std::lerp(5.35, 1.85, along);
      const double chroma = 0.10 + 0.075 * std::pow(2 * along - 0.9, 2);
      const double a = chroma * std::cos(hue);
      const double b = chroma * std::sin(hue);
      const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
      const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
      const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
      const auto encoded = [](double linear) {
        return std::uint8_t(std::lround(255 * std::pow(std::clamp(linear, 0.0, 1.0), 1 / 2.2)));
      };
      colours[shade] = {encoded(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                        encoded(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                        encoded(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
    }
    return colours;
  }();
  return kColours;
}

double number_of(const Argument& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? *number : kNoValue;
}

/// Ranks count each value once, so one that covers half of the picture takes no more of the ramp.
void shade_by_rank(Painting& painting) {
  std::vector<double> ranked;
  for (const double value : painting.values) {
    if (!std::isnan(value) && (ranked.empty() || ranked.back() != value)) ranked.push_back(value);
  }
  std::sort(ranked.begin(), ranked.end());
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
  const std::ptrdiff_t last = std::ssize(ranked) - 1;
  const auto shade_at = [&](std::ptrdiff_t rank) {
    return std::uint8_t(last == 0 ? (kShades + 1) / 2 : 1 + rank * (kShades - 1) / last);
  };

  double previous = kNoValue;
  std::uint8_t shade = 0;
  painting.picture.pixels.clear();
  for (const double value : painting.values) {
    if (std::isnan(value)) {
      shade = 0;
    } else if (value != previous) {
      shade = shade_at(std::lower_bound(ranked.begin(), ranked.end(), value) - ranked.begin());
    }
    previous = value;
    painting.picture.pixels.push_back(shade);
  }
  painting.key.clear();
  const std::ptrdiff_t entries = std::min<std::ptrdiff_t>(last + 1, kKeyEntries);
  for (std::ptrdiff_t entry = 0; entry < entries; ++entry) {
    const std::ptrdiff_t rank = entry * last / std::max<std::ptrdiff_t>(entries - 1, 1);
    painting.key.push_back({shade_at(rank), ranked[rank]});
  }
}

void fit_to(Rect view, Painting& painting) {
  if (painting.picture.width != view.width || painting.picture.height != view.height)
    painting.values.assign(std::size_t(view.width) * view.height, kNoValue);
  painting.picture = {view.width, view.height, {}, paint_palette()};
}

/// Each store of one frame, with the expression's value then.
class StoreValues final : public Watcher {
 public:
  using Watcher::Watcher;

  [[nodiscard]] bool wants_accesses() const override { return true; }
  void on_write(const Write& write) override { unvalued_.add(write.cell); }
  void on_step(const Step& step, const Machine& machine) override {
    if (worked_out(0)) calls_.note(step.span);
    if (unvalued_.empty()) return;
    values_.emplace_back(step.span, number_of(value(0, machine)));
    unvalued_.drain([&](Cell cell) {
      for (unsigned bits = cell.mask; bits != 0; bits &= bits - 1)
        latest_[cell.address * 8 + std::countr_zero(bits)] = std::uint32_t(values_.size());
    });
  }

  /// Nothing if the frame did not store to it.
  [[nodiscard]] std::optional<double> of(const PixelCells& pixel) const {
    std::uint32_t count = 0;
    for (const Cell cell : pixel) {
      if (cell.mask != 0)
        count = std::max(count, latest_[cell.address * 8 + std::countr_zero(cell.mask)]);
    }
    if (count == 0) return std::nullopt;
    const auto [call, number] = values_[count - 1];
    return calls_.leave_out(call) ? kNoValue : number;
  }

 private:
  CellSet unvalued_;
  std::vector<std::pair<SourceSpan, double>> values_;
  CallsAfterValue calls_;
  /// For each bit of memory, how many values there were once it was last stored to.
  std::vector<std::uint32_t> latest_ = std::vector<std::uint32_t>(std::size_t{kMemorySize} * 8);
};

}  // namespace

void paint_preview(const Preview& preview, Rect view, const Watched& expression,
                   Painting& painting) {
  StoreValues stores(*preview.program(), {&expression, 1});
  preview.replay(stores);
  fit_to(view, painting);
  const std::vector<PixelCells> cells = preview.machine().map_pixels(view);
  for (std::size_t pixel = 0; pixel < cells.size(); ++pixel)
    painting.values[pixel] = stores.of(cells[pixel]).value_or(painting.values[pixel]);
  shade_by_rank(painting);
}

/// Knows, for each bit of memory, the latest step in a run of frames that stored to it.
class Painter::Values final : public Watcher {
 public:
  Values(Timeline& timeline, const Watched& expression)
      : Watcher(*timeline.program(), {&expression, 1}), timeline_(timeline) {}

  bool paint(Position position, Painting& painting, const std::function<bool()>& stop) {
    Observer nobody;
    const Machine& machine =
        position == timeline_.position() ? timeline_.machine() : timeline_.replay(position, nobody);
    const std::vector<PixelCells> cells = timeline_.pixel_cells(machine);
    catch_up(std::min(position, machine.position_shown()));
    const bool whole = look_back(cells, stop);

    fit_to(timeline_.view(), painting);
    for (std::size_t pixel = 0; pixel < cells.size(); ++pixel) {
      const Stamp stamp = latest(cells, pixel);
      if (whole || stamp.at.frame > 0) painting.values[pixel] = stamp.value;
    }
    shade_by_rank(painting);
    return whole;
  }

  [[nodiscard]] bool wants_accesses() const override { return true; }
  void on_write(const Write& write) override {
    // An old frame's other stores may have been overwritten in a frame that was passed over.
    const std::uint8_t sought = frame_ < known_from_ ? sought_[write.cell.address] : 0xff;
    unstamped_.add({write.cell.address, std::uint8_t(write.cell.mask & sought)});
  }
  void on_step(const Step& step, const Machine& machine) override {
    const bool early = !worked_out(0) && !watched().empty();
    if (early) early_calls_.push_back(step.span);
    if (worked_out(0)) calls_.note(step.span);
    if (unstamped_.empty()) return;
    const Stamp stamp{{frame_, step.number}, number_of(value(0, machine))};
    const Scanned missed = behind_beam_ ? machine.scanned() : Scanned{};
    unstamped_.drain([&](Cell cell) {
      if (!missed.empty()) {
        if (late_[cell.address].empty()) late_addresses_.push_back(cell.address);
        late_[cell.address].push_back({cell.mask, missed, stamp});
      } else {
        put(cell, stamp);
        if (early) early_.add(cell);
      }
    });
  }

 private:
  struct Stamp {
    Position at{0, 0};
    double value = kNoValue;
  };

  /// A store in the frame on show, which the pixels that were already drawn did not see.
  struct LateStore {
    std::uint8_t mask = 0;
    Scanned missed;
    Stamp stamp;
  };

  void put(Cell cell, const Stamp& stamp) {
    stamped_[cell.address] |= cell.mask;
    for (unsigned bits = cell.mask; bits != 0; bits &= bits - 1)
      stamps_[cell.address * 8 + std::countr_zero(bits)] = stamp;
  }
  [[nodiscard]] Stamp stamp_of(Cell cell) const {
    const int bit = std::countr_zero(cell.mask);
    return (stamped_[cell.address] >> bit & 1) != 0 ? stamps_[cell.address * 8 + bit] : Stamp{};
  }
  /// The other cells choose and colour the pixel, so a store to one of them changes it too.
  [[nodiscard]] Stamp latest(std::span<const PixelCells> pixels, std::size_t pixel) const {
    const Rect view = timeline_.view();
    const Point place{view.x + int(pixel) % view.width, view.y + int(pixel) / view.width};
    Stamp found;
    for (const Cell cell : pixels[pixel]) {
      if (cell.mask == 0) continue;
      if (stamp_of(cell).at > found.at) found = stamp_of(cell);
      const std::vector<LateStore>& stores = late_[cell.address];
      const auto unseen =
          std::partition_point(stores.begin(), stores.end(),
                               [&](const LateStore& each) { return !each.missed.has(place); });
      const auto seen =
          std::find_if(std::reverse_iterator(unseen), stores.rend(),
                       [&](const LateStore& each) { return (each.mask & cell.mask) != 0; });
      if (seen != stores.rend() && seen->stamp.at > found.at) found = seen->stamp;
    }
    return found;
  }

  void replay(Position until, bool behind_beam) {
    frame_ = until.frame;
    behind_beam_ = behind_beam;
    forget();
    unstamped_.clear();
    calls_ = {};
    early_calls_.clear();
    timeline_.replay(until, *this);
    early_.drain([&](Cell cell) {
      for (unsigned bits = cell.mask; bits != 0; bits &= bits - 1) {
        Stamp& stamp = stamps_[cell.address * 8 + std::countr_zero(bits)];
        const auto step = std::size_t(stamp.at.step);
        if (step <= early_calls_.size() && calls_.leave_out(early_calls_[step - 1]))
          stamp.value = kNoValue;
      }
    });
  }

  void catch_up(Position position) {
    constexpr int kMostFramesCaughtUp = 8;
    if (position == known_until_) return;
    for (const std::uint16_t address : std::exchange(late_addresses_, {})) {
      for (const LateStore& store : late_[address]) put({address, store.mask}, store.stamp);
      late_[address].clear();
    }
    // A frame's end shows less of its stores than its steps did, if they were behind the beam.
    const bool ends_frame = position.whole() && position.frame == known_until_.frame;
    if (position < known_until_ || ends_frame ||
        position.frame - known_until_.frame > kMostFramesCaughtUp) {
      stamped_ = {};
      known_from_ = position.frame;
      known_until_ = {position.frame - 1};
      never_written_ = {};
    }
    for (int frame = known_until_.frame + (known_until_.whole() ? 1 : 0); frame <= position.frame;
         ++frame) {
      replay(std::min(position, Position{frame}), position == Position{frame});
    }
    known_until_ = position;
  }

  /// Replays the earlier frames that last wrote a pixel which has no value yet, latest first.
  bool look_back(std::span<const PixelCells> pixels, const std::function<bool()>& stop) {
    std::vector<std::size_t> open(pixels.size());
    std::iota(open.begin(), open.end(), std::size_t{0});
    for (int before = known_from_;;) {
      std::erase_if(open,
                    [&](std::size_t pixel) { return latest(pixels, pixel).at.frame >= before; });
      sought_ = {};
      for (const std::size_t pixel : open) {
        for (const Cell cell : pixels[pixel]) {
          if (cell.mask != 0 && stamp_of(cell).at.frame == 0) {
            sought_[cell.address] |= std::uint8_t(cell.mask & ~never_written_[cell.address]);
          }
        }
      }
      std::vector<Cell> cells;
      for (const std::uint16_t address : addresses_in(sought_))
        cells.push_back({address, sought_[address]});
      if (cells.empty()) return true;
      if (stop && stop()) return false;
      const std::optional<int> frame = timeline_.last_frame_writing(cells, before - 1);
      if (!frame) {
        for (const Cell cell : cells) never_written_[cell.address] |= cell.mask;
        return true;
      }
      replay({*frame}, /*behind_beam=*/false);
      before = *frame;
    }
  }

  Timeline& timeline_;
  std::vector<Stamp> stamps_ = std::vector<Stamp>(std::size_t{kMemorySize} * 8);
  /// Every store from the start of this frame up to that position is known.
  int known_from_ = 1;
  Position known_until_{0};
  WriteMask never_written_{};  ///< Before those frames.
  WriteMask sought_{};
  WriteMask stamped_{};                                    ///< The bits whose stamps count.
  std::vector<std::vector<LateStore>> late_{kMemorySize};  ///< For each address, in order.
  std::vector<std::uint16_t> late_addresses_;

  // The replay under way.
  bool behind_beam_ = false;
  int frame_ = 0;
  CellSet unstamped_;
  CallsAfterValue calls_;
  /// What was stored before the frame worked the expression out, and the code of those steps.
  CellSet early_;
  std::vector<SourceSpan> early_calls_;
};

std::string key_label(double value) {
  if (std::abs(value) >= 1000 || value == std::floor(value)) return fmt::format("{:.0f}", value);
  return std::abs(value) < 0.001 ? fmt::format("{:.5f}", value) : fmt::format("{:.4g}", value);
}

Painter::Painter(Timeline& timeline, const Watched& expression)
    : values_(std::make_unique<Values>(timeline, expression)) {}

Painter::~Painter() = default;

bool Painter::paint(Position position, Painting& painting, const std::function<bool()>& stop) {
  return values_->paint(position, painting, stop);
}

bool Painter::paint_for_a_moment(Position position, Painting& painting) {
  constexpr double kLookingBackSeconds = 0.007;
  // Timed from the first look back, so that a slow frame does not leave it with no time at all.
  std::optional<Stopwatch> looking;
  return paint(position, painting, [&] {
    if (!looking) looking.emplace();
    return looking->seconds() > kLookingBackSeconds;
  });
}

}  // namespace demoscope
