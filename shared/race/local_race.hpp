// One race in this process, with no clock and no network. The server, the tools, training and replays all run this
// one. It is a value: a copy races on by itself.
#pragma once

#include <optional>

#include "shared/race/prepared_course.hpp"
#include "shared/race/scoreboard.hpp"
#include "shared/sim/setup.hpp"

namespace driftlock {

struct Participant {
  std::string name;
  bool bot = false;  // the built-in one

  friend bool operator==(const Participant&, const Participant&) = default;
};

// The server's bots are cpu-1, cpu-2 and so on.
std::string bot_name(int number);
bool is_bot_name(std::string_view name);

// The step ends a race when everybody is home, or the finish grace after the winner. These end one that has no winner
// in sight, by retiring whoever still races. Each counts race ticks after the countdown, and 0 is no limit.
struct RaceLimits {
  std::uint32_t no_progress_ticks = 120 * kTicksPerSecond;  // with no racer getting any further
  std::uint32_t time_limit_ticks = 0;
};
inline constexpr RaceLimits kNoLimits{0, 0};

// Metres past the line of the first lap; negative on the grid.
double metres_raced(const Track& track, const Progress& progress);

class LocalRace {
 public:
  struct Setup {
    RaceSetup start;
    std::vector<Participant> participants;  // by seat
    std::optional<Skill> bot_skill =
        kDefaultSkill;  // with none the caller drives the bots' seats too, as a replay does
    RaceLimits limits{};
    BotSettings bot_settings{};
    std::vector<Skill> skills_by_seat{};  // in place of `bot_skill`, unless it is empty
  };

  // All that a race with no limits has come to.
  struct Checkpoint {
    World world;
    Events events{};
    LastRespawns respawns{};
    Scoreboard scoreboard{};
    std::array<Bytes, kMaxRacers> bot_memories{};  // by seat
    std::uint32_t retiring_seats = 0;
    std::array<DnfCause, kMaxRacers> dnf_causes{};
  };

  // Bots named bot-1, bot-2 and so on, in every seat.
  static Setup bots_only(int racers, int laps, std::uint64_t seed = 1, Skill skill = kDefaultSkill);

  LocalRace(std::shared_ptr<const PreparedCourse> course, Setup setup);

  // The checkpoint's world must have the setup's racers, and fit the course.
  LocalRace(std::shared_ptr<const PreparedCourse> course, Setup setup, Checkpoint checkpoint);
  [[nodiscard]] Checkpoint checkpoint() const;

  // Adds the bots' inputs and any retirements to the caller's frame, steps it, and returns it.
  Frame step(Frame frame = {});

  // A hint that `step` is next.
  void prefetch_for_step() const;

  // The seat is a DNF from the next step on, unless it has finished.
  void retire(int seat, DnfCause cause);

  [[nodiscard]] const PreparedCourse& course() const { return *course_; }
  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Events& events() const { return events_; }  // of the last step
  [[nodiscard]] const LastRespawns& respawns() const { return respawns_; }
  [[nodiscard]] std::uint32_t tick() const { return world_.race.tick; }
  [[nodiscard]] bool is_racing(int seat) const { return world_.seats[seat].progress.status == Status::racing; }
  [[nodiscard]] bool finished() const { return world_.race.phase == Phase::finished; }

  // Made at most once a tick, and only if it is asked for.
  const RaceView& view();

  // So far, if the race is not over.
  [[nodiscard]] RaceResult result() const;

 private:
  struct SeatedBot {
    int seat;
    Bot bot;
  };

  bool has_reached_a_limit();
  void note_progress(std::uint32_t ticks_raced);

  // A step seldom touches anything past the world's last racer.
  std::shared_ptr<const PreparedCourse> course_;
  RaceLimits limits_;
  std::vector<SeatedBot> bots_;
  std::uint32_t retiring_seats_ = 0;
  std::uint32_t progressed_at_tick_ = 0;  // after the countdown
  Events events_{};
  World world_;
  Setup setup_;
  Scoreboard scoreboard_;
  LastRespawns respawns_{};
  std::array<double, kMaxRacers> furthest_m_{};
  std::array<DnfCause, kMaxRacers> dnf_causes_{};
  std::optional<std::uint32_t> view_tick_;
  RaceView view_;
};

}  // namespace driftlock
