#!/usr/bin/env python3
"""Mines the simulator with several seeds, and scores each round. README.md defines the figures."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple, Union

from model import Model
from refute import refutation
from sentences import Rule, Unreadable, rule_of
from truth import TrueRule, true_rules

Json = dict[str, Any]
RIG = shlex.join([sys.executable, "-B", str(Path(__file__).with_name("cruise.py"))])


class Score(NamedTuple):
    reported: dict[Union[Rule, str], str]  # Each meaning, with its sentence.
    false: dict[Union[Rule, str], str]  # With what refutes it.
    missed: list[TrueRule]
    recall: float
    exact: float

    @property
    def false_share(self) -> float:
        return len(self.false) / max(1, len(self.reported))


def is_temporal(rule: Union[Rule, str]) -> bool:
    return isinstance(rule, str) or rule.form not in ("same", "next")


def event_field(entry: Json) -> str:
    """The field of the condition, if any, that the sentence gives as a bare string."""
    for condition in entry["when"] + entry["then"] + entry["with"]:
        if re.search(f'(?<!= )"{re.escape(str(condition["value"]))}"', entry["sentence"]):
            return condition["field"]
    return ""


class Judge:
    def __init__(self) -> None:
        self.model = Model()
        self.truth = true_rules(self.model)
        self.faults: dict[Rule, int] = {}

    def premises_for(self, truth: TrueRule, rules: list[Rule]) -> Iterator[int]:
        """The rows on which each of these rules gives the conclusion of `truth`."""
        concluded = self.model.fields[truth.field][truth.value]
        for rule in rules:
            if is_temporal(rule) or rule.s.now & ~concluded:
                continue
            if not truth.is_next and rule.concluded == truth.field:
                yield rule.p.now
            elif truth.is_next and rule.form == "next":
                is_plain = rule.p.now == self.model.all
                yield rule.p.before & (-1 if is_plain else self.model.must_precede(rule.p.now))

    def score(self, entries: list[Json]) -> Score:
        reported: dict[Union[Rule, str], str] = {}
        false: dict[Union[Rule, str], str] = {}
        for entry in entries:
            sentence = entry["sentence"]
            try:
                if entry["key"]:
                    raise Unreadable("a key")
                rule = rule_of(self.model, sentence, event_field(entry))
            except Unreadable as error:  # What cannot be upheld counts as false.
                reported[sentence], false[sentence] = sentence, f"not understood: {error}"
                continue
            reported[rule] = sentence
            if rule not in self.faults:
                self.faults[rule] = refutation(self.model, rule)
            if self.faults[rule]:
                false[rule] = self.model.show(self.faults[rule])
        upheld = [rule for rule in reported if rule not in false]
        missed, exact = [], 0
        for truth in self.truth:
            uncovered = truth.premise.rows
            premises = list(self.premises_for(truth, upheld))
            for rows in premises:
                uncovered &= ~rows
            missed += [truth] if uncovered else []
            exact += truth.premise.rows in premises
        count = len(self.truth)
        return Score(reported, false, missed, 1 - len(missed) / count, exact / count)


def jaccard(sets: list[set[Union[Rule, str]]]) -> float:
    pairs = [len(a & b) / len(a | b) if a | b else 1 for a, b in combinations(sets, 2)]
    return mean(pairs) if pairs else float("nan")


def mine(vigil: str, steer: str, seed: int, flags: list[str]) -> Json:
    command = [vigil, "mine", "--run", RIG, "--steer", steer, "--seed", str(seed)]
    command += ["--top", "all", "--format", "json", *flags]
    done = subprocess.run(command, text=True, capture_output=True)
    if done.returncode != 0:
        raise RuntimeError(f"{shlex.join(command)}: {done.stderr}")
    return json.loads(done.stdout)


HEADER = (
    "| Steering | Round | Steps | Rules | Temporal | Recall | Exact | False positives | Jaccard |\n"
    "|---|--:|--:|--:|--:|--:|--:|--:|--:|"
)


def table_row(steer: str, number: int, steps: float, scores: list[Score]) -> str:
    return (
        f"| {steer} | {number} | {steps:,.0f} "
        f"| {mean(len(each.reported) for each in scores):.1f} "
        f"| {mean(sum(map(is_temporal, each.reported)) for each in scores):.1f} "
        f"| {mean(each.recall for each in scores):.3f} "
        f"| {mean(each.exact for each in scores):.3f} "
        f"| {mean(each.false_share for each in scores):.3f} "
        f"| {jaccard([set(each.reported) for each in scores]):.3f} |"
    )


def explain(scores: dict[int, Score]) -> None:
    seeds_of: dict[str, list[int]] = {}
    for seed, score in scores.items():
        lines = [f"missed: {rule}" for rule in score.missed]
        for rule, sentence in score.reported.items():
            if rule in score.false:
                lines.append(f"false: {sentence} See {score.false[rule]}")
            elif any(rule not in other.reported for other in scores.values()):
                lines.append(f"true, but not from every seed: {sentence}")
        for line in lines:
            seeds_of.setdefault(line, []).append(seed)
    for line, seeds in sorted(seeds_of.items()):
        print(line, seeds, file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other flags go to vigil mine.")
    parser.add_argument("--vigil", default="vigil")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(101, 106))
    parser.add_argument("--steer", nargs="+", default=["guided", "random"])
    parser.add_argument("--explain", action="store_true", help="list what is missed or false")
    flags, others = parser.parse_known_args()
    judge = Judge()
    print(HEADER)
    for steer in flags.steer:
        runs = {seed: mine(flags.vigil, steer, seed, others)["rounds"] for seed in flags.seeds}
        for number in range(1, max(map(len, runs.values())) + 1):
            # A seed that has stopped keeps its last rules.
            scores = {seed: judge.score(run[:number][-1]["rules"]) for seed, run in runs.items()}
            steps = mean(sum(each["steps"] for each in run[:number]) for run in runs.values())
            print(table_row(steer, number, steps, list(scores.values())), flush=True)
        if flags.explain:
            explain(scores)


if __name__ == "__main__":
    main()
