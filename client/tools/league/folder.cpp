#include "client/tools/league/folder.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "shared/base/bad_input.hpp"
#include "shared/crypto/crypto.hpp"
#include "shared/files/descriptor.hpp"
#include "shared/replay/result_file.hpp"
#include "shared/text/text.hpp"

namespace driftlock::league {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::size_t kMaxJsonBytes = 1 << 20;
constexpr std::size_t kMaxHashedBytes = 1 << 30;
constexpr int kMaxJsonDepth = 8;

// Gives `read` the file's JSON. Whatever is wrong with it throws BadInput, with the file's name.
auto read_json(const fs::path& path, auto read) {
  const std::string text = read_file(path, kMaxJsonBytes);
  try {
    const json parsed = json::parse(text, [](int depth, json::parse_event_t /*event*/, json& /*value*/) {
      return depth <= kMaxJsonDepth ? true : throw BadInput("it nests too deeply");
    });
    if (parsed.at("format") != kLeagueFormat)
      throw BadInput(
          fmt::format("it has format {}, and this release reads format {}", parsed.at("format").dump(), kLeagueFormat));
    return read(parsed);
  } catch (const std::exception& error) {
    throw BadInput(fmt::format("{}: {}", path.string(), error.what()));
  }
}

int whole_within(const json& value, std::int64_t lowest, std::int64_t highest, std::string_view name) {
  const double number = value.get<double>();
  if (number >= static_cast<double>(lowest) && number <= static_cast<double>(highest)) return static_cast<int>(number);
  throw BadInput(fmt::format("{} must be from {} to {}", name, lowest, highest));
}

League parse_league(const json& parsed) {
  League league{.name = parsed.at("name"),
                .seed = parsed.at("seed"),
                .think_ms = parsed.at("think_ms"),
                .start_s = parsed.at("start_s")};
  whole_within(parsed.at("tracks").size(), 1, kMaxTracks, "the number of tracks");
  const int entrants = whole_within(parsed.at("entrants").size(), 1, kMaxEntrants, "the number of entrants");
  league.seats = whole_within(parsed.at("seats"), 1, std::min(entrants, kMaxRacers), "seats");
  league.races = whole_within(parsed.at("races"), 1, kMaxRaces + kMaxRacers, "races");
  for (const json& track : parsed.at("tracks")) {
    league.tracks.push_back({track.at("name"), track.at("geometry_id"), track.at("rules_id"),
                             whole_within(track.at("laps"), 1, 999, "laps")});
  }
  for (const json& entrant : parsed.at("entrants")) {
    league.entrants.push_back(
        {entrant.at("name"), from_name<Skill>(entrant.value("skill", "")), entrant.value("command_sha256", "")});
  }
  return league;
}

std::string plain_file_name(const std::string& name) {
  if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos)
    throw BadInput("it names a file outside its race's folder");
  return name;
}

RaceRecord parse_record(const json& parsed) {
  RaceRecord record{plain_file_name(parsed.at("result")),
                    plain_file_name(parsed.at("replay")),
                    parsed.at("result_sha256"),
                    parsed.at("replay_sha256"),
                    {}};
  for (const json& seat : parsed.at("seats")) {
    SeatRecord& added = record.seats.emplace_back();
    added.forfeit = seat.value("forfeit", "");
    added.has_output = seat.contains("output");
    if (!seat.contains("thought_s")) continue;
    added.thought_s = seat.at("thought_s").get<double>();
    added.thought_ticks = whole_within(seat.at("thought_ticks"), 0, std::numeric_limits<int>::max(), "thought_ticks");
  }
  return record;
}

void require_same_league(const fs::path& folder, const League& league) {
  const json theirs = json::parse(to_json(load_league(folder)).text());
  const json ours = json::parse(to_json(league).text());
  for (const auto& [key, value] : ours.items()) {
    if (theirs.at(key) != value)
      throw BadInput(fmt::format("{}: it belongs to a different league: they differ in `{}`", folder.string(), key));
  }
}

// Nothing if it is as scheduled.
const char* fault_of(const FinishedRace& race, const League& league) {
  const RaceResult& result = race.stored.result;
  const LeagueTrack& track = league.tracks[race.scheduled.track];
  if (result.geometry_id != track.geometry_id) return "its track is not the schedule's";
  if (result.rules_id != track.rules_id) return "its rules are not the league's";
  if (result.laps != track.laps) return "its laps are not the league's";
  if (result.seed != race.scheduled.seed) return "its seed is not the schedule's";
  if (std::ssize(result.standings) != league.seats || std::ssize(race.record.seats) != league.seats)
    return "it has the wrong number of seats";
  for (int seat = 0; seat < league.seats; ++seat) {
    const auto standing = std::ranges::find(result.standings, seat, &Standing::seat);
    const Entrant& entrant = league.entrants[race.scheduled.entrants[seat]];
    if (standing == result.standings.end() || standing->name != entrant.name ||
        standing->bot != entrant.skill.has_value())
      return "its grid is not the schedule's";
    if (index_of(standing->character) != seat % kCount<Character>) return "its characters are not those of the seats";
    if (has_forfeited(*standing) == race.record.seats[seat].forfeit.empty())
      return "its forfeits are not those of record.json";
  }
  return nullptr;
}

}  // namespace

bool has_forfeited(const Standing& standing) {
  return standing.status == Status::dnf && standing.dnf_cause != DnfCause::out_of_time;
}

fs::path folder_of_race(int number) { return fmt::format("races/{:06}", number); }

std::string output_file_of(int seat) { return fmt::format("seat-{}.txt", seat); }

std::string sha256_of_file(const fs::path& path) {
  return crypto::to_hex(crypto::sha256(bytes_of(read_file(path, kMaxHashedBytes))));
}

Json to_json(const League& league) {
  Json tracks = Json::list();
  for (const LeagueTrack& track : league.tracks) {
    tracks.push(Json::object({{"name", track.name},
                              {"geometry_id", track.geometry_id},
                              {"rules_id", track.rules_id},
                              {"laps", track.laps}}));
  }
  Json entrants = Json::list();
  for (const Entrant& entrant : league.entrants) {
    Json named = Json::object({{"name", entrant.name}});
    entrants.push(entrant.skill ? named.add("skill", name_of(*entrant.skill))
                                : named.add("command_sha256", entrant.command_digest));
  }
  return Json::object({{"format", kLeagueFormat},
                       {"name", league.name},
                       {"tracks", tracks},
                       {"entrants", entrants},
                       {"seats", league.seats},
                       {"races", league.races},
                       {"seed", league.seed},
                       {"think_ms", league.think_ms},
                       {"start_s", league.start_s}});
}

Json to_json(const RaceRecord& record) {
  Json seats = Json::list();
  for (int number = 0; const SeatRecord& seat : record.seats) {
    Json object = Json::object();
    if (!seat.forfeit.empty()) object.add("forfeit", seat.forfeit);
    if (seat.thought_s) object.add("thought_s", *seat.thought_s).add("thought_ticks", seat.thought_ticks);
    if (seat.has_output) object.add("output", output_file_of(number));
    seats.push(object);
    ++number;
  }
  return Json::object({{"format", kLeagueFormat},
                       {"result", record.result_file},
                       {"result_sha256", record.result_sha256},
                       {"replay", record.replay_file},
                       {"replay_sha256", record.replay_sha256},
                       {"seats", seats}});
}

void publish_file(const fs::path& path, std::string_view bytes) {
  const auto unique = crypto::Entropy::from_system().draw<std::uint64_t>();
  const fs::path draft = path.parent_path() / fmt::format(".{:x}.draft", unique);
  write_file(draft, bytes);
  fs::rename(draft, path);
}

void claim_folder(const fs::path& folder, const League& league) {
  std::error_code error;
  fs::create_directories(folder / "races", error);
  if (error) throw BadInput(fmt::format("{}: cannot make it: {}", folder.string(), error.message()));
  if (!fs::exists(folder / kLeagueFileName)) {
    // A shard that starts at the same moment may have written these since.
    const bool would_mix =
        fs::exists(folder / "index.html") || fs::exists(folder / "table.json") || !fs::is_empty(folder / "races");
    if (would_mix && !fs::exists(folder / kLeagueFileName))
      throw BadInput(folder.string() + ": it is no league's folder, and holds files that a league would overwrite");
    publish_file(folder / kLeagueFileName, to_json(league).text() + '\n');
    sync_file(folder / kLeagueFileName);
  }
  require_same_league(folder, league);
}

League load_league(const fs::path& folder) { return read_json(folder / kLeagueFileName, parse_league); }

FinishedRace load_race(const fs::path& race_folder, const League& league, const ScheduledRace& scheduled) {
  RaceRecord record = read_json(race_folder / kRecordFileName, parse_record);
  const fs::path result_file = race_folder / record.result_file;
  FinishedRace race{scheduled, race_folder, std::move(record), replay::load_result(result_file)};
  if (const char* fault = fault_of(race, league)) throw BadInput(fmt::format("{}: {}", result_file.string(), fault));
  return race;
}

FinishedRace store_race(const fs::path& folder, const fs::path& draft, RaceRecord record, const League& league,
                        const ScheduledRace& scheduled) {
  record.result_sha256 = sha256_of_file(draft / record.result_file);
  record.replay_sha256 = sha256_of_file(draft / record.replay_file);
  write_file(draft / kRecordFileName, to_json(record).text() + '\n');
  for (const fs::path& file : fs::directory_iterator{draft}) sync_file(file);
  sync_folder(draft);
  FinishedRace race = load_race(draft, league, scheduled);

  race.folder = folder / folder_of_race(scheduled.number);
  std::error_code error;
  fs::rename(draft, race.folder, error);
  if (error && fs::exists(race.folder)) return load_race(race.folder, league, scheduled);
  if (error) throw std::system_error(error, "cannot write " + race.folder.string());
  sync_folder(race.folder.parent_path());
  return race;
}

FinishedRaces load_races(std::span<const fs::path> folders, const League& league,
                         std::span<const ScheduledRace> schedule) {
  FinishedRaces races;
  for (const fs::path& folder : folders) {
    require_same_league(folder, league);
    for (const ScheduledRace& scheduled : schedule) {
      const fs::path race_folder = folder / folder_of_race(scheduled.number);
      if (!races.contains(scheduled.number) && fs::exists(race_folder))
        races.emplace(scheduled.number, load_race(race_folder, league, scheduled));
    }
  }
  return races;
}

}  // namespace driftlock::league
