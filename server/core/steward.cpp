#include "server/core/steward.hpp"

#include <utility>

namespace driftlock::server {

void Steward::review(Instant now, int seat, const Conduct& conduct, std::string_view name, const link::Quality& quality,
                     const RoomLog& log) {
  Record& record = records_[seat];
  const bool stood_in = conduct.driver == Driver::stand_in;
  if (std::exchange(record.stood_in, stood_in) != stood_in && conduct.driver != Driver::nobody) {
    log.note(Severity::info, "\"{}\" {}", name, stood_in ? "is away; a bot drives the seat" : "drives again");
  }
  if (conduct.budget_spent && !std::exchange(record.budget_spent, true)) {
    log.note(Severity::warning, "\"{}\" has spent its stall budget of {:g} s; its late inputs are now filled in", name,
             in_seconds(conduct.stalled));
  }

  const bool is_slow = conduct.waited_for || conduct.late_inputs >= record.late_inputs_named + kLateInputsWorthNaming;
  if (!is_slow || now < record.complained_at + kComplaintInterval) return;
  record.complained_at = now;
  record.late_inputs_named = conduct.late_inputs;
  log.note(Severity::warning, "{} \"{}\": {} late inputs, round trip {:.0f} ms, loss {:.1f}%",
           conduct.waited_for ? "waiting for" : "inputs come late from", name, conduct.late_inputs,
           in_milliseconds(quality.round_trip), 100 * quality.loss);
}

void Steward::tally(int seat, const Conduct& conduct, Observer& observer) {
  const Conduct before = std::exchange(records_[seat].tallied, conduct);
  if (conduct.late_inputs == before.late_inputs) return;
  observer.count(Incident::late_input, conduct.late_inputs - before.late_inputs);
  observer.count(Incident::filled_input, conduct.filled_inputs - before.filled_inputs);
}

}  // namespace driftlock::server
