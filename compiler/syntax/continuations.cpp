#include "vigil/syntax/continuations.h"

#include <VigilParser.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace vigil::syntax {
namespace {

using Parser = vigil_grammar::VigilParser;
using antlr4::atn::ATNState;
using antlr4::atn::Transition;

/// A state of the automaton, and the stack of rules that wait for it.
using Place = std::pair<const ATNState*, std::size_t>;

/// A transition that takes a token.
struct Step {
  const Transition* transition;
  std::size_t rule;
  std::size_t stack;
};

class Walker {
 public:
  explicit Walker(const antlr4::Parser& parser) : parser_(parser), atn_(parser.getATN()) {}

  std::vector<Step> start(std::size_t rule) {
    return steps_from({{atn_.ruleToStartState[rule], 0}});
  }

  /// Nothing if no step takes the token.
  std::optional<std::vector<Step>> advance(const std::vector<Step>& steps, std::size_t type) {
    std::vector<Place> places;
    for (const Step& step : steps) {
      if (step.transition->matches(type, 1, atn_.maxTokenType)) {
        places.emplace_back(step.transition->target, step.stack);
      }
    }
    if (places.empty()) return std::nullopt;
    return steps_from(std::move(places));
  }

  void describe(const std::vector<Step>& steps, Impasse& impasse) {
    const auto any_in = [&](std::size_t rule) {
      return std::ranges::any_of(steps, [&](const Step& step) { return step.rule == rule; });
    };
    impasse.operand = any_in(Parser::RuleOperand);
    impasse.infix = any_in(Parser::RuleProduct);
    impasse.name = any_in(Parser::RuleName);
    impasse.amount = any_in(Parser::RuleAmount);
    for (const Step& step : steps) {
      if (step.rule == Parser::RuleName) continue;
      for (const std::size_t type : types_of(step)) {
        impasse.number = impasse.number || type == Parser::NUMBER;
        impasse.string = impasse.string || type == Parser::STRING;
        impasse.unit = impasse.unit || type == Parser::UNIT;
        impasse.type = impasse.type || type == Parser::ID;
        std::string phrase = phrase_from(step, type);
        const bool is_only_way = steps.size() == 1 && phrase == "(";
        if (phrase.empty() || (is_operator(step.rule, phrase) && !is_only_way)) continue;
        if (std::ranges::count(impasse.phrases, phrase) == 0) {
          impasse.phrases.push_back(std::move(phrase));
        }
      }
    }
  }

 private:
  static bool is_operator(std::size_t rule, std::string_view phrase) {
    const bool in_formula = rule >= Parser::RuleFormula && rule <= Parser::RuleArguments;
    return in_formula && rule != Parser::RuleUnit && phrase != ")" && phrase != "]" &&
           phrase != ",";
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
    const std::string quoted(parser_.getVocabulary().getLiteralName(type));
    return quoted.empty() ? quoted : quoted.substr(1, quoted.size() - 2);
  }

  std::string phrase_from(const Step& step, std::size_t type) {
    const auto is_word = [](const std::string& text) {
      return !text.empty() && text[0] >= 'a' && text[0] <= 'z';
    };
    std::string phrase = spelling(type);
    if (!is_word(phrase)) return phrase;
    for (auto next = advance({step}, type); next->size() == 1; next = advance(*next, type)) {
      const std::vector<std::size_t> types = types_of(next->front());
      if (types.size() != 1 || !is_word(spelling(types[0]))) break;
      type = types[0];
      phrase += " " + spelling(type);
    }
    return phrase;
  }

  std::size_t push(const Place& waiting) {
    const auto [known, is_new] = stack_numbers_.try_emplace(waiting, stacks_.size());
    if (is_new) stacks_.push_back(waiting);
    return known->second;
  }

  /// In the order of the grammar.
  std::vector<Step> steps_from(std::vector<Place> pending) {
    std::ranges::reverse(pending);
    std::vector<Step> steps;
    std::set<Place> seen;
    while (!pending.empty()) {
      const auto [state, stack] = pending.back();
      pending.pop_back();
      if (!seen.emplace(state, stack).second) continue;
      if (state == atn_.ruleToStopState[state->ruleIndex]) {
        if (stack != 0) pending.push_back(stacks_[stack]);
        continue;
      }
      for (std::size_t i = state->transitions.size(); i-- > 0;) {
        const Transition& transition = *state->transitions[i];
        if (const auto* call = dynamic_cast<const antlr4::atn::RuleTransition*>(&transition)) {
          pending.emplace_back(call->target, push({call->followState, stack}));
        } else if (transition.isEpsilon()) {
          pending.emplace_back(transition.target, stack);
        } else {
          steps.push_back({&transition, state->ruleIndex, stack});
        }
      }
    }
    return steps;
  }

  const antlr4::Parser& parser_;
  const antlr4::atn::ATN& atn_;
  /// Each stack is its top and the number of the rest. Stack 0 is empty.
  std::vector<Place> stacks_{{nullptr, 0}};
  std::map<Place, std::size_t> stack_numbers_;
};

}  // namespace

std::optional<Impasse> find_impasse(const antlr4::Parser& parser, std::size_t rule,
                                    std::span<const Token> tokens) {
  Walker walker(parser);
  Impasse impasse;
  std::vector<Step> steps = walker.start(rule);
  for (; impasse.token < tokens.size(); ++impasse.token) {
    const Token& token = tokens[impasse.token];
    std::optional<std::vector<Step>> next = walker.advance(steps, token.type);
    if (!next) {
      walker.describe(steps, impasse);
      return impasse;
    }
    if (token.text == ";" || token.text == ".") impasse.declaration = impasse.token + 1;
    steps = std::move(*next);
  }
  return std::nullopt;
}

}  // namespace vigil::syntax
