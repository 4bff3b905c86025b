#include "server/core/think_clock.hpp"
#include "tests/server/core/direct.hpp"

namespace driftlock::fake {
namespace {

constexpr wire::Token kAdasToken{1};
constexpr wire::Token kBosToken{2};

// Ada, a bot and Bo, with 10 ms a tick and 5 s to join.
struct MatchRig : Direct {
  MatchRig() : Direct(small_room(1)) {
    server::RoomSettings settings = small_room(3, wire::Pace::turbo);
    settings.lobby_wait = 5s;
    settings.seat_timeout = settings.stall_budget = kEndless;
    settings.match = {
        {{"ada", {}, server::hash_of(kAdasToken)}, {"house", Skill::amateur}, {"bo", {}, server::hash_of(kBosToken)}},
        10ms};
    REQUIRE_FALSE(rooms().open_room(now, "match", settings));
  }

  RecordingPeer& come(const wire::Token& token) { return join_ready({.room = "match", .token = token}); }
  server::RoomStatus status() { return *room("match"); }

  void answer_after(Duration thought, RecordingPeer& peer, int ticks) {
    static constexpr Input kStandStill{};
    for (int count = 0; count < ticks; ++count) {
      run_for(thought);
      const std::uint32_t tick = status().tick;
      say(peer, wire::Inputs{announced_race(peer), tick, tick + 1, {&kStandStill, 1}});
      run_for(0s);
    }
  }

  const Standing& standing(int seat) {
    return *std::ranges::find(server.hooks.results.at(0).standings, seat, &Standing::seat);
  }
};

}  // namespace

TEST_CASE("a match starts without whoever has not come, and the others keep their seats") {
  MatchRig rig;
  RecordingPeer& bo = rig.come(kBosToken);
  CHECK(goodbye_to(rig.join({.room = "match"})) == wire::GoodbyeCode::room_full);
  rig.run_for(4900ms);
  CHECK(rig.status().phase == server::RoomPhase::lobby);
  rig.run_for(200ms);
  CHECK(all_sent_to<wire::Welcome>(bo).back().your_seat == 2);
  CHECK(goodbye_to(rig.join({.room = "match", .token = kAdasToken})) == wire::GoodbyeCode::room_full);

  rig.say(bo, wire::Leave{});
  rig.run_for(1h);
  CHECK(rig.server.hooks.results.size() == 1);
  CHECK(rig.status().phase == server::RoomPhase::finished);
  CHECK((rig.standing(0).name == "ada" && rig.standing(0).dnf_cause == DnfCause::absent));
  CHECK((rig.standing(1).name == "house" && rig.standing(1).status == Status::finished));
  CHECK(rig.standing(2).dnf_cause == DnfCause::left);
  CHECK((rig.standing(1).character == Character::suwako && rig.standing(2).character == Character::udonge));
}

TEST_CASE("thinking time may be saved up, a stall of the server is not charged, and who overspends is out") {
  MatchRig rig;
  RecordingPeer& ada = rig.come(kAdasToken);
  rig.rooms().with_room("match", [&](server::Room& room) { CHECK_FALSE(room.kick(rig.now, "bo", "")); });
  rig.run_for(0s);
  const auto thinking = [&] { return rig.status().seats[0].thinking.value(); };

  rig.answer_after(0s, ada, 200);
  rig.answer_after(30ms, ada, 1);
  const Duration used_before = thinking().used;
  CHECK(used_before == 30ms);  // from the first moment, since a whole race may take less than a second
  rig.answer_after(2500ms, ada, 1);
  CHECK(thinking().used == used_before + 2500ms);
  CHECK(thinking().ticks == 202);

  rig.now += 1min;
  rig.answer_after(0s, ada, 1);
  CHECK(thinking().used == used_before + 2500ms + server::ThinkClock::kLongestCharge);
  CHECK_FALSE(thinking().overspent);

  // Of 1 s and 203 ticks' 10 ms, 400 ms is left.
  rig.run_for(300ms);
  CHECK_FALSE(thinking().overspent);
  rig.run_for(200ms);
  CHECK(thinking().overspent);
  CHECK(rig.standing(0).dnf_cause == DnfCause::kicked);
  CHECK(rig.standing(1).status == Status::finished);
}

}  // namespace driftlock::fake
