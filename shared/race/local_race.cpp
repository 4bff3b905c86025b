#include "shared/race/local_race.hpp"

#include <limits>
#include <utility>

#include "shared/base/prefetch.hpp"
#include "shared/sim/state.hpp"
#include "shared/sim/step.hpp"
#include "shared/track/track.hpp"

namespace driftlock {

constexpr std::string_view kBotNamePrefix = "cpu-";

std::string bot_name(int number) { return std::string{kBotNamePrefix} + std::to_string(number); }

bool is_bot_name(std::string_view name) {
  return name.starts_with(kBotNamePrefix) && name.size() > kBotNamePrefix.size() &&
         name.find_first_not_of("0123456789", kBotNamePrefix.size()) == std::string_view::npos;
}

double metres_raced(const Track& track, const Progress& progress) {
  return static_cast<double>(track.path().length()) * progress.circuit + progress.along;
}

LocalRace::Setup LocalRace::bots_only(int racers, int laps, std::uint64_t seed, Skill skill) {
  Setup setup{{seed, laps, std::vector<Entrant>(racers)}, {}, skill};
  for (int number = 1; number <= racers; ++number)
    setup.participants.push_back({"bot-" + std::to_string(number), true});
  return setup;
}

LocalRace::LocalRace(std::shared_ptr<const PreparedCourse> course, Setup setup)
    : course_(std::move(course)),
      limits_(setup.limits),
      world_(start_race(*course_->track, course_->rules, setup.start)),
      setup_(std::move(setup)) {
  furthest_m_.fill(std::numeric_limits<double>::lowest());
  if (!setup_.bot_skill) return;
  for (int seat = 0; seat < world_.race.racer_count; ++seat) {
    if (!setup_.participants[seat].bot) continue;
    const Skill skill = setup_.skills_by_seat.empty() ? *setup_.bot_skill : setup_.skills_by_seat[seat];
    bots_.push_back({seat, {course_->plan, seat, skill, setup_.start.seed, setup_.bot_settings}});
  }
}

LocalRace::LocalRace(std::shared_ptr<const PreparedCourse> course, Setup setup, Checkpoint checkpoint)
    : LocalRace(std::move(course), std::move(setup)) {
  world_ = checkpoint.world;
  events_ = checkpoint.events;
  respawns_ = checkpoint.respawns;
  scoreboard_ = std::move(checkpoint.scoreboard);
  retiring_seats_ = checkpoint.retiring_seats;
  dnf_causes_ = checkpoint.dnf_causes;
  for (auto& [seat, bot] : bots_) bot.recall(checkpoint.bot_memories[seat]);
}

LocalRace::Checkpoint LocalRace::checkpoint() const {
  Checkpoint checkpoint{world_, events_, respawns_, scoreboard_, {}, retiring_seats_, dnf_causes_};
  for (const auto& [seat, bot] : bots_) checkpoint.bot_memories[seat] = bot.memory();
  return checkpoint;
}

Frame LocalRace::step(Frame frame) {
  StepBudget budget;
  for (auto& [seat, bot] : bots_) frame.inputs[seat] = sanitised(bot.drive(view(), budget));
  frame.retired_seats |= std::exchange(retiring_seats_, 0);
  if (!frame.paused && has_reached_a_limit()) frame.retired_seats = ~0U >> (kMaxRacers - world_.race.racer_count);
  driftlock::step(world_, *course_->track, course_->rules, frame, events_, &respawns_);
  scoreboard_.record(world_, events_);
  return frame;
}

void LocalRace::prefetch_for_step() const { prefetch_between(this, std::to_address(world_.racers().end())); }

void LocalRace::retire(int seat, DnfCause cause) {
  if (!is_racing(seat) || dnf_causes_[seat] != DnfCause::none) return;
  retiring_seats_ |= 1U << seat;
  dnf_causes_[seat] = cause;
}

bool LocalRace::has_reached_a_limit() {
  if (world_.race.race_tick <= world_.race.go_tick) return false;
  const std::uint32_t ticks_raced = world_.race.race_tick - world_.race.go_tick;
  if (limits_.time_limit_ticks > 0 && ticks_raced >= limits_.time_limit_ticks) return true;
  if (limits_.no_progress_ticks == 0 || world_.race.race_tick % kTicksPerSecond != 0) return false;
  note_progress(ticks_raced);
  return ticks_raced - progressed_at_tick_ >= limits_.no_progress_ticks;
}

// A whole metre, so that rocking against a wall is no progress.
void LocalRace::note_progress(std::uint32_t ticks_raced) {
  for (int seat = 0; seat < world_.race.racer_count; ++seat) {
    const double metres = metres_raced(*course_->track, world_.seats[seat].progress);
    if (!is_racing(seat) || metres < furthest_m_[seat] + 1) continue;
    furthest_m_[seat] = metres;
    progressed_at_tick_ = ticks_raced;
  }
}

const RaceView& LocalRace::view() {
  if (std::exchange(view_tick_, tick()) != tick()) observe(world_, events_, view_);
  return view_;
}

RaceResult LocalRace::result() const {
  std::vector<Standing> standings = scoreboard_.standings(world_);
  for (Standing& standing : standings) {
    standing.name = setup_.participants[standing.seat].name;
    standing.bot = setup_.participants[standing.seat].bot;
    if (standing.status != Status::dnf) continue;
    const DnfCause given = dnf_causes_[standing.seat];
    standing.dnf_cause = given == DnfCause::none ? DnfCause::out_of_time : given;
  }
  return {course_->track->data().name, setup_.start.seed,    world_.race.laps,     tick(),
          state_hash(world_),          std::move(standings), course_->geometry_id, course_->rules_id};
}

}  // namespace driftlock
