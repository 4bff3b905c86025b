// What an admin may tell a room to do.
#include "server/core/room.hpp"

namespace driftlock::server {

Refusal Room::call_start(Instant now) {
  if (is_racing()) return "the race has started";
  if (running_) return_to_lobby(now);
  if (roster_.size() == 0 && !settings_.fill_bots) return "nobody has a seat";
  start_is_called_ = true;
  return std::nullopt;
}

Refusal Room::pause(bool paused) {
  if (!is_racing()) return "no race is under way";
  if (running_->heat.paused() != paused) log_.note(Severity::info, "the race {}", paused ? "is paused" : "goes on");
  running_->heat.pause(paused);
  return std::nullopt;
}

Refusal Room::restart(Instant now) {
  if (!running_) return "no race is under way";
  log_.note(Severity::info, "race {} is to be run again", race_number_);
  open_lobby(now, Roster::Keep::everyone);
  return call_start(now);
}

Refusal Room::add_bot(Instant now) {
  if (is_racing()) return "the race has started";
  if (running_) return_to_lobby(now);
  if (roster_.size() >= settings_.racers) return fmt::format("the room is full ({} racers)", settings_.racers);
  ++settings_.bots;
  roster_.add_bots(1);
  note_roster_change(now);
  return std::nullopt;
}

const Member* Room::member_named(const std::string& name) const {
  if (const std::optional<int> seat = roster_.find(name)) return roster_.seats()[*seat].owner;
  const auto found = std::ranges::find(members_, name, &Member::name);
  return found == members_.end() ? nullptr : *found;
}

// A seat goes before a spectator of the same name, and may be a bot's or an absent owner's.
Refusal Room::kick(Instant now, const std::string& name, const std::string& reason) {
  const std::optional<int> seat = roster_.find(name);
  const auto member = std::ranges::find(members_, member_named(name));
  if (member != members_.end()) {
    expel(now, **member, reason);
  } else if (seat) {
    log_.note(Severity::info, "\"{}\" loses its seat", name);
    const Driver driver = status(now).seats[*seat].conduct.driver;
    if (driver == Driver::bot) settings_.bots = std::max(settings_.bots - 1, 0);
    forfeit(now, *seat);
  } else {
    return fmt::format("nobody in the room is named \"{}\"", name);
  }
  return std::nullopt;
}

void Room::expel(Instant now, Member& member, const std::string& reason) {
  log_.note(Severity::info, "\"{}\" is sent away: {}", member.name, reason);
  bid_goodbye(now, *member.peer, wire::Parting::dropped, reason);
  if (member.seat) forfeit(now, *member.seat);
  depart(now, member);
}

void Room::forfeit(Instant now, int seat) {
  if (running_) {
    roster_[seat].token.reset();
    running_->heat.retire(seat);
  } else {
    roster_.remove(seat);
    note_roster_change(now);
  }
}

}  // namespace driftlock::server
