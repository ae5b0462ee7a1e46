// Carries out a check whose flags have been parsed, with the process's own streams.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "vigil/report/check_all.h"

namespace vigil::program {

/// Throws UsageError if the flags conflict, or the output would overwrite an input.
void vet_request(const report::Request& request, const std::string& output,
                 const std::string& spec_path = "");

/// `output` is a file, or empty for standard output. From here on the process ignores SIGPIPE.
/// `violations` is that of report::Streams, and requires a monitor that names each violation.
report::Status serve_request(const run::Plan& plan, const run::Engine& engine,
                             report::Request request, const std::string& output,
                             std::function<void(std::string_view)> violations = {});

/// Files that are merged are all open at once, and the usual soft limit is only 1024.
void allow_many_open_files();

/// A flag of the request for which the monitor must name each violation by itself, or null.
const char* flag_that_needs_each_row(const report::Request& request);

}  // namespace vigil::program
