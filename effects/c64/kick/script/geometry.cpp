#include "c64/kick/script/geometry.hpp"

#include <array>
#include <cmath>

#include "c64/assembler/elementary.hpp"
#include "c64/kick/script/runtime.hpp"

namespace demoscope::c64::kick {
namespace {

using Triple = std::array<double, 3>;
using Grid = std::array<std::array<double, 4>, 4>;
constexpr Grid kIdentity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

class Vector final : public Object {
 public:
  static constexpr std::string_view kNoun = "a vector";

  explicit Vector(const Triple& parts) : parts(parts) {}

  [[nodiscard]] std::string_view noun() const override { return kNoun; }
  std::optional<Value> answer(const Call& call) override {
    const auto [x, y, z] = parts;
    if (call.is("getX", 0)) return Value::of(x);
    if (call.is("getY", 0)) return Value::of(y);
    if (call.is("getZ", 0)) return Value::of(z);
    if (call.is("get", 1)) return Value::of(parts[call.index(0, 3)]);
    if (!call.is("X", 1)) return {};
    const auto [u, v, w] = call.arguments[0].as<Vector>().parts;
    return Value::of(
        call.runtime.make<Vector>(Triple{y * w - z * v, z * u - x * w, x * v - y * u}));
  }

  const Triple parts;
};

class Matrix final : public Object {
 public:
  static constexpr std::string_view kNoun = "a matrix";

  explicit Matrix(const Grid& rows) : rows(rows) {}

  [[nodiscard]] std::string_view noun() const override { return kNoun; }
  std::optional<Value> answer(const Call& call) override {
    if (call.is("get", 2)) return Value::of(rows[call.index(0, 4)][call.index(1, 4)]);
    if (!call.is("set", 3)) return {};
    rows[call.index(0, 4)][call.index(1, 4)] = call.number(2);
    return Value::of(this);
  }

  Grid rows;
};

Grid product(const Grid& left, const Grid& right) {
  Grid result{};
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      for (int at = 0; at < 4; ++at) result[row][column] += left[row][at] * right[at][column];
    }
  }
  return result;
}

Triple transformed(const Grid& rows, const Triple& point) {
  const auto by = [&](int row) {
    return rows[row][0] * point[0] + rows[row][1] * point[1] + rows[row][2] * point[2] +
           rows[row][3];
  };
  return {by(0) / by(3), by(1) / by(3), by(2) / by(3)};
}

Grid turn_about(int axis, double angle) {
  const int first = (axis + 1) % 3;
  const int second = (axis + 2) % 3;
  Grid rows = kIdentity;
  rows[first][first] = rows[second][second] = elementary::cos(angle);
  rows[second][first] = elementary::sin(angle);
  rows[first][second] = -elementary::sin(angle);
  return rows;
}

Value matrix_of(const Grid& rows, Runtime& runtime) {
  return Value::of(runtime.make<Matrix>(rows));
}

}  // namespace

Value make_vector(const Call& call) {
  return Value::of(
      call.runtime.make<Vector>(Triple{call.number(0), call.number(1), call.number(2)}));
}

Value identity_matrix(const Call& call) { return matrix_of(kIdentity, call.runtime); }

Value rotation_matrix(const Call& call) {
  const auto about = [&](int axis) { return turn_about(axis, call.number(axis)); };
  return matrix_of(product(product(about(2), about(1)), about(0)), call.runtime);
}

Value scale_matrix(const Call& call) {
  Grid rows = kIdentity;
  for (int axis = 0; axis < 3; ++axis) rows[axis][axis] = call.number(axis);
  return matrix_of(rows, call.runtime);
}

Value move_matrix(const Call& call) {
  Grid rows = kIdentity;
  for (int axis = 0; axis < 3; ++axis) rows[axis][3] = call.number(axis);
  return matrix_of(rows, call.runtime);
}

Value perspective_matrix(const Call& call) {
  return matrix_of({{kIdentity[0], kIdentity[1], {}, {0, 0, 1 / call.number(0), 0}}}, call.runtime);
}

std::optional<Value> apply_in_space(Operator operation, const Value& left, const Value& right,
                                    Runtime& runtime) {
  const Vector* const other = right.to<Vector>();
  if (const Matrix* matrix = left.to<Matrix>(); matrix && operation == Operator::multiply) {
    if (other) return Value::of(runtime.make<Vector>(transformed(matrix->rows, other->parts)));
    return matrix_of(product(matrix->rows, right.as<Matrix>().rows), runtime);
  }
  const Vector* const vector = left.to<Vector>();
  if (vector == nullptr || operation > Operator::divide) return {};

  const bool scales = operation == Operator::divide || (operation == Operator::multiply && !other);
  Triple parts{};
  for (int axis = 0; axis < 3; ++axis) {
    const double by = scales ? right.numeric() : right.as<Vector>().parts[axis];
    parts[axis] = apply(operation, Value::of(vector->parts[axis]), Value::of(by), runtime).number;
  }
  if (operation == Operator::multiply && other) return Value::of(parts[0] + parts[1] + parts[2]);
  return Value::of(runtime.make<Vector>(parts));
}

}  // namespace demoscope::c64::kick
