// The open effect as the user changes it: tweaks, pins and source edits, with undo, and its file.
// It runs nothing; a Session keeps a Player in step with it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/effect.hpp"
#include "core/jobs/urgent_job.hpp"
#include "library/compilation.hpp"

namespace demoscope {

struct Work;

class Document {
 public:
  explicit Document(Effect effect);

  /// Its position and events are those it was opened with; `Session::effect` has the live ones.
  [[nodiscard]] const Effect& effect() const { return now_.effect; }
  [[nodiscard]] const Outline& outline() const { return effect().outline(); }
  [[nodiscard]] const Setup& setup() const { return effect().setup; }
  /// Changes whenever the effect or its text does.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Changes when another effect or preset is opened, or that is undone.
  [[nodiscard]] int opening() const { return now_.opening; }

  // Changes run together into one undo step until `end_gesture`. A change may replace the program,
  // so a panel that makes one while looping over an outline holds a `ProgramPtr` of its own.

  void set_literal(std::size_t literal, Raw value);
  void set_parameter(const Parameter& parameter, std::span<const Raw> items);
  /// For the seed, CPU mode, view, settings, attachments, mutes, or many values at once.
  void set_setup(Setup setup);
  /// The change just made came from that file, which `check_write` now guards.
  void note_file_read(const std::filesystem::path& path);
  void set_pinned(std::size_t literal, bool pinned);
  /// An empty one gives the picture its own colours back.
  void set_painted(Watched painted);
  /// Compiles the new text. Tweaks, pins and mutes follow their code; any that is lost gets a
  /// notice.
  void edit(std::size_t file, std::string text);
  /// The same for all of its files at once.
  void edit(Source source);
  /// Like `edit`, but a job compiles it. Until that is over the text is a draft with no error, and
  /// tweaks go to the old program and are carried over.
  void type(std::size_t file, std::string text);
  [[nodiscard]] bool compiling() const { return now_.effect.draft && !now_.compile_error; }
  /// Waits for it. This is a change like the others, but no undo step.
  void finish_compiling();
  void end_gesture() { in_gesture_ = false; }

  /// The text as typed.
  [[nodiscard]] const Source& source() const { return effect().source(); }
  /// Whether that is the program's, so that the spans of the outline and of steps apply to it.
  [[nodiscard]] bool compiled() const { return !effect().draft; }
  /// To that text from the program before it, if a job has worked them out.
  [[nodiscard]] const CodeMoves& code_moves() const { return moves_; }
  [[nodiscard]] const std::optional<Diagnostic>& compile_error() const {
    return now_.compile_error;
  }

  /// Whether the text has edits that are in no file.
  [[nodiscard]] bool modified() const;
  /// Whether the file changed outside while there were edits here. Ask before `save` or `reload`.
  [[nodiscard]] bool conflict() const { return conflict_; }
  /// Whether saving would also write the repairs that opening made. Ask, and pass the answer on.
  [[nodiscard]] bool saves_repairs() const;
  /// Writes the edited text, without tweaks, to the effect's files, and returns those that it
  /// wrote. These three throw `Error`.
  std::vector<std::filesystem::path> save(bool with_repairs = false);
  void save_as(const std::filesystem::path& path);
  /// Takes the file's text in place of ours, as one undo step.
  void reload();

  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }

 private:
  friend class Session;

  struct State {
    Effect effect;
    std::optional<Diagnostic> compile_error;
    int opening = 0;  ///< States that share this are versions of one opened effect.
    std::shared_ptr<Work> work;
  };

  // For the Session, which has the player to keep in step.
  void open(Effect effect, std::shared_ptr<Work> work);
  void undo() { travel(undo_, redo_); }
  void redo() { travel(redo_, undo_); }
  /// Keeps the playhead and events with this state, for when undo comes back to it.
  void remember_playback(Position position, std::vector<Event> events);
  /// Takes up what the job has compiled, if it has.
  void follow_compiling();
  /// Reloads, or raises `conflict`, once a change made outside has stopped changing.
  void watch_files();

  Effect& begin_change();
  void travel(std::vector<State>& from, std::vector<State>& to);
  void take_source(Source source);
  void set_draft(Source source);
  void compile_now();
  void compile_soon();
  void drop_compiling();
  void take_from_job(std::optional<Compilation> compiled);
  void accept(Compilation compiled);
  void carry_to(const Compilation& compiled);
  void note_new_includes();
  void set_baseline(const std::filesystem::path& path, Baseline baseline);

  State now_;
  std::vector<State> undo_;
  std::vector<State> redo_;
  bool in_gesture_ = false;
  int openings_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t last_fingerprint_ = 0;
  int looks_ = 0;  ///< How many times running the files have had that fingerprint.
  bool conflict_ = false;
  std::vector<std::string> notices_;

  std::unique_ptr<UrgentJob<Compilation>> job_ = std::make_unique<UrgentJob<Compilation>>();
  bool job_is_behind_ = false;  ///< More was typed after it began.
  CodeMoves moves_;
};

}  // namespace demoscope
