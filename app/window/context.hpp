// What panels and commands work with. Panels never know each other: they share the session, and
// point at things through `Pointing` and `PictureMarks`.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/inspect/loops.hpp"
#include "core/inspect/overlay.hpp"
#include "library/session.hpp"
#include "library/shown_lines.hpp"
#include "widgets/dialogs.hpp"
#include "widgets/keys.hpp"
#include "window/errands.hpp"
#include "window/notices.hpp"

namespace demoscope::app {

/// What the user has picked out. The pixel is relative to the player's view, and always inside it.
struct Pointing {
  std::optional<Point> selected_pixel;
  /// Set with `Context::reveal`; the source pane scrolls there and clears it.
  std::optional<SourceSpan> source_to_reveal;
  /// The memory view scrolls there and clears it.
  std::optional<std::uint16_t> address_to_reveal;
  /// Set with `Context::watch`; the source pane lists it and clears this.
  std::optional<Watched> to_watch;
  /// Where stepping has stopped, a little past the playhead, until that moves or the run changes.
  std::optional<StatementStop> statement;
  std::uint64_t statement_generation = 0;
};

/// What the story on show is about, for the source pane to go along with. Empty if there is none.
struct Spotlight {
  ProgramPtr program;  ///< The one that its spans are of.
  /// Where values are to be taken in place of the playhead, and the code that ran there.
  std::optional<Position> step;
  SourceSpan call;
  std::vector<SourceSpan> involved;  ///< If there are any, all other code is dimmed.
  SourceSpan pointed;

  bool operator==(const Spotlight&) const = default;
};

/// A box round some pixels of the view: one pixel, a char cell, the beam's line.
struct Marker {
  Rect area;
  std::uint32_t colour = 0;  ///< As in `theme.hpp`.
  std::string text;
};

/// What panels lay over the picture. It is emptied before each frame and the picture is drawn last,
/// so set it on every frame that it should show. A mask of the wrong size is ignored.
struct PictureMarks {
  PixelMask lit;       ///< These stand out and the rest are dimmed.
  PixelMask outlined;  ///< These get a border.
  std::vector<Marker> markers;
  /// The rest of the picture is still the last frame's.
  std::optional<Scanned> scanned;
  /// Shown as "A", left of a wipe that the user drags. It must last until the frame ends.
  const Picture* comparison = nullptr;
};

/// Pauses there, as a click on any row or chart does.
inline void go_to(Player& player, Position position) {
  player.pause();
  if (player.position() != position) player.seek(position);
}

class Context {
 public:
  explicit Context(Session& open_session) : session(open_session) {}

  Session& session;
  Keyboard keys;
  Notices notices;
  Errands errands;
  Pointing pointing;
  Spotlight spotlight;
  PictureMarks marks;
  Overlay overlay = Overlay::none;
  bool tidy_view = false;  ///< Whether the source pane shows the code tidied.
  FileDialog files;
  QuestionDialog question;
  /// What the effect has printed, until the output panel takes it.
  std::string printed;
  /// Kept between runs. Prefix a key with the panel's name, as in `source.tidy`.
  std::map<std::string, std::string> settings;

  /// The shell calls `end_gesture` whenever no control is held or being typed in.
  [[nodiscard]] Document& document() { return session.document(); }
  [[nodiscard]] Player& player() { return session.player(); }
  [[nodiscard]] const Language& language() { return *player().program()->source().language; }
  [[nodiscard]] const Traits& traits() { return language().traits(); }
  /// Every line number that is shown comes from here.
  [[nodiscard]] ShownLines& lines();
  /// The session's, with its lines numbered as they are shown.
  [[nodiscard]] std::optional<Diagnostic> problem();
  /// The moment that values are shown for: that of the story on show, or else the playhead.
  [[nodiscard]] Moment subject();
  /// Whether the player's program is that of the text on show, so that their spans agree.
  [[nodiscard]] bool runs_the_text();

  /// Runs the action, turning an `Error` into a notice. Nothing may be thrown through Dear ImGui.
  bool attempt(const std::function<void()>& action);
  /// Opens and plays another effect. These two throw `Error`.
  void open(Effect effect);
  void open_path(const std::filesystem::path& path);
  /// Starts what the session has just opened: plays, or pauses within a frame.
  void play_opened();
  /// Puts a file at the top of the recent ones.
  void remember(const std::filesystem::path& path);

  /// Brings the panel with that title to the front of its tabs.
  void show_panel(std::string title) { panels_to_show_.push_back(std::move(title)); }
  /// Brings the source forward at that span of the document's text.
  void reveal(SourceSpan span);
  /// The same for some of a program's code, if it is still in the text.
  void reveal(const ProgramPtr& program, SourceSpan span);
  /// Brings the source forward with an expression of the player's program watched and plotted.
  void watch(Watched expression);
  /// The window draws only after input or a change to the session. A panel that animates, or waits
  /// for a thread, asks on each frame for the next.
  void redraw_in(double seconds);
  /// On each frame while an answer that was asked for `seconds` ago has not come. If `missed`, what
  /// is on show is out of date until it does.
  void await(double seconds, bool missed = true);

  [[nodiscard]] bool flag(const std::string& setting, bool otherwise = false) const;
  void set_flag(const std::string& setting, bool on) { settings[setting] = on ? "on" : "off"; }

  [[nodiscard]] int number(const std::string& setting, int otherwise) const;
  void set_number(const std::string& setting, int value) {
    settings[setting] = std::to_string(value);
  }

  // For the shell.
  /// Drops what `pointing` has that is no longer there. Returns whether the effect is another one
  /// than at the last call.
  bool keep_up();
  std::vector<std::string> take_panels_to_show();
  std::optional<double> take_redraw_request();
  /// How long the oldest missed answer has been awaited, as of this frame so far.
  std::optional<double> longest_wait;

 private:
  /// What tells one effect from the next. Files in two folders may share a name.
  struct Identity {
    int opening = 0;
    std::string name;
    std::filesystem::path path;
    std::shared_ptr<const Baseline> baseline;
  };

  ShownLines lines_;
  std::uint64_t reveal_edition_ = 0;
  Identity effect_;
  std::vector<std::string> panels_to_show_;
  std::optional<double> redraw_in_;
};

}  // namespace demoscope::app
