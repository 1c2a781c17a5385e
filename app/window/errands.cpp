#include "window/errands.hpp"

#include <utility>

#include "window/context.hpp"

namespace demoscope::app {

void Errands::send(Context& context, Errand errand) {
  waiting_.push_back(std::move(errand));
  update(context);
}

void Errands::ask(Context& context, ReplayQuestion<Outcome> question) {
  send(context, [question = std::move(question)](Context& /*context*/) mutable {
    return std::move(question);
  });
}

void Errands::go_where(Context& context, ReplayQuestion<std::optional<Position>> find,
                       const char* never) {
  context.player().pause();
  ask(context, [find = std::move(find), never](Timeline& timeline) {
    return [target = find(timeline), never](Context& later) {
      target ? go_to(later.player(), *target) : later.notices.error(never);
    };
  });
}

void Errands::update(Context& context) {
  Player& player = context.player();
  if (inquiry_.open() && paused_at_ && *paused_at_ != player.position()) drop();
  for (;;) {
    if (!inquiry_.open() && !waiting_.empty() && !player.settling() && !player.thinking()) {
      paused_at_ = player.playing() ? std::nullopt : std::optional(player.position());
      since_asked_ = {};
      inquiry_ = player.ask(waiting_.front()(context));
      waiting_.pop_front();
    }
    if (!inquiry_.ready()) break;
    context.attempt([&] {
      const std::optional<Outcome> outcome = inquiry_.take();
      outcome ? (*outcome)(context) : drop();
    });
    context.redraw_in(0);
  }
  if (inquiry_.open() || !waiting_.empty())
    context.await(inquiry_.open() ? since_asked_.seconds() : 0);
}

void Errands::drop() {
  waiting_.clear();
  inquiry_ = {};
}

}  // namespace demoscope::app
