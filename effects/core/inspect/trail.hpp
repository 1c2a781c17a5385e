// The tree of causes behind a step or a pixel. It grows a level at a time, so that the nearest
// causes can be shown while the rest are still being found.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/timeline.hpp"

namespace demoscope {

struct TrailNode {
  Cause cause;
  std::vector<std::size_t> from;  ///< Places in `Trail::nodes`. They arrive as the trail grows.
  int level = 0;
  /// If it is a plain copy, the run of copies behind it, latest first. The last of `from` is
  /// then what they all copied.
  std::vector<Cause> folded;
  bool cut = false;       ///< It has causes, but they are past the last level.
  bool repeated = false;  ///< Its causes are listed where it first appears.
  std::size_t first = 0;  ///< That node, which may be this one.
  /// The nodes for those of its conditions that no node before it has.
  std::vector<std::size_t> conditions;
  bool in_condition = false;  ///< It is one of those, or lies behind one.
};

/// Copies share what has been learned, so only one thread may grow them, but another may read one.
class Trail {
 public:
  static constexpr int kUsualLevels = 64;
  static constexpr int kConditionLevels = 16;

  /// The timeline must outlive these two. They throw `Error` if there is no such step, if the pixel
  /// is outside the view, or if the machine cannot explain. A pixel that nothing has written has
  /// an empty trail.
  static Trail of_step(Timeline& timeline, Position step);
  static Trail of_pixel(Timeline& timeline, Position position, Point pixel);

  /// Finds more causes until `stop` says so. Returns whether the trail is whole.
  bool grow(const std::function<bool()>& stop = {});
  /// Lets a node that was cut go on for as many levels again.
  void extend(std::size_t node);

  /// The first is the root.
  [[nodiscard]] const std::vector<TrailNode>& nodes() const { return nodes_; }
  /// The nodes for `Roots::state`.
  [[nodiscard]] const std::vector<std::size_t>& state() const { return state_; }
  /// Its nodes and the copies folded into them.
  [[nodiscard]] std::size_t causes_found() const { return nodes_.size() + folded_; }
  [[nodiscard]] bool whole() const { return waiting_.empty(); }
  /// The source of its expression or instruction, on one line.
  [[nodiscard]] std::string text_of(const Cause& cause) const;

 private:
  /// A cause that is still to be listed under `parent`.
  struct Waiting {
    std::size_t parent = 0;
    CauseId id = 0;
    int levels_left = 0;
    enum class Link : std::uint8_t { cause, copied, condition } link = Link::cause;
  };

  explicit Trail(Timeline& timeline);
  void plant(const Roots& roots);
  [[nodiscard]] std::optional<std::size_t> first_node(CauseId id, bool in_condition) const;
  std::size_t add(CauseId id, int level, int levels_left, bool in_condition = false);
  void await_causes(std::size_t node, int levels_left);
  /// Takes one more copy into the parent, if that is what the cause is.
  bool fold(const Waiting& waiting);

  ProgramPtr program_;
  std::shared_ptr<Explainer> explainer_;
  std::vector<TrailNode> nodes_;
  std::vector<std::size_t> state_;
  std::size_t folded_ = 0;
  std::deque<Waiting> waiting_;
  std::unordered_map<CauseId, std::size_t> first_node_;
  /// These are kept apart, so that a value's own causes are whole without the conditions.
  std::unordered_map<CauseId, std::size_t> first_in_condition_;
  std::set<std::pair<CauseId, bool>> conditions_met_;          ///< And whether that was in another.
  std::set<std::pair<std::size_t, SourceSpan>> copying_code_;  ///< In each node's run.
};

}  // namespace demoscope
