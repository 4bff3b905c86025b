#include "shared/sim/blinking.hpp"

#include <optional>
#include <string_view>

#include "shared/sim/frame_clock.hpp"
#include "shared/track/track.hpp"

namespace driftlock {
namespace {

// A letter a frame: open, half or closed.
constexpr std::string_view kMarioBlink = "HHCCHHOOHHCCHH";
constexpr std::string_view kBowserBlink = "HHHHCCCCOOOOOOOO";
constexpr std::string_view kPenguinBlink = "HHCCHHH";
constexpr std::string_view kBobombBlink = "CCCCCOOOOOCCCCC";
constexpr std::string_view kMrIBlink = "HHCCCCHH";

struct Countdown {
  int shortest;
  int longest;
  int closed_from;
};

std::optional<Countdown> countdown_of(BlinkProfile profile) {
  switch (profile) {
    case BlinkProfile::goomba: return Countdown{30, 79, 5};
    case BlinkProfile::pokey: return Countdown{30, 89, 4};
    case BlinkProfile::lakitu: return Countdown{20, 59, 4};
    case BlinkProfile::koopa: return Countdown{20, 69, 4};
    case BlinkProfile::koopa_the_quick: return Countdown{10, 24, 3};
    default: return std::nullopt;
  }
}

std::uint8_t reload(const Countdown& countdown, Random& random) {
  return static_cast<std::uint8_t>(random.between(countdown.shortest, countdown.longest));
}

Eyes eyes_at(std::string_view blink, std::size_t frame) {
  if (frame >= blink.size() || blink[frame] == 'O') return Eyes::open;
  return blink[frame] == 'H' ? Eyes::half : Eyes::closed;
}

// Starts the blink if asked to, and plays one frame of it, if one is under way.
Eyes play(BlinkState& state, std::string_view blink, bool start, Eyes idle = Eyes::open) {
  if (start) state.timer = static_cast<std::uint8_t>(blink.size());
  return state.timer == 0 ? idle : eyes_at(blink, blink.size() - state.timer--);
}

// One pair of eyes, and what it can see.
struct Watcher {
  std::span<const Racer> field;
  const Racer* self;  // null for a prop
  const Item* prop;

  // In the watcher's own axes.
  [[nodiscard]] std::optional<Vec3> nearest_racer() const {
    const Vec3 at = self != nullptr ? self->body.position : prop->at;
    std::optional<Vec3> nearest;
    for (const Racer& racer : field) {
      const Vec3 offset = racer.body.position - at;
      if (&racer != self && (!nearest || length_squared(offset) < length_squared(*nearest))) nearest = offset;
    }
    if (!nearest) return std::nullopt;
    return (self != nullptr ? self->body.axes : Axes::from_yaw(prop->yaw)).to_own(*nearest);
  }
};

Eyes bowser(BlinkState& state, const Watcher& watcher, std::uint32_t frame) {
  const Vec3 seen = watcher.nearest_racer().value_or(kWorldForward);
  const bool ahead = abs(seen.x) <= seen.z;
  const Eyes aside = seen.x > 0 ? Eyes::left : Eyes::right;
  return play(state, kBowserBlink, ahead && frame % 64 == 0, ahead ? Eyes::open : aside);
}

Eyes mr_i(BlinkState& state, const Watcher& watcher, const BlinkRules& rules) {
  const auto seen = watcher.nearest_racer();
  const bool in_gaze = seen && abs(seen->x) <= seen->z && length(*seen) <= rules.gaze_range;
  state.gaze = in_gaze && state.timer == 0 ? static_cast<std::uint8_t>(state.gaze + 1) : 0;
  return play(state, kMrIBlink, state.gaze >= rules.gaze_frames);
}

Eyes eyerok(BlinkState& state, const Watcher& watcher, const BlinkRules& rules) {
  const auto seen = watcher.nearest_racer();
  if (seen && length(*seen) <= rules.touch_range) state.timer = static_cast<std::uint8_t>(rules.shut_frames);
  if (state.timer == 0) return Eyes::open;
  --state.timer;
  return Eyes::closed;
}

Eyes next_eyes(BlinkState& state, const Watcher& watcher, std::uint32_t frame, Random& random,
               const BlinkRules& rules) {
  if (const auto countdown = countdown_of(state.profile)) {
    state.timer = state.timer == 0 ? reload(*countdown, random) : static_cast<std::uint8_t>(state.timer - 1);
    return state.timer <= countdown->closed_from ? Eyes::closed : Eyes::open;
  }
  switch (state.profile) {
    case BlinkProfile::mario: return eyes_at(kMarioBlink, frame % 64);
    case BlinkProfile::peach: return eyes_at(kMarioBlink, (frame + 32) % 64);
    case BlinkProfile::bowser: return bowser(state, watcher, frame);
    case BlinkProfile::penguin: return eyes_at(kPenguinBlink, (frame + 50 - 43) % 50);
    case BlinkProfile::mr_i: return mr_i(state, watcher, rules);
    case BlinkProfile::eyerok: return eyerok(state, watcher, rules);
    default: return play(state, kBobombBlink, state.timer == 0 && truncate(100 * random.unit()) == 0);
  }
}

void blink(BlinkState& state, const Watcher& watcher, RaceState& race, const BlinkRules& rules) {
  const bool global_clock = state.profile == BlinkProfile::bowser || state.profile == BlinkProfile::penguin;
  const std::uint32_t tick = global_clock ? race.tick : race.race_tick;
  if (!begins_a_frame(tick) || (race.paused && !global_clock)) return;
  state.eyes = next_eyes(state, watcher, frames_begun_by(tick) - 1, race.blinks, rules);
}

}  // namespace

BlinkState start_blinking(BlinkProfile profile, Random& random) {
  const auto countdown = countdown_of(profile);
  return {.profile = profile, .timer = countdown ? reload(*countdown, random) : std::uint8_t{0}};
}

void blink_all(World& world, const Track& track, const Rules& rules) {
  if (!begins_a_frame(world.race.tick) && !begins_a_frame(world.race.race_tick)) return;
  for (Racer& racer : world.racers()) blink(racer.blink, {world.racers(), &racer, nullptr}, world.race, rules.blink);
  for (int prop = 0; prop < world.race.prop_count; ++prop) {
    blink(world.prop_blinks[prop], {world.racers(), nullptr, &track.props()[prop]}, world.race, rules.blink);
  }
}

}  // namespace driftlock
