#include "vigil/pipeline/sample.h"

#include <filesystem>
#include <utility>
#include <vector>

#include "vigil/jit/jit.h"
#include "vigil/pipeline/plan.h"
#include "vigil/run/bind.h"
#include "vigil/step/annex.h"
#include "vigil/trace/reader.h"

namespace vigil::pipeline {
namespace {

constexpr RowNumber kMostRows = 65'536;
constexpr std::size_t kMostViolations = 16'000'000;

struct Recorder : run::Listener {
  void failed(const run::Failure& failure) override {
    rows[failure.property].push_back(failure.row);
    ++total;
  }

  std::vector<std::vector<RowNumber>> rows;
  std::size_t total = 0;
};

std::vector<std::vector<RowNumber>> violations_of(const automata::Module& module,
                                                  const std::string& path,
                                                  const trace::ReadOptions& options) {
  if (path == "-" || (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path))) {
    throw trace::Error("a profile needs a file, which can be read more than once");
  }
  const run::Plan plan = plan_of(module.spec);
  const auto reader = trace::open_file(path, plan.schema, options);
  const trace::Batch* batch = reader->next();
  if (batch == nullptr) throw trace::Error("it has no rows to profile");
  std::vector<step::Annex> annexes;
  step::Program program = step::lower(module, annexes);
  const auto monitor = jit::compile(std::move(program), std::move(annexes), jit::Tuning::Never)(
      run::bind_intervals(plan.intervals, reader->time_base()));
  Recorder recorder;
  recorder.rows.resize(module.networks.size());
  while (batch != nullptr && batch->first < kMostRows && recorder.total < kMostViolations) {
    monitor->read(*batch, recorder);
    batch = reader->next();
  }
  return std::move(recorder.rows);
}

}  // namespace

std::shared_ptr<const passes::Sample> sample_of(std::string path, trace::ReadOptions options) {
  return std::make_shared<passes::Sample>(passes::Sample{
      [path = std::move(path), options = std::move(options)](const automata::Module& module) {
        return violations_of(module, path, options);
      }});
}

}  // namespace vigil::pipeline
