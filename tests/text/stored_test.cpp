#include "text/stored.h"

#include <vector>

#include "pipeline/checking.h"
#include "support/catch.h"

namespace vigil::testing {
namespace {

TEST_CASE("automata of version 1 open, and find the violations that they always have") {
  const run::TraceResult result =
      check_text(pipeline::compile(stored_module()), stored_file("plant.csv"));
  std::vector<std::vector<RowNumber>> rows;
  for (const run::PropertyResult& property : result.properties) {
    rows.emplace_back();
    for (const run::Finding& finding : property.shown) rows.back().push_back(finding.at.row);
  }
  CHECK(rows ==
        std::vector<std::vector<RowNumber>>{{1}, {}, {1}, {3}, {3}, {2}, {}, {}, {}, {5}, {2}});
}

}  // namespace
}  // namespace vigil::testing
