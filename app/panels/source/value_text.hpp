#pragma once

#include <string>
#include <string_view>

#include "core/causes.hpp"
#include "core/traits.hpp"
#include "widgets/gui.hpp"

namespace demoscope::app {

/// A value at a glance: a few digits, or hex where the machine's code is written in bytes.
std::string short_value(const Traits& traits, const Argument& value,
                        Meaning meaning = Meaning::plain);
/// With every digit that the machine would print.
std::string full_value(const Traits& traits, const Argument& value);

/// In the small font, but for a text that has the machine's own glyphs. It is cut to `widest`.
void draw_small_value(ImVec2 at, float widest, ImU32 colour, std::string_view text);
float small_value_width(std::string_view text, float widest);

}  // namespace demoscope::app
