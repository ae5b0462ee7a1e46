#include "graph.h"

VIGIL_FEATURE(respiratory_graph) {
  namespace feature = vigil::feature;
  const auto& probe = feature::shared<Probe>("respirometer");
  auto& graph = feature::shared<Graph>("graph");
  feature::wait_until([&] { return probe.is_ready != 0; });
  feature::emit("view rate");
  graph.clear();
  const Graph::Picture picture = graph.plot(Series::Respiration, probe);
  feature::emit("rate drawn", {{"points", picture.points}, {"foreign", picture.foreign}});
}
