#include "server/core/bans.hpp"

#include <algorithm>

namespace driftlock::server {

Bans::Bans(const std::vector<link::Subnet>& networks) {
  for (const link::Subnet& network : networks) bans_.push_back({.network = network});
}

bool Bans::add(Ban ban) {
  const std::scoped_lock lock{mutex_};
  if (bans_.size() >= kMaxBans) return false;
  bans_.push_back(std::move(ban));
  return true;
}

bool Bans::lift(const std::string& name_or_network) {
  const std::optional<link::Subnet> network = link::Subnet::parse(name_or_network);
  const std::scoped_lock lock{mutex_};
  return std::erase_if(bans_, [&](const Ban& ban) {
           return ban.name == name_or_network || (network && ban.network && ban.network->text() == network->text());
         }) > 0;
}

bool Bans::bar(const std::string& name, const link::Ip& ip) const {
  const std::scoped_lock lock{mutex_};
  return std::ranges::any_of(bans_, [&](const Ban& ban) { return ban.bars(name, ip); });
}

std::vector<Ban> Bans::list() const {
  const std::scoped_lock lock{mutex_};
  return bans_;
}

}  // namespace driftlock::server
