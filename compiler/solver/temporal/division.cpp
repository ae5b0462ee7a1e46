#include "vigil/solver/temporal/division.h"

#include <algorithm>
#include <utility>

namespace vigil::solver {

Division::Division(SymbolicTrace& trace, std::optional<Keys> keys)
    : trace_(trace), terms_(trace.terms()), keys_(std::move(keys)) {}

Term Division::has_key(std::size_t row) const {
  Term result = terms_.boolean(true);
  if (!keys_) return result;
  for (const Symbolic& part : keys_->parts[row]) result = result && part.is_present();
  return result;
}

Term Division::together(std::size_t a, std::size_t b) {
  if (!keys_ || a == b) return terms_.boolean(true);
  return links(std::max(a, b)).together[std::min(a, b)];
}

Term Division::precedes(std::size_t row, std::size_t later) {
  return keys_ ? links(later).precedes[row] : terms_.boolean(row + 1 == later);
}

const Division::Links& Division::links(std::size_t row) {
  while (links_.size() <= row) links_.push_back(link(links_.size()));
  return links_[row];
}

Division::Links Division::link(std::size_t row) {
  Links result{std::vector<Term>(row), std::vector<Term>(row), {}};
  Term none_between = terms_.boolean(true);
  for (std::size_t earlier = row; earlier-- > 0;) {
    const Term same = same_key(earlier, row);
    Term next = same && none_between;
    if (keys_->completes) next = next && !keys_->completes(earlier);
    if (keys_->patience) {
      const Term pause = trace_.time(row) - trace_.time(earlier);
      next = next && at_most(pause, terms_.integer(*keys_->patience));
    }
    result.precedes[earlier] = next;
    result.together[earlier] = same;
    none_between = none_between && !same;
  }
  result.goes_on = terms_.any(result.precedes);
  if (!keys_->completes && !keys_->patience) return result;

  Term unbroken = result.goes_on;
  for (std::size_t earlier = row; earlier-- > 0;) {
    const Term same = result.together[earlier];
    result.together[earlier] = same && unbroken;
    unbroken = unbroken && implies(same, links_[earlier].goes_on);
  }
  return result;
}

Term Division::same_key(std::size_t a, std::size_t b) {
  Term same = has_key(a) && has_key(b);
  for (std::size_t i = 0; i < keys_->parts[a].size(); ++i) {
    same = same && trace_.same_key(keys_->parts[a][i], keys_->parts[b][i]);
  }
  return same;
}

Term Division::end_time(std::size_t row) {
  const std::size_t rows = trace_.rows();
  if (!keys_ || (!keys_->completes && !keys_->patience)) return trace_.time(rows - 1);
  if (end_times_.empty()) {
    std::vector<Term> times(rows);
    for (std::size_t own = rows; own-- > 0;) {
      times[own] = end_time_if_last(own);
      for (std::size_t later = own + 1; later < rows; ++later) {
        times[own] = ite(precedes(own, later), times[later], times[own]);
      }
    }
    end_times_ = std::move(times);
  }
  return end_times_[row];
}

Term Division::end_time_if_last(std::size_t row) {
  Term end = trace_.time(trace_.rows() - 1);
  if (keys_->patience) {
    const Term expiry = trace_.time(row) + terms_.integer(*keys_->patience);
    end = ite(less(expiry, end), expiry, end);
  }
  return keys_->completes ? ite(keys_->completes(row), trace_.time(row), end) : end;
}

}  // namespace vigil::solver
