// One reader's visit to a page. The page's script sends commands and shows the state that comes
// back; `page/types.d.ts` has the shape of both.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "library/links.hpp"
#include "page/contents.hpp"
#include "page/picture_view.hpp"
#include "page/source_view.hpp"

namespace demoscope::page {

class Reading {
 public:
  /// Starts paused. Throws `Error`.
  explicit Reading(Contents contents);

  /// The `Layout`, which never changes.
  [[nodiscard]] Json layout() const;
  /// Obeys the commands, plays on for that long, and gives the `State`.
  Json update(const Json& commands, double seconds);
  [[nodiscard]] std::span<const std::uint8_t> pixels() const { return picture_.pixels(); }

 private:
  struct Grip {
    std::size_t literal = 0;
    Raw start = 0;
  };

  // Each says whether the command was of its kind. They throw `Error`.
  bool obey_transport(const std::string& verb, const Json& command);
  bool obey_pointer(const std::string& verb, const Json& command);
  bool obey_value(const std::string& verb, const Json& command);
  bool obey_view(const std::string& verb, const Json& command, Json& state);

  /// An empty name is the effect as it was exported.
  void open_preset(const std::string& name);
  void follow(std::string_view link);
  [[nodiscard]] std::string link_to_here();
  /// How many there are. They come first among what may cover the picture, and the paints next.
  [[nodiscard]] std::size_t overlays() const;
  void choose_cover(std::size_t index);

  void describe_transport(Json& state);
  void describe_values(Json& state);
  void describe_covers(Json& state);
  void describe_pointing(Json& state);

  Contents contents_;
  Session session_;
  std::vector<Parameter> parameters_;
  std::string preset_;

  PictureView picture_;
  std::optional<SourceView> source_;  ///< Made when it is asked for, after the first visit.
  Looking looking_;
  std::optional<Point> hovered_;
  std::vector<Watched> paints_;  ///< Every expression that has been painted.
  Grip grip_;
};

}  // namespace demoscope::page
