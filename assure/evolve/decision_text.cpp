#include <fmt/format.h>

#include <set>

#include "vigil/evolve/decision.h"
#include "vigil/trace/printable.h"

namespace vigil::evolve {
namespace {

std::string sum_of(const Names& names) { return fmt::format("{}", fmt::join(names, " + ")); }

std::string_view label_of(Reason::Kind kind) {
  switch (kind) {
    case Reason::Kind::NotPermitted: return "not permitted";
    case Reason::Kind::Requirements: return "requirements";
    case Reason::Kind::Context: return "context";
    case Reason::Kind::Paths: return "paths";
    case Reason::Kind::Error: break;
  }
  return "error";
}

std::string heading_of(const Decision& decision) {
  switch (decision.cause) {
    case Decision::Cause::Start:
      return decision.subject.empty() ? "start" : "start for " + decision.subject;
    case Decision::Cause::Context: return "context " + decision.subject;
    case Decision::Cause::Want: return "want " + decision.subject;
    case Decision::Cause::Drop: break;
  }
  return "drop " + decision.subject;
}

std::string outcome_of(const Decision& decision) {
  if (decision.outcome == Decision::Outcome::NothingFits) return "nothing fits";
  if (decision.outcome == Decision::Outcome::Kept) return "no change";
  if (decision.removed.empty()) return "admit " + sum_of(decision.added);
  if (decision.added.empty()) return "remove " + sum_of(decision.removed);
  return fmt::format("switch from {} to {}", sum_of(decision.removed), sum_of(decision.added));
}

class DecisionWriter {
 public:
  /// Each line of `text`, at a margin.
  void put(std::size_t margin, std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      if (!line.empty()) out_.append(margin, ' ');
      out_ += trace::printable(line) + "\n";
      text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
  }

  /// Paths are long, so the first must stand for the rest; the JSON has them all.
  void put(const Reason& reason) {
    const std::string part =
        reason.presumed ? " (not checked whole; of " + sum_of(reason.culprits) + ")" : "";
    put(6, fmt::format("{}{}: {}", label_of(reason.kind), part, reason.summary));
    const bool is_path = reason.kind == Reason::Kind::Paths;
    if (is_path ? paths_++ < kPathsShown : told_.insert(reason.detail).second) {
      put(8, reason.detail);
    }
  }

  std::string take() { return std::move(out_); }

 private:
  static constexpr int kPathsShown = 1;

  std::string out_;
  std::set<std::string> told_;
  int paths_ = 0;
};

}  // namespace

std::string as_text(const Decision& decision) {
  DecisionWriter writer;
  writer.put(0, fmt::format("{}. {}: {}", decision.number, trace::printable(heading_of(decision)),
                            outcome_of(decision)));
  const std::string running = fmt::format("{} (rank {})", sum_of(decision.running), decision.rank);
  const bool chosen = decision.outcome != Decision::Outcome::NothingFits;
  if (!chosen) writer.put(3, "why: " + trace::printable(decision.reason));
  switch (decision.standing) {
    case Decision::Standing::Idle: writer.put(3, "running: nothing"); break;
    case Decision::Standing::Valid:
      writer.put(3, "running: " + running);
      writer.put(6, "paths: " + decision.evidence);
      break;
    case Decision::Standing::Invalid:
      writer.put(3, fmt::format("running: {}, which is NO LONGER {}VALID", running,
                                decision.fault.undecided ? "SHOWN TO BE " : ""));
      writer.put(decision.fault);
      break;
  }
  if (chosen) writer.put(3, "why: " + trace::printable(decision.reason));
  for (const Refusal& refusal : decision.turned_down) {
    writer.put(3, fmt::format("turned down: {} (rank {})", sum_of(refusal.features), refusal.rank));
    writer.put(refusal.reason);
  }
  if (decision.more_turned_down) writer.put(3, "others that were turned down may not be listed");
  for (const std::string& warning : decision.warnings) writer.put(3, "warning: " + warning);
  return writer.take();
}

}  // namespace vigil::evolve
