// Presets as JSON. The format is described in docs/presets.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/effect.hpp"

namespace demoscope {

inline constexpr const char* kPresetFileExtension = ".json";
inline constexpr int kPresetFormat = 1;
/// In bytes: four hours of a mouse that never rests. A larger one is neither read nor shared.
inline constexpr std::size_t kLargestPreset = std::size_t{128} << 20;

enum class WithSource : std::uint8_t { if_needed, always, never };

/// The picture on show: a draft, which does not run, is left out. Nothing is checked, so this is
/// for the user's private state; one that may be passed on comes from `share_preset`.
std::string write_preset(const Effect& effect, WithSource with_source = WithSource::if_needed);
/// A parameter's part of `values`, as a preset spells it.
std::string value_json(const Outline& outline, const Parameter& parameter,
                       std::span<const Raw> values);

/// Throws `Error` naming `file` and the field at fault. A preset with no source of its own applies
/// to `base` if that is a user's file with the name it asks for, and otherwise to a built-in.
Effect read_preset(const std::string& file, std::string_view json, const Effect* base = nullptr);
/// Whether the name is that of a preset, or of a page, which holds one.
bool names_preset_file(std::string_view name);
Effect read_preset_file(const std::filesystem::path& path, const Effect* base = nullptr);

}  // namespace demoscope
