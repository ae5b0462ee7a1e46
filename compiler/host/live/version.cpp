#include "vigil/host/live/version.h"

#include <algorithm>
#include <utility>

#include "vigil/change/conflicts.h"
#include "vigil/check/stages.h"
#include "vigil/host/vet.h"
#include "vigil/syntax/parse.h"
#include "vigil/trace/printable.h"

namespace vigil::host {
namespace {

/// As check::check_spec, but there may be no property.
std::optional<logic::Spec> check_document(const Document& document, const LiveOptions& settings,
                                          Compilation& messages) {
  Source source = document.joined();
  const check::Options options = options_for(settings.settings);
  const syntax::Layout layout = check::layout_of(source, options);
  std::vector<Diagnostic> diagnostics;
  std::optional<logic::Spec> spec;
  if (std::optional<syntax::File> file = syntax::parse(source, layout, diagnostics)) {
    spec = check::check_file(*file, source, layout, options, diagnostics, [](check::Lowering&) {});
  }
  check::sort_and_merge(diagnostics);
  for (const Diagnostic& diagnostic : diagnostics) report(diagnostic, source, messages);
  return spec;
}

class Preparer {
 public:
  Preparer(const Version* before, const Preparation& how, Reply& reply)
      : before_(before), how_(how), reply_(reply) {}

  std::optional<Version> run(const Change& change) && {
    if (!read(change)) return std::nullopt;
    const Roster nobody;
    const Roster& roster = before_ != nullptr ? before_->roster : nobody;
    difference_ = change::difference(roster.identities, change::identities_of(next_.spec));
    if (before_ != nullptr) check_passage();
    if (how_.options.only_these_fields) check_fields();
    if (admitted() && how_.options.check_conflicts) check_conflicts();
    if (!admitted()) return std::nullopt;
    next_.roster = recruit(roster, next_.spec, next_.clock, reply_);
    return std::move(next_);
  }

 private:
  [[nodiscard]] bool admitted() const { return messages_.errors.empty() && reply_.admitted(); }

  void refuse(std::optional<Span> span, std::string why, std::string help = "") {
    Compilation one;
    report({Diagnostic::Severity::Error, span, std::move(why), std::move(help)}, next_.spec.source,
           one);
    reply_.errors.push_back(std::move(one.errors.front()));
  }

  bool read(const Change& change) {
    if (before_ != nullptr) {
      next_.number = before_->number + 1;
      next_.document = before_->document;
    }
    for (const Change::Edit& edit : change.edits) {
      if (admitted()) next_.document.edit(edit, messages_);
    }
    std::optional<logic::Spec> spec;
    if (admitted()) spec = check_document(next_.document, how_.options, messages_);
    if (spec) {
      next_.spec = std::move(*spec);
      next_.clock = vet(next_.spec, how_.options.functions, messages_);
    }
    for (const Error& warning : messages_.warnings) {
      next_.warnings.insert(warning.text);
      if (before_ == nullptr || !before_->warnings.contains(warning.text)) {
        reply_.warnings.push_back(warning);
      }
    }
    reply_.errors = messages_.errors;
    return admitted();
  }

  void check_passage() {
    if (std::optional<std::string> why = change::obstacle(before_->spec, next_.spec)) {
      return refuse(std::nullopt, std::move(*why));
    }
    for (const change::Difference::Pair kept : difference_.kept) {
      const Member& member = *before_->roster.members[kept.before];
      const std::optional<logic::FieldId> clash =
          change::clashing_field(member.needs().schema.fields, next_.spec);
      if (!clash) continue;
      const logic::Field& field = next_.spec.fields[index(*clash)];
      const std::string name = trace::printable(member.name());
      return refuse(field.span,
                    name + " is running, and reads '" + trace::printable(field.request.name) +
                        "' as another kind of value",
                    "declare the field's type, which starts " + name + " afresh");
    }
  }

  void check_fields() {
    for (const logic::Field& field : next_.spec.fields) {
      if (field.spells || std::ranges::count(how_.fields, field.request.name) > 0) continue;
      refuse(field.span,
             "the host does not give the field '" + trace::printable(field.request.name) + "'");
    }
  }

  void check_conflicts() try {
    const std::vector<std::size_t> fresh = difference_.fresh();
    // A longer one could overflow the clock.
    const auto length =
        std::min<std::chrono::milliseconds>(how_.options.conflict_budget, std::chrono::years(1));
    solver::Budget budget = solver::Budget::of(length);
    budget.cancelled = how_.cancelled;
    const change::Conflicts conflicts = change::conflicts_brought_in(next_.spec, fresh, budget);
    if (conflicts.kind == change::Conflicts::Kind::Undecided) {
      reply_.warnings.push_back({conflicts.reason});
    }
    if (!conflicts.found()) return;
    std::optional<Span> newcomer;
    for (const std::size_t i : conflicts.properties) {
      reply_.conflicting.push_back(next_.spec.properties[i].name);
      if (std::ranges::binary_search(fresh, i)) newcomer = next_.spec.properties[i].span;
    }
    refuse(newcomer, conflicts.reason);
  } catch (const solver::Error& error) {
    refuse(std::nullopt, std::string("cannot check for conflicts: ") + error.what(),
           "to do without the check, set LiveOptions::check_conflicts to false");
  }

  const Version* before_;
  const Preparation& how_;
  Reply& reply_;
  Compilation messages_;
  Version next_;
  change::Difference difference_;
};

}  // namespace

std::optional<Version> prepare(const Version* before, const Change& change, const Preparation& how,
                               Reply& reply) {
  try {
    return Preparer(before, how, reply).run(change);
  } catch (const InternalError& defect) {
    reply.errors.push_back({std::string("internal error in vigil: ") + defect.what()});
    return std::nullopt;
  }
}

}  // namespace vigil::host
