#include "c64/hardware/bus_requests.hpp"

#include <optional>

#include "c64/hardware/line_cycles.hpp"

namespace demoscope::c64 {
namespace {

std::optional<BusRequest> request_in(int now, const Scanline& line, const Timing& timing) {
  if (cycle::kCellRequests.has(now)) {
    if ((line.bad_cycles >> now & 1) == 0) return std::nullopt;
    return BusRequest{now - 1, 1, -1, (line.bad_cycles >> (now - cycle::kWarning) & 0xf) == 0xf};
  }
  const int turn = cycle::of_sprite_turns(timing, now);
  const unsigned sprites =
      now < cycle::kCellRequests.first ? line.sprites_before : line.sprites_after;
  for (int sprite = 0; sprite < kSprites && turn < cycle::kSpriteTurns; ++sprite) {
    if ((cycle::sprite_requests(sprites & 1U << sprite) >> turn & 1) == 0) continue;
    return BusRequest{now - 1, 1, sprite, turn >= 2 * sprite + cycle::kWarning};
  }
  return std::nullopt;
}

}  // namespace

std::vector<BusRequest> bus_requests(const Scanline& line, const Timing& timing) {
  std::vector<BusRequest> requests;
  for (int now = 1; now <= timing.cycles_per_line; ++now) {
    const std::optional<BusRequest> request = request_in(now, line, timing);
    if (!request) continue;
    BusRequest* last = requests.empty() ? nullptr : &requests.back();
    if (last && last->cycle + last->length == request->cycle && last->sprite == request->sprite &&
        last->fetching == request->fetching) {
      ++last->length;
    } else {
      requests.push_back(*request);
    }
  }
  return requests;
}

}  // namespace demoscope::c64
