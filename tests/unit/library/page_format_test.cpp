#include "library/page_format.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "library/catalogue.hpp"
#include "library/links.hpp"
#include "library/preset.hpp"
#include "scratch_folder.hpp"
#include "support.hpp"

namespace demoscope {
namespace {

TEST(PageFormat, APageOpensAsItsPresetWhateverTheSourceSays) {
  const ScratchFolder folder;
  const Effect effect = open_paste("print('</script><!-- id=\"demoscope-preset\">')");
  const std::string html = "<html>\r\n" + preset_element(write_preset(effect)) + "<p>More</p>";
  EXPECT_EQ(open_file(folder.write("Saved.HTM", html)).source().files[0].text,
            effect.source().files[0].text);
}

TEST(PageFormat, AnyOtherPageIsRefused) {
  EXPECT_THAT(error_of([] { preset_in_page("x.html", "<html></html>"); }),
              testing::HasSubstr("x.html: is not a page that demoscope wrote"));
  EXPECT_THAT(error_of([] { preset_in_page("x.html", preset_element("{}").substr(0, 56)); }),
              testing::HasSubstr("is cut short"));
}

TEST(PageFormat, ALinkMayResetThePresetThatItLoads) {
  Session session(open_built_in("moon"));
  follow_link(session, PresetStore("none"), "preset=storm&reset");
  EXPECT_EQ(session.effect().setup, open_built_in("moon").setup);
}

}  // namespace
}  // namespace demoscope
