#include "c64/assembler/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"

namespace demoscope::c64::assembling {
namespace {

struct ControlCode {
  int code;
  std::string_view names;  ///< Without spaces, and with bars between them.
};

// clang-format off
constexpr auto kControlCodes = std::to_array<ControlCode>({
    {5, "white|wht"}, {13, "return|cr"}, {14, "lowercase|swlc"}, {17, "down"},
    {18, "reverseon|rvson|rvon"}, {19, "home"}, {20, "delete|del"}, {28, "red"},
    {29, "right|rght"}, {30, "green|grn"}, {31, "blue|blu"}, {32, "space"}, {92, "pound"},
    {94, "arrowup"}, {95, "arrowleft"}, {129, "orange|orng"}, {133, "f1"}, {134, "f3"}, {135, "f5"},
    {136, "f7"}, {137, "f2"}, {138, "f4"}, {139, "f6"}, {140, "f8"}, {142, "uppercase|swuc"},
    {144, "black|blk"}, {145, "up"}, {146, "reverseoff|rvsoff|rvof"}, {147, "clear|clr"},
    {148, "insert|inst"}, {149, "brown|brn"}, {150, "pink|lightred|lred"},
    {151, "darkgray|darkgrey|gry1"}, {152, "gray|grey|gry2"}, {153, "lightgreen|lgrn"},
    {154, "lightblue|lblu"}, {155, "lightgray|lightgrey|gry3"}, {156, "purple|pur"}, {157, "left"},
    {158, "yellow|yel"}, {159, "cyan|cyn"}, {255, "pi"},
});
// clang-format on

/// What stands in braces: a name or a number, and after `*` how many times.
void add_control_code(Value& value, std::string_view braced, const Lexeme& string, Pass& pass) {
  std::string name = lower_case(braced.substr(0, braced.find('*')));
  const std::optional<Raw> count =
      name.size() == braced.size() ? 1 : kWholeNumbers.parse(braced.substr(name.size() + 1));
  std::erase(name, ' ');
  std::optional<Raw> code = kWholeNumbers.parse(name);
  for (const ControlCode& known : kControlCodes) {
    const std::vector<std::string_view> names = split(known.names, '|');
    if (std::find(names.begin(), names.end(), name) != names.end()) code = known.code;
  }
  if (!code || !count || *count < 0 || *count > 0xff) {
    pass.fail(string.span,
              fmt::format("the control code {{{}}} is not known; write it as a number", braced));
  }
  pass.spend(kControlCodes.size() + count.value_or(0), string.span);
  value.items.insert(value.items.end(), count.value_or(0), code.value_or(0));
}

void add_text(Value& value, std::string_view text, const Lexeme& string, Pass& pass) {
  const StringSyntax& syntax = pass.dialect().strings;
  const Encoding* encoding = string.sign == "'" ? syntax.single_quoted : syntax.double_quoted;
  if (encoding == nullptr) encoding = &pass.strings.encoding;
  pass.spend(text.size(), string.span);
  for (const char letter : text) {
    const int code = (*encoding)[static_cast<std::uint8_t>(letter)];
    if (code == kNoCode) {
      pass.fail(string.span,
                fmt::format("the encoding '{}' has no '{}'", pass.strings.name, letter));
    }
    value.items.push_back(code);
  }
}

std::optional<std::string> digits_of(std::int64_t number, char kind) {
  switch (kind) {
    case 'd':
    case 's': return fmt::format("{}", number);
    case 'x': return fmt::format("{:x}", number);
    case 'X': return fmt::format("{:X}", number);
    case 'b': return fmt::format("{:b}", number);
    case 'c': return std::string(1, static_cast<char>(number));
    default: return std::nullopt;
  }
}

}  // namespace

Value encode_string(const Lexeme& string, Pass& pass) {
  std::string_view rest = pass.text(string);
  Value value{.list = true};
  while (pass.dialect().strings.control_codes) {
    const std::size_t open = rest.find('{');
    const std::size_t close = rest.find('}', open);
    if (close == std::string_view::npos) break;
    add_text(value, rest.substr(0, open), string, pass);
    add_control_code(value, rest.substr(open + 1, close - open - 1), string, pass);
    rest.remove_prefix(close + 1);
  }
  add_text(value, rest, string, pass);
  if (value.items.size() == 1) value = {.number = value.items[0]};
  if (string.sign == "\"") value.text = string.text;
  return value;
}

Value format_values(const Lexeme& pattern, std::span<const Value> values, Pass& pass) {
  std::string_view rest = pass.text(pattern);
  Value all{.list = true};
  for (std::size_t sign = 0; (sign = rest.find('%')) != std::string_view::npos;) {
    add_text(all, rest.substr(0, sign), pattern, pass);
    rest.remove_prefix(sign + 1);
    const std::string_view width = rest.substr(0, rest.find_first_not_of("0123456789"));
    const char kind = width.size() < rest.size() ? rest[width.size()] : ' ';
    rest.remove_prefix(std::min(width.size() + 1, rest.size()));
    if (kind == '%') {
      add_text(all, "%", pattern, pass);
      continue;
    }
    if (values.empty()) pass.fail(pattern.span, "this pattern needs more values");
    const Value& value = values.front();
    values = values.subspan(1);
    const std::optional<std::string> digits = digits_of(to_whole(value.number), kind);
    if (!digits || width.size() > 3) {
      pass.fail(pattern.span, fmt::format("'%{}{}' is not supported in a pattern", width, kind));
    }
    const std::string text = value.list ? "" : digits.value_or("");
    const auto lacking =
        kWholeNumbers.parse(width).value_or(0) - std::ssize(text) - std::ssize(value.items);
    const std::string padding(std::max<std::ptrdiff_t>(lacking, 0),
                              width.starts_with('0') ? '0' : ' ');
    add_text(all, padding + text, pattern, pass);
    all.items.insert(all.items.end(), value.items.begin(), value.items.end());
  }
  add_text(all, rest, pattern, pass);
  return all;
}

}  // namespace demoscope::c64::assembling
