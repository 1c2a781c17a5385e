#include "pico8/hardware/display.hpp"

#include <fmt/core.h>

#include <utility>

#include "pico8/hardware/draw_state.hpp"

namespace demoscope::pico8 {
namespace {

constexpr std::array<Rgb, 32> kColours = [] {
  constexpr std::array<std::uint32_t, 32> kHex{
      0x000000, 0x1d2b53, 0x7e2553, 0x008751, 0xab5236, 0x5f574f, 0xc2c3c7, 0xfff1e8,
      0xff004d, 0xffa300, 0xffec27, 0x00e436, 0x29adff, 0x83769c, 0xff77a8, 0xffccaa,
      0x291814, 0x111d35, 0x422136, 0x125359, 0x742f29, 0x49333b, 0xa28879, 0xf3ef7d,
      0xbe1250, 0xff6c24, 0xa8e72e, 0x00b543, 0x065ab5, 0x754665, 0xff6e59, 0xff9d81};
  std::array<Rgb, 32> table{};
  std::transform(kHex.begin(), kHex.end(), table.begin(), Rgb::from_hex);
  return table;
}();

/// Values of `at::kPaletteMode`.
constexpr int kSecondPaletteByRow = 0x10;
constexpr int kSecondPaletteByTwin = 0x20;
constexpr int kGradient = 0x30;

class Display {
 public:
  explicit Display(DisplayBytes bytes) : bytes_(bytes) {}

  [[nodiscard]] int byte(int address) const { return bytes_[address - kDisplayBegin]; }

  /// The stored pixel that the screen mode shows at `pixel`.
  [[nodiscard]] Point source(Point pixel) const {
    constexpr int kLast = kScreenSize - 1;
    const int mode = byte(at::kScreenMode);
    switch (mode) {
      case 133: return {pixel.y, kLast - pixel.x};
      case 134: return {kLast - pixel.x, kLast - pixel.y};
      case 135: return {kLast - pixel.y, pixel.x};
      default: break;
    }
    // Bit 0 applies the mode across, and bit 1 down.
    const auto along = [&](int place, int bit) {
      if ((mode & bit) == 0) return place;
      if (mode < 4) return place / 2;
      if (mode < 8) return std::min(place, kLast - place);
      return mode >> 2 == 0x20 ? kLast - place : place;
    };
    return {along(pixel.x, 1), along(pixel.y, 2)};
  }

  [[nodiscard]] int stored(Point source) const {
    return byte(pixel_cell(at::kScreen, source).address) >> (source.x & 1) * 4 & 15;
  }

  /// The address of the palette entry that shows a colour in stored row `y`.
  [[nodiscard]] int entry(int colour, int y) const {
    const int mode = byte(at::kPaletteMode);
    const int flagged = byte(at::kRowFlags + y / 8) >> y % 8 & 1;
    if (mode == kGradient + colour) return at::kSecondPalette + (y / 8 + flagged) % 16;
    const bool second = mode == kSecondPaletteByRow && flagged != 0;
    return (second ? at::kSecondPalette : at::kDisplayPalette) + colour;
  }

  /// Whether the hidden right half of the screen chooses palettes for the left.
  [[nodiscard]] bool twinned() const {
    return byte(at::kPaletteMode) == kSecondPaletteByTwin && byte(at::kScreenMode) == 1;
  }

  [[nodiscard]] int entry(Point source) const {
    const bool second = twinned() && stored({source.x ^ kScreenSize / 2, source.y}) != 0;
    return second ? at::kSecondPalette + stored(source) : entry(stored(source), source.y);
  }

 private:
  DisplayBytes bytes_;
};

void size_picture(Picture& picture, int width, int height) {
  picture.width = width;
  picture.height = height;
  picture.pixels.resize(static_cast<std::size_t>(width) * height);
  picture.palette = colours();
}

constexpr Point nth_pixel(int index) { return {index % kScreenSize, index / kScreenSize}; }

using RowColours = std::array<std::uint8_t, 16>;

template <typename EntryOf>
RowColours look_up_colours(const Display& display, EntryOf entry_of) {
  RowColours shown{};
  for (int colour = 0; colour < 16; ++colour) {
    shown[colour] = displayed_colour(display.byte(entry_of(colour)));
  }
  return shown;
}

/// A whole image through the display palette, two pixels at a time.
void unpack_image(const Display& display, const std::uint8_t* image, std::uint8_t* pixels) {
  const auto shown =
      look_up_colours(display, [](int colour) { return at::kDisplayPalette + colour; });
  std::array<std::array<std::uint8_t, 2>, 256> pairs{};
  for (int byte = 0; byte < 256; ++byte) pairs[byte] = {shown[byte % 16], shown[byte / 16]};
#pragma GCC unroll 8
  for (int at = 0; at < kImageBytes; ++at) std::memcpy(pixels + 2 * at, &pairs[image[at]], 2);
}

/// The stored screen in its displayed colours, before the screen mode moves them.
void colour_screen(const Display& display, const std::uint8_t* image, std::uint8_t* pixels) {
  if (display.byte(at::kPaletteMode) == 0) return unpack_image(display, image, pixels);
  if (display.twinned()) {
    for (int index = 0; index < kWholeScreen.area(); ++index) {
      pixels[index] = displayed_colour(display.byte(display.entry(nth_pixel(index))));
    }
    return;
  }
  for (int y = 0; y < kScreenSize; ++y) {
    const auto shown =
        look_up_colours(display, [&](int colour) { return display.entry(colour, y); });
    for (const std::uint8_t byte : std::span(image + y * kRowBytes, kRowBytes)) {
      *pixels++ = shown[byte % 16];
      *pixels++ = shown[byte / 16];
    }
  }
}

/// In every screen mode, a pixel's source is its row's plus an offset that its column decides.
void rearrange(const Display& display, const std::uint8_t* stored, std::uint8_t* pixels) {
  const auto index_of = [&](Point pixel) {
    const Point source = display.source(pixel);
    return source.y * kScreenSize + source.x;
  };
  std::array<int, kScreenSize> offsets{};
  for (int x = 0; x < kScreenSize; ++x) offsets[x] = index_of({x, 0}) - index_of({0, 0});
  const std::uint8_t* last_row = nullptr;
  for (int y = 0; y < kScreenSize; ++y, pixels += kScreenSize) {
    const std::uint8_t* row = stored + index_of({0, y});
    if (std::exchange(last_row, row) == row) {
      std::memcpy(pixels, pixels - kScreenSize, kScreenSize);
    } else if (offsets[1] == 0) {
      // Doubling is the common mode, and this form of it takes many pixels an instruction.
      for (int x = 0; x < kScreenSize / 2; ++x) pixels[2 * x] = pixels[2 * x + 1] = row[x];
    } else if (offsets[1] == 1 || offsets[1] == -1) {
      // Mirrors and flips move eight pixels together, one way round or the other.
      for (int x = 0; x < kScreenSize; x += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, row + std::min(offsets[x], offsets[x + 7]), 8);
        if (offsets[x] > offsets[x + 7]) eight = __builtin_bswap64(eight);
        std::memcpy(pixels + x, &eight, 8);
      }
    } else {
#pragma GCC unroll 8
      for (int x = 0; x < kScreenSize; ++x) pixels[x] = row[offsets[x]];
    }
  }
}

}  // namespace

Palette colours() { return kColours; }

Colours numbered_colours() {
  static constexpr auto kNumbers = [] {
    std::array<std::uint8_t, kColours.size()> numbers{};
    for (std::size_t entry = 0; entry < numbers.size(); ++entry) {
      numbers[entry] = static_cast<std::uint8_t>((entry & 15) | (entry & 16) << 3);
    }
    return numbers;
  }();
  return {kColours, kNumbers};
}

void draw_screen(DisplayBytes display, Picture& picture) {
  const Display view(display);
  const std::uint8_t* image = &display[at::kScreen - kDisplayBegin];
  size_picture(picture, kScreenSize, kScreenSize);
  if (view.byte(at::kScreenMode) == 0) return colour_screen(view, image, picture.pixels.data());
  std::array<std::uint8_t, kWholeScreen.area()> stored;
  colour_screen(view, image, stored.data());
  rearrange(view, stored.data(), picture.pixels.data());
}

void draw_palette(DisplayBytes display, Picture& picture) {
  constexpr int kSwatch = kScreenSize / 16;
  size_picture(picture, kScreenSize, kSwatch);
  int index = 0;
  for (std::uint8_t& pixel : picture.pixels) {
    const int colour = nth_pixel(index++).x / kSwatch;
    pixel = displayed_colour(Display(display).byte(at::kDisplayPalette + colour));
  }
}

void draw_sheet(const Memory& memory, Picture& picture) {
  size_picture(picture, kScreenSize, kScreenSize);
  unpack_image(Display(display_bytes(memory)), &memory.ram[memory.sheet_base()],
               picture.pixels.data());
}

std::vector<PixelCells> map_pixels(DisplayBytes display, Rect area) {
  std::vector<PixelCells> cells;
  cells.reserve(static_cast<std::size_t>(area.width) * area.height);
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      cells.push_back({pixel_cell(at::kScreen, Display(display).source({x, y}))});
    }
  }
  return cells;
}

Address palette_entry_shown(DisplayBytes display, Point pixel) {
  const Display view(display);
  return static_cast<Address>(view.entry(view.source(pixel)));
}

std::vector<std::string> explain_pixel(DisplayBytes display, Point pixel) {
  if (!on_screen(pixel)) return {};
  const Display view(display);
  const Point source = view.source(pixel);
  std::vector<std::string> stages;
  if (source != pixel) {
    stages.push_back(fmt::format("Screen mode {} shows stored pixel ({}, {}) here.",
                                 view.byte(at::kScreenMode), source.x, source.y));
  }
  stages.push_back(fmt::format("The {} nibble of 0x{:04x} holds colour {}.",
                               source.x % 2 == 0 ? "low" : "high",
                               pixel_cell(at::kScreen, source).address, view.stored(source)));
  const int entry = view.entry(source);
  stages.push_back(fmt::format("Entry {} of the {} palette shows it as colour {}.", entry % 16,
                               entry >= at::kSecondPalette ? "secondary" : "display",
                               view.byte(entry) & 0x8f));
  return stages;
}

}  // namespace demoscope::pico8
