#include "panels/export/axis_editor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/glossary.hpp"
#include "core/values.hpp"
#include "export/mutate.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

constexpr const char* kAxisOff = "(nothing)";

bool has_range(const Parameter* parameter) {
  return parameter != nullptr &&
         (parameter->kind == ParameterKind::slider || parameter->kind == ParameterKind::integer);
}

}  // namespace

void AxisEditor::offer(const Effect& effect, std::size_t rank) {
  const std::string before = names_.empty() ? "" : names_[chosen_];
  names_.clear();
  if (optional_) names_.emplace_back(kAxisOff);
  std::vector<std::size_t> likely;
  std::vector<std::size_t> choices;
  for (const Parameter* parameter : mutable_parameters(effect)) {
    if (has_range(parameter)) likely.push_back(names_.size());
    if (parameter->kind == ParameterKind::choice) choices.push_back(names_.size());
    names_.push_back(parameter->name);
  }
  likely.insert(likely.end(), choices.begin(), choices.end());
  for (const char* other : {kSeedAxis, kPresetAxis}) {
    if (effect.outline().find(other) == nullptr) names_.emplace_back(other);
  }
  labels_ = names_;
  for (std::string& label : labels_) {
    const Parameter* parameter = effect.outline().find(label);
    if (parameter == nullptr || parameter->marked) continue;
    const std::string& meaning =
        effect.program->glossary().meanings()[parameter->first_literal].text;
    if (!meaning.empty()) label += ": " + plain_text(meaning);
  }
  const auto kept = std::find(names_.begin(), names_.end(), before);
  if (kept != names_.end()) {
    chosen_ = int(kept - names_.begin());
  } else {
    choose(effect, rank < likely.size() ? likely[rank] : 0);
  }
}

void AxisEditor::choose(const Effect& effect, std::size_t index) {
  chosen_ = int(index);
  const Outline& outline = effect.outline();
  const Parameter* parameter = outline.find(names_[index]);
  ranged_ = has_range(parameter);
  list_.clear();
  if (parameter == nullptr) return;
  if (ranged_) {
    first_ = item_text(outline, *parameter, parameter->low);
    last_ = item_text(outline, *parameter, parameter->high);
    count_ = usual_stops(outline, *parameter);
  } else if (parameter->is_list() || parameter->kind == ParameterKind::pattern) {
    list_ = value_text(outline, *parameter, effect.setup.values);
  }
}

bool AxisEditor::draw(const Effect& effect) {
  const std::string before = text();
  const auto name_field = [&](const char* field, std::string_view help) {
    name_item(fmt::format("{} {}", title_, field));
    tooltip(help);
  };
  ImGui::PushID(title_);
  form_row(title_, px(52));
  const float unit = std::min(ImGui::GetContentRegionAvail().x, px(520)) / 10;
  ImGui::SetNextItemWidth(3.4F * unit);
  if (combo(fmt::format("##{}", title_).c_str(), chosen_, labels_)) choose(effect, chosen_);

  if (ranged_) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(1.6F * unit);
    ImGui::InputText("##first", &first_, ImGuiInputTextFlags_AutoSelectAll);
    name_field("first", "The first value");
    ImGui::SameLine();
    label("to", theme::kDimText);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(1.6F * unit);
    ImGui::InputText("##last", &last_, ImGuiInputTextFlags_AutoSelectAll);
    name_field("last", "The last value");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::min(ImGui::GetContentRegionAvail().x, 2.4F * unit));
    count_slider_.draw("count", count_);
    name_field("count", "How many, evenly spaced");
  } else if (names_[chosen_] != kAxisOff) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(std::min(ImGui::GetContentRegionAvail().x, 6.4F * unit));
    ImGui::InputTextWithHint("##list", "all, or a|b|c", &list_);
    name_field("values", "The values to try, with | between them");
  }
  ImGui::PopID();
  return text() != before;
}

std::string AxisEditor::text() const {
  const std::string& name = names_[chosen_];
  if (name == kAxisOff) return {};
  return ranged_ ? fmt::format("{}={}:{}:{}", name, first_, last_, count_) : name + "=" + list_;
}

}  // namespace demoscope::app
