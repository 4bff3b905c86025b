#include "tests/server/ops/studio.hpp"

namespace driftlock::server {
namespace {

using Paths = std::set<std::filesystem::path>;

Paths files_of(std::initializer_list<SavedRace> races) {
  Paths paths;
  for (const SavedRace& race : races) paths.insert({race.replay, race.result_file});
  return paths;
}

TEST_CASE_FIXTURE(Studio, "only the newest races are kept, across a restart too") {
  settings.keep = 2;
  race();
  const SavedRace second = race();
  const SavedRace third = race();
  CHECK(files() == files_of({second, third}));
  restart();
  const SavedRace fourth = race();
  CHECK(files() == files_of({third, fourth}));
}

TEST_CASE_FIXTURE(Studio, "a keep of 0 removes nothing") {
  settings.keep = 0;
  const Paths all = files_of({race(), race(), race()});
  CHECK(files() == all);
}

TEST_CASE_FIXTURE(Studio, "only what this server wrote is removed") {
  settings.keep = 1;
  settings.server_key = "another server's";
  Paths others = files_of({race()});
  restart();
  settings.server_key = "ours";
  const std::string stem = race().replay.stem();
  for (const std::string& name : {stem + "-best.dlr", stem + ".csv", stem + ".dlr.bak", "1" + stem.substr(1) + ".dlr",
                                  "saved/" + stem + ".dlr", std::string{"notes.json"}}) {
    others.insert(write("out/" + name, "somebody's"));
  }
  restart();
  race();
  others.merge(files_of({race()}));
  CHECK(files() == others);
}

TEST_CASE_FIXTURE(Studio, "a race that still runs is never removed") {
  settings.keep = 1;
  RecordedRace slow{recorder(), 100, "slow"};
  race();
  race();
  slow.run_to(100);
  settle();
  CHECK(files() == files_of({saved.back()}));
  CHECK(complaints.empty());
}

TEST_CASE_FIXTURE(Studio, "a load test's races push out only each other") {
  settings.keep = 1;
  const SavedRace real = race();
  race("load-a-1");
  restart();
  const SavedRace load = race("load-a-2");
  CHECK(files() == files_of({real, load}));
  CHECK(load.replay.parent_path() == path("out/load"));
  CHECK(recorder().list(10).size() == 1);
}

TEST_CASE_FIXTURE(Studio, "a room's name stays text: in the result, and out of the file's name") {
  for (const std::string room : {"=1+1", "../x", "/etc/x", "<b>", "two\nlines", "..", "-rf", "é"}) {
    const SavedRace kept = race(room);
    CHECK(kept.replay.parent_path() == path("out"));
    CHECK(kept.replay.filename().string().find_first_of("=+<>\né") == std::string::npos);
    CHECK(replay::load_result(kept.result_file).room == room);
    CHECK(replay::Reader{kept.replay}.header().room == room);
  }
}

TEST_CASE_FIXTURE(Studio, "races are listed newest first, and a replay is found only by its own name") {
  race("old");
  const SavedRace finished = race("finished");
  RecordedRace{recorder(), 100, "stopped"}.run_to(30);
  settle();
  const std::vector<ListedRace> listed = recorder().list(2);
  REQUIRE(listed.size() == 2);
  CHECK(listed[0].has_replay);
  CHECK(!listed[0].result);
  CHECK(listed[1].result.value().room == "finished");

  const std::string& name = listed[1].name;
  CHECK(recorder().find_replay(name) == finished.replay);
  CHECK(recorder().find_replay(name + ".dlr") == finished.replay);
  write("out/private.dlr", "not the server's");
  for (const std::string& other :
       {"../out/" + name, name + ".json", name + '\0', path("out/" + name), std::string{"private"}, std::string{}}) {
    CHECK(!recorder().find_replay(other));
  }
}

}  // namespace
}  // namespace driftlock::server
