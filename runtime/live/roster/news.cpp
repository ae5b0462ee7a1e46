#include "vigil/live/roster/news.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "vigil/report/quoting.h"
#include "vigil/trace/printable.h"

namespace vigil::live {
namespace {

std::string json_names(std::vector<std::string> names) {
  for (std::string& name : names) name = report::json_string(name);
  return fmt::format("[{}]", fmt::join(names, ","));
}

}  // namespace

Tiding news_of(const std::string& spec, const Change& change) {
  std::vector<std::string> parts;
  const auto add = [&](const char* verb, const std::vector<std::string>& names) {
    if (!names.empty()) parts.push_back(fmt::format("{} {}", verb, fmt::join(names, ", ")));
  };
  add("added", change.added);
  add("replaced", change.replaced);
  add("removed", change.removed);
  const bool is_any = !parts.empty();
  if (!change.kept.empty()) parts.push_back(fmt::format("{} kept", change.kept.size()));
  const std::string text = is_any ? fmt::format("{} changed, from row {}: {}", spec,
                                                change.from_row, fmt::join(parts, "; "))
                                  : spec + " was saved, and no requirement changed";
  return {"↻ " + trace::printable(text) + "\n",
          fmt::format(R"({{"change":{{"spec":{},"from_row":{},"rows_before":{},"added":{},)"
                      R"("replaced":{},"removed":{},"kept":{}}}}})"
                      "\n",
                      report::json_string(spec), change.from_row, change.rows_before,
                      json_names(change.added), json_names(change.replaced),
                      json_names(change.removed), json_names(change.kept))};
}

Tiding news_of_refusal(const std::string& spec, const std::string& reason) {
  return {fmt::format("{}\nwarning: {} is refused as it was saved, and the requirements of before "
                      "run on\n",
                      reason, trace::printable(spec)),
          fmt::format(R"({{"refusal":{{"spec":{},"reason":{}}}}})"
                      "\n",
                      report::json_string(spec), report::json_string(reason))};
}

Tiding news_of_stop(const std::string& name, const std::string& reason) {
  return {fmt::format("{}\nwarning: {} is stopped until the specification is saved again\n", reason,
                      trace::printable(name)),
          fmt::format(R"({{"stop":{{"name":{},"reason":{}}}}})"
                      "\n",
                      report::json_string(name), report::json_string(reason))};
}

}  // namespace vigil::live
