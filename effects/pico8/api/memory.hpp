#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "core/text.hpp"
#include "pico8/api/builtin.hpp"
#include "pico8/lua/costs.hpp"
#include "pico8/lua/heap.hpp"

namespace demoscope::pico8::lua::api {

/// What each value after the first costs a `peek` or `poke`.
inline constexpr int kCyclesPerExtraValue = 2;
inline constexpr int kSpriteCount = 256;

template <int kSize>
Fixed peek_one(Hardware& hardware, Fixed address) {
  const Memory& memory = hardware.memory;
  const int from = address.to_int();
  if constexpr (kSize == 4) return memory.peek4(from);
  return Fixed::from_int(kSize == 2 ? memory.peek2(from) : memory.peek(from));
}

template <int kSize>
void api_peek(Call& call) {
  const int count = std::clamp(call.integer_or(1, 1), 0, kMostResults);
  Fixed address = call.number(0);
  for (int index = 0; index < count; ++index, address = address + Fixed::from_int(kSize)) {
    call.give(peek_one<kSize>(call.hardware(), address));
  }
  call.charge(kCyclesPerExtraValue * std::max(count - 1, 0));
}

template <int kSize>
Work poke_one(Memory& memory, Fixed address, Fixed value) {
  const int to = address.to_int();
  if constexpr (kSize == 4) return {0, memory.poke4(to, value)};
  return {0, kSize == 2 ? memory.poke2(to, value.to_int()) : memory.poke(to, value.to_int())};
}

template <int kSize>
void api_poke(Call& call) {
  const int count = std::max(call.count() - 1, 1);
  Fixed address = call.number(0);
  for (int index = 1; index <= count; ++index, address = address + Fixed::from_int(kSize)) {
    call.did(poke_one<kSize>(call.memory(), address, call.number(index)));
  }
  call.charge(kCyclesPerExtraValue * (count - 1));
}

inline void api_memcpy(Call& call) {
  call.did(call.memory().copy_range(call.integer(0), call.integer(1), call.integer(2)));
}

inline void api_memset(Call& call) {
  call.did(call.memory().set_range(call.integer(0), call.integer(1), call.integer(2)));
}

/// How many bytes `reload` or `cstore` moves, from `start` in the cart's data. The code beyond that
/// is protected, and another cart, named by a fourth argument, is out of reach.
inline int rom_bytes(const Call& call, int start) {
  if (start < 0 || call.value(3).is(Type::string)) return 0;
  return std::max(std::min(call.integer_or(2, kRomSize), kRomSize - start), 0);
}

inline void api_reload(Call& call) {
  const int count = rom_bytes(call, call.integer(1));
  call.did(call.memory().reload(call.integer(0), call.caller().rom(), call.integer(1), count));
  call.give_integer(count);
}

/// Writes to the machine's copy of the cart, never to its file.
inline void api_cstore(Call& call) {
  const int to = call.integer(0);
  const int from = call.integer(1);
  const int count = rom_bytes(call, to);
  std::string rom(as_text(call.caller().rom()));
  rom.resize(kRomSize);
  for (int done = 0; done < count; ++done) {
    rom[to + done] = static_cast<char>(call.memory().peek(from + done));
  }
  call.caller().kept().rom = call.heap().string(rom);
  call.give_integer(count);
}

inline std::optional<Address> flags_address(const Call& call) {
  const int sprite = call.integer(0);
  if (sprite < 0 || sprite >= kSpriteCount) return std::nullopt;
  return static_cast<Address>(at::kSpriteFlags + sprite);
}

inline int flag_bit(const Call& call) {
  const int flag = call.integer(1);
  return flag >= 0 && flag < 8 ? 1 << flag : 0;
}

inline void api_fget(Call& call) {
  const auto address = flags_address(call);
  const int flags = address ? call.memory().read({*address, 0xff}) : 0;
  call.count() > 1 ? call.give_boolean((flags & flag_bit(call)) != 0) : call.give_integer(flags);
}

inline void api_fset(Call& call) {
  const auto address = flags_address(call);
  if (!address) return;
  Memory& memory = call.memory();
  if (call.count() < 3) return memory.set(*address, call.integer(1));
  const int others = memory.ram[*address] & ~flag_bit(call);
  memory.set(*address, call.truthy(2) ? others | flag_bit(call) : others);
}

inline constexpr Parameter kAddress{"address", Role::address};
inline constexpr Parameters kCopy{{"to", Role::address}, {"from", Role::address}, "count"};
inline constexpr Parameter kFlagged{"sprite", Role::sprite};

inline constexpr Effects kLoads{.reads = part::kRam};
inline constexpr Effects kStores{part::kDrawState, part::kRam, true};
inline constexpr Effects kCopies{part::kRam, part::kRam, true};

// clang-format off
inline constexpr auto kMemory = std::to_array<Builtin>({
    {"peek", {kAddress, "[count]"}, "Reads bytes.",
     {api_peek<1>, {kShortcut<peek_one<1>>}}, kLoads, kLocal},
    {"peek2", {kAddress, "[count]"}, "Reads 16-bit words.",
     {api_peek<2>, {kShortcut<peek_one<2>>}}, kLoads, kLocal},
    {"peek4", {kAddress, "[count]"}, "Reads 32-bit numbers.",
     {api_peek<4>, {kShortcut<peek_one<4>>}}, kLoads, kLocal},
    {"poke", {kAddress, "value", "..."}, "Writes bytes. The screen starts at 0x6000.",
     kOftenGiven<api_poke<1>, 2>, kStores, kLocal},
    {"poke2", {kAddress, "value", "..."}, "Writes 16-bit words.",
     kOftenGiven<api_poke<2>, 2>, kStores, kLocal},
    {"poke4", {kAddress, "value", "..."}, "Writes 32-bit numbers.",
     kOftenGiven<api_poke<4>, 2>, kStores, kLocal},
    {"memcpy", kCopy, "Copies bytes.", kOftenGiven<api_memcpy, 3>, kCopies, kLocal},
    {"memset", {kAddress, "value", "count"}, "Fills bytes.",
     kOftenGiven<api_memset, 3>, kStores, kLocal},
    {"reload", kCopy, "Copies bytes from the cart's own data.", api_reload, kCopies},
    {"cstore", kCopy, "Copies bytes to the cart's own data, but not to its file.",
     api_cstore, {part::kRam, part::kMemory}, {.cycles = kRomSize / cost::kBytesPerCycle}},
    {"fget", {kFlagged, "[flag]"}, "One of a sprite's flags, or all eight.",
     api_fget, {.reads = part::kMemory}, kLocal},
    {"fset", {kFlagged, "[flag]", "value"}, "Sets one of a sprite's flags, or all eight.",
     api_fset, {part::kMemory, part::kMemory},
     {.local = true, .short_forms = {{kFlagged, "flags"}}}},
});
// clang-format on

}  // namespace demoscope::pico8::lua::api
