// Values, and those that recall earlier rows: `prev`, held fields and windows.
#include <cstdint>
#include <variant>

#include "vigil/solver/temporal/encoder.h"

namespace vigil::solver {

const Symbolic& Encoder::value(logic::NodeId id, std::size_t row) {
  std::deque<Symbolic>& column = values_[id];
  while (column.size() <= row) {
    column.push_back(encode_value(id, column.size()));
  }
  return column[row];
}

Symbolic Encoder::encode_value(logic::NodeId id, std::size_t row) {
  const logic::Node& node = graph_[id];
  if (graph_.is_temporal(id) || (node.op >= logic::Op::Not && node.op <= logic::Op::Whole)) {
    return Symbolic::of_truth(truth(id, row));
  }
  if (node.op == logic::Op::Count) return Symbolic::of_number(terms_.count(counted(node, row)));
  if (logic::is_window(node.op)) return window(node, row);
  if (node.op == logic::Op::Prev) return before(node.operands[0], row);
  if (node.op == logic::Op::Field) {
    const auto field = std::get<logic::FieldId>(node.detail);
    const Symbolic& cell = trace_.cell(field, row);
    if (!trace_.spec().fields[index(field)].hold) return cell;
    return trace_.choose(cell.is_present(), cell, before(id, row));
  }
  std::vector<Symbolic> operands;
  operands.reserve(node.operands.size());
  for (const logic::NodeId operand : node.operands) operands.push_back(value(operand, row));
  return trace_.apply(node, operands);
}

/// The value on the row before, in the same key's trace.
Symbolic Encoder::before(logic::NodeId id, std::size_t row) {
  if (row > 0 && division_.is_whole()) return value(id, row - 1);
  Symbolic result = Symbolic::missing(terms_);
  for (std::size_t earlier = 0; earlier < row; ++earlier) {
    const Term precedes = division_.precedes(earlier, row);
    result = trace_.choose(precedes, value(id, earlier), result);
  }
  return result;
}

/// For each row that may count, whether it does.
std::vector<Term> Encoder::counted(const logic::Node& count, std::size_t row) {
  const logic::IntervalId interval = std::get<logic::Timing>(count.detail).interval;
  std::vector<Term> truths;
  for (std::size_t earlier = 0; earlier <= row; ++earlier) {
    const Term inside = apart_by(interval, earlier, row) && division_.together(earlier, row);
    if (!inside.is_false()) truths.push_back(inside && truth(count.operands[0], earlier));
  }
  return truths;
}

/// A comparison of a count with a constant, by a Tally. Nothing if it is not that, or too large.
std::optional<Term> Encoder::compare_count(const logic::Node& node, std::size_t row) {
  using logic::Op;
  constexpr std::size_t kMostTerms = 200'000;
  if (node.op < Op::Equal || node.op > Op::GreaterEqual) return std::nullopt;
  const std::size_t side = graph_[node.operands[0]].op == Op::Count ? 0 : 1;
  const Op other = graph_[node.operands[1 - side]].op;
  const logic::Node& count = graph_[node.operands[side]];
  if (count.op != Op::Count || (other != Op::Literal && other != Op::Constant)) return std::nullopt;

  const std::vector<Term> truths = counted(count, row);
  std::vector<Symbolic> operands(2, value(node.operands[1 - side], row));
  std::vector<Term> answers;
  std::size_t most = 0;  // From here on, the answer stays the same.
  for (std::size_t n = 0; n <= truths.size(); ++n) {
    operands[side] = Symbolic::of_number(terms_.integer(n));
    answers.push_back(trace_.apply(node, operands).is_true());
    if (answers[n] != answers[most]) most = n;
  }
  if (most * truths.size() * (trace_.rows() - most) > kMostTerms) return std::nullopt;

  const Tally tally = tally_of(terms_, truths, most);
  Term result = answers[0];
  for (std::size_t n = 1; n <= most; ++n) {
    if (answers[n] != answers[n - 1]) result = ite(tally[n], answers[n], result);
  }
  return result;
}

Symbolic Encoder::window(const logic::Node& node, std::size_t row) {
  using logic::Op;
  const logic::IntervalId interval = std::get<logic::Timing>(node.detail).interval;
  const Symbolic zero = Symbolic::of_number(terms_.integer(0));
  const bool adds = node.op == Op::Sum || node.op == Op::Average;
  Symbolic result = adds ? zero : Symbolic::missing(terms_);
  std::vector<Term> taken;
  for (std::size_t earlier = 0; earlier <= row; ++earlier) {
    const Term inside = apart_by(interval, earlier, row) && division_.together(earlier, row);
    if (inside.is_false()) continue;
    const Symbolic& sample = value(node.operands[0], earlier);
    taken.push_back(inside && sample.is_number);
    const Symbolic number = Symbolic::of_number(sample.number);
    if (adds) {
      result = Symbolic::of_number(result.number + ite(taken.back(), number.number, zero.number));
    } else {
      const Term wins = node.op == Op::Least ? at_most(number.number, result.number)
                                             : at_most(result.number, number.number);
      result = trace_.choose(taken.back() && (!result.is_number || wins), number, result);
    }
  }
  if (node.op != Op::Average) return result;

  // A case for each divisor keeps the arithmetic linear.
  const Term count = terms_.count(taken);
  Symbolic average = Symbolic::missing(terms_);
  for (std::size_t n = 1; n <= taken.size(); ++n) {
    const Term divisor = terms_.integer(static_cast<std::int64_t>(n));
    const Symbolic share = trace_.apply(Op::Divide, result, Symbolic::of_number(divisor));
    average = trace_.choose(equal(count, divisor), share, average);
  }
  return average;
}

}  // namespace vigil::solver
