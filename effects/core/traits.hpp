// The plain facts about a machine that shared code goes by, so that it never asks which it has.
#pragma once

#include <string_view>

#include "core/colours.hpp"

namespace demoscope {

struct Traits {
  // What things are called.
  std::string_view name;          ///< In presets and listings. It never changes.
  std::string_view program_noun;  ///< As in "New ...".
  std::string_view step_noun;     ///< As in "Mute this ...".
  std::string_view steps_noun;    ///< As in "Drag through the ...".

  // The picture.
  Colours colours;
  Point cell_corner;  ///< Of any 8x8 cell, in the full view.
  /// A pixel's memory holds its colour number, and not just a bit of a shape.
  bool pixels_hold_colours = false;

  // Running.
  /// A step is an instruction at an address, and its operands fit in a byte or a word.
  bool code_in_memory = false;
  /// It draws while its program runs, and has a `Program::beam_map`.
  bool has_beam = false;
  bool has_locals = false;
  bool has_wait_loops = false;
  bool has_seed = false;
  bool has_cpu_limit = false;  ///< That `CpuMode` can lift.
  bool has_mouse = false;
  bool has_keyboard = false;

  // Its source text.
  std::string_view indent = " ";
  std::string_view comment;  ///< What starts one that runs to the end of the line.
  int tab_width = 8;
  bool has_tidy_view = false;
  bool has_signatures = false;
};

}  // namespace demoscope
