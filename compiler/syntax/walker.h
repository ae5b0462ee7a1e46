// Follows every path through the grammar's automaton at once.
#pragma once

#include <VigilParser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "vigil/syntax/keywords.h"

namespace vigil::syntax {

class Walker {
 public:
  /// A state of the automaton, and the stack of rules that wait for it.
  using Place = std::pair<const antlr4::atn::ATNState*, std::size_t>;

  /// A transition that takes a token.
  struct Step {
    const antlr4::atn::Transition* transition;
    std::size_t rule;
    std::size_t stack;
  };

  struct Ways {
    std::vector<Step> steps;  ///< In the order of the grammar.
    bool can_end = false;
  };

  explicit Walker(const antlr4::Parser& parser) : parser_(parser), atn_(parser.getATN()) {}

  [[nodiscard]] Place start(std::size_t rule) const { return {atn_.ruleToStartState[rule], 0}; }
  static Place after(const Step& step) { return {step.transition->target, step.stack}; }
  /// Where the walk goes on once the step's rule is complete.
  [[nodiscard]] Place after_rule(const Step& step) const { return stacks_[step.stack]; }

  /// Nothing if no step takes the token.
  std::optional<std::vector<Step>> advance(const std::vector<Step>& steps, std::size_t type) {
    std::vector<Place> places;
    for (const Step& step : steps) {
      if (step.transition->matches(type, 1, atn_.maxTokenType)) places.push_back(after(step));
    }
    if (places.empty()) return std::nullopt;
    return ways_from(std::move(places)).steps;
  }

  [[nodiscard]] std::vector<std::size_t> types_of(const Step& step) const {
    std::vector<std::size_t> types;
    for (std::size_t type = 1; type <= atn_.maxTokenType; ++type) {
      if (step.transition->matches(type, 1, atn_.maxTokenType)) types.push_back(type);
    }
    return types;
  }

  /// Empty for a token that has no one spelling.
  [[nodiscard]] std::string spelling(std::size_t type) const {
    for (const auto& [word, settled] : kSettledKeywords) {
      if (settled == type) return std::string(word);
    }
    const std::string quoted(parser_.getVocabulary().getLiteralName(type));
    return quoted.empty() ? quoted : quoted.substr(1, quoted.size() - 2);
  }

  Ways ways_from(std::vector<Place> pending) {
    std::ranges::reverse(pending);
    Ways ways;
    std::set<Place> seen;
    while (!pending.empty()) {
      const auto [state, stack] = pending.back();
      pending.pop_back();
      if (!seen.emplace(state, stack).second) continue;
      if (state == atn_.ruleToStopState[state->ruleIndex]) {
        if (stack != 0) pending.push_back(stacks_[stack]);
        ways.can_end = ways.can_end || stack == 0;
        continue;
      }
      for (std::size_t i = state->transitions.size(); i-- > 0;) {
        const antlr4::atn::Transition& transition = *state->transitions[i];
        if (const auto* call = dynamic_cast<const antlr4::atn::RuleTransition*>(&transition)) {
          pending.emplace_back(call->target, push({call->followState, stack}));
        } else if (transition.isEpsilon()) {
          pending.emplace_back(transition.target, stack);
        } else {
          ways.steps.push_back({&transition, state->ruleIndex, stack});
        }
      }
    }
    return ways;
  }

 private:
  std::size_t push(const Place& waiting) {
    const auto [known, is_new] = stack_numbers_.try_emplace(waiting, stacks_.size());
    if (is_new) stacks_.push_back(waiting);
    return known->second;
  }

  const antlr4::Parser& parser_;
  const antlr4::atn::ATN& atn_;
  /// Each stack is its top and the number of the rest. Stack 0 is empty.
  std::vector<Place> stacks_{{nullptr, 0}};
  std::map<Place, std::size_t> stack_numbers_;
};

}  // namespace vigil::syntax
