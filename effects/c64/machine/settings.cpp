#include "c64/machine/settings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "c64/machine/names.hpp"
#include "core/attachments.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

void require_known(const char* kind, const std::string& name, std::span<const std::string> known) {
  if (std::find(known.begin(), known.end(), name) != known.end()) return;
  throw Error(fmt::format("the C64 has no {} '{}'{}", kind, name, suggest_nearest(name, known)));
}

std::vector<Setting> list_settings() {
  using namespace setting;
  constexpr const char* kEntryHelp =
      "Loaded before each call. Empty keeps what the last call left, unless a loop needs a value; "
      "'keep' always does.";
  std::vector<Setting> settings{
      {kStandard,
       "Standard",
       "The television standard, which sets the timing.",
       "pal",
       {"pal", "ntsc"}},
      {kRoms,
       "ROMs",
       "Our KERNAL and BASIC with the font of open-roms; the same with any of kernal, basic and "
       "chargen that you put in the roms folder beside your presets; or none.",
       "open-roms",
       {"open-roms", "own", "none"}},
      {kStart, "Start", "An address or label. Empty takes the SYS line, or the first instruction."},
      {kDialect, "Dialect", "The assembler that the source is written for.", "guess"},
      {kInclude, "Include",
       "Other folders in which included files are sought, with commas between."},

      {kTestScreen,
       "Test screen",
       "Calls the routine on a screen of ours, and supplies the names that it does not define.",
       "off",
       {"off", "on"}},
      {kRoutine, "Routine", "The label to call. Empty takes the first instruction."},
      {kDivisor, "Frame divisor", "The routine is called on every Nth frame.", "1"},
      {kEntryA, "A on entry", kEntryHelp},
      {kEntryX, "X on entry", kEntryHelp},
      {kEntryY, "Y on entry", kEntryHelp},
      {kNames, "Values", "Your own values for undefined names, such as speed=2,flake=$2620."},

      {setting::kCharset, "Charset", "Its address. Empty finds it from what the routine writes."},
      {setting::kChars, "Chars",
       "The chars of the strips, such as 196,197. Empty takes those that the routine writes."},
      {kFill,
       "Fill",
       "Fills the empty cells with upright strips of those chars.",
       "on",
       {"off", "on"}},
      {kStripColour, "Strip colour", "The colour of the filled cells, from 0 to 15.", "1"},

      {kSceneLeft, "Map column", "The first column shown of a map wider than the screen.", "0"},
      {kSceneTop, "Map row", "The first row shown of a map taller than the screen.", "0"},
      {kSceneFrame, "Paused at", "The frame at which a .prg is paused to make the scene.", "100"},
      {kSceneMode,
       "Mode",
       "How a raw screen's chars are drawn.",
       "hires",
       {"hires", "multicolour", "extended"}},
      {kSceneBackgrounds, "Backgrounds", "A raw screen's background colours, $d021 to $d024.",
       "0,11,12,15"},
      {kSpriteMode,
       "Sprite mode",
       "For sprites whose 64th byte does not say.",
       "hires",
       {"hires", "multicolour"}},
      {kSpriteColours, "Sprite colours", "A sprite's own colour, then the two shared ones.",
       "7,10,2"},
  };
  for (Setting& each : settings)
    each.in_own_panel = each.name != kStandard && each.name != kRoms && each.name != kStart &&
                        each.name != kDialect && each.name != kInclude;
  return settings;
}

}  // namespace

const std::vector<Setting>& all_settings() {
  static const std::vector<Setting> settings = list_settings();
  return settings;
}

const Setting& setting_named(std::string_view name) {
  return *std::find_if(all_settings().begin(), all_settings().end(),
                       [&](const Setting& setting) { return setting.name == name; });
}

std::string setting_text(const Setup& setup, const char* name) {
  const auto found = setup.settings.find(name);
  const std::string_view text = found == setup.settings.end() ? "" : trim(found->second);
  return text.empty() ? setting_named(name).default_value : std::string(text);
}

void check_names(const Setup& setup) {
  std::vector<std::string> settings;
  for (const Setting& setting : all_settings()) settings.push_back(setting.name);
  for (const auto& [name, value] : setup.settings) require_known("setting", name, settings);

  const std::vector<std::string> attachments{attachment::kScene, attachment::kColours,
                                             attachment::kCharset, attachment::kSprites,
                                             attachment::kPaint};
  for (const auto& [name, bytes] : setup.attachments) {
    if (!name.ends_with(kFileNameEnding)) require_known("attachment", name, attachments);
  }
}

int Settings::choice(const char* name) const {
  const std::vector<std::string>& choices = setting_named(name).choices;
  const std::string text = lower_case(setting_text(setup_, name));
  const auto found = std::find(choices.begin(), choices.end(), text);
  if (found == choices.end()) {
    throw Error(
        fmt::format("setting '{}' cannot be '{}'{}", name, text, suggest_nearest(text, choices)));
  }
  return int(found - choices.begin());
}

bool Settings::says(const char* name, std::string_view word) const {
  return lower_case(setting_text(setup_, name)) == word;
}

std::vector<int> Settings::numbers(const char* name, int low, int high) const {
  const std::string text = setting_text(setup_, name);
  std::vector<int> values;
  if (text.empty()) return values;
  try {
    for (const std::string_view item : split(text, ',')) {
      const int value = values.emplace_back(value_of(item, assembly_));
      if (value < low || value > high) {
        throw Error(fmt::format("{} is not from {} to {}", value, low, high));
      }
    }
  } catch (const Error& error) {
    throw Error(fmt::format("setting '{}': {}", name, error.diagnostic().message));
  }
  return values;
}

std::optional<int> Settings::number(const char* name, int low, int high) const {
  const std::vector<int> values = numbers(name, low, high);
  if (values.size() > 1) throw Error(fmt::format("setting '{}' takes one value, not a list", name));
  return values.empty() ? std::nullopt : std::optional(values.front());
}

std::optional<std::uint16_t> Settings::address(const char* name) const {
  return number(name, 0, 0xffff);
}

const Bytes* Settings::attached(const char* name) const {
  const auto found = setup_.attachments.find(name);
  return found == setup_.attachments.end() ? nullptr : &found->second;
}

bool Settings::has_scene() const {
  return attached(attachment::kScene) || attached(attachment::kColours) ||
         attached(attachment::kCharset) || attached(attachment::kSprites);
}

}  // namespace demoscope::c64
