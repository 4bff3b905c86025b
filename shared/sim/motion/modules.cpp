#include "shared/sim/motion/modules.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace driftlock::motion {
namespace {

struct Module {
  Motion motion;
  int priority;
  bool (*can_run)(const RacerTick&);
  void (*run)(RacerTick&);
};

bool grounded(const RacerTick& tick) { return tick.racer.footing.grounded; }
bool always(const RacerTick& /*tick*/) { return true; }

constexpr std::array kModules{
    Module{Motion::ground, 10, grounded, run_ground},
    Module{Motion::skydrift_air, 0, always, run_skydrift_air},
};
static_assert(std::ranges::is_sorted(kModules, std::greater{}, &Module::priority));

template <std::size_t kRow>
bool try_module(RacerTick& tick) {
  constexpr Module kModule = kModules[kRow];
  if (!kModule.can_run(tick)) return false;
  tick.racer.motion = kModule.motion;
  kModule.run(tick);
  return true;
}

}  // namespace

// The table is unrolled when compiled, so every call in it is direct.
void run_best_module(RacerTick& tick) {
  [&]<std::size_t... kRows>(std::index_sequence<kRows...>) {
    (void)(try_module<kRows>(tick) || ...);
  }(std::make_index_sequence<kModules.size()>{});
}

}  // namespace driftlock::motion
