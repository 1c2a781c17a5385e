#include "pico8/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "core/text.hpp"
#include "pico8/hardware/display.hpp"
#include "pico8/vm/evaluator.hpp"
#include "pico8/vm/state_bytes.hpp"
#include "pico8/vm/value_reporter.hpp"
#include "pico8/vm/vm.hpp"
#include "platform/pages.hpp"

namespace demoscope::pico8 {
namespace {

using lua::Pause;
using lua::Value;

/// Between two askings whether to give up. Some calls take the host long for very few cycles.
constexpr int kCyclesAtOnce = 2048;

enum SettingIndex : std::uint8_t { kStartColour, kLoop };

/// What is added to each turn of the main loop, in the order of the setting's choices.
enum class Loop : std::uint8_t { as_written, present, clear, both };

constexpr bool presents(Loop loop) { return loop == Loop::present || loop == Loop::both; }
constexpr bool clears(Loop loop) { return loop == Loop::clear || loop == Loop::both; }

/// The position of the setting's value among its choices.
int chosen(const Setup& setup, SettingIndex which) {
  const Setting setting = machine_settings()[which];
  const auto given = setup.settings.find(setting.name);
  const std::string& value = given == setup.settings.end() ? setting.default_value : given->second;
  const auto found = std::find(setting.choices.begin(), setting.choices.end(), value);
  if (found == setting.choices.end()) {
    throw Error(fmt::format("'{}' is not a choice for {}{}", value, setting.name,
                            suggest_nearest(value, setting.choices)));
  }
  return static_cast<int>(found - setting.choices.begin());
}

class CartMachine final : public lua::VmMachine {
 public:
  // The heap and the stack make it over 20 MB, of which a cart seldom touches one.
  static void* operator new(std::size_t bytes) { return take_pages(bytes); }
  static void operator delete(void* pages) { give_back_pages(pages, sizeof(CartMachine)); }

  CartMachine(std::shared_ptr<const CompiledCart> cart, const Setup& setup)
      : cart_(std::move(cart)),
        muted_(setup.muted),
        start_colour_(chosen(setup, kStartColour)),
        loop_(static_cast<Loop>(chosen(setup, kLoop))),
        vm_(cart_->source, cart_->bytecode) {
    clock() = Clock(setup.cpu, has_main_loop() && presents(loop_));
    vm_.hardware.rom = cart_->rom;
    memory().power_on(cart_->rom);
    memory().seed_random(Fixed::from_bits(std::rotl(static_cast<std::uint32_t>(setup.seed), 16)));
    memory().fill(at::kScreen, static_cast<std::uint8_t>(start_colour_ * 0x11), kImageBytes);
    memory().forget_written();
    for (std::size_t index = 0; index < setup.values.size(); ++index) {
      vm_.set_literal(index, literal_value(index, setup.values[index]));
    }
    if (loop_ != Loop::as_written) vm_.report_turns();
    vm_.start();
  }

  void run(int until_step, Observer* observer) override { run_unless({}, until_step, observer); }

  bool run_unless(const GiveUp& give_up, int until_step, Observer* observer) override {
    if (state_.frame == Frame::whole) begin_frame();
    lua::Watch watch{until_step, observer, this, muted_, dynamic_cast<lua::Follower*>(observer)};
    std::optional<lua::ValueReporter> reporter;
    if (observer != nullptr && lua::ValueReporter::is_wanted_by(*observer)) {
      watch.follower = &reporter.emplace(cart_->bytecode, *observer, *this);
    }
    memory().set_observer(observer != nullptr && observer->wants_accesses() ? observer : nullptr);
    bool given_up = false;
    while (!given_up && state_.frame == Frame::working && vm_.steps() < until_step) {
      const Screen screen = std::exchange(state_.screen, Screen::kept);
      if (screen == Screen::to_reset) memory().reset_state();
      if (screen == Screen::to_clear) {
        vm_.call_for_host(lua::predefined_value("cls"), Value::whole(start_colour_), watch);
        continue;
      }
      if (give_up) clock().ration(kCyclesAtOnce);
      vm_.run(watch);
      const bool only_rationed =
          clock().end_ration() && vm_.pause() == Pause::budget && clock().left > 0;
      if (only_rationed) vm_.proceed();
      if (vm_.steps() >= until_step) break;
      if (!only_rationed) attend();
      given_up = state_.frame == Frame::working && give_up && give_up();
    }
    memory().set_observer(nullptr);
    if (!given_up && vm_.steps() < until_step) end_frame();
    return !given_up;
  }

  void apply(const Event& event) override {
    if (event.kind == EventKind::poke)
      memory().set(static_cast<Address>(event.target), event.value);
    vm_.hardware.input.apply(event);
  }

  [[nodiscard]] Position position() const override {
    return {vm_.hardware.clock.frame(), state_.frame == Frame::whole ? kWholeFrame : vm_.steps()};
  }
  [[nodiscard]] FrameReport report() const override {
    return {vm_.steps(), vm_.hardware.clock.load(),
            picture_.age > 0 ? std::optional(picture_) : std::nullopt};
  }
  [[nodiscard]] double frames_per_second() const override {
    return vm_.hardware.clock.frames_per_second();
  }

  [[nodiscard]] std::optional<Diagnostic> failure() const override {
    if (!failed()) return std::nullopt;
    Diagnostic diagnostic = diagnose(cart_->source, vm_.span(), vm_.failure());
    diagnostic.stack = call_stack();
    return diagnostic;
  }

  std::string take_output() override { return std::exchange(vm_.hardware.output, {}); }
  void take_written(WriteMask& mask) override { memory().take_written(mask); }

  void save(Bytes& state) const override {
    lua::StateWriter writer(state);
    transfer(*this, writer);
  }
  void restore(std::span<const std::uint8_t> state) override {
    lua::StateReader reader(state);
    transfer(*this, reader);
    vm_.hardware.output.clear();
    memory().forget_written();
  }

  bool patch(std::span<const Raw> values) override {
    bool all_live = true;
    for (std::size_t index = 0; index < values.size(); ++index) {
      const Value value = literal_value(index, values[index]);
      if (value == vm_.literal(index)) continue;
      vm_.set_literal(index, value);
      const Liveness& liveness = cart_->liveness[index];
      if (!liveness.variable.empty()) patch_variable(liveness, value);
      all_live &= liveness.live;
    }
    return all_live && vm_.pause() < Pause::finished;
  }
  void skip_to(int frame) override { clock().skip_to(frame); }

  void draw(Picture& picture, Layer layer) const override {
    switch (layer) {
      case Layer::screen: return draw_screen(shown(), picture);
      case Layer::palette: return draw_palette(shown(), picture);
      case Layer::sheet: return draw_sheet(vm_.hardware.memory, picture);
    }
  }
  [[nodiscard]] std::uint8_t peek(std::uint16_t address) const override {
    return vm_.hardware.memory.ram[address];
  }
  [[nodiscard]] std::vector<PixelCells> map_pixels(Rect area) const override {
    return pico8::map_pixels(shown(), area);
  }
  [[nodiscard]] std::vector<std::string> explain_pixel(Point pixel) const override {
    std::vector<std::string> stages = pico8::explain_pixel(shown(), pixel);
    if (failed()) stages.emplace_back("The frame in which the cart failed is not in this picture.");
    return stages;
  }
  [[nodiscard]] StepDetail describe_step() const override { return vm_.describe_step(); }
  [[nodiscard]] std::vector<Variable> variables() const override { return vm_.variables(); }

  [[nodiscard]] std::vector<CallFrame> call_stack() const override {
    std::vector<CallFrame> stack = vm_.call_stack();
    if (!lines_) lines_.emplace(cart_->source);
    for (CallFrame& frame : stack) frame.location = lines_->locate(frame.span);
    return stack;
  }
  [[nodiscard]] Argument evaluate(const Formula& formula) const override {
    const auto* typed = dynamic_cast<const lua::TypedExpression*>(&formula);
    return typed != nullptr ? evaluator_.evaluate(*typed) : Argument{};
  }
  [[nodiscard]] const lua::Vm& vm() const override { return vm_; }

 private:
  enum class Frame : std::uint8_t {
    working,  ///< The cart has more to do in it.
    resting,  ///< The cart has no more to do, but `run` stopped at its last step.
    whole,
  };
  /// Whether the present turn of the main loop has shown a picture by itself.
  enum class Turn : std::uint8_t { unshown, shown };
  /// A clear, or the reset of the draw state that `run()` brings, waits for the cart to run again,
  /// so that the picture before it is seen.
  enum class Screen : std::uint8_t { kept, to_clear, to_reset };

  struct State {
    Frame frame = Frame::whole;
    Turn turn = Turn::unshown;
    Screen screen = Screen::kept;
  };

  template <typename Self, typename Archive>
  static void transfer(Self& self, Archive& archive) {
    archive.copy(&self.state_);
    archive.copy(&self.picture_);
    lua::Vm::transfer(self.vm_, archive);
    if (self.state_.frame != Frame::whole || self.failed()) archive.copy(&self.last_good_);
  }

  Memory& memory() { return vm_.hardware.memory; }
  Clock& clock() { return vm_.hardware.clock; }
  [[nodiscard]] bool has_main_loop() const { return !cart_->bytecode.main_loop_jumps.empty(); }
  [[nodiscard]] bool failed() const { return vm_.pause() == Pause::failed; }
  [[nodiscard]] DisplayBytes shown() const {
    return failed() ? DisplayBytes(last_good_) : display_bytes(vm_.hardware.memory);
  }

  [[nodiscard]] Value literal_value(std::size_t index, Raw raw) const {
    const bool boolean = cart_->outline.literals[index].role == LiteralRole::boolean;
    return boolean ? Value::boolean(raw != 0) : Value::number(raw);
  }

  void patch_variable(const Liveness& liveness, Value value) {
    Value* variable = vm_.find_variable(liveness.variable);
    if (variable != nullptr && liveness.item != 0) {
      const bool is_list = variable->is(lua::Type::table);
      variable =
          is_list ? lua::Table(vm_.heap(), *variable).item(Value::whole(liveness.item)) : nullptr;
    }
    if (variable != nullptr) *variable = value;
  }

  void begin_frame() {
    vm_.begin_frame();
    const bool held = !clock().begin_frame();
    picture_.age = held ? picture_.age + 1 : 0;
    state_.frame = held || vm_.pause() != Pause::none ? Frame::resting : Frame::working;
    if (state_.frame == Frame::working) vm_.hardware.input.poll(memory());
    if (failed()) return;
    const DisplayBytes display = display_bytes(memory());
    std::copy(display.begin(), display.end(), last_good_.begin());
  }

  void end_frame() {
    state_.frame = Frame::whole;
    if (picture_.age == 0) picture_.steps = vm_.steps();
    vm_.end_frame();
  }

  /// Deals with whatever paused the cart.
  void attend() {
    const Pause pause = vm_.pause();
    state_.frame = Frame::resting;
    if (pause >= Pause::finished) return clock().halt();
    vm_.proceed();
    if (pause == Pause::flip) return flip(vm_.flips());
    if (pause == Pause::turn) return turn();
    if (pause == Pause::budget) return clock().run_out();
    memory().reload(0, vm_.rom(), 0, kRomSize);
    state_.screen = Screen::to_reset;
    clock().restart();
    vm_.start();
  }

  void flip(int flips) {
    clock().flip(flips);
    const std::vector<SourceSpan>& opening = cart_->opening_flips;
    const bool is_opening = std::find(opening.begin(), opening.end(), vm_.span()) != opening.end();
    if (is_opening && !presents(loop_)) clock().expect_no_flips();
    pass_to(has_main_loop() && !is_opening ? Turn::shown : Turn::unshown);
  }

  void turn() {
    const Turn ended = state_.turn;
    pass_to(Turn::unshown);
    if (presents(loop_) && ended == Turn::unshown) return clock().flip(1);
    if (clock().left <= 0) return clock().run_out();
    state_.frame = Frame::working;
  }

  /// A turn is cleared once: after its first flip, or at its end if it has none.
  void pass_to(Turn next) {
    const bool first = std::exchange(state_.turn, next) == Turn::unshown;
    state_.screen = clears(loop_) && first ? Screen::to_clear : Screen::kept;
  }

  std::shared_ptr<const CompiledCart> cart_;
  std::vector<SourceSpan> muted_;
  int start_colour_;
  Loop loop_;
  State state_;
  HeldPicture picture_;  ///< The last that was drawn. Its age is 0 in the frame that draws it.
  /// The display as the frame began, to show if the cart fails.
  std::array<std::uint8_t, DisplayBytes::extent> last_good_{};
  lua::Vm vm_;
  mutable lua::Evaluator evaluator_{vm_};
  mutable std::optional<LineIndex> lines_;
};

}  // namespace

std::vector<Setting> machine_settings() {
  std::vector<std::string> colours(16);
  for (int colour = 0; std::string & name : colours) name = std::to_string(colour++);
  return {{"start_colour", "Starting colour", "What the screen holds before the cart draws", "0",
           colours},
          {"loop",
           "Main loop",
           "Show a picture, clear the screen, or both, once each turn of the cart's main loop",
           "as_written",
           {"as_written", "present", "clear", "both"}}};
}

std::unique_ptr<Machine> start_machine(std::shared_ptr<const CompiledCart> cart,
                                       const Setup& setup) {
  if (setup.values.size() != cart->outline.literals.size()) {
    throw Error(fmt::format("{} values were given for {} literals", setup.values.size(),
                            cart->outline.literals.size()));
  }
  return std::make_unique<CartMachine>(std::move(cart), setup);
}

}  // namespace demoscope::pico8
