// Assembles 6502 sources written for any assembler that has a front end.
//
// A source is read once, into a form in which every number is a slot. `assemble` then runs
// its statements with any values in the slots, and reads no text and no file, so a tweak is
// quick. An Assembler never changes, so any thread may use it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "c64/assembler/front_end.hpp"

namespace demoscope::c64 {

class Assembler {
 public:
  /// Includes and binaries come from `source` if it has them, and otherwise from `read_beside`.
  /// They are also sought in `folders`. Throws `Error` at a wrong mark or a statement that cannot
  /// be read.
  Assembler(Source source, const FileReader& read_beside, const FrontEnd& front_end,
            std::vector<std::string> folders = {});
  /// In whichever dialect of dialects.cpp it seems to be.
  Assembler(const Source& source, const FileReader& read_beside);

  /// With every file that it includes; binaries are in `data`, under the names that it uses.
  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Outline& outline() const { return outline_; }
  [[nodiscard]] const FrontEnd& front_end() const { return *front_end_; }

  /// `values` has one value for each of the outline's literals. Throws `Error`.
  [[nodiscard]] Assembly assemble(std::span<const Raw> values,
                                  const Surroundings& surroundings = {}) const;
  /// These two are as in `Reading`.
  [[nodiscard]] std::optional<Assembly> assemble_if_placed(std::span<const Raw> values) const;
  [[nodiscard]] Needs needs(std::span<const Raw> values) const;

  [[nodiscard]] std::vector<Inclusion> inclusions() const { return reading_->inclusions(); }
  /// Another text of the same project, which holds all its files. Throws `Error`.
  [[nodiscard]] Assembler reread(Source source) const;

  /// The source with each changed literal rewritten in its own base, and all else untouched.
  [[nodiscard]] Source bake(std::span<const Raw> values) const;

 private:
  Source source_;
  const FrontEnd* front_end_;
  std::vector<std::string> folders_;
  std::shared_ptr<const Reading> reading_;
  Outline outline_;
};

}  // namespace demoscope::c64
