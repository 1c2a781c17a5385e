#include "export/differences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/differences.hpp"
#include "core/timeline.hpp"
#include "export/page.hpp"
#include "library/page_format.hpp"
#include "library/sharing.hpp"

namespace demoscope {
namespace {

/// What only a preset holds, on any machine.
std::vector<std::string> lost_from_setup(const Setup& setup) {
  const auto is_input = [](const Event& event) {
    return event.kind == EventKind::buttons || event.kind == EventKind::mouse ||
           event.kind == EventKind::key;
  };
  const auto inputs = std::count_if(setup.events.begin(), setup.events.end(), is_input);
  std::vector<std::string> lost;
  if (inputs > 0) lost.emplace_back("the recorded input");
  if (inputs < std::ssize(setup.events)) lost.emplace_back("your edits to memory and registers");
  if (setup.seed != 0) lost.push_back(fmt::format("the random seed {}", setup.seed));
  return lost;
}

/// Runs at the real machine's speed, to the effect's position and for some seconds at least.
void note_trial_run(Differences& differences, const Effect& effect, const Monitor& monitor) {
  constexpr int kFewestFrames = 150;
  Setup setup = effect.setup;
  setup.cpu = CpuMode::console;
  Timeline timeline(effect.program, setup, Timeline::kNoHistory);
  double start_up_frames = 0;
  long highest_percent = 0;
  for (int frame = 1; frame <= std::max(kFewestFrames, effect.position.frame); ++frame) {
    if (monitor.cancelled && monitor.cancelled()) throw Cancelled();
    timeline.seek({frame});
    timeline.take_output();
    if (const auto failure = timeline.machine().failure()) {
      differences.push_back(fmt::format("Here it fails in frame {}: {}", frame, failure->text()));
      break;
    }
    // A cart that never flips fills every frame, and is not late; only a late picture is held.
    const FrameReport report = timeline.machine().report();
    if (frame == 1) start_up_frames = std::ceil(report.load);
    if (frame > start_up_frames && report.held) {
      highest_percent = std::max(highest_percent, std::lround(100 * report.load));
    }
  }
  if (highest_percent <= 100) return;
  differences.push_back(
      fmt::format("It needs up to {}% of the CPU budget, so the real machine will drop frames.",
                  highest_percent));
}

}  // namespace

Differences losses_in(const Effect& effect, std::string_view extension) {
  Differences differences = effect.program->native_differences(extension, effect.setup);
  note_left_out(differences, lost_from_setup(effect.setup));
  if (!effect.setup.muted.empty()) differences.emplace_back("What is muted here will run.");
  if (!effect.setup.held.empty()) {
    differences.emplace_back("The expressions that are held here will take their own values.");
  }
  return differences;
}

Differences export_differences(const Effect& effect, std::string_view extension,
                               const Monitor& monitor) {
  if (extension == kPageExtension) return page_differences(effect);
  const std::vector<NativeFormat> formats = effect.program->native_formats();
  const auto format = std::find_if(formats.begin(), formats.end(), [&](const NativeFormat& each) {
    return each.extension == extension;
  });
  if (format == formats.end()) return {};  // A preset holds everything.

  Differences differences = losses_in(effect, extension);
  note_trial_run(differences, effect, monitor);
  if (const auto files = private_files(effect); format->holds_includes && !files.empty()) {
    differences.push_back(fmt::format(
        "It is made with {}, outside the source's project or hidden in it.", list_paths(files)));
  }
  return differences;
}

}  // namespace demoscope
