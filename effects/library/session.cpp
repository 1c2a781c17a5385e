#include "library/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "library/catalogue.hpp"
#include "library/source_diff.hpp"
#include "machines/machines.hpp"

namespace demoscope {
namespace {

constexpr double kSecondsPerWatch = 0.15;
constexpr double kSecondsPerLookAtJobs = 0.004;

Effect blank_effect(const Language& language) {
  const ProgramPtr& program = stand_in_program(language);
  return {.program = program, .setup = program->outline().default_setup()};
}

std::vector<Breakpoint> follow_breakpoints(std::vector<Breakpoint> breakpoints,
                                           const Source& before, const Source& after,
                                           const SourceDiff& diff) {
  const LineIndex old_lines(before);
  const LineIndex lines(after);
  std::vector<Breakpoint> kept;
  for (Breakpoint& breakpoint : breakpoints) {
    if (auto* at = std::get_if<LineBreak>(&breakpoint)) {
      const auto token = diff.follow_any(at->line);
      if (!token) continue;
      // In the tidy view a line is only part of one in the source.
      const bool whole_line = old_lines.line_of(at->line) == at->line;
      at->line = whole_line ? lines.line_of(*token) : diff.follow(at->line).value_or(*token);
    }
    kept.push_back(breakpoint);
  }
  return kept;
}

}  // namespace

Session::Session(std::optional<WorkStore> store)
    : keeper_(std::move(store)),
      document_(blank_effect(*machines().front())),
      player_(document_.effect().program, document_.setup(), {1}) {}

Session::Session(Effect effect, std::optional<WorkStore> store) : Session(std::move(store)) {
  open(std::move(effect));
  document_.undo_.clear();
}

Session::Session(const std::filesystem::path& version, WorkStore store)
    : Session(std::optional(std::move(store))) {
  open_work(version);
  document_.undo_.clear();
}

void Session::never_block() {
  in_background_ = true;
  player_.never_block();
}

Effect Session::effect() {
  document_.finish_compiling();
  return effect_so_far();
}

Effect Session::effect_so_far() const {
  Effect effect = document_.effect();
  // While an effect cannot start, the player has a blank one, and knows nothing of this.
  if (followed_opening_ != document_.opening()) return effect;
  effect.position = player_.position();
  effect.setup.events = player_.setup().events;
  return effect;
}

void Session::open(Effect effect) {
  const std::shared_ptr<Work> before = document_.now_.work;
  const bool same = before && is_same_effect(effect, document_.effect());
  if (same && effect.origin == Origin::session) {
    const Timeline can_run(effect.program, effect.setup, Timeline::kNoHistory);
    leave_effect();
    return enter(std::move(effect), before, {});
  }

  leave_effect();
  std::vector<std::string> notices;
  const std::shared_ptr<Work> work = keeper_.begin(std::move(effect), notices);
  // Work that cannot run must still open, so that it can be mended.
  if (!work->brought_back) {
    const Timeline can_run(work->latest.program, work->latest.setup, Timeline::kNoHistory);
  }
  enter(work->latest, work, std::move(notices));
}

void Session::open_new(const Language& language) {
  leave_effect();
  Effect effect = open_starter(language);
  const std::string name = effect.name;
  for (int number = 2; work_store() && !work_store()->versions_of(effect).empty(); ++number) {
    effect.name = fmt::format("{}-{}", name, number);
  }
  effect.origin = Origin::preset;
  open(std::move(effect));
}

void Session::open_work(const std::filesystem::path& version) {
  // Leaving may keep this very version again, under another name.
  if (document_.now_.work && version == work().file) return;
  leave_effect();
  std::vector<std::string> notices;
  const std::shared_ptr<Work> work = keeper_.take_up(version, notices);
  enter(work->latest, work, std::move(notices));
}

void Session::drop_work() {
  Effect written = reopen(document_.effect());
  written.origin = Origin::session;
  open(std::move(written));
  document_.now_.work->brought_back = false;
}

void Session::set_work_aside() {
  Effect written = reopen(document_.effect());
  written.origin = Origin::preset;
  open(std::move(written));
  if (work_store()) work_store()->set_aside(document_.effect());
}

void Session::keep_work(bool leaving) {
  keeper_.note(document_.now_.work, effect_so_far(), leaving);
  keeper_.flush();
}

void Session::start_keeping_work(std::function<void(const KeptEffect&)> then) {
  Effect effect = effect_so_far();
  keeper_.note(document_.now_.work, effect, /*leaving=*/false);
  keeper_.start_flush(document_.now_.work, [effect = std::move(effect), then = std::move(then)](
                                               const std::filesystem::path& version) {
    then({effect, version});
  });
}

void Session::leave_effect() {
  if (!document_.now_.work) return;
  const Effect left = effect_so_far();
  document_.remember_playback(left.position, left.setup.events);
  try {
    keep_work(/*leaving=*/true);
  } catch (const Error& error) {
    document_.notices_.push_back(
        fmt::format("Your work is held until it can be kept: {}", error.what()));
  }
}

void Session::enter(Effect effect, std::shared_ptr<Work> work, std::vector<std::string> notices) {
  const std::shared_ptr<Work>& before = document_.now_.work;
  if (work_store() && before != work) {
    const auto versions = work_store()->versions_of(effect);
    const bool others = std::any_of(versions.begin(), versions.end(), [&](const WorkVersion& each) {
      return each.has_edits && each.file != work->file;
    });
    if (others) {
      notices.push_back(
          fmt::format("Other unsaved edits to {} are under File > Unsaved work.", effect.name));
    }
    if (document_.modified() && !is_same_effect(effect, document_.effect())) {
      notices.push_back(fmt::format("Your unsaved edits to {} are under File > Unsaved work.",
                                    document_.effect().name));
    }
  }
  document_.open(std::move(effect), std::move(work));
  for (std::string& notice : notices) document_.notices_.push_back(std::move(notice));
  follow_document();
}

void Session::travel(void (Document::*move)()) {
  const std::shared_ptr<Work> work = document_.now_.work;
  const Effect left = effect_so_far();
  document_.remember_playback(left.position, left.setup.events);
  (document_.*move)();
  if (document_.now_.work != work) {
    keeper_.note(work, left, /*leaving=*/true);
    keeper_.return_to(document_.now_.work);
  }
  follow_document();
}

void Session::undo() { travel(&Document::undo); }

void Session::redo() { travel(&Document::redo); }

void Session::follow_document() {
  document_.follow_compiling();
  const bool same_effect = followed_opening_ == document_.opening();
  same_effect ? take_run(job_.take()) : job_.abandon();
  // In a drag each run is shown before the next is begun, or a slow one never would be.
  if (same_effect && job_.busy()) return;
  if (std::exchange(followed_revision_, document_.revision()) == document_.revision()) return;
  const ProgramPtr& program = document_.effect().program;
  if (std::exchange(followed_program_, program) != program) setup_error_.reset();
  same_effect ? tweak_player() : load_player();
}

void Session::load_player() {
  const Effect& effect = document_.effect();
  setup_error_.reset();
  try {
    player_.load(effect.program, effect.setup, effect.position);
    followed_opening_ = document_.opening();
  } catch (const Error& error) {
    setup_error_ = error.diagnostic();
    const Effect blank = blank_effect(effect.language());
    player_.load(blank.program, blank.setup, {1});
    followed_opening_ = 0;
  }
}

void Session::tweak_player() {
  const ProgramPtr& program = document_.effect().program;
  Setup setup = document_.setup();
  setup.events = player_.setup().events;
  const bool same_program = program == player_.program();
  if (same_program && setup == player_.setup()) return setup_error_.reset();

  const auto start = [tweak = player_.plan_tweak(program, std::move(setup)), program,
                      before = player_.program(),
                      wants_diff = !same_program && !player_.breakpoints().empty()] {
    NewRun run;
    try {
      run.tweaked = tweak();
      if (wants_diff) run.diff.emplace(before->source(), program->source());
    } catch (const Error& error) {
      run.error = error.diagnostic();
    }
    return run;
  };
  if (!in_background_) return take_run(start());
  job_.start(start);
  take_run(job_.take());
}

void Session::take_run(std::optional<NewRun> run) {
  if (!run) return;
  setup_error_ = std::move(run->error);
  if (setup_error_) return;
  const ProgramPtr before = player_.program();
  player_.finish_tweak(std::move(run->tweaked));
  if (before == player_.program() || player_.breakpoints().empty()) return;
  const Source& after = player_.program()->source();
  if (!run->diff) run->diff.emplace(before->source(), after);
  player_.set_breakpoints(
      follow_breakpoints(player_.breakpoints(), before->source(), after, *run->diff));
}

void Session::update(double seconds) {
  if (since_watch_.seconds() > kSecondsPerWatch) {
    since_watch_ = {};
    document_.watch_files();
  }
  follow_document();
  player_.update(seconds);
}

std::optional<double> Session::seconds_until_due() const {
  const std::optional<double> due = player_.seconds_until_due();
  return behind() ? std::min(due.value_or(kSecondsPerLookAtJobs), kSecondsPerLookAtJobs) : due;
}

std::optional<Diagnostic> Session::problem() const {
  if (!document_.compiled()) return document_.compile_error();
  const ProgramPtr& program = document_.effect().program;
  if (setup_error_ && followed_program_ == program) return setup_error_;
  return player_.program() == program ? player_.machine().failure() : std::nullopt;
}

std::vector<std::string> Session::take_notices() { return std::exchange(document_.notices_, {}); }

}  // namespace demoscope
