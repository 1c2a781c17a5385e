#pragma once

#include <utility>

#include "core/machine.hpp"

namespace demoscope {

/// An observer of steps alone, made from a function of `(const Step&, const Machine&)`.
template <typename Visit>
class StepObserver final : public Observer {
 public:
  explicit StepObserver(Visit visit) : visit_(std::move(visit)) {}
  [[nodiscard]] bool wants_accesses() const override { return false; }
  void on_step(const Step& step, const Machine& machine) override { visit_(step, machine); }

 private:
  Visit visit_;
};

}  // namespace demoscope
