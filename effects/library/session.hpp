// All that the window works on, with no UI in it: a Document, and a Player kept in step with it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/jobs/urgent_job.hpp"
#include "core/playback/player.hpp"
#include "core/stopwatch.hpp"
#include "library/document.hpp"
#include "library/work_keeper.hpp"

namespace demoscope {

class Session {
 public:
  /// Starts paused, and otherwise as `open` does. Without a store it keeps and brings back no work.
  explicit Session(Effect effect, std::optional<WorkStore> store = {});
  /// Starts as `open_work` does.
  Session(const std::filesystem::path& version, WorkStore store);

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] Player& player() { return player_; }
  /// The effect as it now is, with the playhead and recorded events: what a preset or export takes.
  /// It waits for what was typed to be compiled.
  [[nodiscard]] Effect effect();
  /// The same with no waiting, so that its draft may be one that compiles.
  [[nodiscard]] Effect effect_so_far() const;

  /// As the player's. From now on a job also starts the run of each change, and the old one plays
  /// until that is ready.
  void never_block();
  /// Whether a change is still on its way to the player.
  [[nodiscard]] bool behind() const { return document_.compiling() || job_.busy(); }

  // Each of these can be undone, and first keeps the work on the effect that it leaves.

  /// Goes to another effect or preset, at its position. One that is as written gets its work back.
  /// Throws `Error`, changing nothing, if it cannot run.
  void open(Effect effect);
  /// The machine's starter, under a name that has no work yet.
  void open_new(const Language& language);
  /// One of `work_store`'s versions. Throws `Error`.
  void open_work(const std::filesystem::path& version);
  /// These two go back to the effect as written. The second leaves the work listed in the store.
  void drop_work();
  void set_work_aside();
  void undo();
  void redo();

  [[nodiscard]] const std::optional<WorkStore>& work_store() const { return keeper_.store(); }
  [[nodiscard]] const Work& work() const { return *document_.now_.work; }
  /// Puts the work in the store, with the playhead too if `leaving`. Throws `Error`.
  void keep_work(bool leaving);
  /// The same in a job, without leaving. The job then passes on what it kept.
  void start_keeping_work(std::function<void(const KeptEffect&)> then);
  /// As `WorkKeeper::flushing`.
  bool keeping_work() { return keeper_.flushing(); }

  /// Passes the document's changes to the player, reloads a file that changed outside, and plays
  /// on. Call it after the panels have made their changes, and at least twice a second.
  void update(double seconds);
  /// As the player's, for all that `update` does.
  [[nodiscard]] std::optional<double> seconds_until_due() const;

  /// Why the picture is not what the text and values say: a compile error, a setup that cannot run,
  /// or the running program's failure. It is never about an earlier text.
  [[nodiscard]] std::optional<Diagnostic> problem() const;
  /// Things to tell the user once, such as a tweak that was lost in an edit.
  std::vector<std::string> take_notices();

 private:
  /// The run of a change, as far as any thread can take it.
  struct NewRun {
    Player::Tweaked tweaked;
    std::optional<Diagnostic> error;
    std::optional<SourceDiff> diff;  ///< From the player's program, if breakpoints wanted one.
  };

  /// On a blank effect, which the first opening replaces.
  explicit Session(std::optional<WorkStore> store);

  void leave_effect();
  void enter(Effect effect, std::shared_ptr<Work> work, std::vector<std::string> notices);
  void travel(void (Document::*move)());
  void follow_document();
  void load_player();
  void tweak_player();
  void take_run(std::optional<NewRun> run);

  WorkKeeper keeper_;
  Document document_;
  Player player_;
  std::uint64_t followed_revision_ = 0;
  int followed_opening_ = 0;
  ProgramPtr
      followed_program_;  ///< What the player runs, or `setup_error_` is about, or soon will.
  std::optional<Diagnostic> setup_error_;
  bool in_background_ = false;
  UrgentJob<NewRun> job_;
  Stopwatch since_watch_;
};

}  // namespace demoscope
