// CSV, from a file or from `driftlock trace`.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace driftlock {

struct CsvRow {
  std::map<std::string, std::string> cells;

  [[nodiscard]] const std::string& text(const std::string& column) const { return cells.at(column); }
  [[nodiscard]] float number(const std::string& column) const { return std::stof(text(column)); }
};

using Table = std::vector<CsvRow>;

// From the project's root.
Table read_table(const std::string& path);

// One racer's rows, so a row's index is its tick.
Table trace(const std::string& scenario_path, int racer = 0);

}  // namespace driftlock
