#include "widgets/gui_versions.hpp"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "widgets/borrowed_letters.hpp"

#define IMGUI_HAS_EVENT_QUEUE (IMGUI_VERSION_NUM >= 18900)
#define IMGUI_HAS_CHILD_FLAGS (IMGUI_VERSION_NUM >= 19000)
#define IMGUI_HAS_SCALABLE_FONTS (IMGUI_VERSION_NUM >= 19200)

namespace demoscope {
std::span<const EmbeddedFile> embedded_fonts();
}

namespace demoscope::app {
namespace {

enum class Face : std::uint8_t { text, bold, mono, icons };

// Before 1.92 every glyph is drawn as a font is loaded, so only the main ones start with more than
// Latin-1.
constexpr std::array<ImWchar, 7> kFewLetters{0x20, 0xff, 0x2013, 0x2026, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 11> kManyLetters{0x20,   0x17f,  0x391,  0x3c9,  0x401, 0x451,
                                               0x2013, 0x2026, 0x2190, 0x2193, 0};
constexpr std::array<ImWchar, 3> kIconRange{0xf000, 0xf2e0, 0};

struct LoadedFont {
  ImFont* font = nullptr;
  float size = 0;
};
std::array<LoadedFont, 4> loaded_fonts;

std::string_view file_of(Face face) { return embedded_fonts()[std::size_t(face)].contents; }

/// Starts a font, or adds the letters that it lacks to the last one.
ImFont* add_face(Face face, std::string_view file, float size, const ImWchar* ranges, bool merges) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = merges;
  config.PixelSnapH = face == Face::icons || face == Face::mono;
  config.OversampleH = config.PixelSnapH ? 1 : 2;
  config.RasterizerMultiply = 1.15F;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()),
                                                    int(file.size()), size, &config, ranges);
}

}  // namespace

void load_fonts(float scale) {
  ImGui::GetIO().Fonts->Clear();
  const auto add = [&](Font font, Face face, float size, const ImWchar* ranges) {
    size = std::round(size * scale);
    loaded_fonts[std::size_t(font)] = {add_face(face, file_of(face), size, ranges, false), size};
    if (font == Font::text || font == Font::small) {
      add_face(Face::icons, file_of(Face::icons), size - std::round(2 * scale), kIconRange.data(),
               true);
    }
    const ImWchar* wanted = wanted_letter_ranges().data();
    if (*wanted == 0) return;
    add_face(face, file_of(face), size, wanted, true);
    for (const auto& file : borrowed_fonts()) add_face(face, as_text(file), size, wanted, true);
  };
  add(Font::text, Face::text, 16, kManyLetters.data());
  add(Font::bold, Face::bold, 16, kFewLetters.data());
  add(Font::small, Face::text, 14, kFewLetters.data());
  add(Font::mono, Face::mono, 16, kManyLetters.data());
#if IMGUI_HAS_SCALABLE_FONTS
  ImGui::GetStyle().FontSizeBase = loaded_fonts[std::size_t(Font::text)].size;
#else
  // It holds a copy of each file for each font, and a borrowed one may be 20 MB.
  ImGui::GetIO().Fonts->Build();
  ImGui::GetIO().Fonts->ClearInputData();
  // The back end makes the first texture itself. If all its objects were remade, 1.86 would go on
  // believing in its old buffers, and draw nothing.
  if (ImGui::GetFrameCount() > 0) {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
#endif
}

bool fonts_have(ImWchar letter) {
  return std::all_of(loaded_fonts.begin(), loaded_fonts.end(), [&](const LoadedFont& loaded) {
#if IMGUI_HAS_SCALABLE_FONTS
    return loaded.font->IsGlyphInFont(letter);
#else
    return loaded.font->FindGlyphNoFallback(letter) != nullptr;
#endif
  });
}

FontScope::FontScope(Font font) {
  const LoadedFont& loaded = loaded_fonts[std::size_t(font)];
#if IMGUI_HAS_SCALABLE_FONTS
  ImGui::PushFont(loaded.font, loaded.size);
#else
  ImGui::PushFont(loaded.font);
#endif
}

void configure_gui() {
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // A blink would keep an idle window drawing.
  io.ConfigDragClickToInputText = true;
#if IMGUI_HAS_EVENT_QUEUE
  io.ConfigInputTrickleEventQueue = false;  // `InputQueue` does this, alike for every version.
#endif
}

void feed_held_input(const HeldInput& input) {
  ImGuiIO& io = ImGui::GetIO();
  const auto down = [&](int button) { return (input.buttons >> button & 1) != 0; };
  const auto with = [&](int modifier) { return (input.modifiers & modifier) != 0; };
#if IMGUI_HAS_EVENT_QUEUE
  io.AddMousePosEvent(input.mouse.x, input.mouse.y);
  for (int button = 0; button < 3; ++button) io.AddMouseButtonEvent(button, down(button));
  io.AddKeyEvent(ImGuiMod_Shift, with(kShift));
  io.AddKeyEvent(ImGuiMod_Ctrl, with(kCtrl));
  io.AddKeyEvent(ImGuiMod_Alt, with(kAlt));
#else
  io.MousePos = input.mouse;
  for (int button = 0; button < 3; ++button) io.MouseDown[button] = down(button);
  io.KeyShift = with(kShift);
  io.KeyCtrl = with(kCtrl);
  io.KeyAlt = with(kAlt);
#endif
}

void feed_letter(Key letter, bool down) {
#if IMGUI_HAS_EVENT_QUEUE
  ImGui::GetIO().AddKeyEvent(ImGuiKey(ImGuiKey_A + (int(letter) - 'A')), down);
#else
  ImGui::GetIO().KeysDown[int(letter)] = down;
#endif
}

bool escape_pressed() {
#if IMGUI_HAS_EVENT_QUEUE
  return ImGui::IsKeyPressed(ImGuiKey_Escape, false);
#else
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape), false);
#endif
}

bool close_top_menu() {
  const auto& popups = ImGui::GetCurrentContext()->OpenPopupStack;
  if (popups.empty() || popups.back().Window == nullptr) return false;
  if ((popups.back().Window->Flags & ImGuiWindowFlags_Modal) != 0) return false;
  ImGui::ClosePopupToLevel(popups.Size - 1, true);
  return true;
}

bool begin_child(const char* id, ImVec2 size, bool padded, ImGuiWindowFlags flags) {
#if IMGUI_HAS_CHILD_FLAGS
  return ImGui::BeginChild(id, size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
#else
  return ImGui::BeginChild(id, size, false,
                           flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
#endif
}

bool invisible_button(const char* id, ImVec2 size, bool overlapped) {
  // A panel squeezed to nothing would otherwise fail ImGui's assertion.
  size = {std::max(size.x, 1.0F), std::max(size.y, 1.0F)};
  ImGuiButtonFlags flags = ImGuiButtonFlags_MouseButtonMask_;
#if IMGUI_HAS_CHILD_FLAGS
  if (overlapped) ImGui::SetNextItemAllowOverlap();
  return ImGui::InvisibleButton(id, size, flags);
#else
  if (overlapped) flags |= ImGuiButtonFlags_AllowItemOverlap;
  const bool pressed = ImGui::InvisibleButton(id, size, flags);
  if (overlapped) ImGui::SetItemAllowOverlap();
  return pressed;
#endif
}

void claim_wheel() {
#if IMGUI_HAS_EVENT_QUEUE
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
#else
  ImGui::SetItemUsingMouseWheel();
#endif
}

}  // namespace demoscope::app
