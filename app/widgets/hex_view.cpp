#include "widgets/hex_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "widgets/breakpoint_menu.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr float kAddressCells = 5.5F;
constexpr float kTightestByteCells = 2.6F;
constexpr float kLoosestByteCells = 3.2F;
constexpr float kGroupGapCells = 0.6F;
constexpr int kBytesInGroup = 8;

bool is_watched(const Player& player, std::uint16_t address) {
  return std::any_of(player.breakpoints().begin(), player.breakpoints().end(),
                     [&](const auto& each) {
                       const auto* watch = std::get_if<WriteBreak>(&each);
                       return watch && address >= watch->first && address <= watch->last;
                     });
}

}  // namespace

std::optional<std::uint16_t> parse_address(std::string_view text) {
  text = trim(text);
  const bool has_prefix = text.starts_with('$') || lower_case(text).starts_with("0x");
  const auto value = kWholeNumbers.parse(fmt::format("{}{}", has_prefix ? "" : "$", text));
  return value && std::uint32_t(*value) < kMemorySize ? std::optional(std::uint16_t(*value))
                                                      : std::nullopt;
}

struct HexView::Grid {
  ImVec2 origin;
  ImVec2 cell;
  int bytes_per_row = 0;
  float byte_cells = kTightestByteCells;

  void fit(float width) {
    if (bytes_per_row == 0)
      bytes_per_row = left_of(32) <= width ? 32 : left_of(16) <= width ? 16 : 8;
    const float spare = (width - left_of(bytes_per_row)) / cell.x / float(bytes_per_row);
    byte_cells = std::clamp(byte_cells + spare, kTightestByteCells, kLoosestByteCells);
  }

  [[nodiscard]] float left_of(int column) const {
    const int gaps = column / kBytesInGroup;
    return std::round(cell.x *
                      (kAddressCells + byte_cells * float(column) + kGroupGapCells * float(gaps)));
  }
};

void HexView::go_to(std::uint16_t address) {
  selected_ = address;
  high_nibble_.reset();
  scroll_to_selected_ = true;
}

void HexView::draw(Player& player, Keyboard& keys, const Options& options) {
  if (selected_ && *selected_ - options.first >= options.size) selected_.reset();
  note_accesses(player);
  draw_header(player, options);
  hovered_.reset();

  if (begin_child("bytes", {}, false, ImGuiWindowFlags_NoNav)) {
    {
      const FontScope mono(Font::mono);
      Grid grid{ImGui::GetCursorScreenPos(), text_size("0") + px(0, 2), options.bytes_per_row};
      grid.fit(ImGui::GetContentRegionAvail().x + grid.cell.x);
      draw_rows(player, options, grid);
      if (selected_ && ImGui::IsWindowFocused()) read_keys(player, keys, options, grid);
    }
    if (selected_ && ImGui::BeginPopup("byte")) {
      breakpoint_menu_items(player, WriteBreak{*selected_, *selected_}, "a write here");
      ImGui::EndPopup();
    }
  }
  ImGui::EndChild();
}

void HexView::note_accesses(Player& player) {
  if (accesses_revision_ == player.revision()) return;
  accesses_revision_ = player.revision();
  accesses_.clear();
  const StepAccesses* step = player.current_accesses();
  if (!step) return;
  accesses_.resize(kMemorySize);
  for (const Cell cell : step->read) accesses_[cell.address] = Access::read;
  for (const Cell cell : step->written) accesses_[cell.address] = Access::written;
}

void HexView::draw_header(const Player& player, const Options& options) {
  ImGui::SetNextItemWidth(px(72));
  if (ImGui::InputTextWithHint("##address", "Address", &address_text_,
                               ImGuiInputTextFlags_AutoSelectAll)) {
    const auto address = parse_address(address_text_);
    if (address && *address - options.first < options.size) go_to(*address);
  }
  name_item("Address");
  tooltip("Go to an address, in hex");
  ImGui::SameLine();

  const float room = ImGui::GetContentRegionAvail().x;
  const auto address = hovered_ ? hovered_ : selected_;
  if (!address) return fitted_label("Click a byte and type to change it", room, theme::kFaintText);
  fitted_label(fmt::format("{:04x} holds {}   {}", *address, player.machine().peek(*address),
                           options.describe ? options.describe(*address) : ""),
               room, theme::kDimText);
}

void HexView::draw_rows(Player& player, const Options& options, const Grid& grid) {
  const int rows = (int(options.size) + grid.bytes_per_row - 1) / grid.bytes_per_row;
  const float height = ImGui::GetWindowHeight();
  invisible_button("rows",
                   {grid.left_of(grid.bytes_per_row) - grid.cell.x, float(rows) * grid.cell.y});

  const int first = int(ImGui::GetScrollY() / grid.cell.y);
  const int last = std::min(rows - 1, first + int(height / grid.cell.y) + 1);
  for (int row = first; row <= last; ++row) draw_row(player, options, grid, row);

  if (ImGui::IsItemActivated()) {
    selected_ = hovered_;
    high_nibble_.reset();
  }
  if (hovered_ && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("byte");
  if (std::exchange(scroll_to_selected_, false) && selected_) {
    const int row = int(*selected_ - options.first) / grid.bytes_per_row;
    if (row <= first || row >= last - 1) ImGui::SetScrollY(float(row - 1) * grid.cell.y);
  }
}

void HexView::draw_row(Player& player, const Options& options, const Grid& grid, int row) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const std::uint32_t start = options.first + row * grid.bytes_per_row;
  const ImVec2 corner = grid.origin + ImVec2(0, float(row) * grid.cell.y);
  draw_text(corner + px(0, 1), theme::kFaintText, fmt::format("{:04x}", start));

  const int count = std::min(grid.bytes_per_row, int(options.first + options.size - start));
  for (int column = 0; column < count; ++column) {
    const auto address = std::uint16_t(start + column);
    const ImVec2 at = corner + ImVec2(grid.left_of(column), 0);
    const ImVec2 min = at - ImVec2(grid.cell.x * (grid.byte_cells - 2) / 2, 0);
    const ImVec2 max = min + ImVec2(grid.cell.x * grid.byte_cells, grid.cell.y);
    if (ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect(min, max)) hovered_ = address;
    if (layout_dump_path()) name_area(fmt::format("{:04x}", address), min, max);

    const std::uint8_t value = player.machine().peek(address);
    ImU32 colour = value == 0 ? theme::kFaintText : theme::kText;
    if (options.tint) list.AddRectFilled(min, max, options.tint(address));
    if (!accesses_.empty() && accesses_[address] != Access::none) {
      colour = accesses_[address] == Access::written ? theme::kChanged : theme::kRead;
      list.AddRectFilled(min, max, faded(colour, 0.2F));
    }
    if (is_watched(player, address)) list.AddRect(min, max, theme::kError, px(2));
    if (address == hovered_) list.AddRectFilled(min, max, theme::kSelection, px(2));
    if (address == selected_) list.AddRect(min, max, theme::kAccent, px(2));
    const bool half_typed = address == selected_ && high_nibble_;
    draw_text(at + px(0, 1), half_typed ? theme::kAccent : colour,
              half_typed ? fmt::format("{:x}_", *high_nibble_) : fmt::format("{:02x}", value));
  }
}

void HexView::read_keys(Player& player, Keyboard& keys, const Options& options, const Grid& grid) {
  const auto move = [&](int by) {
    const int last = int(options.first + options.size) - 1;
    go_to(std::uint16_t(std::clamp(selected_.value_or(0) + by, int(options.first), last)));
  };
  if (keys.take({Key::left})) move(-1);
  if (keys.take({Key::right})) move(1);
  if (keys.take({Key::up})) move(-grid.bytes_per_row);
  if (keys.take({Key::down})) move(grid.bytes_per_row);

  for (const ImWchar typed : ImGui::GetIO().InputQueueCharacters) {
    const auto digit = typed < 0x80 ? parse_address(std::string(1, char(typed))) : std::nullopt;
    if (!digit) continue;
    keys.take({Key(std::toupper(typed))});
    if (!high_nibble_) {
      high_nibble_ = digit;
    } else {
      player.record(EventKind::poke, selected_.value_or(0), *high_nibble_ * 16 + *digit);
      move(1);
    }
  }
  if (keys.take({Key::escape})) selected_.reset();
}

}  // namespace demoscope::app
