#pragma once

#include <algorithm>

#include "pico8/api/builtin.hpp"
#include "pico8/lua/table.hpp"

namespace demoscope::pico8::lua::api {

constexpr Fixed smaller(Fixed a, Fixed b) { return {std::min(a.raw, b.raw)}; }
constexpr Fixed larger(Fixed a, Fixed b) { return {std::max(a.raw, b.raw)}; }
constexpr Fixed at_most_zero(Fixed a) { return smaller(a, {}); }
constexpr Fixed at_least_zero(Fixed a) { return larger(a, {}); }
constexpr Fixed bits_and(Fixed a, Fixed b) { return a & b; }
constexpr Fixed bits_or(Fixed a, Fixed b) { return a | b; }
constexpr Fixed bits_xor(Fixed a, Fixed b) { return a ^ b; }
constexpr Fixed bits_not(Fixed a) { return ~a; }

inline Fixed random_below(Hardware& hardware, Fixed limit) { return hardware.memory.random(limit); }
inline Fixed random_fraction(Hardware& hardware) { return random_below(hardware, {Fixed::kOne}); }

inline void api_rnd(Call& call) {
  if (call.count() == 0) return OfNumbers<random_fraction>::call(call);
  if (!call.value(0).is(Type::table)) return OfNumbers<random_below>::call(call);
  const Table list(call.heap(), call.value(0));
  // The console passes over the generator's low byte, which is not random enough for short lists.
  call.give(list.get((call.memory().random({list.length() << 8}).raw >> 8) + 1));
}

inline void api_srand(Call& call) { call.memory().seed_random(call.number(0)); }

inline constexpr Parameter kTurns{"turns", Role::angle};

// clang-format off
inline constexpr auto kMaths = std::to_array<Builtin>({
    {"sin", {kTurns}, "Upside down, to suit the screen: sin(.25) is -1.",
     kOfNumbers<sin>, kPure, kLocal},
    {"cos", {kTurns}, "A whole circle is 1.", kOfNumbers<cos>, kPure, kLocal},
    {"atan2", {"dx", "dy"}, "The direction, in turns.", kOfNumbers<atan2>, kPure, kLocal},
    {"sqrt", {"x"}, "The square root.", kOfNumbers<sqrt>, kPure, {.cycles = 48}},
    {"abs", {"x"}, "The size of x.", kOfNumbers<abs>, kPure},
    {"sgn", {"x"}, "-1 below zero, and otherwise 1.", kOfNumbers<sign>, kPure},
    {"flr", {"x"}, "Rounds down.", kOfNumbers<floor>, kPure, kLocal},
    {"ceil", {"x"}, "Rounds up.", kOfNumbers<ceil>, kPure, kLocal},
    {"min", {"a", "[b]"}, "The smaller; b is 0 if left out.",
     {OfNumbers<smaller>::call, {kShortcut<smaller>, kShortcut<at_most_zero>}}, kPure, kLocal},
    {"max", {"a", "[b]"}, "The larger; b is 0 if left out.",
     {OfNumbers<larger>::call, {kShortcut<larger>, kShortcut<at_least_zero>}}, kPure, kLocal},
    {"mid", {"a", "b", "c"}, "The middle one, which clamps.", kOfNumbers<middle>, kPure, kLocal},
    {"band", {"a", "b"}, "a & b", kOfNumbers<bits_and>, kPure, kLocal},
    {"bor", {"a", "b"}, "a | b", kOfNumbers<bits_or>, kPure, kLocal},
    {"bxor", {"a", "b"}, "a ^^ b", kOfNumbers<bits_xor>, kPure, kLocal},
    {"bnot", {"a"}, "~a", kOfNumbers<bits_not>, kPure, kLocal},
    {"shl", {"a", "places"}, "a << places", kOfNumbers<shift_left>, kPure, kLocal},
    {"shr", {"a", "places"}, "a >> places", kOfNumbers<shift_right>, kPure, kLocal},
    {"lshr", {"a", "places"}, "a >>> places", kOfNumbers<shift_right_logical>, kPure, kLocal},
    {"rotl", {"a", "places"}, "a <<> places", kOfNumbers<rotate_left>, kPure, kLocal},
    {"rotr", {"a", "places"}, "a >>< places", kOfNumbers<rotate_right>, kPure, kLocal},
    {"rnd", {"[limit]"}, "A random number from 0 up to the limit, or a random item of a table.",
     {api_rnd, {kShortcut<random_below>, kShortcut<random_fraction>}},
     {part::kRandom | part::kObjects, part::kRandom}, {.cycles = 7, .table_form = {"table"}}},
    {"srand", {{"[seed]", Role::seed}}, "Starts the random numbers again.",
     kOftenGiven<api_srand, 1>, {.writes = part::kRandom}, {.local = true, .cycles = 16}},
});
// clang-format on

}  // namespace demoscope::pico8::lua::api
