#include "client/training/environment.hpp"

#include "client/training/action.hpp"
#include "client/training/save.hpp"
#include "shared/text/text.hpp"

namespace driftlock::training {

Environment::Environment(const EnvSettings& settings, CourseList courses, std::size_t races, int threads)
    : common_(std::make_shared<const Common>(Common{settings, std::move(courses), Observer{settings.senses}})),
      threads_(threads),
      pool_(threads),
      episodes_(races, Episode{common_->settings, {common_->courses.for_seed(0)}}) {
  pool_.parallel_for(races, [&](std::size_t first, std::size_t end) {
    for (std::size_t race = first; race < end; ++race) begin_episode(race, race);
  });
}

Environment::Environment(const Environment& other)
    : common_(other.common_),
      threads_(other.threads_),
      pool_(threads_),
      episodes_(other.episodes_),
      recordings_(other.recordings_) {}

void Environment::begin_episode(std::size_t race, std::uint64_t seed) {
  episodes_[race] = {settings(), {common_->courses.for_seed(seed, episodes_[race].origin().course), seed}};
}

void Environment::reset(std::span<const std::optional<std::uint64_t>> seeds, const Batch& batch) {
  // Only the chosen races are shared out, since making a track for one takes as long as stepping thousands.
  std::vector<std::pair<std::size_t, std::uint64_t>> chosen;
  for (std::size_t race = 0; race < races(); ++race) {
    if (const auto seed = seeds[race]) chosen.emplace_back(race, *seed);
  }
  pool_.parallel_for(chosen.size(), [&](std::size_t first, std::size_t end) {
    for (const auto& [race, seed] : std::span{chosen}.subspan(first, end - first)) {
      begin_episode(race, seed);
      report(race, batch);
    }
  });
}

void Environment::step(const float* actions, std::size_t action_size, const Batch& batch) {
  const std::size_t learners = settings().learners;
  pool_.parallel_for(races(), [&](std::size_t first, std::size_t end) {
    std::array<Input, kMaxRacers> inputs;
    for (std::size_t race = first; race < end; ++race) {
      if (race + 1 < end) episodes_[race + 1].prefetch_for_step();
      if (episodes_[race].has_ended()) {
        begin_episode(race, next_seed(race));
      } else {
        for (std::size_t learner = 0; learner < learners; ++learner) {
          inputs[learner] = input_of({actions + (race * learners + learner) * action_size, action_size});
        }
        episodes_[race].step(inputs);
      }
      report(race, batch);
    }
  });
}

void Environment::report(std::size_t race, const Batch& batch) const {
  const Episode& episode = episodes_[race];
  const ObservedRace observed = episode.origin().course->observed(episode.race());
  std::size_t at = race * episode.learners().size();
  for (const Episode::Learner& learner : episode.learners()) {
    common_->observer.observe(observed, learner.seat, {batch.rows + at * row_size(), row_size()});
    batch.rewards[at] = static_cast<float>(learner.metres - learner.metres_before_step);
    batch.terminated[at] = episode.terminated(learner) ? 1 : 0;
    batch.truncated[at] = episode.truncated(learner) ? 1 : 0;
    batch.ticks[at] = episode.race().tick();
    batch.events[at] = learner.events.bits;
    ++at;
  }
}

void Environment::report_progress(float* metres, std::int32_t* places) const {
  for (const Episode& episode : episodes_) {
    for (const Episode::Learner& learner : episode.learners()) {
      if (metres != nullptr) *metres++ = static_cast<float>(learner.metres);
      if (places != nullptr) *places++ = episode.race().world().seats[learner.seat].progress.place;
    }
  }
}

void Environment::copy(std::size_t from, std::size_t to, const Batch& batch) {
  episodes_[to] = episodes_[from];
  report(to, batch);
}

void Environment::restore(std::size_t race, ByteView save, const Batch& batch) {
  episodes_[race] = restore_episode(save, settings(), common_->courses, episodes_[race].origin().course, recordings_);
  report(race, batch);
}

void Environment::start_from(std::size_t race, const std::filesystem::path& replay_file, std::uint32_t tick,
                             std::vector<int> seats, const Batch& batch) {
  const std::shared_ptr<const Recording> recording =
      recordings_.of(read_file(replay_file, kMaxReplayBytes), replay_file.string());
  recording->check_start(tick, seats);
  episodes_[race] = {settings(),
                     {recording->course(), recording->setup().start.seed, {}, recording, std::move(seats), tick}};
  report(race, batch);
}

void Environment::draw(std::size_t race, int side, std::span<std::uint8_t> picture) {
  const Episode::Origin& origin = episodes_[race].origin();
  if (!drawn_ || drawn_->course != origin.course || drawn_->view.side() != side) {
    drawn_ = Drawn{origin.course, TopView{origin.course->track(), side}};
  }
  drawn_->view.draw(episodes_[race].race().world(), origin.seats, picture);
}

}  // namespace driftlock::training
