#include "c64/why/explainer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "c64/why/frame_record.hpp"
#include "c64/why/written_causes.hpp"

namespace demoscope::c64 {
namespace {

/// What a `CauseId` stands for.
struct Subject {
  enum class Kind : std::uint8_t {
    root,      ///< The step `at`, whatever it did.
    branch,    ///< The way that it went.
    result,    ///< What that step left in the holder `which`.
    stored,    ///< Its write number `which`.
    kept,      ///< The holder `which` at the end of that frame.
    unstored,  ///< The byte `value` at address `which`, which no step put there.
    loaded,    ///< What that address held before the program ran.
    literal,
    constant,
  };

  Kind kind = Kind::root;
  Position at{0};
  std::size_t which = 0;
  int value = 0;
  bool from_chip = false;
  const char* role = "";

  [[nodiscard]] auto key() const {
    return std::tuple(kind, at, which, value, std::string_view(role));
  }
};

class C64Explainer final : public Explainer {
 public:
  explicit C64Explainer(Timeline& timeline)
      : timeline_(timeline),
        unrun_(timeline.program()->start(timeline.setup())),
        records_(timeline),
        written_(*timeline.program(), code()) {}

  Roots explain_step(Position step) override { return {id_of({Subject::Kind::root, step})}; }

  std::optional<Roots> explain_pixel(Position position, Point pixel) override {
    constexpr std::array kRoles{"shape", "char", "colour"};
    Observer nobody;
    const Machine& machine =
        position == timeline_.position() ? timeline_.machine() : timeline_.replay(position, nobody);
    const Point place{timeline_.view().x + pixel.x, timeline_.view().y + pixel.y};
    const PixelCells cells = machine.map_pixels({place.x, place.y, 1, 1}).front();
    const PixelDeadlines deadlines = as_c64(machine).deadlines(place);
    const Position after{position.frame, position.whole() ? kWholeFrame : position.step + 1};
    std::vector<Subject> parts;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      if (cells[index].mask == 0) continue;
      const auto store = records_.last_store(cells[index].address, after, deadlines[index]);
      parts.push_back(store ? stored_by(*store, cells[index].address)
                            : Subject{Subject::Kind::loaded, {0}, cells[index].address});
      parts.back().role = cells[1].mask == 0 && cells[2].mask == 0 ? kRoles.back() : kRoles[index];
    }
    if (parts.empty()) return std::nullopt;

    const auto latest =
        std::max_element(parts.begin(), parts.end(),
                         [](const auto& left, const auto& right) { return left.at < right.at; });
    Subject root = *latest;
    if (root.kind == Subject::Kind::stored) root.kind = Subject::Kind::root;
    Roots roots{id_of(root)};
    parts.erase(latest);
    for (const Subject& part : parts) roots.state.push_back(id_of(part));
    return roots;
  }

  Cause cause(CauseId id) override {
    const Subject subject = subjects_[id];
    Cause found = describe(subject);
    found.at = subject.at;
    found.role = subject.role;
    if (found.role == "colour") found.meaning = Meaning::colour;
    return found;
  }

 private:
  [[nodiscard]] const C64& unrun() const { return as_c64(*unrun_); }
  [[nodiscard]] const Assembly& code() const { return unrun().launch().code; }

  CauseId id_of(const Subject& subject) {
    const auto [known, is_new] = ids_.emplace(subject.key(), subjects_.size());
    if (is_new) subjects_.push_back(subject);
    return known->second;
  }

  void add_terms(Cause& cause, std::span<const Term> terms) {
    for (const Term term : terms) {
      const bool literal = term.kind == Term::Kind::literal;
      cause.from.push_back(
          id_of({literal ? Subject::Kind::literal : Subject::Kind::constant, {0}, term.index}));
    }
  }

  Subject stored_by(Position step, std::uint16_t address) {
    return {Subject::Kind::stored, step, records_.at(step).write_to(address).value_or(0)};
  }

  /// A byte that is not what the program last put there was put there by the user.
  Subject origin_of(Traffic::Byte read, Position reader) {
    const Subject unstored{Subject::Kind::unstored, reader, read.address, read.value,
                           !read.from_store};
    if (!read.from_store) return unstored;
    const auto store = records_.last_store(read.address, reader);
    const Subject origin =
        store ? stored_by(*store, read.address) : Subject{Subject::Kind::loaded, {0}, read.address};
    const int value = store ? records_.at(*store).traffic.writes[origin.which].value
                            : unrun().board().stored_at(read.address);
    // The chips leave their unused bits floating.
    const int bits = in_io_area(read.address) ? 0x0e : 0xff;
    return ((value ^ read.value) & bits) == 0 ? origin : unstored;
  }

  Subject origin_of(Holder holder, Position reader) {
    auto setting = records_.last_setting(holder, reader);
    if (!setting && reader.frame > 1) setting = records_.last_setting(holder, {reader.frame - 1});
    if (setting) return {Subject::Kind::result, *setting, std::size_t(holder)};
    return {Subject::Kind::kept, {std::max(reader.frame - 2, 0)}, std::size_t(holder)};
  }

  Cause describe(const Subject& subject) {
    switch (subject.kind) {
      case Subject::Kind::kept: return describe_kept(subject);
      case Subject::Kind::loaded: return describe_loaded(std::uint16_t(subject.which));
      case Subject::Kind::literal: return describe_literal(subject.which);
      case Subject::Kind::constant: return describe_constant(code().symbols[subject.which]);
      case Subject::Kind::unstored:
        return {CauseKind::given,
                {},
                fmt::format("{}, {}", unrun().names().near(std::uint16_t(subject.which)),
                            !subject.from_chip               ? "as you set it"
                            : in_io_area(int(subject.which)) ? "from the chip"
                                                             : "from ROM"),
                {},
                double(subject.value)};
      default: return describe_step(subject);
    }
  }

  Cause describe_step(const Subject& subject) {
    const RecordedStep step = records_.at(subject.at);
    Cause cause{subject.kind == Subject::Kind::root ? CauseKind::step : CauseKind::operation,
                step.span};
    if (step.span.empty()) {
      cause.text =
          step.kind != StepKind::instruction
              ? "an interrupt"
              : step.instruction.text([&](auto address) { return unrun().names().at(address); });
    }
    const bool of_flag =
        subject.kind == Subject::Kind::result && subject.which > std::size_t(Holder::s);
    if (subject.kind == Subject::Kind::branch) {
      cause.kind = CauseKind::condition;
    } else if (subject.kind == Subject::Kind::stored) {
      cause.kind = CauseKind::store;
      cause.value = double(step.traffic.writes[subject.which].value);
    } else if (subject.kind == Subject::Kind::result &&
               Holder(subject.which) != Holder::sign_and_zero) {
      cause.value = double(held_in(Holder(subject.which), step.after));
    } else if (const auto result = step.result(step.after)) {
      cause.value = double(*result);
    }
    const auto& held = timeline_.setup().held;
    if (std::any_of(held.begin(), held.end(),
                    [&](const Held& each) { return each.span == step.span; })) {
      cause.kind = CauseKind::given;
      return cause;
    }
    add_inputs(cause, step, subject.at);
    if (subject.kind != Subject::Kind::result) add_conditions(cause, subject.at);
    cause.copy = step.flow().copies && !of_flag && subject.kind != Subject::Kind::root &&
                 step.instruction.opcode().mode != Mode::immediate;
    if (cause.copy && step.traffic.write_count == 0 && step.traffic.read_count > 0)
      cause.kind = CauseKind::read;
    return cause;
  }

  void add_conditions(Cause& cause, Position at) {
    for (const Position branch : records_.deciding_branches(at)) {
      const char* role = records_.at(branch).branched() ? "taken" : "not taken";
      cause.conditions.push_back(
          id_of({.kind = Subject::Kind::branch, .at = branch, .role = role}));
    }
  }

  /// What makes the address comes first, so that a copy's last cause is what it copied.
  void add_inputs(Cause& cause, const RecordedStep& step, Position at) {
    const Mode mode = step.instruction.opcode().mode;
    const bool instruction = step.kind == StepKind::instruction;
    if (const auto index = index_of(mode); index && instruction) {
      Subject origin = origin_of(*index, at);
      origin.role = "index";
      cause.from.push_back(id_of(origin));
    }
    const std::size_t pointer_bytes =
        instruction && is_one_of(mode, Mode::indirect_x, Mode::indirect_y) ? 2 : 0;
    const auto reads = step.traffic.read();
    const auto add_reads = [&](std::span<const Traffic::Byte> bytes, const char* role) {
      for (const Traffic::Byte read : bytes) {
        Subject origin = origin_of(read, at);
        origin.role = role;
        cause.from.push_back(id_of(origin));
      }
    };
    add_reads(reads.first(std::min(pointer_bytes, reads.size())), "pointer");
    // Code that rewrites its own operands is common, and they are then bytes like any other.
    bool rewritten = false;
    for (int offset = 1; instruction && offset < step.instruction.length(); ++offset) {
      const Traffic::Byte operand{std::uint16_t(step.instruction.address + offset),
                                  step.instruction.bytes[offset]};
      if (!records_.last_store(operand.address, at)) continue;
      add_reads({&operand, 1}, mode == Mode::immediate ? "" : "address");
      rewritten = true;
    }
    for (const Holder holder : kHolders) {
      if (step.flow().from.has(holder)) cause.from.push_back(id_of(origin_of(holder, at)));
    }
    add_reads(reads.subspan(std::min(pointer_bytes, reads.size())), "");
    if (instruction && mode == Mode::immediate && !rewritten && !step.span.empty()) {
      add_terms(cause, written_.terms_in(step.span));
    }
  }

  /// A register may go untouched for thousands of frames, so it is followed back a few at a time.
  Cause describe_kept(const Subject& subject) {
    const auto holder = Holder(subject.which);
    const int frame = subject.at.frame;
    Cause cause{
        frame == 0 ? CauseKind::given : CauseKind::variable, {}, kHolderNames[subject.which]};
    const int steps = frame > 0 ? records_.steps_in(frame) : 0;
    cause.value = double(
        held_in(holder, steps > 0 ? records_.at({frame, steps}).after : unrun().registers()));
    if (frame == 0) {
      cause.text += " at the start";
      return cause;
    }
    cause.copy = true;
    cause.from = {id_of(origin_of(holder, {frame}))};
    return cause;
  }

  Cause describe_loaded(std::uint16_t address) {
    const std::uint8_t value = unrun().board().stored_at(address);
    const Segment image = flatten(code().segments);
    const std::size_t offset = address - std::size_t{image.address};
    const SourceSpan span = written_.source_of_byte(address);
    if (span.empty() || offset >= image.bytes.size() || image.bytes[offset] != value) {
      return {
          CauseKind::given, {}, unrun().names().near(address) + ", as loaded", {}, double(value)};
    }
    const std::vector<Term> terms = written_.terms_in(span);
    // The line is named too, since a number alone does not say what it is part of.
    Cause cause{CauseKind::store, code().span_at(address), {}, {}, double(value)};
    add_terms(cause, terms);
    return cause;
  }

  [[nodiscard]] Cause describe_literal(std::size_t literal) const {
    Cause cause{CauseKind::literal, timeline_.program()->outline().literals[literal].span};
    cause.value = double(timeline_.setup().values[literal]);
    cause.literal = literal;
    return cause;
  }

  Cause describe_constant(const Symbol& constant) {
    Cause cause{CauseKind::variable, constant.span, constant.name, {}, double(constant.value)};
    add_terms(cause, written_.terms_of(constant));
    return cause;
  }

  Timeline& timeline_;
  std::unique_ptr<Machine> unrun_;
  FrameRecords records_;
  WrittenCauses written_;
  std::vector<Subject> subjects_;
  std::map<decltype(Subject().key()), CauseId> ids_;
};

}  // namespace

std::unique_ptr<Explainer> make_explainer(Timeline& timeline) {
  return std::make_unique<C64Explainer>(timeline);
}

}  // namespace demoscope::c64
