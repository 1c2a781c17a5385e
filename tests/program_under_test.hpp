#pragma once

#include <cstdlib>
#include <string>

namespace demoscope {

/// The built program, or a script of `tests/launchers` that runs it on another system.
inline std::string program_under_test() {
  const char* launcher = std::getenv("DEMOSCOPE_LAUNCHER");
  return launcher != nullptr ? launcher : DEMOSCOPE_PROGRAM;
}

inline bool under_wine() { return program_under_test().ends_with("/wine"); }

}  // namespace demoscope
