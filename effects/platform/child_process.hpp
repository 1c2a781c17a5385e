#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace demoscope {

/// Another program, fed through its standard input. If it is not waited for, it is killed.
class ChildProcess {
 public:
  virtual ~ChildProcess() = default;

  /// False if it has stopped reading.
  virtual bool write(std::span<const std::uint8_t> bytes) = 0;
  /// Ends its input, and says whether it succeeded. Call it once.
  virtual bool wait() = 0;
  /// The start of what it printed, on either stream.
  virtual std::string printed(std::size_t most_bytes) = 0;
};

/// Uses no shell. The first argument is the program, which is looked for on the PATH and never in
/// the working folder. Throws `std::system_error`.
std::unique_ptr<ChildProcess> start_process(std::vector<std::string> arguments);

}  // namespace demoscope
