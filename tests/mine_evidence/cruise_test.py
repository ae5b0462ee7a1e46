"""One seed on a small budget. `vigil_bench mine-cruise` has the whole of it."""

import unittest

from support import VIGIL  # isort: skip
from score import Judge, mine


class Cruise(unittest.TestCase):
    def test_steering_finds_rules_that_random_inputs_miss(self):
        judge = Judge()
        guided, random = (
            judge.score(mine(VIGIL, steer, 1, ["--rounds", "3", "--steps", "10000"])["rules"])
            for steer in ("guided", "random")
        )
        self.assertGreater(guided.recall, max(0.45, random.recall))
        self.assertLess(guided.false_share, 0.15, guided.false.values())
        self.assertEqual([each for each in guided.reported if isinstance(each, str)], [])
