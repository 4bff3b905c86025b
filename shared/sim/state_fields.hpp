// Every field of the state by name, for checking a received world and for naming where two worlds differ.
#pragma once

#include <string_view>
#include <tuple>

#include "shared/sim/world.hpp"

namespace driftlock {

template <class Owner, class Value>
struct Field {
  std::string_view name;
  Value Owner::* member;

  static constexpr std::size_t kBytes = sizeof(Value);
};

// The assertion fails for a field left out of a list, and for padding, which would leak into the hash.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define F(member) \
  Field<Owner, decltype(Owner::member)> { #member, &Owner::member }
#define FIELDS(Type, ...)                                                         \
  constexpr auto fields_of(const Type*) {                                         \
    using Owner = Type;                                                           \
    return std::tuple{__VA_ARGS__};                                               \
  }                                                                               \
  static_assert(std::apply([](auto... f) { return (decltype(f)::kBytes + ...); }, \
                           fields_of(static_cast<Type*>(nullptr))) == sizeof(Type))
// NOLINTEND(bugprone-macro-parentheses)

FIELDS(Vec3, F(x), F(y), F(z));
FIELDS(Axes, F(forward), F(up));
FIELDS(Random, F(state));
FIELDS(BlinkState, F(profile), F(eyes), F(timer), F(gaze));
FIELDS(Body, F(position), F(axes), F(speed), F(side_speed), F(y_velocity), F(shove), F(carried), F(velocity),
       F(ride_height));
FIELDS(Footing, F(tilt), F(water_level), F(ground_type), F(grounded), F(near_ground), F(autohorizon), F(held_up),
       F(under_water), F(in_updraft), F(wall_lock), F(platform), F(jump_frames), F(wall_frames), F(elevation_frames),
       F(landing_window), F(ring_window), F(unused));
FIELDS(Controls, F(held), F(drifting), F(turn_side), F(turn_ticks), F(unused), F(start_throttle_ticks), F(hops),
       F(hop_window));
FIELDS(Powers, F(dash_power), F(dash_ticks), F(effect_ticks), F(spell_meters), F(last_word_meter), F(red_ring_lockout),
       F(last_ring), F(last_ring_lockout), F(swap_dash_lockout), F(card), F(swapped), F(ring_due), F(red_ring_due),
       F(granted), F(unused));
FIELDS(Flight, F(velocity), F(launched_along), F(speed), F(frame), F(pitch), F(yaw), F(roll), F(pitch_rate),
       F(yaw_rate), F(wing_frames), F(action), F(entry), F(fifths_left), F(pressed));
FIELDS(Progress, F(along), F(along_shortcut), F(safe_along), F(stuck_along), F(line_fraction), F(line_tick),
       F(safe_circuit), F(circuit), F(laps_done), F(stuck_ticks), F(astray_ticks), F(unused), F(route), F(place),
       F(respawns), F(status));
FIELDS(Racer, F(body), F(footing), F(controls), F(powers), F(flight), F(progress), F(blink), F(character), F(motion),
       F(unused));
FIELDS(RaceState, F(cards), F(blinks), F(tick), F(race_tick), F(go_tick), F(winner_tick), F(laps), F(racer_count),
       F(prop_count), F(phase), F(paused), F(unused));

#undef FIELDS
#undef F

}  // namespace driftlock
