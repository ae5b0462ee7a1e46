"""Examples and counter-examples."""

import json
import os

from support import LOW, StudioTest, verdicts

ACKED = "time t in ms;\nformula Acked: always (x > 3 -> eventually[2, 5] ack);\n"


class Examples(StudioTest):
    def test_each_kind_has_its_verdict_as_a_trace(self):
        studio = self.start()
        for violating, verdict in [(False, "holds"), (True, "violated")]:
            answer = studio.call(
                "example",
                text=ACKED + "formula B: always b;",
                property="Acked",
                violating=violating,
            )
            self.assertEqual(answer["outcome"], "found")
            example = answer["example"]
            trace = studio.upload("example.jsonl", example["lines"].encode())
            self.assertEqual(verdicts(studio.check(ACKED, traces=[trace["id"]]))[0][0], verdict)
            rows = [json.loads(line) for line in example["lines"].splitlines()]
            self.assertEqual([float(time) for time in example["times"]], [row["t"] for row in rows])
            self.assertEqual({field["name"] for field in example["fields"]}, {"x", "ack"})
            for field in example["fields"]:
                cells = [json.loads(cell) for cell in field["cells"]]
                self.assertEqual(cells, [row[field["name"]] for row in rows])

    def test_others_differ(self):
        studio = self.start()
        asked = {"text": ACKED, "property": "Acked", "violating": True}
        found = {studio.call("example", **asked, skip=n)["example"]["lines"] for n in range(3)}
        self.assertEqual(len(found), 3)

    def test_none_is_told(self):
        text = "formula Sure: always (a or not a);"
        answer = self.start().call("example", text=text, property="Sure", violating=True)
        self.assertEqual((answer["outcome"], answer["example"]), ("proved", None))
        self.assertIn("proved", answer["notes"][0].lower())

    def test_unknowns_are_told(self):
        text = "formula Named: always matches(name, '(a+)b\\1');"
        answer = self.start().call("example", text=text, property="Named", violating=True)
        self.assertIn("matches(", " ".join(answer["notes"]))

    def test_bad_requests_are_refused(self):
        studio = self.start()
        asked = {"text": LOW, "property": "Low", "violating": False}
        self.refusal(404, studio.call, "example", **{**asked, "property": "High"})
        self.refusal(400, studio.call, "example", **asked, skip=16)
        self.refusal(422, studio.call, "example", **{**asked, "text": "formula Low: always ("})
        python = "property Low: absence_of A a where $open('ran', 'w')$;"
        refused = self.refusal(422, studio.call, "example", **{**asked, "text": python})
        self.assertIn("runs no Python", refused.message)
        self.assertFalse((self.folder / "ran").exists())

    def test_without_z3_the_rest_works(self):
        studio = self.start(environment={"VIGIL_Z3": str(self.folder / "absent")})
        answer = studio.call("example", text=LOW, property="Low", violating=False)
        self.assertEqual(answer["outcome"], "unavailable")
        self.assertIn("z3", answer["notes"][0].lower())
        self.assertEqual(studio.check(LOW)["diagnostics"], [])

    def test_searches_hold_up_no_check_and_end_when_dropped_or_late(self):
        silent = self.folder / self.write("z3", "#!/bin/sh\necho $$ >>pids\nexec sleep 60\n")
        silent.chmod(0o755)
        pids = self.folder / self.write("pids", "")
        studio = self.start(environment={"VIGIL_Z3": str(silent)})
        asked = {"text": LOW, "property": "Low", "violating": False}
        waiting = [studio.begin("example", **asked) for _ in range(3)]
        self.until(lambda: len(pids.read_text().split()) >= 3)
        self.assertEqual(studio.check(LOW)["diagnostics"], [])
        for connection in waiting[1:]:
            connection.close()
        self.assertEqual(json.load(waiting[0].getresponse())["outcome"], "timeout")
        waiting[0].close()
        self.until(lambda: not any(os.path.exists(f"/proc/{n}") for n in pids.read_text().split()))
