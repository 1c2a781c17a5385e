#include <cstddef>
#include <cstdint>

#include "core/error.hpp"
#include "core/text.hpp"
#include "library/catalogue.hpp"

/// A paste is told from its text to be a cart, a source, a preset or a link, and may be mended.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace demoscope;
  try {
    open_paste(as_text({data, size}));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
