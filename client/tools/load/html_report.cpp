#include <fmt/format.h>

#include "client/palette/palette.hpp"
#include "client/tools/load/load_plot.hpp"
#include "client/tools/plot/svg.hpp"

namespace driftlock::load {
namespace {

constexpr std::string_view kStyle = R"(
body { margin: 0 auto; padding: 24px; max-width: 1080px; background: var(--paper); color: var(--ink);
       font: 15px/1.45 Helvetica, Arial, sans-serif; }
h1 { font-size: 24px; margin: 0 0 16px; }
h2 { font-size: 18px; margin: 32px 0 8px; }
.verdict { padding: 14px 18px; border-left: 6px solid #2a9d55; background: #e9f5ed; overflow-wrap: anywhere; }
.verdict.failed { border-color: #c62839; background: #fbeaec; }
.verdict.warned { border-color: #d99a00; background: #fdf4dc; margin-top: 8px; }
.verdict b { font-size: 18px; margin-right: 10px; }
.verdict ul { margin: 6px 0 0; padding-left: 20px; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 8px 32px;
           align-items: start; }
svg { max-width: 100%; height: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 8px; border-bottom: 1px solid var(--ruling); text-align: left; overflow-wrap: break-word; }
th { font-size: 13px; }
.number { text-align: right; }
pre { padding: 10px 12px; background: #fff; border: 1px solid var(--ruling); white-space: pre-wrap;
      overflow-wrap: anywhere; }
pre span { display: inline-block; }
)";

std::string element(std::string_view tag, std::string_view css_class, std::string_view inner) {
  return fmt::format("<{0} class=\"{1}\">{2}</{0}>\n", tag, css_class, inner);
}

std::string heading(std::string_view words) { return fmt::format("<h2>{}</h2>\n", words); }

std::string html_list(const std::vector<std::string>& sentences) {
  std::string items;
  for (const std::string& sentence : sentences) items += "<li>" + escaped_for_markup(sentence) + "</li>";
  return items.empty() ? "" : "<ul>" + items + "</ul>";
}

// A column of numbers leans right.
std::string html_table(const Table& rows) {
  std::string html;
  for (const auto& row : rows) {
    html += "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
      const bool is_numeric = std::ranges::all_of(std::span{rows}.subspan(1), [&](const auto& each) {
        return each[column].find_first_not_of("0123456789.+-") == std::string::npos;
      });
      html +=
          element(&row == rows.data() ? "th" : "td", is_numeric ? "number" : "text", escaped_for_markup(row[column]));
    }
    html += "</tr>\n";
  }
  return "<table>\n" + html + "</table>\n";
}

std::string verdict_html(const Summary& summary) {
  const Verdict& verdict = summary.verdict;
  const bool passed = verdict.failures.empty();
  const std::string words =
      fmt::format("<b>{}</b> {}", passed ? "Passed" : "Failed", escaped_for_markup(summary.headline()));
  std::string html = element("div", passed ? "verdict" : "verdict failed", words + html_list(verdict.failures));
  if (!verdict.warnings.empty()) html += element("div", "verdict warned", "Warnings" + html_list(verdict.warnings));
  return html;
}

std::string run_html(const Summary& summary) {
  const Report& report = summary.report;
  if (report.measured.seconds == 0) return "";
  std::string plots;
  for (const std::string& plot : plot_series(report.measured.series)) plots += plot;
  return heading(summary.ramp ? fmt::format("The run with {} clients", report.measured.clients) : "Figures") +
         element("div", "columns", html_table(figures_table(report)) + html_table(latency_table(report))) +
         heading("Over time") + element("div", "columns", plots);
}

// A line breaks between flags, and not at their hyphens.
std::string command_html(std::string_view line) {
  std::string html;
  for (std::size_t end = 0; (end = line.find(" --")) != std::string_view::npos; line.remove_prefix(end + 1))
    html += "<span>" + escaped_for_markup(line.substr(0, end)) + "</span> ";
  return "<pre>" + html + "<span>" + escaped_for_markup(line) + "</span></pre>\n";
}

std::string settings_html(const Summary& summary) {
  Table settings{{"Setting", "Value"}};
  for (const auto& [key, value] : as_typed(summary.settings)) settings.push_back({key, value});
  const Table machine{
      {"The generator's machine", ""}, {"CPU", summary.machine.cpu}, {"Cores", std::to_string(summary.machine.cores)}};
  return heading("Settings") + command_html(command_line(summary.settings)) +
         element("div", "columns", html_table(settings) + html_table(machine));
}

}  // namespace

std::string to_html(const Summary& summary) {
  std::string body = verdict_html(summary);
  if (!summary.verdict.comparisons.empty())
    body += heading("Against the baseline") + html_table(summary.verdict.comparison_table());
  if (summary.ramp) body += heading("The ramp") + html_table(steps_table(*summary.ramp)) + plot_latency(summary);
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Driftlock load test</title>
<style>
:root {{ --paper: {}; --ink: {}; --ruling: {}; }}{}</style>
</head>
<body>
<h1>Driftlock load test</h1>
{}{}{}</body>
</html>
)",
                     kPaper, kInk, kRuling, kStyle, body, run_html(summary), settings_html(summary));
}

}  // namespace driftlock::load
