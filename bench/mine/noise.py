"""Mines tables of independent random columns, and prints how often a rule is found.

A column that persists has rules of its own, so there only rules that join two fields count.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import Callable, NamedTuple

Column = Callable[[Random], Iterator[object]]


def drawn(draw: Callable[[Random], object]) -> Column:
    return lambda random: (draw(random) for _ in count())


def uniform(values: int) -> Column:
    return drawn(lambda random: f"v{random.randrange(values)}")


def skewed(values: int) -> Column:
    weights = [1 / rank**2 for rank in range(1, values + 1)]
    return drawn(lambda random: f"v{random.choices(range(values), weights)[0]}")


def flag(share: float) -> Column:
    return drawn(lambda random: str(random.random() < share).lower())


def gappy(column: Column) -> Column:
    return lambda random: (cell if random.random() < 0.4 else "" for cell in column(random))


def held(column: Column, rows: int) -> Column:
    def cells(random: Random) -> Iterator[object]:
        for cell in column(random):
            yield from [cell] * (1 + int(random.expovariate(1 / rows)))

    return cells


def walk(random: Random) -> Iterator[object]:
    level = 0.0
    while True:
        level += random.gauss(0, 1)
        yield round(level, 2)


def clock(random: Random) -> Iterator[object]:
    time = 0.0
    while True:
        time += random.expovariate(0.1)
        yield round(time, 3)


DIGIT = drawn(lambda random: random.randrange(10))
NORMAL = drawn(lambda random: round(random.gauss(50, 10), 2))
LONG_TAIL = drawn(lambda random: round(random.lognormvariate(3, 1.5)))


class Shape(NamedTuple):
    columns: list[Column]
    named: dict[str, Column] = {}
    persists: bool = False


SHAPES = {
    "coins": Shape([flag(0.5)] * 12),
    "rare flags": Shape([flag(share) for share in (0.002, 0.01, 0.05, 0.95, 0.99)] * 2),
    "categories": Shape([uniform(values) for values in (2, 3, 5, 10, 30)] * 2),
    "skewed": Shape([skewed(values) for values in (3, 8, 40)] * 2),
    "numbers": Shape([DIGIT, NORMAL, LONG_TAIL] * 2),
    "mixed": Shape([flag(0.2), uniform(4), skewed(8), DIGIT, NORMAL] * 2, {"time": clock}),
    "gaps": Shape([gappy(each) for each in (flag(0.3), uniform(3), skewed(6), NORMAL)] * 2),
    "events": Shape([], {"time": clock, "event": skewed(20)}),
    "few keys": Shape([uniform(3)], {"time": clock, "event": uniform(6), "host": uniform(8)}),
    "many keys": Shape([], {"time": clock, "event": skewed(8), "case": uniform(400)}),
    "slow": Shape([held(uniform(3), 10), held(flag(0.3), 100), held(DIGIT, 30)] * 2, {}, True),
    "walks": Shape([walk] * 3 + [held(uniform(3), 50), held(flag(0.5), 500)], {}, True),
}


def table(shape: Shape, rows: int, seed: int) -> str:
    columns = {**shape.named, **{f"c{at}": each for at, each in enumerate(shape.columns)}}
    cells = [column(Random(f"{seed} {rows} {name}")) for name, column in columns.items()]
    lines = [columns, *islice(zip(*cells), rows)]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


def false_rules(vigil: str, shape: Shape, rows: int, seed: int) -> list[str]:
    command = [vigil, "mine", "-", "--top", "all", "--format", "json"]
    done = subprocess.run(command, input=table(shape, rows, seed), text=True, capture_output=True)
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    rules = json.loads(done.stdout)["rules"]
    return [rule["sentence"] for rule in rules if not shape.persists or len(fields(rule)) > 1]


def fields(rule: dict) -> set[str]:
    return {each["field"] for part in ("when", "then", "with") for each in rule.get(part, [])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vigil", default="vigil")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(101, 106))
    parser.add_argument("--rows", type=int, nargs="+", default=[30, 300, 3000, 30000])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=SHAPES)
    flags = parser.parse_args()
    print("| Shape | Tables | With a rule | For example |\n|---|--:|--:|---|")
    for name in flags.shapes:
        cases = [(rows, seed) for rows in flags.rows for seed in flags.seeds]
        found = {case: false_rules(flags.vigil, SHAPES[name], *case) for case in cases}
        faults = [f"{at[0]} rows, seed {at[1]}: {rules[0]}" for at, rules in found.items() if rules]
        print(f"| {name} | {len(cases)} | {len(faults)} | {''.join(faults[:1])} |", flush=True)


if __name__ == "__main__":
    main()
