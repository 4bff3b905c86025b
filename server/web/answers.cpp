#include "server/web/answers.hpp"

#include <cmath>

namespace driftlock::server {
namespace {

double to_hundredths(double value) { return std::round(100 * value) / 100; }

Json seat_json(const SeatStatus& seat) {
  return Json::object({{"name", seat.name},
                       {"driver", name_of(seat.conduct.driver)},
                       {"connected", seat.connected},
                       {"rtt_ms", to_hundredths(in_milliseconds(seat.quality.round_trip))},
                       {"loss_pct", to_hundredths(100 * seat.quality.loss)},
                       {"late_inputs", seat.conduct.late_inputs},
                       {"filled_inputs", seat.conduct.filled_inputs},
                       {"stalled_s", to_hundredths(in_seconds(seat.conduct.stalled))},
                       {"waited_for", seat.conduct.waited_for},
                       {"desyncs", seat.desyncs}});
}

}  // namespace

Json room_json(const RoomStatus& room) {
  Json seats = Json::list();
  Json waiting_for = Json::list();
  for (const SeatStatus& seat : room.seats) {
    seats.push(seat_json(seat));
    if (seat.conduct.waited_for) waiting_for.push(seat.name);
  }
  return Json::object({{"name", room.name},
                       {"phase", name_of(room.phase)},
                       {"tick", room.tick},
                       {"track", room.track},
                       {"laps", room.laps},
                       {"pace", name_of(room.pace)},
                       {"racers", room.capacity},
                       {"spectators", room.spectators},
                       {"waiting_for", waiting_for},
                       {"seats", seats}});
}

Json rooms_json(const std::vector<RoomStatus>& rooms) {
  Json all = Json::list();
  for (const RoomStatus& room : rooms) all.push(room_json(room));
  return all;
}

}  // namespace driftlock::server
