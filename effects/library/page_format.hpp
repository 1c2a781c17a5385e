// What writing a page and reading one must agree on.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/image_file.hpp"
#include "core/source.hpp"

namespace demoscope {

inline constexpr const char* kPageExtension = ".html";

bool names_page(std::string_view file_name);

/// The element that holds a page's preset. Nothing in the preset can end it.
std::string preset_element(std::string_view preset);
/// Throws `Error` naming `file` if the page has no such element.
std::string_view preset_in_page(const std::string& file, std::string_view html);

// A page has no decoders, so it carries each picture that its source reads a second time, decoded.

std::string decoded_name(std::span<const std::uint8_t> picture_file);
Bytes pack_image(const Image& image);
Image unpack_image(std::span<const std::uint8_t> packed);

}  // namespace demoscope
