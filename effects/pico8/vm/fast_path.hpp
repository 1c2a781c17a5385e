// The common case of each instruction: a member function for each `Op`, of the same name, and
// `call_shortcut` for the built-ins.
//
// All are inlined into the interpreter, where `pc_`, `cycles_` and `last_` live in registers. One
// that meets anything unusual changes nothing and asks for the general code.
#pragma once

#include <array>
#include <utility>

#include "pico8/api/sections.hpp"
#include "pico8/vm/arithmetic.hpp"
#include "pico8/vm/frames.hpp"

namespace demoscope::pico8::lua {

enum class Next : std::uint8_t {
  instruction,  ///< Go on.
  unforwarded,  ///< The same, but a call gave its result in its slot alone.
  general,      ///< This instruction is still to do.
  builtin,      ///< The same, and it calls a plain built-in.
  attention,    ///< It is done, but the budget or the heap needs a look.
};

/// Not inlined, so that it leaves the interpreter its registers.
template <Body::General kBody, int kCycles>
[[gnu::noinline]] DEMOSCOPE_FLATTEN Work run_statement(Vm& vm,
                                                       std::same_as<Fixed> auto... numbers) {
  std::array<Value, sizeof...(numbers) + Shortcut::kMostIgnored> values{
      Value::number(numbers.raw)...};
  Call call(vm, vm.hardware, values.data(), sizeof...(numbers));
  call.charge(kCycles);
  kBody(call);
  return call.work();
}

/// While traced, each step takes the general code, which reports it.
template <bool kTraced, Forwarded kForwarded>
class FastPath {
 public:
  explicit FastPath(Vm& vm) : vm_(vm) { load(); }
  /// All versions have the same registers, and once they are inlined a copy costs nothing.
  template <Forwarded kOther>
  explicit FastPath(const FastPath<kTraced, kOther>& other) : vm_(other.vm_) {
    take(other);
  }
  template <Forwarded kOther>
  void take(const FastPath<kTraced, kOther>& other) {
    pc_ = other.pc_;
    cycles_ = other.cycles_;
    last_ = other.last_;
  }

  /// The number of the handler to run.
  [[nodiscard]] std::size_t next() const { return kTraced ? next_unforwarded() : pc_->handler; }
  [[nodiscard]] std::size_t next_unforwarded() const {
    if (kTraced && vm_.tracing_.by_instruction && (vm_.tracing_.begun || vm_.heeded(pc_))) {
      store();
      vm_.report_instruction();
    }
    return static_cast<std::size_t>(pc_->op) * kForwardings;
  }
  /// Take the position and the clock from the machine, and give them back.
  void load() {
    pc_ = vm_.pc_;
    cycles_ = vm_.hardware.clock.left + pc_->cycles_before;
  }
  void store() const {
    vm_.pc_ = pc_;
    vm_.hardware.clock.left = cycles_ - pc_->cycles_before;
  }

  Next add() { return arithmetic(Op::add); }
  Next subtract() { return arithmetic(Op::subtract); }
  Next multiply() { return arithmetic(Op::multiply); }
  Next divide() { return arithmetic(Op::divide); }
  Next floor_divide() { return arithmetic(Op::floor_divide); }
  Next modulo() { return arithmetic(Op::modulo); }
  Next power() {
    if (all_numbers(b(), c())) cycles_ -= extra_cycles(Op::power, {c().raw()});
    return arithmetic(Op::power);
  }
  Next concat() { return Next::general; }
  Next bit_and() { return arithmetic(Op::bit_and); }
  Next bit_or() { return arithmetic(Op::bit_or); }
  Next bit_xor() { return arithmetic(Op::bit_xor); }
  Next shift_left() { return arithmetic(Op::shift_left); }
  Next shift_right() { return arithmetic(Op::shift_right); }
  Next shift_right_logical() { return arithmetic(Op::shift_right_logical); }
  Next rotate_left() { return arithmetic(Op::rotate_left); }
  Next rotate_right() { return arithmetic(Op::rotate_right); }
  Next negate() { return unary(Op::negate); }
  Next bit_not() { return unary(Op::bit_not); }
  Next peek() { return unary(Op::peek); }
  Next peek2() { return unary(Op::peek2); }
  Next peek4() { return unary(Op::peek4); }
  Next logical_not() { return produce(Value::boolean(!b().truthy())); }
  Next move() { return produce(b()); }
  Next hold() {
    const bool boolean = b().is(Type::true_) || b().is(Type::false_);
    return produce(boolean ? Value::boolean(c().raw() != 0) : c());
  }

  // Tables.

  Next length() {
    if (!is_plain_table(b())) return Next::general;
    return produce(Fixed::from_int(table().length()));
  }
  Next get_index() {
    if (!b().is(Type::table)) return Next::general;
    return produce_found(table().get(c()));
  }
  Next get_field() {
    if (!b().is(Type::table)) return Next::general;
    const Value* found = field();
    return produce_found(found != nullptr ? *found : Value::nil());
  }
  Next set_index() { return b().is(Type::table) ? replace(table().item(c())) : Next::general; }
  Next set_field() { return b().is(Type::table) ? replace(field()) : Next::general; }
  Next new_table() {
    if (pc_->b > kFewItems || pc_->c != 0) return Next::general;
    produce(Table::create(heap(), pc_->b));
    return after_allocation();
  }
  /// For the whole of a short list, such as the `({1,5,13})[i]` that picks a colour.
  Next set_items() {
    const Table made(heap(), a());
    if (pc_->b != 0 || !made.is_empty_with_room_for(pc_->count) ||
        slot(list()[pc_->count - 1]).is_nil())
      return Next::general;
    copy_list(made.extend(pc_->count));
    return advance();
  }

  // Closures.

  Next new_box() {
    const Value box(Type::box, heap().allocate_small(Layout::values, sizeof(Value)));
    heap().values(box)[0] = b();
    produce(box);
    return after_allocation();
  }
  Next get_box() { return produce(heap().values(b())[0]); }
  Next set_box() {
    heap().values(b())[0] = a();
    return advance();
  }
  Next closure() {
    const std::uint32_t size = (kFirstCapture + pc_->count) * std::uint32_t{sizeof(Value)};
    // Stored first, since a local function captures itself.
    a() = {Type::closure, heap().allocate_small(Layout::values, size)};
    Value* parts = heap().values(a());
    parts[0] = {Type::number, pc_->b};
    copy_list(parts + kFirstCapture);
    advance();
    return after_allocation();
  }
  Next varargs() { return Next::general; }

  // Jumps.

  Next if_less() { return order(b().raw() < c().raw()); }
  Next if_less_equal() { return order(b().raw() <= c().raw()); }
  Next if_equal() { return equality(b() == c()); }
  Next unless_less() { return order(b().raw() >= c().raw()); }
  Next unless_less_equal() { return order(b().raw() > c().raw()); }
  Next unless_equal() { return equality(b() != c()); }
  Next if_true() { return jump_if(b().truthy()); }
  Next unless_true() { return jump_if(!b().truthy()); }
  Next jump() { return transfer(pc_ + pc_->link); }
  Next turn() { return Next::general; }

  Next for_start() {
    const std::array range{b(), c(), slot(pc_->d)};
    if (!all_numbers(range[0], range[1], range[2])) return Next::general;
    copy_values(range.data(), range.size(), &a());
    return jump_if(!in_range(range[0].raw(), range[1].raw(), range[2].raw()));
  }
  Next for_next() {
    Value* range = &a();
    const std::int64_t counter = std::int64_t{range[0].raw()} + range[2].raw();
    if (!in_range(counter, range[1].raw(), range[2].raw())) return advance();
    range[0] = Value::number(static_cast<Raw>(counter));
    return jump();
  }
  Next for_each() {
    if (b().is_nil()) return advance();
    a() = b();
    return jump();
  }

  // Calls.

  Next return_none() { return caller().results == 0 ? transfer(vm_.leave() + 1) : Next::general; }
  Next return_one() {
    const std::uint8_t wanted = caller().results;
    if (wanted > 1 && wanted < kOpenResults) return Next::general;
    const Value result = c();
    Instruction* site = vm_.leave();
    if (wanted != 0) slot(site->a) = result;
    return transfer(site + 1) == Next::attention ? Next::attention : Next::unforwarded;
  }
  Next return_list() { return Next::general; }
  Next finish() { return Next::general; }

  Next call() { return Next::general; }
  Next call_closure() {
    const Value callee = b();
    const std::uint32_t base = vm_.state_.top;
    if (!callee.is(Type::closure) || vm_.state_.depth >= kDeepestCalls ||
        base + pc_->count >= kStackLimit || muted()) {
      return Next::general;
    }
    if constexpr (kTraced) vm_.tracing_.entered = callee;
    copy_list(&vm_.stack_[base]);
    vm_.state_.top = base + pc_->count;
    return transfer(vm_.enter(callee, base, vm_.index_of(pc_)));
  }
  Next call_iterator() {
    if (!b().is(Type::iterator)) return Next::general;
    int cycles = 0;
    const Value item = vm_.next_item(b(), cycles);
    cycles_ -= cycles;
    produce(item);
    return Next::unforwarded;
  }
  Next call_builtin() { return b() == pc_->expected && !muted() ? Next::builtin : Next::general; }

  template <std::size_t kNumber>
  Next call_shortcut() {
    if constexpr (kNumber >= api::kShortcuts.size()) {
      return Next::general;
    } else {
      constexpr api::ListedShortcut kChosen = api::kShortcuts[kNumber];
      constexpr auto kIndices = std::make_index_sequence<kChosen.shortcut.arguments>();
      if constexpr (kChosen.shortcut.function != nullptr) {
        return call_function<kChosen.shortcut.function, kChosen.builtin->traits.cycles>(kIndices);
      } else if constexpr (kTraced) {
        return call_builtin();
      } else {
        return call_statement<kChosen.builtin->body.general, kChosen.builtin->traits.cycles>(
            kIndices);
      }
    }
  }

 private:
  template <bool, Forwarded>
  friend class FastPath;

  /// A list this short cannot run the heap out of memory.
  static constexpr Slot kFewItems = Heap::kSmall / sizeof(Value);

  [[nodiscard]] Value& slot(Slot index) const { return vm_.slots_[index]; }
  [[nodiscard]] Value& a() const { return slot(pc_->a); }
  [[nodiscard]] Value b() const { return kForwarded == Forwarded::b ? last() : slot(pc_->b); }
  [[nodiscard]] Value c() const { return kForwarded == Forwarded::c ? last() : slot(pc_->c); }
  [[nodiscard]] Value last() const { return Value::number(last_.raw); }
  [[nodiscard]] const Slot* list() const { return vm_.lists_ + pc_->link; }
  [[nodiscard]] Heap& heap() const { return vm_.heap_; }
  [[nodiscard]] Memory& memory() const { return vm_.hardware.memory; }
  [[nodiscard]] Table table() const { return {heap(), b()}; }
  [[nodiscard]] const Instruction& caller() const {
    return vm_.code_[vm_.frames_[vm_.state_.depth - 1].site];
  }
  [[nodiscard]] bool muted() const { return kTraced && vm_.muted(pc_); }
  [[nodiscard]] bool is_plain_table(Value value) const {
    return value.is(Type::table) && heap().table(value).metatable.is_nil();
  }

  Next advance() {
    ++pc_;
    return Next::instruction;
  }
  Next produce(Value result) {
    a() = result;
    return advance();
  }
  Next produce(Fixed result) {
    last_ = result;
    return produce(Value::number(result.raw));
  }
  [[nodiscard]] Next after_allocation() const {
    return heap().wants_collection() ? Next::attention : Next::instruction;
  }
  void charge_system(int cycles) {
    cycles_ -= cycles;
    vm_.hardware.clock.count_system(cycles);
  }
  Next unless_overdue(int left) {
    if (left > 0) [[likely]] {
      return Next::instruction;
    }
    vm_.state_.pause = Pause::budget;
    return Next::attention;
  }
  Next transfer(Instruction* target) {
    const int left = cycles_ - pc_[1].cycles_before;
    pc_ = target;
    cycles_ = left + target->cycles_before;
    return unless_overdue(left);
  }
  Next jump_if(bool taken) { return taken ? jump() : advance(); }
  Next order(bool taken) { return all_numbers(b(), c()) ? jump_if(taken) : Next::general; }
  Next equality(bool taken) {
    return b().is(Type::table) && !is_plain_table(b()) ? Next::general : jump_if(taken);
  }

  Next arithmetic(Op op) {
    if (!all_numbers(b(), c())) [[unlikely]] {
      return Next::general;
    }
    return produce(calculate(op, {b().raw()}, {c().raw()}, memory()));
  }
  Next unary(Op op) {
    return b().is_number() ? produce(calculate(op, {b().raw()}, {}, memory())) : Next::general;
  }

  [[nodiscard]] Value* field() const {
    const Table fields = table();
    Entry* node = &fields.nodes()[pc_->e & fields.node_mask()];
    if (node->key != pc_->expected) [[unlikely]] {
      node = fields.node(pc_->expected);
      if (node == nullptr) return nullptr;
      pc_->e = static_cast<std::uint16_t>(node - fields.nodes());
    }
    return &node->value;
  }
  Next produce_found(Value found) {
    return found.is_nil() && !is_plain_table(b()) ? Next::general : produce(found);
  }
  Next replace(Value* place) {
    if (place == nullptr || place->is_nil() || a().is_nil()) return Next::general;
    *place = a();
    return advance();
  }

  void copy_list(Value* to) const {
    const Slot* from = list();
    for (int index = 0, count = pc_->count; index < count; ++index) to[index] = slot(from[index]);
  }

  [[nodiscard]] Value listed(std::size_t index) const {
    return index == 0 ? c() : slot(index == 1 ? pc_->d : index == 2 ? pc_->e : list()[index]);
  }
  template <std::size_t... kIndex>
  [[nodiscard]] bool calls_as_expected() const {
    return b() == pc_->expected && !muted() && all_numbers(Value::number(0), listed(kIndex)...);
  }

  template <Shortcut::Function kFunction, int kCycles, std::size_t... kIndex>
  DEMOSCOPE_INLINE Next call_function(std::index_sequence<kIndex...> /*indices*/) {
    if (!calls_as_expected<kIndex...>()) [[unlikely]] {
      return call_builtin();
    }
    const std::array<Fixed, sizeof...(kIndex)> numbers{Fixed{listed(kIndex).raw()}...};
    charge_system(kCycles);
    return produce(kFunction(vm_.hardware, numbers.data()));
  }

  template <Body::General kBody, int kCycles, std::size_t... kIndex>
  DEMOSCOPE_INLINE Next call_statement(std::index_sequence<kIndex...> /*indices*/) {
    if (!calls_as_expected<kIndex...>()) [[unlikely]] {
      return call_builtin();
    }
    const Work work = run_statement<kBody, kCycles>(vm_, Fixed{listed(kIndex).raw()}...);
    charge_system(work.cycles);
    advance();
    if (work.step) ++vm_.state_.steps;
    return looks_at_budget(work) ? unless_overdue(cycles_ - pc_->cycles_before) : Next::instruction;
  }

  Vm& vm_;
  Instruction* pc_ = nullptr;
  /// The cycles left, plus `pc_->cycles_before`, so that it changes only when control jumps.
  int cycles_ = 0;
  Fixed last_;  ///< What is forwarded.
};

}  // namespace demoscope::pico8::lua
