#include <algorithm>

#include "both_modes.hpp"
#include "export/live_grid.hpp"
#include "unit/library/support.hpp"

namespace demoscope {
namespace {

using GridPreviews = InBothModes;
RUN_IN_BOTH_MODES(GridPreviews);

/// The first in which every cell has a picture.
LiveGrid::Update first_whole_update(LiveGrid& grid, const Preview::Basis& basis) {
  return *poll_for([&] {
    auto update = grid.follow(basis.position, [&] { return basis; });
    const auto blank = [](const LiveGrid::Cell& cell) { return cell.picture.pixels.empty(); };
    if (update && std::any_of(update->cells.begin(), update->cells.end(), blank)) update.reset();
    return update;
  });
}

std::vector<Effect> with_first_value(const Effect& effect, std::initializer_list<int> values) {
  std::vector<Effect> cells;
  for (const int value : values) {
    cells.emplace_back(effect).setup.values[0] = effect.outline().numbers.from_whole(value);
  }
  return cells;
}

TEST_P(GridPreviews, ShowEachCellsValueOverWhatHadBuiltUpAndThenSettle) {
  for (const char* code :
       {"ink=8 --@ int 1..15\nn=0\n::_::n+=1 pset(n%128,1+n\\128%127,7)pset(0,0,ink)flip()goto _",
        "ink = 8 ;@ int 1..15\n * = $1000\nstart lda #ink\n sta $d020\n inc $0400\n jmp start\n"}) {
    SCOPED_TRACE(code);
    const Effect effect = open_paste(code);
    const std::vector<Effect> cells = with_first_value(effect, {2, 3, 4});
    Timeline run = run_straight(effect.program, effect.setup, {70});
    // No replay gets this far.
    Preview::Basis basis = Preview::basis_of(run);
    const Picture built_up = run.picture();
    const std::unique_ptr<Machine> later = effect.program->start(effect.setup);
    later->restore(basis.frame_start);
    later->skip_to(999'999);
    basis.frame_start = state_of(*later);
    basis.position = {1'000'000};

    LiveGrid grid;
    grid.load(cells);
    LiveGrid::Update update = first_whole_update(grid, basis);
    EXPECT_FALSE(update.caught_up);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      EXPECT_FALSE(update.cells[cell].exact);
      EXPECT_EQ(update.cells[cell].picture.at({0, 0}), cell + 2);
      EXPECT_EQ(update.cells[cell].picture.at({50, 100 * (built_up.height > 128) + 1}),
                built_up.at({50, 100 * (built_up.height > 128) + 1}));
    }

    poll_for([&] {
      if (auto next = grid.follow({70})) update = std::move(*next);
      return !grid.busy();
    });
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      EXPECT_TRUE(update.cells[cell].exact);
      EXPECT_TRUE(update.cells[cell].picture ==
                  run_straight(effect.program, cells[cell].setup, {70}).picture());
    }
  }
}

TEST_P(GridPreviews, ShowAValueThatOnlyStartUpUsesAtThePlayheadsTime) {
  const Effect effect =
      open_paste("ink=8 --@ int 1..15\npset(0,0,ink)::_::pset(1,0,sgn(t()-999))flip()goto _");
  LiveGrid grid;
  grid.load(with_first_value(effect, {2, 3}));
  const LiveGrid::Update update = first_whole_update(grid, {{900'000}});
  for (const int cell : {0, 1}) {
    EXPECT_EQ(update.cells[cell].picture.at({0, 0}), cell + 2);
    EXPECT_EQ(update.cells[cell].picture.at({1, 0}), 1);
  }
}

}  // namespace
}  // namespace demoscope
