// Every tunable number. `rule_keys.cpp` gives each its range and says what it means.
#pragma once

#include "shared/sim/kinds.hpp"

namespace driftlock {

enum class AirModule : std::uint8_t { skydrift, heading };
constexpr auto names_of(AirModule) { return names("skydrift", "heading"); }

struct Dash {
  float power;
  int ticks;
};

struct HandlingRules {
  float top_speed = 30;
  float reverse_speed = 9;
  float acceleration = 18;
  float dash_acceleration = 60;
  float braking = 36;
  float coasting = 6;
  float overspeed_drag = 12;
  float turn_rate = 80;
  float hard_turn_gain = 1.25F;
  float grip = 16;
  float drift_turn_rate = 120;
  float drift_grip = 8;
  float drift_speed = 0.96F;
  float offroad_speed = 0.55F;
  float offroad_drag = 28;
  float air_control = 0.6F;
  float air_overspeed_drag = 3;
  float slide_speed = 5;
};

struct HorizonRules {
  float time_base = 1.2F;
  int sample_ticks = 20;
  float upright = 0.4F;
  float rate = 0.02F;
};

struct ElevatorRules {
  float raised_degrees = 18;
  float spent_degrees = 6;
  float lowered_degrees = 6;
  int frames = 60;
  float rate = 150;
};

struct ContactRules {
  float shove_decay = 0.8F;
  float wall_steer = 0.3F;
  float bump_bounce = 0.6F;
  float bump_push = 6;
  float knock_speed = 25;
};

struct MeterRules {
  int level_1_cost = 1000;
  int level_2_cost = 2000;
  int last_word_cost = 2000;
  int ring_gain = 130;
  int ring_last_word_gain = 90;
  float last_place_gain = 2;
  int passive_ticks = 10;
  int passive_gain = 6;
  int passive_last_word_gain = 5;
  int ring_lockout_ticks = 100;
  int red_ring_gain = 350;
  int red_ring_lockout_ticks = 500;
};

struct UfoRules {
  int ticks = 300;
  float speed = 1.15F;
};

struct RainRules {
  int ticks = 200;
  float first_slowed = 0.30F;
  float second_slowed = 0.25F;
  float third_slowed = 0.20F;
};

struct RedEyesRules {
  int ticks = 150;
  float sway = 0.4F;
  int sway_ticks = 40;
};

struct CardRules {
  float cradle_share = 0.5F;
  float reverie_share = 0.8F;
};

struct StartDashRules {
  float best = 1.35F;
  float good = 1.3F;
  float fair = 1.2F;
  float other = 1.1F;
  int ticks = 15;
};

// Factors on the handling rules.
struct CharacterRules {
  float acceleration = 1;
  float turn_rate = 1;
  float drift_speed = 1;
  float offroad_speed = 1;
};

struct HeadingAirRules {
  float gravity = 20;
  float terminal_speed = 0;
  float max_forward_speed = 10.8F;
  float forward_acceleration = 15.2F;
  float drag = 3.5F;
  float overspeed_deceleration = 10.1F;
  float side_speed = 3.4F;
  float max_back_speed = 5.4F;
  float back_recovery = 20.25F;
  bool creep_above_max_speed = false;
};

struct FlightRules {
  int wing_frames = 1800;
  float hop_speed = 16;
  int quick_hop_ticks = 25;
  float air_turn_rate = 60;
  int intro_frames = 30;
  int slide_frames = 5;
  int respawn_frames = 15;
  float updraft_speed = 40;
  float updraft_lift = 8;
  float boundary_margin = 60;
};

struct BlinkRules {
  float gaze_range = 40;
  int gaze_frames = 20;
  float touch_range = 3;
  int shut_frames = 30;
};

struct CourseRules {
  float side_margin = 15;
  float fall_margin = 12;
  float astray_s = 0.6F;
  float stuck_s = 6;
};

struct Rules {
  float countdown_s = 3;
  float finish_grace_s = 30;
  AirModule air = AirModule::skydrift;
  bool rain_zero_based_rank = false;
  bool red_eyes_lightens = false;
  bool no_jump_drops_lift = false;
  int ring_bounce_ticks = 12;
  int swap_dash_lockout_ticks = 200;
  int pad_jump_frames = 8;
  float flight_unit_m = 0.01125F;
  bool wind_catches_flight = false;
  float flight_wall_degrees = 45;

  HandlingRules handling;
  HorizonRules autohorizon;
  ElevatorRules elevator;
  ContactRules contact;
  MeterRules meters;
  UfoRules ufo;
  RainRules rain;
  RedEyesRules red_eyes;
  CardRules cards;
  CourseRules course;
  HeadingAirRules heading_air;
  FlightRules flight;
  BlinkRules blink;

  Dash ring_dash{1.2F, 15};
  Dash boost_dash{1.25F, 40};
  Dash cradle_dash{1.3F, 30};
  Dash rain_dash{1.15F, 100};
  Dash red_ring_dash{1.2F, 60};
  Dash swap_dash{1.2F, 10};
  Dash fan_dash{1.4F, 70};
  Dash reverie_dash{1.42F, 100};
  Dash orin_dash{1.4F, 30};
  Dash red_eyes_dash{1.2F, 100};
  StartDashRules start_dash;

  CharacterRules nue;
  CharacterRules suwako{.acceleration = 0.9F, .offroad_speed = 1.35F};
  CharacterRules udonge{.turn_rate = 1.1F, .drift_speed = 0.97F};
  CharacterRules orin{.acceleration = 1.2F, .turn_rate = 0.95F};

  [[nodiscard]] constexpr const CharacterRules& of(Character character) const {
    return this->*kCharacters[index_of(character)];
  }

 private:
  static constexpr std::array kCharacters{&Rules::nue, &Rules::suwako, &Rules::udonge, &Rules::orin};
};

}  // namespace driftlock
