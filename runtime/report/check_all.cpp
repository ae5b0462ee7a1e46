#include "vigil/report/check_all.h"

#include <algorithm>
#include <filesystem>

#include "vigil/report/report.h"
#include "vigil/run/check_trace.h"
#include "vigil/trace/printable.h"

namespace vigil::report {
namespace {

namespace fs = std::filesystem;

/// What cannot be listed, or is empty, is passed on as it is, for the reader to refuse by name.
void add_files(const fs::path& path, std::vector<std::string>& files) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (fs::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) entries.push_back(entry->path());
  }
  if (error) {
    files.push_back(path.string());
    return;
  }
  std::ranges::sort(entries);
  for (const fs::path& entry : entries) {
    // A link to a folder could lead in a circle.
    if (fs::is_symlink(entry, error)) {
      files.push_back(entry.string());
    } else {
      add_files(entry, files);
    }
  }
}

void refuse_empty_folder(const std::string& path) {
  if (path == "-") return;
  std::vector<std::string> files;
  add_files(path, files);
  if (files.empty())
    throw trace::Error(trace::printable(path) + ": the folder has no files to check");
}

Status status_of(const run::TraceResult& result) {
  if (result.error) return Status::Failed;
  const auto is_violated = [](const auto& property) { return property.violations > 0; };
  return std::ranges::any_of(result.properties, is_violated) ? Status::Violated : Status::Passed;
}

}  // namespace

std::vector<std::string> files_of(const std::vector<std::string>& traces) {
  std::vector<std::string> files;
  for (const std::string& trace : traces) {
    const std::size_t before = files.size();
    if (trace != "-") add_files(trace, files);
    if (files.size() == before) files.push_back(trace);
  }
  return files;
}

Status check_and_report(const run::Plan& plan, const run::Engine& engine, const Request& request,
                        const Streams& streams) {
  trace::ReadOptions options{request.sort, request.reorder};
  options.notify = [&](const trace::Notice& notice) {
    const bool warns = notice.level == trace::Notice::Level::Warning;
    streams.messages((warns ? "warning: " : "note: ") + notice.message + "\n");
  };

  const std::vector<std::string> files = files_of(request.traces);
  std::vector<run::TraceResult> results;
  Status status = Status::Passed;
  auto start = request.start;
  for (const std::string& file : files) {
    const auto open = [&] {
      refuse_empty_folder(file);
      return trace::open_file(file, plan.schema, options);
    };
    run::TraceResult result = run::check_trace(plan, engine, file, open, request.end);
    const auto now = std::chrono::steady_clock::now();
    if (request.format == Format::Text) {
      const std::string text =
          as_text(plan, result, now - start, {request.colour, files.size() > 1});
      streams.results(text.empty() || &file == &files.back() ? text : text + "\n");
    }
    if (result.error) streams.messages(*result.error + "\n");
    status = std::max(status, status_of(result));
    if (request.format == Format::Json) results.push_back(std::move(result));
    start = now;
  }
  if (request.format == Format::Json) streams.results(as_json(plan, results));
  return status;
}

}  // namespace vigil::report
