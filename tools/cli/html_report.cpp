#include "html_report.h"

#include <algorithm>
#include <csignal>
#include <string>
#include <vector>

#include "vigil/program/progress.h"
#include "vigil/program/request.h"
#include "vigil/program/terminal.h"
#include "vigil/report/files.h"
#include "vigil/report/notices.h"
#include "vigil/view/view.h"
#include "vigil/web/assets.h"

namespace vigil::cli {
namespace {

std::vector<view::Input> page_inputs(const std::vector<std::string>& paths, bool merges) {
  if (merges) return {view::merged_input(paths)};
  std::vector<view::Input> inputs;
  inputs.reserve(paths.size());
  for (const std::string& path : paths) inputs.push_back(view::file_input(path));
  return inputs;
}

view::Options page_options(const CheckFlags& flags) {
  // A page cannot ask for finer slices later, as the studio does.
  constexpr std::size_t kSlicesOfReport = 20'000;
  const report::Request& request = flags.request;
  return {.end = request.end,
          .reading = request.reading,
          .compile = flags.compile,
          .show = request.show,
          .slices = kSlicesOfReport,
          .key = flags.key,
          .by_key = request.by_key,
          .fail_on = request.fail_on};
}

}  // namespace

void vet_html_flags(const CheckFlags& flags) {
  using program::UsageError;
  if (!flags.is_html) {
    if (!flags.key) return;
    throw UsageError(
        "--key narrows plots, so it needs --format html\n"
        "  help: --where chooses the rows that are checked");
  }
  if (!web::report()) throw UsageError("--format html: " + std::string(web::kAbsent));
  const report::Request& request = flags.request;
  const auto refuse = [](bool is_given, const std::string& other) {
    if (is_given) throw UsageError("--format html cannot go with " + other);
  };
  refuse(request.all, "--all, which writes JSON Lines\n  help: --show N explains more violations");
  refuse(request.verdicts, "--verdicts, which writes a table");
  refuse(request.fail_fast, "--fail-fast, which leaves rows undecided");
  refuse(request.explains_all, "--explain all, which is for text and JSON");
  refuse(flags.compile.warm_up.has_value(), "--warm-up, which does not name what it excuses");
  refuse(flags.live.follows, "--follow, as a page is written only at the end");
  refuse(flags.live.checkpoint.has_value(), "--checkpoint, as a page draws the whole trace");
  refuse(flags.live.handler.has_value(), "--on-violation, which is for alerts");
  refuse(flags.live.polls(), "--prometheus\n  help: vigil studio draws a query");
  refuse(flags.spec.path.ends_with(".automata"), "automata, as it draws from the specification");
  refuse(request.merge && std::ranges::any_of(request.traces, view::is_read_once),
         "--merge of a pipe, as it reads each file twice\n  help: save the pipe to a file");
}

report::Status write_html_report(const logic::Spec& spec, const CheckFlags& flags) {
  const auto has_keys = [](const logic::Property& property) { return property.per.has_value(); };
  if (flags.key && std::ranges::none_of(spec.properties, has_keys)) {
    throw program::UsageError("--key needs a property with 'per'");
  }
  std::signal(SIGPIPE, SIG_IGN);
  const bool merges = flags.request.merge;
  // Listed before the output is made, which may lie in one of the folders.
  report::Files files = report::list_files(flags.request.traces);
  program::say(files.notes);
  if (merges) {
    files = report::in_order_of_merging(files.paths);
    program::say(files.notes);
    program::allow_many_open_files();
  }
  program::Output output(flags.output);

  report::Notices notices(files.paths);
  const view::Page page = [&] {
    std::vector<std::string> readings = files.paths;
    readings.insert(readings.end(), files.paths.begin(), files.paths.end());
    program::ProgressBar bar(readings);
    view::Options options = page_options(flags);
    options.reading.bytes_read = bar.counter();
    options.reading.notify = [&](const trace::Notice& notice) {
      bar.make_way([&] { program::say(notices.hear(notice)); });
    };
    return view::make_page(spec, page_inputs(files.paths, merges), options);
  }();
  for (const std::string& error : page.errors) program::say(error + "\n");
  program::say(notices.rest());
  if (!merges) program::say(report::hint_to_merge(files.paths));
  try {
    output.write(view::as_html(page));
  } catch (const program::OutputClosed&) {
    return page.status;
  }
  return page.status;
}

}  // namespace vigil::cli
