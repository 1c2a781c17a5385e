#include "c64/machine/typing.hpp"

#include <algorithm>
#include <utility>

namespace demoscope::c64 {
namespace {

// clang-format off
/// The user's key for each of the matrix. Where a PC has none with the same sign, a spare one serves.
constexpr std::array<Key, kKeys> kMatrixKeys{
    Key::backspace, Key::enter, Key::right, Key::f7,    Key::f1,    Key::f3,  Key::f5,      Key::down,
    Key{'3'},       Key{'W'},   Key{'A'},   Key{'4'},   Key{'Z'},   Key{'S'}, Key{'E'},     Key::shift,
    Key{'5'},       Key{'R'},   Key{'D'},   Key{'6'},   Key{'C'},   Key{'F'}, Key{'T'},     Key{'X'},
    Key{'7'},       Key{'Y'},   Key{'G'},   Key{'8'},   Key{'B'},   Key{'H'}, Key{'U'},     Key{'V'},
    Key{'9'},       Key{'I'},   Key{'J'},   Key{'0'},   Key{'M'},   Key{'K'}, Key{'O'},     Key{'N'},
    Key{'+'},       Key{'P'},   Key{'L'},   Key{'-'},   Key{'.'},   Key{':'}, Key{'@'},     Key{','},
    Key{'\\'},      Key{'*'},   Key{';'},   Key::home,  Key::none,  Key{'='}, Key{'^'},     Key{'/'},
    Key{'1'},       Key{'`'},   Key::tab,   Key{'2'},   Key::space, Key::alt, Key{'Q'},     Key::end};
// clang-format on
constexpr int kRightShift = 52;

/// Keys that the C64 has only as another with SHIFT.
constexpr auto kShiftedKeys = std::to_array<std::pair<Key, Key>>({
    {Key::left, Key::right}, {Key::up, Key::down},  {Key::insert, Key::backspace},
    {Key::f2, Key::f1},      {Key::f4, Key::f3},    {Key::f6, Key::f5},
    {Key::f8, Key::f7},      {Key{'!'}, Key{'1'}},  {Key{'"'}, Key{'2'}},
    {Key{'#'}, Key{'3'}},    {Key{'$'}, Key{'4'}},  {Key{'%'}, Key{'5'}},
    {Key{'&'}, Key{'6'}},    {Key{'\''}, Key{'7'}}, {Key{'('}, Key{'8'}},
    {Key{')'}, Key{'9'}},    {Key{'['}, Key{':'}},  {Key{']'}, Key{';'}},
    {Key{'?'}, Key{'/'}},
});

}  // namespace

KeyMatrix keys_for(Key key) {
  KeyMatrix keys = 0;
  for (const auto& [shifted, plain] : kShiftedKeys) {
    if (key != shifted) continue;
    keys = KeyMatrix{1} << kRightShift;
    key = plain;
  }
  const auto place = std::find(kMatrixKeys.begin(), kMatrixKeys.end(), key) - kMatrixKeys.begin();
  return place < kKeys ? keys | KeyMatrix{1} << place : 0;
}

}  // namespace demoscope::c64
