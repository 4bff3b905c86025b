#include "shared/road/road.hpp"

#include "shared/math/angle.hpp"

namespace driftlock {
namespace {

constexpr float kDefaultVerge = 3;
constexpr float kLoopClearance = 3;
constexpr float kShortestEase = 25;
constexpr float kEasePerDegree = 0.8F;
constexpr float kFullBankRadius = 40;  // turns this tight get all of `corner_bank`
constexpr float kBankWindow = 25;
constexpr float kSectionCos = 0.9996F;  // 1.6 degrees
constexpr float kLongestSection = 10;
constexpr float kSectionWidening = 0.5F;

// A stretch, measured in metres along the spine.
struct Span {
  const Stretch* stretch;
  float start;
  float length;

  // 0 inside it.
  [[nodiscard]] float distance_to(const Spine& spine, float along) const {
    return max(abs(spine.offset(start + length / 2, along)) - length / 2, 0);
  }

  // 1 inside it, and fading to 0 on each side.
  [[nodiscard]] float weight_at(const Spine& spine, float along) const {
    const float for_bank = abs(degrees(stretch->style.bank.value_or(0))) * kEasePerDegree;
    return 1 - eased(distance_to(spine, along) / stretch->ease.value_or(max(kShortestEase, for_bank)));
  }
};

std::vector<Span> split_into_spans(Spine& spine, std::span<const Stretch> stretches) {
  std::vector<Span> spans;
  for (const Stretch& stretch : stretches) {
    const float start = spine.along(stretch.from);
    const float end = spine.along(stretch.to);
    spans.push_back({&stretch, start, end < start ? spine.wrapped(end - start) : end - start});
    spine.split_at(start);
    spine.split_at(end);
  }
  return spans;
}

void bank_corners(Spine& spine, const RoadPlan& plan) {
  for (RoadStation& station : spine.stations()) {
    const Vec3 behind = spine.station_at(station.along - kBankWindow).axes.forward;
    const Vec3 ahead = spine.station_at(station.along + kBankWindow).axes.forward;
    const float leftward_curvature = dot(ahead - behind, station.axes.left()) / (2 * kBankWindow);
    station.bank = plan.style.bank.value_or(0) - plan.corner_bank * clamp(leftward_curvature * kFullBankRadius, -1, 1);
  }
}

Spine spine_of(const RoadPlan& plan) {
  if (!plan.built) return straight_spine(plan);
  Spine spine = curved_spine(plan);
  bank_corners(spine, plan);
  for (const Loop& loop : plan.loops) {
    const float along = spine.along(loop.along);
    const float breadth = spine.station_at(along).width + 2 * plan.style.verge.value_or(kDefaultVerge);
    add_loop(spine, along, loop.radius, loop.shift.value_or(breadth + kLoopClearance));
  }
  return spine;
}

// A ramp that curves up to its lip, after which the line sinks back to the road's own height across the gap.
void raise_kicker(RoadStation& station, const Span& span, const Spine& spine) {
  const Stretch& stretch = *span.stretch;
  const auto [sin, cos] = sin_cos(stretch.kicker);
  const float slope = sin / cos;
  const float lip = slope * stretch.kicker_length / 2;
  const float past = spine.offset(span.start, station.along);
  if (past <= -stretch.kicker_length || past >= span.length) return;
  const Axes level = station.axes;
  if (past > 0.05F) {
    station.at += level.up * (lip * (1 - past / span.length));
    return;
  }
  const float t = 1 + past / stretch.kicker_length;
  station.at += level.up * (lip * t * t);
  station.axes = Axes::facing(level.forward, normalised_or(level.up - level.forward * (slope * t), level.up));
}

void shape(RoadStation& station, std::span<const Span> spans, const Spine& spine) {
  for (const Span& span : spans) {
    const auto& bank = span.stretch->style.bank;
    if (bank) station.bank = lerp(station.bank, *bank, span.weight_at(spine, station.along));
  }
  if (station.bank != 0) station.axes.up = rotated(station.axes.up, station.axes.forward, station.bank);
  for (const Span& span : spans) {
    if (span.stretch->kicker > 0) raise_kicker(station, span, spine);
  }
}

void paint(Profile& profile, const Style& style, const std::optional<std::array<float, 2>>& strip, float width) {
  for (int lane = 0; lane < kRoadLanes; ++lane) {
    const float middle = width * ((static_cast<float>(lane) + 0.5F) / kRoadLanes - 0.5F);
    const float leeway = width / kRoadLanes / 4;
    if (strip && (middle < (*strip)[0] - leeway || middle > (*strip)[1] + leeway)) continue;
    std::optional<Surface>& surface = profile.lanes[lane];
    if (style.gap) surface = *style.gap ? std::nullopt : std::optional(surface.value_or(Surface::road));
    if (surface) surface = style.surface.value_or(*surface);
  }
  if (!strip) profile.gap = style.gap.value_or(profile.gap);
  profile.verge_surface = style.verge_surface.value_or(profile.verge_surface);
  profile.rails = style.rails.value_or(profile.rails);
  profile.rail_height = style.rail_height.value_or(profile.rail_height);
  profile.rail_surface = style.rail_surface.value_or(profile.rail_surface);
  profile.no_respawn = style.no_respawn.value_or(profile.no_respawn);
}

Section section_at(std::size_t index, const Spine& spine, const Style& style, std::span<const Span> spans) {
  const RoadStation& station = spine.stations()[index];
  const float middle = (station.along + spine.stations()[std::min(index + 1, spine.stations().size() - 1)].along) / 2;
  Section section{station.at, station.axes, station.width, style.verge.value_or(kDefaultVerge), {}};
  section.profile.lanes.fill(Surface::road);
  paint(section.profile, style, std::nullopt, station.width);
  for (const Span& span : spans) {
    const Stretch& stretch = *span.stretch;
    if (span.distance_to(spine, middle) == 0) paint(section.profile, stretch.style, stretch.strip, station.width);
    if (stretch.style.verge)
      section.verge = lerp(section.verge, *stretch.style.verge, span.weight_at(spine, station.along));
  }
  return section;
}

bool differs(const Section& a, const Section& b) {
  return a.profile != b.profile || dot(a.axes.forward, b.axes.forward) < kSectionCos ||
         dot(a.axes.up, b.axes.up) < kSectionCos || distance(a.at, b.at) > kLongestSection ||
         abs(a.width - b.width) + abs(a.verge - b.verge) > kSectionWidening;
}

}  // namespace

Road::Road(const RoadPlan& plan, const Road* main) : spine_(spine_of(plan)), closed_(plan.closed), built_(plan.built) {
  const std::vector<Span> spans = split_into_spans(spine_, plan.stretches);
  if (built_) {
    for (RoadStation& station : spine_.stations()) shape(station, spans, spine_);
    const float verges = 2 * plan.style.verge.value_or(kDefaultVerge);
    if (main != nullptr) blend_junctions(spine_, plan, main->spine_, verges);
  }
  const std::size_t last = spine_.stations().size() - 1;
  for (std::size_t i = 0; i < last; ++i) {
    const Section section = section_at(i, spine_, plan.style, spans);
    if (!built_ || sections_.empty() || differs(sections_.back(), section)) sections_.push_back(section);
  }
  sections_.push_back(closed_ ? sections_.front() : section_at(last, spine_, plan.style, spans));
}

std::vector<PathPoint> Road::path() const {
  std::vector<PathPoint> points;
  for (const Section& section : sections().first(sections_.size() - (closed_ ? 1 : 0))) {
    points.push_back({section.at, section.width, built_ ? section.axes.up : Vec3{}, section.profile.no_respawn});
  }
  return points;
}

}  // namespace driftlock
