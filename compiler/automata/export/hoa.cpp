#include "vigil/automata/export/hoa.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "vigil/automata/export/acceptor.h"
#include "vigil/automata/export/symbolic_run.h"
#include "vigil/logic/print.h"
#include "vigil/trace/printable.h"

namespace vigil::automata {
namespace {

constexpr std::array kOpenEnds{"holds", "pending", "violated"};

/// By variable, the number of its atomic proposition.
using Propositions = std::map<std::size_t, std::size_t>;

std::string in_quotes(const std::string& text) {
  std::string result = "\"";
  for (const char c : trace::printable(text)) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

Propositions propositions_of(const Acceptor& acceptor) {
  Propositions used;
  for (const Acceptor::State& state : acceptor.states) {
    for (const auto& [to, rows] : state.moves) {
      for (const std::size_t variable : rows.support()) used[variable] = 0;
    }
  }
  std::size_t next = 0;
  for (auto& [variable, number] : used) number = next++;
  return used;
}

std::string hoa_label(const Guard& rows, const Propositions& propositions) {
  std::set<std::string> products;
  for (Cube& cube : cover_between(rows, rows)) {
    std::ranges::sort(cube, {}, &Literal::variable);
    std::string product;
    for (const auto [variable, truth] : cube) {
      product += fmt::format("{}{}{}", product.empty() ? "" : "&", truth ? "" : "!",
                             propositions.at(variable));
    }
    products.insert(product.empty() ? "t" : product);
  }
  return fmt::to_string(fmt::join(products, " | "));
}

std::string header_of(const logic::Spec& spec, const logic::Property& property,
                      const Acceptor& acceptor, const Propositions& propositions) {
  std::string names;
  std::map<std::string, int> uses;  // The format wants them distinct.
  for (const auto& [variable, number] : propositions) {
    const std::string name = to_string(spec, acceptor.predicates.at(variable));
    const int use = ++uses[name];
    names += " " + in_quotes(use == 1 ? name : fmt::format("{} #{}", name, use));
  }
  return fmt::format(
      "HOA: v1\nname: {}\ntool: \"vigil\"\nStates: {}\nStart: 0\nAP: {}{}\n"
      "acc-name: Buchi\nAcceptance: 1 Inf(0)\n"
      "properties: trans-labels explicit-labels state-acc deterministic complete\n",
      in_quotes(property.name), acceptor.states.size(), propositions.size(), names);
}

/// States are numbered as a walk by label meets them, so equal automata have equal text.
std::string body_of(const Acceptor& acceptor, const Propositions& propositions) {
  std::string text;
  std::vector<std::size_t> order{0};
  std::map<std::size_t, std::size_t> numbers{{0, 0}};
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Acceptor::State& state = acceptor.states[order[i]];
    text += fmt::format("State: {} \"{}\"{}\n", i, kOpenEnds.at(index(state.open)),
                        state.accepts ? " {0}" : "");
    std::map<std::string, std::size_t> moves;
    for (const auto& [to, rows] : state.moves) moves[hoa_label(rows, propositions)] = to;
    for (const auto& [label, to] : moves) {
      if (numbers.emplace(to, order.size()).second) order.push_back(to);
      text += fmt::format("[{}] {}\n", label, numbers[to]);
    }
  }
  return text;
}

}  // namespace

Hoa to_hoa(const Module& module, std::size_t budget) {
  Hoa hoa;
  for (const Network& network : module.networks) {
    const logic::Property& property = module.spec.properties[network.property];
    const auto refuse = [&](const char* why) {
      hoa.refusals.push_back(
          fmt::format("{} cannot be written as HOA: {}", trace::excerpt(property.name), why));
    };
    try {
      Guards guards;
      const Acceptor acceptor = acceptor_of(module, network, guards, budget);
      const Propositions propositions = propositions_of(acceptor);
      hoa.text += header_of(module.spec, property, acceptor, propositions) + "--BODY--\n" +
                  body_of(acceptor, propositions) + "--END--\n";
    } catch (const NotFinite& reason) {
      refuse(reason.what());
    } catch (const OverBudget&) {
      refuse("its guards are too large");
    }
  }
  return hoa;
}

}  // namespace vigil::automata
