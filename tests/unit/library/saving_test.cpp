// Opening and saving gives the same bytes, and an edit changes only what was edited.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/files.hpp"
#include "library/document.hpp"
#include "library/repairs.hpp"
#include "pico8/language.hpp"
#include "scratch_folder.hpp"
#include "support.hpp"

namespace demoscope {
namespace {

namespace fs = std::filesystem;
using Texts = std::vector<std::string>;

constexpr const char* kCartHead = "pico-8 cartridge // x\nversion 8\n__lua__\n";
constexpr const char* kCartTail =
    "__gfx__\n7a7A\n\n__label__\n12\n__sfx__\n0001\n__meta:mine__\nhi";

std::string code_of(const Effect& effect) { return effect.source().files[0].text; }

Picture picture_of(const Effect& effect) {
  return run_straight(effect.program, effect.setup, {2}).picture();
}

void insert_line(Document& document, std::size_t file, std::size_t at, const std::string& line) {
  document.edit(file, std::string(document.source().files[file].text).insert(at, line));
}

struct TextFormat {
  const char* name;
  std::string head;
  Texts lines;  ///< Any of them may follow any other.
  std::string tail;
};

const std::vector<TextFormat>& text_formats() {
  static const Texts kLua{
      "x=1",       "",          "\t?\"♥ É\"  ", "--[[\n```\n]]", "s='::Not a label::'",
      "y=\u00a02", "-- #pico8", "z=“a”",        "--\xe9"};
  const Texts plain{"", "\tnop ; caf\xe9", "  LDA #$0F  ", " ; ```"};
  const auto with = [&](const char* line) {
    Texts lines = plain;
    lines.emplace_back(line);
    return lines;
  };
  static const std::vector<TextFormat> kFormats{
      {"a.lua", "cls()\n", kLua, ""},
      {"a.txt", "cls()\n", kLua, "-- end"},
      {"a.p8", std::string(kCartHead) + "cls()\n", kLua, kCartTail},
      {"bare.p8", "cls()\n", kLua, ""},
      {"whole.lua", std::string(kCartHead) + "cls()\n", kLua, kCartTail},
      {"capitals.lua", "CLS()\n", {"?\"THE END\"", "", "X=1"}, ""},
      {"acme.a", "*=$1000\n", with(" !byte 1,2"), " rts"},
      {"tass.s", "*=$1000\n", with(" .text \"Hi\""), " rts\n"},
      {"studio.asm", "*=$1000\n", with(" byte 1,2"), " rts\n"}};
  return kFormats;
}

RC_GTEST_PROP(Saving, ChangesOnlyWhatWasEdited, (bool marked)) {
  const TextFormat format = *rc::gen::elementOf(text_formats());
  std::string text = format.head;
  for (const auto& line : *rc::gen::container<Texts>(rc::gen::elementOf(format.lines))) {
    text += line + '\n';
  }
  const Texts ends = *rc::gen::element(Texts{"\n"}, Texts{"\r\n"}, Texts{"\r"}, Texts{"\n", "\r\n"},
                                       Texts{"\r\n", "\r"});
  std::string saved = marked ? "\xef\xbb\xbf" : "";
  std::size_t after_head = 0;
  text += format.tail;
  for (std::size_t at = 0; at < text.size(); ++at) {
    saved += text[at] == '\n' ? *rc::gen::elementOf(ends) : text.substr(at, 1);
    if (at + 1 == format.head.size()) after_head = saved.size();
  }

  const ScratchFolder folder;
  const fs::path path = folder.write(format.name, saved);
  Document document(open_file(path));
  RC_ASSERT(!document.compile_error());
  const fs::path copy = fs::path("copy").replace_extension(path.extension());
  Document(document.effect()).save_as(folder.path() / copy);
  RC_ASSERT(folder.read(to_utf8(copy)) == saved);

  const std::string original = code_of(document.effect());
  insert_line(document, 0, original.find('\n') + 1, " NEW=1\n");
  document.save();
  const std::string added = " NEW=1" + document.source().files[0].style.line_end;
  RC_ASSERT(folder.read(format.name) == std::string(saved).insert(after_head, added));
  document.edit(0, original);
  document.save();
  RC_ASSERT(folder.read(format.name) == saved);
}

RC_GTEST_PROP(Saving, ABinaryCartKeepsAllButItsCode, (const std::vector<std::uint8_t>& noise)) {
  const std::string name = *rc::gen::element("a.p8.png", "a.p8.rom");
  const Language& language = pico8::language();
  Bytes image = noise;
  image.resize(0x8000);
  Source source = language.load("a.rom", image, no_files());
  source.files[0].text = "-- first title\ncls(1)";
  const std::string saved(as_text(language.save(source, name)));

  const ScratchFolder folder;
  Document document(open_file(folder.write(name, saved)));
  const Source before = document.source();
  document.save_as(folder.path() / ("copy-" + name));
  RC_ASSERT(folder.read("copy-" + name) == saved);
  document.edit(0, "-- another title\ncls(2)");
  document.save();
  const Effect again = open_file(document.effect().path);
  RC_ASSERT(code_of(again) == code_of(document.effect()));
  RC_ASSERT(again.source().data == before.data);
}

class SavingFiles : public testing::Test {
 protected:
  ScratchFolder folder;
};

TEST_F(SavingFiles, AnIncludedCartKeepsItsOtherSections) {
  const std::string main = std::string(kCartHead) + "#include Sub\\Lib.p8\nring()\n";
  make_folder(folder.path() / "sub");
  folder.write("sub/lib.p8", std::string(kCartHead) + "function ring()end\n" + kCartTail);
  Document document(open_file(folder.write("main.p8", main)));
  insert_line(document, 1, 0, "--");
  document.save();
  EXPECT_EQ(folder.read("sub/lib.p8"),
            std::string(kCartHead) + "--function ring()end\n" + kCartTail);
  EXPECT_EQ(folder.read("main.p8"), main);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST_F(SavingFiles, EditsToAnIncludeLastWhileItComesAndGoes) {
  folder.write("lib.lua", "r=1\n");
  Document document(open_file(folder.write("main.lua", "cls()\n")));
  document.edit(0, "#include lib.lua\n");
  document.edit(1, "r=2\n");
  document.edit(0, "cls()\n");
  EXPECT_TRUE(document.modified());
  document.edit(0, "#include lib.lua\n");
  EXPECT_EQ(document.source().files[1].text, "r=2\n");
  document.edit(0, "cls()\n");
  document.save();
  EXPECT_EQ(folder.read("lib.lua"), "r=2\n");
  EXPECT_FALSE(document.modified());
}

TEST_F(SavingFiles, ReplacingAnOutsideChangeKeepsItsSprites) {
  Document document(open_file(folder.write("a.p8", std::string(kCartHead) + "spr()\n")));
  document.edit(0, "cls()spr(0)\n");
  folder.write("a.p8", std::string(kCartHead) + "spr()\n__gfx__\n77\n");
  EXPECT_THROW(document.save(), Error);
  document.save();
  EXPECT_EQ(folder.read("a.p8"), std::string(kCartHead) + "cls()spr(0)\n__gfx__\n77\n");
  EXPECT_EQ(picture_of(document.effect()).pixels[0], 7);
}

TEST_F(SavingFiles, RefusesWhatWouldLoseSomething) {
  folder.write("lib.lua", "r=1\n");
  Document document(
      open_file(folder.write("a.p8", std::string(kCartHead) + "#include lib.lua\n" + kCartTail)));
  EXPECT_THAT(error_of([&] { document.save_as(folder.path() / "b.lua"); }), HasSubstr("sprites"));
  EXPECT_THAT(error_of([&] { document.save_as(folder.path() / "lib.lua"); }), HasSubstr("damage"));

  Document address(open_file(folder.write("a.txt", "https://www.pico-8-edu.com/?c=PzE=&g=R4C\n")));
  address.edit(0, "?2");
  EXPECT_THAT(error_of([&] { address.save(); }), HasSubstr("web address"));
}

TEST_F(SavingFiles, AShortRomIsPaddedAndATinyOneIsCodeAlone) {
  Document tiny(open_file(folder.write("tiny.p8.rom", "cls(3)")));
  EXPECT_EQ(code_of(tiny.effect()), "cls(3)");
  tiny.edit(0, "cls(4)");
  tiny.save();
  EXPECT_LT(folder.read("tiny.p8.rom").size(), 32U);
  EXPECT_EQ(code_of(open_file(folder.path() / "tiny.p8.rom")), "cls(4)");

  const Effect cut = open_file(folder.write("cut.p8.rom", std::string(0x4300, '\x11') + "spr(0)"));
  EXPECT_EQ(code_of(cut), "spr(0)");
  EXPECT_EQ(picture_of(cut).pixels[0], 1);
}

TEST_F(SavingFiles, RepairsReachTheFileOnlyWhenAgreed) {
  const std::string saved = "Look:\r\n```lua\r\ncls(1)\r\n```\r\nNice?";
  Document document(open_file(folder.write("a.lua", saved)));
  EXPECT_EQ(code_of(document.effect()), "\n\ncls(1)\n");
  EXPECT_THAT(reading_notices(document.effect()), ElementsAre(HasSubstr("Markdown fence")));
  document.save();
  document.edit(0, "cls(2)\n");
  EXPECT_THAT(error_of([&] { document.save(); }), HasSubstr("repaired"));
  EXPECT_EQ(folder.read("a.lua"), saved);
  document.save(/*with_repairs=*/true);
  EXPECT_EQ(folder.read("a.lua"), "cls(2)\r\n");
}

TEST(Repairs, MendWhatPostingDid) {
  for (const auto& [pasted, code] : std::vector<std::pair<std::string, std::string>>{
           {"cls()goto _ ::_:: #pico8 #tweetcart", "cls()goto _ ::_::\n"},
           {"n= #t #pico-8\n#ドット @me https://t.co/x\n", "n= #t\n"},
           {"#pico8 #tweetjam\ncls()", "\ncls()"},
           {"::Crescent moon::?'::Crescent moon::'\ngoto Crescent moon -- goto Crescent moon\n",
            "::Crescent_moon::?'::Crescent moon::'\ngoto Crescent_moon -- goto Crescent moon\n"},
           {"x=1\u00a0?“a\u00a0‘b’”,‘c’ --\u00a0“", "x=1 ?\"a\u00a0‘b’\",'c' --\u00a0“"},
           {"Mine:\n```\ns=[[\n```\n]]\n```\nNice?", "\n\ns=[[\n```\n]]\n"},
           {"```\npico-8 cartridge\n__lua__\nx=1\n__gfx__\n12\n```", "x=1\n"},
           {"```asm\nfall lda $2627\n rts\n```", "\nfall lda $2627\n rts\n"}}) {
    const Effect effect = open_paste(pasted);
    EXPECT_FALSE(effect.draft) << pasted;
    EXPECT_EQ(code_of(effect), code);
    EXPECT_EQ(reading_notices(effect).size(), 1U) << pasted;
  }
}

TEST(Repairs, LeaveAloneWhatCompiles) {
  for (const std::string code : {"--[[\n```\nr=1\n```\n]]r=2", "n=1+ #t", "cls() -- #pico8",
                                 "::a::b()::c::", "X=1?'THE END'", "END=1 cls(END)"}) {
    const Effect effect = open_paste(code);
    EXPECT_EQ(code_of(effect), code);
    EXPECT_THAT(reading_notices(effect), IsEmpty()) << code;
  }
}

TEST_F(SavingFiles, CapitalsRunAsLowerCaseAndStayAsTyped) {
  const std::string code = "-- a note\n::_::CLS(1)PRINT(\"HI\\N\",9,9,7)FLIP()GOTO _";
  const Effect capitals = open_paste(code);
  EXPECT_EQ(code_of(capitals), code);
  EXPECT_TRUE(picture_of(capitals) == picture_of(open_paste(lower_case(code))));
  EXPECT_THAT(reading_notices(capitals), ElementsAre(HasSubstr("as if in lower case")));
  EXPECT_EQ(open_paste("FALL LDA $2627\n BNE END\nEND RTS\n").language().traits().name, "c64");

  // An include of constants has no small letter either, but its names mean what they say.
  folder.write("sizes.lua", "T=3 MAX=5");
  const Effect included = open_file(folder.write("a.lua", "#include sizes.lua\ncls(MAX)"));
  EXPECT_EQ(picture_of(included).pixels[0], 5);
}

TEST_F(SavingFiles, EveryFileOfTheCorpusStaysTheSame) {
  const char* corpus = std::getenv("DEMOSCOPE_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "DEMOSCOPE_CORPUS does not name a folder of sources";
  int files = 0;
  int edited = 0;
  for (const auto& entry : fs::recursive_directory_iterator(corpus)) {
    std::optional<Effect> effect;
    const std::string extension = lower_case(entry.path().extension().string());
    if (extension.empty() || extension == ".json" || extension == ".prg") continue;
    if (!error_of([&] { effect = open_file(entry.path()); }).empty()) continue;
    SCOPED_TRACE(entry.path().string());
    const Bytes original = read_file(entry.path());
    effect->path = folder.write(entry.path().filename().string(), as_text(original));
    effect->baseline = reopen(*effect).baseline;
    Document document(*effect);
    document.save();
    EXPECT_TRUE(read_file(effect->path) == original);
    ++files;

    // Saving writes nothing when there is no edit, so make one and take it back.
    if (!effect->baseline->repairs.empty() || extension == ".png" || extension == ".rom") continue;
    for (const std::string& text : {" \n" + code_of(*effect), code_of(*effect)}) {
      document.edit(0, text);
      document.save();
    }
    EXPECT_TRUE(read_file(effect->path) == original);
    ++edited;
  }
  EXPECT_GT(edited, 0);
  fmt::print("{} files were saved, and {} of them edited and saved too\n", files, edited);
}

}  // namespace
}  // namespace demoscope
