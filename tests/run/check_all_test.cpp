#include "vigil/report/check_all.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "pipeline/checking.h"
#include "support/catch.h"

namespace vigil::report {
namespace {

struct Heard {
  Status status = Status::Failed;
  std::string results = {};
  std::string violations = {};
  int calls = 0;
};

Heard hear(const pipeline::Checker& checker, const Request& request, bool with_violations) {
  Heard heard;
  const auto write = [&](std::string_view text) {
    heard.results += text;
    return true;
  };
  Streams streams{write, [](std::string_view) {}};
  if (with_violations) {
    streams.violations = [&](std::string_view line) {
      heard.violations += line;
      ++heard.calls;
    };
  }
  heard.status = check_and_report(checker.plan, checker.engine, request, streams);
  return heard;
}

TEST_CASE("violations are handed over as --all writes them, beside the usual report") {
  const pipeline::Checker checker =
      pipeline::compile(testing::spec_of("formula small: always (x < 2);\n"
                                         "formula back: always (x == 1 -> eventually x == 9);\n"),
                        {.detail = automata::Detail::Each, .input_bytes = 0});
  std::string folder = std::filesystem::temp_directory_path() / "vigil-traces-XXXXXX";
  REQUIRE(mkdtemp(folder.data()) != nullptr);
  for (const char* name : {"/a.csv", "/b.csv", "/c.csv"}) {
    std::ofstream file(folder + name);
    file << "x\n";
    for (int row = 0; row < 900; ++row) file << row % 3 << "\n";
  }
  Request request{.traces = {folder}, .format = Format::Json, .threads = 1};
  const Heard plain = hear(checker, request, false);
  request.all = true;
  const Heard all = hear(checker, request, true);
  CHECK((all.violations == all.results));
  request.all = false;
  for (const std::size_t threads : {1, 3}) {
    request.threads = threads;
    const Heard heard = hear(checker, request, true);
    CHECK(heard.status == Status::Violated);
    CHECK(heard.calls == 3 * 600);
    CHECK((heard.violations == all.results));
    CHECK(heard.results == plain.results);
  }
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace vigil::report
