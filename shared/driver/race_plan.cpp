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

LinePoint RacePlan::line_at(Station station) const {
  if (station.route > 0) {
    const Shortcut& shortcut = track_->shortcuts()[station.route - 1];
    const float past_end = station.along - shortcut.path.length();
    if (station.along < 0) station = {0, shortcut.leaves_at + station.along};
    if (past_end >= 0) station = {0, shortcut.joins_at + past_end};
  }
  const Path& path = route_of(*track_, station.route);
  const auto [index, share] = path.locate(station.along);
  LinePoint point = lines_[station.route][index];
  point.at = lerp(point.at, lines_[station.route][path.wrapped(index + 1)].at, share);
  return point;
}

std::shared_ptr<const RacePlan> plan_race(std::shared_ptr<const Track> track, const Rules& rules) {
  return std::make_shared<const RacePlan>(std::move(track), rules);
}

}  // namespace driftlock
