#include "pico8/vm/value_reporter.hpp"

#include <algorithm>
#include <utility>

#include "pico8/vm/vm.hpp"

namespace demoscope::pico8::lua {

bool ValueReporter::is_wanted_by(const Observer& observer) {
  return observer.wants_turns() || !observer.watched().empty() ||
         dynamic_cast<const StatementListener*>(&observer) != nullptr;
}

ValueReporter::ValueReporter(const Bytecode& bytecode, Observer& observer, const Machine& machine)
    : bytecode_(bytecode),
      observer_(observer),
      listener_(dynamic_cast<StatementListener*>(&observer)),
      machine_(machine),
      place_numbers_(bytecode.code.size() + 1) {
  for (std::size_t index = 0; const SourceSpan span : observer.watched()) {
    plant(span, {.watched = index++});
  }
  if (listener_ != nullptr) {
    for (const StatementStart& each : bytecode.statements) place(each.first).statement = each.span;
  }
  if (observer.wants_turns()) {
    for (auto loop = bytecode.loops.rbegin(); loop != bytecode.loops.rend(); ++loop)
      place(loop->top).loops.push_back(*loop);
  } else if (listener_ == nullptr) {
    heed_only_probes();
  }
}

/// A result arrives from the instruction before its end, from a jump, or from a return.
void ValueReporter::heed_only_probes() {
  // From a coroutine it may arrive after any instruction at all, if that fails.
  const auto makes_coroutines = [](const NamedSlot& each) { return each.name == "cocreate"; };
  if (bytecode_.environment != kNilSlot ||
      std::any_of(bytecode_.predefined.begin(), bytecode_.predefined.end(), makes_coroutines)) {
    return;
  }
  for (std::uint32_t number = 0; const Instruction& code : bytecode_.code) {
    const bool jumps = code.op >= Op::if_less && code.op <= Op::for_each;
    heeded_.push_back(is_return(code.op) || !find(number).readings.empty() ||
                      !find(number).tests.empty() || !find(number + 1).results.empty() ||
                      (jumps && !find(number + code.link).results.empty()));
    ++number;
  }
}

ValueReporter::Place& ValueReporter::place(std::uint32_t instruction) {
  std::uint32_t& number = place_numbers_[instruction];
  if (number == 0) {
    number = static_cast<std::uint32_t>(places_.size());
    places_.emplace_back();
  }
  return places_[number];
}

void ValueReporter::plant(SourceSpan span, Probe probe) {
  for (const Term& term : terms_at(bytecode_.terms, span)) {
    probe.term = &term;
    Probe left = probe;
    switch (term.kind) {
      case TermKind::reading: place(term.first).readings.push_back(probe); break;
      case TermKind::result:
      case TermKind::choice: place(term.end).results.push_back(probe); break;
      case TermKind::jumps:
      case TermKind::goes_on: place(term.first).tests.push_back(probe); break;
      case TermKind::both:
      case TermKind::either:
        (term.kind == TermKind::both ? left.if_true : left.if_false) = false;
        plant(term.left, left);
        plant(term.right, probe);
        break;
      case TermKind::opposite:
        std::swap(left.if_true, left.if_false);
        ++left.negations;
        plant(term.left, left);
        break;
      case TermKind::brackets: plant(term.left, probe); break;
      default: break;
    }
  }
}

void ValueReporter::report(const Vm& vm, const Probe& probe, Value value) {
  if (!(value.truthy() ? probe.if_true : probe.if_false)) return;
  if (probe.negations > 0) value = Value::boolean(value.truthy() == (probe.negations % 2 == 0));
  observer_.on_value(probe.watched, vm.as_argument(value));
}

void ValueReporter::on_begin(const Vm& vm, std::uint32_t instruction) {
  begun_ = instruction;
  if (vm.repeating()) return;
  for (const Probe& probe : find(instruction).readings) {
    report(vm, probe, vm.slot(probe.term->slot));
  }
  if (!tail_calls_.empty()) report_tail_calls(vm, instruction);
  if (listener_ == nullptr) return;
  if (std::exchange(depth_, vm.depth()) != vm.depth())
    listener_->on_depth(static_cast<int>(depth_));
  if (const SourceSpan statement = find(instruction).statement; !statement.empty())
    listener_->on_statement(statement, machine_);
}

void ValueReporter::report_tail_calls(const Vm& vm, std::uint32_t instruction) {
  const Instruction& code = bytecode_.code[instruction];
  while (!tail_calls_.empty() && tail_calls_.back().depth > vm.depth()) tail_calls_.pop_back();
  if (!is_return(code.op)) return;
  for (; !tail_calls_.empty() && tail_calls_.back().depth == vm.depth(); tail_calls_.pop_back()) {
    report(vm, tail_calls_.back().probe, vm.slot(code.c));
  }
}

void ValueReporter::on_enter(const Vm& vm, Value /*closure*/) {
  if (bytecode_.code[begun_].results == kTailResults) {
    // A function that goes on calling itself so must not pile these up.
    std::erase_if(tail_calls_, [&](const TailCall& each) {
      return each.depth == vm.depth() && each.probe.term->first == begun_;
    });
    for (const Probe& probe : find(begun_ + 1).results) tail_calls_.push_back({probe, vm.depth()});
  }
  report_turns(vm, Bytecode::kProgramExit, bytecode_.functions[vm.function()].entry);
}

void ValueReporter::on_done(const Vm& vm, std::uint32_t done, std::uint32_t next) {
  for (const Probe& probe : find(done).tests) {
    // Where both ways lead to the same place, there is no telling which was taken.
    if (bytecode_.code[done].link == 1) continue;
    report(vm, probe, Value::boolean((next != done + 1) == (probe.term->kind == TermKind::jumps)));
  }
  for (const Probe& probe : find(next).results) {
    if (probe.term->ends(done, next)) report(vm, probe, vm.slot(probe.term->slot));
  }
  report_turns(vm, done, next);
}

void ValueReporter::report_turns(const Vm& vm, std::uint32_t done, std::uint32_t next) {
  for (const Loop& loop : find(next).loops) {
    if (done >= loop.top && done < loop.back) continue;
    const SourceSpan span = loop.span.empty() ? vm.span_at(next) : loop.span;
    if (!span.empty()) observer_.on_turn(span);
  }
}

}  // namespace demoscope::pico8::lua
