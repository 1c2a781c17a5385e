// The golfed length against a limit, with the CPU load, and the golfed text if it is asked for.
#pragma once

#include <optional>
#include <string>

#include "core/jobs/job.hpp"
#include "export/posting.hpp"
#include "panels/source/shown_source.hpp"
#include "window/context.hpp"

namespace demoscope::app {

class GolfBudget {
 public:
  void draw(Context& context);

 private:
  /// All that a result depends on.
  struct Request {
    ProgramPtr program;
    std::vector<Raw> values;
    std::int32_t seed = 0;
    GolfAim aim = GolfAim::characters;

    bool operator==(const Request&) const = default;
  };
  enum class Stage : std::uint8_t { waiting, quick, replayed };
  enum class Copy : std::uint8_t { nothing, code, link };
  struct Result {
    Golfed golfed;
    Stage stage;
  };

  void follow(Context& context, GolfAim aim);
  void start(Context& context, Stage goal);
  void draw_golfed_code(Context& context);
  void draw_figures(const PostLimit& limit, float width) const;
  void copy_when_ready(Context& context);

  Job<Result> job_;
  Request request_;
  double requested_at_ = 0;
  int opening_ = 0;
  Stage stage_ = Stage::waiting;
  std::optional<Golfed> golfed_;  ///< The latest, which may be for an earlier request.
  std::optional<Document> document_;
  std::string error_;
  ShownSource shown_;
  Copy to_copy_ = Copy::nothing;
};

}  // namespace demoscope::app
