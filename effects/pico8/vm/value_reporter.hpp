// Tells an observer the values that it watches, the turns of loops, and the statements.
#pragma once

#include <cstdint>
#include <vector>

#include "core/moment.hpp"
#include "pico8/vm/bytecode.hpp"
#include "pico8/vm/follower.hpp"

namespace demoscope::pico8::lua {

class ValueReporter final : public Follower {
 public:
  static bool is_wanted_by(const Observer& observer);
  ValueReporter(const Bytecode& bytecode, Observer& observer, const Machine& machine);

  void on_begin(const Vm& vm, std::uint32_t instruction) override;
  void on_enter(const Vm& vm, Value closure) override;
  void on_done(const Vm& vm, std::uint32_t done, std::uint32_t next) override;
  [[nodiscard]] std::span<const std::uint8_t> heeded() const override { return heeded_; }

 private:
  /// A term whose value is, or may settle, that of a watched expression.
  struct Probe {
    const Term* term = nullptr;
    std::size_t watched = 0;
    bool if_true = true;
    bool if_false = true;
    int negations = 0;
  };
  /// What there is to do as control reaches an instruction.
  struct Place {
    std::vector<Probe> readings;
    std::vector<Probe> results;  ///< That end here.
    std::vector<Probe> tests;    ///< That it makes.
    std::vector<Loop> loops;     ///< Outermost first.
    SourceSpan statement;        ///< That begins here.
  };
  /// A tail call never comes back, so its value is what the call at its depth returns.
  struct TailCall {
    Probe probe;
    std::uint32_t depth = 0;
  };

  Place& place(std::uint32_t instruction);
  [[nodiscard]] const Place& find(std::uint32_t instruction) const {
    return places_[place_numbers_[instruction]];
  }
  void plant(SourceSpan span, Probe probe);
  void heed_only_probes();
  void report(const Vm& vm, const Probe& probe, Value value);
  void report_turns(const Vm& vm, std::uint32_t done, std::uint32_t next);
  void report_tail_calls(const Vm& vm, std::uint32_t instruction);

  const Bytecode& bytecode_;
  Observer& observer_;
  StatementListener* listener_;
  const Machine& machine_;
  std::vector<std::uint8_t> heeded_;
  std::uint32_t depth_ = 0;       ///< As the listener last heard.
  std::vector<Place> places_{1};  ///< The first stays empty.
  std::vector<std::uint32_t> place_numbers_;
  std::uint32_t begun_ = 0;
  std::vector<TailCall> tail_calls_;
};

}  // namespace demoscope::pico8::lua
