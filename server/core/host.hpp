// One thread's rooms and the clients in them. It deals in whole messages, so any transport can stand in front of it.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "server/core/alarms.hpp"
#include "server/core/room.hpp"

namespace driftlock::server {

inline constexpr const char* kMainRoom = "main";

// Which of the server's threads this is. A room belongs to the one that its route names.
struct ThreadPlace {
  std::size_t index = 0;
  std::size_t count = 1;

  [[nodiscard]] std::size_t owner_of(link::Route route) const { return route % count; }
  [[nodiscard]] bool owns(link::Route route) const { return owner_of(route) == index; }
};

class Host {
 public:
  Host(Instant now, RoomSettings settings, const Services& services, ThreadPlace place);

  // False if the message is malformed.
  bool receive(Instant now, Peer& peer, ByteView bytes);

  // A hint that the peer is about to be heard.
  static void prepare_to_receive(const Peer& peer);

  // A transport calls this before it destroys a peer.
  void disconnect(Instant now, Peer& peer);

  // It may leave some rooms that are due to the next call, and `next_wakeup` then says so.
  void advance(Instant now);
  [[nodiscard]] Instant next_wakeup() const { return alarms_.next(); }

  // Ends every race, tells every client why, and refuses those who come later.
  void stop(Instant now, const std::string& reason);

  // Closes each room as soon as it has no race under way, and opens no more.
  void drain();

  // For an admin. Such a room stays open while it is empty. The name must be one that this thread owns.
  Refusal open_room(Instant now, const std::string& name, RoomSettings settings);

  // False if the room is not here.
  bool close_room(Instant now, const std::string& name);
  // Does nothing if the room is not here.
  void order(const std::string& name, const std::function<void(Room&)>& give);

  // Sends away everybody whom it bars.
  void enforce(Instant now, const Ban& ban, const std::string& reason);

  [[nodiscard]] bool owns(std::string_view room) const;
  [[nodiscard]] bool is_draining() const { return draining_; }
  [[nodiscard]] bool has_turbo_rooms() const { return turbo_rooms_ > 0; }
  [[nodiscard]] std::size_t client_count() const { return guests_.size(); }
  [[nodiscard]] bool has_rooms() const { return !rooms_.empty(); }
  [[nodiscard]] std::vector<RoomStatus> status(Instant now) const;

 private:
  enum class Lifetime : std::uint8_t { until_closed, until_deserted, until_the_race_ends };

  struct OpenRoom {
    Room room;
    Lease lease;  // none for the main room
    Lifetime lifetime;
    Alarms<OpenRoom>::Alarm alarm;

    OpenRoom(Instant now, const std::string& name, RoomSettings settings, Lease held, Lifetime lasts, Host& host)
        : room(now, name, std::move(settings), host.services_),
          lease(std::move(held)),
          lifetime(lasts),
          alarm(host.alarms_, *this) {}

    [[nodiscard]] Instant closes_at() const;
    void rearm() { alarm.ring_by(std::min(room.next_wakeup(), closes_at())); }
  };

  struct Guest : Member {
    OpenRoom* room;  // valid until its peer is closed, after which only `disconnect` is called for it
    std::string room_name;
  };

  Refusal admit(Instant now, Peer& peer, const wire::Join& join);
  [[nodiscard]] Refusal fault_in(const wire::Join& join, const link::Ip& ip) const;
  Refusal open_for(Instant now, const Peer& peer, const wire::Join& join);
  void open(Instant now, const std::string& name, RoomSettings settings, Lease lease, Lifetime lifetime);
  void close(Instant now, const Room& room, const std::string& reason);

  RoomSettings settings_;
  Services services_;
  ThreadPlace place_;
  wire::Decoder decoder_;
  Alarms<OpenRoom> alarms_;
  std::map<std::string, OpenRoom> rooms_;
  std::unordered_map<const Peer*, Guest> guests_;
  std::vector<OpenRoom*> due_;
  int turbo_rooms_ = 0;
  Refusal stop_reason_;
  bool draining_ = false;
};

}  // namespace driftlock::server
