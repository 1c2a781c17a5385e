#include "core/inlining.hpp"
#include "pico8/vm/fast_path.hpp"

namespace demoscope::pico8::lua {

// The preprocessor cannot count the shortcuts, so there are places to spare, which are never run.
// clang-format off
#define DEMOSCOPE_LUA_TEN(X, tens)                       \
  X(tens##0) X(tens##1) X(tens##2) X(tens##3) X(tens##4) \
  X(tens##5) X(tens##6) X(tens##7) X(tens##8) X(tens##9)
#define DEMOSCOPE_LUA_SHORTCUTS(X)                                                               \
  DEMOSCOPE_LUA_TEN(X, ) DEMOSCOPE_LUA_TEN(X, 1) DEMOSCOPE_LUA_TEN(X, 2) DEMOSCOPE_LUA_TEN(X, 3) \
  DEMOSCOPE_LUA_TEN(X, 4) DEMOSCOPE_LUA_TEN(X, 5) DEMOSCOPE_LUA_TEN(X, 6)
// clang-format on

namespace {

constexpr auto kFirstShortcut = static_cast<std::size_t>(Op::first_shortcut);

/// Whether an operation gains by a handler of its own for a forwarded operand.
template <bool kTraced>
constexpr bool has_handler(std::size_t number, Forwarded operand) {
  if (operand == Forwarded::none || kTraced) return operand == Forwarded::none;
  if (number >= kFirstShortcut) {
    const std::size_t index = number - kFirstShortcut;
    return operand == Forwarded::c && index < api::kShortcuts.size() &&
           api::kShortcuts[index].shortcut.function != nullptr;
  }
  const auto op = static_cast<Op>(number);
  if (op <= Op::rotate_right) return op != Op::concat;
  if (op <= Op::peek4) return operand == Forwarded::b;
  if (op == Op::get_index || op == Op::return_one) return operand == Forwarded::c;
  return op >= Op::if_less && op <= Op::unless_equal;
}

}  // namespace

void Vm::specialise(Instruction& call, Value callee) const {
  const bool wants_one = call.results == 1 || call.results >= kOpenResults;
  const bool varies = !call.expected.is_nil() && call.expected != callee;
  call.become(Op::call);
  if (callee.is(Type::closure) && call.results != kTailResults) call.become(Op::call_closure);
  if (callee.is(Type::iterator) && wants_one) call.become(Op::call_iterator);
  if (!callee.is(Type::native) || builtin(callee).traits.handling != Handling::plain) return;

  call.become(Op::call_builtin);
  call.expected = callee;
  if (varies) return;  // Then a search for its shortcut would not be repaid.
  for (std::size_t number = 0; number < api::kShortcuts.size(); ++number) {
    const auto& [owner, shortcut] = api::kShortcuts[number];
    if (owner == &builtin(callee) && shortcut.arguments == call.count &&
        (shortcut.function != nullptr ? wants_one : call.results == 0)) {
      call.become(static_cast<Op>(kFirstShortcut + number));
    }
  }
}

/// Each instruction ends with its own jump to the next, which lets the processor learn what follows
/// what. The empty `asm` differs in each, which stops the compiler from merging those jumps.
template <bool kTraced>
DEMOSCOPE_FLATTEN void Vm::interpret() {
#define DEMOSCOPE_LUA_ADDRESS(name) &&name##_none, &&name##_b, &&name##_c,
#define DEMOSCOPE_LUA_SHORTCUT_ADDRESS(number) DEMOSCOPE_LUA_ADDRESS(shortcut_##number)
  static const void* const kHandlers[] = {DEMOSCOPE_LUA_OPERATIONS(
      DEMOSCOPE_LUA_ADDRESS) DEMOSCOPE_LUA_SHORTCUTS(DEMOSCOPE_LUA_SHORTCUT_ADDRESS)};
#undef DEMOSCOPE_LUA_SHORTCUT_ADDRESS
#undef DEMOSCOPE_LUA_ADDRESS
  static_assert(std::size(kHandlers) >= (kFirstShortcut + api::kShortcuts.size()) * kForwardings,
                "DEMOSCOPE_LUA_SHORTCUTS needs another ten");

  FastPath<kTraced, Forwarded::none> path(*this);
  goto* kHandlers[path.next_unforwarded()];

  // clang-format off
#define DEMOSCOPE_LUA_HANDLER(name, op, member, operand)                                  \
  name##_##operand:                                                                       \
  if constexpr (has_handler<kTraced>(static_cast<std::size_t>(op), Forwarded::operand)) { \
    FastPath<kTraced, Forwarded::operand> version(path);                                  \
    const Next next = version.member();                                                   \
    path.take(version);                                                                   \
    switch (next) {                                                                       \
      case Next::instruction:                                                             \
        asm volatile("" ::"i"(op), "i"(Forwarded::operand));                              \
        goto* kHandlers[path.next()];                                                     \
      case Next::unforwarded: goto* kHandlers[path.next_unforwarded()];                   \
      case Next::general: goto general;                                                   \
      case Next::builtin: goto builtin;                                                   \
      case Next::attention: return path.store();                                          \
    }                                                                                     \
  }                                                                                       \
  goto name##_none;
  // clang-format on
#define DEMOSCOPE_LUA_HANDLERS(name, op, member) \
  DEMOSCOPE_LUA_HANDLER(name, op, member, none)  \
  DEMOSCOPE_LUA_HANDLER(name, op, member, b) DEMOSCOPE_LUA_HANDLER(name, op, member, c)
#define DEMOSCOPE_LUA_OPERATION(name) DEMOSCOPE_LUA_HANDLERS(name, Op::name, name)
#define DEMOSCOPE_LUA_SHORTCUT(number)                                 \
  DEMOSCOPE_LUA_HANDLERS(shortcut_##number, kFirstShortcut + (number), \
                         template call_shortcut<number>)
  DEMOSCOPE_LUA_OPERATIONS(DEMOSCOPE_LUA_OPERATION)
  DEMOSCOPE_LUA_SHORTCUTS(DEMOSCOPE_LUA_SHORTCUT)
#undef DEMOSCOPE_LUA_SHORTCUT
#undef DEMOSCOPE_LUA_OPERATION
#undef DEMOSCOPE_LUA_HANDLERS
#undef DEMOSCOPE_LUA_HANDLER

builtin:
  path.store();
  call_builtin();
  if (needs_attention()) return;
  path.load();
  goto* kHandlers[path.next_unforwarded()];

general:
  path.store();
  execute();
  if (needs_attention()) return;
  path.load();
  goto* kHandlers[path.next_unforwarded()];
}

template void Vm::interpret<false>();
template void Vm::interpret<true>();

}  // namespace demoscope::pico8::lua
