#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "export/writer.hpp"

namespace demoscope {
namespace {

/// The grid that wastes the fewest cells among those that are square or up to twice as wide.
int sheet_columns(int count) {
  const int fewest = int(std::ceil(std::sqrt(count)));
  const auto waste = [count](int columns) { return (columns - count % columns) % columns; };
  int best = fewest;
  for (int columns = fewest; columns * columns <= 2 * count; ++columns) {
    if (waste(columns) < waste(best)) best = columns;
  }
  return best;
}

/// One picture, or several side by side, row by row.
class PngEncoder : public PictureWriter {
 public:
  explicit PngEncoder(int scale) : scale_(scale) {}

  /// After `finish`.
  [[nodiscard]] const Bytes& encoded() const { return encoded_; }

  void add(const Picture& picture, double /*seconds*/) override {
    if (std::ssize(tiles_) == kMostOnSheet) {
      throw Error(fmt::format("a .png holds at most {} pictures; use a .gif", kMostOnSheet));
    }
    if (tiles_.empty()) {
      tile_ = {picture.width, picture.height};
      for (const Rgb rgb : picture.palette) colours_.push_back({rgb.red, rgb.green, rgb.blue});
    }
    tiles_.push_back(picture.pixels);
    // No sheet of this many is narrower than a square one, so an oversized one is refused early.
    scaled_size({tile_.width * int(std::ceil(std::sqrt(tiles_.size()))), tile_.height}, scale_);
  }

  Size finish() override {
    const int count = int(tiles_.size());
    columns_ = sheet_columns(count);
    const int rows = (count + columns_ - 1) / columns_;
    size_ = scaled_size({tile_.width * columns_, tile_.height * rows}, scale_);
    row_.resize(size_.width);

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const bool encoded = info != nullptr && encode(png, info);
    png_destroy_write_struct(&png, &info);
    if (!encoded) throw std::bad_alloc();  // Given valid sizes, nothing else stops libpng.
    return size_;
  }

 private:
  /// libpng jumps out of here when it fails, so nothing in it has a destructor.
  bool encode(png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    const auto append = [](png_structp self, png_bytep data, std::size_t count) {
      auto& bytes = *static_cast<Bytes*>(png_get_io_ptr(self));
      bytes.insert(bytes.end(), data, data + count);
    };
    png_set_write_fn(png, &encoded_, append, [](png_structp /*self*/) {});
    png_set_IHDR(png, info, size_.width, size_.height, 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(png, info, colours_.data(), int(colours_.size()));
    png_write_info(png, info);
    for (int y = 0; y < size_.height; ++y) {
      if (y % scale_ == 0) fill_row(y / scale_);
      png_write_row(png, row_.data());
    }
    png_write_end(png, nullptr);
    return true;
  }

  void fill_row(int y) {
    std::fill(row_.begin(), row_.end(), 0);
    const int first = y / tile_.height * columns_;
    for (int column = 0; column < columns_ && first + column < std::ssize(tiles_); ++column) {
      const std::span<const std::uint8_t> tile = tiles_[first + column];
      widen_row(tile.subspan(y % tile_.height * tile_.width, tile_.width), scale_,
                &row_[column * tile_.width * scale_]);
    }
  }

  int scale_;
  Size tile_;
  std::vector<png_color> colours_;
  std::vector<Bytes> tiles_;

  int columns_ = 1;
  Size size_;
  Bytes row_;
  Bytes encoded_;
};

class PngWriter final : public PngEncoder {
 public:
  PngWriter(const std::filesystem::path& file, int scale) : PngEncoder(scale), file_(file) {}

  Size finish() override {
    const Size size = PngEncoder::finish();
    file_.write(encoded());
    file_.commit();
    return size;
  }

 private:
  AtomicFile file_;
};

}  // namespace

Bytes png_of(const Picture& picture) {
  PngEncoder encoder(1);
  encoder.add(picture, 0);
  encoder.finish();
  return encoder.encoded();
}

std::unique_ptr<PictureWriter> make_png_writer(const std::filesystem::path& file, int scale) {
  return std::make_unique<PngWriter>(file, scale);
}

}  // namespace demoscope
