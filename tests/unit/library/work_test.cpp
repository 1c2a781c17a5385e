// Work belongs to its effect: it is in a file, or it is offered again.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <set>

#include "core/files.hpp"
#include "core/values.hpp"
#include "library/preset.hpp"
#include "library/recovery.hpp"
#include "pico8/language.hpp"
#include "scratch_folder.hpp"
#include "support.hpp"

namespace demoscope {
namespace {

namespace fs = std::filesystem;

/// One running copy of the program. Destroying it is a kill.
struct ProgramCopy {
  explicit ProgramCopy(const fs::path& state, Start wanted = {})
      : recovery(state), started(recovery.start(std::move(wanted))), session(*started.session) {}

  Document& document() { return session.document(); }
  std::string text() { return document().source().files[0].text; }
  void append(const std::string& more) {
    document().edit(0, text() + more);
    document().end_gesture();
    session.update(0);
  }
  void tweak(std::size_t literal, Raw value) {
    document().set_literal(literal, value);
    document().end_gesture();
    session.update(0);
  }
  void quit() { recovery.flush(session); }

  Recovery recovery;
  Started started;
  Session& session;
};

/// Tries each change's mark against an effect.
bool holds_change(const Effect& effect, int mark) {
  const Setup& setup = effect.setup;
  return effect.source().files[0].text.find(fmt::format("--{}\n", mark)) != std::string::npos ||
         setup.attachments.contains(std::to_string(mark)) ||
         std::find(setup.values.begin(), setup.values.end(), mark) != setup.values.end();
}

RC_GTEST_PROP(KeptWork, EveryChangeIsOnDiskOrOfferedAgain, ()) {
  const ScratchFolder folder;
  const fs::path state = folder.path() / "state";
  const WorkStore store(state / "work");
  const std::string cart = "t={1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20}\n";
  const std::array files{folder.write("a.lua", cart), folder.write("b.lua", cart)};
  const auto some_effect = [&] {
    const int choice = *rc::gen::element(0, 1, 2, 3);
    if (choice == 2) return open_paste(cart);
    return choice == 3 ? read_preset("p", write_preset(open_paste(cart)))
                       : open_file(files[choice]);
  };
  std::array<std::optional<ProgramCopy>, 2> copies;
  std::array<std::set<int>, 2> not_yet_kept;
  std::set<int> changes;

  constexpr int kSteps = 20;
  for (int step = 0; step < kSteps; ++step) {
    const std::size_t which = *rc::gen::element(0, 1);
    std::optional<ProgramCopy>& copy = copies[which];
    const int mark = 1000 + step;
    const auto kept = [&] { changes.merge(not_yet_kept[which]); };
    if (!copy) {
      const bool plain = fs::exists(state / "session.json") && *rc::gen::arbitrary<bool>();
      copy.emplace(state, plain ? Start{} : Start{some_effect()});
    }
    switch (*rc::gen::resize(100, rc::gen::inRange(0, 9))) {
      case 0:
      case 1:
        copy->append(fmt::format("--{}\n{}", mark, *rc::gen::element("", "", "broken(\n")));
        not_yet_kept[which].insert(mark);
        break;
      case 2:
        if (copy->document().setup().values.empty()) break;
        copy->tweak(step, mark);
        not_yet_kept[which].insert(mark);
        break;
      case 3: {
        Setup setup = copy->document().setup();
        setup.attachments[std::to_string(mark)] = {1};
        copy->document().set_setup(setup);
        not_yet_kept[which].insert(mark);
        break;
      }
      case 4:
        // A conflict is a question to the user, who here declines to replace anything.
        if (!copy->document().conflict()) (void)error_of([&] { copy->document().save(); });
        break;
      case 5: copy->session.open(some_effect()), kept(); break;
      case 6: copy->session.keep_work(/*leaving=*/false), kept(); break;
      case 7: copy->quit(), kept(), copy.reset(); break;
      default: copy.reset(), not_yet_kept[which].clear();
    }
  }

  std::vector<Effect> offered{open_file(files[0]), open_file(files[1])};
  for (const WorkVersion& version : store.list()) {
    offered.push_back(Session(version.file, store).effect());
  }
  for (const int mark : changes) {
    RC_LOG() << "looking for " << mark << '\n';
    RC_ASSERT(std::any_of(offered.begin(), offered.end(),
                          [&](const Effect& effect) { return holds_change(effect, mark); }));
  }
}

class KeptWorkOf : public testing::Test {
 protected:
  ProgramCopy& start(Start wanted = {}) { return copy.emplace(state, std::move(wanted)); }
  ProgramCopy& restart(Start wanted = {}) {
    copy->quit();
    return start(std::move(wanted));
  }

  ScratchFolder folder;
  fs::path state = folder.path() / "state";
  WorkStore store{state / "work"};
  fs::path file = folder.write("cart.lua", "circfill(1,2,3)\n");
  std::optional<ProgramCopy> copy;
};

TEST_F(KeptWorkOf, AFileComesBackWholeByAnyName) {
  start({open_file(file)}).tweak(2, 30);
  copy->document().set_pinned(1, true);
  copy->session.player().seek({9});
  copy->session.player().record(EventKind::buttons, 0, 1);
  copy->append("unfinished(");
  const Effect left = copy->session.effect();
  restart({open_built_in("moon")});
  EXPECT_THAT(copy->started.notices, ElementsAre(HasSubstr("unsaved edits to cart")));

  // Where there are no links, capitals make no other file.
  const bool linked = folder.link("link.lua", file);
  copy->session.open(open_file(folder.path() / "." / (linked ? "link.lua" : "CART.lua")));
  const Effect back = copy->session.effect();
  EXPECT_EQ(copy->text(), "circfill(1,2,3)\nunfinished(");
  EXPECT_TRUE(back.setup == left.setup);
  EXPECT_EQ(back.pins, left.pins);
  EXPECT_EQ(back.position, Position{9});
  EXPECT_THAT(copy->session.take_notices(),
              ElementsAre(HasSubstr("unsaved edits, tweaks, pins, recorded input")));
  EXPECT_EQ(folder.read("cart.lua"), "circfill(1,2,3)\n");
  if (!linked) GTEST_SKIP() << "its end needs POSIX permissions";
  EXPECT_EQ(fs::status(state).permissions(), fs::perms::owner_all);
}

TEST_F(KeptWorkOf, TweaksFollowAFileThatChangedAndEditsMeetAConflict) {
  start({open_file(file)}).tweak(2, 30);
  copy->quit();
  folder.write("cart.lua", "cls(4)\ncircfill(1,2,3)\n");
  EXPECT_THAT(start({open_file(file)}).document().setup().values,
              ElementsAre(4 << 16, 1 << 16, 2 << 16, 30));
  copy->append("--mine");
  copy->quit();
  folder.write("cart.lua", "--theirs\n");
  start({open_file(file)});
  EXPECT_THAT(error_of([&] { copy->document().save(); }), HasSubstr("changed by another program"));
}

TEST_F(KeptWorkOf, APresetOpensAsSavedAndOptionsWin) {
  start({open_file(file)}).tweak(0, 10);
  copy->tweak(1, 20);
  const fs::path preset = folder.write("p.json", write_preset(open_file(file)));
  restart({open_file(preset)});
  EXPECT_FALSE(has_work(copy->session.effect()));

  restart({open_file(file), [](Effect& effect) { effect.setup.values[0] = 11; }});
  EXPECT_THAT(copy->document().setup().values, ElementsAre(11, 20, 3 << 16));
  restart({open_file(file)});
  EXPECT_THAT(copy->document().setup().values, ElementsAre(10, 20, 3 << 16));
}

TEST_F(KeptWorkOf, DroppingItCanBeUndoneAndLasts) {
  start({open_built_in("moon")}).tweak(0, 5);
  restart().session.drop_work();
  copy->session.undo();
  EXPECT_EQ(restart({open_built_in("moon")}).document().setup().values[0], 5);
  copy->session.drop_work();
  EXPECT_FALSE(has_work(restart({open_built_in("moon")}).session.effect()));
  EXPECT_THAT(store.list(), IsEmpty());
}

TEST_F(KeptWorkOf, AnotherCopyIsOfferedButDoesNotComeBackOverASave) {
  ProgramCopy other(state, {open_file(file)});
  start({open_file(file)});
  other.append("--other");
  other.quit();
  copy->append("--saved");
  copy->document().save();
  restart({open_file(file)});
  EXPECT_EQ(copy->text(), "circfill(1,2,3)\n--saved");
  EXPECT_THAT(copy->session.take_notices(), ElementsAre(HasSubstr("Other unsaved edits")));
  copy->session.open_work(store.list().at(0).file);
  EXPECT_EQ(copy->text(), "circfill(1,2,3)\n--other");
}

TEST_F(KeptWorkOf, ASetupThatCannotRunStillOpens) {
  const fs::path source = folder.write("a.asm", "*=$1000\nl bne l\n .fill 1\n bne l\n");
  start({open_file(source)}).tweak(1, 500);
  ASSERT_TRUE(copy->session.problem());
  EXPECT_TRUE(restart({open_file(source)}).session.problem());
  copy->tweak(1, 2);
  EXPECT_EQ(copy->session.player().program(), copy->document().effect().program);
}

TEST_F(KeptWorkOf, AFullDiskIsHeldUntilThereIsRoom) {
  make_folder(state);
  folder.write("state/work", "a file where the folder should be");
  start({open_file(file)}).append("--held");
  copy->session.open(open_built_in("moon"));
  EXPECT_THROW(copy->quit(), Error);
  fs::remove(state / "work");
  EXPECT_EQ(restart({open_file(file)}).text(), "circfill(1,2,3)\n--held");
}

TEST_F(KeptWorkOf, EachNewCartAndPasteIsItsOwn) {
  start().session.open_new(pico8::language());
  copy->append("--first");
  copy->session.open_new(pico8::language());
  EXPECT_EQ(copy->document().effect().name, "untitled-2");
  EXPECT_FALSE(copy->document().modified());
  EXPECT_NE(open_paste("cls(1)").name, open_paste("cls(2)").name);
  EXPECT_EQ(open_paste("cls(1)\r\n").name, open_paste("cls(1)").name);
}

TEST_F(KeptWorkOf, TheFirstReleaseOpensWhole) {
  fs::copy(DEMOSCOPE_ROOT "/tests/fixtures/state1", state);
  const Effect last = start().session.effect();
  EXPECT_THAT(copy->started.problems, IsEmpty());
  EXPECT_EQ(last.name, "vertigo");
  EXPECT_EQ(last.position, Position{33});
  EXPECT_EQ(value_text(last.outline(), *last.outline().find("twist"), last.setup.values), "-2.375");
  EXPECT_THAT(copy->started.notices, ElementsAre(HasSubstr("unsaved edits to cart")));

  copy->session.open_work(store.list().at(1).file);
  EXPECT_EQ(copy->text(), "unfinished(circfill(1,2,3)\n");
  EXPECT_TRUE(copy->document().modified());
}

}  // namespace
}  // namespace demoscope
