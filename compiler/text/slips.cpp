#include "vigil/text/slips.h"

#include <set>
#include <utility>

#include "vigil/automata/walk.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/trace/printable.h"

namespace vigil::text {
namespace {

using namespace automata;
using Part = automata::Fault::Part;

class Slips {
 public:
  Slips(const Network& network, const Places& places, std::vector<Diagnostic>& diagnostics)
      : network_(network), places_(places), diagnostics_(diagnostics) {}

  void read(const Stage& stage, std::size_t position) {
    if (const auto* automaton = std::get_if<Automaton>(&stage)) read(*automaton, flag(true));
    if (const auto* replay = std::get_if<Replay>(&stage)) {
      for (const Automaton& automaton : replay->automata) read(automaton, replay->ready);
    }
    const auto* drive = std::get_if<Drive>(&stage);
    const auto* term = drive != nullptr ? std::get_if<Term>(&drive->source) : nullptr;
    if (term != nullptr) look_for_bare_reads({*term}, Part::AnyStage, position);
  }

 private:
  void read(const Automaton& automaton, const Term& ready) {
    std::set<LocationId> entered{LocationId{0}};
    for (const Edge& edge : automaton.edges) {
      if (edge.to != edge.from) entered.insert(edge.to);
    }
    for (Edge edge : automaton.edges) {
      if (entered.insert(edge.from).second) {
        warn(Part::Edge, edges_,
             "no edge leads to " + trace::excerpt(automaton.locations[index(edge.from)]) +
                 ", so this one is never taken",
             "is its name misspelt?");
      }
      std::vector<Term> terms{ready, edge.guard};
      // A location may stand for the queue's having an entry.
      if (edge.from == LocationId{0}) {
        for_each_term(edge.actions, [&](const Term& term) { terms.push_back(term); });
        look_for_bare_reads(terms, Part::Edge, edges_);
      }
      ++edges_;
    }
    for (const Output& output : automaton.outputs) {
      if (!has_part(output.value, Term::Op::At)) {
        look_for_bare_reads({ready, output.value}, Part::Output, outputs_);
      }
      ++outputs_;
    }
  }

  void look_for_bare_reads(const std::vector<Term>& terms, Part part, std::size_t position) {
    std::set<std::int64_t> read;
    std::set<std::int64_t> tested;
    for (const Term& term : terms) {
      for_each_part(term, [&](const Term& inner) {
        if (inner.op == Term::Op::Cell) read.insert(inner.value);
        if (inner.op == Term::Op::Size) tested.insert(inner.value);
      });
    }
    for (const std::int64_t queue : read) {
      if (tested.contains(queue)) continue;
      const std::string name = "@" + trace::printable(network_.queues[queue].name);
      warn(part, position,
           "this reads " + name + ", which may be empty; the verdict then depends on the passes",
           "test size(" + name + ") > 0 here");
    }
  }

  void warn(Part part, std::size_t position, std::string message, std::string help) {
    diagnostics_.push_back(
        warning_at(places_.at(part).at(position), std::move(message), std::move(help)));
  }

  const Network& network_;
  const Places& places_;
  std::vector<Diagnostic>& diagnostics_;
  std::size_t edges_ = 0;
  std::size_t outputs_ = 0;
};

}  // namespace

void warn_of_slips(const Network& network, const Places& places,
                   std::vector<Diagnostic>& diagnostics) {
  Slips slips(network, places, diagnostics);
  for (std::size_t i = 0; i < network.stages.size(); ++i) slips.read(network.stages[i], i);
}

}  // namespace vigil::text
