#include "shared/track/track_data.hpp"

#include <algorithm>
#include <span>

#include "shared/base/bad_input.hpp"

namespace driftlock {
namespace {

constexpr float kMaxItemSize = 1000;
constexpr float kMaxPush = 200;
constexpr int kMaxPeriodTicks = 1'000'000;

std::string text(float whole) { return std::to_string(truncate(whole)); }

void require(bool holds, const std::string& where, const std::string& complaint) {
  if (!holds) throw BadInput(where + complaint);
}

void require_at_most(std::size_t count, std::size_t limit, const char* what) {
  require(count <= limit, "the track has " + std::to_string(count) + " " + what,
          "; the limit is " + std::to_string(limit));
}

bool between(float value, float low, float high) { return value >= low && value <= high; }
bool within(Vec3 v, float limit) { return abs(v.x) <= limit && abs(v.y) <= limit && abs(v.z) <= limit; }

std::string too_far() { return " is not within " + text(kMaxCoordinate) + " m of the origin"; }

void validate_mesh(const TrackData& data) {
  require_at_most(data.faces.size(), kMaxTriangles, "triangles");
  require_at_most(data.vertices.size(), kMaxVertices, "vertices");
  const auto in_range = [](Vec3 vertex) { return within(vertex, kMaxCoordinate); };
  require(std::ranges::all_of(data.vertices, in_range), "a vertex", too_far());
  const auto sound = [&](const Face& face) {
    return is_valid(face.surface) && std::ranges::max(face.corners) < data.vertices.size();
  };
  require(std::ranges::all_of(data.faces, sound), "a face", " names a vertex or a surface that does not exist");
}

void validate_line(std::span<const PathPoint> points, const std::string& name, bool closed) {
  require_at_most(points.size(), kMaxPathPoints, "points on one line");
  require(points.size() >= (closed ? 3 : 2), name,
          closed ? " needs three points or more" : " needs two points or more");
  float total = closed ? distance(points.back().at, points.front().at) : 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::string where = "point " + std::to_string(i + 1) + " of " + name;
    require(within(points[i].at, kMaxCoordinate), where, too_far());
    require(within(points[i].up, 2), where, " has an up direction that is not a unit vector");
    require(between(points[i].width, kMinPathWidth, kMaxPathWidth), where,
            " must be " + text(kMinPathWidth) + " to " + text(kMaxPathWidth) + " m wide");
    if (i > 0) total += distance(points[i - 1].at, points[i].at);
  }
  require(between(total, kMinPathLength, kMaxPathLength), name,
          " must be " + text(kMinPathLength) + " to " + text(kMaxPathLength) + " m long");
}

void validate_item(const Item& item, const std::string& where) {
  require(is_valid(item.kind) && is_valid(item.surface) && is_valid(item.blink), where, " is of no known kind");
  require(within(item.at, kMaxCoordinate), where, too_far());
  const auto fits = [](float size) { return size > 0 && size <= kMaxItemSize; };
  require(fits(item.radius) && fits(item.height) && fits(item.size.x) && fits(item.size.y) && fits(item.size.z), where,
          ": sizes must be above 0 and at most " + text(kMaxItemSize) + " m");
  require(within(item.travel, kMaxItemSize), where, ": travel must be at most " + text(kMaxItemSize) + " m");
  require(within(item.aim, kMaxCoordinate) && length(item.aim) > 1e-3F, where, ": aim must be a direction");
  require(within(item.push, kMaxPush), where, ": push must be at most " + text(kMaxPush) + " m/s");
  require(item.period_ticks >= 2 && item.period_ticks <= kMaxPeriodTicks && item.phase_ticks >= 0 &&
              item.phase_ticks <= kMaxPeriodTicks,
          where, ": period and phase must be positive, and at most " + std::to_string(kMaxPeriodTicks) + " ticks");
  require(abs(item.yaw) <= 1000, where, ": yaw is out of range");
  require(item.kind != ItemKind::mover || is_solid(item.surface), where, ": a mover must be solid");
}

void validate_items(std::span<const Item> items) {
  require_at_most(items.size(), kMaxItems, "items");
  require_at_most(std::ranges::count(items, ItemKind::mover, &Item::kind), kMaxMovers, "movers");
  require_at_most(std::ranges::count(items, ItemKind::prop, &Item::kind), kMaxProps, "props");
  for (std::size_t i = 0; i < items.size(); ++i) validate_item(items[i], "item " + std::to_string(i + 1));
}

}  // namespace

void validate(const TrackData& data) {
  require_at_most(std::max(data.name.size(), data.credit.size()), kMaxTrackTextBytes, "bytes in its name or credit");
  require(data.laps >= 1 && data.laps <= kMaxLaps, "laps", " must be 1 to " + std::to_string(kMaxLaps));
  validate_mesh(data);
  if (!data.path.empty() || !data.shortcuts.empty()) validate_line(data.path, "the path", true);
  require_at_most(data.shortcuts.size(), kMaxShortcuts, "shortcuts");
  for (std::size_t i = 0; i < data.shortcuts.size(); ++i) {
    validate_line(data.shortcuts[i], "shortcut " + std::to_string(i + 1), false);
  }
  validate_items(data.items);
}

void add_box(TrackData& data, Vec3 centre, Vec3 size, Surface surface) {
  // Corner i is on the high side of x, y and z as its bits 0, 1 and 2 say.
  constexpr std::array<std::array<std::uint32_t, 4>, 6> kSides{
      {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  const auto first = static_cast<std::uint32_t>(data.vertices.size());
  for (unsigned corner = 0; corner < 8; ++corner) {
    const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? 0.5F : -0.5F; };
    data.vertices.push_back(centre + Vec3{size.x * side(1), size.y * side(2), size.z * side(4)});
  }
  for (const auto& [a, b, c, d] : kSides) {
    data.faces.push_back({{first + a, first + b, first + c}, surface});
    data.faces.push_back({{first + a, first + c, first + d}, surface});
  }
}

TrackData void_track() {
  TrackData data;
  data.name = "void";
  return data;
}

TrackData flat_track() {
  TrackData data;
  data.name = "flat";
  data.vertices = {{-512, 0, -256}, {0, 0, 512}, {512, 0, -256}};
  data.faces = {{{0, 1, 2}, Surface::road}};
  return data;
}

}  // namespace driftlock
