#include "server/core/udp_endpoint.hpp"

#include "shared/link/client_handshake.hpp"
#include "tests/fake/checks.hpp"

namespace driftlock::fake {
namespace {

std::uint64_t counted(const Network& network, link::DatagramFate fate) {
  return network.server.shard.udp().datagram_counts()[index_of(fate)];
}

bool shows(const link::Datagram& datagram, std::string_view text) {
  return !std::ranges::search(datagram.bytes(), bytes_of(text)).empty();
}

}  // namespace

TEST_CASE("a client is one protocol version off: the refusal names both versions") {
  Network network{small_room(2)};
  const ClientMachine& machine = network.add("future", {}, {.protocol_version = wire::kProtocolVersion + 1});
  CHECK(network.run_until([&] { return machine.client->done(); }, 10ms));
  CHECK_HAS(failure_of(machine), fmt::format("the server speaks protocol version {}, and this client version {}",
                                             wire::kProtocolVersion, wire::kProtocolVersion + 1));
}

TEST_CASE("a connection uses AES only if its client offers it, and then no other cipher") {
  using enum crypto::Cipher;
  for (const bool offers_aes : {false, crypto::has_aes256_gcm()}) {
    Server server{small_room(2)};
    crypto::Entropy entropy = entropy_from(3);
    link::ClientHandshake handshake{wire::kProtocolVersion, 0, entropy, offers_aes};
    link::ClientHandshake::Progress progress;
    link::Datagram datagram;
    while (progress.index() == 0 && handshake.next_datagram(kStart, datagram)) {
      server.shard.receive(kStart, stranger(1), datagram.bytes());
      REQUIRE(server.shard.next_datagram(kStart, datagram));
      progress = handshake.receive(datagram.bytes());
    }
    const auto& accepted = std::get<link::ClientHandshake::Accepted>(progress);
    CHECK(accepted.keys.sending.cipher == (offers_aes ? aes256_gcm : chacha20_poly1305));

    const auto fate_is = [&](link::DatagramFate fate, std::uint32_t number, const crypto::CipherKey& key) {
      const std::uint64_t before = server.shard.udp().datagram_counts()[index_of(fate)];
      link::write_data(accepted.id, number, key, {}, datagram);
      server.shard.receive(kStart, stranger(1), datagram.bytes());
      return server.shard.udp().datagram_counts()[index_of(fate)] == before + 1;
    };
    CHECK(fate_is(link::DatagramFate::accepted, 1, accepted.keys.sending));
    if (offers_aes) CHECK(fate_is(link::DatagramFate::forged, 2, {accepted.keys.sending.key, chacha20_poly1305}));
  }
}

TEST_CASE("an unproven address gets no state, and no more bytes than it sent") {
  Network network{small_room(2), 1, {.clients = 1}};
  std::size_t answered = 0;
  network.tap = [&](bool, const link::Datagram& datagram) { return (answered = datagram.size) > 0; };
  crypto::Entropy entropy = entropy_from(3);
  for (std::uint16_t attempt = 0; attempt < 300; ++attempt) {
    link::Datagram hello;
    const auto version = static_cast<std::uint16_t>(wire::kProtocolVersion + attempt % 2);
    link::write_hello({0, version, entropy.draw<crypto::Key>(), entropy.draw<link::Cookie>()}, hello);
    answered = 0;
    network.inject(stranger(200, attempt), hello.bytes());
    CHECK(answered > 0);
    CHECK(answered <= hello.size);
  }
  CHECK(network.server.shard.next_wakeup() == kNever);
  network.add("the only place is still free");
  CHECK(network.run_until([&] { return network.room().seats.size() == 1; }, 1s));
}

TEST_CASE("a connection that never joins gives its place back") {
  Network network{small_room(2), 1, {.clients = 1}};
  ClientMachine& mute = network.add("mute");
  network.tap = [&](bool to_server, const link::Datagram& datagram) {
    return !to_server || datagram.peer != mute.address || datagram.size == link::kHelloBytes;
  };
  network.run_for(1s);
  Network::crash(mute);
  const ClientMachine& early = network.add("early");
  network.run_for(9100ms);
  CHECK_HAS(failure_of(early), "the server is full");
  network.add("later");
  CHECK(network.run_until([&] { return network.room().seats.size() == 1; }, 1s));
}

TEST_CASE("malformed datagrams are counted and dropped, and change nothing") {
  Network network{small_room(2)};
  network.add("a");
  network.add("b");
  link::Datagram genuine;
  network.tap = [&](bool to_server, const link::Datagram& datagram) {
    if (to_server) genuine = datagram;
    return true;
  };
  REQUIRE(network.run_to_tick(100));
  network.run_for(5ms);
  const link::Datagram sample = genuine;
  network.inject(stranger(9), {});
  network.inject(stranger(9), Bytes(1200, 0xaa));
  network.inject(stranger(9), sample.bytes().first(7));
  CHECK(counted(network, link::DatagramFate::malformed) == 3);
  network.inject(stranger(9), Bytes(100, static_cast<std::uint8_t>(link::Kind::data)));
  CHECK(counted(network, link::DatagramFate::unknown_connection) == 1);
  link::Datagram forged = sample;
  forged.buffer[7] ^= 1;
  network.inject(stranger(9), forged.bytes());
  CHECK(counted(network, link::DatagramFate::forged) == 1);
  finish_in_agreement(network);
}

TEST_CASE("the password and the names travel only encrypted") {
  server::RoomSettings room = small_room(1);
  room.password = "open sesame";
  Network network{room};
  int leaks = 0;
  network.tap = [&](bool, const link::Datagram& datagram) {
    leaks += shows(datagram, "sesame") || shows(datagram, "Racer X") || shows(datagram, "hideout") ? 1 : 0;
    return true;
  };
  const ClientMachine& wrong = network.add("Racer X", {}, joining({.password = "open sesame!"}));
  const ClientMachine& none = network.add("Racer X", {}, joining({.room = "hideout"}));
  const ClientMachine& right = network.add("Racer X", {}, joining({.room = "hideout", .password = "open sesame"}));
  REQUIRE(network.run_to_end());
  CHECK(failure_of(wrong) == "refused: wrong password");
  CHECK(failure_of(none) == "refused: a password is needed");
  check_agrees(network, right);
  CHECK(leaks == 0);
}

TEST_CASE("a client that pins a key tells nothing to a server with another") {
  Network network{small_room(2)};
  const ClientMachine& wary = network.add("wary", {}, {.server_key = crypto::Key{1}});
  network.add("pinned", {}, {.server_key = network.server.identity.public_key});
  network.run_for(1s);
  CHECK_HAS(failure_of(wary), "the server's key is " + crypto::to_hex(network.server.identity.public_key));
  CHECK(wary.bytes_sent == 2 * link::kHelloBytes);
  CHECK(network.room().seats.size() == 1);
}

TEST_CASE("a client's source port changes in mid-race: it carries on, and a replayed packet cannot move it") {
  Network network{small_room(2)};
  ClientMachine& mover = network.add("mover", {.round_trip = 60ms});
  network.add("other");
  const link::Address thief = stranger(66);
  std::vector<link::Datagram> captured;
  std::size_t bytes_to_thief = 0;
  network.tap = [&](bool to_server, const link::Datagram& datagram) {
    if (to_server && datagram.peer.ip == mover.address.ip) captured.push_back(datagram);
    if (datagram.peer == thief) bytes_to_thief += datagram.size;
    return true;
  };
  REQUIRE(network.run_to_tick(300));
  mover.address.port = 40'000;
  REQUIRE(network.run_to_tick(400));
  CHECK(mover.player.view.tick >= 395);

  for (const link::Datagram& old : std::vector(captured.begin() + 10, captured.end() - 10))
    network.inject(thief, old.bytes());
  CHECK(bytes_to_thief == 0);
  const link::Datagram raced = captured.back();  // still on its way, so the copy comes first
  network.inject(thief, raced.bytes());
  finish_in_agreement(network);
  CHECK(bytes_to_thief <= raced.size);
  CHECK(network.room().seats[0].stats.filled_inputs <= 1);
  CHECK(mover.client->connections_made() == 1);  // it never had to join again
}

TEST_CASE("the path drops datagrams over 1,200 bytes: 32 racers complete the race") {
  server::RoomSettings room = small_room(32);
  room.bots = 29;
  Network network{room};
  const Conditions narrow{.round_trip = 300ms, .loss = 0.05F, .max_bytes = 1200};
  network.add("inputs", narrow);
  network.add("snapshots", narrow, joining({.feed = wire::Feed::snapshots}));
  ClientMachine& late = network.add("late", narrow);
  REQUIRE(network.run_to_tick(300));
  network.restart(late);
  finish_in_agreement(network);
  CHECK(network.server.hooks.results[0].standings.size() == 32);
}

}  // namespace driftlock::fake
