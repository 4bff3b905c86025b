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

  HandlingRules handling;
  HorizonRules autohorizon;
  ElevatorRules elevator;
  ContactRules contact;
  MeterRules meters;
  UfoRules ufo;
  RainRules rain;
  CourseRules course;

  Dash ring_dash{1.2F, 15};
  Dash boost_dash{1.25F, 40};
  Dash cradle_dash{1.3F, 30};
  Dash rain_dash{1.15F, 100};
};

}  // namespace driftlock
