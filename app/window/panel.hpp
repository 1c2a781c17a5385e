// The window is a fixed tiling of docks, each with tabs of panels, and menus of commands. A feature
// joins it by adding those to the Registry.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "window/context.hpp"

namespace demoscope::app {

/// In the order drawn. At 1280x720 the right-hand docks are each about 430x320 and the centre is
/// 560x560. A double click on a tab gives its dock the height of the window.
enum class Dock : std::uint8_t {
  left_top,
  left_middle,
  left_bottom,
  right_top,
  right_bottom,
  transport,
  centre,
};

class Panel {
 public:
  struct Info {
    const char* title;  ///< Short and unique: its tab, and its name for `Context::show_panel`.
    Dock dock;
    const Language* language = nullptr;  ///< If it is only for one machine.
    bool padded = true;
    /// Tabs run from low to high, then in the order added. The first is in front to begin with.
    int order = 0;
  };

  explicit Panel(Info info) : info_(info) {}
  virtual ~Panel() = default;

  [[nodiscard]] const Info& info() const { return info_; }

  /// Whether all that it shows is of the running program, as with most panels on the right.
  [[nodiscard]] virtual bool needs_program() const {
    return info_.dock == Dock::right_top || info_.dock == Dock::right_bottom;
  }

  /// Fills the current ImGui window, which scrolls. Called only while the panel is in front.
  virtual void draw(Context& context) = 0;
  /// For a few icon buttons beside the tabs: start with `align_right(icon_buttons_width(count))`.
  virtual void draw_tools(Context& /*context*/) {}
  /// Called on every frame before any panel is drawn, in front or not, if it suits the machine.
  virtual void update(Context& /*context*/) {}
  /// Called on every panel when another effect has been opened, or that is undone, but not for a
  /// preset of the same one. It drops whatever pointed into the last.
  virtual void forget_effect(Context& /*context*/) {}

 private:
  Info info_;
};

enum class Menu : std::uint8_t { none, file, edit, effect, playback, view, help };

/// A menu item, a shortcut, or both. F1 lists all that have a shortcut.
struct Command {
  Menu menu = Menu::none;
  std::string name;
  Shortcut shortcut;
  std::function<void(Context&)> run;      ///< An `Error` from it becomes a notice.
  std::function<bool(Context&)> enabled;  ///< Always, if empty.
  std::function<bool(Context&)> checked;
  bool starts_group = false;              ///< Has a line above it in the menu.
  bool while_typing = false;              ///< The shortcut works in a text field too.
  std::function<void(Context&)> submenu;  ///< Draws the items of a submenu, in place of `run`.
};

/// Where a debugger's steps land, from a timeline's playhead. Nothing if they never do.
struct Stepping {
  using Find = ReplayQuestion<std::optional<Position>>;
  Find into;
  Find over;
  Find out;
};

struct Registry {
  std::vector<std::unique_ptr<Panel>> panels;
  std::vector<Command> commands;
  /// Called on every frame, outside any panel: for dialogs, and tools with no panel.
  std::vector<std::function<void(Context&)>> tools;
  /// Offered each file dropped, before it is opened as an effect. True takes it.
  std::vector<std::function<bool(Context&, const std::filesystem::path&)>> drop_handlers;
  /// For a machine whose call stack alone does not say where its steps land.
  std::map<const Language*, Stepping> own_stepping;

  /// The panel lives as long as the registry, so commands may refer to it.
  template <typename Type, typename... Arguments>
  Type& add_panel(Arguments&&... arguments) {
    auto panel = std::make_unique<Type>(std::forward<Arguments>(arguments)...);
    Type& added = *panel;
    panels.push_back(std::move(panel));
    return added;
  }
  void add_command(Command command) { commands.push_back(std::move(command)); }
};

// Each is in the `register.cpp` of its folder under `panels/`.
void register_player_panels(Registry& registry);
void register_inspection_panels(Registry& registry);
void register_export_tools(Registry& registry);
/// In `panels/machines.cpp`.
void register_machine_panels(Registry& registry);

}  // namespace demoscope::app
