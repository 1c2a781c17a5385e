// The C64's settings and attachments. A source may give the settings defaults with `;@ set`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "c64/assembler/assembly.hpp"
#include "core/program.hpp"

namespace demoscope::c64 {

namespace setting {

inline constexpr const char* kStandard = "standard";
inline constexpr const char* kRoms = "roms";
inline constexpr const char* kStart = "start";
/// As the value of `start`: the user has yet to say.
inline constexpr const char* kAsk = "ask";
inline constexpr const char* kDialect = "dialect";
inline constexpr const char* kInclude = "include";

inline constexpr const char* kTestScreen = "test_screen";
inline constexpr const char* kRoutine = "routine";
inline constexpr const char* kDivisor = "divisor";
inline constexpr const char* kEntryA = "entry_a";
inline constexpr const char* kEntryX = "entry_x";
inline constexpr const char* kEntryY = "entry_y";
/// As the value of one of those three: the register is not loaded.
inline constexpr const char* kKeep = "keep";
inline constexpr const char* kNames = "names";

inline constexpr const char* kCharset = "charset";
inline constexpr const char* kChars = "chars";
inline constexpr const char* kFill = "fill";
inline constexpr const char* kStripColour = "strip_colour";

inline constexpr const char* kSceneLeft = "scene_left";
inline constexpr const char* kSceneTop = "scene_top";
inline constexpr const char* kSceneFrame = "scene_frame";
inline constexpr const char* kSceneMode = "scene_mode";
inline constexpr const char* kSceneBackgrounds = "scene_backgrounds";
inline constexpr const char* kSpriteMode = "sprite_mode";
inline constexpr const char* kSpriteColours = "sprite_colours";

}  // namespace setting

namespace attachment {

inline constexpr const char* kScene = "scene";  ///< A .ctm, a raw screen or a .prg.
inline constexpr const char* kColours = "scene_colours";
inline constexpr const char* kCharset = "scene_charset";
inline constexpr const char* kSprites = "scene_sprites";
inline constexpr const char* kPaint = "paint";

}  // namespace attachment

const std::vector<Setting>& all_settings();
const Setting& setting_named(std::string_view name);
/// The setup's, or else the default.
std::string setting_text(const Setup& setup, const char* name);
/// Throws `Error` if the setup has a setting or attachment that the C64 does not know.
void check_names(const Setup& setup);

/// Reads a setup's settings, whose numbers may be given by the program's names. Each call throws
/// `Error`, naming the setting, if its value is wrong. The setup and assembly must outlive it.
class Settings {
 public:
  Settings(const Setup& setup, const Assembly& assembly) : setup_(setup), assembly_(assembly) {}

  /// Its place among the setting's choices.
  [[nodiscard]] int choice(const char* name) const;
  [[nodiscard]] bool says(const char* name, std::string_view word) const;
  /// A list with commas, which may be empty.
  [[nodiscard]] std::vector<int> numbers(const char* name, int low, int high) const;
  /// Nothing if it is empty.
  [[nodiscard]] std::optional<int> number(const char* name, int low, int high) const;
  [[nodiscard]] std::optional<std::uint16_t> address(const char* name) const;
  /// Null if there is none.
  [[nodiscard]] const Bytes* attached(const char* name) const;
  [[nodiscard]] bool has_scene() const;

 private:
  const Setup& setup_;
  const Assembly& assembly_;
};

}  // namespace demoscope::c64
