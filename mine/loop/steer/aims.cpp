#include "vigil/mine_loop/steer/aims.h"

#include <algorithm>
#include <cmath>

namespace vigil::mine {
namespace {

double number_in_literal(const Literal& literal) {
  if (literal.kind == Literal::Kind::Number) return literal.number();
  return literal.text == "true" ? 1 : 0;
}

/// Choices have no order, so a test of them becomes the exclusion of each that fails it.
void add_input_probes(const Input& input, std::size_t index, const Condition& condition,
                      std::vector<Probe>& probes) {
  const Probe wanted{index, condition.test, number_in_literal(condition.value)};
  if (input.choices.empty()) {
    const std::uint64_t nearest = input.nearest(wanted.value);
    const double gap = wanted.value - input.number(nearest);
    const double shift = gap == 0 ? 0 : std::copysign(0.5, gap);
    probes.push_back({index, condition.test, static_cast<double>(nearest) + shift});
  }
  for (std::size_t choice = 0; choice < input.choices.size(); ++choice) {
    const Reading& reading = input.choices[choice];
    bool passes = false;
    if (const auto* text = std::get_if<std::string>(&reading)) {
      passes = (*text == condition.value.text) == (condition.test != Test::IsNot);
    } else if (const auto* truth = std::get_if<bool>(&reading)) {
      passes = wanted.passes(*truth ? 1 : 0);
    } else {
      passes = wanted.passes(std::get<double>(reading));
    }
    if (!passes) probes.push_back({index, Test::IsNot, static_cast<double>(choice)});
  }
}

std::optional<Probes> probes_for(const Conditions& conditions, const History& history) {
  Probes probes;
  for (const Condition& condition : conditions) {
    const auto input = std::ranges::find(history.inputs, condition.field, &Input::name);
    if (input != history.inputs.end()) {
      const auto index = static_cast<std::size_t>(input - history.inputs.begin());
      add_input_probes(*input, index, condition, probes.inputs);
      continue;
    }
    const std::optional<std::size_t> output = history.find_output(condition.field);
    if (!output) return std::nullopt;
    double value = number_in_literal(condition.value);
    if (condition.value.kind == Literal::Kind::Text) {
      const auto& codes = history.outputs[*output].codes;
      const auto code = codes.find(condition.value.text);
      value = code == codes.end() ? -1 : code->second;
    }
    probes.outputs.push_back({*output, condition.test, value});
  }
  return probes;
}

std::optional<Test> opposite_of_threshold(Test test) {
  if (test == Test::AtLeast) return Test::Below;
  if (test == Test::Above) return Test::AtMost;
  if (test == Test::AtMost) return Test::Above;
  if (test == Test::Below) return Test::AtLeast;
  return std::nullopt;
}

}  // namespace

std::optional<Aim> aim_at(const Rule& rule, const History& history) {
  const std::optional<Probes> when = probes_for(rule.when, history);
  const std::optional<Probes> then = probes_for(rule.then, history);
  const std::optional<Probes> with = probes_for(rule.with, history);
  if (!when || !then || !with) return std::nullopt;
  Aim aim;
  aim.has_stretch = true;
  aim.opens = when;
  switch (rule.form) {
    case Form::SameRow:
    case Form::NextRow:
      aim = {};
      aim.strike = *when;
      aim.sequel.inputs = with->inputs;
      break;
    case Form::Response:
      aim.closes = then;
      aim.strike = *with;
      aim.is_to_stall = true;
      break;
    case Form::Precedence:
      aim.starts_open = true;
      aim.restarts = true;
      aim.opens = rule.bound ? then : std::nullopt;
      aim.closes = rule.bound ? std::nullopt : then;
      aim.is_to_stall = rule.bound.has_value();
      aim.strike = *when;
      break;
    case Form::AbsenceAfter:
      if (!rule.with.empty()) aim.closes = with;
      aim.strike = *then;
      break;
    case Form::AbsenceBefore:
      aim.starts_open = true;
      aim.opens.reset();
      aim.closes = when;
      aim.strike = *then;
      break;
    case Form::Alternation: aim.closes = then; [[fallthrough]];
    case Form::AtMostOnce: aim.strike = *when; break;
    case Form::MinDuration:
    case Form::MaxDuration:
      aim.lasts_while_opens = true;
      aim.is_to_stall = rule.form == Form::MaxDuration;
      aim.is_to_close = !aim.is_to_stall;
      break;
    case Form::Recurrence:
      aim.is_to_stall = true;
      aim.starts_open = true;
      aim.restarts = true;
      break;
  }
  return aim;
}

bool Probe::passes(double actual) const {
  switch (test) {
    case Test::Is:
    case Test::Becomes: return actual == value;
    case Test::IsNot: return actual < value || actual > value;
    case Test::AtLeast: return actual >= value;
    case Test::Above: return actual > value;
    case Test::AtMost: return actual <= value;
    case Test::Below: return actual < value;
  }
  return false;
}

bool Probes::pass(const Sight& sight) const {
  return std::ranges::all_of(
      outputs, [&](const Probe& probe) { return probe.passes(value_in(sight, probe.index)); });
}

bool Probes::pass(const Action& action) const {
  return std::ranges::all_of(inputs, [&](const Probe& probe) {
    return probe.passes(static_cast<double>(action[probe.index]));
  });
}

bool Probes::pass(const PastRun& run, std::size_t step) const {
  if (!pass(run.sights[step]) || !pass(run.actions[step])) return false;
  return step == 0 || std::ranges::none_of(outputs, [&](const Probe& probe) {
           return probe.test == Test::Becomes &&
                  probe.passes(value_in(run.sights[step - 1], probe.index));
         });
}

std::size_t Aim::age_after(std::size_t age, const PastRun& run, std::size_t step) const {
  const auto holds = [&](const std::optional<Probes>& probes) {
    return probes && probes->pass(run, step);
  };
  if (holds(closes)) return 0;
  if (holds(opens)) return restarts ? 1 : age + 1;
  return age == 0 || lasts_while_opens ? 0 : age + 1;
}

std::vector<Aim> aims_at(const Targets& targets, const History& history) {
  std::vector<Aim> aims;
  const auto add = [&](const Aim& aim) {
    if (std::ranges::find(aims, aim) == aims.end()) aims.push_back(aim);
  };
  for (const std::vector<Rule>* rules : {&targets.candidates, &targets.doubtful}) {
    for (const Rule& rule : *rules) {
      std::optional<Aim> aim = aim_at(rule, history);
      if (!aim) continue;
      aim->is_doubt = rules == &targets.doubtful;
      add(*aim);
      if (rule.least) {
        Aim hasty = *aim;
        hasty.is_to_stall = false;
        hasty.is_to_close = rule.form == Form::Response;
        add(hasty);
      }
      for (std::size_t i = 0; i < aim->strike.outputs.size() && !aim->has_stretch; ++i) {
        const std::optional<Test> opposite = opposite_of_threshold(aim->strike.outputs[i].test);
        if (!opposite) continue;
        Aim across = *aim;
        across.strike.outputs[i].test = *opposite;
        add(across);
      }
    }
  }
  return aims;
}

}  // namespace vigil::mine
