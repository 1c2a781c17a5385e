#include "page/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/inspect/loops.hpp"
#include "core/inspect/pixel_history.hpp"
#include "core/inspect/watch.hpp"
#include "core/playback/paces.hpp"
#include "core/text.hpp"
#include "core/values.hpp"
#include "editor/live_number.hpp"
#include "library/code_quotes.hpp"
#include "page/controls.hpp"

namespace demoscope::page {
namespace {

/// In the order of `Overlay`.
constexpr std::array kOverlayLabels{"Picture", "Drawn now", "Overdraw", "Pixel age", "Beam"};
static_assert(kOverlayLabels.size() == spellings(Overlay{}).size());
constexpr int kShortestScrub = 300;
constexpr std::size_t kMostReadsMarked = 16;
constexpr std::string_view kPresetPart = "preset=";

/// A browser may escape more of an address than a note does. Code keeps its escapes, as the link's
/// reader takes those off itself.
std::string link_of_fragment(std::string_view fragment) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(fragment, '&')) {
    const bool plain = part.starts_with("set=") || part.starts_with("pixel=");
    parts.push_back(plain ? unescaped_from_link(part) : std::string(part));
  }
  return join(parts, "&");
}

std::optional<Point> pixel_of(const Json& command) {
  const Json& pixel = command.at("pixel");
  if (pixel.is_null()) return std::nullopt;
  return Point{pixel.at(0), pixel.at(1)};
}

Json describe_pixel(Point pixel) { return Json::array({pixel.x, pixel.y}); }

}  // namespace

Reading::Reading(Contents contents)
    : contents_(std::move(contents)),
      session_(contents_.exported()),
      parameters_(shown_parameters(contents_.exported())) {}

Json Reading::layout() const {
  const Effect& effect = contents_.exported();
  const Traits& traits = effect.language().traits();
  Json layout;
  layout["controls"] = Json::array();
  for (const Parameter& parameter : parameters_) {
    layout["controls"].push_back(describe_control(*effect.program, parameter));
  }
  layout["presets"] = contents_.preset_names();
  layout["paces"] = pace_names();
  layout["canTidy"] = traits.has_tidy_view;
  layout["tabWidth"] = traits.tab_width;
  return layout;
}

Json Reading::update(const Json& commands, double seconds) {
  Json state;
  const auto attempt = [&](const auto& action) {
    try {
      action();
    } catch (const Error& error) {
      state["refusal"] = error.what();
    }
  };
  bool values_may_change = false;
  for (const Json& command : commands) {
    attempt([&] {
      const std::string verb = command.at("do");
      if (obey_transport(verb, command) || obey_pointer(verb, command)) return;
      values_may_change = true;
      if (obey_value(verb, command) || obey_view(verb, command, state)) return;
      throw Error("there is no command " + verb);
    });
  }
  session_.update(seconds);
  session_.player().take_output();
  attempt([&] {
    const Watched& painted = session_.document().effect().painted;
    state["redrawn"] = true;  // Also if only the paint fails.
    state["redrawn"] = picture_.follow(session_.player(), painted, looking_.overlay);
  });

  if (const auto problem = session_.problem()) state["problem"] = problem->text();
  describe_transport(state);
  describe_covers(state);
  describe_pointing(state);
  if (values_may_change) describe_values(state);
  return state;
}

bool Reading::obey_transport(const std::string& verb, const Json& command) {
  Player& player = session_.player();
  const auto direction = [&] { return Direction(int(command.at("by"))); };
  if (verb == "play") {
    command.at("on") ? player.play() : player.pause();
  } else if (verb == "restart") {
    player.restart();
  } else if (verb == "frame") {
    player.step_frame(direction());
  } else if (verb == "step") {
    player.step(direction());
  } else if (verb == "turn") {
    player.pause();
    if (Timeline* timeline = player.timeline())
      player.seek(next_turn(*timeline, player.position()));
  } else if (verb == "seek") {
    player.pause();
    player.seek({command.at("frame"), command.value("step", kWholeFrame)});
  } else if (verb == "pace") {
    set_pace(player, command.at("stage"));
  } else if (verb == "hasten") {
    change_pace(player, direction());
  } else {
    return false;
  }
  return true;
}

bool Reading::obey_pointer(const std::string& verb, const Json& command) {
  if (verb == "hover") {
    hovered_ = pixel_of(command);
  } else if (verb == "select") {
    looking_.pixel = pixel_of(command);
    hovered_.reset();
  } else {
    return false;
  }
  return true;
}

bool Reading::obey_value(const std::string& verb, const Json& command) {
  Document& document = session_.document();
  const std::vector<Raw>& values = document.setup().values;
  if (verb == "slide" || verb == "type" || verb == "pick" || verb == "cell") {
    const Parameter& parameter = parameters_.at(command.at("control"));
    document.set_parameter(parameter, items_after(command, document.outline(), parameter, values));
  } else if (verb == "grip") {
    grip_ = {command.at("literal"), values.at(command.at("literal"))};
  } else if (verb == "drag" || verb == "nudge") {
    const NumberDrag drag(*document.effect().program, grip_.literal, grip_.start,
                          command.at("fine") ? DragPace::fine : DragPace::normal);
    const float distance = command.at("by");
    const float steps = verb == "drag" ? distance / drag.pixels_per_step() : distance;
    document.set_literal(grip_.literal, int(steps) == 0 ? grip_.start : drag.after(int(steps)));
  } else {
    return false;
  }
  return true;
}

bool Reading::obey_view(const std::string& verb, const Json& command, Json& state) {
  if (verb == "preset") {
    open_preset(command.at("name"));
  } else if (verb == "follow") {
    follow(std::string(command.at("link")));
  } else if (verb == "visit") {
    // An address means the same whatever was on show before.
    if (source_) open_preset({});
    const std::string fragment = command.at("fragment");
    if (!fragment.empty()) follow(link_of_fragment(fragment));
  } else if (verb == "link") {
    state["link"] = link_to_here();
  } else if (verb == "cover") {
    choose_cover(command.at("index"));
  } else if (verb == "source") {
    source_.emplace(contents_.exported().program,
                    command.at("tidy") ? SourceMode::tidy : SourceMode::live);
    state["source"] = source_->describe();
  } else {
    return false;
  }
  return true;
}

void Reading::open_preset(const std::string& name) {
  const Effect& exported = contents_.exported();
  session_.open(name.empty() ? exported : contents_.load(exported, name));
  session_.player().set_speed(1);
  preset_ = name;
  looking_ = {};
}

void Reading::follow(std::string_view link) {
  // `reset` would bring back a mark's setting that reads the author's own files.
  const Program& program = *contents_.exported().program;
  const Setup written = program.outline().default_setup();
  Setup shared = program.shareable(written);
  std::string settings;
  for (const Setting& each : program.settings()) {
    const auto marked = written.settings.find(each.name);
    const std::string& value = shared.settings.emplace(each.name, each.default_value).first->second;
    if (marked == written.settings.end() || marked->second == value) continue;
    settings += fmt::format("setting={}:{}&", each.name, escaped_for_link(value));
  }
  looking_ = follow_link(session_, contents_, settings.append(link));
  for (const std::string_view part : split(link, '&')) {
    if (part == "reset") preset_.clear();
    if (part.starts_with(kPresetPart))
      preset_ = unescaped_from_link(part.substr(kPresetPart.size()));
  }
}

std::string Reading::link_to_here() {
  std::string link = link_to_view(session_, looking_);
  // A link cannot spell out attachments or recorded input, but it can name a preset that has them.
  const Setup& setup = session_.document().setup();
  const auto has_them = [&](const Effect& effect) {
    return effect.setup.attachments == setup.attachments && effect.setup.events == setup.events;
  };
  if (has_them(contents_.exported())) return link;
  for (const std::string& name : contents_.preset_names()) {
    if (!has_them(contents_.load(contents_.exported(), name))) continue;
    return fmt::format("{}{}&{}", kPresetPart, escaped_for_link(name), link);
  }
  return link;
}

std::size_t Reading::overlays() const {
  return overlay_count(contents_.exported().language().traits());
}

void Reading::choose_cover(std::size_t index) {
  const bool paint = index >= overlays();
  looking_.overlay = paint ? Overlay::none : Overlay(index);
  session_.document().set_painted(paint ? paints_.at(index - overlays()) : Watched{});
}

void Reading::describe_transport(Json& state) {
  Player& player = session_.player();
  const Position position = player.position();
  const FrameTrace* trace = position.whole() ? nullptr : player.trace();
  const int steps = trace ? int(trace->steps.size()) : player.machine().report().steps;
  int frames = kShortestScrub;
  while (frames < player.last_frame() && frames < kLastFrame) frames *= 2;
  state["frame"] = position.frame;
  state["frames"] = frames;
  state["step"] = std::min(position.step, steps);
  state["steps"] = steps;
  state["playing"] = player.playing();
  state["settling"] = player.settling();
  state["pace"] = nearest_pace(player);
  if (const auto due = player.seconds_until_due()) state["due"] = *due;
  state["width"] = player.picture().width;
  state["height"] = player.picture().height;
}

void Reading::describe_values(Json& state) {
  const Document& document = session_.document();
  Json& values = state["values"];
  values["controls"] = Json::array();
  for (const Parameter& parameter : parameters_) {
    values["controls"].push_back(
        describe_value(document.outline(), parameter, document.setup().values));
  }
  values["numbers"] = source_ ? source_->tweaked_numbers(document.setup().values) : Json::object();
  values["preset"] = preset_;
}

void Reading::describe_covers(Json& state) {
  const Effect& effect = session_.document().effect();
  std::size_t chosen = std::size_t(looking_.overlay);
  for (const Watched& paint : {contents_.exported().painted, effect.painted}) {
    if (paint.empty()) continue;
    const std::size_t index = std::find(paints_.begin(), paints_.end(), paint) - paints_.begin();
    if (index == paints_.size()) paints_.push_back(paint);
    if (paint == effect.painted) chosen = overlays() + index;
  }
  for (const char* label : std::span(kOverlayLabels).first(overlays()))
    state["covers"].push_back(label);
  for (const Watched& paint : paints_) {
    state["covers"].push_back("Paint " + text_of(*effect.program, paint));
  }
  state["cover"] = chosen;
  state["key"] = picture_.key();
}

void Reading::describe_pointing(Json& state) {
  Player& player = session_.player();
  const auto light = [&](SourceSpan span) {
    if (source_) state["lit"] = source_->place_of(span);
  };
  const std::optional<Point> pixel = hovered_ ? hovered_ : looking_.pixel;
  if (!pixel || !Rect{0, 0, player.view().width, player.view().height}.contains(*pixel)) {
    if (const Step* step = player.current_step()) light(step->span);
    return;
  }
  Json& pointed = state["pointed"];
  pointed["pixel"] = describe_pixel(*pixel);
  pointed["colour"] = css_colour(player.picture().palette[player.picture().at(*pixel)]);
  pointed["reads"] = Json::array();
  if (const auto value = picture_.value_at(*pixel)) pointed["value"] = key_label(*value);
  if (player.settling()) return;

  const PixelHistory history =
      pixel_history(*player.timeline(), player.position(), *pixel, /*most_writes=*/1);
  if (history.writes.empty()) {
    pointed["story"] = "Nothing has drawn here.";
    return;
  }
  const PixelWrite& write = history.writes.back();
  const bool earlier = write.position.frame != player.position_shown().frame;
  pointed["story"] = player.program()->source().language->step_text(write.detail) +
                     (earlier ? fmt::format(" in frame {}", write.position.frame) : "");
  for (const Point read : write.pixels_read) {
    if (pointed["reads"].size() < kMostReadsMarked)
      pointed["reads"].push_back(describe_pixel(read));
  }
  light(write.step.span);
}

}  // namespace demoscope::page
