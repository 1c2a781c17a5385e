#include "panels/export/sweep_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

bool same_source(const Effect& one, const Effect& other) {
  return one.program == other.program || one.program->source() == other.program->source();
}

bool same_pictures(const Effect& one, const Effect& other) {
  return one.setup == other.setup && same_source(one, other);
}

void draw_caption(ImVec2 min, ImVec2 max, const SweepStop& stop) {
  const std::string fitted = fit_text(stop.label, max.x - min.x);
  const ImVec2 at = (min + max - text_size(fitted)) * 0.5F;
  draw_text({std::floor(at.x), std::floor(at.y)}, theme::kDimText, fitted);
}

void draw_settling_mark(ImVec2 top_right) {
  const ImVec2 size = text_size(icon::kHourglass) + px(6, 2);
  const ImVec2 min = top_right - ImVec2{size.x, 0};
  ImGui::GetWindowDrawList()->AddRectFilled(min, min + size, faded(theme::kWell, 0.8F));
  draw_text(min + px(3, 1), theme::kChanged, icon::kHourglass);
}

}  // namespace

void SweepPanel::draw(Context& context) {
  follow_effect(context);
  const bool across_changed = across_.draw(effect_);
  if (down_.draw(effect_) || across_changed) rebuild();
  if (!cells_.empty()) take_pictures(context);
  draw_status(context);
  if (!cells_.empty()) draw_grid(context);
}

void SweepPanel::forget_effect(Context& /*context*/) {
  across_.forget();
  down_.forget();
  cells_.clear();
  thumbnails_.clear();
  seen_revisions_.reset();
}

void SweepPanel::follow_effect(Context& context) {
  const std::pair revisions{context.document().revision(), context.player().generation()};
  if (revisions == seen_revisions_) return;
  // Typing changes no cell until it has been compiled.
  if (context.document().compiling() && effect_.program == context.document().effect().program)
    return;
  seen_revisions_ = revisions;
  effect_ = context.session.effect_so_far();
  effect_.draft.reset();
  across_.offer(effect_, 0);
  down_.offer(effect_, 1);
  rebuild();
}

void SweepPanel::rebuild() {
  try {
    const PresetStore presets;
    Sweep sweep{parse_axis(effect_, across_.text(), presets)};
    if (!down_.text().empty()) sweep.y = parse_axis(effect_, down_.text(), presets);
    std::vector<Effect> cells = sweep_cells(effect_, sweep);
    // Adopting a cell changes the effect but not the grid, which then need not start again.
    if (!std::equal(cells.begin(), cells.end(), cells_.begin(), cells_.end(), same_pictures)) {
      grid_.load(cells);
      for (Thumbnail& thumbnail : thumbnails_) thumbnail.exact = false;
    }
    sweep_ = std::move(sweep);
    cells_ = std::move(cells);
    thumbnails_.resize(std::min(thumbnails_.size(), cells_.size()));
    error_.clear();
  } catch (const Error& error) {
    error_ = error.diagnostic().text();
  }
}

void SweepPanel::take_pictures(Context& context) {
  Player& player = context.player();
  // Until a cell has started, which may take a whole assembly, the effect's picture stands in.
  while (thumbnails_.size() < cells_.size())
    thumbnails_.emplace_back().texture.upload(player.picture());
  if (const auto update = grid_.follow(player.position(), [&] { return player.preview_basis(); })) {
    for (std::size_t cell = 0; cell < thumbnails_.size(); ++cell) {
      const LiveGrid::Cell& fresh = update->cells[cell];
      Thumbnail& thumbnail = thumbnails_[cell];
      if (!fresh.picture.pixels.empty()) {
        thumbnail.texture.upload(fresh.picture);
      } else if (fresh.exact) {
        thumbnail = {};
      }
      thumbnail.failure = fresh.failure;
      thumbnail.exact = fresh.exact;
    }
  }
  if (grid_.busy()) context.redraw_in(1.0 / 60);
}

void SweepPanel::draw_status(Context& context) {
  ImGui::BeginDisabled(cells_.empty());
  if (button("Export sheet…", "As a labelled picture or animation")) {
    context.attempt([&] { dialog_->open(context, sweep_); });
  }
  ImGui::EndDisabled();
  ImGui::SameLine();
  const float room = ImGui::GetContentRegionAvail().x;
  const auto exact = std::count_if(thumbnails_.begin(), thumbnails_.end(),
                                   [](const Thumbnail& each) { return each.exact; });
  if (!error_.empty()) {
    fitted_label(error_, room, theme::kError);
    tooltip(error_);
  } else if (exact < std::ssize(thumbnails_)) {
    fitted_label(fmt::format("{}  Previews, settling… {} of {} are exact", icon::kHourglass, exact,
                             thumbnails_.size()),
                 room, theme::kChanged);
  } else {
    fitted_label("Click a picture to adopt its values.", room, theme::kDimText);
  }
}

void SweepPanel::draw_grid(Context& context) {
  const FontScope small(Font::small);

  const float line = ImGui::GetTextLineHeightWithSpacing();
  // With two axes the captions head the columns and rows; with one, every cell has its own.
  const ImVec2 margin = sweep_.y ? ImVec2{px(56), line} : ImVec2{};
  const ImVec2 gap{px(4), px(4) + (sweep_.y ? 0 : line)};
  const ImVec2 room = ImGui::GetContentRegionAvail() - margin;
  const ImVec2 shape = vec(context.player().picture().width, context.player().picture().height);
  const int count = int(cells_.size());
  const auto zoom_with = [&](int columns) {
    const int rows = (count + columns - 1) / columns;
    // Not a whole zoom, which could leave most of the pane empty.
    return std::min(std::max(px(8), room.x / float(columns) - gap.x) / shape.x,
                    std::max(px(8), room.y / float(rows) - gap.y) / shape.y);
  };
  int columns = int(sweep_.x.stops.size());
  for (int fewer = columns - 1; fewer > 0 && !sweep_.y; --fewer) {
    if (zoom_with(fewer) > zoom_with(columns)) columns = fewer;
  }
  const float zoom = zoom_with(columns);
  const ImVec2 size{std::floor(shape.x * zoom), std::floor(shape.y * zoom)};
  const ImVec2 pitch = size + gap;
  const float spare = std::floor(std::max(0.0F, room.x - pitch.x * float(columns)) / 2);
  const ImVec2 origin = ImGui::GetCursorScreenPos() + margin + ImVec2{spare, 0};

  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    const Point place{int(cell) % columns, int(cell) / columns};
    const ImVec2 min = origin + ImVec2{pitch.x * float(place.x), pitch.y * float(place.y)};
    const ImVec2 max = min + size;
    if (!sweep_.y) draw_caption({min.x, max.y}, {max.x, max.y + line}, sweep_.x.stops[cell]);
    if (sweep_.y && place.y == 0) {
      draw_caption({min.x, min.y - line}, {max.x, min.y}, sweep_.x.stops[place.x]);
    }
    if (sweep_.y && place.x == 0) {
      draw_caption({min.x - margin.x, min.y}, {min.x - gap.x, max.y}, sweep_.y->stops[place.y]);
    }
    ImGui::SetCursorScreenPos(min);
    draw_cell(context, cell, size);
  }
}

void SweepPanel::draw_cell(Context& context, std::size_t cell, ImVec2 size) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const std::string id = fmt::format("cell {}", cell + 1);
  if (ImGui::InvisibleButton(id.c_str(), {std::max(1.0F, size.x), std::max(1.0F, size.y)})) {
    context.attempt([&] { adopt(context, cell); });
  }
  name_item(id);
  const Thumbnail& thumbnail = thumbnails_[cell];
  const bool failed = !thumbnail.failure.empty();
  const bool hovered = ImGui::IsItemHovered();
  if (hovered) tooltip(cell_label(sweep_, cell) + (failed ? "\n" + thumbnail.failure : ""));

  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(min, min + size, theme::kWell);
  thumbnail.texture.draw(min, min + size);
  if (failed) draw_text(min + px(4, 4), theme::kError, icon::kWarning);
  if (!thumbnail.exact) draw_settling_mark(min + ImVec2{size.x, 0});
  const bool current = same_pictures(cells_[cell], effect_);
  if (current || hovered) {
    list->AddRect(min - px(1, 1), min + size + px(1, 1), current ? theme::kAccent : theme::kText, 0,
                  0, px(2));
  }
}

void SweepPanel::adopt(Context& context, std::size_t cell) {
  Effect chosen = cells_[cell];
  if (same_source(chosen, effect_)) {
    context.document().set_setup(std::move(chosen.setup));
    return;
  }
  chosen.position = context.player().position();
  context.session.open(std::move(chosen));
}

}  // namespace demoscope::app
