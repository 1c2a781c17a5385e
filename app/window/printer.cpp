#include "window/printer.hpp"

#include <cstdio>
#include <utility>

#include "core/terminal.hpp"
#include "core/timeline.hpp"

namespace demoscope::app {

Printer::~Printer() { send(); }

void Printer::print(const std::string& text) {
  add_output(waiting_, text);
  if (!written_.open() || written_.ready()) send();
}

void Printer::send() {
  if (waiting_.empty()) return;
  written_ = queue_.add([text = std::exchange(waiting_, {})] {
    print_text(stdout, text);
    std::fflush(stdout);
  });
}

}  // namespace demoscope::app
