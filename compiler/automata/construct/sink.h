// Where the answers of an operator that looks ahead go.
//
// Note [Asking and answering]. Such an operator is asked on the rows where its truth matters, and
// answers later, once for each question and in their order. If the operator alone decides the
// obligation, a wrong answer is blamed on the row at once. Otherwise the answers go down a channel
// to the operator above.
#pragma once

#include <functional>
#include <optional>
#include <variant>

#include "vigil/automata/construct/builder.h"

namespace vigil::automata {

/// `copies` obligations, the first of which arose at `row` and `time`.
struct Ticket {
  Term row = this_row();
  Term time = now();
  Term copies = count(1);
  std::vector<Term> clues = {};  ///< Only for those that were held back after they failed.
};

/// Records failed obligations.
struct Blame {
  Detail detail;
  std::function<Actions(const Ticket&, Cause)> actions;
};

/// A run-length queue of answers, to be read as they are or negated.
struct Channel {
  QueueId queue;
  bool negated = false;
};

inline Channel add_channel(Builder& builder) {
  return {builder.add_queue({"answers", {{"truth", Sort::Flag}}, true})};
}

inline Term next_answer(const Builder& builder, Channel channel) {
  return is(builder.oldest(channel.queue, 0), !channel.negated);
}

struct Sink {
  std::variant<QueueId, Blame> target;
  /// The answer that helps the property. See Note [Three values from two].
  bool good = true;
  /// A register from which each answer that goes down the channel takes one.
  std::optional<Term> unanswered = {};

  [[nodiscard]] const Blame* blame() const { return std::get_if<Blame>(&target); }

  [[nodiscard]] Actions answer(bool truth, const Ticket& ticket, Cause cause) const {
    if (blame() != nullptr) return truth == good ? Actions() : blame()->actions(ticket, cause);
    Actions actions{Push{std::get<QueueId>(target), {flag(truth)}, ticket.copies}};
    if (unanswered) actions.emplace_back(Assign{*unanswered, *unanswered - ticket.copies});
    return actions;
  }

  /// Whether an operator that could still turn out true is taken to be so at the end.
  [[nodiscard]] Term gets_benefit_of_doubt() const {
    return ends(good ? Ending::Best : Ending::Worst);
  }
};

}  // namespace vigil::automata
