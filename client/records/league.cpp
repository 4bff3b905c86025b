#include "client/records/league.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "shared/files/text.hpp"

namespace driftlock {
namespace {

// A table with more columns than this would not fit a screen; JSON has them all.
constexpr std::size_t kMaxTrackColumns = 16;

std::set<std::string> tracks_in(const std::vector<LeagueEntry>& entries) {
  std::set<std::string> tracks;
  for (const LeagueEntry& entry : entries) {
    for (const auto& [track, lap_s] : entry.best_laps_s) {
      if (tracks.size() < kMaxTrackColumns) tracks.insert(track);
    }
  }
  return tracks;
}

}  // namespace

void League::add(const RaceResult& result) {
  ++races_;
  std::set<std::string_view> scored;
  for (const Standing& standing : result.standings) {
    const std::string& name = result.names.at(standing.seat);
    LeagueEntry& entry = entries_.try_emplace(name, LeagueEntry{name}).first->second;
    if (scored.insert(name).second) score(entry, standing);
    for (const double lap_s : standing.laps_s) {
      double& best_s = entry.best_laps_s.try_emplace(result.track, lap_s).first->second;
      best_s = std::min(best_s, lap_s);
    }
  }
}

void League::score(LeagueEntry& entry, const Standing& standing) const {
  ++entry.races;
  if (standing.status != Status::finished) {
    ++entry.dnfs;
    return;
  }
  const auto place = static_cast<std::size_t>(standing.position - 1);
  ++entry.finishes.at(place);
  if (place < points_.size()) entry.points += points_[place];
}

std::vector<LeagueEntry> League::standings() const {
  std::vector<LeagueEntry> entries;
  entries.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) entries.push_back(entry);
  std::ranges::sort(entries, [](const LeagueEntry& a, const LeagueEntry& b) {
    return std::tie(b.points, b.finishes, a.name) < std::tie(a.points, a.finishes, b.name);
  });
  return entries;
}

Json to_json(const League& league) {
  Json standings = Json::list();
  int position = 0;
  for (const LeagueEntry& entry : league.standings()) {
    Json best_laps = Json::object();
    for (const auto& [track, lap_s] : entry.best_laps_s) best_laps.add(track, lap_s);
    standings.push(Json::object({{"position", ++position},
                                 {"name", entry.name},
                                 {"points", entry.points},
                                 {"races", entry.races},
                                 {"wins", entry.wins()},
                                 {"podiums", entry.podiums()},
                                 {"dnfs", entry.dnfs},
                                 {"best_laps_s", best_laps}}));
  }
  return Json::object({{"races", league.races()}, {"standings", standings}});
}

std::string to_table(const League& league) {
  const std::vector<LeagueEntry> entries = league.standings();
  const std::set<std::string> tracks = tracks_in(entries);
  std::vector<std::vector<std::string>> rows{{"Pos", "Name", "Points", "Races", "Wins", "Podiums", "DNFs"}};
  for (const std::string& track : tracks) rows[0].push_back("Best lap, " + track);
  for (const LeagueEntry& entry : entries) {
    rows.push_back({std::to_string(rows.size()), entry.name, std::to_string(entry.points), std::to_string(entry.races),
                    std::to_string(entry.wins()), std::to_string(entry.podiums()), std::to_string(entry.dnfs)});
    for (const std::string& track : tracks) {
      const auto best = entry.best_laps_s.find(track);
      rows.back().push_back(best == entry.best_laps_s.end() ? "" : clock_text(best->second));
    }
  }
  return fmt::format("{} race{}\n\n{}", league.races(), league.races() == 1 ? "" : "s", text_table(rows));
}

}  // namespace driftlock
