#include "export/page_html.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <map>
#include <new>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "export/writer.hpp"
#include "library/notes.hpp"
#include "library/page_format.hpp"
#include "library/preset.hpp"

namespace demoscope {

/// Such as `page.css`. There are none in a build without the player.
std::span<const EmbeddedFile> embedded_page_parts();

namespace {

std::string html_text(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    html += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return html;
}

std::string notes_html(std::string_view notes) {
  std::string html;
  for (const Paragraph& paragraph : parse_notes(notes)) {
    html += "<p>";
    for (const NoteRun& run : paragraph) {
      const std::string text = html_text(run.text);
      switch (run.style) {
        case NoteRun::Style::plain: html += text; break;
        case NoteRun::Style::code: html += fmt::format("<code>{}</code>", text); break;
        case NoteRun::Style::link:
          html += fmt::format("<a href=\"#{}\">{}</a>", html_text(run.target), text);
          break;
      }
    }
    html += "</p>\n";
  }
  return html;
}

std::string in_base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t byte = 0; byte < group.size(); ++byte) {
      bits |= std::uint32_t(std::uint8_t(group[byte])) << (16 - 8 * byte);
    }
    for (std::size_t digit = 0; digit < 4; ++digit) {
      text += digit <= group.size() ? kDigits[bits >> (18 - 6 * digit) & 63] : '=';
    }
  }
  return text;
}

Bytes deflated(std::string_view text) {
  const Bytes plain = as_bytes(text);
  const auto length = static_cast<uLong>(plain.size());
  uLongf size = compressBound(length);
  Bytes packed(size);
  if (compress(packed.data(), &size, plain.data(), length) != Z_OK) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

/// Replaces each `{{name}}`. What is put in is not looked at again, so it may be anything.
std::string filled_in(std::string_view form, const std::map<std::string_view, std::string>& parts) {
  std::string text;
  for (std::size_t open = 0; (open = form.find("{{")) != std::string_view::npos;) {
    const std::size_t close = form.find("}}", open);
    text.append(form.substr(0, open)).append(parts.at(form.substr(open + 2, close - open - 2)));
    form.remove_prefix(close + 2);
  }
  return text.append(form);
}

}  // namespace

void require_player() {
  if (!embedded_page_parts().empty()) return;
  throw Error(
      "this build has no player for pages; in demoscope's folder, "
      "`./run export moon -o moon.html` adds it");
}

std::string page_html(const Effect& effect, const Timeline& still, std::string_view extras,
                      std::span<const std::string> notices) {
  std::map<std::string_view, std::string> parts;
  for (const EmbeddedFile& file : embedded_page_parts()) parts[file.name] = file.contents;
  parts["player"] = in_base64(parts.at(fmt::format("{}.wasm.gz", effect.language().traits().name)));
  parts["preset"] = preset_element(write_preset(effect, WithSource::always));
  parts["extras"] = in_base64(as_text(deflated(extras)));

  const Outline& outline = effect.outline();
  parts["title"] = html_text(outline.title.empty() ? effect.name : outline.title);
  parts["credit"] = html_text(outline.credit);
  parts["notes"] = notes_html(outline.notes);
  parts["notices"] = html_text(join(notices, " "));

  const Picture picture = still.picture();
  parts["still"] = in_base64(as_text(png_of(picture)));
  parts["still_frame"] =
      effect.position == Position{1} ? std::to_string(still.position().frame) : "";
  parts["width"] = std::to_string(picture.width);
  parts["height"] = std::to_string(picture.height);
  return filled_in(parts.at("page.html"), parts);
}

}  // namespace demoscope
