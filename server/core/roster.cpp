#include "server/core/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace driftlock::server {

bool Roster::has_clients() const { return !std::ranges::all_of(seats_, &Seat::bot); }

std::vector<std::string> Roster::names() const {
  std::vector<std::string> names(seats_.size());
  std::ranges::transform(seats_, names.begin(), &Seat::name);
  return names;
}

std::vector<wire::Seat> Roster::as_announced() const {
  std::vector<wire::Seat> all(seats_.size());
  std::ranges::transform(seats_, all.begin(), [](const Seat& seat) { return wire::Seat{seat.name, seat.bot}; });
  return all;
}

std::optional<int> Roster::find(const wire::Token& token) const {
  const auto found = std::ranges::find_if(
      seats_, [&](const Seat& seat) { return seat.token && link::same_secret(*seat.token, token); });
  return found == seats_.end() ? std::nullopt : std::optional{static_cast<int>(found - seats_.begin())};
}

std::optional<int> Roster::find(const std::string& name) const {
  const auto found = std::ranges::find(seats_, name, &Seat::name);
  return found == seats_.end() ? std::nullopt : std::optional{static_cast<int>(found - seats_.begin())};
}

void Roster::add_bots(int count) {
  for (int number = 1; count > 0; ++number) {
    std::string name = fmt::format("cpu-{}", number);
    if (find(name)) continue;
    seats_.push_back({.name = std::move(name), .bot = true});
    --count;
  }
}

void Roster::add(Member& owner, const wire::Join& join) {
  seats_.push_back({.name = unused_name(join.name), .token = join.token, .character = join.character});
  hand_over(size() - 1, &owner);
}

Member* Roster::hand_over(int seat, Member* owner) {
  Member* former = std::exchange(seats_[seat].owner, owner);
  if (former != nullptr) former->seat.reset();
  number_owners();
  return former;
}

void Roster::remove(int seat) {
  hand_over(seat, nullptr);
  seats_.erase(seats_.begin() + seat);
  number_owners();
}

void Roster::renew(int bots, Keep keep) {
  std::vector<Seat> before = std::exchange(seats_, {});
  add_bots(bots);
  for (Seat& seat : before) {
    if (seat.owner == nullptr) continue;
    seat.owner->seat.reset();
    seat.desyncs = 0;
    if (keep == Keep::those_who_stay && !seat.owner->stays) continue;
    seat.name = unused_name(seat.name);
    seats_.push_back(std::move(seat));
  }
  number_owners();
}

std::string Roster::unused_name(const std::string& wish) const {
  std::string name = wish;
  for (int number = 2; find(name); ++number) {
    name = fmt::format("{} ({})", wish, number);
  }
  return name;
}

void Roster::number_owners() {
  for (int seat = 0; seat < size(); ++seat) {
    if (Member* owner = seats_[seat].owner) {
      owner->seat = seat;
      owner->name = seats_[seat].name;
    }
  }
}

}  // namespace driftlock::server
