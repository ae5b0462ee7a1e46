#include "vigil/step/common.h"

#include <map>
#include <optional>
#include <set>

#include "vigil/step/walk.h"

namespace vigil::step {
namespace {

std::optional<Source> named_by(const Expr& expr) {
  const auto id = static_cast<std::size_t>(expr.id);
  switch (expr.op) {
    case Expr::Op::Local: return Source{Source::Kind::Local, id};
    case Expr::Op::Shared: return Source{Source::Kind::Shared, id};
    case Expr::Op::Variable:
    case Expr::Op::Total:
    case Expr::Op::Average: return Source{Source::Kind::Variable, id};
    case Expr::Op::Size:
    case Expr::Op::Cell: return Source{Source::Kind::Queue, id};
    default: return std::nullopt;
  }
}

std::optional<Source> written_by(const Statement& statement) {
  return std::visit(
      [](const auto& what) -> std::optional<Source> {
        if constexpr (requires { what.place; }) return named_by(what.place);
        if constexpr (requires { what.local; }) return Source{Source::Kind::Local, what.local};
        if constexpr (requires { what.queue; }) return Source{Source::Kind::Queue, what.queue};
        if constexpr (requires { what.variable; })
          return Source{Source::Kind::Variable, what.variable};
        return std::nullopt;
      },
      statement.what);
}

/// All that an outermost statement writes is taken to depend on all that it reads.
class Flow {
 public:
  explicit Flow(const Unit& unit) {
    for (const Statement& statement : unit.step.body) {
      reads_.emplace_back();
      const auto* invoke = std::get_if<Invoke>(&statement.what);
      note(invoke != nullptr ? unit.helpers[invoke->helper].body : Block{statement},
           invoke == nullptr);
    }
  }

  void gather(Source part, std::set<Source>& seen, std::vector<Source>& found) const {
    if (!seen.insert(part).second) return;
    if (const auto writers = writers_.find(part); writers != writers_.end()) {
      for (const std::size_t writer : writers->second) {
        for (const Source read : reads_[writer]) gather(read, seen, found);
      }
    }
    if (part.kind != Source::Kind::Local && part.kind != Source::Kind::Shared)
      found.push_back(part);
  }

 private:
  /// A helper's locals are its own.
  void note(const Block& block, bool with_locals) {
    const auto counts = [&](std::optional<Source> part) {
      return part && (with_locals || part->kind != Source::Kind::Local);
    };
    for_each_expr(block, [&](const Expr& expr) {
      if (const auto part = named_by(expr); counts(part)) reads_.back().push_back(*part);
    });
    for_each_statement(block, [&](const Statement& statement) {
      if (const auto* use = std::get_if<Use>(&statement.what)) {
        reads_.back().push_back({Source::Kind::Tool, use->tool});
      }
      const std::optional<Source> part = written_by(statement);
      if (!counts(part)) return;
      writers_[*part].insert(reads_.size() - 1);
      // A queue that is full cuts the statement short.
      if (part->kind == Source::Kind::Queue) reads_.back().push_back(*part);
    });
  }

  std::vector<std::vector<Source>> reads_;  ///< By statement.
  std::map<Source, std::set<std::size_t>> writers_;
};

}  // namespace

std::vector<std::vector<Source>> sources_of(const Program& program) {
  std::vector<std::vector<Source>> all(program.units.size());
  if (!program.common) return all;
  const Flow flow(*program.common);
  for (const Unit& unit : program.units) {
    std::set<Source> seen;
    for_each_expr(unit.step.body, [&](const Expr& expr) {
      if (expr.op == Expr::Op::Shared) flow.gather(*named_by(expr), seen, all[unit.property]);
    });
  }
  return all;
}

std::vector<Type> shared_types(const Program& program) {
  std::vector<Type> types(program.shared.size(), Type::Bool);
  if (!program.common) return types;
  for_each_expr(program.common->step.body, [&](const Expr& expr) {
    if (expr.op == Expr::Op::Shared) types[expr.id] = expr.type;
  });
  return types;
}

}  // namespace vigil::step
