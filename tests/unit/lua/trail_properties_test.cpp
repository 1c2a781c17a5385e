// What must hold of every trail: over the studies, generated carts, and a corpus if there is one.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "cart.hpp"
#include "core/inspect/trail.hpp"
#include "generated_cart.hpp"
#include "pico8/hardware/fixed.hpp"

namespace demoscope::pico8 {
namespace {

constexpr std::size_t kMostNodesChecked = 4000;

Raw raw_of(const Argument& value) {
  return static_cast<Raw>(std::get<double>(value) * Fixed::kOne);
}

/// A run up to a step: the code that it went through, and what the step was given.
struct Course final : Observer {
  Course(const ProgramPtr& program, const Setup& setup, Position end) {
    const auto machine = program->start(setup);
    for (int frame = 1; frame <= end.frame; ++frame) {
      machine->run(frame == end.frame ? end.step : kWholeFrame, this);
      path = path * 31 + 1;
    }
  }
  [[nodiscard]] bool wants_execution() const override { return true; }
  void on_execute(SourceSpan span, std::uint32_t /*cycles*/) override {
    path = (path * 31 + span.begin) * 31 + span.end;
  }
  void on_step(const Step& /*step*/, const Machine& machine) override {
    arguments = machine.describe_step().args;
  }

  std::uint64_t path = 0;
  std::vector<Argument> arguments;
};

class TrailChecker {
 public:
  TrailChecker(Timeline& timeline, Position step)
      : timeline_(timeline), step_(step), trail_(Trail::of_step(timeline, step)) {
    trail_.grow([&] { return trail_.nodes().size() > kMostNodesChecked; });
  }

  /// Returns how many operations it worked out again.
  int values_follow() {
    std::vector<Argument> given;
    for (const std::size_t each : trail_.nodes()[0].from) given.push_back(cause(each).value);
    EXPECT_EQ(given, Course(timeline_.program(), timeline_.setup(), step_).arguments);
    for (const TrailNode& node : trail_.nodes()) {
      const Cause& last = node.folded.empty() ? node.cause : node.folded.back();
      for (const Cause& copy : node.folded) EXPECT_EQ(copy.value, node.cause.value);
      if (node.from.size() == last.from.size()) check(last, node.from);
    }
    return worked_out_;
  }

  /// Returns how many of the numbers that it nudged changed the step.
  int nudges_are_found(bool stores_may_move, std::size_t most, std::mt19937& random) {
    std::set<std::size_t> found;
    bool excused = !trail_.whole();
    for (const TrailNode& node : trail_.nodes()) {
      if (node.in_condition) continue;
      if (node.cause.literal) found.insert(*node.cause.literal);
      excused |= node.cut || (stores_may_move && node.cause.kind == CauseKind::read) ||
                 (node.cause.kind != CauseKind::literal && !is_certain(node.cause));
    }
    const Course before(timeline_.program(), timeline_.setup(), step_);
    std::vector<std::size_t> literals(timeline_.setup().values.size());
    for (std::size_t index = 0; index < literals.size(); ++index) literals[index] = index;
    std::shuffle(literals.begin(), literals.end(), random);
    literals.resize(excused ? 0 : std::min(most, literals.size()));
    int changed = 0;
    for (const std::size_t literal : literals) {
      Setup setup = timeline_.setup();
      // Less than 1 leaves addresses and most loops as they are.
      setup.values[literal] = (Fixed{setup.values[literal]} + Fixed{Fixed::kOne / 4}).raw;
      const Course after(timeline_.program(), setup, step_);
      if (after.path != before.path || after.arguments == before.arguments) continue;
      ++changed;
      const SourceSpan span = timeline_.program()->outline().literals[literal].span;
      EXPECT_TRUE(found.contains(literal)) << "the number at offset " << span.begin;
    }
    return changed;
  }

 private:
  [[nodiscard]] const Cause& cause(std::size_t node) const { return trail_.nodes()[node].cause; }
  [[nodiscard]] Argument evaluate(const std::string& text) const {
    return timeline_.machine().evaluate(*timeline_.program()->formula(text));
  }

  /// False for what a seed or the time that things take decides, under whatever name.
  [[nodiscard]] bool is_certain(const Cause& cause) const {
    const std::string text = trail_.text_of(cause);
    const std::string name = text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
    if (name.empty() || name == text || text[name.size()] != '(' || name == "not" ||
        name == "function")
      return true;
    return evaluate(fmt::format("{0}!=rnd and {0}!=stat", name)) == Argument(true);
  }

  void check(const Cause& own, const std::vector<std::size_t>& from) {
    SCOPED_TRACE(trail_.text_of(own));
    if (own.literal && std::holds_alternative<double>(own.value)) {
      EXPECT_EQ(raw_of(own.value), timeline_.setup().values[*own.literal]);
    }
    if (own.kind == CauseKind::variable && own.copy) {
      EXPECT_EQ(own.value, cause(from.at(0)).value);
    } else if (own.kind == CauseKind::variable &&
               std::holds_alternative<double>(cause(from.at(1)).value)) {
      const std::int64_t gone = std::int64_t{raw_of(own.value)} - raw_of(cause(from[0]).value);
      const Raw step = raw_of(cause(from[1]).value);
      EXPECT_EQ(step == 0 ? gone : gone % step, 0);
    }
    const auto stores = std::count_if(from.begin(), from.end(), [&](std::size_t each) {
      return cause(each).role == "stored by" || cause(each).role.starts_with("item ");
    });
    const bool whole_table =
        own.value.index() == 3 && std::get<std::string>(own.value).starts_with('{');
    if (own.kind == CauseKind::read && stores == 1 && !whole_table) {
      EXPECT_EQ(own.value, cause(from.back()).value);
    }
    if (own.kind == CauseKind::operation && !from.empty()) check_operation(own, from);
  }

  /// Works it out again, with the values of its causes in their places.
  void check_operation(const Cause& own, const std::vector<std::size_t>& from) {
    const Source& source = timeline_.program()->source();
    if (from.size() == 1 && cause(from[0]).value == own.value) return;
    if (!is_certain(own) || source.text(own.span).starts_with("for ")) return;
    std::string text;
    std::uint32_t at = own.span.begin;
    for (const std::size_t each : from) {
      const Cause& part = cause(each);
      // Several results of one call share a place.
      if (part.span.begin < at || part.span.end > own.span.end || part.span == own.span) return;
      const auto* number = std::get_if<double>(&part.value);
      const auto* truth = std::get_if<bool>(&part.value);
      if (std::holds_alternative<std::string>(part.value)) return;
      text += source.text({own.span.file, at, part.span.begin});
      text += number != nullptr  ? "(" + to_hex_text({raw_of(part.value)}) + ")"
              : truth == nullptr ? "(nil)"
              : *truth           ? "(true)"
                                 : "(false)";
      at = part.span.end;
    }
    text += source.text({own.span.file, at, own.span.end});
    // A compound assignment is an operator with one `=` more.
    const std::size_t equals = text.find('=');
    if (equals != std::string::npos &&
        std::string_view("+-*/\\%^.&|").find(text[equals - 1]) != std::string_view::npos) {
      text.erase(equals, 1);
    }
    const std::string name = text.substr(0, text.find('('));
    if (name.find_first_of(".:[") != std::string::npos) return;
    if (name == "select") return;  // Its causes are only the index and the one that it chose.
    const Argument again = evaluate(text);
    // The name of a built-in may be a local's, which is gone by now.
    if (again.index() == 0 && !name.empty()) return;
    EXPECT_EQ(again, own.value) << text;
    ++worked_out_;
  }

  Timeline& timeline_;
  Position step_;
  Trail trail_;
  int worked_out_ = 0;
};

/// Watches every expression, and works out a typed one at each step.
struct Onlooker final : Observer {
  explicit Onlooker(const Program& program) : formula(program.formula("rnd(x or 1)..t()")) {
    std::set<SourceSpan> all;
    for (const Literal& literal : program.outline().literals) {
      if (const auto span = program.expression_at({0, literal.span.begin - 1, literal.span.end}))
        all.insert(*span);
    }
    for (const LineValue& value : program.line_values()) all.insert(value.span);
    spans.assign(all.begin(), all.end());
  }
  [[nodiscard]] std::span<const SourceSpan> watched() const override { return spans; }
  [[nodiscard]] bool wants_turns() const override { return true; }
  void on_step(const Step& step, const Machine& machine) override {
    if (step.number % 16 == 1) (void)machine.evaluate(*formula);
  }

  std::shared_ptr<const Formula> formula;
  std::vector<SourceSpan> spans;
};

struct Tally {
  int operations = 0;
  int nudges = 0;
};

void check_cart(const ProgramPtr& program, int frame, std::size_t nudges, bool stores_may_move,
                Tally& tally) {
  std::mt19937 random(frame);
  Timeline timeline(program, program->outline().default_setup(), Timeline::kFullHistory);
  timeline.seek({frame});
  Onlooker onlooker(*program);
  EXPECT_TRUE(state_of(timeline.replay({frame}, onlooker)) == state_of(timeline.machine()));

  frame = timeline.machine().position_shown().frame;
  const int steps = timeline.machine_after(frame).report().steps;
  if (steps == 0) return;
  const Position step{frame, 1 + static_cast<int>(random() % steps)};
  SCOPED_TRACE(fmt::format("frame {}, step {}", step.frame, step.step));
  TrailChecker checker(timeline, step);
  tally.operations += checker.values_follow();
  tally.nudges += checker.nudges_are_found(stores_may_move, nudges, random);
}

TEST(Trails, HoldForGeneratedCarts) {
  const char* asked = std::getenv("DEMOSCOPE_GENERATED_CARTS");
  Tally tally;
  for (int seed = 1; seed <= (asked != nullptr ? std::stoi(asked) : 16); ++seed) {
    const std::string code = CartWriter(seed).cart();
    SCOPED_TRACE(code);
    const ProgramPtr program = compile_code(code);
    ASSERT_FALSE(run_frames(*start(program), 4).failure());
    check_cart(program, 2 + seed % 3, 24, /*stores_may_move=*/false, tally);
  }
  EXPECT_GT(tally.operations, 50);
  EXPECT_GT(tally.nudges, 5);
}

class TrailsOfStudy : public testing::TestWithParam<const char*> {};

TEST_P(TrailsOfStudy, Hold) {
  Tally tally;
  const auto path = std::filesystem::path(DEMOSCOPE_ROOT) / "effects/studies" / GetParam();
  check_cart(compile_file(path), 2, 2, /*stores_may_move=*/true, tally);
}

INSTANTIATE_TEST_SUITE_P(Carts, TrailsOfStudy,
                         testing::Values("moon.p8", "vertigo.p8", "plasma.p8", "fire.p8",
                                         "rotozoom.p8"));

TEST(Trails, HoldForTheCorpus) {
  const char* corpus = std::getenv("DEMOSCOPE_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "DEMOSCOPE_CORPUS does not name a folder of sources";
  Tally tally;
  int carts = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
    if (entry.path().extension() != ".p8") continue;
    SCOPED_TRACE(entry.path());
    ProgramPtr program;
    try {
      program = compile_file(entry.path());
    } catch (const Error&) {
      continue;
    }
    check_cart(program, 3 + ++carts % 3, 12, /*stores_may_move=*/true, tally);
  }
  fmt::print("{} carts, {} operations, {} nudges\n", carts, tally.operations, tally.nudges);
  EXPECT_GT(tally.operations, 0);
}

}  // namespace
}  // namespace demoscope::pico8
