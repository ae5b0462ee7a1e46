"""What a check says of the log as it ends, and files that look like the one that it has read."""

import os
import shutil

from support import LOW, Case

KEEP = ("app.log", "--checkpoint", "state", "--all")
NEVER = "formula Never: always not (load > 3);\n"
PAIR = '{"x":1}\n{"x":11}\n'


class Lacks(Case):
    def test_a_stop_fails_for_a_field_that_no_row_has_had(self):
        self.append('{"lod":5}\n{"lod":6}\n')
        check = self.follow(NEVER)
        check.until_said("there is no field 'load' in the first 2 rows")
        self.assertEqual(check.stop(), 2, check)
        self.assertIn("there is no field 'load'; did you mean 'lod'?", check.errors())

    def test_each_such_field_is_warned_of_once(self):
        self.append('{"x":11}\n')
        check = self.follow(LOW + "formula Two: always not (a1 > a2);\n")
        check.until_said("'a2' in the first row")
        self.append('{"x":11}\n' * 9)
        check.until_row(9)
        self.rename()
        self.append('{"x":11}\n')
        check.until_row(10)
        self.assertEqual(check.stop(), 2, check)
        self.assertEqual(check.errors().count("warning: app.log: there is no field"), 2, check)

    def test_each_run_fails_until_the_field_comes(self):
        self.append('{"lod":5}\n')
        for change in (None, None, self.rename, None, self.log.unlink):
            if change:
                change()
                self.append(f'{{"{change.__name__}":5}}\n')
            self.assertIn("no field 'load'", self.finish(NEVER, *KEEP, status=2).errors())
        check = self.follow(NEVER, "--checkpoint", "state")
        check.until_said("no field 'load' in any row so far")
        self.assertEqual(check.stop(), 2, check)
        self.append('{"load":1}\n')
        self.assertIn("4 rows", self.finish(NEVER, *KEEP, status=0).errors())

    def test_a_pattern_that_matches_no_line_fails(self):
        self.append("starting\n")
        pattern = ("--lines", r"x=(?<x>\d+)")
        check = self.follow(LOW, *pattern)
        check.until_said("do not match")
        self.assertEqual(check.stop(), 2, check)
        self.assertIn("no line matches", check.errors())
        self.finish(LOW, *KEEP, *pattern, status=2)
        self.append("x=1\n")
        self.finish(LOW, *KEEP, *pattern, status=0)

    def test_a_trace_that_is_not_there_leaves_the_checkpoint(self):
        self.append("n,x\n0,1\n")
        self.finish(LOW, *KEEP, status=0)
        saved = self.checkpoint.read_bytes()
        check = self.finish(LOW, "typo.log", *KEEP[1:], status=2)
        self.assertIn("typo.log: cannot open the trace", check.errors())
        self.assertEqual(self.checkpoint.read_bytes(), saved)
        self.rename()
        self.finish(LOW, *KEEP, status=0)

    def test_a_last_line_with_no_break_is_told_of(self):
        self.append("n,x\n0,1\n1,11")
        self.assertIn("is not checked: '1,11'", self.finish(LOW, *KEEP, status=0).errors())
        self.append("\n")
        self.assertNotIn("not checked", self.finish(LOW, *KEEP).errors())

    def test_a_last_row_that_is_bad_is_told_of_once(self):
        def warnings():
            check = self.finish(LOW, *KEEP, "--skip-bad-rows", status=0)
            return [line for line in check.errors().splitlines() if "(skipped)" in line]

        self.append("n,x\n0,1\n1,z\n")
        self.assertEqual(len(warnings()), 1)
        self.assertEqual(warnings(), [])
        self.append("2,1,1,1\n")
        (warning,) = warnings()
        self.assertIn("app.log:4", warning)


class Likenesses(Case):
    def test_a_renamed_file_is_not_the_new_one_that_has_its_rows(self):
        for run in range(3):
            self.append(PAIR)
            self.assertEqual(self.finish(LOW, *KEEP).rows(), [2 * run + 1])
            self.rename()

    def test_a_longer_copy_that_replaces_the_log_is_read_on(self):
        self.append(PAIR)
        check = self.follow(LOW)
        for row in (1, 3):
            check.until_row(row)
            (self.folder / "new").write_text(self.log.read_text() + PAIR)
            os.replace(self.folder / "new", self.log)
        check.until_row(5)
        self.append(PAIR)
        self.assert_ends_with(check, [1, 3, 5, 7], rows=8)
        self.assertEqual(check.errors().count("was replaced"), 1, check)

    def test_copies_of_a_log_that_is_not_truncated_are_not_read(self):
        self.append(PAIR)
        self.finish(LOW, *KEEP)
        for age in (2, 1):
            self.append(PAIR)
            shutil.copyfile(self.log, self.folder / f"app.log.{age}")
        self.append(PAIR)
        self.assertEqual(self.finish(LOW, *KEEP).rows(), [3, 5, 7])

    def test_a_pipe_that_starts_as_the_last_did_is_told_of(self):
        for rows in ([1], []):
            check = self.start(LOW, "-", *KEEP[1:])
            check.feed(PAIR)
            check.wait()
            self.assertEqual(check.rows(), rows)
            self.assertEqual("skipped up to line 2" in check.errors(), not rows, check)

    def test_files_named_by_seconds_are_rotations(self):
        self.append("n,x\n0,11\n")
        self.finish(LOW, *KEEP)
        for n, seconds in enumerate((1798692740, 1798692799), 1):
            self.log.rename(self.folder / f"app.log-{seconds}")
            self.append(f"n,x\n{n},11\n")
        check = self.finish(LOW, *KEEP)
        self.assertEqual(check.rows(), [1, 2])
        self.assertNotIn("warning", check.errors())

    def test_a_file_of_any_name_is_found(self):
        self.append("n,x\n0,11\n")
        self.finish(LOW, *KEEP)
        self.append("1,11\n")
        self.log.rename(self.folder / "yesterday")
        self.append("n,x\n2,11\n")
        check = self.finish(LOW, *KEEP)
        self.assertEqual(check.rows(), [1, 2])
        self.assertIn("goes on in yesterday", check.errors())
