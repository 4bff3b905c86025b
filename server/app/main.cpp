#include "server/app/process.hpp"
#include "server/app/secrets.hpp"
#include "server/app/shutdown.hpp"
#include "server/ops/agones.hpp"
#include "server/ops/event_printer.hpp"
#include "server/ops/recovery.hpp"
#include "server/ops/reporter.hpp"
#include "server/web/api.hpp"
#include "server/web/viewer_facts.hpp"
#include "shared/base/bad_input.hpp"
#include "shared/http/http_server.hpp"
#include "shared/text/json.hpp"

namespace driftlock::server {
namespace {

// What a host needs to reach a server that has started.
struct Ready {
  link::Address game;
  link::Address http;
  std::string public_url;
  std::string server_key;
  std::string admin_token_file;

  [[nodiscard]] std::string event(bool json) const {
    const std::string url = public_url.empty() ? "http://" + http.as_seen_from_here().text() : public_url;
    if (!json) {
      const bool has_other_links = public_url.empty() && http.ip.is_wildcard();
      return fmt::format("Racing on    {}\nWatch at     {}/{}\nServer key   {}\nAdmin token  {}\n", game.text(), url,
                         has_other_links ? " (from another machine, use this one's address in that link)" : "",
                         server_key, admin_token_file.empty() ? "as given" : "in " + admin_token_file);
    }
    const Json event = Json::object({{"event", "ready"},
                                     {"port", game.port},
                                     {"http_port", http.port},
                                     {"server_key", server_key},
                                     {"admin_token_file", admin_token_file.empty() ? Json{} : admin_token_file},
                                     {"url", url}});
    return event.text() + '\n';
  }
};

std::set<std::string> players_on(EventLoops& loops) {
  std::set<std::string> players;
  for (const RoomStatus& room : loops.rooms()) {
    for (const SeatStatus& seat : room.seats) {
      if (seat.connected) players.insert(room.name + '/' + seat.name);
    }
  }
  return players;
}

LogLevel level_of(Severity severity) {
  constexpr std::array kLevels{LogLevel::debug, LogLevel::info, LogLevel::warn, LogLevel::error};
  return kLevels[static_cast<std::size_t>(severity)];
}

// No race is touched until every file has been found sound.
std::vector<RecoveredRoom> recover_rooms(StateStore& state, Quotas& quotas, const RoomFactory& factory,
                                         Recorder& recorder) {
  std::vector<RecoveredRoom> rooms;
  for (const SavedRoom& saved : state.load(quotas)) {
    try {
      RoomSettings settings = saved.request ? factory.requested(*saved.request).settings : factory.servers_settings();
      rooms.push_back({saved, std::move(settings)});
    } catch (const BadInput& error) {
      throw BadInput(
          fmt::format("{}: its room cannot be opened again: {}; mend that, or move the file away to start without it",
                      state.room_file(saved.name).string(), error.what()));
    }
  }
  for (RecoveredRoom& room : rooms) recover_race(room, recorder, state);
  return rooms;
}

// Each part is made before those that use it, and so outlives them.
int serve(const Options& options) {
  if (options.print_config) {
    fmt::print("{}", options.as_toml());
    return kExitDone;
  }
  prepare_process();
  const std::uint16_t sidecar_port = options.agones ? agones_port() : 0;
  Log log{options.log_level, options.log_format.value_or(options.json ? LogFormat::json : LogFormat::text)};

  RoomFactory rooms{options.room, [&] { return password_of(options); }, log.at(LogLevel::warn)};
  OutFolder out{options.out};
  GamePort port = GamePort::open(options.game, options.threads);
  UdpSocket::steer_by_route(port.udp);
  const link::Address game = port.address();
  const Secrets secrets = load_secrets(options);
  const std::string server_key = crypto::to_hex(secrets.identity.public_key);

  const auto note = [&](Severity severity, std::string_view line) { log.write(level_of(severity), line); };
  StorageMonitor storage{std::move(out), secrets.files(), note};
  EventPrinter events;
  const auto print_result = [&](const SavedRace& race) {
    if (!events.print(result_event(race, options.json)))
      log.write(LogLevel::warn, "nothing reads standard output, so a result was not printed");
  };
  Quotas quotas{options.limits};
  StateStore state{options.out, Disk::system()};
  Recorder recorder{{options.out, options.record, options.keep, server_key, options.sync}, {note, print_result}};
  RaceMetrics metrics;
  Shutdown shutdown{quotas, log};
  Reporter reporter{{note, &metrics, &recorder, &state, [&] { shutdown.note_finished_race(); }}};
  const RoomSettings settings = rooms.servers_settings();
  const std::vector<RecoveredRoom> recovered = recover_rooms(state, quotas, rooms, recorder);
  const ServerContext server_context{settings, secrets.identity, quotas, reporter, recovered};
  EventLoops loops{std::move(port), server_context};

  const auto drain = [&] { shutdown.drain(loops); };
  const Admin admin{
      {&loops, &quotas, &reporter, &rooms, &recorder, &state, secrets.admin_token, options.public_url, drain}};
  const HttpServer::Settings http_settings{.trusted = options.limits.trusted,
                                           .trusted_proxies = options.limits.trusted_proxies,
                                           .public_origin = Origin::of_url(options.public_url),
                                           .log_error = log.at(LogLevel::error)};
  const Monitored monitored{&loops, &quotas, &metrics, &recorder, &storage, http_settings.counters.get()};
  const HttpServer http{
      options.http, Api{monitored, recorder, admin, facts_for_viewer(options.room, settings.is_locked(), game.port)},
      http_settings};
  events.print(
      Ready{game, http.address(), options.public_url, server_key, secrets.admin_token_file}.event(options.json));
  log.write(LogLevel::info, fmt::format("listening on {}; threads: {}", game.text(), options.threads));
  loops.start();
  const HangupListener hangups{[&] { std::ignore = admin.reload(); }};

  std::optional<Agones> agones;
  if (options.agones) {
    agones.emplace(Agones::Settings{sidecar_port, server_key},
                   Agones::Hooks{[&] { return players_on(loops); }, log.at(LogLevel::info), drain});
  }
  return shutdown.await(loops, recorder, [&] {
    storage.check();
    return is_degraded(monitored);
  });
}

}  // namespace
}  // namespace driftlock::server

// NOLINTNEXTLINE(bugprone-exception-escape): what the flags throw, they throw inside run_program
int main(int argc, char** argv) {
  using namespace driftlock;
  Command program("driftlock-server", "A headless, authoritative race server.");
  program.runs(server::serve).declare(program);
  return run_program(program, argc, argv);
}
