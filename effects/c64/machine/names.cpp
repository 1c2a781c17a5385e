#include "c64/machine/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <optional>

#include "c64/assembler/typed_expression.hpp"

namespace demoscope::c64 {
namespace {

using AddressSet = std::bitset<0x10000>;

AddressSet stored_addresses(const Assembly& assembly) {
  AddressSet addresses;
  const Segment image = flatten(assembly.segments);
  for (const Placement& placement : assembly.placements) {
    const auto instruction = placed_instruction(image, placement);
    const auto target = instruction ? instruction->target() : std::nullopt;
    if (target && access_of(instruction->opcode().mnemonic) != Access::read) {
      addresses.set(*target);
    }
  }
  return addresses;
}

const Placement* placement_at(const Assembly& assembly, std::uint16_t address) {
  const auto found =
      std::partition_point(assembly.placements.begin(), assembly.placements.end(),
                           [&](const Placement& placement) { return placement.address < address; });
  return found != assembly.placements.end() && found->address == address ? &*found : nullptr;
}

class SymbolResolver : public NameResolver {
 public:
  explicit SymbolResolver(const Assembly& assembly) : assembly_(assembly) {}

  [[nodiscard]] std::optional<std::int32_t> find(std::string_view name) const override {
    const Symbol* symbol = assembly_.find(name);
    return symbol ? std::optional(symbol->value) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> names() const override {
    std::vector<std::string> all;
    all.reserve(assembly_.symbols.size());
    for (const Symbol& symbol : assembly_.symbols) all.push_back(symbol.name);
    return all;
  }

 private:
  const Assembly& assembly_;
};

}  // namespace

std::optional<Instruction> placed_instruction(const Segment& image, const Placement& placement) {
  const std::size_t offset = placement.address - std::size_t{image.address};
  if (!placement.instruction || placement.size > 3 || offset > image.bytes.size() ||
      offset + placement.size > image.bytes.size()) {
    return std::nullopt;
  }
  Instruction instruction{placement.address};
  std::copy_n(image.bytes.data() + offset, placement.size, instruction.bytes.begin());
  return instruction;
}

Names::Names(const Assembly& assembly) {
  for (const Segment& segment : assembly.segments) {
    segment_ends_.insert(segment.address + int(segment.bytes.size()));
  }
  const AddressSet stored = stored_addresses(assembly);
  AddressSet labels;
  for (const Symbol& symbol : assembly.symbols) {
    const auto address = std::uint16_t(symbol.value);
    if (symbol.local || symbol.value != address) continue;
    // A constant such as a colour may equal an address by chance, so a label has the first claim.
    if (symbol.kind == SymbolKind::constant && (!stored[address] || labels[address])) continue;
    if (symbol.kind == SymbolKind::label) labels.set(address);
    names_[address] = symbol.name;
  }
  for (const auto& [address, name] : names_) {
    const Placement* placement = placement_at(assembly, address);
    if (placement && placement->instruction) continue;
    data_.push_back({name, address, placement ? std::max(1, int(placement->size)) : 1});
  }
}

std::string Names::at(std::uint16_t address) const {
  const auto found = names_.find(address);
  return found == names_.end() ? std::string() : found->second;
}

std::string Names::near(std::uint16_t address) const {
  constexpr int kFurthest = 63;
  if (const auto after = names_.upper_bound(address); after != names_.begin()) {
    const auto& [named, name] = *std::prev(after);
    const bool same_segment =
        segment_ends_.upper_bound(named) == segment_ends_.upper_bound(address);
    if (named == address) return name;
    if (same_segment && address - named <= kFurthest)
      return fmt::format("{}+{}", name, address - named);
  }
  return fmt::format("${:04x}", address);
}

std::int32_t value_of(std::string_view text, const Assembly& assembly) {
  return evaluate_expression(text, SymbolResolver(assembly));
}

}  // namespace demoscope::c64
