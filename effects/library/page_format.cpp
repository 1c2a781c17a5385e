#include "library/page_format.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace demoscope {
namespace {

constexpr std::string_view kPresetId = R"(id="demoscope-preset")";
constexpr std::size_t kWidthBytes = 4;

}  // namespace

bool names_page(std::string_view file_name) {
  const std::string name = lower_case(file_name);
  return name.ends_with(kPageExtension) || name.ends_with(".htm");
}

std::string preset_element(std::string_view preset) {
  std::string element = fmt::format("<script type=\"application/json\" {}>\n", kPresetId);
  // In JSON that character can only be inside a string.
  for (const char letter : preset) letter == '<' ? element += "\\u003c" : element += letter;
  return element + "</script>";
}

std::string_view preset_in_page(const std::string& file, std::string_view html) {
  const std::size_t tag_end = html.find('>', html.find(kPresetId));
  if (tag_end == std::string_view::npos) throw Error(file, "is not a page that demoscope wrote");
  const std::size_t end = html.find('<', tag_end);
  if (end == std::string_view::npos) throw Error(file, "is cut short");
  return html.substr(tag_end + 1, end - tag_end - 1);
}

std::string decoded_name(std::span<const std::uint8_t> picture_file) {
  return fmt::format("decoded/{:016x}", stable_hash(as_text(picture_file)));
}

Bytes pack_image(const Image& image) {
  Bytes packed;
  for (std::size_t byte = 0; byte < kWidthBytes; ++byte) {
    packed.push_back(std::uint8_t(image.width >> 8 * byte));
  }
  for (const Rgba pixel : image.pixels) packed.insert(packed.end(), pixel.begin(), pixel.end());
  return packed;
}

Image unpack_image(std::span<const std::uint8_t> packed) {
  Image image;
  for (std::size_t byte = 0; byte < kWidthBytes; ++byte) {
    image.width |= std::size_t{packed[byte]} << 8 * byte;
  }
  for (std::size_t at = kWidthBytes; at < packed.size(); at += sizeof(Rgba)) {
    std::copy_n(&packed[at], sizeof(Rgba), image.pixels.emplace_back().begin());
  }
  image.height = image.pixels.size() / image.width;
  return image;
}

}  // namespace demoscope
