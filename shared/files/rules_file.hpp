#pragma once

#include "shared/files/toml.hpp"
#include "shared/sim/rules.hpp"

namespace driftlock {

// Lays a rules file, or the [rules] table of another file, over `rules`. Keys that it leaves out keep their values.
void apply_rules(const Toml& table, Rules& rules);

}  // namespace driftlock
