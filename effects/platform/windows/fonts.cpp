#include "platform/fonts.hpp"

#include <type_traits>

#include "platform/windows/win32.hpp"

namespace demoscope {
namespace {

// The tags 'glyf' and 'ttcf', as GDI takes them.
constexpr DWORD kOutlinesTable = 0x66796c67;
constexpr DWORD kWholeCollection = 0x66637474;

struct FontSearch {
  HDC canvas = nullptr;
  wchar_t letter = 0;
  std::vector<std::uint8_t> file;
};

std::vector<std::uint8_t> selected_font_file(HDC canvas) {
  const bool collected = GetFontData(canvas, kWholeCollection, 0, nullptr, 0) != GDI_ERROR;
  const DWORD part = collected ? kWholeCollection : 0;
  const DWORD size = GetFontData(canvas, part, 0, nullptr, 0);
  if (size == GDI_ERROR) return {};
  std::vector<std::uint8_t> file(size);
  if (GetFontData(canvas, part, 0, file.data(), size) != size) return {};
  return file;
}

/// Returns whether to go on to the next.
int CALLBACK try_font(const LOGFONTW* face, const TEXTMETRICW* /*metrics*/, DWORD /*type*/,
                      LPARAM data) {
  FontSearch& search = *reinterpret_cast<FontSearch*>(data);
  const HFONT font = CreateFontIndirectW(face);
  const HGDIOBJ before = SelectObject(search.canvas, font);
  constexpr WORD kNoGlyph = 0xffff;
  WORD glyph = kNoGlyph;
  GetGlyphIndicesW(search.canvas, &search.letter, 1, &glyph, GGI_MARK_NONEXISTING_GLYPHS);
  if (glyph != kNoGlyph && glyph != 0 &&
      GetFontData(search.canvas, kOutlinesTable, 0, nullptr, 0) != GDI_ERROR) {
    search.file = selected_font_file(search.canvas);
  }
  SelectObject(search.canvas, before);
  DeleteObject(font);
  return int(search.file.empty());
}

}  // namespace

std::vector<std::uint8_t> system_font_for(char16_t letter) {
  const std::unique_ptr<std::remove_pointer_t<HDC>, decltype(&DeleteDC)> canvas(
      CreateCompatibleDC(nullptr), DeleteDC);
  FontSearch search{canvas.get(), wchar_t(letter)};
  LOGFONTW any{.lfCharSet = DEFAULT_CHARSET};
  EnumFontFamiliesExW(canvas.get(), &any, try_font, reinterpret_cast<LPARAM>(&search), 0);
  return std::move(search.file);
}

}  // namespace demoscope
