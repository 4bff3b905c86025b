#include "server/web/api.hpp"

#include "server/web/answers.hpp"
#include "server/web/metrics.hpp"
#include "shared/files/text.hpp"

namespace driftlock::server {
namespace {

// Every thread has to answer for this to be made, so a reply means that they are all turning.
Json health_json(EventLoops& loops) {
  bool draining = false;
  loops.visit([&](Instant /*now*/, Shard& shard) { draining = draining || shard.host().is_draining(); });
  const Verdicts verdicts = loops.verdicts();
  Json datagrams = Json::object();
  for (const link::Verdict verdict : every<link::Verdict>())
    datagrams.add(name_of(verdict), verdicts[index_of(verdict)]);
  return Json::object({{"status", draining ? "draining" : "ok"}, {"datagrams", datagrams}});
}

HttpResponse open_websocket(EventLoops& loops, const HttpRequest& request) {
  if (!request.headers.contains("upgrade")) return error_answer(426, "this route takes only a WebSocket");
  return {.take_over = [&loops, room = request.parameter("room").value_or(kMainRoom)](int descriptor, std::string raw) {
    loops.take_websocket(room, descriptor, std::move(raw));
  }};
}

// A race that was stopped has no result to say whether its room had a password, so it is left out.
viewer::PastRaces past_races_of(const Recorder& recorder) {
  return [&recorder](std::size_t most) {
    std::vector<replay::StoredResult> races;
    for (ListedRace& race : recorder.list(most)) {
      if (race.has_replay && race.result) races.push_back(*std::move(race.result));
    }
    return races;
  };
}

}  // namespace

Api::Api(Parts parts) : parts_(std::move(parts)), site_(parts_.recorder->folder(), past_races_of(*parts_.recorder)) {}

HttpResponse Api::operator()(const HttpRequest& request) try {
  if (is_foreign(request)) return error_answer(403, "a page from another origin may not use this server");
  return route(request);
} catch (const std::runtime_error& error) {
  return error_answer(500, error.what());
}

HttpResponse Api::route(const HttpRequest& request) {
  EventLoops& loops = *parts_.loops;
  if (request.path.starts_with(Admin::kPrefix)) return (*parts_.admin)(request);
  if (request.path == "/ws") return open_websocket(loops, request);
  if (request.path == "/healthz") return health_.get(request, [&] { return json_answer(health_json(loops)); });
  if (request.path == "/api/rooms") return rooms_.get(request, [&] { return json_answer(rooms_json(loops.rooms())); });
  if (request.path == "/metrics") {
    return metrics_.get(request, [&] {
      return HttpResponse{200, metrics_text(loops, *parts_.meters, *parts_.recorder), kMetricsType};
    });
  }
  return site_.answer(request);
}

// Behind a proxy that does not pass `Host` on, only the public URL tells which pages are ours.
bool Api::is_foreign(const HttpRequest& request) const {
  const std::string& url = parts_.public_url;
  const std::string our_origin = url.substr(0, url.find('/', std::string_view{"https://"}.size()));
  return request.is_cross_origin() && (url.empty() || folded(request.header("origin")) != folded(our_origin));
}

HttpResponse Api::Cached::get(const HttpRequest& request, const std::function<HttpResponse()>& make) {
  if (request.method != "GET") return wrong_method("GET");
  if (const Instant now = std::chrono::steady_clock::now(); now >= made_at + kTick) *this = {make(), now};
  return answer;
}

}  // namespace driftlock::server
