#include "c64/cpu/cpu.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "c64/cpu/disassembler.hpp"

namespace demoscope::c64 {
namespace {

struct Cycle {
  int address = 0;
  int value = 0;
  bool write = false;

  bool operator==(const Cycle&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const Cycle& cycle) {
    return out << fmt::format("{} {:04x}={:02x}", cycle.write ? "write" : "read", cycle.address,
                              cycle.value);
  }
};

/// RAM that lists every cycle.
struct Bench {
  std::vector<std::uint8_t> memory = std::vector<std::uint8_t>(0x10000);
  std::vector<Cycle> cycles;
  Registers registers{.pc = 0x1000};

  std::uint8_t read(std::uint16_t address) {
    cycles.push_back({address, memory[address], false});
    return memory[address];
  }
  std::uint8_t fetch(std::uint16_t address) { return read(address); }
  void idle(std::uint16_t address) { read(address); }
  void write(std::uint16_t address, std::uint8_t value) {
    cycles.push_back({address, value, true});
    memory[address] = value;
  }
  void rewrite(std::uint16_t address, std::uint8_t value) { write(address, value); }
  void on_mask_change(bool /*at_once*/) {}
  void on_short_branch() {}
  static std::uint16_t vector_for(std::uint16_t vector) { return vector; }
  void on_jam() {}

  /// Puts `code` at the program counter, runs one instruction and returns its cycles.
  std::size_t run(std::initializer_list<std::uint8_t> code = {}) {
    std::copy(code.begin(), code.end(), memory.begin() + registers.pc);
    cycles.clear();
    Cpu cpu(*this, registers);
    cpu.step();
    registers = cpu.registers();
    return cycles.size();
  }
};

Registers registers_in(const nlohmann::json& state) {
  Registers registers;
  for (std::size_t index = 0; index < kRegisterNames.size(); ++index) {
    registers.set(Register(index), state[kRegisterNames[index]]);
  }
  return registers;
}

void check_vector(Bench& bench, const nlohmann::json& vector) {
  SCOPED_TRACE(vector["name"].get<std::string>());
  bench.registers = registers_in(vector["initial"]);
  for (const auto& byte : vector["initial"]["ram"]) bench.memory[byte[0]] = byte[1];
  bench.run();

  std::vector<Cycle> cycles;
  for (const auto& cycle : vector["cycles"]) {
    cycles.push_back({cycle[0], cycle[1], cycle[2] == "write"});
  }
  ASSERT_EQ(bench.cycles, cycles);
  ASSERT_EQ(bench.registers, registers_in(vector["final"]));
  for (const auto& byte : vector["final"]["ram"]) {
    ASSERT_EQ(bench.memory[byte[0]], byte[1].get<int>());
  }
}

TEST(Vectors, MatchOnEveryBusCycle) {
  const char* chosen = std::getenv("DEMOSCOPE_6502_VECTORS");
  const std::filesystem::path folder = chosen ? chosen : DEMOSCOPE_ROOT "/../shared/c64/vectors";
  if (!std::filesystem::is_directory(folder)) GTEST_SKIP() << "no vectors in " << folder;

  Bench bench;
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    if (file.path().extension() != ".json") continue;
    for (const auto& vector : nlohmann::json::parse(std::ifstream(file.path()))) {
      ASSERT_NO_FATAL_FAILURE(check_vector(bench, vector));
      ++count;
    }
  }
  EXPECT_GT(count, 0) << "no cases in " << folder;
  fmt::print("{} cases passed\n", count);
}

TEST(Cpu, EveryOpcodeTakesItsPublishedCycles) {
  // With no page crossed and only the branches on a clear flag taken. A jam is shown as 2.
  constexpr std::string_view kCycles =
      "7628335532224466352844662427447766283355422244662528446624274477"
      "6628335532223466352844662427447766283355422254662528446624274477"
      "2626333322224444362644442525555526263333222244442525444424244444"
      "2628335522224466352844662427447726283355222244662528446624274477";
  for (int code = 0; code < 256; ++code) {
    EXPECT_EQ(Bench().run({std::uint8_t(code)}), std::size_t(kCycles[code] - '0')) << code;
  }
}

TEST(Cpu, CrossingAPageFirstReadsTheUncorrectedAddress) {
  for (const std::uint8_t code : std::array<std::uint8_t, 2>{0xbd, 0x1c}) {
    Bench bench;
    bench.registers.x = 0x20;
    ASSERT_EQ(bench.run({code, 0xf0, 0x20}), 5U);
    EXPECT_EQ(bench.cycles[3].address, 0x2010);
    EXPECT_EQ(bench.cycles[4].address, 0x2110);
  }
}

TEST(Cpu, ReadModifyWriteStoresTheOldValueFirst) {
  Bench bench;
  bench.memory[0xd019] = 0x81;
  ASSERT_EQ(bench.run({0x0e, 0x19, 0xd0}), 6U);
  EXPECT_EQ(bench.cycles[4], (Cycle{0xd019, 0x81, true}));
  EXPECT_EQ(bench.cycles[5], (Cycle{0xd019, 0x02, true}));
}

TEST(Cpu, IndirectJumpWrapsWithinItsPage) {
  Bench bench;
  bench.memory[0x20ff] = 0x34;
  bench.memory[0x2000] = 0x12;
  bench.run({0x6c, 0xff, 0x20});
  EXPECT_EQ(bench.registers.pc, 0x1234);
}

TEST(Cpu, DecimalModeAddsAndSubtractsEveryPair) {
  const auto packed = [](int number) { return std::uint8_t(number / 10 * 16 + number % 10); };
  Bench bench;
  for (int a = 0; a < 100; ++a) {
    for (int b = 0; b < 100; ++b) {
      bench.registers = {.a = packed(a), .p = kDecimal};
      bench.run({0x69, packed(b)});
      ASSERT_EQ(bench.registers.a, packed((a + b) % 100));
      ASSERT_EQ(bench.registers.p & kCarry, a + b > 99 ? 1 : 0);

      bench.registers = {.a = packed(a), .p = kDecimal | kCarry};
      bench.run({0xe9, packed(b)});
      ASSERT_EQ(bench.registers.a, packed((100 + a - b) % 100));
      ASSERT_EQ(bench.registers.p & kCarry, a >= b ? 1 : 0);
    }
  }
}

TEST(Cpu, AnInterruptPushesItsPlaceAndRtiReturnsThere) {
  Bench bench;
  bench.memory[kIrqVector + 1] = 0x30;
  Cpu cpu(bench, {.pc = 0x1234, .p = kAlwaysSet | kCarry});
  cpu.interrupt(kIrqVector);
  EXPECT_EQ(bench.cycles.size(), 7U);
  EXPECT_EQ(bench.memory[0x1fd], kAlwaysSet | kCarry);
  EXPECT_TRUE(cpu.masked());

  bench.registers = cpu.registers();
  EXPECT_EQ(bench.registers.pc, 0x3000);
  bench.run({0x40});
  EXPECT_EQ(bench.registers, (Registers{.pc = 0x1234, .p = kAlwaysSet | kCarry}));
}

TEST(Cpu, AJamStaysOnItself) {
  Bench bench;
  bench.run({0x02});
  EXPECT_TRUE(bench.registers.jammed);
  EXPECT_EQ(bench.registers.pc, 0x1000);
}

TEST(Disassembler, WritesEachModeAndNamesAddresses) {
  const auto text = [](std::array<std::uint8_t, 3> bytes) {
    return Instruction{0x1000, bytes}.text([](int at) { return at == 0xfb ? "pointer" : ""; });
  };
  EXPECT_EQ(text({0x0a}), "asl");
  EXPECT_EQ(text({0xa9, 0xfb}), "lda #$fb");
  EXPECT_EQ(text({0xb6, 0x02}), "ldx $02,y");
  EXPECT_EQ(text({0x9d, 0x20, 0x00}), "sta $0020,x");
  EXPECT_EQ(text({0x6c, 0x14, 0x03}), "jmp ($0314)");
  EXPECT_EQ(text({0xa1, 0x02}), "lda ($02,x)");
  EXPECT_EQ(text({0x91, 0xfb}), "sta (pointer),y");
  EXPECT_EQ(text({0x10, 0xf7}), "bpl $0ff9");
}

}  // namespace
}  // namespace demoscope::c64
