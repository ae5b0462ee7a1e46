#include "vigil/refine/search.h"

#include <algorithm>
#include <numeric>

#include "vigil/refine/search/survey.h"

namespace vigil::refine {
namespace {

using seek::Point;

std::vector<Standing> standings_of(logic::Spec spec, const std::vector<std::size_t>& properties,
                                   const Corpus& corpus, const Goal& goal, const Cancel& cancel) {
  const seek::Program program(std::move(spec), properties, corpus, {goal.end});
  std::vector<seek::Tally> tallies;
  tallies.reserve(corpus.size());
  for (std::size_t i = 0; i < corpus.size(); ++i) {
    tallies.push_back(tally_of(program, corpus[i], {.end = goal.end}, cancel));
  }
  std::vector<Standing> standings;
  for (std::size_t i = 0; i < properties.size(); ++i) {
    const run::Property& property = program.plan().properties[i];
    const Obligations total = total_of(tallies, i);
    const bool meets = !shortfall_of(tallies, i, goal, property.probability);
    standings.push_back({property.name, meets, meets && total.triggers == 0, total.violations,
                         total.pending, total.triggers});
  }
  return standings;
}

/// An edge lies between two points, and either names it exactly. This says whether the upper one
/// does so better: it is the data's own value, or else the shorter.
bool is_named_by_upper(const seek::Subject& subject, const seek::Piece& upper) {
  const seek::Scale& scale = subject.scale;
  if (scale.is_whole()) return upper.holds;
  const bool has_side = subject.side == seek::Side::Lower || subject.side == seek::Side::Upper;
  if (has_side && !subject.is_computed) return subject.side == seek::Side::Upper;
  const std::string above = scale.digits(upper.first);
  const std::string below = scale.digits(upper.first - 1);
  if (upper.forced_by && !subject.is_computed) {
    for (const auto& [name, digits] : upper.forced_by->at.values) {
      if (digits == above || digits == below) return digits == above;
    }
  }
  const int saving = seek::significant_digits(below) - seek::significant_digits(above);
  return saving != 0 ? saving > 0 : upper.holds;
}

/// An end of the scale. One that only keeps an interval from being empty is open.
Edge outer_edge(const seek::Scale& scale, Point end, int outwards) {
  const std::string inside = scale.digits(end);
  const std::string outside = scale.digits(end + outwards);
  const bool is_open =
      !scale.is_whole() && seek::significant_digits(outside) < seek::significant_digits(inside);
  return {is_open ? outside : inside, !is_open};
}

/// At the end `near` of a range that holds, or a little way towards `far`.
Point point_to_write(const seek::Subject& subject, Point near, Point far, bool is_closed) {
  constexpr int kNoise = 16;
  const seek::Scale& scale = subject.scale;
  const bool is_plain =
      scale.value(near).tag == Tag::Int || seek::significant_digits(scale.digits(near)) < kNoise;
  if (near == far || (is_closed && is_plain)) return near;
  return scale.beyond(is_closed ? near : near + (far > near ? -1 : 1), far, subject.current);
}

std::vector<Range> ranges_of(seek::Rig& rig, const seek::Survey& survey) {
  const seek::Subject& subject = rig.subject();
  const seek::Scale& scale = subject.scale;
  const std::vector<seek::Piece>& pieces = survey.pieces;
  std::vector<Range> ranges(pieces.size());
  if (scale.has_first) ranges.front().from = outer_edge(scale, scale.first, -1);
  if (scale.has_last) ranges.back().to = outer_edge(scale, scale.last, 1);
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const bool upper = is_named_by_upper(subject, pieces[i]);
    const std::string digits = scale.digits(pieces[i].first - (upper ? 0 : 1));
    ranges[i - 1].to = Edge{digits, !upper, pieces[i].forced_by};
    ranges[i].from = Edge{digits, upper, pieces[i].forced_by};
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Range& range = ranges[i];
    const bool is_last = i + 1 == pieces.size();
    const Point first = pieces[i].first;
    const Point last = is_last ? scale.last : pieces[i + 1].first - 1;
    range.holds = pieces[i].holds;
    range.vacuous = pieces[i].vacuous;
    range.proved = survey.is_proved;
    range.has_current = subject.current >= first && subject.current <= last;
    if (!range.holds) continue;

    const bool fails_below = i > 0 && !pieces[i - 1].holds;
    const bool fails_above = !is_last && !pieces[i + 1].holds;
    const long double now = scale.roughly(subject.current);
    const bool from_first = fails_below != fails_above
                                ? fails_below
                                : now - scale.roughly(first) <= scale.roughly(last) - now;
    const Point near = from_first ? first : last;
    const std::optional<Edge>& edge = from_first ? range.from : range.to;
    Point point =
        range.has_current && !fails_below && !fails_above
            ? subject.current
            : point_to_write(subject, near, from_first ? last : first, !edge || edge->closed);
    if (!range.proved && point != near && !rig.run(point).holds) point = near;
    range.value = scale.digits(point);
  }
  return ranges;
}

}  // namespace

Answer search(const Question& question, const Corpus& corpus) {
  const seek::Subject subject = seek::subject_of(question);
  seek::Rig rig(question, subject, corpus);
  const seek::Leaning leaning = leaning_of(subject, question.goal, corpus, rig.program().fields());
  Answer answer;
  answer.direction = leaning.direction;
  answer.ranges =
      ranges_of(rig, leaning.direction == Direction::Unknown ? survey_any(rig, leaning)
                                                             : survey_monotone(rig, leaning));
  for (const seek::Use& use : subject.uses) {
    answer.properties.push_back(subject.spec.properties[use.property].name);
  }
  answer.runs = rig.runs();
  answer.compilations = rig.compilations();
  if (question.judges_others && !subject.others.empty()) {
    answer.others = standings_of(spec_at(question, subject, subject.current), subject.others,
                                 corpus, question.goal, question.cancel);
    ++answer.compilations;
  }
  return answer;
}

std::vector<Standing> judge(logic::Spec spec, const Corpus& corpus, const Goal& goal,
                            const Cancel& cancel) {
  std::vector<std::size_t> all(spec.properties.size());
  std::iota(all.begin(), all.end(), 0);
  return standings_of(std::move(spec), all, corpus, goal, cancel);
}

}  // namespace vigil::refine
