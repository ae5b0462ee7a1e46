"""`--watch`: how a save is noticed, told of or refused."""

import json
import shutil
import time
import unittest

from support import ANSWERED, LOW
from watching import WatchCase, found, news, stints

HIGH = "formula High: always (y > 0);\n"


class Saves(WatchCase):
    def test_each_requirement_has_its_own_rows(self):
        check = self.watch(LOW)
        self.rows(check, "x,y\n11,0\n1,0\n", 2)
        self.assertEqual(
            self.change(check, LOW + HIGH),
            {
                **{"spec": "spec.vigil", "from_row": 2, "rows_before": 2},
                **{"added": ["High"], "replaced": [], "removed": [], "kept": ["Low"]},
            },
        )
        self.rows(check, "1,0\n12,1\n", 4)
        change = self.change(check, LOW.replace("10", "20") + HIGH)
        self.assertEqual((change["replaced"], change["kept"]), (["Low"], ["High"]))
        self.rows(check, "15,1\n", 5)
        self.assertEqual(self.change(check, LOW.replace("10", "20"))["removed"], ["High"])
        self.rows(check, "15,0\n", 6)
        self.assertEqual(check.metrics()["vigil_spec_changes_total"], 3)
        self.assertEqual(check.stop(), 1, check)  # Only for those that have gone.
        self.assertEqual(found(check), [("Low", 0), ("High", 2), ("Low", 3)])
        self.assertEqual(
            stints(check),
            [
                ("Low", 0, 3, "violated", 2, "replaced"),
                ("High", 2, 4, "violated", 1, "removed"),
                ("Low", 4, 5, "holds", 0, None),
            ],
        )

    def test_the_text_gives_the_rows(self):
        check = self.start(LOW, "-", "--follow", "--watch", "--allow-conflicts")
        check.feed("x,y\n1,0\n11,0\n")
        check.until(lambda: "violated" in check.output(), "a violation")
        self.save(LOW + HIGH)
        check.until(lambda: "changed" in check.output(), "a change")
        check.feed("1,1\n2,0\n")
        self.assertEqual(check.wait(), 1, check)
        for line in [
            "↻ spec.vigil changed, from row 2: added High; 1 kept",
            "✗ Low  violated on 1 of 4 rows · rows 0 to 3",
            "✗ High  violated on 1 of 2 rows · rows 2 to 3",
            "    <stdin>:5  {y > 0} was false at row 3 (y = 0)",
        ]:
            self.assertIn(line, check.output().splitlines())

    def test_all_and_the_handler_get_only_violations(self):
        check = self.watch(LOW, "--all", "--on-violation", "cat >>handled")
        self.rows(check, "x,y\n11,0\n", 1)
        self.save(LOW + HIGH)
        check.until_said("added High")
        self.save("formula")
        check.until_said("is refused")
        self.rows(check, "1,0\n", 2)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Low", 0), ("High", 1)])
        self.assertEqual(len(check.output().splitlines()), 2)
        self.assertEqual((self.folder / "handled").read_text(), check.output())

    def test_what_waits_outlasts_a_change_and_the_wall_clock_serves_the_new(self):
        patient = ANSWERED.replace("50ms", "1h")
        check = self.watch(patient, "--clock", "wall")
        self.rows(check, "t,event,id\n5000,ask,1\n", 1)
        quick = ANSWERED.splitlines()[1].replace("Answered", "Quick")
        self.change(check, f"# Moved.\n{quick}\n{patient}")
        self.rows(check, "7000,ask,2\n", 2)
        (late,) = check.until(check.violations, "a deadline")
        self.assertEqual((late["property"], late["row"], late["time"]), ("Quick", 1, "7000"))
        self.assertIn("time 7050 (no row came)", late["explanation"])
        self.assertEqual(check.metrics()['vigil_pending_obligations{property="Answered"}'], 2)

    def test_where_and_set_go_on(self):
        check = self.watch(LOW, "--where", 'host == "a"', "--set", "limit=5")
        self.rows(check, "host,x,y\na,6,0\nb,6,0\n", 1)
        change = self.change(check, LOW.replace("10", "99") + "formula Y: always (y < limit);\n")
        self.assertEqual((change["kept"], change["added"]), (["Low"], ["Y"]))
        self.rows(check, "b,9,9\na,1,6\n", 2)
        check.stop()
        self.assertEqual(found(check), [("Low", 0), ("Y", 3)])

    def test_a_save_in_place_counts_once_the_file_is_closed(self):
        check = self.watch(LOW + HIGH)
        self.rows(check, "x,y\n1,1\n", 1)

        def write_slowly():
            with self.spec.open("w") as spec:
                for part in (LOW.replace("10", "20"), HIGH):
                    spec.write(part)
                    spec.flush()
                    time.sleep(1.2 if part != HIGH else 0)

        change = self.answer_to(check, write_slowly, "change")
        self.assertEqual((change["replaced"], change["kept"]), (["Low"], ["High"]))
        self.assertEqual(news(check, "refusal"), [])

    def test_a_file_that_is_briefly_missing_drops_nothing(self):
        check = self.watch(LOW)
        self.rows(check, "x,y\n1,1\n", 1)

        def write_anew():
            self.spec.rename(self.folder / "backup")
            time.sleep(0.1)
            self.spec.write_text(LOW + HIGH)

        self.assertEqual(self.answer_to(check, write_anew, "change")["kept"], ["Low"])
        self.assertEqual(news(check, "refusal"), [])
        refusal = self.answer_to(check, self.spec.unlink, "refusal")
        self.assertIn("cannot read spec.vigil", refusal["reason"])
        self.assertEqual(self.change(check, LOW + HIGH)["kept"], ["Low", "High"])

    def test_a_link_is_followed_and_may_move(self):
        for name in ("one", "two"):
            (self.folder / name).mkdir()
        self.spec.symlink_to("one/rules.vigil")
        check = self.watch(LOW)
        self.rows(check, "x,y\n1,1\n", 1)
        target, draft = self.folder / "one/rules.vigil", self.folder / "one/draft"

        def in_place(text):
            target.write_text(text)

        def by_rename(text):
            draft.write_text(text)
            draft.rename(target)

        def by_moving_the_link(text):
            (self.folder / "two/rules.vigil").write_text(text)
            draft.symlink_to("two/rules.vigil")
            draft.rename(self.spec)

        for limit, way in enumerate([in_place, by_rename, in_place, by_moving_the_link]):
            text = LOW.replace("10", str(limit))
            change = self.answer_to(check, lambda w=way, t=text: w(t), "change")
            self.assertEqual(change["replaced"], ["Low"], way)

    def test_few_of_those_that_have_gone_are_listed_but_all_count(self):
        def spec(version):
            return "".join(f"formula P{i}: always (x < {version});\n" for i in range(30))

        check = self.watch(spec(0), "-O0", "--show", "0")
        self.rows(check, "x\n", 0)
        for version in range(1, 5):
            self.rows(check, "9\n", version)
            self.change(check, spec(version))
        self.assertEqual(check.stop(), 1, check)
        summary = check.summary()
        self.assertEqual(len(summary["properties"]), 130)
        self.assertEqual(summary["not_listed"], {"properties": 20, "failed": 20, "violations": 20})


class Refusals(WatchCase):
    def test_the_old_requirements_run_on(self):
        check = self.watch(LOW)
        self.rows(check, "time,x,state\n1,1,ok\n", 1)
        cases = [
            ("formula Low: always (x < );", "spec.vigil:1:26: error:"),
            ("", "error:"),
            ("time rows;\n" + LOW, "the clock cannot change"),
            (LOW + "formula Soon: always eventually[0, 5s] x > 0;", "unit of the clock 'time'"),
            ("formula Low: always (stat == 1);", "there is no field 'stat'; did you mean 'state'"),
            ("formula Low: always (state < 1);", "field 'state': 'ok' is not a number"),
        ]
        for text, reason in cases:
            self.assertIn(reason, self.refusal(check, text))
            self.assertIn(reason, check.errors())
        self.rows(check, "2,11,ok\n", 2)
        self.assertEqual(check.metrics()["vigil_spec_refusals_total"], len(cases))
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(stints(check), [("Low", 0, 1, "violated", 1, None)])

    @unittest.skipUnless(shutil.which("z3"), "needs Z3")
    def test_a_conflict_is_refused(self):
        check = self.watch(LOW, asks_solver=True)
        self.rows(check, "x,y\n1,1\n", 1)
        reason = self.refusal(check, LOW + "formula Big: always (x > 20);")
        self.assertIn("Low and Big conflict", reason)
        self.assertEqual(self.change(check, LOW + HIGH)["added"], ["High"])

    def test_flags_that_do_not_combine(self):
        self.log.write_text("x\n1\n")
        for flags, words in [
            ((), "--follow"),
            (("--follow", "--fail-fast"), "--watch cannot go with --fail-fast"),
            (("--follow", "--allow-python"), "--watch cannot go with --allow-python"),
        ]:
            check = self.finish(LOW, "app.log", "--watch", *flags, status=2)
            self.assertIn(words, check.errors())


class Fields(WatchCase):
    def test_a_field_may_be_read_as_two_types(self):
        check = self.watch(LOW)
        self.rows(check, "x\n1\n", 1)
        as_text = 'formula Plain: always (x != "007");\n'
        self.change(check, as_text)
        self.rows(check, "7\n007\nmany\n", 4)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Plain", 2)])

    def test_a_wrong_type_stops_only_its_requirement_until_the_next_save(self):
        check = self.watch(LOW)
        self.rows(check, '{"x":1}\n', 1)
        self.change(check, LOW + HIGH)
        self.rows(check, '{"x":1,"y":0}\n{"x":11,"y":"no"}\n{"x":12,"y":0}\n', 4)
        reason = "app.log:3: field 'y': 'no' is not a number"
        self.assertEqual(news(check, "stop"), [{"name": "High", "reason": reason}])
        self.assertEqual(check.metrics()["vigil_stopped_properties"], 1)
        self.assertEqual(self.change(check, LOW + HIGH)["replaced"], ["High"])
        self.rows(check, '{"x":1,"y":1}\n', 5)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(
            stints(check),
            [
                ("High", 1, 1, "violated", 1, "stopped"),
                ("Low", 0, 4, "violated", 2, None),
                ("High", 4, 4, "holds", 0, None),
            ],
        )

    def test_one_that_is_still_stopped_is_an_error(self):
        check = self.watch(LOW + HIGH)
        self.rows(check, "x,y\n1,1\n1,no\n1,1\n", 3)
        self.assertEqual(check.stop(), 2, check)
        self.assertEqual(stints(check)[1], ("Low", 0, 2, "holds", 0, None))

    def test_a_bad_value_is_skipped_only_by_those_that_read_it(self):
        check = self.watch(LOW + HIGH, "--skip-bad-rows")
        self.rows(check, "x,y\n1,1\n11,no\n1,0\n", 3)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Low", 1), ("High", 2)])
        self.assertEqual([each["skipped_rows"] for each in check.summary()["properties"]], [0, 1])
        self.assertIn("app.log:3: field 'y'", check.errors())

    def test_one_that_skips_every_row_does_not_hold(self):
        check = self.watch(LOW + HIGH, "--skip-bad-rows")
        self.rows(check, "x,y\n1,no\n1,no\n", 2)
        self.assertEqual(check.stop(), 2, check)
        self.assertEqual(stints(check)[1], ("High", None, None, "unknown", 0, None))
        self.assertIn("High could read none of its rows", check.errors())

    def test_a_key_that_is_nearly_one_of_the_latest_row_is_refused_unless_declared(self):
        for name, row, key in [
            ("json.log", '{"x":1,"car":{"speed":1}}\n', "car.sped"),
            ("logfmt.log", "x=1 speed=1\n", "sped"),
        ]:
            (self.folder / name).write_text(row)
            check = self.watch(LOW, trace=name)
            check.until_rows_read(1)
            slow = LOW + f"formula Slow: always ({key} < 5);\n"
            self.assertIn("speed'?", self.refusal(check, slow))
            self.assertEqual(self.change(check, f"field {key};\n" + slow)["added"], ["Slow"])
            self.assertEqual(check.stop(), 0, check)

    def test_a_misspelt_key_earns_a_warning_and_its_violations_do_not_count(self):
        check = self.watch(LOW)
        self.rows(check, '{"x":1}\n', 1)
        self.change(check, LOW + "formula Slow: always (sped < 5);\n")
        self.rows(check, '{"x":1,"speed":1}\n', 2)
        check.until_said("did you mean 'speed'")
        self.change(check, LOW + "formula Slow: always (speed < 5);\n")
        self.rows(check, '{"x":1,"speed":1}\n', 3)
        self.assertEqual(check.stop(), 0, check)
        self.assertEqual(stints(check)[0], ("Slow", 1, 1, "unknown", 0, "replaced"))

    def test_a_misspelt_type_of_event_earns_a_warning(self):
        check = self.watch(LOW)
        self.rows(check, "event,x\ncrash,1\n", 1)
        self.change(check, LOW + "property Up: absence_of crush;\n")
        self.rows(check, "crash,1\n", 2)
        self.assertEqual(check.stop(), 0, check)
        self.assertRegex(check.errors(), "warning: app.log: .*'crush'.*'crash'")

    def test_a_new_field_is_read_in_each_format(self):
        pattern = "lines '^x is (?<x>\\d+), y is (?<y>\\S+)$';\n"
        rows = [{"x": 1, "y": y} for y in (1, 0.5, 0)]
        for declared, lines in [
            ("", ["x;note;y\n1;a;1\n", '1;"b\nc";0,5\n# Aside.\n\n', "1;d;0,0\n"]),
            ("", ["x=1 y=1\n", 'x=1 y=0.5 say="a b"\n\n', "y=0 x=1\n"]),
            ("", [json.dumps(row, indent=1) + "\n" for row in rows]),
            ("", ['[{"x":1,"y":1},', '{"x":1,"y":0.5},', '{"x":1,"y":0},']),
            (pattern, ["x is 1, y is 1\n", "x is 1, y is 0.5\nnoise\n", "x is 1, y is 0\n"]),
        ]:
            with self.subTest(lines[0]):
                self.setUp()
                check = self.watch(declared + LOW, trace="-")
                check.feed(lines[0])
                check.until_rows_read(1)
                self.change(check, declared + LOW + HIGH)
                check.feed(lines[1] + lines[2])
                check.until_rows_read(3)
                check.stop()
                self.assertEqual(stints(check)[1], ("High", 1, 2, "violated", 1, None), check)
                self.assertEqual(found(check), [("High", 2)])

    def test_rows_that_are_held_have_a_new_field_under_their_own_header(self):
        check = self.watch(LOW, "--reorder", "10")
        self.rows(check, "time,x,y\n0,1,0\n21,1,0\n20,1,1\n", 1)
        self.change(check, LOW + HIGH)
        self.rename()
        self.rows(check, "y,time,x\n0,19,1\n1,40,1\n", 4)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("High", 3), ("High", 1)])


class Checkpoints(WatchCase):
    def test_a_change_while_it_is_down_is_the_next_save(self):
        flags = ("--checkpoint", "state")
        check = self.watch(ANSWERED, *flags)
        self.rows(check, "t,event,id,y\n0,ask,1,0\n", 1)
        self.assertEqual(check.stop(), 0, check)
        self.append("10,tick,,0\n")
        check = self.watch("formula", *flags)
        check.until_rows_read(2)
        self.assertEqual(len(news(check, "refusal")), 1)
        self.assertEqual(check.stop(), 0, check)
        self.append("100,tick,,0\n")
        check = self.watch(ANSWERED + HIGH, *flags)
        check.until_rows_read(3)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Answered", 0), ("High", 2)])

    def test_watch_is_turned_on_with_all_that_waits(self):
        flags = ("--checkpoint", "state", "--where", 'event != "noise"')
        rare = 'formula Rare: always (event == "odd" -> z > 0);\n'
        self.append(
            '{"t":0,"event":"odd","x":11,"z":1}\n{"t":1,"event":"noise"}\n'
            '{"t":2,"event":"ask","id":1,"x":1}\n'
        )
        self.finish(ANSWERED + LOW + rare, "app.log", *flags, status=1)
        check = self.finish(ANSWERED + LOW, "app.log", "--follow", "--watch", *flags, status=2)
        self.assertIn("turn --watch on with those of before", check.errors())

        check = self.watch(ANSWERED + LOW + rare, *flags)
        self.rows(check, '{"t":3,"event":"tick","x":12}\n', 3)
        change = self.change(check, ANSWERED + rare + HIGH)
        self.assertEqual((change["from_row"], change["removed"]), (4, ["Low"]))
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Low", 3)])

        check = self.watch(ANSWERED + rare + HIGH, *flags)
        self.rows(check, '{"t":100,"event":"tick","y":1}\n', 4)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Answered", 2)])
        self.assertEqual(
            stints(check),
            [
                ("Low", 0, 3, "violated", 2, "removed"),
                ("Answered", 0, 4, "violated", 1, None),
                ("Rare", 0, 4, "holds", 0, None),
                ("High", 4, 4, "holds", 0, None),
            ],
        )

    def test_a_check_that_read_no_clock_goes_on_counting_rows(self):
        spec = "formula Up: always (x == 1 -> next x == 2);\n"
        self.append("time,x\n5,0\n9,1\n")
        self.finish(spec, "app.log", "--checkpoint", "state", status=0)
        check = self.watch(spec, "--checkpoint", "state", "--time", "rows")
        self.rows(check, "20,3\n", 3)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Up", 1)])

    def test_rows_that_a_check_without_it_holds_must_be_checked_first(self):
        flags = ("--checkpoint", "state", "--reorder")
        self.append("t,event,id\n0,ask,1\n1,tick,\n")
        self.finish(ANSWERED, "app.log", *flags, "50", status=0)
        check = self.finish(ANSWERED, "app.log", "--follow", "--watch", *flags, "50", status=2)
        self.assertIn("with --reorder 0", check.errors())
        self.finish(ANSWERED, "app.log", *flags, "0", status=0)
        check = self.watch(ANSWERED, *flags, "50")
        self.rows(check, "100,tick,\n200,tick,\n", 3)
        self.assertEqual(check.stop(), 1, check)
        self.assertEqual(found(check), [("Answered", 0)])

    def test_one_of_another_kind_is_refused_and_left(self):
        self.log.write_text("x\n1\n")
        self.finish(LOW, "app.log", "--checkpoint", "plain", status=0)
        check = self.watch(LOW, "--checkpoint", "state")
        check.until_rows_read(1)
        check.stop()
        for name, flags, words in [
            ("plain", ("--watch",), "give --time rows"),
            ("state", (), "was written with --watch"),
            ("state", ("--watch", "--set", "limit=1"), "other values of --set"),
        ]:
            before = (self.folder / name).read_bytes()
            check = self.finish(LOW, "app.log", "--follow", "--checkpoint", name, *flags, status=2)
            self.assertIn(words, check.errors())
            self.assertEqual((self.folder / name).read_bytes(), before)
