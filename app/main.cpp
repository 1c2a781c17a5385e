#include <cstdio>
#include <exception>
#include <string>

#include "cli/command_line.hpp"
#include "core/terminal.hpp"
#include "platform/terminal.hpp"

int main(int argc, char** argv) {
  demoscope::join_terminal();
  try {
    return demoscope::app::run_command_line(demoscope::program_arguments(argc, argv));
  } catch (const std::exception& error) {
    demoscope::print_text(stderr, std::string("demoscope: ") + error.what() + "\n");
    return 1;
  }
}
