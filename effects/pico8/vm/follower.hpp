#pragma once

#include <cstdint>
#include <span>

#include "core/machine.hpp"
#include "pico8/lua/value.hpp"

namespace demoscope::pico8::lua {

class Vm;

/// Hears of each instruction, by its number. An `Observer` that is also one of these is told both.
/// What begins is followed by one outcome, in the same frame and before any collection, unless the
/// cart ends there or a built-in is to be called again.
class Follower {
 public:
  virtual void on_begin(const Vm& vm, std::uint32_t instruction) = 0;
  /// The instruction has called this function, which is now the innermost.
  virtual void on_enter(const Vm& vm, Value closure) = 0;
  /// Control passes to `next`. After a return or a switch of coroutine, `done` is not what began,
  /// but the instruction that was waiting and now has its results.
  virtual void on_done(const Vm& vm, std::uint32_t done, std::uint32_t next) = 0;
  /// Unless this is empty, it hears only of the instructions that are not 0 here.
  [[nodiscard]] virtual std::span<const std::uint8_t> heeded() const { return {}; }

 protected:
  ~Follower() = default;
};

/// What every machine that runs a cart is.
class VmMachine : public Machine {
 public:
  [[nodiscard]] virtual const Vm& vm() const = 0;
};

}  // namespace demoscope::pico8::lua
