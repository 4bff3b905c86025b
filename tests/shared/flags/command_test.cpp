#include "shared/flags/command.hpp"

#include <doctest/doctest.h>

#include <cstdlib>

#include "shared/track/surface.hpp"
#include "tests/support/scratch.hpp"

namespace driftlock {
namespace {

struct Settings {
  int http_port = 1;
  int laps = 1;
  int racers = 1;
  double wait_s = 15;
  std::optional<std::uint64_t> seed;
  std::optional<Surface> surface;
  std::vector<std::string> tracks{"default"};
  bool record = true;
  bool json = false;
};

struct Outcome {
  int status;
  Settings settings;
};

Outcome run_with(std::vector<const char*> words) {
  Command program("program", "");
  auto& settings = program.runs<Settings>([](const Settings&) { return 7; });
  program.configurable("FLAGS_TEST_");
  program.number("--http-port", settings.http_port, 0, 65535, "");
  program.number("--laps", settings.laps, 1, 9, "");
  program.number("--racers", settings.racers, 1, 9, "");
  program.number("--wait", settings.wait_s, 0, 60, "");
  program.number("--seed", settings.seed, 0, UINT64_MAX, "");
  program.choice("--surface", settings.surface, "");
  program.texts("--track", settings.tracks, "");
  program.on_off("--record", settings.record, "");
  program.flag("--json", settings.json, "");
  words.insert(words.begin(), "program");
  const int status = run_program(program, static_cast<int>(words.size()), words.data());
  return {status, settings};
}

// NOLINTBEGIN(concurrency-mt-unsafe): these tests start no thread.
struct Variable {
  Variable(const char* variable, const char* value) : name(variable) { setenv(name, value, 1); }
  Variable(const Variable&) = delete;
  ~Variable() { unsetenv(name); }
  const char* name;
};
// NOLINTEND(concurrency-mt-unsafe)

TEST_CASE("flags fill their targets, and the rest keep their defaults") {
  const auto [status, settings] =
      run_with({"--laps=3.0", "--wait", "0.5", "--seed", "18446744073709551615", "--surface", "No-Jump", "--track",
                "a,b", "--track", "[c]", "--record", "OFF", "--json"});
  CHECK(status == 7);
  CHECK(settings.laps == 3);
  CHECK(settings.racers == 1);
  CHECK(settings.wait_s == 0.5);
  CHECK(settings.seed == UINT64_MAX);
  CHECK(settings.surface == Surface::no_jump);
  CHECK(settings.tracks == std::vector<std::string>{"a,b", "[c]"});
  CHECK_FALSE(settings.record);
  CHECK(settings.json);
  CHECK_FALSE(run_with({}).settings.seed);
  CHECK(run_with({"--record", "off", "--record", "--json"}).settings.record);
}

TEST_CASE("a flag beats a variable, which beats the file") {
  const Scratch scratch;
  const std::string file =
      scratch.write("c.toml", "laps = 2\nracers = 2\nHTTP-Port = 2.0\ntrack = ['x', 'y']\njson = true");
  const Variable laps("FLAGS_TEST_LAPS", "3");
  const Variable racers("FLAGS_TEST_RACERS", "3");
  const Settings settings = run_with({"--config", file.c_str(), "--laps", "4"}).settings;
  CHECK(settings.laps == 4);
  CHECK(settings.racers == 3);
  CHECK(settings.http_port == 2);
  CHECK(settings.tracks == std::vector<std::string>{"x", "y"});
  CHECK(settings.json);

  const Variable config("FLAGS_TEST_CONFIG", file.c_str());
  const Variable tracks("FLAGS_TEST_TRACK", "p,q");
  CHECK(run_with({}).settings.tracks == std::vector<std::string>{"p", "q"});
  CHECK(run_with({}).settings.http_port == 2);
}

TEST_CASE("bad usage exits 2 without running the command") {
  const Scratch scratch;
  const std::string file = scratch.write("c.toml", "lasp = 2");
  const std::vector<std::vector<const char*>> mistakes{
      {"--laps", "10"}, {"--laps", "2.5"}, {"--laps"},         {"--seed", "-1"},          {"--wait", "nan"},
      {"--lasp", "1"},  {"stray"},         {"--record", "ok"}, {"--config", file.c_str()}};
  for (const auto& words : mistakes) CHECK_MESSAGE(run_with(words).status == kExitBadInput, std::string(words[0]));
}

}  // namespace
}  // namespace driftlock
