// Strict reading of JSON that people may have typed: every fault names its field.
#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/names.hpp"

namespace demoscope {

using Json = nlohmann::json;

/// Throws `Error` at the line and column of a syntax error, or on a key that comes twice.
Json parse_json(const std::string& file, std::string_view text);

/// A value somewhere in a file, whose path messages give. Each accessor throws `Error` on the wrong
/// type.
class Field {
 public:
  /// The root must outlive it.
  Field(const Json& root, std::string file);

  [[noreturn]] void fail(std::string_view problem) const;
  /// Runs `action`, and blames this field for an `Error` that it throws.
  template <typename Action>
  void blame(Action action) const {
    try {
      action();
    } catch (const Error& error) {
      fail(error.what());
    }
  }

  [[nodiscard]] const Json& json() const { return *value_; }
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool boolean() const;
  /// `60`, `60.0` and `"0x3c"` are all 60.
  [[nodiscard]] int whole(std::int64_t low, std::int64_t high) const;
  /// A number, boolean or string as a person would type it after `--set`.
  [[nodiscard]] std::string spelling() const;
  [[nodiscard]] Bytes hex_bytes() const;

  /// Its place among the names, whatever its letter case.
  [[nodiscard]] std::size_t one_of(const std::vector<std::string>& names) const;
  template <typename Enum>
  [[nodiscard]] Enum named() const {
    static const std::vector<std::string> kNames = all_names<Enum>();
    return static_cast<Enum>(one_of(kNames));
  }

  [[nodiscard]] std::vector<Field> items() const;
  [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;
  /// Fails on a member with any other name.
  void allow_only(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::optional<Field> find(const std::string& name) const;
  [[nodiscard]] Field require(const std::string& name) const;

 private:
  void expect(bool holds, std::string_view wanted) const;
  [[nodiscard]] Field inner(const Json& value) const;
  /// The path is found only now, which spares each of a long list's items from having one.
  [[noreturn]] void fail_below(std::string_view way, std::string_view problem) const;

  const Json* value_;
  const Json* root_;
  std::shared_ptr<const std::string> file_;
};

std::string hex_text(std::span<const std::uint8_t> bytes);
/// On one line. Bytes that are not UTF-8 are replaced, so use it only on names and checked text.
std::string dump_json(const Json& value);

}  // namespace demoscope
