// No two fields of a sample hold the same value, or their default, so a field that moves is seen.
#include <doctest/doctest.h>

#include <fstream>
#include <numeric>
#include <set>

#include "shared/link/handshake.hpp"
#include "shared/wire/codec.hpp"
#include "tests/fake/parts.hpp"

namespace driftlock::wire {
namespace {

// `today` is what this release writes for it.
Bytes golden_bytes(const std::string& wanted, ByteView today) {
  std::ifstream lines{DRIFTLOCK_GOLDEN "/v1/wire.hex"};
  for (std::string name, hex; lines >> name >> hex;) {
    if (Bytes bytes(hex.size() / 2); name == wanted && crypto::from_hex(hex, bytes)) return bytes;
  }
  FAIL_CHECK("wire.hex lacks the line: " << wanted << " " << crypto::to_hex(today));
  return {today.begin(), today.end()};
}

// Messages have no `==`, and a later encoder may lay one out otherwise. So both are read, and written by today's.
template <class Message>
void check_samples(const std::vector<std::pair<std::string, Message>>& samples,
                   Expected<Message> (Decoder::*decode)(ByteView)) {
  const auto meaning_of = [&](ByteView bytes) {
    Decoder decoder;
    const Expected<Message> message = (decoder.*decode)(bytes);
    return message ? crypto::to_hex(Encoder{}.encode(*message)) : "refused";
  };
  std::set<std::size_t> kinds;
  for (const auto& sample : samples) {
    INFO(sample.first);
    Encoder encoder;
    const ByteView today = encoder.encode(sample.second);
    CHECK(meaning_of(today) != "refused");
    CHECK(meaning_of(golden_bytes(sample.first, today)) == meaning_of(today));
    kinds.insert(sample.second.index());
  }
  CHECK_MESSAGE(kinds.size() == std::variant_size_v<Message>, "a kind of message has no sample");
}

RacerView golden_racer() {
  RacerView racer{.position = {1.5F, -2.5F, 300.25F}, .velocity = {4, -5, 6}, .y_velocity = -7, .along = 812};
  racer.axes = {{0, 0, 1}, {1, 0, 0}};
  racer.dash_power = 1.5F;
  racer.laps_done = 9;
  racer.route = 3;
  racer.place = 2;
  racer.status = Status::dnf;
  racer.character = Character::orin;
  racer.motion = Motion::lava_boost;
  racer.eyes = Eyes::right;
  racer.effects = Effects::of(Effect::ufo);
  racer.grounded = racer.swapped = true;
  racer.card = Card::reverie;
  racer.spell_meters = {200, 199};
  racer.last_word_meter = 11;
  racer.jump_frames = 12;
  racer.wall_frames = 13;
  racer.elevation_frames = 14;
  racer.flight = {-300, 400, 1800, 255, Camera::behind, Animation::dive, 15};
  racer.events = EventSet::of(Event::cradle, Event::knocked);
  return racer;
}

}  // namespace

TEST_CASE("every golden message of a client keeps its meaning") {
  const std::array inputs{Input{1, -2, 3, Buttons::of(Button::drift)}, Input{-64, 64, 0, Buttons::of(Button::swap)}};
  const Join join{"room",
                  "näme",
                  "hush",
                  Token{1, 2},
                  Role::spectator,
                  Feed::snapshots,
                  7,
                  10,
                  Character::suwako,
                  true,
                  false,
                  Proof{3, 4},
                  Senses{{4, 5, 6, 7}, 9, 40, 2}};
  check_samples<ClientMessage>({{"join", join},
                                {"join_with_defaults", Join{}},
                                {"join_to_resume", Join{.must_resume = true}},
                                {"join_for_dense_frames", Join{.dense_frames = true}},
                                {"join_to_queue", Join{.queue = true}},
                                {"join_as_a_person", Join{.person = true}},
                                {"join_with_a_ticket", Join{.token = Token{5, 6}, .has_ticket = true}},
                                {"set_ready", SetReady{true}},
                                {"want_seat", WantSeat{true}},
                                {"want_track", WantTrack{2}},
                                {"ready", Ready{3}},
                                {"inputs", Inputs{4, 70'000, 70'003, inputs}},
                                {"resync", Resync{5, 6, bytes_of("state")}},
                                {"leave", Leave{}}},
                               &Decoder::from_client);
}

TEST_CASE("every golden message of a server keeps its meaning") {
  std::array<SealedFrame, 2> frames{{{{.retired_seats = 2}, 0x01020304}, {{.paused = true}, 0xa1a2a3a4}}};
  frames[0].frame.inputs[1] = {-3, 4, 5, Buttons::of(Button::swap)};
  const std::array racers{golden_racer()};
  const std::array eyes{Eyes::closed, Eyes::right};
  constexpr Layout kLayout{1, 4, 2, 3};
  std::array<float, kLayout.floats()> row{};
  std::iota(row.begin(), row.end(), 0.5F);
  const std::vector<Standing> standings{{1, 1, Status::finished, 131.25, {65, 66.25}, 2, {1, 0, 3}, "first"},
                                        {0, 2, Status::dnf, 0, {}, 0, {}, "second"}};
  const Standing detailed{0, 1, Status::dnf, 0, {}, 0, {}, "only", Character::orin, true, 70'000, DnfCause::kicked};
  const Lobby lobby{
      Stage::resuming, 70s, "Next", 4, true, 5, {"c", "d"}, 40, Cup{2, 3, {{"a", 70'000, 18}}}, "d", 6, 80s,
      false,           true};
  check_samples<ServerMessage>(
      {{"challenge", Challenge{1, {5, 6}}},
       {"welcome", Welcome{"room", {{"a", true}, {"b", false}}, 1, 8, Pace::turbo, Feed::snapshots, 5, 3}},
       {"welcome_with_lobby", Welcome{.room = "room", .seats = {}, .your_seat = {}, .lobby = lobby}},
       {"goodbye_to_another_room", Goodbye{Parting::refused, "reason", GoodbyeCode::other_room, "final"}},
       {"course", Course{2, "Track", {9, 8}, 4, {{"countdown_s", 1.5}}}},
       {"track_file", TrackFile{bytes_of("packed")}},
       {"sync", Sync{1, 2, 3, 4, 5, 6, -7, bytes_of("state"), "difference"}},
       {"frames", Frames{9, 70'000, 2, frames}},
       {"dense_frames", Frames{9, 70'000, 9, frames, true}},
       {"snapshot", Snapshot{1, 500, 450, Phase::finished, true, 0, racers, eyes}},
       {"later_snapshot_part", Snapshot{1, 500, 450, Phase::countdown, false, 12, racers, {}}},
       {"observation", Observation{6, {77, Status::finished, EventSet::of(Event::knocked), kLayout, row}}},
       {"timing", Timing{1, 70'000, 69'999, -1500, 10'000'000'000, 7}},
       {"result", Result{8, {"Track", 5, 2, 7012, 0xfedcba9876543210, standings}}},
       {"result_with_details", Result{8, {"Track", 5, 2, 7012, 1, {detailed}, "0a", "0b", false, 2}}},
       {"goodbye_with_code", Goodbye{Parting::refused, "reason", GoodbyeCode::wrong_password}},
       {"goodbye", Goodbye{Parting::server_stopped, "reason"}}},
      &Decoder::from_server);
}

TEST_CASE("a hello is still the golden bytes, so that any two versions can tell each other that they differ") {
  link::Datagram today;
  link::write_hello({0xed, 1, {1, 2}, {3, 4}}, today);
  CHECK(crypto::to_hex(golden_bytes("hello", today.bytes())) == crypto::to_hex(today.bytes()));
}

TEST_CASE("a golden datagram still decrypts to its lossy and its reliable message") {
  crypto::Entropy entropy = fake::entropy_from(1);
  link::Link sender{fake::kStart, {9, {{crypto::Key{1}}, {crypto::Key{2}}}, fake::stranger(1), 100}, entropy};
  link::Link receiver{fake::kStart, {9, {{crypto::Key{2}}, {crypto::Key{1}}}, fake::stranger(0), 100}, entropy};
  sender.send(bytes_of("lossy"));
  sender.send_reliably(share(bytes_of("reliable")));
  link::Datagram today;
  REQUIRE(sender.next_datagram(fake::kStart, today));

  std::set<std::string> heard;
  receiver.receive(fake::kStart, fake::stranger(0), golden_bytes("data", today.bytes()),
                   [&](ByteView message) { heard.emplace(message.begin(), message.end()); });
  CHECK(heard == std::set<std::string>{"lossy", "reliable"});
}

}  // namespace driftlock::wire
