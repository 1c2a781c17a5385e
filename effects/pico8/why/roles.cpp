#include "pico8/why/roles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "pico8/api/library.hpp"

namespace demoscope::pico8::why {

const lua::Builtin* marked_builtin(std::uint16_t mark) {
  return mark == 0 ? nullptr : lua::natives()[mark / 2 - 1].builtin;
}

Label argument_label(std::uint16_t mark, std::size_t position, std::size_t count) {
  const lua::Builtin* builtin = marked_builtin(mark);
  if (builtin == nullptr) return {};
  const std::span<const lua::Parameter> parameters = builtin->parameters_for(count, mark % 2 != 0);
  if (parameters.size() > 1 && parameters.back().name() == "...") {
    position = std::min(position, parameters.size() - 2);
  }
  if (position >= parameters.size() || parameters[position].name() == "...") return {};
  const lua::Parameter& parameter = parameters[position];
  Label label{std::string(parameter.name())};
  switch (parameter.role) {
    case lua::Role::colour: label.meaning = Meaning::colour; break;
    case lua::Role::palette_colour: label.meaning = Meaning::shown_colour; break;
    case lua::Role::pattern: label.meaning = Meaning::pattern; break;
    case lua::Role::address: label.meaning = Meaning::address; break;
    default: break;
  }
  return label;
}

Label state_label(Address address) {
  const auto entry = [&](const char* palette) {
    return Label{fmt::format("{} palette {}", palette, address & 15),
                 address < at::kDisplayPalette ? Meaning::colour : Meaning::shown_colour};
  };
  switch (address & ~15) {
    case at::kDrawPalette: return entry("draw");
    case at::kDisplayPalette: return entry("display");
    case at::kSecondPalette: return entry("second");
    default: break;
  }
  switch (address) {
    case at::kPen: return {"pen", Meaning::colour};
    case at::kPattern: return {"fill pattern", Meaning::pattern};
    case at::kCursor: return {"cursor x"};
    case at::kCursor + 1: return {"cursor y"};
    case at::kCamera: return {"camera x"};
    case at::kCamera + 2: return {"camera y"};
    case at::kLineEnd: return {"x0"};
    case at::kLineEnd + 2: return {"y0"};
    case at::kBitPlanes: return {"bit planes"};
    case at::kScreenMode: return {"screen mode"};
    default: return {};
  }
}

std::string describe_untouched(Address address) {
  if (address < at::kMap) return "the cart's sprite sheet";
  if (address < at::kSpriteFlags) return "the cart's map";
  if (address < kRomSize) return "the cart's data";
  if (address >= at::kRandom && address < at::kButtons) return "the random generator";
  if (address >= at::kButtons && address < at::kSheetPage) return "the buttons";
  if (address >= at::kScreen && address < at::kUpper) return "the screen as it starts";
  return address >= at::kDrawPalette && address < at::kStateEnd ? "the draw state as it starts"
                                                                : "memory as it starts";
}

}  // namespace demoscope::pico8::why
