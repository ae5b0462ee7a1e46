"""Searches all the endless runs of the model for one that breaks a rule.

Each search moves a set of rows forward, and gives the rows on which some run shows the fault.
"""

from typing import Optional

from model import Model, Rows
from sentences import Condition, Rule

Either = list[Condition]  # Holds where one of them does.


def both(one: Either, other: Either) -> Either:
    return [Condition(a.before & b.before, a.now & b.now) for a in one for b in other]


class Search:
    def __init__(self, model: Model, rule: Rule) -> None:
        self.model, self.rule = model, rule
        self.anywhere = model.all | model.start
        self.true = [Condition(self.anywhere, model.all)]
        self.p, self.s, self.z = ([each] if each else [] for each in (rule.p, rule.s, rule.z))
        self.not_p, self.not_s, self.not_z = map(self.opposite, (rule.p, rule.s, rule.z))

    def opposite(self, condition: Optional[Condition]) -> Either:
        if not condition:
            return self.true
        return [
            Condition(self.anywhere ^ condition.before, self.model.all),
            Condition(self.anywhere, self.model.all ^ condition.now),
        ]

    def advance(self, rows: Rows, condition: Either) -> Rows:
        reached = 0
        for before, now in condition:
            if rows & before and now:
                reached |= self.model.may_follow(rows & before) & now
        return reached

    def repeat(self, rows: Rows, condition: Either, steps: int) -> Rows:
        for _ in range(steps):
            rows = self.advance(rows, condition)
        return rows

    def spread(self, rows: Rows, condition: Either, most_steps: Optional[int] = None) -> Rows:
        fresh, steps = rows, 0
        while fresh and steps != most_steps:
            fresh = self.advance(fresh, condition) & ~rows
            rows, steps = rows | fresh, steps + 1
        return rows

    def same(self) -> Rows:
        return self.advance(self.anywhere, both(self.p, self.not_s))

    next = same

    def response(self) -> Rows:
        rows, condition, age = self.anywhere, self.p, 0
        seen = set()
        while True:
            if age >= self.rule.least:
                condition = both(condition, self.not_s)
            if cancelled := self.advance(rows, both(condition, self.z)):
                return cancelled
            rows = self.advance(rows, condition)
            if not rows or age == self.rule.bound or rows in seen:  # Seen: it can wait for ever.
                return rows
            if age >= self.rule.least:
                seen.add(rows)
            condition, age = self.true, age + 1

    def precedence(self) -> Rows:
        if self.rule.bound is None:
            rows = self.spread(self.model.start, self.not_s)
        else:
            start = 0 if self.rule.spares_start else self.model.start
            rows = self.model.all | start
            for age in range(self.rule.bound, 0, -1):
                rows = start | self.advance(
                    rows, self.true if age < self.rule.least else self.not_s
                )
        return self.advance(rows, self.p if self.rule.least else both(self.p, self.not_s))

    def absence(self) -> Rows:
        least, bound = self.rule.least, self.rule.bound
        opens, forbidden = both(self.p, self.not_z), both(self.s, self.not_z)
        if least == 0 and (at_once := self.advance(self.anywhere, both(opens, self.s))):
            return at_once
        if bound == 0:
            return 0
        unwatched = max(least - 1, 0)
        rows = self.repeat(self.advance(self.anywhere, opens), self.not_z, unwatched)
        rows = self.spread(rows, self.not_z, None if bound is None else bound - 1 - unwatched)
        return self.advance(rows, forbidden)

    def once(self) -> Rows:
        counted = both(self.p, self.not_z)
        return self.advance(self.spread(self.advance(self.anywhere, counted), self.not_z), counted)

    def shortest(self) -> Rows:
        if self.rule.bound < 2:
            return 0
        risen = self.advance(self.advance(self.anywhere, self.not_p), self.p)
        return self.advance(self.spread(risen, self.p, self.rule.bound - 2), self.not_p)

    def longest(self) -> Rows:
        return self.repeat(self.anywhere, self.p, self.rule.bound + 1)

    def recurrence(self) -> Rows:
        return self.repeat(self.model.all, self.not_p, self.rule.bound)


def refutation(model: Model, rule: Rule) -> Rows:
    """No rows if the rule is true."""
    return getattr(Search(model, rule), rule.form)()
