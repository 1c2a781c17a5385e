#include "pico8/why/recorder.hpp"

#include <algorithm>
#include <utility>

#include "pico8/vm/frames.hpp"

namespace demoscope::pico8::why {
namespace {

using lua::Op;

/// A function may go on calling itself in its tail for ever.
constexpr std::size_t kMostTailCalls = 64;

bool is_test(Op op) { return op >= Op::if_less && op <= Op::turn; }

}  // namespace

Recorder::Recorder(Record& record)
    : record_(record),
      bytecode_(record.bytecode),
      first_local_(bytecode_.functions[0].frame.first),
      choices_(bytecode_.code.size() + 1) {
  for (const lua::Term& term : bytecode_.terms) {
    if (term.kind == lua::TermKind::choice) choices_[term.end].push_back(&term);
  }
  for (std::vector<const lua::Term*>& ending : choices_) {
    std::sort(ending.begin(), ending.end(),
              [](const lua::Term* a, const lua::Term* b) { return a->first > b->first; });
  }
}

void Recorder::attach(const lua::Vm& vm) {
  vm_ = &vm;
  record_.serial = vm.heap().serial();
  record_.restarts = vm.restarts();
}

// Places.

void Recorder::show(std::uint32_t instruction) {
  const bool own = !bytecode_.origins[instruction].span.empty();
  shown_ = own ? instruction : vm_->answering_for(instruction);
}

void Recorder::find_activation() {
  depth_ = vm_->depth();
  const auto [coroutine, depth] = vm_->place_in_coroutine();
  place_ = {.function = depth_ > 0 ? vm_->function() : std::uint16_t{0},
            .owner = coroutine.is_nil() ? 0 : serial_of(vm_->heap(), coroutine),
            .depth = depth};
  std::vector<Activation>& calls = record_.calls[place_.owner];
  if (calls.size() <= depth) calls.resize(depth + 1);
  activation_ = &calls[depth];
  // A coroutine whose function is a built-in has no frame.
  const lua::FrameLayout frame =
      depth > 0 ? bytecode_.functions[place_.function].frame : lua::FrameLayout{};
  frame_first_ = frame.first;
  if (activation_->slots.size() < frame.size) activation_->slots.resize(frame.size);
}

Location Recorder::in_activation(Location::Home home, std::size_t number) const {
  Location location = place_.with_key(Location::numbered(home, number).key);
  location.home = home;
  return location;
}

NoteId Recorder::source(NoteId& known, const Location& location, Value value) {
  if (known == kNoNote) known = note(Deed::earlier, value, location.words());
  return known;
}

NoteId Recorder::first_source(lua::Slot slot) {
  NoteId& known = shadow(slot);
  if (slot < bytecode_.first_variable) return known = note(Deed::given, vm_->slot(slot));
  return source(known,
                slot < first_local_ ? Location::numbered(Location::Home::fixed, slot)
                                    : in_activation(Location::Home::local, slot),
                vm_->slot(slot));
}

// Before an instruction.

void Recorder::take(NoteId note, Value value) {
  taken_.push_back(note);
  values_.push_back(value);
}

DEMOSCOPE_FLATTEN void Recorder::take_operands(std::uint32_t instruction) {
  const std::span<const lua::Operand> operands = bytecode_.operands_of(instruction);
  const int surplus = vm_->surplus();
  for (std::uint16_t which = 0;
       const lua::Operand& operand : operands.first(operands.size() - (surplus < 0 ? 1 : 0))) {
    const Value value = vm_->slot(operand.slot);
    switch (operand.reading) {
      case lua::Reading::nothing: take(source(operand.slot), value); break;
      case lua::Reading::literal: take(note(Deed::literal, value, {}, which), value); break;
      case lua::Reading::held: take(note(Deed::held, value, {}, which), value); break;
      case lua::Reading::variable:
        take(note(Deed::variable, value, {source(operand.slot)}, which), value);
    }
    ++which;
  }
  if (surplus <= 0) return;
  record_.surplus.resize(surplus);
  for (std::size_t position = 0; const Value value : vm_->surplus_values()) {
    const Location location = Location::numbered(Location::Home::surplus, position);
    take(source(record_.surplus[position++], location, value), value);
  }
}

void Recorder::come_under_condition(std::uint32_t instruction) {
  const std::vector<NoteId>& conditions = activation_->conditions;
  const std::uint32_t guards = bytecode_.origins[instruction].guards;
  record_.journal.set_condition(guards < conditions.size() ? conditions[guards] : kNoNote);
}

void Recorder::on_begin(const lua::Vm& vm, std::uint32_t instruction) {
  if (activation_ == nullptr) find_activation();
  running_ = true;
  begun_ = instruction;
  taken_.clear();
  values_.clear();
  reads_.clear();
  native_ = no_call_;
  const lua::Instruction& code = bytecode_.code[instruction];
  if (is_test(code.op) && bytecode_.origins[instruction].condition == 0) return;
  come_under_condition(instruction);
  show(instruction);
  take_operands(instruction);
  if (code.op == Op::call) begin_call(vm.slot(code.b));
  if (code.op == Op::get_box) holder_ = vm.slot(code.b);
  if ((code.op == Op::set_index || code.op == Op::set_field) && values_[0].is(lua::Type::table)) {
    holder_ = holder_of(vm, values_[0], values_[1], lua::Metamethod::new_index);
  }
}

// After it.

void Recorder::on_enter(const lua::Vm& vm, Value closure) {
  running_ = false;
  const bool in_tail = vm.depth() == depth_;
  find_activation();
  Activation& call = *activation_;
  call.lefts.clear();
  call.tested.clear();
  call.conditions.assign(1, record_.journal.condition());
  if (!in_tail) call.tail_calls.clear();
  if (in_tail && call.tail_calls.size() < kMostTailCalls) call.tail_calls.push_back(begun_);

  // What a metamethod or `coresume` adds to the arguments, or takes from them, is at the front.
  const std::span<const Value> arguments = vm.arguments();
  const lua::FrameLayout frame = bytecode_.functions[place_.function].frame;
  call.arguments.clear();
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    const std::size_t from_end = arguments.size() - position;
    call.arguments.push_back(from_end <= taken_.size() ? taken_[taken_.size() - from_end]
                                                       : note(Deed::given, arguments[position]));
  }
  for (std::size_t position = 0; position < frame.parameters; ++position) {
    call.slots[position] =
        position < arguments.size() ? call.arguments[position] : note(Deed::given, Value::nil());
  }
  for (std::size_t index = 0; index < frame.captures; ++index) {
    const Value captured = vm.heap().values(closure)[lua::kFirstCapture + index];
    call.slots[frame.parameters + index] = stored_in(closure, capture_key(index), captured);
  }
}

void Recorder::on_done(const lua::Vm& vm, std::uint32_t done, std::uint32_t next) {
  running_ = false;
  store_pending();
  if (vm.depth() != depth_) {
    come_back(done);
  } else {
    complete(bytecode_.code[done], next);
  }
  if (bytecode_.origins[done].condition != 0) test(done, next);
  if (!choices_[next].empty()) join(done, next);
}

void Recorder::test(std::uint32_t done, std::uint32_t next) {
  const lua::Instruction& code = bytecode_.code[done];
  const lua::Origin& origin = bytecode_.origins[done];
  std::vector<NoteId>& tested = activation_->tested;
  if (code.op == Op::if_true || code.op == Op::unless_true) tested.push_back(taken_[0]);
  // Where both ways lead to the same place, there is no telling which was taken.
  if (code.op < Op::if_true && code.link != 1) {
    const bool truth = (next != done + 1) == origin.jumps_if_true;
    tested.push_back(note(Deed::operation, Value::boolean(truth), taken_));
  }
  const std::uint32_t end = bytecode_.conditions[origin.condition - 1].end;
  if (next < end) return;
  activation_->conditions.resize(origin.guards + 1);
  activation_->conditions.push_back(note(Deed::condition, Value::boolean(next == end), tested));
  tested.clear();
}

void Recorder::complete(const lua::Instruction& code, std::uint32_t next) {
  const Value value = vm_->slot(code.a);
  const bool in_source = shown_ == begun_;
  switch (code.op) {
    case Op::move:
      // The one that gives a comparison's value has both its sides.
      shadow(code.a) = taken_.size() == 1 ? taken_[0] : note(Deed::operation, value, taken_);
      return;
    case Op::hold: shadow(code.a) = note(Deed::held, value); return;
    case Op::for_each: shadow(code.a) = taken_[0]; return;
    case Op::get_index:
    case Op::get_field: return get(code);
    case Op::set_index:
    case Op::set_field: return set();
    case Op::set_items: return set_items(code);
    case Op::new_table: shadow(code.a) = note(Deed::creation, value); return;
    case Op::new_box: return store_in(value, kBoxed, taken_[0]);
    case Op::set_box: return store_in(vm_->slot(code.b), kBoxed, taken_[0]);
    case Op::get_box: {
      const NoteId boxed = stored_in(holder_, kBoxed, value);
      shadow(code.a) = in_source ? note(Deed::variable, value, {boxed}, kWhole) : boxed;
      return;
    }
    case Op::closure:
      shadow(code.a) = note(Deed::creation, value);
      for (std::size_t index = 0; index < taken_.size(); ++index) {
        store_in(value, capture_key(index), taken_[index]);
      }
      return;
    case Op::varargs: return give_varargs(code);
    case Op::for_start:
      // The limit's slot keeps the note of the start, since the limit is no cause of the counter.
      shadow(code.a + 1) = taken_[0];
      shadow(code.a + 2) = taken_[2];
      [[fallthrough]];
    case Op::for_next:
      shadow(code.a) = note(
          Deed::counter, value,
          {source(static_cast<lua::Slot>(code.a + 1)), source(static_cast<lua::Slot>(code.a + 2))});
      return;
    case Op::if_true:
    case Op::unless_true: {
      const auto& ending = choices_[begun_ + code.link];
      const bool chooses = std::any_of(ending.begin(), ending.end(), [&](const lua::Term* term) {
        return term->first == begun_;
      });
      if (chooses && next == begun_ + 1) activation_->lefts.push_back({begun_, source(code.b)});
      return;
    }
    case Op::call: return finish_call(code);
    default:
      if (code.op < Op::move) shadow(code.a) = result(0, value);
  }
}

void Recorder::give_varargs(const lua::Instruction& code) {
  const std::size_t named = bytecode_.functions[place_.function].frame.parameters;
  const std::size_t count = vm_->arguments().size();
  activation_->arguments.resize(count);
  deliver(code, [&](std::size_t position, Value value) {
    const std::size_t index = named + position;
    const NoteId given = index < count ? source(activation_->arguments[index],
                                                in_activation(Location::Home::vararg, index), value)
                                       : note(Deed::given, value);
    return shown_ == begun_ ? note(Deed::variable, value, {given}, kWhole) : given;
  });
}

/// After a return, a failure, or a switch of coroutine.
void Recorder::come_back(std::uint32_t done) {
  const bool returned = lua::is_return(bytecode_.code[begun_].op);
  const bool switched =
      native_.callee.is(lua::Type::native) && vm_->builtin(native_.callee).passes_control();
  if (!returned && !switched) taken_.clear();
  if (returned) {
    const std::vector<std::uint32_t>& tail_calls = activation_->tail_calls;
    for (auto call = tail_calls.rbegin(); call != tail_calls.rend(); ++call) {
      if (bytecode_.origins[shown_ = *call].span.empty()) continue;
      for (std::size_t position = 0; position < taken_.size(); ++position) {
        taken_[position] = note(Deed::operation, values_[position], {taken_[position]});
      }
    }
  }
  const bool deeper = vm_->depth() > depth_;
  const std::uint32_t left = place_.owner;
  find_activation();
  // `yield` gives what follows the coroutine, and `coresume` gives its success first.
  if (deeper && !taken_.empty()) taken_.erase(taken_.begin());
  if (!deeper && place_.owner != left) taken_.insert(taken_.begin(), kNoNote);

  show(done);
  come_under_condition(done);
  deliver(bytecode_.code[done], [&](std::size_t position, Value value) {
    const NoteId given = position < taken_.size() ? taken_[position] : kNoNote;
    if (given == kNoNote) return note(Deed::operation, value);
    return shown_ == done ? note(Deed::operation, value, {given}) : given;
  });
}

void Recorder::join(std::uint32_t done, std::uint32_t next) {
  std::vector<Activation::Left>& lefts = activation_->lefts;
  for (const lua::Term* term : choices_[next]) {
    if (!term->ends(done, next)) continue;
    scratch_.clear();
    if (!lefts.empty() && lefts.back().test == term->first) {
      scratch_.push_back(lefts.back().note);
      lefts.pop_back();
    }
    scratch_.push_back(source(term->slot));
    shown_ = term->first;
    shadow(term->slot) = note(Deed::operation, vm_->slot(term->slot), scratch_);
  }
}

}  // namespace demoscope::pico8::why
