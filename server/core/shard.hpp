// One thread's share of the server, whole: datagrams and the time go in, and datagrams come out.
#pragma once

#include "server/core/gate.hpp"

namespace driftlock::server {

// What every shard is given. It outlives them.
struct Commons {
  const RoomSettings& settings;
  const link::KeyPair& identity;
  Quotas& quotas;
  Observer& observer;
};

class Shard {
 public:
  Shard(Instant now, const Commons& commons, ThreadPlace place, const link::Entropy& entropy)
      : entropy_(entropy),
        services_{commons.quotas, commons.observer, entropy_},
        host_(now, commons.settings, services_, place),
        gate_(host_, commons.identity, services_) {}

  void receive(Instant now, const link::Address& from, ByteView datagram) { gate_.receive(now, from, datagram); }
  void advance(Instant now) { host_.advance(now); }
  bool next_datagram(Instant now, link::Datagram& out) { return gate_.next_datagram(now, out); }
  [[nodiscard]] Instant next_wakeup() const { return std::min(host_.next_wakeup(), gate_.next_wakeup()); }

  [[nodiscard]] Host& host() { return host_; }
  [[nodiscard]] const Services& services() const { return services_; }
  [[nodiscard]] const Gate& gate() const { return gate_; }

 private:
  link::Entropy entropy_;
  Services services_;
  Host host_;
  Gate gate_;
};

}  // namespace driftlock::server
