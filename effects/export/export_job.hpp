#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "core/jobs/job.hpp"

namespace demoscope {

/// An export in the background, and how it ended. It is a single slice, so a host with no threads
/// waits for it. Destroying it cancels it, which takes at most one frame's work.
class ExportJob {
 public:
  struct Outcome {
    enum class Kind : std::uint8_t { done, cancelled, failed };
    Kind kind = Kind::done;
    std::string text;  ///< What the work returned, or why it failed.
  };

  using Work = std::function<std::string(const Monitor&)>;

  ExportJob() = default;
  explicit ExportJob(Work work) { start(std::move(work)); }

  /// Neither waits for earlier work, which is cancelled.
  void start(Work work);
  void abandon();

  void cancel() { job_.cancel(); }
  [[nodiscard]] float progress() const { return static_cast<float>(job_.progress()); }
  /// Nothing while it runs.
  std::optional<Outcome> outcome();

 private:
  Job<std::string> job_;
  std::optional<Outcome> outcome_;
};

}  // namespace demoscope
