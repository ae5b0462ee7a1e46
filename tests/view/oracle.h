// What the reference evaluator says of each row, in the terms of a page.
#pragma once

#include <algorithm>
#include <deque>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "vigil/monitor/kept.h"
#include "vigil/pipeline/plan.h"
#include "vigil/reference/evaluation.h"
#include "vigil/reference/judge.h"
#include "vigil/reference/keys.h"
#include "vigil/run/bind.h"
#include "vigil/trace/reader.h"
#include "vigil/view/predicates.h"

namespace vigil::testing {

inline constexpr int kYes = 1;
inline constexpr int kNo = 2;
inline constexpr int kUnknown = 4;

class Oracle {
 public:
  struct Lane {
    std::vector<int> flags;
    std::vector<Value> signal;
  };

  Oracle(logic::Spec spec, const std::string& text) : spec_(std::move(spec)) {
    const run::Plan plan = pipeline::plan_of(spec_);
    const auto reader = trace::open_text("trace", text, plan.schema, {});
    trace_.columns.resize(spec_.fields.size());
    while (const trace::Batch* batch = reader->next()) {
      trace_.times.insert(trace_.times.end(), batch->times, batch->times + batch->size);
      for (std::size_t field = 0; field < batch->columns.size(); ++field) {
        for (std::size_t i = 0; i < batch->size; ++i) {
          trace_.columns[field].push_back(owned_.emplace_back(batch->columns[field][i]).value());
        }
      }
    }
    ranges_ = run::bind_intervals(plan.intervals, reader->time_base());
  }

  [[nodiscard]] std::size_t rows() const { return trace_.times.size(); }
  [[nodiscard]] reference::Judgement judge(std::size_t property, End end) const {
    return reference::judge(spec_, spec_.properties[property], trace_, ranges_, end);
  }
  std::vector<view::Predicate> predicates(std::size_t property) {
    return view::predicates_of(spec_, spec_.properties[property]);
  }
  [[nodiscard]] const logic::Spec& spec() const { return spec_; }

  /// With `by_key`, each key's rows are a trace of their own; with a `key`, only that one's count.
  [[nodiscard]] Lane lane(std::size_t property, const view::Predicate& predicate, bool by_key,
                          const std::optional<std::string>& key) const {
    std::vector<reference::KeyTrace> parts(1);
    parts[0].rows.resize(rows());
    std::iota(parts[0].rows.begin(), parts[0].rows.end(), 0);
    if (by_key) {
      parts = divide_by_key(spec_, spec_.properties[property].per.value(), trace_, ranges_).traces;
      std::erase_if(parts, [&](const auto& part) { return key && part.key != *key; });
    }
    Lane lane{std::vector<int>(rows()), std::vector<Value>(rows())};
    for (const reference::KeyTrace& part : parts) {
      const reference::Trace own = reference::select(trace_, part.rows);
      reference::Evaluation at(spec_, own, ranges_, own.times.back(), End::Closed);
      for (RowNumber i = 0; i < std::ssize(part.rows); ++i) {
        if (predicate.among && !at.holds(*predicate.among, i)) continue;
        const bool lacks = std::ranges::any_of(predicate.needs, [&](logic::NodeId id) {
          return at.expressions.at(id, i).is_missing();
        });
        lane.flags[part.rows[i]] = at.holds(predicate.node, i) ? kYes : lacks ? kUnknown : kNo;
        if (predicate.signal)
          lane.signal[part.rows[i]] = at.expressions.at(predicate.signal->node, i);
      }
    }
    return lane;
  }

 private:
  logic::Spec spec_;
  reference::Trace trace_;
  std::deque<Kept> owned_;
  std::vector<TickRange> ranges_;
};

}  // namespace vigil::testing
