// One connected client's place in a room.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/core/peer.hpp"
#include "server/core/tickets.hpp"
#include "shared/base/prefetch.hpp"
#include "shared/observe/observe.hpp"
#include "shared/sim/step.hpp"
#include "shared/wire/codec.hpp"

namespace driftlock::server {

// How long a last message may take to get through.
inline constexpr Duration kFarewellTime = 3s;

struct Member {
  Peer* peer = nullptr;
  std::optional<int> seat{};
  std::uint32_t snapshot_interval_ticks = 1;
  wire::Feed feed = wire::Feed::inputs;
  bool takes_dense_frames = false;

  // For the room's current race.
  struct Progress {
    bool has_asked_for_track = false;
    bool ready = false;
    std::uint32_t have_tick = 0;
    Instant fed_at = kAtOnce;
    Instant resynced_at = kAtOnce;
    Instant briefed_at = kAtOnce;
    std::optional<std::uint32_t> desync_tick{};
  } progress{};

  std::unique_ptr<const Observer> observer{};  // if it asked for observations

  // A tick touches nothing from here on.
  std::string name{};
  bool stays = false;
  bool queues = false;
  bool is_person = false;
  bool says_ready = false;
  bool welcome_is_stale = true;
  SharedTicket ticket{};  // that it came with

  void prefetch_hot_part() const { prefetch_between(this, &name); }

  [[nodiscard]] std::uint32_t feed_interval_ticks() const {
    return feed == wire::Feed::snapshots ? snapshot_interval_ticks : 1;
  }
  [[nodiscard]] bool observes() const { return observer && seat; }

  // With its reliable messages. What can wait is then not added to them.
  [[nodiscard]] bool is_backlogged() const { return peer->backlog() >= 4; }

  void apply_join_options(const wire::Join& join, int max_snapshot_hz) {
    const int snapshot_hz = std::min<int>(join.snapshot_hz, max_snapshot_hz);
    snapshot_interval_ticks = (kTicksPerSecond + snapshot_hz - 1) / snapshot_hz;
    feed = join.sim_version == kSimVersion ? join.feed : wire::Feed::snapshots;
    observer = join.senses ? std::make_unique<const Observer>(*join.senses) : nullptr;
    takes_dense_frames = join.dense_frames;
    stays = join.stay;
    queues = join.queue;
    is_person = join.person;
  }
};

// For the messages that are not sent on every tick.
inline void send_reliably(Peer& peer, const wire::ServerMessage& message) {
  peer.send_reliably(share(wire::Encoder{}.encode(message)));
}

inline void say_goodbye(Instant now, Peer& peer, const wire::Goodbye& goodbye) {
  send_reliably(peer, goodbye);
  peer.close(now + kFarewellTime);
}

}  // namespace driftlock::server
