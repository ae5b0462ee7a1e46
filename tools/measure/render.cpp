#include "vigil/measure/render.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "vigil/report/wording.h"
#include "vigil/trace/printable.h"

namespace vigil::measure {
namespace {

double ratio(const Comparison& comparison, const Figures& figures) {
  return figures.nanoseconds / comparison.figures.front().nanoseconds;
}

std::string grouped(std::size_t bytes) { return report::grouped(static_cast<std::int64_t>(bytes)); }

std::string heading(const Comparison& comparison) {
  return fmt::format(
      "{} · {} {}, {} with violations{}\n\n", report::counted(comparison.rows, "row"),
      report::grouped(comparison.properties),
      comparison.properties == 1 ? "property" : "properties", report::grouped(comparison.violated),
      comparison.figures.size() > 1 ? " · the pipelines agree" : "");
}

/// A spreadsheet would take a cell that starts with a sign for a formula.
std::string csv_cell(const std::string& name) {
  std::string text = (name.find_first_of("=+-@") == 0 ? "'" : "") + trace::printable(name);
  if (text.find_first_of(",\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string as_text(const Comparison& comparison) {
  using Line = std::array<std::string, 7>;
  std::vector<Line> lines{
      {"pipeline", "ns a row", "ratio", "noise", "state bytes", "code bytes", "compile ms"}};
  for (const Figures& figures : comparison.figures) {
    lines.push_back({trace::printable(figures.pipeline), fmt::format("{:.3f}", figures.nanoseconds),
                     fmt::format("{:.2f}", ratio(comparison, figures)),
                     fmt::format("{:.0f}%", 100 * figures.noise), grouped(figures.state_bytes),
                     grouped(figures.code_bytes),
                     fmt::format("{:.1f}", figures.compile_seconds * 1e3)});
  }
  std::array<std::size_t, std::tuple_size_v<Line>> widths{};
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  std::string text = heading(comparison);
  for (const Line& line : lines) {
    text += fmt::format("{:<{}}", line[0], widths[0]);
    for (std::size_t i = 1; i < line.size(); ++i)
      text += fmt::format("  {:>{}}", line[i], widths[i]);
    text += '\n';
  }
  return text;
}

std::string as_csv(const Comparison& comparison) {
  std::string text = "pipeline,rows,ns_per_row,ratio,noise,state_bytes,code_bytes,compile_ms\n";
  for (const Figures& figures : comparison.figures) {
    text +=
        fmt::format("{},{},{:.4f},{:.4f},{:.4f},{},{},{:.2f}\n", csv_cell(figures.pipeline),
                    comparison.rows, figures.nanoseconds, ratio(comparison, figures), figures.noise,
                    figures.state_bytes, figures.code_bytes, figures.compile_seconds * 1e3);
  }
  return text;
}

std::string as_json(const Comparison& comparison) {
  using Json = nlohmann::ordered_json;
  Json pipelines = Json::array();
  for (const Figures& figures : comparison.figures) {
    pipelines.push_back({{"pipeline", figures.pipeline},
                         {"ns_per_row", figures.nanoseconds},
                         {"ratio", ratio(comparison, figures)},
                         {"noise", figures.noise},
                         {"state_bytes", figures.state_bytes},
                         {"code_bytes", figures.code_bytes},
                         {"compile_ms", figures.compile_seconds * 1e3}});
  }
  const Json whole{{"version", 1},
                   {"rows", comparison.rows},
                   {"properties", comparison.properties},
                   {"properties_with_violations", comparison.violated},
                   {"pipelines", pipelines}};
  return whole.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace vigil::measure
