// The names of one assembly, pass by pass. A name that this pass has not yet defined has its value
// from the pass before, and assembly is over when a pass defines just what the one before did.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "c64/assembler/lexer.hpp"
#include "c64/assembler/value.hpp"

namespace demoscope::c64::assembling {

/// Scopes are numbered in the order that a pass opens them.
using ScopeId = std::uint32_t;
inline constexpr ScopeId kNoScope = 0;

struct Definition {
  Value value;
  bool variable = false;       ///< It may be set again, so it is never read ahead of that.
  bool optional = false;       ///< A `.proc`, which is left out unless something names it.
  ScopeId members = kNoScope;  ///< Where `name.member` is looked up.
  std::int64_t size = 0;       ///< The bytes of a label's statement or block.
  int item_size = 0;           ///< Of a label: the bytes of each item in that.

  bool operator==(const Definition&) const = default;
};

/// A run of `+` or `-`.
struct Anonymous {
  bool forward = false;
  std::uint32_t length = 1;
};

class Names {
 public:
  /// The scope in force for each `Reach`.
  struct Place {
    ScopeId block = kNoScope;
    ScopeId zone = kNoScope;
    ScopeId cheap = kNoScope;
  };

  explicit Names(const Dialect& dialect) : dialect_(dialect) {}

  void start_pass();
  [[nodiscard]] bool settled() const { return now_ == before_; }
  [[nodiscard]] std::size_t count() const { return now_.definitions.size(); }

  [[nodiscard]] Place place() const { return place_; }
  void return_to(Place place) { place_ = place; }
  /// For a macro or block, inside which names are local as far as the dialect makes them so.
  void enter_block();
  void enter_zone() { place_.zone = open_scope(kNoScope); }
  void end_cheap_locals() { place_.cheap = open_scope(parents_[place_.cheap]); }
  [[nodiscard]] bool is_local(const Lexeme& name) const;

  /// In the scope in force, `name` stands for what `other` means at `where`.
  void refer(const Lexeme& name, const Lexeme& other, Place where);
  /// While this is on, what is declared counts only if nothing else has its name.
  bool declare_weakly(bool weakly) { return std::exchange(weakly_, weakly); }

  /// The name's definition in the innermost scope, which is new if `second` is true.
  std::pair<Definition*, bool> declare(const Lexeme& name);
  void define(Anonymous label, Value value);

  /// In some dialects, a name that is read before it is defined is wide from then on.
  std::optional<Definition> find(const Lexeme& name);
  std::optional<Definition> find_member(ScopeId scope, const Lexeme& name);
  std::optional<Definition> find(Anonymous label);
  /// Only what this pass has defined so far.
  Definition* find_so_far(const Lexeme& name);
  [[nodiscard]] bool was_used(const Lexeme& name) const;

 private:
  static constexpr std::uint32_t kWeak = 0xffffffff;

  struct Key {
    ScopeId scope = kNoScope;
    std::uint32_t name = 0;
    std::uint32_t ordinal = 0;  ///< Of an anonymous label, from 1; or `kWeak`.

    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const noexcept {
      return (std::size_t{key.scope} * 1'000'003 + key.name) * 10'007 + key.ordinal;
    }
  };
  struct Table {
    std::unordered_map<Key, Definition, KeyHash> definitions;
    std::unordered_set<Key, KeyHash> used;  ///< Only optional names.

    bool operator==(const Table&) const = default;
  };

  ScopeId open_scope(ScopeId parent);
  static ScopeId scope_in(Place place, const Lexeme& name);
  [[nodiscard]] ScopeId scope_of(const Lexeme& name) const { return scope_in(place_, name); }
  [[nodiscard]] Key referred_to(Key key) const;
  [[nodiscard]] Key key_of(Anonymous label) const;
  std::optional<Definition> read(Key key);

  const Dialect& dialect_;
  Table now_;
  Table before_;
  std::unordered_set<Key, KeyHash> read_early_;
  std::unordered_map<Key, std::uint32_t, KeyHash> anonymous_counts_;
  std::unordered_map<Key, Key, KeyHash> references_;
  bool weakly_ = false;
  std::vector<ScopeId> parents_;
  Place place_;
};

}  // namespace demoscope::c64::assembling
