#include "vigil/syntax/predictions.h"

#include <mutex>

namespace vigil::syntax {
namespace {

std::shared_ptr<Predictions> present_predictions(const antlr4::atn::ATN& grammar,
                                                 std::size_t tokens) {
  // So many, of random text, teach it about a megabyte.
  constexpr std::size_t kMostTokens = 50'000;
  // These stand in for ANTLR's own statics. They are never destroyed, since a thread may be parsing
  // as the process ends.
  static std::mutex mutex;
  static auto& present = *new std::shared_ptr<Predictions>;
  static std::size_t tokens_read = 0;

  const std::lock_guard lock(mutex);
  if (!present || tokens_read > kMostTokens) {
    auto fresh = std::make_shared<Predictions>();
    fresh->automata.reserve(grammar.getNumberOfDecisions());
    for (std::size_t i = 0; i < grammar.getNumberOfDecisions(); ++i) {
      fresh->automata.emplace_back(grammar.getDecisionState(i), i);
    }
    present = std::move(fresh);
    tokens_read = 0;
  }
  tokens_read += tokens;
  return present;
}

}  // namespace

std::shared_ptr<Predictions> lend_predictions(antlr4::Parser& parser, std::size_t tokens) {
  std::shared_ptr<Predictions> predictions = present_predictions(parser.getATN(), tokens);
  // The parser owns its interpreter.
  parser.setInterpreter(new antlr4::atn::ParserATNSimulator(
      &parser, parser.getATN(), predictions->automata, predictions->contexts));
  return predictions;
}

}  // namespace vigil::syntax
