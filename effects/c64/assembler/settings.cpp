#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "c64/assembler/expression.hpp"
#include "c64/assembler/statements.hpp"
#include "core/text.hpp"

namespace demoscope::c64::assembling {
namespace {

/// A setting's one argument in lower case, quoted or not.
std::string take_keyword(Cursor& cursor, Pass& pass) {
  if (cursor.at_statement_end()) pass.fail_expecting("a name", cursor.peek());
  const Lexeme& word = cursor.take();
  pass.spend(word.span.end - word.span.begin, word.span);
  return lower_case(word.kind == LexemeKind::string ? pass.text(word)
                                                    : pass.job.source.text(word.span));
}

void choose_encoding(Cursor& cursor, Pass& pass) {
  const SourceSpan span = cursor.peek().span;
  TextSettings& strings = pass.strings;
  if (pass.job.syntax.named_files.contains(span)) {
    const Bytes& table = pass.job.source.data.at(take_file(cursor, pass).name);
    if (table.size() < strings.encoding.size()) pass.fail(span, "a table file needs 256 bytes");
    std::copy_n(table.begin(), strings.encoding.size(), strings.encoding.begin());
    return;
  }
  const std::string name = take_keyword(cursor, pass);
  if (pass.dialect().strings.encodings == EncodingChoice::user_defined) {
    pass.spend(strings.encoding.size(), span);
    strings.others[std::exchange(strings.name, name)] = strings.encoding;
    const Encoding blank = make_encoding([](int /*byte*/) { return kNoCode; });
    strings.encoding = strings.others.try_emplace(name, blank).first->second;
  } else if (name == "raw" || name == "pet" || name == "scr") {
    strings.encoding = name == "raw" ? kRawCodes : name == "pet" ? kAsciiToPetscii : kAsciiToScreen;
  } else {
    pass.fail(span, "expected 'raw', 'pet', 'scr' or a table file's name in quotes");
  }
}

/// `.cdef "az", 1` or `.cdef 32, 63, 0`, any number of times.
void define_chars(Cursor& cursor, Pass& pass) {
  Encoding encoding = std::exchange(pass.strings.encoding, kRawCodes);
  do {
    const SourceSpan span = cursor.peek().span;
    std::vector<double> numbers;
    do {
      const Value value = evaluate(cursor, pass);
      numbers.insert(numbers.end(), value.numbers().begin(), value.numbers().end());
    } while (numbers.size() < 3 && cursor.accept(","));
    if (numbers.size() != 3) pass.fail(span, "expected a first and a last character, and a code");

    pass.spend(encoding.size(), span);
    const std::uint32_t first = pass.fit(numbers[0], 1, {}, span);
    for (std::uint32_t byte = first; byte <= pass.fit(numbers[1], 1, {}, span); ++byte) {
      encoding[byte] =
          static_cast<std::int16_t>(pass.fit(numbers[2] + (byte - first), 1, {}, span));
    }
  } while (cursor.accept(","));
  pass.strings.encoding = encoding;
}

/// `.tdef "abc", 1` gives them codes from 1 up, and `.tdef "ab", (5, 9)` one each.
void define_listed_chars(Cursor& cursor, Pass& pass) {
  Encoding encoding = std::exchange(pass.strings.encoding, kRawCodes);
  do {
    const SourceSpan span = cursor.peek().span;
    const Value chars = evaluate(cursor, pass);
    pass.expect(cursor, ",", "characters and their codes");
    const Value codes = evaluate(cursor, pass);
    pass.spend(encoding.size(), span);
    for (std::size_t at = 0; at < chars.numbers().size(); ++at) {
      const double code = at < codes.items.size() ? codes.items[at] : codes.number + double(at);
      encoding[pass.fit(chars.numbers()[at], 1, {}, span)] =
          static_cast<std::int16_t>(pass.fit(code, 1, {}, span));
    }
  } while (cursor.accept(","));
  pass.strings.encoding = encoding;
}

void choose_cpu(Cursor& cursor, Pass& pass) {
  const SourceSpan span = cursor.peek().span;
  const std::string name = take_keyword(cursor, pass);
  pass.undocumented_asked_for = name == "6510" || name == "nmos6502" || name == "6502i";
  if (!pass.undocumented_asked_for && name != "6502" && name != "default") {
    pass.fail(span, fmt::format("the CPU '{}' is not supported; a C64 has a 6510", name));
  }
}

/// Strings as they are written, and other values as numbers.
std::string read_message(Cursor& cursor, Pass& pass) {
  std::string message;
  while (!cursor.at_statement_end()) {
    if (cursor.peek().kind == LexemeKind::string) {
      message += pass.text(cursor.take());
    } else {
      message += fmt::format("{}", evaluate(cursor, pass).number);
    }
    if (!cursor.accept(",")) break;
  }
  pass.spend(message.size(), cursor.peek().span);
  return message.empty() ? "the source asks for an error here" : message;
}

/// Inside a stretch that runs elsewhere, it moves only where the bytes are loaded.
void set_origin(Cursor& cursor, Pass& pass) {
  const std::int64_t address = evaluate_within(cursor, pass, 0, 0xffff);
  Counter& counter = pass.counter;
  if (counter.shift == 0) counter.address = address;
  counter.shift = address - counter.address;
  counter.set = true;
  if (cursor.accept(",")) {
    pass.gap_byte = static_cast<std::uint8_t>(evaluate_within(cursor, pass, -128, 255));
  }
}

void run_at(std::int64_t address, Counter& counter) {
  counter.shift += counter.address - address;
  counter.address = address;
}

void choose_area(Cursor& cursor, Pass& pass, bool silent) {
  const std::string name = cursor.at_statement_end() ? "" : take_keyword(cursor, pass);
  cursor.skip_statement();
  pass.areas[std::exchange(pass.area, name)] = pass.counter;
  pass.counter = pass.areas.try_emplace(name, Counter{.silent = silent}).first->second;
}

}  // namespace

void apply_setting(Cursor& cursor, Pass& pass) {
  const Lexeme& word = cursor.take();
  switch (word.directive) {
    case Directive::encoding: return choose_encoding(cursor, pass);
    case Directive::char_range: return define_chars(cursor, pass);
    case Directive::char_list: return define_listed_chars(cursor, pass);
    case Directive::origin: return set_origin(cursor, pass);
    case Directive::run_address:
      return run_at(evaluate_within(cursor, pass, 0, 0xffff), pass.counter);
    case Directive::end_run_address:
      return run_at(pass.counter.address + pass.counter.shift, pass.counter);
    case Directive::load_offset:
      pass.counter.shift = evaluate_within(cursor, pass, -0xffff, 0xffff);
      return;
    case Directive::area: return choose_area(cursor, pass, false);
    case Directive::silent_area: return choose_area(cursor, pass, true);
    case Directive::cpu: return choose_cpu(cursor, pass);
    case Directive::gap_byte:
      pass.gap_byte = static_cast<std::uint8_t>(evaluate_within(cursor, pass, -128, 255));
      return;
    case Directive::mask:
      pass.mask = static_cast<std::uint8_t>(evaluate_within(cursor, pass, -128, 255));
      return;
    case Directive::byte_operator:
      pass.byte_operators_first = take_keyword(cursor, pass) != "calc";
      return;
    case Directive::error: return pass.fault(word.span, read_message(cursor, pass));
    case Directive::error_if: {
      const bool wrong = evaluate_number(cursor, pass).number != 0;
      cursor.accept(",");
      const std::string message = read_message(cursor, pass);
      if (wrong) pass.fault(word.span, message);
      return;
    }
    default: return cursor.skip_statement();
  }
}

}  // namespace demoscope::c64::assembling
