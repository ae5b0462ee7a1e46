"""What `--follow` reads, when it reports, and how it ends."""

import signal
import time

from support import ANSWERED, LOW, Case, json_lines


def give_it_time_to_err():
    """Too short a pause can only hide a fault, never fail a test."""
    time.sleep(0.25)


class Formats(Case):
    def follow_in_pieces(self, spec, header, line):
        """Each write ends inside a line, where what has come so far reads as a row that holds."""
        text = header + "".join(line.format(n=n, x=x) for n, x in enumerate([11, 1, 55, 55, 55]))
        first, second, third, rest = text.split("55")
        self.append(first + "5")
        check = self.follow(spec)
        check.until_row(0)
        give_it_time_to_err()
        self.append("5" + second + "5")
        check.until_row(2)
        self.append("5" + third[: third.index("\n") + 1])
        self.rename()
        self.append(header + third[third.index("\n") + 1 :] + "55" + rest)
        self.assert_ends_with(check, [0, 2, 3, 4], rows=5)
        values = [v["rows"]["obligation"]["values"]["x"] for v in check.violations()]
        self.assertEqual(values, [11, 55, 55, 55])

    def test_csv(self):
        self.follow_in_pieces(LOW, "n,x\n", "{n},{x}\n")

    def test_csv_with_crlf(self):
        self.follow_in_pieces(LOW, "n,x\r\n", "{n},{x}\r\n")

    def test_json_lines(self):
        self.follow_in_pieces(LOW, "", '{{"n": {n}, "x": {x}}}\n')

    def test_a_text_log(self):
        self.follow_in_pieces(r"lines 'job \d+ took (?<x>\d+)';" + LOW, "", "job {n} took {x}\n")

    def test_a_quoted_cell_may_wait_for_its_second_line(self):
        self.append('note,x\na,11\n"b\n')
        check = self.follow(LOW)
        check.until_row(0)
        self.append('c",12\n')
        self.assert_ends_with(check, [0, 1], rows=2)

    def test_a_file_may_come_later(self):
        check = self.follow(LOW)
        check.until_said("app.log")
        self.append("n,x\n0,11\n")
        self.assert_ends_with(check, [0], rows=1)

    def test_a_bad_row_ends_the_check_and_names_its_line(self):
        self.append("n,x\n0,11\n")
        check = self.follow(LOW)
        check.until_row(0)
        self.append("1,high\n")
        self.assertEqual(check.wait(), 2, check)
        self.assertRegex(check.errors(), "app.log:3: .*high")

    def test_a_bad_row_may_be_skipped(self):
        self.append("n,x\n0,11\n")
        check = self.follow(LOW, "--skip-bad-rows")
        check.until_row(0)
        self.append("1,high\n2,12\n")
        check.until(lambda: len(check.rows()) == 2, "the row after the bad one")
        check.stop()
        self.assertEqual([v["line"] for v in check.violations()], [2, 4])
        self.assertEqual(check.summary()["skipped_rows"], 1)


class Pipes(Case):
    def test_a_violation_is_reported_while_the_pipe_is_open(self):
        check = self.follow(LOW, trace="-")
        check.feed("n,x\n0,11\n1,")
        check.until_row(0)
        check.feed("12\n")
        self.assert_ends_with(check, [0, 1], rows=2)

    def test_the_end_is_open_unless_it_is_said_to_be_closed(self):
        for flags, status, verdict in [((), 0, "inconclusive"), (("--end=closed",), 1, "violated")]:
            with self.subTest(flags):
                check = self.follow(ANSWERED, *flags, trace="-")
                check.feed("t,event,id\n0,ask,1\n")
                self.assertEqual(check.wait(), status, check)
                self.assertEqual(check.summary()["properties"][0]["verdict"], verdict)


class Clocks(Case):
    def test_the_wall_clock_fires_a_deadline_in_silence(self):
        self.append("t,event,id\n0,ask,1\n1,ask,2\n2,answer,1\n")
        check = self.follow(ANSWERED, "--clock", "wall")
        self.assert_ends_with(check, [1], rows=3)
        (violation,) = check.violations()
        self.assertEqual((violation["cause"], violation["key"]), ("deadline", {"id": "2"}))

    def test_the_wall_clock_stamps_rows_that_have_no_time(self):
        check = self.follow(ANSWERED.replace("time t in ms;", ""), "--clock", "wall", trace="-")
        check.feed('{"event": "ask", "id": 1}\n')
        self.assert_ends_with(check, [0], rows=1)

    def test_the_wall_clock_waits_for_a_backlog_to_be_read(self):
        pairs = 50_000
        self.append("t,event,id\n0,ask,0\n")
        pair = "{},answer,{}\n{},ask,{}\n"
        self.append(
            "".join(pair.format(n * 100 - 50, n - 1, n * 100, n) for n in range(1, pairs + 1))
        )
        check = self.follow(ANSWERED, "--clock", "wall")
        self.assert_ends_with(check, [2 * pairs], rows=2 * pairs + 1)

    def test_the_trace_s_clock_stands_still_in_silence(self):
        self.append("t,event,id\n0,ask,1\n60,ask,2\n")
        check = self.follow(ANSWERED)
        check.until_row(0)
        give_it_time_to_err()
        self.append("70,answer,2\n80,ask,3\n200,ask,4\n")
        self.assert_ends_with(check, [0, 3], rows=5)
        self.assertEqual(check.summary()["properties"][0]["pending"], 1)

    def test_reorder_waits_for_a_late_row_across_a_rotation(self):
        self.append("t,event,id\n0,ask,1\n100,tick,\n200,ask,2\n290,ask,3\n")
        check = self.follow(ANSWERED, "--reorder", "100ms")
        check.until_row(0)
        self.rename()
        self.append("t,event,id\n240,answer,2\n400,answer,3\n600,tick,\n")
        self.assert_ends_with(check, [0, 3], rows=7)

    def test_the_wall_clock_releases_the_rows_that_reorder_holds(self):
        self.append("t,event,id\n20,answer,1\n10,ask,1\n30,ask,2\n")
        check = self.follow(ANSWERED, "--reorder", "100ms", "--clock", "wall")
        self.assert_ends_with(check, [2], rows=3)

    def test_a_step_back_across_a_rotation_is_an_error(self):
        self.append("t,event,id\n0,ask,1\n200,ask,2\n")
        check = self.follow(ANSWERED)
        check.until_row(0)
        self.rename()
        self.append("t,event,id\n100,answer,2\n")
        self.assertEqual(check.wait(), 2, check)
        self.assertIn("--reorder", check.errors())


class Ends(Case):
    def test_a_signal_prints_the_summary(self):
        self.append("n,x\n0,1\n1,11\n")
        for how in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(how):
                check = self.start(LOW, "app.log", "--follow")
                check.until(lambda c=check: "app.log:3" in c.output(), "the violation")
                self.assertNotIn("2 rows", check.output())
                self.assertEqual(check.stop(how), 1, check)
                self.assertIn("1 violated · 2 rows", check.output())

    def test_the_status_is_0_if_nothing_is_violated(self):
        self.append("n,x\n0,1\n")
        for how in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(how):
                check = self.follow(LOW, "--metrics", "0")
                check.until_rows_read(1)
                self.assertEqual(check.stop(how), 0, check)
                self.assertEqual(check.summary()["rows"], 1)

    def test_a_signal_ends_the_wait_for_a_file(self):
        check = self.follow(LOW)
        check.until_said("app.log")
        self.assertEqual(check.stop(), 0, check)

    def test_all_keeps_the_output_for_violations(self):
        self.append("n,x\n0,11\n")
        check = self.start(LOW, "app.log", "--follow", "--all")
        check.until_row(0)
        self.assertEqual(check.stop(), 1, check)
        offline = self.finish(LOW, "app.log", "--all")
        self.assertEqual(json_lines(check.output()), offline.violations())
        self.assertIn("1 violated · 1 row", check.errors())
