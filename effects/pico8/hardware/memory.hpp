// The console's 64 KB. Carts poke the draw state, so all of it lives here and nowhere else, and
// `ram` is the whole of what a snapshot needs.
//
// A cart's addresses are *logical*: the sprite sheet and the screen can be pointed at other pages.
// Everything else, observers included, speaks of *physical* addresses, and the display always shows
// physical 0x6000.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "core/machine.hpp"
#include "pico8/hardware/fixed.hpp"

namespace demoscope::pico8 {

static_assert(std::endian::native == std::endian::little, "words are copied to and from RAM");

using Address = std::uint16_t;

inline constexpr int kScreenSize = 128;  ///< In pixels, each way; the sprite sheet is the same.
inline constexpr int kRowBytes = kScreenSize / 2;
inline constexpr int kImageBytes = kRowBytes * kScreenSize;
inline constexpr int kRomSize = 0x4300;

/// A sound is 32 notes of two bytes, then its filters, its speed and the two ends of its loop.
namespace sound {
inline constexpr int kCount = 64;
inline constexpr int kBytes = 68;
inline constexpr int kSpeed = 65;
inline constexpr int kLoop = 66;
}  // namespace sound

/// The memory map.
namespace at {
inline constexpr Address kSheet = 0x0000;
inline constexpr Address kMap = 0x2000;
inline constexpr Address kSpriteFlags = 0x3000;
inline constexpr Address kMusic = 0x3100;
inline constexpr Address kSounds = 0x3200;
inline constexpr Address kCustomFont = 0x5600;
inline constexpr Address kSaveData = 0x5e00;
inline constexpr Address kDrawPalette = 0x5f00;
inline constexpr Address kDisplayPalette = 0x5f10;
inline constexpr Address kClip = 0x5f20;  ///< Left, top, right, bottom; the last two exclusive.
inline constexpr Address kTextMargin = 0x5f24;
inline constexpr Address kPen = 0x5f25;
inline constexpr Address kCursor = 0x5f26;
inline constexpr Address kCamera = 0x5f28;
inline constexpr Address kScreenMode = 0x5f2c;
inline constexpr Address kDevkit = 0x5f2d;
inline constexpr Address kPattern = 0x5f31;
inline constexpr Address kPatternFlags = 0x5f33;
inline constexpr Address kColourMode = 0x5f34;
inline constexpr Address kLineForgotten = 0x5f35;
inline constexpr Address kOptions = 0x5f36;
inline constexpr Address kTextureWrap = 0x5f38;
inline constexpr Address kTextureOffset = 0x5f3a;
inline constexpr Address kLineEnd = 0x5f3c;
inline constexpr Address kRandom = 0x5f44;
inline constexpr Address kButtons = 0x5f4c;
inline constexpr Address kSheetPage = 0x5f54;
inline constexpr Address kScreenPage = 0x5f55;
inline constexpr Address kMapPage = 0x5f56;
inline constexpr Address kMapWidth = 0x5f57;
inline constexpr Address kTextStyle = 0x5f58;
inline constexpr Address kTextMetrics = 0x5f59;
inline constexpr Address kOutsideValues = 0x5f59;  ///< For `sget`, `mget` and `pget`, when asked.
inline constexpr Address kRepeatDelay = 0x5f5c;
inline constexpr Address kRepeatInterval = 0x5f5d;
inline constexpr Address kBitPlanes = 0x5f5e;
inline constexpr Address kPaletteMode = 0x5f5f;
inline constexpr Address kSecondPalette = 0x5f60;
inline constexpr Address kRowFlags = 0x5f70;
inline constexpr Address kStateEnd = 0x5f80;
inline constexpr Address kScreen = 0x6000;
inline constexpr Address kUpper = 0x8000;
}  // namespace at

/// Whether a store to this physical address is a step: it is screen or display state.
constexpr bool is_displayed(Address address) {
  if (address >= at::kScreen) return address < at::kUpper;
  return (address >= at::kDisplayPalette && address < at::kClip) || address == at::kScreenMode ||
         (address >= at::kPaletteMode && address < at::kStateEnd);
}

/// What a call that may or may not touch the picture turned out to do.
struct Work {
  int cycles = 0;
  bool step = false;
};

class Memory {
 public:
  /// State, as is `texture_bits`. The rest is the host's.
  alignas(kRowBytes) std::array<std::uint8_t, kMemorySize> ram{};
  /// The fraction bits of `tline`'s coordinates, the one piece of draw state that has no address.
  std::int32_t texture_bits = 13;

  /// Zeroes memory, copies in the cart's data (up to `kRomSize` bytes) and resets the draw state.
  /// The generator is left for the caller to seed.
  void power_on(std::span<const std::uint8_t> rom);
  /// The draw-state half of `reset()`; the generator and buttons are kept.
  void reset_state();

  class Trial;

  // Watching. While observed, muted or on trial, every call takes its traced path.

  /// Every reading of the clock or of input passes through here.
  [[nodiscard]] Raw reading(Raw value) const {
    return observer_ != nullptr ? observer_->on_reading(value) : value;
  }
  void set_observer(Observer* observer) {
    observer_ = observer;
    choose_path();
  }
  /// While muted, stores change nothing and are not reported.
  void set_muted(bool muted) {
    muted_ = muted;
    choose_path();
  }
  [[nodiscard]] bool traced() const { return traced_; }
  void take_written(WriteMask& mask);
  void forget_written() { written_.fill(0); }

  // Physical addresses.

  /// Stores the bits of `value` that are in `mask`, when not `traced`. They are an unsigned number
  /// or a vector of two words, and must not pass the end of memory.
  template <typename Bits>
  void store_bits(std::size_t address, Bits mask, Bits value) {
    update<Bits>(&ram[address], [&](Bits old) { return old ^ ((old ^ value) & mask); });
    update<Bits>(&written_[address], [&](Bits old) { return old | mask; });
  }
  /// The same for a byte that has most likely been stored to already. Down a column, where each
  /// store is to another line of the processor's cache, a look at the mark is quicker than a store.
  void store_again(std::size_t address, std::uint8_t mask, std::uint8_t value) {
    ram[address] = static_cast<std::uint8_t>((ram[address] & ~mask) | (value & mask));
    if ((written_[address] & mask) != mask) [[unlikely]] {
      written_[address] |= mask;
    }
  }
  /// `store_bits` when `traced`: a store to each byte that has any bit in `mask`.
  template <typename Bits>
  void store_bits_traced(std::size_t address, Bits mask, Bits value) {
    if constexpr (sizeof mask == 1) {
      if (mask != 0) store_traced({static_cast<Address>(address), mask}, value);
    } else if constexpr (sizeof mask > sizeof(std::uint64_t)) {
      store_word_traced(address, mask[0], value[0]);
      store_word_traced(address + sizeof(std::uint64_t), mask[1], value[1]);
    } else {
      store_word_traced(address, mask, value);
    }
  }
  /// Stores the bits of `value` that are in `cell.mask`.
  void store(Cell cell, std::uint8_t value) {
    if (traced_) [[unlikely]] {
      return store_traced(cell, value);
    }
    store_bits(cell.address, cell.mask, value);
  }
  void set(Address address, int value) { store({address, 0xff}, static_cast<std::uint8_t>(value)); }
  /// Sets several bytes, which must not pass the end of memory.
  template <typename Bits>
  void set_whole(Address address, Bits value) {
    const auto all = static_cast<Bits>(~Bits{});
    if (traced_) [[unlikely]] {
      return store_bits_traced(address, all, value);
    }
    store_bits(address, all, value);
  }
  void set16(Address address, int value) { set_whole(address, static_cast<std::uint16_t>(value)); }
  /// Neither may pass the end of memory. `bytes` may overlap the destination. Inlined, they would
  /// lose the C library's copies to string instructions, which are slow to start.
  [[gnu::noinline]] void fill(Address address, std::uint8_t value, int count);
  [[gnu::noinline]] void write(Address address, std::span<const std::uint8_t> bytes);

  /// Reads the machine's own state, unreported.
  template <typename Word>
  [[nodiscard]] Word state(Address address) const {
    Word word;
    std::memcpy(static_cast<void*>(&word), &ram[address], sizeof word);
    return word;
  }
  /// Reads a cart's data, which an observer hears of. The bits stay where they are in the byte.
  [[nodiscard]] std::uint8_t read(Cell cell) const {
    if (observer_ != nullptr) [[unlikely]] {
      observer_->on_read(cell);
    }
    return ram[cell.address] & cell.mask;
  }

  // Logical addresses, which wrap at 64 KB.

  [[nodiscard]] Address sheet_base() const { return page_base(at::kSheetPage, at::kSheet); }
  [[nodiscard]] Address screen_base() const { return page_base(at::kScreenPage, at::kScreen); }
  [[nodiscard]] Address physical(int logical) const {
    const auto address = static_cast<Address>(logical);
    if (unmapped()) [[likely]] {
      return address;
    }
    return remapped(address);
  }

  [[nodiscard]] std::uint8_t peek(int address) const { return read({physical(address), 0xff}); }
  [[nodiscard]] std::int16_t peek2(int address) const { return peek_word<std::int16_t>(address); }
  [[nodiscard]] Fixed peek4(int address) const { return {peek_word<Raw>(address)}; }

  /// Each says whether it was a step.
  bool poke(int address, int value) {
    const Address target = physical(address);
    set(target, value);
    return is_displayed(target);
  }
  bool poke2(int address, int value) {
    return poke_word(address, static_cast<std::uint16_t>(value));
  }
  bool poke4(int address, Fixed value) { return poke_word(address, value.bits()); }

  /// `memset`, `memcpy` and `reload`. `rom` reads as zero from its end up to `kRomSize`, which a
  /// reload must not pass.
  Work set_range(int address, int value, int count);
  Work copy_range(int to, int from, int count);
  Work reload(int to, std::span<const std::uint8_t> rom, int from, int count);

  // The generator's words change too often to be worth reporting.

  void seed_random(Fixed seed) {
    if (!muted_) keep(Random::seeded(seed));
  }
  Fixed random(Fixed limit) {
    auto generator = state<Random>(at::kRandom);
    const Fixed result = generator.below(limit);
    keep(generator);
    return result;
  }

 private:
  template <typename Bits, typename Change>
  static void update(std::uint8_t* bytes, Change change) {
    Bits bits;
    std::memcpy(&bits, bytes, sizeof bits);
    bits = static_cast<Bits>(change(bits));
    std::memcpy(bytes, &bits, sizeof bits);
  }
  [[nodiscard]] bool unmapped() const {
    return state<std::uint16_t>(at::kSheetPage) == at::kScreen;
  }
  /// Whether four bytes from `address` lie side by side, where none is watched or is draw state.
  [[nodiscard]] bool in_one_piece(Address address) const {
    const bool near_state = address > at::kDrawPalette - 4 && address < at::kScreen;
    return !traced_ && unmapped() && !near_state && address <= kMemorySize - 4;
  }
  template <typename Word>
  [[nodiscard]] Word peek_word(int address) const {
    const auto first = static_cast<Address>(address);
    return in_one_piece(first) ? state<Word>(first)
                               : static_cast<Word>(peek_bytes(address, sizeof(Word)));
  }
  template <typename Word>
  bool poke_word(int address, Word value) {
    const auto first = static_cast<Address>(address);
    if (!in_one_piece(first)) return poke_bytes(address, value, sizeof value);
    set_whole(first, value);
    return is_displayed(first);
  }
  [[nodiscard, gnu::noinline]] std::uint32_t peek_bytes(int address, int count) const;
  [[gnu::noinline]] bool poke_bytes(int address, std::uint32_t value, int count);
  [[nodiscard]] Address page_base(Address setting, Address usual) const {
    const auto base = static_cast<Address>((ram[setting] & 0xe0) << 8);
    if (base < at::kUpper) return base == at::kSheet || base == at::kScreen ? base : usual;
    // A map in upper memory runs to the end of it, and an image gives way to that.
    const int map = ram[at::kMapPage] << 8;
    return map >= at::kUpper && map < base + kImageBytes ? usual : base;
  }
  void choose_path() { traced_ = observer_ != nullptr || muted_ || trial_ != nullptr; }
  void keep(Random generator) { std::memcpy(&ram[at::kRandom], &generator, sizeof generator); }
  [[nodiscard]] Address remapped(Address address) const;
  void store_traced(Cell cell, std::uint8_t value);
  [[gnu::noinline]] void store_word_traced(std::size_t address, std::uint64_t mask,
                                           std::uint64_t value);
  template <typename Store>
  bool for_each_run(int address, int count, Store store_run);

  bool traced_ = false;
  bool muted_ = false;
  Observer* observer_ = nullptr;
  Trial* trial_ = nullptr;
  /// A processor stalls when it alternates between addresses that are a whole number of pages
  /// apart.
  [[maybe_unused]] std::array<std::uint8_t, 2008> spacer_{};
  alignas(kRowBytes) WriteMask written_{};
};

/// While this lives no observer hears of anything, and then all that was stored is taken back.
class Memory::Trial {
 public:
  explicit Trial(Memory& memory);
  ~Trial();
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  /// Before a store there.
  [[gnu::noinline]] void keep(Address address);

 private:
  struct Original {
    Address address = 0;
    std::uint8_t byte = 0;
    std::uint8_t written = 0;
  };

  Memory& memory_;
  Observer* observer_;
  Random generator_;
  std::int32_t texture_bits_;
  std::vector<bool> kept_;
  std::vector<Original> originals_;
};

}  // namespace demoscope::pico8
