// The story of a step or a pixel, a line at a time, with its numbers live.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "core/inspect/story.hpp"
#include "panels/source/number_grip.hpp"
#include "panels/source/shown_source.hpp"
#include "widgets/gui.hpp"
#include "window/query.hpp"

namespace demoscope::app {

/// A trail as far as it has grown. It is made by a question, and then only read.
struct GrownTrail {
  Trail trail;
  std::set<SourceSpan> involved;

  /// Finds as much more as that time allows.
  static std::shared_ptr<const GrownTrail> from(Trail trail, double seconds);
};

class StoryView {
 public:
  /// Somewhere that the reader asked to go.
  struct Visit {
    Position position;
    std::optional<Point> pixel;  ///< Of the view.
  };

  /// Starts on a trail of that program and generation of the player's.
  void start(std::shared_ptr<const GrownTrail> grown, ProgramPtr program, std::uint64_t generation,
             int frame);
  void stop();
  /// Forgets what was opened and chosen, for a story of something else.
  void forget_choices();
  void choose_no_line() { chosen_line_.reset(); }
  [[nodiscard]] bool has_chosen_line() const { return chosen_line_.has_value(); }

  /// `stored_colours` is the palette layer, for showing colours as the picture does.
  std::optional<Visit> draw(Context& context, const Picture& stored_colours);

  /// The story must then stay as it is.
  [[nodiscard]] bool dragging() const { return grip_ && ImGui::IsMouseDown(ImGuiMouseButton_Left); }
  /// The line that was last clicked, or else the step. Null if the story is empty.
  [[nodiscard]] const Cause* subject() const;
  /// All the code that is known to have played a part, if there is a subject.
  [[nodiscard]] const std::set<SourceSpan>& involved() const { return grown_->involved; }

 private:
  void grow(Context& context);
  [[nodiscard]] bool at_limit() const;
  void retell();
  /// Null if the cause is not to be quoted from the text as it now is.
  [[nodiscard]] const Listing* listing_for(const Document& document, const Cause& cause);
  void draw_line(Context& context, const StoryLine& line, const Picture& stored_colours);
  void draw_copies(const StoryLine& line);
  void take_click(Context& context, const StoryLine& line, bool on_caret);
  void point_at_number(Context& context, std::size_t literal);
  void point_at_cause(Context& context, const Cause& cause);
  void draw_link(Context& context, const Cause& cause, ImVec2 min, ImVec2 max, bool hovered);

  std::shared_ptr<const GrownTrail> grown_;
  ProgramPtr program_;
  int frame_ = 0;  ///< The one asked about.
  std::uint64_t generation_ = 0;
  int growths_ = 0;
  Query<int, std::shared_ptr<const GrownTrail>> growth_{Cadence::gradual};
  StoryChoices choices_;
  Story story_;

  std::map<std::uint32_t, ShownSource> files_;
  std::optional<NumberGrip> grip_;
  bool let_go_ = false;  ///< A drag has just ended, which is no click.
  std::optional<std::uint64_t> chosen_line_;
  std::optional<StoryLine> toggled_;
  std::optional<Visit> visit_;
  Watched menu_expression_;
};

}  // namespace demoscope::app
