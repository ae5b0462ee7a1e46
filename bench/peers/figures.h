// What a run has found, and how the manual shows it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "harness/table.h"
#include "peers/trial.h"

namespace vigil::bench::peers {

/// A line of the table. Any cell but the first two may be empty.
struct Line {
  std::string work;
  std::string ours;
  std::string rival = {};
  std::string theirs = {};
  std::string ratio = {};
  std::optional<Target> target = {};
};

struct Bar {
  std::string name;
  Rate rate;
};

/// A part of the chart. vigil's bar comes first, and one with no rate is left out.
struct Panel {
  std::string title;
  std::vector<Bar> bars;
};

struct Figures {
  std::vector<Line> lines;
  std::vector<Panel> panels;
  std::string cases;  ///< A Markdown table of each Timescales case.
};

/// With two or three digits that count: `0.0026`, `5.6`, `31.2`, `2,140`.
std::string spell_number(double number);
std::string spell_times(double ratio);

/// Its target is to be at least `least` times as fast, unless that is 0.
Line compare(const std::string& work, Rate ours, const std::string& rival, Rate theirs,
             double least = 0);

std::string as_markdown(const std::vector<Line>& lines);
std::string as_svg(const std::vector<Panel>& panels);

/// Replaces what follows `<!-- table -->` and `<!-- cases -->`, each up to `<!-- end -->`, and
/// writes the chart under the page's name with `.svg`. Throws if a mark is missing.
void publish(const Figures& figures, const std::filesystem::path& page);

}  // namespace vigil::bench::peers
