#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "c64/language.hpp"
#include "editor/edit_buffer.hpp"
#include "editor/text_layout.hpp"
#include "pico8/language.hpp"

namespace demoscope::app {
namespace {

using testing::ElementsAre;

const CellWidths kWidths({{"⬅️", {0x3e}}, {"▮", {0x07}}}, 4);

std::vector<std::string> wrapped(std::string_view text, int columns) {
  std::vector<std::string> rows;
  const TextLayout layout(text, kWidths, columns);
  for (const auto& row : layout.rows()) rows.emplace_back(row.of(text));
  return rows;
}

rc::Gen<std::string> any_code() {
  const auto piece = rc::gen::element<std::string>("a", "12.5", " ", "\t", "\n", "+", "(", "⬅️",
                                                   "⬅", "▮", "é");
  return rc::gen::map(rc::gen::container<std::vector<std::string>>(piece), [](const auto& pieces) {
    std::string text;
    for (const std::string& each : pieces) text += each;
    return text;
  });
}

TEST(TextLayout, KeepsEmptyLinesAndTheLastOne) {
  EXPECT_THAT(wrapped("", 10), ElementsAre(""));
  EXPECT_THAT(wrapped("a\n\nb\n", 10), ElementsAre("a", "", "b", ""));
}

TEST(TextLayout, WrapsGolfedCodeBetweenTokens) {
  EXPECT_THAT(wrapped("x=cos(u)*-12.75+64", 12), ElementsAre("x=cos(u)*", "-12.75+64"));
  EXPECT_THAT(wrapped("x=cos(u)*12.75+64", 12), ElementsAre("x=cos(u)*", "12.75+64"));
  EXPECT_THAT(wrapped("one two three", 9), ElementsAre("one two ", "three"));
}

TEST(TextLayout, CutsAWordThatFillsARow) {
  EXPECT_THAT(wrapped("abcdefghijklm", 6), ElementsAre("abcdef", "ghij", "klm"));
  EXPECT_THAT(wrapped("雪月花é눈Ａ", 7), ElementsAre("雪月花é", "눈Ａ"));
}

TEST(TextLayout, MeasuresTabsAndGlyphs) {
  const std::string_view text = "a\t⬅️▮⬅b";
  const TextLayout layout(text, kWidths, 80);
  EXPECT_EQ(layout.locate(text.find('b')), (GridPoint{0, 9}));
  EXPECT_EQ(layout.character_at({0, 5}), text.find("⬅️"));
  EXPECT_EQ(layout.character_at({0, 10}), std::nullopt);
  EXPECT_EQ(layout.cursor_at(0, 5.1F), text.find("▮"));
}

RC_GTEST_PROP(TextLayout, RowsHoldAllTheTextWithinTheWidth, ()) {
  const std::string text = *any_code();
  const TextLayout layout(text, kWidths, *rc::gen::inRange(8, 40));
  std::string joined;
  for (int index = 0; index < std::ssize(layout.rows()); ++index) {
    const auto& row = layout.rows()[index];
    if (row.starts_line && index > 0) joined += '\n';
    joined += row.of(text);
    RC_ASSERT(layout.column_of(index, row.end) <= layout.columns());
  }
  RC_ASSERT(joined == text);
}

RC_GTEST_PROP(TextLayout, AClickWhereTheCursorIsLeavesItThere, ()) {
  const std::string text = *any_code();
  const TextLayout layout(text, kWidths, *rc::gen::inRange(8, 40));
  for (std::size_t at = 0; at < text.size(); at = next_character(text, at)) {
    const GridPoint point = layout.locate(at);
    RC_ASSERT(layout.cursor_at(point.row, float(point.column)) == at);
  }
}

/// `|` is the cursor, and `^` the other end of the selection.
EditBuffer buffer_of(std::string text) {
  const std::size_t anchor = text.find('^');
  if (anchor != std::string::npos) text.erase(anchor, 1);
  const std::size_t cursor = text.find('|');
  EditBuffer buffer;
  buffer.assign(text.erase(cursor, 1));
  buffer.select({std::min(anchor, cursor), cursor});
  return buffer;
}

template <typename Action, typename... Arguments>
std::string after(const std::string& text, Action action, const Arguments&... arguments) {
  EditBuffer buffer = buffer_of(text);
  (buffer.*action)(arguments...);
  std::string marked = buffer.text();
  marked.insert(buffer.cursor(), "|");
  if (!buffer.selection().empty()) marked.insert(buffer.selection().begin, "^");
  return marked;
}

TEST(EditBuffer, Moves) {
  EXPECT_EQ(after("|⬅️a", &EditBuffer::move, Motion::right, false), "⬅️|a");
  EXPECT_EQ(after("a^bc|d", &EditBuffer::move, Motion::left, false), "a|bcd");
  EXPECT_EQ(after("x| foo_1+2", &EditBuffer::move, Motion::word_right, true), "x^ foo_1|+2");
  EXPECT_EQ(after("a+bc |", &EditBuffer::move, Motion::word_left, false), "a+|bc ");
  EXPECT_EQ(after("a\n  b|", &EditBuffer::move, Motion::line_start, false), "a\n  |b");
  EXPECT_EQ(after("a\n  |b", &EditBuffer::move, Motion::line_start, false), "a\n|  b");
}

TEST(EditBuffer, TypesAndErases) {
  EXPECT_EQ(after("a^bc|d", &EditBuffer::insert, "x"), "ax|d");
  EXPECT_EQ(after("a⬅️|", &EditBuffer::erase, Motion::left), "a|");
  EXPECT_EQ(after("|", &EditBuffer::erase, Motion::left), "|");
  EXPECT_EQ(after("a^b|c", &EditBuffer::erase, Motion::word_right), "a|c");
}

TEST(EditBuffer, IndentsNewLines) {
  const auto enter = [](const char* text) {
    return after(text, &EditBuffer::new_line, pico8::language());
  };
  EXPECT_EQ(enter(" a=1|"), " a=1\n |");
  EXPECT_EQ(enter("for i=1,2 do -- twice|"), "for i=1,2 do -- twice\n |");
  EXPECT_EQ(enter("function f(a)|"), "function f(a)\n |");
  EXPECT_EQ(enter("undo|"), "undo\n|");
  EXPECT_EQ(enter("do\n a=1\n end|"), "do\n a=1\nend\n|");
  EXPECT_EQ(enter(" do\n  a=1\n end|"), " do\n  a=1\n end\n |");
  EXPECT_EQ(enter(" do\n end|"), " do\n end\n |");
  EXPECT_EQ(enter("if a then\n b()\n else|"), "if a then\n b()\nelse\n |");
  EXPECT_EQ(after("\tjmp do|", &EditBuffer::new_line, c64::language()), "\tjmp do\n\t|");
}

TEST(EditBuffer, ChangesTheSelectedLinesOnly) {
  const Language& style = pico8::language();
  EXPECT_EQ(after("^a\n\nb\n|c", &EditBuffer::indent, style), "^ a\n\n b\n|c");
  EXPECT_EQ(after("  a^\nb\n c|", &EditBuffer::unindent, style), " a^\nb\nc|");
  EXPECT_EQ(after(" a^\n--b|", &EditBuffer::toggle_comment, "--"), " --a^\n----b|");
  EXPECT_EQ(after(" --a^\n--b|", &EditBuffer::toggle_comment, "--"), " a^\nb|");
}

TEST(EditBuffer, CommentsAsTheSourcesDialectDoes) {
  const Language& assembly = c64::language();
  Source source{&assembly, {{"a.asm", "lda #1"}}};
  EXPECT_EQ(assembly.comment(source), ";");
  EXPECT_EQ(assembly.comment({&assembly, {{"a.asm", ".const a=1"}}}), "//");
  assembly.configure(source, {{"dialect", "kickassembler"}});
  EXPECT_EQ(assembly.comment(source), "//");
}

TEST(EditBuffer, PutsTheCursorAfterAChangeFromOutside) {
  EXPECT_EQ(after("|one two", &EditBuffer::assign, "one 2 two"), "one 2| two");
  EXPECT_EQ(after("a\n b|\n c", &EditBuffer::assign, "a\n c"), "a|\n c");
  EXPECT_EQ(after("a|b", &EditBuffer::assign, "ab"), "a|b");
}

TEST(Find, IgnoresCaseAndDoesNotOverlap) {
  EXPECT_THAT(find_all("LDA lda", "Lda"), ElementsAre(TextRange{0, 3}, TextRange{4, 7}));
  EXPECT_THAT(find_all("aaa", "aa"), ElementsAre(TextRange{0, 2}));
  EXPECT_THAT(find_all("aaa", ""), ElementsAre());
}

}  // namespace
}  // namespace demoscope::app
