// How the server is set up: flags, variables and the config file.
#include <doctest/doctest.h>

#include <span>

#include "tests/server/app/program.hpp"

namespace driftlock::hosting {

TEST_CASE("the golden config keeps its meaning, and each of its keys is a variable too") {
  const std::string file = DRIFTLOCK_GOLDEN "/v1/server.toml";
  Program shown{"driftlock-server", {"--config", file, "--print-config"}};
  REQUIRE_MESSAGE(shown.exit_status() == 0, shown.err());
  Words variables;
  std::ifstream lines{file};
  for (std::string line; std::getline(lines, line);) {
    const std::string key = line.substr(0, line.find(' '));
    const bool is_secret = key == "password" || key == "admin_token";
    CHECK_HAS('\n' + shown.out(), is_secret ? "\n# " + key + " is set" : '\n' + line + '\n');
    std::erase_if(line, [](char letter) { return std::string_view{" \"[]"}.find(letter) != std::string_view::npos; });
    for (char& letter : std::span{line}.first(key.size())) letter = static_cast<char>(std::toupper(letter));
    variables.push_back("DRIFTLOCK_" + line);
  }
  Program from_variables{"driftlock-server", {"--print-config"}, variables};
  REQUIRE_MESSAGE(from_variables.exit_status() == 0, from_variables.err());
  CHECK(from_variables.out() == shown.out());
}

TEST_CASE("a flag beats a variable, which beats the file, and the printed config reads back") {
  const Scratch folder;
  const std::string file =
      folder.write("server.toml", "racers = 3\nbots = 1\nlaps = 5\ntrust = [\"10.0.0.0/8\"]\npassword = \"hush\"\n");
  Program shown{"driftlock-server",
                {"--config", file, "--racers", "5", "--print-config"},
                {"DRIFTLOCK_RACERS=4", "DRIFTLOCK_BOTS=2"}};
  REQUIRE(shown.exit_status() == 0);
  for (const char* line :
       {"\nracers = 5\n", "\nbots = 2\n", "\nlaps = 5\n", "\ntrust = [\"10.0.0.0/8\"]\n", "\nport = 7450\n"}) {
    CHECK_HAS(shown.out(), line);
  }
  CHECK(shown.out().find("hush") == std::string::npos);
  Program again{"driftlock-server",
                {"--config", folder.write("again.toml", shown.out()), "--password", "x", "--print-config"}};
  CHECK(again.exit_status() == 0);
  CHECK(again.out() == shown.out());
}

TEST_CASE("a bad option exits 2 with its place, and a port in use exits 1 with its number") {
  const Scratch folder;
  const auto refusal_of = [](Words arguments, int status) {
    arguments.insert(arguments.begin(), {"--port", "0", "--http-port", "0"});
    Program program{"driftlock-server", arguments};
    CHECK(program.exit_status() == status);
    return program.err();
  };
  CHECK_HAS(refusal_of({"--config", folder.write("bad.toml", "\nbind = \"nowhere\"\n")}, 2),
            "bad.toml:2: bind: must be an IPv4");
  const std::string misspelt = folder.write("misspelt.toml", "laps = 2\nracerz = 4\n");
  CHECK_HAS(refusal_of({"--config", misspelt}, 2), R"(misspelt.toml:2: unknown key "racerz"; the nearest is "racers")");
  CHECK(std::filesystem::file_size(misspelt) == 20);
  CHECK_HAS(refusal_of({"--bots", "9"}, 2), "--bots: 9 is more than the 8 seats");
  CHECK_HAS(refusal_of({"--key-file", folder.write("key", "short\n")}, 2), "key:1: a key is 64 hexadecimal digits");
  const Server server{{}};
  for (const auto& [flag, key] : {std::pair{"--port", "port"}, {"--http-port", "http_port"}}) {
    const std::string port = server.ready[key].dump();
    CHECK_HAS(refusal_of({flag, port}, 1), "127.0.0.1:" + port + ": Address already in use");
  }
}

}  // namespace driftlock::hosting
