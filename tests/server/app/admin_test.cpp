#include <doctest/doctest.h>

#include "tests/server/app/program.hpp"

namespace driftlock::hosting {
namespace {

// The command's exit status and its complaint, such as "1: there is no room".
std::string admin_failure(const Server& server, const Words& words) {
  Program command{"driftlock", server.admin_arguments(words)};
  const int status = command.exit_status();
  return std::to_string(status) + ": " + command.err();
}

}  // namespace

TEST_CASE("a race night: open a room with its own track, rules and password, run it, and fetch its replay") {
  const Server server{{"--threads", "2"}};
  const Scratch folder;
  const std::string track = folder.write("track.toml", std::string{kShortTrack} + "[rules]\ncountdown_s = 2\n");
  const json opened =
      server.admin({"open", "cup/1", "--track", track, "--rules",
                    folder.write("rules.toml",
                                 "\xef\xbb\xbf"
                                 "countdown_s = 1\r\n"),
                    "--password", "hush", "--racers", "4", "--laps", "2", "--pace", "turbo", "--lobby-wait", "3600"});
  CHECK(opened["laps"] == 2);
  CHECK(server.admin({"add-bot", "cup/1"})["seats"].at(0)["name"] == "cpu-1");
  CHECK(Program{"driftlock", {"bot", server.address(), "--room", "cup/1"}}.exit_status() == 1);
  Program bot{"driftlock", {"bot", server.address(), "--room", "cup/1", "--password", "hush", "--json"}};
  await("the join", [&] { return server.admin({"rooms"})["rooms"].at(0)["seats"].size() == 2; });
  server.admin({"start", "--room", "cup/1"});
  REQUIRE_MESSAGE(bot.exit_status() == 0, bot.err());

  await("the result", [&] { return server.lines().size() == 2; });
  const json race = server.admin({"results"})["races"].at(0);
  CHECK(race["result"]["hash"] == json::parse(bot.out())["hash"]);
  CHECK(race["result"]["private"] == true);
  for (const Words& which : {Words{"download"}, Words{"download", race["name"]}}) {
    Words words = which;
    words.insert(words.end(), {"--out", folder.path("race.dlr")});
    const std::string file = server.admin(words)["file"];
    CHECK(printed_json({"replay", "verify", file})["hash"] == race["result"]["hash"]);
    CHECK(printed_json({"replay", "info", file})["rules"] == json{{"countdown_s", 1}});
    std::filesystem::remove(file);
  }
  CHECK(server.admin({"close", "cup/1"})["closed"] == "cup/1");
  CHECK(server.get("/api/rooms").size() == 1);
}

TEST_CASE("pause, resume, restart, kick and ban reach a running race, whose replays still verify") {
  Server server{{"--racers", "3", "--laps", "99", "--trust", "none"}};
  Program ada{"driftlock", {"bot", server.address(), "--name", "ada"}};
  Program bo{"driftlock", {"bot", server.address(), "--name", "bo"}};
  Program cy{"driftlock", {"bot", server.address(), "--name", "cy"}};
  server.await_tick(5);
  const json paused = server.admin({"pause"});
  CHECK(paused["phase"] == "paused");
  server.await_tick(paused["tick"].get<int>() + 5);
  CHECK(server.admin({"resume"})["phase"] != "paused");
  CHECK(server.admin({"restart"})["seats"].size() == 3);
  server.await_tick(5);

  server.admin({"kick", "ada"});
  CHECK(ada.exit_status() == 1);
  CHECK_HAS(ada.err(), "an admin kicked you");
  // Loopback may be a proxy, so only the name is banned, and cy races on.
  CHECK(server.admin({"ban", "bo"})["bans"] == json::parse(R"([{"name":"bo","address":null}])"));
  CHECK(bo.exit_status() == 1);
  Program again{"driftlock", {"bot", server.address(), "--name", "bo", "--room", "other"}};
  CHECK(again.exit_status() == 1);
  CHECK_HAS(again.err(), "you are banned");
  CHECK(server.admin({"unban", "bo"})["bans"].empty());
  CHECK_FALSE(cy.has_exited());
  server.admin({"ban", "--address", "127.0.0.0/8"});
  CHECK(cy.exit_status() == 1);

  await("both races to end", [&] { return server.admin({"results"})["races"].size() == 2; });
  for (const std::string& replay : server.replays()) CHECK(printed_json({"replay", "verify", replay})["ticks"] >= 5);
}

TEST_CASE("the admin routes need the token, and refuse a page from another origin") {
  const Server server{{"--admin-token", "sesame", "--public-url", "https://race.example.org/"}};
  CHECK(server.ready["admin_token_file"].is_null());
  CHECK(server.ready["url"] == "https://race.example.org");
  const auto post = [&](const std::string& headers, const std::string& body = "") {
    return server.http("POST /api/admin/add-bot HTTP/1.0\r\n" + headers +
                       "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
  };
  const std::string token = "Authorization: Bearer sesame\r\n";
  for (const char* wrong :
       {"", "Authorization: Bearer\r\n", "Authorization: Bearer sesam\r\n", "Authorization: sesame\r\n"})
    CHECK_HAS(post(wrong), " 401 ");
  for (const char* origin : {"null", "https://race.example", "https://race.example.org.example"})
    CHECK_HAS(post(token + "Origin: " + origin + "\r\n"), " 403 ");
  const std::string preflight = server.http("OPTIONS /api/admin/drain HTTP/1.0\r\nOrigin: https://example.org\r\n\r\n");
  CHECK(preflight.find("Access-Control") == std::string::npos);
  CHECK_HAS(server.http("GET /api/admin/drain HTTP/1.0\r\n" + token + "\r\n"), " 405 ");
  CHECK_HAS(server.http("GET /api/admin/replays/..%2fserver.key HTTP/1.0\r\n" + token + "\r\n"), " 404 ");
  CHECK_HAS(post(token, "[1]"), "the body must be a JSON object");
  CHECK_HAS(post(token, R"({"rom":"main"})"), R"(the nearest is \"room\")");
  CHECK_HAS(post(token, R"({"room":)" + std::string(8000, '[') + std::string(8000, ']') + '}'), " 400 ");
  CHECK(server.main_room()["seats"].empty());
  CHECK_HAS(post(token + "Origin: https://race.example.org\r\n"), " 200 ");
  CHECK(server.main_room()["seats"].size() == 1);
}

TEST_CASE("the generated token is its owner's alone; a bad request exits 2 and a refused one 1") {
  const Server server{{}};
  CHECK(static_cast<int>(std::filesystem::status(server.ready["admin_token_file"].get<std::string>()).permissions()) ==
        0600);
  const Scratch folder;
  CHECK_HAS(admin_failure(server, {"rooms", "--admin-token", "guess"}),
            "1: driftlock: the admin token is missing or wrong");
  CHECK_HAS(admin_failure(server, {"pause", "nowhere"}), "1: driftlock: there is no room \"nowhere\"");
  CHECK_HAS(admin_failure(server, {"open"}), "1: driftlock: the room \"main\" is open already");
  CHECK_HAS(admin_failure(server, {"download"}), "1: driftlock: the server has no replay yet");
  CHECK_HAS(admin_failure(server, {"open", "a\nb"}), "2: driftlock: the room's name has a control character");
  CHECK_HAS(admin_failure(server, {"open", "x", "--racers", "33"}),
            "2: driftlock: racers: must be a whole number from 1 to 32");
  CHECK_HAS(admin_failure(server, {"open", "x", "--rules", folder.write("rules.toml", "\ncountdwn_s = 1")}),
            "rules:2: unknown rule");
}

}  // namespace driftlock::hosting
