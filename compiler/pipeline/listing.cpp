#include "vigil/pipeline/listing.h"

#include <memory>
#include <utility>

#include "vigil/automata/construct.h"
#include "vigil/automata/export/dot.h"
#include "vigil/automata/export/hoa.h"
#include "vigil/automata/print.h"
#include "vigil/automata/print_obligations.h"
#include "vigil/diagnostics/diagnostic.h"
#include "vigil/jit/jit.h"
#include "vigil/jit/listing.h"
#include "vigil/passes/observers/dumps.h"
#include "vigil/passes/observers/statistics.h"
#include "vigil/passes/observers/timings.h"
#include "vigil/pipeline/jit_program.h"
#include "vigil/step/lower.h"
#include "vigil/step/print.h"

namespace vigil::pipeline {
namespace {

class Lister {
 public:
  explicit Lister(ListingOptions options) : options_(std::move(options)) {
    if (options_.has_statistics) options_.passes.observers.push_back(statistics_);
    options_.passes.observers.push_back(timings_);
  }

  Listing list(logic::Spec spec, const automata::Options& wanted) && {
    automata::Obligations obligations = timings_->time(
        "removing scopes", [&] { return automata::obligations_of(std::move(spec), wanted); });
    note("formulas", obligations);
    passes::run(options_.passes, obligations);
    if (options_.form != Form::Logic) {
      return std::move(*this).list(timings_->time(
          "construction", [&] { return automata::construct(std::move(obligations)); }));
    }
    note("result", obligations);
    listing_.text = to_string(obligations);
    return finish();
  }

  Listing list(automata::Module module) && {
    note("automata", module);
    passes::run(options_.passes, module);
    note("result", module);
    listing_.text = text_of(module);
    if (options_.has_times) time_back_end(module);
    return finish();
  }

 private:
  template <class Ir>
  void note(const std::string& label, const Ir& ir) {
    if (options_.has_statistics) statistics_->note(label, passes::sizes_of(ir));
  }

  std::string text_of(const automata::Module& module) {
    switch (options_.form) {
      case Form::Automata: return to_string(module, options_.preamble);
      case Form::Step: return to_string(module.spec, step::lower(module));
      case Form::Llvm: return jit::llvm_text(program_of(module), is_tuned());
      case Form::Assembly: return jit::assembly_text(program_of(module), is_tuned());
      case Form::Dot: return to_dot(module);
      case Form::Hoa: {
        automata::Hoa hoa = to_hoa(module, options_.passes.context.budget);
        listing_.refusals = std::move(hoa.refusals);
        return std::move(hoa.text);
      }
      default: throw InternalError("automata have no such form");
    }
  }

  void time_back_end(const automata::Module& module) {
    step::Program program = timings_->time("lowering", [&] { return program_of(module); });
    // The JIT wants code for each function, though nothing is run here.
    for (logic::Function& function : program.functions) {
      function.code = [](const Value*, Value&, Answer&) { return false; };
    }
    timings_->time("LLVM", [&] {
      return jit::compile(std::move(program), {},
                          is_tuned() ? jit::Tuning::AtOnce : jit::Tuning::Never);
    });
  }

  [[nodiscard]] step::Program program_of(const automata::Module& module) const {
    return jit_program(module, options_.passes.context.target == passes::Target::Rows);
  }
  [[nodiscard]] bool is_tuned() const { return options_.optimisation > 0; }

  Listing finish() {
    listing_.statistics = statistics_->text();
    if (options_.has_times) listing_.times = timings_->text();
    return std::move(listing_);
  }

  ListingOptions options_;
  std::shared_ptr<passes::Statistics> statistics_ = std::make_shared<passes::Statistics>();
  std::shared_ptr<passes::Timings> timings_ = std::make_shared<passes::Timings>();
  Listing listing_;
};

}  // namespace

Listing list(logic::Spec spec, const automata::Options& wanted, ListingOptions options) {
  return Lister(std::move(options)).list(std::move(spec), wanted);
}

Listing list(automata::Module module, ListingOptions options) {
  return Lister(std::move(options)).list(std::move(module));
}

void keep_only(logic::Spec& spec, std::size_t property) {
  spec.properties = {spec.properties.at(property)};
}

void keep_only(automata::Module& module, std::size_t property) {
  keep_only(module.spec, property);
  module.networks = {module.networks.at(property)};
  automata::Network& network = module.networks.front();
  network.property = 0;
  if (network.per_key) network.per_key->table_of.reset();
}

}  // namespace vigil::pipeline
