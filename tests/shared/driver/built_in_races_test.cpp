#include <doctest/doctest.h>

#include "tests/shared/driver/bot_run.hpp"

namespace driftlock {

TEST_CASE("every skill finishes every built-in track, and more skill is faster") {
  for (const EmbeddedTrack& embedded : embedded_tracks()) {
    const auto course = PlannedCourse::load(embedded.name);
    double slower_s = 1e9;
    for (const Skill skill : {Skill::beginner, Skill::amateur, Skill::best}) {
      INFO(std::string(embedded.name), " ", std::string(name_of(skill)));
      BotRun run(course, course.grid(4, 2), skill);
      const auto standings = run.finish();
      CHECK(run.count(Event::finish) == 4);
      CHECK(run.count(Event::respawn) <= 4);
      CHECK(standings[0].time_s < slower_s);
      slower_s = standings[0].time_s;
    }
  }
}

TEST_CASE("a full grid of 32 finishes") {
  const auto course = PlannedCourse::load("meadow");
  BotRun run(course, course.grid(kMaxRacers, 1));
  run.finish();
  CHECK(run.count(Event::finish) == kMaxRacers);
}

TEST_CASE("200 ms of lag costs a bot under 2% of its lap") {
  for (const char* name : {"meadow", "skyway"}) {
    const auto course = PlannedCourse::load(name);
    const double prompt_s = BotRun(course, course.grid(1, 2)).finish()[0].time_s;
    const double lagging_s = BotRun(course, course.grid(1, 2), Skill::best, 10).finish()[0].time_s;
    CHECK(lagging_s < prompt_s * 1.02);
  }
}

TEST_CASE("a lagging bot that adopts the world on every tick laps within 2% of one that keeps its own copy") {
  for (const char* name : {"meadow", "caldera"}) {
    const auto course = PlannedCourse::load(name);
    const double own_s = BotRun(course, course.grid(1, 1), Skill::best, 3).finish()[0].time_s;
    BotRun run(course, course.grid(1, 1), Skill::best, 3);
    const auto is_home = [&] {
      run.bots[0].adopt(run.world);
      return run.racer().progress.status == Status::finished;
    };
    REQUIRE(run.run_until(is_home, 600));
    CHECK(run.finish()[0].time_s < own_s * 1.02);
  }
}

TEST_CASE("the best bot times the best start") {
  const auto course = PlannedCourse::load("meadow");
  for (const int lag_ticks : {0, 8}) {
    BotRun run(course, course.grid(1, 1), Skill::best, lag_ticks);
    REQUIRE(run.run_until([&] { return run.count(Event::start_dash) > 0; }, 4));
    CHECK(run.racer().powers.dash_power == 1.35F);
  }
}

TEST_CASE("a flying bot dives to gain speed") {
  const auto course = PlannedCourse::load("caldera");
  BotRun run(course, course.grid(1, 1));
  REQUIRE(run.run_until([&] { return run.racer().motion == Motion::flying; }, 20));
  float slowest = run.racer().flight.speed;
  const auto gained = [&] {
    slowest = min(slowest, run.racer().flight.speed);
    return run.racer().motion == Motion::flying && run.racer().flight.speed > slowest + 8;
  };
  CHECK(run.run_until(gained, 8));
}

}  // namespace driftlock
