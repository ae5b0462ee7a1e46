// What the parser has learnt of which alternative to take, which makes later parses quick.
//
// ANTLR would keep that for the life of the process, and add to it for each new shape of text. So a
// process that goes on parsing starts afresh now and then, and its memory stays bounded.
#pragma once

#include <antlr4-runtime.h>

#include <cstddef>
#include <memory>
#include <vector>

namespace vigil::syntax {

struct Predictions {
  std::vector<antlr4::dfa::DFA> automata;  ///< By decision.
  antlr4::atn::PredictionContextCache contexts;
};

/// Has the parser, which is to read so many tokens, use the present ones. The result must outlive
/// its parsing. Any thread may call it.
std::shared_ptr<Predictions> lend_predictions(antlr4::Parser& parser, std::size_t tokens);

}  // namespace vigil::syntax
