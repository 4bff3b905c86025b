#include <set>
#include <string>

#include "tests/shared/sim/stage.hpp"

namespace driftlock {
namespace {

char letter_of(Eyes eyes) { return std::string_view("OHCLR")[index_of(eyes)]; }

// A letter for each 30 Hz frame: five ticks hold three, which begin in the first, second and fourth.
std::string watch(Stage& stage, int frames, const std::function<Eyes()>& eyes) {
  std::string seen;
  while (std::ssize(seen) < frames) {
    const Eyes before = eyes();
    const std::uint32_t beat = stage.run().world().race.tick % 5;
    if (beat == 3 || beat == 0) {
      REQUIRE(eyes() == before);
    } else {
      seen += letter_of(eyes());
    }
  }
  return seen;
}

std::string watch(Stage& stage, int frames) {
  return watch(stage, frames, [&] { return stage.racer().blink.eyes; });
}

std::string eyes_of(BlinkProfile profile, int frames, bool paused = false) {
  return watch(Stage(flat_track(), {.blink = profile}).pause(paused), frames);
}

Stage watching(BlinkProfile profile, const RacerStart& other) {
  return Stage::field(flat_track(), {{.blink = profile}, other});
}

std::string open_for(std::size_t frames) { return std::string(frames, 'O'); }  // NOLINT(*-braced-init-list)

// The lengths of the whole runs of one letter, leaving out the first and the last run of the text.
std::set<std::size_t> runs_of(char letter, const std::string& seen) {
  std::set<std::size_t> lengths;
  std::size_t end = seen.find_first_not_of(letter);
  for (std::size_t start = 0; (start = seen.find(letter, end)) != std::string::npos;) {
    end = seen.find_first_not_of(letter, start);
    if (end != std::string::npos) lengths.insert(end - start);
  }
  return lengths;
}

void check_countdown(BlinkProfile profile, std::size_t shortest, std::size_t longest, std::size_t closed_from) {
  INFO(name_of(profile));
  const std::string seen = eyes_of(profile, 40'000);
  const std::set<std::size_t> open = runs_of('O', seen);
  CHECK(runs_of('C', seen) == std::set{closed_from + 1});
  CHECK(*open.begin() == shortest - closed_from);
  CHECK(*open.rbegin() == longest - closed_from);
  CHECK(seen.find('H') == std::string::npos);
}

}  // namespace

TEST_CASE("mario blinks in frames 0 to 13 of every 64, from frame 0 in tick 1") {
  const std::string round = "HHCCHHOOHHCCHH" + open_for(50);
  CHECK(eyes_of(BlinkProfile::mario, 128) == round + round);
}

TEST_CASE("peach blinks the same, 32 frames later") {
  const std::string round = open_for(32) + "HHCCHHOOHHCCHH" + open_for(18);
  CHECK(eyes_of(BlinkProfile::peach, 128) == round + round);
}

TEST_CASE("bowser, alone, looks ahead and blinks on each multiple of 64") {
  const std::string round = "HHHHCCCC" + open_for(56);
  CHECK(eyes_of(BlinkProfile::bowser, 128) == round + round);
}

TEST_CASE("bowser looks toward the nearest racer if it is over 45 degrees off his heading, and starts no blink") {
  const auto with_racer_at = [](Vec3 at) { return watch(watching(BlinkProfile::bowser, {.at = at}).run(0), 70); };
  CHECK(with_racer_at({10.1F, 0, 10}) == std::string(70, 'L'));
  CHECK(with_racer_at({-3, 0, -10}) == std::string(70, 'R'));
  CHECK(with_racer_at({9.9F, 0, 10}) == eyes_of(BlinkProfile::bowser, 70));

  Stage two = Stage::field(flat_track(), {{.blink = BlinkProfile::bowser}, {.at = {9, 0, 0}}, {.at = {-5, 0, 0}}});
  CHECK(watch(two, 3) == "RRR");
}

TEST_CASE("bowser finishes all 16 frames of a blink that he has started") {
  Stage stage = watching(BlinkProfile::bowser, {.at = {4, 0, 5}, .yaw = radians(90), .speed = 20});
  CHECK(watch(stage, 18) == "HHHHCCCCOOOOOOOOLL");
}

TEST_CASE("a penguin blinks in frames 43 to 49 of every 50") {
  const std::string round = open_for(43) + "HHCCHHH";
  CHECK(eyes_of(BlinkProfile::penguin, 100) == round + round);
}

TEST_CASE("a countdown reloads at random after 0, and the eyes are closed at its end") {
  check_countdown(BlinkProfile::goomba, 30, 79, 5);
  check_countdown(BlinkProfile::pokey, 30, 89, 4);
  check_countdown(BlinkProfile::lakitu, 20, 59, 4);
  check_countdown(BlinkProfile::koopa, 20, 69, 4);
  check_countdown(BlinkProfile::koopa_the_quick, 10, 24, 3);
}

TEST_CASE("a countdown starts at random, by the seed") {
  std::set<std::string> openings;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Stage stage = Stage::race(flat_track(), {.seed = seed, .entrants = {{.blink = BlinkProfile::goomba}}});
    openings.insert(watch(stage, 80));
  }
  CHECK(openings.size() > 5);
}

TEST_CASE("bob-ombs and yoshi start a double blink on one idle frame in 100") {
  for (const BlinkProfile profile : {BlinkProfile::bobomb, BlinkProfile::bobomb_buddy, BlinkProfile::yoshi}) {
    const std::string seen = eyes_of(profile, 60'000);
    double blinks = 0;
    for (std::size_t at = seen.find('C'); at < seen.size() - 15; at = seen.find('C', at + 15), ++blinks) {
      REQUIRE(seen.substr(at, 15) == "CCCCCOOOOOCCCCC");
    }
    CHECK(blinks / (60'000 - 14 * blinks) == near(0.01, 0.0015));
  }
}

TEST_CASE("Mr. I and Eyerok never blink idly") {
  CHECK(eyes_of(BlinkProfile::mr_i, 2000) == open_for(2000));
  CHECK(eyes_of(BlinkProfile::eyerok, 2000) == open_for(2000));
}

TEST_CASE("Mr. I blinks when a racer has stayed in its gaze") {
  Stage ahead = watching(BlinkProfile::mr_i, {.at = {0, 0, 10}});
  CHECK(watch(ahead, 40).find('H') + 1 == ahead.rules().blink.gaze_frames);
  Stage behind = watching(BlinkProfile::mr_i, {.at = {0, 0, -10}});
  CHECK(watch(behind, 100) == open_for(100));
}

TEST_CASE("a prop has eyes too: Eyerok shuts its own while a racer brushes past") {
  Stage stage(Scene().floor().item({.kind = ItemKind::prop, .at = {2, 0, 20}, .blink = BlinkProfile::eyerok}));
  const std::string seen = watch(stage.hold(kFullThrottle), 150, [&] { return stage.view().prop_eyes[0]; });
  CHECK(runs_of('C', seen).size() == 1);
}

TEST_CASE("in a pause only Bowser and the penguins go on blinking") {
  for (const BlinkProfile profile : every<BlinkProfile>()) {
    INFO(name_of(profile));
    const bool goes_on = profile == BlinkProfile::bowser || profile == BlinkProfile::penguin;
    CHECK(eyes_of(profile, 500, true) == (goes_on ? eyes_of(profile, 500) : open_for(500)));
  }
}

TEST_CASE("after a pause the others go on from where they stopped") {
  Stage stage(flat_track());
  CHECK(watch(stage.run(5).pause().run(35).pause(false), 11) == "CHHOOHHCCHH");
}

}  // namespace driftlock
