#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <png.h>

#include "kicking.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

std::string sid_file() {
  std::string file = "PSID\0\2\0\x7c\0\0\x10\x01\x10\x02\0\3\0\2\0\0\0\0Tune"s;
  file.resize(0x7c);
  return file + "\0\x10\xea\x60\x60"s;
}

/// One row, with each colour two pixels wide.
std::string png_file(std::initializer_list<std::uint32_t> colours) {
  Bytes pixels;
  for (const std::uint32_t colour : colours) {
    for (const int shift : {16, 8, 0, 16, 8, 0}) pixels.push_back(std::uint8_t(colour >> shift));
  }
  png_image image{.version = PNG_IMAGE_VERSION, .width = 8, .height = 1, .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = 1000;
  std::string file(size, '\0');
  png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, nullptr);
  return file.substr(0, size);
}

TEST(KickFiles, AreImportedOnceAndFromBesideTheirImporter) {
  const Files files{{"lib/a.asm", "#importonce\n.filenamespace a\n#import \"b.asm\"\nx: .byte 1"},
                    {"lib/b.asm", ".import binary \"c.bin\""},
                    {"lib/c.bin", "\7"},
                    {"old.asm", ".importonce\n.byte 2"}};
  EXPECT_EQ(kicked("#import \"lib/a.asm\"\n#import \"lib/a.asm\"\nx: .word a.x, x", files),
            "2000:070101200220");
  EXPECT_EQ(kicked(".import source \"old.asm\"\n.import source \"old.asm\"", files), "2000:02");
  EXPECT_EQ(kicked("#importif A \"none\"\n#importif !A \"old.asm\"", files), "2000:02");
}

TEST(KickFiles, AreNamedAlikeInLatin1AndUtf8) {
  const Files files{{"grün é.asm", ".byte 2"}};
  EXPECT_EQ(kicked("#import \"grün é.asm\"", files), "2000:02");
  EXPECT_EQ(kicked("#import \"gr\xfcn \xe9.asm\"", files), "2000:02");
}

TEST(KickFiles, CannotHaveAZeroByteInTheirNames) {
  EXPECT_THAT([] { read_kick(R"(#import @"\$00a")"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("zero byte")));
}

TEST(KickFiles, HaveTheirNamesInTheOutermostScope) {
  const Files files{{"a.asm", "a: nop\n.macro m() { rts }"}, {"b.asm", "jmp b"}};
  EXPECT_EQ(kicked("main: {\n#import \"a.asm\"\na: jmp a }\njmp a\nm()", files),
            "2000:ea4c01204c002060");
  EXPECT_THAT(kicked("{ b: nop\n#import \"b.asm\"\n}", files),
              HasSubstr("'b' is not defined here"));
}

TEST(KickFiles, GiveTheirBytes) {
  const Files files{{"1.bin", "\1\2\3\xff\5\6\7"}, {"t.txt", "aB"}};
  EXPECT_EQ(kicked(R"(.import binary "1.bin", 5; .import c64 "1.bin", 1, 2; .import text "t.txt")",
                   files),
            "2000:0607ff050142");
  EXPECT_EQ(kicked(R"(.var f = LoadBinary("" + 1 + ".bin", "C64FILE, B=3, A=1")
                      .byte f.getSize(), f.getASize(), f.getBSize(), f.getB()
                      .word f.getA(0), f.ugetA(0), f.get(0))",
                   files),
            "2000:05020206ffffff000300");
  EXPECT_EQ(kicked(R"(.import binary "1.bin", 5, 3)", files),
            "main.asm:1:16: 1.bin has 7 bytes, and this asks for some outside it (read as "
            "KickAssembler)");
  EXPECT_EQ(kicked(R"(.if (false) .import binary "none"; nop)"), "2000:ea");
  EXPECT_EQ(kicked(R"(.import binary "none")"),
            "main.asm:1:16: none: is missing; the setting 'include' gives other folders to look in "
            "(read as KickAssembler)");
}

TEST(KickFiles, MayBeTunes) {
  const Files files{{"a.sid", sid_file()}, {"cut.sid", sid_file().substr(0, 0x7c)}};
  EXPECT_EQ(kicked(R"(.var t = LoadSid("a.sid"); *=t.location; .fill t.size, t.getData(i)
                      .word t.init, t.play; .byte t.songs, t.startSong; .text t.name)",
                   files),
            "1000:ea606001100210030254150e05");
  EXPECT_EQ(kicked(R"(.file [name="a.prg", sidFiles="a.sid"])", files), "1000:ea6060");
  EXPECT_THAT(kicked(R"(.var t = LoadSid("cut.sid"))", files), HasSubstr("ends before its music"));
}

TEST(KickFiles, MayBePictures) {
  // Eight pixels in a row: white and black by turns, each written as a code of its own.
  const std::string gif =
      "GIF89a\x08\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x08\0\1\0\0\7\x0a\x80\1\0\1\0\1\0\1\0\x81\0;"s;
  const Files files{{"a.png", png_file({0x808080, 0, 0xffffff, 0x404040})},
                    {"a.gif", gif},
                    {"cut.gif", gif.substr(0, 33)},
                    {"a.jpg", "\xff\xd8"}};
  EXPECT_EQ(kicked(R"(.var p = LoadPicture("a.png")
                      .byte p.width, p.getMulticolorByte(0, 0), p.getPixel(7, 0)
                      .byte LoadPicture("a.png", List().add(0, $ffffff)).getSinglecolorByte(0, 0)
                      .byte LoadPicture("a.gif").getSinglecolorByte(0, 0))",
                   files),
            "2000:084b400caa");
  EXPECT_THAT(kicked(R"(.eval LoadPicture("cut.gif"))", files), HasSubstr("not a whole GIF"));
  EXPECT_THAT(kicked(R"(.eval LoadPicture("a.jpg"))", files), HasSubstr("not a PNG or a GIF"));
}

TEST(KickFiles, ThatWouldBeWrittenGiveTheProgram) {
  const std::string segments = R"(
      .segment Data [start=$3000]; .byte 1
      .segment Code [start=$80d]; rts
      .var log = createFile("log.txt"); .eval log.writeln("x"))";
  EXPECT_EQ(kicked(R"(.file [name="d.prg", segments="Data"]
                      .disk [filename="d.d64"] {
                        [name="A", segments="Code", modify="BasicUpstart", _start=$80d] })" +
                   segments),
            "0801:0b080a009e3230363100000060");
  EXPECT_EQ(kicked(R"(.segment Only [outPrg="a.prg", start=$c000]; nop)"), "c000:ea");
}

}  // namespace
}  // namespace demoscope::c64::assembler_tests
