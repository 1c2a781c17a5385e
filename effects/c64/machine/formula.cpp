#include "c64/machine/formula.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "c64/assembler/typed_expression.hpp"
#include "c64/cpu/flow.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

constexpr std::array kLiveNames{"a", "x", "y", "s", "p", "pc", "raster", "cycle"};
constexpr std::string_view kPeek = "peek(";
constexpr std::size_t kLongestFormula = 1000;

std::string name_of_read(std::size_t index) { return fmt::format("memory__{}", index); }

class LiveResolver final : public NameResolver {
 public:
  LiveResolver(std::span<const std::int32_t> inputs, std::vector<bool>& used, const Assembly& code)
      : inputs_(inputs), used_(used), code_(code) {}

  [[nodiscard]] std::optional<std::int32_t> find(std::string_view name) const override {
    const std::string lower = name == "*" ? "pc" : lower_case(name);
    for (std::size_t index = 0; index < inputs_.size(); ++index) {
      const bool live = index < kLiveNames.size();
      if (live ? lower != kLiveNames[index] : lower != name_of_read(index - kLiveNames.size()))
        continue;
      used_[index] = true;
      return inputs_[index];
    }
    const Symbol* symbol = code_.find(name);
    return symbol ? std::optional(symbol->value) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> names() const override {
    std::vector<std::string> all(kLiveNames.begin(), kLiveNames.end());
    for (const Symbol& symbol : code_.symbols) all.push_back(symbol.name);
    return all;
  }

 private:
  std::span<const std::int32_t> inputs_;
  std::vector<bool>& used_;
  const Assembly& code_;
};

/// `text` follows an opening bracket.
std::size_t find_closing(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(' || text[at] == '[') ++depth;
    if ((text[at] == ')' || text[at] == ']') && depth-- == 0) return at;
  }
  throw Error("a bracket is not closed");
}

}  // namespace

MachineFormula::MachineFormula(std::string_view text, const Assembly& code) {
  if (text.size() > kLongestFormula) {
    throw Error(fmt::format("an expression may have at most {} characters", kLongestFormula));
  }
  while (!text.empty()) {
    const bool peeks = lower_case(text.substr(0, kPeek.size())) == kPeek;
    if (!peeks && text.front() != '[') {
      text_ += text.front();
      text.remove_prefix(1);
      continue;
    }
    text.remove_prefix(peeks ? kPeek.size() : 1);
    const std::size_t length = find_closing(text);
    text_ += fmt::format(" {} ", name_of_read(reads_.size()));
    reads_.emplace_back(text.substr(0, length), code);
    text.remove_prefix(length + 1);
  }

  // A fault that every one of several trials has is in the text, and not a division by zero.
  used_.resize(kLiveNames.size() + reads_.size());
  for (const int seed : {2, 3, 5}) {
    inputs_.clear();
    for (std::size_t index = 0; index < used_.size(); ++index)
      inputs_.push_back(seed * seed * int(index + 1) + seed);
    try {
      value_ = work_out(code);
      break;
    } catch (const Error&) {
      if (seed == 5) throw;
    }
  }
  inputs_.clear();
}

std::int32_t MachineFormula::work_out(const Assembly& code) const {
  return evaluate_expression(text_, LiveResolver(inputs_, used_, code));
}

std::optional<std::int32_t> MachineFormula::value(const Board& board, Beam beam,
                                                  const Assembly& code) const {
  const Registers& cpu = board.state().cpu;
  Inputs now{cpu.a, cpu.x, cpu.y, cpu.s, cpu.p, cpu.pc, beam.line, beam.cycle};
  for (const MachineFormula& read : reads_) {
    const std::optional<std::int32_t> address = read.value(board, beam, code);
    if (!address || *address < 0 || *address >= std::int32_t{kMemorySize}) return std::nullopt;
    now.push_back(board.peek(std::uint16_t(*address)));
  }
  for (std::size_t index = 0; index < now.size(); ++index) {
    if (!used_[index]) now[index] = 0;
  }
  if (now == inputs_) return value_;

  inputs_ = std::move(now);
  try {
    value_ = work_out(code);
  } catch (const Error&) {
    value_.reset();
  }
  return value_;
}

std::vector<LineValue> instructions_with_results(const Assembly& code) {
  const Segment image = flatten(code.segments);
  std::map<SourceSpan, std::string> found;
  for (const Placement& placed : code.placements) {
    const std::size_t offset = placed.address - std::size_t{image.address};
    if (!placed.instruction || offset >= image.bytes.size()) continue;
    const Opcode& opcode = kOpcodes[image.bytes[offset]];
    if (!has_result(opcode.mnemonic)) continue;
    std::string& name = found[placed.span];
    for (const Holder holder : {Holder::s, Holder::y, Holder::x, Holder::a}) {
      if (flow_of(opcode).to.has(holder)) name = kHolderNames[std::size_t(holder)];
    }
  }
  std::vector<LineValue> values;
  values.reserve(found.size());
  for (const auto& [span, name] : found) values.push_back({name, span});
  return values;
}

}  // namespace demoscope::c64
