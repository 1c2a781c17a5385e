#include "c64/kick/front_end.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>
#include <variant>

#include "c64/assembler/marked_lines.hpp"
#include "c64/kick/editing.hpp"
#include "c64/kick/passes/interpreter.hpp"
#include "c64/kick/syntax/parser.hpp"

namespace demoscope::c64::kick {
namespace {

/// Whatever its values are.
bool has_upstart(const Block& block) {
  return std::any_of(block.statements.begin(), block.statements.end(), [](const Statement* each) {
    if (const auto* inner = std::get_if<Block>(&each->action)) return has_upstart(*inner);
    const auto* invoke = std::get_if<statement::Invoke>(&each->action);
    return invoke != nullptr && invoke->call->routine == nullptr;
  });
}

class KickReading final : public Reading {
 public:
  explicit KickReading(NamedFiles& files) {
    Parser::parse(files, tree_);
    gather_binaries(files);
    is_whole_ = has_upstart(tree_.root) &&
                std::none_of(tree_.expressions.begin(), tree_.expressions.end(),
                             [](auto& each) { return each.kind == ExpressionKind::undefined; });
  }

  [[nodiscard]] Outline outline(const Source& source) const override {
    return assembling::outline_of(source, tree_.literals, tree_.marks, [&](std::uint32_t file) {
      return summarise_lines(source.files[file].text, file);
    });
  }
  [[nodiscard]] Assembly assemble(const Source& source, std::span<const Raw> values,
                                  const Surroundings& surroundings) const override {
    Runtime runtime = runtime_for(source);
    return Interpreter(tree_, runtime, values, surroundings).finish();
  }
  [[nodiscard]] std::optional<Assembly> assemble_if_placed(
      const Source& source, std::span<const Raw> values) const override {
    Runtime runtime = runtime_for(source);
    const Surroundings none;
    const Interpreter run(tree_, runtime, values, none);
    return !is_whole_ && run.needs().origin ? std::nullopt : std::optional(run.finish());
  }
  [[nodiscard]] Needs needs(const Source& source, std::span<const Raw> values) const override {
    if (is_whole_) return {};  // Which spares a long script a second run.
    Runtime runtime = runtime_for(source);
    return Interpreter(tree_, runtime, values, {}).needs();
  }
  [[nodiscard]] std::vector<Inclusion> inclusions() const override {
    std::vector<Inclusion> all;
    all.reserve(tree_.inclusions.size());
    for (const auto& [span, inclusion] : tree_.inclusions) all.push_back(inclusion);
    return all;
  }

 private:
  [[nodiscard]] const Bytes& binary(const Source& source, const std::string& name,
                                    std::uint32_t beside) const {
    const auto found = binaries_.find({name, beside});
    if (found == binaries_.end()) {
      refuse(
          fmt::format("{} was not read when the source was opened; save this change, and open "
                      "it again",
                      name));
    }
    if (!found->second.failure.empty()) refuse(found->second.failure);
    return source.data.at(found->second.name);
  }

  [[nodiscard]] Runtime runtime_for(const Source& source) const {
    return {source, [this, &source](const std::string& name, std::uint32_t beside) -> const Bytes& {
              return binary(source, name, beside);
            }};
  }

  /// Nothing reads the disk later, so a source that works out a file's name is run to learn it.
  void gather_binaries(NamedFiles& files) {
    const auto fetch = [&](const std::string& name, std::uint32_t beside) {
      const auto [entry, added] = binaries_.try_emplace({name, beside});
      if (added) entry->second = files.binary(name, beside);
      return entry->second.name;
    };
    bool must_run = tree_.has_file_options;
    for (const Expression* name : tree_.file_names) {
      must_run = must_run || name->kind != ExpressionKind::string;
      if (name->kind != ExpressionKind::string) continue;
      const std::string found = fetch(as_utf8(name->text), name->span.file);
      tree_.inclusions[name->span] = {name->span, fmt::format("\"{}\"", found)};
    }
    if (!must_run) return;

    std::vector<Raw> values;
    values.reserve(tree_.literals.size());
    for (const Literal& literal : tree_.literals) values.push_back(literal.value);
    Runtime runtime(files.source(),
                    [&](const std::string& name, std::uint32_t beside) -> const Bytes& {
                      fetch(name, beside);
                      return binary(files.source(), name, beside);
                    });
    static_cast<void>(Interpreter(tree_, runtime, values, {}).needs());
  }

  Tree tree_;
  bool is_whole_ = false;  ///< It has a SYS line, and defines every name that it uses.
  /// By the name as written, and the file that it is written in.
  std::map<std::pair<std::string, std::uint32_t>, NamedFile> binaries_;
};

class KickFrontEnd final : public FrontEnd {
 public:
  [[nodiscard]] std::string_view name() const override { return "KickAssembler"; }
  [[nodiscard]] Spelling spelling() const override {
    return {
        .comment = "//", .constant = ".label {} = {}", .label = "{}:", .origins_go_back = false};
  }
  [[nodiscard]] std::unique_ptr<const Reading> read(NamedFiles& files) const override {
    return std::make_unique<KickReading>(files);
  }
  [[nodiscard]] std::vector<Token> highlight(std::string_view text) const override {
    return kick::highlight(text);
  }
};

}  // namespace

const FrontEnd& front_end() {
  static const KickFrontEnd kInstance;
  return kInstance;
}

}  // namespace demoscope::c64::kick
