#pragma once

#include <memory>

#include "c64/hardware/board.hpp"
#include "platform/paths.hpp"

namespace demoscope::c64 {

enum class RomChoice : std::uint8_t {
  open_roms,  ///< Our stand-ins, and the font of Debian's package of that name, if it is there.
  own,        ///< The same, but for each file that is in `own_roms_folder`.
  none,
};

inline constexpr const char* kOpenRomsFolder = "/usr/share/open-roms/C64";
/// The registers of the timer that gives the KERNAL its interrupt.
inline constexpr std::uint16_t kTimerInterrupts = kCia1Base + 13;
inline constexpr std::uint16_t kTimerControl = kCia1Base + 14;

std::filesystem::path own_roms_folder();

/// Where each ROM is read from. An empty path stands for our own KERNAL or BASIC, or for no font.
struct RomFiles {
  std::filesystem::path kernal;
  std::filesystem::path basic;
  std::filesystem::path chargen;

  bool operator==(const RomFiles&) const = default;
};

/// Throws `Error` if the choice is `own` and the folder has none of the three.
RomFiles rom_files(RomChoice choice, const std::filesystem::path& own = own_roms_folder());

/// Throws `Error`.
Bytes read_rom_file(const std::filesystem::path& file);

/// A C64 at the start of a video frame that has booted to BASIC's prompt. With no font, its screen
/// is blank. Throws `Error` if a file is no ROM.
std::unique_ptr<Board> power_on(Timing timing, const RomFiles& files);
/// With `none` it has not booted, but has the same display and a blank screen. Interrupts are off.
std::unique_ptr<Board> power_on(Timing timing, RomChoice choice);

}  // namespace demoscope::c64
