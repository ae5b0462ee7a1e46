"""Killed at random moments while its log grows and rotates, vigil finds what one check finds.

The seed fixes the rows, the rotations and the pauses. What vigil is doing when a pause ends is up
to the scheduler, so each run tries other moments. VIGIL_SEEDS=50 runs more seeds.
"""

import collections
import os
import random
import signal
import time

from support import Case, counts, identities
from workload import SPEC, as_csv, as_json, random_rows

ROWS_A_LIFE = 200


class Writer:
    """Appends the lines in pieces that end anywhere, and rotates between lines."""

    def __init__(self, case, dice, header, lines):
        self.case, self.dice, self.header = case, dice, header
        self.lines = collections.deque(lines)
        self.unwritten = header
        self.rotations = 0

    def write(self, lines):
        for _ in range(min(lines, len(self.lines))):
            self.unwritten += self.lines.popleft()
        cut = max(0, len(self.unwritten) - self.dice.randrange(20))
        self.case.append(self.unwritten[:cut])
        self.unwritten = self.unwritten[cut:]

    def flush(self):
        self.case.append(self.unwritten)
        self.unwritten = ""

    def act(self):
        self.write(self.dice.randrange(1, ROWS_A_LIFE // 4))
        if self.dice.random() < 0.1 and self.lines:
            self.flush()
            self.dice.choice([self.case.rename, self.case.copytruncate])()
            self.unwritten = self.header
            self.rotations += 1


class Kills(Case):
    def stamp(self):
        return self.checkpoint.exists() and self.checkpoint.stat().st_mtime_ns

    def live_and_die(self, dice, writer, flags):
        before = self.stamp()
        check = self.follow(SPEC, *flags)
        if before and dice.random() < 0.2:
            time.sleep(dice.uniform(0, 0.04))  # While it starts.
        else:
            writer.write(20)
            check.until(lambda: self.stamp() != before, "a checkpoint")
        for _ in range(dice.randrange(8)):
            writer.act()
            time.sleep(dice.uniform(0, 0.004))
        self.assertEqual(check.kill(), -signal.SIGKILL, check)
        return check

    def compare(self, seed, kills, header, lines, *reading, held=""):
        """`held` is a further line that --reorder never releases."""
        dice = random.Random(seed)
        flags = ("--checkpoint", "state", "--checkpoint-every", "2ms", *reading)
        writer = Writer(self, dice, header, lines[:-1])
        writer.write(ROWS_A_LIFE)
        checks = []
        for _ in range(kills):
            checks.append(self.live_and_die(dice, writer, flags))
            for _ in range(dice.randrange(4)):
                writer.act()
        self.assertGreater(writer.rotations, kills // 5)
        self.assertTrue(writer.lines, "the rows ran out before the last kill")

        writer.write(len(lines))
        writer.flush()
        self.append(lines[-1] + held)
        last = self.follow(SPEC, *flags)
        last.until(lambda: '"Goes"' in last.output(), "the last row")
        self.assertEqual(last.stop(), 1, last)
        checks.append(last)

        (self.folder / "whole").write_text(header + "".join(lines))
        offline = (SPEC, "whole", "--end", "open", *reading)
        expected = self.finish(*offline, "--all").violations()
        summary = self.finish(*offline, "--format", "json").summary()
        self.assertTrue(all(p["violations"] for p in summary["properties"]), counts(summary))
        found = [violation for check in checks for violation in check.violations()]
        self.assertEqual(identities(found), identities(expected))
        self.assertEqual(counts(last.summary()), counts(summary))
        for check in checks:
            self.assertNotIn("warning", check.errors())

    def seeds(self):
        for seed in range(int(os.environ.get("VIGIL_SEEDS", "1"))):
            self.doCleanups()
            self.setUp()
            yield seed

    def test_csv(self):
        for seed in self.seeds():
            header, *lines = as_csv(random_rows(seed, 100 * ROWS_A_LIFE))
            self.compare(seed, 100, header, lines)

    def test_json_lines_out_of_order(self):
        for seed in self.seeds():
            *rows, last = random_rows(seed, 30 * ROWS_A_LIFE)
            dice = random.Random(seed)
            rows.sort(key=lambda row, dice=dice: row["t"] + dice.uniform(0, 30))
            (held,) = as_json([{"t": last["t"] + 100, "event": "tick"}])
            self.compare(seed, 25, "", as_json([*rows, last]), "--reorder", "30ms", held=held)
