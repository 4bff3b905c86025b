#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

Scene pad_ahead(Vec3 push, bool turn_body = false) {
  return Scene().floor().item({.kind = ItemKind::jump_pad, .at = {0, 0, 3}, .push = push, .turn_body = turn_body});
}

}  // namespace

TEST_CASE("a ring fires once, at a crawl, at 100 m/s and at 500") {
  for (const float speed : {1.0F, 100.0F, 500.0F}) {
    for (int tenth = 0; tenth < 20; ++tenth) {
      const Item ring{.at = {1.8F, 1, 3 + 0.1F * static_cast<float>(tenth)}};
      Stage stage(Scene().floor().item(ring), {.speed = speed});
      stage.hold({.throttle = 2}).run_until([&] { return stage.at().z > 30; });
      CHECK(stage.count(Event::ring) == 1);
    }
  }
}

TEST_CASE("a ring that is passed wide gives nothing") {
  CHECK(Stage(Scene().floor().item({.at = {2, 1, 5}}), {.speed = 30}).run(50).count(Event::ring) == 0);
}

TEST_CASE("rocking in and out of a ring does not milk it") {
  Stage stage(Scene().floor().item({.at = {0, 1, 2}}));
  stage.hold(kFullThrottle).run_until(Event::ring);
  stage.hold(kFullReverse).run_until([&] { return stage.at().z < 0; });
  stage.hold(kFullThrottle).run_until([&] { return stage.at().z > 2; });
  CHECK(stage.count(Event::ring) == 1);
}

TEST_CASE("a jump pad adds its push, and leaves Y velocity to gravity") {
  Stage stage(pad_ahead({3, 12, 0}), {.speed = 30});
  stage.hold(kFullThrottle).run_until(Event::jump_pad);
  CHECK(stage.run().body().velocity == near({3, 12, 30}));
  CHECK(stage.run(10).body().y_velocity == near(-2.56));
  CHECK(stage.yaw() == 0);
}

TEST_CASE("a jump pad with turn_body faces the racer along its push") {
  Stage stage(pad_ahead({5, 12, 0}, true), {.speed = 30});
  stage.run_until(Event::jump_pad);
  CHECK(stage.yaw() == near(90));
}

TEST_CASE("what a pad throws up comes down, on a true arc, even from a push beyond the fastest fall") {
  for (const float push : {12.0F, 30.0F}) {
    Stage stage(pad_ahead({0, push, 0}), {.speed = 10});
    stage.run_until(Event::jump_pad);
    stage.run_until([&] { return stage.body().velocity.y < 0; });
    CHECK(stage.at().y == near(push * push / (2 * 12.8), 0.5));
    stage.run_until(Motion::ground);
    CHECK(stage.body().carried == Vec3{});
  }
}

}  // namespace driftlock
