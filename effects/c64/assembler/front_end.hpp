// A front end reads the sources of one assembler. Each dialect of dialects.cpp has one, and an
// assembler whose language is of another shape implements these two classes itself.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "c64/assembler/assembly.hpp"
#include "c64/assembler/named_files.hpp"
#include "core/language.hpp"
#include "core/outline.hpp"

namespace demoscope::c64 {

/// What a routine cut out of a larger program has lost.
struct Surroundings {
  /// Where code goes until the source sets `*`. Without it, such code is an error.
  std::optional<std::uint16_t> origin;
  /// Values for names that the source uses but does not define, spelled as in `UndefinedName`.
  std::map<std::string, std::int32_t> names;
};

/// What a name must be for its uses to make sense. Of several uses, the later in this list wins.
enum class NameUse : std::uint8_t {
  constant,  ///< `lda #name`, or in a directive.
  variable,  ///< `sta name`
  table,     ///< `lda name,x`, or `#<name`
  pointer,   ///< `lda (name),y`, which needs two bytes of the zero page.
  routine,   ///< `jmp name`, `jsr name`
  branch,    ///< `bne name`, which must lie within 127 bytes.
};

struct UndefinedName {
  std::string name;
  NameUse use = NameUse::constant;
  SourceSpan span;  ///< Its first use.
};

/// What a source lacks before it can be assembled.
struct Needs {
  bool origin = false;
  std::vector<UndefinedName> names;  ///< In order of first use.
  std::uint32_t size = 0;            ///< The bytes of code and data, with each name at its widest.
};

/// For writing lines that go with a source. Each `{}` takes what its comment names.
struct Spelling {
  std::string_view comment = ";";
  std::string_view bytes = ".byte";
  std::string_view constant = "{} = {}";  ///< A name and its value.
  std::string_view label = "{}";          ///< A name.
  std::string_view origin = "* = {}";     ///< An address.
  bool origins_go_back = true;  ///< An origin may lie below bytes that are already written.
};

/// What to write in place of some text when a source's includes are written into its main file.
struct Inclusion {
  SourceSpan span;
  std::string text;
  std::optional<std::uint32_t> file;  ///< Its text follows, on lines of its own.
};

/// A source that has been read, with a slot for each number. It never changes, and its calls take
/// the `Source` that was read and one value for each of the outline's literals.
class Reading {
 public:
  virtual ~Reading() = default;

  /// Throws `Error` at a mark that is wrong.
  [[nodiscard]] virtual Outline outline(const Source& source) const = 0;
  /// Throws `Error`.
  [[nodiscard]] virtual Assembly assemble(const Source& source, std::span<const Raw> values,
                                          const Surroundings& surroundings) const = 0;
  /// The same with no surroundings, or nothing if it seems to lack an origin. This spares a whole
  /// program the run that `needs` takes.
  [[nodiscard]] virtual std::optional<Assembly> assemble_if_placed(
      const Source& source, std::span<const Raw> values) const = 0;
  /// A condition on a missing name counts as false, so supplying it may show that more are missing.
  /// Throws `Error` only for a fault that no surroundings could mend.
  [[nodiscard]] virtual Needs needs(const Source& source, std::span<const Raw> values) const = 0;
  /// Those of each file are in order.
  [[nodiscard]] virtual std::vector<Inclusion> inclusions() const { return {}; }
};

class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  /// As its users write it, such as `ACME`.
  [[nodiscard]] virtual std::string_view name() const = 0;
  /// As the setting `dialect` spells it.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] virtual Spelling spelling() const = 0;
  /// Reads the main file of `files.source()` and all that it names. Throws `Error`.
  [[nodiscard]] virtual std::unique_ptr<const Reading> read(NamedFiles& files) const = 0;
  /// Mnemonics are keywords and directives are built-ins. The text need not assemble.
  [[nodiscard]] virtual std::vector<Token> highlight(std::string_view text) const = 0;
};

}  // namespace demoscope::c64
