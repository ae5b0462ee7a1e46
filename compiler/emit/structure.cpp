#include "vigil/emit/structure.h"

#include <optional>
#include <vector>

#include "vigil/emit/hash.h"

namespace vigil::emit {
namespace {

using namespace automata;

/// Each list goes in with its length and each choice with its tag, so no two modules read alike.
class Structure {
 public:
  Structure(std::span<const std::uint64_t> nodes, std::span<const TickRange> ranges)
      : nodes_(nodes), ranges_(ranges) {}

  template <class... Parts>
  Structure& operator()(const Parts&... parts) {
    (add(parts), ...);
    return *this;
  }
  [[nodiscard]] std::uint64_t value() const { return hash_.value(); }

 private:
  template <class T>
    requires std::is_scalar_v<T>
  void add(T scalar) {
    hash_.add(scalar);
  }
  template <class T>
  void add(const std::vector<T>& parts) {
    add(parts.size());
    for (const T& part : parts) add(part);
  }
  template <class T>
  void add(const std::optional<T>& part) {
    add(part.has_value());
    if (part) add(*part);
  }
  template <class... Kinds>
  void add(const std::variant<Kinds...>& choice) {
    add(choice.index());
    std::visit([this](const auto& part) { this->add(part); }, choice);
  }

  void add(logic::NodeId id) { add(nodes_[index(id)]); }
  void add(logic::IntervalId id) { (*this)(ranges_[index(id)].lower, ranges_[index(id)].upper); }

  void add(const Term& term) {
    (*this)(term.op, term.sort, term.column, term.operands);
    if (term.op == Term::Op::Lower || term.op == Term::Op::Upper) {
      add(static_cast<logic::IntervalId>(term.value));
    } else {
      add(term.value);
    }
  }

  void add(const Assign& a) { (*this)(a.place, a.value); }
  void add(const Push& a) { (*this)(a.queue, a.cells, a.copies); }
  void add(const Pop& a) { (*this)(a.queue, a.newest); }
  void add(const Clear& a) { add(a.queue); }
  void add(const Violate& a) { (*this)(a.row, a.time, a.copies, a.cause, a.clues); }

  void add(const Edge& e) { (*this)(e.phase, e.from, e.guard, e.actions, e.to); }
  void add(const Output& o) { (*this)(o.wire, o.value, o.before_row); }
  void add(const Automaton& a) { (*this)(a.locations.size(), a.edges, a.outputs); }
  void add(const automata::Import& i) { add(i.wire); }
  void add(const automata::Foresight& f) { (*this)(f.formula, f.truth, f.in_order); }
  void add(const Drive& d) { (*this)(d.wire, d.source); }
  void add(const Feed& f) { (*this)(f.formula, f.truth); }
  void add(const Replay& r) { (*this)(r.ready, r.behind, r.time, r.consume, r.automata); }

  void add(const Register& r) { (*this)(r.sort, r.initial, r.role); }
  void add(const Column& c) { add(c.sort); }
  void add(const automata::Queue& q) { (*this)(q.columns, q.run_length); }
  void add(const PerKey& p) { (*this)(p.parts, p.completes, p.idle, p.joins, p.table_of); }
  void add(const Memo& m) {
    add(m.triggered);
    for (const bool is_kept : m.is_kept) add(is_kept);
  }
  void add(const Table& t) { (*this)(t.rows.type, t.rows.condition, t.columns, t.indices); }
  void add(const Inquiry& i) { (*this)(i.strategy, i.tables, i.window); }
  void add(const Network& n) {
    (*this)(n.registers, n.queues, n.stages, n.triggers, n.readings, n.memo, n.per_key, n.inquiry,
            n.skips);
  }

  std::span<const std::uint64_t> nodes_;
  std::span<const TickRange> ranges_;
  Hash hash_;
};

}  // namespace

std::uint64_t hash_structure(const Module& module, std::span<const std::uint64_t> nodes,
                             std::span<const TickRange> ranges) {
  return Structure(nodes, ranges)(module.common, module.networks).value();
}

}  // namespace vigil::emit
