#include "c64/kick/script/strings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "c64/kick/script/runtime.hpp"
#include "core/text.hpp"

namespace demoscope::c64::kick {
namespace {

/// `stop` is where reading it ended.
Value number_read(const std::string& text, const char* stop, double number) {
  if (text.empty() || stop != text.data() + text.size()) {
    refuse(fmt::format("'{}' is not a number", text));
  }
  return Value::of(number);
}

Value real_in(const std::string& text) {
  char* stop = nullptr;
  const double number = std::strtod(text.c_str(), &stop);
  return number_read(text, stop, number);
}

Value whole_in(const std::string& text, int base) {
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number_read(text, error == std::errc() ? stop : nullptr, double(number));
}

Text with_case(Text text, char32_t from, char32_t to) {
  for (char32_t& letter : text) {
    if (letter >= from && letter < from + 26) letter += to - from;
  }
  return text;
}

}  // namespace

void String::spell(Text& into, Runtime& runtime, int /*depth*/) const {
  runtime.spend(text.size() * (into.empty() ? 1 : sizeof(char32_t)));
  into += text;
}

std::optional<Value> String::answer(const Call& call) {
  Runtime& runtime = call.runtime;
  if (call.is("size", 0)) return Value::of(double(text.size()));
  if (call.is("charAt", 1)) return runtime.character(text[call.index(0, text.size())]);
  if (call.is("substring", 2)) {
    const std::size_t end = call.index(1, text.size() + 1);
    const std::size_t begin = call.index(0, end + 1);
    return runtime.string(text.substr(begin, end - begin));
  }
  if (call.is("toLowerCase", 0)) return runtime.string(with_case(text, 'A', 'a'));
  if (call.is("toUpperCase", 0)) return runtime.string(with_case(text, 'a', 'A'));

  runtime.spend(text.size());
  const std::string utf8(trim(as_utf8(text)));
  if (call.is("asBoolean", 0)) return Value::truth(lower_case(utf8) == "true");
  if (call.is("asNumber", 0)) return real_in(utf8);
  if (call.is("asNumber", 1)) {
    const std::int64_t base = call.arguments[0].whole();
    if (base < 2 || base > 36) refuse(fmt::format("a base is from 2 to 36, not {}", base));
    return whole_in(utf8, int(base));
  }
  return {};
}

Value spell_in_base(const Call& call, int base) {
  const std::int64_t whole = call.arguments[0].whole();
  std::array<char, 64> digits{};
  char* const first = digits.data();
  const char* last = base == 10 ? std::to_chars(first, first + 64, whole).ptr
                                : std::to_chars(first, first + 64, std::uint64_t(whole), base).ptr;
  const std::int64_t width = call.arguments.size() > 1 ? call.arguments[1].whole() : 0;
  const auto padding = std::size_t(std::max<std::int64_t>(width - (last - first), 0));
  call.runtime.reserve(padding * sizeof(char32_t));
  Text text(padding, base == 10 ? ' ' : '0');
  text += from_utf8({first, std::size_t(last - first)});
  return call.runtime.string(std::move(text));
}

}  // namespace demoscope::c64::kick
