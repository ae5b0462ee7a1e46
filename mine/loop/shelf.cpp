#include "vigil/mine_loop/shelf.h"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "vigil/mine_loop/rig/protocol.h"
#include "vigil/trace/printable.h"

namespace vigil::mine {
namespace {

void write_run_file(const std::string& path, const std::string& text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  if (!file) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot write " + trace::printable(path));
  }
}

}  // namespace

Shelf::Shelf(std::string folder) : folder_(std::move(folder)) {
  if (!keeps()) return;
  if (!folder_.ends_with('/')) folder_ += '/';
  for (const char* part : {"traces", "inputs"}) {
    const std::string path = folder_ + part;
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (!error && std::filesystem::is_empty(path, error)) continue;
    throw std::invalid_argument(fmt::format("cannot keep runs in {}: {}", trace::printable(path),
                                            error ? error.message() : "it is not empty"));
  }
}

std::string Shelf::trace_path(std::size_t run) const {
  return fmt::format("{}run{:05}.jsonl", keeps() ? folder_ + "traces/" : "", run + 1);
}

std::string Shelf::inputs_path(std::size_t run) const {
  return fmt::format("{}inputs/run{:05}.jsonl", folder_, run + 1);
}

void Shelf::keep(const History& history, std::size_t run, const std::string& rows) const {
  if (!keeps()) return;
  std::string messages = reset_message(history.runs[run].seed);
  for (const Action& action : history.runs[run].actions) {
    messages += step_message(history.inputs, action);
  }
  write_run_file(inputs_path(run), messages);
  if (!rows.empty()) write_run_file(trace_path(run), rows);
}

}  // namespace vigil::mine
