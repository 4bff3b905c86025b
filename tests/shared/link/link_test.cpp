#include "shared/link/link.hpp"

#include <doctest/doctest.h>

#include "tests/fake/parts.hpp"
#include "tests/fake/path.hpp"

namespace driftlock::link {
namespace {

// Two ends, and a path each way between them.
struct Pair {
  explicit Pair(fake::Conditions given = {}, std::size_t max_message_bytes = 4 << 20)
      : conditions(given),
        ends{Link{now, {1, {{crypto::Key{1}}, {crypto::Key{2}}}, fake::stranger(1), max_message_bytes}, entropy},
             Link{now, {1, {{crypto::Key{2}}, {crypto::Key{1}}}, fake::stranger(0), max_message_bytes}, entropy}} {}

  DatagramFate give(int to, const Datagram& datagram, const Address& from) {
    return ends[to].receive(now, from, datagram.bytes(),
                            [&](ByteView message) { heard[to].emplace_back(message.begin(), message.end()); });
  }

  Datagram say(int from, std::string_view text) {
    ends[from].send(bytes_of(text));
    Datagram datagram;
    ends[from].next_datagram(now, datagram);
    return datagram;
  }

  void run_for(Duration span) {
    for (const Instant until = now + span; now < until; now += 1ms) {
      for (; !flying.empty() && flying.begin()->first <= now; flying.erase(flying.begin())) {
        const auto& [to, datagram] = flying.begin()->second;
        give(to, datagram, fake::stranger(1 - to));
      }
      for (const int from : {0, 1}) {
        for (Datagram out; ends[from].next_wakeup() <= now && ends[from].next_datagram(now, out);) {
          bytes_sent += out.size;
          for (const Duration delay : path.delays(conditions, out.size)) flying.insert({now + delay, {1 - from, out}});
        }
      }
    }
  }

  fake::Conditions conditions;
  Instant now = fake::kStart;
  crypto::Entropy entropy = fake::entropy_from(1);
  std::array<Link, 2> ends;
  std::array<std::vector<Bytes>, 2> heard;
  fake::Path path{Random{5}};
  std::multimap<Instant, std::pair<int, Datagram>> flying;
  std::size_t bytes_sent = 0;
};

Bytes noise_of(std::size_t size, Random& random) {
  Bytes bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.next());
  return bytes;
}

}  // namespace

TEST_CASE("reliable messages come once and in order through loss, reordering and duplicates") {
  Pair pair{{.round_trip = 200ms, .jitter = 30ms, .loss = 0.25F, .burst = 3, .reordering = 0.2F, .duplicates = 0.2F}};
  Random random{1};
  std::vector<Bytes> sent;
  for (const std::size_t size : {0, 1, 1099, 1100, 1101, 2200, 150'000, 7}) {
    pair.ends[0].send_reliably(share(sent.emplace_back(noise_of(size, random))));
  }
  pair.run_for(60s);
  CHECK(pair.heard[1] == sent);
  CHECK(pair.ends[0].backlog() == 0);
}

TEST_CASE("a download is paced at 4 MB/s") {
  Pair pair;
  pair.ends[0].send_reliably(share(Bytes(2'000'000)));
  pair.run_for(250ms);
  CHECK(pair.bytes_sent < 1'100'000);
  pair.run_for(350ms);
  CHECK(pair.heard[1].size() == 1);
}

TEST_CASE("a link measures its round trip and loss") {
  Pair pair{{.round_trip = 120ms, .loss = 0.2F}};
  pair.run_for(300s);
  CHECK(in_milliseconds(pair.ends[0].quality().round_trip) == doctest::Approx(120).epsilon(0.02));
  CHECK(std::abs(pair.ends[0].quality().loss - 0.2) < 0.05);
}

TEST_CASE("a datagram is taken once, and a forgery does not move the replay window") {
  Pair pair;
  const Datagram first = pair.say(0, "one");
  const Datagram second = pair.say(0, "two");
  Datagram forged = second;
  forged.buffer[8] = 0x7f;  // a number far ahead
  CHECK(pair.give(1, forged, fake::stranger(0)) == DatagramFate::forged);
  CHECK(pair.give(1, second, fake::stranger(0)) == DatagramFate::accepted);
  CHECK(pair.give(1, first, fake::stranger(0)) == DatagramFate::accepted);
  CHECK(pair.give(1, first, fake::stranger(0)) == DatagramFate::replayed);
  CHECK(pair.give(0, first, fake::stranger(1)) == DatagramFate::forged);  // reflected

  const Datagram old = pair.say(0, "old");
  for (int count = 0; count < 64; ++count) pair.give(1, pair.say(0, "new"), fake::stranger(0));
  CHECK(pair.give(1, old, fake::stranger(0)) == DatagramFate::replayed);
  CHECK(pair.heard[1].size() == 66);
}

TEST_CASE("traffic moves to a new address only when the challenge is answered from there") {
  Pair pair;
  const Address moved = fake::stranger(0, 6000);
  const Datagram first = pair.say(0, "from somewhere new");
  pair.give(1, first, moved);
  Datagram challenge;
  REQUIRE(pair.ends[1].next_datagram(pair.now, challenge));
  CHECK(challenge.peer == moved);
  CHECK(challenge.size <= first.size);
  CHECK(pair.say(1, "meanwhile").peer == fake::stranger(0));

  pair.give(0, challenge, fake::stranger(1));
  const Datagram response = pair.say(0, "");
  SUBCASE("from there") {
    pair.give(1, response, moved);
    CHECK(pair.ends[1].peer() == moved);
  }
  SUBCASE("from elsewhere") {
    pair.give(1, response, fake::stranger(9));
    CHECK(pair.ends[1].peer() == fake::stranger(0));
  }
}

TEST_CASE("a link closes on a message over its limit, and on a queue that its peer does not drain") {
  Pair pair{{}, 5000};
  SUBCASE("at the limit") {
    pair.ends[0].send_reliably(share(Bytes(5000)));
    pair.run_for(1s);
    CHECK(pair.heard[1].size() == 1);
  }
  SUBCASE("over it") {
    pair.ends[0].send_reliably(share(Bytes(5001)));
    pair.run_for(1s);
    CHECK(pair.heard[1].empty());
    CHECK(pair.ends[0].closed());
  }
  SUBCASE("a full queue") {
    for (int count = 0; count < 64; ++count) pair.ends[0].send_reliably(share(Bytes(1)));
    CHECK_FALSE(pair.ends[0].closing());
    pair.ends[0].send_reliably(share(Bytes(1)));
    CHECK(pair.ends[0].closing());
  }
}

TEST_CASE("closing waits for the last reliable message") {
  Pair pair{{.round_trip = 100ms, .loss = 0.3F}};
  pair.ends[0].send_reliably(share(Bytes(9000)));
  pair.ends[0].close(pair.now + 30s);
  pair.run_for(10s);
  CHECK(pair.heard[1].size() == 1);
  CHECK(pair.ends[0].closed());
}

}  // namespace driftlock::link
