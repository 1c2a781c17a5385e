#include "window/consent.hpp"

#include <string>

namespace demoscope::app {

void with_consent(Context& context, const Effect& effect,
                  const std::function<void(const Consent&)>& share) {
  const Consent files = private_files(effect);
  if (files.empty()) return share(files);
  context.question.ask(
      {"Embed private files?",
       "The source reads these from outside its project, or from a hidden place in it. Anyone who "
       "gets the file can read them:\n\n" +
           list_paths(files),
       "Embed", [share, files] { share(files); }});
}

}  // namespace demoscope::app
