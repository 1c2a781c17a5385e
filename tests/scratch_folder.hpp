#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>

#include "platform/paths.hpp"

namespace demoscope {

/// A new empty folder, removed with all it holds at the end of the test.
class ScratchFolder {
 public:
  ScratchFolder() {
    do {
      path_ = std::filesystem::temp_directory_path() /
              ("demoscope-test-" + std::to_string(std::random_device()()));
    } while (!std::filesystem::create_directory(path_));
  }
  ~ScratchFolder() { std::filesystem::remove_all(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::string& name, std::string_view contents) const {
    std::ofstream(path_ / to_path(name), std::ios::binary) << contents;
    return path_ / to_path(name);
  }
  [[nodiscard]] std::string read(const std::string& name) const {
    std::ifstream file(path_ / to_path(name), std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  /// False on a system where the standard library makes no links.
  [[nodiscard]] bool link(const std::string& name, const std::filesystem::path& target) const {
    std::error_code error;
    std::filesystem::create_symlink(target, path_ / to_path(name), error);
    return error != std::errc::function_not_supported && error != std::errc::not_supported;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace demoscope
