// Keeps rows back until the stretch that they lie in is known to close.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vigil/automata/construct/builder.h"
#include "vigil/automata/construct/sink.h"

namespace vigil::automata {

class Escrow {
 public:
  /// Passes on only the number of rows.
  static Escrow of_count(Builder& builder, const std::string& name, Blame next);
  /// `clues` are as `track_clues` gives them, or none.
  static Escrow of_rows(Builder& builder, const std::string& name, Blame next,
                        std::vector<Term> clues);

  [[nodiscard]] Blame blame() const {
    return {next_.detail,
            [this](const Ticket& ticket, Cause cause) { return hold(ticket, cause); }};
  }

  /// Must follow every stage that blames. Unless it `pends`, what is held at an open end is
  /// dropped.
  void release_when(const Term& confirmed, bool pends = true);

 private:
  Escrow(Builder& builder, Blame next) : builder_(builder), next_(std::move(next)) {}

  [[nodiscard]] Actions hold(const Ticket& ticket, Cause cause) const;
  [[nodiscard]] Ticket oldest_queued() const;

  Builder& builder_;
  Blame next_;
  bool has_rows_ = false;
  std::vector<Term> clues_;
  Ticket held_;
  std::optional<QueueId> each_;
};

}  // namespace vigil::automata
