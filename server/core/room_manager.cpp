#include "server/core/room_manager.hpp"

#include "shared/base/prefetch.hpp"
#include "shared/wire/names.hpp"

namespace driftlock::server {
namespace {

// Their datagrams are then sent while their connections are still in the cache.
constexpr std::size_t kRoomsAtOnce = 16;

constexpr const char* kFailureReason = "the room was closed by a fault of the server's";

RoomKind kind_of(std::string_view room, bool opener_is_trusted) {
  if (room.starts_with("load-")) return RoomKind::load_test;
  return opener_is_trusted || room == kMainRoom ? RoomKind::hosted : RoomKind::guest;
}

// What is left of a room once its race has been given up and its clients sent away.
SavedRoom between_races(const Room& room) {
  SavedRoom saved = room.saved();
  saved.queue.clear();
  saved.race.reset();
  return saved;
}

}  // namespace

RoomManager::OpenRoom::OpenRoom(Instant opens_at, const std::string& name, RoomSettings settings, Origin from,
                                RoomManager& room_manager)
    : room(opens_at, name, from.kind, std::move(settings), room_manager.context_),
      origin(std::move(from)),
      stays_open(!origin.by_join || name == kMainRoom),
      timer(room.settings().pace == wire::Pace::turbo ? room_manager.turbo_timers_ : room_manager.timers_, *this) {}

void RoomManager::run(OpenRoom& open_room, const auto& act) {
  try {
    act(open_room.room);
    set_timer(open_room);
  } catch (const std::exception& error) {
    fail(open_room, error.what());
  }
}

RoomManager::RoomManager(Instant now, RoomSettings settings, const RoomContext& context, ShardIndex place,
                         std::span<const RecoveredRoom> recovered)
    : settings_(std::move(settings)), context_(context), place_(place), now_(now) {
  for (const RecoveredRoom& room : recovered) {
    if (owns(room.saved.name)) restore(now, room);
  }
  if (owns(kMainRoom) && !rooms_.contains(kMainRoom))
    open(now, kMainRoom, settings_, {RoomKind::hosted, false, nullptr});
}

// It opens even past --max-rooms: nothing that was saved is dropped for a limit.
void RoomManager::restore(Instant now, const RecoveredRoom& recovered) {
  const std::string& name = recovered.saved.name;
  const bool is_main = name == kMainRoom;
  Origin origin{RoomKind::hosted, !is_main && !recovered.saved.request,
                is_main ? nullptr : context_.quotas.open_room_for_admin().lease};
  run(open(now, name, recovered.settings, std::move(origin)), [&](Room& room) { room.restore(now, recovered); });
}

// A room of the host's keeps its name and its password, or a stranger could open it with neither.
void RoomManager::fail(OpenRoom& open_room, std::string_view cause) {
  const std::string name = open_room.room.name();
  context_.hooks.count(Incident::room_failure, 1);
  context_.hooks.note(Severity::error, fmt::format("room \"{}\" fails, and is closed: {}", name, cause));
  const RecoveredRoom before{between_races(open_room.room), open_room.room.settings()};
  const Origin origin = open_room.origin;
  const bool reopens = open_room.stays_open && !draining_;
  close(now_, open_room.room, kFailureReason, wire::GoodbyeCode::room_failed);
  if (!reopens) return;
  OpenRoom& reopened = open(now_ + kRecoveryTime, name, before.settings, origin);
  reopened.room.restore(now_, before);
  set_timer(reopened);
}

bool RoomManager::receive(Instant now, Peer& peer, ByteView bytes) {
  now_ = now;
  const Expected<wire::ClientMessage> message = decoder_.from_client(bytes);
  if (!message) return false;
  if (auto* client = static_cast<RoomMember*>(peer.member)) {
    run(*client->room, [&](Room& room) { room.receive(now, *client, *message); });
    return true;
  }
  const auto* join = std::get_if<wire::Join>(&*message);
  if (join == nullptr) return false;
  if (const JoinRefusal refused = admit(now, peer, *join)) {
    context_.hooks.count(Incident::refused_join, 1);
    context_.hooks.note(Severity::info, fmt::format("refused {}: {}", peer.address().text(), refused->reason));
    say_goodbye(now, peer, *refused);
  }
  return true;
}

void RoomManager::prefetch_member(const Peer& peer) {
  if (const auto* client = static_cast<const RoomMember*>(peer.member)) prefetch_between(client, &client->name);
}

void RoomManager::prefetch_seat(const Peer& peer) {
  const auto* client = static_cast<const RoomMember*>(peer.member);
  if (client != nullptr && client->seat) client->room->room.prefetch_seat(*client->seat);
}

JoinRefusal RoomManager::admit(Instant now, Peer& peer, wire::Join join) {
  using enum wire::GoodbyeCode;
  if (stop_reason_) return join_refusal(shutting_down, *stop_reason_);
  const SharedTicket ticket = join.token ? context_.quotas.tickets().find(*join.token) : nullptr;
  if (ticket) join.name = ticket->name;
  if (ticket && !ticket->room.empty() && join.room == kMainRoom) {
    join.room = ticket->room;
    if (!owns(join.room))
      return wire::Goodbye{wire::Parting::refused, fmt::format("the ticket is for the room \"{}\"", join.room),
                           other_room, join.room};
  }
  if (JoinRefusal refused = check_join(join)) return refused;
  if (JoinRefusal refused = check_ticket(join, ticket.get())) return refused;
  if (!owns(join.room)) return join_refusal(bad_message, "the connection's route is not the room's");
  if (context_.quotas.bans().is_banned(join.name, peer.address().ip)) return join_refusal(banned, "you are banned");
  if (!rooms_.contains(join.room)) {
    if (JoinRefusal refused = open_for(now, peer, join, ticket.get())) return refused;
  }
  OpenRoom& chosen = rooms_.at(join.room);
  RoomMember& client = clients_[&peer] = {{&chosen}, {.peer = &peer, .ticket = ticket}, join.room};
  JoinRefusal refused = join_refusal(room_failed, kFailureReason);
  run(chosen, [&](Room& room) { refused = room.admit(now, client, join); });
  peer.member = refused ? nullptr : &client;
  if (refused) clients_.erase(&peer);
  return refused;
}

bool RoomManager::owns(std::string_view room) const { return place_.owns(wire::route_to(room)); }

JoinRefusal RoomManager::open_for(Instant now, const Peer& peer, const wire::Join& join, const Ticket* ticket) {
  using enum wire::GoodbyeCode;
  if (draining_) return join_refusal(draining, kDrainReason);
  if (join.must_resume) return join_refusal(race_ended, "the race ended while you were away");
  if (join.must_exist) return join_refusal(no_such_room, "the room is not open");
  if (JoinRefusal refused = check_access(settings_, peer, join, ticket)) return refused;
  const link::Ip ip = peer.address().ip;
  Grant grant = join.room == kMainRoom ? Grant{} : context_.quotas.open_room(ip);
  if (!grant.refusal.empty()) return join_refusal(no_such_room, grant.refusal);
  open(now, join.room, settings_, {kind_of(join.room, context_.quotas.trusts(ip)), true, std::move(grant.lease)});
  return std::nullopt;
}

Refusal RoomManager::open_room(Instant now, const std::string& name, RoomSettings settings) {
  now_ = now;
  if (stop_reason_) return stop_reason_;
  if (draining_) return kDrainReason;
  if (const auto found = rooms_.find(name); found != rooms_.end()) {
    const Room& room = found->second.room;
    if (!found->second.origin.by_join || (room.kind() == RoomKind::hosted && room.is_racing()))
      return fmt::format("the room \"{}\" is open already", name);
    close(now, room, "an admin closed the room, to open one of that name", wire::GoodbyeCode::room_closed);
  }
  Grant grant = name == kMainRoom ? Grant{} : context_.quotas.open_room_for_admin();
  if (!grant.refusal.empty()) return grant.refusal;
  open(now, name, std::move(settings), {kind_of(name, true), false, std::move(grant.lease)}).room.save(now);
  return std::nullopt;
}

// NOLINTBEGIN(performance-unnecessary-value-param): they are moved, through try_emplace
RoomManager::OpenRoom& RoomManager::open(Instant opens_at, const std::string& name, RoomSettings settings,
                                         Origin origin) {
  context_.hooks.note(Severity::debug, fmt::format("room \"{}\" opens on thread {}", name, place_.index));
  if (settings.pace == wire::Pace::turbo) ++turbo_rooms_;
  OpenRoom& opened =
      rooms_.try_emplace(name, opens_at, name, std::move(settings), std::move(origin), *this).first->second;
  set_timer(opened);
  return opened;
}
// NOLINTEND(performance-unnecessary-value-param)

bool RoomManager::close_room(Instant now, const std::string& name) {
  const auto found = rooms_.find(name);
  if (found == rooms_.end()) return false;
  close(now, found->second.room, "an admin closed the room", wire::GoodbyeCode::room_closed);
  return true;
}

// Its state is written last, after the end of its replay. Only an admin's `close` ends a room that stays open.
void RoomManager::close(Instant now, const Room& room, const std::string& reason, wire::GoodbyeCode code) {
  context_.hooks.note(Severity::debug, fmt::format("room \"{}\" closes", room.name()));
  for (const Member* member : room.members())
    say_goodbye(now, *member->peer, {wire::Parting::server_stopped, reason, code});
  if (room.settings().pace == wire::Pace::turbo) --turbo_rooms_;
  const auto entry = rooms_.find(room.name());
  const bool is_kept = entry->second.stays_open && code != wire::GoodbyeCode::room_closed;
  const std::optional<RecoveredRoom> left =
      room.is_saved() ? std::optional{RecoveredRoom{between_races(room), room.settings()}} : std::nullopt;
  rooms_.erase(entry);
  if (left)
    is_kept ? context_.hooks.save_room(left->saved, left->settings) : context_.hooks.forget_room(left->saved.name);
}

void RoomManager::with_room(const std::string& name, const std::function<void(Room&)>& give) {
  if (const auto found = rooms_.find(name); found != rooms_.end()) run(found->second, give);
}

void RoomManager::expel(Instant now, const std::function<bool(const Member&)>& is_barred, const std::string& reason,
                        wire::GoodbyeCode code) {
  now_ = now;
  for (auto& [peer, client] : clients_) {
    if (!is_barred(client)) continue;
    with_room(client.room_name, [&, &barred = client](Room& room) {
      if (std::ranges::count(room.members(), &barred) > 0) room.expel(now, barred, reason, code);
    });
  }
}

// A room that an admin has opened since the requests were gathered is fresh already.
void RoomManager::reload(Instant now, const RoomSettings& servers,
                         const std::map<std::string, RoomSettings>& by_request) {
  now_ = now;
  settings_ = servers;
  for (auto& [name, open_room] : rooms_) {
    const std::optional<std::string>& request = open_room.room.settings().request;
    if (request && !by_request.contains(*request)) continue;
    open_room.room.reload(now, request ? by_request.at(*request) : servers);
    set_timer(open_room);
  }
}

std::vector<std::string> RoomManager::requests() const {
  std::vector<std::string> all;
  for (const auto& [name, open_room] : rooms_) {
    if (const auto& request = open_room.room.settings().request) all.push_back(*request);
  }
  return all;
}

void RoomManager::disconnect(Instant now, Peer& peer) {
  now_ = now;
  const auto client = clients_.find(&peer);
  if (client == clients_.end()) return;
  with_room(client->second.room_name, [&](Room& room) { room.depart(now, client->second); });
  peer.member = nullptr;
  clients_.erase(client);
}

// The due rooms are gathered first, so that one which is due again at once waits for the next call.
void RoomManager::advance(Instant now) {
  now_ = now;
  const bool keeps_time = timers_.next() <= now;
  const TimerQueue<OpenRoom>& timers = keeps_time ? timers_ : turbo_timers_;
  due_.clear();
  while (due_.size() < (keeps_time ? kRoomsAtOnce : 1) && timers.next() <= now) {
    due_.emplace_back(timers.first_due(now))->timer.cancel();
  }
  for (OpenRoom* due : due_) {
    if (now >= closes_at(*due)) {
      close(now, due->room, kDrainReason, wire::GoodbyeCode::draining);  // only a drain closes one that has members
    } else {
      run(*due, [now](Room& room) { room.advance(now); });
    }
  }
}

// Never for earlier than now, so that a room which is always due goes to the back of the queue.
void RoomManager::set_timer(OpenRoom& open_room) const {
  open_room.timer.fire_by(std::max(now_, std::min(open_room.room.next_wakeup(), closes_at(open_room))));
}

Instant RoomManager::closes_at(const OpenRoom& open_room) const {
  if (draining_ && !open_room.room.is_racing()) return kAtOnce;
  return open_room.stays_open ? kNever : open_room.room.deserted_at();
}

void RoomManager::stop(Instant now, const std::string& reason) {
  stop_reason_ = reason;
  while (!rooms_.empty()) close(now, rooms_.begin()->second.room, reason, wire::GoodbyeCode::shutting_down);
  for (const auto& [peer, client] : clients_) client.peer->member = nullptr;
  clients_.clear();
}

void RoomManager::drain() {
  draining_ = true;
  for (auto& [name, open_room] : rooms_) {
    open_room.room.drain();
    set_timer(open_room);
  }
}

std::vector<RoomStatus> RoomManager::status(Instant now) const {
  std::vector<RoomStatus> all;
  all.reserve(rooms_.size());
  for (const auto& [name, open_room] : rooms_) all.push_back(open_room.room.status(now));
  return all;
}

}  // namespace driftlock::server
