#include "server/core/heat.hpp"

#include <utility>

#include "shared/base/prefetch.hpp"

namespace driftlock::server {

Heat::Heat(Instant now, const Setup& setup, const RoomSettings& settings)
    : race_(setup.venue, setup.race), schedule_(settings.pace, setup.first_due), pace_(settings.pace) {
  pilots_.reserve(setup.drivers.size());
  for (const Driver driver : setup.drivers) {
    pilots_.emplace_back(std::max(now, setup.first_due), static_cast<int>(pilots_.size()), driver, settings);
  }
}

void Heat::retire(int seat) {
  retiring_seats_ |= 1U << seat;
  pilots_[seat].hand_to(Driver::nobody);
}

Instant Heat::seal_at() const {
  if (race_.finished()) return kNever;
  Instant at = paused_ && pace_ == wire::Pace::turbo ? schedule_.deadline() : schedule_.earliest();
  if (pace_ == wire::Pace::realtime) return at;
  for (const Pilot& pilot : pilots_) at = std::max(at, pilot.hold_until(schedule_));
  return at;
}

void Heat::prepare_to_seal() const {
  for (const Pilot& pilot : pilots_) pilot.prepare_for(race_.tick() + 1);
  const std::span<const Racer> racers = race_.world().racers();
  prefetch_bytes(racers.data(), racers.size_bytes());
}

Duration Heat::seal(Instant now) {
  Frame frame{.retired_seats = std::exchange(retiring_seats_, 0), .paused = paused_};
  for (std::size_t seat = 0; seat < pilots_.size(); ++seat) {
    frame.inputs[seat] = pilots_[seat].take_input(now, schedule_, race_);
  }
  race_.seal(frame);

  const Duration forgotten = schedule_.mark_sealed(now);
  if (forgotten == 0s) return 0s;
  const Duration stalled = stalled_in_all(now);
  const bool seats_are_to_blame = stalled - std::exchange(stalled_at_last_slip_, stalled) > forgotten / 2;
  return seats_are_to_blame ? 0s : forgotten;
}

Duration Heat::stalled_in_all(Instant now) const {
  Duration all{};
  for (const Pilot& pilot : pilots_) all += pilot.conduct(now, schedule_).stalled;
  return all;
}

}  // namespace driftlock::server
