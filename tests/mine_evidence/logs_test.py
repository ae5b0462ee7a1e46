"""Real logs, which lie beside the checkout and are no part of it."""

import json
import subprocess
import unittest

from support import ROOT, VIGIL

LOGS = ROOT.parent / "shared/data/logs"


@unittest.skipUnless(LOGS.is_dir(), f"there is no {LOGS}")
class RealLogs(unittest.TestCase):
    def first_twenty(self, log):
        """Each as its kind, its trigger's values, its demand's values, and its key."""
        output = subprocess.check_output([VIGIL, "mine", LOGS / log, "--format", "json"])
        return [
            (rule["kind"], *([c["value"] for c in rule[p]] for p in ("when", "then")), rule["key"])
            for rule in json.loads(output)["rules"][:20]
        ]

    def test_a_penalty_needs_an_earlier_notification(self):
        rule = ("precedence", ["Add penalty"], ["Insert Fine Notification"], ["case:concept:name"])
        for form in ("csv", "xes"):
            with self.subTest(form):
                self.assertIn(rule, self.first_twenty(f"roadtraffic/roadtraffic100traces.{form}"))

    def test_a_paused_test_continues(self):
        rules = self.first_twenty("gotest-jsonl/go-test-json.jsonl")
        per_test = [rule[:3] for rule in rules if "Test" in rule[3]]
        self.assertIn(("response", ["pause"], ["cont"]), per_test)
