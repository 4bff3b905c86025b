// One thread's rooms and the clients in them. It deals in whole messages, so any transport can stand in front of it.
#pragma once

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

  // A transport calls this before it destroys a peer.
  void disconnect(Instant now, Peer& peer);

  void advance(Instant now);
  [[nodiscard]] Instant next_wakeup() const { return alarms_.next(); }

  // Ends every race, tells every client why, and refuses those who come later.
  void stop(Instant now, const std::string& reason);

  [[nodiscard]] std::vector<RoomStatus> status(Instant now) const;

 private:
  struct OpenRoom {
    Room room;
    Lease lease;  // none for the main room, which never closes
    Alarms<OpenRoom>::Alarm alarm;

    OpenRoom(Instant now, const std::string& name, Lease held, Host& host)
        : room(now, name, host.settings_, host.services_), lease(std::move(held)), alarm(host.alarms_, *this) {}

    [[nodiscard]] Instant closes_at() const { return lease ? room.deserted_at() : kNever; }
    void rearm() { alarm.ring_by(std::min(room.next_wakeup(), closes_at())); }
  };

  struct Guest {
    Member member;
    std::string room_name;
    OpenRoom* room;  // valid until its peer is closed, after which only `disconnect` is called for it
  };

  std::optional<std::string> admit(Instant now, Peer& peer, const wire::Join& join);
  [[nodiscard]] std::optional<std::string> fault_in(const wire::Join& join) const;
  OpenRoom& open(Instant now, const std::string& name, Lease lease);

  RoomSettings settings_;
  Services services_;
  ThreadPlace place_;
  wire::Decoder decoder_;
  Alarms<OpenRoom> alarms_;
  std::map<std::string, OpenRoom> rooms_;
  std::unordered_map<const Peer*, Guest> guests_;
  std::vector<OpenRoom*> due_;
  std::optional<std::string> stop_reason_;
};

}  // namespace driftlock::server
