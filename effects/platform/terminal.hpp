// The command line and the standard streams, which a program with a window lacks on some systems.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

namespace demoscope {

/// What `main` was given after the program's name, in UTF-8 and with wildcards expanded.
std::vector<std::string> program_arguments(int argc, char** argv);
/// Gives the standard streams to the terminal that started the program, unless they are redirected.
void join_terminal();
/// A file or a pipe gets exactly these bytes.
void write_text(std::FILE* stream, std::string_view utf8);
/// Shows a message in a box if standard error goes nowhere, as after a double click.
void alert_if_unseen(std::string_view utf8);

}  // namespace demoscope
