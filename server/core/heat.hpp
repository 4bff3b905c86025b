// A race under way: it decides when each frame is sealed, and gathers it from the pilots.
#pragma once

#include <vector>

#include "server/core/pilot.hpp"

namespace driftlock::server {

class Heat {
 public:
  struct Setup {
    std::shared_ptr<const Venue> venue;
    RaceSetup race;
    std::vector<Driver> drivers;  // by seat
    Instant first_due;
  };

  Heat(Instant now, const Setup& setup, const RoomSettings& settings);

  void offer(Instant now, int seat, const wire::Inputs& inputs) { pilots_[seat].offer(now, inputs, schedule_); }

  // The seat leaves the race with the next frame.
  void retire(int seat);

  // Frames are still sealed, at 50 Hz whatever the pace.
  void pause(bool paused) { paused_ = paused; }
  [[nodiscard]] bool paused() const { return paused_; }

  // kNever once the race is over.
  [[nodiscard]] Instant seal_at() const;

  // A hint that `seal` is next.
  void prepare_to_seal() const;

  // Returns the time that the server itself lost for good, by being too far behind to catch up.
  Duration seal(Instant now);

  [[nodiscard]] Race& race() { return race_; }
  [[nodiscard]] const Race& race() const { return race_; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] Pilot& pilot(int seat) { return pilots_[seat]; }
  [[nodiscard]] Conduct conduct(Instant now, int seat) const { return pilots_[seat].conduct(now, schedule_); }

 private:
  [[nodiscard]] Duration stalled_in_all(Instant now) const;

  Race race_;
  Schedule schedule_;
  std::vector<Pilot> pilots_;
  std::uint32_t retiring_seats_ = 0;
  bool paused_ = false;
  wire::Pace pace_;
  Duration stalled_at_last_slip_{};
};

}  // namespace driftlock::server
