#include "c64/kick/script/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <numbers>

#include "c64/assembler/elementary.hpp"
#include "c64/cpu/opcodes.hpp"
#include "c64/kick/script/collections.hpp"
#include "c64/kick/script/geometry.hpp"
#include "c64/kick/script/loaded_files.hpp"
#include "c64/kick/script/loaded_picture.hpp"
#include "c64/kick/script/runtime.hpp"
#include "c64/kick/script/strings.hpp"
#include "platform/paths.hpp"

namespace demoscope::c64::kick {
namespace {

/// What `createFile` gives. A source that is only being looked at must not write to the disk.
class DiscardedFile final : public Object {
 public:
  [[nodiscard]] std::string_view noun() const override { return "an output file"; }
  std::optional<Value> answer(const Call& call) override {
    return call.name == "writeln" ? std::optional(Value::of(this)) : std::nullopt;
  }
};

template <double (*kFunction)(double)>
constexpr BuiltIn of_one(std::string_view name) {
  return {name, 1, 1, [](const Call& call) { return Value::of(kFunction(call.number(0))); }};
}

template <double (*kFunction)(double, double)>
constexpr BuiltIn of_two(std::string_view name) {
  return {name, 2, 2,
          [](const Call& call) { return Value::of(kFunction(call.number(0), call.number(1))); }};
}

template <int kBase>
constexpr BuiltIn in_base(std::string_view name) {
  return {name, 1, 2, [](const Call& call) { return spell_in_base(call, kBase); }};
}

double round_half_up(double x) { return std::floor(x) + (x - std::floor(x) >= 0.5 ? 1 : 0); }
double sign_of(double x) { return (x > 0) - (x < 0); }
double in_degrees(double radians) { return radians * (180 / std::numbers::pi); }
double in_radians(double degrees) { return degrees * (std::numbers::pi / 180); }

Value modulo(const Call& call) {
  const std::int64_t divisor = call.arguments[1].whole();
  if (divisor == 0) refuse("'mod' cannot divide by zero");
  return Value::of(double(call.arguments[0].whole() % divisor));
}

Value make_list(const Call& call) {
  const std::int64_t size = call.arguments.empty() ? 0 : call.arguments[0].whole();
  if (size < 0) refuse(fmt::format("a list cannot have {} items", size));
  return Value::of(call.runtime.make<List>(call.runtime, size));
}

Value make_operand(const Call& call) {
  const std::int64_t type = call.arguments[0].whole();
  if ((type < -4 || type > 1) && type != 5 && type != 6) refuse("expected an AT_ constant");
  return {.kind = Kind::operand,
          .known = call.arguments[1].known,
          .zero_page = call.arguments[1].zero_page,
          .type = OperandType(type),
          .number = call.number(1)};
}

Value instruction_size(const Call& call) {
  return Value::of(instruction_length(kOpcodes[call.index(0, kOpcodes.size())].mode));
}

template <bool kFolder>
Value source_name(const Call& call) {
  Runtime& runtime = call.runtime;
  const std::filesystem::path path = to_path(runtime.source.files[runtime.place.file].name);
  const std::filesystem::path folder = runtime.place.file == 0 ? "." : "." / path.parent_path();
  return runtime.string(from_utf8(to_utf8(kFolder ? folder : path.filename())));
}

template <typename T>
Value make_empty(const Call& call) {
  return Value::of(call.runtime.make<T>());
}

std::span<const BuiltIn> all_built_ins() {
  // clang-format off
  static const std::vector<BuiltIn> kAll{
      of_one<::fabs>("abs"), of_one<elementary::acos>("acos"), of_one<elementary::asin>("asin"),
      of_one<elementary::atan>("atan"), of_one<elementary::cbrt>("cbrt"), of_one<::ceil>("ceil"),
      of_one<elementary::cos>("cos"), of_one<elementary::cosh>("cosh"),
      of_one<elementary::exp>("exp"), of_one<elementary::expm1>("expm1"), of_one<::floor>("floor"),
      of_one<elementary::log>("log"), of_one<elementary::log10>("log10"),
      of_one<elementary::log1p>("log1p"), of_one<round_half_up>("round"), of_one<sign_of>("signum"),
      of_one<elementary::sin>("sin"), of_one<elementary::sinh>("sinh"), of_one<::sqrt>("sqrt"),
      of_one<elementary::tan>("tan"), of_one<elementary::tanh>("tanh"),
      of_one<in_degrees>("toDegrees"), of_one<in_radians>("toRadians"),
      of_two<elementary::atan2>("atan2"), of_two<elementary::hypot>("hypot"),
      of_two<::remainder>("IEEEremainder"), of_two<::fmax>("max"), of_two<::fmin>("min"),
      of_two<elementary::pow>("pow"),
      {"mod", 2, 2, modulo},
      {"random", 0, 0, [](const Call& call) { return Value::of(call.runtime.random()); }},
      in_base<2>("toBinaryString"), in_base<8>("toOctalString"),
      in_base<10>("toIntString"), in_base<16>("toHexString"),
      {"List", 0, 1, make_list},
      {"Hashtable", 0, 0, make_empty<Hashtable>},
      {"Vector", 3, 3, make_vector},
      {"Matrix", 0, 0, identity_matrix},
      {"RotationMatrix", 3, 3, rotation_matrix},
      {"ScaleMatrix", 3, 3, scale_matrix},
      {"MoveMatrix", 3, 3, move_matrix},
      {"PerspectiveMatrix", 1, 1, perspective_matrix},
      {"CmdArgument", 2, 2, make_operand},
      {"asmCommandSize", 1, 1, instruction_size},
      {"LoadBinary", 1, 2, load_binary, true},
      {"LoadSid", 1, 1, load_sid, true},
      {"LoadPicture", 1, 2, load_picture, true},
      {"createFile", 1, 1, make_empty<DiscardedFile>},
      {"getFilename", 0, 0, source_name<false>},
      {"getPath", 0, 0, source_name<true>},
  };
  // clang-format on
  return kAll;
}

bool all_known(std::span<const Value> values) {
  return std::all_of(values.begin(), values.end(), [](const Value& each) { return each.known; });
}

/// Lists, tables and structs may hold what is not known yet.
bool can_run(const Call& call) {
  if (all_known(call.arguments) || call.name == "add") return true;
  return (call.name == "set" || call.name == "put") && call.arguments[0].known;
}

}  // namespace

const BuiltIn* find_built_in(std::string_view name) {
  for (const BuiltIn& each : all_built_ins()) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

std::vector<std::string> built_in_names() {
  std::vector<std::string> names;
  for (const BuiltIn& each : all_built_ins()) names.emplace_back(each.name);
  return names;
}

Value call_built_in(const BuiltIn& function, const Call& call) {
  // An operand's form is known before its address is.
  const std::size_t needed = function.run == make_operand ? 1 : call.arguments.size();
  return all_known(call.arguments.first(needed)) ? function.run(call) : Value::unknown();
}

Value call_method(const Value& receiver, const Call& call) {
  if (receiver.kind == Kind::operand) {
    if (call.is("getType", 0)) return Value::of(int(receiver.type));
    Value number = receiver;
    number.kind = Kind::number;
    if (call.is("getValue", 0)) return number;
  }
  if (!receiver.known || !can_run(call)) return Value::unknown();
  if (receiver.kind == Kind::object) {
    if (const auto result = receiver.object->answer(call)) return *result;
  }
  // Each pass makes its values anew, so there is no need to lock one.
  if (call.is("lock", 0)) return receiver;
  if (call.is("string", 0)) return call.runtime.string(text_of(receiver, call.runtime));
  if (call.is("number", 0)) return Value::of(receiver.numeric());
  refuse(fmt::format("{} has no '{}' that takes {} argument{}", receiver.noun(), call.name,
                     call.arguments.size(), call.arguments.size() == 1 ? "" : "s"));
}

}  // namespace demoscope::c64::kick
