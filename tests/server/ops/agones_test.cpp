#include "server/ops/agones.hpp"

#include <doctest/doctest.h>

#include "tests/support/scratch.hpp"
#include "tests/support/stand_in_sidecar.hpp"

namespace driftlock::server {
namespace {

constexpr const char* kHealth = "POST /health {}";
constexpr const char* kReady = "POST /ready {}";
constexpr const char* kAllocate = "POST /allocate {}";
constexpr const char* kWatch = "GET /watch/gameserver";

class Pod {
 public:
  StandInSidecar sidecar;
  std::atomic<int> idle_calls = 0;
  std::mutex loops;  // a test that holds it plays an event loop that hangs

  void start_server(Duration idle_time = kEndless) {
    const auto players = [this] {
      const std::scoped_lock lock{loops};
      return players_;
    };
    const auto write = [this](std::string_view line) {
      const std::scoped_lock lock{log_mutex_};
      log_.append(line).push_back('\n');
    };
    agones_.emplace(Agones::Settings{sidecar.port(), "abc123", 5ms, idle_time},
                    Agones::Hooks{players, write, [this] { ++idle_calls; }});
  }

  void stop_server() { agones_.reset(); }

  void seat(std::set<std::string> players) {
    const std::scoped_lock lock{loops};
    players_ = std::move(players);
  }

  void pass_some_rounds() { REQUIRE(sidecar.await(kHealth, sidecar.count(kHealth) + 5)); }

  std::string log() {
    const std::scoped_lock lock{log_mutex_};
    return log_;
  }

  static bool comes_true(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 60'000 && !condition(); ++tries) std::this_thread::sleep_for(1ms);
    return condition();
  }

 private:
  std::set<std::string> players_;
  std::mutex log_mutex_;
  std::string log_;
  std::optional<Agones> agones_;
};

TEST_CASE_FIXTURE(Pod, "a server waits for a late sidecar, is ready once, stays healthy and shuts down") {
  start_server();
  REQUIRE(comes_true([&] { return !log().empty(); }));
  CHECK_HAS(log(), "Connection refused; trying again");
  sidecar.start();
  REQUIRE(sidecar.await(kReady));
  CHECK(sidecar.count(R"(PUT /metadata/annotation {"key":"server-key","value":"abc123"})") >= 1);
  REQUIRE(comes_true([&] { return log().ends_with("Agones: ready\n"); }));
  const long readies = sidecar.count(kReady);
  pass_some_rounds();
  CHECK(sidecar.count(kReady) == readies);
  CHECK(sidecar.count(kAllocate) == 0);
  CHECK(sidecar.count("POST /shutdown {}") == 0);
  stop_server();
  CHECK(sidecar.await("POST /shutdown {}"));
}

TEST_CASE_FIXTURE(Pod, "a call that is refused or never answered is tried again") {
  sidecar.answer("/ready", 503);
  sidecar.start();
  start_server();
  REQUIRE(sidecar.await(kReady, 3));
  CHECK_HAS(log(), "/ready was answered with 503");
  sidecar.answer("/ready", StandInSidecar::kNeverAnswer);
  REQUIRE(comes_true([&] { return log().find("no answer in time") != std::string::npos; }));
  sidecar.answer("/ready", 200);
  CHECK(comes_true([&] { return log().ends_with("Agones: ready\n"); }));
}

TEST_CASE_FIXTURE(Pod, "the first player allocates the server, and the list follows the players") {
  sidecar.start();
  start_server();
  seat({"main/ada", "main/\"b\"\n"});
  CHECK(sidecar.await(kAllocate));
  CHECK(sidecar.await(R"(POST /v1beta1/lists/players:addValue {"value":"main/ada"})"));
  CHECK(sidecar.await(R"(POST /v1beta1/lists/players:addValue {"value":"main/\"b\"\n"})"));
  seat({"main/ada"});
  CHECK(sidecar.await(R"(POST /v1beta1/lists/players:removeValue {"value":"main/\"b\"\n"})"));
  CHECK(sidecar.count(R"(POST /v1beta1/lists/players:removeValue {"value":"main/ada"})") == 0);
}

TEST_CASE_FIXTURE(Pod, "a fleet that declares no list is told of in the log, and stays healthy") {
  sidecar.answer("/v1beta1/lists/players:addValue", 404);
  sidecar.start();
  start_server();
  seat({"main/ada"});
  CHECK(comes_true([&] { return log().find("addValue was answered with 404") != std::string::npos; }));
  pass_some_rounds();
}

TEST_CASE_FIXTURE(Pod, "an allocation that nobody joins ends, even if the watch broke first") {
  sidecar.start();
  start_server(0s);
  REQUIRE(sidecar.await(kWatch));
  sidecar.announce("Ready");
  pass_some_rounds();
  CHECK(idle_calls == 0);
  sidecar.drop_watch();
  REQUIRE(sidecar.await(kWatch, 2));
  sidecar.announce("Allocated");
  CHECK(comes_true([&] { return idle_calls > 0; }));
  pass_some_rounds();
  CHECK(idle_calls == 1);
  CHECK(sidecar.count(kAllocate) == 0);
}

TEST_CASE_FIXTURE(Pod, "an allocated server stays up until its last player has gone") {
  sidecar.start();
  seat({"main/ada"});
  start_server(0s);
  REQUIRE(sidecar.await(kAllocate));
  pass_some_rounds();
  CHECK(idle_calls == 0);
  seat({});
  CHECK(comes_true([&] { return idle_calls == 1; }));
}

TEST_CASE_FIXTURE(Pod, "a loop that hangs sends no health") {
  std::unique_lock hung{loops};
  sidecar.start();
  start_server();
  for (long watches = 1; watches <= 5; ++watches) {  // each takes a period
    REQUIRE(sidecar.await(kWatch, watches));
    sidecar.drop_watch();
  }
  CHECK(sidecar.count(kHealth) == 0);
  hung.unlock();
  CHECK(sidecar.await(kHealth));
}

TEST_CASE_FIXTURE(Pod, "a sidecar that hangs does not keep the server from stopping") {
  sidecar.answer("/health", StandInSidecar::kNeverAnswer);
  sidecar.answer("/shutdown", StandInSidecar::kNeverAnswer);
  sidecar.start();
  start_server();
  REQUIRE(sidecar.await(kHealth));
  stop_server();
  CHECK_HAS(log(), "the sidecar was not told of the shutdown");
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs
TEST_CASE("the sidecar's port comes from its variable") {
  setenv("AGONES_SDK_HTTP_PORT", "12345", 1);
  CHECK(agones_port() == 12345);
  setenv("AGONES_SDK_HTTP_PORT", "http", 1);
  CHECK_HAS(refusal(agones_port), "AGONES_SDK_HTTP_PORT: ");
  unsetenv("AGONES_SDK_HTTP_PORT");
  CHECK(agones_port() == 9358);
}
// NOLINTEND(concurrency-mt-unsafe)

}  // namespace
}  // namespace driftlock::server
