#include "page/contents.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/text.hpp"
#include "library/code_quotes.hpp"
#include "library/preset.hpp"
#include "library/source_json.hpp"

namespace demoscope::page {

Contents::Contents(std::string_view preset, Json presets)
    : exported_(read_preset("the page", preset)),
      source_(source_to_json(exported_.source())),
      presets_(std::move(presets)) {}

std::vector<std::string> Contents::preset_names() const {
  std::vector<std::string> names;
  for (const Json& entry : presets_) names.push_back(entry.at("name"));
  return names;
}

Effect Contents::load(const Effect& /*base*/, const std::string& name) const {
  for (const Json& entry : presets_) {
    // An address escapes what a note's link need not, such as spaces.
    if (entry.at("name") != name && entry.at("name") != unescaped_from_link(name)) continue;
    Json whole = entry.at("preset");
    whole["source"] = source_;
    return read_preset(name, dump_json(whole));
  }
  throw Error(
      fmt::format("this page has no preset '{}'{}", name, suggest_nearest(name, preset_names())));
}

}  // namespace demoscope::page
