#include "server/net/event_loops.hpp"

#include "client/sdk/udp_clients.hpp"
#include "shared/wire/names.hpp"
#include "tests/fake/checks.hpp"
#include "tests/server/app/raw_connection.hpp"
#include "tests/server/net/live_server.hpp"

namespace driftlock::server {
namespace {

// Six rooms, two for each of three threads, each with one bot.
void race_on_every_thread(bool steered) {
  GamePort port = GamePort::open(any_loopback_port(), 3);
  if (steered) UdpSocket::steer_by_route(port.udp);
  LiveServer live{fake::small_room(1, wire::Pace::turbo), std::move(port)};

  std::array<fake::RecordingPlayer, 6> bots;
  client::UdpClients clients{live.address.text()};
  std::string room = "room";
  for (std::size_t index = 0; index < bots.size(); ++index) {
    while (wire::route_to(room) % 3 != index % 3) room += 'x';
    clients.add(fake::joining({.room = room}), bots[index]);
    room += 'y';
  }
  CHECK_FALSE(clients.run(2min));
  for (const fake::RecordingPlayer& bot : bots) {
    REQUIRE(bot.outcomes.size() == 1);
    CHECK(bot.outcomes[0].own_hash == bots[0].outcomes[0].result.hash);
  }
  live.loops.visit([](Instant, Shard& shard) {
    CHECK(shard.udp().datagram_counts()[index_of(link::DatagramFate::accepted)] > 1000);
  });
}

}  // namespace

TEST_CASE("datagrams reach their room's thread when the kernel steers them") { race_on_every_thread(true); }

TEST_CASE("datagrams reach their room's thread when they have to be handed over") { race_on_every_thread(false); }

TEST_CASE("a thread that has stopped watching its socket for a crowd watches it again once the crowd has gone") {
  LiveServer live{fake::small_room(2)};
  const auto client_count = [&] {
    std::size_t count = 0;
    live.loops.visit([&](Instant, Shard& shard) { count = shard.room_manager().client_count(); });
    return count;
  };
  for (int visit = 0; visit < 2; ++visit) {
    std::array<fake::RecordingPlayer, 70> players;
    std::vector<client::Client*> crowd;
    client::UdpClients clients{live.address.text()};
    for (fake::RecordingPlayer& player : players) {
      const std::string room = "room-" + std::to_string(crowd.size() / 10);
      crowd.push_back(&clients.add(fake::joining({.room = room, .role = wire::Role::spectator}), player));
    }
    while (client_count() < players.size()) REQUIRE(clients.run(10ms));
    for (client::Client* each : crowd) each->leave(std::chrono::steady_clock::now());
    while (clients.run(10ms) || client_count() > 0) continue;
  }
}

TEST_CASE("a datagram that the kernel will not take is counted as failed, and those after it are sent") {
  UdpSocket socket = std::move(UdpSocket::bind_group(any_loopback_port(), 1).front());
  const std::array peers{socket.address(), any_loopback_port(), socket.address()};  // nothing can be sent to port 0
  std::size_t next = 0;
  const UdpSocket::Sent sent = socket.send([&](link::Datagram& out) {
    if (next == peers.size()) return false;
    out = {.peer = peers[next++], .size = 10};
    return true;
  });
  CHECK(sent.failures == 1);
  CHECK(sent.bytes == 20);
}

TEST_CASE("an exception in a visit, a datagram or a stream, leaves the loop racing") {
  LiveServer live{fake::small_room(1, wire::Pace::turbo)};
  CHECK_THROWS_WITH(live.loops.visit([](Instant, Shard&) { throw std::logic_error("a slip"); }), "a slip");

  live.hooks.fails_once = true;
  fake::RecordingPlayer refused;
  client::UdpClients others{live.address.text()};
  others.add(fake::joining({.name = "two\nlines"}), refused);
  while (live.loops.counters().exceptions == 0) others.run(10ms);

  live.hooks.fails_once = true;
  hosting::RawConnection stream{live.address.port};
  stream.join_over_tcp("two\nlines");
  stream.read_to_end();

  fake::RecordingPlayer bot;
  client::UdpClients clients{live.address.text()};
  clients.add(fake::joining({}), bot);
  clients.run(2min);
  CHECK(bot.outcomes.size() == 1);
  CHECK(live.loops.counters().exceptions == 2);
}

TEST_CASE("a port that another server has is refused, and named") {
  const std::vector<UdpSocket> first = UdpSocket::bind_group(any_loopback_port(), 2);
  const link::Address taken = first.front().address();
  CHECK(first.back().address() == taken);
  CHECK_THROWS_WITH(UdpSocket::bind_group(taken, 2),
                    ("cannot listen on UDP " + taken.text() + ": Address already in use").c_str());
}

TEST_CASE("a client's address is host:port or [v6]:port") {
  for (const char* bad :
       {"", "127.0.0.1", "127.0.0.1:", ":7450", "127.0.0.1:0", "127.0.0.1:65536", "::1:7450", "[::1]"}) {
    CHECK_HAS(refusal([&] { client::UdpClients{bad}; }), "must be host:port or [v6]:port");
  }
}

}  // namespace driftlock::server
