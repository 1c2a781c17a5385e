#include "library/compilation.hpp"

#include <utility>

#include "library/catalogue.hpp"

namespace demoscope {

Source with_detached(const Effect& effect) {
  Source source = effect.source();
  source.files.insert(source.files.end(), effect.detached.begin(), effect.detached.end());
  return source;
}

Compilation compile_draft(const Effect& effect) {
  try {
    return {effect.source().language->compile(with_detached(effect), reader_for(effect))};
  } catch (const Error& error) {
    Diagnostic fault = error.diagnostic();
    // The place is in a file that the draft does not have.
    if (fault.span && fault.span->file >= effect.source().files.size()) fault.span.reset();
    return {nullptr, std::move(fault)};
  }
}

Compilation compile_ahead(const Effect& effect) {
  Compilation compiled = compile_draft(effect);
  const Source& text = compiled.program ? compiled.program->source() : effect.source();
  compiled.moves = {effect.program, std::make_shared<SourceDiff>(effect.program->source(), text)};
  if (compiled.program) static_cast<void>(compiled.program->glossary());
  return compiled;
}

}  // namespace demoscope
