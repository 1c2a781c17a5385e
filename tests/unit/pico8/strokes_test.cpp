// Drawing stores whole words, reads tables and skips what cannot show. Here it is compared with
// rules that take one pixel at a time.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <random>

#include "pico8/hardware/font.hpp"
#include "pico8/hardware/print.hpp"
#include "pico8/hardware/shapes.hpp"
#include "pico8/hardware/sprites.hpp"

namespace demoscope::pico8 {
namespace {

struct StoreCounter : Observer {
  void on_write(const Write& write) override {
    if (write.cell.address < at::kScreen) return;
    twice = twice || (stored[write.cell.address] & write.cell.mask) != 0;
    stored[write.cell.address] |= write.cell.mask;
  }
  WriteMask stored{};
  bool twice = false;
};

class Strokes : public testing::Test {
 protected:
  static constexpr int kTrials = 200;

  int pick(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1U)); }
  bool one_in(int count) { return pick(1, count) == 1; }
  Point near_screen(int margin) {
    return {pick(-margin, 127 + margin), pick(-margin, 127 + margin)};
  }

  /// Noise on the sheet, the map and the screen, under a random draw state.
  void shuffle() {
    Memory& memory = *expected_;
    memory.power_on({});
    for (int address = 0; address < at::kUpper; address += 4) {
      if (address == at::kMusic) address = at::kScreen;
      memory.set_whole(static_cast<Address>(address), static_cast<std::uint32_t>(random_()));
    }
    memory.set(at::kPen, pick(0, 255));
    if (one_in(2)) memory.set(static_cast<Address>(at::kDrawPalette + pick(0, 15)), pick(0, 31));
    if (one_in(2)) set_pattern(memory, Fixed::from_bits(static_cast<std::uint32_t>(random_())));
    if (one_in(6)) memory.set(at::kBitPlanes, pick(0, 255));
    if (one_in(6)) memory.set(at::kScreenPage, 0xe0);
    if (one_in(2)) set_clip(memory, {pick(0, 70), pick(0, 70), pick(50, 128), pick(50, 128)});
    memory.forget_written();
    *drawn_ = memory;
  }

  /// The low nibble of `pair`, or where the pattern is set its high one.
  void plot(Point point, int pair, bool patterned) {
    Memory& memory = *expected_;
    if (!visible_box(memory).contains(point)) return;
    const int bit = 15 - point.y % 4 * 4 - point.x % 4;
    const bool set = patterned && (memory.state<std::uint16_t>(at::kPattern) >> bit & 1) != 0;
    if (set && (memory.ram[at::kPatternFlags] & kPatternHoles) != 0) return;
    const int planes = memory.ram[at::kBitPlanes];
    Cell cell = pixel_cell(memory.screen_base(), point);
    cell.mask &= static_cast<std::uint8_t>((planes & 15) * 0x11);
    memory.store(cell, static_cast<std::uint8_t>((pair >> (set ? 4 : 0) & planes >> 4) * 0x11));
  }

  void plot_pen(Point point) {
    const Memory& memory = *expected_;
    const int first = drawn_colour(memory, memory.ram[at::kPen]);
    const int pair = first | drawn_colour(memory, memory.ram[at::kPen] >> 4) << 4;
    const bool second = (memory.ram[at::kPatternFlags] & kPatternSecondPalette) != 0;
    plot(point, second ? memory.ram[at::kSecondPalette + first] : pair, true);
  }

  void plot_texel(Point point, Point source) {
    const Memory& memory = *expected_;
    if (!on_screen(source)) return;
    const int entry = memory.ram[at::kDrawPalette + sget(memory, source)];
    if ((entry & kTransparent) != 0) return;
    const bool patterned = (memory.ram[at::kPatternFlags] & kPatternOnSprites) != 0;
    plot(point, patterned ? memory.ram[at::kSecondPalette + entry] : entry, patterned);
  }

  /// Calls `visit(point, steps from the first end)`.
  static void step_line(Point from, Point to, bool patterned,
                        const std::function<void(Point, int)>& visit) {
    const bool reversed = from.y > to.y;
    if (reversed) std::swap(from, to);
    const int steps = std::max(std::abs(to.x - from.x), to.y - from.y);
    for (int step = 0; step <= steps; ++step) {
      const auto place = [&](int start, int end) {
        return start * 0x10000 + 0x8000 + (end - start) * 0x10000 / std::max(steps, 1) * step;
      };
      const int x = place(from.x, to.x);
      const int y = place(from.y, to.y);
      if (x != 0 && (y != 0 || patterned))
        visit({x >> 16, y >> 16}, reversed ? steps - step : step);
    }
  }

  void plot_shape(Box box, int across, int down, Fill fill) {
    const auto inset = [&](int depth) {
      if (depth < 0) return box.width();
      if (depth >= down) return 0;
      const auto reach = [&](double y) {
        return std::sqrt(1.0 * down * down - y * y) * across / down;
      };
      return across -
             static_cast<int>(std::max(reach(down - depth) + 0.5, reach(down - depth - 0.5)));
    };
    for (int y = 0; y < kScreenSize; ++y) {
      const int depth = std::min(y - box.top, box.bottom - 1 - y);
      const int outer = inset(depth);
      const int above = inset(depth - 1);
      for (int x = 0; x < kScreenSize; ++x) {
        const int in = std::min(x - box.left, box.right - 1 - x);
        const bool edge = in == outer || in < above;
        if (fill == Fill::outside ? in < outer : in >= outer && (edge || fill == Fill::inside))
          plot_pen({x, y});
      }
    }
  }

  /// Whether `draw` leaves the expected picture and marks, and stores to no pixel twice.
  testing::AssertionResult matches(const std::function<void(Memory&)>& draw) {
    const auto counter = std::make_unique<StoreCounter>();
    if (one_in(4)) drawn_->set_observer(counter.get());
    draw(*drawn_);
    if (counter->twice) return testing::AssertionFailure() << "a pixel was stored twice";
    const auto same = [&](const WriteMask& one, const WriteMask& other) {
      return std::equal(one.begin() + at::kScreen, one.end(), other.begin() + at::kScreen);
    };
    if (!same(expected_->ram, drawn_->ram)) return testing::AssertionFailure() << "pixels differ";
    const auto marks = std::make_unique<std::array<WriteMask, 2>>();
    expected_->take_written(marks->front());
    drawn_->take_written(marks->back());
    if (!same(marks->front(), marks->back())) return testing::AssertionFailure() << "marks differ";
    return testing::AssertionSuccess();
  }

  [[nodiscard]] const Memory& state() const { return *expected_; }

 private:
  std::mt19937 random_{1};
  std::unique_ptr<Memory> expected_ = std::make_unique<Memory>();
  std::unique_ptr<Memory> drawn_ = std::make_unique<Memory>();
};

TEST_F(Strokes, Circles) {
  for (int trial = 0; trial < kTrials; ++trial) {
    shuffle();
    const int radius = trial % 2 == 0 ? trial / 2 % 40 : trial * 3 / 2;
    const Point centre = near_screen(radius);
    const auto fill = static_cast<Fill>(one_in(9) ? 2 : pick(0, 1));
    plot_shape({centre.x - radius, centre.y - radius, centre.x + radius + 1, centre.y + radius + 1},
               radius, radius, fill);
    ASSERT_TRUE(matches([&](Memory& memory) { circle(memory, centre, radius, fill); })) << trial;
  }
}

TEST_F(Strokes, OvalsAndRectangles) {
  for (int trial = 0; trial < kTrials; ++trial) {
    shuffle();
    const Point size{pick(1, 2 << pick(0, 7)), pick(1, 2 << pick(0, 7))};
    const Point corner{pick(-size.x, 128), pick(-size.y, 128)};
    const Box box{corner.x, corner.y, corner.x + size.x, corner.y + size.y};
    const auto fill = static_cast<Fill>(one_in(9) ? 2 : pick(0, 1));
    const int radius = pick(0, 40);
    const int curve = radius == 0 ? 0 : std::min(radius + 1, (std::min(size.x, size.y) - 1) / 2);
    const int kind = trial % 3;
    const std::array<Point, 3> radii{
        {{0, 0}, {(size.x - 1) / 2, (size.y - 1) / 2}, {curve, curve}}};
    plot_shape(box, radii[kind].x, radii[kind].y, fill);
    ASSERT_TRUE(matches([&](Memory& memory) {
      if (kind == 2)
        return rounded_rectangle(memory, {corner.x, corner.y, size.x, size.y}, radius, fill);
      return (kind == 0 ? rectangle : oval)(memory, {box.right - 1, box.top},
                                            {box.left, box.bottom - 1}, fill);
    })) << trial;
  }
}

TEST_F(Strokes, Lines) {
  for (int trial = 0; trial < kTrials; ++trial) {
    shuffle();
    const Point from = near_screen(pick(0, 200));
    Point to = near_screen(pick(0, 200));
    if (one_in(8)) to.x = from.x;
    if (one_in(8)) to.y = from.y;
    step_line(from, to, state().state<std::uint16_t>(at::kPattern) != 0,
              [&](Point point, int) { plot_pen(point); });
    ASSERT_TRUE(matches([&](Memory& memory) { line(memory, from, to); })) << trial;
  }
}

TEST_F(Strokes, TexturedLines) {
  for (int trial = 0; trial < kTrials; ++trial) {
    shuffle();
    const Point from = near_screen(60);
    const Point to = near_screen(60);
    const Texture texture{{pick(-99999, 9999999)},
                          {pick(-99999, 999999)},
                          {pick(-20000, 20000)},
                          {pick(-20000, 20000)}};
    step_line(from, to, false, [&](Point point, int step) {
      const int x = (texture.x.raw + texture.dx.raw * step) >> 13 & 0x7ff;
      const int y = (texture.y.raw + texture.dy.raw * step) >> 13 & 0x7ff;
      const int tile = mget(state(), {x / 8, y / 8});
      if (tile != 0) plot_texel(point, {tile % 16 * 8 + x % 8, tile / 16 * 8 + y % 8});
    });
    ASSERT_TRUE(matches([&](Memory& memory) { textured_line(memory, from, to, texture); }))
        << trial;
  }
}

TEST_F(Strokes, Sprites) {
  for (int trial = 0; trial < kTrials; ++trial) {
    shuffle();
    const Rect source{pick(-8, 120), pick(-8, 120), pick(1, 70), pick(1, 20)};
    const Point size = one_in(2) ? Point{source.width + pick(0, 1), source.height}
                                 : Point{pick(1, 140), pick(1, 30)};
    const Rect target{pick(-size.x, 128), pick(-size.y, 128), size.x, size.y};
    const Flip flip{one_in(3), one_in(3)};
    const auto sample = [](int at, int from_size, int to_size, bool flipped) {
      const int stride = from_size * 0x10000 / to_size;
      return (stride / 2 + stride * (flipped ? to_size - 1 - at : at)) >> 16;
    };
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        plot_texel({target.x + x, target.y + y},
                   {source.x + sample(x, source.width, size.x, flip.x),
                    source.y + sample(y, source.height, size.y, flip.y)});
      }
    }
    ASSERT_TRUE(matches([&](Memory& memory) { draw_sprite(memory, source, target, flip); }))
        << trial;
  }
}

TEST_F(Strokes, Letters) {
  for (int trial = 0; trial < kTrials; ++trial) {
    shuffle();
    const Point corner = near_screen(8);
    const auto code = static_cast<std::uint8_t>(pick(kFirstPrintable, 255));
    const int scale = pick(1, 2);
    for (int y = 0; y < 8 * scale; ++y) {
      for (int x = 0; x < 8 * scale; ++x) {
        if ((built_in_glyph(code)[y / scale] >> x / scale & 1) == 0) continue;
        plot({corner.x + x, corner.y + y}, drawn_colour(state(), state().ram[at::kPen]), false);
      }
    }
    ASSERT_TRUE(matches([&](Memory& memory) {
      PrintJob job = start_print(memory, corner);
      continue_print(memory, job,
                     std::string(scale == 2 ? "\6w\6t" : "") + static_cast<char>(code));
    })) << trial;
  }
}

}  // namespace
}  // namespace demoscope::pico8
