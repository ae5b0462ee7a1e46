#include "vigil/solver/specimen.h"

#include <algorithm>
#include <utility>

#include "vigil/pipeline/pipeline.h"
#include "vigil/run/check_trace.h"
#include "vigil/trace/reader.h"

namespace vigil::solver {

struct Confirmer::Compiled {
  pipeline::Checker checker;
  trace::ReadOptions reading;
};

Confirmer::Confirmer(logic::Spec spec) : compiled_(std::make_unique<Compiled>()) {
  if (spec.layout.format != trace::Format::Detect) {
    compiled_->reading.dialect.layout.format = trace::Format::Json;
  }
  compiled_->reading.threads = 1;
  pipeline::Options options;
  options.detail = automata::Detail::Each;
  options.explains = false;
  options.input_bytes = 0;
  compiled_->checker = pipeline::compile(std::move(spec), options);
  compiled_->reading.choice.where = compiled_->checker.where;
}

Confirmer::~Confirmer() = default;

Confirmation Confirmer::confirm(const std::string& json_lines) const {
  const pipeline::Checker& checker = compiled_->checker;
  const std::string name = "example.jsonl";
  std::vector<std::vector<std::int64_t>> rows(checker.plan.properties.size());
  run::Options options;
  options.show = 0;
  options.each = [&](const run::TraceResult&, std::size_t property, const run::Finding& finding) {
    const RowNumber last = finding.last ? finding.last->row : finding.at.row;
    for (RowNumber row = finding.at.row; row <= last; ++row) rows[property].push_back(row);
  };
  const auto open = [&] {
    return trace::open_text(name, json_lines, checker.plan.schema, compiled_->reading);
  };
  const run::TraceResult result =
      run::check_trace(checker.plan, checker.engine, name, open, End::Closed, options);
  if (result.error) return {*result.error, {}};

  Confirmation confirmation;
  for (std::size_t i = 0; i < result.properties.size(); ++i) {
    const run::PropertyResult& found = result.properties[i];
    std::ranges::sort(rows[i]);
    confirmation.properties.push_back({found.verdict == Verdict::Holds, found.violations,
                                       found.triggers, found.is_vacuous(), std::move(rows[i]),
                                       found.verdict ? "" : "the monitor gave no verdict"});
  }
  return confirmation;
}

}  // namespace vigil::solver
