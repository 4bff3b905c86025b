#include "server/core/venue.hpp"

#include "shared/link/crypto.hpp"
#include "shared/track/track.hpp"
#include "shared/wire/codec.hpp"
#include "shared/wire/track_codec.hpp"

namespace driftlock::server {

std::shared_ptr<const Venue> prepare_venue(std::shared_ptr<const Track> track, const Rules& rules, int laps) {
  const Bytes packed = wire::pack_track(track->data());
  auto plan = plan_race(track, rules);
  auto guide = std::make_shared<const Guide>(*track);
  return std::make_shared<const Venue>(Venue{std::move(track), rules, laps, std::move(plan), link::sha256(packed),
                                             share(packed), share(wire::Encoder{}.encode(wire::TrackFile{packed})),
                                             std::move(guide)});
}

}  // namespace driftlock::server
