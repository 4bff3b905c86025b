#include "shared/track/track.hpp"

#include "tests/shared/math/near.hpp"
#include "tests/shared/track/scene.hpp"

namespace driftlock {
namespace {

float respawn_z(const Track& track, float fell_at_z) {
  return track.respawn_point(fell_at_z - Scene::kStartLine, 0).at.z;
}

}  // namespace

TEST_CASE("a mover goes there and back in its period, from its phase") {
  const Track track(
      Scene().item({.kind = ItemKind::mover, .travel = {8, 0, 0}, .period_ticks = 100, .phase_ticks = 25}));
  const Mover& mover = track.movers().front();
  CHECK(mover.offset_at(0) == near({4, 0, 0}));
  CHECK(mover.offset_at(25) == near({8, 0, 0}));
  CHECK(mover.offset_at(75) == near({0, 0, 0}));
  CHECK(mover.offset_at(1'000'010) == mover.offset_at(10));
}

TEST_CASE("the grid holds 32 racers on the ground behind the line, in order and clear of each other") {
  const Track track(Scene().sheet(-1));
  for (int slot = 0; slot < 32; ++slot) {
    const Placement spot = track.grid_slot(slot);
    CHECK(spot.at.y == near(-1));
    CHECK(spot.along < 0);
    for (int ahead = 0; ahead < slot; ++ahead) {
      REQUIRE(track.grid_slot(ahead).along > spot.along);
      REQUIRE(distance(track.grid_slot(ahead).at, spot.at) > 2 * kHullRadius);
    }
  }
}

TEST_CASE("a respawn point is just behind, unless a gap ahead needs a run-up") {
  const Track track(Scene().floor_until(300).floor_from(320));
  CHECK(respawn_z(track, 101) == near(100, 0.01));
  CHECK(respawn_z(track, 299) == near(230, 5));
  CHECK(respawn_z(track, 310) == near(230, 5));
}

TEST_CASE("nobody respawns on a stretch that forbids it") {
  Scene scene = Scene().floor();
  scene.data.path.insert(scene.data.path.begin() + 1, {{.at = {0, 0, 100}, .no_respawn = true}, {.at = {0, 0, 200}}});
  CHECK(respawn_z(Track(scene), 190) == near(98, 2.1));
}

}  // namespace driftlock
