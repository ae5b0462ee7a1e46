// The survey of a const that may not be monotone.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <set>
#include <utility>

#include "vigil/refine/search/bracket.h"
#include "vigil/refine/search/extents.h"
#include "vigil/refine/search/survey.h"

namespace vigil::refine::seek {
namespace {

/// The points at which something can change: each, or the one after it, is the first of a new kind.
class Turns {
 public:
  Turns(const Rig& rig, std::size_t most)
      : rig_(rig), subject_(rig.subject()), corpus_(rig.corpus()), most_(most) {
    const bool is_probability = std::ranges::any_of(subject_.uses, &Use::is_probability);
    are_all = !is_probability && !subject_.is_computed;
    if (subject_.is_value) add_values();
    if (subject_.is_bound()) add_ages();
    if (subject_.is_count) add_counts();
    are_all = are_all && points.size() <= most_;
  }

  std::set<Point> points;
  bool are_all;

 private:
  /// Whether there is room for more. Some are kept beyond those that can be tried, to sample from.
  bool add(Point point) {
    constexpr std::size_t kSpare = 8;
    if (point + 1 >= subject_.scale.first && point <= subject_.scale.last) points.insert(point);
    return points.size() <= kSpare * most_;
  }

  void add_number(Value number) {
    const Point point = subject_.scale.point_of(number);
    add(point);
    // Nine decimals need not spell it, and a large one shares its double with its neighbours.
    constexpr long double kPrecise = 1e6;
    if (subject_.scale.step == 0 || subject_.scale.is_whole()) return;
    add(point - 1);
    if (subject_.scale.roughly(point) > kPrecise) are_all = false;
  }

  void add_field(logic::FieldId field) {
    if (subject_.spec.fields[index(field)].request.single_precision) are_all = false;
    for_each_number(corpus_, rig_.program().fields()[index(field)], [&](Value number) {
      add_number(number);
      return add(subject_.current);
    });
    // A Boolean equals a number.
    for (const int truth : {0, 1}) add_number(truth);
  }

  /// Whether these are all the values that the node can have.
  bool add_values_of(logic::NodeId id) {
    using logic::Op;
    const logic::Node& node = subject_.spec.graph[id];
    if (node.op == Op::Field) {
      add_field(std::get<logic::FieldId>(node.detail));
      return true;
    }
    if (node.op == Op::Count) return add_counts();
    const auto* constant = std::get_if<logic::ConstantId>(&node.detail);
    if (const auto* literal =
            constant != nullptr
                ? std::get_if<logic::Literal>(&subject_.spec.constants[index(*constant)].value)
                : std::get_if<logic::Literal>(&node.detail)) {
      if (const auto* whole = std::get_if<std::int64_t>(literal)) add_number(*whole);
      if (const auto* real = std::get_if<double>(literal)) add_number(*real);
      return true;
    }
    bool is_known = node.op == Op::Of || node.op == Op::Prev || node.op == Op::Least ||
                    node.op == Op::Greatest || node.op == Op::Min || node.op == Op::Max;
    if (!seen_.insert(id).second) return is_known;
    for (const logic::NodeId operand : node.operands) is_known = add_values_of(operand) && is_known;
    return is_known;
  }

  void add_values() {
    for (const logic::NodeId rival : std::set(subject_.rivals.begin(), subject_.rivals.end())) {
      are_all = add_values_of(rival) && are_all;
    }
    for (std::size_t i = 0; subject_.is_computed && i < subject_.spec.fields.size(); ++i) {
      add_field(static_cast<logic::FieldId>(i));
    }
  }

  bool add_counts() {
    std::int64_t rows = 0;
    for (std::size_t i = 0; i < corpus_.size(); ++i) rows = std::max(rows, corpus_.rows(i));
    for (std::int64_t n = 0; n <= rows && add(subject_.scale.point_of(n));) ++n;
    // A set of events can match more often than there are rows.
    const auto has_set = [](const logic::Claim& claim) {
      return !claim.events.empty() && claim.events[0].members.size() > 1;
    };
    if (std::ranges::any_of(subject_.spec.claims, has_set)) are_all = false;
    return true;
  }

  /// A bound is only ever compared with the time between two rows. But a key that is idle ends
  /// between them.
  void add_ages() {
    std::set<std::optional<trace::TimeUnit>> units;
    for (const logic::IntervalId id : subject_.intervals) {
      const logic::Interval& interval = subject_.spec.graph[id];
      if (interval.lower.constant == subject_.id) units.insert(interval.lower.length.unit);
      if (interval.upper && interval.upper->constant == subject_.id) {
        units.insert(interval.upper->length.unit);
      }
    }
    for (const Use& use : subject_.uses) {
      const std::optional<logic::Keying>& per = subject_.spec.properties[use.property].per;
      if (per && per->idle) are_all = false;
    }
    for (std::size_t i = 0; i < corpus_.size(); ++i) {
      for (const Ticks age : ages_in(corpus_[i])) {
        for (const auto& unit : units) {
          const Point ticks = unit ? nanoseconds_in(*unit) : corpus_.clock(i).ticks_per_number;
          add(Point{age} * trace::Decimal::kOne / ticks / subject_.scale.step);
        }
      }
    }
  }

  std::set<Ticks> ages_in(const Tape& tape) {
    std::set<Ticks> ages{0};
    if (tape.rows() == 0) return ages;
    const Ticks span = tape.time(tape.rows() - 1) - tape.time(0);
    const auto most = static_cast<std::int64_t>(most_);
    Ticks grid = 0;
    std::set<Ticks> times{tape.time(0)};
    for (RowNumber row = 1; row < tape.rows() && std::ssize(times) <= most; ++row) {
      grid = std::gcd(grid, tape.time(row) - tape.time(0));
      times.insert(tape.time(row));
    }
    if (std::ssize(times) <= most && grid > 0 && span / grid <= most) {
      for (Ticks steps = 1; steps <= span / grid; ++steps) ages.insert(steps * grid);
      return ages;
    }
    for (auto from = times.begin(); from != times.end() && std::ssize(ages) <= most; ++from) {
      for (auto to = from; to != times.end(); ++to) ages.insert(*to - *from);
    }
    if (std::ssize(ages) <= most) return ages;
    are_all = false;
    for (Ticks age = span; age > 0; age -= age / 4 + 1) ages.insert(age);
    return ages;
  }

  const Rig& rig_;
  const Subject& subject_;
  const Corpus& corpus_;
  std::size_t most_;
  std::set<logic::NodeId> seen_;
};

/// Some of the turns, and round numbers of all sizes.
std::set<Point> sampled_points(const Subject& subject, const std::set<Point>& turns,
                               std::size_t count) {
  std::set<Point> points;
  const std::vector<Point> all(turns.begin(), turns.end());
  for (std::size_t i = 0; i < count && !all.empty(); ++i) {
    points.insert(all[i * (all.size() - 1) / (count - 1)]);
  }
  points.insert({subject.current - 1, subject.current + 1});
  // After arithmetic the turns are not the data's values, but are often near them.
  if (subject.is_computed && !all.empty()) {
    constexpr std::size_t kMostSteps = 256;
    const std::size_t steps = std::min(count, kMostSteps);
    const long double least = subject.scale.roughly(all.front());
    const long double span = subject.scale.roughly(all.back()) - least;
    for (std::size_t i = 0; i <= steps; ++i) {
      const auto value = static_cast<double>(least + span * (2.0L * i / steps - 0.5L));
      if (std::isfinite(value)) points.insert(subject.scale.point_of(value));
    }
  }
  const auto now = static_cast<double>(subject.scale.roughly(subject.current));
  for (const double factor : {-1.0, 0.0, 0.001, 0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 1.1, 1.25, 1.5,
                              2.0, 4.0, 10.0, 100.0, 1e3, 1e6}) {
    points.insert(subject.scale.point_of(factor * (now == 0 ? 1 : now)));
  }
  // An equality is not the same at the data's own values as between them.
  if (subject.side == Side::Either) {
    for (const Point point : std::set(points)) points.insert(point + 1);
  }
  return points;
}

/// Half way between the least and the greatest of each field, where a band fits it best.
std::vector<Point> field_centres(const Rig& rig) {
  const Subject& subject = rig.subject();
  const Extents extents(subject.spec, rig.corpus(), rig.program().fields());
  std::vector<Point> centres;
  for (std::size_t i = 0; subject.is_computed && i < subject.spec.fields.size(); ++i) {
    const Extent extent = extents.of_field(static_cast<logic::FieldId>(i));
    const double centre = extent.least / 2 + extent.most / 2;
    if (std::isfinite(centre)) centres.push_back(subject.scale.point_of(centre));
  }
  return centres;
}

std::optional<Point> one_that_holds(Rig& rig, const std::set<Point>& points) {
  const auto holds = [&](Point point) {
    return rig.subject().scale.contains(point) && rig.run(point).holds;
  };
  if (holds(rig.subject().current)) return rig.subject().current;
  for (const Point centre : field_centres(rig)) {
    if (holds(centre)) return centre;
  }
  const auto found = std::ranges::find_if(points, holds);
  return found != points.end() ? std::optional(*found) : std::nullopt;
}

bool are_alike(const Outcome& a, const Outcome& b) {
  return a.holds == b.holds && a.vacuous == b.vacuous;
}

}  // namespace

Survey survey_any(Rig& rig, const Leaning& leaning) {
  const Subject& subject = rig.subject();
  const Scale& scale = subject.scale;
  // A second or two in all. A run costs as much as some rows do, and a compilation far more.
  constexpr std::int64_t kRowsInAll = 200'000'000;
  constexpr std::int64_t kFewestTurns = 16;
  const std::int64_t overhead = subject.is_built_in ? 1'000'000 : 2'000;
  const auto most = static_cast<std::size_t>(
      std::max(kFewestTurns, kRowsInAll / 2 / (rig.corpus().rows() + overhead)));
  const Turns turns(rig, most);

  std::set<Point> points{scale.first, subject.current, scale.last};
  if (turns.are_all) {
    for (const Point turn : turns.points) points.insert({turn, turn + 1});
  } else {
    points.merge(sampled_points(subject, turns.points, most));
  }
  std::erase_if(points, [&](Point point) { return !scale.contains(point); });

  if (leaning.is_peaked) {
    const std::optional<Point> inside = one_that_holds(rig, points);
    if (!inside) return {{{scale.first, false, false}}, turns.are_all};
    points = {*inside, scale.last};
  }
  const bool has_all_turns = turns.are_all && !leaning.is_peaked;
  const bool changes_at_points = has_all_turns || subject.side == Side::Either;

  Outcome last = rig.run(scale.first);
  Survey survey{{{scale.first, last.holds, last.vacuous}}, has_all_turns || leaning.is_peaked};
  for (const Point point : points) {
    if (point == scale.first) continue;
    Outcome next = rig.run(point);
    while (!are_alike(last, next)) {
      Outcome other = next;
      const auto is_other = [&](Point middle) {
        Outcome outcome = rig.run(middle);
        const bool differs = !are_alike(outcome, last);
        (differs ? other : last) = std::move(outcome);
        return differs;
      };
      if (changes_at_points && last.point + 1 < point) is_other(point - 1);
      narrow(scale, {last.point, other.point}, is_other);
      survey.pieces.push_back(piece_between(rig, last, other));
      last = std::move(other);
    }
    last = std::move(next);
  }
  return survey;
}

}  // namespace vigil::refine::seek
