#include "core/inspect/overlay.hpp"

#include <algorithm>
#include <bit>

#include "core/beam_map.hpp"

namespace demoscope {
namespace {

constexpr Tint kShaded{Rgb{}, 0.85F, "not drawn"};
constexpr std::array kDrawnTints{kShaded, Tint{Rgb{}, 0, "drawn this frame"}};

constexpr Tint heat(std::uint32_t colour, const char* meaning) {
  return {Rgb::from_hex(colour), 0.85F, meaning};
}
constexpr std::array kOverdrawTints{kShaded,
                                    heat(0x2c4fa3, "once"),
                                    heat(0x21a68c, "2"),
                                    heat(0x8fd744, "3"),
                                    heat(0xfde725, "4"),
                                    heat(0xfb9b06, "5-8"),
                                    heat(0xe8402a, "9-16"),
                                    heat(0xffffff, "more")};
constexpr std::array kAgeTints{heat(0xfcffa4, "this frame"), heat(0xfbb61a, "1 ago"),
                               heat(0xed6925, "2-3"),        heat(0xbc3754, "4-7"),
                               heat(0x781c6d, "8-15"),       heat(0x38126b, "16-31"),
                               Tint{Rgb{}, 0.85F, "older"}};
/// In the order of `BeamMark`.
constexpr std::array kBeamTints{Tint{Rgb{}, 0.4F, "main code"},
                                Tint{Rgb::from_hex(0x35b07a), 0.2F, "handler"},
                                Tint{Rgb::from_hex(0xf0584f), 0.8F, "bad line"},
                                Tint{Rgb::from_hex(0x9478f0), 0.55F, "sprite fetch"},
                                Tint{Rgb::from_hex(0xb4ffa8), 1, "interrupt"},
                                Tint{Rgb::from_hex(0xffd84a), 1, "colour write"},
                                Tint{Rgb::from_hex(0xff8ad8), 1, "sprite write"},
                                Tint{Rgb::from_hex(0x5cd3ff), 1, "other write"}};
constexpr int kOldestAge = 32;

/// Calls `visit(bit)` for each set bit of `mask`.
template <typename Visit>
void for_each_bit(unsigned mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

/// The greatest entry of a table of memory's bits, among the cells behind a pixel. A cell's bits
/// are stored together, so its lowest stands for it.
template <typename Table>
int greatest_behind(const Table& table, const PixelCells& cells) {
  int greatest = 0;
  for (const Cell cell : cells) {
    if (cell.mask == 0) continue;
    greatest = std::max<int>(greatest, table[cell.address][std::countr_zero(cell.mask)]);
  }
  return greatest;
}

/// Counts the stores to each bit of memory, up to 128.
class WriteCounter final : public Observer {
 public:
  using Counts = std::array<std::uint8_t, 8>;

  /// A byte's eight counts go up as one word.
  void on_write(const Write& write) override {
    static constexpr auto kOnes = [] {
      std::array<std::uint64_t, 256> ones{};
      for (unsigned mask = 0; mask < ones.size(); ++mask) {
        Counts bits{};
        for (unsigned bit = 0; bit < bits.size(); ++bit) bits[bit] = mask >> bit & 1;
        ones[mask] = __builtin_bit_cast(std::uint64_t, bits);
      }
      return ones;
    }();
    Counts& bits = counts[write.cell.address];
    const auto word = __builtin_bit_cast(std::uint64_t, bits);
    bits = __builtin_bit_cast(Counts, word + (kOnes[write.cell.mask] & ~(word >> 7)));
  }

  std::vector<Counts> counts{kMemorySize};
};

int overdraw_level(int writes) {
  if (writes <= 4) return writes;
  return writes <= 8 ? 5 : writes <= 16 ? 6 : 7;
}

}  // namespace

int overlay_count(const Traits& traits) { return int(Overlay::beam) + (traits.has_beam ? 1 : 0); }

std::span<const Tint> tints_of(Overlay overlay) {
  static constexpr std::array kClear{Tint{}};
  switch (overlay) {
    case Overlay::drawn: return kDrawnTints;
    case Overlay::overdraw: return kOverdrawTints;
    case Overlay::age: return kAgeTints;
    case Overlay::beam: return kBeamTints;
    case Overlay::none: break;
  }
  return kClear;
}

void OverlayTracker::catch_up(Timeline& timeline, int frame) {
  if (frame < known_until_ || frame_written_.empty()) {
    frame_written_.assign(kMemorySize, {});
    known_until_ = 0;
  }
  const int first = std::max(known_until_, frame - kOldestAge) + 1;
  if (first > frame) return;
  timeline.replay_writes({first, frame}, [&](int each, const WriteMask& written) {
    constexpr std::array<std::uint8_t, 16> kUntouched{};
    for (std::size_t block = 0; block < written.size(); block += kUntouched.size()) {
      if (std::equal(kUntouched.begin(), kUntouched.end(), &written[block])) continue;
      for (std::size_t address = block; address < block + kUntouched.size(); ++address) {
        for_each_bit(written[address], [&](int bit) { frame_written_[address][bit] = each; });
      }
    }
    known_until_ = each;  // The replay may be cancelled.
  });
}

std::vector<std::uint8_t> OverlayTracker::levels(Timeline& timeline, Overlay overlay) {
  const Rect view = timeline.view();
  std::vector<std::uint8_t> levels(static_cast<std::size_t>(view.width) * view.height);
  if (overlay == Overlay::none) return levels;

  const Position now = timeline.machine().position_shown();
  if (overlay == Overlay::beam) {
    const auto map = timeline.program()->beam_map(timeline, now.frame);
    if (!map) throw Error("this machine draws a frame all at once, so it has no beam to map");
    return map->levels(view);
  }
  const auto fill = [&](auto level_of) {
    const std::vector<PixelCells> map = timeline.pixel_cells(timeline.machine());
    std::transform(map.begin(), map.end(), levels.begin(), level_of);
    return std::move(levels);
  };
  const auto age_level = [&](const PixelCells& cells) -> int {
    const int written = greatest_behind(frame_written_, cells);
    const int age = written == 0 ? kOldestAge : std::min(now.frame - written, kOldestAge);
    return static_cast<int>(std::bit_width(static_cast<unsigned>(age)));
  };
  if (overlay == Overlay::age) {
    // A frame's mask costs far less than following its steps, but has the user's own edits too.
    const Setup& setup = timeline.setup();
    const bool by_mask = now.whole() && setup.events.empty() && setup.attachments.empty();
    catch_up(timeline, by_mask ? now.frame : now.frame - 1);
    if (by_mask) return fill(age_level);
  }
  WriteCounter counter;
  timeline.replay(now, counter);
  return fill([&](const PixelCells& cells) -> int {
    const int writes = greatest_behind(counter.counts, cells);
    if (overlay == Overlay::drawn) return std::min(writes, 1);
    if (overlay == Overlay::overdraw) return overdraw_level(writes);
    return writes > 0 ? 0 : age_level(cells);
  });
}

}  // namespace demoscope
