#include "vigil/solver/proof/letters.h"

#include <algorithm>

#include "vigil/logic/traits.h"
#include "vigil/solver/values/symbolic_trace.h"

namespace vigil::solver::proof {
namespace {

using logic::NodeId;
using logic::Op;

constexpr std::size_t kMostLetters = 128;
constexpr std::uint32_t kEffortPerLetter = 500'000;

struct Reading {
  std::set<logic::FieldId> fields;
  /// A symbolic list has only so many items, which would make a long one seem impossible.
  bool looks_into_list = false;
};

Reading reading_of(const logic::Graph& graph, NodeId condition) {
  Reading reading;
  std::set<NodeId> seen;
  for (std::vector<NodeId> pending{condition}; !pending.empty();) {
    const logic::Node& node = graph[pending.back()];
    const bool is_new = seen.insert(pending.back()).second;
    pending.pop_back();
    if (!is_new) continue;
    if (node.op == Op::Field) reading.fields.insert(std::get<logic::FieldId>(node.detail));
    const bool of_text_or_list = node.op == Op::Len || node.op == Op::Contains;
    reading.looks_into_list =
        reading.looks_into_list || node.op == Op::Index || node.op == Op::Dist ||
        node.op == Op::Norm || (node.kind == logic::Kind::List && node.op != Op::List) ||
        (node.op == Op::In && graph[node.operands[1]].op != Op::List) ||
        (of_text_or_list && graph[node.operands[0]].kind != logic::Kind::Text);
    pending.insert(pending.end(), node.operands.begin(), node.operands.end());
  }
  return reading;
}

/// Those that share fields, directly or not.
std::vector<std::vector<NodeId>> clustered(const std::map<NodeId, Reading>& readings) {
  std::vector<std::pair<std::vector<NodeId>, std::set<logic::FieldId>>> clusters;
  for (const auto& [condition, reading] : readings) {
    std::pair joined{std::vector{condition}, reading.fields};
    std::erase_if(clusters, [&](const auto& other) {
      const auto is_read = [&](logic::FieldId field) { return other.second.contains(field); };
      if (std::ranges::none_of(joined.second, is_read)) return false;
      joined.first.insert(joined.first.end(), other.first.begin(), other.first.end());
      joined.second.insert(other.second.begin(), other.second.end());
      return true;
    });
    clusters.push_back(std::move(joined));
  }
  std::vector<std::vector<NodeId>> result;
  for (auto& [conditions, fields] : clusters) {
    std::ranges::sort(conditions);
    result.push_back(std::move(conditions));
  }
  return result;
}

}  // namespace

std::optional<Possibilities> Letters::enumerate(const std::vector<NodeId>& conditions,
                                                const std::vector<Term>& truths, Term given) {
  if (!session_) session_.emplace(terms_);
  session_->push();
  session_->require(given);
  // Each gets a variable, so that the truths are Z3's own, whatever it makes of the numbers.
  std::vector<Term> names;
  for (const Term truth : truths) {
    session_->require(equal(names.emplace_back(terms_.variable(Sort::Bool)), truth));
  }
  Possibilities found{conditions, {}};
  Outcome outcome = Outcome::Sat;
  while (found.truths.size() <= kMostLetters &&
         (outcome = session_->check({}, kEffortPerLetter)) == Outcome::Sat) {
    const Model model = session_->model();
    std::vector<bool>& letter = found.truths.emplace_back();
    std::vector<Term> differences;
    for (const Term name : names) {
      letter.push_back(model.holds(name));
      differences.push_back(letter.back() ? !name : name);
    }
    session_->require(terms_.any(differences));
  }
  session_->pop();
  return outcome == Outcome::Unsat ? std::optional(std::move(found)) : std::nullopt;
}

const Letters::Cluster& Letters::cluster_of(const std::vector<NodeId>& conditions, bool complete) {
  if (const auto known = clusters_.find({conditions, complete}); known != clusters_.end()) {
    return known->second;
  }
  SymbolicTrace trace(terms_, spec_, 1);
  const std::vector<logic::Traits> traits = logic::traits_of(spec_);
  std::vector<Term> truths;
  Term given = terms_.boolean(true);
  bool is_plain = true;
  for (const NodeId condition : conditions) {
    truths.push_back(trace.alone(spec_.graph, condition).is_true());
    is_plain = is_plain && !traits[index(condition)].has_state;
    for (const logic::FieldId field : reading_of(spec_.graph, condition).fields) {
      if (complete) given = given && trace.complete(field);
    }
  }
  Cluster cluster{enumerate(conditions, truths, given), trace.assumptions()};
  cluster.is_exact = is_plain && trace.unknowns().empty() && cluster.assumptions.empty();
  return clusters_[{conditions, complete}] = std::move(cluster);
}

Alphabet Letters::alphabet_of(const std::set<NodeId>& conditions, bool complete) {
  Alphabet alphabet;
  std::map<NodeId, Reading> readings;
  for (const NodeId condition : conditions) {
    Reading reading = reading_of(spec_.graph, condition);
    alphabet.is_exact = alphabet.is_exact && !reading.looks_into_list;
    if (!reading.looks_into_list) readings[condition] = std::move(reading);
  }
  const auto add = [&](const std::vector<NodeId>& some) {
    const Cluster& cluster = cluster_of(some, complete);
    alphabet.is_exact = alphabet.is_exact && cluster.found && cluster.is_exact;
    if (!cluster.found) return false;
    alphabet.letters.push_back(&*cluster.found);
    if (cluster.assumptions.empty()) alphabet.unassuming.push_back(&*cluster.found);
    alphabet.assumptions.insert(cluster.assumptions.begin(), cluster.assumptions.end());
    return true;
  };
  for (const std::vector<NodeId>& cluster : clustered(readings)) {
    if (add(cluster)) continue;
    for (auto a = cluster.begin(); a != cluster.end(); ++a) {
      for (auto b = a + 1; b != cluster.end(); ++b) {
        if (clustered({{*a, readings[*a]}, {*b, readings[*b]}}).size() == 1) add({*a, *b});
      }
    }
  }
  return alphabet;
}

}  // namespace vigil::solver::proof
