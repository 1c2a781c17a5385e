#include "panels/export/export_dialog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/inspect/pixel_history.hpp"
#include "core/inspect/step_list.hpp"
#include "core/inspect/watch.hpp"
#include "core/names.hpp"
#include "core/text.hpp"
#include "export/differences.hpp"
#include "library/page_format.hpp"
#include "platform/paths.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"
#include "window/consent.hpp"

namespace demoscope::app {
namespace {

void export_row(std::string_view name) { form_row(name, px(92)); }

void number_row(const char* name, int& value, int most, std::string_view help) {
  export_row(name);
  ImGui::PushID(name);
  ImGui::InputInt("##value", &value);
  ImGui::PopID();
  name_item(name);
  tooltip(help);
  value = std::clamp(value, 1, most);
}

template <typename Enum>
void enum_row(const char* name, Enum& value) {
  export_row(name);
  int index = int(value);
  if (combo(fmt::format("##{}", name).c_str(), index, all_names<Enum>())) value = Enum(index);
}

std::string length_text(const CodeCopy& copy) {
  const std::string characters = fmt::format("{} characters", copy.characters);
  return copy.tokens ? fmt::format("{}, {} tokens", characters, *copy.tokens) : characters;
}

/// A length that shows a frame being drawn in about four seconds.
int usual_steps_per_picture(Timeline& timeline) {
  const int frame = timeline.machine().position_shown().frame;
  return std::max(1,
                  int(list_steps(timeline, frame, "", /*hide_waits=*/true).matches.size() / 120));
}

/// The current step's code, or else that which last wrote the pixel.
SourceSpan code_in_view(Timeline& timeline, std::optional<Point> pixel) {
  const Position playhead = timeline.position();
  if (!playhead.whole() && playhead.step > 0)
    return describe_steps(timeline, playhead.frame, {&playhead.step, 1}).front().span;
  if (!pixel) return {};
  const std::vector<PixelWrite> writes = pixel_history(timeline, playhead, *pixel, 1).writes;
  return writes.empty() ? SourceSpan{} : writes.back().step.span;
}

/// Fills in what takes a replay to find.
ReplayQuestion<Outcome> complete_plan(Context& context, ExportPlan& plan) {
  return [pixel = context.pointing.selected_pixel, &plan](Timeline& timeline) {
    return [steps = usual_steps_per_picture(timeline), code = code_in_view(timeline, pixel),
            &plan](Context& later) {
      plan.options.steps_per_picture = steps;
      if (!code.empty() && later.player().program() == plan.effect.program) plan.highlight = code;
    };
  };
}

void figure_rows(ExportPlan& plan) {
  using enum ExportOptions::Figure;
  ExportOptions& options = plan.options;
  std::vector<std::string> names = all_names<Overlay>();
  names.resize(overlay_count(plan.effect.language().traits()));
  std::vector figures(names.size(), overlay);
  const auto offer = [&](ExportOptions::Figure figure, const char* verb, const Watched& code) {
    names.push_back(verb + text_of(*plan.effect.program, code));
    figures.push_back(figure);
  };
  if (!plan.effect.painted.empty()) offer(paint, "paint ", plan.effect.painted);
  if (plan.highlight) offer(highlight, "highlight ", {{}, *plan.highlight});

  int index = int(std::find(figures.begin(), figures.end(), options.figure) - figures.begin());
  if (int(options.overlay) >= std::count(figures.begin(), figures.end(), overlay)) {
    options.overlay = Overlay::none;
  }
  if (options.figure == overlay) index = int(options.overlay);
  export_row("Overlay");
  if (combo("##Overlay", index, names)) {
    options.figure = figures[index];
    options.overlay = options.figure == overlay ? Overlay(index) : Overlay::none;
  }
  if (options.overlay == Overlay::none) return;
  export_row("Key");
  ImGui::Checkbox("##key", &options.key);
  name_item("Key");
}

}  // namespace

void copy_to_clipboard(Context& context, const Effect& effect, const CodeCopy& copy) {
  ImGui::SetClipboardText(copy.text.c_str());
  // Text that does not compile is copied as typed, and is not what runs.
  std::vector<std::string> lines = effect.draft ? Differences() : losses_in(effect, kCopiedCode);
  lines.insert(lines.begin(), "Copied " + length_text(copy));
  context.notices.tell(join(lines, "\n"));
}

void ExportDialog::open(Context& context, std::optional<Sweep> sweep) {
  if (open_) return;
  Player& player = context.player();
  plan_.effect = context.session.effect();
  plan_.sweep = std::move(sweep);
  post_ = copy_for_posting(plan_.effect);

  formats_ = {{".gif", "Animation"}, {".png", "Picture"}, {".mp4", "Video"}};
  if (!plan_.sweep) {
    for (NativeFormat& format : effect_formats(plan_.effect)) formats_.push_back(std::move(format));
  }
  clip_frames_ = default_frames({"clip.gif"}, player.machine().frames_per_second());
  loop_frames_ = int(std::lround(kUsualLoopSeconds * player.machine().frames_per_second()));
  const int playhead = player.position_shown().frame;
  const FrameRange range =
      player.loop().value_or(FrameRange{playhead, playhead + clip_frames_ - 1});
  ExportOptions options{plan_.options.extension, range.first, range.last - range.first + 1};
  options.scale = plan_.sweep ? 1 : std::max(1, 384 / player.picture().width);
  const auto chosen = [&](const NativeFormat& each) { return each.extension == options.extension; };
  if (std::none_of(formats_.begin(), formats_.end(), chosen)) options.extension = ".gif";
  if (!plan_.effect.painted.empty()) options.figure = ExportOptions::Figure::paint;
  plan_.options = options;
  plan_.highlight.reset();

  previewed_.reset();
  error_.clear();
  was_playing_ = player.playing();
  player.pause();
  context.errands.send(context, [this](Context& later) { return complete_plan(later, plan_); });
  open_ = true;
}

void ExportDialog::draw(Context& context) {
  if (!open_) return;
  bool showing = true;
  if (begin_dialog(plan_.sweep ? "Export sweep" : "Export", showing, px(800, 545))) {
    if (previewed_ != plan_.options) {
      previewed_ = plan_.options;
      preview_.start(plan_);
      comparing_.start(
          [plan = plan_](const Monitor& monitor) { return plan.differences(monitor); });
      tuning_.reset();
      tuner_.abandon();
      if (plan_.options.loop && plan_.options.is_animation()) {
        tuner_.start([plan = plan_](const Slice& slice) -> SliceEnd<std::optional<LoopTuning>> {
          return {std::make_optional(plan.tune_loop(slice.monitor))};
        });
      }
    }
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float height = room.y - ImGui::GetFrameHeightWithSpacing();
    preview_.draw(context, {room.x - px(330), height}, plan_.writer_scale());
    ImGui::SameLine(0, px(16));

    begin_child("options", {0, height});
    ImGui::BeginDisabled(job_.has_value());
    draw_format();
    if (plan_.options.is_picture()) {
      draw_range(context);
      draw_look();
    } else {
      draw_code(context);
    }
    ImGui::EndDisabled();
    if (plan_.effect.draft) {
      wrapped_label("Your edits do not compile, so this is the last version that did.",
                    theme::kChanged);
    }
    wrapped_label(error_, theme::kError);
    if (!error_.empty()) name_item("Error");
    ImGui::EndChild();

    if (previewed_ != plan_.options) context.redraw_in(0);
    draw_footer(context);
    context.question.draw();
    context.files.draw();
    ImGui::EndPopup();
  }
  follow_job(context);
  if (!showing) close(context);
}

void ExportDialog::draw_format() {
  std::vector<std::string> names;
  int chosen = 0;
  for (const NativeFormat& format : formats_) {
    if (format.extension == plan_.options.extension) chosen = int(names.size());
    names.push_back(fmt::format("{} ({})", format.label, format.extension));
  }
  export_row("Format");
  combo("##Format", chosen, names);
  plan_.options.extension = formats_[chosen].extension;
}

void ExportDialog::draw_range(Context& context) {
  ExportOptions& options = plan_.options;
  heading("Time");
  number_row(options.is_still() ? "Frame" : "First frame", options.from, kLastFrame,
             "Frames count from 1");
  if (options.is_still()) return;

  if (!plan_.sweep) {
    static constexpr std::array kModes{"Frames", "Loop", "Steps"};
    int mode = options.loop ? 1 : options.by_steps ? 2 : 0;
    export_row("Record");
    if (segmented("Record", mode, kModes)) {
      options.loop = mode == 1;
      options.by_steps = mode == 2;
      options.frames = options.by_steps ? 1 : options.loop ? loop_frames_ : clip_frames_;
    }
  }
  if (options.loop) {
    number_row("Longest", options.frames, kLongestLoop, "In frames");
    wrapped_label("The shortest seamless loop, or else the closest.", theme::kDimText);
    return draw_loop_tuning(context);
  }
  number_row("Length", options.frames, kMostFrames, "In frames");
  if (options.by_steps) {
    number_row("Steps", options.steps_per_picture, kMostFrames,
               "How many steps are drawn between one picture and the next");
  }
}

void ExportDialog::draw_loop_tuning(Context& context) {
  try {
    if (const auto found = tuner_.take()) tuning_ = *found;
  } catch (const Error&) {
    tuning_.reset();  // The preview meets the same error, and shows it.
  }
  if (tuner_.busy()) {
    wrapped_label("Looking for a speed that loops…", theme::kFaintText);
    context.redraw_in(0.1);
  }
  if (!tuning_) return;
  wrapped_label(fmt::format("With {}, {} frames loop seamlessly.",
                            tuning_->assignment(plan_.effect.outline()), tuning_->loop.length()),
                theme::kGood);
  if (!button("Use that value", "Tweaks the effect. Undo takes it back.")) return;
  // The file may have changed outside while the dialog was open.
  Document& document = context.document();
  if (document.effect().program == plan_.effect.program)
    document.set_literal(tuning_->literal, tuning_->value);
  plan_.effect.setup.values[tuning_->literal] = tuning_->value;
  post_ = copy_for_posting(plan_.effect);
  previewed_.reset();
}

void ExportDialog::draw_look() {
  ExportOptions& options = plan_.options;
  heading("Look");
  number_row("Scale", options.scale, kLargestScale, "Pixels of the file to one of the effect's");
  if (plan_.sweep) return;
  enum_row("Show", options.show);
  if (options.show == Layer::screen && !options.grid) figure_rows(plan_);
  export_row("Grid");
  ImGui::Checkbox("##grid", &options.grid);
  name_item("Grid");
  tooltip("Lines between the 8×8 cells and, from a scale of 4, between the pixels");
}

void ExportDialog::draw_differences(Context& context) {
  const auto outcome = comparing_.outcome();
  if (!outcome) {
    wrapped_label("Trying it out…", theme::kDimText);
    context.redraw_in(0.05);
  } else if (outcome->text.empty() && plan_.options.extension == kPageExtension) {
    wrapped_label(
        "One file that runs the effect in any browser, with its controls, presets, notes and "
        "source.",
        theme::kDimText);
  } else if (outcome->text.empty()) {
    wrapped_label("The file has your values in place, and all else as it was.", theme::kDimText);
  } else {
    wrapped_label(outcome->text, theme::kChanged);
    name_item("Differences");
  }
}

void ExportDialog::draw_code(Context& context) {
  if (plan_.can_golf()) {
    export_row("Golf");
    ImGui::Checkbox("##golf", &plan_.options.golf);
    name_item("Golf");
    tooltip("The shortest cart that draws the same thing");
  }
  ImGui::Spacing();
  draw_differences(context);
  heading("Or to the clipboard");
  if (button("Copy code", "With your values in place")) {
    context.attempt([&] { copy_to_clipboard(context, plan_.effect, copy_of_code(plan_.effect)); });
  }
  ImGui::SameLine();
  if (button("Copy for posting", "The same, without the marks")) {
    context.attempt([&] { copy_to_clipboard(context, plan_.effect, post_); });
  }
  wrapped_label("For posting: " + length_text(post_), theme::kDimText);
}

void ExportDialog::draw_footer(Context& context) {
  if (job_) {
    ImGui::ProgressBar(job_->progress(), {ImGui::GetContentRegionAvail().x - px(80), 0});
    name_item("progress");
    ImGui::SameLine();
    if (button("Cancel", "Nothing is written")) job_->cancel();
    return;
  }
  const ImGuiStyle& style = ImGui::GetStyle();
  align_right(text_size("CloseSave…").x + 4 * style.FramePadding.x + style.ItemSpacing.x);
  if (button("Close")) close(context);
  ImGui::SameLine();
  if (!primary_button("Save…")) return;
  if (!holds_preset(plan_.options.extension)) return choose_file(context);
  with_consent(context, plan_.effect, [this, &context](const Consent& consent) {
    plan_.consent = consent;
    choose_file(context);
  });
}

void ExportDialog::choose_file(Context& context) {
  const std::string& extension = plan_.options.extension;
  // Never the source's own name, so that the tweaked copy does not replace it by default.
  const char* suffix = plan_.sweep                                                 ? "-sweep"
                       : plan_.options.is_picture() || extension == kPageExtension ? ""
                       : plan_.can_golf() && plan_.options.golf                    ? "-golfed"
                                                                                   : "-tweaked";
  const auto start = [this](const std::filesystem::path& file) {
    error_.clear();
    job_.emplace([plan = plan_, file](const Monitor& monitor) { return plan.save(file, monitor); });
  };
  context.files.save(
      {"Export as", {extension}, to_path(plan_.effect.name + suffix + extension), start});
}

void ExportDialog::follow_job(Context& context) {
  if (!job_) return;
  context.redraw_in(0.05);
  const auto outcome = job_->outcome();
  if (!outcome) return;
  job_.reset();
  error_ = outcome->kind == ExportJob::Outcome::Kind::failed ? outcome->text : "";
  if (outcome->kind != ExportJob::Outcome::Kind::done) return;
  context.notices.tell(outcome->text);
  close(context);
}

void ExportDialog::close(Context& context) {
  job_.reset();
  comparing_.abandon();
  tuner_.abandon();
  preview_.stop();
  open_ = false;
  if (was_playing_) context.player().play(context.player().direction());
}

}  // namespace demoscope::app
