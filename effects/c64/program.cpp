#include "c64/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "c64/debug/beam_events.hpp"
#include "c64/files/labels.hpp"
#include "c64/files/prg.hpp"
#include "c64/glossary/glossary.hpp"
#include "c64/machine/formula.hpp"
#include "c64/machine/machine.hpp"
#include "c64/machine/settings.hpp"
#include "c64/native/prg_export.hpp"
#include "c64/native/routine_export.hpp"
#include "c64/reading.hpp"
#include "c64/stage/memory_plan.hpp"
#include "c64/stage/paint.hpp"
#include "c64/stage/stage.hpp"
#include "c64/stage/supply.hpp"
#include "c64/why/explainer.hpp"
#include "core/differences.hpp"
#include "core/files.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

constexpr const char* kPrgFormat = ".prg";
constexpr const char* kRawFormat = ".raw.prg";
constexpr const char* kSourceFormat = ".asm";
constexpr const char* kRoutineFormat = ".routine.asm";

/// Its includes, once they are found, may change the guess at its dialect.
Assembler read_with_includes(const Source& source, const FileReader& read_beside) {
  Assembler first(source, read_beside, front_end_of(source), include_folders(source));
  if (first.source().files.size() == source.files.size()) return first;
  const FrontEnd& better = front_end_of(first.source());
  if (&better == &first.front_end()) return first;
  return {first.source(), read_beside, better, include_folders(source)};
}

Assembly read_loaded(const Source& source) {
  Assembly loaded;
  const std::string& name = source.files[0].name;
  if (const auto prg = source.data.find(kPrgData); prg != source.data.end()) {
    loaded.segments = {read_prg(name, prg->second)};
  }
  if (const auto labels = source.data.find(kLabelData); labels != source.data.end()) {
    loaded.symbols = read_labels(name, as_text(labels->second));
  }
  return loaded;
}

std::optional<std::uint16_t> first_instruction(const Assembly& code) {
  const Placement* first = nullptr;
  for (const Placement& placed : code.placements) {
    if (placed.instruction && (!first || placed.span < first->span)) first = &placed;
  }
  return first ? std::optional(first->address) : std::nullopt;
}

std::optional<std::uint16_t> sys_start(const Assembly& code) {
  return code.segments.empty() ? std::nullopt : sys_address(flatten(code.segments));
}

std::optional<std::uint16_t> usual_start(const Assembly& code, bool is_loaded) {
  if (const auto start = sys_start(code)) return start;
  if (const Symbol* label = code.find("start"); label && label->kind == SymbolKind::label) {
    return std::uint16_t(label->value);
  }
  if (const auto start = first_instruction(code)) return start;
  return is_loaded ? entry_of(code.segments[0]) : std::nullopt;
}

Diagnostic offer_test_screen(const Launch& launch) {
  std::string names;
  for (const SuppliedName& name : launch.supplied) {
    names += fmt::format("{}'{}'", names.empty() ? "" : ", ", name.name);
  }
  const bool one = launch.supplied.size() == 1;
  return diagnose(*launch.source, launch.supplied.front().span,
                  fmt::format("{} {} undefined; if this is a bare routine, the setting "
                              "test_screen=on supplies {} and runs it",
                              names, one ? "is" : "are", one ? "it" : "them"));
}

void refuse(Launch& launch, std::string message) {
  launch.refusal = Diagnostic{std::move(message), {launch.source->files[0].name}};
}

void ask_for_start(Launch& launch, std::optional<std::uint16_t> likely) {
  if (!likely && !launch.code.segments.empty()) likely = launch.code.segments[0].address;
  launch.start = likely.value_or(0);
  launch.asks_for_start = likely.has_value();
  refuse(launch, likely ? fmt::format("there is no SYS line, so say where it starts with the "
                                      "setting 'start', as in --setting start={}",
                                      *likely)
                        : "there is no first instruction to start at");
}

Launch runnable(Launch launch) {
  if (launch.refusal) throw Error(*launch.refusal);
  return launch;
}

void add_paint(Launch& launch, const Setup& setup) {
  for (const Segment& segment : painted(setup)) {
    (is_colour_ram(segment.address) ? launch.chips : launch.ram).push_back(segment);
    if (!launch.staged) launch.paint.push_back(segment);
  }
  launch.ram = MemoryPlan(launch.ram).segments();
}

}  // namespace

C64Program::C64Program(const Source& source, const FileReader& read_beside)
    : assembler_(read_with_includes(source, read_beside)),
      loaded_(read_loaded(assembler_.source())),
      as_written_(assembled(outline().default_setup())),
      results_(instructions_with_results(as_written_->code)) {}

std::vector<Setting> C64Program::settings() const {
  std::vector<Setting> settings = all_settings();
  for (Setting& each : settings) {
    if (each.name != setting::kDialect) continue;
    each.choices = dialect_choices();
    each.help += fmt::format(" It is read as {}.", assembler_.front_end().name());
  }
  return settings;
}

std::shared_ptr<const Launch> C64Program::assembled(const Setup& setup) const {
  const bool test_screen = Settings(setup, loaded_).choice(setting::kTestScreen) == 1;
  const std::string names(setting_text(setup, setting::kNames));
  return assembled_.find_or({setup.values, test_screen, names},
                            [&] { return assemble(setup.values, test_screen, names); });
}

Launch C64Program::assemble(std::span<const Raw> values, bool test_screen,
                            std::string_view names) const {
  Launch launch;
  std::optional<Assembly> whole =
      test_screen ? std::nullopt : assembler_.assemble_if_placed(values);
  if (!whole) {
    const Needs needs = assembler_.needs(values);
    // In a source with an origin an undefined name is a mistake, unless the user says otherwise.
    if (needs.origin || (test_screen && !needs.names.empty())) {
      assemble_supplied(launch, assembler_, values, needs, names);
      return launch;
    }
  }
  launch.code = whole ? std::move(*whole) : assembler_.assemble(values);
  if (!loaded_.segments.empty()) {
    MemoryPlan plan(loaded_.segments);
    for (const Segment& segment : launch.code.segments) plan.put(segment);
    launch.code.segments = plan.segments();
    std::set<std::string> listed;
    for (const Symbol& symbol : launch.code.symbols) listed.insert(symbol.name);
    std::copy_if(loaded_.symbols.begin(), loaded_.symbols.end(),
                 std::back_inserter(launch.code.symbols),
                 [&](const Symbol& symbol) { return !listed.contains(symbol.name); });
  }
  launch.ram = launch.code.segments;
  return launch;
}

Launch C64Program::launch(const Setup& setup) const {
  check_names(setup);
  const std::shared_ptr<const Launch> shared = assembled(setup);
  Launch launch = *shared;
  launch.assembled = shared;
  launch.source = {shared_from_this(), &source()};
  launch.seed = setup.seed;
  const Settings settings(setup, launch.code);
  launch.timing = settings.choice(setting::kStandard) == 0 ? kPal : kNtsc;
  launch.roms = RomChoice(settings.choice(setting::kRoms));
  launch.routine = settings.address(setting::kRoutine);

  const bool asked = settings.choice(setting::kTestScreen) == 1 || settings.has_scene();
  if ((launch.bare || asked) && !launch.routine && !sys_start(launch.code))
    launch.routine = first_instruction(launch.code);
  if (!launch.supplied.empty() && !asked) {
    launch.refusal = offer_test_screen(launch);
    launch.start = launch.routine.value_or(0);
  } else if (launch.bare || asked) {
    launch.routine ? stage(launch, settings)
                   : refuse(launch, "name the subroutine to call with the setting 'routine'");
  } else {
    const bool asks = settings.says(setting::kStart, setting::kAsk);
    const std::optional<std::uint16_t> chosen =
        asks ? std::nullopt : settings.address(setting::kStart);
    const std::optional<std::uint16_t> start =
        chosen ? chosen : usual_start(launch.code, !loaded_.segments.empty());
    launch.start = start.value_or(0);
    if (asks || !start) ask_for_start(launch, start);
  }
  add_paint(launch, setup);
  return launch;
}

std::unique_ptr<Machine> C64Program::start(const Setup& setup) const {
  // The machine's launch keeps this program alive.
  C64::Relaunch relaunch = [this, other = setup](std::span<const Raw> values) mutable {
    other.values.assign(values.begin(), values.end());
    return launch(other);
  };
  auto machine = std::make_unique<C64>(launch(setup), setup.muted, std::move(relaunch));
  machine->hold(setup.held);
  return machine;
}

std::shared_ptr<const Formula> C64Program::formula(std::string_view text) const {
  return std::make_shared<MachineFormula>(text, as_written_->code);
}

std::optional<SourceSpan> C64Program::expression_at(SourceSpan span) const {
  for (const LineValue& each : results_) {
    if (each.span.file == span.file && each.span.begin <= span.begin && span.end <= each.span.end) {
      return each.span;
    }
  }
  return std::nullopt;
}

std::unique_ptr<Explainer> C64Program::explainer(Timeline& timeline) const {
  return make_explainer(timeline);
}

std::shared_ptr<const BeamMap> C64Program::beam_map(Timeline& timeline, int frame) const {
  return std::make_shared<BeamMap>(map_beam(timeline, frame));
}

std::shared_ptr<const Glossary> C64Program::make_glossary() const {
  return code_glossary(
      *this, as_written_->code, {fmt::format("{}@", assembler_.front_end().spelling().comment)},
      [](const Source& other) { return C64Program(other, no_files()).as_written_->code; });
}

Source C64Program::bake(std::span<const Raw> values) const { return assembler_.bake(values); }

std::vector<NativeFormat> C64Program::native_formats() const {
  std::vector<NativeFormat> formats{{kPrgFormat, "C64 program"},
                                    {kRawFormat, "The assembled bytes alone"}};
  if (loaded_.segments.empty()) {
    formats.push_back({kSourceFormat, "Assembly source", /*holds_includes=*/false});
    formats.push_back({kRoutineFormat, "The routine and its glyphs"});
  }
  return formats;
}

Bytes C64Program::write_native(std::string_view extension, const Setup& setup,
                               const Picture& /*label*/) const {
  if (extension == kSourceFormat) {
    return as_bytes(styled_text(source_export(setup).text, source().files[0].style));
  }
  if (extension == kRawFormat) return write_raw(setup);
  if (extension == kRoutineFormat) return write_routine(setup);
  if (extension != kPrgFormat) throw Error(fmt::format("the C64 has no format {}", extension));
  return export_prg(runnable(launch(setup)));
}

Differences C64Program::native_differences(std::string_view extension, const Setup& setup) const {
  if (extension == kPrgFormat) return prg_differences(launch(setup));
  const bool routine = extension == kRoutineFormat;
  const bool raw = extension == kRawFormat;
  const SourceExport exported =
      routine || raw ? SourceExport{.holds_paint = false} : source_export(setup);
  std::vector<std::string> lost;
  if (!painted(setup).empty() && !exported.holds_paint) {
    lost.emplace_back(routine ? "any paint outside the routine's chars"
                      : raw   ? "the paint"
                              : "some of the paint");
  }
  if (Settings(setup, loaded_).has_scene()) lost.emplace_back("the scene");
  Differences differences;
  note_left_out(differences, lost);

  std::map<std::string, std::string> kept = routine ? routine_settings(setup) : outline().settings;
  if (raw) kept = reading_settings(setup.settings);
  note_lost_settings(differences, *this, setup, kept);
  if (!routine && !raw && !exported.holds_includes) note_lost_includes(differences, source());
  return differences;
}

Setup C64Program::shareable(Setup setup) const {
  if (Settings(setup, loaded_).says(setting::kRoms, "own")) {
    setup.settings[setting::kRoms] = setting_named(setting::kRoms).default_value;
  }
  return setup;
}

std::vector<SystemFile> C64Program::system_files(const Setup& setup) const {
  const Launch launched = launch(setup);
  const std::filesystem::path font = rom_files(launched.roms).chargen;
  // Recorded input may lead where a trial does not.
  if (font.empty() || (setup.events.empty() && !C64(launched).misses_font())) return {};
  return {{to_utf8(font), read_rom_file(font),
           "The C64's font is that of Open ROMs, by Paul Gardner-Stephen and Roman Standzikowski, "
           "under the GNU LGPL, version 3 or later: https://github.com/MEGA65/open-roms"}};
}

Bytes C64Program::write_raw(const Setup& setup) const {
  MemoryPlan plan(loaded_.segments);
  for (const Segment& segment : assembler_.assemble(setup.values).segments) plan.put(segment);
  const Segment whole = flatten(plan.segments());
  if (whole.bytes.empty()) throw Error(source().files[0].name, "assembles to no bytes");
  return write_prg(whole);
}

Bytes C64Program::write_routine(Setup setup) const {
  // Its statements are copied from the text, which must then have the tweaks.
  const auto baked = std::make_shared<const C64Program>(bake(setup.values), no_files());
  setup.values = baked->outline().default_setup().values;
  const Launch launched = runnable(baked->launch(setup));
  return as_bytes(export_routine(launched, assembler_.front_end(), Settings(setup, launched.code)));
}

SourceExport C64Program::source_export(const Setup& setup) const {
  return export_source(assembler_, setup, [this](const Setup& each) { return launch(each); });
}

}  // namespace demoscope::c64
