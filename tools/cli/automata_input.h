// What differs when a command is given automata: they have settled some of what flags choose.
#pragma once

#include <string>

#include "vigil/automata/module.h"
#include "vigil/emit/emit.h"
#include "vigil/pipeline/pipeline.h"
#include "vigil/report/check_all.h"

namespace vigil::cli {

[[noreturn]] void refuse_for_automata(const std::string& flag, const std::string& why);

/// For `--detail`. Throws UsageError if it asks for more than the automata know.
void lower_detail(automata::Module& module, automata::Detail detail);

/// Each throws UsageError for a flag that the automata cannot serve. `flag` is one that needs each
/// violation named by itself, or null.
void prepare_to_check(automata::Module& module, const pipeline::Options& options,
                      const report::Request& request, const char* flag);
void prepare_to_emit(automata::Module& module, const emit::Options& options);

}  // namespace vigil::cli
