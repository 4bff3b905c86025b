#include <cstddef>

#include "shared/sim/state.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace driftlock {

// The state has no padding (see `state_fields.hpp`), so its bytes are its value. Unused seats come last and are left
// out.
std::uint64_t state_hash(const World& world) {
  static_assert(offsetof(World, seats) == sizeof world.race + sizeof world.order);
  const std::uint64_t props = XXH3_64bits(world.prop_blinks.data(), world.race.prop_count * sizeof(BlinkState));
  return XXH3_64bits(&world, offsetof(World, seats) + world.racers().size_bytes()) ^ props;
}

}  // namespace driftlock
