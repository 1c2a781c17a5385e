// The effect itself, with its tweaks: as a preset or a page, as a file for the real machine, or as
// text.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/effect.hpp"
#include "core/jobs/monitor.hpp"
#include "library/sharing.hpp"

namespace demoscope {

/// The formats of its machine, then .json and .html.
std::vector<NativeFormat> effect_formats(const Effect& effect);
/// Whether it is one of those two, which hold the source whole, with the files that it brings in.
bool holds_preset(std::string_view extension);

/// The file's name picks the format. Returns what the user must be told: how the file differs from
/// what is on screen, or what a preset embeds. Throws `Error`.
std::vector<std::string> export_effect(const Effect& effect, const std::filesystem::path& file,
                                       const Monitor& monitor = {}, const Consent& consent = {});

struct GolfedExport {
  Effect effect;
  Differences notes;  ///< The first gives its length, and its load before and after.
};

/// Aims at what counts in that native format. Throws `Error`.
GolfedExport golf_for_export(const Effect& effect, std::string_view extension,
                             const Monitor& monitor);
/// As `export_effect`, for a format of the machine's.
std::vector<std::string> export_golfed(const Effect& effect, const std::filesystem::path& file,
                                       const Monitor& monitor = {});

struct CodeCopy {
  std::string text;
  int characters = 0;
  std::optional<int> tokens;  ///< On a machine that counts them.
};

/// The main file's code with the tweaked values in place.
CodeCopy copy_of_code(const Effect& effect);
/// The same without its marks.
CodeCopy copy_for_posting(const Effect& effect);

}  // namespace demoscope
