#include "core/inspect/story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "core/text.hpp"

namespace demoscope {
namespace {

constexpr std::string_view kGives = " = ";
constexpr int kDeepestOpenLine = 7;
constexpr std::size_t kMostLinesOpened = 80;
constexpr std::size_t kMostCopiesNamed = 2;
constexpr std::size_t kCopiesAtOnce = 64;

bool lies_inside(SourceSpan inner, SourceSpan outer) {
  return !inner.empty() && inner.file == outer.file && inner.begin >= outer.begin &&
         inner.end <= outer.end;
}

/// As a loop's variable does, and `x+=2`, but not `x+2` or `x<=2`.
bool names_itself(std::string_view code, std::string_view name) {
  if (!code.starts_with(name)) return false;
  const std::string_view rest = trim(code.substr(name.size()));
  const std::size_t end = rest.find_first_not_of("+-*/\\%^&|.");
  return rest.empty() || (end > 0 && end < rest.size() && rest[end] == '=');
}

std::uint64_t key_under(std::uint64_t parent, std::size_t place) {
  return stable_hash(fmt::format("{}/{}", parent, place));
}

class StoryTeller {
 public:
  StoryTeller(const Trail& trail, const StoryChoices& choices)
      : trail_(trail), nodes_(trail.nodes()), choices_(choices) {}

  Story tell(int frame) {
    if (nodes_.empty()) return {};
    for (const TrailNode& node : nodes_) {
      if (node.cause.at == nodes_.front().cause.at) freshest_[node.cause.span] = node.cause.at;
    }
    for (const std::size_t test : nodes_.front().conditions)
      freshest_[nodes_[test].cause.span] = nodes_[test].cause.at;
    std::size_t place = 0;
    for (const std::size_t node : trail_.state()) tell_state(node, key_under(0, ++place));
    tell(0, 0, key_under(0, 0), true);
    std::vector<int> frames{frame};
    for (StoryLine& line : story_.lines) {
      frames.resize(std::size_t(line.depth) + 1);
      const bool timeless = line.cause->kind == CauseKind::literal || line.cause->at.frame < 1;
      line.earlier = !timeless && line.cause->at.frame != frames.back();
      const bool dated = line.earlier && line.kind == StoryLine::Kind::cause;
      frames.push_back(dated ? line.cause->at.frame : frames.back());
    }
    return std::move(story_);
  }

 private:
  /// What one line quotes, and what lies behind it.
  struct Passage {
    std::size_t node = 0;
    std::string names;
    std::vector<const Cause*> parts;
    std::vector<const Cause*> copies;
    std::vector<std::size_t> causes;
    std::vector<std::size_t> conditions;
    std::vector<std::size_t> cut;
    bool waiting = false;
  };

  [[nodiscard]] static std::size_t causes_due(const TrailNode& node) {
    return (node.folded.empty() ? node.cause : node.folded.back()).from.size();
  }

  /// A variable is told by what was given to it.
  [[nodiscard]] Passage passage_of(std::size_t index) const {
    Passage passage{nodes_[index].first};
    std::string last_name;
    const auto name = [&](const Cause& cause) {
      const std::string text = trail_.text_of(cause);
      if (std::exchange(last_name, text) != text) passage.names += text + std::string(kGives);
    };
    for (std::size_t named = 0; named <= kMostCopiesNamed; ++named) {
      const TrailNode& node = nodes_[passage.node];
      if (node.cause.kind != CauseKind::variable || causes_due(node) != 1 || node.from.empty())
        break;
      name(node.cause);
      add_conditions(node, passage);
      for (const Cause& copy : node.folded) {
        node.folded.size() <= kMostCopiesNamed ? name(copy) : passage.copies.push_back(&copy);
      }
      passage.node = nodes_[node.from.front()].first;
    }
    if (!passage.names.empty() &&
        names_itself(trail_.text_of(nodes_[passage.node].cause), last_name))
      passage.names.resize(passage.names.size() - last_name.size() - kGives.size());
    gather(passage.node, passage);
    // Of a pixel one asks first why that colour, then why at all, and only then why there.
    std::vector<std::size_t>& causes = passage.causes;
    const auto is_colour = [&](std::size_t each) {
      return nodes_[each].cause.meaning == Meaning::colour;
    };
    const auto rest = conditions_matter(passage)
                          ? std::stable_partition(causes.begin(), causes.end(), is_colour)
                          : causes.end();
    causes.insert(rest, passage.conditions.begin(), passage.conditions.end());
    return passage;
  }

  /// They decide a pixel, or which value was worked out. For a mere move they are an aside.
  [[nodiscard]] bool conditions_matter(const Passage& passage) const {
    const Cause& cause = nodes_[passage.node].cause;
    const bool moves = cause.kind == CauseKind::step || cause.kind == CauseKind::condition ||
                       (cause.copy && cause.kind != CauseKind::variable);
    return cause.pixel || !moves;
  }

  static void add_conditions(const TrailNode& node, Passage& passage) {
    passage.conditions.insert(passage.conditions.end(), node.conditions.begin(),
                              node.conditions.end());
  }

  void gather(std::size_t index, Passage& passage) const {
    const TrailNode& node = nodes_[index];
    const SourceSpan code = node.cause.quoted();
    const bool is_loop = !node.cause.heading.empty();
    for (const Cause& copy : node.folded) passage.copies.push_back(&copy);
    add_conditions(node, passage);
    if (node.cut) passage.cut.push_back(index);
    passage.waiting |= node.from.size() < causes_due(node);
    for (const std::size_t from : node.from) {
      const Cause& cause = nodes_[from].cause;
      // The story's own step has a line for each argument.
      const bool inside =
          index != 0 && node.folded.empty() &&
          (cause.at == node.cause.at || is_loop || cause.kind == CauseKind::literal) &&
          lies_inside(cause.span, code) && cause.span != code;
      if (inside) passage.parts.push_back(&cause);
      // Such as the step of a loop that gives none.
      if (index != 0 && cause.kind == CauseKind::literal && !cause.text.empty()) continue;
      const bool plain = cause.kind == CauseKind::operation || cause.kind == CauseKind::literal ||
                         cause.from.empty();
      (inside && plain) ? gather(nodes_[from].first, passage) : passage.causes.push_back(from);
    }
  }

  /// Each use of a variable is a cause of its own, but those of one assignment tell the same.
  [[nodiscard]] auto identity(const Passage& passage) const {
    const Cause& cause = nodes_[passage.node].cause;
    return std::tuple(cause.kind == CauseKind::variable ? SourceSpan{} : cause.span,
                      trail_.text_of(cause), cause.from, passage.names);
  }

  /// The same code at another moment would tell the same story again. The latest is the one told.
  bool is_new_code(const Cause& cause) {
    return !ran_again(cause) && (cause.span.empty() || quoted_.insert(cause.quoted()).second);
  }
  [[nodiscard]] bool ran_again(const Cause& cause) const {
    const auto freshest = freshest_.find(cause.span);
    return freshest != freshest_.end() && freshest->second != cause.at;
  }

  /// What the step itself chose, such as its pattern's colours, needs no second telling.
  void tell_state(std::size_t node, std::uint64_t key) {
    const Cause& cause = nodes_[node].cause;
    const Cause& step = nodes_.front().cause;
    if (cause.span != step.span || cause.at != step.at) return tell(node, 0, key, false);
    story_.lines.push_back({.key = key,
                            .cause = &cause,
                            .quoted = false,
                            .role = cause.role,
                            .meaning = cause.meaning});
  }

  void tell(std::size_t node, int depth, std::uint64_t key, bool may_open) {
    const Passage passage = passage_of(node);
    const Cause& cause = nodes_[passage.node].cause;
    const std::size_t place = story_.lines.size();
    const std::string& role = nodes_[node].cause.role;
    const bool named_for_role = passage.names.starts_with(role + std::string(kGives));
    story_.lines.push_back({.depth = depth,
                            .key = key,
                            .cause = &cause,
                            .role = named_for_role ? "" : role,
                            .names = passage.names,
                            .meaning = std::max(nodes_[node].cause.meaning, cause.meaning),
                            .parts = passage.parts});
    if (depth > 0) told_.insert(identity(passage));
    const bool new_code = depth == 0 || is_new_code(cause);
    if (passage.causes.empty() && passage.copies.empty() && !passage.waiting) return;

    const std::optional<std::size_t> chosen = choices_.of(key);
    const bool open = chosen ? *chosen > 0
                             : may_open && new_code && passage.cut.empty() &&
                                   depth < kDeepestOpenLine && place < kMostLinesOpened;
    if (open) tell_causes(passage, depth + 1, key, chosen.has_value());
    const bool opened = open && (passage.waiting || story_.lines.size() > place + 1);
    story_.lines[place].branch = opened ? StoryLine::Branch::open : StoryLine::Branch::closed;
  }

  void tell_causes(const Passage& passage, int depth, std::uint64_t key, bool asked_for) {
    story_.waiting |= passage.waiting;
    story_.cut_nodes.insert(story_.cut_nodes.end(), passage.cut.begin(), passage.cut.end());
    if (!passage.copies.empty()) tell_copies(passage.copies, depth, key_under(key, 0));
    const std::vector<std::size_t>& tests = passage.conditions;
    std::set<Identity> here;
    std::size_t place = 0;
    for (const std::size_t node : passage.causes) {
      const Identity next = identity(passage_of(node));
      const bool argument = passage.node == 0;
      ++place;
      const bool test = std::count(tests.begin(), tests.end(), node) > 0;
      const bool told = told_.contains(next) || (test && ran_again(nodes_[node].cause));
      if (argument || (here.insert(next).second && (asked_for || !told)))
        tell(node, depth, key_under(key, place), !test || conditions_matter(passage));
    }
  }

  void tell_copies(const std::vector<const Cause*>& copies, int depth, std::uint64_t key) {
    const std::size_t shown = std::min(copies.size(), choices_.of(key).value_or(0) * kCopiesAtOnce);
    story_.lines.push_back(
        {.kind = StoryLine::Kind::copies,
         .branch = shown > 0 ? StoryLine::Branch::open : StoryLine::Branch::closed,
         .depth = depth,
         .key = key,
         .cause = copies.back(),
         .count = copies.size()});
    for (std::size_t index = 0; index < shown; ++index) {
      story_.lines.push_back({.depth = depth + 1,
                              .key = key_under(key, index),
                              .cause = copies[index],
                              .meaning = copies[index]->meaning});
    }
    if (shown == 0 || shown == copies.size()) return;
    story_.lines.push_back({.kind = StoryLine::Kind::more,
                            .branch = StoryLine::Branch::closed,
                            .depth = depth + 1,
                            .key = key,
                            .cause = copies.back(),
                            .count = copies.size() - shown});
  }

  using Identity = std::tuple<SourceSpan, std::string, std::vector<CauseId>, std::string>;

  const Trail& trail_;
  const std::vector<TrailNode>& nodes_;
  const StoryChoices& choices_;
  Story story_;
  std::set<Identity> told_;
  std::set<SourceSpan> quoted_;
  std::map<SourceSpan, Position> freshest_;  ///< The code that ran for the step itself, and when.
};

}  // namespace

void StoryChoices::toggle(const StoryLine& line) {
  std::size_t& openings = openings_[line.key];
  openings = line.branch == StoryLine::Branch::open ? 0 : openings + 1;
}

std::optional<std::size_t> StoryChoices::of(std::uint64_t key) const {
  const auto found = openings_.find(key);
  return found == openings_.end() ? std::nullopt : std::optional(found->second);
}

Story tell_story(const Trail& trail, int frame, const StoryChoices& choices) {
  return StoryTeller(trail, choices).tell(frame);
}

}  // namespace demoscope
