#include "window/state_dump.hpp"

#include <nlohmann/json.hpp>

#include "core/files.hpp"
#include "core/text.hpp"
#include "widgets/borrowed_letters.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {

void write_layout_dump(Context& context, const InputQueue& input, bool more_to_draw) {
  if (!layout_dump_path()) return;
  const Player& player = context.player();
  const Position position = player.position();
  nlohmann::json dump{{"drawn", ImGui::GetFrameCount()},
                      {"releases", input.releases()},
                      {"quiet_frames", input.quiet_frames()},
                      {"found_letters", count_found_letters()},
                      {"more_to_draw", more_to_draw},
                      {"typing", context.keys.typing()},
                      {"effect", context.document().effect().name},
                      {"frame", position.frame},
                      {"step", position.whole() ? nlohmann::json() : nlohmann::json(position.step)},
                      {"playing", player.playing()},
                      {"settling", player.settling()},
                      {"asking", context.longest_wait || player.thinking() ||
                                     player.in_slow_frame() || context.session.behind()},
                      {"speed", player.speed()},
                      {"texts", take_noted_texts()},
                      {"notices", nlohmann::json::array()}};
  if (ImGui::IsMousePosValid()) dump["mouse"] = {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
  if (const auto pixel = context.pointing.selected_pixel)
    dump["selected_pixel"] = {pixel->x, pixel->y};
  for (const auto& notice : context.notices.showing()) dump["notices"].push_back(notice.text);
  for (const auto& [name, area] : take_named_areas()) {
    dump["items"][name] = {area.x, area.y, area.width, area.height};
  }
  write_file(*layout_dump_path(),
             as_bytes(dump.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)));
}

}  // namespace demoscope::app
