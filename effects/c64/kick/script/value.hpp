// The values of KickAssembler's script language. A `Value` is small and copied freely; what is
// larger is an `Object`, which lives in the `Runtime` until the pass ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace demoscope::c64::kick {

class Call;
class Object;
class Runtime;

/// A fault in a script. Whoever catches it knows where in the source it happened.
struct Refusal {
  std::string message;
  bool past_limit = false;  ///< So no later pass can mend it.
};
[[noreturn]] void refuse(std::string message);

/// Unicode, with `kRawByte + n` for the byte that `\$nn` stands for in any encoding.
using Text = std::u32string;
inline constexpr char32_t kRawByte = 0x110000;
/// A stray byte, as in an old Latin-1 source, is the letter of that number.
Text from_utf8(std::string_view utf8);
std::string as_utf8(const Text& text);

/// The form of an operand. Scripts see these numbers, as `AT_ABSOLUTE` and its kin.
enum class OperandType : std::int8_t {
  indirect = -4,
  absolute_y = -3,
  absolute_x = -2,
  absolute = -1,
  none = 0,
  immediate = 1,
  indirect_x = 5,
  indirect_y = 6,
};

enum class Kind : std::uint8_t { null, boolean, number, character, operand, object };

struct Value {
  Kind kind = Kind::null;
  bool known = true;       ///< False while it depends on a label that has no value yet.
  bool zero_page = false;  ///< Unknown, but promised by `.zp` to be below $100.
  OperandType type = OperandType::none;
  char32_t letter = 0;  ///< Of a character, whose `number` is its code.
  double number = 0;
  Object* object = nullptr;  ///< A label has one too, if it has labels inside it.

  static Value of(double number) { return {.kind = Kind::number, .number = number}; }
  static Value of(Object* object) { return {.kind = Kind::object, .object = object}; }
  static Value truth(bool is) { return {.kind = Kind::boolean, .number = is ? 1.0 : 0.0}; }
  static Value unknown() { return {.kind = Kind::number, .known = false}; }

  [[nodiscard]] bool is_numeric() const { return kind >= Kind::number && kind <= Kind::operand; }
  /// Such as "a list".
  [[nodiscard]] std::string_view noun() const;
  [[noreturn]] void refuse_as(std::string_view wanted) const;

  // Each refuses a value of another kind.

  [[nodiscard]] double numeric() const {
    if (!is_numeric()) refuse_as("a number");
    return number;
  }
  /// Cut towards zero.
  [[nodiscard]] std::int64_t whole() const;
  /// False if it is unknown.
  [[nodiscard]] bool is_true() const {
    if (known && kind != Kind::boolean) refuse_as("true or false");
    return known && number != 0;
  }
  template <typename T>
  [[nodiscard]] T& as() const {
    T* const found = to<T>();
    if (found == nullptr) refuse_as(T::kNoun);
    return *found;
  }

  /// Null if it is of another kind.
  template <typename T>
  [[nodiscard]] T* to() const {
    return dynamic_cast<T*>(object);
  }
};

class Object {
 public:
  virtual ~Object() = default;

  [[nodiscard]] virtual std::string_view noun() const = 0;
  /// As `.text` writes it, inside `depth` lists.
  virtual void spell(Text& text, Runtime& runtime, int depth) const;
  /// Nothing if it has no method of that name and number of arguments.
  virtual std::optional<Value> answer(const Call& /*call*/) { return {}; }
  virtual Value* field(std::string_view /*name*/) { return nullptr; }
};

/// Appends the value as `.text` writes it.
void spell(const Value& value, Text& text, Runtime& runtime, int depth = 0);
Text text_of(const Value& value, Runtime& runtime);

}  // namespace demoscope::c64::kick
