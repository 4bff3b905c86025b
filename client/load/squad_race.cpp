#include "client/load/squad_race.hpp"

#include <algorithm>
#include <utility>

#include "shared/sim/state.hpp"

namespace driftlock::load {
namespace {

// Well inside the server's window.
constexpr std::uint32_t kMaxInputsAhead = wire::kMaxInputs - 16;

}  // namespace

SquadRace::SquadRace(Instant now, const client::Course& course, const wire::Welcome& room, const wire::Sync& sync,
                     Duration lead)
    : number_(sync.race),
      turbo_(room.pace == wire::Pace::turbo),
      lead_(lead),
      timetable_(sync.tick + 1, now + 1us * sync.next_seal_us),
      newest_tick_(sync.tick),
      turbo_sent_at_(now) {
  if (room.feed == wire::Feed::inputs) {
    replica_.emplace(course).restore(load_state(sync.state, *course.track));
  } else {
    snapshots_.emplace(course, sync);
  }
}

void SquadRace::take(const wire::Sync& sync, std::uint32_t& have_tick) {
  if (replica_ && sync.tick > replica_->tick()) replica_->restore(load_state(sync.state, *replica_->course().track));
  newest_tick_ = std::max(newest_tick_, sync.tick);
  have_tick = sync.tick;
}

void SquadRace::take(Instant at, const wire::Frames& frames, std::uint32_t& have_tick, Tally& tally) {
  if (!replica_ || frames.first_tick > have_tick + 1) return;
  const auto end = static_cast<std::uint32_t>(frames.first_tick + frames.frames.size());
  if (end > replica_->tick() + 1) replica_->take(frames);
  while (replica_->step_next()) {
    hashes_[replica_->tick() % hashes_.size()] = static_cast<std::uint32_t>(state_hash(replica_->world()));
  }
  while (have_tick + 1 < end) {
    const std::uint32_t tick = ++have_tick;
    const bool remembered = replica_->tick() - tick < hashes_.size();
    if (remembered && frames.frames[tick - frames.first_tick].hash != hashes_[tick % hashes_.size()]) ++tally.desyncs;
    arrive(at, tick, tally);
  }
}

void SquadRace::take(Instant at, const wire::Snapshot& part, std::uint32_t& have_tick, Tally& tally) {
  if (!snapshots_) return;
  snapshots_->take(part);
  if (part.first_seat + part.racers.size() < snapshots_->view().racer_count) return;
  if (part.tick > have_tick + Timetable::kMaxTicksAhead) have_tick = part.tick - 1;
  while (have_tick < part.tick) arrive(at, ++have_tick, tally);
}

void SquadRace::arrive(Instant at, std::uint32_t tick, Tally& tally) {
  ++tally.ticks;
  const bool is_first = tick > newest_tick_;
  newest_tick_ = std::max(newest_tick_, tick);
  if (turbo_) {
    if (tick == turbo_sent_tick_) tally.input_to_state.add(at - turbo_sent_at_);
    return;
  }
  if (is_first) timetable_.note_arrival(tick, at);
  for (; timetable_.next_tick() <= tick; timetable_.plan_next()) {
    ++tally.inputs_planned;
    ++tally.inputs_sent_too_late;
  }
  if (timetable_.next_tick() - tick <= Timetable::kMaxTicksAhead) count_latency(at, tick, tally);
}

void SquadRace::count_latency(Instant at, std::uint32_t tick, Tally& tally) const {
  const Duration lateness = at - timetable_.expected_at(tick);
  tally.tick_lateness.add(lateness);
  tally.input_to_state.add(lateness + lead_);
}

std::uint32_t SquadRace::plan(Instant now, Duration allowed_lateness, Tally& tally) {
  if (turbo_) {
    if (std::exchange(turbo_sent_tick_, newest_tick_ + 1) <= newest_tick_) turbo_sent_at_ = now;
    return turbo_sent_tick_;
  }
  for (; now >= next_plan_at(); timetable_.plan_next()) {
    const Duration lateness = now - next_plan_at();
    tally.own_lateness.add(lateness);
    ++tally.inputs_planned;
    if (lateness > allowed_lateness) ++tally.inputs_sent_too_late;
  }
  return std::min(timetable_.next_tick() - 1, newest_tick_ + kMaxInputsAhead);
}

Instant SquadRace::next_plan_at() const {
  if (turbo_ || timetable_.next_tick() >= newest_tick_ + Timetable::kMaxTicksAhead) return kNever;
  return timetable_.next_expected_at() - lead_;
}

void SquadRace::count_overdue(Instant now, std::uint32_t have_tick, Tally& tally) const {
  if (turbo_ || have_tick + Timetable::kMaxTicksAhead < timetable_.next_tick()) return;
  for (std::uint32_t tick = have_tick + 1; tick < timetable_.next_tick(); ++tick) {
    if (now > timetable_.expected_at(tick)) count_latency(now, tick, tally);
  }
}

}  // namespace driftlock::load
