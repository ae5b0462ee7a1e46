// A request, as one quest after another.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "vigil/example/example.h"
#include "vigil/example/lanes.h"
#include "vigil/example/search.h"
#include "vigil/example/telling.h"

namespace vigil::example {

class Brief {
 public:
  /// `targets` are the places of the properties that it is about. `spec` must outlive it.
  Brief(const logic::Spec& spec, std::vector<std::size_t> targets, const Request& request);

  /// With the made-up properties that the quests speak of.
  [[nodiscard]] const logic::Spec& spec() const { return extended_; }
  /// For a trace that is unlike all that were taken. It refers to this.
  Quest quest();
  /// Requires a find.
  Example take(const Search& search);

 private:
  Aim aim(Scene& scene);
  std::vector<solver::Term> wishes(Scene& scene);
  solver::Term fails_tellingly(Scene& scene, std::size_t target);
  solver::Term is_like(Scene& scene, const std::vector<Lane>& lanes);
  bool accepts(const Find& find);
  solver::Proof prove(const solver::Budget& budget);
  [[nodiscard]] std::vector<Lane> lanes_to_show(const std::vector<Lane>& lanes,
                                                const std::vector<std::size_t>& violated) const;

  const logic::Spec& original_;
  logic::Spec extended_;
  std::vector<std::size_t> targets_;
  bool violating_;
  std::vector<Telling> tellings_;  ///< By target.
  std::vector<Need> needs_;
  /// By need: the property that it keeps from being vacuous, if any.
  std::vector<std::optional<std::size_t>> triggered_;
  std::vector<LaneProbe> probes_;
  std::size_t most_rows_ = 0;
  std::size_t patience_ = 0;
  std::vector<std::vector<Lane>> taken_;  ///< For each example, a lane for each probe.
};

}  // namespace vigil::example
