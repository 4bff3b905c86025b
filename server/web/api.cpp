#include "server/web/api.hpp"

#include <cmath>

#include "shared/files/json.hpp"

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

Json rooms_json(EventLoops& loops) {
  Json rooms = Json::list();
  for (const RoomStatus& room : loops.rooms()) rooms.push(room_json(room));
  return rooms;
}

// Every thread has to answer for this to be made, so a reply means that they are all turning.
Json health_json(EventLoops& loops) {
  const Verdicts verdicts = loops.verdicts();
  Json datagrams = Json::object();
  for (const link::Verdict verdict : every<link::Verdict>())
    datagrams.add(name_of(verdict), verdicts[index_of(verdict)]);
  return Json::object({{"status", "ok"}, {"datagrams", datagrams}});
}

HttpResponse refusal(unsigned status, const char* reason) {
  return {status, Json::object({{"error", reason}}).text() + '\n'};
}

HttpResponse open_websocket(EventLoops& loops, const HttpRequest& request) {
  if (request.is_cross_origin()) return refusal(403, "a page from another origin may not connect");
  if (!request.headers.contains("upgrade")) return refusal(426, "this route takes only a WebSocket");
  return {.take_over = [&loops, room = request.parameter("room").value_or(kMainRoom)](int descriptor, std::string raw) {
    loops.take_websocket(room, descriptor, std::move(raw));
  }};
}

}  // namespace

HttpResponse Api::operator()(const HttpRequest& request) {
  const auto get = [&](Answer& answer, Json (*make)(EventLoops&)) -> HttpResponse {
    if (request.method != "GET") return refusal(405, "this route takes only GET");
    const Instant now = std::chrono::steady_clock::now();
    if (now >= answer.made_at + kTick) answer = {make(*loops_).text() + '\n', now};
    return {200, answer.body};
  };
  if (request.path == "/healthz") return get(health_, health_json);
  if (request.path == "/api/rooms") return get(rooms_, rooms_json);
  if (request.path == "/ws") return open_websocket(*loops_, request);
  return refusal(404, "there is no such route");
}

}  // namespace driftlock::server
