#include <bit>
#include <utility>

#include "pico8/hardware/draw_state.hpp"
#include "pico8/why/recorder.hpp"

namespace demoscope::pico8::why {
namespace {

bool is_draw_state(Address address) {
  return address >= at::kDrawPalette && address < at::kStateEnd;
}

}  // namespace

NoteId Recorder::fetch(Address address, std::uint16_t mask, Value value) {
  const auto [low, high] = halves_of(address, mask);
  const std::array stores{record_.stored(low), record_.stored(high)};
  return record_.journal.add(*vm_, Deed::fetch, address, mask, value, stores);
}

void Recorder::fetch_state(Address address, std::uint16_t mask) {
  const Memory& memory = vm_->hardware.memory;
  const Fixed value = address == at::kPattern ? pattern(memory)
                      : mask == kWordMask     ? Fixed::from_int(memory.state<std::int16_t>(address))
                                              : Fixed::from_int(memory.ram[address] & mask);
  state_.push_back(fetch(address, mask, Value::number(value.raw)));
}

void Recorder::on_read(Cell cell) {
  std::uint8_t byte = vm_->hardware.memory.ram[cell.address];
  if (!pending_.empty() && cell.mask != 0xff) byte = overwritten_[cell.address].value_or(byte);
  const int bits = (byte & cell.mask) >> std::countr_zero(cell.mask);
  const NoteId fetched = fetch(cell.address, cell.mask, Value::whole(bits));
  if (native_.flow != Flow::sprites) return reads_.push_back(fetched);
  (cell.mask == 0xff ? native_.tile : native_.texel) = fetched;
}

NoteId Recorder::call_note() {
  if (native_.call == kNoNote) native_.call = note(Deed::call, Value::nil(), taken_, mark());
  return native_.call;
}

/// What is as the machine starts has no bearing, and is left out.
NoteId Recorder::drawing_note() {
  const Flow flow = native_.flow;
  if (flow == Flow::plain || flow > Flow::sprites) return call_note();
  if (native_.drawing != kNoNote) return native_.drawing;
  const Memory& memory = vm_->hardware.memory;
  const int flags = memory.ram[at::kPatternFlags];
  const int pen = memory.ram[at::kPen];
  const bool sprites = flow == Flow::sprites;
  const bool patterned = sprites ? (flags & kPatternOnSprites) != 0 : flow <= Flow::line;
  const bool two_colours = patterned && memory.state<std::uint16_t>(at::kPattern) != 0;
  const bool second_palette = patterned && (sprites || (flags & kPatternSecondPalette) != 0);

  if (two_colours) fetch_state(at::kPattern, kWordMask);
  if (!sprites && (flow != Flow::sheet || taken_.size() < 3)) fetch_state(at::kPen);
  if (flow != Flow::sheet) {
    unsigned used =
        sprites ? 0xffff
                : 1U << (pen & 15) | (two_colours && !second_palette ? 1U << (pen >> 4) : 0);
    for (; used != 0; used &= used - 1) {
      const int colour = std::countr_zero(used);
      const int drawn = drawn_colour(memory, colour);
      if (drawn != colour) fetch_state(static_cast<Address>(at::kDrawPalette + colour), 0x0f);
      if (second_palette) fetch_state(static_cast<Address>(at::kSecondPalette + drawn));
    }
    if (memory.ram[at::kBitPlanes] != 0xff) fetch_state(at::kBitPlanes);
    for (const Address axis : {at::kCamera, Address{at::kCamera + 2}}) {
      if (memory.state<std::int16_t>(axis) != 0) fetch_state(axis, kWordMask);
    }
  }
  state_.insert(state_.begin(), call_note());
  return native_.drawing = note(Deed::drawing, Value::nil(), state_);
}

NoteId Recorder::store_note(const Write& write) {
  const std::size_t index = native_.writes++;
  const Address address = write.cell.address;
  switch (native_.flow) {
    case Flow::copy: return note(Deed::byte, Value::nil(), {call_note(), reads_[index]});
    case Flow::sprites:
      return note(Deed::texel, Value::nil(), {drawing_note(), native_.texel, native_.tile});
    case Flow::poke:
    case Flow::poke2:
    case Flow::poke4: {
      if (taken_.size() <= 2) break;
      const int size_bits = static_cast<int>(native_.flow) - static_cast<int>(Flow::poke);
      return note(Deed::part, Value::nil(),
                  {call_note(), taken_[0], taken_[1 + (index >> size_bits)]});
    }
    case Flow::palette:
      if (!argument(0).is(lua::Type::table) || palette_items_[address & 15] == kNoNote) break;
      return note(
          Deed::part, Value::nil(),
          {call_note(), palette_items_[address & 15], taken_.size() > 1 ? taken_[1] : kNoNote});
    default: break;
  }
  return is_draw_state(address) ? call_note() : drawing_note();
}

void Recorder::store(Cell cell, NoteId note) {
  NoteId* nibbles = &record_.nibbles[std::size_t{cell.address} * 2];
  if ((cell.mask & 0x0f) != 0) nibbles[0] = note;
  if ((cell.mask & 0xf0) != 0) nibbles[1] = note;
}

void Recorder::store_pending() {
  for (const PendingStore& each : pending_) {
    store(each.cell, each.note);
    overwritten_[each.cell.address].reset();
  }
  pending_.clear();
}

void Recorder::on_write(const Write& write) {
  const Cell cell = write.cell;
  if (!running_) {
    record_.journal.set_condition(kNoNote);
    if (is_draw_state(cell.address)) return store(cell, note(Deed::given, Value::nil()));
    if (host_ == kNoNote)
      host_ = note(Deed::host, Value::nil(), {note(Deed::given, Value::whole(write.after & 15))});
    return store(cell, host_);
  }
  if (cell.address >= at::kScreen && cell.address < at::kUpper) {
    if ((cell.mask & 0x0f) != 0)
      native_.colours |= static_cast<std::uint16_t>(1 << (write.after & 15));
    if ((cell.mask & 0xf0) != 0)
      native_.colours |= static_cast<std::uint16_t>(1 << (write.after >> 4));
  }
  const NoteId stored = store_note(write);
  // `palt` rewrites a whole entry, but leaves its colour as it was.
  if (native_.flow == Flow::transparency) return store({cell.address, 0xf0}, stored);
  if (native_.flow != Flow::sprites) return store(cell, stored);
  pending_.push_back({cell, stored});
  overwritten_.resize(kMemorySize);
  if (!overwritten_[cell.address]) overwritten_[cell.address] = write.before;
}

void Recorder::on_step(const Step& /*step*/, const Machine& /*machine*/) {
  store_pending();
  if (!running_ && host_ == kNoNote) host_ = note(Deed::host, Value::nil());
  const NoteId stored = running_ ? drawing_note() : std::exchange(host_, kNoNote);
  record_.steps.push_back({stored, record_.journal.next(), std::exchange(native_.colours, 0)});
}

}  // namespace demoscope::pico8::why
