// A client's part in one race: it follows the feed, asks for what it has missed, and sends its player's inputs.
#pragma once

#include "client/core/connection.hpp"
#include "client/core/input_stream.hpp"
#include "client/core/predictor.hpp"
#include "client/core/snapshot_view.hpp"
#include "shared/wire/codec.hpp"

namespace driftlock::client {

// Whatever the server sends that cannot be true throws BadInput.
class Following {
 public:
  Following(std::uint32_t race, const Course& course, wire::Feed feed, const std::optional<Senses>& senses,
            Connection& connection, Player& player);

  // The first on each link starts the inputs; later ones only replace the state.
  void take(Instant now, const wire::Sync& sync, const wire::Welcome& room, const InputTiming& timing);
  void take(Instant now, const wire::Frames& frames);
  void take(Instant now, const wire::Snapshot& part);
  void take(Instant now, const wire::Observation& observation);
  void take(Instant now, const wire::Timing& timing);

  // The link broke: nothing more is said until the next Sync.
  void interrupt();

  void advance(Instant now);
  [[nodiscard]] Instant next_wakeup() const;

  [[nodiscard]] std::uint32_t race() const { return race_; }
  [[nodiscard]] bool has_begun() const { return begun_; }
  [[nodiscard]] Outcome outcome(const RaceResult& result) const;
  [[nodiscard]] Replica* replica() { return replica_ ? &*replica_ : nullptr; }
  std::optional<Pose> pose(Instant now);

 private:
  void restore(Replica& replica, const wire::Sync& sync);
  void step_replica(Instant now, Replica& replica);
  void show(Instant now, const RaceView& view);
  void decide(Instant now, InputStream& inputs);
  void send_inputs(Instant now);
  void ask_for_resync(Instant now, const Replica& replica);
  [[nodiscard]] Instant input_due_at() const;
  [[nodiscard]] Instant resync_at() const;

  std::uint32_t race_;
  Course course_;
  Connection* connection_;
  Player* player_;
  wire::Encoder encoder_;

  std::optional<Replica> replica_;  // one of these two, by the feed
  std::optional<SnapshotView> snapshots_;
  const RaceView* view_ = nullptr;  // null until there is a whole one
  std::uint32_t have_tick_ = 0;

  std::optional<Senses> senses_;
  std::optional<std::uint32_t> sensed_tick_;

  std::optional<InputStream> inputs_;
  std::optional<Predictor> predictor_;

  bool begun_ = false;
  bool in_sync_ = false;
  int desyncs_mended_ = 0;
  Instant send_at_ = kNever;
  Instant asked_at_ = kAtOnce;
};

}  // namespace driftlock::client
