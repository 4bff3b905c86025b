#include "tests/shared/sim/traces/table.hpp"

#include <doctest/doctest.h>

#include <cstdio>
#include <fstream>
#include <sstream>

namespace driftlock {
namespace {

Table parse(std::istream& lines) {
  std::string heading;
  std::getline(lines, heading);
  Table table;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream columns(heading);
    std::istringstream cells(line);
    CsvRow& row = table.emplace_back();
    for (std::string column; std::getline(columns, column, ',');) std::getline(cells, row.cells[column], ',');
  }
  REQUIRE_FALSE(table.empty());
  return table;
}

}  // namespace

Table read_table(const std::string& path) {
  std::ifstream file(DRIFTLOCK_ROOT "/" + path);
  return parse(file);
}

Table trace(const std::string& scenario_path, int racer) {
  FILE* pipe = popen(("'" DRIFTLOCK_PROGRAM "' trace '" + scenario_path + "'").c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::stringstream output;
  for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) output.put(static_cast<char>(byte));
  REQUIRE(pclose(pipe) == 0);

  Table table = parse(output);
  std::erase_if(table, [&](const CsvRow& row) { return row.text("racer") != std::to_string(racer); });
  return table;
}

}  // namespace driftlock
