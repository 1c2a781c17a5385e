// Labels and keys inside pictures, in the colours that the picture already has.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/picture.hpp"
#include "export/writer.hpp"

namespace demoscope {

inline constexpr Size kLetter{4, 7};

std::uint8_t nearest_to_grey(Palette palette, int grey);
/// One line, cut short with two dots if it is over `room` letters.
void write_text(Picture& picture, std::string_view text, Point corner, int room, std::uint8_t ink);

struct Legend {
  struct Row {
    std::uint8_t entry = 0;
    std::string label;
  };

  std::string title;
  std::vector<Row> rows;  ///< From the top.
  /// Whether the entries between the rows' are shown too, as one bar.
  bool continuous = false;
};

/// The picture with the key on its right. Its size does not depend on what the key says.
Picture with_key(const Picture& picture, const Legend& key);

}  // namespace demoscope
