#include "tests/fake/path.hpp"

#include <algorithm>

namespace driftlock::fake {

// Two states, with the chance of entering the bad one set so that the long-run loss is the one asked for.
bool Path::loses(const Conditions& conditions) {
  const float stays_bad = std::max(conditions.loss, 1 - 1 / conditions.burst);
  const float turns_bad = conditions.loss < 1 ? conditions.loss * (1 - stays_bad) / (1 - conditions.loss) : 1;
  return lost_last_ = random_.unit() < (lost_last_ ? stays_bad : turns_bad);
}

std::vector<Duration> Path::delays(const Conditions& conditions, std::size_t bytes) {
  if (bytes > conditions.max_bytes || loses(conditions)) return {};
  std::vector<Duration> copies(random_.unit() < conditions.duplicates ? 2 : 1);
  for (Duration& delay : copies) {
    delay = std::max<Duration>(conditions.round_trip / 2 - conditions.jitter + share_of(2 * conditions.jitter), 1us);
    if (random_.unit() < conditions.reordering) delay += share_of(60ms);
  }
  return copies;
}

}  // namespace driftlock::fake
