// Op::Excess: a count for each row that may open a stretch.
#include <cstdint>
#include <variant>

#include "vigil/solver/temporal/encoder.h"

namespace vigil::solver {

Term Encoder::excess(logic::NodeId id, std::size_t row) {
  const logic::Node& node = graph_[id];
  const auto most = static_cast<std::size_t>(
      std::get<std::int64_t>(std::get<logic::Literal>(graph_[node.operands[4]].detail)));
  if (most > row) return terms_.boolean(false);
  // Then all stretches treat a later row alike, and one count serves for all of them.
  const bool is_shared =
      division_.is_whole() && std::get<logic::Timing>(node.detail).interval == logic::kUntimed;

  std::vector<Term>& column = excesses_[id];
  std::vector<Count>& counts = counts_[id];
  while (column.size() <= row) {
    const std::size_t next = column.size();
    const Term opens = truth(node.operands[2], next);
    if (is_shared && !counts.empty()) {
      counts.back().begin = next;
      counts.back().waiting = opens;
    } else if (!opens.is_false()) {
      counts.push_back({next, opens, tally_from(terms_.boolean(false), most)});
    }
    std::vector<Term> ways;
    ways.reserve(counts.size());
    for (Count& count : counts) ways.push_back(follow(node, count, next));
    column.push_back(terms_.any(ways));
  }
  return column[row];
}

/// Takes the next row into the count, and tells whether it is one too many.
Term Encoder::follow(const logic::Node& excess, Count& count, std::size_t row) {
  if (count.waiting.is_false() && count.tally[0].is_false()) return terms_.boolean(false);
  const Term first = truth(excess.operands[0], row);
  const Term later = truth(excess.operands[1], row);
  const Term goes_on = truth(excess.operands[3], row);
  const Term together = division_.together(count.begin, row);
  const Term in_time = apart_by(std::get<logic::Timing>(excess.detail).interval, count.begin, row);

  const Term waited = row == count.begin ? count.waiting : count.waiting && goes_on;
  count.waiting = ite(together, waited && !in_time, count.waiting);
  Tally entering = tally_from(waited && in_time, count.tally.size() - 1);
  Tally staying = count.tally;
  const Term stays = goes_on && in_time;
  const Term too_many = (entering.back() && first) || (stays && staying.back() && later);

  count_if(first, entering);
  count_if(later, staying);
  for (std::size_t n = 0; n < staying.size(); ++n) {
    count.tally[n] = ite(together, entering[n] || (stays && staying[n]), count.tally[n]);
  }
  return together && too_many;
}

}  // namespace vigil::solver
