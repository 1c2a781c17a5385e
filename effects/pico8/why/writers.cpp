#include "pico8/why/writers.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "pico8/why/flow.hpp"

namespace demoscope::pico8::why {
namespace {

bool moves_new_table(const lua::Bytecode& bytecode, std::uint32_t instruction) {
  const lua::Instruction& move = bytecode.code[instruction];
  const lua::Instruction& last = bytecode.code[instruction - 1];
  if (move.op != lua::Op::move) return false;
  if (last.op == lua::Op::new_table || last.op == lua::Op::set_items) return last.a == move.b;
  return bytecode.origins[instruction - 1].builds_table && last.b == move.b;
}

bool mentions(const lua::Bytecode& bytecode, std::string_view name) {
  return std::find(bytecode.strings.begin(), bytecode.strings.end(), name) !=
             bytecode.strings.end() ||
         std::any_of(bytecode.predefined.begin(), bytecode.predefined.end(),
                     [&](const lua::NamedSlot& each) { return each.name == name; });
}

}  // namespace

Writers::Writers(const lua::Vm& vm)
    : serial_(vm.heap().serial()),
      reachable_(vm.bytecode().code.size()),
      finishing_(reachable_.size()),
      escaping_(vm.bytecode().slot_count),
      written_(vm.bytecode().slot_count),
      callable_(vm.bytecode().functions.size()) {
  const lua::Bytecode& bytecode = vm.bytecode();
  for (std::uint32_t instruction = 0; instruction < bytecode.code.size(); ++instruction) {
    const lua::Op op = bytecode.code[instruction].op;
    if (op == lua::Op::if_true || op == lua::Op::unless_true) continue;
    for (const lua::Operand& each : bytecode.operands_of(instruction)) escaping_[each.slot] = true;
  }
  follow_code(vm);
  note_table_stores(vm);
}

void Writers::write(SlotRange slots) {
  for (int slot = slots.first; slot < slots.end; ++slot) written_[slot] = true;
}

/// A function can be called from anywhere, unless it goes straight into a slot that is only called.
void Writers::follow_code(const lua::Vm& vm) {
  using lua::Op;
  const lua::Bytecode& bytecode = vm.bytecode();
  std::vector<std::uint32_t> due;
  const auto may_call = [&](std::size_t function) {
    if (callable_[function]) return;
    callable_[function] = true;
    write(entry_slots(bytecode.functions[function]));
    due.push_back(bytecode.functions[function].entry);
  };
  const auto may_finish = [&](std::uint32_t instruction) {
    const lua::Instruction& code = bytecode.code[instruction];
    finishing_[instruction] = true;
    write(written_slots(code));
    if (code.op >= Op::if_less && code.op <= Op::for_each) due.push_back(instruction + code.link);
    if (code.op != Op::jump && code.op != Op::finish && !lua::is_return(code.op)) {
      due.push_back(instruction + 1);
    }
  };

  std::multimap<lua::Slot, std::size_t> named;
  for (const lua::Instruction& code : bytecode.code) {
    if (code.op == Op::closure)
      escaping_[code.a] ? may_call(code.b) : void(named.emplace(code.a, code.b));
  }
  due.push_back(vm.next_instruction());
  for (const std::uint32_t site : vm.waiting_instructions()) may_finish(site);
  while (!due.empty()) {
    const std::uint32_t instruction = due.back();
    due.pop_back();
    if (reachable_[instruction]) continue;
    reachable_[instruction] = true;
    may_finish(instruction);
    const lua::Instruction& code = bytecode.code[instruction];
    if (code.op != Op::call) continue;
    for (auto [each, end] = named.equal_range(code.b); each != end; ++each) may_call(each->second);
  }
}

std::optional<Value> Writers::constant(const lua::Vm& vm, lua::Slot slot) const {
  // Any other function's slots change as its calls come and go.
  const lua::FrameLayout top_level = vm.bytecode().functions[lua::kCartFunction].frame;
  if (slot >= top_level.first + top_level.size || written_[slot]) return std::nullopt;
  return vm.slot(slot);
}

bool Writers::gets_only_new_tables(const lua::Vm& vm, lua::Slot slot,
                                   std::uint32_t instruction) const {
  const lua::Bytecode& bytecode = vm.bytecode();
  std::uint32_t begin = 1;
  auto end = static_cast<std::uint32_t>(bytecode.code.size());
  if (slot >= bytecode.functions[0].frame.first) {
    const auto function =
        std::find_if(bytecode.functions.rbegin(), bytecode.functions.rend(),
                     [&](const lua::FunctionCode& each) { return each.entry <= instruction; });
    const auto local = std::find_if(function->locals.begin(), function->locals.end(),
                                    [&](const lua::NamedSlot& each) {
                                      return each.slot == slot && each.in_scope_at(instruction);
                                    });
    if (local == function->locals.end() || slot < entry_slots(*function).end) return false;
    // A call that is waiting may have put its locals aside.
    const std::vector<std::uint32_t> waiting = vm.waiting_instructions();
    const bool waits = std::any_of(waiting.begin(), waiting.end(),
                                   [&](std::uint32_t site) { return local->in_scope_at(site); });
    if ((waits && &*function != &bytecode.functions[lua::kCartFunction]) ||
        mentions(bytecode, "cocreate"))
      return false;
    begin = local->begin - 1;
    end = local->end;
    if (bytecode.code[begin].a != slot || !moves_new_table(bytecode, begin)) return false;
  }
  for (std::uint32_t each = begin; each < end; ++each) {
    const SlotRange slots = written_slots(bytecode.code[each]);
    const bool writes = finishing_[each] && slot >= slots.first && slot < slots.end;
    if (writes && !moves_new_table(bytecode, each)) return false;
  }
  return true;
}

void Writers::note_table_stores(const lua::Vm& vm) {
  using lua::Op;
  const lua::Bytecode& bytecode = vm.bytecode();
  const bool redirects = mentions(bytecode, "__newindex");
  const auto store_to = [&](lua::Slot slot, std::uint32_t instruction) {
    TableStore store;
    store.or_newer = !constant(vm, slot);
    if (redirects || (store.or_newer && !gets_only_new_tables(vm, slot, instruction))) return store;
    store.table = vm.slot(slot).is(lua::Type::table) ? serial_of(vm.heap(), vm.slot(slot)) : 0;
    return store;
  };
  const auto may_call = [&](Value callee, TableStore store) {
    store.only_items = flow_of(callee) != Flow::rawset;
    if (changes_table(flow_of(callee))) table_stores_.push_back(store);
  };

  bool calls_unknown = redirects;
  for (std::uint32_t instruction = 0; instruction < reachable_.size(); ++instruction) {
    const lua::Instruction& code = bytecode.code[instruction];
    if (!reachable_[instruction] || bytecode.origins[instruction].builds_table) continue;
    boxes_ |= code.op == Op::set_box;
    if (code.op == Op::set_index) table_stores_.push_back(store_to(code.b, instruction));
    if (code.op == Op::set_field) {
      const Value name = vm.slot(code.c);
      table_stores_.emplace_back(store_to(code.b, instruction)).key =
          Value(name.type(), serial_of(vm.heap(), name));
    }
    if (code.op != Op::call) continue;
    const std::optional<Value> callee = constant(vm, code.b);
    calls_unknown |= !callee;
    if (callee && changes_table(flow_of(*callee))) may_call(*callee, store_to(code.c, instruction));
  }
  if (!calls_unknown) return;
  for (const lua::NamedSlot& global : bytecode.predefined) {
    if (escaping_[global.slot] || written_[global.slot])
      may_call(lua::predefined_value(global.name), {});
  }
  if (bytecode.environment == lua::kNilSlot) return;
  for (const std::string& name : bytecode.strings) may_call(lua::predefined_value(name), {});
}

bool Writers::may_write(const Location& location) const {
  switch (location.home) {
    case Location::Home::fixed:
    case Location::Home::local: return written_[location.key.payload()];
    case Location::Home::vararg: return callable_[location.function];
    case Location::Home::surplus: return true;
    case Location::Home::field: break;
  }
  if (location.key.is(lua::Type::box)) return location.key == kBoxed && boxes_;
  return std::any_of(table_stores_.begin(), table_stores_.end(), [&](const TableStore& store) {
    return (store.table.value_or(location.owner) == location.owner ||
            (store.or_newer && location.owner > serial_)) &&
           store.key.value_or(location.key) == location.key &&
           (!store.only_items || location.key.is_number());
  });
}

}  // namespace demoscope::pico8::why
