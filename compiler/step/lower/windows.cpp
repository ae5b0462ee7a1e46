#include "vigil/step/lower/windows.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using automata::Extent;
using automata::Role;

constexpr std::size_t kTime = 0;
constexpr std::size_t kValue = 1;

Expr change(const Expr& place, Expr amount, bool takes_back) {
  return apply(takes_back ? Expr::Op::Subtract : Expr::Op::Add, Type::Int, place,
               std::move(amount));
}

class Window {
 public:
  Window(const logic::Graph& graph, Unit& unit, const logic::Node& node, const Operand& operand)
      : unit_(unit),
        op_(node.op),
        id_(std::get<logic::Timing>(node.detail).interval),
        interval_(graph[id_]),
        row_(operand) {
    if (op_ == logic::Op::Count) {
      row_.present = operand.value;
    } else if (!is_scalar()) {
      row_.value = boxed(operand);
      row_.present = call(Builtin::IsNumber, Type::Bool, {row_.value});
    }
    if (!interval_.starts_now()) early_ = add_queue("early", Extent::Kind::Ripening);
    if (interval_.upper) inside_ = add_queue("window", Extent::Kind::Window);
    if (!inside_) size_ = add_variable(unit, {"values", Type::Int});
    if (op_ == logic::Op::Sum || op_ == logic::Op::Average || (is_extreme() && !inside_)) {
      const Type type = is_extreme() || is_scalar() ? row_.value.type : Type::Sum;
      total_ = add_variable(
          unit, {.name = is_extreme() ? "best" : "total", .type = type, .role = Role::Scratch});
    }
  }

  [[nodiscard]] Block slide() const {
    Block block;
    if (inside_) {
      Block leave;
      if (total_) accumulate(oldest(*inside_, kValue), true, leave);
      leave.push_back({Pop{*inside_}});
      block.push_back(as_long_as(is_too_old(*inside_), std::move(leave)));
    }
    if (early_) {
      Choose ripen{{}, true};
      if (inside_) ripen.branches.push_back({is_too_old(*early_), {{Pop{*early_}}}});
      Block enter =
          admit(oldest(*early_, kTime), op_ == logic::Op::Count ? Expr() : oldest(*early_, kValue));
      enter.push_back({Pop{*early_}});
      const Expr is_ripe = at_most(lower_bound(id_), age_of(oldest(*early_, kTime)));
      ripen.branches.push_back({both(has_entries(*early_), is_ripe), std::move(enter)});
      block.push_back({std::move(ripen)});
    }
    return block;
  }

  [[nodiscard]] Statement take_row() const {
    if (!early_) return when(row_.present, admit(now(), row_.value));
    Choose choice;
    if (interval_.lower.constant && !interval_.lower.open) {
      const Expr starts_now = equal(lower_bound(id_), integer(Type::Time, 0));
      choice.branches.push_back({both(row_.present, starts_now), admit(now(), row_.value)});
    }
    choice.branches.push_back({row_.present, {push(*early_, now(), row_.value)}});
    return {std::move(choice)};
  }

  [[nodiscard]] Operand result() const {
    const Expr size = inside_ ? leaf(Expr::Op::Size, Type::Int, *inside_) : *size_;
    if (op_ == logic::Op::Count) return {size, boolean(true), 0, INT64_MAX};
    if (is_extreme()) {
      const Expr any = is_positive(size);
      const Expr best = inside_ ? oldest(*inside_, kValue) : *total_;
      if (!is_scalar()) return {pick(any, best, leaf(Expr::Op::Missing, Type::Value))};
      return {pick(any, best, integer(Type::Int, 0)), any, std::min<std::int64_t>(row_.least, 0),
              std::max<std::int64_t>(row_.most, 0)};
    }
    if (!is_scalar()) {
      return {leaf(op_ == logic::Op::Sum ? Expr::Op::Total : Expr::Op::Average, Type::Value,
                   total_->id)};
    }
    if (op_ == logic::Op::Sum) return {*total_};
    return {call(Builtin::Divide, Type::Value, {boxed({*total_}), boxed({size})})};
  }

  void add_alarms(std::vector<Expr>& alarms) const {
    for (const auto& queue : {early_, inside_}) {
      if (!queue || !inside_) continue;
      const Expr newest = cell(unit_, *queue, minus(size_of(*queue), count(1)), kTime);
      alarms.push_back(alarm(has_entries(*queue), newest, upper_bound(id_), true));
    }
  }

 private:
  [[nodiscard]] bool is_extreme() const {
    return op_ == logic::Op::Least || op_ == logic::Op::Greatest;
  }

  /// Whether plain integers will do. A sum of them must not overflow: memory runs out before a
  /// window holds 2^31 values, and time before a trace has 2^47 rows.
  [[nodiscard]] bool is_scalar() const {
    if (row_.value.type != Type::Int) return false;
    const std::int64_t largest = std::int64_t{1} << (interval_.upper ? 32 : 16);
    return is_extreme() || (row_.least > -largest && row_.most < largest);
  }

  std::size_t add_queue(const char* name, Extent::Kind kind) {
    Queue queue{name, {{"time", Type::Time}}, {kind, id_}};
    if (op_ != logic::Op::Count) queue.columns.push_back({"value", row_.value.type});
    unit_.queues.push_back(std::move(queue));
    return unit_.queues.size() - 1;
  }

  static Expr has_entries(std::size_t queue) { return is_positive(size_of(queue)); }
  [[nodiscard]] Expr oldest(std::size_t queue, std::size_t column) const {
    return cell(unit_, queue, count(0), column);
  }
  [[nodiscard]] Expr is_too_old(std::size_t queue) const {
    return both(has_entries(queue), is_less(upper_bound(id_), age_of(oldest(queue, kTime))));
  }
  [[nodiscard]] Statement push(std::size_t queue, const Expr& time, const Expr& value) const {
    return {Push{queue, op_ == logic::Op::Count ? std::vector{time} : std::vector{time, value}}};
  }

  [[nodiscard]] Expr is_as_good(const Expr& a, const Expr& b) const {
    const Expr& low = op_ == logic::Op::Least ? a : b;
    const Expr& high = op_ == logic::Op::Least ? b : a;
    return is_scalar() ? at_most(low, high) : call(Builtin::LessEqual, Type::Bool, {low, high});
  }

  void accumulate(const Expr& value, bool takes_back, Block& block) const {
    if (is_scalar()) {
      block.push_back({Assign{*total_, change(*total_, value, takes_back)}});
    } else {
      block.push_back({Accumulate{static_cast<std::size_t>(total_->id), value, takes_back}});
    }
  }

  [[nodiscard]] Block admit(const Expr& time, const Expr& value) const {
    Block block;
    if (is_extreme() && inside_) {
      const Expr newest = cell(unit_, *inside_, minus(size_of(*inside_), count(1)), kValue);
      block.push_back(as_long_as(both(has_entries(*inside_), is_as_good(value, newest)),
                                 {{Pop{*inside_, true}}}));
    } else if (is_extreme()) {
      const Expr is_first = equal(*size_, integer(Type::Int, 0));
      block.push_back(
          when(either(is_first, is_as_good(value, *total_)), {{Assign{*total_, value}}}));
    } else if (total_) {
      accumulate(value, false, block);
    }
    block.push_back(inside_
                        ? push(*inside_, time, value)
                        : Statement{Assign{*size_, change(*size_, integer(Type::Int, 1), false)}});
    return block;
  }

  Unit& unit_;
  logic::Op op_;
  logic::IntervalId id_;
  logic::Interval interval_;
  Operand row_;
  std::optional<std::size_t> early_;
  std::optional<std::size_t> inside_;
  std::optional<Expr> size_;   ///< Where there is no `inside_`, since values never leave.
  std::optional<Expr> total_;  ///< A sum; or, with no `inside_`, the best so far.
};

}  // namespace

Operand Windows::add(const logic::Node& node, const Operand& operand, const std::string& name) {
  empty_ = false;
  const auto named = [&](const std::string& words, Expr value) {
    const bool is_cheap = value.op == Expr::Op::Local || value.op == Expr::Op::Integer;
    return is_cheap ? value : let(unit_.step, unit_.step.body, words, std::move(value));
  };
  Operand row = operand;
  row.value = named("sample", std::move(row.value));

  const Window window(graph_, unit_, node, row);
  const Block slide = window.slide();
  slide_.insert(slide_.end(), slide.begin(), slide.end());
  window.add_alarms(alarms_);
  unit_.step.body.insert(unit_.step.body.end(), slide.begin(), slide.end());
  unit_.step.body.push_back(window.take_row());

  Operand result = window.result();
  result.value = named(name, std::move(result.value));
  result.present = named("has " + name, std::move(result.present));
  return result;
}

void Windows::let_time_pass(Block& block, std::vector<Expr>& alarms) const {
  block.insert(block.end(), slide_.begin(), slide_.end());
  alarms.insert(alarms.end(), alarms_.begin(), alarms_.end());
}

}  // namespace vigil::step
