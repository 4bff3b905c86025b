// One race as a room's load clients see it. They share one replica, so a room costs the generator one step a tick.
#pragma once

#include <array>
#include <optional>

#include "client/core/replica.hpp"
#include "client/core/snapshot_view.hpp"
#include "client/load/tally.hpp"
#include "client/load/timetable.hpp"

namespace driftlock::load {

// Whatever the server sends that cannot be true throws BadInput.
class SquadRace {
 public:
  // `lead` is how long before a tick's state is due its input is to be sent.
  SquadRace(Instant now, const client::Course& course, const wire::Welcome& room, const wire::Sync& sync,
            Duration lead);

  // Each of these takes one client's message, and moves that client's `have_tick` on.
  void take(const wire::Sync& sync, std::uint32_t& have_tick);
  void take(Instant at, const wire::Frames& frames, std::uint32_t& have_tick, Tally& tally);
  void take(Instant at, const wire::Snapshot& part, std::uint32_t& have_tick, Tally& tally);
  void take(const wire::Timing& timing) { timetable_.note_slip(1us * timing.slip_us); }

  // Plans every input that is due, and returns the newest tick that may be sent.
  std::uint32_t plan(Instant now, Duration allowed_lateness, Tally& tally);
  [[nodiscard]] Instant next_plan_at() const;

  // Counts the states that are overdue, as if they came now, so that a stall at the very end is not lost.
  void count_overdue(Instant now, std::uint32_t have_tick, Tally& tally) const;

  [[nodiscard]] std::uint32_t number() const { return number_; }
  [[nodiscard]] bool turbo() const { return turbo_; }

  // False until the first whole snapshot.
  [[nodiscard]] bool has_view() const { return replica_ || snapshots_->whole_tick(); }
  [[nodiscard]] const RaceView& view() const { return replica_ ? replica_->view() : snapshots_->view(); }

 private:
  void arrive(Instant at, std::uint32_t tick, Tally& tally);
  void count_latency(Instant at, std::uint32_t tick, Tally& tally) const;

  std::uint32_t number_;
  bool turbo_;
  Duration lead_;
  std::optional<client::Replica> replica_;  // one of these two, by the feed
  std::optional<client::SnapshotView> snapshots_;
  std::array<std::uint32_t, wire::kMaxFrames> hashes_{};  // the replica's, by tick
  Timetable timetable_;
  std::uint32_t newest_tick_;
  std::uint32_t turbo_sent_tick_ = 0;
  Instant turbo_sent_at_;
};

}  // namespace driftlock::load
