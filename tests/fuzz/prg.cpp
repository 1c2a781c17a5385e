#include <algorithm>
#include <cstdlib>

#include "c64/language.hpp"
#include "core/error.hpp"
#include "core/files.hpp"

/// Up to its first byte $ff the input is a label file, and the rest is the program. Whatever the
/// labels are, a program that loads has a listing that assembles to its own bytes.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace demoscope;
  const std::uint8_t* const split = std::find(data, data + size, 0xff);
  if (split == data + size) return 0;
  const Bytes prg(split + 1, data + size);
  Source source;
  try {
    source = c64::language().load("a.prg", prg,
                                  [&](const std::string& /*name*/) { return Bytes(data, split); });
  } catch (const Error&) {
    return 0;
  }
  const ProgramPtr program = c64::language().compile(source, no_files());
  if (program->write_native(".raw.prg", program->outline().default_setup(), {}) != prg)
    std::abort();
  return 0;
}
