#include "window/context.hpp"

#include <algorithm>
#include <utility>

#include "library/catalogue.hpp"
#include "platform/paths.hpp"

namespace demoscope::app {

bool Context::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    notices.error(error.diagnostic().text());
    return false;
  }
}

void Context::open(Effect effect) {
  session.open(std::move(effect));
  play_opened();
}

void Context::play_opened() {
  pointing = {};
  player().set_speed(1);
  player().set_loop({});
  if (player().position().whole()) {
    player().play();
  } else {
    player().pause();
  }
}

void Context::open_path(const std::filesystem::path& path) {
  open(open_file(path));
  remember(path);
}

void Context::remember(const std::filesystem::path& path) {
  constexpr std::size_t kMostRecent = 12;
  const std::filesystem::path whole = tidy_path(path);
  std::erase(files.recent, whole);
  files.recent.insert(files.recent.begin(), whole);
  files.recent.resize(std::min(files.recent.size(), kMostRecent));
}

void Context::reveal(SourceSpan span) {
  pointing.source_to_reveal = span;
  reveal_edition_ = lines().edition();
  show_panel("Source");
}

void Context::reveal(const ProgramPtr& program, SourceSpan span) {
  if (const auto found = lines().find(program, span)) reveal(*found);
}

void Context::watch(Watched expression) {
  pointing.to_watch = std::move(expression);
  show_panel("Source");
  redraw_in(0);
}

Moment Context::subject() {
  if (!spotlight.step || spotlight.program != player().program())
    return pointing.statement ? pointing.statement->moment : Moment{player().position_shown()};
  // After a tweak, a story's moment may lie further on than the new run has got.
  const Timeline* timeline = player().timeline();
  const bool reached =
      timeline == nullptr || spotlight.step->frame <= timeline->frames_visited() + 1;
  return {reached ? *spotlight.step : player().position_shown()};
}

bool Context::runs_the_text() {
  return document().compiled() && player().program() == document().effect().program;
}

ShownLines& Context::lines() {
  lines_.follow(document(), tidy_view);
  return lines_;
}

std::optional<Diagnostic> Context::problem() {
  auto problem = session.problem();
  return problem ? std::optional(lines().relocate(std::move(*problem))) : std::nullopt;
}

bool Context::keep_up() {
  const Effect& effect = document().effect();
  const Identity last =
      std::exchange(effect_, {document().opening(), effect.name, effect.path, effect.baseline});
  const bool same_file = !effect.path.empty() && last.path == effect.path;
  const bool another = last.opening != effect_.opening && !same_file &&
                       (!last.baseline || last.name != effect.name ||
                        last.baseline->source != effect.baseline->source);
  if (another) pointing = {};
  if (last.opening != effect_.opening) errands.drop();
  if (pointing.statement && (pointing.statement->moment.position != player().position() ||
                             pointing.statement_generation != player().generation())) {
    pointing.statement.reset();
  }
  if (reveal_edition_ != lines().edition()) pointing.source_to_reveal.reset();
  const Rect view = player().view();
  auto& pixel = pointing.selected_pixel;
  if (pixel && !Rect{0, 0, view.width, view.height}.contains(*pixel)) pixel.reset();
  return another;
}

void Context::redraw_in(double seconds) {
  redraw_in_ = std::min(seconds, redraw_in_.value_or(seconds));
}

void Context::await(double seconds, bool missed) {
  constexpr double kLongestBetweenLooks = 0.1;
  redraw_in(std::min(seconds / 2, kLongestBetweenLooks));
  if (missed) longest_wait = std::max(seconds, longest_wait.value_or(0));
}

bool Context::flag(const std::string& setting, bool otherwise) const {
  const auto found = settings.find(setting);
  return found == settings.end() ? otherwise : found->second == "on";
}

int Context::number(const std::string& setting, int otherwise) const {
  const auto found = settings.find(setting);
  return found == settings.end() ? otherwise
                                 : kWholeNumbers.parse(found->second).value_or(otherwise);
}

std::vector<std::string> Context::take_panels_to_show() {
  return std::exchange(panels_to_show_, {});
}

std::optional<double> Context::take_redraw_request() { return std::exchange(redraw_in_, {}); }

}  // namespace demoscope::app
