#include "vigil/reference/judge.h"

#include <algorithm>
#include <numeric>

#include "vigil/reference/claims.h"
#include "vigil/reference/evaluation.h"
#include "vigil/reference/keys.h"
#include "vigil/reference/obligations.h"

namespace vigil::reference {
namespace {

Judgement judge_as_one(const logic::Spec& spec, const logic::Property& property,
                       Evaluation& evaluation) {
  Judgement result = property.claim ? judge_claim(spec, *property.claim, evaluation)
                                    : judge_obligations(property, evaluation);
  result.fault = evaluation.expressions.fault();
  return result;
}

void give_up_by(RowNumber row, const std::string& fault, Judgement& judgement) {
  if (row >= judgement.gave_up) return;
  judgement.gave_up = row;
  judgement.fault = fault;
}

/// `part` numbers the rows of the key's own trace.
void add_judgement(const Judgement& part, const KeyTrace& key_trace, Judgement& total) {
  for (const auto list : {&Judgement::violations, &Judgement::pending}) {
    for (const RowNumber row : part.*list) {
      (total.*list).push_back(key_trace.rows[row]);
      total.keys[key_trace.rows[row]] = key_trace.key;
    }
  }
  total.triggers += part.triggers;
  total.exact = total.exact && part.exact;
  if (part.gave_up != kNoRow) give_up_by(key_trace.rows[part.gave_up], part.fault, total);
}

Judgement judge_each_key(const logic::Spec& spec, const logic::Property& property,
                         const Trace& trace, std::span<const TickRange> ranges, End end) {
  const Division division = divide_by_key(spec, *property.per, trace, ranges);
  Judgement total{.gave_up = division.gave_up, .fault = division.fault};
  for (const KeyTrace& key_trace : division.traces) {
    const Trace own = select(trace, key_trace.rows);
    Evaluation evaluation(spec, own, ranges, key_trace.now,
                          key_trace.completed ? End::Closed : end);
    add_judgement(judge_as_one(spec, property, evaluation), key_trace, total);
  }
  std::ranges::sort(total.violations);
  std::ranges::sort(total.pending);
  return total;
}

}  // namespace

Judgement judge(const logic::Spec& spec, const logic::Property& property, const Trace& trace,
                std::span<const TickRange> ranges, End end) {
  if (trace.times.empty() && !property.claim) return {};
  Evaluation whole(spec, trace, ranges, trace.times.empty() ? 0 : trace.times.back(), end);
  Judgement result = property.per ? judge_each_key(spec, property, trace, ranges, end)
                                  : judge_as_one(spec, property, whole);
  if (result.gave_up == kNoRow || trace.times.empty()) return result;

  std::vector<RowNumber> before(result.gave_up);
  std::iota(before.begin(), before.end(), 0);
  Judgement certain = judge(spec, property, select(trace, before), ranges, End::Open);
  certain.pending.clear();
  give_up_by(result.gave_up, result.fault, certain);
  return certain;
}

}  // namespace vigil::reference
