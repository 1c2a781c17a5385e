#include <algorithm>

#include "pico8/api/library.hpp"
#include "pico8/editing/aids.hpp"
#include "pico8/lua/lexer.hpp"

namespace demoscope::pico8 {
namespace {

/// A built-in that has help, under the name that the code calls it.
std::optional<lua::Native> find_api_entry(std::string_view name) {
  const lua::Builtin* builtin = lua::find_builtin(name);
  if (builtin == nullptr || builtin->help.empty()) return std::nullopt;
  return lua::Native{builtin->name == name ? builtin->name : builtin->traits.alias, builtin};
}

}  // namespace

bool is_api_function(std::string_view name) { return find_api_entry(name).has_value(); }

std::optional<Signature> find_signature(std::string_view text, std::size_t cursor) {
  using lua::Symbol;
  struct Bracket {
    std::string_view name;
    int commas = 0;
    bool ends_with_line = false;
  };
  std::vector<Bracket> open;
  std::string_view name_before;
  const std::vector<lua::Token> tokens = lua::tokenize(text.substr(0, cursor));
  for (const lua::Token& token : tokens) {
    if (token.starts_line && !open.empty() && open.back().ends_with_line) open.pop_back();
    switch (token.symbol) {
      case Symbol::question: open.push_back({"print", 0, true}); break;
      case Symbol::open_paren: open.push_back({name_before}); break;
      case Symbol::open_brace:
      case Symbol::open_bracket: open.emplace_back(); break;
      case Symbol::close_paren:
      case Symbol::close_brace:
      case Symbol::close_bracket:
        if (!open.empty()) open.pop_back();
        break;
      case Symbol::comma:
        if (!open.empty()) ++open.back().commas;
        break;
      default: break;
    }
    name_before = token.symbol == Symbol::name ? token.text : std::string_view();
  }
  const auto call = std::find_if(open.rbegin(), open.rend(),
                                 [](const Bracket& each) { return is_api_function(each.name); });
  if (call == open.rend()) return std::nullopt;
  const auto [name, builtin] = *find_api_entry(call->name);
  return Signature{builtin->signature(name), std::string(builtin->help), call->commas};
}

}  // namespace demoscope::pico8
