// The pictures of VICE's video chip tests, which are not part of the project.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <limits>
#include <map>
#include <optional>
#include <string>

#include "c64/hardware/display.hpp"
#include "c64/language.hpp"
#include "c64/machine/machine.hpp"
#include "core/files.hpp"
#include "core/image_file.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

constexpr std::array kKnownMisses{
    // They show the zero page and the stack as a bitmap, with what Commodore's ROMs left there.
    "split-tests/fetchsplit/fetchsplit.prg",
    "split-tests/modesplit/modesplit.prg",
    // The picture is of the later 8565, with its grey dots.
    "spritefetchbug/test-136-2a.prg",
};

std::optional<std::filesystem::path> find_test_list() {
  const char* corpus = std::getenv("DEMOSCOPE_CORPUS");
  if (corpus == nullptr) return std::nullopt;
  for (const auto& entry : std::filesystem::directory_iterator(corpus)) {
    const std::filesystem::path list = entry.path() / "testbench" / "c64-testlist.in";
    if (std::filesystem::exists(list)) return list;
  }
  return std::nullopt;
}

/// Every row of every glyph is `pattern`, but that the spaces are as in any font.
Rom font_of(std::uint8_t pattern) {
  Bytes bytes(std::size_t{2} * kCharsetSize, pattern);
  for (const int charset : {0, kCharsetSize}) {
    std::fill_n(&bytes[charset + kSpace * kGlyphSize], kGlyphSize, 0);
    std::fill_n(&bytes[charset + (kSpace | 0x80) * kGlyphSize], kGlyphSize, 0xff);
  }
  return {bytes, {}};
}

/// Of the frame in which the program asks for one, by a store to the sound chip's last address.
Picture picture_with(const C64& started, std::uint8_t font_pattern, Clock most_cycles) {
  const auto roms = std::make_shared<Roms>(*started.board().roms());
  roms->chargen = font_of(font_pattern);
  const auto board = std::make_unique<Board>(started.board().state(), roms);
  const BoardState& state = board->state();
  const Clock frame = kPal.cycles_per_frame();
  for (const Clock end = state.clock + most_cycles;
       state.clock < end && state.halt == Halt::none;) {
    run_steps(*board, (state.clock / frame + 1) * frame, std::numeric_limits<int>::max());
    WriteMask written{};
    board->take_written(written);
    if (written[kSidBase + 0x1f] != 0 && written[kSidBase + 0x1e] == 0) break;
  }
  Picture picture;
  draw_view({kPal, state.vic.lines()}, picture);
  return picture;
}

/// Whether the colours correspond one to one, in the pixels that no font can change.
bool matches(const std::filesystem::path& prg, Clock most_cycles) {
  const ProgramPtr program =
      language().compile(language().load("test.prg", read_file(prg), no_files()), no_files());
  const std::unique_ptr<Machine> machine = program->start(program->outline().default_setup());
  // Between them these give a pixel every pair of bits.
  std::vector<Picture> pictures;
  for (const int pattern : {0x00, 0x55, 0xaa, 0xff}) {
    pictures.push_back(picture_with(as_c64(*machine), std::uint8_t(pattern), most_cycles));
  }
  const Bytes& ours = pictures.front().pixels;
  const Image theirs = read_png(
      read_file(prg.parent_path() / "references" / prg.filename().concat(".png")), ours.size());
  if (theirs.pixels.size() != ours.size()) return false;

  std::map<Rgba, std::uint8_t> our_colours;
  std::map<std::uint8_t, Rgba> their_colours;
  for (std::size_t at = 0; at < ours.size(); ++at) {
    const auto differs = [&](const Picture& other) { return other.pixels[at] != ours[at]; };
    if (std::any_of(pictures.begin(), pictures.end(), differs)) continue;
    if (our_colours.try_emplace(theirs.pixels[at], ours[at]).first->second != ours[at] ||
        their_colours.try_emplace(ours[at], theirs.pixels[at]).first->second != theirs.pixels[at]) {
      return false;
    }
  }
  return true;
}

TEST(Pictures, MatchThoseOfRealChips) {
  const std::optional<std::filesystem::path> list = find_test_list();
  if (!list) GTEST_SKIP() << "no folder in DEMOSCOPE_CORPUS holds VICE's test programs";
  const std::filesystem::path folder = list->parent_path().parent_path() / "VICII";

  constexpr std::string_view kPrefix = "../VICII/";
  std::vector<std::string> misses;
  std::size_t count = 0;
  std::ifstream lines(*list);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kPrefix) || line.find("ntsc") != std::string::npos) continue;
    const auto fields = split(std::string_view(line).substr(kPrefix.size()), ',');
    if (fields[2] != "screenshot") continue;
    const std::filesystem::path name = std::filesystem::path(fields[0]) / fields[1];
    ++count;
    if (!matches(folder / name, std::stoll(std::string(fields[3])))) {
      misses.push_back(name.generic_string());
    }
  }
  std::cout << count - misses.size() << " of " << count << " pictures match\n";
  EXPECT_GE(count, 133U);
  EXPECT_THAT(misses, testing::UnorderedElementsAreArray(kKnownMisses));
}

}  // namespace
}  // namespace demoscope::c64
