#include "server/core/running_race.hpp"

#include <utility>

#include "shared/track/track.hpp"

namespace driftlock::server {
namespace {

// With two round trips on top, the time for every client to hear of the start and get its first input in.
constexpr Duration kStartLead = 250ms;

constexpr Duration kSendAgainInterval = 2 * kTick;
constexpr Duration kResyncInterval = 100ms;     // for each member
constexpr Duration kDiagnosisInterval = 250ms;  // for the room, since each steps up to wire::kMaxFrames again

// How long a turbo race waits before it asks again whether its hooks have caught up.
constexpr Duration kBacklogWait = 5ms;

std::uint32_t time_limit_ticks(const RoomSettings& settings, const TrackAssets& assets) {
  constexpr double kSlowestSpeed = 4;
  constexpr Duration kShortestLimit = 120s;
  const double metres = static_cast<double>(assets.course->track->path().length()) * assets.laps;
  const Duration limit = settings.time_limit.value_or(std::max(from_seconds(metres / kSlowestSpeed), kShortestLimit));
  return static_cast<std::uint32_t>((limit + kTick - 1ns) / kTick);
}

Instant first_due(Instant now, const Roster& roster) {
  Instant due = now;
  for (const Seat& seat : roster.seats()) {
    if (seat.owner != nullptr) due = std::max(due, now + kStartLead + 2 * seat.owner->peer->quality().round_trip);
  }
  return due;
}

RaceSession session_for(Instant now, const RunningRace::Setup& room, std::uint64_t seed) {
  LocalRace::Setup setup{{seed, room.assets.laps, {}}, room.roster.participants()};
  setup.limits.time_limit_ticks = time_limit_ticks(room.settings, room.assets);
  for (const Seat& seat : room.roster.seats()) setup.start.entrants.push_back({seat.character});
  if (room.settings.match) {
    for (const Match::Entrant& entrant : room.settings.match->grid)
      setup.skills_by_seat.push_back(entrant.skill.value_or(kDefaultSkill));
  }
  return {{room.assets.course, std::move(setup)}, first_due(now, room.roster), room.settings};
}

}  // namespace

RunningRace::RunningRace(const Setup& setup, RaceSession session, const RecoveredRace* recovered)
    : room_(setup),
      session_(std::move(session)),
      broadcast_(session_, *setup.assets.track_profile, setup.race_number, setup.settings.pace),
      saved_(recovered != nullptr ? recovered->saved : UnfinishedRace{}) {
  saved_.is_private = saved_.is_private || room_.settings.is_locked();
  hooks_ = room_.log.hooks->race_started(
      {room_.log.room, room_.kind, room_.settings, room_.assets, session_.race(), saved_.is_private, recovered});
  saved_.name = hooks_->name();
  saved_.number = room_.race_number;
  saved_.time_limit_ticks = session_.race().setup().limits.time_limit_ticks;
  saved_.seats.clear();
}

RunningRace::RunningRace(Instant now, const Setup& setup, std::uint64_t seed)
    : RunningRace(setup, session_for(now, setup, seed), nullptr) {}

RunningRace::RunningRace(Instant now, const Setup& setup, const RecoveredRace& recovered)
    : RunningRace(setup, {recovered.race, now, setup.settings}, &recovered) {
  waits_until_ = now + room_.settings.seat_timeout;
  session_.pause(saved_.is_paused);
  for (int seat = 0; seat < room_.roster.size(); ++seat) session_.disconnect(seat);
  room_.log.note(Severity::info, "the race {} is resumed at tick {}, and waits for its racers", saved_.name,
                 session_.race().tick());
}

std::uint32_t RunningRace::awaited_seats() const {
  std::uint32_t seats = 0;
  for (int seat = 0; waits_until_ && seat < room_.roster.size(); ++seat) {
    const Seat& racer = room_.roster[seat];
    const bool is_back = racer.owner != nullptr && racer.owner->progress.ready;
    if (racer.token && session_.race().is_racing(seat) && !is_back) seats |= 1U << seat;
  }
  return seats;
}

bool RunningRace::stop_waiting(Instant now) {
  if (!std::exchange(waits_until_, std::nullopt)) return false;
  std::uint32_t connected_seats = 0;
  for (const Member* member : room_.members.all()) connected_seats |= member->seat ? 1U << *member->seat : 0;
  session_.go_on(first_due(now, room_.roster), kResumeCountdown / kTick, connected_seats, room_.settings);
  room_.log.note(Severity::info, "the race goes on in {:g} s", in_seconds(kResumeCountdown));
  room_.members.note_change(now);
  for (Member* member : room_.members.all()) {
    if (member->progress.ready) sync_member(now, *member);
  }
  return true;
}

Instant RunningRace::goes_on_at() const {
  if (!is_resuming() || session_.is_paused_by_admin()) return kNever;
  if (!waits_until_) return session_.schedule().due(session_.paused_until_tick() + 1);
  return room_.settings.seat_timeout == kEndless ? kNever : *waits_until_ + kResumeCountdown;
}

void RunningRace::sync_member(Instant now, Member& member) {
  if (waits_until_) return;
  room_.members.send_welcome(now, member);
  broadcast_.send_sync(now, member);
  if (result_) send_result(now, member);
}

void RunningRace::send_result(Instant now, Member& member) {
  room_.members.send_welcome(now, member);
  broadcast_.send_result(now, member, *result_);
}

void RunningRace::receive(Instant now, Member& member, const wire::Inputs& inputs) {
  if (result_ || waits_until_) return;
  std::uint32_t& have_tick = member.progress.have_tick;
  have_tick = std::clamp(inputs.have_tick, have_tick, session_.race().tick());
  if (member.seat) session_.offer(now, *member.seat, inputs);
}

void RunningRace::receive(Instant now, Member& member, const wire::Resync& resync) {
  if (waits_until_ || now < member.progress.resynced_at + kResyncInterval || member.is_backlogged()) return;
  member.progress.resynced_at = now;
  if (resync.state.empty()) {
    member.progress.have_tick = std::min(resync.have_tick, session_.race().tick());
    broadcast_.send_catch_up(now, member);
    return;
  }
  const bool answer_is_on_its_way = std::exchange(member.progress.desync_tick, resync.have_tick) == resync.have_tick;
  if (answer_is_on_its_way) return;
  std::string difference = "not examined, since another desync just was";
  if (now >= diagnosed_at_ + kDiagnosisInterval) {
    diagnosed_at_ = now;
    difference = session_.history().diagnose(*room_.assets.course, resync.have_tick, resync.state);
  }
  if (member.seat) ++room_.roster[*member.seat].desyncs;
  room_.log.hooks->count(Incident::desync, 1);
  room_.log.note(Severity::warning, "desync of \"{}\" at tick {}: {}; resynchronising it", member.name,
                 resync.have_tick, difference);
  broadcast_.send_sync(now, member, difference);
}

Instant RunningRace::next_wakeup() const {
  if (waits_until_) return awaited_seats() == 0 ? kAtOnce : *waits_until_;
  return std::min(seal_at(), send_again_at_);
}

void RunningRace::advance(Instant now) {
  if (waits_until_) {
    if (now >= next_wakeup()) stop_waiting(now);
    return;
  }
  if (room_.settings.pace == wire::Pace::turbo && hooks_->is_backlogged()) held_until_ = now + kBacklogWait;
  session_.run_think_clocks(now);
  if (now >= seal_at()) seal(now);
  if (now >= review_at_ || session_.race().finished()) review(now);
  if (session_.race().finished()) {
    finish(now);
  } else if (now >= send_again_at_) {
    send_again_at_ = now + kSendAgainInterval;
    for (Member* member : room_.members.all()) {
      if (member->progress.ready) broadcast_.send_again(now, *member);
    }
  }
}

void RunningRace::seal(Instant now) {
  const std::span<Member* const> members = room_.members.all();
  session_.prefetch_for_seal();
  for (const Member* member : members) member->prefetch_hot_part();
  for (const Member* member : members) member->peer->prefetch_for_send();
  hooks_->tick_begins(session_.schedule().due(session_.race().tick() + 1));
  if (const Duration lost = session_.seal(now); lost > 0s) {
    room_.log.hooks->count(Incident::slip, 1);
    room_.log.note(Severity::warning,
                   "the server fell {:.2f} s behind at tick {}; the race goes on without catching up", in_seconds(lost),
                   session_.race().tick());
  }
  send_again_at_ = now + kSendAgainInterval;
  for (Member* member : members) {
    if (member->progress.ready) broadcast_.send_tick(now, *member);
  }
  hooks_->tick_ends(session_.history().frames().back(), session_.race());
  if (session_.race().tick() == session_.paused_until_tick()) room_.members.note_change(now);
}

void RunningRace::review(Instant now) {
  review_at_ = now + LagMonitor::kReviewInterval;
  for (int seat = 0; seat < room_.roster.size(); ++seat) {
    lag_monitor_.review(now, seat, seat_status(now, seat), session_.race().is_racing(seat), room_.log);
  }
}

void RunningRace::finish(Instant now) {
  RaceResult& result = result_.emplace(session_.result(now));
  result.hosted = room_.kind == RoomKind::hosted;
  result.resumed = saved_.resumed;
  hooks_->finish(result);
}

RoomPhase RunningRace::phase() const {
  if (session_.race().finished()) return RoomPhase::finished;
  if (session_.paused() || waits_until_) return RoomPhase::paused;
  return session_.race().world().race.phase == Phase::countdown ? RoomPhase::countdown : RoomPhase::racing;
}

wire::Stage RunningRace::stage() const {
  if (result_) return wire::Stage::result;
  return is_resuming() ? wire::Stage::resuming : wire::Stage::race;
}

// What a racer pressed before a crash is not known.
bool RunningRace::sat_idle(int seat) const { return saved_.resumed == 0 && !session_.has_pressed_anything(seat); }

UnfinishedRace RunningRace::saved() const {
  UnfinishedRace saved = saved_;
  saved.is_paused = session_.is_paused_by_admin();
  return saved;
}

SeatStatus RunningRace::seat_status(Instant now, int seat) const {
  SeatStatus status = status_of(room_.roster[seat]);
  status.stats = session_.stats(now, seat);
  status.thinking = session_.thinking(seat);
  if (session_.race().finished() || waits_until_) status.stats.waited_for = (awaited_seats() >> seat & 1) != 0;
  return status;
}

SeatStatus status_of(const Seat& seat) {
  const bool connected = seat.owner != nullptr;
  return {seat.name,
          connected,
          connected ? seat.owner->peer->quality() : link::Quality{},
          {seat.bot ? DrivenBy::bot : DrivenBy::owner},
          seat.desyncs,
          connected ? std::optional{seat.owner->feed} : std::nullopt};
}

}  // namespace driftlock::server
