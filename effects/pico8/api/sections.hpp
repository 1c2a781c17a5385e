// The whole library as constants. Its sections are headers so that the interpreter can inline their
// shortcuts. Other code includes `library.hpp`, which is far lighter.
#pragma once

#include <array>
#include <span>

#include "pico8/api/drawing.hpp"
#include "pico8/api/maths.hpp"
#include "pico8/api/memory.hpp"
#include "pico8/api/strings.hpp"
#include "pico8/api/system.hpp"
#include "pico8/api/tables.hpp"

namespace demoscope::pico8::lua::api {

inline constexpr auto kSections = std::to_array<std::span<const Builtin>>(
    {kDrawing, kMaths, kMemory, kStrings, kSystem, kTables});

struct ListedShortcut {
  const Builtin* builtin = nullptr;
  Shortcut shortcut;
};

constexpr void for_each_shortcut(auto visit) {
  for (const std::span<const Builtin> section : kSections) {
    for (const Builtin& builtin : section) {
      for (const Shortcut& shortcut : builtin.body.shortcuts) {
        visit(ListedShortcut{&builtin, shortcut});
      }
    }
  }
}

constexpr std::size_t count_shortcuts() {
  std::size_t count = 0;
  for_each_shortcut([&](const ListedShortcut& /*each*/) { ++count; });
  return count;
}

/// Each has an instruction of its own.
inline constexpr auto kShortcuts = [] {
  std::array<ListedShortcut, count_shortcuts()> all{};
  std::size_t count = 0;
  for_each_shortcut([&](const ListedShortcut& each) { all[count++] = each; });
  return all;
}();

}  // namespace demoscope::pico8::lua::api
