#include "vigil/step/claims/judge.h"

#include <utility>

#include "vigil/logic/variables.h"
#include "vigil/step/lower/build.h"

namespace vigil::step {
namespace {

using logic::Claim;
using logic::ClaimId;
using Kind = Claim::Kind;
using Which = Claim::Which;

Expr so_far(const Expr& is_open) {
  return pick(is_open, truth(Truth::TrueSoFar), truth(Truth::True));
}
Expr differs(const Expr& a, Truth b) { return negation(equal(a, truth(b))); }
Expr opposite(Expr a) { return apply(Expr::Op::Not, Type::Truth, std::move(a)); }
Expr least(const Expr& a, const Expr& b) { return apply(Expr::Op::And, Type::Truth, a, b); }
Expr greatest(const Expr& a, const Expr& b) { return apply(Expr::Op::Or, Type::Truth, a, b); }

Place silent(Place place) {
  place.blames = boolean(false);
  return place;
}

/// Whether more parts of a conjunction can matter, given its truth so far.
Expr is_unsettled(const Expr& all, const Place& place) {
  return either(place.blames, differs(all, Truth::False));
}

bool blames_context(Kind kind) {
  return kind == Kind::Occurrence || kind == Kind::Exists || kind == Kind::Not ||
         kind == Kind::Or || kind == Kind::Equiv;
}

}  // namespace

Judge::Judge(Search& search, Unit& unit, Expr tolerance, Expr tells)
    : search_(search),
      spec_(search.spec()),
      unit_(unit),
      tolerance_(std::move(tolerance)),
      tells_(search.inquiry().takes_notes ? std::move(tells) : boolean(false)) {}

Expr Judge::judge(ClaimId id, const Place& place, Block& block) {
  enter(id, place.segment, block);
  const Kind kind = spec_[id].kind;
  Expr result;
  switch (kind) {
    case Kind::Absence: result = absence(id, place, block); break;
    case Kind::Occurrence: result = occurrence(id, place, block); break;
    case Kind::After:
    case Kind::Before:
    case Kind::Given: result = scope(id, place, block); break;
    case Kind::Between:
    case Kind::Since: result = stretches(id, place, block); break;
    case Kind::ForAll:
    case Kind::Exists: result = quantifier(id, place, block); break;
    default: result = connective(id, place, block); break;
  }
  leave(id, result, block);
  if (kind == Kind::Absence || blames_context(kind))
    count_trigger(place.blames, place.context, block);
  if (blames_context(kind))
    blame(both(place.blames, fails(result)), place.context, Cause::Later, block);
  return result;
}

Expr Judge::absence(ClaimId id, const Place& place, Block& block) {
  const Expr result = local("absent", so_far(place.is_open), block);
  for (const automata::Join& join : joins(id)) {
    search_.each_ending(join, place.segment, place.known, is_unsettled(result, place), block,
                        [&](const Match& match, Block& inner) {
                          inner.push_back({Assign{result, truth(Truth::False)}});
                          tell_case(match.notes, inner);
                          blame(place.blames, match.last, Cause::Later, inner);
                        });
  }
  return result;
}

Expr Judge::occurrence(ClaimId id, const Place& place, Block& block) {
  const Expr wanted = count(spec_[id].least);
  const Expr seen = local("seen", count(0), block);
  search_.each(joins(id)[0], place.segment, place.known, is_less(seen, wanted), block,
               [&](const Match& match, Block& inner) {
                 inner.push_back({Assign{seen, plus(seen, count(1))}});
                 tell_case(match.notes, inner);
               });
  const Expr not_yet = pick(place.is_open, truth(Truth::FalseSoFar), truth(Truth::False));
  return local("occurs", pick(is_less(seen, wanted), not_yet, truth(Truth::True)), block);
}

Expr Judge::scope(ClaimId id, const Place& place, Block& block) {
  const automata::Join& join = joins(id)[0];
  const Expr result = local("scope", so_far(place.is_open), block);
  if (spec_[id].which == Which::Each) {
    search_.each(join, place.segment, place.known, is_unsettled(result, place), block,
                 [&](const Match& match, Block& inner) {
                   const Expr one = instance(id, match, place, inner);
                   inner.push_back({Assign{result, least(result, one)}});
                 });
    return result;
  }
  const Found found = search_.first_or_last(join, spec_[id].which == Which::Last, place.segment,
                                            place.known, block);
  Block inner;
  const Match match = search_.bind(join, found.entries, place.known, inner);
  const Expr one = instance(id, match, place, inner);
  inner.push_back({Assign{result, one}});
  add_if(block, found.exists, std::move(inner));
  return result;
}

Expr Judge::instance(ClaimId id, const Match& match, const Place& place, Block& block) {
  const Claim& claim = spec_[id];
  const bool is_timed = claim.within != logic::kUntimed;
  Place part{place.segment, place.is_open, match.last, place.blames, match.known};
  if (claim.kind == Kind::After) {
    part.segment.from = local("from", row_after(match.last.row), block);
    if (is_timed) {
      const Expr limit =
          local("limit", time_after(match.last.time, upper_bound(claim.within)), block);
      part.segment.latest = local("latest", earlier(place.segment.latest, limit), block);
      part.is_open = local("is_open", both(place.is_open, at_most(now(), limit)), block);
    }
  } else if (claim.kind == Kind::Before) {
    part.segment.to = match.first.row;
    part.is_open = boolean(false);
    if (is_timed) {
      const Expr limit = local("limit", time_before(match.first.time, claim.within), block);
      const Expr& outer = place.segment.earliest;
      part.segment.earliest = local("earliest", pick(is_less(outer, limit), limit, outer), block);
    }
  }
  tell_case(match.notes, block);

  if (claim.kind == Kind::Before && claim.which == Which::Each) {
    Expr result = judge(claim.parts[0], silent(part), block);
    count_trigger(place.blames, match.last, block);
    blame(both(place.blames, fails(result)), match.last, Cause::Later, block);
    return result;
  }
  const bool may_be_unknown = claim.kind == Kind::Given || claim.which == Which::Last;
  return unknown_if(may_be_unknown ? place.is_open : boolean(false), claim.parts[0], part, block);
}

Expr Judge::unknown_if(const Expr& is_unsure, ClaimId id, Place place, Block& block) {
  if (is_unsure == boolean(false)) return judge(id, place, block);
  const Expr unknown_fails = fails(truth(Truth::Unknown));
  place.blames =
      local("blames", both(place.blames, either(negation(is_unsure), unknown_fails)), block);
  const Expr result = judge(id, place, block);
  const Expr is_pending = both(both(place.blames, is_unsure), negation(fails(result)));
  count_trigger(is_pending, place.context, block);
  blame(is_pending, place.context, Cause::End, block);
  return local("instance", pick(is_unsure, truth(Truth::Unknown), result), block);
}

Expr Judge::stretches(ClaimId id, const Place& place, Block& block) {
  const Expr result = local("scope", so_far(place.is_open), block);
  search_.each(joins(id)[0], place.segment, place.known, is_unsettled(result, place), block,
               [&](const Match& opening, Block& inner) {
                 const Expr one = stretch(id, opening, place, inner);
                 inner.push_back({Assign{result, least(result, one)}});
               });
  return result;
}

Expr Judge::stretch(ClaimId id, const Match& opening, const Place& place, Block& block) {
  const Claim& claim = spec_[id];
  const automata::Join& closer = joins(id)[1];
  Place part{place.segment, place.is_open, opening.last, place.blames, opening.known};
  part.segment.from = local("from", row_after(opening.last.row), block);
  const Found found = search_.first_or_last(closer, false, part.segment, part.known, block);
  const Expr is_left_open = local("is_open", both(place.is_open, negation(found.exists)), block);
  const Expr counts =
      claim.kind == Kind::Since ? boolean(true) : either(found.exists, place.is_open);
  const Expr result = local("stretch", truth(Truth::True), block);

  Block judged;
  tell_case(opening.notes, judged);
  const Expr to = local("to", place.segment.to, judged);
  part.segment.to = to;
  Block closed;
  const Match closing = search_.bind(closer, found.entries, part.known, closed);
  closed.push_back({Assign{to, closing.first.row}});
  tell(closing.notes, closed);

  const Expr unknown_fails = fails(truth(Truth::Unknown));
  if (logic::uses(spec_, claim.parts[0], claim.events[1])) {
    part.is_open = boolean(false);
    part.known = closing.known;
    const Expr one = judge(claim.parts[0], part, closed);
    closed.push_back({Assign{result, one}});
    add_if(judged, found.exists, std::move(closed));
    Block unclosed{{Assign{result, truth(Truth::Unknown)}}};
    count_trigger(both(place.blames, unknown_fails), opening.last, unclosed);
    blame(both(place.blames, unknown_fails), opening.last, Cause::End, unclosed);
    add_if(judged, is_left_open, std::move(unclosed));
  } else if (claim.kind == Kind::Since) {
    add_if(judged, found.exists, std::move(closed));
    part.is_open = is_left_open;
    const Expr one =
        unknown_if(closer.size() > 1 ? is_left_open : boolean(false), claim.parts[0], part, judged);
    judged.push_back({Assign{result, one}});
  } else {
    add_if(judged, found.exists, std::move(closed));
    part.is_open = is_left_open;
    part.blames =
        local("blames", both(place.blames, either(negation(is_left_open), unknown_fails)), judged);
    const Expr one = judge(claim.parts[0], part, judged);
    const Expr if_open =
        pick(is_less(one, truth(Truth::TrueSoFar)), truth(Truth::Unknown), truth(Truth::TrueSoFar));
    judged.push_back({Assign{result, pick(is_left_open, if_open, one)}});
  }
  add_if(block, counts, std::move(judged));
  return result;
}

Expr Judge::quantifier(ClaimId id, const Place& place, Block& block) {
  const Claim& claim = spec_[id];
  const bool is_all = claim.kind == Kind::ForAll;
  Function& function = search_.function();
  const Expr list =
      local("list", boxed(search_.lower(claim.list, place.known, block, place.context.row)), block);
  const Expr size = local(
      "size", apply(Expr::Op::Unbox, Type::Int, call(Builtin::ItemCount, Type::Value, {list})),
      block);
  const Expr next = local("next", integer(Type::Int, 0), block);
  const Expr result =
      local(is_all ? "all" : "any", truth(is_all ? Truth::True : Truth::False), block);

  Block body;
  const Expr item = let(function, body, spec_[claim.item].name,
                        call(Builtin::Index, Type::Value, {list, boxed({next})}));
  Place part = is_all ? place : silent(place);
  for (const logic::NodeId mention : logic::mentions_in(spec_, claim.parts[0])) {
    if (logic::variable_of(spec_.graph, mention) == claim.item) part.known[mention] = {item};
  }
  tell_case({{Tell{.kind = Note::Kind::Bind, .id = logic::index(claim.item), .values = {item}}}},
            body);
  const Expr one = judge(claim.parts[0], part, body);
  body.push_back({Assign{result, is_all ? least(result, one) : greatest(result, one)}});
  body.push_back({Assign{next, apply(Expr::Op::Add, Type::Int, next, integer(Type::Int, 1))}});
  const Expr goes_on = is_all ? is_unsettled(result, place) : differs(result, Truth::True);
  block.push_back(as_long_as(both(is_less(next, size), goes_on), std::move(body)));
  return result;
}

Expr Judge::connective(ClaimId id, const Place& place, Block& block) {
  const Claim& claim = spec_[id];
  tell_case({}, block);
  const Expr left = judge(claim.parts[0], claim.kind == Kind::And ? place : silent(place), block);
  if (claim.kind == Kind::Not) return local("negated", opposite(left), block);
  if (claim.kind == Kind::Equiv) {
    const Expr right = judge(claim.parts[1], silent(place), block);
    return local("same", least(greatest(opposite(left), right), greatest(left, opposite(right))),
                 block);
  }

  const bool is_all = claim.kind == Kind::And;
  const Expr result =
      local(is_all ? "all" : "any", claim.kind == Kind::Implies ? opposite(left) : left, block);
  Block rest;
  Place part = claim.kind == Kind::Or ? silent(place) : place;
  if (claim.kind == Kind::Implies)
    part.blames = local("blames", both(place.blames, fails(result)), rest);
  const Expr right = judge(claim.parts[1], part, rest);
  rest.push_back({Assign{result, is_all ? least(result, right) : greatest(result, right)}});
  add_if(block, is_all ? is_unsettled(result, place) : differs(result, Truth::True),
         std::move(rest));
  return result;
}

Expr Judge::fails(const Expr& truth) const { return at_most(truth, tolerance_); }

void Judge::blame(const Expr& condition, const Stamp& row, Cause cause, Block& block) const {
  add_if(block, condition,
         {{Mark{kBlamed, row.row, {{Violate{row.row, row.time, count(1), cause}}}}}});
}

void Judge::count_trigger(const Expr& condition, const Stamp& row, Block& block) const {
  if (!unit_.triggers) return;
  add_if(block, condition, {{Mark{kTriggered, row.row, count_one_trigger(unit_)}}});
}

void Judge::enter(ClaimId id, const Segment& segment, Block& block) const {
  Tell note{Note::Kind::Enter, logic::index(id), segment.from, segment.to};
  note.is_root = id == search_.inquiry().root;
  tell({{std::move(note)}}, block);
}

void Judge::tell_case(const Block& binds, Block& block) const {
  Block notes{{Tell{Note::Kind::Case}}};
  append(notes, binds);
  tell(std::move(notes), block);
}

void Judge::leave(ClaimId id, const Expr& truth, Block& block) const {
  tell({{Tell{.kind = Note::Kind::Leave, .id = logic::index(id), .truth = truth}}}, block);
}

void Judge::tell(Block notes, Block& block) const { add_if(block, tells_, std::move(notes)); }

/// A constant condition stays one, so that what depends on it folds.
Expr Judge::local(const char* name, Expr value, Block& block) const {
  if (value.type == Type::Bool && value.op == Expr::Op::Integer) return value;
  return let(search_.function(), block, name, std::move(value));
}

const std::vector<automata::Join>& Judge::joins(ClaimId id) const {
  return search_.inquiry().joins.at(id);
}

}  // namespace vigil::step
