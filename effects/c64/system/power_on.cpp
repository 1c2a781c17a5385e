#include "c64/system/power_on.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <mutex>
#include <tuple>

#include "c64/hardware/processor.hpp"
#include "c64/system/stand_ins.hpp"
#include "core/files.hpp"
#include "platform/environment.hpp"
#include "platform/files.hpp"
#include "platform/paths.hpp"

namespace demoscope::c64 {
namespace {

/// Commodore's KERNAL spends over two seconds testing RAM.
constexpr int kBootFrames = 200;
constexpr int kQuickBootFrames = 8;
constexpr std::uint16_t kCursorOff = 0x00cc;
constexpr std::uint16_t kCursorLit = 0x00cf;
constexpr std::uint8_t kLightBlue = 14;

std::unique_ptr<Board> bare_board(Timing timing, std::shared_ptr<const Roms> roms) {
  auto board = std::make_unique<Board>(BoardState(timing), std::move(roms));
  board->write(kPortDirection, 0x2f);
  board->write(kPortData, 0x37);
  constexpr std::array<std::pair<int, std::uint8_t>, 8> kAfterBoot{{
      {kVicBase + vic::kControlY, 0x1b},
      {kVicBase + vic::kControlX, 0xc8},
      {kVicBase + vic::kMemory, 0x15},
      {kVicBase + vic::kBorder, kLightBlue},
      {kVicBase + vic::kBackground, 6},
      {kCia1Base + 2, 0xff},
      {kCia2Base, 0x97},
      {kCia2Base + 2, 0x3f},
  }};
  for (const auto& [address, value] : kAfterBoot) board->write_chip(std::uint16_t(address), value);
  std::fill_n(&board->state().ram[kDefaultScreen], kCells, kSpace);
  board->state().colours.fill(kLightBlue);
  return board;
}

std::filesystem::path open_roms_font() { return to_path(kOpenRomsFolder) / "chargen"; }

/// A program that is built for a system with no such package has that font compiled in.
const EmbeddedFile* compiled_in(const std::filesystem::path& file) {
  return file == open_roms_font() ? find_embedded(embedded_c64_rom(), "chargen") : nullptr;
}

Rom read_rom(const std::filesystem::path& file, std::size_t size) {
  Bytes bytes = read_rom_file(file);
  if (bytes.size() != size) {
    throw Error(to_utf8(file),
                fmt::format("this ROM should have {} bytes, but has {}", size, bytes.size()));
  }
  return {std::move(bytes), {}};
}

/// Our own start-up jumps nowhere that it should not, so it is spared the check on each
/// instruction.
std::shared_ptr<const Roms> trusted_stand_ins() {
  return std::make_shared<const Roms>(
      Roms{{stand_ins().kernal.bytes, {}}, {stand_ins().basic.bytes, {}}, {}});
}

std::unique_ptr<Board> booted_board(Timing timing, const RomFiles& files) {
  const bool own_kernal = !files.kernal.empty();
  const auto roms = std::make_shared<const Roms>(
      Roms{own_kernal ? read_rom(files.kernal, kRomSize) : stand_ins().kernal,
           files.basic.empty() ? stand_ins().basic : read_rom(files.basic, kRomSize),
           files.chargen.empty() ? Rom{} : read_rom(files.chargen, kCharRomSize)});
  // Another BASIC starts up through parts of its own KERNAL that ours has not.
  auto board = bare_board(timing, own_kernal ? roms : trusted_stand_ins());
  BoardState& state = board->state();
  state.cpu.pc = board->peek_word(kResetVector);
  // The last line is waited out, so that a program starts in the same cycle with any ROMs or none.
  const Clock end = Clock{own_kernal ? kBootFrames : kQuickBootFrames} * timing.cycles_per_frame();
  run_steps(*board, end - timing.cycles_per_line, std::numeric_limits<int>::max());
  state.clock = end;
  board->catch_up();
  if (state.halt != Halt::none) {
    throw Error(to_utf8(files.kernal),
                fmt::format("this KERNAL crashes at ${:04x} as it boots{}", state.cpu.pc,
                            files.basic.empty() ? "; put its own basic beside it" : ""));
  }

  // As once a command has been entered: no cursor, and interrupts on.
  state.ram[kCursorOff] = 1;
  state.ram[kCursorLit] = 0;
  std::uint8_t* screen = &state.ram[kDefaultScreen];
  std::replace(screen, screen + kCells, std::uint8_t(kSpace | 0x80), kSpace);
  if (files.chargen.empty()) std::fill_n(screen, kCells, kSpace);
  state.cpu = {.p = kAlwaysSet};
  state.trail = 0;
  return std::make_unique<Board>(state, roms);
}

}  // namespace

std::filesystem::path own_roms_folder() { return data_folder() / "roms"; }

RomFiles rom_files(RomChoice choice, const std::filesystem::path& own) {
  const auto found = [](const std::filesystem::path& file) {
    const bool absent = compiled_in(file) == nullptr && !open_to_read(file) &&
                        last_file_error() == std::errc::no_such_file_or_directory;
    return absent ? std::filesystem::path() : file;
  };
  RomFiles files;
  if (choice == RomChoice::none) return files;
  if (choice == RomChoice::own) {
    files = {found(own / "kernal"), found(own / "basic"), found(own / "chargen")};
    if (files == RomFiles{}) {
      throw Error(to_utf8(own), "roms=own needs a file here named kernal, basic or chargen");
    }
  }
  if (files.chargen.empty()) files.chargen = found(open_roms_font());
  return files;
}

Bytes read_rom_file(const std::filesystem::path& file) {
  const EmbeddedFile* own = compiled_in(file);
  return own != nullptr ? Bytes(own->contents.begin(), own->contents.end()) : read_file(file);
}

std::unique_ptr<Board> power_on(Timing timing, const RomFiles& files) {
  // Booting once also keeps a run the same if the files change under it.
  static std::mutex mutex;
  using Path = std::filesystem::path;
  static std::map<std::tuple<Path, Path, Path, int>, std::unique_ptr<Board>> booted;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<Board>& board = booted[{files.kernal, files.basic, files.chargen, timing.lines}];
  if (!board) board = booted_board(timing, files);
  return std::make_unique<Board>(board->state(), board->roms());
}

std::unique_ptr<Board> power_on(Timing timing, RomChoice choice) {
  return choice == RomChoice::none ? bare_board(timing, nullptr)
                                   : power_on(timing, rom_files(choice));
}

}  // namespace demoscope::c64
