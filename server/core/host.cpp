#include "server/core/host.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/wire/names.hpp"

namespace driftlock::server {
namespace {

// Their datagrams are then sent while their connections are still in the cache.
constexpr std::size_t kRoomsAtOnce = 8;

constexpr const char* kDrainReason = "the server is draining, and starts no more races";

}  // namespace

Instant Host::OpenRoom::closes_at() const {
  if (lifetime == Lifetime::until_closed) return kNever;
  return lifetime == Lifetime::until_the_race_ends && !room.is_racing() ? kAtOnce : room.deserted_at();
}

Host::Host(Instant now, RoomSettings settings, const Services& services, ThreadPlace place)
    : settings_(std::move(settings)), services_(services), place_(place) {
  if (owns(kMainRoom)) open(now, kMainRoom, settings_, nullptr, Lifetime::until_closed);
}

bool Host::receive(Instant now, Peer& peer, ByteView bytes) {
  const std::optional<wire::ClientMessage> message = decoder_.from_client(bytes);
  if (!message) return false;
  if (auto* guest = static_cast<Guest*>(peer.member)) {
    guest->room->room.receive(now, *guest, *message);
    guest->room->rearm();
    return true;
  }
  const auto* join = std::get_if<wire::Join>(&*message);
  if (join == nullptr) return false;
  if (const Refusal refusal = admit(now, peer, *join)) {
    services_.observer.count(Incident::refused_join, 1);
    services_.observer.note(Severity::info, fmt::format("refused {}: {}", peer.address().text(), *refusal));
    bid_goodbye(now, peer, wire::Parting::refused, *refusal);
  }
  return true;
}

void Host::prepare_to_receive(const Peer& peer) {
  if (const auto* guest = static_cast<const Guest*>(peer.member)) prefetch(*guest);
}

Refusal Host::admit(Instant now, Peer& peer, const wire::Join& join) {
  if (Refusal fault = fault_in(join, peer.address().ip)) return fault;
  if (!rooms_.contains(join.room)) {
    if (Refusal refusal = open_for(now, peer, join)) return refusal;
  }
  OpenRoom& chosen = rooms_.at(join.room);
  Guest& guest = guests_[&peer] = {{.peer = &peer}, &chosen, join.room};
  Refusal refusal = chosen.room.admit(now, guest, join);
  peer.member = refusal ? nullptr : &guest;
  if (refusal) guests_.erase(&peer);
  chosen.rearm();
  return refusal;
}

Refusal Host::fault_in(const wire::Join& join, const link::Ip& ip) const {
  if (stop_reason_) return stop_reason_;
  if (const auto fault = wire::name_fault(join.name)) return "the name " + *fault;
  if (const auto fault = wire::name_fault(join.room)) return "the room's name " + *fault;
  if (!owns(join.room)) return "the connection's route is not the room's";
  if (services_.quotas.bans().bar(join.name, ip)) return "you are banned";
  return std::nullopt;
}

bool Host::owns(std::string_view room) const { return place_.owns(wire::route_to(room)); }

Refusal Host::open_for(Instant now, const Peer& peer, const wire::Join& join) {
  if (draining_) return kDrainReason;
  if (Refusal fault = password_fault(settings_, peer, join)) return fault;
  if (join.room == kMainRoom) return open_room(now, kMainRoom, settings_);  // an admin closed it
  Grant grant = services_.quotas.open_room(peer.address().ip);
  if (!grant.lease) return grant.refusal;
  open(now, join.room, settings_, std::move(grant.lease), Lifetime::until_deserted);
  return std::nullopt;
}

Refusal Host::open_room(Instant now, const std::string& name, RoomSettings settings) {
  if (stop_reason_) return stop_reason_;
  if (draining_) return kDrainReason;
  if (rooms_.contains(name)) return fmt::format("the room \"{}\" is open already", name);
  Grant grant = name == kMainRoom ? Grant{} : services_.quotas.open_room_for_admin();
  if (!grant.refusal.empty()) return grant.refusal;
  open(now, name, std::move(settings), std::move(grant.lease), Lifetime::until_closed);
  return std::nullopt;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): they are moved, through try_emplace
void Host::open(Instant now, const std::string& name, RoomSettings settings, Lease lease, Lifetime lifetime) {
  services_.observer.note(Severity::debug, fmt::format("room \"{}\" opens on thread {}", name, place_.index));
  if (settings.pace == wire::Pace::turbo) ++turbo_rooms_;
  rooms_.try_emplace(name, now, name, std::move(settings), std::move(lease), lifetime, *this).first->second.rearm();
}

bool Host::close_room(Instant now, const std::string& name) {
  const auto found = rooms_.find(name);
  if (found == rooms_.end()) return false;
  close(now, found->second.room, "an admin closed the room");
  return true;
}

void Host::close(Instant now, const Room& room, const std::string& reason) {
  services_.observer.note(Severity::debug, fmt::format("room \"{}\" closes", room.name()));
  for (const Member* member : room.members()) bid_goodbye(now, *member->peer, wire::Parting::server_stopped, reason);
  if (room.pace() == wire::Pace::turbo) --turbo_rooms_;
  rooms_.erase(rooms_.find(room.name()));
}

void Host::order(const std::string& name, const std::function<void(Room&)>& give) {
  const auto found = rooms_.find(name);
  if (found == rooms_.end()) return;
  give(found->second.room);
  found->second.rearm();
}

void Host::enforce(Instant now, const Ban& ban, const std::string& reason) {
  for (auto& [name, open_room] : rooms_) {
    const std::span<Member* const> members = open_room.room.members();
    for (Member* member : std::vector(members.begin(), members.end())) {
      if (ban.bars(member->name, member->peer->address().ip)) open_room.room.expel(now, *member, reason);
    }
    open_room.rearm();
  }
}

void Host::disconnect(Instant now, Peer& peer) {
  const auto guest = guests_.find(&peer);
  if (guest == guests_.end()) return;
  if (const auto found = rooms_.find(guest->second.room_name); found != rooms_.end()) {
    found->second.room.depart(now, guest->second);
    found->second.rearm();
  }
  peer.member = nullptr;
  guests_.erase(guest);
}

// The due rooms are gathered first, so that one which is due again at once waits for the next call.
void Host::advance(Instant now) {
  due_.clear();
  while (due_.size() < kRoomsAtOnce && alarms_.ringing(now) != nullptr) {
    OpenRoom* due = alarms_.ringing(now);
    due->alarm.silence();
    due_.push_back(due);
  }
  for (OpenRoom* due : due_) {
    if (now >= due->closes_at()) {
      close(now, due->room, kDrainReason);  // only a drain closes one that has members
      continue;
    }
    due->room.advance(now);
    due->rearm();
  }
}

void Host::stop(Instant now, const std::string& reason) {
  stop_reason_ = reason;
  while (!rooms_.empty()) close(now, rooms_.begin()->second.room, reason);
  for (const auto& [peer, guest] : guests_) guest.peer->member = nullptr;
  guests_.clear();
}

void Host::drain() {
  draining_ = true;
  for (auto& [name, open_room] : rooms_) {
    open_room.lifetime = Lifetime::until_the_race_ends;
    open_room.rearm();
  }
}

std::vector<RoomStatus> Host::status(Instant now) const {
  std::vector<RoomStatus> all;
  all.reserve(rooms_.size());
  for (const auto& [name, open_room] : rooms_) all.push_back(open_room.room.status(now));
  return all;
}

}  // namespace driftlock::server
