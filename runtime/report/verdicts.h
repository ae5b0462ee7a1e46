// A property's verdict and counts, in words.
#pragma once

#include <cstddef>
#include <string>

#include "vigil/run/plan.h"
#include "vigil/run/result.h"

namespace vigil::report {

/// What fails a check besides a violation.
struct FailOn {
  bool vacuous = false;
  bool inconclusive = false;
};

/// The word of `--fail-on` that the result meets, or null.
const char* failed_on(const run::PropertyResult& result, FailOn fail_on);

/// `holds`, `violated`, `inconclusive` or `unknown`.
const char* verdict_name(const run::PropertyResult& result);

/// `violated on 1 of 456 triggers`
std::string verdict_words(const run::Plan& plan, const run::TraceResult& trace,
                          std::size_t property);

/// What never happened, for a property that holds vacuously.
std::string explain_vacuity(const run::Plan& plan, const run::TraceResult& trace,
                            std::size_t property);

}  // namespace vigil::report
