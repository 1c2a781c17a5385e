#include "c64/assembler/assembler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "c64/assembler/notation.hpp"
#include "c64/assembler/tabled.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

namespace demoscope::c64 {
namespace {

/// Whether a minus sign here would join the sign before it, or apply to the whole of a power.
bool minus_needs_brackets(std::string_view text, SourceSpan span) {
  const std::size_t after = std::min(text.find_first_not_of(" \t", span.end), text.size());
  const char before = span.begin == 0 ? ' ' : text[span.begin - 1];
  return before == '-' || before == '+' || text.substr(after).starts_with('^') ||
         text.substr(after).starts_with("**");
}

/// A wrong guess at the dialect shows as an error in a line that is right.
template <typename Work>
auto naming_dialect(const FrontEnd& front_end, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.message += fmt::format(" (read as {})", front_end.name());
    throw Error(std::move(diagnostic));
  }
}

}  // namespace

Assembler::Assembler(Source source, const FileReader& read_beside, const FrontEnd& front_end,
                     std::vector<std::string> folders)
    : source_(std::move(source)), front_end_(&front_end), folders_(std::move(folders)) {
  NamedFiles files(source_, read_beside, folders_);
  reading_ = naming_dialect(front_end, [&] { return front_end.read(files); });
  outline_ = reading_->outline(source_);
}

Assembler::Assembler(const Source& source, const FileReader& read_beside)
    : Assembler(source, read_beside, guess_tabled(source.files[0].text)) {}

Assembly Assembler::assemble(std::span<const Raw> values, const Surroundings& surroundings) const {
  return naming_dialect(*front_end_,
                        [&] { return reading_->assemble(source_, values, surroundings); });
}

std::optional<Assembly> Assembler::assemble_if_placed(std::span<const Raw> values) const {
  return naming_dialect(*front_end_, [&] { return reading_->assemble_if_placed(source_, values); });
}

Needs Assembler::needs(std::span<const Raw> values) const {
  return naming_dialect(*front_end_, [&] { return reading_->needs(source_, values); });
}

Assembler Assembler::reread(Source source) const {
  return {std::move(source), no_files(), *front_end_, folders_};
}

Source Assembler::bake(std::span<const Raw> values) const {
  Source baked = source_;
  for (SourceFile& file : baked.files) file.text.clear();
  std::vector<std::size_t> copied(baked.files.size());

  for (std::size_t index = 0; index < values.size(); ++index) {
    const auto& [span, written, role] = outline_.literals[index];
    if (values[index] == written) continue;
    const std::string_view old = source_.files[span.file].text;
    const std::string number = respell_literal(source_.text(span), values[index]);
    std::string& text = baked.files[span.file].text;
    text += old.substr(copied[span.file], span.begin - copied[span.file]);
    const bool bracketed = values[index] < 0 && minus_needs_brackets(old, span);
    // Without its minus sign, `!byte-1` must not become `!byte1`.
    if (written < 0 && values[index] >= 0 && !text.empty() &&
        std::isalnum(static_cast<unsigned char>(text.back())) != 0) {
      text += ' ';
    }
    text += bracketed ? fmt::format("({})", number) : number;
    copied[span.file] = span.end;
  }
  for (std::size_t file = 0; file < baked.files.size(); ++file) {
    baked.files[file].text.append(source_.files[file].text, copied[file]);
  }
  return baked;
}

}  // namespace demoscope::c64
