// A hundred properties against one. Reading is most of the time of one, so its fields matter.
#include "workloads/many.h"

#include <utility>

#include "peers/parts.h"

namespace vigil::bench::peers {

void many_properties(const Settings& settings, Figures& figures) {
  const Trial trial(settings, "many");
  Workload all{trial.write(".100.vigil", many_spec(kManyProperties))};
  all.trace =
      trial.write(".csv", [&](Output& file) { all.answer = write_many(file, settings.rows); });

  const Rate of_all = trial.vigil_compiled(all);
  for (const auto& [name, spec] : {std::pair{"One over the same ten fields", one_over_all_fields()},
                                   std::pair{"One of them, over two fields", many_spec(1)}}) {
    const Rate of_one = trial.vigil_compiled({trial.write(".1.vigil", spec),
                                              all.trace,
                                              {all.answer.rows, {all.answer.violations.front()}}});
    Line line = compare("100 properties, CSV, compile time apart", of_all, name, of_one);
    line.ratio = spell_times(of_one / of_all) + " the time";
    line.target = {"Under 3×", of_one < 3 * of_all};
    figures.lines.push_back(line);
  }
}

}  // namespace vigil::bench::peers
