#include <gif_lib.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "export/loop.hpp"
#include "export/process.hpp"
#include "export/sweep.hpp"
#include "pico8/language.hpp"
#include "unit/export/export_test.hpp"

namespace demoscope {
namespace {

using testing::Each;

constexpr std::size_t kScreenBytes = std::size_t{128} * 128;

bool installed(const char* program, const char* harmless_argument) {
  try {
    Process({program, harmless_argument}).finish();
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Keeps the pictures as red, green and blue bytes.
class RgbRecorder final : public PictureWriter {
 public:
  explicit RgbRecorder(int scale) : scale_(scale) {}

  void add(const Picture& picture, double /*seconds*/) override {
    for (int y = 0; y < picture.height * scale_; ++y) {
      for (int x = 0; x < picture.width * scale_; ++x) {
        const Rgb colour = picture.palette[picture.at({x / scale_, y / scale_})];
        rgb.insert(rgb.end(), {colour.red, colour.green, colour.blue});
      }
    }
  }
  Size finish() override { return {}; }

  Bytes rgb;

 private:
  int scale_;
};

class Pictures : public ExportTest {
 protected:
  [[nodiscard]] std::vector<int> delays(const Effect& effect, int frames) const {
    render(effect, {folder / "timed.gif", 1, frames});
    GifFileType* gif = DGifOpenFileName(to_utf8(folder / "timed.gif").c_str(), nullptr);
    EXPECT_EQ(DGifSlurp(gif), GIF_OK);
    std::vector<int> found;
    for (int index = 0; index < gif->ImageCount; ++index) {
      GraphicsControlBlock control{};
      DGifSavedExtensionToGCB(gif, index, &control);
      found.push_back(control.DelayTime);
    }
    DGifCloseFile(gif, nullptr);
    return found;
  }

  static Loop loop_of(const char* cart) {
    return find_loop(open_paste(cart), {"loop.gif", 1, 60}, {});
  }
};

class OutsideDecoder : public ExportTest {
 protected:
  void SetUp() override {
    if (!installed("convert", "-version")) GTEST_SKIP() << "ImageMagick is not installed";
  }

  [[nodiscard]] Bytes decode(const std::filesystem::path& file,
                             std::vector<std::string> steps = {"-coalesce"}) const {
    const auto raw = folder / "decoded.rgb";
    steps.insert(steps.begin(), {"convert", file.string()});
    steps.insert(steps.end(), {"-depth", "8", raw.string()});
    Process(steps).finish();
    return read_file(raw);
  }

  /// The .idx of the request, in the machine's colours.
  [[nodiscard]] Bytes expected(const Effect& effect, const RenderRequest& request) const {
    const Bytes pixels = dump(effect, request);
    const int width =
        render(effect, {folder / "one.idx", 1, 1, {}, 1, false, {}, {}, request.show}).width;
    RgbRecorder recorder(request.scale);
    recorder.add(
        {width, int(pixels.size()) / width, pixels, effect.language().traits().colours.palette}, 0);
    return recorder.rgb;
  }

  void expect_exact(const Effect& effect, const RenderRequest& request) const {
    render(effect, request);
    EXPECT_TRUE(decode(request.file) == expected(effect, request)) << effect.name;
  }
};

TEST_F(OutsideDecoder, ReadsEveryBuiltInEffectBackExactly) {
  for (const std::string& name : built_in_names()) {
    const Effect effect = open_built_in(name);
    expect_exact(effect, {folder / "clip.gif", 1, 5});
    expect_exact(effect, {folder / "still.png", 5});
  }
}

TEST_F(OutsideDecoder, ReadsScaledPicturesAndPaletteChanges) {
  const Effect cart =
      open_paste("rectfill(9,9,40,60,1)i=0::_::i+=1pal(1,i*37,1)pset(i,i,7)flip()goto _");
  expect_exact(cart, {folder / "clip.GIF", 1, 8, {}, 3});
  expect_exact(cart, {folder / "still.png", 4, 1, {}, 3});
}

TEST_F(OutsideDecoder, ReadsStepsSheetsAndPalettes) {
  const Effect moon = open_built_in("moon");
  expect_exact(moon, {.file = folder / "slow.gif", .from = 51, .steps_per_picture = 300});
  expect_exact(open_built_in("snow"), {.file = folder / "sheet.png", .show = Layer::sheet});
  expect_exact(moon, {.file = folder / "strip.png", .scale = 2, .show = Layer::palette});
}

TEST_F(OutsideDecoder, ReadsOverlaysAndSweeps) {
  const Effect tunnel = open_built_in("vertigo");
  for (const Overlay overlay : {Overlay::drawn, Overlay::overdraw, Overlay::age}) {
    const RenderRequest request{
        .file = folder / "o.gif", .from = 5, .frames = 3, .overlay = overlay};
    RgbRecorder recorder(1);
    render(tunnel, request, recorder, {});
    render(tunnel, request);
    EXPECT_TRUE(decode(request.file) == recorder.rgb);
    EXPECT_NE(dump(tunnel, request), dump(tunnel, {{}, 5, 3}));
  }
  const SweepRequest sweep{
      folder / "s.gif", {parse_axis(tunnel, "arms=1,2", PresetStore(folder))}, 2, 3};
  RgbRecorder recorder(1);
  render_sweep(tunnel, sweep, recorder, {});
  render_sweep(tunnel, sweep);
  EXPECT_TRUE(decode(sweep.file) == recorder.rgb);
}

TEST_F(OutsideDecoder, ReadsSeveralFramesInOnePngAsTiles) {
  const Effect moon = open_built_in("moon");
  const RenderRequest request{folder / "sheet.png", 2, 6};
  const ExportResult result = render(moon, request);
  EXPECT_EQ(result.width, 3 * 128);
  EXPECT_TRUE(decode(request.file, {"-crop", "128x128", "+repage"}) == expected(moon, request));
}

TEST_F(OutsideDecoder, ReadsAGifThatUsesAll256Colours) {
  std::vector<Rgb> colours;
  for (std::uint32_t entry = 0; entry < 256; ++entry)
    colours.push_back(Rgb::from_hex(entry * 0x10203));
  Picture picture{64, 64, Bytes(std::size_t{64} * 64), colours};
  std::mt19937 random(1);
  std::generate(picture.pixels.begin(), picture.pixels.end(),
                [&] { return std::uint8_t(random()); });
  const auto writer = make_gif_writer(folder / "full.gif", 1);
  RgbRecorder recorder(1);
  for (int frame = 0; frame < 3; ++frame) {
    for (int entry = 0; entry < 256; ++entry) ++picture.pixels[entry * 16];
    if (frame == 2) std::iota(picture.pixels.begin(), picture.pixels.begin() + 512, 0);
    writer->add(picture, 0.1);
    recorder.add(picture, 0.1);
  }
  writer->finish();
  EXPECT_TRUE(decode(folder / "full.gif") == recorder.rgb);
}

TEST_F(Pictures, AGifPlaysAtTheTrueSpeed) {
  EXPECT_THAT(delays(open_paste("function _draw()end"), 6), ElementsAre(3, 3, 4, 3, 3, 4));
  const std::vector<int> fast = delays(open_paste("function _update60()end"), 120);
  EXPECT_EQ(fast.size(), 100);
  EXPECT_THAT(fast, Each(2));
  EXPECT_THAT(delays(open_built_in("snow"), 3), ElementsAre(2, 2, 2));
}

TEST_F(Pictures, TheMoonIsNoLargerThanTheConsolesOwnGif) {
  render(open_built_in("moon"), {folder / "moon.gif", 51, 54, {}, 3});
  EXPECT_LE(std::filesystem::file_size(folder / "moon.gif"), 256'687);
}

TEST_F(Pictures, AGifStoresOnlyWhatChanged) {
  const Effect noise = open_paste(
      "for i=0x6000,0x7fff do "
      "poke(i,rnd(256))end::_::flip()pset(0,0,t()*30)pset(127,127,t()*30)goto _");
  render(noise, {folder / "one.gif", 9, 1});
  render(noise, {folder / "many.gif", 9, 20});
  EXPECT_LT(std::filesystem::file_size(folder / "many.gif"),
            2 * std::filesystem::file_size(folder / "one.gif"));
}

TEST_F(Pictures, StepsShowAFrameBeingDrawn) {
  const Effect cart = open_paste("::_::cls()for i=1,6 do pset(i,0,7)end flip()goto _");
  const auto lit = [&](const RenderRequest& request) {
    const Bytes pixels = dump(cart, request);
    std::vector<std::ptrdiff_t> counts;
    for (auto at = pixels.begin(); at != pixels.end(); at += kScreenBytes) {
      counts.push_back(std::count(at, at + kScreenBytes, 7));
    }
    return counts;
  };
  EXPECT_THAT(lit({.from = 2, .frames = 2, .steps_per_picture = 3}), ElementsAre(2, 5, 6, 2, 5, 6));
  EXPECT_THAT(lit({.from = 2, .steps_per_picture = 7}), ElementsAre(6));
  EXPECT_THAT(lit({.from = 2, .step = 2, .steps_per_picture = 3}), ElementsAre(1, 4, 6));
  EXPECT_THAT(lit({.from = 2, .frames = 2, .step = 4}), ElementsAre(3, 3));
}

TEST_F(Pictures, AGridMarksCellsMoreStronglyThanPixels) {
  RgbRecorder recorder(1);
  render(open_paste("cls()"), {.file = "grid.png", .scale = 4, .grid = true}, recorder, {});
  ASSERT_EQ(recorder.rgb.size(), kScreenBytes * 16 * 3);
  const auto red_at = [&](int x, int y) { return recorder.rgb[(y * 512 + x) * 3]; };
  EXPECT_EQ(red_at(5, 5), 0);
  EXPECT_GT(red_at(4, 5), 0);
  EXPECT_GT(red_at(32, 5), red_at(4, 5));
  EXPECT_EQ(red_at(5, 32), red_at(32, 5));
}

TEST_F(Pictures, ALoopIsNotFooledByAPause) {
  const Loop loop = loop_of("i=0::_::cls(i\\5%3)i+=1flip()goto _");
  EXPECT_TRUE(loop.seamless);
  EXPECT_EQ(loop.frames, (FrameRange{1, 15}));
}

TEST_F(Pictures, ALoopStartsOnceTheEffectHasSettled) {
  EXPECT_EQ(loop_of("i=0::_::pset(i%7,0,7)pset(0,9,i%4)i+=1flip()goto _").frames,
            (FrameRange{7, 10}));
}

TEST_F(Pictures, WithNoSeamlessLoopTheClosestIsOffered) {
  const Loop loop = loop_of("i=0::_::cls()rectfill(0,0,i%40,99,7)print(i,0,110)i+=1flip()goto _");
  EXPECT_FALSE(loop.seamless);
  EXPECT_EQ(loop.frames, (FrameRange{61, 100}));
  EXPECT_THAT(loop.text(), HasSubstr("no seamless loop of up to 60 frames"));
}

TEST_F(Pictures, WhatIsPrintedIsPassedOnOnce) {
  std::string printed;
  const Monitor monitor{{}, {}, [&](std::string_view text) { printed += text; }};
  const Effect cart = open_paste("i=0::_::i+=1printh(i)cls(i%2)flip()goto _");
  render(cart, {.file = folder / "a.gif", .from = 2, .frames = 9, .loop = true}, monitor);
  render(cart, {.file = folder / "b.gif", .from = 2, .steps_per_picture = 1}, monitor);
  EXPECT_EQ(printed, "1\n2\n3\n1\n2\n");
}

TEST_F(Pictures, ProgressOnlyRisesAndEndsAtOne) {
  for (const bool loop : {false, true}) {
    std::vector<double> seen;
    render(open_paste("function _draw()cls(t()*30)end"), {folder / "a.gif", 20, 20, {}, 1, loop},
           {[&](double done) { seen.push_back(done); }});
    EXPECT_TRUE(std::is_sorted(seen.begin(), seen.end()));
    EXPECT_EQ(seen.back(), 1);
  }
}

TEST_F(Pictures, AFailedOrCancelledExportLeavesOnlyTheOldFile) {
  const Effect failing = open_paste("::_::cls(t()*30)\nif(t()>.2)oops()\nflip()goto _");
  for (const std::string name : {"old.gif", "old.png", "old.idx", "old.mp4"}) {
    if (name == "old.mp4" && !installed("ffmpeg", "-version")) GTEST_SKIP() << "no ffmpeg";
    const RenderRequest request{folder / name, 1, 30};
    write_file(request.file, as_bytes("old"));
    EXPECT_THAT(error_of([&] { render(failing, request); }), HasSubstr(":2:"));
    int asked = 0;
    EXPECT_THROW(render(open_built_in("moon"), request, {{}, [&] { return ++asked > 9; }}),
                 Cancelled);
    EXPECT_THAT(files(), ElementsAre(name));
    EXPECT_EQ(as_text(read_file(request.file)), "old");
    std::filesystem::remove(request.file);
  }
}

TEST_F(Pictures, BadRequestsAreRefusedByName) {
  const Effect moon = open_built_in("moon");
  const auto refusal = [&](const RenderRequest& request) {
    return error_of([&] { render(moon, request); });
  };
  EXPECT_THAT(refusal({folder / "a.jpg"}), HasSubstr(".png, .gif, .mp4 or .idx"));
  EXPECT_THAT(refusal({folder / "absent/a.gif"}), HasSubstr("cannot be written"));
  EXPECT_THAT(refusal({folder / "a.gif", 0}), HasSubstr("the first frame is 0"));
  EXPECT_THAT(refusal({folder / "a.png", 1, 257}), HasSubstr("from 1 to 256"));
  EXPECT_THAT(refusal({folder / "a.png", 1, 25, {}, 32}), HasSubstr("16384 pixels a side"));
  EXPECT_THAT(refusal({.file = folder / "a.gif", .loop = true, .steps_per_picture = 2}),
              HasSubstr("whole frames"));
  EXPECT_THAT(files(), IsEmpty());
}

TEST_F(Pictures, AVideoHasEveryFrameWhateverItsName) {
  if (!installed("ffmpeg", "-version")) GTEST_SKIP() << "ffmpeg is not installed";
  const Effect cart = open_paste("i=0::_::cls(8+i)i+=1flip()goto _");
  const std::string name =
      spoils_file_name(":", 0) ? "-it's 100%d & 雪.mp4" : R"(-it's "100%d" a:b.mp4)";
  const auto file = folder / to_path(name);
  render(cart, {file, 1, 5, {}, 2});
  std::filesystem::rename(file, folder / "video.mp4");
  Process({"ffmpeg", "-i", to_utf8(folder / "video.mp4"), "-vf", "crop=2:2,format=rgb24", "-f",
           "rawvideo", to_utf8(folder / "video.rgb")})
      .finish();
  const Bytes rgb = read_file(folder / "video.rgb");
  ASSERT_EQ(rgb.size(), 5 * 4 * 3);
  for (int frame = 0; frame < 5; ++frame) {
    const Rgb colour = pico8::language().traits().colours.palette[8 + frame];
    EXPECT_NEAR(rgb[frame * 12], colour.red, 5);
    EXPECT_NEAR(rgb[frame * 12 + 1], colour.green, 5);
    EXPECT_NEAR(rgb[frame * 12 + 2], colour.blue, 5);
  }
}

TEST_F(Pictures, AProgramThatIsMissingOrStopsEarlyIsNamed) {
  EXPECT_THAT(error_of([] { Process({"demoscope-no-such-program"}).finish(); }),
              HasSubstr("is not installed"));
  EXPECT_EQ(error_of([] {
              Process({DEMOSCOPE_REPEATER, "fail"}).write(Bytes(kLargestFile));
            }),
            DEMOSCOPE_REPEATER " failed");
}

}  // namespace
}  // namespace demoscope
