// What may leave this computer inside a preset or a page. Any include may run, but a stranger's
// source must not carry a private file out, and nobody's folders are named.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/effect.hpp"

namespace demoscope {

/// The files, and folders of files, that the user has agreed to embed.
using Consent = std::vector<std::filesystem::path>;

/// The files that the effect brings in and that need the user's word, with links resolved: those
/// outside its project, or hidden in it. The project is the nearest folder above the source that
/// has a `.git`, unless that is the home folder, and otherwise the source's own.
std::vector<std::filesystem::path> private_files(const Effect& effect, const Consent& consent = {});

struct SharedPreset {
  std::string text;
  std::vector<std::string> notes;  ///< For the user: the files that it embeds, if there are any.
  Effect effect;                   ///< As the text reads back.
};

/// The effect as a preset with no absolute path in it. Throws `Error` if it would embed a private
/// file, or could not be read back. Messages call it a `noun`.
SharedPreset share_preset(const Effect& effect, const Consent& consent = {},
                          std::string_view noun = "preset");
/// Writes that to a file, and returns its notes.
std::vector<std::string> save_preset(const Effect& effect, const std::filesystem::path& file,
                                     const Consent& consent);

/// Throws the source's error if it has never compiled, so that there is nothing of it to export.
void require_program(const Effect& effect);

/// With commas.
std::string list_paths(const std::vector<std::filesystem::path>& paths);

}  // namespace demoscope
