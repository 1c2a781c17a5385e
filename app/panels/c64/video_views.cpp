#include "panels/c64/video_views.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "c64/debug/chip_view.hpp"
#include "c64/glossary/places.hpp"
#include "c64/hardware/display.hpp"
#include "core/text.hpp"
#include "panels/c64/break_cell.hpp"
#include "panels/c64/char_views.hpp"
#include "panels/c64/findings.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

void show_in_memory(Context& context, std::uint16_t address) {
  context.pointing.address_to_reveal = address;
  context.show_panel("Memory");
}

std::string sprite_traits(const c64::SpriteView& sprite) {
  std::vector<std::string> words{sprite.enabled ? "on" : "off",
                                 sprite.multicolour ? "multicolour" : "hires"};
  if (sprite.wide) words.emplace_back("wide");
  if (sprite.tall) words.emplace_back("tall");
  if (sprite.behind) words.emplace_back("behind the graphics");
  return join(words, ", ");
}

}  // namespace

void draw_video_registers(Context& context) {
  const std::optional<std::uint16_t> written = address_just_written(context.player());
  const float name_width = std::min(ImGui::GetContentRegionAvail().x * 0.32F, px(190));
  for (const c64::RegisterView& view : c64::video_registers(c64_of(context).board())) {
    ListLine line(view.address, false);
    name_item(view.name);
    breakpoint_cell(context.player(), line, 0, WriteBreak{view.address, view.address},
                    "Break when it is written");
    if (!on_cell_from_right(0)) {
      tooltip(fmt::format("{}: {}\n{}", view.name, view.meaning,
                          c64::known_place(view.address).value_or(c64::KnownPlace{}).help));
      if (line.clicked()) show_in_memory(context, view.address);
    }
    const ImU32 colour = written == view.address ? theme::kChanged : theme::kText;
    {
      const FontScope mono(Font::mono);
      line.left(fmt::format("{:04x}", view.address), theme::kFaintText, text_size("0000 ").x, 0);
      line.left(fmt::format("{:02x}", view.value), colour, text_size("000").x, 0);
    }
    const FontScope small(Font::small);
    line.left(view.name, theme::kDimText, name_width);
    if (view.colour) line.swatch(c64::c64_palette()[*view.colour]);
    line.left(view.meaning, colour);
  }
}

void SpriteCards::draw(Context& context) {
  constexpr int kAcross = 4;
  const FontScope small(Font::small);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 pitch{std::floor(room.x / kAcross), std::floor(std::max(room.y / 2, px(70)))};
  const float text_height = ImGui::GetTextLineHeight() + px(4);
  const auto sprites = c64::view_sprites(c64_of(context).board());
  for (int number = 0; number < c64::kSprites; ++number) {
    const c64::SpriteView& sprite = sprites[number];
    const int row = number / kAcross;
    const ImVec2 min = corner + ImVec2(pitch.x * float(number % kAcross), pitch.y * float(row));
    const ImVec2 max = min + pitch - px(4, 4);
    const std::string name = fmt::format("sprite {}", number);
    ImGui::SetCursorScreenPos(min);
    if (invisible_button(name.c_str(), max - min)) show_in_memory(context, sprite.shape_address);
    name_item(name);
    tooltip(fmt::format("Sprite {}: {}\nShape at ${:04x}, from the pointer at ${:04x}", number,
                        sprite_traits(sprite), sprite.shape_address, sprite.pointer_address));
    const bool hovered = ImGui::IsItemHovered();
    if (hovered) {
      const Rect view = context.player().view();
      const Rect area = sprite.area;
      context.marks.markers.push_back(
          {{area.x - view.x, area.y - view.y, area.width, area.height}, theme::kAccent, name});
    }

    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(min, max, hovered ? theme::kControl : theme::kWell, px(4));
    shapes_[number].upload(sprite.shape);
    shapes_[number].draw_fitted(min + ImVec2(px(4), text_height + px(2)), max - px(4, 4));
    if (!sprite.enabled) list->AddRectFilled(min, max, faded(theme::kWell, 0.75F), px(4));
    const std::string place =
        sprite.enabled ? fmt::format("{}, {}", sprite.place.x, sprite.place.y) : "off";
    draw_text(min + px(6, 3), sprite.enabled ? theme::kAccent : theme::kFaintText,
              std::to_string(number));
    draw_text({max.x - text_size(place).x - px(6), min.y + px(3)},
              sprite.enabled ? theme::kText : theme::kFaintText, place);
  }
}

}  // namespace demoscope::app
