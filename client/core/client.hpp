// One client, whole: datagrams and the time go in, datagrams come out, and its player is called. It owns no socket.
#pragma once

#include "client/core/following.hpp"
#include "client/core/track_cache.hpp"

namespace driftlock::client {

struct ClientOptions {
  wire::Join join{};  // without a token, one is made up for reconnecting; `sim_version` 0 stands for this build's
  std::optional<link::Key> server_key{};
  InputTiming timing{};
  bool wants_track = true;  // only the snapshot feed can do without
  Duration dial_time = 4s;
  std::uint16_t protocol_version = wire::kProtocolVersion;
};

class Client {
 public:
  // The player and the cache must outlive it.
  Client(ClientOptions options, Player& player, TrackCache& tracks, link::Entropy entropy);

  void receive(Instant now, ByteView datagram);
  void note_unreachable(Instant now) { connection_.note_unreachable(now); }

  // After anything else, and at `next_wakeup`: call `advance`, then `next_datagram` until it returns false.
  void advance(Instant now);
  bool next_datagram(Instant now, link::Datagram& out) { return connection_.next_datagram(now, out); }
  [[nodiscard]] Instant next_wakeup() const;

  // Gives the seat up for good.
  void leave(Instant now);

  // Hangs up, and leaves the seat for whoever comes with its token.
  void detach() { connection_.close(kAtOnce); }

  // It has had its result and is not staying, or it has left or failed; and it has nothing more to send.
  [[nodiscard]] bool done() const { return connection_.closed(); }
  [[nodiscard]] const std::optional<std::string>& failure() const { return connection_.failure(); }

  // The predicted pose of its own racer, while it has a seat in a race on the `inputs` feed.
  std::optional<Pose> pose(Instant now) { return following_ ? following_->pose(now) : std::nullopt; }

  // Null between races, and on the snapshot feed.
  [[nodiscard]] Replica* replica() { return following_ ? following_->replica() : nullptr; }
  [[nodiscard]] link::Quality quality() const { return connection_.quality(); }

 private:
  void join();
  void deliver(Instant now, ByteView bytes);
  void handle(Instant now, const wire::Welcome& welcome);
  void handle(Instant now, const wire::Course& course);
  void handle(Instant now, const wire::TrackFile& file);
  void handle(Instant now, const wire::Sync& sync);
  void handle(Instant now, const wire::Result& result);
  void handle(Instant now, const wire::Goodbye& goodbye);
  static void handle(Instant /*now*/, const wire::Challenge& /*for_streams*/) {}
  void handle(Instant now, const auto& of_the_feed);
  void fetch_track(Instant now);
  void become_ready(std::shared_ptr<const Track> track);
  void distrust(const std::exception& error);
  [[nodiscard]] bool is_racing() const { return following_ && following_->has_begun(); }

  ClientOptions options_;
  Player* player_;
  TrackCache* tracks_;
  Connection connection_;
  wire::Encoder encoder_;
  wire::Decoder decoder_;

  std::optional<wire::Welcome> room_;
  std::optional<wire::Course> announced_;  // until its track is here
  TrackCache::Claim download_;
  Instant fetch_at_ = kNever;
  std::unique_ptr<Following> following_;
  bool has_finished_a_race_ = false;
};

}  // namespace driftlock::client
