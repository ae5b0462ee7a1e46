#include "vigil/step/claims/search.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "vigil/logic/variables.h"
#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using automata::Join;
using automata::Lookup;
using logic::NodeId;

Expr of_entry(Expr::Op op, Type type, std::size_t table, const Expr& entry,
              std::size_t column = 0) {
  return {op, type, static_cast<std::int64_t>(table), static_cast<std::uint32_t>(column), {entry}};
}

Stamp stamp_of(const Lookup& lookup, const Expr& entry) {
  if (!lookup.table) return {this_row(), now()};
  return {of_entry(Expr::Op::EntryRow, Type::Row, *lookup.table, entry),
          of_entry(Expr::Op::EntryTime, Type::Time, *lookup.table, entry)};
}

Expr later(const Expr& a, const Expr& b) { return pick(is_less(a, b), b, a); }

std::string local_name(const logic::Variable& variable) {
  return variable.name.empty() ? variable.event : variable.name;
}

}  // namespace

struct Search::Walk {
  const Join& join;
  Segment segment;
  const Body& body;
  bool backwards = false;
  /// From this look-up inwards, the first match is enough.
  std::size_t once_from = SIZE_MAX;
  bool first_is_last = false;  ///< Whether the other members must come before the first.
  std::optional<Expr> reached = std::nullopt;  ///< Is set to each row of the first look-up.
};

void Search::each(const Join& join, const Segment& segment, const Known& known, const Expr& goes_on,
                  Block& block, const Body& body) {
  descend({join, segment, body}, {.known = known}, goes_on, block);
}

void Search::each_ending(const Join& join, const Segment& segment, const Known& known,
                         const Expr& goes_on, Block& block, const Body& body) {
  descend({join, segment, body, false, 1, true}, {.known = known}, goes_on, block);
}

Found Search::first_or_last(const Join& join, bool last, const Segment& segment, const Known& known,
                            Block& block) {
  Found found{let(function_, block, "found", boolean(false))};
  Block keep{{Assign{found.exists, boolean(true)}}};
  for (const Lookup& lookup : join) {
    const std::string name = (last ? "last " : "first ") + local_name(spec_[lookup.variable]);
    found.entries.push_back(let(function_, block, name, count(0)));
  }
  const auto keeping = [&](const Match& match) {
    Block kept = keep;
    for (std::size_t i = 0; i < join.size(); ++i) {
      kept.push_back({Assign{found.entries[i], match.entries[i]}});
    }
    return kept;
  };
  if (join.size() == 1) {
    const Body body = [&](const Match& match, Block& inner) { append(inner, keeping(match)); };
    descend({join, segment, body, last}, {.known = known}, negation(found.exists), block);
    return found;
  }

  // The scans meet the matches in the order of the members' rows, which settles a tie. Within the
  // innermost, that is also the order of the matches.
  const Expr best_last = let(function_, block, "best_last", integer(Type::Row, last ? -1 : kNoRow));
  const Expr best_first = let(function_, block, "best_first", integer(Type::Row, 0));
  const Body body = [&](const Match& match, Block& inner) {
    const auto beats = [&](const Expr& a, const Expr& b) {
      return last ? is_less(b, a) : is_less(a, b);
    };
    Block kept = keeping(match);
    kept.push_back({Assign{best_last, match.last.row}});
    kept.push_back({Assign{best_first, match.first.row}});
    add_if(inner,
           either(beats(match.last.row, best_last),
                  both(equal(match.last.row, best_last), beats(match.first.row, best_first))),
           std::move(kept));
  };
  Walk walk{join, segment, body, last, join.size() - 1};
  Expr goes_on = boolean(true);
  if (!last) {
    // No match with a row past the best one's last can beat it.
    walk.reached = let(function_, block, "reached", integer(Type::Row, 0));
    goes_on = at_most(*walk.reached, best_last);
    walk.segment.to = earlier(segment.to, time_after(best_last, integer(Type::Row, 1)));
  }
  descend(walk, {.known = known}, goes_on, block);
  return found;
}

Match Search::bind(const Join& join, const std::vector<Expr>& entries, const Known& known,
                   Block& block) {
  Match match{.known = known};
  for (std::size_t i = 0; i < join.size(); ++i) add_member(join[i], entries[i], match, block);
  return match;
}

void Search::descend(const Walk& walk, const Match& outer, Expr goes_on, Block& block) {
  const std::size_t level = outer.entries.size();
  if (level == walk.join.size()) return walk.body(outer, block);
  if (level == walk.once_from) {
    const Expr is_done = let(function_, block, "matched", boolean(false));
    const Body body = [&](const Match& match, Block& inner) {
      inner.push_back({Assign{is_done, boolean(true)}});
      walk.body(match, inner);
    };
    const Walk rest{walk.join, walk.segment, body, walk.backwards, SIZE_MAX, walk.first_is_last};
    return descend(rest, outer, negation(is_done), block);
  }

  const Lookup& lookup = walk.join[level];
  if (!lookup.table) {
    return if_selected(lookup.rows, {}, block,
                       [&](Predicates&, Block& inner) { test(walk, outer, {}, goes_on, inner); });
  }
  const Expr entry = add_local(function_, local_name(spec_[lookup.variable]), Type::Count);
  Scan scan{static_cast<std::size_t>(entry.id), *lookup.table, lookup.index};
  const Expr row = level > 0 ? outer.last.row : this_row();
  for (const NodeId part : lookup.key)
    scan.key.push_back(boxed(lower(part, outer.known, block, row)));
  scan.segment = walk.segment;
  if (walk.first_is_last && level > 0) scan.segment.to = outer.last.row;
  scan.backwards = walk.backwards;
  scan.goes_on = goes_on;
  if (walk.reached && level == 0) {
    scan.body.push_back({Assign{*walk.reached, stamp_of(lookup, entry).row}});
  }
  test(walk, outer, entry, std::move(goes_on), scan.body);
  block.push_back({std::move(scan)});
}

void Search::test(const Walk& walk, Match match, const Expr& entry, Expr goes_on, Block& block) {
  const std::size_t level = match.entries.size();
  const Lookup& lookup = walk.join[level];
  const Expr row = stamp_of(lookup, entry).row;
  Expr is_distinct = boolean(true);
  for (std::size_t i = walk.first_is_last ? 1 : 0; i < level; ++i) {
    const Lookup& other = walk.join[i];
    if (!other.table || other.rows.type != lookup.rows.type) continue;
    is_distinct = both(is_distinct, negation(equal(stamp_of(other, match.entries[i]).row, row)));
  }

  Block tested;
  const Stamp last = match.last;
  add_member(lookup, entry, match, tested);
  if (walk.first_is_last && level > 0) match.last = last;
  const Expr holds = lower(lookup.rest, match.known, tested, row).value;
  Block inner;
  descend(walk, match, std::move(goes_on), inner);
  add_if(tested, holds, std::move(inner));
  add_if(block, is_distinct, std::move(tested));
}

void Search::add_member(const Lookup& lookup, const Expr& entry, Match& match, Block& block) {
  const Stamp stamp = stamp_of(lookup, entry);
  if (match.entries.empty()) {
    match.first = match.last = stamp;
  } else {
    // Times never decrease, so the first row has the least.
    match.first = {let(function_, block, "first_row", earlier(match.first.row, stamp.row)),
                   let(function_, block, "first_time", earlier(match.first.time, stamp.time))};
    match.last = {let(function_, block, "last_row", later(match.last.row, stamp.row)),
                  let(function_, block, "last_time", later(match.last.time, stamp.time))};
  }
  match.entries.push_back(entry);

  Tell bind{Note::Kind::Bind, logic::index(lookup.variable), stamp.row};
  bind.time = stamp.time;
  for (const NodeId mention : logic::mentions_in(spec_, inquiry_.root)) {
    if (logic::variable_of(spec_.graph, mention) != lookup.variable) continue;
    const NodeId field = spec_.graph[mention].operands[0];
    if (lookup.table) {
      const std::vector<NodeId>& columns = inquiry_.tables[*lookup.table].columns;
      const auto column =
          static_cast<std::size_t>(std::ranges::find(columns, field) - columns.begin());
      if (column == columns.size()) continue;  // Only the table's own condition reads it.
      match.known[mention] = {
          of_entry(Expr::Op::EntryCell, Type::Value, *lookup.table, entry, column)};
    } else {
      match.known[mention] = row_.lower(field);
    }
    bind.values.push_back(boxed(match.known[mention]));
  }
  if (inquiry_.takes_notes) match.notes.push_back({std::move(bind)});
}

void Search::if_selected(const automata::Selection& rows, const std::vector<NodeId>& values,
                         Block& block, const std::function<void(Predicates&, Block&)>& body) {
  // A held field must see every row, so fields are read outside.
  Known fields;
  gather_fields(rows.condition, fields);
  for (const NodeId value : values) gather_fields(value, fields);
  const Expr is_of_type = row_.truth(rows.type);

  Block tested;
  const Expr holds = lower(rows.condition, fields, tested, this_row()).value;
  Block inner;
  Predicates predicates = row_.nested(function_, inner, fields, this_row());
  body(predicates, inner);
  add_if(tested, holds, std::move(inner));
  add_if(block, is_of_type, std::move(tested));
}

Operand Search::lower(NodeId node, const Known& known, Block& block, const Expr& row) {
  return row_.nested(function_, block, known, row).lower(node);
}

void Search::gather_fields(NodeId node, Known& known) {
  std::set<NodeId> seen{node};
  for (std::vector<NodeId> stack{node}; !stack.empty();) {
    const NodeId id = stack.back();
    stack.pop_back();
    if (spec_.graph[id].op == logic::Op::Field) known[id] = row_.lower(id);
    for (const NodeId operand : spec_.graph[id].operands) {
      if (seen.insert(operand).second) stack.push_back(operand);
    }
  }
}

}  // namespace vigil::step
