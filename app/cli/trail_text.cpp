#include "cli/trail_text.hpp"

#include <fmt/core.h>

#include <array>

#include "cli/value_json.hpp"
#include "core/language.hpp"
#include "core/text.hpp"

namespace demoscope::app {
namespace {

constexpr std::array kCauseKindNames{"step",  "operation", "variable",  "read",
                                     "store", "literal",   "condition", "given"};

class TrailWriter {
 public:
  TrailWriter(const Trail& trail, const Program& program)
      : trail_(trail), program_(program), lines_(program.source()) {}

  void write_text(std::size_t index, int frame_above, int indent) {
    const TrailNode& node = trail_.nodes()[index];
    const Cause& cause = node.cause;
    out.append(std::size_t(2) * indent, ' ');
    if (!cause.role.empty()) out += cause.role + ": ";
    const std::string text = trail_.text_of(cause);
    const std::string value = arguments_text({&cause.value, 1}, /*quote_strings=*/true);
    out += text;
    const bool may_lack_value = cause.kind == CauseKind::step || cause.kind == CauseKind::condition;
    if (value != text && (!may_lack_value || cause.value.index() != 0)) out += " = " + value;

    std::vector<std::string> notes;
    if (const Location at = locate(cause); at.line > 0) {
      notes.push_back(
          fmt::format("{}{}:{}", cause.span.file == 0 ? "" : at.file + ":", at.line, at.column));
    }
    if (cause.literal) notes.push_back("--set " + program_.outline().owner(*cause.literal).name);
    const int frame =
        cause.kind == CauseKind::literal || cause.at.frame == 0 ? frame_above : cause.at.frame;
    if (frame != frame_above) notes.push_back(fmt::format("frame {}", frame));
    if (cause.kind == CauseKind::step) notes.push_back(fmt::format("step {}", cause.at.step));
    if (cause.pixel) notes.push_back(fmt::format("pixel {},{}", cause.pixel->x, cause.pixel->y));
    if (!node.folded.empty()) notes.push_back(fmt::format("{} copies", node.folded.size() + 1));
    if (node.repeated) notes.emplace_back("explained elsewhere");
    if (node.cut) notes.emplace_back("cut");
    out += notes.empty() ? "\n" : fmt::format("   ({})\n", join(notes, ", "));
    for (const std::size_t each : node.from) write_text(each, frame, indent + 1);
    for (const std::size_t each : node.conditions) write_text(each, frame, indent + 1);
  }

  void write_json(std::size_t index) {
    const TrailNode& node = trail_.nodes()[index];
    const Cause& cause = node.cause;
    const Location at = locate(cause);
    add(R"({{"text":{},"value":{},"line":{},"column":{},"frame":{},"kind":"{}","id":{})",
        dump_json(trail_.text_of(cause)), argument_json(cause.value), at.line, at.column,
        cause.at.frame, kCauseKindNames[std::size_t(cause.kind)], node.first);
    if (!cause.at.whole()) add(R"(,"step":{})", cause.at.step);
    if (cause.span.file != 0) add(R"(,"file":{})", dump_json(at.file));
    if (!cause.role.empty()) add(R"(,"role":{})", dump_json(cause.role));
    if (cause.literal) {
      add(R"(,"parameter":{})", dump_json(program_.outline().owner(*cause.literal).name));
    }
    if (cause.pixel) add(R"(,"pixel":[{},{}])", cause.pixel->x, cause.pixel->y);
    if (!node.folded.empty()) add(R"(,"count":{})", node.folded.size() + 1);
    if (node.repeated) out += R"(,"repeated":true)";
    if (node.cut) out += R"(,"cut":true)";
    write_list("from", node.from);
    if (!node.conditions.empty()) write_list("conditions", node.conditions);
    if (index == 0) write_list("state", trail_.state());
    out += '}';
  }

  std::string out;

 private:
  template <typename... Values>
  void add(fmt::format_string<Values...> pattern, Values&&... values) {
    out += fmt::format(pattern, std::forward<Values>(values)...);
  }

  void write_list(std::string_view key, std::span<const std::size_t> nodes) {
    add(R"(,"{}":[)", key);
    for (const std::size_t& node : nodes) {
      if (&node != nodes.data()) out += ',';
      write_json(node);
    }
    out += ']';
  }

  [[nodiscard]] Location locate(const Cause& cause) const {
    return cause.span.empty() ? Location{} : lines_.locate(cause.span);
  }

  const Trail& trail_;
  const Program& program_;
  LineIndex lines_;
};

}  // namespace

std::string trail_as_text(const Trail& trail, const Program& program) {
  if (trail.nodes().empty()) return "Nothing has written this pixel.\n";
  TrailWriter writer(trail, program);
  writer.write_text(0, 0, 0);
  if (!trail.state().empty()) writer.out += "state:\n";
  for (const std::size_t node : trail.state()) {
    writer.write_text(node, trail.nodes()[0].cause.at.frame, 1);
  }
  return std::move(writer.out);
}

std::string trail_as_json(const Trail& trail, const Program& program) {
  if (trail.nodes().empty()) {
    return R"({"text":"never written","value":null,"line":0,"column":0,"frame":0,"kind":"given",)"
           R"("id":0,"from":[],"state":[]})"
           "\n";
  }
  TrailWriter writer(trail, program);
  writer.write_json(0);
  return std::move(writer.out) + '\n';
}

}  // namespace demoscope::app
