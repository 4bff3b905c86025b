#include "client/training/episode.hpp"

#include <bit>
#include <numeric>
#include <utility>

#include "shared/base/bad_input.hpp"
#include "shared/base/prefetch.hpp"
#include "shared/replay/file_writer.hpp"
#include "shared/sim/state.hpp"
#include "shared/track/track.hpp"

namespace driftlock::training {
namespace {

constexpr std::uint32_t kUsualTicksALap = 180 * kTicksPerSecond;

// The bots sit first, as they do on a server.
Episode::Origin with_seats(const EnvSettings& settings, Episode::Origin origin) {
  if (origin.recording) return origin;
  origin.seats.resize(settings.learners);
  std::iota(origin.seats.begin(), origin.seats.end(), settings.bots);
  return origin;
}

// An episode is truncated at its time limit, and that retires nobody.
LocalRace::Setup new_setup(const EnvSettings& settings, const Episode::Origin& origin) {
  const int laps = laps_of(settings, origin.course->track());
  LocalRace::Setup setup{{origin.seed, laps, {}}, {}, settings.skill, kNoLimits, origin.rivals};
  setup.start.entrants.resize(settings.bots);
  setup.start.entrants.resize(settings.bots + settings.learners, {settings.character});
  for (int number = 1; number <= settings.bots; ++number) setup.participants.push_back({bot_name(number), true});
  setup.participants.resize(setup.start.entrants.size());
  return setup;
}

// Nobody races under another's name, so a learner in a replay does not either.
LocalRace::Setup setup_of(const EnvSettings& settings, const Episode::Origin& origin) {
  LocalRace::Setup setup = origin.recording ? origin.recording->setup() : new_setup(settings, origin);
  int number = 0;
  for (const int seat : origin.seats) {
    setup.participants[seat] = {settings.learners == 1 ? "learner" : "learner-" + std::to_string(++number)};
  }
  return setup;
}

LocalRace new_race(const EnvSettings& settings, const Episode::Origin& origin) {
  const std::shared_ptr<const PreparedCourse>& course = origin.course->prepared;
  const LocalRace::Setup setup = setup_of(settings, origin);
  if (!settings.random_start || origin.recording) return {course, setup};
  return {course, setup, {start_anywhere(*course->track, course->rules, setup.start)}};
}

}  // namespace

Episode::Episode(const EnvSettings& settings, Origin origin)
    : settings_(&settings), origin_(with_seats(settings, std::move(origin))), race_(new_race(settings, origin_)) {
  if (origin_.recording) {
    while (race_.tick() < origin_.tick) {
      log_inputs(origin_.recording->frame_after(race_.tick()));
      origin_.recording->step(race_);
    }
  } else {
    origin_.tick = settings.drives_countdown ? 0 : race_.world().race.go_tick;
    while (race_.tick() < origin_.tick) log_inputs(race_.step());
  }
  seat_learners();

  // Until the learners' first inputs arrive, their seats do as the replay has them do, or nothing.
  delayed_inputs_.resize(static_cast<std::size_t>(settings.action_delay_ticks) * learner_count_);
  for (int ahead = 0; ahead < settings.action_delay_ticks; ++ahead) {
    const std::uint32_t tick = origin_.tick + ahead;
    const Frame frame = recorded_frame_after(tick);
    for (std::size_t learner = 0; learner < learner_count_; ++learner) {
      delayed(tick, learner) = frame.inputs[learners_[learner].seat];
    }
  }
}

Episode::Episode(const EnvSettings& settings, Origin origin, State state)
    : settings_(&settings),
      delayed_inputs_(std::move(state.delayed_inputs)),
      origin_(with_seats(settings, std::move(origin))),
      race_(origin_.course->prepared, setup_of(settings, origin_), std::move(state.race)),
      past_inputs_(std::move(state.past_inputs)) {
  seat_learners();
}

void Episode::seat_learners() {
  for (const int seat : origin_.seats) {
    const double metres = metres_raced(origin_.course->track(), race_.world().seats[seat].progress);
    learners_[learner_count_++] = {seat, {}, metres, metres};
    racing_learners_ += race_.is_racing(seat) ? 1 : 0;
  }

  const RaceState& race = race_.world().race;
  const std::uint32_t time_limit = settings_->time_limit_ticks;
  last_tick_ = std::max(origin_.tick, race.go_tick) + (time_limit > 0 ? time_limit : kUsualTicksALap * race.laps);
  if (settings_->step_limit == 0) return;
  const std::uint64_t last_step_tick = origin_.tick + std::uint64_t{settings_->step_limit} * settings_->frame_skip;
  last_tick_ = static_cast<std::uint32_t>(std::min<std::uint64_t>(last_tick_, last_step_tick));
}

void Episode::prefetch_for_step() const {
  prefetch_between(this, std::to_address(learners().end()));
  race_.prefetch_for_step();
  past_inputs_.prefetch_for_add();
}

void Episode::step(std::span<const Input> inputs) {
  for (Learner& learner : std::span{learners_}.first(learner_count_)) {
    learner.events = {};
    learner.metres_before_step = learner.metres;
  }
  for (int held = 0; held < settings_->frame_skip && !has_ended(); ++held) step_one_tick(inputs);
}

void Episode::step_one_tick(std::span<const Input> inputs) {
  Frame frame = recorded_frame_after(race_.tick());
  std::uint32_t racing = 0;  // a bit for each learner
  for (std::size_t learner = 0; learner < learner_count_; ++learner) {
    if (terminated(learners_[learner])) continue;
    racing |= 1U << learner;
    frame.inputs[learners_[learner].seat] =
        delayed_inputs_.empty() ? inputs[learner] : std::exchange(delayed(race_.tick(), learner), inputs[learner]);
  }
  log_inputs(race_.step(frame));
  for (; racing != 0; racing &= racing - 1) {
    Learner& learner = learners_[std::countr_zero(racing)];
    learner.events.add(race_.events()[learner.seat]);
    learner.metres = metres_raced(origin_.course->track(), race_.world().seats[learner.seat].progress);
    racing_learners_ -= terminated(learner) ? 1 : 0;
  }
}

// A learner stays in the race where the seat's first owner left it.
Frame Episode::recorded_frame_after(std::uint32_t tick) const {
  if (!origin_.recording) return {};
  Frame frame = origin_.recording->frame_after(tick);
  if (tick < origin_.tick) return frame;
  for (const int seat : origin_.seats) frame.retired_seats &= ~(1U << seat);
  return frame;
}

Input& Episode::delayed(std::uint32_t tick, std::size_t learner) {
  return delayed_inputs_[tick % settings_->action_delay_ticks * learner_count_ + learner];
}

void Episode::log_inputs(const Frame& frame) {
  for (int seat = 0; seat < race_.world().race.racer_count; ++seat) past_inputs_.add(frame.inputs[seat]);
}

// The race is run again for this, so that training pays for no replay until it asks.
std::unique_ptr<replay::FileWriter> Episode::write_so_far(const std::filesystem::path& file) const {
  if (settings_->random_start && !origin_.recording) throw BadInput("a replay cannot hold a random start");
  LocalRace::Setup setup = race_.setup();
  setup.bot_skill.reset();
  LocalRace rerun{origin_.course->prepared, setup};
  auto writer = std::make_unique<replay::FileWriter>(file, rerun);
  const std::vector<Input> inputs = past_inputs_.all();
  const std::size_t racers = setup.participants.size();
  while (rerun.tick() < race_.tick()) {
    Frame frame = recorded_frame_after(rerun.tick());
    std::ranges::copy(std::span{inputs}.subspan(rerun.tick() * racers, racers), frame.inputs.begin());
    writer->add(rerun.step(frame), rerun);
  }
  return writer;
}

RaceResult Episode::result(const std::filesystem::path& replay_file) const {
  const std::unique_ptr<replay::FileWriter> writer = replay_file.empty() ? nullptr : write_so_far(replay_file);

  // A race with no winner may never end, so it goes on only as far as its replay does.
  LocalRace race = race_;
  const std::uint32_t recorded_ticks = origin_.recording ? origin_.recording->ticks() : 0;
  while (racing_learners_ == 0 && !race.finished() &&
         (race.world().race.winner_tick != 0 || race.tick() < recorded_ticks)) {
    const Frame frame = race.step(recorded_frame_after(race.tick()));
    if (writer) writer->add(frame, race);
  }

  RaceResult result = race.result();
  if (writer) {
    writer->close(race.finished() ? replay::End{replay::Ending::finished, result}
                                  : replay::End{replay::Ending::stopped});
  }
  return result;
}

}  // namespace driftlock::training
