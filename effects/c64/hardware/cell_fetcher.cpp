#include "c64/hardware/cell_fetcher.hpp"

#include <algorithm>
#include <bit>

namespace demoscope::c64 {
namespace {

constexpr int kFirstBadLine = 0x30;
constexpr int kLastBadLine = 0xf7;
constexpr unsigned kCellMask = 0x3ff;
constexpr int kBitmapSize = 0x2000;
/// Read in place of the idle byte in the cycle in which a bad line ends the idle state.
constexpr unsigned kWakingAddress = 0x38ff;

constexpr std::uint64_t bit_range(int first, int count) {
  return ((std::uint64_t{1} << count) - 1) << first;
}

}  // namespace

void CellFetcher::start_line(Scanline& line) const {
  line.bad_cycles = line.live_columns = 0;
  line.idle_columns = 0;
  line.code_before = last_code_;
  line.cells_line = bad_line_;
}

bool CellFetcher::would_be_bad(int raster, const VicRegisters& registers) const {
  const bool enabled =
      enabled_ || (raster == kFirstBadLine && registers.has(vic::kControlY, vic::kDisplayOn));
  return enabled && (raster & 7) == (registers[vic::kControlY] & vic::kScroll) &&
         raster <= kLastBadLine;
}

void CellFetcher::watch_display(int raster, const VicRegisters& registers) {
  if (raster == kFirstBadLine && registers.has(vic::kControlY, vic::kDisplayOn)) enabled_ = true;
  if (raster > kLastBadLine) enabled_ = false;
}

void CellFetcher::compare_line(int raster, const VicRegisters& registers) {
  watch_display(raster, registers);
  bad_ = would_be_bad(raster, registers);
  if (bad_) bad_line_ = std::uint16_t(raster);
}

void CellFetcher::run(Cycles cycles, bool blanked, const VicRegisters& registers,
                      const VideoMemory& memory, Scanline& line) {
  if (cycles.has(cycle::kRowRestart)) {
    cell_ = row_start_;
    place_ = 0;
    if (bad_) glyph_row_ = 0;
  }
  if (bad_) fetch_cells(cycles, registers, memory, line);

  if (const Cycles fetches = cycles.within(cycle::kGraphicsFetches); !fetches.empty()) {
    const int first = fetches.first - cycle::kGraphicsFetches.first;
    blanked ? blank_graphics(first, fetches.count(), line)
            : fetch_graphics(first, fetches.count(), registers, memory, line);
    if (idle_) {
      line.idle_columns = std::uint8_t(first + fetches.count());
    } else {
      cell_ = (cell_ + fetches.count()) & kCellMask;
      place_ = std::uint8_t(place_ + fetches.count());
    }
  }
  if (bad_) idle_ = false;
  if (cycles.has(cycle::kRowAdvance)) advance_row();
  last_control_ = registers[vic::kControlY];
}

void CellFetcher::fetch_cells(Cycles cycles, const VicRegisters& registers,
                              const VideoMemory& memory, Scanline& line) {
  const Cycles requests = cycles.within(cycle::kCellRequests);
  if (requests.empty()) return;
  line.bad_cycles |= bit_range(requests.first, requests.count());
  line.cells_line = bad_line_;
  const int granted =
      int(std::bit_width(~line.bad_cycles & bit_range(0, requests.first))) + cycle::kWarning;

  const Cycles fetches = cycles.within(cycle::kCellFetches);
  // Each graphics fetch moves the counters on, half a cycle before the next cell is fetched.
  const int origin = idle_ ? fetches.first : std::max(fetches.first - 1, cycle::kCellFetches.first);
  const unsigned screen = memory.bank | registers.screen();
  for (int now = fetches.first; now < fetches.end; ++now) {
    const int place = place_ + now - origin;
    if (now >= granted) {
      row_.sources[place] = std::uint16_t(screen | ((cell_ + now - origin) & kCellMask));
      row_.fetch(place, memory);
    } else {
      // The CPU still has the bus. This is the stripe at the left of an FLI picture.
      row_.sources[place] = CellRow::kNoSource;
      row_.codes[place] = 0xff;
      row_.colours[place] = memory.cpu_byte & 0x0f;
    }
  }
}

unsigned CellFetcher::graphics_address(int ahead, std::uint8_t control, int charset) const {
  const unsigned address =
      idle_ ? kBankSize - 1
      : (control & vic::kBitmap) != 0
          ? (charset & kBitmapSize) | ((cell_ + ahead) & kCellMask) * kGlyphSize | glyph_row_
          : charset | row_.codes[place_ + ahead] * kGlyphSize | glyph_row_;
  return address & address_lines(control);
}

unsigned CellFetcher::switching_address(const VicRegisters& registers,
                                        const VideoMemory& memory) const {
  if (bad_ && idle_) return kWakingAddress;
  const std::uint8_t control = registers[vic::kControlY];
  const auto address_in = [&](unsigned mode) {
    return graphics_address(0, std::uint8_t(mode), registers.charset());
  };
  // The bitmap bit is slow to fall.
  const unsigned address = address_in(control | (last_control_ & vic::kBitmap));
  if (((control ^ last_control_) & vic::kBitmap) == 0) return address;
  // The low byte is latched for RAM before the switch, and the ROM sees the rest change after it.
  const unsigned before = address_in(last_control_);
  const unsigned after = address_in(control);
  const bool into_rom = !in_char_rom_window(int(memory.bank | before)) &&
                        in_char_rom_window(int(memory.bank | after));
  return into_rom ? (before & 0xff) | (after & ~0xffU) : address;
}

void CellFetcher::fetch_graphics(int first, int count, const VicRegisters& registers,
                                 const VideoMemory& memory, Scanline& line) {
  // With copies, the compiler can see that nothing else changes under the loops.
  const VideoMemory video = memory;
  const std::uint8_t control = registers[vic::kControlY];
  const int charset = registers.charset();
  std::array<std::uint16_t, kColumns> addresses;
  for (int ahead = 0; ahead < count; ++ahead) {
    addresses[ahead] = std::uint16_t(video.bank | graphics_address(ahead, control, charset));
  }
  if (switching(registers)) {
    addresses[0] = std::uint16_t(video.bank | switching_address(registers, video));
  }
  for (int ahead = 0; ahead < count; ++ahead) {
    line.graphics[first + ahead] = *video.from(addresses[ahead]);
  }
  std::copy_n(addresses.begin(), count, &line.graphics_addresses[first]);

  if (idle_) {
    std::fill_n(&line.cells.codes[first], count, 0);
    std::fill_n(&line.cells.colours[first], count, 0);
    std::fill_n(&line.cells.sources[first], count, CellRow::kNoSource);
  } else {
    std::copy_n(&row_.codes[place_], count, &line.cells.codes[first]);
    std::copy_n(&row_.colours[place_], count, &line.cells.colours[first]);
    std::copy_n(&row_.sources[place_], count, &line.cells.sources[first]);
  }
  line.live_columns |= bit_range(first, count);
  last_code_ = line.cells.codes[first + count - 1];
}

void CellFetcher::blank_graphics(int first, int count, Scanline& line) const {
  std::fill_n(&line.graphics[first], count, 0);
  std::fill_n(&line.cells.codes[first], count, last_code_);
  std::fill_n(&line.cells.sources[first], count, CellRow::kNoSource);
}

void CellFetcher::advance_row() {
  if (glyph_row_ == kGlyphSize - 1) {
    row_start_ = cell_;
    idle_ = !bad_;
  }
  if (!idle_) glyph_row_ = std::uint8_t((glyph_row_ + 1) % kGlyphSize);
}

std::uint64_t CellFetcher::memory_in_use(const VicRegisters& registers,
                                         const VideoMemory& memory) const {
  const auto kilobytes = [&](int address, int size) {
    return bit_range((memory.bank | address) >> 10, size >> 10);
  };
  const bool bitmap = ((registers[vic::kControlY] | last_control_) & vic::kBitmap) != 0;
  const std::uint64_t idle_bytes = kilobytes(kBankSize - kCharsetSize, kCharsetSize);
  return idle_bytes | kilobytes(registers.charset(), kCharsetSize) |
         (bitmap ? kilobytes(registers.charset() & kBitmapSize, kBitmapSize) : 0);
}

}  // namespace demoscope::c64
