// The shortest trace that meets a goal, and that the real monitor confirms.
//
// Note [Short and telling]. To prove that n rows cannot show n + 1 events is a pigeonhole problem,
// which can take Z3 for ever, whereas a trace with room to spare is easy. So the search first takes
// any trace, then doubles the length while more needs are met, and only then comes down row by row.
// Each step leaves a confirmed trace, and has a share of the time, so a hard one costs only the
// claim that it would have proved.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
#include "vigil/solver/proof/proof.h"
#include "vigil/solver/smt/session.h"
#include "vigil/solver/specimen.h"
#include "vigil/solver/unrolling.h"

namespace vigil::example {

/// All traces of one length.
struct Scene {
  Scene(solver::Terms& terms, const logic::Spec& spec, std::size_t rows)
      : trace(terms, spec, rows), unrolling(spec, trace) {}

  solver::SymbolicTrace trace;
  solver::Unrolling unrolling;
};

struct Aim {
  solver::Term required;
  /// Each is worth more rows. If they cannot all be had, as many are met as can be, early ones
  /// first. There are as many at each length.
  std::vector<solver::Term> needs = {};
};

struct Find {
  solver::Specimen specimen;
  solver::Confirmation confirmation = {};
  std::vector<bool> met = {};  ///< By need.
  Scene* scene = nullptr;      ///< It lasts as long as the Searcher.
  solver::Model model;
};

struct Quest {
  std::function<Aim(Scene&)> aim;
  /// Whether the monitor agrees that the trace is what was required, and meets its needs.
  std::function<bool(const Find&)> accepts;
  /// What is welcome where it costs no row, the most welcome first.
  std::function<std::vector<solver::Term>(Scene&)> wishes = {};
  /// What automata can show of the traces that are as required. It is asked if no short one is.
  std::function<solver::Proof(const solver::Budget&)> prove = {};
  std::size_t most_rows = 20;
  /// How many rows are added, at least, before needs are given up.
  std::size_t patience = 4;
};

struct Search {
  std::optional<Find> find;
  bool is_shortest = false;  ///< Of the traces that meet its needs.
  /// No trace of up to so many rows meets those and another.
  std::size_t rows_without_more = 0;

  std::size_t rows_ruled_out = 0;  ///< No trace of up to so many rows is as required.
  bool is_hopeless = false;        ///< None of any length is.
  bool timed_out = false;
  bool is_undecided = false;  ///< Z3 gave up on a length, or the monitor refused its traces.
  std::size_t refused = 0;    ///< Traces that the monitor did not confirm.
  std::string fault;          ///< The last error that one of those caused.
  std::vector<std::string> unknowns;
  std::vector<std::string> assumptions;
};

class Round;

/// Keeps one Z3 and the terms of each length, for any number of quests.
class Searcher {
 public:
  /// Both must outlive it. `spec` may have more properties than the confirmer's.
  Searcher(const logic::Spec& spec, const solver::Confirmer& confirmer, solver::Budget budget);

  /// Throws solver::Error, but not OutOfTime.
  Search shortest(const Quest& quest);

 private:
  void find_first(const Quest& quest, Search& search);
  /// `rows` rises from the find's length to the greatest that is tried.
  void enrich(const Quest& quest, std::size_t& rows, Search& search);
  /// At the lengths that doubling has passed over too.
  void look_for_more(const Quest& quest, std::size_t least, std::size_t most, Search& search);
  void shorten(const Quest& quest, Search& search);
  Round round_at(std::size_t rows, const Quest& quest, Search& search);
  /// Runs a step that may take this share of the time left. False if that was not enough.
  bool within(double share, const std::function<void()>& step);

  const logic::Spec& spec_;
  const solver::Confirmer& confirmer_;
  solver::Budget budget_;
  solver::Budget::Clock::time_point step_deadline_;
  solver::Terms terms_;
  std::map<std::size_t, Scene> scenes_;
  std::optional<solver::Session> session_;
};

}  // namespace vigil::example
