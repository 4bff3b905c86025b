#include "shared/content/built_in.hpp"

#include <array>

namespace driftlock {

std::span<const EmbeddedTrack> embedded_tracks() {
  static constexpr std::array kTracks{
#include "embedded_tracks.inc"
  };
  return kTracks;
}

std::vector<std::string_view> built_in_track_names() {
  std::vector<std::string_view> names;
  for (const EmbeddedTrack& track : embedded_tracks()) names.push_back(track.name);
  names.insert(names.end(), {"void", "flat"});
  return names;
}

}  // namespace driftlock
