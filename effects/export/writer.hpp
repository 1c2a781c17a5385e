// The file formats for pictures. A writer takes pictures of one size, in order, and its file
// appears only when `finish` returns. Every call throws `Error` if the file cannot be written.
#pragma once

#include <filesystem>
#include <memory>

#include "core/effect.hpp"
#include "core/picture.hpp"

namespace demoscope {

/// The widest or tallest file, in pixels.
inline constexpr int kLongestSide = 16384;
/// The most pictures on a contact sheet, which are held in memory.
inline constexpr int kMostOnSheet = 256;

struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

class PictureWriter {
 public:
  virtual ~PictureWriter() = default;

  /// `seconds` is how long the picture stays up.
  virtual void add(const Picture& picture, double seconds) = 0;
  /// Comes after at least one picture. Returns the size of the file's image.
  virtual Size finish() = 0;
};

std::unique_ptr<PictureWriter> make_png_writer(const std::filesystem::path& file, int scale);
std::unique_ptr<PictureWriter> make_gif_writer(const std::filesystem::path& file, int scale);
/// Writes nothing, and adds to `bytes` what the file would take.
std::unique_ptr<PictureWriter> make_gif_measurer(int scale, std::uint64_t& bytes);
std::unique_ptr<PictureWriter> make_mp4_writer(const std::filesystem::path& file, int scale);
/// Whichever the extension asks for. Throws `Error` if the file is one that `effect` reads.
std::unique_ptr<PictureWriter> make_writer(const Effect& effect, const std::filesystem::path& file,
                                           int scale);

/// The contents of a file of one picture.
Bytes png_of(const Picture& picture);

/// Throws `Error` if a side would pass `kLongestSide`.
Size scaled_size(Size size, int scale);
/// Writes each pixel `scale` times.
void widen_row(std::span<const std::uint8_t> row, int scale, std::uint8_t* wide);

}  // namespace demoscope
