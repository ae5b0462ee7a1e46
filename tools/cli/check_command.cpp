#include "check_command.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "automata_input.h"
#include "functions.h"
#include "html_report.h"
#include "live_check.h"
#include "live_revision.h"
#include "process.h"
#include "vigil/logic/readings.h"
#include "vigil/program/request.h"
#include "vigil/program/terminal.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using program::UsageError;

void refuse_swapped(const std::vector<std::string>& paths) {
  const auto spec = std::ranges::find_if(paths, [](const std::string& path) {
    return path.ends_with(".vigil") || path.ends_with(".automata");
  });
  if (spec == paths.begin() || spec == paths.end()) return;
  throw UsageError("the specification comes before the traces\n  help: vigil check " + *spec + " " +
                   paths.front());
}

void take_spec_path(CheckFlags& flags) {
  std::vector<std::string>& paths = flags.request.traces;
  if (!flags.spec.text) {
    if (paths.empty()) throw UsageError("give a specification and a trace: vigil check SPEC TRACE");
    refuse_swapped(paths);
    flags.spec.path = paths.front();
    paths.erase(paths.begin());
  }
  if (paths.empty() && !flags.live.polls()) {
    throw UsageError("give a trace to check, or - for standard input");
  }
}

/// Nothing if one of them is a pipe.
std::optional<std::uintmax_t> total_size(const std::vector<std::string>& files) {
  std::uintmax_t total = 0;
  for (const std::string& file : files) {
    std::error_code unsized;
    total += std::filesystem::file_size(file == "-" ? "/dev/stdin" : file, unsized);
    if (unsized) return std::nullopt;
  }
  return total;
}

void vet_verdicts(const CheckFlags& flags) {
  const report::Request& request = flags.request;
  const auto refuse = [](bool is_given, const std::string& flag, const std::string& why) {
    if (is_given) throw UsageError("--verdicts cannot go with " + flag + ", " + why);
  };
  refuse(request.all, "--all", "which writes to the same place");
  refuse(request.format == report::Format::Junit, "--format junit", "which has no rows");
  refuse(request.fail_fast, "--fail-fast", "which leaves rows undecided");
  refuse(request.explains_all, "--explain all", "as it keeps no explanations");
  refuse(flags.compile.warm_up.has_value(), "--warm-up", "which does not name what it excuses");
  refuse(!request.merge && report::files_of(request.traces).size() > 1, "several traces",
         "as it writes one table\n  help: check them one by one, or as one trace with --merge");
}

/// Another monitor would give the truth of such a formula on every row. One that does not look
/// ahead has had a warning already.
void note_first_row_only(const logic::Spec& spec) {
  for (const logic::Property& property : spec.properties) {
    if (property.claim || property.at != logic::Property::At::FirstRow ||
        property.wording.pattern != logic::Wording::Pattern::Formula ||
        !spec.graph.looks_ahead(property.demand.node)) {
      continue;
    }
    program::say("note: " + trace::excerpt(property.name) +
                 " asks nothing of the rows after the first, so it is true on them\n"
                 "  help: write always (...) for a formula's truth on each row\n");
  }
}

void vet_flags(const CheckFlags& flags) {
  program::vet_request(flags.request, flags.output, flags.spec.path);
  protect_inputs(flags.passes, flags.output);
  const bool uses_reference = flags.compile.engine == pipeline::EngineKind::Reference;
  if (flags.request.explains_all && uses_reference) {
    throw UsageError("--engine reference gives no reasons, so it cannot go with --explain all");
  }
  if (flags.request.verdicts) vet_verdicts(flags);
  if (flags.passes.validates && flags.compile.warm_up) {
    throw UsageError("--validate cannot make up the rows that --warm-up leaves pending");
  }
  if (const char* const unused = flag_in_use(flags.passes); unused != nullptr && uses_reference) {
    throw UsageError(std::string("--engine reference runs no passes, so it cannot go with ") +
                     unused);
  }
}

/// Or null.
const char* flag_that_needs_each_row(const CheckFlags& flags) {
  if (flags.live.follows) return "--follow";
  if (flags.live.checkpoint) return "--checkpoint";
  return flags.live.handler ? "--on-violation" : program::flag_that_needs_each_row(flags.request);
}

}  // namespace

void suit_to_request(logic::Spec& spec, CheckFlags& flags) {
  report::Request& request = flags.request;
  if (spec.where || !flags.live.polls()) vet_choice(spec, request);
  if (flags.live.goes_on() && spec.where && logic::reads_other_rows(spec, spec.where->node)) {
    throw UsageError(
        "--where starts afresh in each file of a log that is rotated, so it cannot look at earlier "
        "rows or use a field with hold\n  help: put the condition into the properties");
  }
  if (flags.live.has_wall_clock && spec.clock.source == trace::ClockRequest::Source::Rows) {
    throw UsageError("--clock wall cannot go with time that is counted in rows");
  }
  const auto has_claim = [](const logic::Property& property) { return property.claim.has_value(); };
  if (request.explains_all && std::ranges::none_of(spec.properties, has_claim)) {
    program::say("note: --explain all adds nothing here, as it is only for ParTraP properties\n");
  }
  if (request.reading.sort || request.reading.reorder || request.merge || flags.live.polls()) {
    spec.clock.needed = true;
  }
  if (request.verdicts) {
    note_first_row_only(spec);
    spec.clock.needed = true;
    request.show = 0;
  }
  if (flag_that_needs_each_row(flags) != nullptr) flags.compile.detail = automata::Detail::Each;
  // A later run may show more, and has only the checkpoint's automata.
  flags.compile.explains = request.show > 0 || flags.live.checkpoint;
  flags.compile.explains_all = request.explains_all;
}

void vet_choice(const logic::Spec& spec, const report::Request& request) {
  const trace::ReadOptions& reading = request.reading;
  if (spec.where && (request.merge || reading.sort || reading.reorder) &&
      logic::reads_other_rows(spec, spec.where->node)) {
    throw UsageError(
        "--where chooses rows before they are merged or sorted, so it cannot look at earlier rows "
        "or use a field with hold\n  help: put the condition into the properties");
  }
  if (!spec.where && !reading.choice.from) return;
  for (const logic::Field& field : spec.fields) {
    if (!field.hold || field.spells) continue;
    program::say("warning: the properties hold " + trace::excerpt(field.request.name) +
                 " only from rows that are chosen\n");
  }
}

void add_flags(Command command, CheckFlags& flags) {
  command.add("files", flags.request.traces, "SPEC TRACE",
              "The specification or automata, then the traces: files, folders, or -");
  add_flags(command, flags.spec);
  add_python_flag(command, flags.spec);
  command.add_report_flags(flags.request, flags.output, flags.is_html);
  command.add("--key", flags.key, "KEY", "With --format html, draw only this key of each 'per'");
  command.add_switch("--verdicts", flags.request.verdicts,
                     "Write each property's truth on each row, as CSV or JSON Lines");
  command.add_dialect_flags(flags.request.reading);
  Command rows = command.add_row_flags(flags.request);
  rows.add("--where", flags.spec.where, "CONDITION",
           "Leave out the rows on which this does not hold");
  rows.add_duration("--warm-up", flags.compile.warm_up,
                    "Leave pending what fails this early for want of a past");
  add_flags(command, flags.live);
  command.add("--extern", flags.extern_libraries, "LIBRARY.so",
              "A library of the extern functions");
  command.add_choice(
      "--engine", flags.compile.engine,
      {{"jit", pipeline::EngineKind::Jit}, {"reference", pipeline::EngineKind::Reference}},
      "Compiled code, or the slow evaluator that it is tested against");
  add_flags(command, flags.passes);
  add_validate_flag(command, flags.passes);
  add_flags(command, flags.cache);
}

report::Status run_check(CheckFlags flags) {
  take_spec_path(flags);
  vet_html_flags(flags);
  settle_live_flags(flags);
  vet_flags(flags);
  if (flags.live.follows_spec) return check_and_revise(flags);
  std::optional<Loaded> input = load_input(flags.spec);
  if (!input) return report::Status::Failed;
  std::optional<Resuming> resuming;
  if (flags.live.checkpoint) resuming.emplace(flags, *input);
  const bool resumes = resuming && resuming->has_found();
  if (input->module && !resumes) {
    prepare_to_check(*input->module, flags.compile, flags.request, flag_that_needs_each_row(flags));
  }
  if (!supply_functions(input->spec(), flags.spec, flags.extern_libraries)) {
    return report::Status::Failed;
  }
  suit_to_request(input->spec(), flags);

  pipeline::Options& options = flags.compile;
  report::Request& request = flags.request;
  options.optimisation = flags.passes.optimisation();
  options.passes =
      resumes ? passes::Pipeline()
              : pipeline_of(flags.passes, passes::Target::Batches, input->kind(), request.reading);
  options.may_tune_later = true;
  options.cache = cache_for(flags.cache, input->spec().source, flags.spec, flags.passes);
  if (!flags.live.follows) options.input_bytes = total_size(report::files_of(request.traces));
  options.is_live = flags.live.has_wall_clock;
  if (resuming && !resumes) options.preamble = resuming->preamble();
  if (flags.is_html) {
    const report::Status status = write_html_report(input->spec(), flags);
    exit_quickly(static_cast<int>(status));
    return status;
  }
  const pipeline::Checker checker = input->module
                                        ? pipeline::compile(std::move(*input->module), options)
                                        : pipeline::compile(std::move(*input->written), options);
  request.warm_up = checker.warm_up;
  request.reading.choice.where = checker.where;

  std::optional<live::Saving> saving;
  if (resuming) saving = resuming->saving(checker, flags.live.checkpoint_every);
  const report::Status status =
      flags.live.watches() ? watch(checker, flags, std::move(saving))
      : flags.live.handler
          ? check_with_handler(checker, flags)
          : program::serve_request(checker.plan, checker.engine, request, flags.output);
  exit_quickly(static_cast<int>(status));
  return status;
}

}  // namespace vigil::cli
