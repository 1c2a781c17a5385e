#include "c64/reading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "c64/assembler/tabled.hpp"
#include "c64/front_ends.hpp"
#include "c64/kick/front_end.hpp"
#include "c64/machine/settings.hpp"
#include "core/text.hpp"

namespace demoscope::c64 {
namespace {

std::string data_name(const std::string& setting) { return fmt::format("({})", setting); }

/// Where the value of the last `@ set NAME` is. No front end has read the marks yet.
SourceSpan marked_value(std::string_view text, std::string_view name) {
  std::string_view value;
  for (std::size_t at = text.find('@', 1); at != std::string_view::npos;
       at = text.find('@', at + 1)) {
    if (text[at - 1] != ';' && text[at - 1] != '/') continue;
    const std::size_t end = std::min(text.find('\n', at), text.size());
    std::string_view rest = text.substr(at + 1, end - at - 1);
    const auto take = [&](std::string_view word) {
      rest = trim(rest);
      const std::string_view first = rest.substr(0, rest.find_first_of(" \t"));
      rest.remove_prefix(first.size());
      return lower_case(first) == word;
    };
    if (take("set") && take(name)) value = trim(rest);
    at = end;
  }
  if (value.empty()) return {};
  const auto begin = std::uint32_t(value.data() - text.data());
  return {0, begin, begin + std::uint32_t(value.size())};
}

std::string chosen_value(const Source& source, const char* name) {
  const auto kept = source.data.find(data_name(name));
  return std::string(kept == source.data.end()
                         ? source.text(marked_value(source.files[0].text, name))
                         : as_text(kept->second));
}

const FrontEnd* find_front_end(std::string_view id) {
  for (const FrontEnd* each : all_front_ends()) {
    if (each->id() == lower_case(id)) return each;
  }
  return nullptr;
}

}  // namespace

std::vector<std::string> dialect_choices() {
  std::vector<std::string> choices{setting_named(setting::kDialect).default_value};
  for (const FrontEnd* each : all_front_ends()) choices.push_back(each->id());
  return choices;
}

std::map<std::string, std::string> reading_settings(std::map<std::string, std::string> settings) {
  std::erase_if(settings, [](const auto& each) {
    return each.first != setting::kDialect && each.first != setting::kInclude;
  });
  return settings;
}

void keep_reading_settings(Source& source, const std::map<std::string, std::string>& settings) {
  for (const char* name : {setting::kDialect, setting::kInclude})
    source.data.erase(data_name(name));
  for (const auto& [name, value] : reading_settings(settings))
    source.data[data_name(name)] = as_bytes(value);
}

const FrontEnd& likely_front_end(const Source& source) {
  if (const FrontEnd* chosen = find_front_end(chosen_value(source, setting::kDialect))) {
    return *chosen;
  }
  const FrontEnd& guess = guess_front_end(source.files[0].text);
  return source.files.size() == 1 || &guess == &kick::front_end() ? guess : guess_tabled(source);
}

const FrontEnd& front_end_of(const Source& source) {
  const std::string id = chosen_value(source, setting::kDialect);
  const std::vector<std::string> choices = dialect_choices();
  if (id.empty() || std::count(choices.begin(), choices.end(), lower_case(id)) > 0) {
    return likely_front_end(source);
  }
  throw Error(source, marked_value(source.files[0].text, setting::kDialect),
              fmt::format("setting 'dialect' takes one of {}, not '{}'", join(choices, ", "), id));
}

const FrontEnd& front_end_of(std::string_view text) {
  const SourceSpan id = marked_value(text, setting::kDialect);
  const FrontEnd* marked = find_front_end(text.substr(id.begin, id.end - id.begin));
  return marked ? *marked : guess_front_end(text);
}

std::vector<std::string> include_folders(const Source& source) {
  const std::string listed = chosen_value(source, setting::kInclude);
  std::vector<std::string> folders;
  for (const std::string_view folder : split(listed, ',')) {
    if (!trim(folder).empty()) folders.emplace_back(trim(folder));
  }
  return folders;
}

}  // namespace demoscope::c64
