// The scenarios in docs/scenarios still show what docs/physics.md says of them.
#include <algorithm>

#include "tests/shared/math/near.hpp"
#include "tests/shared/sim/traces/table.hpp"

namespace driftlock {
namespace {

Table trace_example(const std::string& name, int racer = 0) {
  return trace(DRIFTLOCK_ROOT "/docs/scenarios/" + name + ".toml", racer);
}

bool reports(const Table& run, const char* event) {
  return std::ranges::any_of(run,
                             [&](const CsvRow& row) { return row.text("events").find(event) != std::string::npos; });
}

CsvRow row_at_z(const Table& run, float z) {
  const auto found = std::ranges::find_if(run, [&](const CsvRow& row) { return row.number("z") >= z; });
  REQUIRE((found != run.end()));
  return *found;
}

}  // namespace

TEST_CASE("the ring bounce stops a fall of 15 m/s, rises 1.5 m with no impulse, and reaches the platform") {
  const Table run = trace_example("ring_bounce");
  CHECK(run[59].text("events") == "elevator_reset");
  CHECK(run[59].number("y_velocity") == near(-59 * 0.256));
  CHECK(run[60].text("events") == "ring ground_ring ring_bounce");
  CHECK(run[60].number("y_velocity") == 0);
  CHECK(row_at_z(run, 58).number("y") == near(1.5, 0.05));
  CHECK(std::ranges::none_of(run, [](const CsvRow& row) { return row.number("y_velocity") > 0; }));
  CHECK(run.back().text("motion") == "ground");
}

TEST_CASE("0.3 m further on, the same fall touches the lip between two samples and goes on falling") {
  const Table run = trace_example("missed_landing");
  CHECK(run[0].number("z") - trace_example("ring_bounce")[0].number("z") == near(0.3));
  CHECK(reports(run, "graze"));
  CHECK(reports(run, "ground_ring"));
  CHECK_FALSE(reports(run, "elevator_reset"));
  CHECK_FALSE(reports(run, "ring_bounce"));
  CHECK(run.back().number("y_velocity") == -20);
}

TEST_CASE("a dive and a climb cross 100 m 2.3 s sooner than level flight, and 2.8 m higher") {
  const CsvRow level = row_at_z(trace_example("dive_and_climb", 0), 100);
  const CsvRow dived = row_at_z(trace_example("dive_and_climb", 1), 100);
  CHECK((level.number("tick") - dived.number("tick")) / 50 == near(2.3, 0.05));
  CHECK(dived.number("y") - level.number("y") == near(2.8, 0.05));
}

}  // namespace driftlock
