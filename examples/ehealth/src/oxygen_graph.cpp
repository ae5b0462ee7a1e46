#include "graph.h"

VIGIL_FEATURE(oxygen_graph) {
  namespace feature = vigil::feature;
  const auto& probe = feature::shared<Probe>("oximeter");
  auto& graph = feature::shared<Graph>("graph");
  feature::wait_until([&] { return probe.is_ready != 0; });
  feature::emit("view oxygen");
  graph.clear();
  const Graph::Picture picture = graph.plot(Series::Oxygen, probe);
  feature::emit("oxygen drawn", {{"points", picture.points}, {"foreign", picture.foreign}});
}
