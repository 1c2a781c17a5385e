// Each expected value is what KickAssembler 5.24 writes for that source.
#include <gtest/gtest.h>

#include "kicking.hpp"

namespace demoscope::c64::assembler_tests {
namespace {

TEST(KickInstructions, TakeEveryForm) {
  EXPECT_EQ(kicked(R"(lda #1; lda 2; lda 3,x; ldx 4,Y; lda 5,y; lda $600; lda (7,x); lda (8),y
      jmp ($900); asl)"),
            "2000:a901a502b503b604b90500ad0006a107b1086c00090a");
  EXPECT_EQ(kicked("lda (1+2)*2,x; lda ($10),x; jmp [$1234]; lda -1; lda $12345"),
            "2000:b506b5104c3412a5ffad4523");
  EXPECT_EQ(kicked("lda.abs 1; lda.zp $1234; lda.a 1,x; lda.zx 3; lda.im 4"),
            "2000:ad0100a534bd0100b503a904");
  EXPECT_EQ(kicked("lax #1; axs #2; anc2 #3; sbc2 #4; nop $12; dcp (5),y"),
            "2000:ab01cb022b03eb040412d305");
  EXPECT_EQ(kicked("lda #300; lda #-1.5; a: bne a; beq *+4"), "2000:a92ca9ffd0fef002");
  EXPECT_EQ(kicked("lda one:#1; sta two:$1234,x; .word one, two"), "2000:a9019d341201200320");
  EXPECT_EQ(kicked("inc: nop; sec: lsr sec; jmp inc"), "2000:ea4e01204c0020");
}

TEST(KickInstructions, MayLeadToALabelCalledElse) {
  EXPECT_EQ(kicked("bcs else\nnop\nelse: rts"), "2000:b001ea60");
}

TEST(KickFunctions, NeedNoBracesRoundAReturn) {
  EXPECT_EQ(kicked(".function f(a) .return a*2\n.byte f(2)"), "2000:04");
}

TEST(KickInstructions, AreWideIfTheAddressComesLater) {
  EXPECT_EQ(kicked("lda later; .label later=5; lda later"), "2000:ad0500a505");
  EXPECT_EQ(kicked(".const copy=later; lda copy; *=$10 virtual; later: .byte 0"), "2000:ad1000");
  EXPECT_EQ(kicked(R"(lda one+1; lda all.two; *=$10 virtual; .zp { one: .byte 0 }
      all: { .zp { two: .byte 0 } })"),
            "2000:a511a511");
  EXPECT_EQ(kicked("a: { .label b=2 }; lda a.b; lda c.d; c: { .label d=2 }"), "2000:a502ad0200");
}

TEST(KickExpressions, HaveTheirOwnPrecedence) {
  EXPECT_EQ(kicked(".byte <$1234+1, >$12ff+1, >$1234*2, 1+>$1234+256, >$1234|1"),
            "2000:3513241412");
  EXPECT_EQ(kicked(".byte 1|2&4, 1<<2+1, 6&3<<1, 3^1&2, ~1&3, -1>>1, [2+5]*2, 7/2*2"),
            "2000:0108060302ff0e07");
  EXPECT_EQ(kicked(".byte 1<2 && !false ? 1 : 2, true || false && false ? 3 : 4"), "2000:0103");
  EXPECT_EQ(kicked(".var n=1; .byte n++, n--, n+=5, n*=2, n/=4, n-=1, n=9"), "2000:0102060c030209");
}

TEST(KickExpressions, HaveJavasLibrary) {
  EXPECT_EQ(kicked(".byte round(2.5), round(-2.5), floor(-0.5), ceil(0.1), mod(-7,3), abs(-4), "
                   "signum(-9), pow(2,5)"),
            "2000:03feff01ff04ff20");
  EXPECT_EQ(kicked(R"(.fill 8, 127.5+127.5*sin(toRadians(i*45))
      .byte max(1,2), min(1,2), sqrt(81), toDegrees(PI))"),
            "2000:7fd9ffd97f250025020109b4");
  EXPECT_EQ(
      kicked(".byte LIGHT_BLUE, DARK_GREY, RTS, LDA_IMM, STA_IZPY, ASL, asmCommandSize(JMP_IND)"),
      "2000:0e0b60a9910a03");
  EXPECT_EQ(kicked(".const RED=5; .byte RED, sin(1); .function sin(x) { .return 9 }"), "2000:0509");
}

TEST(KickData, IsWrittenInEveryWidth) {
  EXPECT_EQ(kicked(".byte 300, -200, 255.9; .word 70000, -1; .dword $87654321; .by 1; .wo 2"),
            "2000:2c38ff7011ffff21436587010200");
  EXPECT_EQ(kicked(".fill 2.7, i; .fill 2, [i, 9]; .fillword 2, i*$102; .word *, *"),
            "2000:000100090109000002010a200a20");
  EXPECT_EQ(kicked("table: .lohifill 2, $102*i+1; .word table.lo, table.hi"),
            "2000:0103000100200220");
  EXPECT_EQ(kicked("*=$1001; .align 4; nop; .pseudopc $c001 { a: .align 2; jmp * }; jmp a"),
            "1001:000000ea004c02c04c01c0");
  EXPECT_EQ(kicked(R"(*=$1000 "Code"; nop; .pc=$1000 "Spare" virtual; a: .fill 2,0; *=$1002
      .word a, *)"),
            "1000:ea0000100210");
}

TEST(KickText, FollowsTheEncoding) {
  EXPECT_EQ(kicked(R"(.text "az@AZ[]^_\ 1£↑←"; .byte 'a', 'b'+1, ''')"),
            "2000:011a00415a1b1d5e5f5c20311c1e1f010327");
  EXPECT_EQ(kicked(R"(.encoding "screencode_upper"; .text "AZa@"; .encoding "petscii_mixed"
      .text "aA[")"),
            "2000:011a610041c15b");
  EXPECT_EQ(kicked(R"(.encoding "petscii_upper"; .text @"A\n\r\$01\"\\"; .encoding "ascii"
      .text @"a\n")"),
            "2000:418d0d01225c610a");
  EXPECT_EQ(kicked(R"(.encoding "ascii"
      .text ""+1+" "+1.5+" "+0.0001+" "+$80000000+true+List().add(1,"a"))"),
            "2000:3120312e3520312e30452d3420322e3134373438333634384539747275655b312c615d");
  EXPECT_EQ(
      kicked(".text toHexString(171,3)+toIntString(-2.7,3)+toBinaryString(5)+toOctalString(8)"),
      "2000:300102202d323130313130");
  EXPECT_EQ(kicked(R"(.var s="Hello"; .text s.substring(1,3).toUpperCase()
      .byte s.size(), s.charAt(1), "ff".asNumber(16))"),
            "2000:454c0505ff");
}

TEST(KickCollections, HoldValues) {
  EXPECT_EQ(kicked(R"(.var l=List().add(3,1,2).sort()
      .eval l.addAll(l).remove(0).reverse().set(0,9); .fill l.size(), l.get(i))"),
            "2000:0902010302");
  EXPECT_EQ(kicked(R"(.var l=List(2); .eval l.set(0,*+2); .word l.get(0)
      .byte l.get(1)==null ? 1 : 0)"),
            "2000:022001");
  EXPECT_EQ(kicked(R"(.var t=Hashtable().put("b",1,"a",2,"zz",3,1,4)
      .fill 4, t.get(t.keys().get(i)); .byte t.containsKey("1") ? 1 : 0)"),
            "2000:0302040101");
  EXPECT_EQ(kicked(R"(.struct Point {x,y}; .var p=Point(1,2); .eval p.x+=2; .eval p.set("y",7)
      .byte p.x, p.get(1), p.getNoOfFields())"),
            "2000:030702");
  EXPECT_EQ(kicked(".enum {a, b=5, c}; .byte a, b, c"), "2000:000501");
  EXPECT_EQ(kicked(R"(.define l { .var l=List(); .for (var i=0; i<3; i++) .eval l.add(i*i) }
      .fill 3, l.get(i))"),
            "2000:000104");
  EXPECT_EQ(kicked(R"(.var v=Vector(1,2,3).X(Vector(3,1,1))*2+Vector(1,1,1); .fill 3, v.get(i)
      .byte v*Vector(1,1,0))"),
            "2000:ff11f710");
  EXPECT_EQ(
      kicked(
          R"(.var m=PerspectiveMatrix(200)*MoveMatrix(1,2,300)*RotationMatrix(1,2,3)*ScaleMatrix(9,8,7)
      .fill 3, (m*Vector(4,5,6)).get(i))"),
      "2000:e51000");
}

TEST(KickControl, ChoosesAndRepeats) {
  EXPECT_EQ(kicked(R"(.for (var i=0, var sum=0; i<4; i++, sum+=i) .if (i==2) nop
      else .byte sum)"),
            "2000:0001ea06");
  EXPECT_EQ(kicked(".var n=3; .while (n>0) { .byte n; .eval n-- }"), "2000:030201");
  EXPECT_EQ(kicked(R"(.byte f(5), f(); .function f(n) { .if (n<2) .return 1
      .return n*f(n-1) }; .function f() { .return 7 })"),
            "2000:7807");
  EXPECT_EQ(kicked(R"(.function first(n) { .for (var i=0; true; i++) .if (i*i>n) .return i }
      .byte first(50))"),
            "2000:08");
  EXPECT_EQ(kicked(R"(down(2); .macro down(n) { .if (n>0) { :down(n-1) }
      here: .byte n, <here })"),
            "2000:000001020204");
  EXPECT_EQ(kicked(R"(.errorif later<0, "never"; .print "x"+later; .break; .watch later
      later: nop)"),
            "2000:ea");
}

TEST(KickPseudocommands, TakeOperands) {
  EXPECT_EQ(kicked(R"(.pseudocommand mov from:to { lda from; sta to }; mov #1 : z
      mov (2),y : 3,x; .label z=4)"),
            "2000:a9018d0400b1029503");
  EXPECT_EQ(kicked(R"(.pseudocommand types a:b { .byte a.getType(), b.getType() }; types : 3
      types; types (1),y : 1,y)"),
            "2000:00ff000006fd");
  EXPECT_EQ(kicked(R"(.function up(a) { .return CmdArgument(a.getType(), a.getValue()+1) }
      .pseudocommand adc a { adc up(a) }; :adc z,x; z:)"),
            "2000:7d0420");
  EXPECT_EQ(kicked(".pseudocommand bge to { bcs to }; bge !+; nop; !:"), "2000:b001ea");
}

TEST(KickScopes, AreLexical) {
  EXPECT_EQ(kicked(".const c=3; .macro m() { lda #c }; { .const c=4; m(); lda #c; lda #@c }"),
            "2000:a903a904a903");
  EXPECT_EQ(kicked(".label a=3; { lda a; a: nop; @b: }; jmp b"), "2000:ad0320ea4c0420");
  EXPECT_EQ(kicked(R"(.namespace vic { .label border=$d020; .macro @flash() { inc border } }
      flash(); .namespace vic { dec border }; sta vic.border)"),
            "2000:ee20d0ce20d08d20d0");
  EXPECT_EQ(kicked(R"(.word one.in, two.in, turns[1].in, branch.in; one: { nop; in: }
      two: m(); turns: .for (var i=0; i<2; i++) { nop; in: }
      branch: .if (false) { in: } else { nop; in: }; .macro m() { nop; in: })"),
            "2000:09200a200c200d20eaeaeaeaea");
  EXPECT_EQ(kicked(R"(.macro patch(code) { sta code.value }; patch(later)
      later: { lda value:#0 })"),
            "2000:8d0420a900");
}

TEST(KickMultiLabels, AreCountedOutwards) {
  EXPECT_EQ(kicked("!: nop; !loop: bne !-; bne !loop-; bne !++; !: nop; !: lda !loop-+1"),
            "2000:ead0fdd0fcd001eaad0220");
  EXPECT_EQ(kicked("!: nop; { jmp !-; jmp !++; !: jmp !-- }; nop; !:"),
            "2000:ea4c00204c0b204c0020ea");
  EXPECT_EQ(kicked("!: nop; .for (var i=0; i<2; i++) { bne !+; jmp !-; !: }"),
            "2000:ead0034c0020d0034c0020");
}

TEST(KickSlips, AreTakenAsTheRealOneTakesThem) {
  EXPECT_EQ(kicked("a: .byte\nb: { c: .word\n}\njmp b. c; .byte %1010_0101"), "2000:4c0020a5");
  EXPECT_EQ(kicked("m(); rts; .var on=1; .macro m() { .if (on==1) nop }"), "2000:60");
  EXPECT_EQ(kicked(".namespace a { .namespace b { .text getNamespace() } }"), "2000:012e02");
}

TEST(KickUpstart, WritesASysLine) {
  EXPECT_EQ(kicked("BasicUpstart2(start); start: rts"), "0801:0b080a009e323036320000000060");
  EXPECT_EQ(kicked("*=$801; :BasicUpstart(start); *=$810; start: rts"),
            "0801:0b080a009e3230363400000000000060");
  EXPECT_EQ(kicked("*=$1001; BasicUpstart($c000); rts"), "1001:0c100a009e343931353200000060");
}

TEST(KickSegments, FollowEachOther) {
  EXPECT_EQ(kicked(R"(.segmentdef A [start=$1000]; .segmentdef B [startAfter="A", align=4]
      .segment B; b: nop; .segment A; jmp b; .segment Default
      .segmentout [segments="A,B"])"),
            "2000:4c041000ea");
  EXPECT_EQ(kicked(R"(.segment A [min=$1000, max=$1003, fill, fillByte=7]; *=$1001; nop
      .segment Default; .segmentout [segments="A"]; .word *)"),
            "2000:07ea07070420");
  EXPECT_EQ(kicked(R"(.segmentdef Zero [start=2, virtual]; .segment Zero; a: .word 0
      b: .byte 0; .segment Default; lda b)"),
            "2000:a504");
}

TEST(KickPreprocessor, KeepsWhatItsFlagsChoose) {
  EXPECT_EQ(kicked(R"(#define A
      #if A && !(B || C)
      .byte 1
      #elif A
      .byte 2
      #else
      any words
      #endif)"),
            "2000:01");
  EXPECT_EQ(kicked(R"(#define A
      #undef A
      #if A
      #if !B
      .byte 1
      #endif
      #elif A==B
      .byte 2
      #endif)"),
            "2000:02");
  EXPECT_EQ(kicked(R"(.byte max(1,
      2) /* a
      b */
      *=$2002 // c
      .if (false)
      nop
      else
      rts)"),
            "2000:020060");
}

}  // namespace
}  // namespace demoscope::c64::assembler_tests
