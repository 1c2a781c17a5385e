// The one description of a built-in function. The virtual machine, its shortcuts, the compiler, the
// editor's help and the roles of literals are all derived from it. `library.hpp` finds one by name.
#pragma once

#include <array>
#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "core/inlining.hpp"
#include "pico8/api/call.hpp"

namespace demoscope::pico8::lua {

/// A short list that can be part of a constant.
template <typename Item, std::size_t kMost>
class Few {
 public:
  constexpr Few() = default;
  constexpr Few(std::initializer_list<Item> items) {
    for (const Item& item : items) items_.at(size_++) = item;
  }
  [[nodiscard]] constexpr const Item* data() const { return items_.data(); }
  [[nodiscard]] constexpr const Item* begin() const { return items_.data(); }
  [[nodiscard]] constexpr const Item* end() const { return items_.data() + size_; }
  [[nodiscard]] constexpr std::size_t size() const { return size_; }

 private:
  std::array<Item, kMost> items_{};
  std::size_t size_ = 0;
};

// Its arguments.

enum class Role : std::uint8_t {
  other,
  x,  ///< These five are in the screen's pixels.
  y,
  width,
  height,
  radius,
  angle,  ///< In turns.
  colour,
  palette,         ///< Which palette: 1 is the display's.
  palette_colour,  ///< What that palette is to hold, or a table of such colours.
  pattern,
  address,
  sprite,
  seed,
};

struct Parameter {
  std::string_view spelling;  ///< In brackets if it may be left out; `...` for any more.
  Role role = Role::other;

  constexpr Parameter() = default;
  constexpr Parameter(const char* text, Role its_role = Role::other)
      : spelling(text), role(its_role) {}

  [[nodiscard]] constexpr std::string_view name() const {
    return spelling.starts_with('[') ? spelling.substr(1, spelling.size() - 2) : spelling;
  }
};
using Parameters = Few<Parameter, 10>;

// What it touches.

/// A set of the machine's parts.
using Parts = std::uint8_t;
namespace part {
inline constexpr Parts kNone = 0;
inline constexpr Parts kClock = 1;
inline constexpr Parts kInput = 2;
inline constexpr Parts kRandom = 4;
inline constexpr Parts kDrawState = 8;  ///< From 0x5f00 to 0x5f7f, but for those two.
inline constexpr Parts kMemory = 16;    ///< The rest of it, and the cart's data.
/// Tables and coroutines, with their metamethods. Making one counts as reading, as no two are
/// equal.
inline constexpr Parts kObjects = 32;
/// The course of the run: flips, stops, sound, the host, and what outlasts `run()`.
inline constexpr Parts kRun = 64;
/// All that has an address.
inline constexpr Parts kRam = kInput | kRandom | kDrawState | kMemory;
inline constexpr Parts kAll = kClock | kRam | kObjects | kRun;
}  // namespace part

/// The most that a call may do, besides costing cycles and failing on a bad argument.
struct Effects {
  Parts reads = part::kNone;
  Parts writes = part::kNone;
  bool step = false;

  /// Its results follow from its arguments, and it does nothing else.
  [[nodiscard]] constexpr bool pure() const { return (reads | writes) == part::kNone; }
};
inline constexpr Effects kPure;
inline constexpr Effects kAnyEffect{part::kAll, part::kAll, true};

// What it does.

/// A call that is given just so many numbers, which the interpreter makes with nothing boxed.
struct Shortcut {
  using Function = Fixed (*)(Hardware& hardware, const Fixed* numbers);

  std::size_t arguments = 0;
  /// Null for a statement. That inlines the general body, whose tests of its arguments then fold
  /// away. Given numbers, it must touch only memory, and give at most `kMostIgnored` results.
  Function function = nullptr;

  static constexpr std::size_t kMostIgnored = 2;
};

struct Body {
  using General = void (*)(Call& call);

  General general = nullptr;  ///< Null where its `Handling` takes the place of one.
  Few<Shortcut, 4> shortcuts;

  constexpr Body() = default;
  constexpr Body(std::convertible_to<General> auto function, Few<Shortcut, 4> its_shortcuts = {})
      : general(function), shortcuts(its_shortcuts) {}
};

/// Adapts a function of `Fixed`s, or of the `Hardware` and `Fixed`s, that gives a `Fixed`.
template <auto kFunction>
class OfNumbers {
  template <typename... Types>
  static constexpr std::size_t count_numbers(Fixed (* /*function*/)(Types...)) {
    return (std::size_t{std::is_same_v<Types, Fixed>} + ... + 0);
  }
  static constexpr std::size_t kCount = count_numbers(kFunction);

  template <std::size_t... kIndex>
  DEMOSCOPE_INLINE static Fixed spread([[maybe_unused]] Hardware& hardware,
                                       [[maybe_unused]] const Fixed* numbers,
                                       std::index_sequence<kIndex...> /*indices*/) {
    if constexpr (requires { kFunction(numbers[kIndex]...); }) {
      return kFunction(numbers[kIndex]...);
    } else {
      return kFunction(hardware, numbers[kIndex]...);
    }
  }
  DEMOSCOPE_INLINE static Fixed unboxed(Hardware& hardware, const Fixed* numbers) {
    return spread(hardware, numbers, std::make_index_sequence<kCount>());
  }

 public:
  static constexpr Shortcut shortcut() { return {kCount, &unboxed}; }

  /// Reads the arguments as the console reads numbers.
  static void call(Call& call) {
    const Fixed result = [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
      const std::array<Fixed, kCount> numbers{call.number(kIndex)...};
      return unboxed(call.hardware(), numbers.data());
    }
    (std::make_integer_sequence<int, kCount>());
    call.give(result);
  }
};

template <auto kFunction>
inline constexpr Shortcut kShortcut = OfNumbers<kFunction>::shortcut();
/// The whole body of a built-in that always takes the same numbers.
template <auto kFunction>
inline constexpr Body kOfNumbers{OfNumbers<kFunction>::call, {kShortcut<kFunction>}};
/// A body that is often called as a statement, with one of these counts of numbers.
template <Body::General kGeneral, std::size_t... kCounts>
inline constexpr Body kOftenGiven{kGeneral, {Shortcut{kCounts}...}};

/// What the virtual machine does about a built-in, beyond calling it.
enum class Handling : std::uint8_t {
  plain,
  stringifies,  ///< Its first argument goes through `__tostring`.
  lists,        ///< A table with `__len` is read through its metamethods.
  iterates,     ///< `__pairs` takes its place.
  counts,       ///< `__ipairs` takes its place.
  // With these, other code runs before the call returns.
  resumes,
  yields,
  in_lua,  ///< The machine's own code defines it.
};

/// What most built-ins leave as it is here.
struct Traits {
  /// The console declares it, but not its alias, as a local, which is cheaper and outlives `_ENV`.
  bool local = false;
  int cycles = 0;  ///< System cycles for every call. The body charges for work that varies.
  std::string_view alias;
  Handling handling = Handling::plain;
  /// Shortest first. A call has the first that all its arguments fit.
  Few<Parameters, 2> short_forms;
  Parameters table_form;  ///< For a call whose first argument is a table.
};
inline constexpr Traits kLocal{.local = true};

struct Builtin {
  std::string_view name;  ///< Its global, and the `op` of its steps.
  Parameters parameters;
  std::string_view help;  ///< Without this, the editor does not point it out.
  Body body;
  Effects effects = kAnyEffect;
  Traits traits;

  /// Such as `circ(x, y, radius, [colour])`.
  [[nodiscard]] std::string signature(std::string_view called) const;
  /// What the arguments of a call are, in order. There may be more or fewer than it has.
  [[nodiscard]] std::span<const Parameter> parameters_for(std::size_t arguments,
                                                          bool first_is_table = false) const;
  /// Whether other code may run before it returns, even in a cart with no metatables.
  [[nodiscard]] constexpr bool passes_control() const {
    return traits.handling >= Handling::resumes;
  }
};

}  // namespace demoscope::pico8::lua
