// One pass over a source, and the state that its statements share.
//
// An early pass works with guesses, so a wrong value is only noted as a fault, and the pass goes
// on. The first fault of the last pass is the error. What no later pass can mend is thrown at once.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "c64/assembler/cursor.hpp"
#include "c64/assembler/encoding.hpp"
#include "c64/assembler/front_end.hpp"
#include "c64/assembler/names.hpp"
#include "c64/assembler/outcome.hpp"

namespace demoscope::c64::assembling {

class Interpreter;

/// Or a function, or a structure, each instance of which is a call.
struct Macro {
  struct Parameter {
    Lexeme name;
    std::vector<Lexeme> fallback;
    bool by_reference = false;
  };
  std::vector<Parameter> parameters;
  std::vector<Lexeme> body;
  Directive kind = Directive::macro;  ///< The one that defined it.
  std::vector<Lexeme> result;         ///< A function's.

  [[nodiscard]] bool is_function() const {
    return is_one_of(kind, Directive::function, Directive::short_function);
  }
};

/// Code from all over a source, which is gathered in one place.
struct Section {
  std::optional<std::int64_t> start;
  std::int64_t shift = 0;  ///< As a `Counter`'s.
  bool silent = false;
  std::int64_t size = 0;

  bool operator==(const Section&) const = default;
};

/// What lasts from pass to pass.
struct Job {
  const Source& source;
  const Syntax& syntax;
  std::span<const Raw> values;
  const Surroundings& surroundings;
  Names names{syntax.dialect};
  Texts texts{&syntax.texts};  ///< With the names that macros have put together.
  /// By name, and where macros are overloaded by the number of parameters too.
  std::map<std::pair<std::uint32_t, std::size_t>, std::shared_ptr<const Macro>> macros;
  std::map<std::uint32_t, Section> sections;  ///< By name, as the pass before left them.
  std::size_t work = 0;
};

/// Where bytes go.
struct Counter {
  std::int64_t address = 0;  ///< Where the code will run: the value of `*`.
  std::int64_t shift = 0;    ///< From there to where it is loaded.
  bool set = false;          ///< By the source itself.
  bool silent = false;       ///< Inside `.virtual`, where nothing is written.
};

struct TextSettings {
  Encoding encoding = kRawCodes;
  std::string name = "none";
  std::map<std::string, Encoding> others;
};

class Pass {
 public:
  explicit Pass(Job& job);

  [[nodiscard]] const Dialect& dialect() const { return job.syntax.dialect; }
  [[nodiscard]] const std::string& text(const Lexeme& lexeme) const {
    return job.texts[lexeme.text];
  }

  // Errors.

  [[noreturn]] void fail(SourceSpan span, const std::string& message) const;
  /// Says what `found` is, if it is something that we know and do not take.
  [[noreturn]] void fail_expecting(std::string_view wanted, const Lexeme& found) const;
  void expect(Cursor& cursor, Sign sign, std::string_view wanted) const;
  const Lexeme& expect_name(Cursor& cursor) const;
  void fault(SourceSpan span, const std::string& message);
  void raise_first_fault() const;
  /// Counts against `kMostWork`.
  void spend(std::size_t work, SourceSpan span);

  // Names.

  /// The surroundings' value for a name that the source lacks, or else an unknown one.
  Value missing(const Lexeme& name);
  /// Says what the first missing name since the last call is used for.
  void use_missing_as(NameUse use) { missing_.use_as(use); }
  Definition& define(const Lexeme& name, Value value, SymbolKind kind);
  void define_anonymous(Anonymous label, const Lexeme& sign);
  void set_variable(const Lexeme& name, Value value);

  // Output.

  void emit(std::span<const std::uint8_t> bytes, SourceSpan span, bool instruction);
  void advance(std::int64_t count, SourceSpan span);
  /// Checks that `value` fits `size` bytes, signed or not, and gives its bits.
  std::uint32_t fit(double number, int size, const Value& value, SourceSpan span);

  // Results.

  [[nodiscard]] Needs needs() const { return {needs_.origin, missing_.all(), needs_.size}; }
  /// Throws the first fault, if there was one.
  Assembly finish() &&;

  Job& job;
  Interpreter* interpreter = nullptr;  ///< While it runs, for the source's own functions.
  Counter counter;
  /// The counters of the other areas, by name, where a source keeps several.
  std::map<std::string, Counter> areas;
  std::string area = "(first)";
  std::map<std::uint32_t, Section> sections;
  TextSettings strings;
  std::uint8_t gap_byte = 0;
  std::uint8_t mask = 0;  ///< The bits to turn over in each byte that is written.
  bool undocumented_asked_for = false;
  /// As the dialect has it, until the source says otherwise.
  bool byte_operators_first = false;
  bool faults_count = true;              ///< False in the half of a `? :` that is not chosen.
  std::optional<SourceSpan> macro_call;  ///< The outermost one in progress.

 private:
  void check_name_count(const Lexeme& name) const;

  Assembly assembly_;  ///< Its segments are in the order written, and may overlap.
  Needs needs_;        ///< Without its names.
  MissingNames missing_;
  std::optional<Fault> fault_;
};

/// Runs passes until the names settle, and gives the last. Throws `Error`.
/// `is_last` may end them sooner.
Pass run_passes(Job& job, bool (*is_last)(const Pass&) = nullptr);

}  // namespace demoscope::c64::assembling
