#include "vigil/lint/inquirer.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "vigil/lint/reach.h"

namespace vigil::lint {
namespace {

using solver::Outcome;
using Why = Undecided::Why;

constexpr std::size_t kFirstRows = 4;
constexpr std::size_t kLeastHorizon = 12;
/// These two hold unless the user says otherwise.
constexpr std::size_t kMostSwept = 64;
/// Under `time rows`, Z3 has no times to find, so a few longer traces are cheap.
constexpr std::size_t kMostCountedRows = 256;
/// To find one long trace is far cheaper than to rule out all the shorter.
constexpr std::size_t kLongestShot = 256;
constexpr std::size_t kSmallCore = 4;
constexpr std::size_t kMostDoubts = 3;
constexpr std::size_t kMostToProve = 12;

bool share_a_field(const Uses& a, const Uses& b) {
  return std::ranges::any_of(a.fields, [&](logic::FieldId id) { return b.fields.contains(id); });
}

}  // namespace

Requirements requirements_in(const solver::Question& question) {
  std::set<std::size_t> all(question.hold.begin(), question.hold.end());
  all.insert(question.violated.begin(), question.violated.end());
  all.insert(question.triggered.begin(), question.triggered.end());
  return {all.begin(), all.end()};
}

Inquirer::Inquirer(const logic::Spec& spec, const Options& options)
    : spec_(spec),
      options_(options),
      witnesses_(spec),
      sounder_(spec, options.budget, witnesses_),
      prover_(spec, options.budget),
      most_rows_(options.max_rows.value_or(
          spec.clock.source == trace::ClockRequest::Source::Rows ? kMostCountedRows : kMostSwept)),
      usual_rows_(kFirstRows) {
  for (const logic::Property& property : spec.properties) uses_.push_back(uses_of(spec, property));
}

std::size_t Inquirer::Progress::rows_ruled_out() const {
  std::size_t rows = proof.rows - 1;
  while (tried.contains(rows + 1) && !unsure.contains(rows + 1)) ++rows;
  return rows;
}

std::size_t Inquirer::rows_wanted(const Inquiry& inquiry, const Progress& progress) const {
  if (progress.proof.is_exact) return progress.proof.rows;
  const Requirements involved =
      requirements_in(inquiry.with(progress.core.value_or(Requirements())));
  return progress.proof.rows - 1 + rows_to_try(spec_, involved);
}

std::size_t Inquirer::horizon(const Inquiry& inquiry, const Progress& progress) const {
  if (options_.max_rows) return most_rows_;
  // If Z3 gave up at the longest length, what it lacked there may have been rows.
  const bool is_stuck = !progress.unsure.empty() && *progress.unsure.rbegin() > progress.found_at &&
                        progress.doubt == Why::GaveUp;
  const std::size_t wanted =
      is_stuck ? std::min(rows_to_try(spec_, requirements_in(inquiry.whole())), kMostSwept) : 0;
  const std::size_t for_core = rows_wanted(inquiry, progress);
  // The guess for a few is mostly their counts and bounds. That for many is a sum of margins.
  if (for_core > most_rows_ && progress.core && progress.core->size() <= kSmallCore)
    return kLeastHorizon;
  return std::clamp(std::max(wanted, for_core), kLeastHorizon, most_rows_);
}

std::optional<std::size_t> Inquirer::next_length(const Inquiry& inquiry,
                                                 const Progress& progress) const {
  if (progress.tried.empty()) {
    return std::min(inquiry.premises.empty() ? kFirstRows : usual_rows_, most_rows_);
  }
  const std::size_t least = progress.proof.rows;
  const std::size_t most = horizon(inquiry, progress);
  if (least > most) return std::nullopt;
  if (progress.unsure.size() >= kMostDoubts) return std::nullopt;
  // If even a short trace is too much for Z3, a longer one will not be less.
  if (progress.unsure.contains(kFirstRows) && least < kFirstRows) {
    for (std::size_t rows = least; rows < kFirstRows; ++rows) {
      if (!progress.tried.contains(rows)) return rows;
    }
    if (progress.doubt == Why::GaveUp) return std::nullopt;
  }
  // Upwards by powers of two, so that inquiries share their lengths; then those in between.
  const std::size_t longest = *progress.tried.rbegin();
  if (longest < most) return std::min(std::bit_ceil(std::max(longest + 1, least)), most_rows_);
  // With no bound to state, only the shortest traces are still worth a try.
  const bool is_in_vain = !progress.unsure.empty() ||
                          rows_wanted(inquiry, progress) > options_.max_rows.value_or(kMostSwept);
  for (std::size_t rows = least; rows <= (is_in_vain ? std::min(least + 1, most) : most); ++rows) {
    if (!progress.tried.contains(rows)) return rows;
  }
  return std::nullopt;
}

void Inquirer::take_core(const Inquiry& inquiry, Requirements core, std::size_t rows,
                         Progress& progress) {
  const bool is_minimal = core.size() <= kMostToProve && sounder_.shrink(inquiry.goal, core, rows);
  const solver::Proof proof =
      core.size() <= kMostToProve ? prover_.prove(inquiry.with(core)) : solver::Proof();
  if (proof.is_impossible || rows > progress.found_at) {
    progress = {std::move(core), is_minimal, rows, proof, {rows}};
    return;
  }
  // Each length has its own reason.
  Requirements both;
  std::ranges::set_union(*progress.core, core, std::back_inserter(both));
  progress.is_minimal = false;
  progress.core = std::move(both);
  progress.proof.is_exact = false;
  if (progress.core->size() > kMostToProve) return;
  solver::Proof joint = prover_.prove(inquiry.with(*progress.core));
  if (joint.is_impossible || joint.rows >= progress.proof.rows) progress.proof = std::move(joint);
}

bool Inquirer::search(const Inquiry& inquiry, Progress& progress) {
  while (!progress.proof.is_impossible) {
    const std::optional<std::size_t> rows = next_length(inquiry, progress);
    if (!rows) break;
    if (!progress.core || sounder_.check(inquiry.with(*progress.core), *rows) != Outcome::Unsat) {
      Sounding sounding = sounder_.sound(inquiry, *rows);
      if (sounding.kind == Sounding::Kind::Witnessed) {
        if (inquiry.goal == solver::Question()) usual_rows_ = std::max(usual_rows_, *rows);
        return true;
      }
      if (sounding.kind == Sounding::Kind::None) {
        take_core(inquiry, std::move(sounding.core), *rows, progress);
      } else {
        progress.unsure.insert(*rows);
        if (sounding.kind == Sounding::Kind::Unconfirmed) progress.doubt = Why::Unconfirmed;
      }
    }
    progress.tried.insert(*rows);
  }
  return false;
}

void Inquirer::shrink_at_every_length(const Inquiry& inquiry, Progress& progress) {
  bool is_sure = true;
  const std::size_t most = progress.rows_ruled_out();
  for (const std::size_t spared : Requirements(*progress.core)) {
    Requirements rest = *progress.core;
    std::erase(rest, spared);
    const solver::Question question = inquiry.with(rest);
    if (witnesses_.answer(question)) continue;
    solver::Proof proof = prover_.prove(question);
    if (proof.is_impossible) {
      progress.proof = std::move(proof);
      progress.core = std::move(rest);
      continue;
    }
    if (proof.is_exact) continue;
    Outcome outcome = Outcome::Unsat;
    const std::size_t longest = progress.proof.is_impossible ? kLeastHorizon : most;
    for (std::size_t rows = longest; rows > 0 && outcome == Outcome::Unsat; --rows) {
      outcome = sounder_.check(question, rows);
    }
    if (outcome == Outcome::Unsat && !progress.proof.is_impossible) {
      progress.core = std::move(rest);
    } else {
      is_sure = is_sure && outcome == Outcome::Sat;
    }
  }
  progress.is_minimal = is_sure;
}

/// A core that only lacks rows hides whatever else is in the way.
void Inquirer::prove_with_neighbours(const Inquiry& inquiry, Progress& progress) {
  const Requirements core = progress.core.value_or(Requirements());
  const Requirements involved = requirements_in(inquiry.with(core));
  std::vector<Requirements> candidates;
  if (!progress.core) candidates.emplace_back();
  for (const std::size_t other : inquiry.premises) {
    const auto is_near = [&](std::size_t i) { return share_a_field(uses_[i], uses_[other]); };
    if (std::ranges::count(core, other) > 0 || std::ranges::none_of(involved, is_near)) continue;
    Requirements& more = candidates.emplace_back(core);
    more.insert(std::ranges::upper_bound(more, other), other);
  }
  candidates.push_back(inquiry.premises);
  for (Requirements& candidate : candidates) {
    if (candidate.size() > kMostToProve) continue;
    solver::Proof proof = prover_.prove(inquiry.with(candidate));
    if (!proof.is_impossible) continue;
    progress.proof = std::move(proof);
    progress.core = std::move(candidate);
    progress.is_minimal = false;
    return;
  }
}

bool Inquirer::try_long_shot(const Inquiry& inquiry, const Progress& progress) {
  if (options_.max_rows || progress.proof.is_impossible || !progress.core ||
      inquiry.premises.size() > kSmallCore) {
    return false;
  }
  const std::size_t rows = rows_wanted(inquiry, progress);
  if (rows <= *progress.tried.rbegin() || rows > kLongestShot) return false;
  // After an exact proof, the trace is known to be there.
  const Sounding sounding = progress.proof.is_exact ? sounder_.sound_patiently(inquiry, rows)
                                                    : sounder_.sound(inquiry, rows);
  return sounding.kind == Sounding::Kind::Witnessed;
}

Settlement Inquirer::conclude(const Inquiry& inquiry, const Progress& progress) const {
  if (progress.proof.is_impossible) {
    return Impossible{
        *progress.core,
        {.is_minimal = progress.is_minimal, .assumptions = progress.proof.assumptions}};
  }
  const std::size_t rows = progress.rows_ruled_out();
  const bool is_enough =
      progress.core && !progress.proof.is_exact && rows >= rows_wanted(inquiry, progress);
  if (is_enough && progress.unsure.empty()) {
    using Kind = Certainty::Kind;
    const bool is_cut_short = rows < horizon(inquiry, progress);
    return Impossible{*progress.core,
                      {is_cut_short ? Kind::Timeout : Kind::Bounded, rows, progress.is_minimal}};
  }
  if (timed_out_) return Unsettled{Why::Timeout, rows, progress.core};
  // More effort would not make up for too few rows.
  const bool lacks_rows = progress.core && rows_wanted(inquiry, progress) > most_rows_;
  if (!progress.unsure.empty() && !lacks_rows)
    return Unsettled{progress.doubt, rows, progress.core};
  if (progress.proof.rows > horizon(inquiry, progress)) {
    return Unsettled{Why::TooLong, progress.proof.rows, progress.core};
  }
  return Unsettled{Why::FewRows, rows, progress.core};
}

Settlement Inquirer::settle(const Inquiry& inquiry) {
  if (witnesses_.answer(inquiry.whole())) return Witnessed{};

  const std::pair key{inquiry.goal, inquiry.premises};
  if (const auto known = impossible_.find(key); known != impossible_.end()) return known->second;
  if (timed_out_) return Unsettled{Why::Timeout};
  Progress progress;
  try {
    if (search(inquiry, progress)) return Witnessed{};
    if (!progress.proof.is_impossible) prove_with_neighbours(inquiry, progress);
    if (try_long_shot(inquiry, progress)) return Witnessed{};
    if (!progress.is_minimal && std::holds_alternative<Impossible>(conclude(inquiry, progress))) {
      shrink_at_every_length(inquiry, progress);
    }
  } catch (const solver::OutOfTime&) {
    timed_out_ = true;
  }
  Settlement settlement = conclude(inquiry, progress);
  if (const auto* none = std::get_if<Impossible>(&settlement)) impossible_[key] = *none;
  return settlement;
}

}  // namespace vigil::lint
