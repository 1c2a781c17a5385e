// The parts of the machine that only look.
#include <fmt/core.h>

#include <algorithm>

#include "c64/cpu/flow.hpp"
#include "c64/hardware/display.hpp"
#include "c64/hardware/text_screen.hpp"
#include "c64/machine/formula.hpp"
#include "c64/machine/machine.hpp"

namespace demoscope::c64 {
namespace {

/// The 16 colours, with those that are not in `screen` cut to a thin line.
Picture colours_in_use(const Picture& screen) {
  std::array<bool, 16> used{};
  for (const std::uint8_t colour : screen.pixels) used[colour] = true;
  Picture strip = blank_picture(16 * 8, 8);
  for (int y = 0; y < strip.height; ++y) {
    for (int x = 0; x < strip.width; ++x) {
      if (used[x / 8] || y == strip.height - 1)
        strip.pixels[y * strip.width + x] = std::uint8_t(x / 8);
    }
  }
  return strip;
}

Variable data_variable(const Names::Data& data, const Board& board) {
  constexpr int kMostShown = 8;
  const auto byte = [&](int offset) { return board.peek(std::uint16_t(data.address + offset)); };
  if (data.size == 1) {
    return {data.name, Scope::global, fmt::format("${:02x} ({})", byte(0), byte(0)), byte(0)};
  }
  std::string text;
  for (int offset = 0; offset < std::min(data.size, kMostShown); ++offset) {
    text += fmt::format("{}{:02x}", offset == 0 ? "" : " ", byte(offset));
  }
  return {data.name, Scope::global, data.size > kMostShown ? text + " ..." : text, byte(0)};
}

}  // namespace

std::string flags_text(std::uint8_t p) {
  std::string text = "nv-bdizc";
  for (int index = 0; index < 8; ++index) {
    if ((p << index & 0x80) != 0) text[index] = "NV-BDIZC"[index];
  }
  return text;
}

FrameReport C64::report() const {
  return {progress_.steps, double(progress_.busy_cycles) / launch_.timing.cycles_per_frame()};
}

double C64::frames_per_second() const {
  return double(launch_.timing.cycles_per_second) / launch_.timing.cycles_per_frame();
}

Beam C64::beam() const { return launch_.timing.beam_at(board_->state().clock); }

bool C64::follows_beam() const {
  const Vic& chip = board_->state().vic;
  // Until then the lines still hold the stores with which any program sets itself up.
  return !progress_.position.whole() && progress_.position.frame > 2 &&
         board_->state().clock < frame_end() && Raster{chip.timing(), chip.lines()}.is_split();
}

std::optional<Scanned> C64::beam_in_picture() const {
  if (!follows_beam()) return std::nullopt;
  return scanned_before(launch_.timing, board_->state().vic.beam());
}

void C64::with_raster(const std::function<void(const Raster&)>& use) const {
  const Vic& chip = board_->state().vic;
  if (progress_.position.whole() && progress_.position.frame > 0 && progress_.edited == 0) {
    return use({chip.timing(), chip.lines()});
  }
  if (follows_beam()) return use({chip.timing(), chip.lines(), &chip.line(), chip.beam()});

  // Lines that the beam has passed keep their registers; the rest are drawn as if the CPU stopped.
  const auto copy = std::make_unique<Vic>(chip);
  const Clock end =
      frame_end() + (progress_.position.frame == 0 ? launch_.timing.cycles_per_frame() : 0);
  if (!stopped()) copy->run_to(end, board_->video_memory());
  copy->refetch(board_->video_memory());
  use({copy->timing(), copy->lines()});
}

void C64::draw(Picture& picture, Layer layer) const {
  if (layer == Layer::sheet) {
    picture = text_screens(*board_).front().sheet();
    return;
  }
  with_raster([&](const Raster& raster) { draw_view(raster, picture); });
  if (layer == Layer::palette) picture = colours_in_use(picture);
}

Scanned C64::scanned() const {
  // A store is the last cycle of its instruction.
  const Clock last = std::clamp(board_->state().clock - 1, progress_.frame_start, frame_end() - 1);
  return scanned_before(launch_.timing, launch_.timing.beam_at(last));
}

std::uint8_t C64::peek(std::uint16_t address) const { return board_->peek(address); }

std::vector<PixelCells> C64::map_pixels(Rect area) const {
  std::vector<PixelCells> cells;
  with_raster([&](const Raster& raster) { cells = map_view(raster, area); });
  return cells;
}

std::vector<std::string> C64::explain_pixel(Point pixel) const {
  std::vector<std::string> stages;
  with_raster([&](const Raster& raster) { stages = explain_view_pixel(raster, pixel); });
  return stages;
}

PixelDeadlines C64::deadlines(Point pixel) const {
  PixelDeadlines found{kNever, kNever, kNever};
  // Otherwise the picture is drawn from memory as it stands, wherever the beam is.
  if (progress_.position.whole() || follows_beam()) {
    with_raster(
        [&](const Raster& raster) { found = deadlines_of(raster, pixel, progress_.frame_start); });
  }
  return found;
}

std::string_view C64::DoneStep::op() const {
  if (kind == StepKind::instruction) return mnemonic_name(instruction.opcode().mnemonic);
  return kind == StepKind::irq ? "irq" : "nmi";
}

std::optional<int> C64::DoneStep::result(const Registers& after) const {
  const Mnemonic name = instruction.opcode().mnemonic;
  if (kind != StepKind::instruction || !has_result(name)) return std::nullopt;
  if (traffic.write_count > 0) return traffic.written().back().value;
  const Flow flow = flow_of(instruction.opcode());
  for (const Holder holder : {Holder::a, Holder::x, Holder::y, Holder::s}) {
    if (flow.to.has(holder)) return held_in(holder, after);
  }
  return traffic.read_count > 0 ? traffic.read().back().value : instruction.bytes[1];
}

Argument C64::evaluate(const Formula& formula) const {
  const auto* typed = dynamic_cast<const MachineFormula*>(&formula);
  const auto value = typed ? typed->value(*board_, beam(), launch_.code) : std::nullopt;
  return value ? Argument(double(*value)) : Argument();
}

StepDetail C64::describe_step() const {
  const Registers& cpu = registers();
  StepDetail detail{.state = fmt::format("a={:02x} x={:02x} y={:02x} s={:02x} {}", cpu.a, cpu.x,
                                         cpu.y, cpu.s, flags_text(cpu.p))};
  detail.op = done_.op();
  if (done_.kind == StepKind::instruction && done_.instruction.length() > 1) {
    detail.args.emplace_back(done_.instruction.operand());
  }
  return detail;
}

std::vector<Variable> C64::variables() const {
  std::vector<Variable> variables;
  for (std::size_t index = 0; index < kRegisterNames.size(); ++index) {
    const auto which = Register(index);
    const int value = registers().get(which);
    const std::string text = which == Register::p    ? flags_text(std::uint8_t(value))
                             : which == Register::pc ? fmt::format("${:04x}", value)
                                                     : fmt::format("${:02x} ({})", value, value);
    variables.push_back({kRegisterNames[index], Scope::cpu_register, text, value});
  }
  variables.push_back({"raster", Scope::cpu_register, std::to_string(beam().line), beam().line});
  for (const Names::Data& data : names().data()) variables.push_back(data_variable(data, *board_));
  return variables;
}

}  // namespace demoscope::c64
