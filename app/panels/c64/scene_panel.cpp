// Running a routine over a test screen or the user's level, and the offer to do so for a bare one.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "c64/files/spritepad.hpp"
#include "c64/language.hpp"
#include "c64/stage/registers.hpp"
#include "c64/stage/scene.hpp"
#include "c64/stage/stage.hpp"
#include "core/attachments.hpp"
#include "core/text.hpp"
#include "panels/c64/panels.hpp"
#include "panels/c64/scene_files.hpp"
#include "panels/player/setting_field.hpp"
#include "platform/paths.hpp"
#include "widgets/borrowed_letters.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

float scene_name_width() { return std::min(ImGui::GetContentRegionAvail().x * 0.42F, px(130)); }

void setting_rows(Context& context, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const Setting& setting = c64::setting_named(name);
    form_row(setting.label, scene_name_width());
    setting_field(context, setting);
  }
}

/// A list of the labels of code, or a field where there is no source to tell them from data.
void routine_row(Context& context) {
  const c64::Launch& launch = c64_of(context).launch();
  const auto& data = c64_of(context).names().data();
  std::vector<std::string> labels;
  int index = -1;
  for (const c64::Symbol& symbol : launch.code.symbols) {
    const auto is_this = [&](const c64::Names::Data& each) { return each.address == symbol.value; };
    if (symbol.kind != c64::SymbolKind::label || symbol.local ||
        std::any_of(data.begin(), data.end(), is_this))
      continue;
    if (index < 0 && launch.routine == symbol.value) index = int(labels.size());
    labels.push_back(symbol.name);
  }
  if (labels.empty()) return setting_rows(context, {c64::setting::kRoutine});
  form_row("Routine", scene_name_width());
  if (combo("##routine", index, labels))
    change_setting(context, c64::setting::kRoutine, labels[index]);
  tooltip("The label to call");
}

void call_rows(Context& context) {
  using namespace c64::setting;
  routine_row(context);
  setting_rows(context, {kDivisor, kEntryA, kEntryX, kEntryY});
}

/// Says why a register has a value that the user did not give it.
void register_reasons(Context& context) {
  for (const c64::SuppliedRegister& each : c64::supplied_registers(c64_of(context).launch())) {
    const std::string text = c64::setting_text(context.document().setup(), each.setting);
    if (!text.empty() && text != std::to_string(each.value)) continue;
    wrapped_label(each.reason);
    name_item(fmt::format("Why {}", each.setting));
  }
}

/// So that the fields show what will be used.
void fill_in_registers(Context& context) {
  for (const c64::SuppliedRegister& each : c64::supplied_registers(c64_of(context).launch())) {
    if (!c64::setting_text(context.document().setup(), each.setting).empty()) continue;
    change_setting(context, each.setting, std::to_string(each.value));
  }
}

void supplied_rows(Context& context) {
  static constexpr std::array kGiven{"the number {}",     "a byte at ${:04x}",
                                     "memory at ${:04x}", "a pointer at ${:02x}",
                                     "an rts at ${:04x}", "an rts at ${:04x}"};
  const std::vector<c64::SuppliedName>& supplied = c64_of(context).launch().supplied;
  for (const c64::SuppliedName& name : supplied) {
    const std::string given = fmt::format(fmt::runtime(kGiven[std::size_t(name.use)]), name.value);
    const float width = text_size(given).x;
    label(fit_text(name.name, ImGui::GetContentRegionAvail().x - width - px(8)));
    ImGui::SameLine();
    align_right(width);
    label(given, theme::kDimText);
  }
  if (!supplied.empty()) setting_rows(context, {c64::setting::kNames});
}

void attachment_row(Context& context, const char* title, const char* attachment, const char* help) {
  const auto& attachments = context.document().setup().attachments;
  const auto found = attachments.find(attachment);
  const bool attached = found != attachments.end();
  ImGui::PushID(attachment);
  form_row(title, scene_name_width());
  std::string text = attached_file_name(context.document().setup(), attachment);
  if (text.empty()) text = attached ? fmt::format("{} bytes", found->second.size()) : "Choose…";
  const float width =
      ImGui::GetContentRegionAvail().x - (attached ? ImGui::GetFrameHeight() + px(2) : 0);
  want_letters(text);
  if (ImGui::Button((fit_text(text, width - px(8)) + "###file").c_str(), {width, 0})) {
    choose_scene_file(context, attachment);
  }
  name_item(attachment);
  tooltip(help);
  if (attached) {
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::kClose, "Remove")) detach(context, attachment);
  }
  ImGui::PopID();
}

void scene_rows(Context& context) {
  using namespace c64::setting;
  namespace part = c64::attachment;
  attachment_row(context, "Level", part::kScene,
                 "A CharPad .ctm, a raw screen, or a .prg to pause");
  const auto& attachments = context.document().setup().attachments;
  const auto file = attachments.find(part::kScene);
  const auto kind =
      file == attachments.end() ? c64::SceneKind::raw_screen : c64::scene_kind(file->second);
  if (kind == c64::SceneKind::map) setting_rows(context, {kSceneLeft, kSceneTop});
  if (kind == c64::SceneKind::program) setting_rows(context, {kSceneFrame});
  attachment_row(context, "Colours", part::kColours, "1000 bytes of colour RAM");
  attachment_row(context, "Charset", part::kCharset, "A raw charset: .bin or .64c");
  if (kind == c64::SceneKind::raw_screen && c64_of(context).launch().staged) {
    setting_rows(context, {kSceneMode, kSceneBackgrounds});
  }
  attachment_row(
      context, "Sprites", part::kSprites,
      "A SpritePad .spd, or raw sprites of 64 bytes each; the first eight cross the screen");
  const auto sprites = attachments.find(part::kSprites);
  if (sprites != attachments.end() && !c64::is_spritepad(sprites->second)) {
    setting_rows(context, {kSpriteMode, kSpriteColours});
  }
}

class ScenePanel : public Panel {
 public:
  ScenePanel() : Panel({"Scene", Dock::left_middle, &c64::language(), true, 1}) {}

  void draw(Context& context) override {
    using namespace c64::setting;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 3));
    register_reasons(context);
    const bool bitmap = c64::stages_bitmap(c64_of(context).launch());
    if (bitmap) {
      wrapped_label("This level is a bitmap, so it cannot show the chars that the routine moves.");
      name_item("Why no strips");
    } else {
      wrapped_label("Run the routine over your own level.", theme::kDimText);
    }
    scene_rows(context);
    if (!bitmap) {
      heading("Strips in the empty cells");
      setting_rows(context, {kFill, kChars, kStripColour, kCharset});
    }
    heading("The call");
    setting_rows(context, {kTestScreen});
    call_rows(context);
    if (!c64_of(context).launch().supplied.empty()) heading("Supplied names");
    supplied_rows(context);
    ImGui::PopStyleVar();
  }
};

/// Asks once for each bare routine that is opened, but not while one is being typed.
class RoutineOffer {
 public:
  void operator()(Context& context) {
    const bool waiting = &context.language() == &c64::language() &&
                         c64_of(context).launch().refusal &&
                         !c64_of(context).launch().supplied.empty();
    const bool other =
        std::exchange(program_, context.player().program()) != context.player().program();
    const bool opens = waiting && !open_ && other && !context.keys.claimed();
    open_ = opens || (waiting && open_);
    if (opens) fill_in_registers(context);
    if (!begin_dialog("Run it on a test screen?", open_, px(440, 0))) return;
    if (waiting) draw(context);
    ImGui::EndPopup();
  }

 private:
  void draw(Context& context) {
    wrapped_label(
        "This looks like a routine cut from a larger program. It can be called on a screen "
        "filled with the chars that it moves, with what it lacks supplied:");
    supplied_rows(context);
    heading("The call");
    register_reasons(context);
    call_rows(context);
    wrapped_label(
        "A register left empty keeps what the last call left in it. You can change all "
        "this later, in the Scene panel.",
        theme::kDimText);
    if (!dialog_buttons("Run", open_)) return;
    change_setting(context, c64::setting::kTestScreen, "on");
    context.show_panel("Scene");
    context.player().restart();
    context.player().play();
    open_ = false;
  }

  ProgramPtr program_;
  bool open_ = false;
};

}  // namespace

void register_scene_panel(Registry& registry) {
  registry.add_panel<ScenePanel>();
  registry.tools.emplace_back(RoutineOffer());
  registry.drop_handlers.emplace_back([](Context& context, const std::filesystem::path& path) {
    const std::string ending = lower_case(to_utf8(path.extension()));
    if (&context.language() != &c64::language() || (ending != ".ctm" && ending != ".spd"))
      return false;
    const char* part = ending == ".ctm" ? c64::attachment::kScene : c64::attachment::kSprites;
    context.attempt([&] { attach_scene_file(context, part, path); });
    return true;
  });
}

}  // namespace demoscope::app
