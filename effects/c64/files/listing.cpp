#include "c64/files/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>
#include <vector>

#include "c64/assembler/vocabulary.hpp"
#include "c64/cpu/successors.hpp"
#include "c64/files/prg.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

enum class ByteUse : std::uint8_t { data, opcode, operand };

/// Tells code from data by following it.
class CodeFinder {
 public:
  explicit CodeFinder(const Segment& program) : program_(program), uses_(program.bytes.size()) {}

  std::vector<ByteUse> find(std::span<const Symbol> labels) && {
    const std::optional<std::uint16_t> entry = entry_of(program_);
    if (!entry) return uses_;
    follow(*entry);
    for (const Symbol& label : labels) follow_if_plausible(label.value);
    // Routines that only a table or a rewritten operand leads to lie after other code.
    for (std::size_t at = 1; at < uses_.size(); ++at) {
      if (uses_[at - 1] != ByteUse::data) follow_if_plausible(program_.address + int(at));
    }
    return uses_;
  }

 private:
  /// If all of it is in the program, and none is known to be code.
  [[nodiscard]] std::optional<Instruction> unseen_at(int address) const {
    const int offset = address - program_.address;
    if (offset < 0 || offset >= std::ssize(uses_)) return std::nullopt;
    const Instruction instruction = instruction_at(program_, std::uint16_t(address));
    const auto first = uses_.begin() + offset;
    const bool unseen =
        uses_.end() - first >= instruction.length() &&
        std::count(first, first + instruction.length(), ByteUse::data) == instruction.length();
    const bool stops = is_one_of(instruction.opcode().mnemonic, Mnemonic::brk, Mnemonic::jam);
    return unseen && !stops ? std::optional(instruction) : std::nullopt;
  }

  /// A run of documented instructions that ends as code does, and that nothing reads as a table.
  void follow_if_plausible(int start) {
    constexpr int kLongestRun = 200;
    if (tables_.contains(start)) return;
    for (int address = start, count = 0; count < kLongestRun; ++count) {
      const std::optional<Instruction> next = unseen_at(address);
      if (!next || !next->opcode().documented) return;
      if (!runs_on(*next)) return count > 0 ? follow(start) : void();
      address += next->length();
    }
  }

  void follow(int start) {
    for (std::vector<int> pending{start}; !pending.empty();) {
      int address = pending.back();
      pending.pop_back();
      while (const std::optional<Instruction> next = unseen_at(address)) {
        const auto first = uses_.begin() + (address - program_.address);
        std::fill_n(first, next->length(), ByteUse::operand);
        *first = ByteUse::opcode;
        if (const auto place = destination_of(*next)) {
          pending.push_back(*place);
        } else if (const auto target = next->target()) {
          tables_.insert(*target);
        }
        if (const auto handler = handler_set_by(*next)) pending.push_back(*handler);
        if (!runs_on(*next)) break;
        address += next->length();
      }
    }
  }

  /// Watches numbers go through the registers into an interrupt's vector.
  std::optional<int> handler_set_by(const Instruction& instruction) {
    using enum Mnemonic;
    constexpr std::array kVectors{0x0314, 0x0316, 0x0318, 0xfffa, 0xfffe};
    const Opcode& opcode = instruction.opcode();
    const Mnemonic name = opcode.mnemonic;
    const std::size_t which = is_one_of(name, lda, sta) ? 0 : is_one_of(name, ldx, stx) ? 1 : 2;
    if (is_one_of(name, lda, ldx, ldy)) {
      loaded_[which] = opcode.mode == Mode::immediate ? instruction.bytes[1] : -1;
    }
    if (!is_one_of(name, sta, stx, sty) || opcode.mode != Mode::absolute) return std::nullopt;
    const int place = instruction.target().value_or(0);
    if (loaded_[which] < 0 || std::count(kVectors.begin(), kVectors.end(), place & ~1) == 0) {
      return std::nullopt;
    }
    halves_[place] = loaded_[which];
    if (!halves_.contains(place ^ 1)) return std::nullopt;
    const int handler = halves_[place & ~1] | halves_[place | 1] << 8;
    halves_.clear();
    return handler;
  }

  const Segment& program_;
  std::vector<ByteUse> uses_;
  std::set<int> tables_;
  std::array<int, 3> loaded_{-1, -1, -1};  ///< A, X and Y.
  std::map<int, int> halves_;
};

class Lister {
 public:
  Lister(const Segment& program, std::span<const Symbol> labels)
      : program_(program),
        end_(program.address + int(program.bytes.size())),
        uses_(CodeFinder(program).find(labels)) {
    for (const Symbol& label : labels) {
      if (!names_.contains(label.value)) give_name(label.value, label.name);
    }
    for (int address = program.address; address < end_; ++address) {
      if (use_at(address) != ByteUse::opcode) continue;
      const std::optional<std::uint16_t> target = instruction(address).target();
      if (!target || !inside(*target)) continue;
      if (const int line = line_of(*target); !names_.contains(line)) give_name(line, "");
    }
  }

  std::string text() && {
    std::string lines = origin(program_.address);
    for (int address = program_.address; address < end_;) {
      if (names_.contains(address)) lines += fmt::format("\n{}\n", names_[address]);
      address =
          use_at(address) == ByteUse::opcode ? add_code(lines, address) : add_data(lines, address);
    }
    std::string constants;
    for (const int address : named_outside_) {
      constants += fmt::format("{} = ${:0{}x}\n", names_[address], address, address > 0xff ? 4 : 2);
    }
    return constants + (constants.empty() ? "" : "\n") + lines;
  }

 private:
  static std::string origin(int address) { return fmt::format("        * = ${:04x}\n", address); }
  [[nodiscard]] bool inside(int address) const {
    return address >= program_.address && address < end_;
  }
  [[nodiscard]] ByteUse use_at(int address) const { return uses_[address - program_.address]; }
  [[nodiscard]] Instruction instruction(int address) const {
    return instruction_at(program_, std::uint16_t(address));
  }
  [[nodiscard]] int line_of(int address) const {
    while (use_at(address) == ByteUse::operand) --address;
    return address;
  }

  /// As near to `wanted` as the assembler allows.
  void give_name(int address, std::string wanted) {
    constexpr std::size_t kLongest = 64;
    wanted.resize(std::min(wanted.size(), kLongest));
    std::replace_if(
        wanted.begin(), wanted.end(),
        [](unsigned char each) { return each > 'z' || std::isalnum(each) == 0; }, '_');
    wanted.erase(0, wanted.find_first_not_of("_0123456789"));
    if (wanted.size() < 2 || assembling::find_mnemonic(lower_case(wanted))) {
      wanted = fmt::format("{}_{:04x}", wanted.empty() ? "at" : wanted, address);
    }
    while (!taken_.insert(lower_case(wanted)).second) wanted += fmt::format("_{:04x}", address);
    names_[address] = wanted;
  }

  std::string name_for(int address) {
    if (!inside(address)) {
      if (!names_.contains(address)) return {};
      named_outside_.insert(address);
      return names_[address];
    }
    const int line = line_of(address);
    return line == address ? names_[line] : fmt::format("{}+{}", names_[line], address - line);
  }

  [[nodiscard]] std::string byte_line(int address, int count) const {
    std::string line = "        .byte ";
    for (int at = 0; at < count; ++at) {
      line += fmt::format("{}${:02x}", at == 0 ? "" : ", ",
                          program_.bytes[address - program_.address + at]);
    }
    return line;
  }

  /// Each of these two gives the address after what it has written.
  int add_code(std::string& lines, int address) {
    const Instruction code = instruction(address);
    const Opcode& opcode = code.opcode();
    std::string text = code.text([&](std::uint16_t target) { return name_for(target); });
    if (code.length() == 3 && code.bytes[2] == 0 && opcode.mode != Mode::indirect)
      text.insert(4, "@w ");
    // A label still to come is taken for a word, which could push it out of the zero page.
    if (is_one_of(opcode.mode, Mode::zero_page, Mode::zero_page_x, Mode::zero_page_y) &&
        inside(code.bytes[1]))
      text.insert(4, "@b ");
    // Some opcodes only repeat another, which is the one that an assembler writes.
    lines += opcode.documented || find_opcode(opcode.mnemonic, opcode.mode) == code.bytes[0]
                 ? fmt::format("        {}\n", text)
                 : fmt::format("{} ; {}\n", byte_line(address, code.length()), text);
    return address + code.length();
  }

  int add_data(std::string& lines, int first) {
    constexpr int kMostListed = 0x100;
    constexpr int kInLine = 8;
    int end = first + 1;
    while (end < end_ && use_at(end) == ByteUse::data && !names_.contains(end)) ++end;
    // Zeros that nothing names are only the gap between two parts of the file.
    const auto bytes = std::span(program_.bytes)
                           .subspan(first - program_.address, std::min(end - first, kMostListed));
    const auto gap = names_.contains(first)
                         ? bytes.end()
                         : std::search_n(bytes.begin(), bytes.end(), 2 * kInLine, 0);
    const int listed_end = first + int(gap - bytes.begin());
    for (int address = first; address < listed_end; address += kInLine) {
      lines += byte_line(address, std::min(kInLine, listed_end - address)) + '\n';
    }
    if (listed_end < end) {
      lines += fmt::format("        ; {} more bytes are loaded here.\n", end - listed_end);
      if (end < end_) lines += origin(end);
    }
    return end;
  }

  const Segment& program_;
  int end_;
  std::vector<ByteUse> uses_;
  std::map<int, std::string> names_;
  std::set<std::string> taken_;
  std::set<int> named_outside_;
};

}  // namespace

std::string listing_of(const Segment& program, std::span<const Symbol> labels) {
  return Lister(program, labels).text();
}

}  // namespace demoscope::c64
