// Who has which seat. A seat outlives its owner's connection while a race is on, and its token takes it back.
#pragma once

#include <vector>

#include "server/core/member.hpp"

namespace driftlock::server {

struct Seat {
  std::string name;
  bool bot = false;
  std::optional<wire::Token> token{};
  std::optional<Character> character{};
  Member* owner = nullptr;
  int desyncs = 0;
};

class Roster {
 public:
  enum class Keep : std::uint8_t { those_who_stay, everyone };

  [[nodiscard]] std::span<const Seat> seats() const { return seats_; }
  [[nodiscard]] int size() const { return static_cast<int>(seats_.size()); }
  [[nodiscard]] Seat& operator[](int seat) { return seats_[seat]; }
  [[nodiscard]] bool has_clients() const;
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::vector<wire::Seat> as_announced() const;
  [[nodiscard]] std::optional<int> find(const wire::Token& token) const;
  [[nodiscard]] std::optional<int> find(const std::string& name) const;

  void add_bots(int count);

  // A name that is taken gets a number after it.
  void add(Member& owner, const wire::Join& join);

  // Returns the member who had it, if any.
  Member* hand_over(int seat, Member* owner);

  // Only between races, since later seats move up.
  void remove(int seat);

  // Keeps owners who are still connected, behind `bots` of the server's.
  void renew(int bots, Keep keep);

 private:
  [[nodiscard]] std::string unused_name(const std::string& wish) const;
  void number_owners();

  std::vector<Seat> seats_;
};

}  // namespace driftlock::server
