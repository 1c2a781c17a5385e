#include "export/page.hpp"

#include <fmt/core.h>

#include <set>

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/timeline.hpp"
#include "export/page_html.hpp"
#include "library/carry_over.hpp"
#include "library/effect_files.hpp"
#include "library/json_fields.hpp"
#include "library/notes.hpp"
#include "library/page_format.hpp"
#include "library/preset.hpp"
#include "platform/paths.hpp"

namespace demoscope {
namespace {

bool notes_link_to(const Outline& outline, const std::string& preset) {
  for (const std::string_view target : link_targets(outline.notes)) {
    for (const std::string_view part : split(target, '&')) {
      if (trim(part) == "preset=" + preset) return true;
    }
  }
  return false;
}

/// Gathers what a page holds beside its effect.
class PageExtras {
 public:
  explicit PageExtras(const Effect& shared) : shared_(shared) {
    add_system_files(shared.setup);
    for (const auto& [name, bytes] : shared.source().data) add_decoded(bytes);
  }

  /// A preset may bring a source of its own, which need not be meant for the page. So only its
  /// values are taken, and only if all of them fit the page's source or the notes ask for it.
  void add_presets(const Effect& effect, const PresetStore& store) {
    std::set<std::string> seen;
    for (const PresetEntry& entry : store.list(effect.name)) {
      if (!seen.insert(entry.name).second) continue;
      const bool linked = notes_link_to(shared_.outline(), entry.name);
      try {
        Effect preset = store.load(effect, entry.name);
        if (!carry_over(preset, shared_.program).empty() && !linked) {
          throw Error("it is of another version of the source");
        }
        add_preset(entry.name, std::move(preset));
      } catch (const Error& error) {
        if (entry.built_in && !linked) continue;
        left_out_.push_back(
            fmt::format("The preset '{}' is left out: {}", entry.name, error.what()));
      }
    }
  }

  [[nodiscard]] std::string json() const {
    return dump_json({{"presets", presets_}, {"files", files_}});
  }
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }
  [[nodiscard]] std::vector<std::string> notes() const {
    std::vector<std::string> notes = left_out_;
    if (!names_.empty()) notes.push_back(fmt::format("It has the presets {}.", join(names_, ", ")));
    notes.insert(notes.end(), notices_.begin(), notices_.end());
    return notes;
  }

 private:
  void add_preset(const std::string& name, Effect preset) {
    preset.setup = shared_.program->shareable(std::move(preset.setup));
    const Timeline can_run(preset.program, preset.setup, Timeline::kNoHistory);
    add_system_files(preset.setup);
    presets_.push_back(
        {{"name", name}, {"preset", parse_json(name, write_preset(preset, WithSource::never))}});
    const bool attached = preset.setup.attachments != shared_.setup.attachments;
    names_.push_back(attached ? name + " (with its attachments)" : name);
  }

  void add_system_files(const Setup& setup) {
    for (const SystemFile& file : shared_.program->system_files(setup)) {
      if (files_.contains(file.path)) continue;
      files_[file.path] = hex_text(file.bytes);
      notices_.push_back(file.notice);
    }
  }

  void add_decoded(const Bytes& file) {
    try {
      const std::optional<Image> image = read_image(file);
      if (image && !image->pixels.empty())
        files_[decoded_name(file)] = hex_text(pack_image(*image));
    } catch (const Error&) {
      // The source compiled, so it does not read this as a picture.
    }
  }

  const Effect& shared_;
  Json presets_ = Json::array();
  Json files_ = Json::object();
  std::vector<std::string> names_;
  std::vector<std::string> left_out_;
  std::vector<std::string> notices_;
};

/// Few effects have much to show in their first frame, so unless another was chosen this goes on
/// for a while, or until a heavy one has had its share of time.
void seek_still(Timeline& timeline, Position position, const Monitor& monitor) {
  constexpr int kUsualFrame = 60;
  if (!timeline.seek(position, monitor.cancelled)) throw Cancelled();
  if (position != Position{1}) return;
  double work = 0;
  for (int frame = 2; frame <= kUsualFrame && work < 2 * kUsualFrame; ++frame) {
    timeline.seek({frame});
    const FrameReport report = timeline.machine().report();
    if (!report.held) work += report.load;
  }
}

}  // namespace

Differences page_differences(const Effect& effect) {
  require_player();
  Differences differences;
  const Setup shareable = effect.program->shareable(effect.setup);
  for (const auto& [name, value] : effect.setup.settings) {
    const auto kept = shareable.settings.find(name);
    if (kept != shareable.settings.end() && kept->second == value) continue;
    differences.push_back(fmt::format(
        "The page runs without the setting {}={}, which reads files of your own.", name, value));
  }
  return differences;
}

std::vector<std::string> save_page(const Effect& effect, const std::filesystem::path& file,
                                   const PresetStore& presets, const Consent& consent,
                                   const Monitor& monitor) {
  Differences notes = page_differences(effect);
  check_write(effect, file);
  AtomicFile output(file);
  const SharedPreset preset = share_preset(effect, consent, "page");
  Effect shared = preset.effect;
  shared.setup = shared.program->shareable(std::move(shared.setup));

  Timeline timeline(shared.program, shared.setup, Timeline::kNoHistory);
  seek_still(timeline, shared.position, monitor);
  PageExtras extras(shared);
  extras.add_presets(effect, presets);
  const std::string html = page_html(shared, timeline, extras.json(), extras.notices());
  if (html.size() > kLargestPreset) {
    throw Error(fmt::format("nothing was written: the page would be over the limit of {} MB",
                            kLargestPreset >> 20));
  }
  output.write(as_bytes(html));
  output.commit();

  notes.insert(notes.end(), preset.notes.begin(), preset.notes.end());
  for (std::string& note : extras.notes()) notes.push_back(std::move(note));
  return notes;
}

}  // namespace demoscope
