#include "vigil/syntax/sentence_automaton.h"

#include <map>
#include <set>

#include "vigil/syntax/walker.h"

namespace vigil::syntax {
namespace {

using Parser = vigil_grammar::VigilParser;

std::vector<Symbol> symbols_of(const Walker& walker, const Walker::Step& step) {
  if (step.rule == Parser::RuleCondition) return {{Symbol::Kind::Condition}};
  if (step.rule == Parser::RuleName) return {{Symbol::Kind::Constant}};
  std::vector<Symbol> symbols;
  for (const std::size_t type : walker.types_of(step)) {
    if (type == Parser::NUMBER) symbols.push_back({Symbol::Kind::Number});
    if (type == Parser::UNIT) symbols.push_back({Symbol::Kind::Unit});
    const std::string text = type == Parser::ITS ? "it's" : walker.spelling(type);
    if (!text.empty()) symbols.push_back({Symbol::Kind::Keyword, text});
  }
  return symbols;
}

}  // namespace

SentenceAutomaton sentence_automaton(const antlr4::Parser& parser) {
  Walker walker(parser);
  std::vector<Walker::Place> places{walker.start(Parser::RuleSentence)};
  std::map<Walker::Place, std::size_t> numbers{{places[0], 0}};
  std::set<std::string> keywords;
  SentenceAutomaton automaton;
  while (automaton.states.size() < places.size()) {
    const Walker::Ways ways = walker.ways_from({places[automaton.states.size()]});
    SentenceAutomaton::State& state = automaton.states.emplace_back();
    state.accepts = ways.can_end;
    for (const Walker::Step& step : ways.steps) {
      const Walker::Place target =
          step.rule == Parser::RuleCondition ? walker.after_rule(step) : Walker::after(step);
      const auto [known, is_new] = numbers.try_emplace(target, places.size());
      if (is_new) places.push_back(target);
      for (const Symbol& symbol : symbols_of(walker, step)) {
        if (symbol.kind == Symbol::Kind::Keyword) keywords.insert(symbol.text);
        state.edges.push_back({symbol, known->second});
      }
    }
  }
  automaton.keywords.assign(keywords.begin(), keywords.end());
  return automaton;
}

}  // namespace vigil::syntax
