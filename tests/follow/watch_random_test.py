"""With random saves while rows flow, each requirement finds what a check of just its rows finds.

The seed fixes the rows and the saves. Between which rows a change falls is up to the scheduler.
VIGIL_SEEDS=50 runs more seeds.
"""

import collections
import os
import random
import re
import time

from support import counts, identities
from watching import WatchCase, news
from workload import SPEC, as_csv, as_json, random_rows

HEAD = "".join(SPEC.splitlines(keepends=True)[:2])
RULES = {
    re.match(r"\w+ (\w+)", text)[1]: text
    for text in re.split(r"(?m)^(?=\w)", SPEC[len(HEAD) :])
    if re.search(r"\dms|> 95", text)
}
RULES["Starts"] = 'formula Starts: eventually[0, 3ms] ("load" and size > prev(size));\n'
COUNTS = ("verdict", "violations", "pending", "triggers")
SEEDS = int(os.environ.get("VIGIL_SEEDS", "1"))


def version(name, number):
    """Each number gives another meaning."""
    first_number = re.compile(r"\d+(?=ms)|(?<=> )95")
    return first_number.sub(lambda old: str(int(old[0]) - number % 3), RULES[name], count=1)


def spec_of(versions):
    return HEAD + "".join(version(name, number) for name, number in versions.items())


def as_logfmt(rows):
    return [" ".join(f"{key}={value}" for key, value in row.items()) + "\n" for row in rows]


class RandomSaves(WatchCase):
    def drive(self, dice, lines, flags, trace, restarts):
        """Gives the runs, and the texts of each requirement by the rows that came before it."""
        versions = dict.fromkeys(dice.sample(sorted(RULES), 3), 0)
        texts = {(name, 0): version(name, 0) for name in versions}
        runs = [self.watch(spec_of(versions), *flags, trace=trace)]
        write = runs[0].feed if trace == "-" else self.append
        saves = 6
        for save in range(saves):
            for name in dice.sample(sorted(RULES), 3):
                versions[name] = versions.get(name, 0) + 1
            if save == 3:
                del versions[dice.choice(sorted(versions))]
            check, share = runs[-1], len(lines) // (saves - save + 1)
            before = len(news(check, "change"))
            dice.choice([self.save, self.spec.write_text])(spec_of(versions))
            while share > 0:
                count = min(share, dice.randrange(1, 12))
                write("".join(lines.popleft() for _ in range(count)))
                share -= count
                time.sleep(0.003)
            (change,) = check.until(lambda c=check, n=before: news(c, "change")[n:], "a change")
            for name in change["added"] + change["replaced"]:
                texts[name, change["rows_before"]] = version(name, versions[name])
            if restarts and save % 2 == 1:
                self.assertLess(check.stop(), 2, check)
                runs.append(self.watch(spec_of(versions), *flags))
        write("".join(lines))
        return runs, texts

    def offline(self, text, rows):
        """Gives its result and its violations."""
        (self.folder / "part.csv").write_text("".join(as_csv(rows)))
        flags = ("part.csv", "--end", "open", "--reorder", "0")  # Which makes it read the clock.
        check = self.start(HEAD + text, *flags, "--format", "json")
        self.assertLess(check.wait(), 2, check)
        each = self.start(HEAD + text, *flags, "--all")
        each.wait()
        return check.summary()["properties"][0], each.violations()

    def compare(self, seed, lines_of, *flags, trace="app.log", jitter=0, chooses=lambda _: True):
        dice = random.Random(seed)
        rows = random_rows(seed, 2000)
        rows.sort(key=lambda row: row["t"] + dice.randrange(jitter + 1))
        restarts = "--checkpoint" in flags
        # With a checkpoint, the row that releases the others is itself held back.
        extra = [{"t": 10**6, "event": "tick", "user": "u1"}] if jitter else []
        lines = collections.deque(lines_of(rows + extra))
        runs, texts = self.drive(dice, lines, flags, trace, restarts)
        order = sorted(
            (i for i, row in enumerate(rows) if chooses(row)), key=lambda i: rows[i]["t"]
        )
        runs[-1].until_rows_read(len(order))
        self.assertEqual(runs[-1].stop(), 1, runs[-1])
        self.assertEqual(runs[-1].summary()["rows"], len(order))

        expected, ends = collections.Counter(), {}
        for stint in runs[-1].summary()["properties"]:
            name, start = stint["name"], stint["rows_before"]
            own = order[start : start + stint["rows"]]
            self.assertEqual((stint["first_row"], stint["last_row"]), (own[0], own[-1]))
            self.assertEqual(ends.pop(name, start), start, name)
            if stint["ended"] == "replaced":
                ends[name] = start + len(own)
            elif stint["ended"] != "removed":
                self.assertEqual(start + len(own), len(order), stint)
            result, violations = self.offline(texts[name, start], [rows[i] for i in own])
            self.assertEqual([stint[k] for k in COUNTS], [result[k] for k in COUNTS], stint)
            expected.update((name, own[v["row"]], v["time"], str(v["key"])) for v in violations)
        told = collections.Counter(
            (v["property"], v["row"], v["time"], str(v["key"]))
            for run in runs
            for v in run.violations()
        )
        self.assertEqual((told - expected, expected - told), ({}, {}))
        self.assertGreater(len({name for name, *_ in told}), 3)

    def each_seed(self, first, *arguments, **more):
        for seed in range(first, first + 10 * SEEDS, 10):
            with self.subTest(seed=seed):
                self.setUp()
                self.compare(seed, *arguments, **more)

    def test_json_in_a_file(self):
        self.each_seed(1, as_json)

    def test_logfmt_in_a_pipe_with_rows_left_out(self):
        where = ("--where", 'user != "u0"')
        self.each_seed(
            2, as_logfmt, *where, trace="-", chooses=lambda r: r.get("user", "u0") != "u0"
        )

    def test_csv_out_of_order_with_restarts(self):
        self.each_seed(3, as_csv, "--reorder", "30ms", "--checkpoint", "state", jitter=30)


class Kills(WatchCase):
    def test_those_that_are_kept_find_what_one_check_finds(self):
        dice, rows = random.Random(5), random_rows(5, 3000)
        lines = collections.deque(as_csv(rows))
        flags = ("--checkpoint", "state", "--checkpoint-every", "2ms", "-O0")

        def spec(number):
            return SPEC + f"formula Other: always t < {10**6 + number};\n"

        runs = []
        for life in range(6):
            runs.append(self.watch(spec(2 * life), *flags))
            self.save(spec(2 * life + 1))
            for _ in range(dice.randrange(10, 40)):
                self.append("".join(lines.popleft() for _ in range(8)))
                time.sleep(0.004)
            runs[-1].kill()
        self.append("".join(lines))
        last = self.watch(spec(100), *flags)
        last.until_rows_read(len(rows))
        self.assertEqual(last.stop(), 1, last)

        others = [each for each in last.summary()["properties"] if each["name"] == "Other"]
        self.assertEqual(sum(each["rows"] for each in others), len(rows))
        offline = (SPEC, "app.log", "--end", "open")
        self.assertEqual(
            identities(v for run in [*runs, last] for v in run.violations()),
            identities(self.finish(*offline, "--all").violations()),
        )
        kept = {name: value for name, value in counts(last.summary()).items() if name != "Other"}
        self.assertEqual(kept, counts(self.finish(*offline, "--format", "json").summary()))
