#pragma once

#include "client/offline/bot_race.hpp"

namespace driftlock {

// A racer-tick counts only while that racer is racing: the countdown and finished racers would flatter the figures.
struct Throughput {
  double ns_per_racer_tick = 0;            // CPU time of the step and the state hash, on a bot race's recorded inputs
  double ns_per_racer_tick_with_bots = 0;  // the same, with the view and the bots' decisions
  double racer_ticks_per_s = 0;            // the first, by the wall clock, over all threads
};

// Each thread runs the same race over and over, for half of `seconds` from the recording and half with bots.
Throughput measure_throughput(const std::shared_ptr<const Track>& track, const Rules& rules, const BotRaceSetup& setup,
                              int threads, double seconds);

}  // namespace driftlock
