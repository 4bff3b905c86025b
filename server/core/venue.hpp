// A track and its rules, with everything slow worked out beforehand. Rooms and threads share one.
#pragma once

#include <memory>

#include "shared/driver/bot.hpp"
#include "shared/observe/guide.hpp"
#include "shared/wire/messages.hpp"

namespace driftlock::server {

struct Venue {
  std::shared_ptr<const Track> track;
  Rules rules;
  int laps = 0;
  std::shared_ptr<const RacePlan> plan;
  wire::TrackId track_id{};
  SharedBytes packed_track;
  SharedBytes track_message;
  std::shared_ptr<const Guide> guide;
};

// Takes up to a few seconds: never call it on a tick's thread.
std::shared_ptr<const Venue> prepare_venue(std::shared_ptr<const Track> track, const Rules& rules, int laps);

}  // namespace driftlock::server
