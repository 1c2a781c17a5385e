#include "c64/files/prg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

constexpr char kSysToken = '\x9e';
/// A line of BASIC opens with the address of the next and its own number.
constexpr std::size_t kBasicLineHeader = 4;

/// BASIC ignores spaces, even between digits.
std::optional<std::uint16_t> sys_argument(std::string_view line) {
  constexpr char kRemToken = '\x8f';
  bool quoted = false;
  for (std::size_t at = 0; at < line.size() && (quoted || line[at] != kRemToken); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (quoted || line[at] != kSysToken) continue;

    std::string text(line.substr(at + 1));
    std::erase_if(text, [](char each) { return each == ' ' || each == '(' || each == ')'; });
    std::uint16_t address = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), address);
    // The tokens for + - * / and ^ would make it a sum, which we do not work out.
    const bool sum =
        static_cast<std::uint8_t>(*end) >= 0xaa && static_cast<std::uint8_t>(*end) <= 0xae;
    return error == std::errc() && !sum ? std::optional(address) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Segment read_prg(const std::string& name, std::span<const std::uint8_t> contents) {
  if (contents.size() < 3) {
    throw Error(name, "is too short for a program: a .prg has a load address and then its bytes");
  }
  Segment program{static_cast<std::uint16_t>(contents[0] | contents[1] << 8),
                  {contents.begin() + 2, contents.end()}};
  if (program.address + program.bytes.size() > kMemorySize) {
    throw Error(name, fmt::format("does not fit in memory: it has {} bytes to load at ${:04x}",
                                  program.bytes.size(), program.address));
  }
  return program;
}

Bytes write_prg(const Segment& program) {
  Bytes contents(2 + program.bytes.size());
  contents[0] = static_cast<std::uint8_t>(program.address);
  contents[1] = static_cast<std::uint8_t>(program.address >> 8);
  std::copy(program.bytes.begin(), program.bytes.end(), contents.begin() + 2);
  return contents;
}

std::optional<SysCommand> sys_command(const Segment& program) {
  const std::size_t offset = kBasicStart - program.address;
  if (program.address > kBasicStart || offset > program.bytes.size()) return std::nullopt;

  // LOAD rebuilds the links, so all that counts is that the last one's high byte is zero.
  std::string_view rest = as_text(program.bytes).substr(offset);
  while (rest.size() > kBasicLineHeader && rest[1] != '\0') {
    const auto number = std::uint16_t(std::uint8_t(rest[2]) | std::uint8_t(rest[3]) << 8);
    rest.remove_prefix(kBasicLineHeader);
    const std::string_view line = rest.substr(0, rest.find('\0'));
    if (const auto address = sys_argument(line)) {
      const std::size_t end = program.address + program.bytes.size() - rest.size() + line.size();
      return SysCommand{*address, number, std::uint16_t(end)};
    }
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return std::nullopt;
}

std::optional<std::uint16_t> sys_address(const Segment& program) {
  const std::optional<SysCommand> command = sys_command(program);
  return command ? std::optional(command->address) : std::nullopt;
}

std::optional<std::uint16_t> entry_of(const Segment& program) {
  if (const auto start = sys_address(program)) return start;
  const bool machine_code =
      program.address != kBasicStart && !program.bytes.empty() && program.bytes[0] != 0;
  return machine_code ? std::optional(program.address) : std::nullopt;
}

Segment sys_line(std::uint16_t start) {
  constexpr std::uint8_t kLineNumber = 10;
  const std::string command = fmt::format("{}{:4}", kSysToken, start);
  const std::size_t next = kBasicStart + kBasicLineHeader + command.size() + 1;
  Bytes bytes{static_cast<std::uint8_t>(next), static_cast<std::uint8_t>(next >> 8), kLineNumber,
              0};
  for (const char letter : command) bytes.push_back(static_cast<std::uint8_t>(letter));
  bytes.resize(bytes.size() + 3);
  return {kBasicStart, bytes};
}

}  // namespace demoscope::c64
