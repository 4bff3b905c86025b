// The text of /metrics. Every label's values come from a fixed list, so no client can add a series.
#pragma once

#include "server/net/event_loops.hpp"
#include "server/ops/meters.hpp"
#include "server/ops/recorder.hpp"

namespace driftlock::server {

inline constexpr const char* kMetricsType = "text/plain; version=0.0.4; charset=utf-8";

std::string metrics_text(EventLoops& loops, const Meters& meters, const Recorder& recorder);

}  // namespace driftlock::server
