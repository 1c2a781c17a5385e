// Names and notes go into the source, and change no picture.
#include "library/annotating.hpp"

#include <cstdlib>
#include <random>

#include "editor/soft_wrap.hpp"
#include "library/links.hpp"
#include "library/notes.hpp"
#include "study.hpp"

namespace demoscope {
namespace {

const PresetStore kNoPresets("/nonexistent");

std::string main_text(const Document& document) { return document.source().files[0].text; }

/// The text after renaming the first `word` at or after `context`, or why that was refused.
std::string after_renaming(const Effect& effect, std::string_view word, std::string_view context,
                           std::string_view name) {
  Document document(effect);
  const std::string error =
      error_of([&] { rename_variable(document, span_of(effect.source(), word, context), name); });
  if (!error.empty()) {
    EXPECT_FALSE(document.can_undo());
  }
  return error.empty() ? main_text(document) : error;
}

std::string cart_renamed(std::string_view code, std::string_view word, std::string_view name,
                         std::string_view context = {}) {
  return after_renaming(cart_from(code), word, context, name);
}

/// The picture and the CPU load, which would show a change of timing first.
std::pair<Picture, double> outcome_of(const Effect& effect, int frame) {
  const Timeline timeline = run_straight(effect.program, effect.setup, {frame});
  return {timeline.picture(), timeline.machine().report().load};
}

/// Renames that many variables, picked by the seed. Returns how many were not refused.
int rename_at_random(Document& document, unsigned seed, int count) {
  std::mt19937 random(seed);
  int renamed = 0;
  for (int turn = 0; turn < count; ++turn) {
    const ProgramPtr program = document.effect().program;
    std::vector<SourceSpan> variables;
    for (const Word& word : words_of(program->source())) {
      if (program->glossary().variable_at(word.span)) variables.push_back(word.span);
    }
    if (variables.empty()) break;
    const auto pick = [&] { return variables[random() % variables.size()]; };
    // Other variables' names invite capture, and the rest may join a number before them.
    const std::array<std::string, 4> names{std::string(program->source().text(pick())), "x1", "b0",
                                           "e" + std::to_string(turn)};
    const SourceSpan place = pick();
    const std::string& name = names[random() % names.size()];
    if (error_of([&] { rename_variable(document, place, name); }).empty()) ++renamed;
  }
  return renamed;
}

TEST(Renaming, FollowsScopes) {
  const std::string code =
      "q=1 function f(q) return function() q+=1 end end for q=q,9 do ?q\nend o.q=q";
  EXPECT_EQ(cart_renamed(code, "q", "all_"),
            "all_=1 function f(q) return function() q+=1 end end for q=all_,9 do ?q\nend o.q=all_");
  EXPECT_EQ(cart_renamed(code, "q", "up", "q+="),
            "q=1 function f(up) return function() up+=1 end end for q=q,9 do ?q\nend o.q=q");
  EXPECT_EQ(cart_renamed(code, "q", "i", "?q"),
            "q=1 function f(q) return function() q+=1 end end for i=q,9 do ?i\nend o.q=q");
}

TEST(Renaming, KeepsGolfedCodeApart) {
  EXPECT_EQ(cart_renamed("a=0p=a?p", "p", "x1"), "a=0 x1=a?x1");
  EXPECT_EQ(cart_renamed("Q=1 CLS(Q)", "Q", "ink"), "INK=1 CLS(INK)");
  EXPECT_EQ(cart_renamed("t=0::_::t+=1goto _", "t", "clock"), "clock=0::_::clock+=1goto _");
}

TEST(Renaming, RefusesWhatWouldChangeTheCart) {
  EXPECT_THAT(cart_renamed("a=1 b=2", "a", "b"), HasSubstr("become one"));
  EXPECT_THAT(cart_renamed("local a=1 ?b", "a", "b", " a"), HasSubstr("become one"));
  EXPECT_THAT(cart_renamed("local q=1 do local w=2 ?q\nend", "q", "w"), HasSubstr("become one"));
  EXPECT_THAT(cart_renamed("for q=1,2 do ?sin(q)\nend", "q", "sin"), HasSubstr("become one"));
  EXPECT_THAT(cart_renamed("q=1", "q", "end"), HasSubstr("keyword"));
  EXPECT_THAT(cart_renamed("q=1", "q", "a b"), HasSubstr("not a name"));
  EXPECT_THAT(cart_renamed("q=1", "q", ""), HasSubstr("not a name"));
  EXPECT_THAT(cart_renamed("q=1", "q", "rnd"), HasSubstr("console's own"));
  EXPECT_THAT(cart_renamed("function q() end", "q", "_draw"), HasSubstr("by its name"));
  EXPECT_THAT(cart_renamed("t=t()", "t", "now"), HasSubstr("may still be"));
  EXPECT_THAT(cart_renamed("if(q)t=0\n?t", "t", "now"), HasSubstr("may still be"));
  EXPECT_THAT(cart_renamed("cos=1", "cos", "q"), HasSubstr("timing"));
  EXPECT_THAT(cart_renamed("cls()", "cls", "q"), HasSubstr("source's own"));
  EXPECT_THAT(cart_renamed("q=1 ?_ENV['q']", "q", "w"), HasSubstr("_ENV"));
  EXPECT_EQ(cart_renamed("local q=1 ?_ENV.q+q", "q", "w"), "local w=1 ?_ENV.q+w");
}

TEST(Renaming, ReachesIncludesAndKeepsTweaks) {
  Source source = cart_from("").source();
  source.files[0].text = "#include a.lua\ncls(q+1)";
  source.files.push_back({"a.lua", "q=3"});
  Document document(open_source("test", source, no_files()));
  document.set_literal(0, 5 << 16);
  rename_variable(document, span_of(source, "q"), "ink");
  EXPECT_EQ(main_text(document), "#include a.lua\ncls(ink+1)");
  EXPECT_EQ(document.source().files[1].text, "ink=3");
  EXPECT_EQ(document.setup().values[0], 5 << 16);
}

TEST(Renaming, FollowsALabelsZone) {
  const Effect effect = effect_from("a.asm", R"(;@ set routine one
!to "a", cbm
* = $1000
!zone
one     jmp .on
.on     bne .on
!zone
two     jmp .on
.on     jmp one
)");
  EXPECT_THAT(after_renaming(effect, ".on", "two", ".next"),
              HasSubstr("one     jmp .on\n.on     bne .on\n!zone\ntwo     jmp .next\n.next   jmp"));
  EXPECT_THAT(after_renaming(effect, "one", "one  ", "move"),
              testing::AllOf(HasSubstr("set routine move\n"), HasSubstr("jmp move\n")));
  EXPECT_THAT(after_renaming(effect, "one", "one  ", "two"), HasSubstr("in use"));
  EXPECT_THAT(after_renaming(effect, "one", "one  ", "nop"), HasSubstr("same bytes"));
}

TEST(Renaming, FollowsIntoANeedsMark) {
  const Effect effect = effect_from("a.asm", R"(;@ needs mode:own speed
mode = 0 ;@ choice usual|own
speed = 2 ;@ int
own = 1
* = $1000
 rts
)");
  EXPECT_THAT(after_renaming(effect, "mode", "mode =", "way"), HasSubstr("needs way:own speed\n"));
  EXPECT_THAT(after_renaming(effect, "speed", "speed =", "pace"), HasSubstr("mode:own pace\n"));
  EXPECT_THAT(after_renaming(effect, "own", "own =", "mine"), HasSubstr("mode:own speed\n"));
}

TEST(Renaming, ChangesNoPictureOfTheBuiltIns) {
  for (unsigned seed = 0; const char* name : {"moon", "vertigo", "snow"}) {
    SCOPED_TRACE(name);
    const Effect effect = open_built_in(name);
    Document document(effect);
    EXPECT_GT(rename_at_random(document, ++seed, 3), 0);
    EXPECT_TRUE(outcome_of(document.effect(), 5) == outcome_of(effect, 5));
  }
}

TEST(Renaming, ChangesNoPictureOfTheCorpus) {
  const char* corpus = std::getenv("DEMOSCOPE_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "DEMOSCOPE_CORPUS does not name a folder of sources";
  int files = 0;
  int renamed = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(corpus)) {
    const auto extension = entry.path().extension();
    if (extension != ".p8" && extension != ".lua" && extension != ".asm") continue;
    Effect effect;
    std::pair<Picture, double> before;
    const std::string error = error_of([&] {
      effect = open_file(entry.path());
      before = outcome_of(effect, 4);
    });
    if (!error.empty() || effect.draft) continue;
    Document document(effect);
    renamed += rename_at_random(document, unsigned(stable_hash(main_text(document))), 8);
    ++files;
    EXPECT_TRUE(outcome_of(document.effect(), 4) == before) << entry.path();
  }
  EXPECT_GT(renamed, 0);
  std::printf("%d renamings in %d sources\n", renamed, files);
}

TEST(NamingANumber, WorksInsideATweetAndLeavesTheOthersNames) {
  const Effect effect = cart_from("::_::if(t()>0)circ(rnd(128),64,30/2,8)\ngoto _");
  Document document(effect);
  document.set_literal(3, 20 << 16);
  name_number(document, 3, "size", "1..60");
  EXPECT_THAT(main_text(document), HasSubstr("30--[[@ as size 1..60]]/2"));
  const Outline& outline = document.outline();
  EXPECT_EQ(value_text(outline, require_parameter(outline, "size"), document.setup().values), "20");
  EXPECT_EQ(outline.find("size")->high, 60 << 16);
  EXPECT_EQ(outline.find("n4"), outline.find("size"));
  EXPECT_EQ(outline.find("n5")->first_literal, 4U);
  EXPECT_EQ(read_preset("a.json", write_preset(document.effect())).setup, document.setup());
  document.set_literal(3, 30 << 16);
  EXPECT_TRUE(outcome_of(document.effect(), 3) == outcome_of(effect, 3));
  EXPECT_EQ(without_marks(main_text(document), effect.language().highlight(main_text(document))),
            effect.source().files[0].text);

  EXPECT_THAT(error_of([&] { name_number(document, 4, "size", ""); }), HasSubstr("already"));
  EXPECT_THAT(error_of([&] { name_number(document, 4, "n9", ""); }), HasSubstr("cannot name"));
  EXPECT_THAT(error_of([&] { name_number(document, 4, "q", "5..1"); }), HasSubstr("not a range"));
  name_number(document, 3, "reach", "");
  EXPECT_THAT(main_text(document), HasSubstr("30--[[@ as reach]]/2"));
  name_number(document, 3, "", "");
  EXPECT_EQ(document.source(), effect.source());
}

TEST(NamingANumber, TakesALineOfItsOwnWhereAssemblyNeedsOne) {
  const Effect effect = effect_from("a.asm", " * = $1000\n rts\n .byte 1, 2, 3\n");
  Document document(effect);
  name_number(document, 2, "middle", "0..9");
  name_number(document, 3, "last", "");
  EXPECT_THAT(main_text(document), HasSubstr("3 ;@ as middle back 2 0..9\n;@ as last\n"));
  EXPECT_EQ(document.outline().find("middle")->first_literal, 2U);
  EXPECT_EQ(document.outline().find("last")->first_literal, 3U);
  name_number(document, 2, "", "");
  name_number(document, 3, "", "");
  EXPECT_EQ(document.source(), effect.source());
}

TEST(WritingNotes, ReplacesThemWhereTheyAre) {
  Document document(cart_from("cls()"));
  write_notes(document, "One\ntwo.\n\n\nThree");
  EXPECT_EQ(main_text(document), "cls()\n\n--@ note One two.\n--@ note\n--@ note Three\n");
  document.edit(0, "--@ note a\ncls() --@ note b\n--@ title c\n");
  write_notes(document, "d");
  EXPECT_EQ(main_text(document), "--@ note d\ncls()\n--@ title c\n");
}

TEST(WritingNotes, ALinkComesBackToTheViewAfterRenaming) {
  Session session(cart_from("k=9 --@ int 1..9\n::_::cls()srand()z=k%4\ncirc(z,k%4,5)flip()goto _"));
  Document& document = session.document();
  auto setup = document.setup();
  setup.values[0] = 7 << 16;
  setup.values[3] = 2 << 16;
  setup.seed = -3;
  setup.muted = {span_of(document.source(), "srand()")};
  setup.held = {{span_of(document.source(), "k%4", "circ"), 1 << 15}};
  document.set_setup(setup);
  document.set_painted({"z%2 + (k)"});
  session.update(0);
  session.player().seek({3, 1});
  const Looking looking{Overlay::age, Point{4, 5}};
  write_notes(document, "[Here](" + link_to_view(session, looking) + ").");
  rename_variable(document, span_of(document.source(), "k"), "size");
  rename_variable(document, span_of(document.source(), "z", "z="), "depth");
  name_number(document, 3, "radius", "");
  session.update(0);
  const Effect linked = session.effect();
  EXPECT_EQ(linked.painted.typed, "depth%2 + (size)");

  setup = document.outline().default_setup();
  setup.values[1] = 0;
  document.set_setup(setup);
  document.set_painted({});
  session.update(0);
  session.player().seek({1});
  const std::string target = parse_notes(document.outline().notes).at(0).at(0).target;
  EXPECT_THAT(target,
              HasSubstr("set=size:7&set=radius:2&seed=-3&mute=srand()&hold=size%254@2:0.5"));
  EXPECT_EQ(follow_link(session, kNoPresets, target), looking);
  EXPECT_EQ(session.effect().setup, linked.setup);
  EXPECT_EQ(session.effect().painted, linked.painted);
  EXPECT_EQ(session.effect().position, (Position{3, 1}));
}

TEST(WritingNotes, WrappingKeepsTheParagraphs) {
  std::string text = "one\ntwo three four\n\nfive six  seven\n";
  const auto paragraphs = paragraph_texts("one two three four\n\nfive six  seven");
  soft_wrap(text, text.size(), [](std::string_view line) { return line.size() <= 10; });
  EXPECT_EQ(text, "one two\nthree four\n\nfive six \nseven\n");
  EXPECT_EQ(paragraph_texts(text).size(), paragraphs.size());
}

}  // namespace
}  // namespace demoscope
