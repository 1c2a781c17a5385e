#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace demoscope::ui_test {

/// A child process, started without a shell. It does not outlive this object.
class Process {
 public:
  struct Options {
    /// Laid over ours. An empty value removes the variable.
    std::map<std::string, std::string> environment;
    std::filesystem::path folder;
    std::filesystem::path output;  ///< Takes both standard output and standard error.
  };

  Process(const std::vector<std::string>& arguments, const Options& options);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  bool running();
  /// Its exit code, or 128 plus the signal that ended it.
  int wait();
  void stop(int signal);

 private:
  void reap(int flags);

  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace demoscope::ui_test
