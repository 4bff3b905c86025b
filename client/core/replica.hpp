// The client's own copy of the world, stepped from sealed frames and checked against the server's hash on every tick.
#pragma once

#include <optional>
#include <vector>

#include "client/core/player.hpp"
#include "shared/sim/world.hpp"

namespace driftlock::client {

class Replica {
 public:
  struct Desync {
    std::uint32_t tick;
    Bytes state;
  };

  explicit Replica(Course course) : course_(std::move(course)), frames_(wire::kMaxFrames) {}

  // Starts over from this state. Frames that came before it are kept.
  void restore(const World& world);

  // In any order, and any number of times. A frame is forgotten when one wire::kMaxFrames later comes.
  void take(const wire::Frames& message);

  // False when the next frame has not come.
  bool step_next();

  // Later frames have come, and the next one will not without being asked for.
  [[nodiscard]] bool has_gap() const { return newest_tick_ > tick() && find(tick() + 1) == nullptr; }

  // The first tick since `restore` whose hash was not the server's.
  [[nodiscard]] const std::optional<Desync>& desync() const { return desync_; }

  [[nodiscard]] const Course& course() const { return course_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const RaceView& view() const { return view_; }
  [[nodiscard]] const Frame& last_frame() const { return last_frame_; }
  [[nodiscard]] std::uint32_t tick() const { return world_.race.tick; }

 private:
  struct Slot {
    std::uint32_t tick = 0;
    wire::SealedFrame sealed;
  };

  [[nodiscard]] const wire::SealedFrame* find(std::uint32_t at_tick) const;

  Course course_;
  World world_;
  RaceView view_;
  Frame last_frame_;
  std::vector<Slot> frames_;
  std::uint32_t newest_tick_ = 0;
  std::optional<Desync> desync_;
};

}  // namespace driftlock::client
