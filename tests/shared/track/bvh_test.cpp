#include "shared/track/bvh.hpp"

#include <bit>
#include <tuple>

#include "shared/math/coarse_lanes.hpp"
#include "shared/track/coarse_rays.hpp"
#include "tests/shared/math/any.hpp"
#include "tests/shared/math/near.hpp"

namespace driftlock {
namespace {

void add_face(TrackData& mesh, Vec3 a, Vec3 b, Vec3 c, Surface surface = Surface::road) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
  mesh.faces.push_back({{first, first + 1, first + 2}, surface});
}

// Faces of every size and surface, and boxes that share planes, so that hits tie.
TrackData jumble(Random& random, Vec3 centre, int faces) {
  TrackData mesh;
  for (int i = 0; i < faces; ++i) {
    const Vec3 at = centre + any_point(random, 20);
    const float size = one_in(random, 20) ? 20 : 3;
    add_face(mesh, at, at + any_point(random, size), at + any_point(random, size),
             every<Surface>()[i % kCount<Surface>]);
  }
  for (int i = 0; i < faces / 50; ++i) {
    add_box(mesh, centre + Vec3{static_cast<float>(i), 0, 0}, {6, 2, 6}, Surface::road);
  }
  return mesh;
}

std::optional<Hit> test_each_triangle(const TrackData& mesh, const auto& query) {
  std::optional<Hit> best;
  for (std::uint32_t number = 0; number < mesh.faces.size(); ++number) {
    const auto [at, surface] = mesh.faces[number];
    const auto made = Triangle::make(mesh.vertices[at[0]], mesh.vertices[at[1]], mesh.vertices[at[2]], number, surface);
    const auto hit = made && is_solid(surface) ? made->cast(query) : std::nullopt;
    if (hit && comes_before(*hit, best)) best = hit;
  }
  return best;
}

auto bits_of(const Hit& hit) {
  const std::array numbers{hit.distance, hit.normal.x, hit.normal.y, hit.normal.z, hit.depth};
  return std::tuple{std::bit_cast<std::array<std::uint32_t, 5>>(numbers), hit.face, hit.surface};
}

// Returns whether it hit.
bool require_same_answer(const Bvh& bvh, const TrackData& mesh, const auto& query, const Nearby* nearby = nullptr) {
  const auto found = bvh.cast(query, nearby);
  const auto expected = test_each_triangle(mesh, query);
  REQUIRE(found.has_value() == expected.has_value());
  if (found) REQUIRE((bits_of(*found) == bits_of(*expected)));
  return found.has_value();
}

// Returns how many of the rays hit.
int require_same_distances(const Bvh& bvh, const TrackData& mesh, const RayBundle& rays) {
  std::vector<float> distances(rays.directions.size());
  bvh.cast(rays, distances);
  int hits = 0;
  for (std::size_t ray = 0; ray < distances.size(); ++ray) {
    const auto expected = test_each_triangle(mesh, rays[ray]);
    REQUIRE(distances[ray] == (expected ? expected->distance : rays.length));
    hits += expected ? 1 : 0;
  }
  return hits;
}

// Some lie along an axis, where the slab test divides by zero.
std::vector<Vec3> any_directions(Random& random, int count) {
  constexpr std::array<Vec3, 4> kAxes{{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {-0.0F, -0.0F, -1}}};
  std::vector<Vec3> directions(count);
  for (Vec3& direction : directions)
    direction = one_in(random, 4) ? kAxes[random.between(0, 3)] : any_direction(random);
  return directions;
}

struct Tally {
  int hits = 0;
  int served_by_a_list = 0;
};

void query_with_lists(const Bvh& bvh, const TrackData& mesh, Vec3 centre, Random& random, Tally& tally) {
  std::vector<Sweep> sweeps;
  const auto add_sweep = [&](Vec3 from) {
    sweeps.push_back({from, any_point(random, 1), 0.75F});
    return sweeps.back().bounds().grown(any_float(random, -0.2F, 1));
  };
  std::vector<NearbyPair> pairs;
  while (pairs.size() < Bvh::kMaxGathered) {
    const Vec3 from = centre + any_point(random, 15);
    const Box one = add_sweep(from);
    pairs.emplace_back(one, add_sweep(from + any_point(random, one_in(random, 4) ? 15 : 0.5F)));
  }
  bvh.gather(pairs);
  for (std::size_t i = 0; i < sweeps.size(); ++i) {
    const Nearby& list = pairs[i / 2][i % 2];
    const Ray ray{sweeps[i].from, any_direction(random), any_float(random, 0, 5)};
    tally.hits += require_same_answer(bvh, mesh, sweeps[i], &list) ? 1 : 0;
    tally.hits += require_same_answer(bvh, mesh, ray, &list) ? 1 : 0;
    tally.served_by_a_list += list.box.encloses(sweeps[i].bounds()) ? 1 : 0;
  }
}

}  // namespace

TEST_CASE("the BVH gives the bits of testing each triangle in turn, near the origin and far from it") {
  Random random{7};
  int ray_hits = 0;
  int ball_hits = 0;
  for (const Vec3 centre : {Vec3{}, Vec3{9900, -9900, 9900}}) {
    for (const int faces : {1, 4, 5, 17, 500}) {
      const TrackData mesh = jumble(random, centre, faces);
      const Bvh bvh(mesh.vertices, mesh.faces, is_solid);
      for (int i = 0; i < 1500; ++i) {
        const Vec3 from = centre + any_point(random, 15);
        const Vec3 direction = one_in(random, 3) ? -kWorldUp : any_direction(random);
        const float reach = one_in(random, 2) ? any_float(random, 0, 5) : 40;
        ray_hits += require_same_answer(bvh, mesh, Ray{from, direction, reach}) ? 1 : 0;
        ball_hits += require_same_answer(bvh, mesh, Sweep{from, direction * reach, 0.75F}) ? 1 : 0;
      }
    }
  }
  CHECK(ray_hits > 500);
  CHECK(ball_hits > 500);
}

TEST_CASE("start nodes and gathered lists never change an answer, whether or not a query stays inside them") {
  Random random{8};
  Tally tally;
  for (const Vec3 centre : {Vec3{}, Vec3{9900, -9900, 9900}}) {
    for (const int faces : {5, 500, 2000}) {
      TrackData mesh = jumble(random, centre, faces);
      if (faces == 500) add_box(mesh, -centre, splat(10), Surface::road);  // far off, which makes the steps coarse
      Bvh bvh(mesh.vertices, mesh.faces, is_solid);
      bvh.add_start_nodes(std::array{Box{centre - splat(12), centre}, Box{centre, centre + Vec3{9, 3, 40}}});
      for (int batch = 0; batch < 10; ++batch) query_with_lists(bvh, mesh, centre, random, tally);
    }
  }
  CHECK(tally.hits > 500);
  CHECK(tally.served_by_a_list > 1000);
}

TEST_CASE("a bundle of any number of rays gives the distances of testing each triangle in turn") {
  Random random{9};
  int hits = 0;
  for (const Vec3 centre : {Vec3{}, Vec3{9900, -9900, 9900}}) {
    for (const int faces : {1, 5, 17, 500}) {
      TrackData mesh = jumble(random, centre, faces);
      if (faces == 500) add_box(mesh, -centre, splat(10), Surface::road);  // far off, which makes the steps coarse
      const Bvh bvh(mesh.vertices, mesh.faces, is_solid);
      for (int i = 0; i < 200; ++i) {
        const std::vector<Vec3> directions = any_directions(random, i % (int{RayBundle::kMaxRays} + 1));
        const Vec3 from = centre + any_point(random, one_in(random, 4) ? 60 : 15);
        hits += require_same_distances(bvh, mesh, {from, directions, any_float(random, 1, 80)});
      }
    }
  }
  CHECK(hits > 2000);
}

TEST_CASE("a bundle that meets more nodes than it can list still finds the nearest face") {
  TrackData mesh;
  for (int i = 0; i < 20'000; ++i) {
    const float y = -0.001F * static_cast<float>(i);
    add_face(mesh, {-1, y, -1}, {0, y, 1}, {1, y, -1});
  }
  std::array<float, 2> distances{};
  Bvh(mesh.vertices, mesh.faces, is_solid).cast({kWorldUp, std::array{-kWorldUp, kWorldUp}, 50}, distances);
  CHECK(distances == std::array<float, 2>{1, 50});
}

// The CPU picks one width for a bundle, so this tries the narrower ones too.
TEST_CASE_TEMPLATE("rays meet the boxes in their way and no others", Rays, CoarseRays<1>, CoarseRays<4>) {
  const CoarseGrid grid;
  CoarseBoxes boxes;
  const auto put = [&](int lane, Vec3 centre) {
    boxes.set(lane, CoarseLanes(grid, Box{centre, centre}.grown(1)).box());
  };
  put(0, {5, 0, 0});
  put(1, {-5, 0, 0});  // behind the first ray
  put(2, {});          // around the origin
  put(5, {0, 0, 9});
  put(6, {0, 0, 12});  // out of reach
  put(7, {3, 4, 0});
  const std::array<Vec3, 4> directions{{{1, 0, 0}, {0, 0, 1}, {0.6F, 0.8F, 0}, {-1, 0, 0}}};
  std::array<RaySet, CoarseBoxes::kCount> sets{};
  CHECK(Rays(grid, {{}, directions, 10}).meet(boxes, 0b0111, sets.data()) == 0b1010'0101);
  CHECK(sets == std::array<RaySet, CoarseBoxes::kCount>{0b001, 0, 0b111, 0, 0, 0b010, 0, 0b100});
}

TEST_CASE("of thousands of faces in one place, the lowest number is hit") {
  TrackData mesh;
  for (int i = 0; i < 5000; ++i) add_face(mesh, {-1, 0, -1}, {0, 0, 1}, {1, 0, -1});
  Bvh bvh(mesh.vertices, mesh.faces, is_solid);
  bvh.add_start_nodes(std::array{bvh.bounds().grown(2)});
  const Ray ray{kWorldUp, -kWorldUp, 5};
  for (const std::size_t count : {std::size_t{1}, Bvh::kMaxGathered}) {  // too much for a list, then for the queue
    std::vector<NearbyPair> pairs(count, {Bvh::first_stretch_of(ray), Bvh::first_stretch_of(ray)});
    bvh.gather(pairs);
    const auto hit = bvh.cast(ray, &pairs.back().back());
    REQUIRE(hit);
    CHECK(hit->face == 0);
  }
}

TEST_CASE("a BVH with nothing in it is never hit") {
  TrackData mesh;
  add_face(mesh, {-1, 0, -1}, {0, 0, 1}, {1, 0, -1}, Surface::water);
  add_face(mesh, {}, {}, {});
  const Bvh bvh(mesh.vertices, mesh.faces, is_solid);
  CHECK_FALSE(bvh.cast(Ray{kWorldUp, -kWorldUp, 5}));
  CHECK_FALSE(bvh.cast(Sweep{kWorldUp, -kWorldUp, 1}));
  CHECK(require_same_distances(bvh, mesh, {kWorldUp, std::array{-kWorldUp}, 5}) == 0);
}

TEST_CASE("a query that spans all of space, or is not a number, still ends") {
  TrackData mesh;
  add_face(mesh, {-1, 0, -1}, {0, 0, 1}, {1, 0, -1});
  const Bvh bvh(mesh.vertices, mesh.faces, is_solid);
  require_same_answer(bvh, mesh, Sweep{splat(1e31F), splat(-3e31F), 1});
  CHECK_FALSE(bvh.cast(Sweep{splat(NAN), kWorldUp, 1}));
  CHECK_FALSE(bvh.cast(Ray{splat(NAN), kWorldUp, 5}));
  for (const Vec3 from : {splat(NAN), splat(1e9F), splat(-1e31F)}) {
    std::array<float, 2> distances{};
    bvh.cast({from, std::array{kWorldUp, splat(NAN)}, 5}, distances);
    CHECK(distances == std::array<float, 2>{5, 5});
  }
}

}  // namespace driftlock
