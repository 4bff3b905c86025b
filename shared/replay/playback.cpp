#include "shared/replay/playback.hpp"

#include <fmt/core.h>

#include "shared/base/bad_input.hpp"
#include "shared/sim/state.hpp"
#include "shared/sim/step.hpp"
#include "shared/track/track.hpp"

namespace driftlock::replay {
namespace {

// Only what comes straight from the state: a release may draw a racer differently and still have the same physics.
bool agrees(const RacerView& pose, const Racer& racer) {
  return pose.position == racer.body.position && pose.place == racer.progress.place &&
         pose.laps_done == racer.progress.laps_done && pose.status == racer.progress.status;
}

// The recorded race, run again.
class Rerun {
 public:
  Rerun(const Reader& reader, std::size_t max_track_bytes) try
      : header_(&reader.header()),
        track_(wire::unpack_track(reader.packed_track(), max_track_bytes)),
        rules_(wire::exact_rules(header_->rules)),
        world_(start_race(track_, rules_, header_->setup)) {
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: its track or rules: {}", reader.name(), error.what()));
  }

  void show(const wire::SealedFrame& sealed, const Spectator& spectator) {
    if (!spectator) return;
    observe(world_, events_, view_);
    spectator(sealed, view_);
  }

  std::optional<Difference> follow(const Block& block, const Spectator& spectator) {
    std::size_t still = 0;
    if (auto difference = compare_poses(block, still)) return difference;
    for (const wire::SealedFrame& sealed : block.frames) {
      step(world_, track_, rules_, sealed.frame, events_);
      scoreboard_.record(world_, events_);
      if (short_hash() != sealed.hash) return differs("the inputs do not lead to the recorded state");
      if (auto difference = compare_poses(block, still)) return difference;
      show(sealed, spectator);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Difference> compare_end(const End& end) const {
    if (end.ending != Ending::finished) return std::nullopt;
    if (world_.race.phase != Phase::finished) return differs("the replay has a result, but the race is not over");
    if (to_json(result()).text() != to_json(*end.result).text())
      return differs("the recorded result is not the race's");
    return std::nullopt;
  }

  [[nodiscard]] std::uint32_t short_hash() const { return static_cast<std::uint32_t>(state_hash(world_)); }

  [[nodiscard]] RaceResult result() const {
    return {track_.data().name, header_->setup.seed,           header_->setup.laps,    world_.race.tick,
            state_hash(world_), scoreboard_.standings(world_), names_by_seat(*header_)};
  }

 private:
  [[nodiscard]] Difference differs(std::string what) const { return {world_.race.tick, std::move(what)}; }

  // Moves `still` on if it is this tick's.
  std::optional<Difference> compare_poses(const Block& block, std::size_t& still) const {
    if (still == block.stills.size() || block.stills[still].tick != world_.race.tick) return std::nullopt;
    const std::span<const RacerView> poses = block.poses_of(still++);
    for (std::size_t seat = 0; seat < poses.size(); ++seat) {
      if (!agrees(poses[seat], world_.seats[seat])) return differs(fmt::format("the pose of seat {} is wrong", seat));
    }
    return std::nullopt;
  }

  const Header* header_;
  Track track_;
  Rules rules_;
  World world_;
  Events events_{};
  Scoreboard scoreboard_;
  RaceView view_;
};

void fill_view(const Block& block, std::size_t index, RaceView& view) {
  const Still& still = block.stills[index];
  view.tick = still.tick;
  view.race_tick = still.race_tick;
  view.phase = still.phase;
  view.paused = still.paused;
  std::ranges::copy(block.poses_of(index), view.racers.begin());
  std::ranges::copy(std::span{block.prop_eyes}.subspan(index * view.prop_count, view.prop_count),
                    view.prop_eyes.begin());
}

}  // namespace

bool has_our_physics(const Header& header) { return header.sim_version == kSimVersion; }

Verdict simulate(Reader& reader, const Spectator& spectator, std::size_t max_track_bytes) {
  Rerun rerun{reader, max_track_bytes};
  rerun.show({{}, rerun.short_hash()}, spectator);
  while (const std::optional<Block> block = reader.next()) {
    if (auto difference = rerun.follow(*block, spectator)) return {rerun.result(), std::move(difference)};
  }
  return {rerun.result(), rerun.compare_end(reader.end())};
}

void play_poses(Reader& reader, const Spectator& spectator) {
  const Header& header = reader.header();
  RaceView view{.go_tick = header.go_tick,
                .laps = static_cast<std::uint16_t>(header.setup.laps),
                .racer_count = static_cast<std::uint8_t>(header.seats.size()),
                .prop_count = static_cast<std::uint8_t>(header.prop_count)};
  while (const std::optional<Block> block = reader.next()) {
    for (std::size_t index = 0; index < block->stills.size(); ++index) {
      fill_view(*block, index, view);
      spectator(view.tick == 0 ? wire::SealedFrame{} : block->frames[view.tick - block->first_tick], view);
    }
  }
}

}  // namespace driftlock::replay
