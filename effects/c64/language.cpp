#include "c64/language.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "c64/assembler/editing.hpp"
#include "c64/assembler/notation.hpp"
#include "c64/files/labels.hpp"
#include "c64/files/listing.hpp"
#include "c64/files/prg.hpp"
#include "c64/hardware/display.hpp"
#include "c64/program.hpp"
#include "c64/reading.hpp"
#include "core/text.hpp"
#include "platform/paths.hpp"

namespace demoscope::c64 {
namespace {

constexpr const char* kPrgHasNoSource =
    "a .prg holds no source; export it as a .prg, or save a preset";

bool names_prg(const std::string& name) { return lower_case(name).ends_with(".prg"); }

struct FoundLabels {
  std::vector<Symbol> labels;
  std::string note = "There is no label file beside it.";
};

FoundLabels add_labels(Source& source, const std::string& name, const FileReader& read_beside) {
  const std::string stem = to_utf8(to_path(name).stem());
  FoundLabels found;
  for (const std::string& file :
       {stem + ".vs", stem + ".lbl", stem + ".labels", stem + ".sym", stem + ".lab", stem + ".dbg",
        stem + ".txt", std::string("labels"), std::string("labels.txt")}) {
    std::optional<Bytes> contents;
    try {
      contents = read_beside(file);
      found.labels = read_labels(file, as_text(*contents));
      source.data[kLabelData] = *contents;
      found.note = fmt::format("{} label{} read from {}.", found.labels.size(),
                               found.labels.size() == 1 ? " was" : "s were", file);
      break;
    } catch (const Error& error) {
      // Other tools write other things under these names, and the program runs without them.
      if (contents) found.note = "No labels were read: " + error.diagnostic().text();
    }
  }
  std::erase(found.note, '\n');  // A file's name must not end the comment.
  return found;
}

Source load_prg(const std::string& name, std::span<const std::uint8_t> contents,
                const FileReader& read_beside) {
  const Segment program = read_prg(name, contents);
  Source source{&language()};
  source.data[kPrgData].assign(contents.begin(), contents.end());
  const FoundLabels found = add_labels(source, name, read_beside);
  const bool says_start = sys_address(program) || Assembly{.symbols = found.labels}.find("start");
  source.files = {
      {name,
       fmt::format("; A program with no source, at ${:04x}-${:04x}.\n; {}\n"
                   "; This listing is laid over it, so an edit changes the program.\n{}\n{}",
                   program.address, program.address + program.bytes.size() - 1, found.note,
                   says_start ? "" : ";@ set start ask\n", listing_of(program, found.labels))}};
  return source;
}

class C64Language final : public Language {
 public:
  [[nodiscard]] const Traits& traits() const override {
    constexpr int kTopBorder = 35;
    static const Traits kTraits{.name = "c64",
                                .program_noun = "C64 program",
                                .step_noun = "instruction",
                                .steps_noun = "instructions",
                                .colours = {c64_palette()},
                                .cell_corner = {0, kTopBorder},
                                .code_in_memory = true,
                                .has_beam = true,
                                .has_wait_loops = true,
                                .has_keyboard = true,
                                .indent = "        ",
                                .comment = ";"};
    return kTraits;
  }

  [[nodiscard]] std::vector<std::string> extensions() const override {
    return {".asm", ".a", ".s", ".a65", ".tas", ".acme", ".prg"};
  }
  [[nodiscard]] bool resembles(std::string_view text) const override {
    return looks_like_assembly(text, front_end_of(text));
  }
  [[nodiscard]] bool outgrows_crop(std::string_view attachment) const override {
    return attachment.starts_with("scene");
  }

  [[nodiscard]] Source load(const std::string& name, std::span<const std::uint8_t> contents,
                            const FileReader& read_beside) const override {
    if (names_prg(name)) return load_prg(name, contents, read_beside);
    return Language::load(name, contents, read_beside);
  }
  [[nodiscard]] Bytes save(const Source& source, const std::string& name) const override {
    if (source.data.contains(kPrgData)) throw Error(name, kPrgHasNoSource);
    return Language::save(source, name);
  }
  [[nodiscard]] Bytes save_over(const SourceFile& code, const std::string& name,
                                std::span<const std::uint8_t> contents) const override {
    if (names_prg(name)) throw Error(name, kPrgHasNoSource);
    return Language::save_over(code, name, contents);
  }
  [[nodiscard]] ProgramPtr compile(Source source, const FileReader& read_beside) const override {
    source.language = this;
    return std::make_shared<C64Program>(source, read_beside);
  }
  void configure(Source& source,
                 const std::map<std::string, std::string>& settings) const override {
    keep_reading_settings(source, settings);
  }

  [[nodiscard]] std::string starter() const override { return starter_source(); }
  [[nodiscard]] std::string blank() const override { return ";@ set roms none\n rts\n"; }
  [[nodiscard]] std::vector<Token> highlight(std::string_view text) const override {
    return front_end_of(text).highlight(text);
  }
  [[nodiscard]] std::string_view comment(const Source& source) const override {
    return likely_front_end(source).spelling().comment;
  }
  [[nodiscard]] std::string respell(std::string_view written, Raw value) const override {
    return respell_literal(written, value);
  }
  [[nodiscard]] bool is_decimal(std::string_view written) const override {
    return notation_of(written).radix == 10;
  }
};

}  // namespace

const Language& language() {
  static const C64Language instance;
  return instance;
}

}  // namespace demoscope::c64
