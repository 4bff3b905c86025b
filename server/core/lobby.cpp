#include "server/core/lobby.hpp"

namespace driftlock::server {
namespace {

// With two round trips on top, the time for every client to hear of the start and get its first input in.
constexpr Duration kStartLead = 250ms;

}  // namespace

Instant start_time(const Roster& roster, const RoomSettings& settings, Instant first_joined_at, bool called) {
  const bool complete = roster.size() >= settings.racers || (called && (roster.size() > 0 || settings.fill_bots));
  if (!complete && !roster.has_clients()) return kNever;
  Instant at = complete ? kAtOnce : first_joined_at + settings.lobby_wait;
  for (const Seat& seat : roster.seats()) {
    if (seat.owner != nullptr && !seat.owner->progress.ready) {
      at = std::max(at, seat.owner->progress.briefed_at + kLoadingTime);
    }
  }
  return at;
}

Heat::Setup line_up(Instant now, const Roster& roster, std::shared_ptr<const Venue> venue, std::uint64_t seed) {
  const int laps = venue->laps;
  Heat::Setup setup{std::move(venue), {seed, laps, {}}, {}, now};
  for (const Seat& seat : roster.seats()) {
    setup.race.entrants.push_back({seat.character, std::nullopt});
    setup.drivers.push_back(seat.bot ? Driver::bot : Driver::owner);
    if (seat.owner == nullptr) continue;
    setup.first_due = std::max(setup.first_due, now + kStartLead + 2 * seat.owner->peer->quality().round_trip);
  }
  return setup;
}

}  // namespace driftlock::server
