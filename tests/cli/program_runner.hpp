// The built program, run as a user's shell would run it.
#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "program_under_test.hpp"
#include "scratch_folder.hpp"

namespace demoscope {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class CommandLine : public testing::Test {
 protected:
  /// Runs a script in the scratch folder, with no display, and returns its exit status. In it, the
  /// program is `$demoscope`.
  int shell(const std::string& script) {
    const std::string command =
        "cd '" + folder.path().string() +
        "' && export DISPLAY= WAYLAND_DISPLAY= XDG_DATA_HOME=$PWD XDG_STATE_HOME=$PWD "
        "demoscope='" +
        program_under_test() + "' && (" + script + ") >out.txt 2>err.txt";
    const int status = std::system(command.c_str());
    out = folder.read("out.txt");
    err = folder.read("err.txt");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  int run(const std::string& arguments, const std::string& before = "") {
    return shell(before + " \"$demoscope\" " + arguments);
  }

  [[nodiscard]] bool exists(const std::string& name) const {
    return std::filesystem::exists(folder.path() / name);
  }

  [[nodiscard]] std::vector<json> json_lines() const {
    std::vector<json> lines;
    std::istringstream text(out);
    for (std::string line; std::getline(text, line);) lines.push_back(json::parse(line));
    return lines;
  }

  ScratchFolder folder;
  std::string out;
  std::string err;
};

}  // namespace demoscope
