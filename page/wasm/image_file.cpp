// `core/image_file.hpp` for a page, which has no decoders, and carries its pictures decoded.
#include "core/image_file.hpp"

#include "core/files.hpp"
#include "library/page_format.hpp"
#include "library/preset.hpp"
#include "platform/paths.hpp"

namespace demoscope {

std::optional<Image> read_image(std::span<const std::uint8_t> file) {
  return unpack_image(read_file(to_path(decoded_name(file)), kLargestPreset));
}

}  // namespace demoscope
