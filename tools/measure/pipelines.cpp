#include "vigil/measure/pipelines.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "vigil/passes/catalogue.h"
#include "vigil/trace/printable.h"

namespace vigil::measure {
namespace {

using passes::Pass;

bool take_out(std::vector<Pass>& passes, std::string_view name) {
  return std::erase_if(passes, [&](const Pass& pass) { return pass.name == name; }) > 0;
}

const Pass& find(const std::vector<Pass>& known, std::string_view name) {
  const auto found = std::ranges::find(known, name, &Pass::name);
  if (found != known.end()) return *found;
  std::string names;
  for (const Pass& pass : known) names += " " + trace::printable(pass.name);
  throw BadPipeline(trace::excerpt(name) + " is neither a level nor a pass\n" +
                    "  help: the levels are O0 O1 O2, and the passes" + names);
}

void apply(std::string_view word, const std::vector<Pass>& known, std::vector<Pass>& passes) {
  const bool has_dash = word.starts_with('-');
  const std::string_view name = word.substr(has_dash ? 1 : 0);
  if (name == "O0" || name == "O1" || name == "O2") {
    const std::vector<Pass> level = passes::at_level(name[1] - '0', known);
    passes.insert(passes.end(), level.begin(), level.end());
  } else if (!has_dash) {
    passes.push_back(find(known, name));
  } else if (!take_out(passes, find(known, name).name)) {
    throw BadPipeline("nothing before " + trace::excerpt(word) + " runs that pass\n" +
                      "  help: start with a level that has it, as in O2,-fuse");
  }
}

}  // namespace

Pipeline parse_pipeline(const std::string& text, const std::vector<Pass>& known) {
  Pipeline pipeline{text, {}};
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    apply(std::string_view(text).substr(start, end - start), known, pipeline.passes);
    start = end + 1;
  }
  return pipeline;
}

std::vector<Pipeline> each_left_out(const Pipeline& whole) {
  std::vector<Pipeline> pipelines;
  std::set<std::string> seen;
  for (const Pass& pass : whole.passes) {
    if (!seen.insert(pass.name).second) continue;
    pipelines.push_back({whole.name + ",-" + pass.name, whole.passes});
    take_out(pipelines.back().passes, pass.name);
  }
  return pipelines;
}

}  // namespace vigil::measure
