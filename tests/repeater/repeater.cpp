// A child for the tests of `start_process`. It prints each argument in brackets, and then the
// length of its input. It fails if that is empty, and at once if an argument is `fail`.
#include <cstdio>
#include <string>

#include "platform/terminal.hpp"

int main(int argc, char** argv) {
  std::string said;
  for (const std::string& argument : demoscope::program_arguments(argc, argv)) {
    if (argument == "fail") return 1;
    said.append("[").append(argument).append("]");
  }
  int length = 0;
  while (std::getchar() != EOF) ++length;
  demoscope::write_text(stderr, said + std::to_string(length));
  return length > 0 ? 0 : 1;
}
