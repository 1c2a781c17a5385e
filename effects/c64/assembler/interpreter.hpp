// Runs a source's statements in order: labels and assignments, and the blocks, loops, macros and
// includes that hold other statements.
#pragma once

#include <functional>
#include <vector>

#include "c64/assembler/pass.hpp"

namespace demoscope::c64::assembling {

class Interpreter {
 public:
  explicit Interpreter(Pass& pass)
      : pass_(pass), dialect_(pass.dialect()), names_(pass.job.names) {}

  void run_main_file();
  Value call_function(const Lexeme& name, const Macro& function, std::vector<Value> arguments);

 private:
  // interpreter.cpp
  /// `cause` is the statement that holds or calls `body`. If they are `overlaid`, its statements
  /// all start at one address.
  void run(Lexemes body, SourceSpan cause, bool overlaid = false);
  void descend(int levels, SourceSpan cause);
  void statement(Cursor& cursor);
  [[nodiscard]] bool at_anonymous_label(const Cursor& cursor) const;
  [[nodiscard]] bool at_label(const Cursor& cursor) const;
  [[nodiscard]] bool at_assignment(const Cursor& cursor) const;
  void assign(Cursor& cursor, bool variable);
  Definition& define_label(const Lexeme& name);
  void operation(Cursor& cursor, const Lexeme* label);
  /// `definition` is the label's, if it stands for this address.
  void perform(Cursor& cursor, const Lexeme* label, Definition* definition);
  void directive(Cursor& cursor, const Lexeme* label, Definition* definition);
  /// Goes on from the label that a `.goto` names, if the cursor's lexemes hold it.
  void land(Cursor& cursor, Lexemes body);
  void include_file(Cursor& cursor);
  void expect_statement_end(const Cursor& cursor) const;

  // blocks.cpp
  /// Takes what `opener` holds, and the brace or directive that ends it.
  Lexemes take_body(Cursor& cursor, const Lexeme& opener);
  /// Stops at the block's closing directive or, if it is a conditional, at its next branch.
  Lexemes take_branch(Cursor& cursor, const Lexeme& opener);
  bool test(Cursor& cursor, Directive condition);
  void conditional(Cursor& cursor);
  void braced_conditional(Cursor& cursor);
  void choose_case(Cursor& cursor);
  void scoped_block(Cursor& cursor, const Lexeme* label, Definition* definition);
  void open_zone(Cursor& cursor);
  void relocated(Cursor& cursor);
  void within_page(Cursor& cursor);
  void weak_block(Cursor& cursor);
  /// A setting holds only within a block that follows it.
  void setting(Cursor& cursor);
  void add_to_section(Cursor& cursor);
  void make_room_for_section(Cursor& cursor);

  // loops.cpp
  void loop(Cursor& cursor);
  /// Runs `body` for as long as `advance`, which is called before each turn, says so.
  void repeat(const Lexeme& opener, Lexemes body, const std::function<bool()>& advance);
  void for_each(Cursor& cursor, const Lexeme& opener);
  void for_counted(Cursor& cursor, const Lexeme& opener);
  void for_stepped(Cursor& cursor, const Lexeme& opener);
  void while_loop(Cursor& cursor, const Lexeme& opener);
  bool holds(Lexemes condition);

  // macros.cpp
  void define_macro(Cursor& cursor, const Lexeme* label);
  [[nodiscard]] bool is_macro(const Lexeme& name) const;
  /// A structure's names are the offsets of its fields.
  void measure_structure(const Lexeme& name, const Macro& structure);
  /// The names inside the call become members of `label`, if there is one.
  void call_macro(Cursor& cursor, Definition* label, bool comma_after_name = false);

  Pass& pass_;
  const Dialect& dialect_;
  Names& names_;
  int depth_ = 0;
  std::vector<std::uint32_t> open_files_{0};
  /// The directive that is leaving the statements in progress, until it reaches what it leaves.
  Directive leaving_ = Directive::none;
  Lexeme left_for_;  ///< That directive, or the name after a `.goto`.
};

/// Takes lexemes up to a comma that is outside any brackets, a `{`, or the end of the statement.
Lexemes take_argument(Cursor& cursor);

}  // namespace demoscope::c64::assembling
