// Every tunable number. `rule_keys.cpp` names them and says what each one means.
#pragma once

#include <array>

#include "shared/sim/kinds.hpp"

namespace driftlock {

enum class AirModule : std::uint8_t { skydrift, heading };
constexpr auto names_of(AirModule) { return names("skydrift", "heading"); }

struct Rules {
  float countdown_s = 3;
  float finish_grace_s = 30;
  AirModule air = AirModule::skydrift;
};

}  // namespace driftlock
