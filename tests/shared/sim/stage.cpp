#include "tests/shared/sim/stage.hpp"

#include <utility>

namespace driftlock {

Rules free_play() {
  Rules rules;
  rules.course = {.side_margin = 10'000, .fall_margin = 10'000, .stuck_s = 600};
  rules.flight.boundary_margin = 10'000;
  return rules;
}

Rules free_play(const std::function<void(Rules&)>& change) {
  Rules rules = free_play();
  change(rules);
  return rules;
}

Stage::Stage(TrackData track, const RacerStart& start, const Rules& rules)
    : Stage(field(std::move(track), {start}, rules)) {}

Stage Stage::field(TrackData track, const std::vector<RacerStart>& starts, const Rules& rules) {
  Stage stage(rules, std::move(track));
  stage.world_ = start_scenario(stage.track_, rules, 1, starts);
  return stage;
}

Stage Stage::race(TrackData track, const RaceSetup& setup, const Rules& rules) {
  Stage stage(rules, std::move(track));
  stage.world_ = start_race(stage.track_, rules, setup);
  return stage;
}

Stage& Stage::hold(Input input, int seat) {
  held_.inputs[seat] = input;
  return *this;
}

Stage& Stage::pause(bool paused) {
  held_.paused = paused;
  return *this;
}

Stage& Stage::press(Button button, int seat) {
  presses_[seat].add(button);
  return *this;
}

Stage& Stage::cast(Spell spell, int seat) {
  grant_spell(world_, seat, spell);
  return *this;
}

Stage& Stage::retire(int seat) {
  held_.retired_seats |= 1U << seat;
  return *this;
}

Stage& Stage::run(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    Frame frame = held_;
    held_.retired_seats = 0;
    for (int seat = 0; seat < kMaxRacers; ++seat) frame.inputs[seat].buttons.add(std::exchange(presses_[seat], {}));
    step(world_, track_, rules_, frame, events_, &respawns_);
    for (int seat = 0; seat < world_.race.racer_count; ++seat) {
      for (const Event event : every<Event>()) counts_[seat][index_of(event)] += saw(event, seat) ? 1 : 0;
    }
  }
  return *this;
}

int Stage::run_until(const std::function<bool()>& done) {
  constexpr int kPatienceTicks = 10'000;
  for (int ticks = 1; ticks <= kPatienceTicks; ++ticks) {
    run();
    if (done()) return ticks;
  }
  FAIL("still waiting, at ", at(), " in ", name_of(motion()));
  return 0;
}

int Stage::run_until(Motion wanted) {
  INFO("waiting for ", name_of(wanted));
  return run_until([&] { return motion() == wanted; });
}

int Stage::run_until(Event wanted) {
  INFO("waiting for ", name_of(wanted));
  return run_until([&] { return saw(wanted); });
}

Stage& Stage::run_frames(int frames) {
  for (int i = 0; i < frames; ++i) {
    const auto before = std::pair{motion(), flight().frame};
    run_until([&] { return std::pair{motion(), flight().frame} != before; });
  }
  return *this;
}

RaceView Stage::view() const {
  RaceView view;
  observe(world_, events_, view);
  return view;
}

float Stage::nose() const { return degrees(arctan2(body().axes.forward.y, body().axes.up.y)); }
float Stage::yaw() const { return degrees(yaw_of(body().axes.forward)); }

}  // namespace driftlock
