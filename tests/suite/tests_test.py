"""What the tests are like, and what is said of those that there are not."""

from support import SuiteTest


class Tests(SuiteTest):
    def test_twins_differ_in_one_cell(self):
        manifest = self.suite(
            "time t in ms;\nrequire A: Between {q} and {r}, if {p} then in response {s > 3}"
            " eventually holds between 2 and 5 ms without {z} in between."
        )
        tests = {test["file"]: test for test in manifest["tests"]}
        twins = [test for test in tests.values() if "twin" in test]
        self.assertEqual(len(twins), 10)
        for test in twins:
            self.assertNotEqual(test["verdict"], tests[test["twin"]]["verdict"])
            pairs = zip(self.rows(test["file"]), self.rows(test["twin"]))
            changed = [name for a, b in pairs for name in a if a[name] != b[name]]
            self.assertEqual(changed, [test["purpose"].removeprefix("a change of ")[0]], test)

    def test_bounds_are_met_and_missed_by_one_unit_of_the_clock(self):
        self.suite("time t in ms;\nformula A: eventually(1min, 2min] p;")
        for name, age in [
            ("lower-bound-1min-just-missed.violated", 60000),
            ("lower-bound-1min-just-met.holds", 60001),
            ("upper-bound-2min-just-met.holds", 120000),
            ("upper-bound-2min-just-missed.violated", 120001),
        ]:
            first, last = self.rows(f"a.{name}.jsonl")
            self.assertEqual((last["t"] - first["t"], last["p"]), (age, True))

    def gaps(self, manifest):
        return {gap["purpose"]: (gap["reason"], gap.get("rows")) for gap in manifest["untested"]}

    def test_a_condition_that_never_decides_is_proved_so(self):
        gaps = self.gaps(self.suite("formula A: always (a or (a and b));"))
        self.assertEqual(
            gaps,
            {
                "b decides by being false": ("proved", None),
                "b decides by being true": ("proved", None),
            },
        )

    def test_what_cannot_fail_has_no_twins(self):
        gaps = self.gaps(self.suite("formula A: always (not (x > 5) or x > 3);"))
        self.assertEqual(gaps["a change of x > 3 turns the verdict"], ("proved", None))

    def test_a_goal_that_needs_more_rows_is_not_proved_hopeless(self):
        manifest = self.suite("require A: {p} holds on at most 4 rows.", "--max-rows", "4")
        self.assertEqual(
            self.gaps(manifest)["the count of at most 4 is just missed"], ("bounded", 4)
        )

    def test_a_timeout_is_told(self):
        done = self.attempt("require A: {p} holds on at most 100000 rows.", timeout="300ms")
        self.assertIn("just met: timed out", done.stdout)
        self.assertIn("and 2 more timed out", done.stdout)
        self.assertEqual(
            self.gaps(self.manifest())["the count of at most 100000 is just missed"][0], "timeout"
        )

    def test_one_property_is_tested_and_all_are_judged(self):
        text = "formula A: always a;\nformula B: always (b > 1);"
        tests = self.suite(text, "--property", "B")["tests"]
        self.assertEqual({test["property"] for test in tests}, {"B"})
        self.assertEqual(self.verdicts(text), {test["file"]: test["verdicts"] for test in tests})

    def test_python_of_another_property_gets_values_that_it_accepts(self):
        text = (
            "property A: absence_of Temp t where t.v > 45;\n"
            "property B: absence_of Temp t where $1 / t.w > 3$;"
        )
        manifest = self.suite(text, "--allow-python")
        failing = {test["property"] for test in manifest["tests"] if test["verdict"] == "violated"}
        self.assertEqual(failing, {"A", "B"})

    def test_what_the_monitor_keeps_refusing_is_given_up(self):
        text = "property A: absence_of Temp t where $t.v != t.v$;"
        done = self.attempt(text, "--allow-python", "--max-rows", "10000")
        self.assertIn("decides by being true: undecided", done.stdout)
