// How members come to a room and leave it, and what they say to it.
#include <utility>

#include "server/core/room.hpp"
#include "shared/sim/step.hpp"
#include "shared/track/track.hpp"

namespace driftlock::server {
namespace {

// A connection is dropped after this much silence, or after the seat timeout if that is longer.
constexpr Duration kPatience = 15s;

// Changes to the roster are gathered for this long, and wait for a member that is behind with its reliable messages.
constexpr Duration kWelcomeInterval = 50ms;
constexpr std::size_t kBusyBacklog = 4;

constexpr Duration kResyncInterval = 100ms;     // for each member
constexpr Duration kDiagnosisInterval = 250ms;  // for the room, since each steps up to wire::kMaxFrames again

}  // namespace

Refusal password_fault(const RoomSettings& settings, const Peer& peer, const wire::Join& join) {
  if (settings.password.empty() || peer.knows(settings.password, join)) return std::nullopt;
  return join.password.empty() && !join.proof ? "a password is needed" : "wrong password";
}

Refusal Room::admit(Instant now, Member& member, const wire::Join& join) {
  if (Refusal fault = password_fault(settings_, *member.peer, join)) return fault;
  if (const auto fault = senses_fault(join.senses.value_or(Senses{}))) return "senses: " + *fault;
  member.name = join.name;
  if (Refusal refusal = find_place(now, member, join)) return refusal;

  member.take_wishes(join, settings_.snapshot_hz);
  member.peer->admit(member.seat ? std::max(kPatience, settings_.seat_timeout) : kPatience);
  members_.push_back(&member);
  log_.note(Severity::info, "\"{}\" joins from {} {}, on the {} feed", member.name, member.peer->address().text(),
            member.seat ? fmt::format("in seat {}", *member.seat) : "to watch", name_of(member.feed));
  brief(now, member);
  return std::nullopt;
}

Refusal Room::find_place(Instant now, Member& member, const wire::Join& join) {
  if (join.role == wire::Role::spectator) {
    if (spectators() < settings_.max_spectators) return std::nullopt;
    return fmt::format("the room has too many spectators (at most {})", settings_.max_spectators);
  }
  if (const std::optional<int> seat = join.token ? roster_.find(*join.token) : std::nullopt) {
    take_back_seat(now, member, *seat);
    return std::nullopt;
  }
  if (join.must_resume) return "the race ended while you were away";
  if (is_racing()) return "no seat is free: the race has started";
  if (running_) return_to_lobby(now);  // a newcomer need not sit through the intermission
  if (roster_.size() >= settings_.racers)
    return fmt::format("no seat is free: the room is full ({} racers)", settings_.racers);

  if (!roster_.has_clients()) first_joined_at_ = now;
  roster_.add(member, join);
  note_roster_change(now);
  return std::nullopt;
}

void Room::take_back_seat(Instant now, Member& member, int seat) {
  if (Member* former = roster_.hand_over(seat, &member)) {
    bid_goodbye(now, *former->peer, wire::Parting::dropped, "another connection took the seat with its token");
    std::erase(members_, former);
  }
  if (running_) running_->heat.pilot(seat).restart(now, running_->heat.race().tick());
}

void Room::depart(Instant now, Member& member) {
  if (std::erase(members_, &member) == 0) return;
  last_departed_at_ = now;
  log_.note(Severity::info, "\"{}\" has gone", member.name);
  if (!member.seat) return;
  const int seat = *member.seat;
  if (!running_) {
    roster_.remove(seat);
    note_roster_change(now);
    return;
  }
  roster_.hand_over(seat, nullptr);
  // A pace that waits gives the owner the seat timeout to come back in. Where the race runs on, a bot beats a fill-in.
  const bool will_be_missed = settings_.pace == wire::Pace::realtime || !roster_[seat].token;
  if (will_be_missed && running_->heat.conduct(now, seat).driver == Driver::owner) {
    running_->heat.pilot(seat).hand_to(Driver::stand_in);
  }
}

void Room::brief(Instant now, Member& member) {
  member.progress = {.briefed_at = now};
  send_welcome(member);
  const Venue& next = *venue();
  member.peer->send_reliably(share(encoder_.encode(
      wire::Course{race_number_, next.track->data().name, next.track_id, next.laps, wire::values_of(next.rules)})));
}

void Room::note_roster_change(Instant now) {
  for (Member* member : members_) member->welcome_is_stale = true;
  welcome_at_ = std::min(welcome_at_, now + kWelcomeInterval);
}

void Room::send_welcome(Member& member) {
  if (!std::exchange(member.welcome_is_stale, false)) return;
  wire::Welcome welcome{
      name(),     {}, member.seat, settings_.racers, settings_.pace, member.feed, member.snapshot_interval_ticks,
      kSimVersion};
  for (const Seat& seat : roster_.seats()) welcome.seats.push_back({seat.name, seat.bot});
  member.peer->send_reliably(share(encoder_.encode(std::move(welcome))));
}

void Room::send_stale_welcomes(Instant now) {
  welcome_at_ = kNever;
  for (Member* member : members_) {
    if (member->peer->backlog() < kBusyBacklog) send_welcome(*member);
    if (member->welcome_is_stale) welcome_at_ = now + kWelcomeInterval;
  }
}

void Room::receive(Instant now, Member& member, const wire::ClientMessage& message) {
  std::visit([&](const auto& body) { this->handle(now, member, body); }, message);
}

void Room::handle(Instant now, Member& member, const wire::Join& /*join*/) {
  bid_goodbye(now, *member.peer, wire::Parting::dropped, "a connection may join only once");
  depart(now, member);
}

void Room::handle(Instant /*now*/, Member& member, const wire::WantTrack& want) {
  if (want.race != race_number_ || std::exchange(member.progress.has_asked_for_track, true)) return;
  member.peer->send_reliably(venue()->track_message);
}

void Room::handle(Instant now, Member& member, const wire::Ready& ready) {
  if (ready.race != race_number_ || std::exchange(member.progress.ready, true) || !running_) return;
  send_welcome(member);
  running_->broadcast.send_sync(now, member);
  if (running_->result) running_->broadcast.send_result(now, member, *running_->result);
}

void Room::handle(Instant now, Member& member, const wire::Inputs& inputs) {
  if (inputs.race != race_number_ || !is_racing() || !member.progress.ready) return;
  std::uint32_t& have_tick = member.progress.have_tick;
  have_tick = std::clamp(inputs.have_tick, have_tick, running_->heat.race().tick());
  if (member.seat) running_->heat.offer(now, *member.seat, inputs);
}

void Room::handle(Instant now, Member& member, const wire::Resync& resync) {
  if (resync.race != race_number_ || !running_ || !member.progress.ready) return;
  if (now < member.progress.resynced_at + kResyncInterval || member.peer->backlog() >= kBusyBacklog) return;
  member.progress.resynced_at = now;
  if (!resync.state.empty()) {
    answer_desync(now, member, resync);
    return;
  }
  member.progress.have_tick = std::min(resync.have_tick, running_->heat.race().tick());
  running_->broadcast.send_catch_up(now, member);
}

void Room::answer_desync(Instant now, Member& member, const wire::Resync& resync) {
  if (std::exchange(member.progress.desync_tick, resync.have_tick) == resync.have_tick)
    return;  // the answer is on its way
  std::string difference = "not examined, since another desync just was";
  if (now >= running_->diagnosed_at + kDiagnosisInterval) {
    running_->diagnosed_at = now;
    difference = running_->heat.race().diagnose(resync.have_tick, resync.state);
  }
  if (member.seat) ++roster_[*member.seat].desyncs;
  services_.observer.count(Incident::desync, 1);
  log_.note(Severity::warning, "desync of \"{}\" at tick {}: {}; resynchronising it", member.name, resync.have_tick,
            difference);
  running_->broadcast.send_sync(now, member, difference);
}

void Room::handle(Instant now, Member& member, const wire::Leave& /*leave*/) {
  if (member.seat && running_) {
    roster_[*member.seat].token.reset();
    running_->heat.retire(*member.seat);
  }
  member.peer->close(kAtOnce);
  depart(now, member);
}

}  // namespace driftlock::server
