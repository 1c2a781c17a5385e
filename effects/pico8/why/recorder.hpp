// Follows one frame and fills in its `Record`. It works nothing out: it reads each value from the
// machine, and only keeps track of which note each place's value came from.
//
// `recorder.cpp` has the instructions, `recorder_tables.cpp` the tables and their built-ins, and
// `recorder_memory.cpp` what goes through memory.
#pragma once

#include <array>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "pico8/why/flow.hpp"
#include "pico8/why/record.hpp"

namespace demoscope::pico8::why {

class Recorder final : public Observer, public lua::Follower {
 public:
  explicit Recorder(Record& record);

  void on_begin(const lua::Vm& vm, std::uint32_t instruction) override;
  void on_enter(const lua::Vm& vm, Value closure) override;
  void on_done(const lua::Vm& vm, std::uint32_t done, std::uint32_t next) override;
  void on_read(Cell cell) override;
  void on_write(const Write& write) override;
  void on_step(const Step& step, const Machine& machine) override;

  /// Before the replay, with the machine that will run it.
  void attach(const lua::Vm& vm);

 private:
  using Notes = std::initializer_list<NoteId>;

  /// What is known of the built-in that is running.
  struct NativeCall {
    Value callee = Value::nil();
    Flow flow = Flow::plain;
    std::uint32_t serial = std::numeric_limits<std::uint32_t>::max();  ///< Of the latest object.
    /// The list that it may change: its length, the place of the change, and the item that is
    /// there.
    int length = 0;
    int position = 0;
    NoteId item = kNoNote;
    NoteId call = kNoNote;
    NoteId drawing = kNoNote;
    NoteId texel = kNoNote;
    NoteId tile = kNoNote;
    std::size_t writes = 0;
    std::uint16_t colours = 0;
  };
  struct PendingStore {
    Cell cell;
    NoteId note = kNoNote;
  };

  // recorder.cpp
  DEMOSCOPE_INLINE NoteId note(Deed deed, Value value, std::span<const NoteId> from,
                               std::uint16_t which = 0) {
    return record_.journal.add(*vm_, deed, shown_, which, value, from);
  }
  DEMOSCOPE_INLINE NoteId note(Deed deed, Value value, Notes from = {}, std::uint16_t which = 0) {
    return note(deed, value, std::span(from), which);
  }
  void show(std::uint32_t instruction);
  void find_activation();
  NoteId& shadow(int slot) {
    return slot < first_local_ ? record_.fixed[slot] : activation_->slots[slot - frame_first_];
  }
  NoteId source(lua::Slot slot) {
    const NoteId known = shadow(slot);
    return known != kNoNote ? known : first_source(slot);
  }
  [[gnu::noinline]] NoteId first_source(lua::Slot slot);
  NoteId source(NoteId& known, const Location& location, Value value);
  [[nodiscard]] Location in_activation(Location::Home home, std::size_t number) const;
  void take_operands(std::uint32_t instruction);
  void take(NoteId note, Value value);
  void complete(const lua::Instruction& code, std::uint32_t next);
  void give_varargs(const lua::Instruction& code);
  void come_back(std::uint32_t done);
  /// `make(position, value)` gives the note of each result that the instruction takes.
  template <typename Make>
  void deliver(const lua::Instruction& code, Make make);
  void join(std::uint32_t done, std::uint32_t next);
  void come_under_condition(std::uint32_t instruction);
  void test(std::uint32_t done, std::uint32_t next);

  // recorder_tables.cpp
  NoteId stored_in(Value object, Value key, Value value);
  void store_in(Value object, Value key, NoteId note);
  NoteId element(Value key, NoteId key_note, Value value);
  void get(const lua::Instruction& code);
  void set();
  void set_items(const lua::Instruction& code);
  void begin_call(Value callee);
  void take_contents(std::size_t position);
  void finish_call(const lua::Instruction& code);
  NoteId change_table();
  NoteId result(std::size_t position, Value value);
  NoteId table_result(std::size_t position, Value value);
  [[nodiscard]] Value argument(std::size_t position) const {
    return position < values_.size() ? values_[position] : Value::nil();
  }
  [[nodiscard]] int whole_argument(std::size_t position, int usual) const;
  [[nodiscard]] std::uint16_t mark() const {
    return native_mark(native_.callee, argument(0).is(lua::Type::table));
  }

  // recorder_memory.cpp
  NoteId fetch(Address address, std::uint16_t mask, Value value);
  void fetch_state(Address address, std::uint16_t mask = 0xff);
  NoteId call_note();
  NoteId drawing_note();
  NoteId store_note(const Write& write);
  void store(Cell cell, NoteId note);
  void store_pending();

  Record& record_;
  const lua::Bytecode& bytecode_;
  const lua::Vm* vm_ = nullptr;
  int first_local_;
  /// For each instruction, the `and`s and `or`s that end there, innermost first.
  std::vector<std::vector<const lua::Term*>> choices_;

  // The innermost call.
  Activation* activation_ = nullptr;
  int frame_first_ = 0;
  std::uint32_t depth_ = 0;
  Location place_;

  // The instruction that is running.
  bool running_ = false;
  std::uint32_t begun_ = 0;
  std::uint32_t shown_ = 0;  ///< The cart's own instruction that answers for it.
  std::vector<NoteId> taken_;
  std::vector<Value> values_;
  Value holder_ = Value::nil();
  NativeCall native_;
  /// Copied over it at each instruction. A temporary would be read back before its stores landed.
  const NativeCall no_call_{};
  std::vector<NoteId> reads_;
  std::vector<NoteId> state_;
  std::array<NoteId, 16> palette_items_{};
  /// A copy reads all its sources as they were before it.
  std::vector<PendingStore> pending_;
  std::vector<std::optional<std::uint8_t>> overwritten_;  ///< By address.
  std::vector<NoteId> scratch_;
  NoteId host_ = kNoNote;
};

template <typename Make>
void Recorder::deliver(const lua::Instruction& code, Make make) {
  const SlotRange slots = written_slots(code);
  for (int slot = slots.first; slot < slots.end; ++slot) {
    const NoteId made =
        make(static_cast<std::size_t>(slot - slots.first), vm_->slot(static_cast<lua::Slot>(slot)));
    shadow(slot) = made;
  }
  if (code.results < lua::kOpenResults) return;
  record_.surplus.clear();
  for (std::size_t position = 1; const Value value : vm_->surplus_values()) {
    record_.surplus.push_back(make(position++, value));
  }
}

}  // namespace demoscope::pico8::why
