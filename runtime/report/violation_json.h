// Writes a violation as JSON, for `--all` and for the report.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "vigil/report/explain.h"
#include "vigil/report/report.h"
#include "vigil/report/scribe.h"

namespace vigil::report {

/// For one property on one trace, as an Explainer is.
class ViolationWriter {
 public:
  ViolationWriter(const run::Plan& plan, const run::TraceResult& trace, std::size_t property,
                  const Style& style);

  /// An object, without the trace's path and the property's name.
  void write_object(const run::Finding& finding, Page& page);
  void write_line(const run::Finding& finding, Page& page);

 private:
  const std::string& path_of(std::int64_t line);
  void write_members(const run::Finding& finding, bool with_path, Page& page);
  void write_place(const run::Witness& row, bool with_path, Page& page);
  void write_key(std::string_view key, Page& page) const;
  void write_explanation(const run::Finding& finding, const Explanation& explanation, Page& page);

  const run::Plan* plan_;
  const run::TraceResult* trace_;
  const run::Property* property_;
  bool explains_;
  std::string name_;                ///< In quotes, as are the paths.
  std::vector<std::string> paths_;  ///< By merged file, as far as they have been needed.
  Explainer explainer_;
};

/// The lines of `--all` for one trace.
class ViolationLines {
 public:
  ViolationLines(const run::Plan& plan, const Style& style)
      : plan_(&plan), style_(style), writers_(plan.properties.size()) {}

  void add(const run::TraceResult& trace, std::size_t property, const run::Finding& finding);
  [[nodiscard]] std::size_t size() const { return page_.text().size(); }
  std::string take();

 private:
  const run::Plan* plan_;
  Style style_;
  std::vector<std::optional<ViolationWriter>> writers_;
  Page page_;
};

}  // namespace vigil::report
