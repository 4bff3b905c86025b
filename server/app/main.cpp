#include <csignal>

#include "server/app/options.hpp"
#include "server/app/result_writer.hpp"
#include "server/net/stop_request.hpp"
#include "server/web/api.hpp"

namespace driftlock::server {
namespace {

// Passes the rooms' news to the log and the results, and asks for a stop after the last race.
class Reporter final : public Observer {
 public:
  Reporter(Logbook& log, ResultWriter& results, const Quotas& quotas, StopRequest& stop)
      : log_(&log), results_(&results), quotas_(&quotas), stop_(&stop) {}

  void note(Severity severity, std::string_view line) override {
    constexpr std::array kLevels{LogLevel::debug, LogLevel::info, LogLevel::warn};
    log_->write(kLevels[static_cast<std::size_t>(severity)], line);
  }

  void race_finished(const std::string& room, const RaceResult& result) override {
    results_->add(room, result);
    if (!quotas_->races_remain()) stop_->raise();
  }

 private:
  Logbook* log_;
  ResultWriter* results_;
  const Quotas* quotas_;
  StopRequest* stop_;
};

void announce_ready(const link::Address& game, const link::Address& http, const link::KeyPair& identity, bool json) {
  const std::string key = link::to_hex(identity.shown);
  const Json event =
      Json::object({{"event", "ready"}, {"port", game.port}, {"http_port", http.port}, {"server_key", key}});
  announce(json ? event.text() + '\n'
                : fmt::format("Racing on   {}\nRooms at    http://{}/api/rooms\nServer key  {}\n", game.text(),
                              http.text(), key));
}

// Until every client has heard, or cannot be waited for any longer, or a second signal comes.
void see_clients_off(EventLoops& loops, StopRequest& stop, const std::string& reason) {
  loops.visit([&](Instant now, Shard& shard) { shard.host().stop(now, reason); });
  const Instant latest = std::chrono::steady_clock::now() + kFarewellTime + kTick;
  while (loops.has_clients() && std::chrono::steady_clock::now() < latest) {
    if (stop.wait(kTick / 4)) return;
  }
}

int serve(const Options& options) {
  if (options.print_config) {
    announce(options.as_toml());
    return kExitDone;
  }
  std::signal(SIGPIPE, SIG_IGN);  // a reader of the log that goes away must not end the races
  Logbook log{options.log_level};
  const RoomSettings settings = options.room_settings(log);
  GamePort port = GamePort::open(options.game, options.threads);
  UdpSocket::steer_by_route(port.udp);
  const link::Address game = port.address();

  ResultWriter results{options.out, options.json, log};
  const link::KeyPair identity = options.identity();
  StopRequest stop;
  Quotas quotas{options.limits};
  Reporter reporter{log, results, quotas, stop};
  EventLoops loops{std::move(port), {settings, identity, quotas, reporter}};
  const HttpServer http{options.http, Api{loops}};
  announce_ready(game, http.address(), identity, options.json);
  log.write(LogLevel::info, fmt::format("listening on {} with {} threads", game.text(), options.threads));
  loops.start();

  const std::string reason = stop.wait() ? "the server is shutting down" : "the server has run its last race";
  log.write(LogLevel::info, reason);
  see_clients_off(loops, stop, reason);
  return kExitDone;
}

}  // namespace
}  // namespace driftlock::server

int main(int argc, char** argv) {
  using namespace driftlock;
  Command program("driftlock-server", "A headless, authoritative race server.");
  program.runs(server::serve).declare(program);
  return run_program(program, argc, argv);
}
