#pragma once

#include <gmock/gmock.h>

#include <string>

#include "c64/language.hpp"
#include "c64/machine/machine.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {

/// A program, a setup to change, and the machine that they last started. It needs no ROM.
struct Rig {
  explicit Rig(const std::string& text) : Rig("test.asm", as_bytes(text)) {}
  Rig(const std::string& name, const Bytes& file, const FileReader& beside = no_files())
      : program(language().compile(language().load(name, file, beside), beside)),
        setup(program->outline().default_setup()) {
    setup.settings.emplace("roms", "none");
  }

  C64& start() {
    started = program->start(setup);
    return machine();
  }
  /// Starts again, and runs to the end of `frame`.
  C64& run_to(int frame) {
    start();
    while (started->position().frame < frame) started->run(kWholeFrame, nullptr);
    return machine();
  }
  [[nodiscard]] C64& machine() const { return dynamic_cast<C64&>(*started); }

  [[nodiscard]] Picture picture() const {
    Picture drawn;
    started->draw(drawn, Layer::screen);
    return drawn;
  }
  /// From the top left of the 320x200 window.
  [[nodiscard]] int colour_at(int x, int y) const { return picture().at({32 + x, 35 + y}); }
  [[nodiscard]] std::vector<int> colours_from(int x, int y, int count) const {
    const Picture drawn = picture();
    const auto first = drawn.pixels.begin() + (35 + y) * drawn.width + 32 + x;
    return {first, first + count};
  }
  [[nodiscard]] Bytes bytes_at(int address, int count) const {
    Bytes bytes;
    while (int(bytes.size()) < count) bytes.push_back(started->peek(std::uint16_t(address++)));
    return bytes;
  }
  [[nodiscard]] int byte_at(const char* name) const {
    return started->peek(std::uint16_t(value_of(name, machine().launch().code)));
  }
  [[nodiscard]] std::string failure() const {
    return started->failure().value_or(Diagnostic{}).text();
  }
  [[nodiscard]] Bytes exported(const char* extension) const {
    return program->write_native(extension, setup, {});
  }

  ProgramPtr program;
  Setup setup;
  std::unique_ptr<Machine> started;
};

/// On a machine that has booted the stand-ins for the ROMs.
inline Rig booted(const std::string& text) {
  Rig rig(text);
  rig.setup.settings.erase("roms");
  return rig;
}

/// Lines that store each value at its address.
inline std::string stores(std::initializer_list<std::pair<int, int>> bytes) {
  std::string text;
  for (const auto& [address, value] : bytes) {
    text += " lda #" + std::to_string(value) + "\n sta " + std::to_string(address) + "\n";
  }
  return text;
}

/// Shows the blank charset at $2000, runs `code` and waits for ever; `rest` follows.
inline std::string whole_program(const std::string& code, const std::string& rest = "") {
  return "*=$1000\n" + stores({{0xd018, 0x18}}) + code + "\n jmp *\n" + rest + "\n";
}

/// A routine with no origin, variables or ending, which moves chars 196 and 197 down in turn and
/// counts on X being 7. It has the shape, and so the cycles, of the one that the snow follows.
inline constexpr const char* kBareRoutine = R"(
 fall     lda turn
          cmp #1
          beq second
          lda $2627
          sta spare
 one      lda $261f,x
          sta $2620,x
          dex
          bpl one
          lda spare
          sta $2620
          lda #1
          sta turn
          jmp done
 second   lda $262f
          sta spare
 two      lda $2627,x
          sta $2628,x
          dex
          bpl two
          lda spare
          sta $2628
          lda #0
          sta turn
          jmp done
)";

}  // namespace demoscope::c64
