#include "reports/content/figure.hpp"

#include <algorithm>
#include <map>

namespace respite::reports {

Entry entry_for(const Estimate& estimate, const Unit& unit) {
  const Wording wording = word(estimate, unit);
  return {.text = wording.number + (unit.share && unit.difference && estimate.known() ? " pt" : ""),
          .aside = wording.interval.empty() ? "" : "(" + wording.interval + ")",
          .clear = unit.difference && estimate.clear_sign() != 0};
}

namespace {

/// Whether the series only sort the items into kinds, and so would make a table of mostly empty cells.
bool series_are_kinds(const Chart& chart) {
  return !chart.series_title.empty() && chart.kind != ChartKind::heat;
}

Grid numbers_by_item(const Chart& chart) {
  Grid grid{.header = {chart.x_title, chart.series_title, chart.value_title}, .labels = 2};
  for (const Point& point : chart.points) {
    grid.rows.push_back({{point.x}, {point.series}, entry_for(point.estimate, chart.unit)});
  }
  return grid;
}

}  // namespace

Grid numbers_of(const Chart& chart) {
  if (series_are_kinds(chart)) return numbers_by_item(chart);
  const bool views =
      std::ranges::any_of(chart.points, [](const Point& point) { return !point.view.empty(); });
  Grid grid{.header = {chart.x_title}, .labels = views ? 2U : 1U};
  if (views) grid.header.insert(grid.header.begin(), chart.view_title);

  std::map<std::string, std::size_t> columns;
  for (const Point& point : chart.points) {
    if (columns.emplace(point.series, grid.header.size()).second) {
      grid.header.push_back(point.series.empty() ? chart.value_title : point.series);
    }
  }
  std::map<std::pair<std::string, std::string>, std::size_t> rows;
  for (const Point& point : chart.points) {
    const auto [place, is_new] = rows.emplace(std::pair(point.view, point.x), grid.rows.size());
    if (is_new) grid.rows.emplace_back(grid.header.size());
    auto& row = grid.rows[place->second];
    row.front().text = point.view;
    row[grid.labels - 1].text = point.x;
    Entry& entry = row[columns[point.series]] = entry_for(point.estimate, chart.unit);
    if (!point.remark.empty()) entry.aside += (entry.aside.empty() ? "" : ", ") + point.remark;
  }
  return grid;
}

Figure charted(std::string id, std::string title, std::string caption, Chart chart) {
  std::erase_if(chart.points, [](const Point& point) { return !point.estimate.known(); });
  Grid grid = numbers_of(chart);
  return {std::move(id), std::move(title), std::move(caption), std::move(grid), std::move(chart)};
}

void Section::add(Figure figure) {
  if (!figure.grid.rows.empty()) figures.push_back(std::move(figure));
}

}  // namespace respite::reports
