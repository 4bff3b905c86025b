#include "client/training/arena.hpp"

namespace driftlock::training {

Arena::Arena(Course given_course, const Terms& given_terms)
    : course(std::move(given_course)),
      terms(given_terms),
      guide(*course.track),
      plan(terms.bots > 0 ? plan_race(course.track, course.rules) : nullptr) {}

RaceSetup Arena::line_up(std::uint64_t seed) const {
  RaceSetup setup{seed, terms.laps, std::vector<Entrant>(terms.bots + 1)};
  setup.entrants[learner_seat()].character = terms.character;
  return setup;
}

}  // namespace driftlock::training
