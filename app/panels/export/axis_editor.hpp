#pragma once

#include <string>
#include <vector>

#include "export/sweep.hpp"
#include "panels/export/count_slider.hpp"

namespace demoscope::app {

/// One row of controls that spells an axis of a sweep, as `parse_axis` reads it.
class AxisEditor {
 public:
  /// An optional axis can be turned off.
  AxisEditor(const char* title, bool optional) : title_(title), optional_(optional) {}

  /// Keeps what it sweeps if the effect still has that, and otherwise picks the effect's
  /// `rank`-th number or, after those, choice.
  void offer(const Effect& effect, std::size_t rank);
  void forget() { names_.clear(); }
  /// Returns whether `text` changed.
  bool draw(const Effect& effect);
  /// Empty when the axis is off.
  [[nodiscard]] std::string text() const;

 private:
  void choose(const Effect& effect, std::size_t index);

  const char* title_;
  bool optional_;
  std::vector<std::string> names_;
  std::vector<std::string> labels_;  ///< The same, with what an unnamed number is for.
  int chosen_ = 0;
  bool ranged_ = false;
  std::string first_;
  std::string last_;
  int count_ = 0;
  CountSlider count_slider_{2, kMostStops, kUsualStops, " values"};
  std::string list_;
};

}  // namespace demoscope::app
