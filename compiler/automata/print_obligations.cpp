#include "vigil/automata/print_obligations.h"

#include <fmt/format.h>

#include <string_view>

#include "vigil/logic/abbreviations.h"

namespace vigil::automata {
namespace {

class ObligationPrinter {
 public:
  explicit ObligationPrinter(const Obligations& obligations)
      : obligations_(obligations), spec_(obligations.spec), formula_(spec_, "part") {}

  std::string print() && {
    for (const logic::NodeId node : obligations_.shared) line("shared", node);
    for (std::size_t i = 0; i < obligations_.duties.size(); ++i) {
      write(spec_.properties[i], obligations_.duties[i]);
    }
    std::string lets;
    for (const auto& [name, text] : formula_.lets())
      lets += fmt::format("let {} = {}\n", name, text);
    return lets + text_;
  }

 private:
  void line(std::string_view label, std::optional<logic::NodeId> node) {
    if (node) text_ += fmt::format("{}: {}\n", label, formula_(*node));
  }

  void write(const logic::Property& property, const Duty& duty) {
    text_ +=
        fmt::format("{}property {}\n", text_.empty() ? "" : "\n", logic::as_title(property.name));
    if (!duty.obligation) {
      text_ += fmt::format("  from tables: {}\n", spec_[*property.claim].text);
      return;
    }
    const Obligation& obligation = *duty.obligation;
    line("  met", obligation.met);
    line("  triggered", obligation.triggered);
    line("  confirmed by", obligation.confirmation);
    if (property.per) write(*property.per);
    line("  key ends", obligation.completes);
    if (obligations_.options.explains) write_clues(property, duty);
    if (duty.blames_later) text_ += "  blames later rows\n";
    if (duty.foresees) text_ += "  foresees\n";
    if (duty.deterministic_within != 0) {
      text_ += fmt::format("  deterministic within {} locations\n", duty.deterministic_within);
    }
  }

  void write(const logic::Keying& per) {
    for (const logic::Condition& part : per.parts) line("  per", part.node);
    line("  key on", per.joins);
    if (per.idle) text_ += fmt::format("  key idle: {}\n", logic::to_string(spec_, *per.idle));
  }

  /// Only reports use these.
  void write_clues(const logic::Property& property, const Duty& duty) {
    if (duty.stream) {
      line("  opens", duty.stream->opening);
      line("  subject", duty.stream->subject);
      return;
    }
    if (property.scope.opens) line("  opens", duty.obligation->opens);
    if (property.scope.closes) line("  closes", duty.obligation->closes);
    if (const auto& recalled = duty.obligation->recalled) {
      line("  meanwhile", recalled->meanwhile);
      line("  subject", recalled->subject);
    }
  }

  const Obligations& obligations_;
  const logic::Spec& spec_;
  logic::Abbreviations formula_;
  std::string text_;
};

}  // namespace

std::string to_string(const Obligations& obligations) {
  return ObligationPrinter(obligations).print();
}

}  // namespace vigil::automata
