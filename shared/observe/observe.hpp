// The one function behind every observation, on a server and in a training process.
#pragma once

#include "shared/math/angle.hpp"
#include "shared/observe/observation.hpp"
#include "shared/observe/track_profile.hpp"

namespace driftlock {

struct World;

// All that there is to observe.
struct ObservedRace {
  const World& world;
  const LastRespawns& respawns;
  const Track& track;
  const TrackProfile& profile;
};

class Observer {
 public:
  // The senses must have no fault.
  explicit Observer(const Senses& senses);

  [[nodiscard]] const Layout& layout() const { return senses_.layout; }
  [[nodiscard]] std::size_t row_size() const { return row_size_; }

  // Fills `row`, which has `row_size` floats. It allocates nothing.
  void observe(const ObservedRace& race, int seat, std::span<float> row) const;

 private:
  Senses senses_;
  std::size_t row_size_;
  std::array<SinCos, kMostParts.rays> ray_angles_{};
};

}  // namespace driftlock
