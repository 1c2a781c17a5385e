// The spelling of each enum in marks, presets and the command line.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/machine.hpp"
#include "core/outline.hpp"

namespace demoscope {

// Each list is in the order of its enum.
constexpr auto spellings(CpuMode /*tag*/) { return std::array{"console", "unlimited"}; }
constexpr auto spellings(View /*tag*/) { return std::array{"crop", "full"}; }
constexpr auto spellings(Layer /*tag*/) { return std::array{"screen", "sheet", "palette"}; }
constexpr auto spellings(EventKind /*tag*/) {
  return std::array{"buttons", "mouse", "poke", "register", "key"};
}
constexpr auto spellings(ParameterKind /*tag*/) {
  return std::array{"slider",  "int",  "toggle", "choice",  "colour",
                    "pattern", "ramp", "glyph",  "sequence"};
}

template <typename Enum>
const char* name_of(Enum value) {
  return spellings(value)[static_cast<std::size_t>(value)];
}

template <typename Enum>
std::vector<std::string> all_names() {
  constexpr auto kNames = spellings(Enum{});
  return {kNames.begin(), kNames.end()};
}

template <typename Enum>
std::optional<Enum> find_named(std::string_view name) {
  constexpr auto kNames = spellings(Enum{});
  for (std::size_t index = 0; index < kNames.size(); ++index) {
    if (name == kNames[index]) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace demoscope
