#include "c64/debug/chip_view.hpp"

#include <map>

#include "rig.hpp"

namespace demoscope::c64 {
namespace {

TEST(ChipView, NamesEachRegisterOnceAndSaysWhatItMeans) {
  Rig rig(whole_program(stores({{0xd011, 0xb5},
                                {0xd012, 0x10},
                                {0xd016, 0x12},
                                {0xd015, 0x85},
                                {0xd020, 0xf2},
                                {0xdd02, 3},
                                {0xdd00, 2}})));
  std::map<int, std::string> meanings;
  for (const RegisterView& view : video_registers(rig.run_to(1).board())) {
    EXPECT_NE(view.name, "") << view.address;
    EXPECT_TRUE(meanings.emplace(view.address, view.meaning).second) << view.address;
  }
  EXPECT_EQ(meanings.size(), vic::kRegisterCount);
  EXPECT_EQ(meanings[0xd011], "bitmap, 24 rows, scroll 5");
  EXPECT_THAT(meanings[0xd012], testing::EndsWith("interrupt at 272"));
  EXPECT_EQ(meanings[0xd015], "0 2 7");
  EXPECT_EQ(meanings[0xd016], "multicolour, 38 columns, scroll 2");
  EXPECT_EQ(meanings[0xd018], "screen $4400, chars $6000");
  EXPECT_EQ(meanings[0xd020], "red");
}

TEST(ChipView, ASpriteIsAsThePictureHasIt) {
  for (const int multicolour : {0, 8}) {
    Rig rig(whole_program(stores({{0xd015, 8},
                                  {0xd006, 4},
                                  {0xd007, 90},
                                  {0xd010, 8},
                                  {0xd01c, multicolour},
                                  {0xd025, 2},
                                  {0xd026, 5},
                                  {0xd02a, 7},
                                  {0x07fb, 0xc0}}),
                          "*=$3000\n .byte range(63) * 37 & 255"));
    const auto sprites = view_sprites(rig.run_to(2).board());
    EXPECT_FALSE(sprites[2].enabled);
    EXPECT_TRUE(sprites[3].enabled);
    EXPECT_EQ(sprites[3].place, (Point{260, 90}));
    EXPECT_EQ(sprites[3].shape_address, 0x3000);
    EXPECT_TRUE(crop(rig.picture(), sprites[3].area) == sprites[3].shape) << multicolour;
  }
}

}  // namespace
}  // namespace demoscope::c64
