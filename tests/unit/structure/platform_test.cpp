// Only `effects/platform` knows the system, and only `effects/core/jobs` starts a thread.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "project_files.hpp"

namespace demoscope {
namespace {

using CodeTest = bool (*)(std::string_view code);

std::vector<std::string> lines_outside(std::string_view folder, CodeTest is_fault) {
  std::vector<std::string> faults;
  for (const auto& [path, text] : product_files()) {
    if (path.starts_with(folder)) continue;
    for (const std::string_view line : split(text, '\n')) {
      if (is_fault(line.substr(0, line.find("// ")))) {
        faults.push_back(path + ": " + std::string(trim(line)));
      }
    }
  }
  return faults;
}

bool has_any(std::string_view code, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view word) { return code.find(word) != code.npos; });
}

/// A C header is taken to be the system's unless it is one of our libraries'.
bool uses_the_system(std::string_view code) {
  if (code.starts_with("#include <") && has_any(code, {".h>"})) {
    return !has_any(code, {"<fmt/", "imgui", "<GLFW/", "<glad/", "stb", "<png.h", "<gif_lib.h",
                           "<lz4.h", "<zlib.h"});
  }
  return has_any(code, {"<csignal>", "getenv", "fopen(", "std::rename(", "fs::rename(",
                        "filesystem::rename(", "std::system("});
}

bool spells_a_path(std::string_view code) {
  return has_any(code, {".string()", "->string()", "generic_string()", "u8string()", "u8path(",
                        ".native()", "path.c_str()", "fs::absolute(", "filesystem::absolute(",
                        "canonical(", "is_symlink("});
}

bool starts_a_thread(std::string_view code) {
  return has_any(code, {"<thread>", "<future>", "std::thread", "std::jthread", "std::async"});
}

TEST(Platform, NothingElseCallsTheSystem) {
  EXPECT_THAT(lines_outside("effects/platform/", uses_the_system), testing::IsEmpty());
  EXPECT_TRUE(uses_the_system("#include <unistd.h>"));
  EXPECT_TRUE(uses_the_system("#include <sys/stat.h>"));
  EXPECT_TRUE(uses_the_system("home = std::getenv(\"HOME\");"));
}

TEST(Platform, NothingElseSpellsAPath) {
  EXPECT_THAT(lines_outside("effects/platform/", spells_a_path), testing::IsEmpty());
  EXPECT_TRUE(spells_a_path("name = file.stem().string();"));
}

TEST(Platform, OnlyJobsStartThreads) {
  EXPECT_THAT(lines_outside("effects/core/jobs/", starts_a_thread), testing::IsEmpty());
  EXPECT_TRUE(starts_a_thread("std::async(work);"));
}

}  // namespace
}  // namespace demoscope
