// One race, as its learners meet it. It is a value, and a copy takes as long at any tick.
#pragma once

#include "client/training/input_log.hpp"
#include "client/training/recording.hpp"
#include "client/training/settings.hpp"

namespace driftlock::replay {
class FileWriter;
}

namespace driftlock::training {

class Episode {
 public:
  // A learner's part ends when it finishes or is a DNF. From then on it earns nothing, and has no events.
  struct Learner {
    int seat = 0;
    EventSet events{};  // of the last step
    double metres = 0;  // past the start line
    double metres_before_step = 0;
  };

  // How it began.
  struct Origin {
    std::shared_ptr<const Course> course;
    std::uint64_t seed = 0;
    BotSettings rivals{};

    // In a replay, the learners take these seats over at this tick, and the others repeat their inputs.
    std::shared_ptr<const Recording> recording{};
    std::vector<int> seats{};
    std::uint32_t tick = 0;
  };

  // What has come of it since.
  struct State {
    LocalRace::Checkpoint race;
    std::vector<Input> delayed_inputs;  // for each tick of the delay, for each learner
    std::vector<Input> past_inputs;     // for each tick, for each seat
  };

  // The settings must outlive it. Unless it is in a replay, it chooses the origin's seats and tick.
  Episode(const EnvSettings& settings, Origin origin);
  Episode(const EnvSettings& settings, Origin origin, State state);

  // Holds each learner's input for `frame_skip` ticks, which begin after the delay.
  void step(std::span<const Input> inputs);
  void step_one_tick(std::span<const Input> inputs);

  // A hint that `step` is next.
  void prefetch_for_step() const;

  // Once the learners are home their rivals race on to the end, as on a server. An empty path writes no replay.
  [[nodiscard]] RaceResult result(const std::filesystem::path& replay_file) const;

  [[nodiscard]] bool terminated(const Learner& learner) const { return !race_.is_racing(learner.seat); }
  [[nodiscard]] bool truncated(const Learner& learner) const { return !terminated(learner) && is_out_of_time(); }
  [[nodiscard]] bool has_ended() const { return racing_learners_ == 0 || is_out_of_time(); }

  [[nodiscard]] std::span<const Learner> learners() const { return std::span{learners_}.first(learner_count_); }
  [[nodiscard]] const LocalRace& race() const { return race_; }
  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] State state() const { return {race_.checkpoint(), delayed_inputs_, past_inputs_.all()}; }

 private:
  [[nodiscard]] bool is_out_of_time() const { return race_.tick() >= last_tick_; }
  [[nodiscard]] Frame recorded_frame_after(std::uint32_t tick) const;
  [[nodiscard]] std::unique_ptr<replay::FileWriter> write_so_far(const std::filesystem::path& file) const;
  Input& delayed(std::uint32_t tick, std::size_t learner);
  void log_inputs(const Frame& frame);
  void seat_learners();

  const EnvSettings* settings_;
  std::uint32_t last_tick_ = 0;
  int racing_learners_ = 0;
  std::size_t learner_count_ = 0;
  std::vector<Input> delayed_inputs_;
  Origin origin_;
  std::array<Learner, kMaxRacers> learners_{};
  LocalRace race_;
  InputLog past_inputs_;
};

}  // namespace driftlock::training
