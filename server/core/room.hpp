// A room: its members, and its round from lobby to race to result and back. It lives on one thread.
#pragma once

#include <memory>
#include <vector>

#include "server/core/broadcast.hpp"
#include "server/core/quotas.hpp"
#include "server/core/roster.hpp"
#include "server/core/steward.hpp"

namespace driftlock::server {

// What all the rooms of a thread use.
struct Services {
  Quotas& quotas;
  Observer& observer;
  link::Entropy& entropy;
};

// Why not, or nothing if it is done.
using Refusal = std::optional<std::string>;

Refusal password_fault(const RoomSettings& settings, const Peer& peer, const wire::Join& join);

class Room {
 public:
  static constexpr Duration kIntermission = 3s;

  // A race that has had no member for this long is given up.
  static constexpr Duration kDesertionTime = 5min;

  Room(Instant now, const std::string& name, RoomSettings settings, const Services& services);

  // The member must stay where it is until it departs.
  Refusal admit(Instant now, Member& member, const wire::Join& join);
  void receive(Instant now, Member& member, const wire::ClientMessage& message);
  void depart(Instant now, Member& member);

  // An admin's orders, in room_orders.cpp.
  Refusal call_start(Instant now);
  Refusal pause(bool paused);
  Refusal restart(Instant now);
  Refusal add_bot(Instant now);
  Refusal kick(Instant now, const std::string& name, const std::string& reason);
  void expel(Instant now, Member& member, const std::string& reason);
  [[nodiscard]] const Member* member_named(const std::string& name) const;

  void advance(Instant now);
  [[nodiscard]] Instant next_wakeup() const;

  // From when nobody would miss it.
  [[nodiscard]] Instant deserted_at() const;

  [[nodiscard]] const std::string& name() const { return log_.room; }
  [[nodiscard]] wire::Pace pace() const { return settings_.pace; }
  [[nodiscard]] std::span<Member* const> members() const { return members_; }
  [[nodiscard]] bool is_racing() const { return running_ && !running_->result; }
  [[nodiscard]] RoomStatus status(Instant now) const;

 private:
  // From the start of the countdown until the room is a lobby again.
  struct Running {
    Running(Instant now, const Heat::Setup& setup, const RoomSettings& settings, std::uint32_t race_number)
        : heat(now, setup, settings), broadcast(heat, race_number, settings.pace) {}

    Heat heat;
    Broadcast broadcast;
    Steward steward;
    std::unique_ptr<RaceObserver> observer;
    Instant held_until = kAtOnce;  // by the observer
    Instant review_at = kAtOnce;
    Instant send_again_at = kAtOnce;
    Instant diagnosed_at = kAtOnce;
    std::optional<RaceResult> result;
    Instant lobby_at = kNever;
  };

  // room_members.cpp
  Refusal find_place(Instant now, Member& member, const wire::Join& join);
  void take_back_seat(Instant now, Member& member, int seat);
  void brief(Instant now, Member& member);
  void note_roster_change(Instant now);
  void send_welcome(Member& member);
  void send_stale_welcomes(Instant now);
  void handle(Instant now, Member& member, const wire::Join& join);
  void handle(Instant now, Member& member, const wire::WantTrack& want);
  void handle(Instant now, Member& member, const wire::Ready& ready);
  void handle(Instant now, Member& member, const wire::Inputs& inputs);
  void handle(Instant now, Member& member, const wire::Resync& resync);
  void handle(Instant now, Member& member, const wire::Leave& leave);
  void answer_desync(Instant now, Member& member, const wire::Resync& resync);

  // room_orders.cpp
  void forfeit(Instant now, int seat);

  // room.cpp
  [[nodiscard]] const std::shared_ptr<const Venue>& venue() const;
  [[nodiscard]] RoomPhase phase() const;
  [[nodiscard]] Instant start_at() const;
  [[nodiscard]] int spectators() const;
  [[nodiscard]] Instant seal_at() const { return std::max(running_->heat.seal_at(), running_->held_until); }
  void start(Instant now);
  void run(Instant now);
  void seal(Instant now);
  void review(Instant now);
  void finish(Instant now);
  void return_to_lobby(Instant now);
  void open_lobby(Instant now, Roster::Keep keep);

  RoomSettings settings_;
  Services services_;
  RoomLog log_;
  wire::Encoder encoder_;
  std::vector<Member*> members_;
  Roster roster_;
  std::uint32_t race_number_ = 1;
  std::size_t rotation_turn_ = 0;
  bool start_is_called_ = false;
  Instant first_joined_at_;
  Instant last_departed_at_;
  Instant welcome_at_ = kNever;
  std::unique_ptr<Running> running_;
};

}  // namespace driftlock::server
