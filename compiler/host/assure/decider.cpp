#include "vigil/host/assure/decider.h"

#include <stdexcept>
#include <utility>

#include "vigil/host/assure/inside.h"

namespace vigil::host {
namespace {

Refusal::Kind public_kind(evolve::Reason::Kind kind) {
  switch (kind) {
    case evolve::Reason::Kind::NotPermitted: return Refusal::Kind::NotPermitted;
    case evolve::Reason::Kind::Requirements: return Refusal::Kind::Requirements;
    case evolve::Reason::Kind::Context: return Refusal::Kind::Context;
    case evolve::Reason::Kind::Paths: return Refusal::Kind::Paths;
    default: return Refusal::Kind::Error;
  }
}

Decision::Cause public_cause(evolve::Decision::Cause cause) {
  switch (cause) {
    case evolve::Decision::Cause::Start: return Decision::Cause::Start;
    case evolve::Decision::Cause::Context: return Decision::Cause::Context;
    case evolve::Decision::Cause::Want: return Decision::Cause::Want;
    case evolve::Decision::Cause::Drop: break;
  }
  return Decision::Cause::Drop;
}

Decision::Outcome public_outcome(evolve::Decision::Outcome outcome) {
  switch (outcome) {
    case evolve::Decision::Outcome::Switched: return Decision::Outcome::Switched;
    case evolve::Decision::Outcome::Kept: return Decision::Outcome::Kept;
    default: return Decision::Outcome::NothingFits;
  }
}

Refusal refusal_of(const Names& configuration, const evolve::Reason& reason) {
  return {configuration, public_kind(reason.kind), reason.culprits, reason.summary,
          reason.detail, reason.undecided};
}

Decision decision_of(const evolve::Decision& made) {
  Decision decision{.number = made.number,
                    .cause = public_cause(made.cause),
                    .subject = made.subject,
                    .outcome = public_outcome(made.outcome),
                    .reason = made.reason,
                    .features = made.running,
                    .added = made.added,
                    .removed = made.removed,
                    .rank = made.rank,
                    .wants = made.wants,
                    .evidence = made.evidence,
                    .exact = made.exact,
                    .warnings = made.warnings,
                    .text = evolve::as_text(made),
                    .json = evolve::as_json(made)};
  if (made.standing == evolve::Decision::Standing::Invalid) {
    decision.invalid = refusal_of(made.running, made.fault);
  }
  for (const evolve::Refusal& refusal : made.turned_down) {
    decision.turned_down.push_back(refusal_of(refusal.features, refusal.reason));
  }
  return decision;
}

void restore_names_in(evolve::Decision& decision, const Executor& executor) {
  const auto restore = [&](evolve::Reason& reason) {
    executor.restore_names(reason.summary);
    executor.restore_names(reason.detail);
  };
  executor.restore_names(decision.reason);
  restore(decision.fault);
  for (evolve::Refusal& refusal : decision.turned_down) restore(refusal.reason);
  for (std::string& warning : decision.warnings) executor.restore_names(warning);
}

checks::Options checks_for(const Catalog& catalog, const EvolutionOptions& options,
                           Executor* executor) {
  const std::vector<Error> errors = Inside::errors_of(catalog, options.repository);
  if (!errors.empty()) throw std::invalid_argument(errors.front().text);
  checks::Options checks = Inside::options_of(catalog, options.bounds);
  if (executor != nullptr) {
    checks.locate = [executor](const std::string& library) { return executor->locate(library); };
  }
  return checks;
}

}  // namespace

Decider::Decider(const Catalog& catalog, const Context& context, const EvolutionOptions& options,
                 Executor* executor)
    : executor_(executor),
      on_decision_(options.on_decision),
      checks_(checks_for(catalog, options, executor)),
      system_(Inside::of(catalog), Inside::of(context),
              {.checks = checks_,
               .repository = options.repository,
               .time = within_reason(options.decision_time),
               .stop = options.bounds.stop}) {}

Decision Decider::decide(const std::function<evolve::Decision()>& ask) {
  const std::lock_guard lock(turn_);
  if (executor_ != nullptr) executor_->before_deciding();
  evolve::Decision made = ask();
  if (executor_ != nullptr) restore_names_in(made, *executor_);
  Decision decision = decision_of(made);
  try {
    if (executor_ != nullptr) executor_->carry_out(made, system_, checks_);
  } catch (const std::runtime_error& error) {
    decision.error = Error{error.what()};
  }
  if (on_decision_) on_decision_(decision);
  return decision;
}

Decision Decider::start(const Names& wants) {
  return decide([&] { return system_.start(wants); });
}

Decision Decider::set_context(const Context& context) {
  return decide([&] { return system_.change_context(Inside::of(context)); });
}

Decision Decider::want(const std::string& what) {
  return decide([&] { return system_.want(what); });
}

Decision Decider::drop(const std::string& what) {
  return decide([&] { return system_.drop(what); });
}

Context Decider::context() const {
  const std::lock_guard lock(turn_);
  return Inside::context_of(system_.context());
}

Evolution::Evolution(const Catalog& catalog, const Context& context,
                     const EvolutionOptions& options)
    : decider_(std::make_unique<Decider>(catalog, context, options, nullptr)) {}
Evolution::Evolution(Evolution&& other) noexcept = default;
Evolution& Evolution::operator=(Evolution&& other) noexcept = default;
Evolution::~Evolution() = default;

Decision Evolution::start(const Names& wants) { return decider_->start(wants); }
Decision Evolution::set_context(const Context& context) { return decider_->set_context(context); }
Decision Evolution::want(const std::string& what) { return decider_->want(what); }
Decision Evolution::drop(const std::string& what) { return decider_->drop(what); }
Context Evolution::context() const { return decider_->context(); }

}  // namespace vigil::host
