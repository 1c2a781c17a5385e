// The grammar of the command line. Each form binds its options, and does its work in a callback.
#include "cli/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <sstream>

#include "cli/effect_options.hpp"
#include "cli/listings.hpp"
#include "cli/probes.hpp"
#include "cli/terminal_monitor.hpp"
#include "core/inspect/watch.hpp"
#include "core/names.hpp"
#include "core/terminal.hpp"
#include "core/text.hpp"
#include "export/loop_tuning.hpp"
#include "export/native.hpp"
#include "export/sweep.hpp"
#include "platform/paths.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "window/window.hpp"

namespace demoscope::app {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;
constexpr int kCheckedFrames = 300;
constexpr const char* kEffectHelp = "A built-in's name, a cart, source or program, or a preset";
constexpr const char* kExamples = R"(Examples:
  demoscope                                    open the window where you left it
  demoscope my_cart.p8 --frame 90 --paused
  demoscope params vertigo
  demoscope render moon -o moon.gif --from 51 --frames 54 --scale 3
  demoscope render snow -o snow.png --preset zigzag --view full
  demoscope trace moon --frame 51 --pixel 31,96
  demoscope explain moon --frame 51 --pixel 31,96
  demoscope render moon --from 51 --paint z -o depth.png
  demoscope peek snow 0x2620 16 --frame 8
  demoscope export moon --set z_factor=60.5 -o moon.p8.png
  demoscope export moon --golf -o moon.lua
  demoscope export moon -o moon.html
  demoscope sweep vertigo --x arms=1:5:5 --y twist=0:2:3 --frame 60 -o sheet.png

Exit status: 0 on success, 1 for a bad or failing input, 2 for bad usage.)";

/// What the user typed. The forms share it, since only one of them runs.
struct Arguments {
  std::string effect;
  std::vector<std::string> effects;
  EffectOptions options;
  std::optional<int> frame;
  bool paused = false;
  bool json = false;
  bool golf = false;
  RenderRequest render;
  std::optional<Point> pixel;
  std::optional<int> step;
  std::optional<int> line;
  std::optional<std::string> paint;
  std::vector<std::string> watches;
  int address = 0;
  int length = 0;
  std::string x_axis;
  std::optional<std::string> y_axis;
  Consent embedded;
  int status = 0;

  [[nodiscard]] Effect prepared() const { return prepare_effect(effect, options); }
};

void report(const Error& error) {
  std::fflush(stdout);
  const bool located = !error.diagnostic().location.file.empty();
  print_text(stderr, fmt::format("{}{}\n", located ? "" : "demoscope: ", error.what()));
}

void report(const ExportResult& result) {
  if (!result.note.empty()) print_text(stderr, fmt::format("{}\n", result.note));
}

int whole_number(const std::string& option, std::string_view text, int low, int high) {
  const bool short_enough = text.size() <= 11 && text.find('.') == std::string_view::npos;
  const auto number = short_enough ? kWholeNumbers.parse(text) : std::nullopt;
  const bool wrapped = number && text.size() > 9 && std::to_string(*number) != text;
  if (number && !wrapped && *number >= low && *number <= high) return *number;
  throw CLI::ValidationError(
      option, fmt::format("takes a whole number from {} to {}, not '{}'", low, high, text));
}

/// Numbers are read as in a source, so that `010` is ten and `$2620` is an address.
template <typename Target>
CLI::Option* add_number(CLI::App& form, const std::string& name, Target& target, int low, int high,
                        const std::string& help) {
  const auto read = [=, &target](const std::string& text) {
    target = whole_number(name, text, low, high);
  };
  return form.add_option_function<std::string>(name, read, help)->type_name("N");
}

template <typename Enum, typename Target>
void add_named(CLI::App& form, const std::string& name, Target& target, const std::string& help) {
  const auto read = [&target](const std::string& text) { target = find_named<Enum>(text).value(); };
  form.add_option_function<std::string>(name, read, help)
      ->transform(CLI::IsMember(all_names<Enum>(), CLI::ignore_case))
      ->option_text(join(all_names<Enum>(), "|"));
}

void add_assignments(CLI::App& form, const std::string& name, std::vector<std::string>& target,
                     const std::string& shape, const std::string& help) {
  // Not bound to the vector, which would have the library unpack brackets in the user's text.
  const auto read = [=, &target](const std::string& text) {
    if (text.find('=') == std::string::npos) {
      throw CLI::ValidationError(name, fmt::format("takes {}, not '{}'", shape, text));
    }
    target.push_back(text);
  };
  form.add_option(name, help)->each(read)->take_all()->type_name(shape);
}

void add_effect_options(CLI::App& form, EffectOptions& options) {
  using Limits = std::numeric_limits<int>;
  form.add_option("--preset", options.preset, "Start from a preset")->type_name("NAME|FILE");
  add_assignments(form, "--set", options.values, "NAME=VALUE",
                  "Set a parameter; lists take commas");
  add_assignments(form, "--setting", options.settings, "NAME=VALUE",
                  "Set an option of the machine");
  add_assignments(form, "--attach", options.attachments, "NAME=FILE",
                  "Give the C64 a scene or sprites");
  add_number(form, "--seed", options.seed, Limits::min(), Limits::max(), "Random seed (0)");
  add_named<CpuMode>(form, "--cpu", options.cpu, "Whether a cart that flips can be slowed");
  add_named<View>(form, "--view", options.view, "The effect's crop, or the whole screen");
}

CLI::App& add_form(CLI::App& app, Arguments& given, const char* name, const char* help) {
  CLI::App& form = *app.add_subcommand(name, help)->footer("");
  form.add_option("EFFECT", given.effect, kEffectHelp)->required()->type_name("");
  add_effect_options(form, given.options);
  return form;
}

void add_frame(CLI::App& form, Arguments& given) {
  add_number(form, "--frame", given.frame, 1, kLastFrame, "The frame (the preset's, or 1)");
}

void add_output_file(CLI::App& form, Arguments& given, const char* help) {
  const auto read = [&given](const std::string& name) { given.render.file = to_path(name); };
  form.add_option_function<std::string>("-o,--output", read, help)->required()->type_name("FILE");
}

void add_length_and_scale(CLI::App& form, RenderRequest& request) {
  add_number(form, "--frames", request.frames, 1, kMostFrames,
             "How many frames (1, or four seconds of an animation)");
  add_number(form, "--scale", request.scale, 1, kLargestScale, "Enlarge each pixel (1)");
}

void check_usage(const RenderRequest& request) {
  try {
    validate(request);
  } catch (const Error& error) {
    throw CLI::ValidationError(error.what());
  }
}

void define_window(CLI::App& app, Arguments& given) {
  app.add_option("EFFECT", given.effect, kEffectHelp)->type_name("");
  add_frame(app, given);
  app.add_flag("--paused", given.paused, "Open paused");
  add_effect_options(app, given.options);
  app.callback([&] {
    if (!app.get_subcommands().empty()) return;
    WindowOptions window{.frame = given.frame, .paused = given.paused};
    prepare_window(given.effect, given.options, window);
    run_window(std::move(window));
  });
  // Options before a form's name would be taken as the window's, and the form would run without
  // them.
  for (CLI::App* form : app.get_subcommands({})) {
    for (CLI::Option* option : app.get_options()) form->excludes(option);
  }
}

void define_listings(CLI::App& app, Arguments& given) {
  CLI::App& list =
      *app.add_subcommand("list", "List the built-in effects and their presets")->footer("");
  list.add_flag("--json", given.json, "As JSON");
  list.callback([&] { print_effects(given.json); });

  CLI::App& params = add_form(app, given, "params", "List an effect's parameters");
  params.add_flag("--json", given.json, "As JSON");
  params.callback([&] { print_parameters(given.prepared(), given.json); });
}

SourceSpan numbered_line(const Source& source, int number) {
  const SourceFile& file = source.files[0];
  const std::vector<std::string_view> lines = split(file.text, '\n');
  const int row = number - file.first_line;
  if (row < 0 || row >= std::ssize(lines)) {
    throw Error(file.name, fmt::format("has no code on line {}", number));
  }
  const auto begin = static_cast<std::uint32_t>(lines[row].data() - file.text.data());
  return {0, begin, begin + static_cast<std::uint32_t>(lines[row].size())};
}

void define_render(CLI::App& app, Arguments& given) {
  CLI::App& form = add_form(app, given, "render", "Write pictures of an effect");
  RenderRequest& request = given.render;
  add_output_file(form, given, "A .png, .gif, .mp4, or .idx for raw colour numbers");
  add_number(form, "--from", request.from, 1, kLastFrame, "The first frame (the preset's, or 1)");
  add_length_and_scale(form, request);
  add_number(form, "--step", request.step, 0, kWholeFrame, "Stop a frame after this many steps");
  add_number(form, "--steps-per-picture", request.steps_per_picture, 1, kWholeFrame,
             "Show each frame being drawn");
  form.add_flag("--loop", request.loop, "Find the shortest seamless loop");
  add_named<Overlay>(form, "--overlay", request.overlay, "Tint the pixels by how they were drawn");
  form.add_flag("--key", request.key, "Put the overlay's key beside the picture");
  form.add_option("--paint", given.paint, "Colour each pixel by an expression's value")
      ->type_name("EXPRESSION");
  add_number(form, "--highlight", given.line, 1, std::numeric_limits<int>::max(),
             "Dim all but what this line of the source drew");
  form.add_flag("--grid", request.grid, "Draw lines between the cells and pixels");
  add_named<Layer>(form, "--show", request.show,
                   "The screen, the sprites or chars, or the colours");
  form.callback([&] {
    // Only whether these are given matters to the usage; what they mean depends on the effect.
    if (given.paint) request.paint = {*given.paint};
    if (given.line) request.highlight = SourceSpan{};
    check_usage(request);
    const Effect effect = given.prepared();
    if (given.paint) request.paint = typed_expression(*effect.program, *given.paint);
    if (given.line) request.highlight = numbered_line(effect.source(), *given.line);
    report(render(effect, request, terminal_monitor()));
    if (!request.loop || !request.frames) return;
    if (const auto tuning = tune_loop(effect, request, terminal_monitor())) {
      print_text(stderr, fmt::format("with --set {}, {}\n", tuning->assignment(effect.outline()),
                                     tuning->loop.text()));
    }
  });
}

void define_check(CLI::App& app, Arguments& given) {
  CLI::App& form = *app.add_subcommand("check", "Run effects without a picture")->footer("");
  form.add_option("EFFECT", given.effects, kEffectHelp)->required()->type_name("");
  add_effect_options(form, given.options);
  add_number(form, "--frames", given.frame, 1, kLastFrame, "How many frames (300)");
  form.callback([&] {
    const int frames = given.frame.value_or(kCheckedFrames);
    for (const std::string& effect : given.effects) {
      try {
        const int load = check_effect(prepare_effect(effect, given.options), frames);
        std::fflush(stdout);
        print_text(stderr, fmt::format("{}: ok, {} frame{}, highest CPU load {}%\n", effect, frames,
                                       frames == 1 ? "" : "s", load));
      } catch (const Error& error) {
        report(error.diagnostic().location.file.empty() ? Error(effect, error.what()) : error);
        given.status = kBadInput;
      }
    }
  });
}

CLI::Option* add_pixel(CLI::App& form, Arguments& given, const char* help) {
  const auto read_pixel = [&](const std::string& text) {
    const auto parts = split(text, ',');
    if (parts.size() != 2) throw CLI::ValidationError("--pixel", "takes X,Y, such as 31,96");
    given.pixel = {whole_number("--pixel", trim(parts[0]), 0, kWholeFrame),
                   whole_number("--pixel", trim(parts[1]), 0, kWholeFrame)};
  };
  return form.add_option_function<std::string>("--pixel", read_pixel, help)->type_name("X,Y");
}

void define_trace(CLI::App& app, Arguments& given) {
  CLI::App& form = add_form(app, given, "trace", "Print a frame's steps as JSON Lines");
  add_frame(form, given);
  add_pixel(form, given, "Only the steps that made this pixel");
  // Not bound to the vector, which would have the library unpack brackets in the user's text.
  form.add_option("--watch", "Add an expression's value to each step")
      ->each([&](const std::string& text) { given.watches.push_back(text); })
      ->take_all()
      ->type_name("EXPRESSION");
  form.callback([&] {
    const Effect effect = given.prepared();
    print_trace(effect, given.frame.value_or(effect.position.frame), given.pixel, given.watches);
  });
}

void define_explain(CLI::App& app, Arguments& given) {
  CLI::App& form = add_form(app, given, "explain", "Print the causes of a step or a pixel");
  add_frame(form, given);
  add_number(form, "--step", given.step, 1, kWholeFrame - 1, "The step, as trace numbers them")
      ->excludes(add_pixel(form, given, "The step that last wrote this pixel"));
  form.add_flag("--json", given.json, "As JSON");
  form.callback([&] {
    if (!given.step && !given.pixel) throw CLI::RequiredError("--step or --pixel");
    const Effect effect = given.prepared();
    const int frame = given.frame.value_or(effect.position.frame);
    if (given.pixel) return print_causes(effect, frame, *given.pixel, given.json);
    print_causes(effect, frame, *given.step, given.json);
  });
}

void define_peek(CLI::App& app, Arguments& given) {
  constexpr int kSize = kMemorySize;
  CLI::App& form = add_form(app, given, "peek", "Print memory after a frame, as hex bytes");
  add_number(form, "ADDRESS", given.address, 0, kSize - 1, "Such as 0x2620 or 9760")->required();
  add_number(form, "LENGTH", given.length, 1, kSize, "How many bytes")->required();
  add_frame(form, given);
  form.callback([&] {
    if (given.address + given.length > kSize) {
      throw CLI::ValidationError("LENGTH", "reaches past the end of memory, at 0xffff");
    }
    const Effect effect = given.prepared();
    print_memory(effect, given.frame.value_or(effect.position.frame), given.address, given.length);
  });
}

void define_export(CLI::App& app, Arguments& given) {
  CLI::App& form = add_form(app, given, "export", "Write an effect with its values baked in");
  add_output_file(
      form, given,
      "A .json preset; an .html page; a .p8, .p8.png, .p8.rom, .tiny.p8.rom, .url or .lua; "
      "or an .asm, "
      ".routine.asm, .prg or .raw.prg");
  form.add_flag("--golf", given.golf, "Make a cart as short as it can be, drawing the same");
  add_frame(form, given);
  form.add_option("--paint", given.paint, "Have a preset or page paint this expression's value")
      ->type_name("EXPRESSION");
  form.add_option("--embed",
                  "Let a preset or page hold this file or folder from outside the project")
      ->each([&](const std::string& path) { given.embedded.push_back(to_path(path)); })
      ->take_all()
      ->type_name("PATH");
  form.callback([&] {
    Effect effect = given.prepared();
    if (given.frame) effect.position = {*given.frame};
    if (given.paint) effect.painted = typed_expression(*effect.program, *given.paint);
    const std::filesystem::path& file = given.render.file;
    const Monitor monitor = terminal_monitor();
    for (const std::string& note : given.golf
                                       ? export_golfed(effect, file, monitor)
                                       : export_effect(effect, file, monitor, given.embedded)) {
      print_text(stderr, fmt::format("{}: {}\n", to_utf8(file), note));
    }
  });
}

void define_sweep(CLI::App& app, Arguments& given) {
  CLI::App& form = add_form(app, given, "sweep", "Write a labelled sheet of an effect's variants");
  add_output_file(form, given, "A still .png, or an animated .gif or .mp4");
  form.add_option("--x", given.x_axis, "Across; also NAME=A|B|C, preset or seed")
      ->required()
      ->type_name("NAME=A:B:COUNT");
  form.add_option("--y", given.y_axis, "Down")->type_name("NAME=A:B:COUNT");
  add_frame(form, given);
  add_length_and_scale(form, given.render);
  form.callback([&] {
    check_usage(given.render);
    const Effect effect = given.prepared();
    const PresetStore presets;
    SweepRequest request{given.render.file,
                         {parse_axis(effect, given.x_axis, presets)},
                         given.frame,
                         given.render.frames,
                         given.render.scale};
    if (given.y_axis) request.sweep.y = parse_axis(effect, *given.y_axis, presets);
    report(render_sweep(effect, request, terminal_monitor()));
  });
}

}  // namespace

int run_command_line(const std::vector<std::string>& arguments) {
  CLI::App app(
      "Explore PICO-8 tweetcarts and C64 character animation.\n"
      "With no subcommand it opens the window; the subcommands need no display.",
      "demoscope");
  app.allow_windows_style_options(false);  // `/carts/a.lua` is a path there too.
  app.set_version_flag("--version", "demoscope " DEMOSCOPE_VERSION);
  app.require_subcommand(0, 1)->footer(kExamples);
  Arguments given;
  for (const auto define :
       {define_listings, define_render, define_check, define_trace, define_explain, define_peek,
        define_export, define_sweep, define_window}) {
    define(app, given);
  }
  survive_file_size_limit();

  try {
    // CLI11 takes them from the back.
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
    flush_output();
    return given.status;
  } catch (const CLI::ParseError& error) {
    std::ostringstream said;
    const bool asked_for = app.exit(error, said, said) == 0;
    print_text(asked_for ? stdout : stderr, said.str());
    return asked_for ? 0 : kBadUsage;
  } catch (const Error& error) {
    report(error);
    for (const CallFrame& call : error.diagnostic().stack) {
      const Location& at = call.location;
      const std::string place =
          at.file.empty() ? "" : fmt::format(", at {}:{}:{}", at.file, at.line, at.column);
      print_text(stderr, fmt::format("  in {}{}\n", call.function, place));
    }
    if (app.get_subcommands().empty()) alert_if_unseen(error.what());
  }
  return kBadInput;
}

}  // namespace demoscope::app
