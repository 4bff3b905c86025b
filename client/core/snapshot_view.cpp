#include "client/core/snapshot_view.hpp"

#include <algorithm>
#include <bit>

#include "shared/base/bad_input.hpp"
#include "shared/track/track.hpp"

namespace driftlock::client {

SnapshotView::SnapshotView(const Course& course, const wire::Sync& sync)
    : view_{.tick = sync.tick,
            .go_tick = sync.go_tick,
            .laps = static_cast<std::uint16_t>(course.laps),
            .racer_count = sync.racer_count,
            .prop_count = sync.prop_count},
      routes_(1 + (course.track ? course.track->shortcuts().size() : kMaxShortcuts)) {}

bool SnapshotView::take(const wire::Snapshot& part) {
  const auto is_possible = [&](const RacerView& racer) {
    return racer.route < routes_ && racer.place >= 1 && racer.place <= view_.racer_count;
  };
  if (part.first_seat + part.racers.size() > view_.racer_count || !std::ranges::all_of(part.racers, is_possible)) {
    throw BadInput("a snapshot does not fit the race");
  }
  if (part.tick < view_.tick || part.tick == whole_tick_) return false;
  if (part.tick > view_.tick) fresh_seats_ = 0;

  view_.tick = part.tick;
  view_.race_tick = part.race_tick;
  view_.phase = part.phase;
  view_.paused = part.paused;
  std::ranges::copy(part.racers, std::span{view_.racers}.subspan(part.first_seat).begin());
  std::ranges::copy(part.prop_eyes, view_.prop_eyes.begin());

  fresh_seats_ |= ((std::uint64_t{1} << part.racers.size()) - 1) << part.first_seat;
  if (std::popcount(fresh_seats_) < view_.racer_count) return false;
  whole_tick_ = part.tick;
  return true;
}

}  // namespace driftlock::client
