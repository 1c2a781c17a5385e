#include "c64/kick/script/loaded_picture.hpp"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "c64/kick/script/collections.hpp"
#include "c64/kick/script/runtime.hpp"
#include "core/error.hpp"
#include "core/image_file.hpp"

namespace demoscope::c64::kick {
namespace {

std::int64_t rgb_of(Rgba pixel) { return pixel[0] << 16 | pixel[1] << 8 | pixel[2]; }

class LoadedPicture final : public Object {
 public:
  LoadedPicture(Image image, const List* colours)
      : image_(std::move(image)),
        width_(Value::of(double(image_.width))),
        height_(Value::of(double(image_.height))) {
    if (colours != nullptr) {
      std::size_t bits = 0;
      for (const Value& colour : colours->items) patterns_[colour.whole()] = bits++;
      return;
    }
    // Black is the background, and the rest are numbered as they come.
    patterns_[0] = 0;
    for (const Rgba pixel : image_.pixels) patterns_.try_emplace(rgb_of(pixel), patterns_.size());
  }

  [[nodiscard]] std::size_t colour_count() const { return patterns_.size(); }
  [[nodiscard]] std::string_view noun() const override { return "a picture"; }
  std::optional<Value> answer(const Call& call) override {
    if (call.is("getSinglecolorByte", 2)) return byte_at(call, 1);
    if (call.is("getMulticolorByte", 2)) return byte_at(call, 2);
    if (!call.is("getPixel", 2)) return {};
    return Value::of(double(rgb_of(row(call)[call.index(0, image_.width)])));
  }
  Value* field(std::string_view name) override {
    return name == "width" ? &width_ : name == "height" ? &height_ : nullptr;
  }

 private:
  [[nodiscard]] std::span<const Rgba> row(const Call& call) const {
    return std::span(image_.pixels).subspan(call.index(1, image_.height) * image_.width);
  }

  [[nodiscard]] Value byte_at(const Call& call, int bits) const {
    const std::span<const Rgba> pixels = row(call).subspan(call.index(0, image_.width / 8) * 8);
    std::size_t byte = 0;
    for (int x = 0; x < 8; x += bits) {
      const auto found = patterns_.find(rgb_of(pixels[x]));
      byte = byte << bits | (found == patterns_.end() ? 0 : found->second % (1U << bits));
    }
    return Value::of(double(byte));
  }

  Image image_;
  Value width_;
  Value height_;
  std::unordered_map<std::int64_t, std::size_t> patterns_;
};

Image decode_picture(const std::string& name, const Bytes& file) {
  try {
    if (std::optional<Image> image = read_image(file)) return std::move(*image);
  } catch (const Error& error) {
    refuse(fmt::format("{} {}", name, error.what()));
  }
  refuse(fmt::format("{} is not a PNG or a GIF; save it as one", name));
}

}  // namespace

Value load_picture(const Call& call) {
  constexpr std::size_t kBytesForColour = 48;
  Runtime& runtime = call.runtime;
  const std::string name = call.utf8(0);
  const Bytes& file = runtime.file(name);
  runtime.spend(file.size());
  Image image = decode_picture(name, file);
  if (image.pixels.empty())
    refuse(fmt::format("{} has more than {} pixels", name, kMostImagePixels));
  runtime.reserve(image.pixels.size() * sizeof(Rgba));
  const List* const colours = call.arguments.size() > 1 ? &call.arguments[1].as<List>() : nullptr;
  auto* const picture = runtime.make<LoadedPicture>(std::move(image), colours);
  runtime.reserve(picture->colour_count() * kBytesForColour);
  return Value::of(picture);
}

}  // namespace demoscope::c64::kick
