#include "c64/hardware/board.hpp"

#include <algorithm>

namespace demoscope::c64 {
namespace {

// Bits of the CPU's port.
constexpr unsigned kLowRom = 0x01;
constexpr unsigned kHighRom = 0x02;
constexpr unsigned kChipsNotCharRom = 0x04;
constexpr unsigned kPulledUp = 0x17;

/// The light pen shares a wire with the first CIA's second port.
constexpr unsigned kLightPen = 0x10;

constexpr std::uint16_t kNoiseRegister = kSidBase + 0x1b;
constexpr std::uint16_t kExpansionPort = 0xde00;

/// The CPU notices an interrupt only if it came this long before an instruction ends.
constexpr int kInterruptDelay = 2;

/// Chips answer at many addresses; this is the first.
std::uint16_t unmirrored(std::uint16_t address) {
  if (address < kSidBase) return kVicBase | (address & 0x3f);
  if (address < kColourRam) return kSidBase | (address & 0x1f);
  return address >= kCia1Base && address < kExpansionPort ? address & 0xff0f : address;
}

bool is_cia(std::uint16_t address) { return address >= kCia1Base && address < kExpansionPort; }
int cia_number(std::uint16_t address) { return address >> 8 & 1; }

/// Bits 4 and 5 pull the bus's two lines low, and bits 6 and 7 read them.
std::uint8_t with_serial_bus(std::uint8_t port) {
  return std::uint8_t(port & ~((port & 0x30) << 2));
}

}  // namespace

Board::Board(const BoardState& state, std::shared_ptr<const Roms> roms)
    : state_(state), roms_(std::move(roms)) {
  remap();
}

void Board::remap() {
  static constexpr std::array<std::uint8_t, 0x1000> kNoChars{};
  for (std::size_t page = 0; page < pages_.size(); ++page) pages_[page] = &state_.ram[page << 12];
  static const Roms kNoRoms;
  const Roms& fitted = roms_ ? *roms_ : kNoRoms;
  roms_in_ = {};
  // A stand-in is kept off the fast path, so that a jump into it is seen.
  const auto overlay = [&](int address, int size, const Rom& rom) {
    for (int offset = 0; offset < size; offset += 0x1000) {
      pages_[(address + offset) >> 12] = rom.is_real() ? &rom.bytes[offset] : nullptr;
      roms_in_[(address + offset) >> 12] = &rom;
    }
  };
  const unsigned port = state_.ram[kPortData];
  const unsigned roms = port & (kLowRom | kHighRom);
  if (roms == (kLowRom | kHighRom)) overlay(kBasicRom, kRomSize, fitted.basic);
  if ((roms & kHighRom) != 0) overlay(kKernalRom, kRomSize, fitted.kernal);
  chips_visible_ = roms != 0 && (port & kChipsNotCharRom) != 0;
  if (chips_visible_) pages_[kVicBase >> 12] = nullptr;
  if (roms != 0 && !chips_visible_) overlay(kVicBase, kCharRomSize, fitted.chargen);

  video_ = {state_.ram.data(),
            fitted.chargen.is_real() ? fitted.chargen.bytes.data() : kNoChars.data(),
            state_.colours.data(), std::uint16_t((~state_.cias[1].port(0) & 3) * kBankSize)};
  follow_chips();
}

std::uint8_t Board::read(std::uint16_t address) {
  if (const std::uint8_t* page = readable(address)) return page[address & 0xfff];
  if (const Rom* rom = rom_at(address)) {
    if (!rom->bytes.empty()) return rom->bytes[address % kRomSize];
    if (state_.halt == Halt::none) state_.halt_address = address;
    state_.halt = Halt::missing_rom;
    disturbed_ = true;
    return 0;
  }
  return read_chip(address);
}

std::uint8_t Board::read_chip(std::uint16_t address) {
  // Most waits are loops that read the raster line, which changes no plan.
  const int index = address & 0x3f;
  if (address < kSidBase && (index == vic::kRaster || index == vic::kControlY)) {
    if (state_.vic.raster_stands_at(state_.clock)) return state_.vic.peek(index);
    state_.vic.run_to(state_.clock + 1, video_);
    return state_.vic.read(index);
  }
  run_chips(state_.clock + 1);
  std::uint8_t value = address < kSidBase ? state_.vic.read(index) : peek_chip(address);
  if (is_cia(address)) {
    state_.cias[cia_number(address)].read(address & 0x0f, state_.clock);
    follow_cia(cia_number(address), state_.clock);
  } else if (unmirrored(address) == kNoiseRegister) {
    state_.noise = state_.noise * 6364136223846793005U + 1442695040888963407U;
  } else if (address >= kColourRam) {
    // Wires that nothing drives keep what the video chip has just fetched.
    const unsigned driven = is_colour_ram(address) ? 0x0f : 0;
    value = std::uint8_t((value & driven) | (state_.vic.byte_on_bus(video_) & ~driven));
  }
  follow_chips();
  return value;
}

void Board::write(std::uint16_t address, std::uint8_t value) {
  if (write_plain(address, value)) return;
  video_.cpu_byte = value;
  if (address > kPortData && !is_chip(address)) {
    state_.vic.run_to(state_.clock + 1, video_);
    return write_ram(address, value);
  }
  run_chips(state_.clock + 1);
  address <= kPortData ? write_port(address, value) : write_chip(address, value);
}

void Board::wait_for_bus(std::uint16_t address) {
  video_.cpu_byte = peek(address);
  for (;;) {
    state_.vic.run_to(state_.clock + 1, video_);
    const int cycles = state_.vic.holds_bus_for();
    if (cycles == 0) break;
    state_.clock += cycles;
    state_.stolen += cycles;
  }
  next_request_ = state_.vic.next_request();
}

void Board::write_port(std::uint16_t address, std::uint8_t value) {
  if (address == kPortData) state_.port_data = value;
  write_ram(address, value);
  const unsigned outputs = state_.ram[kPortDirection];
  state_.ram[kPortData] = std::uint8_t((state_.port_data & outputs) | (kPulledUp & ~outputs));
  remap();
}

void Board::write_chip(std::uint16_t address, std::uint8_t value) {
  written_[unmirrored(address)] = 0xff;
  if (address < kSidBase) {
    state_.vic.write(address & 0x3f, value);
    follow_chips();
  } else if (is_cia(address)) {
    state_.cias[cia_number(address)].write(address & 0x0f, value, state_.clock);
    follow_cia(cia_number(address), state_.clock);
    state_.vic.set_light_pen((state_.cias[0].port(1) & kLightPen) == 0);
    remap();
  } else if (is_colour_ram(address)) {
    state_.colours[address - kColourRam] = value & 0x0f;
  }
}

std::uint8_t Board::peek_unpaged(std::uint16_t address) const {
  const Rom* rom = rom_at(address);
  return rom && !rom->bytes.empty() ? rom->bytes[address % kRomSize] : stored_at(address);
}

Cell Board::cell_at(std::uint16_t address) const {
  return {is_chip(address) ? unmirrored(address) : address, 0xff};
}

std::uint8_t Board::stored_at(std::uint16_t address) const {
  return is_chip(address) ? peek_chip(address) : state_.ram[address];
}

bool Board::reads_back_stores(std::uint16_t address) const {
  if (!is_chip(address)) return readable(address) == &state_.ram[address & 0xf000];
  if (address >= kSidBase) return is_colour_ram(address);
  // The beam's place, the light pen, interrupts and collisions are the chip's own.
  const int index = address & 0x3f;
  return (index < vic::kControlY || index > vic::kRaster + 2) && index != vic::kInterrupts &&
         index != vic::kSpritesHitSprites && index != vic::kSpritesHitGraphics;
}

std::uint8_t Board::peek_chip(std::uint16_t address) const {
  if (address < kSidBase) return state_.vic.peek(address & 0x3f);
  if (address < kColourRam) {
    return unmirrored(address) == kNoiseRegister ? std::uint8_t(state_.noise >> 56) : 0;
  }
  if (address < kCia1Base) return state_.colours[address - kColourRam];
  if (!is_cia(address)) return 0xff;

  const int index = address & 0x0f;
  const Cia& cia = state_.cias[cia_number(address)];
  const std::uint8_t value = cia.peek(index, state_.clock);
  if (cia_number(address) == 1) return index == 0 ? with_serial_bus(value) : value;
  if (index >= 2) return value;
  return with_controls({cia.port(0), cia.peek(1, state_.clock)}, state_.keys,
                       state_.buttons)[index];
}

void Board::take_written(WriteMask& mask) {
  std::transform(mask.begin(), mask.end(), written_.begin(), mask.begin(), std::bit_or<>());
  forget_written();
}

/// The video chip has the first half of a cycle, so it runs one further before the CPU uses it.
void Board::run_chips(Clock video_end) {
  state_.vic.run_to(video_end, video_);
  for (int which = 0; which < 2; ++which) {
    Cia& cia = state_.cias[which];
    for (Clock now = cia.next_action(); now <= state_.clock; now = cia.next_action()) {
      cia.act();
      follow_cia(which, now);
    }
  }
  follow_chips();
}

void Board::follow_cia(int which, Clock now) {
  const Asker asker = which == 0 ? Asker::cia1 : Asker::cia2;
  Clock& since = state_.asking_since[std::size_t(asker)];
  if (!state_.cias[which].interrupting()) {
    since = kNever;
  } else if (since == kNever) {
    since = now;
    // An NMI comes once, as its line falls, and is remembered until it is taken.
    if (asker == Asker::cia2) state_.nmi_from = std::min(state_.nmi_from, now + kInterruptDelay);
  }
}

void Board::follow_chips() {
  const Vic& chip = state_.vic;
  state_.asking_since[std::size_t(Asker::vic)] = chip.asking_since();
  const Clock asked = std::min(chip.asking_since(), state_.asking_since[std::size_t(Asker::cia1)]);
  if (asked == kNever && state_.irq_from <= state_.clock + 1) {
    state_.irq_lingers_at = state_.clock + 1;
  }
  state_.irq_from = std::min(asked + kInterruptDelay, kNever);

  disturbed_ = true;
  next_action_ =
      std::min({chip.next_interrupt(), state_.cias[0].next_action(), state_.cias[1].next_action()});
  next_request_ = chip.next_request();
  constexpr std::uint64_t kChipArea = std::uint64_t{0xf} << (kVicBase >> 10);
  guarded_ = chip.memory_in_use(video_) | (chips_visible_ ? kChipArea : 0);
}

}  // namespace demoscope::c64
