// A network while it is being read: the names that it has declared, and where its parts stand.
#pragma once

#include <map>
#include <vector>

#include "vigil/automata/verify.h"
#include "vigil/text/cursor.h"
#include "vigil/text/resolver.h"

namespace vigil::text {

/// For each kind of part, in order.
using Places = std::map<automata::Fault::Part, std::vector<Span>>;

struct Scope {
  Cursor& cursor;
  Resolver& resolver;
  const logic::Spec& spec;
  automata::Network network = {};
  Places places = {};

  Names wires{"wire", "%"};
  Names registers{"register", "$"};
  Names queues{"queue", "@"};
  std::vector<Names> columns = {};  ///< By queue.
  /// The wires of the conditions that stand in terms, by text.
  std::map<std::string, automata::WireId> conditions = {};

  automata::Automaton* automaton = nullptr;  ///< The one that is being read.
  Names locations{"location"};
  bool lists_locations = false;  ///< Or else to name a location declares it.

  automata::LocationId location() {
    const Token& name = cursor.name("a location");
    if (!lists_locations && !locations.has(name)) {
      locations.declare(name);
      automaton->locations.push_back(name.text);
    }
    return static_cast<automata::LocationId>(locations.find(name));
  }

  /// The wire that is named next, which this declares if need be.
  automata::WireId driven_wire() {
    const Token& name = cursor.expect(Token::Kind::Wire, "a %wire");
    if (!wires.has(name)) {
      wires.declare(name);
      network.wires.push_back({name.text});
    }
    return static_cast<automata::WireId>(wires.find(name));
  }

  automata::QueueId queue() {
    return static_cast<automata::QueueId>(
        queues.find(cursor.expect(Token::Kind::Queue, "a @queue")));
  }

  void add(automata::Stage stage, Span span) {
    network.stages.push_back(std::move(stage));
    places[automata::Fault::Part::AnyStage].push_back(span);
  }
};

}  // namespace vigil::text
