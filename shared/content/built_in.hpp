// The tracks that are compiled into the programs: each file in tracks/, and the two endless ones.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace driftlock {

inline constexpr const char* kDefaultTrack = "meadow";

struct EmbeddedTrack {
  std::string_view name;
  std::string_view toml;
};

// Those that can be raced, in the order of their names.
std::span<const EmbeddedTrack> embedded_tracks();

// The same, then `void` and `flat`.
std::vector<std::string_view> built_in_track_names();

}  // namespace driftlock
