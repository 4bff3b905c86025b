#include <doctest/doctest.h>

#include <csignal>

#include "tests/server/app/loopback.hpp"
#include "tests/server/app/program.hpp"

namespace driftlock::hosting {

TEST_CASE("bots finish a race with the server's result, which is also saved, and the server exits after it") {
  for (const char* feed : {"inputs", "snapshots"}) {
    Server server{{"--pace", "turbo", "--races", "1", "--racers", "4", "--bots", "1", "--threads", "2"}};
    Program bots{"driftlock",
                 {"bot", server.address(), "--count", "3", "--feed", feed, "--room", "../a b", "--name", "<b>",
                  "--server-key", server.ready["server_key"], "--json"}};
    REQUIRE_MESSAGE(bots.exit_status() == 0, bots.err());
    REQUIRE(server.exit_status() == 0);
    const json ours = json::parse(bots.out());
    const json event = server.lines().at(1);
    CHECK(event["event"] == "result");
    CHECK(event["room"] == "../a b");
    CHECK(ours["desyncs"] == 0);
    CHECK(ours["hash"] == event["hash"]);
    CHECK(ours["standings"] == event["standings"]);
    CHECK(ours["standings"].at(3)["status"] == "finished");
    CHECK_HAS(ours.dump(), "\"<b>-3\"");
    const std::filesystem::path file = event["file"].get<std::string>();
    CHECK(file.parent_path().filename() == "races");
    CHECK(json::parse(std::ifstream{file})["hash"] == event["hash"]);
  }
}

TEST_CASE("the HTTP routes tell how the server is, and refuse the rest") {
  const Server server{{"--bots", "2"}};
  CHECK(server.get("/healthz?probe=1")["status"] == "ok");
  CHECK(server.main_room()["phase"] == "lobby");
  CHECK(server.main_room()["seats"].at(1)["name"] == "cpu-2");
  CHECK_HAS(server.http("GET /nothing HTTP/1.0\r\n\r\n"), " 404 ");
  CHECK_HAS(server.http("DELETE /api/rooms HTTP/1.0\r\n\r\n"), " 405 ");
  CHECK_HAS(server.http("POST /healthz HTTP/1.0\r\nContent-Length: 99999999\r\n\r\n"), " 413 ");
  CHECK_HAS(server.http("not http\r\n\r\n"), " 400 ");
  CHECK(server.http("HEAD /healthz HTTP/1.0\r\n\r\n").ends_with("\r\n\r\n"));

  server::UdpSocket socket = loopback_socket();
  send_one(socket, {.peer = {}, .size = 50}, on_loopback(server.port()));
  await("the count of malformed datagrams", [&] { return server.get("/healthz")["datagrams"]["malformed"] == 1; });
}

TEST_CASE("a watcher gets snapshots; SIGTERM tells the clients, and the server exits 0") {
  Server server{{"--racers", "1", "--laps", "99"}};
  Program bot{"driftlock", {"bot", server.address()}};
  Program watcher{"driftlock", {"watch", server.address(), "--json"}};
  await("snapshots", [&] { return watcher.lines().size() >= 3; });
  CHECK(watcher.lines().at(2)["tick"] > watcher.lines().at(0)["tick"]);
  CHECK(watcher.lines().at(2)["racers"].at(0)["name"] == "bot");
  server.signal(SIGTERM);
  CHECK(server.exit_status() == 0);
  CHECK(bot.exit_status() == 1);
  CHECK_HAS(bot.err(), "the server is shutting down");
}

TEST_CASE("a bot that is killed takes its seat back with its token file, and one without gets none") {
  Server server{{"--racers", "2", "--pace", "turbo", "--laps", "30", "--seat-timeout", "0", "--races", "1"}};
  const Scratch folder;
  const Words arguments{"bot", server.address(), "--count", "2", "--token-file", folder.path("token"), "--json"};
  {
    const Program first{"driftlock", arguments};
    server.await_tick(1);
  }
  Program stranger{"driftlock", {"bot", server.address()}};
  CHECK(stranger.exit_status() == 1);
  CHECK_HAS(stranger.err(), "no seat is free");
  Program second{"driftlock", arguments};
  REQUIRE_MESSAGE(second.exit_status() == 0, second.err());
  CHECK(server.exit_status() == 0);
  CHECK(json::parse(second.out())["hash"] == server.lines().at(1)["hash"]);
}

TEST_CASE("the key is its owner's alone and lasts across restarts; a password may come from a file") {
  const Scratch folder;
  const Words arguments{"--key-file",      folder.path("key"),
                        "--password-file", folder.write("password", "open sesame\r\n"),
                        "--racers",        "1",
                        "--pace",          "turbo"};
  const json first_key = Server{arguments}.ready["server_key"];
  const Server server{arguments};
  CHECK(server.ready["server_key"] == first_key);
  CHECK(static_cast<int>(std::filesystem::status(folder.path("key")).permissions()) == 0600);
  Program wrong{"driftlock", {"bot", server.address(), "--password", "open"}};
  CHECK(wrong.exit_status() == 1);
  CHECK_HAS(wrong.err(), "refused: wrong password");
  CHECK(Program{"driftlock", {"bot", server.address(), "--password", "open sesame"}}.exit_status() == 0);
}

}  // namespace driftlock::hosting
