#include "vigil/refine/corpus.h"

#include "vigil/pipeline/plan.h"
#include "vigil/pipeline/where.h"
#include "vigil/refine/search/tape.h"

namespace vigil::refine {

Corpus::Corpus(const logic::Spec& spec, const std::vector<TraceSource>& sources,
               trace::ReadOptions options, const Cancel& cancel)
    : schema_(pipeline::plan_of(spec).schema) {
  if (options.sort || options.reorder) schema_.clock.needed = true;
  if (spec.where && !options.choice.where) options.choice.where = pipeline::compile_where(spec, {});
  for (const TraceSource& source : sources) {
    const std::unique_ptr<trace::Reader> reader =
        source.open ? source.open(schema_, options)
                    : trace::open_file(source.path, schema_, options);
    tapes_.push_back(std::make_shared<Tape>(source.path, *reader, cancel));
  }
}

const std::string& Corpus::path(std::size_t trace) const { return tapes_[trace]->path(); }
const trace::TimeBase& Corpus::clock(std::size_t trace) const { return tapes_[trace]->clock(); }
std::int64_t Corpus::rows(std::size_t trace) const { return tapes_[trace]->rows(); }

std::int64_t Corpus::rows() const {
  std::int64_t total = 0;
  for (const auto& tape : tapes_) total += tape->rows();
  return total;
}

}  // namespace vigil::refine
