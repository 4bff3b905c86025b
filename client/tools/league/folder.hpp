// A league on disk. docs/leagues.md lists the files. A race's folder is filled elsewhere and then renamed into place,
// so a kill or a loss of power leaves the race whole or absent.
#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "client/tools/league/schedule.hpp"
#include "shared/replay/result_parser.hpp"
#include "shared/text/json.hpp"

namespace driftlock::league {

inline constexpr int kLeagueFormat = 1;
inline constexpr const char* kLeagueFileName = "league.json";
inline constexpr const char* kRecordFileName = "record.json";

// What the league knows of a seat that the server's result does not say.
struct SeatRecord {
  std::string forfeit{};              // its cause, in words that follow the entrant's name; empty if there was none
  std::optional<double> thought_s{};  // none for a built-in bot
  std::uint32_t thought_ticks = 0;
  bool has_output = false;
};

struct RaceRecord {
  std::string result_file;  // names in the race's folder
  std::string replay_file;
  std::string result_sha256;
  std::string replay_sha256;
  std::vector<SeatRecord> seats;
};

struct FinishedRace {
  ScheduledRace scheduled;
  std::filesystem::path folder;
  RaceRecord record;
  replay::StoredResult stored;
};

using FinishedRaces = std::map<int, FinishedRace>;  // by number

// Whoever left, was absent or was sent away. One who merely ran out of race time has not forfeited.
bool has_forfeited(const Standing& standing);

// These are relative to the league's folder and to the race's.
std::filesystem::path folder_of_race(int number);
std::string output_file_of(int seat);

std::string sha256_of_file(const std::filesystem::path& path);
Json to_json(const League& league);
Json to_json(const RaceRecord& record);

// Replaces the file in one step. Throws BadInput.
void publish_file(const std::filesystem::path& path, std::string_view bytes);

// The functions below throw BadInput, which names the file.

// Makes it the league's folder, unless it is another league's or holds other things.
void claim_folder(const std::filesystem::path& folder, const League& league);

League load_league(const std::filesystem::path& folder);

// It must be the race that was scheduled.
FinishedRace load_race(const std::filesystem::path& race_folder, const League& league, const ScheduledRace& scheduled);

// Adds the record, with its digests, to the race's files in `draft`, and moves that into the league's folder. A run
// with other shards may have got there first, and then its race stands. Also throws std::system_error.
FinishedRace store_race(const std::filesystem::path& folder, const std::filesystem::path& draft, RaceRecord record,
                        const League& league, const ScheduledRace& scheduled);

// The scheduled races that have been run. Each folder must be this league's, and a race that is in several counts once.
FinishedRaces load_races(std::span<const std::filesystem::path> folders, const League& league,
                         std::span<const ScheduledRace> schedule);

}  // namespace driftlock::league
