#include "c64/debug/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <memory>
#include <set>

#include "c64/machine/machine.hpp"
#include "c64/machine/wait_loop.hpp"

namespace demoscope::c64 {
namespace {

/// It ends after this many frames, or as many that moved a char.
constexpr int kMostFrames = 768;
constexpr int kEnoughMoves = 128;
/// A program that never waits is taken to have started by this frame.
constexpr int kLatestStart = 50;
constexpr std::size_t kLongestFilm = 128;
constexpr int kMainProgram = -1;

/// Follows calls and interrupts by the stack pointer, so a routine may leave by any means.
class CallTracker {
 public:
  /// Returns the entry of the routine to which the step belonged.
  int add_step(const Step& step, const C64& machine, bool counted) {
    const BoardState& state = machine.board().state();
    const int own_cycles = take_own_cycles(state, step.cycles);
    const int routine = open_.empty() ? kMainProgram : open_.back().entry;
    const auto [kind, instruction, traffic] = machine.done_step();
    const bool interrupt = kind != StepKind::instruction;
    const Mnemonic name = instruction.opcode().mnemonic;

    // The `rts` supplied to a bare routine is no part of it.
    const bool supplied = name == Mnemonic::rts && step.span.empty() && machine.launch().staged;
    if (!open_.empty() && !interrupt && !supplied) open_.back().cycles += own_cycles;
    while (!open_.empty() && open_.back().stack < state.cpu.s) close(machine);
    if (interrupt || name == Mnemonic::jsr) {
      // The stack holds no more; a program that never returns must not grow this for ever.
      if (open_.size() == 0x100) open_.erase(open_.begin());
      // What is pushed and pulled inside must not pass for a return.
      open_.push_back({state.cpu.pc, state.cpu.s + 1, state.clock, 0, interrupt, counted});
    } else if (name == Mnemonic::jmp && routine >= kKernalRom && open_.back().interrupt) {
      open_.back().entry = state.cpu.pc;  // The KERNAL hands an interrupt to the user's code.
    }
    return routine;
  }

  /// For steps that went unobserved, and only waited.
  void add_wait(Clock cycles, const BoardState& state) {
    const int own_cycles = take_own_cycles(state, cycles);
    if (!open_.empty()) open_.back().cycles += own_cycles;
  }

  std::map<int, RoutineCost> costs;

 private:
  struct OpenCall {
    std::uint16_t entry = 0;
    int stack = 0;  ///< It has returned once the stack pointer is above this.
    Clock began = 0;
    int cycles = 0;
    bool interrupt = false;
    bool counted = false;
  };

  int take_own_cycles(const BoardState& state, Clock passed) {
    return int(passed - (state.stolen - std::exchange(stolen_, state.stolen)));
  }

  void close(const C64& machine) {
    const OpenCall call = open_.back();
    open_.pop_back();
    if (!open_.empty() && !call.interrupt) open_.back().cycles += call.cycles;
    if (!call.counted) return;
    RoutineCost& cost = costs[call.entry];
    cost.entry = call.entry;
    cost.fewest_cycles =
        cost.calls++ == 0 ? call.cycles : std::min(cost.fewest_cycles, call.cycles);
    cost.most_cycles = std::max(cost.most_cycles, call.cycles);
    const auto passed = double(machine.board().state().clock - call.began);
    cost.most_lines = std::max(cost.most_lines, passed / machine.launch().timing.cycles_per_line);
  }

  std::vector<OpenCall> open_;
  Clock stolen_ = 0;
};

/// One routine's stores to one char.
struct CharWrites {
  int frames = 0;
  int whole_frames = 0;          ///< Those in which it wrote most of the rows.
  std::bitset<kGlyphSize> rows;  ///< In the frame that is running.
  Position first;
  SourceSpan span;
  std::uint16_t address = 0;
};

std::string list_chars(const std::vector<int>& glyphs) {
  constexpr std::size_t kMostListed = 4;
  std::string text = glyphs.size() == 1 ? "char " : "chars ";
  for (std::size_t index = 0; index < std::min(glyphs.size(), kMostListed); ++index) {
    const char* before = index == 0 ? "" : index + 1 == glyphs.size() ? " and " : ", ";
    text += fmt::format("{}{}", before, glyphs[index] / kGlyphSize % kChars);
  }
  return glyphs.size() > kMostListed
             ? fmt::format("{} and {} more", text, glyphs.size() - kMostListed)
             : text;
}

/// Cuts a film that repeats down to one turn.
void trim_to_loop(std::vector<Glyph>& film) {
  for (std::size_t period = 1; period * 2 <= film.size(); ++period) {
    if (std::equal(film.begin() + std::ptrdiff_t(period), film.end(), film.begin())) {
      return film.resize(period);
    }
  }
}

class Surveyor : public Observer {
 public:
  explicit Surveyor(C64& machine) : machine_(machine) {}

  /// Returns whether a char was written in it.
  bool run_frame() {
    do {
      waiting_ = false;
      run_step(this);
      if (waiting_) pass_wait();
    } while (!machine_.position().whole());
    return end_frame();
  }

  void on_write(const Write& write) override {
    const int charset = write.cell.address / kCharsetSize;
    const Board& board = machine_.board();
    const int current = (board.video_memory().bank | board.state().vic.registers().charset());
    const bool shown = is_shown_charset_[charset] || charset == current / kCharsetSize;
    if (started() && shown && !in_char_rom_window(write.cell.address)) stored_ = write;
  }

  void on_step(const Step& step, const Machine& /*machine*/) override {
    waiting_ = step.waiting;
    const int routine = calls_.add_step(step, machine_, started());
    const std::optional<Write> stored = std::exchange(stored_, std::nullopt);
    if (!stored || access_of(machine_.done_step().instruction.opcode().mnemonic) == Access::read)
      return;

    const std::uint16_t address = stored->cell.address;
    const int glyph = address & -kGlyphSize;
    CharWrites& writes = writes_[routine][glyph];
    if (writes.frames == 0 && writes.rows.none()) {
      writes = {.first = machine_.position(), .span = step.span, .address = address};
    }
    writes.rows[address % kGlyphSize] = true;
    if (std::vector<Glyph>& film = films_[glyph]; film.empty()) {
      film.push_back(shape_of(glyph));
      film.back()[address % kGlyphSize] = stored->before;
    }
  }

  Survey finish() {
    Survey found{.frames = machine_.position().frame};
    std::set<int> animated;
    for (const auto& [routine, chars] : writes_) judge(routine, chars, animated, found.strays);
    for (const int glyph : animated) {
      trim_to_loop(films_[glyph]);
      found.chars.push_back({std::uint16_t(glyph), films_[glyph]});
    }
    for (auto& [entry, cost] : calls_.costs) {
      cost.name = machine_.names().near(cost.entry);
      cost.moves_chars = writes_.contains(entry);
      found.routines.push_back(cost);
    }
    std::stable_sort(found.routines.begin(), found.routines.end(),
                     [](const auto& a, const auto& b) { return a.most_cycles > b.most_cycles; });
    return found;
  }

 private:
  void run_step(Observer* observer) {
    const Position now = machine_.position();
    machine_.run(now.whole() ? 1 : now.step + 1, observer);
  }

  /// Most steps only wait, and go faster unobserved. They store nothing, so their code stays put.
  void pass_wait() {
    const BoardState& state = machine_.board().state();
    const Clock began = state.clock;
    std::vector<std::uint16_t> loop;
    while (next_step(state) == StepKind::instruction && !machine_.position().whole()) {
      if (std::find(loop.begin(), loop.end(), state.cpu.pc) == loop.end()) {
        if (!wait_loop_at(machine_.board(), state.cpu.pc)) break;
        loop.push_back(state.cpu.pc);
      }
      run_step(nullptr);
    }
    calls_.add_wait(state.clock - began, state);
  }

  bool end_frame() {
    for (const TextScreen& screen : text_screens(machine_.board())) {
      if (screen.registers.has(vic::kControlY, vic::kBitmap)) continue;
      is_shown_charset_[screen.charset_address / kCharsetSize] = true;
      for (int cell = 0; cell < kCells; ++cell) {
        shown_glyphs_[screen.glyph_address(screen.char_at(cell)) / kGlyphSize] = true;
      }
    }
    bool moved = false;
    for (auto& [routine, chars] : writes_) {
      for (auto& [glyph, writes] : chars) {
        moved |= writes.rows.any();
        writes.frames += writes.rows.any() ? 1 : 0;
        writes.whole_frames += writes.rows.count() > kGlyphSize / 2 ? 1 : 0;
        writes.rows.reset();
      }
    }
    for (auto& [glyph, film] : films_) {
      if (film.size() < kLongestFilm && film.back() != shape_of(glyph))
        film.push_back(shape_of(glyph));
    }
    return moved;
  }

  [[nodiscard]] bool started() const {
    return machine_.first_wait() || machine_.position().frame > kLatestStart;
  }

  [[nodiscard]] Glyph shape_of(int glyph) const {
    Glyph shape{};
    std::copy_n(&machine_.board().state().ram[glyph], kGlyphSize, shape.begin());
    return shape;
  }

  /// A routine's usual chars are those that it writes often, or redraws rather than grazes.
  void judge(int routine, const std::map<int, CharWrites>& chars, std::set<int>& animated,
             std::vector<StrayWrite>& strays) const {
    int most = 0;
    for (const auto& [glyph, writes] : chars) most = std::max(most, writes.frames);
    std::vector<int> usual;
    const CharWrites* first_stray = nullptr;
    for (const auto& [glyph, writes] : chars) {
      if (writes.frames * 3 > most ||
          (writes.whole_frames > 1 && writes.whole_frames * 2 > writes.frames)) {
        usual.push_back(glyph);
      } else if (!first_stray || writes.first < first_stray->first) {
        first_stray = &writes;
      }
    }
    // Programs keep variables in the unused part of a charset.
    std::erase_if(usual, [&](int glyph) { return !shown_glyphs_[glyph / kGlyphSize]; });
    animated.insert(usual.begin(), usual.end());
    if (!first_stray || usual.empty()) return;

    const std::string name = routine == kMainProgram
                                 ? "The main program"
                                 : machine_.names().near(std::uint16_t(routine));
    strays.push_back({first_stray->first, first_stray->span,
                      fmt::format("{} usually moves {}, but in frame {} it writes ${:04x}, in {}. "
                                  "Is an index register left unset?",
                                  name, list_chars(usual), first_stray->first.frame,
                                  first_stray->address, list_chars({first_stray->address}))});
  }

  C64& machine_;
  bool waiting_ = false;  ///< Whether the last step was.
  CallTracker calls_;
  std::bitset<kMemorySize / kCharsetSize> is_shown_charset_;
  std::bitset<kMemorySize / kGlyphSize> shown_glyphs_;
  std::optional<Write> stored_;
  std::map<int, std::map<int, CharWrites>> writes_;  ///< By routine, then by glyph.
  std::map<int, std::vector<Glyph>> films_;
};

}  // namespace

std::string RoutineCost::cycles_text() const {
  return fewest_cycles == most_cycles ? std::to_string(most_cycles)
                                      : fmt::format("{}-{}", fewest_cycles, most_cycles);
}

Surveying begin_survey(const Program& program, const Setup& setup) {
  const std::shared_ptr<Machine> machine = program.start(setup);
  const auto surveyor = std::make_shared<Surveyor>(dynamic_cast<C64&>(*machine));
  return [machine, surveyor, frames = 0,
          moves = 0](const std::function<bool()>& give_up) mutable -> std::optional<Survey> {
    while (frames < kMostFrames && moves < kEnoughMoves && !machine->failure()) {
      ++frames;
      moves += surveyor->run_frame() ? 1 : 0;
      if (give_up && give_up()) return std::nullopt;
    }
    return surveyor->finish();
  };
}

Survey survey(const Program& program, const Setup& setup) {
  return *begin_survey(program, setup)({});
}

std::vector<TextScreen> starting_screens(const Program& program, const Setup& setup) {
  const std::unique_ptr<Machine> started = program.start(setup);
  auto& machine = dynamic_cast<C64&>(*started);
  machine.finish_start_up();
  const BoardState& state = machine.board().state();
  const Bytes ram(state.ram.begin(), state.ram.end());
  const auto colours = state.colours;

  // Which screens and charsets are shown is known only after a whole frame more.
  machine.run(kWholeFrame, nullptr);
  machine.run(kWholeFrame, nullptr);
  VideoMemory memory = machine.board().video_memory();
  memory.ram = ram.data();
  memory.colours = colours.data();
  return text_screens(state.vic, memory);
}

}  // namespace demoscope::c64
