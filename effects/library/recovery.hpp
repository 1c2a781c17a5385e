// Keeps the window's session on disk, so that it comes back after quitting or being killed.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "core/jobs/shared_value.hpp"
#include "library/session.hpp"

namespace demoscope {

/// What the command line asks the window to open.
struct Start {
  std::optional<Effect> effect;  ///< Without one, what the last run had open, or else the moon.
  /// Options, which win over work that comes back. It may be empty, and may throw `Error`.
  std::function<void(Effect&)> adjust;
};

struct Started {
  std::unique_ptr<Session> session;
  bool restored = false;  ///< It is where the last run left off.
  std::vector<std::string> notices;
  std::vector<std::string> problems;
};

class Recovery {
 public:
  /// Under the XDG state directory.
  Recovery();
  explicit Recovery(std::filesystem::path folder);

  /// Throws `Error` if the effect that was asked for cannot run.
  [[nodiscard]] Started start(Start wanted) const;
  /// Call on every turn of the main loop: a job writes now and then, and only after a change.
  /// Throws `Error` the first time that it finds that one could not.
  void keep(Session& session);
  /// Writes now, for quitting. Throws `Error` if work would be lost.
  void flush(Session& session);

 private:
  [[nodiscard]] std::filesystem::path session_file() const { return folder_ / "session.json"; }
  [[nodiscard]] WorkStore store() const { return WorkStore(folder_ / "work"); }
  void migrate(std::vector<std::string>& problems) const;
  [[nodiscard]] std::unique_ptr<Session> restore(std::vector<std::string>& problems) const;

  std::filesystem::path folder_;
  Stopwatch since_write_;
  std::shared_ptr<SharedValue<double>> write_seconds_ = std::make_shared<SharedValue<double>>();
  std::optional<std::uint64_t> document_revision_;
  std::uint64_t player_revision_ = 0;
  bool writing_ = false;
  bool failed_ = false;
};

}  // namespace demoscope
