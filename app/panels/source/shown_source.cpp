#include "panels/source/shown_source.hpp"

#include <optional>
#include <utility>

namespace demoscope::app {

void ShownSource::update(const Document& document, std::uint32_t file, std::string_view text,
                         SourceMode mode, int first_line, int columns, bool with_values) {
  first_line_ = first_line;
  const Source& source = document.source();
  const Language& language = *source.language;
  const bool new_machine = language_ != &language;
  if (new_machine) {
    language_ = &language;
    widths_ = CellWidths(language.glyphs(), language.traits().tab_width);
  }

  const bool same_view = !new_machine && file == listing_.file() && mode == listing_.mode();
  const bool new_text = !same_view || text != source_text_;
  const bool typed = new_text && same_view && mode == SourceMode::edit;
  if (new_text) source_text_ = text;
  if (typed) {
    colouring_.start([&language, file, text = source_text_] {
      return Listing(language, file, text, SourceMode::edit);
    });
  } else if (new_text) {
    colouring_.abandon();
    listing_ = Listing(language, file, text, mode);
  }
  std::optional<Listing> coloured = colouring_.take();
  if (coloured) {
    listing_ = std::move(*coloured);
  } else if (typed) {
    listing_.retype(text);
  }

  const bool new_values = new_text || coloured || document_revision_ != document.revision();
  if (new_values) {
    document_revision_ = document.revision();
    compiled_ = document.compiled() && text == source.files[file].text;
    const Outline none;
    listing_.show_values(compiled_ ? document.outline() : none, document.setup().values);
    ++revision_;
  }
  if (new_values || columns != layout_.columns() || with_values != with_values_) {
    with_values_ = with_values;
    layout_ = TextLayout(listing_.text(), widths_, columns, [&](std::size_t offset) {
      return listing_.kind_at(offset) >= TokenKind::comment;
    });
    value_places_ = with_values && compiled_
                        ? ValuePlaces(*document.effect().program, listing_, layout_)
                        : ValuePlaces();
  }
}

}  // namespace demoscope::app
