// The 6502 and the whole C64, each beside any peers that the environment names.
//
// DEMOSCOPE_6502_TEST   Klaus Dormann's 6502_functional_test.bin
// DEMOSCOPE_6502_PEERS  Shared libraries, with colons between, that export
//                       `void run_6502(uint8_t memory[65536], uint16_t start, uint16_t end)`
// DEMOSCOPE_C64_PEERS   Likewise, `void start_c64(const uint8_t* prg, size_t size)` and
//                       `void run_c64_frame(void)`, which also draws it
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#include "c64/cpu/cpu.hpp"
#include "c64/language.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "flat_bus.hpp"
#include "library/catalogue.hpp"

namespace demoscope::c64 {
namespace {

constexpr std::uint16_t kTestStart = 0x0400;
constexpr std::uint16_t kTestSuccess = 0x3469;
constexpr std::int64_t kTestCycles = 96'241'364;

using Run6502 = void(std::uint8_t* memory, std::uint16_t start, std::uint16_t end);

/// Gives up at twice the test's cycles, since a failure is a loop for ever.
std::int64_t run_ours(std::span<std::uint8_t, kMemorySize> memory) {
  FlatBus bus(memory);
  Cpu cpu(bus, {.pc = kTestStart});
  while (cpu.pc() != kTestSuccess && bus.cycles() < 2 * kTestCycles) cpu.step();
  return bus.cycles();
}

/// With no `peer`, ours.
void functional_test(benchmark::State& state, Run6502* peer) {
  const char* path = std::getenv("DEMOSCOPE_6502_TEST");
  if (!path) return state.SkipWithError("DEMOSCOPE_6502_TEST is not set");
  Bytes image = read_file(path);
  image.resize(kMemorySize);
  while (state.KeepRunning()) {
    Bytes memory = image;
    if (peer) {
      peer(memory.data(), kTestStart, kTestSuccess);
    } else if (run_ours(std::span<std::uint8_t, kMemorySize>(memory)) != kTestCycles) {
      return state.SkipWithError("the test did not end after its published cycles");
    }
  }
  state.counters["cycles"] = {kTestCycles, benchmark::Counter::kIsIterationInvariantRate};
}

Effect snow() { return open_built_in("snow"); }

/// Changes the border, the background and the fine scroll on every line, over a screen of chars.
Effect raster_bars() {
  constexpr std::string_view kSource = R"(
        * = $0801
        .byte 11, 8, 10, 0, $9e, $32, $30, $36, $31, 0, 0, 0
        sei
        ldx #0
fill    txa
        sta $0400,x
        sta $0500,x
        sta $0600,x
        sta $06e8,x
        inx
        bne fill
line    ldx $d012
wait    cpx $d012
        beq wait
        stx $d020
        stx $d021
        txa
        and #7
        sta $d016
        jmp line
)";
  Effect effect;
  effect.program =
      language().compile(language().load("bars.asm", as_bytes(kSource), no_files()), no_files());
  effect.setup = effect.program->outline().default_setup();
  return effect;
}

struct Work {
  const char* name;
  Effect (*open)();
};
constexpr std::array<Work, 2> kWorks{{{"snow", snow}, {"bars", raster_bars}}};

void run_frames(benchmark::State& state, Work work, bool drawn) {
  const Effect effect = work.open();
  const std::unique_ptr<Machine> machine = effect.program->start(effect.setup);
  Picture picture;
  while (state.KeepRunning()) {
    machine->run(kWholeFrame, nullptr);
    if (drawn) machine->draw(picture, Layer::screen);
  }
  if (machine->failure()) return state.SkipWithError("the program failed");
  state.counters["frames"] = {1, benchmark::Counter::kIsIterationInvariantRate};
}

template <typename Function>
Function* peer_function(const std::string& library, const char* name) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* function = handle ? dlsym(handle, name) : nullptr;
  if (!function) throw Error(dlerror());
  return reinterpret_cast<Function*>(function);
}

void run_peer_frames(benchmark::State& state, Work work, const std::string& library) {
  const Effect effect = work.open();
  const Bytes prg = effect.program->write_native(".prg", effect.setup, {});
  peer_function<void(const std::uint8_t*, std::size_t)>(library, "start_c64")(prg.data(),
                                                                              prg.size());
  const auto run_frame = peer_function<void()>(library, "run_c64_frame");
  while (state.KeepRunning()) run_frame();
  state.counters["frames"] = {1, benchmark::Counter::kIsIterationInvariantRate};
}

void register_peers(const char* variable, const std::string& group, auto measure) {
  const char* list = std::getenv(variable);
  if (!list) return;
  for (const std::string_view library : split(list, ':')) {
    const std::string name = group + std::filesystem::path(library).stem().string();
    benchmark::RegisterBenchmark(name.c_str(), measure, std::string(library));
  }
}

[[maybe_unused]] const bool kC64BenchmarksRegistered = [] {
  benchmark::RegisterBenchmark("6502/demoscope", functional_test, nullptr);
  register_peers("DEMOSCOPE_6502_PEERS", "6502/",
                 [](benchmark::State& state, const std::string& library) {
                   functional_test(state, peer_function<Run6502>(library, "run_6502"));
                 });
  for (const Work work : kWorks) {
    const std::string group = std::string("c64/") + work.name + "/";
    benchmark::RegisterBenchmark((group + "demoscope").c_str(), run_frames, work, true);
    benchmark::RegisterBenchmark((group + "demoscope_replay").c_str(), run_frames, work, false);
    register_peers("DEMOSCOPE_C64_PEERS", group,
                   [work](benchmark::State& state, const std::string& library) {
                     run_peer_frames(state, work, library);
                   });
  }
  return true;
}();

}  // namespace
}  // namespace demoscope::c64
