#include "core/outline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/error.hpp"
#include "core/names.hpp"
#include "core/text.hpp"
#include "core/values.hpp"

namespace demoscope {
namespace {

constexpr std::size_t kGlyphRows = 8;

/// Takes the first word off `text`.
std::string_view take_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(word.size()));
  return word;
}

/// Reaches from zero to twice the value, which is a useful span for most numbers in a cart.
void guess_range(Parameter& parameter, Raw value, NumberFormat numbers) {
  const double reach = value == 0 ? 1 : 2 * std::abs(numbers.to_double(value));
  parameter.low = value > 0 ? 0 : numbers.from_double(-reach);
  parameter.high = numbers.from_double(reach);
}

ParameterKind unmarked_kind(LiteralRole role, NumberFormat numbers) {
  switch (role) {
    case LiteralRole::boolean: return ParameterKind::toggle;
    case LiteralRole::colour:
    case LiteralRole::display_colour: return ParameterKind::colour;
    case LiteralRole::pattern: return ParameterKind::pattern;
    case LiteralRole::number:
    case LiteralRole::layout: break;
  }
  return numbers.has_fractions() ? ParameterKind::slider : ParameterKind::integer;
}

class MarkReader {
 public:
  MarkReader(const Source& source, Outline& outline)
      : source_(source), outline_(outline), taken_(outline.literals.size()) {}

  void read(const Mark& mark) {
    mark_ = &mark;
    std::string_view rest = source_.text(mark.span);
    // `--@author` is somebody's handle or a doc comment, not a mistyped mark.
    const bool spaced = rest.starts_with(' ') || rest.starts_with('\t');
    const std::string word = lower_case(take_word(rest));
    if (const auto kind = find_named<ParameterKind>(word)) {
      add_marked(*kind, rest);
    } else if (word == "as" && spaced) {
      add_named(rest);
    } else if (!read_description(word, rest) && spaced) {
      reject_if_mistyped(word);
    }
  }

  void add_unmarked() {
    outline_.parameters.reserve(outline_.literals.size());
    int number = 0;
    for (std::size_t index = 0; index < outline_.literals.size(); ++index) {
      const auto named = named_.find(index);
      if (taken_[index] && named == named_.end()) continue;
      const Literal& literal = outline_.literals[index];
      Parameter parameter{{}, unmarked_kind(literal.role, outline_.numbers), index};
      do {
        parameter.name = 'n' + std::to_string(++number);
      } while (names_.contains(parameter.name));
      // Naming one number leaves the others' names as they were.
      if (named != named_.end()) {
        outline_.parameters[named->second].alias = parameter.name;
        continue;
      }
      guess_range(parameter, literal.value, outline_.numbers);
      outline_.parameters.push_back(std::move(parameter));
    }
  }

  /// Moves the parameters that `first` marks name to the front, in that order.
  void order_marked() {
    const auto place = [&](const Parameter& parameter) {
      const auto found = first_.find(parameter.name);
      return found == first_.end() ? first_.size() : found->second;
    };
    std::vector<Parameter>& parameters = outline_.parameters;
    std::stable_sort(parameters.begin(), parameters.begin() + std::ssize(names_),
                     [&](const Parameter& a, const Parameter& b) { return place(a) < place(b); });
  }

  void index_parameters() {
    outline_.owners.resize(outline_.literals.size());
    for (std::uint32_t index = 0; index < outline_.parameters.size(); ++index) {
      const Parameter& parameter = outline_.parameters[index];
      std::fill_n(&outline_.owners[parameter.first_literal], parameter.count, index);
      if (parameter.marked) outline_.marked_names[parameter.name] = index;
      if (!parameter.alias.empty()) outline_.marked_names[parameter.alias] = index;
    }
  }

  /// `needs NAME:VALUE OTHER...` may stand above the parameters that it names. As with `first`, a
  /// name that is none is passed over, so that one can be renamed.
  void link_needs() {
    for (const Mark* mark : needs_) {
      mark_ = mark;
      std::string_view rest = source_.text(mark->span);
      take_word(rest);
      const std::vector<std::string_view> parts = split(take_word(rest), ':');
      const Parameter* const needed = outline_.find(parts.front());
      if (needed == nullptr) continue;
      Raw value = 0;
      try {
        value = parse_value(outline_, *needed, parts.back()).front();
      } catch (const Error& error) {
        fail(error.what());
      }
      while (!rest.empty()) {
        if (const Parameter* const other = outline_.find(take_word(rest))) {
          outline_.parameters[other - outline_.parameters.data()].needs = {needed->first_literal,
                                                                           value};
        }
      }
    }
  }

 private:
  [[noreturn]] void fail(std::string message) const {
    throw Error(source_, mark_->span, std::move(message));
  }

  /// Beside a definition an unknown word was meant as a kind. Elsewhere it is only a comment.
  void reject_if_mistyped(const std::string& word) const {
    if (mark_->name.empty() || word.empty()) return;
    fail(fmt::format("unknown mark '{}'{}", word,
                     suggest_nearest(word, all_names<ParameterKind>())));
  }

  bool read_description(const std::string& word, std::string_view rest) {
    if (word == "title") {
      outline_.title = rest;
    } else if (word == "credit") {
      outline_.credit = rest;
    } else if (word == "note") {
      outline_.notes.append(rest) += '\n';
      outline_.note_marks.push_back(mark_->span);
    } else if (word == "cpu") {
      outline_.cpu = find_named<CpuMode>(rest);
      if (!outline_.cpu) fail("a cpu mark takes 'console' or 'unlimited'");
    } else if (word == "set") {
      const std::string name(take_word(rest));
      outline_.settings[name] = rest;
    } else if (word == "first") {
      while (!rest.empty()) first_.emplace(take_word(rest), first_.size());
    } else if (word == "needs" && take_word(rest).find(':') != std::string_view::npos) {
      needs_.push_back(mark_);
    } else if (word == "crop") {
      read_crop(rest);
    } else {
      return false;
    }
    return true;
  }

  void read_crop(std::string_view rest) {
    Rect area;
    for (int* field : {&area.x, &area.y, &area.width, &area.height}) {
      *field = kWholeNumbers.parse(take_word(rest)).value_or(-1);
    }
    if (area.x < 0 || area.y < 0 || area.width < 1 || area.height < 1 || !rest.empty()) {
      fail("a crop mark takes four whole numbers: x, y, width and height");
    }
    outline_.crop = area;
  }

  void add_marked(ParameterKind kind, std::string_view rest) {
    if (mark_->name.empty()) {
      fail(fmt::format("a {} mark belongs after a named value, on the same line", name_of(kind)));
    }
    Parameter parameter{mark_->name, kind};
    claim_name(parameter);
    claim_literals(parameter);
    add_with_options(std::move(parameter), rest);
  }

  /// `as NAME [back COUNT] [KIND] [OPTIONS]` is about the number before it, or one further back.
  void add_named(std::string_view rest) {
    Parameter parameter{std::string(take_word(rest))};
    if (!is_number_name(parameter.name)) {
      fail(
          "an 'as' mark gives the number before it a name of letters, digits and '_', as in "
          "'as depth 1..9'");
    }
    claim_name(parameter);
    int back = 1;
    if (std::string_view after = rest; take_word(after) == "back") {
      back = kWholeNumbers.parse(take_word(after)).value_or(0);
      rest = after;
    }
    const auto& literals = outline_.literals;
    const auto next = std::partition_point(literals.begin(), literals.end(), [&](const auto& each) {
      return each.span < mark_->span;
    });
    if (back < 1 || back > next - literals.begin() ||
        (next - back)->span.file != mark_->span.file) {
      fail(
          fmt::format("there is no number that far before this mark to name '{}'", parameter.name));
    }
    parameter.first_literal = next - back - literals.begin();
    parameter.kind = unmarked_kind((next - back)->role, outline_.numbers);
    if (std::string_view after = rest;
        const auto kind = find_named<ParameterKind>(lower_case(take_word(after)))) {
      parameter.kind = *kind;
      rest = after;
    }
    if (parameter.is_list()) fail("an 'as' mark names one number, not a list");
    take(parameter);
    parameter.naming_mark = mark_->span;
    named_[parameter.first_literal] = outline_.parameters.size();
    add_with_options(std::move(parameter), rest);
  }

  void claim_name(const Parameter& parameter) {
    if (!names_.insert(parameter.name).second) {
      fail(fmt::format("'{}' is marked twice", parameter.name));
    }
  }

  void add_with_options(Parameter parameter, std::string_view rest) {
    parameter.marked = true;
    guess_range(parameter, outline_.literals[parameter.first_literal].value, outline_.numbers);

    const std::size_t quote = std::min(rest.find('"'), rest.size());
    std::string_view help = rest.substr(std::min(quote + 1, rest.size()));
    if (help.ends_with('"')) help.remove_suffix(1);
    parameter.help = help;
    const std::string_view options = trim(rest.substr(0, quote));
    if (parameter.has_choices()) {
      read_choices(parameter, options);
    } else {
      read_range(parameter, options);
    }
    outline_.parameters.push_back(std::move(parameter));
  }

  void claim_literals(Parameter& parameter) {
    const auto& literals = outline_.literals;
    const SourceSpan value = mark_->value;
    const auto inside = [&](const Literal& literal) {
      return literal.span.file == value.file && literal.span.begin >= value.begin &&
             literal.span.end <= value.end;
    };
    // Marks come in the literals' order, so the search goes on from the last one's.
    auto first = std::find_if(literals.begin() + last_claimed_, literals.end(), inside);
    if (first == literals.end()) first = std::find_if(literals.begin(), literals.end(), inside);
    last_claimed_ = first - literals.begin();
    parameter.first_literal = first - literals.begin();
    parameter.count = std::find_if_not(first, literals.end(), inside) - first;

    const bool any_length = parameter.is_list() && parameter.kind != ParameterKind::glyph;
    const std::size_t wanted = parameter.kind == ParameterKind::glyph ? kGlyphRows : 1;
    if (any_length ? parameter.count == 0 : parameter.count != wanted) {
      fail(fmt::format("a {} mark needs {}{} value{} written out, and '{}' has {}",
                       name_of(parameter.kind), any_length ? "at least " : "", wanted,
                       wanted == 1 ? "" : "s", parameter.name, parameter.count));
    }
    take(parameter);
  }

  void take(const Parameter& parameter) {
    for (std::size_t offset = 0; offset < parameter.count; ++offset) {
      if (taken_[parameter.first_literal + offset]) fail("this value already has a mark");
      taken_[parameter.first_literal + offset] = true;
    }
  }

  void read_choices(Parameter& parameter, std::string_view options) const {
    for (const auto choice : split(options, '|')) parameter.choices.emplace_back(trim(choice));
    if (parameter.choices.size() < 2) fail("this mark lists its names, as in 'choice a|b|c'");
    for (std::size_t offset = 0; offset < parameter.count; ++offset) {
      const Raw value = outline_.literals[parameter.first_literal + offset].value;
      const int index = outline_.numbers.floor(value);
      if (index < 0 || index >= std::ssize(parameter.choices)) {
        fail(fmt::format("'{}' is {}, but its choices count from 0 to {}", parameter.name, index,
                         parameter.choices.size() - 1));
      }
    }
  }

  void read_range(Parameter& parameter, std::string_view options) const {
    if (options.empty()) return;
    try {
      std::tie(parameter.low, parameter.high) = demoscope::read_range(outline_.numbers, options);
    } catch (const Error& error) {
      fail(fmt::format("{}; help text goes in quotes", error.what()));
    }
  }

  const Source& source_;
  Outline& outline_;
  const Mark* mark_ = nullptr;
  std::ptrdiff_t last_claimed_ = 0;
  std::vector<const Mark*> needs_;
  std::vector<bool> taken_;
  std::set<std::string> names_;
  std::map<std::string, std::size_t> first_;
  std::map<std::size_t, std::size_t> named_;  ///< The parameter of each literal that `as` names.
};

}  // namespace

std::pair<Raw, Raw> read_range(NumberFormat numbers, std::string_view text) {
  const std::size_t dots = std::min(text.find(".."), text.size());
  const auto low = numbers.parse(trim(text.substr(0, dots)));
  const auto high = numbers.parse(trim(text.substr(std::min(dots + 2, text.size()))));
  if (low && high && *low < *high) return {*low, *high};
  throw Error(fmt::format("'{}' is not a range such as 1..16", text));
}

bool is_number_name(std::string_view name) {
  const auto is_digit = [](unsigned char letter) { return std::isdigit(letter) != 0; };
  const auto fits = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  if (name.empty() || is_digit(name[0]) || !std::all_of(name.begin(), name.end(), fits))
    return false;
  return name[0] != 'n' || name.size() == 1 || !std::all_of(name.begin() + 1, name.end(), is_digit);
}

const Parameter* Outline::find(std::string_view name) const {
  if (const auto marked = marked_names.find(name); marked != marked_names.end()) {
    return &parameters[marked->second];
  }
  // The rest are in the order of their numbers, of which a shorter is less.
  const auto found =
      std::partition_point(parameters.begin(), parameters.end(), [&](const Parameter& each) {
        return each.marked || (each.name.size() != name.size() ? each.name.size() < name.size()
                                                               : each.name < name);
      });
  return found != parameters.end() && found->name == name ? &*found : nullptr;
}

Setup Outline::default_setup() const {
  Setup setup;
  for (const Literal& literal : literals) setup.values.push_back(literal.value);
  setup.cpu = cpu.value_or(CpuMode::console);
  setup.settings = settings;
  return setup;
}

Outline make_outline(const Source& source, NumberFormat numbers, Colours colours,
                     std::vector<Literal> literals, std::span<const Mark> marks) {
  Outline outline{numbers, colours, std::move(literals)};
  MarkReader reader(source, outline);
  for (const Mark& mark : marks) reader.read(mark);
  reader.add_unmarked();
  reader.order_marked();
  reader.index_parameters();
  reader.link_needs();
  return outline;
}

}  // namespace demoscope
