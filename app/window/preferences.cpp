#include "window/preferences.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/files.hpp"
#include "core/text.hpp"
#include "platform/environment.hpp"
#include "platform/paths.hpp"

namespace demoscope::app {
namespace {

std::filesystem::path preferences_path() { return state_folder() / "window.json"; }

}  // namespace

void Preferences::load(Context& context) {
  std::error_code ignored;
  if (!std::filesystem::exists(preferences_path(), ignored)) return;
  context.attempt([&] {
    try {
      const auto json = nlohmann::json::parse(as_text(read_file(preferences_path())));
      json.at("settings").get_to(context.settings);
      context.files.folder = to_path(json.at("folder").get<std::string>());
      for (const auto& path : json.at("recent")) {
        context.files.recent.push_back(to_path(path.get<std::string>()));
      }
    } catch (const nlohmann::json::exception& error) {
      throw Error(to_utf8(preferences_path()), error.what());
    }
  });
}

void Preferences::keep(const Context& context) {
  std::vector<std::string> recent;
  for (const std::filesystem::path& path : context.files.recent) recent.push_back(to_utf8(path));
  const nlohmann::json json{{"settings", context.settings},
                            {"folder", to_utf8(context.files.folder)},
                            {"recent", recent}};
  std::string text = json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace);
  if (text == kept_) return;
  kept_ = std::move(text);
  try {
    make_folder(state_folder());
    write_file(preferences_path(), as_bytes(kept_));
    failing_ = false;
  } catch (const Error&) {
    if (!std::exchange(failing_, true)) throw;
  }
}

}  // namespace demoscope::app
