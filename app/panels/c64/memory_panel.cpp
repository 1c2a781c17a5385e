// Memory as hex, and as a map of what has lately been read, written and run.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "c64/hardware/text_screen.hpp"
#include "c64/language.hpp"
#include "c64/machine/heat_map.hpp"
#include "panels/c64/panels.hpp"
#include "widgets/controls.hpp"
#include "widgets/hex_view.hpp"
#include "widgets/layout_dump.hpp"
#include "widgets/picture_texture.hpp"
#include "window/query.hpp"

namespace demoscope::app {
namespace {

constexpr int kHeatFrames = 16;
constexpr int kPageSize = 0x100;

struct HeatKind {
  const char* name;
  ImU32 colour;
  std::uint32_t c64::Heat::*count;
};

/// An address that was used in several ways shows the first.
constexpr std::array<HeatKind, 3> kHeatKinds{{{"written", theme::kChanged, &c64::Heat::writes},
                                              {"run", theme::kGood, &c64::Heat::runs},
                                              {"read", theme::kRead, &c64::Heat::reads}}};
constexpr int kHeatLevels = 3;

/// Unused, then each kind from faint to full.
constexpr auto kHeatPalette = [] {
  std::array<Rgb, 1 + kHeatKinds.size() * kHeatLevels> palette{Rgb::from_hex(0x14161b)};
  for (std::size_t entry = 1; entry < palette.size(); ++entry) {
    const ImU32 colour = kHeatKinds[(entry - 1) / kHeatLevels].colour;
    const auto channel = [&](int shift) {
      return std::uint8_t((colour >> shift & 0xff) * ((entry - 1) % kHeatLevels + 3) /
                          (kHeatLevels + 2));
    };
    palette[entry] = {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT),
                      channel(IM_COL32_B_SHIFT)};
  }
  return palette;
}();

std::uint8_t heat_entry(const c64::Heat& heat) {
  for (std::size_t kind = 0; kind < kHeatKinds.size(); ++kind) {
    const std::uint32_t count = heat.*kHeatKinds[kind].count;
    if (count == 0) continue;
    const int level = count < kHeatFrames ? 0 : count < 16 * kHeatFrames ? 1 : 2;
    return std::uint8_t(1 + kind * kHeatLevels + level);
  }
  return 0;
}

std::string describe_c64_address(const c64::C64& machine, const c64::TextScreen& screen,
                                 std::uint16_t address) {
  const auto cell = [](const char* what, int index) {
    return fmt::format("{} {},{}", what, index % c64::kColumns, index / c64::kColumns);
  };
  const auto within = [&](int first, int size) {
    return address >= first && address < first + size;
  };
  const int row = address - screen.charset_address;
  if (within(screen.screen_address, c64::kCells))
    return cell("cell", address - screen.screen_address);
  if (within(c64::kColourRam, c64::kCells))
    return cell("colour of cell", address - c64::kColourRam);
  if (within(screen.charset_address, c64::kCharsetSize) && !c64::in_char_rom_window(address)) {
    return fmt::format("char {}, row {}", row / c64::kGlyphSize, row % c64::kGlyphSize);
  }
  const std::string name = machine.names().near(address);
  return name.starts_with('$') ? "" : name;
}

class C64MemoryPanel : public Panel {
 public:
  C64MemoryPanel() : Panel({"Memory", Dock::right_top, &c64::language(), true, 3}) {}

  void forget_effect(Context& /*context*/) override {
    hex_.deselect();
    std::fill(heat_.begin(), heat_.end(), c64::Heat{});
  }

  void draw(Context& context) override {
    const c64::TextScreen screen = c64::text_screens(c64_of(context).board()).front();
    if (const auto address = std::exchange(context.pointing.address_to_reveal, std::nullopt)) {
      show(*address);
    }
    draw_toolbar(context, screen);
    const auto measure = [](Timeline& timeline) {
      return c64::measure_heat(timeline, kHeatFrames);
    };
    if (measuring_.update(context, context.player().revision(), measure)) {
      heat_ = measuring_.answer();
      build_map();
    }

    const auto describe = [&](std::uint16_t address) {
      return describe_c64_address(c64_of(context), screen, address);
    };
    if (view_ == 1) return draw_map(describe);
    hex_.draw(context.player(), context.keys,
              {.describe = describe, .tint = [&](auto address) {
                 const std::uint8_t entry = heat_entry(heat_[address]);
                 return entry == 0 ? 0 : faded(to_colour(kHeatPalette[entry]), 0.22F);
               }});
  }

 private:
  void show(std::uint16_t address) {
    view_ = 0;
    hex_.go_to(address);
  }

  void draw_toolbar(Context& context, const c64::TextScreen& screen) {
    static constexpr std::array kViews{"Hex", "Heat map"};
    ImGui::SetNextItemWidth(px(150));
    segmented("view", view_, kViews);
    for (const auto& [name, address] : {std::pair{"Code", c64_of(context).registers().pc},
                                        {"Chars", screen.charset_address},
                                        {"Screen", screen.screen_address},
                                        {"VIC", c64::kVicBase}}) {
      same_line_if_fits(px(54));
      if (button(name, fmt::format("Go to {:04x}", address))) show(address);
    }
  }

  /// A row for each page that was used.
  void build_map() {
    Picture map{kPageSize, 0, {}, kHeatPalette};
    pages_.clear();
    for (int page = 0; page < int(kMemorySize); page += kPageSize) {
      Bytes row(kPageSize);
      std::transform(&heat_[page], &heat_[page] + kPageSize, row.begin(), heat_entry);
      if (std::count(row.begin(), row.end(), 0) == kPageSize) continue;
      pages_.push_back(page);
      map.pixels.insert(map.pixels.end(), row.begin(), row.end());
      ++map.height;
    }
    if (!pages_.empty()) map_.upload(map);
  }

  void draw_map(const std::function<std::string(std::uint16_t)>& describe) {
    if (pages_.empty()) return placeholder("The CPU has stopped.");
    for (const HeatKind& kind : kHeatKinds) {
      label(hovered_ ? fmt::format("{} {}", kind.name, heat_[*hovered_].*kind.count) : kind.name,
            kind.colour);
      ImGui::SameLine();
    }
    label(hovered_ ? fmt::format("at ${:04x}  {}", *hovered_, describe(*hovered_))
                   : fmt::format("in the last {} frames", kHeatFrames),
          theme::kDimText);
    hovered_.reset();
    if (begin_child("pages")) draw_pages();
    ImGui::EndChild();
  }

  void draw_pages() {
    const FontScope mono(Font::mono);
    const float margin = text_size("0000 ").x;
    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(margin, 0);
    const ImVec2 cell{(ImGui::GetContentRegionAvail().x - margin) / kPageSize,
                      ImGui::GetTextLineHeight() + px(2)};
    for (int row = 0; row < std::ssize(pages_); ++row) {
      const ImVec2 min = corner + ImVec2(0, float(row) * cell.y);
      const ImVec2 max = min + ImVec2(cell.x * kPageSize, cell.y - px(2));
      if (!ImGui::IsRectVisible(min, max)) continue;
      draw_text(min - ImVec2(margin, 0), theme::kFaintText, fmt::format("{:04x}", pages_[row]));
      map_.draw(min, max, {.area = Rect{0, row, kPageSize, 1}});
    }
    const bool clicked =
        invisible_button("Map", {margin + cell.x * kPageSize, cell.y * float(pages_.size())});
    name_item("Map");
    if (!ImGui::IsItemHovered()) return;
    const ImVec2 at = ImGui::GetMousePos() - corner;
    const int page = pages_[std::clamp(int(at.y / cell.y), 0, int(pages_.size()) - 1)];
    const std::uint16_t address =
        used_near(page + std::clamp(int(at.x / cell.x), 0, kPageSize - 1));
    hovered_ = address;
    if (clicked) show(address);
  }

  /// One byte is hard to point at.
  [[nodiscard]] std::uint16_t used_near(int address) const {
    for (const int offset : {0, -1, 1, -2, 2}) {
      if (heat_entry(heat_[std::uint16_t(address + offset)]) != 0)
        return std::uint16_t(address + offset);
    }
    return std::uint16_t(address);
  }

  int view_ = 0;
  HexView hex_;
  Query<std::uint64_t, std::vector<c64::Heat>> measuring_;
  std::vector<c64::Heat> heat_ = std::vector<c64::Heat>(kMemorySize);
  std::vector<int> pages_;
  PictureTexture map_;
  std::optional<std::uint16_t> hovered_;
};

}  // namespace

void register_c64_memory_panel(Registry& registry) { registry.add_panel<C64MemoryPanel>(); }

}  // namespace demoscope::app
