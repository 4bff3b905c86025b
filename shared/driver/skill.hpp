#pragma once

#include "shared/base/enum.hpp"

namespace driftlock {

enum class Skill : std::uint8_t { beginner, amateur, expert, best };
constexpr auto names_of(Skill) { return names("beginner", "amateur", "expert", "best"); }

inline constexpr Skill kDefaultSkill = Skill::best;

struct Temperament {
  float pace;
  float speed_cap;  // as a share of top speed
  bool drifts;
  int spell_interval_ticks;
};

inline constexpr std::array<Temperament, kCount<Skill>> kTemperaments{{
    {0.55F, 0.8F, false, 250},
    {0.65F, 0.95F, false, 100},
    {0.85F, 10, true, 40},
    {1, 10, true, 15},
}};

}  // namespace driftlock
