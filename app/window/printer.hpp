#pragma once

#include <string>

#include "core/jobs/queue.hpp"

namespace demoscope::app {

/// Writes what the effect prints to standard output, which may be slow or held up.
class Printer {
 public:
  ~Printer();

  /// Call it regularly, with nothing too.
  void print(const std::string& text);

 private:
  void send();

  TaskQueue queue_{/*in_background=*/true};
  Due<void> written_;
  std::string waiting_;
};

}  // namespace demoscope::app
