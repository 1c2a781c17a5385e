// What is typed is compiled by a job, and all that follows acts as if it had been done at once.
#include <fmt/core.h>

#include <random>

#include "both_modes.hpp"
#include "core/files.hpp"
#include "library/recovery.hpp"
#include "library/shown_lines.hpp"
#include "scratch_folder.hpp"
#include "unit/library/support.hpp"

namespace demoscope {
namespace {

/// It takes longer to assemble than anything is waited for.
const std::string kSlowScript = R"(BasicUpstart2(start)
.const PAPER = 3 //@ int 0..15
.var sum = 0
.for (var i = 0; i < 4000; i++) .eval sum += sin(i)
start:  lda #PAPER
        sta $d021
        lda #7
        sta $d020
        jmp start
)";

void catch_up(Session& session) {
  poll_for([&] {
    session.update(0);
    return !session.behind() && !session.player().settling();
  });
}

const std::string& text_of(Session& session) { return session.document().source().files[0].text; }

std::string with_replaced(std::string text, std::string_view old, std::string_view fresh) {
  return text.replace(text.find(old), old.size(), fresh);
}

class Typing : public InBothModes {
 protected:
  Typing() {
    write_file(file_, as_bytes(kSlowScript));
    session_ = std::make_unique<Session>(open_file(file_));
    session_->never_block();
  }
  Document& document() { return session_->document(); }

  ScratchFolder folder_;
  std::filesystem::path file_ = folder_.path() / "slow.asm";
  std::unique_ptr<Session> session_;
};
RUN_IN_BOTH_MODES(Typing);

TEST_P(Typing, KeysTweaksAndUndoEndAsIfEachWasCompiledAtOnce) {
  Session direct(open_file(file_));
  std::mt19937 random(5);
  for (int turn = 0; turn < 36; ++turn) {
    const int action = int(random() % 7);
    const Raw value = Raw(random() % 16);
    std::string text = text_of(direct);
    if (action < 2) text.insert(text.find("start:"), fmt::format(".byte {}\n", turn));
    if (action == 2) text.ends_with('(') ? text.pop_back() : text.push_back('(');
    for (Session* each : {&direct, session_.get()}) {
      Document& changed = each->document();
      if (action <= 2) each == &direct ? changed.edit(0, text) : changed.type(0, text);
      if (action == 3) changed.set_parameter(*changed.outline().find("PAPER"), {&value, 1});
      if (action == 4) changed.end_gesture();
      if (action == 5) each->undo();
      if (action == 6) each->redo();
      each->update(0);
    }
    ASSERT_EQ(text_of(*session_), text_of(direct));
    // An error is never that of an earlier text.
    if (const auto problem = session_->problem()) {
      ASSERT_EQ(problem->text(), direct.problem().value().text());
    }
    if (turn % 9 != 8) continue;
    catch_up(*session_);
    ASSERT_EQ(session_->problem().has_value(), direct.problem().has_value());
    if (direct.problem()) continue;
    settle(direct.player());
    EXPECT_TRUE(session_->player().program()->source() == document().source());
    EXPECT_TRUE(session_->player().setup() == direct.player().setup());
    EXPECT_TRUE(session_->player().picture() == direct.player().picture());
  }
}

TEST_P(Typing, WhatTakesTheEffectStraightAfterAKeyHasTheTextAsTyped) {
  const std::size_t border = document().outline().parameters.back().first_literal;
  const auto type_above = [&] { document().type(0, ".const ONE = 1\n" + text_of(*session_)); };
  document().type(0, kSlowScript + "oops(");
  document().type(0, kSlowScript + "rts\n");
  document().set_pinned(border, true);
  type_above();
  const Effect effect = session_->effect();
  EXPECT_FALSE(effect.draft);
  EXPECT_EQ(effect.program->source().files[0].text, ".const ONE = 1\n" + kSlowScript + "rts\n");
  EXPECT_THAT(effect.pins, ElementsAre(border + 1));

  document().type(0, kSlowScript + "nop\n");
  document().save();
  EXPECT_EQ(as_text(read_file(file_)), kSlowScript + "nop\n");
  EXPECT_FALSE(document().modified());
}

TEST_P(Typing, AnotherEffectGetsNothingOfWhatWasOnItsWay) {
  const std::string typed = with_replaced(kSlowScript, "#7", "#2");
  document().type(0, typed);
  session_->open(open_built_in("moon"));
  catch_up(*session_);
  EXPECT_TRUE(session_->player().program()->source() == open_built_in("moon").source());

  session_->undo();
  catch_up(*session_);
  EXPECT_EQ(session_->player().program()->source().files[0].text, typed);
}

TEST_P(Typing, BreakpointsAndLineNumbersFollowTheirCode) {
  const ProgramPtr before = session_->player().program();
  const auto begin = std::uint32_t(kSlowScript.find("        lda #7"));
  const SourceSpan line{0, begin, begin + 14};
  session_->player().set_breakpoints({LineBreak{line}});
  ShownLines lines;
  for (const char* label : {"8", "9", "10"}) {
    document().type(0, "\n" + text_of(*session_));
    lines.follow(document(), /*tidy=*/false);
    EXPECT_EQ(lines.label(before, line), label);
  }
  catch_up(*session_);
  lines.follow(document(), /*tidy=*/false);
  EXPECT_EQ(lines.label(before, line), "10");
  EXPECT_EQ(lines.label(std::get<LineBreak>(session_->player().breakpoints().at(0)).line), "10");
}

TEST_P(Typing, ATweakThatCannotRunSaysSoAndLeavesTheOldRun) {
  document().edit(0, kSlowScript + ".if (PAPER > 9) .error \"too pale\"\n");
  catch_up(*session_);
  const demoscope::Setup running = session_->player().setup();
  const std::size_t paper = document().outline().find("PAPER")->first_literal;
  document().set_literal(paper, 15);
  catch_up(*session_);
  EXPECT_THAT(session_->problem().value().message, HasSubstr("too pale"));
  EXPECT_TRUE(session_->player().setup() == running);
  document().set_literal(paper, 2);
  catch_up(*session_);
  EXPECT_FALSE(session_->problem());
}

TEST_P(Typing, KeysThatWereKeptUncompiledComeBackAndRun) {
  const std::string typed = with_replaced(kSlowScript, "#7", "#2");
  for (const bool quits : {true, false}) {
    Recovery recovery(folder_.path() / (quits ? "quit" : "killed"));
    const auto first = recovery.start({open_file(file_)}).session;
    first->document().type(0, typed);
    if (quits) {
      recovery.flush(*first);
    } else {
      std::filesystem::path version;
      first->start_keeping_work([&](const KeptEffect& kept) { version = kept.work; });
      poll_for([&] { return !first->keeping_work(); });
      EXPECT_EQ(first->work().file, version);
    }
    const auto second = recovery.start({open_file(file_)}).session;
    EXPECT_EQ(second->player().program()->source().files[0].text, typed);
    EXPECT_TRUE(second->document().compiled());
    EXPECT_EQ(second->work_store()->list().size(), 1);
  }
}

TEST_P(Typing, WorkThatAJobCouldNotKeepIsReportedAndKeptLater) {
  write_file(folder_.path() / "work", {});
  Session session(open_built_in("moon"), WorkStore(folder_.path() / "work"));
  session.document().type(0, text_of(session) + "\n");
  session.start_keeping_work([](const KeptEffect&) { FAIL(); });
  EXPECT_THAT(error_of([&] { poll_for([&] { return !session.keeping_work(); }); }),
              HasSubstr("work"));
  std::filesystem::remove(folder_.path() / "work");
  session.keep_work(/*leaving=*/false);
  EXPECT_EQ(session.work_store()->list().size(), 1);
}

TEST(ATweakInTwoParts, TakesInWhatWasPlayedAndPressedMeanwhile) {
  Effect effect =
      open_paste("ink=8 --@ int 1..15\n::_::pset(rnd(128),rnd(128),ink+btn())flip()goto _");
  Player player(effect.program, effect.setup, {5});
  settle(player);
  player.record(EventKind::buttons, 0, 1);
  effect.setup.values[0] = 3 << 16;
  const auto start = player.plan_tweak(effect.program, effect.setup);
  for (const int frame : {3, 9}) {
    player.seek({frame});
    player.record(EventKind::buttons, 0, frame);
  }
  player.seek({12});
  effect.setup.events = player.setup().events;
  player.finish_tweak(start());
  settle(player);
  EXPECT_TRUE(player.setup() == effect.setup);
  EXPECT_TRUE(state_of(player.machine()) ==
              state_of(run_straight(effect.program, effect.setup, {12}).machine()));
}

}  // namespace
}  // namespace demoscope
