#include "c64/front_ends.hpp"

#include "c64/assembler/guess.hpp"
#include "c64/assembler/tabled.hpp"
#include "c64/kick/editing.hpp"
#include "c64/kick/front_end.hpp"

namespace demoscope::c64 {

std::vector<const FrontEnd*> all_front_ends() {
  std::vector<const FrontEnd*> all = tabled_front_ends();
  all.push_back(&kick::front_end());
  return all;
}

const FrontEnd& guess_front_end(std::string_view text) {
  // Each guess reads every line, which would hold up the refusal of a source that is far too long.
  constexpr std::size_t kMostRead = std::size_t{1} << 20;
  text = text.substr(0, kMostRead);
  // DASM has block comments too.
  return kick::resembles(text) && !assembling::declares_dialect(text) ? kick::front_end()
                                                                      : guess_tabled(text);
}

}  // namespace demoscope::c64
