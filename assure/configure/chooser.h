// Chooses the best candidate that passes the costly checks too, and makes few of them.
//
// Note [Suspects]. Candidates are examined best first. A lasting fault rules out all that contain
// its culprits, and the search learns that. A fault on paths does not: a third feature may mend
// what two do to each other. So each candidate is examined until `patience` of them have failed.
// From then on a failing one is cut down to the items that still fail in that way, the suspects,
// and candidates that contain those are passed over. What is chosen was always examined whole; the
// choice is exact unless a candidate of higher rank was passed over, and says which it is.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "vigil/configure/search.h"

namespace vigil::configure {

struct Fault {
  Selection culprits;
  bool lasting = false;  ///< Whatever contains the culprits fails too.
  std::size_t note = 0;  ///< For the judge, to find what it has to say of it.
};

class Judge {
 public:
  Judge() = default;
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;
  virtual ~Judge() = default;

  /// The cheap check, whose faults last.
  virtual std::optional<Fault> screen(const Selection& selection) = 0;
  /// The costly ones.
  virtual std::optional<Fault> examine(const Selection& selection) = 0;
  /// Makes only the check that found `fault`. Out of time, it finds nothing.
  virtual std::optional<Fault> retry(const Selection& part, const Fault& fault) = 0;
  [[nodiscard]] virtual bool are_alike(const Fault& one, const Fault& other) const = 0;
  [[nodiscard]] virtual bool is_out_of_time() const = 0;
};

struct Choice {
  std::optional<Selection> chosen;
  bool exact = true;     ///< No valid candidate ranks higher; or none is valid, if none was chosen.
  bool gave_up = false;  ///< Time ran out, or the search's nodes did.
};

/// What it learns serves later choices, so it is for one context.
class Chooser {
 public:
  Chooser(const Menu& menu, std::vector<Resource> resources, Judge& judge, std::size_t patience);

  Choice choose(const Goal& goal);

  /// Makes the checks that are not yet made.
  std::optional<Fault> fault_of(const Selection& selection);
  /// Without a costly check: its own fault, a lasting one of a part, or else that of suspects.
  std::optional<Fault> known_fault(const Selection& selection);
  [[nodiscard]] std::vector<Selection> failed() const;

  /// For the candidates that pass the cheap check.
  [[nodiscard]] Query fitting(const Goal& goal) const;

 private:
  /// For those that are not known to fail.
  [[nodiscard]] Query unrefuted(const Goal& goal) const;
  void learn(const Selection& candidate, const Fault& fault);
  /// The fault of `part`, if it fails in the same way.
  std::optional<Fault> recurs(const Selection& part, const Fault& fault);
  /// In which needs are met, and which still has the fault.
  Fault smallest_part(const Selection& candidate, const Fault& fault);
  /// Needs may be unmet in `part`. That is not the cause, if none of its items fails alone.
  std::optional<Fault> fails_only_together(const Selection& part, const Fault& fault);
  void suspect(const Selection& candidate, Fault fault);
  bool repeats_last_fault(const Selection& candidate);
  [[nodiscard]] bool runs_a_better_one(const Goal& goal, const Choice& choice) const;

  const Menu& menu_;
  std::vector<Resource> resources_;
  Judge& judge_;
  std::size_t patience_;
  std::vector<Selection> unfit_;  ///< The items that fail the cheap check alone.
  std::map<Selection, std::optional<Fault>> examined_;
  std::vector<Fault> lasting_;
  std::vector<Fault> suspects_;
  Selection cleared_;      ///< What was cut from the last candidate that left suspects.
  bool was_late_ = false;  ///< A candidate may have failed for want of time alone.
};

}  // namespace vigil::configure
