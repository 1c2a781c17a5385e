// What the rest of the program knows about a source: its literals, the parameters they make, and
// what its marks say. Compilers find the literals and comments; the marks are read here.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/colours.hpp"
#include "core/number.hpp"
#include "core/picture.hpp"
#include "core/setup.hpp"
#include "core/source.hpp"

namespace demoscope {

/// What the code around a literal says it is, which picks the widget of an unmarked one.
enum class LiteralRole : std::uint8_t {
  number,
  boolean,         ///< A marked `true` or `false`, held as one or zero.
  colour,          ///< One of the 16.
  display_colour,  ///< One of all the machine's colours, as `pal(a, b, 1)` takes.
  pattern,
  layout,  ///< An origin, or part of a loader: it says where things go, and not how they look.
};

struct Literal {
  SourceSpan span;  ///< With its unary minus, where that belongs to it.
  Raw value = 0;
  LiteralRole role = LiteralRole::number;
};

enum class ParameterKind : std::uint8_t {
  slider,
  integer,
  toggle,
  choice,
  colour,
  pattern,
  ramp,
  glyph,
  sequence,  ///< A list of choices.
};

struct Parameter {
  std::string name;
  ParameterKind kind = ParameterKind::slider;
  std::size_t first_literal = 0;
  std::size_t count = 1;  ///< A ramp, glyph or sequence is several literals in a row.
  bool marked = false;
  Raw low = 0;  ///< The slider's reach, which does not limit the value.
  Raw high = 0;
  std::vector<std::string> choices;
  std::string help;
  /// For a number that an `as` mark names: that mark, and the `n7` that it still answers to.
  SourceSpan naming_mark;
  std::string alias;
  /// From a `needs` mark: a literal, and the value that it must have for this one to count.
  std::optional<std::pair<std::size_t, Raw>> needs;

  [[nodiscard]] std::span<const Raw> of(std::span<const Raw> values) const {
    return values.subspan(first_literal, count);
  }
  [[nodiscard]] bool is_list() const { return kind >= ParameterKind::ramp; }
  [[nodiscard]] bool has_range() const { return kind <= ParameterKind::integer; }
  [[nodiscard]] bool has_choices() const {
    return kind == ParameterKind::choice || kind == ParameterKind::sequence;
  }
};

/// A comment that starts with `@`.
struct Mark {
  SourceSpan span;   ///< From after the `@` to the end of the line.
  std::string name;  ///< The variable, constant or label that its line defines, if any.
  /// That definition's value, which may start on an earlier line. The mark takes the literals in
  /// it.
  SourceSpan value;
};

struct Outline {
  NumberFormat numbers;
  Colours colours;
  std::vector<Literal> literals;  ///< In source order.
  std::vector<Parameter>
      parameters;  ///< Marked ones, then `n1`, `n2`...; a literal is in just one.

  std::string title;                            ///< `@ title Moonlit sea`
  std::string credit;                           ///< `@ credit After Luca Harris`
  std::string notes;                            ///< Every `@ note ...`, a line each.
  std::vector<SourceSpan> note_marks;           ///< Where those are.
  std::optional<Rect> crop;                     ///< `@ crop X Y WIDTH HEIGHT`, in the full view.
  std::optional<CpuMode> cpu;                   ///< `@ cpu unlimited`
  std::map<std::string, std::string> settings;  ///< `@ set NAME VALUE`

  // Places in `parameters`, which `make_outline` fills in.
  std::vector<std::uint32_t> owners;                               ///< For each literal.
  std::map<std::string, std::uint32_t, std::less<>> marked_names;  ///< And their aliases.

  /// By its name or alias.
  [[nodiscard]] const Parameter* find(std::string_view name) const;
  [[nodiscard]] const Parameter& owner(std::size_t literal) const {
    return parameters[owners[literal]];
  }
  /// Those that a literal can be, if it is a colour.
  [[nodiscard]] Colours colours_for(std::size_t literal) const {
    return literals[literal].role == LiteralRole::colour ? colours.basic() : colours;
  }
  /// The literals and marks as written.
  [[nodiscard]] Setup default_setup() const;
};

/// Reads a slider's reach, such as `1..16`. Throws `Error`.
std::pair<Raw, Raw> read_range(NumberFormat numbers, std::string_view text);

/// Whether an `as` mark can give it: letters, digits and `_`, and nothing like `n7`.
bool is_number_name(std::string_view name);

/// Throws `Error` at a mark that is wrong.
Outline make_outline(const Source& source, NumberFormat numbers, Colours colours,
                     std::vector<Literal> literals, std::span<const Mark> marks);

}  // namespace demoscope
