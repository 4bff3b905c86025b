#include "tests/fake/parts.hpp"

#include "shared/math/angle.hpp"
#include "shared/track/track.hpp"

namespace driftlock::fake {

TrackData small_track() {
  constexpr int kPoints = 24;
  constexpr float kRadius = 45;
  TrackData data;
  data.name = "Small";
  add_box(data, {0, -1, 0}, {400, 2, 400}, Surface::road);
  for (int point = 0; point < kPoints; ++point) {
    const auto [sin, cos] = sin_cos(2 * kPi * static_cast<float>(point) / kPoints);
    const Vec3 at{kRadius * sin, 0, kRadius * cos};
    data.path.push_back({at, 18});
    if (point % 6 == 3) data.items.push_back({.kind = ItemKind::ring, .at = at, .radius = 6});
  }
  return data;
}

server::RoomSettings small_room(int racers, wire::Pace pace) {
  static const auto venue = server::prepare_venue(std::make_shared<const Track>(small_track()), Rules{}, 2);
  server::RoomSettings settings;
  settings.rotation = {venue};
  settings.racers = racers;
  settings.pace = pace;
  settings.seed = 1;
  if (pace == wire::Pace::turbo) settings.stall_budget = kEndless;
  return settings;
}

link::Entropy entropy_from(std::uint64_t seed) { return link::Entropy{link::sha256(bytes_of(std::to_string(seed)))}; }

link::Address stranger(int number, std::uint16_t port) {
  return {link::Ip::v4({198, 51, 100, static_cast<std::uint8_t>(number)}), port};
}

Server::Server(server::RoomSettings room, const server::Limits& limits, std::uint64_t seed)
    : settings(std::move(room)),
      identity(link::KeyPair::from_secret(link::sha256(bytes_of("identity")))),
      quotas(limits),
      shard(kStart, {settings, identity, quotas, notebook}, {}, entropy_from(seed)) {}

}  // namespace driftlock::fake
