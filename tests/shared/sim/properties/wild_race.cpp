#include "tests/shared/sim/properties/wild_race.hpp"

#include "shared/driver/bot.hpp"

namespace driftlock {
namespace {

constexpr int kSeats = 8;
constexpr std::size_t kTicks = 5000;

// The higher its seat, the more often it takes over from the bot. So some get round the lap, and some go everywhere
// else.
struct WildDriver {
  Bot bot;
  int seat;
  int wild_ticks = 0;
  Input held{};

  Input drive(const RaceView& view, Random& random) {
    const Input sensible = bot.drive(view);
    if (wild_ticks == 0 && one_in(random, 800 / (seat + 1))) wild_ticks = random.between(10, 150);
    if (wild_ticks == 0) return sensible;
    --wild_ticks;
    if (one_in(random, 12)) held = any_input(random);
    return held;
  }
};

}  // namespace

Input any_input(Random& random) {
  const auto axis = [&] { return static_cast<std::int8_t>(random.between(-90, 90)); };
  Input input{axis(), axis(), one_in(random, 3) ? axis() : kFullStick};
  for (const Button button : every<Button>())
    input.buttons.set(button, one_in(random, button == Button::respawn ? 100 : 4));
  return input;
}

void WildRace::replay(const std::function<void(const World&, const World&, const Events&)>& visit) const {
  World world = start();
  Events events;
  for (const Frame& frame : frames) {
    const World before = world;
    step(world, track(), course.rules, frame, events);
    INFO(name, ", tick ", world.race.tick);
    visit(before, world, events);
  }
}

WildRace record_wild_race(const std::string& track, std::uint64_t seed) {
  WildRace race{track, load_course(track), {seed, 3, std::vector<Entrant>(kSeats)}, {}};
  const auto plan = race.track().endless() ? nullptr : plan_race(race.course.track, race.course.rules);
  std::vector<WildDriver> drivers;
  for (int seat = 0; plan && seat < kSeats; ++seat) drivers.push_back({Bot(plan, seat, Skill::best, seed), seat});

  Random random{seed};
  World world = race.start();
  Events events{};
  RaceView view;
  Frame frame;
  while (race.frames.size() < kTicks) {
    observe(world, events, view);
    for (int seat = 0; seat < kSeats; ++seat) {
      if (plan) frame.inputs[seat] = drivers[seat].drive(view, random);
      if (!plan && one_in(random, 12)) frame.inputs[seat] = any_input(random);
    }
    frame.paused = one_in(random, frame.paused ? 2 : 500) != frame.paused;
    step(world, race.track(), race.course.rules, race.frames.emplace_back(frame), events);
  }
  return race;
}

const std::vector<WildRace>& wild_races() {
  static const std::vector<WildRace> races = [] {
    std::vector<WildRace> recorded;
    for (const std::string_view name : built_in_track_names())
      recorded.push_back(record_wild_race(std::string(name), 1));
    return recorded;
  }();
  return races;
}

}  // namespace driftlock
