#include "c64/stage/stage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "c64/machine/machine.hpp"
#include "c64/stage/memory_plan.hpp"
#include "c64/stage/registers.hpp"
#include "c64/stage/scene.hpp"

namespace demoscope::c64 {
namespace {

/// Calls the routine from the first line of the lower border.
constexpr const char* kDriver = R"(
        sei
        cld
wait    lda #251
        cmp $d012
        bne wait
{sprites}
        dec count
        bne leave
        lda #{divisor}
        sta count
        lda {a}
        ldx {x}
        ldy {y}
        jsr {routine}
        sta last_a
        stx last_x
        sty last_y
leave   lda #251
        cmp $d012
        beq leave
        jmp wait
count   .byte {divisor}
last_a  .byte 0
last_x  .byte 0
last_y  .byte 0
)";

/// Moves a sprite one pixel to the right.
constexpr const char* kSpriteMove = R"(
        inc {position}
        bne *+10
        lda $d010
        eor #{bit}
        sta $d010
)";

/// For a routine that brings no glyphs: two flakes.
constexpr std::array<Glyph, 2> kTestGlyphs{{{0x00, 0x20, 0x70, 0x20, 0x00, 0x00, 0x02, 0x00},
                                            {0x00, 0x00, 0x40, 0x00, 0x00, 0x0c, 0x0c, 0x00}}};

struct Call {
  int divisor = 1;
  std::array<std::optional<int>, 3> registers;  ///< A, X and Y.
};

Call read_call(const Launch& launch, const Settings& settings) {
  const auto entry = [&](const char* name) { return entry_value(launch, settings, name); };
  return {settings.number(setting::kDivisor, 1, 255).value_or(1),
          {entry(setting::kEntryA), entry(setting::kEntryX), entry(setting::kEntryY)}};
}

std::uint16_t put_driver(MemoryPlan& plan, const Launch& launch, const Call& call, int sprites) {
  std::string moves;
  for (int sprite = 0; sprite < sprites; ++sprite) {
    for (int speed = 0; speed <= sprite % 2; ++speed) {
      moves += fmt::format(kSpriteMove, fmt::arg("position", kVicBase + 2 * sprite),
                           fmt::arg("bit", 1 << sprite));
    }
  }
  const auto entry = [&](int index, const char* kept) {
    const std::optional<int> value = call.registers[index];
    return value ? fmt::format("#{}", *value) : kept;
  };
  return plan.put_code(
      fmt::format(kDriver, fmt::arg("sprites", moves), fmt::arg("divisor", call.divisor),
                  fmt::arg("a", entry(0, "last_a")), fmt::arg("x", entry(1, "last_x")),
                  fmt::arg("y", entry(2, "last_y")),
                  fmt::arg("routine", launch.routine.value_or(0))),
      "the routine's driver");
}

/// What a few dozen calls store to. An index register that is not given is 7, which keeps a
/// routine that relies on its caller within one char.
std::unique_ptr<WriteMask> trial_writes(const Launch& launch, const Settings& settings) {
  constexpr int kTrialCalls = 64;
  Call call = read_call(launch, settings);
  call.divisor = 1;
  for (std::optional<int>& value : std::span(call.registers).last(2)) value = value.value_or(7);
  MemoryPlan plan(launch.ram);
  const std::uint16_t start = put_driver(plan, launch, call, 0);
  C64 machine({.ram = plan.segments(), .start = start, .roms = launch.roms});
  while (machine.position().frame < kTrialCalls) machine.run(kWholeFrame, nullptr);
  auto written = std::make_unique<WriteMask>();
  machine.take_written(*written);
  return written;
}

std::vector<int> chars_written(const WriteMask& written, int charset) {
  std::vector<int> codes;
  for (int code = 0; code < kChars; ++code) {
    const auto rows = std::span(written).subspan(charset + code * kGlyphSize, kGlyphSize);
    if (std::count(rows.begin(), rows.end(), 0) < kGlyphSize) codes.push_back(code);
  }
  return codes;
}

bool can_be_charset(int address) {
  return address % kCharsetSize == 0 && address > 0 && !in_char_rom_window(address);
}

bool has_code_in(const Assembly& code, int charset) {
  return std::any_of(code.placements.begin(), code.placements.end(), [&](const Placement& placed) {
    return placed.instruction && placed.address / kCharsetSize == charset / kCharsetSize;
  });
}

/// Settles whose glyph each char has: the scene's, the program's or one of ours.
void merge_glyphs(Scene& scene, const MemoryPlan& plan, const MovedChars& moved, bool fill) {
  TextScreen& screen = scene.screen;
  const auto own_glyph = [&](int code) {
    Glyph glyph{};
    const Bytes bytes = plan.read(screen.glyph_address(code), kGlyphSize).bytes;
    std::copy(bytes.begin(), bytes.end(), glyph.begin());
    return glyph;
  };
  if (!scene.has_glyphs) {
    for (int code = 0; code < kChars; ++code) screen.glyphs[code] = own_glyph(code);
  }
  // The strips are the routine's, whatever the level has drawn in their chars.
  if (fill && scene.has_glyphs) vacate(screen, moved.codes);
  for (const int code : moved.codes) {
    if (fill || own_glyph(code) != Glyph{}) screen.glyphs[code] = own_glyph(code);
  }
}

void dress(Scene& scene, const MemoryPlan& plan, const MovedChars& moved,
           const Settings& settings) {
  TextScreen& screen = scene.screen;
  screen.charset_address = moved.charset;
  if (settings.attached(attachment::kScene) && !scene.has_glyphs && scene.bitmap.empty() &&
      !plan.holds_any(moved.charset, kCharsetSize)) {
    throw Error("a raw screen needs its chars too: attach them as 'scene_charset'");
  }
  if (screen.registers.mode() == DisplayMode::extended_text &&
      std::any_of(moved.codes.begin(), moved.codes.end(),
                  [](int code) { return code >= kExtendedChars; })) {
    throw Error("the scene is in extended colour, which can show only chars 0 to 63");
  }
  const bool fill = settings.choice(setting::kFill) == 1 && scene.bitmap.empty();
  merge_glyphs(scene, plan, moved, fill);
  // The test screen is all spaces, and is empty whatever the program has drawn in that char.
  if (!settings.attached(attachment::kScene)) screen.glyphs[kSpace] = {};
  const auto colour = std::uint8_t(settings.number(setting::kStripColour, 0, 15).value_or(1));
  if (fill) fill_with_strips(screen, moved.codes, screen.multicolour(colour) ? colour & 7 : colour);
  for (std::size_t index = 0; index < moved.codes.size(); ++index) {
    Glyph& glyph = screen.glyphs[moved.codes[index]];
    if (glyph == Glyph{}) glyph = kTestGlyphs[index % kTestGlyphs.size()];
  }
}

/// Spreads the sprites down the screen, and returns how many there are.
int put_sprites(MemoryPlan& plan, Scene& scene, const Settings& settings) {
  const int count = int(scene.sprites.size()) / kSpriteSize;
  if (count == 0) return 0;
  const std::uint16_t screen = scene.screen.screen_address;
  const std::uint16_t shapes = plan.find_video_room(screen & -kBankSize, count * kSpriteSize,
                                                    kSpriteSize, "the scene's sprites");
  plan.put({shapes, scene.sprites});

  VicRegisters& registers = scene.screen.registers;
  std::vector<int> colours = settings.numbers(setting::kSpriteColours, 0, 15);
  colours.resize(3);
  if (const auto& shared = scene.shared_sprite_colours)
    std::copy(shared->begin(), shared->end(), &colours[1]);
  registers[vic::kSpriteShared] = std::uint8_t(colours[1]);
  registers[vic::kSpriteShared + 1] = std::uint8_t(colours[2]);
  const int plain_look = colours[0] | settings.choice(setting::kSpriteMode) << 7;
  for (int sprite = 0; sprite < count; ++sprite) {
    // Sprite editors keep the colour, and multicolour in bit 7, in the byte after the shape.
    const int saved_look = scene.sprites[(sprite + 1) * kSpriteSize - 1];
    const int look = saved_look != 0 || scene.shared_sprite_colours ? saved_look : plain_look;
    registers[vic::kSpritePositions + 2 * sprite] = std::uint8_t(40 + sprite * 83 % 200);
    registers[vic::kSpritePositions + 2 * sprite + 1] =
        std::uint8_t(40 + (2 * sprite + 1) * 100 / count);
    registers[vic::kSpriteColours + sprite] = look & 0x0f;
    registers[vic::kSpriteMulticolour] |= std::uint8_t(look >> 7 << sprite);
    registers[vic::kSpriteEnable] |= std::uint8_t(1 << sprite);
    plan.put({std::uint16_t(screen + kSpritePointers + sprite),
              {std::uint8_t(shapes / kSpriteSize + sprite)}});
  }
  return count;
}

void put_screen(MemoryPlan& plan, Scene& scene) {
  TextScreen& screen = scene.screen;
  for (int code = 0; code < kChars; ++code) {
    plan.put(
        {screen.glyph_address(code), {screen.glyphs[code].begin(), screen.glyphs[code].end()}});
  }
  int shapes = screen.charset_address;
  if (!scene.bitmap.empty()) {
    shapes = plan.find_bitmap_bank() + kBankSize / 2;
    plan.put({std::uint16_t(shapes), scene.bitmap});
  }
  const int bank = shapes & -kBankSize;
  screen.screen_address = plan.find_video_room(bank, 0x400, 0x400, "the scene's screen");
  Bytes codes(screen.codes.begin(), screen.codes.end());
  codes.resize(0x400);
  plan.put({screen.screen_address, codes});
  screen.registers[vic::kMemory] =
      std::uint8_t((screen.screen_address - bank) >> 6 | (shapes - bank) >> 10);
}

}  // namespace

std::optional<int> entry_value(const Launch& launch, const Settings& settings, const char* name) {
  if (settings.says(name, setting::kKeep)) return std::nullopt;
  if (const std::optional<int> value = settings.number(name, 0, 255)) return value;
  for (const SuppliedRegister& supplied : supplied_registers(launch)) {
    if (std::string_view(name) == supplied.setting) return supplied.value;
  }
  return std::nullopt;
}

MovedChars moved_chars(const Launch& launch, const Settings& settings) {
  const std::optional<std::uint16_t> charset = settings.address(setting::kCharset);
  if (charset && !can_be_charset(*charset)) {
    throw Error(fmt::format("setting 'charset': the video chip cannot show RAM at ${:04x} as chars",
                            *charset));
  }
  MovedChars moved{.codes = settings.numbers(setting::kChars, 0, kChars - 1)};
  moved.charset = charset.value_or(moved.charset);
  if (charset && !moved.codes.empty()) return moved;

  const std::unique_ptr<WriteMask> written = trial_writes(launch, settings);
  std::size_t most = 0;
  // The trial's driver and the supplied variables lie below $1000.
  for (int address = 0x2000; !charset && address < int(kMemorySize); address += kCharsetSize) {
    if (!can_be_charset(address) || in_io_area(address) || has_code_in(launch.code, address))
      continue;
    const std::size_t count = chars_written(*written, address).size();
    if (count > std::exchange(most, std::max(most, count))) moved.charset = std::uint16_t(address);
  }
  if (moved.codes.empty()) moved.codes = chars_written(*written, moved.charset);
  return moved;
}

bool stages_bitmap(const Launch& launch) {
  return launch.staged && (launch.chips.front().bytes[vic::kControlY] & vic::kBitmap) != 0;
}

void stage(Launch& launch, const Settings& settings) {
  const MovedChars moved = moved_chars(launch, settings);
  if (has_code_in(launch.code, moved.charset)) {
    throw Error(fmt::format("the program has code where the scene's charset goes, at ${:04x}",
                            moved.charset));
  }
  MemoryPlan plan(launch.ram);
  Scene scene = read_scene(settings);
  dress(scene, plan, moved, settings);
  TextScreen& screen = scene.screen;
  put_screen(plan, scene);
  const int sprites = put_sprites(plan, scene, settings);
  launch.start = put_driver(plan, launch, read_call(launch, settings), sprites);
  launch.staged = true;

  launch.ram = plan.segments();
  const auto registers = std::span(screen.registers.bytes).first(vic::kRegisterCount);
  launch.chips = {{kVicBase, {registers.begin(), registers.end()}},
                  {kColourRam, {screen.colours.begin(), screen.colours.end()}},
                  {kCia2Base, {std::uint8_t(0x97 - screen.screen_address / kBankSize)}}};
}

}  // namespace demoscope::c64
