#include "server/core/quotas.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace driftlock::server {
namespace {

Grant refuse(std::string reason) { return {nullptr, std::move(reason)}; }

}  // namespace

std::vector<link::Subnet> loopback() {
  link::Ip v6;
  v6.bytes.back() = 1;
  return {{link::Ip::v4({127, 0, 0, 0}), 96 + 8}, {v6}};
}

int Quotas::Tally::of(const link::Ip& ip) const {
  const auto found = by_subscriber.find(ip.subscriber());
  return found == by_subscriber.end() ? 0 : found->second;
}

void Quotas::Tally::add(const link::Ip& ip, int count) {
  total += count;
  const int held = by_subscriber[ip.subscriber()] += count;
  if (held == 0) by_subscriber.erase(ip.subscriber());
}

Grant Quotas::connect(Instant now, const link::Ip& ip) {
  const std::scoped_lock lock{mutex_};
  if (clients_.total >= limits_.clients) return refuse(fmt::format("the server is full ({} clients)", limits_.clients));
  if (trusts(ip)) return lease(clients_, ip);
  if (clients_.of(ip) >= limits_.clients_per_address) {
    return refuse(fmt::format("too many connections from your address (at most {})", limits_.clients_per_address));
  }
  std::string refusal = count_handshake(now, ip);
  return refusal.empty() ? lease(clients_, ip) : refuse(std::move(refusal));
}

std::string Quotas::count_handshake(Instant now, const link::Ip& ip) {
  if (now >= handshakes_until_) {
    handshakes_ = {};
    handshakes_until_ = now + 1s;
  }
  if (handshakes_.of(ip) >= limits_.handshakes_per_address_s) {
    return fmt::format("too many handshakes from your address (at most {} a second)", limits_.handshakes_per_address_s);
  }
  if (handshakes_.total >= limits_.handshakes_per_s) {
    return fmt::format("the server is busy (at most {} handshakes a second)", limits_.handshakes_per_s);
  }
  handshakes_.add(ip, 1);
  return {};
}

Grant Quotas::open_room(const link::Ip& opener) {
  const std::scoped_lock lock{mutex_};
  const bool trusted = trusts(opener);
  if (limits_.room_openers == RoomOpeners::nobody || (limits_.room_openers == RoomOpeners::trusted && !trusted)) {
    return refuse("there is no such room, and you may not open one");
  }
  if (rooms_.total >= limits_.rooms) return refuse_another_room();
  if (!trusted && rooms_.of(opener) >= limits_.rooms_per_address) {
    return refuse(fmt::format("your address has opened too many rooms (at most {})", limits_.rooms_per_address));
  }
  return lease(rooms_, opener);
}

Grant Quotas::open_room_for_admin() {
  const std::scoped_lock lock{mutex_};
  return rooms_.total >= limits_.rooms ? refuse_another_room() : lease(rooms_, {});
}

Grant Quotas::refuse_another_room() const { return refuse(fmt::format("too many rooms (at most {})", limits_.rooms)); }

bool Quotas::trusts(const link::Ip& ip) const {
  return std::ranges::any_of(limits_.trusted, [&](const link::Subnet& subnet) { return subnet.contains(ip); });
}

Grant Quotas::lease(Tally& tally, const link::Ip& ip) {
  tally.add(ip, 1);
  const auto give_back = [this, ip](Tally* from) {
    const std::scoped_lock lock{mutex_};
    from->add(ip, -1);
  };
  return {Lease{&tally, give_back}, {}};
}

}  // namespace driftlock::server
