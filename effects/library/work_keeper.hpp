// Brings an effect's work back when it is opened, and keeps the store in step with it after that.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/jobs/job.hpp"
#include "library/kept_effect.hpp"
#include "library/work_store.hpp"

namespace demoscope {

/// One line of changes to an effect, from where it was opened.
struct Work {
  Effect latest;
  std::filesystem::path file;  ///< Its version in the store. None until there is a change to keep.
  bool unkept = false;         ///< `latest` has not reached the store.
  bool brought_back = false;
};

class WorkKeeper {
 public:
  /// With no store, nothing outlives the program.
  explicit WorkKeeper(std::optional<WorkStore> store = {}) : store_(std::move(store)) {}

  [[nodiscard]] const std::optional<WorkStore>& store() const { return store_; }

  /// The work that an effect opened from its source goes on with, or else a new one from where the
  /// effect stands. This and `take_up` add to `notices`.
  std::shared_ptr<Work> begin(Effect effect, std::vector<std::string>& notices);
  /// One version from the store. Throws `Error`.
  std::shared_ptr<Work> take_up(const std::filesystem::path& version,
                                std::vector<std::string>& notices) const;

  /// Takes the effect as it now is. A move of the playhead alone counts only when `leaving`.
  void note(const std::shared_ptr<Work>& work, Effect effect, bool leaving);
  /// For undo, which may go back to work that a later opening has replaced or dropped.
  void return_to(const std::shared_ptr<Work>& work);
  /// Writes what was noted. Throws `Error`, and then tries it again next time.
  void flush();
  /// The same in a job, which goes on to call `then` with the file of `work`. `note`, `return_to`
  /// and `flush` wait for it, and one of them comes before anything else is done with the store.
  void start_flush(const std::shared_ptr<Work>& work,
                   std::function<void(const std::filesystem::path&)> then);
  /// Whether that job is still at work. Throws what it threw, once.
  bool flushing();

 private:
  struct Flushed {
    std::vector<std::filesystem::path> files;  ///< Of the first so many of `unkept_`.
    std::exception_ptr failure;
  };

  void queue(const std::shared_ptr<Work>& work);
  void note_kept(std::filesystem::path file);
  void take_flushed(std::optional<Flushed> flushed);

  std::optional<WorkStore> store_;
  std::vector<std::shared_ptr<Work>> unkept_;
  Job<Flushed> job_;
  std::exception_ptr failure_;
};

}  // namespace demoscope
