"""Reads a mined sentence, as a user sees it, into what it means on the model."""

import json
import operator
import re
from typing import NamedTuple, Optional

from model import Model, Rows


class Unreadable(Exception):
    pass


class Condition(NamedTuple):
    """Holds on a row in `now` whose predecessor is in `before`."""

    before: Rows
    now: Rows


class Rule(NamedTuple):
    form: str
    p: Optional[Condition] = None
    s: Optional[Condition] = None
    z: Optional[Condition] = None
    least: int = 0
    bound: Optional[int] = None
    concluded: str = ""  # Of a rule within one row: there, all true rules would mean the same.
    spares_start: bool = False


def part(name: str) -> str:
    return rf"\{{(?P<{name}>[^{{}}]*?)\}}"


BOUND = r"(?P<bound>\d+) time units?"
TIME = rf"(?: (?:within|between (?P<least>\d+)(?: time units?)? and) {BOUND})?"
P, S, Z = part("p"), part("s"), part("z")
FORMS = {
    "always": r"It is always the case that \{(?:(?P<p>.*) implies )?(?P<s>.*)\}",
    "response": rf"If {P} then in response {S} eventually holds{TIME}(?: without {Z} in between)?",
    "precedence": rf"If {P} then it must be the case that {S} has occurred{TIME}",
    "absence": rf"After {P}(?: until {Z})?, it is never the case that {S}{TIME}",
    "once": rf"(?:After \{{(?P<q>.*)\}} until {Z}, (?=\{{(?P=q)\}}))?{P} holds on at most 1 row",
    "shortest": rf"Once {P} becomes satisfied it remains so for at least {BOUND}",
    "longest": rf"Once {P} becomes satisfied it remains so for at most {BOUND}",
    "recurrence": rf"{P} holds repeatedly every {BOUND}",
}
TESTS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
SPARES_START = r"once\(\d+ time units?, inf\) true"


def conjuncts(text: str) -> list[str]:
    return re.split(r" and (?![^(]*\))", text)


def rows_of(model: Model, text: str, event: str) -> Rows:
    rows = model.all
    for each in conjuncts(text):
        if each.startswith('"'):
            each = f"{event} = {each}"
        found = re.fullmatch(r'(\w+) ([!<>]?=|[<>]) ("\w+"|-?[\d.]+)', each)
        if found and found[1] in model.fields:
            rows &= model.where(found[1], TESTS[found[2]], json.loads(found[3]))
        elif each != "true":
            raise Unreadable(each)
    return rows


def condition_of(model: Model, text: str, event: str) -> Condition:
    before, now = model.all | model.start, model.all
    for each in conjuncts(text):
        if found := re.fullmatch(r"previous (?:\((.*)\)|(true))", each):
            before &= rows_of(model, found[1] or found[2], event)
        elif found := re.fullmatch(r"rise\((.*)\)", each):
            rows = rows_of(model, found[1], event)
            before, now = before & (model.all ^ rows), now & rows
        elif not re.fullmatch(
            rf"time_left\(\) > \d+ time units?|{SPARES_START}", each
        ):  # Runs are endless.
            now &= rows_of(model, each, event)
    return Condition(before, now)


def rule_of(model: Model, sentence: str, event: str) -> Rule:
    """`event` is the field that a bare string tests."""
    for form, pattern in FORMS.items():
        if not (found := re.fullmatch(pattern + r"\.", sentence)):
            continue
        words = {name: text for name, text in found.groupdict().items() if text is not None}
        words.setdefault("p", "true")
        rule = Rule(
            form,
            **{name: condition_of(model, words[name], event) for name in "psz" if name in words},
            **{name: int(words[name]) for name in ("least", "bound") if name in words},
            spares_start=bool(re.search(SPARES_START, words["p"])),
        )
        if form != "always":
            return rule
        if "previous" in words["p"]:
            return rule._replace(form="next")
        field = event if words["s"].startswith('"') else words["s"].split()[0]
        return rule._replace(form="same", concluded=field)
    raise Unreadable(sentence)
