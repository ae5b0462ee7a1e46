#include "vigil/program/program.h"

#include <CLI/CLI.hpp>
#include <string>

#include "vigil/program/flags.h"
#include "vigil/program/request.h"
#include "vigil/program/stored_plan.h"
#include "vigil/program/terminal.h"
#include "vigil/report/check_all.h"

namespace vigil::program {

int check_main(int argc, char** argv, std::string_view stored_plan, const run::Engine& engine) {
  report::Request request;
  std::string output;
  CLI::App app("Checks traces against the requirements that it was built from.");
  app.add_option("TRACE", request.traces, "CSV or JSON files, folders, or -")->required();
  add_report_flags(app, request, output);
  try {
    app.parse(argc, argv);
    const run::Plan plan = load_plan(stored_plan);
    if (request.all && !plan.names_each_row) {
      throw UsageError(
          "--all needs a monitor that names each violation\n"
          "  help: write this program again with vigil emit --main --detail each");
    }
    vet_request(request, output);
    return static_cast<int>(serve_request(plan, engine, request, output));
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const std::exception& error) {
    say(std::string("error: ") + error.what() + "\n");
  }
  return static_cast<int>(report::Status::Failed);
}

}  // namespace vigil::program
