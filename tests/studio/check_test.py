"""Checking, highlighting, refining, and the builder's catalogue."""

import re
from concurrent.futures import ThreadPoolExecutor

from support import LOW, TRACE, StudioTest, excerpt, verdicts

WIDE = "# é → 😀\n"  # Two, three and four bytes, and the last is two units of UTF-16.


class Checks(StudioTest):
    def test_a_diagnostic_has_its_place_message_and_help(self):
        text = WIDE + "formula P: always (/* 😀 */ lenn(x) > 1);"
        checked = self.start(self.write("a.csv", TRACE)).check(text)
        (diagnostic,) = checked["diagnostics"]
        place = diagnostic["place"]
        self.assertEqual((excerpt(text, place), place["line"], place["column"]), ("lenn", 2, 28))
        self.assertIn("'lenn'", diagnostic["message"])
        self.assertIn("'len'", diagnostic["help"])
        self.assertEqual((checked["page"], checked["properties"]), (None, []))

    def test_a_character_that_would_shift_every_span_is_an_error(self):
        studio = self.start()
        for character in "\ufeff\0\x1a":
            text = WIDE + character + LOW
            (diagnostic,) = studio.check(text)["diagnostics"]
            self.assertEqual(excerpt(text, diagnostic["place"]), character)

    def test_with_no_trace_it_gives_formula_meaning_and_parameters(self):
        entry = "require R: if {x > 2.5} then in response {y} within 30 ms"
        text = WIDE + entry + "."
        checked = self.start().check(text)
        (described,) = checked["properties"]
        self.assertIn(entry[len("require R: ") :], excerpt(text, described))
        self.assertIn("eventually[0, 30ms] y", described["formula"][0])
        self.assertTrue(described["meaning"])
        self.assertEqual(
            [(excerpt(text, p), p["role"], p["value"], p["unit"]) for p in checked["parameters"]],
            [("2.5", "threshold", 2.5, ""), ("30", "time bound", 30, "ms")],
        )
        self.assertIsNone(checked["page"])

    def test_the_ending_of_the_file_picks_the_notation(self):
        studio = self.start("a.partrap", self.write("a.csv", "event\nStart\nError\n"))
        self.assertEqual(verdicts(studio.check("Quiet : absence_of Error")), [("violated", 1)])

    def test_the_verdict_follows_the_text_in_checks_that_overlap(self):
        studio = self.start(self.write("a.csv", "x\n" + "".join(f"{i}\n" for i in range(40))))
        texts = [f"require R: it is always the case that {{x < {i}}}." for i in range(16)]
        with ThreadPoolExecutor(6) as pool:
            found = [verdicts(checked) for checked in pool.map(studio.check, texts)]
        self.assertEqual(found, [[("violated", 40 - i)] for i in range(16)])

    def test_a_window_or_a_key_narrows_the_page(self):
        lines = "".join(f"{i},{i % 2},{i % 20}\n" for i in range(20_000))
        studio = self.start(self.write("a.csv", "t,k,x\n" + lines))
        page = studio.check(LOW, window={"from": 5000, "to": 5010})["page"]
        self.assertLessEqual({*range(5000, 5011)}, {*page["traces"][0]["slices"]["row"]})
        self.assertEqual(studio.check(LOW.replace(":", " per k:"), key="1")["page"]["key"], "1")

    def test_text_that_nests_without_end_is_an_error(self):
        studio = self.start()
        for body in ["(" * 20_000 + "x" + ")" * 20_000, "not " * 20_000 + "x"]:
            diagnostics = studio.check(f"formula P: always {body};")["diagnostics"]
            self.assertEqual(diagnostics[0]["severity"], "error")

    def test_tokens_come_for_faulty_text_too(self):
        text = WIDE + 'const d = 5; require R: Globally, if {is up and "go"} then /* 😀 */ within d'
        tokens = self.start().call("tokens", text=text)
        self.assertEqual(
            " ".join(f"{excerpt(text, t)}|{t['kind']}" for t in tokens),
            "# é → 😀|comment const|keyword d|name =|operator 5|number ;|operator require|keyword "
            "R|name :|operator Globally|phrase ,|operator if|phrase {|bracket is up|name "
            'and|keyword "go"|string }|bracket then|phrase /* 😀 */|comment within|phrase d|phrase',
        )

    def test_a_feature_is_coloured_like_what_stands_outside(self):
        text = "feature F { require R: {p} repeatedly. when rank; }"
        tokens = self.start().call("tokens", text=text)
        self.assertEqual(
            " ".join(f"{excerpt(text, t)}|{t['kind']}" for t in tokens),
            "feature|keyword F|name {|bracket require|keyword R|name :|operator {|bracket p|name "
            "}|bracket repeatedly|phrase .|operator when|keyword rank|name ;|operator }|bracket",
        )


class Refining(StudioTest):
    def test_it_gives_the_boundary_and_names_the_upload(self):
        studio = self.start()
        ids = [studio.upload("mine.csv", TRACE.encode())["id"]]
        (parameter,) = studio.check(LOW)["parameters"]
        asked = {"text": LOW, "traces": ids, "parameters": [parameter["id"]]}
        (refined,) = studio.call("refine", **asked)["parameters"]
        self.assertEqual((refined["boundary"], refined["holds"]), (12, ">"))
        self.assertEqual(
            (refined["forced_by"]["trace"], refined["forced_by"]["row"]), ("mine.csv", 1)
        )
        (refined,) = studio.call("refine", **asked, share="60%")["parameters"]
        self.assertEqual(refined["boundary"], 3)

    def test_what_cannot_be_refined_gives_its_error(self):
        studio = self.start()
        ids = [studio.upload("mine.csv", b"x\n1\nmany\n")["id"]]
        refused = self.refusal(422, studio.call, "refine", text=LOW, traces=ids)
        self.assertRegex(refused.message, "^mine.csv:3:")
        refused = self.refusal(422, studio.call, "refine", text=LOW, traces=ids, parameters=["no"])
        self.assertNotIn("internal error", refused.message)
        self.refusal(400, studio.call, "refine", text=LOW, traces=ids, share="120%")
        self.refusal(400, studio.call, "refine", text=LOW, traces=[])


def spellings(parts, suffix=""):
    """The text with every default, and then with each other option in turn."""
    options = [list(options_of(part, suffix)) for part in parts]
    usual = [each[0] for each in options]
    yield " ".join(usual)
    for i, each in enumerate(options):
        for other in each[1:]:
            yield " ".join([*usual[:i], other, *usual[i + 1 :]])


def options_of(part, suffix):
    if part["kind"] == "choice":
        for option in part["options"]:
            yield from spellings(option["parts"], suffix)
    elif part["kind"] == "repeat":
        yield from spellings(part["parts"])
        yield " ".join(list(spellings(part["parts"], round_))[-1] for round_ in "12")
    elif part["kind"] == "words":
        yield part["text"]
    elif part["kind"] == "condition":
        yield f"{{{part['name']}{suffix}_}}"
    elif part["kind"] == "duration":
        yield "2 s" if part["name"].endswith("a") else "5 s"
    else:
        yield {"count": "3", "share": "99%", "keys": "host, port"}[part["kind"]]


class Catalogue(StudioTest):
    def test_every_form_compiles_and_means_something_of_its_own(self):
        studio = self.start()
        catalogue = studio.call("session")["catalogue"]
        scopes = [next(spellings(scope["parts"])) for scope in catalogue["scopes"]]
        self.assertEqual((len(scopes), len(catalogue["patterns"])), (5, 19))
        formulas = set()
        for pattern in catalogue["patterns"]:
            forms = list(spellings(pattern["parts"]))
            bodies = [f": {form}" for form in forms]
            bodies += [f": {scope}, {forms[-1]}" for scope in scopes]
            bodies += [f": {forms[-1]} {each}" for each in spellings([catalogue["probability"]])]
            bodies += [f"{each}: {forms[0]}" for each in spellings([catalogue["per"]])]
            text = "".join(f"require P{i} {body}.\n" for i, body in enumerate(bodies))
            checked = studio.check(text)
            errors = [d for d in checked["diagnostics"] if d["severity"] == "error"]
            self.assertEqual(errors, [], text)
            for body, described in zip(bodies, checked["properties"]):
                for condition in re.findall(r"{(\w+)}", body):
                    self.assertIn(condition, " ".join(described["formula"]), body)
            formulas.add(checked["properties"][len(forms) - 1]["formula"][-1].split(":", 1)[1])
        self.assertEqual(len(formulas), 19)
