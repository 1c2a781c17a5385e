#include <algorithm>

#include "pico8/why/recorder.hpp"

namespace demoscope::pico8::why {

NoteId Recorder::stored_in(Value object, Value key, Value value) {
  const Location location = Location::field(vm_->heap(), object, key);
  if (const NoteId known = record_.find(location)) return known;
  // A key that is absent may never have been stored to, and a new object has no earlier stores.
  if (value.is_nil() && !key.is(lua::Type::box)) return kNoNote;
  if (location.owner > record_.serial) return note(Deed::given, value);
  return source(record_.fields[location], location, value);
}

void Recorder::store_in(Value object, Value key, NoteId note) {
  record_.fields[Location::field(vm_->heap(), object, key)] = note;
}

/// A read of the table that is the first operand.
NoteId Recorder::element(Value key, NoteId key_note, Value value) {
  if (key_note == kNoNote) key_note = note(Deed::given, key);
  return note(Deed::element, value, {taken_[0], key_note, stored_in(holder_, key, value)});
}

void Recorder::get(const lua::Instruction& code) {
  const Value value = vm_->slot(code.a);
  if (!values_[0].is(lua::Type::table)) {
    shadow(code.a) = result(0, value);
    return;
  }
  holder_ = holder_of(*vm_, values_[0], values_[1], lua::Metamethod::index);
  shadow(code.a) =
      bytecode_.origins[begun_].names_global()
          ? note(Deed::variable, value, {stored_in(holder_, values_[1], value)}, kWhole)
          : element(values_[1], taken_[1], value);
}

void Recorder::set() {
  NoteId stored = taken_[2];
  const lua::Origin& origin = bytecode_.origins[begun_];
  // A compound assignment's operation is its store too.
  const bool compound = bytecode_.code[begun_ - 1].op < lua::Op::negate &&
                        bytecode_.origins[begun_ - 1].span == origin.span;
  if (!origin.names_global() && !compound) {
    const bool by_name = bytecode_.code[begun_].op == lua::Op::set_field;
    stored = note(Deed::assigned, values_[2],
                  std::span(scratch_ = {taken_[2], taken_[1]}).first(by_name ? 1 : 2));
  }
  store_in(holder_, values_[1], stored);
}

void Recorder::set_items(const lua::Instruction& code) {
  for (int index = code.b; const NoteId item : taken_) {
    store_in(vm_->slot(code.a), Value::whole(++index), item);
  }
}

// Built-ins.

int Recorder::whole_argument(std::size_t position, int usual) const {
  const std::optional<Fixed> number = vm_->to_number(argument(position));
  return number ? number->to_int() : usual;
}

void Recorder::begin_call(Value callee) {
  native_.callee = callee;
  native_.flow = flow_of(callee);
  if (!callee.is(lua::Type::native)) return;
  native_.serial = vm_->heap().serial();
  state_.clear();
  if (native_.flow == Flow::line && (taken_.size() == 2 || taken_.size() == 3) &&
      vm_->hardware.memory.ram[at::kLineForgotten] == 0) {
    fetch_state(at::kLineEnd, kWordMask);
    fetch_state(at::kLineEnd + 2, kWordMask);
  }
  if (native_.flow == Flow::text && taken_.size() < 3) {
    fetch_state(at::kCursor);
    fetch_state(at::kCursor + 1);
  }
  if (vm_->builtin(callee).effects.step && !vm_->builtin(callee).passes_control()) {
    for (std::size_t position = 0; position < values_.size(); ++position) {
      if (values_[position].is(lua::Type::table)) take_contents(position);
    }
  }
  if (!changes_table(native_.flow) || !argument(0).is(lua::Type::table)) return;
  const std::span<const Value> items = lua::Table(vm_->heap(), values_[0]).items();
  native_.length = static_cast<int>(items.size());
  native_.position = whole_argument(native_.flow == Flow::add ? 2 : 1,
                                    native_.length + (native_.flow == Flow::add ? 1 : 0));
  if (native_.flow == Flow::del) {
    native_.position =
        static_cast<int>(std::find(items.begin(), items.end(), argument(1)) - items.begin()) + 1;
  }
  if (native_.flow != Flow::rawset && native_.position >= 1 && native_.position <= native_.length) {
    native_.item =
        stored_in(values_[0], Value::whole(native_.position), items[native_.position - 1]);
  }
}

void Recorder::take_contents(std::size_t position) {
  constexpr std::size_t kMostValues = 64;
  const Value value = values_[position];
  const lua::Table table(vm_->heap(), value);
  scratch_ = {taken_[position]};
  palette_items_.fill(kNoNote);
  int work = 0;
  for (auto entry = table.next(Value::nil(), work); entry && scratch_.size() <= kMostValues;
       entry = table.next(entry->key, work)) {
    const NoteId stored = stored_in(value, entry->key, entry->value);
    scratch_.push_back(stored);
    if (entry->key.is_number()) palette_items_[Fixed{entry->key.raw()}.to_int() & 15] = stored;
  }
  taken_[position] = note(Deed::contents, value, scratch_);
}

void Recorder::finish_call(const lua::Instruction& code) {
  const NoteId moved =
      changes_table(native_.flow) && argument(0).is(lua::Type::table) ? change_table() : kNoNote;
  deliver(code, [&](std::size_t position, Value value) {
    if (moved != kNoNote && position == 0) return moved;
    const NoteId from_table = value.is_nil() ? kNoNote : table_result(position, value);
    return from_table != kNoNote ? from_table : result(position, value);
  });
}

/// Returns the note of the item that was added or removed.
NoteId Recorder::change_table() {
  const Value list = values_[0];
  const lua::Table table(vm_->heap(), list);
  if (native_.flow == Flow::rawset) {
    if (taken_.size() < 3 || table.get(values_[1]) != values_[2]) return kNoNote;
    store_in(list, values_[1], note(Deed::assigned, values_[2], {taken_[2], taken_[1]}));
    return kNoNote;
  }
  if (table.length() == native_.length) return kNoNote;
  const auto move_item = [&](int from, int to) {
    const NoteId stored = stored_in(list, Value::whole(from), table.get(to));
    store_in(list, Value::whole(to), stored != kNoNote ? stored : note(Deed::given, Value::nil()));
  };
  if (native_.flow == Flow::add) {
    for (int index = native_.length; index >= native_.position; --index)
      move_item(index, index + 1);
    const NoteId added = note(Deed::assigned, values_[1], std::span(taken_).subspan(1));
    store_in(list, Value::whole(native_.position), added);
    return added;
  }
  for (int index = native_.position; index < native_.length; ++index) move_item(index + 1, index);
  store_in(list, Value::whole(native_.length), note(Deed::operation, Value::nil(), taken_));
  const lua::Instruction& code = bytecode_.code[begun_];
  if (code.results == 0) return kNoNote;
  const NoteId key =
      taken_.size() > 1 ? taken_[1] : note(Deed::given, Value::whole(native_.position));
  return note(Deed::element, vm_->slot(code.a), {taken_[0], key, native_.item});
}

/// `kNoNote` unless the result is a value that was in a table or among the arguments.
NoteId Recorder::table_result(std::size_t position, Value value) {
  const lua::Heap& heap = vm_->heap();
  if (native_.callee.is(lua::Type::iterator)) {
    const Value* parts = heap.values(native_.callee);
    holder_ = parts[lua::kIteratorList];
    taken_ = {source(bytecode_.code[begun_].b)};
    const auto index = static_cast<int>(parts[lua::kIteratorIndex].payload()) + 1;
    return holder_.is(lua::Type::table) ? element(Value::whole(index), kNoNote, value) : kNoNote;
  }
  if (native_.flow == Flow::first && position < taken_.size()) return taken_[position];
  if (native_.flow == Flow::select && argument(0).is_number()) {
    const int first = whole_argument(0, 1);
    const std::size_t chosen = position + (first < 0 ? std::ssize(taken_) + first : first);
    if (chosen < taken_.size()) return note(Deed::operation, value, {taken_[0], taken_[chosen]});
  }
  holder_ = argument(0);
  if (!holder_.is(lua::Type::table)) return kNoNote;
  switch (native_.flow) {
    case Flow::rawget: return taken_.size() > 1 ? element(values_[1], taken_[1], value) : kNoNote;
    case Flow::unpack:
      return element(Value::whole(whole_argument(1, 1) + static_cast<int>(position)),
                     argument(1).is_nil() ? kNoNote : taken_[1], value);
    case Flow::next:
      // A key does not follow from the last in any way that a reader needs.
      return position == 0 ? note(Deed::operation, value, {taken_[0]})
                           : element(vm_->slot(bytecode_.code[begun_].a), kNoNote, value);
    case Flow::pick: {
      const std::span<const Value> items = lua::Table(vm_->heap(), holder_).items();
      const auto index =
          static_cast<int>(std::find(items.begin(), items.end(), value) - items.begin());
      return element(Value::whole(index + 1), kNoNote, value);
    }
    default: return kNoNote;
  }
}

/// A result that follows from the operands, and from any memory that was read.
NoteId Recorder::result(std::size_t position, Value value) {
  if (!reads_.empty() && native_.call == kNoNote) {
    // `peek` may read more than the instruction takes, and then gives as many as it was asked for.
    const bool counted =
        taken_.size() == 2 && native_.callee.is(lua::Type::native) &&
        vm_->builtin(native_.callee).parameters.begin()->role == lua::Role::address;
    const std::size_t each = reads_.size() / (counted ? std::max(whole_argument(1, 1), 1) : 1);
    scratch_ = taken_;
    for (std::size_t read = position * each; read < std::min((position + 1) * each, reads_.size());
         ++read) {
      scratch_.push_back(reads_[read]);
    }
    return note(Deed::load, value, scratch_, mark());
  }
  const NoteId made = note(Deed::operation, value, taken_, mark());
  if (value.is(lua::Type::table) && serial_of(vm_->heap(), value) > native_.serial) {
    store_in(value, kEveryKey, made);
    for (int index = 0; native_.flow == Flow::pack && index < std::ssize(taken_); ++index) {
      store_in(value, Value::whole(index + 1), taken_[index]);
    }
  }
  return made;
}

}  // namespace demoscope::pico8::why
