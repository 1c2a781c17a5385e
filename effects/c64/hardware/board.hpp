// The C64's main board: memory and its banking, the chips, and the interrupt lines between them.
//
// The CPU runs ahead. The chips catch up when one is read or written, when one may interrupt or
// stop the CPU, and before a store to memory that the video chip is showing. All that changes is in
// `BoardState`, which has no pointers and no padding, so equal states are equal bytes.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "c64/cpu/registers.hpp"
#include "c64/hardware/cia.hpp"
#include "c64/hardware/controls.hpp"
#include "c64/hardware/roms.hpp"
#include "c64/hardware/vic.hpp"
#include "core/machine.hpp"

namespace demoscope::c64 {

/// Why the CPU can go no further.
enum class Halt : std::uint8_t { none, jam, stray_brk, missing_rom, no_stand_in, missing_chars };

enum class StepKind : std::uint8_t { instruction, irq, nmi };

/// The chips that can interrupt. The last one's is the NMI.
enum class Asker : std::uint8_t { vic, cia1, cia2 };

struct BoardState {
  explicit BoardState(Timing timing) : vic(timing), cias{Cia(timing), Cia(timing)} {}

  Clock clock = 0;
  Clock stolen = 0;           ///< The cycles in which the video chip has kept the CPU waiting.
  Clock irq_from = kNever;    ///< When the CPU may take the interrupt that a chip is asking for.
  Clock irq_lingers_at = -1;  ///< A step that ends then had seen it before it was withdrawn.
  Clock nmi_from = kNever;
  std::uint64_t trail = 0;  ///< The last four instructions' addresses, the latest lowest.
  std::array<Clock, 3> asking_since{kNever, kNever, kNever};  ///< For each `Asker`.
  Registers cpu;
  Vic vic;
  std::array<Cia, 2> cias;
  std::array<std::uint8_t, kMemorySize> ram{};  ///< Bytes 0 and 1 are what the CPU's port reads.
  std::array<std::uint8_t, 0x400> colours{};
  std::uint64_t noise = 0;  ///< The sound chip's, which programs read as chance.
  KeyMatrix keys = 0;
  std::array<std::uint8_t, 2> buttons{};  ///< For each player, as in `EventKind::buttons`.
  std::uint16_t halt_address = 0;         ///< The ROM address that was wanted.
  std::uint8_t port_data = 0;
  Halt halt = Halt::none;
  StepKind next_step = StepKind::instruction;  ///< As the CPU decided during the last one.
  std::uint8_t unused = 0;
};
static_assert(std::has_unique_object_representations_v<BoardState>);

class Board {
 public:
  /// `roms` may be null, and a read of one then halts the CPU.
  Board(const BoardState& state, std::shared_ptr<const Roms> roms);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  [[nodiscard]] BoardState& state() { return state_; }
  [[nodiscard]] const BoardState& state() const { return state_; }
  [[nodiscard]] const std::shared_ptr<const Roms>& roms() const { return roms_; }
  /// To be called after the state is replaced.
  void remap();

  // Memory as the CPU sees it. The first two are the fast paths, for where no chip is concerned.

  /// The 4 KB around `address`, or null if `read` must be used.
  [[nodiscard]] const std::uint8_t* readable(std::uint16_t address) const {
    return pages_[address >> 12];
  }
  /// False if `write` must be used.
  bool write_plain(std::uint16_t address, std::uint8_t value) {
    if (address <= kPortData || (guarded_ >> (address >> 10) & 1) != 0) return false;
    write_ram(address, value);
    return true;
  }
  // At the state's clock.
  std::uint8_t read(std::uint16_t address);
  void write(std::uint16_t address, std::uint8_t value);
  /// Before a read at or after `next_request`: moves the clock on to when the CPU has the bus.
  void wait_for_bus(std::uint16_t address);

  /// With no effect. A missing ROM shows the RAM beneath it.
  [[nodiscard]] std::uint8_t peek(std::uint16_t address) const {
    const std::uint8_t* page = readable(address);
    return page ? page[address & 0xfff] : peek_unpaged(address);
  }
  [[nodiscard]] std::uint16_t peek_word(std::uint16_t address) const {
    return std::uint16_t(peek(address) | peek(std::uint16_t(address + 1)) << 8);
  }
  /// The ROM that is switched in there, though it may be missing, or else null.
  [[nodiscard]] const Rom* rom_at(std::uint16_t address) const { return roms_in_[address >> 12]; }
  /// Where a write to `address` lands, mirrors aside, and what that holds.
  [[nodiscard]] Cell cell_at(std::uint16_t address) const;
  [[nodiscard]] std::uint8_t stored_at(std::uint16_t address) const;
  /// Whether a read there gives what was last stored there, and not ROM, a counter or an input.
  [[nodiscard]] bool reads_back_stores(std::uint16_t address) const;

  [[nodiscard]] bool is_chip(std::uint16_t address) const {
    return in_io_area(address) && chips_visible_;
  }

  // Past the banking.
  void write_ram(std::uint16_t address, std::uint8_t value) {
    state_.ram[address] = value;
    written_[address] = 0xff;
  }
  void write_chip(std::uint16_t address, std::uint8_t value);

  [[nodiscard]] const VideoMemory& video_memory() const { return video_; }
  void take_written(WriteMask& mask);
  void forget_written() { written_.fill(0); }

  // Time.

  /// Lets the chips do all that is due by the clock.
  void catch_up() { run_chips(state_.clock); }
  /// Until then no chip will interrupt, unless it is used.
  [[nodiscard]] Clock next_action() const { return next_action_; }
  /// Nor will the video chip want the bus.
  [[nodiscard]] Clock next_request() const { return next_request_; }
  /// Whether, since the last call, a chip has acted or changed its plans, or the CPU has halted.
  bool take_disturbance() { return std::exchange(disturbed_, false); }

 private:
  [[nodiscard]] std::uint8_t peek_unpaged(std::uint16_t address) const;
  [[nodiscard]] std::uint8_t peek_chip(std::uint16_t address) const;
  void write_port(std::uint16_t address, std::uint8_t value);
  [[nodiscard]] std::uint8_t read_chip(std::uint16_t address);
  void run_chips(Clock video_end);
  void follow_cia(int which, Clock now);
  void follow_chips();

  BoardState state_;
  std::shared_ptr<const Roms> roms_;
  WriteMask written_{};
  bool disturbed_ = false;

  // All derived from the state.
  std::array<const std::uint8_t*, 16> pages_{};
  std::array<const Rom*, 16> roms_in_{};
  VideoMemory video_;
  Clock next_action_ = 0;
  Clock next_request_ = 0;
  std::uint64_t guarded_ = 0;  ///< A bit for each KB in which a store concerns a chip.
  bool chips_visible_ = false;
};

}  // namespace demoscope::c64
