// All that the episodes of one environment share.
#pragma once

#include "shared/driver/bot.hpp"
#include "shared/files/course.hpp"
#include "shared/observe/observe.hpp"
#include "shared/sim/setup.hpp"

namespace driftlock::training {

struct Terms {
  int laps = 1;
  int bots = 0;
  Skill skill = kDefaultSkill;
  std::optional<Character> character{};
  Senses senses{};
  int frame_skip = 1;
  int action_delay_ticks = 0;
  bool drives_countdown = false;
  std::uint32_t time_limit_ticks = 0;  // from the end of the countdown
};

struct Arena {
  Arena(Course given_course, const Terms& given_terms);

  // The bots sit first, as they do on a server.
  [[nodiscard]] int learner_seat() const { return terms.bots; }
  [[nodiscard]] RaceSetup line_up(std::uint64_t seed) const;

  Course course;
  Terms terms;
  Guide guide;
  std::shared_ptr<const RacePlan> plan;  // null without bots
};

}  // namespace driftlock::training
