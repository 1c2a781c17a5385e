#include "library/json_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace demoscope {
namespace {

constexpr std::size_t kDeepestJson = 16;

/// Builds a value as the library would, but refuses some that it accepts. The library's own hook
/// for that takes time in the square of a list's length.
class StrictBuilder final : public Json::json_sax_t {
 public:
  explicit StrictBuilder(const Source& source) : source_(source) {}

  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(std::string& name) override {
    const auto [member, added] = open_.back()->get_ref<Json::object_t&>().try_emplace(name);
    if (!added) fail(fmt::format("field '{}' is given twice", name));
    next_ = &member->second;
    return true;
  }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const std::string& /*text*/) override {
    return add(value);
  }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(binary_t& value) override { return add(std::move(value)); }

  bool parse_error(std::size_t read, const std::string& /*token*/,
                   const Json::exception& error) override {
    if (dynamic_cast<const Json::out_of_range*>(&error)) fail("has a number that is too large");
    const std::string_view message = error.what();
    const auto at = static_cast<std::uint32_t>(std::min(read - 1, source_.files[0].text.size()));
    throw Error(source_, {0, at, at},
                fmt::format("not valid JSON: {}", message.substr(message.find(": ") + 2)));
  }

  Json root;

 private:
  [[noreturn]] void fail(std::string problem) const {
    throw Error(source_.files[0].name, std::move(problem));
  }

  bool add(Json value) {
    if (!open_.empty() && open_.back()->is_array()) next_ = &open_.back()->emplace_back();
    *next_ = std::move(value);
    return true;
  }
  bool open(Json empty) {
    if (open_.size() > kDeepestJson) fail("is nested too deeply to be a preset");
    add(std::move(empty));
    open_.push_back(next_);
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  const Source& source_;
  std::vector<Json*> open_;  ///< The objects and lists that are not yet closed.
  Json* next_ = &root;       ///< Where a value goes, if not in a list.
};

/// The way from `from` to `to`, such as `.events[3].kind`.
std::optional<std::string> way_between(const Json& from, const Json& to) {
  if (&from == &to) return "";
  if (!from.is_structured()) return std::nullopt;
  for (const auto& item : from.items()) {
    if (const auto rest = way_between(item.value(), to)) {
      return from.is_array() ? fmt::format("[{}]{}", item.key(), *rest)
                             : fmt::format(".{}{}", item.key(), *rest);
    }
  }
  return std::nullopt;
}

}  // namespace

Json parse_json(const std::string& file, std::string_view text) {
  Source source;
  source.files.push_back({file, without_fence(read_text(file, text).text)});
  StrictBuilder builder(source);
  Json::sax_parse(source.files[0].text, &builder, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  return std::move(builder.root);
}

Field::Field(const Json& root, std::string file)
    : value_(&root), root_(&root), file_(std::make_shared<const std::string>(std::move(file))) {}

Field Field::inner(const Json& value) const {
  Field field = *this;
  field.value_ = &value;
  return field;
}

void Field::fail(std::string_view problem) const { fail_below({}, problem); }

void Field::fail_below(std::string_view way, std::string_view problem) const {
  std::string path = way_between(*root_, *value_).value_or("").append(way);
  if (path.starts_with('.')) path.erase(0, 1);
  throw Error(*file_,
              path.empty() ? std::string(problem) : fmt::format("field '{}': {}", path, problem));
}

void Field::expect(bool holds, std::string_view wanted) const {
  if (holds) return;
  fail(fmt::format("expected {}, but found {}", wanted,
                   value_->is_primitive() ? dump_json(*value_).substr(0, 60)
                                          : fmt::format("an {}", value_->type_name())));
}

std::string Field::text() const {
  expect(value_->is_string(), "text in quotes");
  return value_->get<std::string>();
}

bool Field::boolean() const {
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

int Field::whole(std::int64_t low, std::int64_t high) const {
  double number = NAN;
  if (value_->is_number()) number = value_->get<double>();
  if (value_->is_string()) {
    const std::string spelled = text();
    char* end = nullptr;
    const double read = std::strtod(spelled.c_str(), &end);
    if (!spelled.empty() && *end == '\0') number = read;
  }
  if (number != std::floor(number) || number < static_cast<double>(low) ||
      number > static_cast<double>(high)) {
    expect(false, fmt::format("a whole number from {} to {}", low, high));
  }
  return static_cast<int>(number);
}

std::string Field::spelling() const {
  expect(value_->is_primitive() && !value_->is_null(), "a number, a name, true or false");
  if (value_->is_string()) return text();
  const std::string spelled = dump_json(*value_);
  const bool exponent = value_->is_number_float() && spelled.find('e') != std::string::npos;
  return exponent ? fmt::format("{:.17f}", value_->get<double>()) : spelled;
}

Bytes Field::hex_bytes() const {
  const std::string digits = text();
  Bytes bytes(digits.size() / 2);
  bool valid = digits.size() % 2 == 0;
  for (std::size_t index = 0; valid && index < bytes.size(); ++index) {
    const char* pair = &digits[2 * index];
    valid = std::from_chars(pair, pair + 2, bytes[index], 16).ptr == pair + 2;
  }
  expect(valid, "pairs of hex digits");
  return bytes;
}

std::size_t Field::one_of(const std::vector<std::string>& names) const {
  const auto found = std::find(names.begin(), names.end(), lower_case(text()));
  if (found == names.end()) {
    fail(fmt::format("expected one of {}, but found '{}'{}", join(names, ", "), text(),
                     suggest_nearest(text(), names)));
  }
  return found - names.begin();
}

std::vector<Field> Field::items() const {
  expect(value_->is_array(), "a list in square brackets");
  std::vector<Field> fields;
  fields.reserve(value_->size());
  for (const Json& item : *value_) fields.push_back(inner(item));
  return fields;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  expect(value_->is_object(), "an object in braces");
  std::vector<std::pair<std::string, Field>> fields;
  for (const auto& item : value_->items()) {
    fields.emplace_back(item.key(), inner(item.value()));
  }
  return fields;
}

void Field::allow_only(std::initializer_list<std::string_view> names) const {
  expect(value_->is_object(), "an object in braces");
  for (const auto& [name, value] : value_->get_ref<const Json::object_t&>()) {
    if (std::find(names.begin(), names.end(), name) != names.end()) continue;
    const std::vector<std::string> known(names.begin(), names.end());
    inner(value).fail("there is no such field" + suggest_nearest(name, known));
  }
}

std::optional<Field> Field::find(const std::string& name) const {
  expect(value_->is_object(), "an object in braces");
  const auto found = value_->find(name);
  return found == value_->end() ? std::nullopt : std::optional(inner(*found));
}

Field Field::require(const std::string& name) const {
  auto field = find(name);
  if (!field) fail_below(fmt::format(".{}", name), "it is missing");
  return std::move(*field);
}

std::string hex_text(std::span<const std::uint8_t> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string dump_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace demoscope
