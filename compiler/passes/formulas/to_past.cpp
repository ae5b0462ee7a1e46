#include "vigil/passes/formulas/to_past.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "vigil/passes/formulas/rewriting.h"

namespace vigil::passes {
namespace {

using logic::NodeId;
using logic::Timing;

/// `start and (meanwhile until[timing] end)`, where only `end` may look ahead.
struct Link {
  NodeId start;
  NodeId meanwhile;
  NodeId end;
  Timing timing;
};

/// Rewrites formulas for any row, and is the base for the first row.
class Mirror : public Rewriter {
 public:
  using Rewriter::Rewriter;

 protected:
  /// The operand of a plain `eventually`. That is never false before the end, so it does not matter
  /// that the two forms would show as much on different rows.
  [[nodiscard]] std::optional<NodeId> sought_by(NodeId id) const {
    const logic::Node& node = graph_[id];
    if (node.op != logic::Op::Until || !is(node.operands[0], true)) return std::nullopt;
    const auto timing = std::get<Timing>(node.detail);
    if (timing.strict || !graph_[timing.interval].is_untimed()) return std::nullopt;
    return node.operands[1];
  }

  std::optional<Link> link_of(NodeId formula) {
    std::vector<NodeId> parts = parts_of(graph_, formula, logic::Op::And);
    const auto looks_ahead = [&](NodeId part) { return graph_.looks_ahead(part); };
    if (std::ranges::count_if(parts, looks_ahead) != 1) return std::nullopt;
    const logic::Node later = graph_[*std::ranges::find_if(parts, looks_ahead)];
    if (later.op != logic::Op::Until || looks_ahead(later.operands[0])) return std::nullopt;
    std::erase_if(parts, looks_ahead);
    return Link{chain_of(parts, logic::Op::And), later.operands[0], later.operands[1],
                std::get<Timing>(later.detail)};
  }

  /// True on the rows where the link ends. Nothing if that takes knowing the clock.
  std::optional<NodeId> ends_of(const Link& link) {
    logic::Formulas& make = f_.temporal();
    NodeId began = link.start;
    if (link.timing.strict || is(link.meanwhile, true)) {
      began = make.since(link.meanwhile, link.start, link.timing);
    } else if (includes_own_row(link.timing)) {
      // `until` wants its left side on the first row and not the last, and `since` the reverse.
      const NodeId first = make.both(link.start, link.meanwhile);
      began = make.either(began, make.since(link.meanwhile, first, {link.timing.interval, true}));
    } else {
      return std::nullopt;
    }
    return make.both(link.end, began);
  }

 private:
  NodeId rewrite(NodeId id) override {
    if (!graph_.looks_ahead(id)) return id;
    id = with_new_operands(id);
    const std::optional<NodeId> sought = sought_by(id);
    const std::optional<Link> link = sought ? link_of(*sought) : std::nullopt;
    const bool is_next = link && is(link->meanwhile, false) && link->timing.strict;
    if (!is_next || graph_.looks_ahead(link->end)) return id;
    return f_.temporal().eventually(*ends_of(*link), {.strict = true});
  }
};

/// What it gives is right on the first row only.
class FirstRowMirror : public Mirror {
 public:
  using Mirror::Mirror;

  /// Rewrites X in `previous true or X`, which is right on all rows.
  NodeId within(NodeId met) {
    if (!graph_.looks_ahead(met)) return met;
    const std::vector<NodeId> written = parts_of(graph_, met, logic::Op::Or);
    if (std::ranges::count(written, f_.temporal().previous(f_.constant(true))) == 0) return met;
    return (*this)(met);
  }

 private:
  NodeId rewrite(NodeId id) override {
    if (!graph_.looks_ahead(id)) return id;
    const logic::Op op = graph_[id].op;
    if (op == logic::Op::Not || op == logic::Op::And || op == logic::Op::Or)
      return with_new_operands(id);
    std::optional<NodeId> sought = sought_by(id);
    while (sought && graph_.looks_ahead(*sought)) {
      const std::optional<Link> link = link_of(*sought);
      sought = link ? ends_of(*link) : std::nullopt;
    }
    return sought && sought != sought_by(id) ? f_.temporal().eventually(*sought) : id;
  }
};

}  // namespace

void to_past(automata::Obligations& obligations, Context& context) {
  Mirror any_row(obligations.spec.graph);
  FirstRowMirror first_row(obligations.spec.graph);
  const Rewrite rewrite = [&](NodeId id) { return any_row(first_row.within(id)); };
  for (std::size_t i = 0; i < obligations.duties.size(); ++i) {
    if (rewrite_duty(obligations, i, rewrite)) context.count("obligations turned to the past");
  }
}

}  // namespace vigil::passes
