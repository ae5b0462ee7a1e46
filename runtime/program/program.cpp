#include "vigil/program/program.h"

#include <CLI/CLI.hpp>
#include <string>

#include "vigil/program/stored_plan.h"
#include "vigil/program/terminal.h"
#include "vigil/report/check_all.h"

namespace vigil::program {

int check_main(int argc, char** argv, std::string_view stored_plan, const run::Engine& engine) {
  report::Request request;
  std::string end = "closed";
  std::string format = "text";
  CLI::App app("Checks traces against the requirements that it was built from.");
  app.add_option("TRACE", request.traces, "CSV or JSON files, folders, or -")->required();
  app.add_option("--end", end, "Whether the trace is complete, or more rows may come")
      ->check(CLI::IsMember({"closed", "open"}));
  app.add_option("--format", format, "The report's form")->check(CLI::IsMember({"text", "json"}));
  try {
    app.parse(argc, argv);
    Output output("");
    request.end = end == "open" ? End::Open : End::Closed;
    request.format = format == "json" ? report::Format::Json : report::Format::Text;
    request.colour = output.takes_colour();
    return static_cast<int>(
        report::check_and_report(load_plan(stored_plan), engine, request,
                                 {[&](std::string_view text) { output.write(text); }, say}));
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const std::exception& error) {
    say(std::string("error: ") + error.what() + "\n");
  }
  return static_cast<int>(report::Status::Failed);
}

}  // namespace vigil::program
