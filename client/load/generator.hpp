// Runs one load test, on the calling thread: join, warm up, measure, leave.
#pragma once

#include <functional>
#include <string_view>

#include "client/load/own_server.hpp"
#include "client/load/report.hpp"
#include "client/load/squad.hpp"

namespace driftlock::load {

struct LoadPlan {
  const OwnServer* own_server = nullptr;  // to measure its cost as well
  SquadSetup squad;                       // the rooms' names are made up
  int rooms = 1;
  Duration time = 10s;
};

// Tells `progress` how things stand about once a second; that may throw to end the test. Throws std::runtime_error if
// the clients cannot all race.
Report run_load(const LoadPlan& plan, const std::function<void(std::string_view line)>& progress);

}  // namespace driftlock::load
