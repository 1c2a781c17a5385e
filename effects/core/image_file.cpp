#include "core/image_file.hpp"

#include <fmt/core.h>
#include <gif_lib.h>
#include <png.h>

#include <algorithm>
#include <memory>

#include "core/error.hpp"
#include "core/text.hpp"

namespace demoscope {
namespace {

[[noreturn]] void fail_png(const png_image& image) {
  throw Error(fmt::format("is not a whole PNG file ({})", image.message));
}

/// libpng would convert the colours by what optional chunks such as gAMA say, and so change what
/// they stand for. Whatever is not a whole chunk is left for it to complain of.
Bytes without_colour_chunks(std::span<const std::uint8_t> file) {
  constexpr std::size_t kSignatureBytes = 8;
  constexpr std::size_t kChunkFrameBytes = 12;  // A length and a name before, and a checksum after.
  Bytes kept;
  const auto take = [&](std::size_t count, bool keep) {
    const auto part = file.first(std::min(count, file.size()));
    if (keep) kept.insert(kept.end(), part.begin(), part.end());
    file = file.subspan(part.size());
  };
  take(kSignatureBytes, true);
  while (file.size() >= kChunkFrameBytes) {
    const std::string_view name = as_text(file.subspan(4, 4));
    take(kChunkFrameBytes + png_get_uint_32(file.data()),
         name != "gAMA" && name != "cHRM" && name != "iCCP" && name != "sRGB" && name != "cICP");
  }
  take(file.size(), true);
  return kept;
}

int take_gif_bytes(GifFileType* gif, GifByteType* into, int wanted) {
  auto& rest = *static_cast<std::span<const std::uint8_t>*>(gif->UserData);
  const std::size_t count = std::min(std::size_t(wanted), rest.size());
  std::copy_n(rest.begin(), count, into);
  rest = rest.subspan(count);
  return int(count);
}

void check_gif(bool good) {
  if (!good) throw Error("is not a whole GIF file");
}

void seek_first_frame(GifFileType* gif) {
  GifRecordType record = UNDEFINED_RECORD_TYPE;
  while (DGifGetRecordType(gif, &record) == GIF_OK && record == EXTENSION_RECORD_TYPE) {
    int code = 0;
    GifByteType* part = nullptr;
    check_gif(DGifGetExtension(gif, &code, &part) == GIF_OK);
    while (part != nullptr) check_gif(DGifGetExtensionNext(gif, &part) == GIF_OK);
  }
  check_gif(record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(gif) == GIF_OK);
}

Image read_gif(std::span<const std::uint8_t> file, std::size_t most_pixels) {
  const auto close = [](GifFileType* open) { DGifCloseFile(open, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&file, take_gif_bytes, nullptr));
  check_gif(gif != nullptr);
  seek_first_frame(gif.get());
  const GifImageDesc& frame = gif->Image;
  const ColorMapObject* const map = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
  check_gif(map != nullptr && frame.Width > 0 && frame.Height > 0);
  Image image{std::size_t(frame.Width), std::size_t(frame.Height)};
  if (image.width * image.height > most_pixels) return image;

  image.pixels.resize(image.width * image.height);
  Bytes row(image.width);
  const auto read_rows = [&](std::size_t first, std::size_t step) {
    for (std::size_t y = first; y < image.height; y += step) {
      check_gif(DGifGetLine(gif.get(), row.data(), frame.Width) == GIF_OK);
      std::transform(row.begin(), row.end(), &image.pixels[y * image.width], [&](int index) {
        const GifColorType colour = index < map->ColorCount ? map->Colors[index] : GifColorType{};
        return Rgba{colour.Red, colour.Green, colour.Blue, 0xff};
      });
    }
  };
  read_rows(0, frame.Interlace ? 8 : 1);
  for (std::size_t step = 8; frame.Interlace && step > 1; step /= 2) read_rows(step / 2, step);
  return image;
}

}  // namespace

Image read_png(std::span<const std::uint8_t> whole_file, std::size_t most_pixels) {
  const Bytes file = without_colour_chunks(whole_file);
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&png, file.data(), file.size()) == 0) fail_png(png);
  Image image{png.width, png.height};
  if (image.width * image.height > most_pixels) {
    png_image_free(&png);
    return image;
  }
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // Or 16 bits a channel would count as linear light.
  image.pixels.resize(image.width * image.height);
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) fail_png(png);
  return image;
}

std::optional<Image> read_image(std::span<const std::uint8_t> file) {
  if (as_text(file).starts_with("GIF")) return read_gif(file, kMostImagePixels);
  if (as_text(file).starts_with("\x89PNG")) return read_png(file, kMostImagePixels);
  return std::nullopt;
}

}  // namespace demoscope
