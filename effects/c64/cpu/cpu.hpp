// The NMOS 6502, with decimal mode and the undocumented opcodes, exact on every bus cycle.
//
// It runs a whole instruction at a time and makes one call on its bus for each cycle, in the
// chip's order, so the bus keeps the clock. Everything is inlined into the caller's loop: make the
// Cpu and its bus local variables there, and their fields stay in the host's registers.
#pragma once

#include <concepts>
#include <cstdint>

#include "c64/cpu/alu.hpp"
#include "c64/cpu/opcodes.hpp"
#include "c64/cpu/registers.hpp"
#include "core/inlining.hpp"

namespace demoscope::c64 {

/// The chip only reads and writes; the five kinds of cycle tell a debugger why.
template <typename T>
concept CpuBus = requires(T bus, std::uint16_t address, std::uint8_t value, bool at_once) {
  // A read of data.
  { bus.read(address) } -> std::same_as<std::uint8_t>;
  // A read of code, or of an address whose high byte is still to be corrected.
  { bus.fetch(address) } -> std::same_as<std::uint8_t>;
  // A read of code, stack or zero page whose value is dropped.
  bus.idle(address);
  bus.write(address, value);
  // The unchanged value that a read-modify-write stores first.
  bus.rewrite(address, value);
  // Not cycles. The CPU looks for an interrupt before `cli`, `sei` and `plp` change the mask,
  bus.on_mask_change(at_once);
  // and does not look again in the extra cycle of a branch within a page.
  bus.on_short_branch();
  // An NMI that comes as another interrupt is being entered takes it over.
  { bus.vector_for(address) } -> std::same_as<std::uint16_t>;
  bus.on_jam();
};

template <CpuBus Bus>
class Cpu {
 public:
  DEMOSCOPE_INLINE Cpu(Bus& bus, const Registers& from)
      : bus_(bus),
        flags_(from.p),
        pc_(from.pc),
        a_(from.a),
        x_(from.x),
        y_(from.y),
        s_(from.s),
        jammed_(from.jammed) {}

  [[nodiscard]] DEMOSCOPE_INLINE Registers registers() const {
    return {pc_, a_, x_, y_, s_, flags_.packed(), jammed_};
  }
  [[nodiscard]] DEMOSCOPE_INLINE std::uint16_t pc() const { return pc_; }
  [[nodiscard]] DEMOSCOPE_INLINE bool masked() const { return flags_.has(kNoInterrupts); }

  /// Runs one instruction. A jam leaves the program counter on itself.
  DEMOSCOPE_INLINE void step() {
    // Only a switch is sure to become a jump table with each instruction inlined into it.
#define DEMOSCOPE_CASE(code) \
  case (code):               \
    return execute<kOpcodes[(code)].mnemonic, kOpcodes[(code)].mode>();
#define DEMOSCOPE_4_CASES(from) \
  DEMOSCOPE_CASE(from)          \
  DEMOSCOPE_CASE((from) + 1) DEMOSCOPE_CASE((from) + 2) DEMOSCOPE_CASE((from) + 3)
#define DEMOSCOPE_16_CASES(from) \
  DEMOSCOPE_4_CASES(from)        \
  DEMOSCOPE_4_CASES((from) + 4) DEMOSCOPE_4_CASES((from) + 8) DEMOSCOPE_4_CASES((from) + 12)
#define DEMOSCOPE_64_CASES(from) \
  DEMOSCOPE_16_CASES(from)       \
  DEMOSCOPE_16_CASES((from) + 16) DEMOSCOPE_16_CASES((from) + 32) DEMOSCOPE_16_CASES((from) + 48)
    switch (next_byte()) {
      DEMOSCOPE_64_CASES(0x00)
      DEMOSCOPE_64_CASES(0x40)
      DEMOSCOPE_64_CASES(0x80)
      DEMOSCOPE_64_CASES(0xc0)
    }
#undef DEMOSCOPE_64_CASES
#undef DEMOSCOPE_16_CASES
#undef DEMOSCOPE_4_CASES
#undef DEMOSCOPE_CASE
  }

  /// The seven cycles that enter an IRQ or NMI handler.
  DEMOSCOPE_INLINE void interrupt(std::uint16_t vector) {
    bus_.idle(pc_);
    bus_.idle(pc_);
    enter_handler(vector, 0);
  }

 private:
  using Byte = std::uint8_t;
  using Word = std::uint16_t;
  using enum Mnemonic;

  /// What `ane` and `lxa` mix into A. It varies between real chips; this is the usual value.
  static constexpr Byte kUnstableBits = 0xee;

  template <Mnemonic kName, Mode kMode>
  DEMOSCOPE_INLINE void execute() {
    if constexpr (kMode == Mode::relative) {
      branch(condition<kName>());
    } else if constexpr (kMode == Mode::implied) {
      bus_.idle(pc_);
      implied<kName>();
    } else if constexpr (kMode == Mode::accumulator) {
      bus_.idle(pc_);
      a_ = modify<kName>(a_);
    } else if constexpr (kMode == Mode::immediate) {
      consume<kName>(next_byte());
    } else if constexpr (kName == jsr) {
      call();
    } else if constexpr (kName == jmp) {
      pc_ = next_word();
      if constexpr (kMode == Mode::indirect) pc_ = read_pointer(pc_);
    } else if constexpr (is_one_of(kName, sha, shx, shy, tas)) {
      store_unstable<kName, kMode>();
    } else if constexpr (access_of(kName) == Access::write) {
      bus_.write(address<kMode, Access::write>(), stored<kName>());
    } else if constexpr (access_of(kName) == Access::modify) {
      const Word place = address<kMode, Access::modify>();
      const Byte value = bus_.read(place);
      bus_.rewrite(place, value);
      bus_.write(place, modify<kName>(value));
    } else {
      consume<kName>(bus_.read(address<kMode, Access::read>()));
    }
  }

  // Addressing.

  DEMOSCOPE_INLINE Byte next_byte() { return bus_.fetch(pc_++); }
  DEMOSCOPE_INLINE Word next_word() {
    const Byte low = next_byte();
    return Word(low | next_byte() << 8);
  }
  /// The second byte comes from the same page as the first.
  DEMOSCOPE_INLINE Word read_pointer(Word place) {
    const Byte low = bus_.read(place);
    return Word(low | bus_.read(in_page_of(place, place + 1)) << 8);
  }
  DEMOSCOPE_INLINE static Word in_page_of(unsigned page, unsigned offset) {
    return Word((page & 0xff00) | (offset & 0xff));
  }

  template <Mode kMode>
  [[nodiscard]] DEMOSCOPE_INLINE Byte index() const {
    return is_one_of(kMode, Mode::zero_page_y, Mode::absolute_y, Mode::indirect_y) ? y_ : x_;
  }

  template <Mode kMode>
  DEMOSCOPE_INLINE Word unindexed() {
    return kMode == Mode::indirect_y ? read_pointer(next_byte()) : next_word();
  }

  template <Mode kMode, Access kAccess>
  DEMOSCOPE_INLINE Word address() {
    if constexpr (kMode == Mode::zero_page) {
      return next_byte();
    } else if constexpr (kMode == Mode::absolute) {
      return next_word();
    } else if constexpr (is_one_of(kMode, Mode::zero_page_x, Mode::zero_page_y, Mode::indirect_x)) {
      const Byte base = next_byte();
      bus_.idle(base);
      const auto place = Byte(base + index<kMode>());
      return kMode == Mode::indirect_x ? read_pointer(place) : place;
    } else {
      // The chip reads before it has carried into the high byte. A load that needed no carry
      // keeps that read; anything else must make another.
      const Word base = unindexed<kMode>();
      const auto place = Word(base + index<kMode>());
      if (kAccess != Access::read || (base ^ place) > 0xff) bus_.fetch(in_page_of(base, place));
      return place;
    }
  }

  // Operations on memory.

  template <Mnemonic kName>
  DEMOSCOPE_INLINE void consume(Byte value) {
    switch (kName) {
      case lda: a_ = flags_.result(value); break;
      case ldx: x_ = flags_.result(value); break;
      case ldy: y_ = flags_.result(value); break;
      case ora: a_ = flags_.result(a_ | value); break;
      case and_: a_ = flags_.result(a_ & value); break;
      case eor: a_ = flags_.result(a_ ^ value); break;
      case adc: a_ = alu::add(flags_, a_, value); break;
      case sbc: a_ = alu::subtract(flags_, a_, value); break;
      case cmp: alu::compare(flags_, a_, value); break;
      case cpx: alu::compare(flags_, x_, value); break;
      case cpy: alu::compare(flags_, y_, value); break;
      case bit:
        flags_.set_apart(value, (a_ & value) != 0);
        flags_.set(kOverflow, (value & kOverflow) != 0);
        break;
      case lax: a_ = x_ = flags_.result(value); break;
      case las: a_ = x_ = s_ = flags_.result(s_ & value); break;
      case lxa: a_ = x_ = flags_.result((a_ | kUnstableBits) & value); break;
      case ane: a_ = flags_.result((a_ | kUnstableBits) & x_ & value); break;
      case alr: a_ = alu::shift_right(flags_, a_ & value, 0); break;
      case arr: a_ = alu::rotate_through_adder(flags_, a_ & value); break;
      case sbx: x_ = alu::compare(flags_, a_ & x_, value); break;
      case anc:
        a_ = flags_.result(a_ & value);
        flags_.set_carry(flags_.negative());
        break;
      default: break;
    }
  }

  template <Mnemonic kName>
  DEMOSCOPE_INLINE Byte modify(Byte value) {
    if constexpr (kName == asl) return alu::shift_left(flags_, value, 0);
    if constexpr (kName == rol) return alu::shift_left(flags_, value, flags_.carry());
    if constexpr (kName == lsr) return alu::shift_right(flags_, value, 0);
    if constexpr (kName == ror) return alu::shift_right(flags_, value, flags_.carry());
    if constexpr (kName == inc) return flags_.result(value + 1U);
    if constexpr (kName == dec) return flags_.result(value - 1U);
    if constexpr (kName == slo) return modify_and_consume<asl, ora>(value);
    if constexpr (kName == rla) return modify_and_consume<rol, and_>(value);
    if constexpr (kName == sre) return modify_and_consume<lsr, eor>(value);
    if constexpr (kName == rra) return modify_and_consume<ror, adc>(value);
    if constexpr (kName == dcp) return modify_and_consume<dec, cmp>(value);
    if constexpr (kName == isc) return modify_and_consume<inc, sbc>(value);
  }

  template <Mnemonic kFirst, Mnemonic kSecond>
  DEMOSCOPE_INLINE Byte modify_and_consume(Byte value) {
    const Byte modified = modify<kFirst>(value);
    consume<kSecond>(modified);
    return modified;
  }

  template <Mnemonic kName>
  [[nodiscard]] DEMOSCOPE_INLINE Byte stored() const {
    if constexpr (kName == sta) return a_;
    if constexpr (is_one_of(kName, stx, shx)) return x_;
    if constexpr (is_one_of(kName, sty, shy)) return y_;
    if constexpr (is_one_of(kName, sax, sha, tas)) return a_ & x_;
  }

  /// The value collides with the address's high byte inside the chip: it is masked by that byte
  /// plus one, and replaces it when the index crosses a page.
  template <Mnemonic kName, Mode kMode>
  DEMOSCOPE_INLINE void store_unstable() {
    const Word base = unindexed<kMode>();
    const auto place = Word(base + index<kMode>());
    bus_.fetch(in_page_of(base, place));
    if constexpr (kName == tas) s_ = stored<tas>();
    const auto value = Byte(stored<kName>() & ((base >> 8) + 1));
    bus_.write((base ^ place) > 0xff ? in_page_of(value << 8, place) : place, value);
  }

  // Operations on registers and the stack.

  template <Mnemonic kName>
  DEMOSCOPE_INLINE void implied() {
    switch (kName) {
      case tax: x_ = flags_.result(a_); break;
      case tay: y_ = flags_.result(a_); break;
      case txa: a_ = flags_.result(x_); break;
      case tya: a_ = flags_.result(y_); break;
      case tsx: x_ = flags_.result(s_); break;
      case txs: s_ = x_; break;
      case inx: x_ = modify<inc>(x_); break;
      case iny: y_ = modify<inc>(y_); break;
      case dex: x_ = modify<dec>(x_); break;
      case dey: y_ = modify<dec>(y_); break;
      case clc: flags_.set_carry(false); break;
      case sec: flags_.set_carry(true); break;
      case cld: flags_.set(kDecimal, false); break;
      case sed: flags_.set(kDecimal, true); break;
      case clv: flags_.set(kOverflow, false); break;
      case sei: load_flags(flags_.packed() | kNoInterrupts, false); break;
      case cli: load_flags(flags_.packed() & Byte(~kNoInterrupts), false); break;
      case pha: push(a_); break;
      case php: push(flags_.packed() | kBreak); break;
      case pla: a_ = flags_.result(first_pull()); break;
      case plp: load_flags(first_pull(), false); break;
      case rts:
        finish_pulling_pc(first_pull());
        bus_.idle(pc_++);
        break;
      case rti:
        load_flags(first_pull(), true);
        finish_pulling_pc(pull());
        break;
      case brk:
        ++pc_;
        enter_handler(kIrqVector, kBreak);
        break;
      case jam:
        --pc_;
        jammed_ = true;
        bus_.on_jam();
        break;
      default: break;
    }
  }

  DEMOSCOPE_INLINE void load_flags(Byte p, bool at_once) {
    const bool was_masked = masked();
    flags_.unpack(p);
    if (was_masked != masked()) bus_.on_mask_change(at_once);
  }

  DEMOSCOPE_INLINE void push(Byte value) { bus_.write(kStackPage | s_--, value); }
  DEMOSCOPE_INLINE Byte pull() { return bus_.read(kStackPage | ++s_); }
  DEMOSCOPE_INLINE Byte first_pull() {
    bus_.idle(kStackPage | s_);
    return pull();
  }
  DEMOSCOPE_INLINE void push_pc() {
    push(Byte(pc_ >> 8));
    push(Byte(pc_));
  }
  DEMOSCOPE_INLINE void finish_pulling_pc(Byte low) { pc_ = Word(low | pull() << 8); }

  // Jumps.

  template <Mnemonic kName>
  [[nodiscard]] DEMOSCOPE_INLINE bool condition() const {
    if constexpr (is_one_of(kName, bmi, bpl)) return flags_.negative() == (kName == bmi);
    if constexpr (is_one_of(kName, beq, bne)) return flags_.zero() == (kName == beq);
    if constexpr (is_one_of(kName, bcs, bcc)) return (flags_.carry() != 0) == (kName == bcs);
    if constexpr (is_one_of(kName, bvs, bvc)) return flags_.has(kOverflow) == (kName == bvs);
  }

  DEMOSCOPE_INLINE void branch(bool taken) {
    const auto offset = std::int8_t(next_byte());
    if (!taken) return;
    bus_.idle(pc_);
    const auto target = Word(pc_ + offset);
    (target ^ pc_) > 0xff ? bus_.idle(in_page_of(pc_, target)) : bus_.on_short_branch();
    pc_ = target;
  }

  /// The target's high byte is read last, after the pushes, which may have overwritten it.
  DEMOSCOPE_INLINE void call() {
    const Byte low = next_byte();
    bus_.idle(kStackPage | s_);
    push_pc();
    pc_ = Word(low | bus_.fetch(pc_) << 8);
  }

  DEMOSCOPE_INLINE void enter_handler(Word vector, Byte break_flag) {
    push_pc();
    push(flags_.packed() | break_flag);
    flags_.set(kNoInterrupts, true);
    pc_ = read_pointer(bus_.vector_for(vector));
  }

  Bus& bus_;
  Flags flags_;
  Word pc_;
  Byte a_;
  Byte x_;
  Byte y_;
  Byte s_;
  bool jammed_;
};

}  // namespace demoscope::c64
