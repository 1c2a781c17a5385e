// Running, copying and patching. What only looks is in machine_views.cpp.
#include "c64/machine/machine.hpp"

#include <algorithm>
#include <cstring>

#include "c64/files/prg.hpp"
#include "c64/machine/heat_map.hpp"
#include "c64/machine/typing.hpp"
#include "c64/machine/wait_loop.hpp"

namespace demoscope::c64 {
namespace {

constexpr int kLongestStartUp = 50;

void write_word(Board& board, std::uint16_t address, int word) {
  board.write_ram(address, std::uint8_t(word));
  board.write_ram(address + 1, std::uint8_t(word >> 8));
}

void for_each_byte(std::span<const Segment> segments, auto visit) {
  for (const Segment& segment : segments) {
    std::uint16_t address = segment.address;
    for (const std::uint8_t byte : segment.bytes) visit(address++, byte);
  }
}

bool same_layout(std::span<const Segment> left, std::span<const Segment> right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](const Segment& one, const Segment& other) {
                      return one.address == other.address && one.bytes.size() == other.bytes.size();
                    });
}

bool same_placements(const Assembly& left, const Assembly& right) {
  return std::equal(left.placements.begin(), left.placements.end(), right.placements.begin(),
                    right.placements.end(),
                    [](const Placement& a, const Placement& b) { return a.address == b.address; });
}

bool shows_rom_chars(const Vic& chip) {
  for (int row = 0; row < kRows; ++row) {
    const Scanline& line = chip.lines()[kFirstWindowLine + row * kGlyphSize + 4];
    if (line.shows_cells() && in_char_rom_window(line.graphics_addresses[0]) &&
        std::count(line.cells.codes.begin(), line.cells.codes.end(), kSpace) < kColumns) {
      return true;
    }
  }
  return false;
}

}  // namespace

C64::C64(Launch launch, std::vector<SourceSpan> muted, Relaunch relaunch)
    : launch_(std::move(launch)),
      muted_(std::move(muted)),
      relaunch_(std::move(relaunch)),
      board_(power_on(launch_.timing, launch_.roms)) {
  std::sort(muted_.begin(), muted_.end());
  load();
}

void C64::load() {
  BoardState& state = board_->state();
  if (board_->roms()) note_load_and_run();
  // BASIC lets interrupts in when a program returns to it.
  board_->write_ram(kRestingPlace - 1, find_opcode(Mnemonic::cli, Mode::implied).value_or(0));
  board_->write_ram(kRestingPlace, find_opcode(Mnemonic::jmp, Mode::absolute).value_or(0));
  write_word(*board_, kRestingPlace + 1, kRestingPlace);
  write_word(*board_, kStackPage + kStackAfterSys + 1, kRestingPlace - (board_->roms() ? 2 : 1));
  for_each_byte(launch_.ram, [&](std::uint16_t address, std::uint8_t byte) {
    if (address > kPortData) board_->write_ram(address, byte);
  });
  for_each_byte(launch_.chips, [&](auto address, auto byte) { board_->write_chip(address, byte); });

  state.cpu.s = kStackAfterSys;
  state.cpu.pc = launch_.start;
  state.noise = std::uint32_t(launch_.seed) * std::uint64_t{0x9e3779b97f4a7c15};
  board_->catch_up();
  board_->forget_written();
  // As if a frame had just ended.
  const Clock frame = launch_.timing.cycles_per_frame();
  progress_.frame_start = state.clock / frame * frame - frame;
}

void C64::note_load_and_run() {
  constexpr std::array<std::uint16_t, 4> kEndOfLoad{0x2d, 0x2f, 0x31, 0xae};
  constexpr std::uint16_t kSysAddress = 0x14;
  constexpr std::uint16_t kLineNumber = 0x39;
  constexpr std::uint16_t kPlaceInText = 0x7a;
  constexpr std::uint16_t kLastDevice = 0xba;
  constexpr std::uint16_t kKernalMessages = 0x9d;
  write_word(*board_, kSysAddress, launch_.start);
  board_->write_ram(kLastDevice, 8);
  board_->write_ram(kKernalMessages, 0);

  const Segment file = flatten(launch_.code.segments.empty() ? launch_.ram : launch_.code.segments);
  for (const std::uint16_t note : kEndOfLoad) {
    write_word(*board_, note, file.address + int(file.bytes.size()));
  }
  if (const std::optional<SysCommand> sys = sys_command(file)) {
    write_word(*board_, kLineNumber, sys->line);
    write_word(*board_, kPlaceInText, sys->end);
  }
}

void C64::run(int until_step, Observer* observer) {
  if (progress_.position.whole()) begin_frame();
  while (progress_.steps < until_step) {
    if (stopped() || board_->state().clock >= frame_end()) return end_frame();
    run_to_sample(until_step, observer);
  }
}

void C64::begin_frame() {
  progress_.sampled_at = progress_.frame_start = frame_end();
  progress_.position = {progress_.position.frame + 1, 0};
  progress_.steps = progress_.busy_cycles = progress_.edited = 0;
}

void C64::run_to_sample(int until_step, Observer* observer) {
  if (observer || !muted_.empty() || !held_.empty()) {
    run_traced_step(observer);
  } else {
    progress_.steps += run_steps(*board_, next_sample(), until_step - progress_.steps);
    progress_.position.step = progress_.steps;
  }
  if (board_->state().clock >= next_sample()) sample();
}

void C64::run_traced_step(Observer* observer) {
  const BoardState& state = board_->state();
  board_->catch_up();
  done_ = {next_step(state), instruction_at(*board_, state.cpu.pc)};
  Step step{.number = ++progress_.steps, .address = state.cpu.pc};
  if (done_.kind == StepKind::instruction) {
    step.span = launch_.code.span_at(step.address);
    step.waiting = observer && wait_loop_at(*board_, step.address);
  }
  const Clock began = state.clock;
  step.beam = beam();
  Meddling meddling;
  if (!step.span.empty()) {
    meddling.muted = std::binary_search(muted_.begin(), muted_.end(), step.span);
    for (const Held& held : held_) {
      if (held.span == step.span) meddling.held = std::uint8_t(held.value);
    }
    if (observer && observer->wants_turns()) report_turn(*observer, step);
  }
  done_.traffic = trace_step(*board_, observer, meddling);
  progress_.position.step = step.number;
  if (!observer) return;

  step.cycles = std::uint32_t(state.clock - began);
  if (observer->wants_execution()) observer->on_execute(step.span, step.cycles);
  if (!meddling.muted) report_value(*observer, step.span);
  observer->on_step(step, *this);
}

void C64::report_turn(Observer& observer, const Step& step) {
  if (loop_heads_.empty()) {
    loop_heads_.resize(kMemorySize);
    for (const Placement& placed : launch_.code.placements) {
      const Instruction jump = instruction_at(*board_, placed.address);
      const bool jumps =
          jump.opcode().mode == Mode::relative ||
          (jump.opcode().mnemonic == Mnemonic::jmp && jump.opcode().mode == Mode::absolute);
      const std::uint16_t target = jump.target().value_or(0);
      if (placed.instruction && jumps && target <= placed.address) loop_heads_[target] = true;
    }
  }
  if (loop_heads_[step.address] && !step.waiting) observer.on_turn(step.span);
}

void C64::report_value(Observer& observer, SourceSpan span) const {
  const std::span<const SourceSpan> watched = observer.watched();
  for (std::size_t index = 0; index < watched.size(); ++index) {
    if (watched[index] != span) continue;
    if (const auto result = done_.result(registers())) observer.on_value(index, double(*result));
  }
}

void C64::sample() {
  const Clock now = next_sample();
  const std::optional<WaitLoop> loop = wait_loop_at(*board_, registers().pc);
  // Lines that the video chip or one long step ran through count with the last.
  const Clock line = launch_.timing.cycles_per_line;
  const Clock until = std::min(now + (board_->state().clock - now) / line * line, frame_end());
  if (!loop || loop->counts) progress_.busy_cycles += int(until - progress_.sampled_at);
  progress_.sampled_at = until;
  if (!loop || loop->counts || progress_.first_wait >= 0) return;

  progress_.first_wait = loop->start;
  for_each_byte(launch_.paint, [&](std::uint16_t address, std::uint8_t byte) {
    is_colour_ram(address) ? board_->write_chip(address, byte) : board_->write_ram(address, byte);
    progress_.edited = 1;
  });
}

void C64::end_frame() {
  BoardState& state = board_->state();
  progress_.position.step = kWholeFrame;
  const bool has_font = board_->roms() && board_->roms()->chargen.is_real();
  if (!stopped() && !has_font && progress_.position.frame > 1 && shows_rom_chars(state.vic)) {
    state.halt = Halt::missing_chars;
  }
  // The video chip finishes the frame in which the CPU stopped, and that picture then stays.
  if (progress_.steps == 0 && progress_.position.frame > 1) return;
  state.clock = std::max(state.clock, frame_end());
  board_->catch_up();
}

Clock C64::frame_end() const { return progress_.frame_start + launch_.timing.cycles_per_frame(); }

Clock C64::next_sample() const { return progress_.sampled_at + launch_.timing.cycles_per_line; }

bool C64::stopped() const { return launch_.refusal || board_->state().halt != Halt::none; }

std::optional<std::uint16_t> C64::first_wait() const {
  if (progress_.first_wait < 0) return std::nullopt;
  return std::uint16_t(progress_.first_wait);
}

void C64::finish_start_up() {
  while (!first_wait() && !stopped() && progress_.position.frame <= kLongestStartUp) {
    if (progress_.position.whole()) begin_frame();
    run_to_sample(kWholeFrame, nullptr);
    if (board_->state().clock >= frame_end()) end_frame();
  }
}

bool C64::misses_font() {
  constexpr int kTrialFrames = 3000;
  if (!board_->roms()) return false;
  auto without = std::make_shared<Roms>(*board_->roms());
  without->chargen = {};
  board_ = std::make_unique<Board>(board_->state(), std::move(without));
  for (int frame = 0; frame < kTrialFrames && !stopped(); ++frame) run(kWholeFrame, nullptr);
  const Halt halt = board_->state().halt;
  return halt == Halt::missing_chars || halt == Halt::missing_rom;
}

void C64::apply(const Event& event) {
  if (stopped()) return;
  BoardState& state = board_->state();
  const auto byte = std::uint8_t(event.value);
  switch (event.kind) {
    case EventKind::buttons:
      if (event.target < state.buttons.size()) state.buttons[event.target] = byte;
      break;
    case EventKind::key:
      state.keys = event.value != 0 ? state.keys | keys_for(Key(event.target))
                                    : state.keys & ~keys_for(Key(event.target));
      break;
    case EventKind::poke:
      board_->write(std::uint16_t(event.target), byte);
      progress_.edited = 1;
      break;
    case EventKind::set_register:
      if (event.target < kRegisterNames.size()) state.cpu.set(Register(event.target), event.value);
      break;
    case EventKind::mouse: break;
  }
}

void C64::save(Bytes& state) const {
  state.resize(sizeof(BoardState) + sizeof(Progress));
  std::memcpy(state.data(), &board_->state(), sizeof(BoardState));
  std::memcpy(state.data() + sizeof(BoardState), &progress_, sizeof(Progress));
}

void C64::restore(std::span<const std::uint8_t> state) {
  std::memcpy(&board_->state(), state.data(), sizeof(BoardState));
  std::memcpy(&progress_, state.data() + sizeof(BoardState), sizeof(Progress));
  board_->remap();
  board_->forget_written();
}

bool C64::patch(std::span<const Raw> values) {
  if (!relaunch_ || stopped()) return false;
  Launch other;
  try {
    other = relaunch_(values);
  } catch (const Error&) {
    return false;
  }
  // Code that has moved under the program counter would not run at all.
  if (!same_layout(launch_.ram, other.ram) || !same_placements(launch_.code, other.code) ||
      launch_.chips != other.chips) {
    return false;
  }

  const Segment before = flatten(launch_.ram);
  const Segment after = flatten(other.ram);
  std::vector<std::uint16_t> changed;
  for (std::size_t offset = 0; offset < after.bytes.size(); ++offset) {
    if (before.bytes[offset] == after.bytes[offset]) continue;
    changed.push_back(std::uint16_t(after.address + offset));
  }
  const bool shows = still_uses(changed);
  for (const std::uint16_t address : changed) {
    board_->write_ram(address, after.bytes[address - after.address]);
  }
  progress_.edited = 1;
  return shows;
}

/// Whether the next few frames run or read each of these bytes without changing it, or the byte is
/// on screen. If not, only start-up cared for it.
bool C64::still_uses(const std::vector<std::uint16_t>& addresses) {
  constexpr int kTrialFrames = 8;
  const int charset = board_->video_memory().bank | board_->state().vic.registers().charset();
  std::vector<Cell> cells;
  for (const std::uint16_t address : addresses) {
    const bool is_glyph = (address & -kCharsetSize) == charset && !in_char_rom_window(charset);
    if (!is_glyph) cells.push_back({address, 0xff});
  }
  if (cells.empty()) return true;
  Bytes state;
  save(state);
  board_->forget_written();

  // Only reads need an observer, which is several times slower.
  HeatCounter counter;
  const auto all_used = [&] {
    return std::all_of(cells.begin(), cells.end(), [&](Cell cell) {
      return counter.heat[cell.address].reads + counter.heat[cell.address].runs > 0;
    });
  };
  WriteMask written{};
  for (int frame = 0; frame < kTrialFrames && !touches(written, cells); ++frame) {
    run(kWholeFrame, all_used() ? nullptr : &counter);
    take_written(written);
  }
  restore(state);
  return all_used() && !touches(written, cells);
}

}  // namespace demoscope::c64
