#include <fmt/core.h>

#include <array>

#include "c64/assembler/expression.hpp"
#include "c64/assembler/operands.hpp"
#include "c64/assembler/operators.hpp"
#include "c64/assembler/statements.hpp"

namespace demoscope::c64::assembling {
namespace {

class InstructionAssembler {
 public:
  InstructionAssembler(Cursor& cursor, Pass& pass)
      : cursor_(cursor),
        pass_(pass),
        start_(cursor.position()),
        word_(cursor.take()),
        mnemonic_(word_.mnemonic.value_or(Mnemonic::nop)) {}

  void run() {
    if (cursor_.at_statement_end() && (word_.sign == "dop" || word_.sign == "top")) {
      // With no operand these take the next instruction as one, and so skip it.
      const Mode mode = word_.sign == "dop" ? Mode::immediate : Mode::absolute;
      return pass_.emit(std::array{opcode(mode)}, word_.span, true);
    }
    Mode mode = read_operand();
    pass_.use_missing_as(use_in(mnemonic_, mode, takes_half_));
    if (mode == Mode::relative && value_.known && (pass_.text(word_)[0] | 0x20) == 'g' &&
        !BranchDistance(pass_.counter.address, to_whole(value_.number)).in_reach()) {
      mnemonic_ = Mnemonic::jmp;
      mode = Mode::absolute;
    }
    const std::uint32_t operand = encode_operand(mode);
    const std::array bytes{opcode(mode), static_cast<std::uint8_t>(operand),
                           static_cast<std::uint8_t>(operand >> 8)};
    pass_.emit(std::span(bytes).first(instruction_length(mode)), span(), true);
  }

 private:
  [[nodiscard]] SourceSpan span() const { return cursor_.span_since(start_); }
  [[nodiscard]] bool has(Mode mode) const { return opcode_for(mnemonic_, mode).has_value(); }

  [[nodiscard]] std::uint8_t opcode(Mode mode) const {
    if (const auto found = opcode_for(mnemonic_, mode)) return *found;
    pass_.fail(span(), describe_lacking_mode(pass_.text(word_), mode));
  }

  Mode read_operand() {
    if (cursor_.peek().kind == LexemeKind::width) width_ = static_cast<int>(cursor_.take().number);
    if (cursor_.at_statement_end()) {
      return has(Mode::accumulator) ? Mode::accumulator : Mode::implied;
    }
    if (has(Mode::accumulator) && cursor_.peek().sign == "a" && cursor_.at_statement_end(1) &&
        pass_.job.names.find_so_far(cursor_.peek()) == nullptr) {
      cursor_.take();
      return Mode::accumulator;
    }
    if (cursor_.accept("#")) {
      takes_half_ = cursor_.peek().sign == "<" || cursor_.peek().sign == ">";
      value_ = evaluate_number(cursor_, pass_);
      const bool indexed = pass_.dialect().operands.index_beats_hash && cursor_.accept(",");
      return indexed ? read_index() : Mode::immediate;
    }
    if (pass_.dialect().operands.half_before_hash && cursor_.peek(1).sign == "#") {
      return read_half();
    }
    if (!has(Mode::relative) && at_indirect()) return read_indirect();

    value_ = evaluate_number(cursor_, pass_);
    if (!cursor_.accept(",")) {
      return has(Mode::relative) ? Mode::relative : sized(Mode::zero_page, Mode::absolute);
    }
    return read_index();
  }

  Mode read_index() {
    if (cursor_.accept("x")) return sized(Mode::zero_page_x, Mode::absolute_x);
    pass_.expect(cursor_, "y", "'x' or 'y'");
    return sized(Mode::zero_page_y, Mode::absolute_y);
  }

  /// `>#label`
  Mode read_half() {
    const bool high = cursor_.accept(">");
    if (!high) pass_.expect(cursor_, "<", "'#' first");
    cursor_.take();
    takes_half_ = true;
    value_ =
        apply(high ? Operation::high_byte : Operation::low_byte, evaluate_number(cursor_, pass_));
    return Mode::immediate;
  }

  /// Brackets round the whole operand are indirection; in `(a+1)*2` they only group.
  [[nodiscard]] bool at_indirect() const {
    if (cursor_.peek().sign != "(") return false;
    std::size_t ahead = 1;
    for (int depth = 1; depth > 0 && cursor_.peek(ahead).kind != LexemeKind::line_end; ++ahead) {
      if (cursor_.peek(ahead).sign == "(") ++depth;
      if (cursor_.peek(ahead).sign == ")") --depth;
    }
    return cursor_.at_statement_end(ahead) || cursor_.peek(ahead).sign == ",";
  }

  Mode read_indirect() {
    cursor_.take();
    value_ = evaluate_number(cursor_, pass_);
    if (cursor_.accept(",")) {
      const bool by_y = pass_.dialect().operands.y_inside_brackets && cursor_.accept("y");
      if (!by_y) pass_.expect(cursor_, "x", "'(byte,x)' or '(byte),y'");
      pass_.expect(cursor_, ")", "')'");
      return by_y ? Mode::indirect_y : Mode::indirect_x;
    }
    pass_.expect(cursor_, ")", "')'");
    if (!cursor_.accept(",")) return Mode::indirect;
    pass_.expect(cursor_, "y", "'(byte,x)' or '(byte),y'");
    return Mode::indirect_y;
  }

  [[nodiscard]] Mode sized(Mode narrow, Mode wide) const {
    if (width_ != 0) return width_ == 1 ? narrow : wide;
    const bool small = value_.known && !value_.wide && value_.number >= 0 && value_.number < 0x100;
    return sized_mode(mnemonic_, narrow, wide, small && word_.sign != "top");
  }

  std::uint32_t encode_operand(Mode mode) {
    const int size = instruction_length(mode) - 1;
    if (size == 0 || !value_.known) return 0;
    if (mode == Mode::immediate) return pass_.fit(value_.number, 1, value_, span());

    const std::int64_t address = to_whole(value_.number);
    if (address < 0 || address > 0xffff) {
      pass_.fault(span(), fmt::format("{} is not an address from 0 to $ffff", address));
    } else if (mode == Mode::relative) {
      const BranchDistance distance(pass_.counter.address, address);
      if (distance.in_reach()) return static_cast<std::uint8_t>(distance.bytes);
      pass_.fault(span(), distance.describe_excess());
    } else if (size == 1 && address > 0xff) {
      pass_.fault(span(),
                  fmt::format("${:04x} is not in the zero page, as this form needs", address));
    }
    return static_cast<std::uint32_t>(address);
  }

  Cursor& cursor_;
  Pass& pass_;
  std::size_t start_;
  const Lexeme& word_;
  Mnemonic mnemonic_;
  Value value_;
  int width_ = 0;
  bool takes_half_ = false;
};

}  // namespace

void assemble_instruction(Cursor& cursor, Pass& pass) { InstructionAssembler(cursor, pass).run(); }

}  // namespace demoscope::c64::assembling
