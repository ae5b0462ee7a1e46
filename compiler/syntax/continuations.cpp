#include "vigil/syntax/continuations.h"

#include <VigilParser.h>

#include <algorithm>
#include <utility>

#include "vigil/syntax/walker.h"

namespace vigil::syntax {
namespace {

using Parser = vigil_grammar::VigilParser;
using Step = Walker::Step;

bool is_operator(std::size_t rule, std::string_view phrase) {
  const bool in_formula = rule >= Parser::RuleFormula && rule <= Parser::RuleArguments;
  return in_formula && rule != Parser::RuleUnit && phrase != ")" && phrase != "]" && phrase != ",";
}

std::string phrase_from(Walker& walker, const Step& step, std::size_t type) {
  const auto is_word = [](const std::string& text) {
    return !text.empty() && text[0] >= 'a' && text[0] <= 'z';
  };
  std::string phrase = walker.spelling(type);
  if (!is_word(phrase)) return phrase;
  for (auto next = walker.advance({step}, type); next->size() == 1;
       next = walker.advance(*next, type)) {
    const std::vector<std::size_t> types = walker.types_of(next->front());
    if (types.size() != 1 || !is_word(walker.spelling(types[0]))) break;
    type = types[0];
    phrase += " " + walker.spelling(type);
  }
  return phrase;
}

void describe(Walker& walker, const std::vector<Step>& steps, Impasse& impasse) {
  const auto any_in = [&](std::size_t rule) {
    return std::ranges::any_of(steps, [&](const Step& step) { return step.rule == rule; });
  };
  impasse.operand = any_in(Parser::RuleOperand);
  impasse.infix = any_in(Parser::RuleProduct);
  impasse.name = any_in(Parser::RuleName);
  impasse.amount = any_in(Parser::RuleAmount);
  impasse.claim = any_in(Parser::RuleClaimPrefix) && any_in(Parser::RuleEventType);
  impasse.event = any_in(Parser::RuleEventType);
  for (const Step& step : steps) {
    if (step.rule == Parser::RuleName) continue;
    for (const std::size_t type : walker.types_of(step)) {
      impasse.number = impasse.number || type == Parser::NUMBER;
      impasse.string = impasse.string || type == Parser::STRING;
      impasse.unit = impasse.unit || type == Parser::UNIT;
      impasse.type = impasse.type || type == Parser::ID;
      std::string phrase = phrase_from(walker, step, type);
      const bool must_call = steps.size() == 1 && phrase == "(";
      if (phrase.empty() || (is_operator(step.rule, phrase) && !must_call)) continue;
      if (std::ranges::count(impasse.phrases, phrase) == 0) {
        impasse.phrases.push_back(std::move(phrase));
      }
    }
  }
}

}  // namespace

std::optional<Impasse> find_impasse(const antlr4::Parser& parser, std::size_t rule,
                                    std::span<const Token> tokens) {
  Walker walker(parser);
  Impasse impasse;
  std::vector<Step> steps = walker.ways_from({walker.start(rule)}).steps;
  for (; impasse.token < tokens.size(); ++impasse.token) {
    const Token& token = tokens[impasse.token];
    std::optional<std::vector<Step>> next = walker.advance(steps, token.type);
    if (!next) {
      describe(walker, steps, impasse);
      return impasse;
    }
    if (token.ends_entry()) impasse.declaration = impasse.token + 1;
    steps = std::move(*next);
  }
  return std::nullopt;
}

}  // namespace vigil::syntax
