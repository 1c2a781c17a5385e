#include <cstdlib>

#include "core/text.hpp"
#include "library/page_format.hpp"
#include "library/preset.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace demoscope;
  const std::string_view text = as_text({data, size});
  // As a page, and as the preset in one, since the seeds are presets.
  for (const std::string& html : {std::string(text), preset_element(text)}) {
    try {
      const Effect effect = read_preset("fuzz.html", preset_in_page("fuzz.html", html));
      const std::string preset = write_preset(effect, WithSource::always);
      const Effect again = read_preset("again", preset_in_page("again", preset_element(preset)));
      if (again.setup.values != effect.setup.values) std::abort();
    } catch (const Error&) {
      // A clear refusal is a right answer.
    }
  }
  return 0;
}
