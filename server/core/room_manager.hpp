// One thread's rooms and the clients in them. It deals in whole messages, so any transport can stand in front of it.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "server/core/room.hpp"
#include "server/core/timer_queue.hpp"

namespace driftlock::server {

// Which of the server's threads this is. A room belongs to the one that its route names.
struct ShardIndex {
  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] std::size_t owner_of(link::Route route) const { return route % count; }
  [[nodiscard]] bool owns(link::Route route) const { return owner_of(route) == index; }
};

// What a room throws ends that room alone.
class RoomManager {
 public:
  // A room that stays open while it is empty is opened anew when it fails, and starts no race for this long.
  static constexpr Duration kRecoveryTime = 5s;

  // Of the recovered rooms, it opens those that it owns.
  RoomManager(Instant now, RoomSettings settings, const RoomContext& context, ShardIndex place,
              std::span<const RecoveredRoom> recovered = {});

  // False if the message is malformed.
  bool receive(Instant now, Peer& peer, ByteView bytes);

  // Hints that the peer is about to be heard, in this order. The second is not for a peer that has been closed.
  static void prefetch_member(const Peer& peer);
  static void prefetch_seat(const Peer& peer);

  // A transport calls this before it destroys a peer.
  void disconnect(Instant now, Peer& peer);

  // Advances a few of the rooms that keep time or, if none of those is due, the turbo room whose turn it is, by one
  // tick. So a call is short, and `next_wakeup` says whether more is due.
  void advance(Instant now);
  [[nodiscard]] Instant next_wakeup() const { return std::min(timers_.next(), turbo_timers_.next()); }

  // Ends every race, tells every client why, and refuses those who come later.
  void stop(Instant now, const std::string& reason);

  // Closes each room as soon as it has no race under way, and opens no more.
  void drain();

  // For an admin. Such a room stays open while it is empty. The name must be one that this thread owns. It is taken
  // back from a room that a join opened, unless a hosted race is under way there.
  Refusal open_room(Instant now, const std::string& name, RoomSettings settings);

  // False if the room is not here.
  bool close_room(Instant now, const std::string& name);
  // Does nothing if the room is not here.
  void with_room(const std::string& name, const std::function<void(Room&)>& give);

  // Sends away everybody, in any room, of whom `is_barred` holds.
  void expel(Instant now, const std::function<bool(const Member&)>& is_barred, const std::string& reason,
             wire::GoodbyeCode code);

  // Fresh settings for the rooms that are open and those to come: the server's, and those for each admin's request.
  void reload(Instant now, const RoomSettings& servers, const std::map<std::string, RoomSettings>& by_request);
  [[nodiscard]] std::vector<std::string> requests() const;

  [[nodiscard]] bool owns(std::string_view room) const;
  [[nodiscard]] bool is_draining() const { return draining_; }
  [[nodiscard]] bool has_turbo_rooms() const { return turbo_rooms_ > 0; }
  [[nodiscard]] std::size_t client_count() const { return clients_.size(); }
  [[nodiscard]] bool has_rooms() const { return !rooms_.empty(); }
  [[nodiscard]] std::vector<RoomStatus> status(Instant now) const;

 private:
  // How a room came to be open.
  struct Origin {
    RoomKind kind;
    bool by_join;
    Lease lease;  // none for the main room
  };

  struct OpenRoom {
    Room room;
    Origin origin;
    bool stays_open;  // while it is empty
    TimerQueue<OpenRoom>::Timer timer;

    OpenRoom(Instant opens_at, const std::string& name, RoomSettings settings, Origin from, RoomManager& room_manager);
  };

  // A base, so that it lies beside the member's hot part.
  struct InRoom {
    OpenRoom* room;  // valid until its peer is closed, after which only `disconnect` is called for it
  };

  struct RoomMember : InRoom, Member {
    std::string room_name;
  };

  JoinRefusal admit(Instant now, Peer& peer, wire::Join join);
  JoinRefusal open_for(Instant now, const Peer& peer, const wire::Join& join, const Ticket* ticket);
  OpenRoom& open(Instant opens_at, const std::string& name, RoomSettings settings, Origin origin);
  void restore(Instant now, const RecoveredRoom& recovered);
  void close(Instant now, const Room& room, const std::string& reason, wire::GoodbyeCode code);
  void run(OpenRoom& open_room, const auto& act);
  void fail(OpenRoom& open_room, std::string_view cause);
  void set_timer(OpenRoom& open_room) const;
  [[nodiscard]] Instant closes_at(const OpenRoom& open_room) const;

  RoomSettings settings_;
  RoomContext context_;
  ShardIndex place_;
  Instant now_;  // as last told
  wire::Decoder decoder_;
  TimerQueue<OpenRoom> timers_;
  TimerQueue<OpenRoom> turbo_timers_;
  std::map<std::string, OpenRoom> rooms_;
  std::unordered_map<const Peer*, RoomMember> clients_;
  std::vector<OpenRoom*> due_;
  int turbo_rooms_ = 0;
  std::optional<std::string> stop_reason_;
  bool draining_ = false;
};

}  // namespace driftlock::server
