"""A specification with every kind of state, and seeded rows that now and then violate each part."""

import json
import random

SPEC = """time t in ms;
field level: int hold;
require Answered per id: if {"ask"} then in response {"answer"} within 60ms.
require Asked per id idle 150ms: if {"answer"} then it must be the case that {"ask"} has occurred.
formula Falls: always (level > 95 -> eventually[5ms, 40ms] level < 20);
formula Calm: always ("load" -> avg[0, 50ms](size) < 58);
formula Polite per user: always ("ask" -> count[0, 40ms]("ask") <= 3);
property Echoed: ask a followed_by answer b where b.id == a.id within 80ms;
property Grows: ask a followed_by load l where l.user == a.user and l.size > a.size within 200ms;
property Quoted: within 900ms before each answer b, given last ask a where a.id == b.id,
  absence_of load l where l.user == a.user and l.size == a.size;
property Busy: between ask a where a.size > 95 and load l where l.size > 80,
  occurrence_of 2 answer;
formula Goes: always not "stop";
"""
FIELDS = ("t", "event", "id", "user", "size", "level")


def random_rows(seed, count):
    """The last row alone violates `Goes`."""
    dice = random.Random(seed)

    def below(limit):  # Only random() is the same in every version of Python.
        return int(dice.random() * limit)

    rows, waiting, now = [], [], 0
    for number in range(count - 1):
        now += below(5)
        row = {"t": now, "event": "load", "user": f"u{below(6)}", "size": below(100)}
        if len(waiting) > below(12):
            row.update(event="answer", id=waiting.pop(below(len(waiting))))
        elif below(40) == 0:
            row.update(event="answer", id=f"r{below(number + 1)}")
        elif below(2) == 0:
            waiting.append(f"r{number}")
            row.update(event="ask", id=waiting[-1])
        if below(4) == 0:
            row["level"] = below(100)
        rows.append(row)
    return [*rows, {"t": now + 100, "event": "stop"}]


def as_csv(rows):
    """Lines, the header first."""
    table = [FIELDS, *([str(row.get(field, "")) for field in FIELDS] for row in rows)]
    return [",".join(cells) + "\n" for cells in table]


def as_json(rows):
    return [json.dumps(row) + "\n" for row in rows]
