#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/causes.hpp"
#include "core/outline.hpp"

namespace demoscope {

/// A machine's own option, kept in `Setup::settings`.
struct Setting {
  std::string name;
  std::string label;
  std::string help;
  std::string default_value;
  std::vector<std::string> choices;  ///< Empty for free text, which `Program::start` checks.
  bool in_own_panel = false;         ///< One of the machine's panels shows it, where it applies.
};

/// A file that runs on the real machine or in its tools.
struct NativeFormat {
  std::string extension;  ///< Such as `.p8.png`.
  std::string label;
  bool holds_includes = true;
  bool packed = false;  ///< Its size is that of its packed code, which golfing then aims at.
};

/// In place of an extension: the main file's code, as it is copied to the clipboard.
inline constexpr std::string_view kCopiedCode = "code";

/// How an export differs from what is on screen, a sentence for each way.
using Differences = std::vector<std::string>;

/// A value worth showing at the end of its line: what is assigned, returned or tested there.
struct LineValue {
  std::string name;  ///< What it is given to, if anything.
  SourceSpan span;   ///< It can be watched.
};

/// A file of the system's that a run reads.
struct SystemFile {
  std::string path;
  Bytes bytes;
  std::string notice;  ///< A sentence that names it, its authors, its licence and its source.
};

class Glossary;
class Timeline;
struct BeamMap;
struct Golfed;
struct GolfRequest;
struct Monitor;

/// A compiled source. It never changes, so any thread may use it.
class Program : public std::enable_shared_from_this<Program> {
 public:
  virtual ~Program() = default;

  /// With every file that it includes.
  [[nodiscard]] virtual const Source& source() const = 0;
  [[nodiscard]] virtual const Outline& outline() const = 0;
  [[nodiscard]] virtual std::vector<Setting> settings() const { return {}; }

  /// Made when it is first asked for.
  [[nodiscard]] const Glossary& glossary() const;

  /// A machine at the end of frame 0, which keeps the program alive. Throws `Error` if the values,
  /// settings or attachments cannot run, as when a tweak puts a branch out of reach.
  [[nodiscard]] virtual std::unique_ptr<Machine> start(const Setup& setup) const = 0;

  // Asking why. A machine that leaves these out has no values to show.

  /// Throws `Error` if the text is not an expression.
  [[nodiscard]] virtual std::shared_ptr<const Formula> formula(std::string_view /*text*/) const {
    return std::make_shared<Formula>();
  }
  /// The smallest expression that takes in all of `span` and can be watched or held.
  [[nodiscard]] virtual std::optional<SourceSpan> expression_at(SourceSpan /*span*/) const {
    return {};
  }
  /// The innermost call that takes in all of `span`, as `Setup::muted` names it.
  [[nodiscard]] virtual std::optional<SourceSpan> call_at(SourceSpan /*span*/) const { return {}; }
  /// In source order.
  [[nodiscard]] virtual std::vector<LineValue> line_values() const { return {}; }
  /// `timeline` runs this program.
  [[nodiscard]] virtual std::unique_ptr<Explainer> explainer(Timeline& /*timeline*/) const {
    return nullptr;
  }
  /// Replays that frame of the same. Null on a machine with no beam.
  [[nodiscard]] virtual std::shared_ptr<const BeamMap> beam_map(Timeline& /*timeline*/,
                                                                int /*frame*/) const {
    return nullptr;
  }

  // Exporting.

  /// The source with each changed literal in its shortest safe spelling, and all else untouched.
  [[nodiscard]] virtual Source bake(std::span<const Raw> values) const = 0;

  [[nodiscard]] virtual std::vector<NativeFormat> native_formats() const { return {}; }
  /// The baked effect in one of those formats. `label` is the current picture.
  [[nodiscard]] virtual Bytes write_native(std::string_view /*extension*/, const Setup& /*setup*/,
                                           const Picture& /*label*/) const {
    return {};
  }
  /// What that file loses of the source, settings and attachments, and what the real machine will
  /// refuse in it. Throws `Error` if the setup cannot run.
  [[nodiscard]] virtual Differences native_differences(std::string_view /*extension*/,
                                                       const Setup& /*setup*/) const {
    return {};
  }

  /// The setup with nothing that reads the user's own files, which may not be passed on.
  [[nodiscard]] virtual Setup shareable(Setup setup) const { return setup; }
  /// Those that a run of this setup needs.
  [[nodiscard]] virtual std::vector<SystemFile> system_files(const Setup& /*setup*/) const {
    return {};
  }

  [[nodiscard]] virtual bool can_golf() const { return false; }
  /// The baked effect, made as short as it can be. Throws `Error` if no result replays the same.
  [[nodiscard]] virtual Golfed golf(const Setup& setup, const GolfRequest& request,
                                    const Monitor& monitor) const;

 private:
  [[nodiscard]] virtual std::shared_ptr<const Glossary> make_glossary() const;

  mutable std::once_flag glossary_made_;
  mutable std::shared_ptr<const Glossary> glossary_;
};

using ProgramPtr = std::shared_ptr<const Program>;

}  // namespace demoscope
