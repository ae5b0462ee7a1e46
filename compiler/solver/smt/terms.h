// Hash-consed terms of SMT-LIB, with constants folded.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "vigil/solver/budget.h"
#include "vigil/solver/smt/rational.h"

namespace vigil::solver {

enum class Sort : std::uint8_t { Bool, Int, Real, String };

class Terms;
struct TermNode;

/// A handle, good for as long as its Terms. `==` says whether two are the same term; `equal` makes
/// a term that compares them. Int and Real mix freely.
class Term {
 public:
  Term() = default;
  explicit Term(const TermNode* node) : node_(node) {}

  bool operator==(const Term&) const = default;
  const TermNode* operator->() const { return node_; }

  [[nodiscard]] bool is_null() const { return node_ == nullptr; }
  [[nodiscard]] bool is_constant() const;
  [[nodiscard]] bool is_true() const;   ///< Whether it is that very constant.
  [[nodiscard]] bool is_false() const;  ///< Likewise.
  /// Dense, from 0, and greater than those of its operands.
  [[nodiscard]] std::uint32_t id() const;
  [[nodiscard]] Sort sort() const;
  [[nodiscard]] Terms& terms() const;

 private:
  const TermNode* node_ = nullptr;
};

struct TermNode {
  enum class Op : std::uint8_t {
    Constant,
    Variable,
    Not,
    And,
    Or,
    Ite,
    Equal,
    AtMost,
    Add,
    Multiply,
    Divide,
    Floor,
    ToReal,
    Length,
    Contains,
    StartsWith,
    EndsWith,
    IsPlain,
  };

  Op op;
  Sort sort;
  std::vector<Term> operands = {};
  Rational number = {};   ///< Of a Constant; 0 or 1 for a Bool. It tells Variables apart.
  std::string text = {};  ///< Of a Constant, in UTF-8.
  Terms* owner = nullptr;
  std::uint32_t id = 0;
  std::vector<Term> axioms = {};  ///< See Terms::constrain.
  Term shortcut = {};             ///< See Terms::ease, as for the next.
  Term hard_axiom = {};
};

/// Owns terms, which any number of sessions may use. Making a term may throw OutOfTime.
class Terms {
 public:
  explicit Terms(Budget budget = {});
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;
  ~Terms() = default;

  [[nodiscard]] Term boolean(bool truth) const { return truth ? true_ : false_; }
  Term integer(Int128 number);
  Term number(Rational number);  ///< An Int if it is whole.
  Term text(std::string_view text);
  Term variable(Sort sort);  ///< A new one each time.

  /// States what a variable stands for. A session takes the axiom on with the variable, whatever
  /// has been popped, so it must rule out no values of earlier variables. Call it before a session
  /// meets the variable.
  void constrain(Term variable, Term axiom);

  /// Offers a special case that is easy to solve, and which implies `hard_axiom`. A session looks
  /// for a model in that case first, and takes the axiom on only if it must. No outcome changes.
  void ease(Term variable, Term shortcut, Term hard_axiom);

  Term all(std::span<const Term> parts);
  Term any(std::span<const Term> parts);
  Term sum(std::span<const Term> parts);
  Term count(std::span<const Term> truths);  ///< How many hold.

  /// Folds nothing.
  Term intern(TermNode node);
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] const Budget& budget() const { return budget_; }

 private:
  struct Sameness {
    std::size_t operator()(const TermNode* node) const;
    bool operator()(const TermNode* a, const TermNode* b) const;
  };

  Term junction(TermNode::Op op, std::span<const Term> parts);

  Budget budget_;
  std::deque<TermNode> nodes_;
  std::unordered_set<const TermNode*, Sameness, Sameness> known_;
  std::uint32_t requests_ = 0;
  Term false_;
  Term true_;
};

inline bool Term::is_constant() const { return node_->op == TermNode::Op::Constant; }
inline bool Term::is_true() const { return *this == terms().boolean(true); }
inline bool Term::is_false() const { return *this == terms().boolean(false); }
inline std::uint32_t Term::id() const { return node_->id; }
inline Sort Term::sort() const { return node_->sort; }
inline Terms& Term::terms() const { return *node_->owner; }

Term operator!(Term a);
Term operator&&(Term a, Term b);
Term operator||(Term a, Term b);
Term implies(Term a, Term b);
Term ite(Term condition, Term a, Term b);
Term equal(Term a, Term b);  ///< Of any sort, Bool too.

Term at_most(Term a, Term b);  ///< Of numbers, or of strings; as for the next.
Term less(Term a, Term b);
Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator-(Term a);
Term operator*(Term a, Term b);
Term operator/(Term a, Term b);  ///< Real division. Over 0 it is anything.
Term floor_of(Term a);
Term is_multiple(Term a, Rational step);

Term length_of(Term text);
Term contains(Term text, Term part);
Term starts_with(Term text, Term prefix);
Term ends_with(Term text, Term suffix);
Term is_plain(Term text);  ///< It has only the letters from a to z.

}  // namespace vigil::solver
