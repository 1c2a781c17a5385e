#include "c64/assembler/tabled.hpp"

#include <memory>
#include <utility>

#include "c64/assembler/guess.hpp"
#include "c64/assembler/highlight.hpp"
#include "c64/assembler/pass.hpp"

namespace demoscope::c64 {
namespace assembling {
namespace {

class TabledReading final : public Reading {
 public:
  explicit TabledReading(Syntax syntax) : syntax_(std::move(syntax)) {}

  [[nodiscard]] Outline outline(const Source& source) const override {
    return read_outline(source, syntax_);
  }
  [[nodiscard]] Assembly assemble(const Source& source, std::span<const Raw> values,
                                  const Surroundings& surroundings) const override {
    Job job{source, syntax_, values, surroundings};
    return run_passes(job).finish();
  }
  [[nodiscard]] std::optional<Assembly> assemble_if_placed(
      const Source& source, std::span<const Raw> values) const override {
    const Surroundings none;
    Job job{source, syntax_, values, none};
    // Run from the zero page, a bare routine's passes might never settle.
    Pass pass = run_passes(job, [](const Pass& each) { return each.needs().origin; });
    return pass.needs().origin ? std::nullopt : std::optional(std::move(pass).finish());
  }
  [[nodiscard]] Needs needs(const Source& source, std::span<const Raw> values) const override {
    // Any origin outside the zero page gives the same sizes.
    const Surroundings surroundings{.origin = 0x1000};
    Job job{source, syntax_, values, surroundings};
    return run_passes(job).needs();
  }
  [[nodiscard]] std::vector<Inclusion> inclusions() const override { return syntax_.inclusions; }

 private:
  Syntax syntax_;
};

class TabledFrontEnd final : public FrontEnd {
 public:
  explicit TabledFrontEnd(const Dialect& dialect) : dialect_(&dialect) {}

  [[nodiscard]] std::string_view name() const override { return dialect_->name; }
  [[nodiscard]] Spelling spelling() const override {
    Spelling spelling{.bytes = dialect_->directives.words.spell(Directive::bytes)};
    if (const auto word = dialect_->directives.words.spell(Directive::origin); !word.empty()) {
      spelling.origin = word.starts_with('.') ? ".org {}" : "org {}";
      spelling.constant = word.starts_with('.') ? "{} .equ {}" : "{} equ {}";
    }
    spelling.origins_go_back = !dialect_->layout.gap_byte;
    return spelling;
  }
  [[nodiscard]] std::unique_ptr<const Reading> read(NamedFiles& files) const override {
    return std::make_unique<TabledReading>(read_syntax(files, *dialect_));
  }
  [[nodiscard]] std::vector<Token> highlight(std::string_view text) const override {
    return assembling::highlight(text, *dialect_);
  }

 private:
  const Dialect* dialect_;
};

/// In the order of `dialects()`.
const std::vector<TabledFrontEnd>& all_tabled() {
  static const std::vector<TabledFrontEnd> kAll(dialects().begin(), dialects().end());
  return kAll;
}

const FrontEnd& front_end_for(const Dialect& dialect) {
  return all_tabled()[&dialect - dialects().data()];
}

}  // namespace
}  // namespace assembling

std::vector<const FrontEnd*> tabled_front_ends() {
  std::vector<const FrontEnd*> all;
  for (const FrontEnd& each : assembling::all_tabled()) all.push_back(&each);
  return all;
}

const FrontEnd& guess_tabled(std::string_view text) {
  return assembling::front_end_for(assembling::guess_dialect(text));
}

const FrontEnd& guess_tabled(const Source& source) {
  return assembling::front_end_for(assembling::guess_dialect(source.files));
}

}  // namespace demoscope::c64
