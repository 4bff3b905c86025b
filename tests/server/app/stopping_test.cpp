#include <doctest/doctest.h>

#include <csignal>

#include "tests/server/app/program.hpp"
#include "tests/support/stand_in_sidecar.hpp"

namespace driftlock::hosting {

TEST_CASE("after SIGTERM, and after SIGKILL, in mid-race the replay verifies to within 1.5 s of the stop") {
  for (const auto& [signal, ending] : {std::pair{SIGTERM, "stopped"}, {SIGKILL, "cut_short"}}) {
    Server server{{"--racers", "2", "--bots", "1", "--laps", "99"}};
    Program bot{"driftlock", {"bot", server.address()}};
    const Program watcher{"driftlock", {"watch", server.address(), "--json"}};
    await("tick 90", [&] { return !watcher.lines().empty() && watcher.lines().back()["tick"] >= 90; });
    server.signal(signal);
    CHECK(server.exit_status() == (signal == SIGTERM ? 0 : -SIGKILL));
    const int last_seen = watcher.lines().back()["tick"];
    const json verified = printed_json({"replay", "verify", server.replays().at(0)});
    CHECK(verified["ending"] == ending);
    CHECK(verified["ticks"] >= (signal == SIGTERM ? last_seen : last_seen - 75));
    if (signal == SIGKILL) continue;
    CHECK(bot.exit_status() == 1);
    CHECK_HAS(bot.err(), "the server is shutting down");
  }
}

TEST_CASE("a second signal does not wait for a client that cannot answer") {
  Server server{{"--racers", "1", "--laps", "99", "--log-level", "info"}};
  const Program bot{"driftlock", {"bot", server.address()}};
  server.await_tick(5);
  bot.signal(SIGSTOP);
  server.signal(SIGTERM);
  await("the first signal to be heard", [&] { return server.err().find("shutting down") != std::string::npos; });
  server.signal(SIGINT);
  CHECK(server.exit_status() == 0);
  CHECK_HAS(server.err(), "a second signal");
  CHECK(printed_json({"replay", "verify", server.replays().at(0)})["ending"] == "stopped");
}

TEST_CASE("a drain lets the race finish, and then the server exits 0") {
  Server server{{"--racers", "1", "--laps", "3", "--pace", "turbo", "--seat-timeout", "0", "--bots", "0"}};
  server.admin({"open", "idle"});
  server.admin({"open", "busy", "--laps", "99"});
  Program bot{"driftlock", {"bot", server.address(), "--room", "busy", "--stay", "--json"}};
  await("the start", [&] { return server.get("/api/rooms").at(0)["tick"] > 0; });
  server.admin({"pause", "busy"});
  CHECK(server.admin({"drain"})["races"] == 1);
  CHECK(server.get("/healthz")["status"] == "draining");
  Program late{"driftlock", {"bot", server.address()}};
  CHECK(late.exit_status() == 1);
  CHECK_HAS(late.err(), "the server is draining");
  CHECK(Program{"driftlock", server.admin_arguments({"restart", "busy"})}.exit_status() == 1);
  server.admin({"resume", "busy"});
  CHECK_MESSAGE(bot.exit_status() == 0, bot.err());
  CHECK(server.exit_status() == 0);
  CHECK(server.lines().back()["hash"] == bot.lines().back()["hash"]);
}

TEST_CASE("with --agones the server is ready, allocated with its player, and shut down") {
  StandInSidecar sidecar;
  Server server{{"--agones"}, {"AGONES_SDK_HTTP_PORT=" + std::to_string(sidecar.port())}};
  sidecar.start();
  const Program bot{"driftlock", {"bot", server.address(), "--name", "ada"}};
  CHECK(sidecar.await("POST /ready {}"));
  CHECK(sidecar.await(R"(POST /v1beta1/lists/players:addValue {"value":"main/ada"})"));
  CHECK(sidecar.count("POST /allocate {}") == 1);
  server.signal(SIGTERM);
  CHECK(server.exit_status() == 0);
  CHECK(sidecar.count("POST /shutdown {}") == 1);
}

}  // namespace driftlock::hosting
