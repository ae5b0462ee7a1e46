// The list of commands. Each one's flags, and what it does, are in its own file.
#include <memory>
#include <new>
#include <string>
#include <utility>

#include "assure_command.h"
#include "bench_command.h"
#include "check_command.h"
#include "command_line.h"
#include "emit_command.h"
#include "example_command.h"
#include "info_command.h"
#include "inspect_command.h"
#include "lint_command.h"
#include "mine_command.h"
#include "opt_command.h"
#include "refine_command.h"
#include "studio_command.h"
#include "vigil/live/refusal.h"
#include "vigil/program/terminal.h"
#include "vigil/validate/validator.h"

namespace vigil::cli {
namespace {

int status_of(report::Status status) { return static_cast<int>(status); }
int status_of(bool is_done) {
  return status_of(is_done ? report::Status::Passed : report::Status::Failed);
}

template <class Flags, class Run>
void add(CommandLine& line, const std::string& name, Run run, const std::string& help) {
  const auto flags = std::make_shared<Flags>();
  line.add(
      name, help, [=](Command command) { add_flags(command, *flags); },
      [=] { return status_of(run(std::move(*flags))); });
}

int run(int argc, char** argv) {
  CommandLine line("vigil", VIGIL_VERSION,
                   "Checks traces against requirements in structured English or temporal logic.");
  add<CheckFlags>(line, "check", run_check, "Check traces against a specification");
  add<RefineFlags>(line, "refine", run_refine, "Find the numbers for which a specification holds");
  add<MineFlags>(line, "mine", run_mine, "Propose requirements that traces support");
  add<ExampleFlags>(line, "example", run_example,
                    "Make up a trace that satisfies or violates a specification");
  add<EmitFlags>(line, "emit", run_emit, "Write a specification's monitor as C++");
  add<InfoFlags>(line, "info", run_info, "Say what each property means and costs");
  add<LintFlags>(line, "lint", run_lint, "Find requirements that conflict, or say nothing new");
  add<AssureFlags>(line, "assure", run_assure, "Check a configuration of features before it runs");
  add<InspectFlags>(line, "inspect", run_inspect,
                    "Show how a trace is read, and suggest a specification");
  add<StudioFlags>(line, "studio", run_studio, "Write and refine requirements in a browser");
  add<OptFlags>(line, "opt", run_opt, "Run the optimiser's passes, and print what they make");
  add<BenchFlags>(line, "bench", run_bench, "Compare pipelines of passes on a trace");
  return line.run(argc, argv);
}

}  // namespace
}  // namespace vigil::cli

int main(int argc, char** argv) {
  using vigil::program::say;
  try {
    return vigil::cli::run(argc, argv);
  } catch (const vigil::program::UsageError& error) {
    say(std::string("error: ") + error.what() + "\n");
  } catch (const vigil::live::Refusal& error) {
    say(std::string("error: ") + error.what() + "\n");
  } catch (const vigil::validate::Refuted& error) {
    say(std::string("error: ") + error.what());
  } catch (const std::bad_alloc&) {
    say("error: out of memory\n");
  } catch (const std::exception& error) {
    say(std::string("internal error, which is a defect in vigil: ") + error.what() + "\n");
  }
  return static_cast<int>(vigil::report::Status::Failed);
}
