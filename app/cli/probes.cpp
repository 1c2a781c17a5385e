#include "cli/probes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "cli/trail_text.hpp"
#include "cli/value_json.hpp"
#include "core/inspect/pixel_history.hpp"
#include "core/inspect/watch.hpp"
#include "core/peak_load.hpp"
#include "core/terminal.hpp"
#include "core/text.hpp"
#include "library/json_fields.hpp"

namespace demoscope::app {
namespace {

void throw_failure(const Timeline& timeline) {
  if (auto failure = timeline.machine().failure()) throw Error(std::move(*failure));
}

/// Stops early at a failure. What the effect prints is dropped, to keep the command's output clean.
void run_quietly(Timeline& timeline, int frame) {
  timeline.seek({frame}, [&] {
    timeline.take_output();
    return timeline.machine().failure().has_value();
  });
}

/// Runs to the frame, and returns the one that it shows. Throws if the effect failed before it.
int run_for_questions(Timeline& timeline, int frame) {
  run_quietly(timeline, frame);
  if (timeline.position().frame < frame) throw_failure(timeline);
  const int shown = timeline.machine().position_shown().frame;
  if (shown != frame) {
    print_text(stderr, fmt::format("frame {} holds the picture of frame {}\n", frame, shown));
  }
  return shown;
}

/// Each is named once, and a fault in one names it.
std::vector<Watched> typed_watches(const Program& program, std::span<const std::string> texts) {
  std::vector<Watched> watches;
  for (const std::string& text : texts) {
    if (std::find(watches.begin(), watches.end(), Watched{text}) != watches.end()) continue;
    watches.push_back(typed_expression(program, text));
  }
  return watches;
}

std::string watch_json(std::span<const Watched> watches, std::span<const Argument> values) {
  std::vector<std::string> members;
  for (std::size_t index = 0; index < watches.size(); ++index) {
    members.push_back(dump_json(watches[index].typed) + ':' + argument_json(values[index]));
  }
  return members.empty() ? "" : fmt::format(R"(,"watch":{{{}}})", join(members, ","));
}

class TracePrinter {
 public:
  explicit TracePrinter(const Source& source)
      : traits_(source.language->traits()), lines_(source) {}

  void print(int frame, const Step& step, const StepDetail& detail, std::string more = {}) const {
    std::vector<std::string> args;
    args.reserve(detail.args.size());
    for (const Argument& argument : detail.args) args.push_back(argument_json(argument));
    const Location at = step.span.empty() ? Location{} : lines_.locate(step.span);
    if (step.span.file != 0) more += fmt::format(R"(,"file":{})", dump_json(at.file));
    if (traits_.code_in_memory) {
      more += fmt::format(R"(,"address":{},"registers":{},"waiting":{})", step.address,
                          dump_json(detail.state), step.waiting);
    }
    if (traits_.has_beam) {
      more += fmt::format(R"(,"raster":{},"cycle":{})", step.beam.line, step.beam.cycle);
    }
    print_text(
        stdout,
        fmt::format(
            R"({{"frame":{},"step":{},"op":{},"args":[{}],"line":{},"column":{},"cycles":{}{}}})"
            "\n",
            frame, step.number, dump_json(detail.op), join(args, ","), at.line, at.column,
            step.cycles, more));
  }

  void print(const PixelWrite& write, const std::string& more) const {
    std::vector<std::string> read;
    read.reserve(write.pixels_read.size());
    for (const Point pixel : write.pixels_read)
      read.push_back(fmt::format("[{},{}]", pixel.x, pixel.y));
    print(write.position.frame, write.step, write.detail,
          fmt::format(R"(,"stored_at":{},"before":{},"after":{},"pixels_read":[{}])",
                      write.cell.address, write.before, write.after, join(read, ",")) +
              more);
  }

 private:
  const Traits& traits_;
  LineIndex lines_;
};

}  // namespace

int check_effect(const Effect& effect, int frames) {
  PeakLoad load(effect.setup.cpu);
  Timeline timeline(effect.program, effect.setup, Timeline::kNoHistory);
  for (int frame = 1; frame <= frames; ++frame) {
    timeline.seek({frame});
    print_text(stdout, timeline.take_output());
    throw_failure(timeline);
    load.note(timeline.machine());
  }
  return load.percent();
}

void print_trace(const Effect& effect, int frame, std::optional<Point> pixel,
                 std::span<const std::string> watches) {
  const std::vector<Watched> watched = typed_watches(*effect.program, watches);
  Timeline timeline(effect.program, effect.setup, Timeline::kFullHistory);
  const int shown = run_for_questions(timeline, frame);

  const TracePrinter printer(effect.source());
  if (pixel) {
    const PixelHistory history = pixel_history(timeline, {frame}, *pixel);
    // They are all in one frame.
    auto write = history.writes.begin();
    watch_frame(
        timeline, history.writes.empty() ? shown : write->position.frame, watched,
        [&](const Step& step, const Machine& /*machine*/, std::span<const Argument> values) {
          if (write == history.writes.end() || write->position.step != step.number) return;
          printer.print(*write++, watch_json(watched, values));
        });
    std::fflush(stdout);
    print_text(stderr, fmt::format("pixel {},{}: {}{}\n", pixel->x, pixel->y,
                                   history.writes.empty() ? "never written. " : "",
                                   join(history.explanation, " ")));
  } else {
    watch_frame(timeline, shown, watched,
                [&](const Step& step, const Machine& machine, std::span<const Argument> values) {
                  printer.print(shown, step, machine.describe_step(), watch_json(watched, values));
                });
  }
  throw_failure(timeline);
}

void print_causes(const Effect& effect, int frame, std::variant<int, Point> step_or_pixel,
                  bool json) {
  Timeline timeline(effect.program, effect.setup, Timeline::kFullHistory);
  const int shown = run_for_questions(timeline, frame);
  const Point* pixel = std::get_if<Point>(&step_or_pixel);
  Trail trail = pixel != nullptr ? Trail::of_pixel(timeline, {frame}, *pixel)
                                 : Trail::of_step(timeline, {shown, std::get<int>(step_or_pixel)});
  trail.grow();
  print_text(stdout, (json ? trail_as_json : trail_as_text)(trail, *effect.program));
  throw_failure(timeline);
}

void print_memory(const Effect& effect, int frame, int address, int length) {
  Timeline timeline(effect.program, effect.setup, Timeline::kNoHistory);
  run_quietly(timeline, frame);
  throw_failure(timeline);
  for (int offset = 0; offset < length; ++offset) {
    print_text(stdout,
               fmt::format("{}{:02x}", offset == 0 ? "" : " ",
                           timeline.machine().peek(static_cast<std::uint16_t>(address + offset))));
  }
  print_text(stdout, "\n");
}

}  // namespace demoscope::app
