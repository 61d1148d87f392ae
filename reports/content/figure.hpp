// The parts that a report is made of, whatever it is written in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reports/content/estimate.hpp"

namespace respite::reports {

/// A cell as a reader sees it.
struct Entry {
  std::string text;
  std::string aside;   ///< The interval or a remark, set more quietly.
  bool clear = false;  ///< A difference whose interval excludes 0.

  /// "3.1% (3.0–3.3)"
  std::string joined() const { return aside.empty() ? text : text + " " + aside; }
};

Entry entry_for(const Estimate& estimate, const Unit& unit);

/// A table as a reader sees it: `labels` columns of words, then columns of figures.
struct Grid {
  std::vector<std::string> header;
  std::vector<std::vector<Entry>> rows;
  std::size_t labels = 1;
};

struct Point {
  std::string view;    ///< Charts with several views show one at a time.
  std::string series;  ///< Usually a rule set; in a heat map, the row.
  std::string x;
  Estimate estimate;
  std::string remark;
};

/// A stretch of the x axis to draw attention to.
struct Span {
  std::string view;
  std::string from;
  std::string to;
  std::string label;
};

enum class ChartKind : std::uint8_t {
  lines,  ///< x along the bottom, with a band around each series.
  bars,   ///< x down the side, with whiskers.
  dots,   ///< The same, for figures to be compared with the reference and not with 0.
  heat,   ///< x by series, coloured by the estimate.
  fit,    ///< The first series as points, and the second as a curve through them.
};

struct Chart {
  ChartKind kind = ChartKind::lines;
  std::string x_title;
  std::string value_title;
  Unit unit;
  std::string series_title;  ///< For the rows of a heat map, or series that sort the items into kinds.
  std::string view_title;

  std::vector<Point> points;
  std::vector<Span> spans;
  double reference = kUnknown;  ///< A value to rule a line at.
  std::string reference_label;
  bool from_zero = true;
};

/// The chart's numbers: a row for each view and x, and a column for each series.
Grid numbers_of(const Chart& chart);

/// A table, or a chart with its numbers.
struct Figure {
  std::string id;
  std::string title;
  std::string caption;
  Grid grid;
  std::optional<Chart> chart;
  bool wide = false;
  bool folded = false;  ///< Reference matter, which a page shows when asked.
};

/// A figure whose table is `numbers_of(chart)`.
Figure charted(std::string id, std::string title, std::string caption, Chart chart);

struct Section {
  std::string id;
  std::string title;
  std::string intro;
  std::vector<Figure> figures;

  /// Keeps a figure that has anything to show.
  void add(Figure figure);
};

/// One thing that the results say.
struct Finding {
  std::string claim;
  std::string evidence;
};

}  // namespace respite::reports
