// Whoever drives one seat through one race: its owner, on time or late, or the server's bot.
#pragma once

#include <optional>

#include "server/core/input_window.hpp"
#include "server/core/race.hpp"
#include "server/core/schedule.hpp"
#include "server/core/status.hpp"

namespace driftlock::server {

class Pilot {
 public:
  Pilot(Instant now, int seat, Driver driver, const RoomSettings& settings);

  void offer(Instant now, const wire::Inputs& message, const Schedule& schedule);

  // Its owner has connected anew, and will count inputs afresh.
  void restart(Instant now, std::uint32_t sealed_tick);
  void hand_to(Driver driver) { conduct_.driver = driver; }

  // Until when the next frame must wait for this seat.
  [[nodiscard]] Instant hold_until(const Schedule& schedule) const;

  void prepare_for(std::uint32_t tick) const {
    prefetch(conduct_);
    window_.prepare_for(tick);
  }

  Input take_input(Instant now, const Schedule& schedule, Race& race);

  // How early the owner's inputs have come since the last call; nothing if none has. `race` is left to the caller.
  std::optional<wire::Timing> take_timing(const Schedule& schedule);

  [[nodiscard]] Conduct conduct(Instant now, const Schedule& schedule) const;

 private:
  struct Arrival {
    std::uint32_t tick;
    Instant at;
  };

  [[nodiscard]] bool is_missing() const { return conduct_.driver == Driver::owner && !window_.has_next(); }
  [[nodiscard]] Duration budget_left() const { return stall_budget_ - conduct_.stalled; }
  void charge_wait(Instant now, const Schedule& schedule);

  int seat_;
  wire::Pace pace_;
  Duration seat_timeout_;
  Duration stall_budget_;
  Instant heard_at_;
  std::optional<Arrival> least_early_;
  std::optional<Bot> bot_;
  Conduct conduct_;
  InputWindow window_;
};

}  // namespace driftlock::server
