#pragma once

#include <string>
#include <vector>

namespace demoscope::app {

/// Returns the exit status: 0 on success, 1 for a bad or failing input, 2 for bad usage.
int run_command_line(const std::vector<std::string>& arguments);

}  // namespace demoscope::app
