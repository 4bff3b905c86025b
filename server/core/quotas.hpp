// The limits that span all threads. Only handshakes, joins and new rooms take a lock.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "server/core/bans.hpp"
#include "shared/base/enum.hpp"
#include "shared/link/address.hpp"
#include "shared/link/time.hpp"

namespace driftlock::server {

enum class RoomOpeners : std::uint8_t { anyone, trusted, nobody };
constexpr auto names_of(RoomOpeners) { return names("anyone", "trusted", "nobody"); }

std::vector<link::Subnet> loopback();

struct Limits {
  int clients = 16384;
  int clients_per_address = 64;
  int handshakes_per_s = 1000;
  int handshakes_per_address_s = 64;
  int rooms = 1024;
  int rooms_per_address = 4;
  RoomOpeners room_openers = RoomOpeners::anyone;
  std::optional<std::uint64_t> races{};
  std::vector<link::Subnet> trusted = loopback();  // free of the rates, and of every limit for each address
  std::vector<link::Subnet> banned{};
};

// Gives its place back when the last copy goes.
using Lease = std::shared_ptr<void>;

struct Grant {
  Lease lease;
  std::string refusal;  // why there is none
};

// It must outlive its leases.
class Quotas {
 public:
  explicit Quotas(Limits limits) : limits_(std::move(limits)), bans_(limits_.banned) {}

  Grant connect(Instant now, const link::Ip& ip);
  Grant open_room(const link::Ip& opener);
  Grant open_room_for_admin();

  [[nodiscard]] bool trusts(const link::Ip& ip) const;
  [[nodiscard]] Bans& bans() { return bans_; }

  void count_finished_race() { ++races_finished_; }
  [[nodiscard]] bool races_remain() const { return !limits_.races || races_finished_ < *limits_.races; }

 private:
  struct Tally {
    int total = 0;
    std::map<link::Ip, int> by_subscriber;

    [[nodiscard]] int of(const link::Ip& ip) const;
    void add(const link::Ip& ip, int count);
  };

  [[nodiscard]] Grant refuse_another_room() const;
  std::string count_handshake(Instant now, const link::Ip& ip);
  Grant lease(Tally& tally, const link::Ip& ip);

  const Limits limits_;
  Bans bans_;
  std::mutex mutex_;
  Tally clients_;
  Tally rooms_{.total = 1, .by_subscriber = {}};  // the main room always has a place
  Tally handshakes_;                              // in the second that ends at `handshakes_until_`
  Instant handshakes_until_ = kAtOnce;
  std::atomic<std::uint64_t> races_finished_ = 0;
};

}  // namespace driftlock::server
