#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "c64/assembler/expression.hpp"
#include "c64/assembler/statements.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"

namespace demoscope::c64::assembling {
namespace {

class DataAssembler {
 public:
  DataAssembler(Cursor& cursor, Pass& pass)
      : cursor_(cursor), pass_(pass), start_(cursor.position()) {}

  void run() {
    using enum Directive;
    const Directive directive = cursor_.take().directive;
    switch (directive) {
      case words: read_values(2); break;
      case words_high_first: read_words_high_first(); break;
      case return_addresses: read_values(2, -1); break;
      case triples: read_values(3); break;
      case quads: read_values(4); break;
      case hex: read_hex(); break;
      case raw_text: read_text_in(kRawCodes); break;
      case petscii_text: read_text_in(kAsciiToPetscii); break;
      case screen_text: read_text_in(kAsciiToScreen); break;
      case screen_text_xor: read_xored_text(); break;
      case fill: read_fill(read_count(0)); break;
      case fill_words: read_fill(2 * read_count(0), 0, 2); break;
      case fill_quads: read_fill(4 * read_count(0), 0, 4); break;
      case repeated_bytes: read_repeated(); break;
      case basic_line: read_basic_line(); break;
      case skip: pass_.advance(read_count(0), span()); break;
      case align: read_align(); break;
      case binary: read_binary(); break;
      default: read_values(1); frame_text(directive);
    }
    flush();
  }

 private:
  [[nodiscard]] SourceSpan span() const { return cursor_.span_since(start_); }
  std::int64_t read_count(int least) { return evaluate_within(cursor_, pass_, least, kMemorySize); }
  void flush() { pass_.emit(std::exchange(bytes_, {}), span(), false); }

  void append(int size, int offset = 0) {
    const std::size_t start = cursor_.position();
    const Value value = evaluate(cursor_, pass_);
    const SourceSpan where = cursor_.span_since(start);
    if (size > 1 && value.list && cursor_.since(start)[0].kind == LexemeKind::string) {
      pass_.fail(where, "a string can be stored only as bytes");
    }
    for (const double number : value.numbers()) {
      const std::uint32_t bits = pass_.fit(number + offset, size, value, where);
      for (int byte = 0; byte < size; ++byte) {
        bytes_.push_back(static_cast<std::uint8_t>(bits >> (8 * byte)));
      }
    }
  }

  void read_values(int size, int offset = 0) {
    do {
      if (cursor_.accept("?")) {
        flush();
        pass_.advance(size, span());
      } else {
        append(size, offset);
      }
    } while (cursor_.accept(",") && !took_last_comma(size));
  }

  bool took_last_comma(int size) {
    const LastComma rule = pass_.dialect().layout.last_comma;
    if (rule == LastComma::refused || !cursor_.at_statement_end()) return false;
    if (rule == LastComma::adds_zero) bytes_.resize(bytes_.size() + size);
    return true;
  }

  void read_words_high_first() {
    read_values(2);
    for (std::size_t at = 0; at < bytes_.size(); at += 2) std::swap(bytes_[at], bytes_[at + 1]);
  }

  void read_hex() {
    while (cursor_.peek().kind == LexemeKind::bare_text) {
      const Lexeme& digits = cursor_.take();
      const std::string& text = pass_.text(digits);
      for (std::size_t at = 0; at < text.size(); at += 2) {
        const auto byte = kWholeNumbers.parse(fmt::format("${}", text.substr(at, 2)));
        if (!byte || at + 1 == text.size()) {
          pass_.fail(digits.span, fmt::format("'{}' is not made of pairs of hex digits", text));
        }
        bytes_.push_back(static_cast<std::uint8_t>(byte.value_or(0)));
      }
    }
  }

  void read_text_in(const Encoding& encoding) {
    const Encoding outer = std::exchange(pass_.strings.encoding, encoding);
    read_values(1);
    pass_.strings.encoding = outer;
  }

  /// The mask changes strings, but not numbers or single characters.
  void read_xored_text() {
    const auto mask = static_cast<std::uint8_t>(evaluate_within(cursor_, pass_, -128, 255));
    const Encoding outer = std::exchange(pass_.strings.encoding, kAsciiToScreen);
    while (cursor_.accept(",")) {
      const std::size_t first = bytes_.size();
      const bool string = cursor_.peek().sign == "\"";
      append(1);
      for (std::size_t at = first; string && at < bytes_.size(); ++at) bytes_[at] ^= mask;
    }
    pass_.strings.encoding = outer;
  }

  /// The ways to mark where a text ends.
  void frame_text(Directive directive) {
    using enum Directive;
    if (directive == zero_ended_text) bytes_.push_back(0);
    if (directive == counted_text) {
      const std::uint32_t length = pass_.fit(static_cast<double>(bytes_.size()), 1, {}, span());
      bytes_.insert(bytes_.begin(), static_cast<std::uint8_t>(length));
    }
    if ((directive != last_bit7_text && directive != last_bit0_text) || bytes_.empty()) return;
    for (std::uint8_t& byte : bytes_) {
      if (byte >= 0x80) pass_.fault(span(), "this text may hold only codes below 128");
      if (directive == last_bit0_text) byte = static_cast<std::uint8_t>(byte << 1);
    }
    bytes_.back() |= directive == last_bit0_text ? 0x01 : 0x80;
  }

  void read_fill(std::int64_t count, std::uint8_t usual = 0, int size = 1) {
    if (cursor_.accept(",")) {
      append(size);
    } else if (pass_.dialect().layout.bare_fill_skips) {
      return pass_.advance(count, span());
    }
    const Bytes pattern = bytes_.empty() ? Bytes{usual} : bytes_;
    pass_.spend(count, span());
    bytes_.resize(count);
    for (std::size_t at = 0; at < bytes_.size(); ++at) bytes_[at] = pattern[at % pattern.size()];
  }

  /// A count, and the bytes to write that many times.
  void read_repeated() {
    const std::int64_t count = read_count(0);
    pass_.expect(cursor_, ",", "a count and its bytes");
    read_values(1);
    read_fill(std::min<std::int64_t>(count * std::ssize(bytes_), kMemorySize + 1));
  }

  /// `!basic [[number,] [comment,] start]` is a line of BASIC that calls `start`, or what follows.
  void read_basic_line() {
    std::vector<Value> values;
    while (!cursor_.at_statement_end() && (values.empty() || cursor_.accept(","))) {
      values.push_back(evaluate(cursor_, pass_));
    }
    const auto word = [&](const Value& value) { return pass_.fit(value.number, 2, value, span()); };
    Bytes comment;
    for (std::size_t at = 1; at + 1 < values.size(); ++at) {
      for (const double code : values[at].numbers()) {
        comment.push_back(static_cast<std::uint8_t>(pass_.fit(code, 1, values[at], span())));
      }
    }
    constexpr std::uint8_t kSys = 0x9e;
    constexpr int kUsualSize = 12;
    const std::int64_t here = pass_.counter.address;
    const std::int64_t after = here + kUsualSize + (here + kUsualSize > 9999 ? 1 : 0);
    const std::string start = fmt::format("{:4}", values.empty() ? after : word(values.back()));
    const std::uint32_t number = values.size() > 1 ? word(values[0]) : 10;
    const std::int64_t next = here + 6 + std::ssize(start) + std::ssize(comment);
    bytes_ = {std::uint8_t(next), std::uint8_t(next >> 8), std::uint8_t(number),
              std::uint8_t(number >> 8), kSys};
    bytes_.insert(bytes_.end(), start.begin(), start.end());
    bytes_.insert(bytes_.end(), comment.begin(), comment.end());
    bytes_.resize(bytes_.size() + 3);
  }

  void read_align() {
    const std::int64_t address = pass_.counter.address;
    if (pass_.dialect().layout.alignment == Alignment::interval) {
      const std::int64_t interval = read_count(1);
      return read_fill((interval - address % interval) % interval);
    }
    constexpr std::uint8_t kNop = 0xea;
    const std::int64_t mask = read_count(0);
    pass_.expect(cursor_, ",", "a mask and a value, as in '!align 255, 0'");
    read_fill((read_count(0) - address) & mask, kNop);
  }

  std::optional<std::int64_t> read_optional_size() {
    constexpr std::int64_t kLargest = 1 << 30;
    if (!cursor_.accept(",") || cursor_.peek().sign == "," || cursor_.at_statement_end())
      return std::nullopt;
    return evaluate_within(cursor_, pass_, 0, kLargest);
  }

  void read_binary() {
    const NamedFile& file = take_file(cursor_, pass_);
    const std::string name = lower_case(file.name);
    const FileSyntax& syntax = pass_.dialect().files;
    for (const std::string_view ending : syntax.editor_formats) {
      if (!name.ends_with(ending)) continue;
      pass_.fail(span(), fmt::format("{}'s own editor files are not supported; export a .bin",
                                     pass_.dialect().name));
    }
    const Bytes& contents = pass_.job.source.data.at(file.name);
    auto offset = read_optional_size();
    auto length = read_optional_size();
    if (syntax.length_before_offset) std::swap(offset, length);

    const auto rest =
        std::span(contents).subspan(std::min<std::size_t>(offset.value_or(0), contents.size()));
    const std::size_t wanted = length.value_or(std::ssize(rest));
    if ((syntax.pads_to_length ? wanted : std::min(wanted, rest.size())) > kMemorySize) {
      return pass_.fault(span(), "this is more than 64 KB");
    }
    bytes_.assign(rest.begin(), rest.begin() + std::min<std::ptrdiff_t>(wanted, std::ssize(rest)));
    if (syntax.pads_to_length) bytes_.resize(wanted);
  }

  Cursor& cursor_;
  Pass& pass_;
  std::size_t start_;
  Bytes bytes_;
};

}  // namespace

void assemble_data(Cursor& cursor, Pass& pass) { DataAssembler(cursor, pass).run(); }

const NamedFile& take_file(Cursor& cursor, const Pass& pass) {
  const Lexeme& name = cursor.take();
  const auto& files = pass.job.syntax.named_files;
  const auto found = files.find(name.span);
  if (found == files.end())
    pass.fail(name.span, "expected the name of a file, written out in quotes");
  if (!found->second.failure.empty()) pass.fail(name.span, found->second.failure);
  return found->second;
}

}  // namespace demoscope::c64::assembling
