// A hundred properties against the first of them.
#include "workloads/many.h"

#include "peers/parts.h"

namespace vigil::bench::peers {

void many_properties(const Settings& settings, Figures& figures) {
  const Trial trial(settings, "many");
  Workload all{trial.write(".100.vigil", many_spec(kManyProperties))};
  all.trace =
      trial.write(".csv", [&](Output& file) { all.answer = write_many(file, settings.rows); });
  const Workload one{trial.write(".1.vigil", many_spec(1)),
                     all.trace,
                     {all.answer.rows, {all.answer.violations.front()}}};

  const Rate of_all = trial.vigil_compiled(all);
  const Rate of_one = trial.vigil_compiled(one);
  Line line = compare("100 properties, CSV, compile time apart", of_all, "One of them", of_one);
  line.ratio = spell_times(of_one / of_all) + " the time";
  line.target = {"Under 3×", of_one < 3 * of_all};
  figures.lines.push_back(line);
}

}  // namespace vigil::bench::peers
