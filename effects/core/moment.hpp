// Where a machine's steps are only its drawing calls, the statements between them can be looked at
// too, though the playhead never stops there.
#pragma once

#include "core/machine.hpp"

namespace demoscope {

struct Moment {
  Position position;
  int statement = 0;  ///< Unless it is 0, that many have begun since, and the last is about to run.

  bool operator==(const Moment&) const = default;
};

/// An `Observer` that is also one of these is told both.
class StatementListener {
 public:
  /// How many calls are in progress, whenever that changes.
  virtual void on_depth(int /*depth*/) {}
  /// It is about to run. The machine may be questioned as if it had stopped there.
  virtual void on_statement(SourceSpan statement, const Machine& machine) = 0;

 protected:
  ~StatementListener() = default;
};

}  // namespace demoscope
