#include "refine_command.h"

#include <algorithm>
#include <utility>

#include "check_command.h"
#include "functions.h"
#include "process.h"
#include "vigil/program/progress.h"
#include "vigil/program/request.h"
#include "vigil/program/terminal.h"
#include "vigil/refine/refine.h"
#include "vigil/refine/spec_file.h"
#include "vigil/report/files.h"
#include "vigil/report/notices.h"
#include "vigil/report/rotation.h"
#include "vigil/trace/names.h"
#include "vigil/trace/order/merge.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using program::UsageError;
using trace::excerpt;
using trace::printable;

void take_spec_to_refine(RefineFlags& flags) {
  std::vector<std::string>& paths = flags.request.traces;
  if (!flags.spec.text && !paths.empty()) {
    const auto is_spec = [](const std::string& path) { return path.ends_with(".vigil"); };
    if (!is_spec(paths[0]) && std::ranges::any_of(paths, is_spec)) {
      throw UsageError("the specification comes before the traces: vigil refine SPEC TRACE");
    }
    flags.spec.path = paths.front();
    paths.erase(paths.begin());
  }
  if (paths.empty()) throw UsageError("give a specification and a trace: vigil refine SPEC TRACE");
}

/// In billionths.
std::int64_t share_in(std::string word) {
  const std::string flag = "--share " + printable(word);
  const std::int64_t scale = word.ends_with('%') ? 100 : 1;
  if (scale > 1) word.pop_back();
  std::ranges::replace(word, ',', '.');
  const std::optional<trace::Decimal> number = trace::parse_decimal(word);
  if (!number || number->billionths < scale || number->billionths > scale * trace::Decimal::kOne) {
    throw UsageError(flag + ": give a share above 0 and up to 1, such as 0.99 or 99%");
  }
  return static_cast<std::int64_t>((number->billionths + scale - 1) / scale);
}

/// Before any trace is read.
void vet_write(const RefineFlags& flags, const std::vector<refine::Parameter>& parameters) {
  if (flags.spec.text) throw UsageError("--write edits a file, so it cannot go with -e");
  if (parameters.empty()) throw UsageError("--write: there is no number to refine");
  if (parameters.size() > 1) {
    std::string choices;
    for (const refine::Parameter& parameter : parameters) {
      choices += "\n    " + printable(parameter.id) + "  the " +
                 std::string(name_of(parameter.role)) + " in " + excerpt(parameter.context);
    }
    throw UsageError("--write changes one number, so choose one of these with --param:" + choices);
  }
  if (parameters[0].is_set) {
    throw UsageError("--write cannot change " + excerpt(parameters[0].id) +
                     ", as --set gives its value");
  }
  refine::vet_writable(flags.spec.path);
}

/// The search checks the text anew, and each time its functions need their code.
std::function<void(logic::Spec&)> lender_of(std::vector<logic::Function> supplied) {
  return [supplied = std::move(supplied)](logic::Spec& spec) {
    for (logic::Function& function : spec.functions) {
      const auto same = std::ranges::find_if(supplied, [&](const logic::Function& other) {
        const auto name = &logic::Function::Parameter::name;
        return other.name == function.name && other.python == function.python &&
               other.result_type == function.result_type &&
               std::ranges::equal(other.parameters, function.parameters, {}, name, name);
      });
      if (same == supplied.end())
        throw refine::Unsearchable("a function would be called in a new way");
      function.code = same->code;
    }
  };
}

std::vector<refine::TraceSource> sources_for(const std::vector<std::string>& files, bool merges) {
  std::ranges::for_each(files, report::refuse_empty_folder);
  std::vector<refine::TraceSource> sources;
  if (!merges) {
    for (const std::string& file : files) sources.push_back({file});
    return sources;
  }
  const std::string name = report::merged_name(files);
  const auto open = [=](const trace::Schema& schema, const trace::ReadOptions& options) {
    trace::Rotations rotations;
    for (report::RotatedLog& log : report::rotated_logs(files))
      rotations.push_back(std::move(log.files));
    trace::Schema timed = schema;
    timed.clock.needed = true;
    return trace::open_merged(name, files, std::move(rotations), timed, options);
  };
  return {{name, open}};
}

refine::Corpus read_corpus(const refine::Request& request, const std::vector<std::string>& files,
                           const RefineFlags& flags) {
  report::Notices notices(files);
  program::ProgressBar bar(files);
  trace::ReadOptions reading = flags.request.reading;
  reading.bytes_read = bar.counter();
  reading.notify = [&](const trace::Notice& notice) {
    bar.make_way([&] { program::say(notices.hear(notice)); });
  };
  // Files are merged by their clock, so it is read anyway; and one of them may be a pipe.
  refine::Request asked = request;
  asked.suggests = request.suggests && !flags.request.merge;
  refine::Corpus corpus =
      refine::corpus_for(asked, sources_for(files, flags.request.merge), reading);
  bar.make_way([&] { program::say(notices.rest()); });
  return corpus;
}

/// Whether the file now has a value that holds.
bool write_value(const refine::Request& request, const refine::Corpus& corpus,
                 const refine::Refinement& refinement) {
  const std::string& path = request.source.name;
  if (refinement.parameters.empty()) throw UsageError("--write: there is no number to refine");
  const refine::Refined& refined = refinement.parameters[0];
  const refine::Parameter& parameter = refined.parameter;
  if (refined.value.empty()) {
    program::say("note: " + printable(path) + " is left as it is\n");
    return refined.outcome == refine::Outcome::Tight || refined.outcome == refine::Outcome::Any;
  }
  const std::string bytes = bytes_with_value(request.source.text, parameter, refined.value);
  if (const auto fault = fault_of_edit(request, corpus, refined, bytes)) {
    throw UsageError(printable(path) + " is left as it is, since with " + refined.value +
                     parameter.unit + " " + *fault);
  }
  refine::replace_file(path, request.source.text, bytes);
  program::say("note: " + printable(path) + ":" +
               std::to_string(position_of(refinement.source, parameter.span.begin).line) +
               ": changed " + parameter.value + parameter.unit + " to " + refined.value +
               parameter.unit + "\n");
  return true;
}

/// A ParTraP constant that is to be found needs no --set.
void start_unbound_constants(const Source& source, RefineFlags& flags) {
  const auto lacks_value = [&](const std::string& name) {
    const check::Result result = check::check_spec(source, check_options_of(flags.spec));
    return std::ranges::count(result.diagnostics, "'" + name + "' has no value",
                              &Diagnostic::message) > 0;
  };
  const std::vector<std::string>& names = flags.parameters;
  for (std::size_t round = 0; round < names.size(); ++round) {
    const auto name = std::ranges::find_if(names, lacks_value);
    if (name == names.end()) return;
    flags.spec.settings.push_back(*name + "=1");
    program::say("note: " + excerpt(*name) + " has no value, so it starts at 1\n");
  }
}

report::Status refine_and_report(RefineFlags& flags) {
  refine::Request request{
      .parameters = flags.parameters, .property = flags.property, .goal = {flags.request.end}};
  if (flags.share) request.goal.share = share_in(*flags.share);
  request.source = source_of(flags.spec);
  if (!flags.writes) start_unbound_constants(request.source, flags);
  request.options = check_options_of(flags.spec);
  std::optional<logic::Spec> spec = load_spec(request.source, flags.spec);
  if (!spec) return report::Status::Failed;
  const std::vector<refine::Parameter> parameters = chosen_parameters(request);
  if (flags.writes) vet_write(flags, parameters);
  if (!supply_functions(*spec, flags.spec, flags.extern_libraries)) return report::Status::Failed;
  request.prepare = lender_of(spec->functions);
  vet_choice(*spec, flags.request);

  report::Files files = report::list_files(flags.request.traces);
  program::say(files.notes);
  if (flags.request.merge) {
    files = report::in_order_of_merging(files.paths);
    program::say(files.notes);
  }
  const refine::Corpus corpus = read_corpus(request, files.paths, flags);
  refine::Refinement refinement = refine::refine(request, corpus);
  if (flags.request.merge) refinement.files = {files.paths};
  for (const std::string& note : refinement.notes) program::say("note: " + note + "\n");

  bool succeeds = refinement.succeeds();
  {
    program::Output output(flags.output);
    output.write(flags.json ? as_json(refinement) : as_text(refinement, output.takes_colour()));
  }
  if (flags.writes && !write_value(request, corpus, refinement)) succeeds = false;
  const report::Status status = succeeds ? report::Status::Passed : report::Status::Violated;
  exit_quickly(static_cast<int>(status));
  return status;
}

}  // namespace

void add_flags(Command command, RefineFlags& flags) {
  report::Request& request = flags.request;
  command.add("files", request.traces, "SPEC TRACE",
              "The specification, then the traces: files, folders, or -");
  command.add("--param", flags.parameters, "NAME",
              "A const, or a literal such as Scales:100 (default: each in turn)");
  command.add("--property", flags.property, "NAME", "Refine only this one");
  command.add("--share", flags.share, "99%|0.99", "It is enough that this share of triggers hold");
  command.add_switch("--write", flags.writes, "Put the new value into the specification's file");
  add_flags(command, flags.spec);
  add_python_flag(command, flags.spec);
  command.add("--extern", flags.extern_libraries, "LIBRARY.so",
              "A library of the extern functions");
  command.add_choice("--end", request.end, {{"closed", End::Closed}, {"open", End::Open}},
                     "Whether the trace is complete, or more rows may come");
  command.add_choice("--format", flags.json, {{"text", false}, {"json", true}},
                     "The report's form");
  command.add("-o,--output", flags.output, "FILE", "Write the report to a file");
  command.add_number("--threads", request.reading.threads, 1, 1 << 16,
                     "Use this many threads (default: one a core)");
  command.add_dialect_flags(request.reading);
  command.add_row_flags(request).add("--where", flags.spec.where, "CONDITION",
                                     "Leave out the rows on which this does not hold");
}

report::Status run_refine(RefineFlags flags) {
  take_spec_to_refine(flags);
  program::vet_request(flags.request, flags.output, flags.spec.path);
  try {
    return refine_and_report(flags);
  } catch (const refine::BadRequest& fault) {
    throw UsageError(fault.what());
  } catch (const refine::Unsearchable& fault) {
    throw UsageError(fault.what());
  } catch (const refine::NotWritten& fault) {
    throw UsageError(fault.what());
  } catch (const trace::Error& fault) {
    program::say(std::string(fault.what()) + "\n");
    return report::Status::Failed;
  }
}

}  // namespace vigil::cli
