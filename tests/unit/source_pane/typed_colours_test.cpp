#include <gtest/gtest.h>

#include <thread>

#include "library/catalogue.hpp"
#include "panels/source/shown_source.hpp"

namespace demoscope::app {
namespace {

std::vector<TokenKind> kinds_of(const Listing& listing) {
  std::vector<TokenKind> kinds;
  for (std::size_t at = 0; at < listing.text().size(); ++at) kinds.push_back(listing.kind_at(at));
  return kinds;
}

TEST(TypedColours, StandInsKeepTheColoursAroundAKey) {
  const Language& language = open_paste("x=1").language();
  Listing listing(language, 0, "size=12 --note\ncls()", SourceMode::edit);
  for (const char* text :
       {"size=123 --note\ncls()", "size=123 --note this\ncls()", "sz=123 --note this\ncls()", ""}) {
    listing.retype(text);
    EXPECT_EQ(listing.text(), text);
    EXPECT_EQ(kinds_of(listing), kinds_of(Listing(language, 0, text, SourceMode::edit)));
  }
}

TEST(TypedColours, ALongTextShowsAtOnceAndEndsInItsOwnColours) {
  std::string text;
  for (int line = 0; line < 6000; ++line) text += "x=cos(1)\n";
  const Document document(open_paste("x=1"));
  ShownSource shown;
  const auto show = [&] { shown.update(document, 0, text, SourceMode::edit, 1, 40, false); };
  show();
  for (const char key : std::string_view("[[--")) {
    text.insert(0, 1, key);
    show();
    EXPECT_EQ(shown.text(), text);
    EXPECT_EQ(shown.layout().rows().size(), 6001);
  }
  for (; shown.colouring(); show()) std::this_thread::yield();
  EXPECT_EQ(kinds_of(shown.listing()), std::vector(text.size(), TokenKind::comment));
}

}  // namespace
}  // namespace demoscope::app
