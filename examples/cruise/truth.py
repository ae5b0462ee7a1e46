#!/usr/bin/env python3
"""Prints the simulator's true rules, from a search of all its rows. README.md defines them."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from model import Model, Rows

MOST_CONDITIONS = 3
CONCLUDED = ("mode", "lamp")
NUMBERS = ("set_speed", "speed")


class Premise(NamedTuple):
    conditions: tuple[str, ...]
    rows: Rows


class TrueRule(NamedTuple):
    premise: Premise
    is_next: bool
    field: str
    value: str

    def __str__(self) -> str:
        conditions = " and ".join(self.premise.conditions)
        return f"{conditions} -> {'next ' * self.is_next}{self.field} = {self.value}"


def range_text(field: str, values: list[int], low: int, high: int) -> str:
    if low == high:
        return f"{field} = {values[low]}"
    if low == 0:
        return f"{field} <= {values[high]}"
    if high == len(values) - 1:
        return f"{field} >= {values[low]}"
    return f"{values[low]} <= {field} <= {values[high]}"


def conditions_on(model: Model, field: str) -> list[Premise]:
    cells = model.fields[field]
    if field not in NUMBERS:
        return [Premise((f"{field} = {value}",), rows) for value, rows in cells.items()]
    values, rows = list(cells), list(cells.values())
    return [
        Premise((range_text(field, values, low, high),), sum(rows[low : high + 1]))
        for high in range(len(values))
        for low in range(high + 1)
    ]


def premises(model: Model, fields: list[str]) -> list[Premise]:
    """Each set of rows that conditions on these fields can pick, in its shortest spelling."""
    conditions = [conditions_on(model, field) for field in fields]
    found = {model.all: Premise((), model.all)}
    for size in range(1, MOST_CONDITIONS + 1):
        for chosen in combinations(conditions, size):
            for parts in product(*chosen):
                rows = model.all
                for part in parts:
                    rows &= part.rows
                if rows:
                    texts = tuple(part.conditions[0] for part in parts)
                    found.setdefault(rows, Premise(texts, rows))
    return list(found.values())


def widest_ranges(model: Model, field: str, base: Premise, bad: Rows) -> Iterator[Premise]:
    """Adds to `base` each range that keeps the bad rows out, and cannot be widened."""
    values, cells = list(model.fields[field]), list(model.fields[field].values())
    low = 0
    for end in range(len(values) + 1):
        if end < len(values) and not cells[end] & bad:
            continue
        if rows := sum(cells[low:end]) & base.rows:
            yield Premise((*base.conditions, range_text(field, values, low, end - 1)), rows)
        low = end + 1


def widest(found: list[Premise]) -> list[Premise]:
    kept: list[Premise] = []
    for each in sorted(found, key=lambda it: (-bin(it.rows).count("1"), len(it.conditions))):
        if all(each.rows & other.rows != each.rows for other in kept):
            kept.append(each)
    return kept


def true_rules(model: Model) -> list[TrueRule]:
    rules: list[TrueRule] = []
    # The speed has too many ranges to list, so those of each premise are worked out instead.
    others = ["mode", "lamp", "button", "pedal", "set_speed"]
    for is_next, field in product((False, True), CONCLUDED):
        bases = premises(model, [each for each in others if is_next or each != field])
        for value, rows in model.fields[field].items():
            bad = model.all ^ (model.must_precede(rows) if is_next else rows)
            found: list[Premise] = []
            for base in bases:
                if not base.rows & bad:
                    if all(base.rows & other.rows != base.rows for other in found):
                        found.append(base)
                elif len(base.conditions) < MOST_CONDITIONS and base.rows & bad != base.rows:
                    found += widest_ranges(model, "speed", base, base.rows & bad)
            rules += [TrueRule(premise, is_next, field, value) for premise in widest(found)]
    # The next mode settles the next lamp, so a rule that adds nothing to that is not counted twice.
    settled = 0
    for rule in rules:
        if rule.is_next and rule.field == "mode":
            settled |= rule.premise.rows
    return [
        rule
        for rule in rules
        if not (rule.is_next and rule.field == "lamp") or rule.premise.rows & ~settled
    ]


if __name__ == "__main__":
    for each in true_rules(Model()):
        print(each)
