// A world to act a sentence of docs/physics.md out in. Only inputs change it, as in a race.
#pragma once

#include <functional>
#include <vector>

#include "shared/sim/setup.hpp"
#include "shared/sim/step.hpp"
#include "shared/sim/view.hpp"
#include "shared/track/track.hpp"
#include "tests/shared/math/near.hpp"
#include "tests/shared/track/scene.hpp"

namespace driftlock {

inline constexpr Input kFullThrottle{.throttle = 64};
inline constexpr Input kFullReverse{.throttle = -64};
inline constexpr Input kStickBack{.y = -64};
inline constexpr Input kStickForward{.y = 64};

// The default rules, but that no racer is ever astray, stuck or past the course boundary.
Rules free_play();

Rules free_play(const std::function<void(Rules&)>& change);

class Stage {
 public:
  // A scenario, for one racer or for several.
  explicit Stage(TrackData track, const RacerStart& start = {}, const Rules& rules = free_play());
  static Stage field(TrackData track, const std::vector<RacerStart>& starts, const Rules& rules = free_play());

  // From the grid, with a countdown.
  static Stage race(TrackData track, const RaceSetup& setup, const Rules& rules = {});

  // Until further notice.
  Stage& hold(Input input, int seat = 0);
  Stage& pause(bool paused = true);

  // In the next tick.
  Stage& press(Button button, int seat = 0);
  Stage& cast(Spell spell, int seat = 0);
  Stage& retire(int seat);

  Stage& run(int ticks = 1);

  // These watch seat 0, and return the number of ticks run: at least one. They fail the test if the wait has no end.
  int run_until(const std::function<bool()>& done);
  int run_until(Motion wanted);
  int run_until(Event wanted);

  // To the tick in which flight's next 30 Hz frame runs.
  Stage& run_frames(int frames = 1);

  [[nodiscard]] const Track& track() const { return track_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Events& events() const { return events_; }
  [[nodiscard]] const LastRespawns& respawns() const { return respawns_; }
  [[nodiscard]] RaceView view() const;

  [[nodiscard]] const Racer& racer(int seat = 0) const { return world_.seats[seat]; }
  [[nodiscard]] const Body& body(int seat = 0) const { return racer(seat).body; }
  [[nodiscard]] const Footing& footing(int seat = 0) const { return racer(seat).footing; }
  [[nodiscard]] const Powers& powers(int seat = 0) const { return racer(seat).powers; }
  [[nodiscard]] const Progress& progress(int seat = 0) const { return racer(seat).progress; }
  [[nodiscard]] const Flight& flight() const { return racer().flight; }
  [[nodiscard]] Motion motion() const { return racer().motion; }
  [[nodiscard]] Vec3 at(int seat = 0) const { return body(seat).position; }

  // In degrees: + nose up, and + to the left.
  [[nodiscard]] float nose() const;
  [[nodiscard]] float yaw() const;

  // In the last tick, and in all ticks so far.
  [[nodiscard]] bool saw(Event event, int seat = 0) const { return events_[seat].has(event); }
  [[nodiscard]] int count(Event event, int seat = 0) const { return counts_[seat][index_of(event)]; }

 private:
  Stage(const Rules& rules, TrackData track) : track_(std::move(track)), rules_(rules) {}

  Track track_;
  Rules rules_;
  World world_;
  Frame held_;
  std::array<Buttons, kMaxRacers> presses_{};
  Events events_{};
  LastRespawns respawns_{};
  std::array<std::array<int, kCount<Event>>, kMaxRacers> counts_{};
};

}  // namespace driftlock
