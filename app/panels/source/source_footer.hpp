// What lies under the code: the error with its call stack, the signature of the call being typed,
// the size of the text that a copy would give, and the budget.
#pragma once

#include "core/jobs/job.hpp"
#include "core/language.hpp"
#include "panels/source/golf_budget.hpp"

namespace demoscope::app {

class SourceFooter {
 public:
  /// As last drawn.
  [[nodiscard]] float height() const { return height_; }

  /// `cursor` is the editor's, in `text`, while editing.
  void draw(Context& context, const std::optional<Diagnostic>& problem, std::string_view text,
            std::optional<std::size_t> cursor);

 private:
  void draw_signature(Context& context, std::string_view text, std::size_t cursor);
  void draw_size(Context& context);

  float height_ = 0;
  float problem_height_ = 0;

  std::pair<std::uint64_t, std::size_t> signature_key_;
  std::optional<Signature> signature_;

  Job<std::string> measuring_;
  std::optional<std::uint64_t> measured_revision_;
  std::string size_text_;

  GolfBudget budget_;
};

}  // namespace demoscope::app
