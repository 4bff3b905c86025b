#include "shared/driver/race_plan.hpp"

#include <utility>

#include "shared/driver/bot.hpp"
#include "shared/sim/progress.hpp"

namespace driftlock {

RacePlan::RacePlan(std::shared_ptr<const Track> track, const Rules& rules) : track_(std::move(track)), rules_(rules) {
  if (track_->endless()) return;
  lines_.push_back(find_racing_line(*track_, track_->path(), rules_));
  for (const Shortcut& shortcut : track_->shortcuts())
    lines_.push_back(find_racing_line(*track_, shortcut.path, rules_));
}

Station RacePlan::station_seen(const RacerView& racer) const {
  return {racer.route < lines_.size() ? racer.route : 0, clamp(racer.along, 0, kMaxPathLength)};
}

Station RacePlan::resolved(Station station) const {
  if (station.route == 0) return station;
  const Shortcut& shortcut = track_->shortcuts()[station.route - 1];
  if (station.along < 0) return {0, shortcut.leaves_at + station.along};
  const float past_end = station.along - shortcut.path.length();
  return past_end < 0 ? station : Station{0, shortcut.joins_at + past_end};
}

float RacePlan::main_along(Station station) const {
  const auto [route, along] = resolved(station);
  return route == 0 ? along : track_->shortcuts()[route - 1].main_along(along);
}

LinePoint RacePlan::line_at(Station wanted) const {
  const Station station = resolved(wanted);
  const Path& path = route_of(*track_, station.route);
  const auto [index, share] = path.locate(station.along);
  LinePoint point = lines_[station.route][index];
  point.at = lerp(point.at, lines_[station.route][path.wrapped(index + 1)].at, share);
  if (wanted.route > 0 && wanted.along < 0) {
    // The gap that matters before a fork is the shortcut's.
    point.gap_ahead = lines_[wanted.route][0].gap_ahead - wanted.along;
    point.landing_ahead = lines_[wanted.route][0].landing_ahead - wanted.along;
  }
  return point;
}

std::shared_ptr<const RacePlan> plan_race(std::shared_ptr<const Track> track, const Rules& rules) {
  return std::make_shared<const RacePlan>(std::move(track), rules);
}

}  // namespace driftlock
