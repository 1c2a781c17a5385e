#include "c64/kick/script/value.hpp"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "c64/assembler/limits.hpp"
#include "c64/assembler/value.hpp"
#include "c64/kick/script/runtime.hpp"

namespace demoscope::c64::kick {
namespace {

/// As Java does, except that a whole number has no ".0".
std::string spell_number(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
  const double size = std::abs(number);
  if (size < 0x1p31 && number == std::trunc(number)) return std::to_string(std::int32_t(number));
  if (size >= 1e-3 && size < 1e7) return fmt::format("{}", number);
  std::string shortest;
  for (int decimals = 0; std::strtod(shortest.c_str(), nullptr) != number; ++decimals) {
    shortest = fmt::format("{:.{}e}", number, decimals);
  }
  const std::size_t power = shortest.find('e');
  return fmt::format("{}{}E{}", shortest.substr(0, power),
                     shortest.find('.') == std::string::npos ? ".0" : "",
                     std::stoi(shortest.substr(power + 1)));
}

}  // namespace

void refuse(std::string message) { throw Refusal{std::move(message)}; }

Text from_utf8(std::string_view utf8) {
  Text text;
  while (!utf8.empty()) {
    const auto lead = static_cast<std::uint8_t>(utf8.front());
    const auto size = static_cast<std::size_t>(std::countl_one(lead));
    char32_t letter = lead & (0x7f >> size);
    for (const char each : utf8.substr(0, size).substr(size > 0))
      letter = letter << 6 | (each & 0x3f);
    const std::string spelling = as_utf8({letter});
    const bool whole = utf8.starts_with(spelling);
    text += whole ? letter : lead;
    utf8.remove_prefix(whole ? spelling.size() : 1);
  }
  return text;
}

std::string as_utf8(const Text& text) {
  std::string utf8;
  for (char32_t letter : text) {
    if (letter >= kRawByte) letter &= 0xff;
    int more = (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);
    utf8 += char(more == 0 ? letter : 0xff80 >> more | letter >> 6 * more);
    while (more-- > 0) utf8 += char(0x80 | (letter >> 6 * more & 0x3f));
  }
  return utf8;
}

std::string_view Value::noun() const {
  switch (kind) {
    case Kind::null: return "null";
    case Kind::boolean: return number != 0 ? "true" : "false";
    case Kind::number: return "a number";
    case Kind::character: return "a character";
    case Kind::operand: return "an operand";
    case Kind::object: break;
  }
  return object->noun();
}

void Value::refuse_as(std::string_view wanted) const {
  refuse(fmt::format("expected {}, not {}", wanted, noun()));
}

std::int64_t Value::whole() const {
  return std::isnan(numeric()) ? 0 : assembling::to_whole(number);
}

void Object::spell(Text& text, Runtime& /*runtime*/, int /*depth*/) const {
  text += from_utf8(noun());
}

void spell(const Value& value, Text& text, Runtime& runtime, int depth) {
  constexpr std::size_t kCost = 64;
  if (depth > assembling::kDeepestNesting) refuse("this list holds itself, or nests too deeply");
  runtime.spend(kCost);
  switch (value.kind) {
    case Kind::null: text += U"Null"; break;
    case Kind::boolean: text += from_utf8(value.noun()); break;
    case Kind::character: text += value.letter; break;
    case Kind::object: value.object->spell(text, runtime, depth); break;
    default: text += from_utf8(spell_number(value.number));
  }
}

Text text_of(const Value& value, Runtime& runtime) {
  Text text;
  spell(value, text, runtime);
  return text;
}

}  // namespace demoscope::c64::kick
