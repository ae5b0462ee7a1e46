// All of `vigil mine --against`: the miner's rules, held against a specification.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "vigil/against/compare.h"
#include "vigil/mine_miner/miner.h"

namespace vigil::against {

/// The sources are as `mine::gather` gives them, and must outlive the result. Only the rows that
/// `load` chooses are read.
Traces traces_of(const std::vector<mine::Source>& sources, const mine::LoadOptions& load);

/// Has the miner read the traces as the specification does: with its `lines`, clock and event
/// field. Flags overrule these. Throws trace::Error.
mine::LoadOptions suited(mine::LoadOptions load, const Existing& existing,
                         const std::vector<mine::Source>& sources);

Candidate candidate_of(const mine::Entry& entry);
std::vector<std::string> lines_in(const std::string& text);

struct Review {
  Trial trial;
  Comparison comparison;
  std::vector<mine::Entry> entries;  ///< By candidate, under their free names.
  /// Just the rules that are offered, and the declarations that these need.
  mine::Proposal proposal;
};

/// `trial` is that of the existing specification on the miner's traces, and `rules` are some of the
/// miner's, the best first. Throws trace::Error, and what `options.progress` throws.
Review review(const Existing& existing, Trial trial, const mine::Miner& miner,
              std::span<const mine::Rule> rules, const Options& options, std::size_t anomalies = 3);

/// It can be appended to the specification: all but the rules and their declarations is comment.
std::string as_text(const Review& review);
/// That of the proposal, with these members and `against`.
std::string as_json(const Review& review,
                    std::vector<std::pair<std::string, std::string>> members = {});

}  // namespace vigil::against
