#include "library/work_keeper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "library/carry_over.hpp"
#include "library/catalogue.hpp"
#include "library/repairs.hpp"
#include "library/source_saving.hpp"

namespace demoscope {
namespace {

bool same_code(const Source& first, const Source& second) {
  return std::equal(first.files.begin(), first.files.end(), second.files.begin(),
                    second.files.end(),
                    [](const auto& left, const auto& right) { return left.text == right.text; });
}

/// Lays kept work over the effect as it is written now. Edits to a file that has changed since keep
/// their old baseline, so that the document sees the conflict.
Effect laid_over(Effect kept, const Effect& written, std::vector<std::string>& notices) {
  kept.name = written.name;
  kept.path = written.path;
  const bool in_the_files = same_code(kept.source(), written.source()) && kept.detached.empty();
  if (has_edits(kept) && !in_the_files) return kept;

  if (written.draft) {
    kept.draft = written.draft;
  } else {
    for (std::string& lost : carry_over(kept, written.program)) notices.push_back(std::move(lost));
  }
  kept.baseline = written.baseline;
  return kept;
}

std::string list_of_changes(const Effect& effect) {
  Setup rest = effect.setup;
  const Setup written = effect.outline().default_setup();
  std::vector<std::string> changes;
  if (has_edits(effect)) changes.emplace_back("unsaved edits");
  const bool attached = !std::exchange(rest.attachments, {}).empty();
  const bool recorded = !std::exchange(rest.events, {}).empty();
  if (rest != written) changes.emplace_back("tweaks");
  if (attached) changes.emplace_back("paint");
  if (!effect.pins.empty()) changes.emplace_back("pins");
  if (!effect.painted.empty()) changes.emplace_back("a painted value");
  if (recorded) changes.emplace_back("recorded input");
  return join(changes, ", ");
}

std::shared_ptr<Work> bring_back(Effect kept, const std::filesystem::path& file,
                                 const Effect& written, std::vector<std::string>& notices) {
  Effect effect = laid_over(std::move(kept), written, notices);
  const bool changed = has_work(effect);
  if (changed) {
    notices.push_back(
        fmt::format("Your work on {} is back: {}.", effect.name, list_of_changes(effect)));
  }
  return std::make_shared<Work>(Work{std::move(effect), file, false, changed});
}

bool is_in_store(const Work& work) {
  std::error_code unreadable;
  return std::filesystem::exists(work.file, unreadable);
}

bool same_changes(const Effect& first, const Effect& second) {
  return first.program == second.program && first.draft == second.draft &&
         first.baseline == second.baseline && first.path == second.path &&
         first.pins == second.pins && first.painted == second.painted &&
         first.setup == second.setup;
}

/// Returns its version, if there is anything to keep.
std::filesystem::path write_work(const WorkStore& store, const Work& work) {
  if (has_work(work.latest)) return store.add(work.latest, work.file);
  store.remove(work.file);
  store.set_aside(work.latest);
  return {};
}

}  // namespace

std::shared_ptr<Work> WorkKeeper::begin(Effect effect, std::vector<std::string>& notices) {
  if (!effect.baseline) effect.baseline = std::make_shared<Baseline>(Baseline{effect.source()});
  if (effect.origin == Origin::source) {
    for (std::string& notice : reading_notices(effect)) notices.push_back(std::move(notice));
    const auto waiting = std::find_if(unkept_.rbegin(), unkept_.rend(), [&](const auto& work) {
      return has_work(work->latest) && is_same_effect(work->latest, effect);
    });
    if (waiting != unkept_.rend()) return *waiting;

    if (const auto file = store_ ? store_->current(effect) : std::nullopt) {
      try {
        return bring_back(read_kept(*file).effect, *file, effect, notices);
      } catch (const Error& error) {
        notices.push_back(fmt::format("Your work could not be brought back: {}", error.what()));
      }
    }
  }
  return std::make_shared<Work>(Work{std::move(effect)});
}

std::shared_ptr<Work> WorkKeeper::take_up(const std::filesystem::path& version,
                                          std::vector<std::string>& notices) const {
  const Effect kept = read_kept(version).effect;
  Effect written = kept;
  try {
    written = reopen(kept);
  } catch (const Error& error) {
    notices.emplace_back(error.what());  // The work has all that it needs to run without its file.
  }
  return bring_back(kept, version, written, notices);
}

void WorkKeeper::note(const std::shared_ptr<Work>& work, Effect effect, bool leaving) {
  take_flushed(job_.finish());
  // A version that has gone was taken further by another copy, and must not come back over that.
  const bool moved = leaving && effect.position != work->latest.position && is_in_store(*work);
  if (!moved && same_changes(effect, work->latest)) return;
  work->latest = std::move(effect);
  queue(work);
}

void WorkKeeper::return_to(const std::shared_ptr<Work>& work) {
  take_flushed(job_.finish());
  if (!work->file.empty() && !is_in_store(*work)) queue(work);
}

void WorkKeeper::queue(const std::shared_ptr<Work>& work) {
  if (store_ && !std::exchange(work->unkept, true)) unkept_.push_back(work);
}

void WorkKeeper::note_kept(std::filesystem::path file) {
  unkept_.front()->file = std::move(file);
  unkept_.front()->unkept = false;
  unkept_.erase(unkept_.begin());
}

void WorkKeeper::flush() {
  take_flushed(job_.finish());
  failure_ = nullptr;
  while (store_ && !unkept_.empty()) note_kept(write_work(*store_, *unkept_.front()));
}

void WorkKeeper::start_flush(const std::shared_ptr<Work>& work,
                             std::function<void(const std::filesystem::path&)> then) {
  take_flushed(job_.finish());
  std::vector<Work> copies;
  copies.reserve(unkept_.size());
  for (const auto& each : unkept_) copies.push_back(*each);
  const std::size_t place = std::find(unkept_.begin(), unkept_.end(), work) - unkept_.begin();
  job_.start([store = store_, copies = std::move(copies), place, file = work->file,
              then = std::move(then)](const Slice& /*slice*/) -> SliceEnd<Flushed> {
    Flushed flushed;
    try {
      for (const Work& each : copies) flushed.files.push_back(write_work(*store, each));
      then(place < copies.size() ? flushed.files[place] : file);
    } catch (const Error&) {
      flushed.failure = std::current_exception();
    }
    return {std::move(flushed)};
  });
}

void WorkKeeper::take_flushed(std::optional<Flushed> flushed) {
  if (!flushed) return;
  for (std::filesystem::path& file : flushed->files) note_kept(std::move(file));
  failure_ = flushed->failure;
}

bool WorkKeeper::flushing() {
  take_flushed(job_.take());
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  return job_.busy();
}

}  // namespace demoscope
