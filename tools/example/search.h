// The shortest trace that meets a goal, and that the real monitor confirms.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vigil/logic/spec.h"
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
  solver::Confirmation confirmation;
  std::vector<bool> met;  ///< By need.
  Scene* scene;           ///< It lasts as long as the Searcher.
  solver::Model model;
};

struct Quest {
  std::function<Aim(Scene&)> aim;
  /// Whether the monitor agrees that the trace is what was required, and meets its needs.
  std::function<bool(const Find&)> accepts;
  /// What is welcome where it costs no row, the most welcome first.
  std::function<std::vector<solver::Term>(Scene&)> wishes = {};
  /// Whether no trace of any length is as required. It is asked once, if no short one is.
  std::function<bool(const solver::Budget&)> is_hopeless = {};
  std::size_t least_rows = 1;
  std::size_t most_rows = 20;
  /// How many more rows are tried for the needs that a trace leaves unmet.
  std::size_t patience = 4;
};

struct Search {
  std::optional<Find> find;
  bool is_hopeless = false;
  bool timed_out = false;
  /// The greatest length that was tried to the end.
  std::size_t rows_tried = 0;
  /// The first length that was not settled: Z3 gave up, or the monitor refused all that it offered.
  std::optional<std::size_t> doubt;
  std::size_t refused = 0;  ///< Traces that the monitor did not confirm.
  std::string fault;        ///< The last error of the reader or of a function, on one of those.
  std::vector<std::string> unknowns;
  std::vector<std::string> assumptions;
};

/// Keeps one Z3 and the terms of each length, for any number of quests.
class Searcher {
 public:
  /// Both must outlive it. `spec` may have more properties than the confirmer's.
  Searcher(const logic::Spec& spec, const solver::Confirmer& confirmer, solver::Budget budget);

  /// Throws solver::Error, but not OutOfTime.
  Search shortest(const Quest& quest);

 private:
  Scene& scene_of(std::size_t rows);
  solver::Session& new_session();
  void deepen(const Quest& quest, Search& search);
  void try_length(const Quest& quest, std::size_t rows, Search& search);
  void polish(const Quest& quest, Find& find);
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
