#pragma once

#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "c64/machine/launch.hpp"
#include "c64/native/source_export.hpp"
#include "c64/shared_results.hpp"
#include "core/program.hpp"

namespace demoscope::c64 {

/// A .prg is kept in its Source's data under these names, beside a text that is laid over it: its
/// listing.
inline constexpr const char* kPrgData = "(program)";
inline constexpr const char* kLabelData = "(labels)";

/// A whole program, a bare routine, which has no origin, or a .prg.
class C64Program final : public Program {
 public:
  /// Throws `Error` if the source does not assemble as it is written.
  C64Program(const Source& source, const FileReader& read_beside);

  [[nodiscard]] const Source& source() const override { return assembler_.source(); }
  [[nodiscard]] const Outline& outline() const override { return assembler_.outline(); }
  [[nodiscard]] std::vector<Setting> settings() const override;
  [[nodiscard]] std::unique_ptr<Machine> start(const Setup& setup) const override;
  [[nodiscard]] std::shared_ptr<const Formula> formula(std::string_view text) const override;
  [[nodiscard]] std::optional<SourceSpan> expression_at(SourceSpan span) const override;
  [[nodiscard]] std::vector<LineValue> line_values() const override { return results_; }
  [[nodiscard]] std::unique_ptr<Explainer> explainer(Timeline& timeline) const override;
  [[nodiscard]] std::shared_ptr<const BeamMap> beam_map(Timeline& timeline,
                                                        int frame) const override;
  [[nodiscard]] Source bake(std::span<const Raw> values) const override;
  [[nodiscard]] std::vector<NativeFormat> native_formats() const override;
  [[nodiscard]] Bytes write_native(std::string_view extension, const Setup& setup,
                                   const Picture& label) const override;
  [[nodiscard]] Differences native_differences(std::string_view extension,
                                               const Setup& setup) const override;
  [[nodiscard]] Setup shareable(Setup setup) const override;
  [[nodiscard]] std::vector<SystemFile> system_files(const Setup& setup) const override;

  /// Throws `Error`.
  [[nodiscard]] Launch launch(const Setup& setup) const;

 private:
  /// A launch with only `code`, `supplied`, `bare` and `ram`. It is worked out again only once
  /// nothing holds it, so all the machines of one setup cost one assembly.
  [[nodiscard]] std::shared_ptr<const Launch> assembled(const Setup& setup) const;
  [[nodiscard]] Launch assemble(std::span<const Raw> values, bool test_screen,
                                std::string_view names) const;
  [[nodiscard]] std::shared_ptr<const Glossary> make_glossary() const override;
  [[nodiscard]] Bytes write_raw(const Setup& setup) const;
  [[nodiscard]] Bytes write_routine(Setup setup) const;
  [[nodiscard]] SourceExport source_export(const Setup& setup) const;

  Assembler assembler_;
  Assembly loaded_;  ///< The .prg and its labels.
  /// By the arguments of `assemble`.
  mutable SharedResults<std::tuple<std::vector<Raw>, bool, std::string>, Launch> assembled_;
  std::shared_ptr<const Launch> as_written_;
  std::vector<LineValue> results_;
};

}  // namespace demoscope::c64
