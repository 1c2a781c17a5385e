#include "panels/source/source_files.hpp"

#include <fmt/core.h>

#include "core/effect_spans.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "editor/listing.hpp"
#include "library/tweaks.hpp"
#include "platform/paths.hpp"
#include "widgets/controls.hpp"

namespace demoscope::app {
namespace {

std::string source_file_name(Context& context) {
  return to_utf8(context.document().effect().path.filename());
}

/// It is "Saved" only if the file draws what is on screen.
void tell_of_saving(Context& context, const std::string& names) {
  const std::string missing = join(beyond_source(context.document().effect()), ", ");
  std::string text = names.empty() ? "There are no edits to save"
                                   : (missing.empty() ? "Saved " : "Wrote ") + names;
  if (!missing.empty()) text += fmt::format(". The file lacks {}, which a preset keeps.", missing);
  context.notices.tell(text);
}

void offering_tweaks(Context& context, void (*save)(Context&)) {
  context.document().finish_compiling();
  if (!can_write_tweaks(context)) return save(context);
  const int count = count_tweaks(context.document().effect());
  context.question.ask(
      {"Write the tweaks in?",
       fmt::format("{} tweaked and not in the text, so the file would draw something else.",
                   count == 1 ? "One number is" : fmt::format("{} numbers are", count)),
       "Write them in",
       [&context, save] {
         write_tweaks(context);
         save(context);
       },
       "Leave them out", [&context, save] { save(context); }});
}

void write_source(Context& context) {
  const auto write = [&context] {
    std::vector<std::string> names;
    for (const auto& path : context.document().save(/*with_repairs=*/true)) {
      names.push_back(to_utf8(path.filename()));
    }
    tell_of_saving(context, join(names, ", "));
  };
  if (!context.document().saves_repairs()) return write();
  context.question.ask(
      {"Save the repairs too?",
       fmt::format("To read {}, demoscope {}. Saving makes that change to the file as well. Save "
                   "As leaves it alone.",
                   source_file_name(context),
                   join(context.document().effect().baseline->repairs, ", and ")),
       "Save", write});
}

void save_to_new_file(Context& context) {
  const Effect& effect = context.document().effect();
  const std::vector<std::string> extensions = effect.language().extensions();
  context.files.save({"Save the source as", extensions,
                      effect.path.empty() ? to_path(effect.name + extensions.front()) : effect.path,
                      [&context](const std::filesystem::path& path) {
                        context.document().save_as(path);
                        context.remember(path);
                        tell_of_saving(context, source_file_name(context));
                      }});
}

void save_to_own_file(Context& context) {
  if (context.document().effect().path.empty()) return save_to_new_file(context);
  if (!context.document().conflict()) {
    context.attempt([&] { write_source(context); });
    return;
  }
  context.question.ask({"The file has changed",
                        fmt::format("{} was changed by another program. Saving replaces those "
                                    "changes with yours.",
                                    source_file_name(context)),
                        "Replace", [&context] { write_source(context); }});
}

}  // namespace

bool can_write_tweaks(Context& context) {
  return !context.document().compile_error() && count_tweaks(context.document().effect()) > 0;
}

void write_tweaks(Context& context) {
  context.document().finish_compiling();
  if (!can_write_tweaks(context)) return;
  Document& document = context.document();
  Source written = with_values_written(*document.effect().program, document.setup().values);
  document.end_gesture();
  document.edit(std::move(written));
  document.end_gesture();
}

void save_source(Context& context) { offering_tweaks(context, save_to_own_file); }

void save_source_as(Context& context) { offering_tweaks(context, save_to_new_file); }

void draw_conflict_bar(Context& context) {
  if (!context.document().conflict()) return;
  wrapped_label(fmt::format("{}  {} was changed by another program, and has edits here too.",
                            icon::kWarning, source_file_name(context)),
                theme::kChanged);
  if (button("Load the file", "Takes the file's text. Undo brings your edits back.")) {
    context.attempt([&] { context.document().reload(); });
  }
  ImGui::SameLine();
  if (button("Replace it")) save_source(context);
  ImGui::SameLine();
  if (button("Save as...")) save_source_as(context);
}

void open_tidy_copy(Context& context, std::uint32_t file) {
  Effect copy = context.session.effect();
  const Language& language = copy.language();
  Source source = copy.program->source();
  const Listing tidied(language, file, source.files[file].text, SourceMode::tidy);
  source.files[file].text = tidied.text();

  // Tidying keeps every literal and their order, so values and pins hold as they are.
  copy.program = language.compile(std::move(source), no_files());
  for_each_span(copy, [&](SourceSpan& span) {
    if (const auto range = tidied.range_of(span)) {
      span = {file, std::uint32_t(range->begin), std::uint32_t(range->end)};
    }
  });
  copy.name += "_tidy";
  copy.path.clear();
  copy.baseline.reset();
  copy.detached.clear();
  context.session.open(std::move(copy));
}

}  // namespace demoscope::app
