#include "pico8/hardware/print.hpp"

#include <algorithm>
#include <cctype>

#include "core/inlining.hpp"
#include "pico8/hardware/lettering.hpp"
#include "pico8/hardware/shapes.hpp"
#include "pico8/hardware/sounds.hpp"

namespace demoscope::pico8 {
namespace {

constexpr int kCyclesPerPrint = 75;
constexpr int kCyclesPerLetter = 25;

enum class Control : std::uint8_t {
  stop,
  repeat,
  background,
  move_x,
  move_y,
  move_both,
  command,
  audio,
  backspace,
  tab,
  newline,
  decorate,
  foreground,
  carriage_return,
  custom_font,
  built_in_font,
};

std::uint32_t style_named(char name) {
  switch (name) {
    case 'w': return text_style::kWide;
    case 't': return text_style::kTall;
    case '=': return text_style::kStriped;
    case 'p': return text_style::kWide | text_style::kTall | text_style::kStriped;
    case 'i': return text_style::kInverted;
    case 'b': return text_style::kPadded;
    case '#': return text_style::kBackground;
    case '$': return text_style::kWrapped;
    case 'u': return text_style::kUnderlined;
    default: return 0;
  }
}

/// Carries a job on until its text ends or asks to wait.
class Printer {
 public:
  Printer(Memory& memory, PrintJob& job, std::string_view text)
      : memory_(memory), job_(job), text_(text) {}

  PrintProgress run() {
    if (job_.next == 0) progress_.cycles = kCyclesPerPrint;
    while (progress_.flips == 0) {
      if (job_.next >= text_.size()) {
        finish();
        break;
      }
      const std::uint8_t code = take();
      if (job_.repeats > 0 && --job_.repeats > 0) --job_.next;
      code >= kFirstPrintable ? put_character(code) : obey(static_cast<Control>(code));
      reach(job_.cursor);
    }
    return progress_;
  }

 private:
  /// Flattened, as it is nearly all that most calls do.
  DEMOSCOPE_FLATTEN void put_character(std::uint8_t code) { put(find_letter(memory_, job_, code)); }

  /// Zeros follow the end of the text.
  std::uint8_t take() {
    return job_.next < text_.size() ? static_cast<std::uint8_t>(text_[job_.next++]) : 0;
  }

  int parameter() { return parameter_value(take()); }

  int hex_digits(int count) {
    int value = 0;
    while (count-- > 0) value = value << 4 | (parameter_value(std::tolower(take())) & 15);
    return value;
  }

  [[gnu::noinline]] void obey(Control control) {
    switch (control) {
      case Control::stop: stop(); break;
      case Control::repeat: repeat(); break;
      case Control::background:
        job_.background = parameter();
        job_.style |= text_style::kBackground;
        break;
      case Control::move_x: job_.cursor.x += parameter() - 16; break;
      case Control::move_y: job_.cursor.y += parameter() - 16; break;
      case Control::move_both:
        obey(Control::move_x);
        obey(Control::move_y);
        break;
      case Control::command: command(static_cast<char>(take())); break;
      case Control::audio: play_sound(); break;
      case Control::backspace: job_.cursor.x -= blank_size().x; break;
      case Control::tab: job_.cursor.x = next_tab_stop(memory_, job_); break;
      case Control::newline: new_line(); break;
      case Control::decorate: decorate(); break;
      case Control::foreground: memory_.set(at::kPen, parameter()); break;
      case Control::carriage_return: job_.cursor.x = job_.home.x; break;
      case Control::custom_font: job_.style |= text_style::kCustomFont; break;
      case Control::built_in_font: job_.style &= ~text_style::kCustomFont; break;
    }
  }

  void command(char name) {
    switch (name) {
      case 'c':
        progress_.cycles += clear_screen(memory_, parameter());
        job_.cursor = job_.home = {};
        break;
      case 'd': job_.delay = parameter(); break;
      case 'g': job_.cursor = job_.home; break;
      case 'h': job_.home = job_.cursor; break;
      case 'j': job_.cursor = {4 * parameter(), 4 * parameter()}; break;
      case 'r':
        job_.wrap_at = 4 * parameter();
        job_.style |= text_style::kWrapped;
        break;
      case 's': job_.tab_width = parameter(); break;
      case 'x': job_.cell_width = parameter(); break;
      case 'y': job_.cell_height = parameter(); break;
      case 'o': outline(); break;
      case '!':
      case '@': poke_text(name == '@'); break;
      case '.':
      case ':': put_tile(take_glyph(name == ':')); break;
      case ',':
      case ';': put(take_glyph(name == ';')); break;
      case '-': switch_off(static_cast<char>(take())); break;
      default:
        if (name >= '1' && name <= '9') progress_.flips = 1 << (name - '1');
        job_.style |= style_named(name);
    }
  }

  void switch_off(char name) {
    job_.style &= ~style_named(name);
    if (name != 'o') return;
    job_.outline_sides = 0;
    job_.style &= ~text_style::kHollow;
  }

  /// In place of a colour, `$` is the pen's, and `!` is that with the letter itself left out.
  void outline() {
    const int colour = take();
    switch_off('o');
    job_.outline_colour = colour == '$' || colour == '!' ? -1 : parameter_value(colour);
    job_.outline_sides = hex_digits(2);
    if (colour == '!') job_.style |= text_style::kHollow;
  }

  void stop() {
    job_.next = static_cast<std::uint32_t>(text_.size());
    job_.repeats = 0;
    ends_line_ = false;
  }

  void repeat() {
    job_.repeats = parameter();
    // Repeating a code that takes parameters would read them from the wrong place.
    const bool repeatable = job_.next < text_.size() && (text_[job_.next] & 0xf8) != 0;
    if (job_.repeats == 0) take();
    if (!repeatable) job_.repeats = 0;
  }

  void play_sound() {
    const std::string_view rest = text_.substr(job_.next);
    const std::string_view commands = rest.substr(0, rest.find(' '));
    store_sound(memory_, commands);
    job_.next += static_cast<std::uint32_t>(std::min(commands.size() + 1, rest.size()));
    // A call that only plays a sound leaves the cursor where it was.
    if (job_.next == text_.size() && job_.line_height == 0) ends_line_ = false;
  }

  void poke_text(bool counted) {
    const int address = hex_digits(4);
    const int count = counted ? hex_digits(4) : static_cast<int>(text_.size());
    for (int offset = 0; offset < count && job_.next < text_.size(); ++offset) {
      memory_.poke(address + offset, take());
    }
    if (!counted) stop();
  }

  [[nodiscard]] Point blank_size() const {
    return advance_of(job_, find_letter(memory_, job_, ' '));
  }

  void reach(Point point) {
    job_.reach = {std::max(job_.reach.x, point.x), std::max(job_.reach.y, point.y)};
  }

  void new_line() {
    const int height = job_.line_height > 0 ? job_.line_height : blank_size().y;
    job_.cursor = {job_.home.x, job_.cursor.y + height};
    job_.line_height = 0;
    reach(job_.cursor);
  }

  void decorate() {
    const int place = parameter();
    paint_letter(memory_, job_, find_letter(memory_, job_, take()),
                 {job_.last.x + place % 4 - 2, job_.last.y + place / 4 - 8});
  }

  Letter take_glyph(bool in_hex) {
    Letter letter{{}, 8, 8};
    for (std::uint8_t& row : letter.glyph) {
      row = in_hex ? static_cast<std::uint8_t>(hex_digits(2)) : take();
    }
    return letter;
  }

  /// With no padding, so that the tiles of a picture do not paint over their neighbours.
  void put_tile(const Letter& letter) {
    const std::uint32_t style = job_.style;
    job_.style &= ~text_style::kPadded;
    put(letter);
    job_.style = style;
  }

  void put(const Letter& letter) {
    const Point size = advance_of(job_, letter);
    if ((job_.style & text_style::kWrapped) != 0 && job_.cursor.x + size.x > job_.wrap_at) {
      new_line();
    }
    make_room(letter.offset.y + size.y);
    paint_letter(memory_, job_, letter, job_.cursor);
    job_.last = job_.cursor;
    job_.cursor.x += size.x;
    job_.line_height = std::max(job_.line_height, size.y);
    reach({job_.cursor.x, job_.cursor.y + size.y});
    progress_.cycles += kCyclesPerLetter;
    progress_.flips = job_.delay;
  }

  /// Scrolls until `height` rows fit below the cursor.
  void make_room(int height) {
    const int rows = to_screen(memory_, job_.cursor).y + height - kScreenSize;
    if (rows <= 0 || job_.scrolls == 0 || (memory_.ram[at::kOptions] & kNoTextScroll) != 0) return;
    const int lost = std::min(rows, kScreenSize) * kRowBytes;
    const Address screen = memory_.screen_base();
    memory_.write(screen, std::span(memory_.ram).subspan(screen + lost, kImageBytes - lost));
    memory_.fill(static_cast<Address>(screen + kImageBytes - lost), 0, lost);
    job_.cursor.y -= rows;
  }

  void finish() {
    if (ends_line_ && (memory_.ram[at::kOptions] & kNoAutoNewline) == 0) {
      new_line();
      make_room(blank_size().y);
    }
    set_cursor(memory_, job_.cursor);
  }

  Memory& memory_;
  PrintJob& job_;
  std::string_view text_;
  PrintProgress progress_;
  bool ends_line_ = true;
};

}  // namespace

PrintJob start_print(Memory& memory, std::optional<Point> position) {
  PrintJob job;
  job.cursor = position.value_or(Point{memory.ram[at::kCursor], memory.ram[at::kCursor + 1]});
  job.home = {position ? position->x : memory.ram[at::kTextMargin], job.cursor.y};
  job.last = job.reach = job.cursor;
  job.scrolls = position ? 0 : 1;
  if (position) memory.set(at::kTextMargin, position->x);

  const std::uint8_t defaults = memory.ram[at::kTextStyle];
  job.style = (defaults & text_style::kInUse) != 0 ? defaults : text_style::kPadded;
  if ((memory.ram[at::kOptions] & kWrapText) != 0) job.style |= text_style::kWrapped;
  job.wrap_at = kScreenSize;
  return job;
}

PrintProgress continue_print(Memory& memory, PrintJob& job, std::string_view text) {
  return Printer(memory, job, text).run();
}

}  // namespace demoscope::pico8
