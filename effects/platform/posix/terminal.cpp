#include "platform/terminal.hpp"

#include <algorithm>

namespace demoscope {

std::vector<std::string> program_arguments(int argc, char** argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

void join_terminal() {}

void write_text(std::FILE* stream, std::string_view utf8) {
  std::fwrite(utf8.data(), 1, utf8.size(), stream);
}

/// A desktop keeps standard error in its log.
void alert_if_unseen(std::string_view /*utf8*/) {}

}  // namespace demoscope
