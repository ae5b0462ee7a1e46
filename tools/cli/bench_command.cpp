#include "bench_command.h"

#include <algorithm>
#include <utility>

#include "automata_input.h"
#include "check_command.h"
#include "functions.h"
#include "vigil/measure/compare.h"
#include "vigil/measure/render.h"
#include "vigil/measure/replay.h"
#include "vigil/program/request.h"
#include "vigil/program/terminal.h"
#include "vigil/report/files.h"
#include "vigil/report/notices.h"
#include "vigil/report/rotation.h"
#include "vigil/report/wording.h"
#include "vigil/trace/order/merge.h"
#include "vigil/trace/printable.h"

namespace vigil::cli {
namespace {

using program::UsageError;
using report::Status;

void take_benched_spec(BenchFlags& flags) {
  std::vector<std::string>& paths = flags.request.traces;
  if (paths.size() < (flags.spec.text ? 1U : 2U)) {
    throw UsageError("give a specification and a trace: vigil bench SPEC TRACE");
  }
  if (flags.spec.text) return;
  if (paths[1].ends_with(".vigil") || paths[1].ends_with(".automata")) {
    throw UsageError("the specification comes before the trace");
  }
  flags.spec.path = paths.front();
  paths.erase(paths.begin());
}

/// What `--pipeline` would call the one that the flags of `check` choose. Empty if there are none.
std::string candidate_name(const PassFlags& flags) {
  if (!flags.level && flags.passes.empty() && flags.without.empty()) return "";
  std::string name = flags.passes.empty() ? ",O" + std::to_string(flags.optimisation()) : "";
  for (const std::string& list : flags.passes) name += "," + list;
  for (const std::string& list : flags.without) {
    for (const char c : "," + list) name += c == ',' ? ",-" : std::string(1, c);
  }
  return name.substr(1);
}

/// Those of a level go without a word, and those that were asked for by name are refused.
void drop_formula_passes(measure::Pipeline& pipeline) {
  std::erase_if(pipeline.passes, [&](const passes::Pass& pass) {
    if (!std::holds_alternative<passes::OnFormulas>(pass.run)) return false;
    if (("," + pipeline.name + ",").find("," + pass.name + ",") == std::string::npos) return true;
    refuse_for_automata("--pipeline " + trace::printable(pipeline.name),
                        pass.name + " works on formulas");
  });
}

std::vector<measure::Pipeline> pipelines_of(const BenchFlags& flags, const passes::Pipeline& chosen,
                                            Input input) {
  const std::vector<passes::Pass> known = known_passes(flags.passes);
  const std::string name = candidate_name(flags.passes);
  std::vector<std::string> texts = flags.pipelines;
  if (texts.empty() && !flags.leaves_one_out) {
    texts = {"O0"};
    if (name.empty()) texts = {"O0", "O1"};
  }
  std::vector<measure::Pipeline> pipelines;
  for (const std::string& text : texts) {
    try {
      if (text.empty()) throw UsageError("--pipeline is empty\n  help: O0 runs no pass");
      if (text != name) pipelines.push_back(measure::parse_pipeline(text, known));
    } catch (const measure::BadPipeline& error) {
      throw UsageError("--pipeline " + trace::printable(text) + ": " + error.what());
    }
  }
  if (!name.empty() || flags.pipelines.empty()) {
    pipelines.push_back({name.empty() ? "O2" : name, chosen.passes});
  }
  if (input == Input::Automata) {
    for (measure::Pipeline& pipeline : pipelines) drop_formula_passes(pipeline);
  }
  if (flags.leaves_one_out) {
    const std::vector<measure::Pipeline> fewer = measure::each_left_out(pipelines.back());
    pipelines.insert(pipelines.end(), fewer.begin(), fewer.end());
  }
  return pipelines;
}

std::vector<std::string> files_to_read(const report::Request& request) {
  report::Files files = report::list_files(request.traces);
  program::say(files.notes);
  if (request.merge) {
    files = report::in_order_of_merging(files.paths);
    program::say(files.notes);
  } else if (files.paths.size() > 1) {
    throw UsageError("vigil bench takes one trace\n  help: --merge reads several files as one");
  }
  return files.paths;
}

std::unique_ptr<trace::Reader> open(const std::vector<std::string>& files,
                                    const trace::Schema& schema, const report::Request& request) {
  std::ranges::for_each(files, report::refuse_empty_folder);
  if (!request.merge) return trace::open_file(files.front(), schema, request.reading);
  trace::Rotations rotations;
  for (report::RotatedLog& log : report::rotated_logs(files)) {
    rotations.push_back(std::move(log.files));
  }
  return trace::open_merged(report::merged_name(files), files, std::move(rotations), schema,
                            request.reading);
}

measure::Comparison compare_on(const std::vector<std::string>& files, report::Request request,
                               const std::vector<measure::Candidate>& candidates,
                               const measure::Effort& effort, std::size_t batch_rows) {
  const pipeline::Checker& checker = candidates.front().checker;
  report::Notices notices({});
  request.reading.notify = [&](const trace::Notice& notice) { program::say(notices.hear(notice)); };
  request.reading.choice.where = checker.where;
  const measure::Recording recording(*open(files, checker.plan.schema, request), batch_rows);
  if (recording.rows() == 0) throw UsageError("the trace has no rows to time");
  constexpr std::int64_t kFewRows = 50'000;
  if (recording.rows() < kFewRows) {
    program::say("note: the processor can learn a trace of " +
                 report::counted(recording.rows(), "row") + " by heart, so times may mislead\n");
  }
  return measure::compare(candidates, recording, effort);
}

std::string rendered(const measure::Comparison& comparison, BenchFlags::Format format) {
  if (format == BenchFlags::Format::Text) return measure::as_text(comparison);
  return format == BenchFlags::Format::Csv ? measure::as_csv(comparison)
                                           : measure::as_json(comparison);
}

}  // namespace

void add_flags(Command command, BenchFlags& flags) {
  using Format = BenchFlags::Format;
  command.add("files", flags.request.traces, "SPEC TRACE",
              "The specification or automata, then the trace: a file, or -");
  command.add("--pipeline", flags.pipelines, "O2,-A,B",
              "Compare this one: levels and passes to add, and after - passes to take out");
  command.add_switch("--leave-one-out", flags.leaves_one_out,
                     "Also compare the last pipeline without each of its passes");
  add_flags(command, flags.passes);
  command.add_choice("--target", flags.target,
                     {{"batches", passes::Target::Batches}, {"rows", passes::Target::Rows}},
                     "Give the monitor rows as vigil check does, or one at a time");
  add_detail_flag(command, flags.detail, "What the monitor knows of violations (default: count)");
  command.add_switch("--no-explanations", flags.no_explanations,
                     "Compile as for vigil check --show 0");
  command.add_number("--batch-rows", flags.batch_rows, 1, 1 << 20,
                     "Give the monitor so many rows at once (default: as vigil check does)");
  command.add_number("--runs", flags.runs, 1, 10'000,
                     "A time is the best of this many (default 10)");
  command.add_number("--run-ms", flags.run_milliseconds, 0, 60'000,
                     "A run repeats the trace for this many milliseconds (default 20)");
  command.add_choice("--format", flags.format,
                     {{"text", Format::Text}, {"csv", Format::Csv}, {"json", Format::Json}},
                     "The form of the output");
  command.add("-o,--output", flags.output, "FILE", "Write to this file");
  add_flags(command, flags.spec);
  add_python_flag(command, flags.spec);
  command.add("--extern", flags.extern_libraries, "LIBRARY.so",
              "A library of the extern functions");
  command.add_dialect_flags(flags.request.reading);
  command.add_row_flags(flags.request)
      .add("--where", flags.spec.where, "CONDITION",
           "Leave out the rows on which this does not hold");
}

Status run_bench(BenchFlags flags) {
  take_benched_spec(flags);
  const report::Request& request = flags.request;
  program::vet_request(request, flags.output, flags.spec.path);
  protect_inputs(flags.passes, flags.output);
  const std::vector<std::string> files = files_to_read(request);
  std::optional<Loaded> loaded = load_input(flags.spec);
  if (!loaded) return Status::Failed;
  if (loaded->module) {
    if (flags.no_explanations)
      refuse_for_automata("--no-explanations", "their clues are built in or not");
    if (flags.detail) lower_detail(*loaded->module, *flags.detail);
  }
  const Input kind = loaded->module ? Input::Automata : Input::Specification;
  const passes::Pipeline chosen = pipeline_of(flags.passes, flags.target, kind, request.reading);
  const std::vector<measure::Pipeline> pipelines = pipelines_of(flags, chosen, kind);

  logic::Spec& spec = loaded->spec();
  if (!supply_functions(spec, flags.spec, flags.extern_libraries)) return Status::Failed;
  vet_choice(spec, request);
  if (request.reading.sort || request.reading.reorder || request.merge) spec.clock.needed = true;

  const measure::Input input =
      loaded->module ? measure::Input(std::move(*loaded->module)) : std::move(spec);
  const measure::Conditions conditions{
      chosen.context, flags.detail.value_or(automata::Detail::Count),
      flags.target == passes::Target::Batches && !flags.no_explanations};
  const measure::Effort effort{flags.runs, flags.run_milliseconds * 1e-3};
  try {
    const auto candidates = measure::compile_each(input, pipelines, conditions, effort);
    const std::string text =
        rendered(compare_on(files, request, candidates, effort, flags.batch_rows), flags.format);
    program::Output(flags.output).write(text);
    return Status::Passed;
  } catch (const measure::Disagreement& error) {
    program::say(std::string("error: ") + error.what() +
                 "\n  help: a pass is wrong; vigil opt --validate looks for it\n");
    return Status::Violated;
  } catch (const measure::GaveUp& error) {
    throw UsageError(error.what());
  } catch (const trace::Error& error) {
    program::say(std::string(error.what()) + "\n");
    return Status::Failed;
  }
}

}  // namespace vigil::cli
