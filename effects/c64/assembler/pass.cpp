#include "c64/assembler/pass.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "c64/assembler/interpreter.hpp"
#include "c64/assembler/invalid_text.hpp"
#include "c64/assembler/limits.hpp"
#include "core/error.hpp"
#include "core/machine.hpp"

namespace demoscope::c64::assembling {

Pass::Pass(Job& job)
    : job(job),
      byte_operators_first(dialect().expressions.byte_operators_first),
      missing_(job.surroundings) {
  job.names.start_pass();
  strings.encoding = *dialect().strings.encoding;
  strings.others["screen"] = *dialect().strings.screen;
  gap_byte = dialect().layout.gap_byte.value_or(0);
  counter.address = job.surroundings.origin.value_or(dialect().layout.first_origin.value_or(0));
}

void Pass::fail(SourceSpan span, const std::string& message) const {
  Fault{span, message, macro_call}.raise(job.source);
}

void Pass::fail_expecting(std::string_view wanted, const Lexeme& found) const {
  const std::string_view spelling = job.source.text(found.span);
  switch (found.kind) {
    case LexemeKind::invalid: fail(found.span, describe_unreadable(spelling));
    case LexemeKind::line_end: fail(found.span, fmt::format("expected {} here", wanted));
    case LexemeKind::parameter:
      fail(found.span, fmt::format("'{}' is not a parameter of a macro here", spelling));
    case LexemeKind::directive:
      if (found.directive != Directive::none) break;
      fail(found.span, fmt::format("the directive '{}' is not supported", spelling));
    default: break;
  }
  fail(found.span, fmt::format("expected {}, not '{}'", wanted, spelling));
}

void Pass::expect(Cursor& cursor, Sign sign, std::string_view wanted) const {
  if (!cursor.accept(sign)) fail_expecting(wanted, cursor.peek());
}

const Lexeme& Pass::expect_name(Cursor& cursor) const {
  if (cursor.peek().kind != LexemeKind::name) fail_expecting("a name", cursor.peek());
  return cursor.take();
}

void Pass::fault(SourceSpan span, const std::string& message) {
  if (faults_count && !fault_) fault_ = {span, message, macro_call};
}

void Pass::raise_first_fault() const {
  if (fault_) fault_->raise(job.source);
}

void Pass::spend(std::size_t work, SourceSpan span) {
  job.work += work;
  if (job.work <= kMostWork) return;
  fail(span, fmt::format("macros and loops expand to more than {} words and signs; does one of "
                         "them never end?",
                         kMostWork));
}

Value Pass::missing(const Lexeme& name) {
  const std::optional<std::int32_t> supplied = missing_.note(name.key, text(name), name.span);
  return supplied ? Value::of(*supplied) : Value::unknown();
}

void Pass::check_name_count(const Lexeme& name) const {
  if (job.names.count() < kMostNames) return;
  fail(name.span, fmt::format("the source defines more than {} names", kMostNames));
}

Definition& Pass::define(const Lexeme& name, Value value, SymbolKind kind) {
  check_name_count(name);
  const auto [definition, added] = job.names.declare(name);
  if (!added) {
    // Two included files often give one register the same name.
    const bool same = kind == SymbolKind::constant && value.number == definition->value.number &&
                      value.items == definition->value.items;
    if (!same) fault(name.span, fmt::format("'{}' is already defined", text(name)));
    return *definition;
  }
  if (!value.list && std::abs(value.number) <= std::numeric_limits<std::int32_t>::max()) {
    assembly_.symbols.push_back({text(name), static_cast<std::int32_t>(value.number), kind,
                                 job.names.is_local(name), name.span});
  }
  definition->value = std::move(value);
  return *definition;
}

void Pass::define_anonymous(Anonymous label, const Lexeme& sign) {
  check_name_count(sign);
  job.names.define(label, Value::of(counter.address));
}

void Pass::set_variable(const Lexeme& name, Value value) {
  check_name_count(name);
  Definition& definition = *job.names.declare(name).first;
  definition.value = std::move(value);
  definition.variable = true;
}

void Pass::emit(std::span<const std::uint8_t> bytes, SourceSpan span, bool instruction) {
  const std::int64_t address = counter.address;
  const std::int64_t load = address + counter.shift;
  const auto size = static_cast<std::uint32_t>(bytes.size());
  spend(size / 16, span);
  advance(size, span);
  if (bytes.empty() || counter.silent) return;

  needs_.size += size;
  if (needs_.size > kMostOutput) {
    fail(span, fmt::format("the source writes more than {} KB", kMostOutput >> 10));
  }
  if (load < 0 || load + size > kMemorySize) return fault(span, "this runs past $ffff");

  auto& segments = assembly_.segments;
  if (dialect().layout.gap_byte && !segments.empty()) {
    Segment& last = segments.back();
    if (const std::int64_t gap = load - last.address - std::ssize(last.bytes); gap > 0) {
      spend(gap, span);
      last.bytes.resize(last.bytes.size() + gap, gap_byte);
    }
  }
  append_bytes(assembly_, static_cast<std::uint16_t>(load), bytes);
  for (std::uint8_t& byte : std::span(segments.back().bytes).last(size)) byte ^= mask;
  assembly_.placements.push_back({static_cast<std::uint16_t>(address), size, span, instruction});
}

void Pass::advance(std::int64_t count, SourceSpan span) {
  if (count > 0 && !counter.set && !counter.silent && !needs_.origin) {
    needs_.origin = true;
    if (!job.surroundings.origin && !dialect().layout.first_origin) {
      fault(span, "this has no address yet: set one above it, as in '* = $0801'");
    }
  }
  counter.address += count;
}

std::uint32_t Pass::fit(double number, int size, const Value& value, SourceSpan span) {
  const std::int64_t whole = to_whole(number);
  const std::int64_t limit = std::int64_t{1} << (8 * size);
  if (value.known && (whole >= limit || whole < (value.inverted ? -limit : -limit / 2))) {
    fault(span, fmt::format("{} does not fit in {}", whole,
                            size == 1 ? "a byte" : fmt::format("{} bytes", size)));
  }
  return static_cast<std::uint32_t>(whole & (limit - 1));
}

Assembly Pass::finish() && {
  if (const auto undefined = missing_.fault(assembly_.symbols)) undefined->raise(job.source);
  raise_first_fault();
  return in_address_order(std::move(assembly_), gap_byte);
}

Pass run_passes(Job& job, bool (*is_last)(const Pass&)) {
  for (int count = 0; count < kMostPasses; ++count) {
    Pass pass(job);
    Interpreter(pass).run_main_file();
    if (is_last != nullptr && is_last(pass)) return pass;
    // The first pass is never the last, for it has not seen the macros that come after their use.
    const bool placed = std::exchange(job.sections, pass.sections) == pass.sections;
    if (count > 0 && placed && job.names.settled()) return pass;
  }
  throw Error(job.source.files.front().name,
              fmt::format("the addresses still change after {} passes: the size of some code "
                          "depends on a label after it",
                          kMostPasses));
}

}  // namespace demoscope::c64::assembling
