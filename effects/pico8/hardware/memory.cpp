#include "pico8/hardware/memory.hpp"

#include <algorithm>

#include "pico8/hardware/draw_state.hpp"

namespace demoscope::pico8 {
namespace {

constexpr int kCyclesPerByte = 2;
constexpr int kCyclesPerRomByte = 16;

/// How many of `count` bytes from `address` lie in its 8 KB block, and so are remapped together.
int run_length(int address, int count) {
  return std::min(count, kImageBytes - (address & (kImageBytes - 1)));
}

bool any_displayed(Address address, int count) {
  const int end = address + count;
  if (address >= at::kScreen) return is_displayed(address);
  for (int each = std::max<int>(address, at::kDisplayPalette); each < end; ++each) {
    if (is_displayed(static_cast<Address>(each))) return true;
  }
  return false;
}

}  // namespace

void Memory::power_on(std::span<const std::uint8_t> rom) {
  ram.fill(0);
  std::copy_n(rom.begin(), std::min<std::size_t>(rom.size(), kRomSize), ram.begin());
  reset_state();
  forget_written();
}

void Memory::reset_state() {
  fill(at::kDrawPalette, 0, at::kRandom - at::kDrawPalette);
  fill(at::kSheetPage, 0, at::kStateEnd - at::kSheetPage);
  reset_palettes(*this);
  reset_clip(*this);
  set(at::kPen, kDefaultPen);
  set(at::kLineForgotten, 1);
  set(at::kScreenPage, at::kScreen >> 8);
  set(at::kMapPage, at::kMap >> 8);
  set(at::kMapWidth, 128);
  set(at::kBitPlanes, 0xff);
  texture_bits = 13;
}

void Memory::take_written(WriteMask& mask) {
  std::transform(mask.begin(), mask.end(), written_.begin(), mask.begin(), std::bit_or<>());
  forget_written();
}

void Memory::store_traced(Cell cell, std::uint8_t value) {
  if (muted_) return;
  if (trial_ != nullptr) trial_->keep(cell.address);
  const std::uint8_t before = ram[cell.address];
  store_bits(cell.address, cell.mask, value);
  if (observer_ != nullptr) observer_->on_write({cell, before, ram[cell.address]});
}

void Memory::store_word_traced(std::size_t address, std::uint64_t mask, std::uint64_t value) {
  while (mask != 0) {
    const int byte = std::countr_zero(mask) / 8;
    const Cell cell{static_cast<Address>(address + byte),
                    static_cast<std::uint8_t>(mask >> 8 * byte)};
    store_traced(cell, static_cast<std::uint8_t>(value >> 8 * byte));
    mask ^= std::uint64_t{cell.mask} << 8 * byte;
  }
}

void Memory::fill(Address address, std::uint8_t value, int count) {
  if (traced_) {
    for (int left = count; left > 0; --left) store_traced({address++, 0xff}, value);
    return;
  }
  std::memset(&ram[address], value, count);
  std::memset(&written_[address], 0xff, count);
}

void Memory::write(Address address, std::span<const std::uint8_t> bytes) {
  if (traced_) {
    for (const std::uint8_t value : Bytes(bytes.begin(), bytes.end())) {
      store_traced({address++, 0xff}, value);
    }
    return;
  }
  std::memmove(&ram[address], bytes.data(), bytes.size());
  std::memset(&written_[address], 0xff, bytes.size());
}

Address Memory::remapped(Address address) const {
  const int offset = address % kImageBytes;
  if (address - offset == at::kSheet) return static_cast<Address>(sheet_base() + offset);
  if (address - offset == at::kScreen) return static_cast<Address>(screen_base() + offset);
  return address;
}

std::uint32_t Memory::peek_bytes(int address, int count) const {
  std::uint32_t value = 0;
  for (int at = 0; at < count; ++at) value |= std::uint32_t{peek(address + at)} << 8 * at;
  return value;
}

bool Memory::poke_bytes(int address, std::uint32_t value, int count) {
  bool step = false;
  for (int at = 0; at < count; ++at) step |= poke(address + at, static_cast<int>(value >> 8 * at));
  return step;
}

/// Calls `store_run(physical address, bytes done, length)`, and says whether any run was a step.
template <typename Store>
bool Memory::for_each_run(int address, int count, Store store_run) {
  bool step = false;
  for (int done = 0; done < count;) {
    const Address target = physical(address + done);
    const int length = run_length(target, count - done);
    store_run(target, done, length);
    step = step || any_displayed(target, length);
    done += length;
  }
  return step;
}

Work Memory::set_range(int address, int value, int count) {
  const bool step = for_each_run(address, count, [&](Address target, int /*done*/, int length) {
    fill(target, static_cast<std::uint8_t>(value), length);
  });
  return {kCyclesPerByte * std::max(count, 0), step};
}

Work Memory::copy_range(int to, int from, int count) {
  if (count <= 0) return {};
  std::span<const std::uint8_t> source;
  Bytes gathered;
  if (!traced_ && run_length(from, count) == count && run_length(to, count) == count) {
    source = std::span(ram).subspan(physical(from), count);
  } else {
    // Reading all of it first makes any overlap safe, however the pages are mapped.
    gathered.resize(count);
    for_each_run(from, count, [&](Address origin, int done, int length) {
      std::copy_n(&ram[origin], length, &gathered[done]);
      if (observer_ == nullptr) return;
      while (length-- > 0) observer_->on_read({origin++, 0xff});
    });
    source = gathered;
  }
  const bool step = for_each_run(to, count, [&](Address target, int done, int length) {
    write(target, source.subspan(done, length));
  });
  return {kCyclesPerByte * (count + 1), step};
}

Work Memory::reload(int to, std::span<const std::uint8_t> rom, int from, int count) {
  if (count == 0) return {};
  Bytes padded(rom.begin(), rom.end());
  padded.resize(kRomSize);
  const bool step = for_each_run(to, count, [&](Address target, int done, int length) {
    write(target, std::span(padded).subspan(from + done, length));
  });
  return {kCyclesPerRomByte * count, step};
}

Memory::Trial::Trial(Memory& memory)
    : memory_(memory),
      observer_(memory.observer_),
      generator_(memory.state<Random>(at::kRandom)),
      texture_bits_(memory.texture_bits) {
  memory.trial_ = this;
  memory.set_observer(nullptr);
}

Memory::Trial::~Trial() {
  for (const Original& each : originals_) {
    memory_.ram[each.address] = each.byte;
    memory_.written_[each.address] = each.written;
  }
  memory_.keep(generator_);
  memory_.texture_bits = texture_bits_;
  memory_.trial_ = nullptr;
  memory_.set_observer(observer_);
}

void Memory::Trial::keep(Address address) {
  kept_.resize(kMemorySize);
  if (kept_[address]) return;
  kept_[address] = true;
  originals_.push_back({address, memory_.ram[address], memory_.written_[address]});
}

}  // namespace demoscope::pico8
