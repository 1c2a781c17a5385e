#include "export/live_grid.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "core/jobs/parallel.hpp"
#include "core/jobs/shared_value.hpp"
#include "core/stopwatch.hpp"
#include "export/variant.hpp"

namespace demoscope {
namespace {

/// Shared by the cells, so that stepping back is quick without a large grid taking much memory.
constexpr std::size_t kGridHistory = std::size_t{48} << 20;

// In seconds of one core. The first two are shared by the cells.
constexpr double kGridWarmUp = 0.05;
constexpr double kGridKeepUp = 0.01;
/// How long cells catch up, or are started, before what there is is shown.
constexpr double kGridCatchUp = 0.03;
constexpr double kGridStartUp = 0.05;
/// A cell that takes longer over one frame finishes it when its turn comes to catch up.
constexpr double kGridSlowFrame = 0.004;

/// In frames. A playhead that goes further at once leaves its previews behind.
constexpr int kLongestGridStep = 30;

}  // namespace

struct LiveGrid::Run {
  struct Aim {
    Position position;
    std::shared_ptr<const Preview::Basis> basis;
  };
  struct Lane {
    Effect effect;  ///< Until it goes to the variant.
    std::optional<Variant> variant;
    std::optional<Preview> preview;
    Cell cell;
    std::optional<Position> shown;  ///< What the cell is of, unless it lags.
    std::optional<Position> reached;

    /// Seeking a step past the frame's last a second time would start the frame over.
    bool seek(Position goal, const GiveUp& give_up, const GiveUp& break_off) {
      if (reached != goal)
        reached = variant->seek(goal, give_up, break_off) ? std::optional(goal) : std::nullopt;
      return reached.has_value();
    }
    [[nodiscard]] bool is_exact_at(Position goal) const { return cell.exact && shown == goal; }
  };

  SliceEnd<Update> advance(const Slice& slice);
  void catch_up(Position goal, const Slice& slice);
  /// Says whether the cell changed.
  bool show(Lane& lane, Position goal, const Slice& slice);
  void start_preview(Lane& lane);

  SharedValue<Aim> aim;
  // These are the job's.
  std::vector<Lane> lanes;
  std::shared_ptr<const Preview::Basis> basis;
  /// Cells are much alike, and finding that a patch will not do is slow.
  std::atomic<bool> patch_failed = false;
};

SliceEnd<LiveGrid::Update> LiveGrid::Run::advance(const Slice& slice) {
  const Aim now = aim.get();
  const bool jumped = std::exchange(basis, now.basis) != now.basis;
  if (jumped) {
    for (Lane& lane : lanes) lane.preview.reset();
  }
  const bool starting =
      std::any_of(lanes.begin(), lanes.end(), [](const Lane& lane) { return !lane.variant; });
  if (!starting && !jumped) catch_up(now.position, slice);

  std::atomic<bool> changed = false;
  parallel_for(lanes.size(), [&](std::size_t index) {
    Lane& lane = lanes[index];
    if (slice.monitor.cancelled()) return;
    if (starting) {
      const bool late = changed && (slice.over() || slice.running.seconds() > kGridStartUp);
      if (lane.variant || late) return;
      lane.variant.emplace(std::move(lane.effect), kGridHistory / lanes.size());
    }
    if (show(lane, now.position, slice)) changed = true;
  });

  const auto is_exact = [&](const Lane& lane) { return lane.is_exact_at(now.position); };
  Update update{{}, now.position, std::all_of(lanes.begin(), lanes.end(), is_exact)};
  if (!changed && !update.caught_up) return {};
  for (const Lane& lane : lanes) {
    update.cells.push_back({lane.cell.picture, lane.cell.failure, is_exact(lane)});
  }
  const bool finished = update.caught_up && now.position == aim.get().position;
  return {std::move(update), finished};
}

void LiveGrid::Run::catch_up(Position goal, const Slice& slice) {
  const auto over = [&] { return slice.over() || slice.running.seconds() > kGridCatchUp; };
  parallel_for(lanes.size(), [&](std::size_t index) {
    if (!over()) lanes[index].seek(goal, over, over);
  });
}

bool LiveGrid::Run::show(Lane& lane, Position goal, const Slice& slice) {
  if (lane.is_exact_at(goal)) return false;
  const Variant& variant = *lane.variant;
  const bool close = variant.seconds_short_of(goal) < 1;
  const Stopwatch running;
  const auto give_up = [&] { return running.seconds() > kGridKeepUp / double(lanes.size()); };
  const auto break_off = [&] {
    return slice.monitor.cancelled() || running.seconds() > kGridSlowFrame;
  };
  // One that has a preview waits its turn to catch up.
  const bool exact = (close || !lane.preview) && lane.seek(goal, give_up, break_off);

  if (exact) {
    lane.preview.reset();
  } else if (lane.preview && lane.shown == goal) {
    return false;
  } else if (!lane.preview && variant.seconds_short_of(goal) >= 1) {
    start_preview(lane);
  }
  if (lane.preview && lane.preview->basis().position != goal) lane.preview->move_to(goal);
  lane.cell = {lane.preview && !lane.preview->cut_short()
                   ? variant.picture_of(lane.preview->machine())
                   : variant.picture(),
               variant.failure() ? variant.failure()->text() : "", exact};
  lane.shown = exact || lane.preview ? std::optional(goal) : std::nullopt;
  return true;
}

void LiveGrid::Run::start_preview(Lane& lane) {
  const Effect& effect = lane.variant->effect();
  lane.preview.emplace(patch_failed ? Preview::Basis{basis->position} : *basis, effect.program,
                       effect.setup, /*hasty=*/true, kGridWarmUp / double(lanes.size()));
  if (lane.preview->cold()) patch_failed = true;
}

void LiveGrid::load(std::vector<Effect> cells) {
  run_ = std::make_shared<Run>();
  for (Effect& cell : cells) run_->lanes.push_back({std::move(cell)});
  reached_.reset();
  job_.abandon();
}

std::optional<LiveGrid::Update> LiveGrid::follow(Position position,
                                                 const std::function<Preview::Basis()>& basis) {
  Run::Aim aim = run_->aim.get();
  if (!aim.basis || position < aim.position ||
      position.frame > aim.position.frame + kLongestGridStep) {
    aim.basis = std::make_shared<Preview::Basis>(basis ? basis() : Preview::Basis{position});
  }
  aim.position = position;
  // Work in hand is steered and not replaced, or cells slower than the playhead would never show.
  run_->aim.set(std::move(aim));
  std::optional<Update> update = job_.take();
  if (update) reached_ = update->caught_up ? std::optional(update->target) : std::nullopt;
  if (reached_ != position && !job_.busy()) {
    job_.start([run = run_](const Slice& slice) { return run->advance(slice); });
  }
  return update;
}

}  // namespace demoscope
