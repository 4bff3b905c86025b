#include "server/core/host.hpp"

#include "shared/wire/names.hpp"

namespace driftlock::server {

Host::Host(Instant now, RoomSettings settings, const Services& services, ThreadPlace place)
    : settings_(std::move(settings)), services_(services), place_(place) {
  if (place_.owns(wire::route_to(kMainRoom))) open(now, kMainRoom, nullptr).rearm();
}

bool Host::receive(Instant now, Peer& peer, ByteView bytes) {
  const std::optional<wire::ClientMessage> message = decoder_.from_client(bytes);
  if (!message) return false;
  if (const auto found = guests_.find(&peer); found != guests_.end()) {
    Guest& guest = found->second;
    guest.room->room.receive(now, guest.member, *message);
    guest.room->rearm();
    return true;
  }
  const auto* join = std::get_if<wire::Join>(&*message);
  if (join == nullptr) return false;
  if (const std::optional<std::string> refusal = admit(now, peer, *join)) {
    services_.observer.note(Severity::info, fmt::format("refused {}: {}", peer.address().text(), *refusal));
    bid_goodbye(now, peer, wire::Parting::refused, *refusal);
  }
  return true;
}

std::optional<std::string> Host::admit(Instant now, Peer& peer, const wire::Join& join) {
  if (std::optional<std::string> fault = fault_in(join)) return fault;
  if (!rooms_.contains(join.room)) {
    if (std::optional<std::string> fault = password_fault(settings_, peer, join)) return fault;
    Grant grant = services_.quotas.open_room(peer.address().ip);
    if (!grant.lease) return grant.refusal;
    open(now, join.room, std::move(grant.lease));
  }
  OpenRoom& chosen = rooms_.at(join.room);
  Guest& guest = guests_[&peer] = {{.peer = &peer}, join.room, &chosen};
  std::optional<std::string> refusal = chosen.room.admit(now, guest.member, join);
  if (refusal) guests_.erase(&peer);
  chosen.rearm();
  return refusal;
}

std::optional<std::string> Host::fault_in(const wire::Join& join) const {
  if (stop_reason_) return stop_reason_;
  if (const auto fault = wire::name_fault(join.name)) return "the name " + *fault;
  if (const auto fault = wire::name_fault(join.room)) return "the room's name " + *fault;
  if (!place_.owns(wire::route_to(join.room))) return "the connection's route is not the room's";
  return std::nullopt;
}

Host::OpenRoom& Host::open(Instant now, const std::string& name, Lease lease) {
  services_.observer.note(Severity::debug, fmt::format("room \"{}\" opens on thread {}", name, place_.index));
  return rooms_.try_emplace(name, now, name, std::move(lease), *this).first->second;
}

void Host::disconnect(Instant now, Peer& peer) {
  const auto guest = guests_.find(&peer);
  if (guest == guests_.end()) return;
  if (const auto found = rooms_.find(guest->second.room_name); found != rooms_.end()) {
    found->second.room.depart(now, guest->second.member);
    found->second.rearm();
  }
  guests_.erase(guest);
}

// The due rooms are gathered first, so that one which is due again at once waits for the next call.
void Host::advance(Instant now) {
  due_.clear();
  while (OpenRoom* due = alarms_.ringing(now)) {
    due->alarm.silence();
    due_.push_back(due);
  }
  for (OpenRoom* due : due_) {
    if (now >= due->closes_at()) {
      services_.observer.note(Severity::debug, fmt::format("room \"{}\" closes", due->room.name()));
      rooms_.erase(rooms_.find(due->room.name()));
      continue;
    }
    due->room.advance(now);
    due->rearm();
  }
}

void Host::stop(Instant now, const std::string& reason) {
  stop_reason_ = reason;
  for (const auto& [name, open_room] : rooms_) {
    for (const Member* member : open_room.room.members()) {
      bid_goodbye(now, *member->peer, wire::Parting::server_stopped, reason);
    }
  }
  rooms_.clear();
  guests_.clear();
}

std::vector<RoomStatus> Host::status(Instant now) const {
  std::vector<RoomStatus> all;
  all.reserve(rooms_.size());
  for (const auto& [name, open_room] : rooms_) all.push_back(open_room.room.status(now));
  return all;
}

}  // namespace driftlock::server
