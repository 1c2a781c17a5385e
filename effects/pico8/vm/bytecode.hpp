// Compiled code.
//
// Every operand is a *slot* in one flat array, which holds, in order: constants, literals, globals
// and run-once locals, then one frame for each function. So an instruction reads a global, a
// literal or a local in the same way, with no load before it. A function that is entered while it
// is already running first saves its frame on the stack.
//
// A call lists its arguments as slots. When the last argument is itself a call, it is compiled as
// if that gave one value; the rare call that gives more or fewer makes up the difference on the
// stack.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/source.hpp"
#include "pico8/lua/value.hpp"
#include "pico8/vm/terms.hpp"

namespace demoscope::pico8::lua {

inline constexpr int kMostSlots = 0x10000;
inline constexpr int kMostFrameSlots = 400;

inline constexpr int kSystemFunction = 0;  ///< Starts the cart, then runs its callbacks.
inline constexpr int kCartFunction = 1;    ///< The cart's top level.

// The constants that every program starts with.
inline constexpr Slot kNilSlot = 0;
inline constexpr Slot kFalseSlot = 1;
inline constexpr Slot kTrueSlot = 2;
inline constexpr Slot kOneSlot = 3;
inline constexpr Slot kFirstStringSlot = 4;

// clang-format off
/// Every operation, in the order of `Op`. `a`, `b` and `c` are fields of the instruction.
#define DEMOSCOPE_LUA_OPERATIONS(X)                                                                \
  /* a = b op c */                                                                                 \
  X(add) X(subtract) X(multiply) X(divide) X(floor_divide) X(modulo) X(power) X(concat) X(bit_and) \
  X(bit_or) X(bit_xor) X(shift_left) X(shift_right) X(shift_right_logical) X(rotate_left)          \
  X(rotate_right)                                                                                  \
  /* a = op b */                                                                                   \
  X(negate) X(bit_not) X(peek) X(peek2) X(peek4) X(length) X(logical_not) X(move)                  \
  /* a = the number c, or if b is a boolean, whether c is not 0 */                                 \
  X(hold)                                                                                          \
  /* a = b[c] and b[c] = a; a field's key is a constant string */                                  \
  X(get_index) X(get_field) X(set_index) X(set_field)                                              \
  /* a = a table with room for b items and c fields; a[b+1], a[b+2]... = the list */               \
  X(new_table) X(set_items)                                                                        \
  /* a = a box holding b; a = what is in box b; box b now holds a */                               \
  X(new_box) X(get_box) X(set_box)                                                                 \
  /* a = function number b, capturing the list; results = ... */                                   \
  X(closure) X(varargs)                                                                            \
  /* Jumps that test b, or compare it with c */                                                    \
  X(if_less) X(if_less_equal) X(if_equal) X(unless_less) X(unless_less_equal) X(unless_equal)      \
  X(if_true) X(unless_true) X(jump)                                                                \
  /* A jump that closes the cart's main loop, when the machine wants to hear of that */            \
  X(turn)                                                                                          \
  /* a, a+1, a+2 = start b, limit c, step d; step a and go round; a = b and go round unless nil */ \
  X(for_start) X(for_next) X(for_each)                                                             \
  /* Return nothing, c, or the list; end the program */                                            \
  X(return_none) X(return_one) X(return_list) X(finish)                                            \
  /* results = b(the list). The compiler writes only `call`. As it runs, a call becomes one of */  \
  /* the others, which do the same thing faster for as long as b holds the same function. */       \
  X(call) X(call_closure) X(call_iterator) X(call_builtin)
// clang-format on

enum class Op : std::uint8_t {
#define DEMOSCOPE_LUA_ENUMERATOR(name) name,
  DEMOSCOPE_LUA_OPERATIONS(DEMOSCOPE_LUA_ENUMERATOR)
#undef DEMOSCOPE_LUA_ENUMERATOR
      first_shortcut,  ///< From here on, a call of each of the built-ins' shortcuts in turn.
};

constexpr bool is_return(Op op) { return op >= Op::return_none && op <= Op::return_list; }

/// `Instruction::results` is how many values go to `a` onwards, or one of these.
inline constexpr std::uint8_t kMostTargets = 250;
inline constexpr std::uint8_t kDecidesJump = 252;  ///< From a comparison's metamethod.
inline constexpr std::uint8_t kEndsCoroutine =
    253;  ///< From a coroutine's function, or one called aside.
inline constexpr std::uint8_t kOpenResults = 254;  ///< All go to the next instruction's list.
inline constexpr std::uint8_t kTailResults = 255;  ///< The same, and that is a `return`.

/// Which operand, if any, is always the result of the arithmetic or call before. If that took the
/// fast path, the result is a number and is still in a register, so it needs no test and no load.
enum class Forwarded : std::uint8_t { none, b, c };
inline constexpr int kForwardings = 3;

struct Instruction {
  Op op = Op::finish;
  std::uint8_t results = 0;
  std::uint16_t count = 0;  ///< Of the list.
  Slot a = 0;
  Slot b = 0;
  Slot c = 0;  ///< With `d` and `e`, also a copy of the start of the list.
  Slot d = 0;
  Slot e = 0;                 ///< For a field, where it was last found.
  std::uint16_t handler = 0;  ///< The interpreter's number for `op`, with its `Forwarded`.
  /// How far a jump goes, or where the list starts in `Bytecode::lists`.
  std::int32_t link = 0;
  /// The cycles of all the code above this instruction. The clock need only be read when control
  /// jumps: the cost of a straight run is the difference between its two ends.
  std::int32_t cycles_before = 0;
  Value expected = Value::nil();  ///< A field's key, or the function that a call last met.

  void become(Op new_op, Forwarded operand) {
    op = new_op;
    handler =
        static_cast<std::uint16_t>(static_cast<int>(op) * kForwardings + static_cast<int>(operand));
  }
  void become(Op new_op) { become(new_op, static_cast<Forwarded>(handler % kForwardings)); }
};

/// The text behind an instruction and behind its `b` and `c`. Empty in the machine's own code.
struct Origin {
  SourceSpan span;
  SourceSpan b;
  SourceSpan c;
  bool builds_table = false;  ///< It stores to the table that a constructor is making.
  /// How many conditions of its function have to be decided one way for it to run.
  std::uint32_t guards = 0;
  /// For a jump that decides one or a part of one: its place in `Bytecode::conditions`, from 1.
  std::uint32_t condition = 0;
  bool jumps_if_true = false;

  /// In a cart that mentions `_ENV`, a global is a field whose table and key share its name.
  [[nodiscard]] bool names_global() const { return b == c && !b.empty(); }
};

/// What of the source an instruction reads in place, with no instruction before it to do so.
enum class Reading : std::uint8_t { nothing, literal, variable, held };

/// A value that an instruction takes.
struct Operand {
  Slot slot = 0;
  Reading reading = Reading::nothing;
  SourceSpan span;
};

struct NumberSlot {
  Slot slot = 0;
  Raw value = 0;
};

struct NamedSlot {
  std::string name;  ///< In P8SCII.
  Slot slot = 0;
  bool boxed = false;
  std::uint32_t begin = 0;  ///< A local is in scope from this instruction up to `end`.
  std::uint32_t end = 0;

  [[nodiscard]] bool in_scope_at(std::uint32_t instruction) const {
    return instruction >= begin && instruction < end;
  }
};

/// A function's frame holds its parameters, then what it captured, then its locals and temporaries.
struct FrameLayout {
  Slot first = 0;
  std::uint16_t size = 0;
  std::uint16_t parameters = 0;
  std::uint16_t captures = 0;
};

struct FunctionCode {
  std::string name;
  std::uint32_t entry = 0;
  FrameLayout frame;
  std::vector<NamedSlot> locals;  ///< In order of declaration.
};

struct Bytecode {
  /// Instruction 0 stands for whoever called a coroutine's function, and 1 for the program's
  /// caller.
  static constexpr std::uint32_t kCoroutineExit = 0;
  static constexpr std::uint32_t kProgramExit = 1;

  std::vector<Instruction> code;
  std::vector<Origin> origins;  ///< One for each instruction.
  std::vector<Slot> lists;
  std::vector<FunctionCode> functions;  ///< The first is where the program starts.

  std::vector<Operand> operands;
  /// For each instruction and one more, where its operands start.
  std::vector<std::uint32_t> first_operands{0};
  std::vector<Term> terms;  ///< In the order of their spans.
  std::vector<Loop> loops;  ///< Each after those inside it.
  std::vector<Condition> conditions;
  std::vector<StatementStart> statements;  ///< Those that have code.

  Slot first_string = kFirstStringSlot;
  std::vector<std::string> strings;
  std::vector<NumberSlot> numbers;  ///< Those that are not literals, and so cannot be tweaked.
  Slot first_literal = 0;
  Slot first_variable = 0;
  int slot_count = 0;

  std::vector<NamedSlot> predefined;  ///< Slots that start as the built-in of their name, if any.
  std::vector<NamedSlot> system;      ///< The same, for the machine's own code.
  std::vector<NamedSlot> globals;     ///< Those that the cart assigns to.
  std::vector<NamedSlot> top_locals;  ///< Top-level locals that functions share.
  /// A cart that mentions `_ENV` keeps its globals in a real table, which starts in this slot.
  Slot environment = kNilSlot;

  std::vector<std::uint32_t> main_loop_jumps;

  /// In the source's order: a store has its table, key and value. A call's are its arguments.
  [[nodiscard]] std::span<const Operand> operands_of(std::uint32_t instruction) const {
    const std::uint32_t first = first_operands[instruction];
    return std::span(operands).subspan(first, first_operands[instruction + 1] - first);
  }
};

}  // namespace demoscope::pico8::lua
