#include "widgets/dialogs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "platform/environment.hpp"
#include "platform/paths.hpp"
#include "widgets/borrowed_letters.hpp"
#include "widgets/controls.hpp"
#include "widgets/layout_dump.hpp"

namespace demoscope::app {
namespace {

/// False if the dialog was already drawn, inside another.
bool first_call_this_frame(int& last_frame) {
  return std::exchange(last_frame, ImGui::GetFrameCount()) != ImGui::GetFrameCount();
}

/// Runs an answer with its dialog closed, so that it may ask again. A failure reopens the dialog.
void run_answer(const std::function<void()>& answer, bool& open, std::string& error) {
  open = false;
  try {
    answer();
  } catch (const Error& failure) {
    error = failure.diagnostic().text();
    open = true;
  }
}

std::filesystem::path working_folder() {
  std::error_code failure;
  const std::filesystem::path path = std::filesystem::current_path(failure);
  return failure ? home_folder() : path;
}

bool is_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

}  // namespace

void QuestionDialog::ask(Question question) {
  question_ = std::move(question);
  error_.clear();
  open_ = true;
}

void QuestionDialog::draw() {
  if (!first_call_this_frame(drawn_on_frame_)) return;
  if (!begin_dialog((question_.title + "###question").c_str(), open_, {px(420), 0})) return;
  const NameScope scope("Question");
  wrapped_label(question_.text);
  if (!error_.empty()) wrapped_label(error_, theme::kError);
  ImGui::Spacing();
  std::function<void()> answer;
  if (question_.on_other) {
    if (button(question_.other_action.c_str())) answer = question_.on_other;
    ImGui::SameLine();
  }
  if (dialog_buttons(question_.action.c_str(), open_)) answer = question_.on_yes;
  if (answer) run_answer(answer, open_, error_);
  ImGui::EndPopup();
}

void FileDialog::open(FileRequest request) { begin(std::move(request), false); }

void FileDialog::save(FileRequest request) { begin(std::move(request), true); }

void FileDialog::begin(FileRequest request, bool saving) {
  request_ = std::move(request);
  saving_ = saving;
  open_ = true;
  name_ = saving ? to_utf8(request_.suggestion.filename()) : "";
  if (is_folder(request_.suggestion.parent_path())) folder = request_.suggestion.parent_path();
  enter(is_folder(folder) ? folder : working_folder());
}

bool FileDialog::suits(const std::filesystem::path& path) const {
  const std::string name = lower_case(to_utf8(path.filename()));
  return request_.extensions.empty() ||
         std::any_of(request_.extensions.begin(), request_.extensions.end(),
                     [&](const std::string& extension) { return name.ends_with(extension); });
}

void FileDialog::enter(const std::filesystem::path& path) {
  std::error_code failure;
  folder = tidy_path(path);
  if (!folder.has_filename()) folder = folder.parent_path();
  entries_.clear();
  for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    std::error_code ignored;
    Entry listed{to_utf8(entry->path().filename()), entry->is_directory(ignored)};
    if (listed.name.starts_with('.') || !(listed.is_folder || suits(entry->path()))) continue;
    entries_.push_back(std::move(listed));
  }
  std::sort(entries_.begin(), entries_.end(), [](const Entry& left, const Entry& right) {
    if (left.is_folder != right.is_folder) return left.is_folder;
    return lower_case(left.name) < lower_case(right.name);
  });
  error_ = failure ? fmt::format("{}: {}", to_utf8(folder), failure.message()) : "";
  focus_name_ = true;
}

void FileDialog::draw() {
  if (!first_call_this_frame(drawn_on_frame_)) return;
  if (!begin_dialog((request_.title + "###files").c_str(), open_, px(760, 500))) return;
  const NameScope scope("Files");
  if (icon_button(icon::kArrowUp, "Parent folder")) enter(folder.parent_path());
  ImGui::SameLine();
  fitted_label(to_utf8(folder), ImGui::GetContentRegionAvail().x);

  const float footer = 2 * ImGui::GetFrameHeightWithSpacing() + px(4);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kWell);
  if (begin_child("places", {px(200), -footer}, true)) draw_places();
  ImGui::EndChild();
  ImGui::SameLine();
  if (begin_child("entries", {0, -footer}, true)) draw_entries();
  ImGui::EndChild();
  ImGui::PopStyleColor();

  draw_footer();
  overwrite_.draw();
  ImGui::EndPopup();
}

void FileDialog::draw_places() {
  heading("Places");
  if (list_row("Home", folder == home_folder())) enter(home_folder());
  if (list_row("Working folder", false)) enter(working_folder());
  for (const std::filesystem::path& drive : drives()) {
    if (list_row(to_utf8(drive), folder == drive)) enter(drive);
  }
  if (saving_) return;
  std::vector<std::filesystem::path> offered;
  std::copy_if(recent.begin(), recent.end(), std::back_inserter(offered),
               [&](const std::filesystem::path& path) { return suits(path); });
  if (!offered.empty()) heading("Recent");
  for (const auto& path : offered) {
    ImGui::PushID(to_utf8(path).c_str());
    if (list_row(to_utf8(path.filename()), false)) choose(path);
    tooltip(to_utf8(path));
    ImGui::PopID();
  }
}

void FileDialog::draw_entries() {
  if (entries_.empty()) placeholder("No files of this kind here");
  std::optional<Entry> clicked;
  ImGuiListClipper clipper;
  clipper.Begin(int(entries_.size()));
  while (clipper.Step()) {
    for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
      const Entry& entry = entries_[row];
      label(entry.is_folder ? icon::kFolder : icon::kFile,
            entry.is_folder ? theme::kAccent : theme::kDimText);
      ImGui::SameLine(px(34));
      if (list_row(entry.name, entry.name == name_)) clicked = entry;
    }
  }
  if (!clicked) return;
  if (clicked->is_folder) {
    enter(folder / to_path(clicked->name));
    ImGui::SetScrollY(0);
  } else if (std::exchange(name_, clicked->name) == clicked->name) {
    submit();
  }
}

void FileDialog::draw_footer() {
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
  const bool entered = ImGui::InputTextWithHint(
      "##name", "File name or path", &name_,
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  name_item("Name");
  want_letters(name_);

  std::string kinds;
  for (const std::string& extension : request_.extensions) kinds += extension + "  ";
  fitted_label(error_.empty() ? kinds : error_, ImGui::GetContentRegionAvail().x - px(140),
               error_.empty() ? theme::kDimText : theme::kError);
  tooltip(error_);
  ImGui::SameLine();
  if (dialog_buttons(saving_ ? "Save" : "Open", open_) || entered) submit();
}

void FileDialog::submit() {
  focus_name_ = true;
  std::string_view typed = trim(name_);
  // File managers copy a path with quotes around it.
  if (typed.size() >= 2 && typed.starts_with('"') && typed.ends_with('"')) {
    typed = typed.substr(1, typed.size() - 2);
  }
  if (typed.empty()) return;
  std::filesystem::path path = typed == "~"              ? home_folder()
                               : typed.starts_with("~/") ? home_folder() / to_path(typed.substr(2))
                                                         : tidy_path(to_path(typed), folder);
  if (is_folder(path)) {
    name_ = saving_ ? to_utf8(request_.suggestion.filename()) : "";
    enter(path);
    return;
  }
  if (saving_ && !suits(path)) path += to_path(request_.extensions.front());
  std::error_code ignored;
  if (saving_ && std::filesystem::exists(path, ignored)) {
    focus_name_ = false;
    overwrite_.ask({"Replace the file?", fmt::format("{} already exists.", to_utf8(path)),
                    "Replace", [this, path] { choose(path); }});
  } else {
    choose(path);
  }
}

void FileDialog::choose(const std::filesystem::path& path) {
  const auto answer = request_.on_chosen;
  run_answer([&] { answer(tidy_path(path)); }, open_, error_);
}

}  // namespace demoscope::app
