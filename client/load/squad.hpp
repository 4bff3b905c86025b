// The load clients of one room. Each has its own connection and its own bot. It owns no socket or clock.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "client/core/bot_player.hpp"
#include "client/core/input_stream.hpp"
#include "client/core/track_cache.hpp"
#include "client/load/line.hpp"
#include "client/load/squad_race.hpp"
#include "shared/wire/codec.hpp"

namespace driftlock::load {

// What all the squads of a generator share.
struct Depot {
  link::Entropy entropy;
  client::TrackCache tracks{};
  client::PlanCache plans{};
  wire::Encoder encoder{};
  wire::Decoder decoder{};
  Tally tally{};
};

struct SquadSetup {
  wire::Join join;  // each client adds its own name and token
  std::optional<link::Key> server_key;
  int size = 8;
  Duration input_delay = 30ms;  // how long before its frame is sealed an input is meant to reach the server
  Transport transport = Transport::udp;
  link::Address server{};
};

// A refusal, a lost connection or an unusable message throws std::runtime_error: the measurement is void.
class Squad {
 public:
  Squad(const SquadSetup& setup, Depot& depot);

  // A visit: `receive` all that has come, each with the time that it came, then `advance`, then `next_datagram`.
  void prepare_for_visit() const;
  void receive(Instant at, int client, ByteView datagram);
  void advance(Instant now);
  bool next_datagram(Instant now, int client, link::Datagram& out);
  [[nodiscard]] Instant next_visit_at() const;

  void note_stream_round_trip(Duration round_trip) { stream_round_trip_ = round_trip; }

  // Whether a visit should also follow as soon as anything comes, as in a download or in turbo.
  [[nodiscard]] bool is_eager() const { return download_ || (race_ && race_->turbo()); }

  // Every client is in a race, and its countdown is over.
  [[nodiscard]] bool is_racing() const;

  void count_overdue(Instant now);
  void leave(Instant now);
  [[nodiscard]] bool has_left() const;

 private:
  // What a race seldom reads, kept out of the way of what it reads on every tick.
  struct Papers {
    wire::Join join;
    wire::Welcome room;
  };

  struct Member {
    std::unique_ptr<Line> line;
    std::unique_ptr<Papers> papers = std::make_unique<Papers>();
    std::optional<std::uint32_t> asked_to_prepare;  // for this race
    std::optional<client::InputStream> inputs;      // while in a race
    std::optional<Bot> bot;
    std::uint32_t have_tick = 0;
    std::uint32_t decided_tick = 0;
    std::uint32_t filled_inputs = 0;
    Input last_input;
    Instant sent_at = kAtOnce;
    bool has_gap = false;
  };

  void deliver(Instant at, Member& member, const wire::ServerMessage& message);
  void answer(Member& member, const wire::Challenge& challenge);
  void begin(Instant at, Member& member, const wire::Sync& sync);
  void follow(Instant at, Member& member, const wire::ServerMessage& message);
  void prepare();
  void think(Member& member, std::uint32_t for_tick);
  void drive(Instant now, Member& member, std::uint32_t up_to_tick);

  Depot* depot_;
  Duration input_delay_;
  Duration stream_round_trip_{};
  std::deque<Member> members_;
  std::optional<wire::Course> announced_;
  client::TrackCache::Claim download_;
  client::Course course_;
  std::unique_ptr<SquadRace> race_;
  Instant visited_at_ = kAtOnce;
};

}  // namespace driftlock::load
