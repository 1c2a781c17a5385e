#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "assembling.hpp"
#include "core/files.hpp"

namespace demoscope::c64::assembler_tests {

inline constexpr const char* kAcme = "acme -f cbm -o out.prg main.asm";
inline constexpr const char* kTass = "64tass -o out.prg main.asm";
inline constexpr const char* kDasm = "dasm main.asm -f1 -oout.prg";

/// Compares our output with that of the installed `acme`, `64tass` and `dasm`.
class RealAssembler : public ::testing::Test {
 protected:
  void SetUp() override {
    if (std::system("command -v acme >/dev/null && command -v 64tass >/dev/null && "
                    "command -v dasm >/dev/null") != 0) {
      GTEST_SKIP() << "acme, 64tass and dasm are not all installed";
    }
    std::filesystem::create_directories(folder_ / "parts");
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  Bytes theirs(const char* command, const std::string& text, const Files& beside = {}) {
    write_file(folder_ / "main.asm", as_bytes(text));
    for (const auto& [name, contents] : beside) write_file(folder_ / name, as_bytes(contents));
    if (std::system(fmt::format("cd '{}' && {} >log 2>&1", folder_.string(), command).c_str()) ==
        0) {
      return read_file(folder_ / "out.prg");
    }
    ADD_FAILURE() << as_text(read_file(folder_ / "log"));
    return {};
  }

  void compare(const char* command, const std::string& text, const Files& beside = {}) {
    SCOPED_TRACE(text.substr(0, 300));
    Bytes ours;
    EXPECT_EQ(error_from([&] { ours = prg_of(assemble(read(text, beside))); }), "");
    const Bytes expected = theirs(command, text, beside);
    EXPECT_EQ(::testing::PrintToString(std::vector<int>(ours.begin(), ours.end())),
              ::testing::PrintToString(std::vector<int>(expected.begin(), expected.end())));
  }
  void acme(const std::string& body, const Files& beside = {}) {
    compare(kAcme, "!cpu 6510\n* = $1000\n" + body + "\n", beside);
  }
  void tass(const std::string& body, const Files& beside = {}) {
    compare(kTass, " .cpu \"6502i\"\n* = $1000\n" + body + "\n", beside);
  }
  void dasm(const std::string& body, const Files& beside = {}) {
    compare(kDasm, " processor 6502\n org $1000\n" + body + "\n", beside);
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / fmt::format("demoscope-assembler-{}", getpid());
};

}  // namespace demoscope::c64::assembler_tests
