"""Mined rules: finding them, comparing them with the text, and adding one."""

import os
import random
import re

from support import LOW, StudioTest, verdicts

MARKUP = "<b>red</b>"


def lamps(broken=()):
    """A lamp whose colour follows its switch, but on the rows that are broken."""
    draw = random.Random(1)
    rows = ["t,switch,lamp"]
    for row in range(400):
        is_up = draw.random() < 0.5 or row in broken
        lamp = MARKUP if is_up and row not in broken else draw.choice(["dark", "dim"])
        rows.append(f"{row},{'up' if is_up else 'down'},{lamp}")
    return "\n".join(rows) + "\n"


def lit_in(mined):
    (rule,) = [r for r in mined["rules"] if re.search(f'"up" implies .*"{MARKUP}"', r["sentence"])]
    return rule


class Mining(StudioTest):
    def mine(self, content, text="", environment=None, **members):
        self.studio = self.start(self.write("lamps.csv", content), environment=environment)
        self.mined = self.studio.call("mine", text=text, traces=self.studio.ids(), **members)
        return lit_in(self.mined)

    def ask(self, route, text, rule):
        return self.studio.call(
            f"mine/{route}",
            text=text,
            traces=self.studio.ids(),
            rules=[rule],
            declarations=self.mined["declarations"],
        )

    def test_a_rule_is_added_under_a_free_name_and_only_once(self):
        rule = self.mine(lamps())
        text = f"formula {rule['name']}: always (t >= 0);\n"
        entry = self.ask("entry", text, rule)
        self.assertEqual(entry["name"], rule["name"] + "_2")
        text += entry["text"]
        self.assertEqual(verdicts(self.studio.check(text)), [("holds", 0)] * 2)
        self.assertEqual(self.ask("entry", text, rule), {"name": entry["name"], "text": None})
        self.assertEqual(self.ask("compare", text, rule)["standings"][0]["kind"], "same")

    def test_only_requirements_that_hold_cover_a_rule(self):
        rule = self.mine(lamps())
        implies = f"formula Lit: always (lamp = '{MARKUP}' <-> switch = 'up');"
        contradicted = "formula Lit: always (switch = 'up' -> lamp = 'green');"
        (found,) = self.ask("compare", implies, rule)["standings"]
        self.assertEqual((found["kind"], found["words"]), ("implied", "implied by Lit"))
        (found,) = self.ask("compare", contradicted, rule)["standings"]
        self.assertEqual((found["kind"], found["replaces"]), ("lacking", ["Lit"]))

    def test_without_z3_it_says_so(self):
        rule = self.mine(lamps(), environment={"VIGIL_Z3": str(self.folder / "absent")})
        compared = self.ask("compare", "formula Some: always (lamp != 'green');", rule)
        self.assertEqual(compared["standings"][0]["kind"], "undecided")
        self.assertIn("z3", compared["notes"][0].lower())

    def test_anomalies_name_their_rows_in_an_upload(self):
        studio = self.start()
        trace = studio.upload("up.csv", lamps(broken=(7, 300)).encode())
        mined = studio.call("mine", text="", traces=[trace["id"]], confidence=0.95)
        rule = lit_in(mined)
        self.assertEqual(rule["triggers"] - rule["support"], 2)
        places = [(a["trace"], a["name"], a["row"], a["line"]) for a in rule["anomalies"]]
        self.assertEqual(places, [(trace["id"], "up.csv", row, row + 2) for row in (7, 300)])
        self.assertNotIn(str(self.temporary), str(mined))

    def test_the_text_says_how_the_trace_is_read(self):
        log = "".join(line.replace(",", " | ") + "\n" for line in lamps().splitlines()[1:])
        self.mine(log, text=r"lines '(?<t>\d+) \| (?<switch>\w+) \| (?<lamp>.*)';")

    def test_bad_requests_are_refused(self):
        rule = self.mine(lamps())
        call, asked = self.studio.call, {"text": LOW, "traces": self.studio.ids()}
        self.refusal(400, call, "mine", text="", traces=[])
        self.refusal(404, call, "mine", text="", traces=["absent"])
        self.refusal(400, call, "mine", **asked, confidence=2)
        self.refusal(422, call, "mine", **{**asked, "text": "formula Low: always ("})
        self.assertIn("'x'", self.refusal(422, self.ask, "compare", LOW, rule).message)
        self.assertIn(
            "hides", self.refusal(422, self.ask, "entry", "const lamp = 1;", rule).message
        )
        python = "property P: absence_of A a where $open('ran', 'w')$;"
        self.refusal(422, self.ask, "compare", python, rule)
        with_python = {**rule, "body": rule["body"] + python}
        self.assertEqual(self.ask("compare", "", with_python)["standings"][0]["kind"], "unfit")
        self.assertFalse((self.folder / "ran").exists())

    def test_comparing_holds_up_no_check_and_ends_when_dropped(self):
        silent = self.folder / self.write("z3", "#!/bin/sh\necho $$ >>pids\nexec sleep 60\n")
        silent.chmod(0o755)
        pids = self.folder / self.write("pids", "")
        rule = self.mine(lamps(), environment={"VIGIL_Z3": str(silent)})
        text = "formula Some: always (lamp != 'green');"
        waiting = self.studio.begin(
            "mine/compare",
            text=text,
            traces=self.studio.ids(),
            rules=[rule],
            declarations=self.mined["declarations"],
        )
        self.until(pids.read_text)
        self.assertEqual(verdicts(self.studio.check(text)), [("holds", 0)])
        waiting.close()
        self.until(lambda: not any(os.path.exists(f"/proc/{n}") for n in pids.read_text().split()))
