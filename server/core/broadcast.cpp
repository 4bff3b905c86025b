#include "server/core/broadcast.hpp"

#include <atomic>

#include "shared/sim/state.hpp"

namespace driftlock::server {
namespace {

std::atomic<std::uint64_t> broadcasts_made = 0;

}  // namespace

struct Broadcast::Encoded {
  std::pair<std::uint64_t, std::uint32_t> made_for;  // the broadcast's serial, and the tick
  std::vector<Bytes> parts;
};

// A thread's rooms take turns, so they share one of these, and it stays in the cache.
struct Broadcast::Workspace {
  wire::Encoder encoder;
  std::array<std::array<Encoded, 2>, wire::kMaxFrames + 1> frames;  // by how many they are; plain, then dense
  std::array<Encoded, kTicksPerSecond + 1> snapshots;               // by interval
};

Broadcast::Workspace& Broadcast::workspace() {
  thread_local const auto of_this_thread = std::make_unique<Workspace>();
  return *of_this_thread;
}

// False if it already holds this tick's message.
bool Broadcast::take_over(Encoded& encoded) const {
  const std::pair now{serial_, race_->tick()};
  return std::exchange(encoded.made_for, now) != now;
}

Broadcast::Broadcast(RaceSession& session, const TrackProfile& track_profile, std::uint32_t race_number,
                     wire::Pace pace)
    : session_(&session),
      race_(&session.race()),
      track_profile_(&track_profile),
      race_number_(race_number),
      turbo_(pace == wire::Pace::turbo),
      most_frames_(wire::frames_that_fit(link::kMaxLossyMessageBytes, race_->world().race.racer_count)),
      serial_(++broadcasts_made) {}

void Broadcast::send_tick(Instant now, Member& member) {
  const std::uint32_t interval = member.feed_interval_ticks();
  // Turbo runs as fast as its racers; a spectator still gets no more than it would at 50 Hz.
  const bool is_due =
      turbo_ && !member.seat ? now >= member.progress.fed_at + kTick * interval : race_->tick() % interval == 0;
  if (is_due) send_feed(now, member);
  if (member.seat && race_->tick() % kTimingIntervalTicks == 0) send_timing(member, *member.seat);
}

void Broadcast::send_again(Instant now, Member& member) {
  const bool acknowledges = member.seat || member.feed == wire::Feed::inputs;
  if (acknowledges && member.progress.have_tick < race_->tick() && member.peer->may_have_lost()) send_feed(now, member);
}

void Broadcast::send_feed(Instant now, Member& member) {
  if (now > member.peer->quality().heard_at + kQuietTime) return;
  member.progress.fed_at = now;
  if (member.observes()) member.peer->send(encode_observation(member));
  const Encoded& encoded =
      member.feed == wire::Feed::inputs ? frames_for(now, member) : snapshot_over(member.snapshot_interval_ticks);
  for (const Bytes& part : encoded.parts) member.peer->send(part);
}

void Broadcast::send_timing(Member& member, int seat) {
  std::optional<wire::Timing> timing = session_->take_timing(seat);
  if (!timing) return;
  timing->race = race_number_;
  member.peer->send(workspace().encoder.encode(*timing));
}

void Broadcast::send_sync(Instant now, Member& member, const std::string& difference) {
  const RaceState& state = race_->world().race;
  const Bytes exact = member.feed == wire::Feed::inputs ? save_state(race_->world()) : Bytes{};
  const std::int32_t next_seal_us = wire_microseconds(session_->schedule().due(state.tick + 1) - now);
  member.peer->send_reliably(share(
      workspace().encoder.encode(wire::Sync{race_number_, state.tick, race_->setup().start.seed, state.go_tick,
                                            state.racer_count, state.prop_count, next_seal_us, exact, difference})));
  member.progress.have_tick = state.tick;
  send_observation_reliably(member);
  if (member.feed == wire::Feed::snapshots) send_snapshot_reliably(member);
}

void Broadcast::send_catch_up(Instant now, Member& member) {
  const std::size_t missing = race_->tick() - member.progress.have_tick;
  send_observation_reliably(member);
  if (member.feed == wire::Feed::snapshots) {
    send_snapshot_reliably(member);
  } else if (missing > session_->history().frames().size()) {
    send_sync(now, member);
  } else if (missing > 0) {
    member.peer->send_reliably(share(encode_latest_frames(missing, member.takes_dense_frames)));
  }
}

// The last tick goes ahead of the result on the same ordered channel, so whoever has the one has the other.
void Broadcast::send_result(Instant now, Member& member, const RaceResult& result) {
  send_catch_up(now, member);
  member.peer->send_reliably(share(workspace().encoder.encode(wire::Result{race_number_, result})));
}

void Broadcast::send_snapshot_reliably(Member& member) {
  for (const Bytes& part : snapshot_over(member.snapshot_interval_ticks).parts) member.peer->send_reliably(share(part));
}

void Broadcast::send_observation_reliably(Member& member) {
  if (member.observes()) member.peer->send_reliably(share(encode_observation(member)));
}

ByteView Broadcast::encode_observation(const Member& member) {
  const int seat = *member.seat;
  const Layout& layout = member.observer->layout();
  std::array<float, kMaxRowFloats> space{};
  const std::span row = std::span{space}.first(layout.floats());
  member.observer->observe({race_->world(), race_->respawns(), *race_->course().track, *track_profile_}, seat, row);
  const EventSet events = session_->history().recent_events(seat, member.feed_interval_ticks());
  return workspace().encoder.encode(wire::Observation{
      race_number_, {race_->tick(), race_->world().seats[seat].progress.status, events, layout, row}});
}

// Past what one datagram holds it is the newest that go, so the client sees the gap and asks for a catch-up.
const Broadcast::Encoded& Broadcast::frames_for(Instant now, const Member& member) {
  const bool is_dense = member.takes_dense_frames;
  const Instant asked_at = member.progress.resynced_at;
  std::size_t count = std::min<std::size_t>(race_->tick() - member.progress.have_tick, most_frames_);
  if (is_dense && (asked_at == kAtOnce || now > asked_at + kWaryTime)) count = std::min(count, kDenseRepeats);
  Encoded& encoded = workspace().frames[count][is_dense ? 1 : 0];
  if (count == 0 || !take_over(encoded)) return encoded;
  const ByteView bytes = encode_latest_frames(count, is_dense);
  encoded.parts.resize(1);
  encoded.parts[0].assign(bytes.begin(), bytes.end());
  return encoded;
}

ByteView Broadcast::encode_latest_frames(std::size_t count, bool is_dense) {
  const auto first_tick = static_cast<std::uint32_t>(race_->tick() - count + 1);
  return workspace().encoder.encode(wire::Frames{race_number_, first_tick, race_->world().race.racer_count,
                                                 session_->history().frames().last(count), is_dense});
}

const Broadcast::Encoded& Broadcast::snapshot_over(std::uint32_t interval_ticks) {
  Encoded& encoded = workspace().snapshots[interval_ticks];
  if (!take_over(encoded)) return encoded;
  const RaceView& view = session_->view();
  encoded.parts.resize((view.racer_count + wire::kRacersPerSnapshot - 1) / wire::kRacersPerSnapshot);

  std::size_t first_seat = 0;
  for (Bytes& part : encoded.parts) {
    std::array<RacerView, wire::kRacersPerSnapshot> racers;
    const std::size_t count = std::min(racers.size(), view.racer_count - first_seat);
    for (std::size_t index = 0; index < count; ++index) {
      racers[index] = view.racers[first_seat + index];
      racers[index].events = session_->history().recent_events(first_seat + index, interval_ticks);
    }
    const ByteView bytes = workspace().encoder.encode(wire::Snapshot{
        race_number_, view.tick, view.race_tick, view.phase, view.paused, first_seat, std::span{racers}.first(count),
        std::span{view.prop_eyes}.first(first_seat == 0 ? view.prop_count : 0)});
    part.assign(bytes.begin(), bytes.end());
    first_seat += count;
  }
  return encoded;
}

}  // namespace driftlock::server
