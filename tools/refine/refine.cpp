#include "vigil/refine/refine.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "vigil/refine/outcome.h"
#include "vigil/refine/reword.h"
#include "vigil/refine/suggest/suggest.h"
#include "vigil/refine/written.h"
#include "vigil/trace/printable.h"

namespace vigil::refine {
namespace {

using trace::excerpt;

std::vector<Standing> standings_for(logic::Spec spec, const Request& request,
                                    const Corpus& corpus) {
  if (request.prepare) request.prepare(spec);
  return judge(std::move(spec), corpus, request.goal, request.cancel);
}

std::vector<Subject> subjects_of(const Written& written, const Request& request,
                                 const Corpus& corpus) {
  const std::vector<Standing> standings = standings_for(written.spec, request, corpus);
  std::vector<Subject> subjects;
  for (std::size_t i = 0; i < standings.size(); ++i) {
    if (request.property && standings[i].property != *request.property) continue;
    subjects.push_back({i, written.spec.properties[i].text, standings[i]});
  }
  return subjects;
}

bool bears_on(const Parameter& parameter, const Subject& subject) {
  return std::ranges::count(parameter.properties, subject.index) > 0;
}

bool can_be_read_twice(const TraceSource& source) {
  std::error_code absent;
  return source.open ||
         (source.path != "-" && std::filesystem::is_regular_file(source.path, absent));
}

class Refiner {
 public:
  Refiner(const Request& request, const Corpus& corpus)
      : request_(request), corpus_(corpus), written_(written_for(request)) {}

  Refinement run() && {
    const std::vector<Parameter> parameters = chosen_parameters(request_);
    result_ = {.source = written_.source,
               .goal = request_.goal,
               .is_survey = request_.parameters.empty(),
               .properties = subjects_of(written_, request_, corpus_),
               .rows = corpus_.rows()};
    for (std::size_t i = 0; i < corpus_.size(); ++i) result_.traces.push_back(corpus_.path(i));
    for (const Parameter& parameter : parameters) {
      try {
        result_.parameters.push_back(refined(parameter));
      } catch (const Unsearchable& fault) {
        pass_over(parameter, fault);
      } catch (const trace::Error& fault) {
        pass_over(parameter, fault);
      }
    }
    if (request_.suggests) {
      for (const Subject& subject : result_.properties) add_suggestions(subject);
    }
    return std::move(result_);
  }

 private:
  /// The specification was judged as it stands, so the fault lies with other values.
  void pass_over(const Parameter& parameter, const std::exception& fault) {
    const std::string words =
        fmt::format("{} cannot be refined: {}", excerpt(parameter.id), fault.what());
    if (!result_.is_survey) throw BadRequest(words);
    result_.notes.push_back(words);
  }

  /// Only 0 needs no unit on a clock of dates.
  void vet_unit(const Parameter& parameter) const {
    if (parameter.role != Role::TimeBound || !parameter.unit.empty()) return;
    for (std::size_t i = 0; i < corpus_.size(); ++i) {
      if (corpus_.clock(i).kind != trace::TimeBase::Kind::Dates) continue;
      throw Unsearchable("the clock holds dates, so it needs a unit\n  help: write 0s");
    }
  }

  Refined refined(const Parameter& parameter) {
    vet_unit(parameter);
    Named named = as_constant(written_.source.text, parameter);
    Question question{.source = {written_.source.name, std::move(named.text)},
                      .options = request_.options,
                      .constant = named.constant,
                      .goal = request_.goal,
                      .judges_others = false,
                      .prepare = request_.prepare,
                      .cancel = request_.cancel};
    if (request_.property) question.only = {*request_.property};
    Refined refined{parameter, search(question, corpus_)};

    const std::vector<Range>& ranges = refined.answer.ranges;
    Pick pick = pick_among(ranges, parameter.value);
    if (pick.outcome == Outcome::Vacuous && is_partly_vacuous(parameter)) {
      const Pick other = pick_among(ranges, parameter.value, false);
      if (other.range == nullptr || adds_no_vacuity(question, parameter, other.range->value)) {
        pick = other;
        for (const Subject& subject : result_.properties) {
          if (!bears_on(parameter, subject) || !subject.standing.vacuous) continue;
          refined.vacuous_anyway.push_back(subject.standing.property);
        }
      }
    }
    refined.outcome = pick.outcome;
    refined.boundary = boundary_of(refined.answer);
    refined.meaning = meaning_of(written_, parameter);
    if (pick.edge != nullptr) refined.forced_by = pick.edge->forced_by;
    if (pick.outcome == Outcome::Mends || pick.outcome == Outcome::Tightens) {
      refined.value = pick.range->value;
    } else if (const Edge* limit = tightest_limit(refined.answer)) {
      const bool is_there = magnitude_of(limit->digits) == magnitude_of(parameter.value);
      refined.outcome = is_there ? Outcome::Tight : Outcome::Tightens;
      if (!is_there) refined.value = limit->digits;
    }
    if (!refined.value.empty()) reword(written_, refined);
    return refined;
  }

  /// A property that is never triggered whatever the value would make every range vacuous, and so
  /// hide that another is mended.
  [[nodiscard]] bool is_partly_vacuous(const Parameter& parameter) const {
    const auto vacuous = std::ranges::count_if(result_.properties, [&](const Subject& subject) {
      return bears_on(parameter, subject) && subject.standing.vacuous;
    });
    return vacuous > 0 && vacuous < std::ssize(parameter.properties);
  }

  [[nodiscard]] bool adds_no_vacuity(Question question, const Parameter& parameter,
                                     const std::string& value) const {
    const std::optional<Written> named = written_in(question.source, question.options);
    if (!named) return false;
    const auto& constants = named->spec.constants;
    const auto constant = std::ranges::find(constants, question.constant, &logic::Constant::name);
    const bool has_unit = std::holds_alternative<trace::Duration>(constant->value);
    question.options.settings.emplace_back(question.constant,
                                           has_unit ? value + parameter.unit : value);
    std::optional<Written> tried = written_in(question.source, question.options);
    if (!tried) return false;
    const std::vector<Standing> then = standings_for(std::move(tried->spec), request_, corpus_);
    return std::ranges::all_of(result_.properties, [&](const Subject& now) {
      return now.standing.vacuous || !then[now.index].vacuous;
    });
  }

  void add_suggestions(const Subject& subject) {
    const bool holds = subject.standing.meets_goal;
    const bool was_tried = std::ranges::any_of(
        result_.parameters, [&](const Refined& one) { return bears_on(one.parameter, subject); });
    const bool wanted = holds ? result_.is_survey && subject.standing.violations == 0
                              : (result_.is_survey || was_tried) && !result_.mends(subject);
    if (!wanted) return;
    const Strength strength = holds ? Strength::Stronger : Strength::Weaker;
    for (Suggestion& one : suggestions_for(written_, subject, strength, request_, corpus_)) {
      result_.suggestions.push_back(std::move(one));
    }
  }

  const Request& request_;
  const Corpus& corpus_;
  Written written_;
  Refinement result_;
};

}  // namespace

bool Refinement::mends(const Subject& property) const {
  return std::ranges::any_of(parameters, [&](const Refined& refined) {
    return refined.outcome == Outcome::Mends && bears_on(refined.parameter, property);
  });
}

bool Refinement::succeeds() const {
  if (!is_survey) return std::ranges::count(parameters, Outcome::None, &Refined::outcome) == 0;
  return std::ranges::all_of(
      properties, [&](const Subject& one) { return one.standing.meets_goal || mends(one); });
}

Corpus corpus_for(const Request& request, const std::vector<TraceSource>& sources,
                  const trace::ReadOptions& options) {
  logic::Spec spec = written_for(request).spec;
  if (request.prepare) request.prepare(spec);
  if (options.sort || options.reorder) spec.clock.needed = true;
  if (!spec.clock.needed && request.suggests && request.parameters.empty() &&
      std::ranges::all_of(sources, can_be_read_twice)) {
    logic::Spec timed = spec;
    timed.clock.needed = true;
    trace::ReadOptions trial = options;
    std::vector<trace::Notice> notices;
    trial.notify = [&](const trace::Notice& notice) { notices.push_back(notice); };
    try {
      // With --skip-bad-rows, a bad time would drop a row that `check` keeps.
      trial.skips_bad_rows = false;
      Corpus corpus(timed, sources, trial, request.cancel);
      if (options.notify) std::ranges::for_each(notices, options.notify);
      return corpus;
    } catch (const trace::Error&) {
      // No property uses the clock, so it cannot be at fault. Any other fault will come again.
      return {spec, sources, options, request.cancel};
    }
  }
  return {spec, sources, options, request.cancel};
}

Refinement refine(const Request& request, const Corpus& corpus) {
  return Refiner(request, corpus).run();
}

std::optional<std::string> fault_of_edit(const Request& request, const Corpus& corpus,
                                         const Refined& refined, const std::string& text) {
  check::Result edited = check::check_spec({request.source.name, text}, request.options);
  if (!edited.spec) {
    const auto error =
        std::ranges::find(edited.diagnostics, Diagnostic::Severity::Error, &Diagnostic::severity);
    return "the specification would have an error: " + trace::printable(error->message);
  }
  const std::vector<Standing> after = standings_for(std::move(*edited.spec), request, corpus);
  std::vector<Standing> before;
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after[i].meets_goal) continue;
    if (std::ranges::count(refined.parameter.properties, i) == 0) {
      if (before.empty()) before = standings_for(written_for(request).spec, request, corpus);
      if (!before[i].meets_goal) continue;
    }
    return excerpt(after[i].property) + " would be violated";
  }
  return std::nullopt;
}

}  // namespace vigil::refine
