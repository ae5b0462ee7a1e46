#include <algorithm>
#include <utility>

#include "vigil/check/check.h"
#include "vigil/host/code.h"
#include "vigil/host/vet.h"
#include "vigil/run/bind.h"

namespace vigil::host {

Compilation compile(std::string_view text, const std::vector<Setting>& settings,
                    std::string_view name) {
  return compile(text, settings, name, {});
}

Compilation compile(std::string_view text, const std::vector<Setting>& settings,
                    std::string_view name, const Functions& functions) {
  Compilation compilation;
  try {
    check::Result checked =
        check::check_spec({std::string(name), std::string(text)}, options_for(settings));
    for (const Diagnostic& diagnostic : checked.diagnostics) {
      report(diagnostic, checked.source, compilation);
    }
    if (!checked.spec) return compilation;

    auto code = std::make_shared<Spec::Code>();
    code->clock = vet(*checked.spec, functions, compilation);
    if (!compilation.errors.empty()) return compilation;

    for (const logic::Property& property : checked.spec->properties) {
      code->properties.push_back(property.name);
      code->probabilities.push_back(property.probability);
    }
    code->sources = pipeline::sources_of(*checked.spec, code->fields);
    code->checker =
        pipeline::compile(std::move(*checked.spec), {.advances = true, .explains = false});
    // The construction may have added intervals, made of the same bounds.
    code->ranges = run::bind_intervals(code->checker.plan.intervals, code->clock);
    compilation.spec = Spec(std::move(code));
  } catch (const InternalError& defect) {
    compilation.errors.push_back({std::string("internal error in vigil: ") + defect.what()});
  }
  return compilation;
}

Spec::Spec(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

const std::vector<std::string>& Spec::properties() const { return code_->properties; }

const std::vector<std::string>& Spec::fields() const { return code_->fields; }

std::optional<std::size_t> Spec::field(std::string_view name) const {
  const auto found = std::ranges::find(code_->fields, name);
  if (found == code_->fields.end()) return std::nullopt;
  return found - code_->fields.begin();
}

}  // namespace vigil::host
