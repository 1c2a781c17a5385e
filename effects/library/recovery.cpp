#include "library/recovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/files.hpp"
#include "core/text.hpp"
#include "library/catalogue.hpp"
#include "platform/environment.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

namespace fs = std::filesystem;

/// What the user made is kept sooner than where the playhead has got to.
constexpr double kSecondsAfterChange = 0.4;
constexpr double kSecondsAfterPlaying = 2;
/// With hours of recorded input a write is slow, and must not take much of a core.
constexpr double kRestsPerWrite = 40;

std::string set_damaged_aside(const fs::path& file, const Error& error) {
  const fs::path aside = fs::path(file).replace_extension("damaged");
  rename_file(file, aside);
  return fmt::format("the last session could not be restored, and is kept as {}: {}",
                     to_utf8(aside), error.what());
}

/// Says which other effects have edits that are in no file.
std::optional<std::string> offer_of_edits(const WorkStore& store, const Effect& open) {
  std::set<fs::path> its_own;
  for (const WorkVersion& version : store.versions_of(open)) its_own.insert(version.file);
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> names;
  for (const WorkVersion& version : store.list()) {
    if (!version.has_edits || its_own.contains(version.file)) continue;
    if (std::find(names.begin(), names.end(), version.effect_name) != names.end()) continue;
    names.push_back(names.size() < kMostNamed ? version.effect_name : "others");
    if (names.size() > kMostNamed) break;
  }
  if (names.empty()) return std::nullopt;
  return fmt::format("Your unsaved edits to {} are under File > Unsaved work.", join(names, ", "));
}

}  // namespace

Recovery::Recovery() : Recovery(state_folder()) {}

Recovery::Recovery(fs::path folder) : folder_(std::move(folder)) {}

/// In 0.1.0 each copy of the program had a numbered session, with its work inside.
void Recovery::migrate(std::vector<std::string>& problems) const {
  constexpr int kMostCopies = 64;
  for (int copy = kMostCopies; copy >= 1; --copy) {
    const fs::path file = folder_ / to_path(fmt::format("session-{}.json", copy));
    std::error_code absent;
    if (!fs::exists(file, absent)) continue;
    std::optional<KeptEffect> kept;
    try {
      kept = read_kept(file);
      if (has_work(kept->effect)) kept->work = store().add(kept->effect, {});
      write_kept(session_file(), *kept);
      fs::remove(file, absent);
      fs::remove(fs::path(file).replace_extension("lock"), absent);
    } catch (const Error& error) {
      problems.push_back(kept ? error.what() : set_damaged_aside(file, error));
    }
  }
}

std::unique_ptr<Session> Recovery::restore(std::vector<std::string>& problems) const {
  std::error_code absent;
  if (!fs::exists(session_file(), absent)) return nullptr;
  try {
    KeptEffect last = read_kept(session_file());
    if (last.work.empty()) return std::make_unique<Session>(std::move(last.effect), store());
    // Another copy may have taken the work further since, or dropped it.
    if (!fs::exists(last.work, absent))
      return std::make_unique<Session>(reopen(last.effect), store());
    auto session = std::make_unique<Session>(last.work, store());
    session->player().seek(last.effect.position);
    return session;
  } catch (const Error& error) {
    problems.push_back(set_damaged_aside(session_file(), error));
    return nullptr;
  }
}

Started Recovery::start(Start wanted) const {
  Started started;
  migrate(started.problems);
  if (!wanted.effect) started.session = restore(started.problems);
  started.restored = started.session != nullptr;

  if (!started.restored) {
    Effect effect = wanted.effect ? std::move(*wanted.effect) : open_built_in(built_in_names()[0]);
    if (wanted.adjust) {
      // The result is a line of work of its own, so the one that it came from stays as it was.
      effect = WorkKeeper(store()).begin(std::move(effect), started.notices)->latest;
      wanted.adjust(effect);
      effect.origin = Origin::preset;
    }
    started.session = std::make_unique<Session>(std::move(effect), store());
  }
  if (auto offer = offer_of_edits(store(), started.session->document().effect())) {
    started.notices.push_back(std::move(*offer));
  }
  return started;
}

void Recovery::keep(Session& session) {
  try {
    if (session.keeping_work()) return;
    if (std::exchange(writing_, false)) failed_ = false;
  } catch (const Error&) {
    writing_ = false;
    document_revision_.reset();
    if (!std::exchange(failed_, true)) throw;
  }
  const bool changed = session.document().revision() != document_revision_;
  const bool moved = session.player().revision() != player_revision_;
  const bool soon = changed || !session.player().playing();
  if (!changed && !moved) return;
  const double rest = soon ? kSecondsAfterChange : kSecondsAfterPlaying;
  if (since_write_.seconds() < rest * std::max(1.0, kRestsPerWrite * write_seconds_->get())) return;

  since_write_ = {};
  document_revision_ = session.document().revision();
  player_revision_ = session.player().revision();
  writing_ = true;
  session.start_keeping_work(
      [file = session_file(), seconds = write_seconds_](const KeptEffect& kept) {
        const Stopwatch writing;
        write_kept(file, kept);
        seconds->set(writing.seconds());
      });
}

void Recovery::flush(Session& session) {
  session.keep_work(/*leaving=*/true);
  try {
    write_kept(session_file(), {session.effect_so_far(), session.work().file});
  } catch (const Error&) {
    // Only the place to start from is lost, which is no reason to hold the user up.
  }
}

}  // namespace demoscope
