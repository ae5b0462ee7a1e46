#include "vigil/automata/guards.h"

#include <bdd.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace vigil::automata {
namespace {

using Op = Term::Op;

constexpr int kMostNodes = 1 << 17;
constexpr std::size_t kMostVariables = 512;
constexpr std::size_t kMostCubes = 512;

/// What BuDDy keeps for the whole process.
struct BddTable {
  BddTable() {
    // Small at first, since most runs need little and all pay for it.
    bdd_init(4000, 500);
    bdd_setmaxnodenum(kMostNodes);
    bdd_setcacheratio(8);
    bdd_gbc_hook(nullptr);
    bdd_error_hook([](int /*code*/) { get().has_failed = true; });
    bdd_setvarnum(kMostVariables);
    fill_stack();
  }

  /// BuDDy 2.4 takes a slot of its stack before it has the node to put there, and its garbage
  /// collector follows whatever the slot holds. So the deepest operation is run while there is no
  /// need to collect, and the variables are never added to, which would allocate a new stack.
  static void fill_stack() {
    int all = 1;
    for (int i = kMostVariables; i-- > 0;) all = bdd_and(bdd_ithvar(i).id(), all);
    bdd_not(all);
  }

  static BddTable& get() {
    static BddTable table;
    return table;
  }

  std::recursive_mutex mutex;
  bool has_failed = false;
};

/// Appends the cubes, each extended by `prefix`, and returns their sum.
Guard cover(const Guard& least, const Guard& most, Cube& prefix, std::vector<Cube>& cubes) {
  if (least.is(false)) return Guard(false);
  if (most.is(true)) {
    if (cubes.size() == kMostCubes) throw OverBudget();
    cubes.push_back(prefix);
    return Guard(true);
  }
  const std::size_t top = std::min(least.top(), most.top());
  const auto side = [&](bool truth) {
    prefix.push_back({top, truth});
    const Guard only_here = least.given(top, truth) & !most.given(top, !truth);
    const Guard sum = cover(only_here, most.given(top, truth), prefix, cubes);
    prefix.pop_back();
    return sum;
  };
  const Guard high = side(true);
  const Guard low = side(false);
  const Guard rest = (least.given(top, true) & !high) | (least.given(top, false) & !low);
  const Guard either = cover(rest, most.given(top, true) & most.given(top, false), prefix, cubes);
  const Guard variable = Guard::variable(top);
  return (variable & high) | ((!variable) & low) | either;
}

}  // namespace

Guard Guard::adopt(int root) {
  if (std::exchange(BddTable::get().has_failed, false)) {
    bdd_clear_error();
    throw OverBudget();
  }
  Guard guard;
  guard.root_ = bdd_addref(root);
  return guard;
}

Guard Guard::variable(std::size_t number) {
  if (number >= kMostVariables) throw OverBudget();
  return adopt(bdd_ithvar(static_cast<int>(number)).id());
}

Guard::Guard(const Guard& other) : root_(bdd_addref(other.root_)) {}

Guard& Guard::operator=(const Guard& other) {
  Guard copy(other);
  std::swap(root_, copy.root_);
  return *this;
}

Guard::~Guard() { bdd_delref(root_); }

Guard Guard::operator!() const { return adopt(bdd_not(root_)); }
Guard Guard::operator&(const Guard& other) const { return adopt(bdd_and(root_, other.root_)); }
Guard Guard::operator|(const Guard& other) const { return adopt(bdd_or(root_, other.root_)); }
Guard Guard::operator^(const Guard& other) const { return adopt(bdd_xor(root_, other.root_)); }

std::size_t Guard::top() const { return bdd_var(root_); }

// Not by bdd_support, which makes nodes and so can fail.
std::vector<std::size_t> Guard::support() const {
  std::set<std::size_t> variables;
  std::set<int> seen;
  for (std::vector<int> nodes{root_}; !nodes.empty();) {
    const int node = nodes.back();
    nodes.pop_back();
    if (node < 2 || !seen.insert(node).second) continue;
    variables.insert(bdd_var(node));
    nodes.insert(nodes.end(), {bdd_low(node), bdd_high(node)});
  }
  return {variables.begin(), variables.end()};
}

Guard Guard::given(std::size_t variable, bool truth) const {
  if (is_constant() || variable < top()) return *this;
  if (variable == top()) return adopt(truth ? bdd_high(root_) : bdd_low(root_));
  const Guard literal = truth ? Guard::variable(variable) : !Guard::variable(variable);
  return adopt(bdd_restrict(root_, literal.root_));
}

Guard Guard::with(std::size_t variable, const Guard& in_its_place) const {
  return (in_its_place & given(variable, true)) | ((!in_its_place) & given(variable, false));
}

std::vector<Cube> cover_between(const Guard& least, const Guard& most) {
  std::vector<Cube> cubes;
  Cube prefix;
  cover(least, most, prefix, cubes);
  return cubes;
}

Guards::Guards() : lock_(BddTable::get().mutex) {}

std::size_t Guards::variable_of(const Term& atom, bool is_new) {
  const auto known = is_new ? atoms_.end() : std::ranges::find(atoms_, atom);
  const auto number = static_cast<std::size_t>(known - atoms_.begin());
  if (known == atoms_.end()) atoms_.push_back(atom);
  return number;
}

Guard Guards::of(const Term& term) {
  const std::vector<Term>& parts = term.operands;
  if (term.op == Op::Constant) return Guard(term.value != 0);
  const bool is_connective = term.op == Op::Not || term.op == Op::And || term.op == Op::Or ||
                             term.op == Op::Select ||
                             (term.op == Op::Equal && parts[0].sort == Sort::Flag);
  if (!is_connective) return Guard::variable(variable_of(term, false));
  // One at a time, so that variables are numbered as they are written.
  const Guard first = of(parts[0]);
  if (term.op == Op::Not) return !first;
  const Guard second = of(parts[1]);
  if (term.op == Op::And) return first & second;
  if (term.op == Op::Or) return first | second;
  if (term.op == Op::Equal) return !(first ^ second);
  return (first & second) | ((!first) & of(parts[2]));
}

/// Takes out the literal that most cubes have, for as long as one has any.
Term Guards::factored(std::vector<Cube> cubes) const {
  if (cubes.empty()) return flag(false);
  std::map<std::pair<std::size_t, bool>, int> uses;
  for (const Cube& cube : cubes) {
    if (cube.empty()) return flag(true);
    for (const Literal& literal : cube) ++uses[{literal.variable, literal.truth}];
  }
  const Literal best = [&] {
    const auto most = std::ranges::max_element(uses, {}, [](auto& use) { return use.second; });
    return Literal{most->first.first, most->first.second};
  }();
  std::vector<Cube> with;
  std::vector<Cube> without;
  for (Cube& cube : cubes) {
    const bool has_it = std::erase_if(cube, [&](const Literal& literal) {
                          return literal.variable == best.variable && literal.truth == best.truth;
                        }) > 0;
    (has_it ? with : without).push_back(std::move(cube));
  }
  return (is(atoms_[best.variable], best.truth) & factored(std::move(with))) |
         factored(std::move(without));
}

Term Guards::term_of(const Guard& guard, const Guard& care) const {
  const auto sum_for = [&](const Guard& function) -> std::optional<Term> {
    try {
      return factored(cover_between(function & care, function | !care));
    } catch (const OverBudget&) {
      return std::nullopt;
    }
  };
  std::optional<Term> direct = sum_for(guard);
  std::optional<Term> negated = sum_for(!guard);
  if (negated) negated = !std::move(*negated);
  if (!direct && !negated) throw OverBudget();
  return std::move(!direct || (negated && negated->size() < direct->size()) ? *negated : *direct);
}

}  // namespace vigil::automata
