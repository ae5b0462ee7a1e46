// Puts a question to Z3, about the traces of one length.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "vigil/lint/witnesses.h"
#include "vigil/solver/smt/session.h"
#include "vigil/solver/unrolling.h"

namespace vigil::lint {

/// A question, with further requirements that are to hold. If it has no answer, what matters is
/// which of those are to blame.
struct Inquiry {
  solver::Question goal;
  Requirements premises = {};

  [[nodiscard]] solver::Question with(const Requirements& some) const;
  [[nodiscard]] solver::Question whole() const { return with(premises); }
};

struct Sounding {
  enum class Kind : std::uint8_t { Witnessed, None, GaveUp, Unconfirmed };
  Kind kind;
  Requirements core = {};  ///< For None: premises that are enough.
};

class Sounder {
 public:
  Sounder(const logic::Spec& spec, const solver::Budget& budget, Witnesses& witnesses);

  /// To show that 17 events do not fit in 16 rows is hard, and to fit them in 32 is easy. So Z3 is
  /// first given little effort at each length, and much only for what that leaves open.
  void be_patient() {
    is_patient_ = true;
    stalled_.clear();
  }

  /// Looks for a witness, with no value missing if it can. With many premises it uses a session
  /// that is kept for the length, and so learns from one question for the next.
  Sounding sound(const Inquiry& inquiry, std::size_t rows);
  Sounding sound_patiently(const Inquiry& inquiry, std::size_t rows);
  /// Only whether the solver finds a trace. For few requirements.
  solver::Outcome check(const solver::Question& question, std::size_t rows);
  /// Requires that there is no trace with all premises. Leaves those that are each needed at this
  /// length, and says whether that is sure.
  bool shrink(const solver::Question& goal, Requirements& premises, std::size_t rows);

 private:
  struct Length {
    Length(solver::Terms& terms, const logic::Spec& spec, std::size_t rows)
        : trace(terms, spec, rows), unrolling(spec, trace) {}

    solver::SymbolicTrace trace;
    solver::Unrolling unrolling;
    std::optional<solver::Session> session;
  };

  Length& length_of(std::size_t rows) {
    return lengths_.try_emplace(rows, terms_, spec_, rows).first->second;
  }
  std::optional<solver::Session>& empty_session();
  /// After Unknown, the session may be gone.
  solver::Outcome run(std::optional<solver::Session>& session,
                      std::span<const solver::Term> assumptions);
  /// False if it took too long, which ends the session.
  bool in_time(std::optional<solver::Session>& session, const std::function<void()>& work);
  /// The premises come first.
  std::vector<solver::Term> terms_of(const Inquiry& inquiry, std::size_t rows);
  bool confirm(std::optional<solver::Session>& session, std::vector<solver::Term> assumptions,
               const solver::Question& question, std::size_t rows);

  const logic::Spec& spec_;
  solver::Budget budget_;
  solver::Budget call_budget_;  ///< Of the call to Z3 that is under way.
  bool is_patient_ = false;
  /// The lengths at which Z3 had to be stopped, with many premises. It would be again.
  std::set<std::size_t> stalled_;
  solver::Terms terms_;
  Witnesses& witnesses_;
  std::map<std::size_t, Length> lengths_;
  std::optional<solver::Session> scratch_;
};

}  // namespace vigil::lint
