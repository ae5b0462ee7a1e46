#include "vigil/pipeline/where.h"

#include <utility>
#include <vector>

#include "vigil/trace/choice/row_filter.h"

namespace vigil::pipeline {
namespace {

struct Refusals : run::Listener {
  Refusals(RowNumber first_row, std::vector<std::size_t>& refused)
      : first(first_row), rows(refused) {}

  void failed(const run::Failure& failure) override { rows.push_back(failure.row - first); }
  void gave_up(std::size_t /*property*/, RowNumber row, std::string_view why) override {
    const std::string_view reason =
        why.empty() ? "a regular expression met its limit on steps or memory on this row" : why;
    fault = {static_cast<std::size_t>(row - first), std::string("--where: ").append(reason)};
  }

  RowNumber first;
  std::vector<std::size_t>& rows;
  std::optional<trace::RowFault> fault;
};

}  // namespace

std::shared_ptr<const trace::RowFilter> compile_where(logic::Spec spec, const Options& options) {
  spec.properties = {{.name = "where", .demand = *std::exchange(spec.where, std::nullopt)}};
  Checker checker = compile(std::move(spec), {.detail = automata::Detail::Each,
                                              .optimisation = options.optimisation,
                                              .input_bytes = options.input_bytes,
                                              .explains = false,
                                              .may_tune_later = options.may_tune_later,
                                              .cache = options.cache});
  const auto start = [engine = std::move(checker.engine),
                      untimed = std::vector<TickRange>(checker.plan.intervals.size())] {
    const std::shared_ptr<run::Monitor> monitor = engine(untimed);
    return [monitor](const trace::Batch& batch, std::vector<std::size_t>& refused) {
      Refusals refusals(batch.first, refused);
      monitor->read(batch, refusals);
      return refusals.fault;
    };
  };
  return std::make_shared<trace::RowFilter>(checker.plan.properties[0].fields, start);
}

}  // namespace vigil::pipeline
