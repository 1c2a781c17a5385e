// The values of expressions, step by step through a frame.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/moment.hpp"
#include "core/timeline.hpp"

namespace demoscope {

/// Knows each expression's value as a frame is replayed. Derive from it to be told of each step.
class Watcher : public Observer {
 public:
  /// Throws `Error` if one that was typed is not an expression.
  Watcher(const Program& program, std::span<const Watched> expressions);

  /// Inside `on_step`, or after a replay. One of the source's that the frame has not worked out yet
  /// is taken as if it were typed.
  [[nodiscard]] Argument value(std::size_t index, const Machine& machine) const;
  /// Only what the frame has worked out.
  [[nodiscard]] const std::optional<Argument>& worked_out(std::size_t index) const {
    return latest_[index];
  }
  /// Before replaying another frame.
  void forget();

  [[nodiscard]] bool wants_accesses() const override { return false; }
  [[nodiscard]] std::span<const SourceSpan> watched() const final { return spans_; }
  void on_value(std::size_t index, const Argument& value) final { latest_[places_[index]] = value; }

 private:
  const Program& program_;
  std::vector<SourceSpan> spans_;
  std::vector<std::size_t> places_;  ///< Of each of those among the expressions.
  std::vector<Watched> expressions_;
  mutable std::vector<std::shared_ptr<const Formula>> formulas_;  ///< A span's is made on demand.
  std::vector<std::optional<Argument>> latest_;
};

/// Calls `visit` at each step of the frame. All of these throw as `Watcher` does.
void watch_frame(
    Timeline& timeline, int frame, std::span<const Watched> expressions,
    const std::function<void(const Step&, const Machine&, std::span<const Argument>)>& visit);
/// Calls `look` once, with the machine and the expressions as they are at that moment.
void look_at(Timeline& timeline, Moment moment, std::span<const Watched> expressions,
             const std::function<void(const Watcher&, const Machine&)>& look);
std::vector<Argument> values_at(Timeline& timeline, Moment moment,
                                std::span<const Watched> expressions);
/// The same for expressions of the source, but empty for those that the frame has not reached.
std::vector<std::optional<Argument>> values_worked_out(Timeline& timeline, Moment moment,
                                                       std::span<const SourceSpan> expressions);

/// Throws `Error`, quoting the text, if it is not an expression.
Watched typed_expression(const Program& program, const std::string& text);
/// The text of an expression, on one line.
std::string text_of(const Program& program, const Watched& expression);

}  // namespace demoscope
