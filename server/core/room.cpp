// A room's round. What its members say and are told is in room_members.cpp, and an admin's orders in room_orders.cpp.
#include "server/core/room.hpp"

#include "server/core/lobby.hpp"
#include "shared/base/prefetch.hpp"
#include "shared/track/track.hpp"

namespace driftlock::server {
namespace {

constexpr Duration kSendAgainInterval = 2 * kTick;

// Turbo seals no more than this at a time, so that the thread's other rooms and its socket get their turns.
constexpr int kMaxSealsAtOnce = 32;

// How long a turbo race waits before it asks again whether its observer has caught up.
constexpr Duration kBacklogWait = 5ms;

link::Quality quality_of(const Seat& seat) {
  return seat.owner != nullptr ? seat.owner->peer->quality() : link::Quality{};
}

}  // namespace

Room::Room(Instant now, const std::string& name, RoomSettings settings, const Services& services)
    : settings_(std::move(settings)),
      services_(services),
      log_{&services.observer, name},
      first_joined_at_(now),
      last_departed_at_(now) {
  roster_.add_bots(settings_.bots);
}

void Room::advance(Instant now) {
  if (running_ && now >= running_->lobby_at) return_to_lobby(now);
  if (now >= start_at()) start(now);
  if (is_racing()) run(now);
  if (now >= welcome_at_) send_stale_welcomes(now);
}

Instant Room::next_wakeup() const {
  if (!running_) return std::min(welcome_at_, start_at());
  if (running_->result) return std::min(welcome_at_, running_->lobby_at);
  return std::min({welcome_at_, seal_at(), running_->send_again_at});
}

Instant Room::deserted_at() const {
  if (!members_.empty()) return kNever;
  return is_racing() ? last_departed_at_ + kDesertionTime : kAtOnce;
}

const std::shared_ptr<const Venue>& Room::venue() const {
  return settings_.rotation[rotation_turn_ % settings_.rotation.size()];
}

Instant Room::start_at() const {
  if (running_ || !services_.quotas.races_remain()) return kNever;
  return start_time(roster_, settings_, first_joined_at_, start_is_called_);
}

void Room::start(Instant now) {
  if (settings_.fill_bots && roster_.size() < settings_.racers) {
    roster_.add_bots(settings_.racers - roster_.size());
    note_roster_change(now);
  }
  const std::uint64_t seed = settings_.seed ? *settings_.seed : services_.entropy.draw<std::uint32_t>();
  const Heat::Setup setup = line_up(now, roster_, venue(), seed);
  start_is_called_ = false;
  running_ = std::make_unique<Running>(now, setup, settings_, race_number_);
  running_->observer =
      services_.observer.race_started({name(), settings_, setup.race, roster_.as_announced(), running_->heat.race()});
  log_.note(Severity::info, "race {} starts on {}: racers {}, laps {}, seed {}", race_number_,
            venue()->track->data().name, roster_.size(), venue()->laps, seed);
  for (Member* member : members_) {
    if (!member->progress.ready) continue;
    send_welcome(*member);
    running_->broadcast.send_sync(now, *member);
  }
}

void Room::run(Instant now) {
  if (settings_.pace == wire::Pace::turbo && running_->observer->is_backlogged())
    running_->held_until = now + kBacklogWait;
  for (int seals = 0; seals < kMaxSealsAtOnce && now >= seal_at(); ++seals) seal(now);
  if (running_->heat.race().finished()) {
    finish(now);
    return;
  }
  if (now >= running_->review_at) review(now);
  if (now < running_->send_again_at) return;
  running_->send_again_at = now + kSendAgainInterval;
  for (Member* member : members_) {
    if (member->progress.ready) running_->broadcast.send_again(now, *member);
  }
}

void Room::seal(Instant now) {
  Heat& heat = running_->heat;
  heat.prepare_to_seal();
  for (const Member* member : members_) prefetch(*member);
  for (const Member* member : members_) member->peer->prepare_to_send();
  running_->observer->tick_begins(heat.schedule().due(heat.race().tick() + 1));
  if (const Duration lost = heat.seal(now); lost > 0s) {
    services_.observer.count(Incident::slip, 1);
    log_.note(Severity::warning, "the server fell {:.2f} s behind at tick {}; the race goes on without catching up",
              in_seconds(lost), heat.race().tick());
  }
  running_->send_again_at = now + kSendAgainInterval;
  for (Member* member : members_) {
    if (member->progress.ready) running_->broadcast.send_tick(now, *member);
  }
  running_->observer->tick_ends(heat.race());
}

void Room::review(Instant now) {
  running_->review_at = now + Steward::kReviewInterval;
  for (int seat = 0; seat < roster_.size(); ++seat) {
    const Conduct conduct = running_->heat.conduct(now, seat);
    running_->steward.review(now, seat, conduct, roster_[seat].name, quality_of(roster_[seat]), log_);
    running_->steward.tally(seat, conduct, services_.observer);
  }
}

void Room::finish(Instant now) {
  review(now);
  const RaceResult& result = running_->result.emplace(running_->heat.race().result(roster_.names()));
  running_->lobby_at = settings_.pace == wire::Pace::turbo ? now : now + kIntermission;
  log_.note(Severity::info, "race {} is over after {} ticks; \"{}\" is first", race_number_, result.ticks,
            result.names[result.standings.front().seat]);
  for (Member* member : members_) {
    if (member->progress.ready) running_->broadcast.send_result(now, *member, result);
  }
  running_->observer->finish(result);
  services_.quotas.count_finished_race();
  services_.observer.race_finished(name(), result);
}

void Room::return_to_lobby(Instant now) {
  ++rotation_turn_;
  open_lobby(now, Roster::Keep::those_who_stay);
}

void Room::open_lobby(Instant now, Roster::Keep keep) {
  running_.reset();
  ++race_number_;
  roster_.renew(settings_.bots, keep);
  first_joined_at_ = now;
  note_roster_change(now);
  for (Member* member : members_) brief(now, *member);
}

RoomPhase Room::phase() const {
  if (!running_) return RoomPhase::lobby;
  const RaceState& race = running_->heat.race().world().race;
  if (race.phase == Phase::finished) return RoomPhase::finished;
  if (running_->heat.paused()) return RoomPhase::paused;
  return race.phase == Phase::countdown ? RoomPhase::countdown : RoomPhase::racing;
}

int Room::spectators() const {
  return static_cast<int>(std::ranges::count_if(members_, [](const Member* member) { return !member->seat; }));
}

RoomStatus Room::status(Instant now) const {
  RoomStatus status{name(),
                    phase(),
                    running_ ? running_->heat.race().tick() : 0,
                    venue()->track->data().name,
                    venue()->laps,
                    settings_.pace,
                    settings_.racers,
                    spectators(),
                    {}};
  for (const Seat& seat : roster_.seats()) {
    Conduct conduct = running_ ? running_->heat.conduct(now, static_cast<int>(status.seats.size()))
                               : Conduct{seat.bot ? Driver::bot : Driver::owner};
    conduct.waited_for = conduct.waited_for && is_racing();
    status.seats.push_back({seat.name, seat.owner != nullptr, quality_of(seat), conduct, seat.desyncs});
  }
  return status;
}

}  // namespace driftlock::server
