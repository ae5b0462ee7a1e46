#include "vigil/text/read.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "vigil/automata/condition_names.h"
#include "vigil/automata/obligations.h"
#include "vigil/automata/walk.h"
#include "vigil/automata/words.h"
#include "vigil/check/stages.h"
#include "vigil/diagnostics/mistake.h"
#include "vigil/passes/catalogue.h"
#include "vigil/passes/driver.h"
#include "vigil/syntax/encoding.h"
#include "vigil/text/by_hand.h"
#include "vigil/text/preamble.h"
#include "vigil/text/slips.h"
#include "vigil/trace/names.h"
#include "vigil/trace/printable.h"

namespace vigil::text {
namespace {

namespace words = automata::words;
using Part = automata::Fault::Part;

/// Adds the formulas that the construction and the simplest passes make, since tags may name them.
logic::Spec prepared(logic::Spec spec) {
  automata::Obligations obligations = automata::obligations_of(std::move(spec));
  passes::run({passes::at_level(1)}, obligations);
  return std::move(obligations.spec);
}

/// The front end knows only of intervals, and a guard can compare times without one.
bool compares_times(automata::Module& module) {
  bool compares = false;
  const auto note = [&](const automata::Term& part) {
    compares = compares || (part.sort == automata::Sort::Flag && part.operands.size() == 2 &&
                            part.operands[0].sort == automata::Sort::Time);
  };
  for (automata::Network* network : networks_of(module)) {
    for_each_term(*network, [&](automata::Term& term) { for_each_part(term, note); });
  }
  return compares;
}

/// One reading of all that follows the preamble, against a checked specification.
class ModuleReader {
 public:
  ModuleReader(Cursor cursor, logic::Spec spec, const std::vector<check::Fragment>& fragments,
               const std::vector<std::uint32_t>& ids)
      : in_(cursor), spec_(prepared(std::move(spec))), resolver_(spec_, fragments, ids) {
    for (logic::Property& property : spec_.properties) unmet_[property.name] = &property;
    if (in_.take("detail")) {
      detail_ = in_.one_of<automata::Detail>(words::kDetails);
      in_.end_line();
    }
    if (const Token& keyword = in_.peek(); in_.take("common")) {
      Monitor common = read_network(in_, {spec_, resolver_, names_, nullptr, true});
      common.places[Part::Network] = {keyword.span};
      common_ = std::move(common);
    }
    do {
      read_monitor();
    } while (!in_.is_at(Token::Kind::End));
  }

  [[nodiscard]] const std::vector<check::Fragment>& missing() const { return resolver_.missing(); }

  automata::Module finish(std::vector<Diagnostic>& diagnostics) && {
    for (const auto& [name, property] : unmet_) {
      diagnostics.push_back(warning_at(
          property->span,
          fmt::format("'{}' has no monitor, so it is not checked", trace::printable(name))));
    }
    automata::Module module{std::move(spec_), detail_};
    module.spec.properties = std::move(properties_);
    if (common_) module.common = std::move(common_->network);
    for (Monitor& monitor : monitors_) module.networks.push_back(std::move(monitor.network));
    if (const std::optional<automata::Fault> fault = find_fault(module)) {
      Places& places = (fault->network ? monitors_[*fault->network] : *common_).places;
      const std::vector<Span>& spans = places[fault->part];
      fail(fault->position < spans.size() ? spans[fault->position] : places[Part::Network][0],
           fault->message, fault->help);
    }
    for (const automata::Network& network : module.networks) {
      if (!automata::is_by_hand(module.spec.properties[network.property])) continue;
      warn_of_slips(network, monitors_[network.property].places, diagnostics);
    }
    if (compares_times(module)) module.spec.clock.needed = true;
    return module;
  }

 private:
  void read_monitor() {
    if (!in_.take("monitor")) {
      in_.fail_expecting("'monitor'",
                         "a file has, in this order: 'option' lines, 'spec { ... }' "
                         "for declarations, 'detail', 'common', and monitors");
    }
    const Token& name = in_.name("the monitor's name");
    const std::size_t position = names_.declare(name);
    const auto described = unmet_.extract(name.text);
    logic::Property* const property = described ? described.mapped() : nullptr;
    std::string text = name.text;
    if (in_.is_at(Token::Kind::String)) {
      if (property != nullptr) {
        fail(in_.peek().span, "this monitor takes its words from the property of the same name");
      }
      text = in_.next().text;
    }
    Monitor monitor = read_network(
        in_, {spec_, resolver_, names_, common_ ? &*common_ : nullptr, false, property});
    monitor.network.property = position;
    monitor.places[Part::Network] = {name.span};
    properties_.push_back(property != nullptr
                              ? *property
                              : property_for(monitor, name, std::move(text), spec_.graph));
    monitors_.push_back(std::move(monitor));
  }

  Cursor in_;
  logic::Spec spec_;
  Resolver resolver_;
  std::map<std::string, logic::Property*> unmet_;  ///< Those that have no monitor yet.
  automata::Detail detail_ = automata::Detail::Each;
  Names names_{"monitor"};
  std::optional<Monitor> common_;
  std::vector<Monitor> monitors_;
  std::vector<logic::Property> properties_;  ///< By monitor.
};

/// Whether they differ only in what stays a parameter of automata: consts and intervals.
bool have_one_shape(const logic::Spec& a, const logic::Spec& b) {
  if (a.graph.size() != b.graph.size()) return false;
  for (std::size_t i = 0; i < a.graph.size(); ++i) {
    if (a.graph[static_cast<logic::NodeId>(i)] != b.graph[static_cast<logic::NodeId>(i)])
      return false;
  }
  return std::ranges::equal(a.claims, b.claims, {}, &logic::Claim::least, &logic::Claim::least);
}

/// Some things are built into automata: the number in `at most n times`, or that time counts rows.
void refuse_built_in_options(const Source& source, const Preamble& own, const check::Options& given,
                             const logic::Spec& changed) {
  if ((given.settings.empty() && !given.time) || changed.properties.empty()) return;
  check::Options others = given;
  others.settings.clear();
  others.time.reset();
  std::vector<std::uint32_t> ids;
  const std::optional<logic::Spec> printed =
      check::check_embedded(source, own.embedding, overridden(own.options, others), ids).spec;
  if (!printed) return;
  constexpr auto kRows = trace::ClockRequest::Source::Rows;
  const char* help = "give it to 'vigil opt' with the specification, and print them again";
  if (printed->clock.source == kRows && changed.clock.source != kRows) {
    fail(std::nullopt, "--time cannot change the clock of automata that count rows", help);
  }
  if (!have_one_shape(*printed, changed)) {
    fail(std::nullopt, "--set changes a value that is built into these automata", help);
  }
}

void read(const Source& source, const check::Options& given, Result& result) {
  const std::vector<Token> tokens = tokens_of(source);
  Cursor cursor(source, tokens);
  const Preamble own = read_preamble(cursor);
  Preamble preamble{overridden(own.options, given), own.embedding};
  std::vector<check::Fragment>& fragments = preamble.embedding.fragments;
  const std::size_t remarks = result.diagnostics.size();
  for (;;) {
    std::vector<std::uint32_t> ids;
    check::Result checked = check_embedded(source, preamble.embedding, preamble.options, ids);
    result.source = std::move(checked.source);
    result.diagnostics.resize(remarks);
    std::ranges::move(checked.diagnostics, std::back_inserter(result.diagnostics));
    if (!checked.spec) return;
    if (fragments.empty()) refuse_built_in_options(source, own, given, *checked.spec);
    ModuleReader reader(cursor, std::move(*checked.spec), fragments, ids);
    if (reader.missing().empty()) {
      result.module = std::move(reader).finish(result.diagnostics);
      result.preamble = to_string(preamble, source);
      return;
    }
    fragments.insert(fragments.end(), reader.missing().begin(), reader.missing().end());
  }
}

}  // namespace

Result read_automata(Source source, const check::Options& options) {
  Result result;
  if (auto remark = syntax::decode(source)) result.diagnostics.push_back(std::move(*remark));
  result.source = source;
  if (check::has_error(result.diagnostics)) return result;
  attempt(result.diagnostics, [&] { read(source, options, result); });
  return result;
}

bool holds_automata(const Source& source) {
  if (trace::fold_name(source.name).ends_with(".automata")) return true;
  std::string_view text = source.text;
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    if (!text.starts_with('#')) return text.starts_with("vigil automata ");
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
}

}  // namespace vigil::text
