#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

// What each racer of a falling field loses in its first tick. Seat 0 leads.
std::vector<float> losses_under(Effects effects, int racers, const Rules& rules = {}) {
  std::vector<RacerStart> starts(racers, {.effects = effects});
  for (int seat = 0; seat < racers; ++seat) starts[seat].at.z = -10 * static_cast<float>(seat);
  const Stage stage = Stage::field(void_track(), starts, rules).run();
  std::vector<float> losses;
  for (const Racer& racer : stage.world().racers()) losses.push_back(-racer.body.y_velocity);
  return losses;
}

int lightened(const std::vector<float>& losses) {
  const auto first_heavy = std::ranges::find_if_not(losses, [](float loss) { return loss == near(0.256 * 0.9); });
  CHECK(std::all_of(first_heavy, losses.end(), [](float loss) { return loss == near(0.256); }));
  return static_cast<int>(first_heavy - losses.begin());
}

}  // namespace

TEST_CASE("in the air Y velocity loses 0.256 a tick, before the move") {
  Stage stage(void_track());
  CHECK(stage.run().body().y_velocity == near(-0.256, 1e-6));
  CHECK(stage.at().y == near(-0.256 * 0.02, 1e-6));
  CHECK(stage.run(9).body().y_velocity == near(-2.56));
}

TEST_CASE("it loses 0.64 after no_jump ground, whose type is kept on a miss") {
  Stage stage(Scene().floor_until(5, Surface::no_jump), {.speed = 20});
  stage.run_until(Motion::skydrift_air);
  CHECK(stage.run(10).body().y_velocity == near(-6.4));
  CHECK(stage.footing().ground_type == Surface::no_jump);
}

TEST_CASE("the loss follows the ground type of the previous tick") {
  Stage stage(Scene().floor(Surface::no_jump), {.at = {0, 3, 0}, .ground_type = Surface::road});
  CHECK(stage.run().body().y_velocity == near(-0.256));
  CHECK(stage.run().body().y_velocity == near(-0.256 - 0.64));
}

TEST_CASE("Y velocity becomes 0 in the tick after a landing, and starts to fall in the tick after a take-off") {
  Stage stage(Scene().floor_until(30), {.at = {0, 2, 0}, .speed = 20});
  const int ticks = stage.hold(kFullThrottle).run_until(Motion::ground);
  CHECK(stage.body().y_velocity == near(-0.256 * ticks));
  CHECK(stage.run().body().y_velocity == 0);
  stage.run_until(Motion::skydrift_air);
  CHECK(stage.body().y_velocity == 0);
  CHECK(stage.run().body().y_velocity == near(-0.256));
}

TEST_CASE("Y velocity is raised to -20 if lower, and has no upper limit") {
  Stage stage(void_track());
  CHECK(stage.run(78).body().y_velocity == near(-19.968));
  CHECK(stage.run().body().y_velocity == -20);
  CHECK(stage.run(100).body().y_velocity == -20);
  for (int lift = 0; lift < 10; ++lift) stage.cast(Spell::cradle).run();
  CHECK(stage.body().y_velocity == near(-20 + 10 * 9.744));
}

TEST_CASE("UFO doubles the loss, but not the fastest fall") {
  const Effects ufo = Effects::of(Effect::ufo);
  CHECK(Stage(void_track(), {.effects = ufo}).run().body().y_velocity == near(-0.512));
  CHECK(Stage(void_track(), {.ground_type = Surface::no_jump, .effects = ufo}).run().body().y_velocity == near(-1.28));
  CHECK(Stage(void_track(), {.effects = ufo}).run(100).body().y_velocity == -20);
}

TEST_CASE("UFO does not double it on a stretch that forbids respawning") {
  Scene scene;
  scene.data.path.insert(scene.data.path.begin() + 1, {{.at = {0, 0, 100}, .no_respawn = true}, {.at = {0, 0, 200}}});
  CHECK(Stage(scene, {.at = {0, 0, 50}}).cast(Spell::ufo).run().body().y_velocity == near(-0.512));
  CHECK(Stage(scene, {.at = {0, 0, 150}}).cast(Spell::ufo).run().body().y_velocity == near(-0.256));
}

TEST_CASE("Rain takes 0.9 of the loss for rank <= racers / 2, in integer division") {
  const Effects rain = Effects::of(Effect::rain);
  CHECK(lightened(losses_under(rain, 1)) == 0);
  CHECK(lightened(losses_under(rain, 2)) == 1);
  CHECK(lightened(losses_under(rain, 5)) == 2);
  CHECK(lightened(losses_under(rain, 8)) == 4);
}

TEST_CASE("rain_zero_based_rank reaches one racer more") {
  const Rules rules = free_play([](Rules& r) { r.rain_zero_based_rank = true; });
  CHECK(lightened(losses_under(Effects::of(Effect::rain), 1, rules)) == 1);
  CHECK(lightened(losses_under(Effects::of(Effect::rain), 8, rules)) == 5);
}

TEST_CASE("Red Eyes stands in for Rain only under red_eyes_lightens, and the two do not stack") {
  const Rules rules = free_play([](Rules& r) { r.red_eyes_lightens = true; });
  CHECK(lightened(losses_under(Effects::of(Effect::red_eyes), 4)) == 0);
  CHECK(lightened(losses_under(Effects::of(Effect::red_eyes), 4, rules)) == 2);
  CHECK(lightened(losses_under(Effects::of(Effect::red_eyes, Effect::rain), 4, rules)) == 2);
}

TEST_CASE("UFO and Rain stack") {
  CHECK(losses_under(Effects::of(Effect::ufo, Effect::rain), 2)[0] == near(0.256 * 2 * 0.9));
}

TEST_CASE("Rain lightens others from the tick that it is cast, and never its caster") {
  const std::vector<RacerStart> starts{{.at = {0, 0, 10}}, {}};
  CHECK(Stage::field(void_track(), starts).cast(Spell::rain, 1).run().body(0).y_velocity == near(-0.2304));
  CHECK(Stage::field(void_track(), starts).cast(Spell::rain, 0).run().body(0).y_velocity == near(-0.256));
}

TEST_CASE("Rain's rank is the position when the tick began, with ties settled by seat") {
  const Effects rain = Effects::of(Effect::rain);
  Stage stage = Stage::field(void_track(), {{.effects = rain}, {.at = {10, 0, 0}, .speed = 10, .effects = rain}});
  stage.run();
  CHECK(stage.progress(1).place == 1);
  CHECK(stage.body(0).y_velocity == near(-0.2304));
  CHECK(stage.body(1).y_velocity == near(-0.256));
  CHECK(stage.run().body(1).y_velocity == near(-0.256 - 0.2304));
}

TEST_CASE("Y velocity acts along the racer's own up axis") {
  Stage stage(Scene().slope(30));
  stage.run(50);
  const Vec3 start = stage.at();
  stage.cast(Spell::cradle).run(39);
  CHECK(stage.at() - start == near(Vec3{0, 0.866F, -0.5F} * 3.806F, 0.01));
}

}  // namespace driftlock
