#include "client/tools/league/league_server.hpp"

#include <fmt/format.h>
#include <poll.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "shared/crypto/crypto.hpp"

namespace driftlock::league {
namespace {

using nlohmann::json;

constexpr Duration kServerPatience = 120s;  // a mesh of millions of triangles takes a while to load
constexpr std::size_t kMaxAnswerBytes = 1 << 20;

ChildProcess::Setup server_setup(const LeagueFile& file, const std::filesystem::path& out,
                                 const std::string& admin_token) {
  const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("driftlock-server");
  Words words{program,
              "--bind=127.0.0.1",
              "--port=0",
              "--http-bind=127.0.0.1",
              "--http-port=0",
              "--json",
              "--log-level=error",
              "--threads=1",
              "--sync=off",  // `store_race` syncs each race while the next one runs
              "--invite-only",
              "--open-rooms=nobody",
              "--out",
              std::filesystem::absolute(out),
              "--track",
              file.track_sources[0]};
  if (!file.rules_file.empty()) words.insert(words.end(), {"--rules", file.rules_file});
  return {words, "/", {"DRIFTLOCK_ADMIN_TOKEN=" + admin_token}};
}

// Null for a line of the log.
json event_in(const std::string& line, const char* kind) {
  const json event = json::parse(line, nullptr, false);
  return event.is_object() && event.value("event", "") == kind ? event : json{};
}

}  // namespace

LeagueServer::LeagueServer(const LeagueFile& file, const std::filesystem::path& out)
    : file_(&file),
      admin_token_(crypto::to_hex(crypto::Entropy::from_system().draw<crypto::Key>())),
      process_(server_setup(file, out, admin_token_)) {
  json ready;
  while (ready.is_null()) {
    pollfd output{descriptor(), POLLIN, 0};
    if (const std::optional<std::string> line = next_line()) {
      ready = event_in(*line, "ready");
    } else if (poll(&output, 1, kServerPatience / 1ms) == 0) {
      throw MachineFailure("driftlock-server did not start");
    }
  }
  address_ = link::Address{link::Ip::loopback(), ready.at("port")}.text();
  admin_ = std::make_unique<HttpClient>(HttpClient::Settings{
      {link::Ip::loopback(), ready.at("http_port")}, kServerPatience, kMaxAnswerBytes, admin_token_});
}

std::optional<std::string> LeagueServer::next_line() {
  if (unread_.find('\n') == std::string::npos) unread_ += process_.read();
  if (process_.ending())
    throw MachineFailure(
        fmt::format("driftlock-server {}{}{}", *process_.ending(), last_line_.empty() ? "" : ": ", last_line_));
  const std::size_t end = unread_.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  if (!line.starts_with(R"({"event")")) last_line_ = line;
  return line;
}

std::string LeagueServer::call(std::string_view method, const std::string& verb, const Json& body) try {
  const HttpClient::Answer answer = admin_->call(method, "/api/admin/" + verb, method == "GET" ? "" : body.text());
  if (answer.ok() || verb == "kick") return answer.body;  // a seat that is out already cannot be kicked
  throw std::runtime_error(answer.body);
} catch (const std::runtime_error& error) {
  throw MachineFailure(fmt::format("driftlock-server did not do `{}`: {}", verb, error.what()));
}

std::vector<std::string> LeagueServer::open_match(const ScheduledRace& race, double time_limit_s) {
  const League& league = file_->league;
  const std::string left_open = std::exchange(room_, fmt::format("race-{}", race.number));
  Json names = Json::list();
  Json drivers = Json::list();
  for (const int number : race.entrants) {
    const Entrant& entrant = league.entrants[number];
    names.push(entrant.name);
    drivers.push(entrant.skill ? name_of(*entrant.skill) : "ticket");
  }
  Json request = Json::object({{"room", room_},
                               {"track", file_->track_sources[race.track]},
                               {"laps", league.tracks[race.track].laps},
                               {"seed", race.seed},
                               {"lobby_wait", league.start_s},
                               {"think_ms", league.think_ms},
                               {"names", names},
                               {"drivers", drivers}});
  if (time_limit_s > 0) request.add("time_limit", time_limit_s);
  std::vector<std::string> tickets = json::parse(call("POST", "match", request)).at("tickets");
  if (!left_open.empty()) close(left_open);
  return tickets;
}

MatchState LeagueServer::match_state() {
  const json answer = json::parse(call("GET", "rooms", {}));
  for (const json& room : answer.at("rooms")) {
    if (room.at("name") != room_) continue;
    MatchState state{room.at("phase") != "lobby", room.at("phase") == "finished"};
    for (const json& seat : room.at("seats")) {
      const json thinking = seat.value("thinking", json::object());
      state.seats.push_back({seat.at("connected"), thinking.value("overspent", false), thinking.value("used_s", 0.0),
                             thinking.value("ticks", 0U)});
    }
    return state;
  }
  throw MachineFailure("driftlock-server lost the room " + room_);
}

void LeagueServer::forfeit(const std::string& name) {
  call("POST", "kick", Json::object({{"room", room_}, {"name", name}}));
}

void LeagueServer::close_match() { close(std::exchange(room_, {})); }

void LeagueServer::close(const std::string& room) { call("POST", "close", Json::object({{"room", room}})); }

std::optional<MatchFiles> LeagueServer::take_files() {
  while (const std::optional<std::string> line = next_line()) {
    const json event = event_in(*line, "result");
    if (event.is_null() || event.at("room") != room_) continue;
    if (event.at("file").is_null() || event.at("replay").is_null())
      throw MachineFailure("driftlock-server could not write the race: " + last_line_);
    return MatchFiles{event.at("file").get<std::string>(), event.at("replay").get<std::string>()};
  }
  return std::nullopt;
}

}  // namespace driftlock::league
