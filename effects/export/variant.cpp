#include "export/variant.hpp"

namespace demoscope {

Variant::Variant(Effect effect, std::size_t history_bytes) : effect_(std::move(effect)) {
  try {
    timeline_ = std::make_unique<Timeline>(effect_.program, effect_.setup, history_bytes);
  } catch (const Error& error) {
    failure_ = error.diagnostic();
  }
}

bool Variant::seek(Position position, const GiveUp& give_up, const GiveUp& break_off) {
  if (!timeline_) return true;
  const bool arrived = timeline_->seek(position, give_up, break_off);
  timeline_->take_output();
  if (!timeline_->broken_off()) picture_ = timeline_->picture();
  failure_ = timeline_->machine().failure();
  frames_per_second_ = timeline_->machine().frames_per_second();
  return arrived;
}

double Variant::seconds_short_of(Position position) const {
  if (!timeline_) return 0;
  return (position.frame - timeline_->position().frame) / timeline_->machine().frames_per_second();
}

}  // namespace demoscope
