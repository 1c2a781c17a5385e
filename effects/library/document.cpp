#include "library/document.hpp"

#include <algorithm>
#include <utility>

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "library/carry_over.hpp"
#include "library/catalogue.hpp"
#include "library/source_saving.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

constexpr std::size_t kMostUndoSteps = 300;

bool has_include(const Source& source, const std::string& name) {
  return std::any_of(source.files.begin() + 1, source.files.end(),
                     [&](const SourceFile& file) { return file.name == name; });
}

Source with_text(Source source, std::size_t file, std::string text) {
  edit_text(source.files[file], std::move(text));
  return source;
}

}  // namespace

Document::Document(Effect effect) {
  open(std::move(effect), nullptr);
  undo_.clear();
}

void Document::open(Effect effect, std::shared_ptr<Work> work) {
  end_gesture();
  begin_change();
  end_gesture();
  if (!effect.baseline) effect.baseline = std::make_shared<Baseline>(Baseline{effect.source()});
  effect.origin = Origin::session;
  now_ = {std::move(effect), std::nullopt, ++openings_, std::move(work)};
  conflict_ = false;
  looks_ = 0;
  // Work may have been kept before its last keys were compiled.
  compiling() ? compile_now() : drop_compiling();
}

Effect& Document::begin_change() {
  if (!std::exchange(in_gesture_, true)) {
    if (undo_.size() == kMostUndoSteps) undo_.erase(undo_.begin());
    undo_.push_back(now_);
    redo_.clear();
  }
  ++revision_;
  return now_.effect;
}

void Document::travel(std::vector<State>& from, std::vector<State>& to) {
  if (from.empty()) return;
  end_gesture();
  to.push_back(std::exchange(now_, std::move(from.back())));
  from.pop_back();
  conflict_ = false;
  looks_ = 0;
  ++revision_;
  drop_compiling();
  if (compiling()) compile_soon();
}

void Document::remember_playback(Position position, std::vector<Event> events) {
  now_.effect.position = position;
  now_.effect.setup.events = std::move(events);
}

void Document::set_literal(std::size_t literal, Raw value) {
  if (setup().values[literal] == value) return;
  Parameter part = outline().owner(literal);
  part.first_literal = literal;
  tweak_value(begin_change().setup, outline(), part, {&value, 1});
}

void Document::set_parameter(const Parameter& parameter, std::span<const Raw> items) {
  Setup changed = setup();
  tweak_value(changed, outline(), parameter, items);
  set_setup(std::move(changed));
}

void Document::set_setup(Setup setup) {
  setup.events = now_.effect.setup.events;
  if (setup == now_.effect.setup) return;
  const bool other_settings = setup.settings != now_.effect.setup.settings;
  Effect& effect = begin_change();
  effect.setup = std::move(setup);
  if (other_settings && configured(source(), effect) != source()) take_source(source());
}

void Document::note_file_read(const std::filesystem::path& path) {
  now_.effect.option_files.push_back(absolute_path(path));
}

void Document::set_pinned(std::size_t literal, bool pinned) {
  auto& pins = begin_change().pins;
  std::erase(pins, literal);
  if (pinned) pins.push_back(literal);
}

void Document::set_painted(Watched painted) {
  if (painted != effect().painted) begin_change().painted = std::move(painted);
}

void Document::edit(Source source) {
  if (source != this->source()) take_source(std::move(source));
}

void Document::edit(std::size_t file, std::string text) {
  if (source().files[file].text == text) return;
  take_source(with_text(source(), file, std::move(text)));
}

void Document::type(std::size_t file, std::string text) {
  if (source().files[file].text == text) return;
  set_draft(with_text(source(), file, std::move(text)));
  // Compiling cannot be cut short, so the newest text starts no later for letting it finish.
  job_is_behind_ = job_->busy();
  if (!job_is_behind_) compile_soon();
}

void Document::take_source(Source source) {
  set_draft(std::move(source));
  compile_now();
}

void Document::set_draft(Source source) {
  Effect& effect = begin_change();
  effect.draft = configured(std::move(source), effect);
  now_.compile_error.reset();
  moves_ = {};
}

void Document::compile_now() {
  drop_compiling();
  accept(compile_draft(effect()));
}

void Document::compile_soon() {
  job_->start([effect = effect()] { return compile_ahead(effect); });
  follow_compiling();
}

void Document::drop_compiling() {
  job_->abandon();
  job_is_behind_ = false;
  moves_ = {};
}

void Document::follow_compiling() { take_from_job(job_->take()); }

void Document::finish_compiling() {
  while (job_->busy()) take_from_job(job_->finish());
}

void Document::take_from_job(std::optional<Compilation> compiled) {
  if (!compiled) return;
  ++revision_;
  if (!std::exchange(job_is_behind_, false)) return accept(std::move(*compiled));
  // Its error would be about other text, but its program lets the picture keep up with a drag.
  if (compiled->program) {
    std::optional<Source> draft = std::move(now_.effect.draft);
    carry_to(*compiled);
    now_.effect.draft = std::move(draft);
  }
  compile_soon();
}

void Document::carry_to(const Compilation& compiled) {
  for (std::string& notice : carry_over(now_.effect, compiled.program, compiled.moves.diff)) {
    notices_.push_back(std::move(notice));
  }
}

void Document::accept(Compilation compiled) {
  moves_ = compiled.moves;
  now_.compile_error = std::move(compiled.error);
  if (!compiled.program) return;
  Effect& effect = now_.effect;
  Source offered = with_detached(effect);
  carry_to(compiled);
  effect.detached.clear();
  const auto& saved = effect.baseline->source.files;
  for (SourceFile& file : std::span(offered.files).subspan(1)) {
    const bool edited = std::find(saved.begin(), saved.end(), file) == saved.end();
    if (edited && !has_include(effect.source(), file.name))
      effect.detached.push_back(std::move(file));
  }
  note_new_includes();
}

void Document::note_new_includes() {
  const std::filesystem::path path = effect().path;
  const std::shared_ptr<const Baseline> old = effect().baseline;
  const auto is_new = [&](const SourceFile& file) { return !has_include(old->source, file.name); };
  const auto includes = std::span(source().files).subspan(1);
  if (std::none_of(includes.begin(), includes.end(), is_new)) return;

  Baseline grown = *old;
  std::copy_if(includes.begin(), includes.end(), std::back_inserter(grown.source.files), is_new);
  // A change from outside that has not been seen yet must still show.
  if (fingerprint_files(path, old->source) == old->fingerprint) {
    grown.fingerprint = fingerprint_files(path, grown.source);
  }
  const bool conflict = conflict_;
  set_baseline(path, std::move(grown));
  conflict_ = conflict;
}

bool Document::modified() const { return has_edits(effect()); }

bool Document::saves_repairs() const { return demoscope::saves_repairs(effect()); }

void Document::set_baseline(const std::filesystem::path& path, Baseline baseline) {
  const auto shared = std::make_shared<const Baseline>(std::move(baseline));
  // Undo goes back to earlier text, not to an earlier belief about what the file holds.
  const auto update = [&](State& state) {
    if (state.opening != now_.opening) return;
    state.effect.name = now_.effect.name;
    state.effect.path = path;
    state.effect.baseline = shared;
  };
  std::for_each(undo_.begin(), undo_.end(), update);
  std::for_each(redo_.begin(), redo_.end(), update);
  update(now_);
  conflict_ = false;
  ++revision_;
}

std::vector<std::filesystem::path> Document::save(bool with_repairs) {
  finish_compiling();
  const std::filesystem::path path = effect().path;
  if (path.empty()) throw Error("this source has no file yet; use Save As");
  const auto baseline = effect().baseline;
  std::error_code unreadable;
  if (!conflict_ && modified() && std::filesystem::exists(path, unreadable) &&
      fingerprint_files(path, baseline->source) != baseline->fingerprint) {
    conflict_ = true;
    throw Error(to_utf8(path), "was changed by another program, so it was not saved over");
  }
  if (saves_repairs() && !with_repairs) {
    throw Error(to_utf8(path), "was repaired to be read, so it was not saved over");
  }
  const bool up_to_date = fingerprint_files(path, baseline->source) == baseline->fingerprint;
  std::vector<std::filesystem::path> written = write_edits(effect());
  const bool main_written = !written.empty() && written.front() == path;

  Source saved = with_detached(effect());
  now_.effect.detached.clear();
  const std::uint64_t fingerprint = fingerprint_files(path, saved);
  set_baseline(path, {std::move(saved), fingerprint,
                      main_written ? std::vector<std::string>{} : baseline->repairs});
  // What the other program changed and we did not, such as sprites, is in the files but not here.
  if (!up_to_date) reload();
  return written;
}

void Document::save_as(const std::filesystem::path& path) {
  finish_compiling();
  // Choosing its own name, and agreeing to replace it, answers both questions.
  if (is_same_file(path, effect().path)) {
    conflict_ = true;
    save(/*with_repairs=*/true);
    return;
  }
  write_main_file(effect(), path);
  // Only the main file moves, so edits to the files it includes are still unsaved.
  Source saved = effect().baseline->source;
  saved.files[0] = source().files[0];
  const auto whole = absolute_path(path);
  const std::uint64_t fingerprint = fingerprint_files(whole, saved);
  now_.effect.name = name_of_file(path);
  set_baseline(whole, {std::move(saved), fingerprint});
}

void Document::reload() {
  const Effect fresh = reopen(effect());
  end_gesture();
  begin_change().detached.clear();
  set_baseline(fresh.path, *fresh.baseline);
  take_source(fresh.source());
  end_gesture();
}

void Document::watch_files() {
  std::error_code unreadable;
  if (effect().path.empty() || !std::filesystem::exists(effect().path, unreadable)) return;
  // An editor may empty a file before it writes it, so a change has to hold still for a second
  // look.
  const std::uint64_t fingerprint = fingerprint_files(effect().path, effect().baseline->source);
  looks_ =
      std::exchange(last_fingerprint_, fingerprint) == fingerprint ? std::min(looks_ + 1, 3) : 1;
  if (looks_ != 2 || fingerprint == effect().baseline->fingerprint) return;
  if (modified()) {
    conflict_ = true;
    ++revision_;
    return;
  }
  try {
    reload();
  } catch (const Error& error) {
    notices_.emplace_back(error.what());
  }
}

}  // namespace demoscope
