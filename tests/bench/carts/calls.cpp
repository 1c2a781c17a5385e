#include "calls.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

namespace demoscope::bench {
namespace {

/// A square, whose corner moves over 16 columns and `rows` rows in each frame.
struct Size {
  const char* name;
  int left;
  int top;
  int side;
  int rows;
};

constexpr std::array kSizes{Size{"tiny", 50, 20, 4, 96}, Size{"typical", 40, 30, 24, 32},
                            Size{"huge", 0, 0, 112, 12}, Size{"half-off", -40, 20, 64, 16},
                            Size{"vast", -80, -60, 260, 12}};
/// For a call that has no size.
constexpr std::array kPlaces{Size{"on", 50, 0, 0, 128}, Size{"half-off", -8, 0, 0, 128}};

/// In `code`, the square is at `x` and `y`, with side `s` and half side `r`. `c` is a colour.
struct Call {
  const char* name;
  const char* code;
  std::span<const Size> sizes = kSizes;
  const char* pattern = "0x5a5a";  ///< Null if none applies.
};

constexpr const char* kOnSprites = "0x5a5a.4";
constexpr auto kOnce = std::span(kPlaces).first(1);
constexpr auto kOnScreen = std::span(kSizes).first(3);

constexpr std::array kCalls{
    Call{"pset", "pset(x,y,c)", kPlaces},
    Call{"pget", "v=pget(x,y)", kPlaces, nullptr},
    Call{"line", "line(x,y,x+s,y+r,c)"},
    Call{"line-steep", "line(x,y,x+r,y+s,c)"},
    Call{"line-across", "line(x,y+r,x+s,y+r,c)"},
    Call{"line-down", "line(x+r,y,x+r,y+s,c)"},
    Call{"rect", "rect(x,y,x+s,y+s,c)"},
    Call{"rectfill", "rectfill(x,y,x+s,y+s,c)"},
    Call{"circ", "circ(x+r,y+r,r,c)"},
    Call{"circfill", "circfill(x+r,y+r,r,c)"},
    Call{"oval", "oval(x,y,x+s,y+r,c)"},
    Call{"ovalfill", "ovalfill(x,y,x+s,y+r,c)"},
    Call{"rrect", "rrect(x,y,s,s,r/2,c)"},
    Call{"rrectfill", "rrectfill(x,y,s,s,r/2,c)"},
    Call{"spr", "spr(0,x,y,tiles,tiles)", kSizes, kOnSprites},
    Call{"spr-flipped", "spr(0,x,y,tiles,tiles,true)", kSizes, nullptr},
    Call{"sspr", "sspr(3,5,19,19,x,y,s,s)", kSizes, kOnSprites},
    Call{"map", "map(0,0,x,y,tiles,tiles)", kSizes, kOnSprites},
    Call{"tline", "tline(x,y+r,x+s,y+r,0,c,.1,.03)", kSizes, kOnSprites},
    Call{"tline-steep", "tline(x,y,x+r,y+s,0,c,.1,.03)", kSizes, nullptr},
    Call{"print", "print(text,x,y+r,c)", kSizes, nullptr},
    Call{"print-wide", R"(print("\151",x,y,c))", kPlaces, nullptr},
    Call{"memcpy", "memcpy(0x6000+x,y,s*r)", kOnScreen, nullptr},
    Call{"memset", "memset(0x6000+x,c,s*r)", kOnScreen, nullptr},
    Call{"cls", "cls(c)", kOnce, nullptr},
    Call{"sget", "v=sget(x,y)", kOnce, nullptr},
    Call{"sset", "sset(x,y,c)", kOnce, nullptr},
    Call{"pal", "pal(x,c)", kOnce, nullptr},
    Call{"pal-reset", "pal()", kOnce, nullptr},
    Call{"palt", "palt(c,true)", kOnce, nullptr},
    Call{"fillp", "fillp(x)", kOnce, nullptr},
    Call{"color", "color(c)", kOnce, nullptr},
    Call{"camera", "camera(x,y)", kOnce, nullptr},
    Call{"clip", "clip(x,y,9,9)", kOnce, nullptr},
};

/// The last pixels change in each frame, so only a peer that has given up shows a still picture.
std::string cart_text(const Call& call, const Size& size, const char* pattern) {
  return fmt::format(R"(pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
for i=0,0x1fff do poke(i,i*i\7) end
for i=0,0xfff do poke(0x2000+i,i%61) end
local s,r,c={side},{side}\2,0
local tiles,text=min(ceil(s/8),16),""
for i=1,s\4 do text=text..chr(97+i%26) end
fillp({pattern})
::_::
c=c%15+1
for y={top},{top}+{rows}-1 do for x={left},{left}+15 do {code} end end
poke(0x7fff,c)
flip()
goto _
)",
                     fmt::arg("side", size.side), fmt::arg("pattern", pattern),
                     fmt::arg("top", size.top), fmt::arg("rows", size.rows),
                     fmt::arg("left", size.left), fmt::arg("code", call.code));
}

}  // namespace

std::vector<CallCart> call_carts() {
  std::vector<CallCart> carts;
  for (const Call& call : kCalls) {
    for (const Size& size : call.sizes) {
      const std::string name = fmt::format("{} {}", call.name, size.name);
      carts.push_back({name, cart_text(call, size, "0")});
      if (call.pattern == nullptr) continue;
      carts.push_back({name + " fillp", cart_text(call, size, call.pattern)});
    }
  }
  return carts;
}

}  // namespace demoscope::bench
