// Which of a view's findings the others imply, or say better.
//
// Bounds are the tightest seen, so a chain seldom implies the very bound of the rule that spans it.
// That rule is dropped unless its bound is under half of the chain's.
#include <map>
#include <set>
#include <tuple>

#include "vigil/mine_temporal/search.h"

namespace vigil::mine::temporal {
namespace {

class Known {
 public:
  explicit Known(const Search& search) : search_(search) {
    for (const Finding& each : search.findings) {
      index_[{each.form, each.when, each.then, each.until, each.seen.has_value()}] = &each;
    }
    for (const Signal& each : search.view.signals) {
      is_once_.push_back(cases_with(search.view, each.places).size() == each.places.size());
      moments_.push_back(find_moment(moments_.size()));
    }
  }

  [[nodiscard]] const Finding* timed(Form form, SignalId when, SignalId then) const {
    return find({form, when, then, std::nullopt, true});
  }
  [[nodiscard]] const Finding* untimed(Form form, SignalId when, SignalId then) const {
    return find({form, when, then, std::nullopt, false});
  }
  [[nodiscard]] const Finding* like(const Finding& model, SignalId when, SignalId then) const {
    return find({model.form, when, then, model.until, model.seen.has_value()});
  }
  [[nodiscard]] bool is_once(SignalId id) const { return is_once_[id]; }

  /// Whether a chain of such rules leads from one signal to the other.
  [[nodiscard]] bool leads(Form form, SignalId from, SignalId to) const {
    std::set<SignalId> reached{from};
    for (std::vector<SignalId> open{from}; !open.empty() && !reached.contains(to);) {
      const SignalId at = open.back();
      open.pop_back();
      for (auto link = index_.lower_bound({form, at, 0, std::nullopt, false});
           link != index_.end() && link->second->form == form && link->second->when == at; ++link) {
        if (reached.insert(link->second->then).second) open.push_back(link->second->then);
      }
    }
    return reached.contains(to);
  }

  /// The signal's rise, if it is a state, since that is what rules start from.
  [[nodiscard]] SignalId moment(SignalId id) const { return moments_[id]; }

 private:
  [[nodiscard]] SignalId find_moment(SignalId id) const {
    const Signal& own = search_.signal(id);
    for (SignalId other = 0; !own.is_moment() && other < search_.view.signals.size(); ++other) {
      const Signal& rise = search_.signal(other);
      if (rise.is_moment() && rise.column == own.column && rise.code == own.code) return other;
    }
    return id;
  }

  using Shape = std::tuple<Form, SignalId, SignalId, std::optional<SignalId>, bool>;

  [[nodiscard]] const Finding* find(const Shape& shape) const {
    const auto found = index_.find(shape);
    return found == index_.end() ? nullptr : found->second;
  }

  const Search& search_;
  std::map<Shape, const Finding*> index_;
  std::vector<bool> is_once_;
  std::vector<SignalId> moments_;
};

/// The same holds of the event that a signal is a detail of, or of one that has the detail.
bool holds_of_kin(const Search& search, const Known& known, const Finding& rule) {
  const SignalId when = search.signal(rule.when).parent.value_or(rule.when);
  const SignalId then = search.signal(rule.then).parent.value_or(rule.then);
  if (rule.form == Form::Alternation && when != rule.when) return true;
  const auto is_as_good = [&](const Finding* other) {
    if (other == nullptr || other == &rule) return false;
    if (!rule.seen) return true;
    return rule.form == Form::AbsenceAfter ? *other->seen >= *rule.seen / 2
                                           : *other->seen / 2 <= *rule.seen;
  };
  if (rule.form == Form::Response || rule.form == Form::Precedence) {
    for (const SignalId child : search.signal(rule.then).children) {
      if (is_as_good(known.like(rule, rule.when, child))) return true;
    }
  }
  return is_as_good(known.like(rule, when, then)) ||
         is_as_good(known.like(rule, when, rule.then)) ||
         is_as_good(known.like(rule, rule.when, then));
}

/// Both links must still stand, so that the rules of a circle do not remove each other.
bool spans_chain(const Search& search, const Known& known, const Finding& rule) {
  for (SignalId middle = 0; middle < search.view.signals.size(); ++middle) {
    const Finding* first = known.timed(rule.form, rule.when, middle);
    if (first == nullptr || first->is_implied || first == &rule) continue;
    const Finding* second = known.timed(rule.form, known.moment(middle), rule.then);
    if (second == nullptr || second->is_implied || second == &rule) continue;
    if (*first->seen / 2 + *second->seen / 2 <= *rule.seen) return true;
  }
  return false;
}

bool is_absence_implied(const Search& search, const Known& known, const Finding& rule) {
  const SignalId when = rule.when;
  const SignalId then = rule.then;
  const auto has = [&](Form form, SignalId from, SignalId to) {
    return known.timed(form, from, to) != nullptr;
  };
  // A second `then` would be needed, or a second `when`.
  if (known.is_once(then) && known.leads(Form::Precedence, when, then)) return true;
  if (known.is_once(when) && known.leads(Form::Response, then, when)) return true;
  if (rule.until || rule.seen) {
    if (known.untimed(Form::AbsenceAfter, when, then) != nullptr) return true;
    // Where one event answers the other, those rules tell when it comes.
    if (has(Form::Response, when, then) || has(Form::Precedence, then, when)) return true;
    if (rule.seen) return has(Form::Precedence, when, then) || has(Form::Response, then, when);
    return false;
  }
  for (SignalId middle = 0; middle < search.view.signals.size(); ++middle) {
    const Finding* after = known.untimed(Form::AbsenceAfter, middle, then);
    if (after != nullptr && !after->is_implied && has(Form::Precedence, when, middle)) return true;
    const Finding* before = known.untimed(Form::AbsenceAfter, when, middle);
    if (before != nullptr && !before->is_implied && has(Form::Response, then, middle)) return true;
  }
  return false;
}

/// The recurrence of what answers a recurring event, or of a state whose durations are known.
bool is_recurrence_implied(const Search& search, const Known& known, const Finding& rule) {
  for (SignalId cause = 0; cause < search.view.signals.size(); ++cause) {
    const Finding* beat = known.timed(Form::Recurrence, cause, cause);
    if (beat == nullptr || beat->is_implied || beat == &rule) continue;
    const Finding* answer = known.timed(Form::Response, cause, rule.when);
    if (answer != nullptr && *beat->seen / 2 + *answer->seen / 2 <= *rule.seen) return true;
  }
  return false;
}

/// That a flag is not down for long is its recurrence.
bool restates_recurrence(const Search& search, const Known& known, const Finding& rule) {
  const Signal& own = search.signal(rule.when);
  if (search.table.columns[own.column].values.size() > 3) return false;
  for (SignalId id = 0; id < search.view.signals.size(); ++id) {
    const Signal& other = search.signal(id);
    if (other.column != own.column || other.code == own.code) continue;
    const Finding* beat = known.timed(Form::Recurrence, id, id);
    if (beat != nullptr && other.kind == Signal::Kind::Event) return true;
  }
  return false;
}

bool is_implied(const Search& search, const Known& known, const Finding& rule) {
  if (holds_of_kin(search, known, rule)) return true;
  switch (rule.form) {
    case Form::Response:
    case Form::Precedence: return spans_chain(search, known, rule);
    case Form::AbsenceAfter: return is_absence_implied(search, known, rule);
    case Form::Recurrence: return is_recurrence_implied(search, known, rule);
    case Form::MaxDuration: return restates_recurrence(search, known, rule);
    default: return false;
  }
}

}  // namespace

void mark_implied(Search& search) {
  // The longest bounds go first, while the links of their chains still stand.
  std::ranges::sort(search.findings, std::greater{}, [](const Finding& each) {
    return std::tuple(each.seen, ~each.then, each.form, ~each.when, each.until);
  });
  const Known known(search);
  for (Finding& each : search.findings) each.is_implied = is_implied(search, known, each);
}

}  // namespace vigil::mine::temporal
