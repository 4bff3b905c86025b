#include "shared/sim/rule_keys.hpp"

#include <algorithm>
#include <sstream>
#include <string>
#include <type_traits>

#include "shared/base/bad_input.hpp"

namespace driftlock {
namespace {

constexpr bool kPublished = true;
constexpr bool kOurs = false;

// `Field` is a lambda that picks one member out of the rules.
template <class Field>
constexpr RuleKey make_key(std::string_view name, Field, bool published, double lowest, double highest,
                           std::string_view meaning) {
  using Value = std::remove_cvref_t<std::invoke_result_t<Field, Rules&>>;
  using Stored = std::conditional_t<std::is_floating_point_v<Value>, Value, int>;
  const auto get = [](const Rules& rules) { return static_cast<double>(static_cast<Stored>(Field{}(rules))); };
  const auto assign = [](Rules& rules, double value) {
    Field{}(rules) = static_cast<Value>(static_cast<Stored>(value));
  };

  RuleKey key{name, RuleKey::Type::real, lowest, highest, {}, published, meaning, get, assign};
  if constexpr (std::is_same_v<Value, int>) key.type = RuleKey::Type::whole;
  if constexpr (std::is_same_v<Value, bool>) key.type = RuleKey::Type::flag;
  if constexpr (std::is_enum_v<Value>) {
    key.type = RuleKey::Type::choice;
    key.choices = kNames<Value>;
  }
  return key;
}

// A key's name is its member's, so the two cannot drift apart.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RULE(member, ...) make_key(#member, [](auto& rules) -> auto& { return rules.member; }, __VA_ARGS__)
#define DASH(member, whose_ticks, source)                                   \
  RULE(member.power, kPublished, 1, 4, "Top speed's factor after " source), \
      RULE(member.ticks, whose_ticks, 0, 10000, "How long that lasts")
// NOLINTEND(bugprone-macro-parentheses)

constexpr std::array kKeys{
    RULE(countdown_s, kOurs, 0, 60, "From the first frame to the start"),
    RULE(finish_grace_s, kOurs, 0, 86400, "Race time after the winner before the rest are DNF"),
    RULE(air, kPublished, 0, 1, "The module that runs in the air"),
    RULE(rain_zero_based_rank, kOurs, 0, 1, "Rain counts ranks from 0, and so reaches one racer more"),
    RULE(red_eyes_lightens, kPublished, 0, 1, "Red Eyes lightens gravity as Rain does"),
    RULE(no_jump_drops_lift, kPublished, 0, 1, "A dash has no lift on `no_jump` ground"),

    RULE(handling.top_speed, kOurs, 1, 150, "m/s"),
    RULE(handling.reverse_speed, kOurs, 0, 150, "m/s"),
    RULE(handling.acceleration, kOurs, 1, 1000, "m/s² from rest; it tapers toward top speed"),
    RULE(handling.dash_acceleration, kOurs, 1, 1000, "m/s² during a dash"),
    RULE(handling.braking, kOurs, 1, 1000, "m/s²"),
    RULE(handling.coasting, kOurs, 0, 1000, "m/s² lost on the ground, above the speed that the throttle asks for"),
    RULE(handling.overspeed_drag, kOurs, 0, 1000, "m/s² lost on the ground, above top speed"),
    RULE(handling.turn_rate, kOurs, 1, 720, "Degrees a second at full stick"),
    RULE(handling.hard_turn_gain, kOurs, 1, 4, "What a held hard turn tightens to, from its 20th tick to its 80th"),
    RULE(handling.grip, kOurs, 1, 50, "How fast a sideways slip dies, per second"),
    RULE(handling.drift_turn_rate, kOurs, 1, 720, "Degrees a second in a drift"),
    RULE(handling.drift_grip, kOurs, 1, 50, "Grip in a drift"),
    RULE(handling.drift_speed, kOurs, 0.1, 2, "Top speed's factor in a drift"),
    RULE(handling.offroad_speed, kOurs, 0.1, 1, "Top speed's factor off the road, unless dashing"),
    RULE(handling.offroad_drag, kOurs, 0, 1000, "m/s² lost off the road, above that speed"),
    RULE(handling.air_control, kOurs, 0, 1, "The share of steering and acceleration left in Skydrift's air"),
    RULE(handling.air_overspeed_drag, kOurs, 0, 1000, "m/s² lost in Skydrift's air, above top speed"),
    RULE(handling.slide_speed, kOurs, 1, 50, "m/s down a steep face or off a ledge"),

    RULE(autohorizon.time_base, kOurs, 0, 2.5, "Scales every turn of the road normal"),
    RULE(autohorizon.sample_ticks, kPublished, 1, 1000, "How often the flag is set from the ground"),
    RULE(autohorizon.upright, kPublished, -1, 1, "The flag is set when road normal · world up is above this"),
    RULE(autohorizon.rate, kPublished, 0, 0.4, "The share of the way to level that a miss turns, times the time base"),

    RULE(elevator.raised_degrees, kPublished, 0, 45, "Nose up, while elevation frames last"),
    RULE(elevator.spent_degrees, kPublished, 0, 45, "Nose up, after them"),
    RULE(elevator.lowered_degrees, kPublished, 0, 45, "Nose down"),
    RULE(elevator.frames, kOurs, 0, 255, "Elevation frames after a landing"),
    RULE(elevator.rate, kOurs, 1, 2000, "Degrees a second by which the tilt moves"),

    RULE(contact.shove_decay, kOurs, 0, 0.99, "The share of a recoil or a bump that is left after each tick"),
    RULE(contact.wall_steer, kOurs, 0, 1, "The share of the angle to a brushed wall by which a tick turns the racer"),
    RULE(contact.bump_bounce, kOurs, 0, 1, "The share of the closing speed that each of two racers is shoved by"),
    RULE(contact.bump_push, kOurs, 0, 50, "More shove, in m/s for each metre of overlap"),

    RULE(meters.level_1_cost, kPublished, 1, 2000, "Of a level 1 card"),
    RULE(meters.level_2_cost, kPublished, 1, 2000, "Of a level 2 card"),
    RULE(meters.last_word_cost, kOurs, 1, 2000, "Of a Last Word"),
    RULE(meters.ring_gain, kOurs, 0, 2000, "To the spell meter, from a ring, in first place"),
    RULE(meters.ring_last_word_gain, kOurs, 0, 2000, "The same for the Last Word meter"),
    RULE(meters.last_place_gain, kOurs, 1, 10, "What those gains rise to in last place, as a factor"),
    RULE(meters.passive_ticks, kOurs, 1, 10000, "Meters gain on state frames that are multiples of this"),
    RULE(meters.passive_gain, kOurs, 0, 2000, "To each spell meter"),
    RULE(meters.passive_last_word_gain, kOurs, 0, 2000, "To the Last Word meter"),
    RULE(meters.ring_lockout_ticks, kOurs, 0, 255, "Before the same ring gives again"),

    RULE(ufo.ticks, kOurs, 1, 10000, "How long UFO lasts"),
    RULE(ufo.speed, kOurs, 1, 4, "Top speed's factor under it"),
    RULE(rain.ticks, kOurs, 1, 10000, "How long Rain lasts"),
    RULE(rain.first_slowed, kPublished, 0, 0.9, "The share of top speed that the leader loses"),
    RULE(rain.second_slowed, kPublished, 0, 0.9, "The same in second place"),
    RULE(rain.third_slowed, kPublished, 0, 0.9, "The same in third place"),

    RULE(course.side_margin, kOurs, 1, 10000, "Metres beyond the road's edge at which a racer is astray"),
    RULE(course.fall_margin, kOurs, 1, 10000, "Metres under the path at which a racer is astray"),
    RULE(course.astray_s, kOurs, 0, 600, "Astray for this long respawns"),
    RULE(course.stuck_s, kOurs, 1, 600, "Trying for this long without making 10 m respawns"),

    DASH(ring_dash, kPublished, "a ring"),
    DASH(cradle_dash, kPublished, "Cradle"),
    DASH(rain_dash, kOurs, "casting Rain"),
    RULE(boost_dash.power, kOurs, 1, 4, "Top speed's factor after `boost` ground"),
    RULE(boost_dash.ticks, kOurs, 0, 10000, "How long that lasts"),
};

#undef DASH
#undef RULE

}  // namespace

std::span<const RuleKey> rule_keys() { return kKeys; }

const RuleKey* find_rule(std::string_view name) {
  const auto found = std::ranges::find(rule_keys(), name, &RuleKey::name);
  return found == rule_keys().end() ? nullptr : &*found;
}

void set_rule(Rules& rules, const RuleKey& key, double value) {
  // Rules hold floats, so a limit that has been through one must still count as in range.
  const auto rounded = [](double number) { return static_cast<float>(std::clamp(number, -1e30, 1e30)); };
  const bool in_range = rounded(value) >= rounded(key.lowest) && rounded(value) <= rounded(key.highest);
  const bool real = key.type == RuleKey::Type::real;
  if (!in_range || (!real && value != static_cast<int>(value))) {
    std::ostringstream message;
    message << key.name << " must be a " << (real ? "" : "whole ") << "number from " << key.lowest << " to "
            << key.highest << ", not " << value;
    throw BadInput(message.str());
  }
  key.assign(rules, value);
}

}  // namespace driftlock
