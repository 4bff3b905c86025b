// A playable game on libdriftlock-client. docs/games.md walks through it.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cinttypes>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

#include "autopilot.hpp"
#include "renderer.hpp"

namespace {

constexpr const char* kUsage = R"(usage: sdl-racer ADDR | REPLAY.dlr | --offline TRACK  [FLAGS]
  --name N  --room R  --password P  --ticket T  --transport udp|tcp|ws  --spectate
  --latency SECONDS  --jitter SECONDS  --loss-pct PERCENT    make the network worse
  --headless    opens no window, follows the path by itself, and ends with the race
  --json        prints the result as JSON
Arrows or WASD drive. Space drifts, E casts, Q is the Last Word, X swaps, C pounds, R respawns. Tab follows another racer.
In a replay, Space pauses, and Left and Right seek.)";

struct Arguments {
  DriftlockServerOptions server{};
  DriftlockOfflineOptions offline{};
  bool is_replay = false;
  bool is_headless = false;
  int wants_json = 0;
};

float number_in(const char* text) {
  char* end = nullptr;
  const float number = std::strtof(text, &end);
  return *end == '\0' ? number : throw std::invalid_argument(std::string{text} + " is not a number");
}

Arguments parse(const std::vector<const char*>& words) {
  Arguments given;
  DriftlockServerOptions& server = given.server;
  const std::map<std::string, const char**> texts{
      {"--offline", &given.offline.track}, {"--name", &server.name},     {"--room", &server.room},
      {"--password", &server.password},    {"--ticket", &server.ticket}, {"--transport", &server.transport}};
  const std::map<std::string, float*> numbers{
      {"--latency", &server.latency_s}, {"--jitter", &server.jitter_s}, {"--loss-pct", &server.loss_pct}};
  const std::map<std::string, int*> switches{
      {"--spectate", &server.spectate}, {"--headless", &server.one_race}, {"--json", &given.wants_json}};
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string word = words[at];
    // NOLINTBEGIN(readability-container-contains): this is C++17
    if (switches.find(word) != switches.end()) {
      *switches.at(word) = 1;
    } else if (texts.find(word) != texts.end() && at + 1 < words.size()) {
      *texts.at(word) = words[++at];
    } else if (numbers.find(word) != numbers.end() && at + 1 < words.size()) {
      *numbers.at(word) = number_in(words[++at]);
    } else if (word[0] != '-' && server.address == nullptr) {
      server.address = words[at];
    } else {
      throw std::invalid_argument(kUsage);
    }
    // NOLINTEND(readability-container-contains)
  }
  given.offline.name = server.name;
  if ((given.server.address == nullptr) == (given.offline.track == nullptr)) throw std::invalid_argument(kUsage);
  given.is_headless = given.server.one_race != 0;
  given.server.wait = given.is_headless ? 0 : 1;
  const char* extension = given.server.address == nullptr ? nullptr : SDL_strrchr(given.server.address, '.');
  given.is_replay = extension != nullptr && SDL_strcasecmp(extension, ".dlr") == 0;
  return given;
}

DriftlockControls read_keyboard() {
  const Uint8* down = SDL_GetKeyboardState(nullptr);
  const auto either = [&](SDL_Scancode a, SDL_Scancode b) { return static_cast<float>(down[a] | down[b]); };
  DriftlockControls controls{};
  controls.steer = either(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D) - either(SDL_SCANCODE_LEFT, SDL_SCANCODE_A);
  controls.throttle = either(SDL_SCANCODE_UP, SDL_SCANCODE_W) - either(SDL_SCANCODE_DOWN, SDL_SCANCODE_S);
  controls.pitch = static_cast<float>(down[SDL_SCANCODE_UP] - down[SDL_SCANCODE_DOWN]);
  controls.drift = down[SDL_SCANCODE_SPACE];
  controls.spell = down[SDL_SCANCODE_E];
  controls.last_word = down[SDL_SCANCODE_Q];
  controls.swap = down[SDL_SCANCODE_X];
  controls.pound = down[SDL_SCANCODE_C];
  controls.respawn = down[SDL_SCANCODE_R];
  return controls;
}

std::string title_of(driftlock::Session& session, int seat, const std::string& news) {
  const DriftlockRace race = session.race();
  if (session.info().state == DRIFTLOCK_SESSION_CONNECTING) return "Connecting";
  if (const int place = session.lobby().own_place; place > 0)
    return "Number " + std::to_string(place) + " in the queue";
  if (session.lobby().sits_out != 0) return "Press Return for a seat";
  if (race.racer_count == 0) return "Waiting for the race";
  if (race.phase == DRIFTLOCK_PHASE_FINISHED) return "The race is over";
  if (race.time_s < 0) return std::to_string(static_cast<int>(std::ceil(-race.time_s)));
  const DriftlockRacer racer = session.racer(seat);
  return "Place " + std::to_string(racer.place) + " of " + std::to_string(race.racer_count) + ", lap " +
         std::to_string(std::min(racer.laps_done + 1, session.track().laps)) + ", " +
         std::to_string(std::lround(session.network().round_trip_s * 1000)) + " ms  " + news;
}

// False if the player quits.
bool handle_keys(driftlock::Session& session, bool is_replay, int& seats_skipped, bool& is_paused) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
    if (key == SDLK_RETURN) session.want_seat(true);
    if (key == SDLK_TAB) ++seats_skipped;
    if (!is_replay) continue;
    if (key == SDLK_SPACE) is_paused = !is_paused;
    if (key == SDLK_LEFT) session.seek(session.race().tick - 250);
    if (key == SDLK_RIGHT) session.seek(session.race().tick + 250);
    session.set_speed(is_paused ? 0 : 1);
  }
  return true;
}

void play(driftlock::Session& session, bool is_replay) {
  SDL_Window* window = SDL_CreateWindow("Driftlock", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                        SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) throw std::runtime_error(SDL_GetError());
  SDL_GL_SetSwapInterval(1);
  Renderer renderer;
  int seats_skipped = 0;
  bool is_paused = false;
  DriftlockEvent news{};
  while (true) {
    session.poll();
    if (!handle_keys(session, is_replay, seats_skipped, is_paused)) return;
    session.set_input(read_keyboard());

    const int seat = (std::max(session.room().own_seat, 0) + seats_skipped) % std::max(session.race().racer_count, 1);
    while (const std::optional<DriftlockEvent> event =
               session.next_event()) {  // a game would start and stop sounds here
      if (event->state != DRIFTLOCK_WITHDRAWN && event->seat == seat) news = *event;
      if (event->state == DRIFTLOCK_WITHDRAWN && event->id == news.id) news = {};
    }
    SDL_SetWindowTitle(window,
                       title_of(session, seat, news.id == 0 ? "" : driftlock_session_name("event", news.kind)).c_str());

    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    renderer.draw(session, seat, width, height);
    SDL_GL_SwapWindow(window);
  }
}

void race_headless(driftlock::Session& session) {
  Autopilot autopilot;
  while (session.poll()) {
    const DriftlockRoom room = session.room();
    if (room.own_seat >= 0 && room.own_seat < session.race().racer_count)
      session.set_input(autopilot.drive(session, room.own_seat));
    if (room.pace != DRIFTLOCK_PACE_TURBO || session.info().state != DRIFTLOCK_SESSION_RACING) SDL_Delay(4);
  }
}

std::string quoted(const std::string& text) {
  std::string json;
  for (const char letter : text)
    json += letter == '"' || letter == '\\' ? std::string{'\\', letter}
                                            : std::string{letter >= 0 && letter < ' ' ? ' ' : letter};
  return '"' + json + '"';
}

void print_result(driftlock::Session& session, bool as_json) {
  const DriftlockResult result = session.result();
  const DriftlockNetwork network = session.network();
  if (as_json) {
    std::printf(R"({"track":%s,"seed":%)" PRIu64 R"(,"laps":%d,"ticks":%u,"hash":"%016)" PRIx64
                R"(","desyncs":%u,"rollbacks":%u,"seat":%d,"standings":[)",
                quoted(result.track).c_str(), result.seed, result.laps, result.ticks, result.own_hash, network.desyncs,
                network.rollbacks, session.room().own_seat);
  }
  for (int index = 0; index < result.standing_count; ++index) {
    const DriftlockStanding row = session.standing(index);
    const char* status = driftlock_session_name("status", row.status);
    const std::string time = row.status == DRIFTLOCK_STATUS_FINISHED ? std::to_string(row.time_s) : "null";
    if (as_json) {
      std::printf(R"(%s{"position":%d,"name":%s,"seat":%d,"status":"%s","time_s":%s})", index == 0 ? "" : ",",
                  row.place, quoted(row.name).c_str(), row.seat, status, time.c_str());
    } else {
      std::printf("%2d  %-8s %8.3f s  %s\n", row.place, status, row.time_s, row.name);
    }
  }
  if (as_json) std::puts("]}");
}

}  // namespace

int main(int count, char** words) try {
  if (count == 2 && std::string{words[1]} == "--help") return std::puts(kUsage) < 0 ? 1 : 0;
  const Arguments given = parse({words, words + count});
  driftlock::Session session = given.is_replay                  ? driftlock::Session::replay(given.server.address)
                               : given.offline.track != nullptr ? driftlock::Session::offline(given.offline)
                                                                : driftlock::Session::join(given.server);
  if (given.is_headless) {
    if (given.is_replay || given.offline.track != nullptr) session.set_speed(10);
    race_headless(session);
  } else {
    play(session, given.is_replay);
    session.leave();
  }
  if (session.info().races_ended > 0) print_result(session, given.wants_json != 0);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? 2 : 1;
}
