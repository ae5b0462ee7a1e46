// Which truths the conditions on values can have together, on one row.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "vigil/solver/proof/search.h"
#include "vigil/solver/smt/session.h"

namespace vigil::solver::proof {

/// Every row of every trace is among them.
struct Alphabet {
  std::vector<const Possibilities*> letters;
  std::set<std::string> assumptions;
  std::vector<const Possibilities*> unassuming;  ///< Those that need none of them.
  bool is_exact = true;                          ///< Whether each can also be any row.
};

class Letters {
 public:
  /// The spec must outlive this.
  Letters(const logic::Spec& spec, Budget budget) : spec_(spec), terms_(std::move(budget)) {}

  Alphabet alphabet_of(const std::set<logic::NodeId>& conditions, bool complete);

 private:
  struct Cluster {
    std::optional<Possibilities> found;  ///< Nothing if they are too many, or Z3 gave up.
    std::vector<std::string> assumptions;
    bool is_exact = false;
  };

  const Cluster& cluster_of(const std::vector<logic::NodeId>& conditions, bool complete);
  std::optional<Possibilities> enumerate(const std::vector<logic::NodeId>& conditions,
                                         const std::vector<Term>& truths, Term given);

  const logic::Spec& spec_;
  Terms terms_;
  std::optional<Session> session_;
  std::map<std::pair<std::vector<logic::NodeId>, bool>, Cluster> clusters_;
};

}  // namespace vigil::solver::proof
