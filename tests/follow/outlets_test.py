"""`--on-violation` and `--metrics`."""

import json
import subprocess

from support import ANSWERED, LOW, Case, json_lines


class Handlers(Case):
    def handled(self):
        path = self.folder / "handled"
        text = path.read_text() if path.exists() else ""
        return json_lines(text[: text.rfind("\n") + 1])

    def test_the_log_s_text_reaches_it_only_on_standard_input(self):
        text = "$(touch ran) `touch ran` '; touch ran; ' \"; touch ran; \" \\ %s {}\ntouch ran"
        self.append(json.dumps({"who": text, "x": 11}) + "\n")
        command = "env >seen; cat /proc/$$/cmdline >>seen; cat >>handled"
        check = self.follow(LOW.replace("Low:", "Low per who:"), "--on-violation", command)
        check.until(self.handled, "the handler")
        self.assert_ends_with(check, [0], rows=1)
        self.assertEqual(self.handled(), check.violations())
        self.assertEqual(self.handled()[0]["key"], {"who": text})
        self.assertNotIn(b"touch ran", (self.folder / "seen").read_bytes())
        self.assertFalse((self.folder / "ran").exists())

    def test_without_follow_it_gets_each_violation_in_order(self):
        self.append("n,x\n" + "".join(f"{row},11\n" for row in range(20)))
        self.finish(LOW, "app.log", "--on-violation", "cat >>handled")
        self.assertEqual([violation["row"] for violation in self.handled()], list(range(20)))

    def test_its_output_stays_out_of_the_report(self):
        self.append("n,x\n0,11\n")
        check = self.follow(LOW, "--on-violation", "echo chatter; cat >>handled")
        check.until(self.handled, "the handler")
        self.assert_ends_with(check, [0], rows=1)
        self.assertNotIn("chatter", check.output())

    def test_one_that_fails_is_reported(self):
        self.append("n,x\n0,11\n")
        check = self.follow(LOW, "--on-violation", "exit 3")
        check.until_said("'Low' at row 0, exited with status 3")
        self.append("1,12\n")
        check.until_said("'Low' at row 1, exited with status 3")
        self.assert_ends_with(check, [0, 1], rows=2)

    def test_one_that_hangs_is_ended_and_reported(self):
        self.append("n,x\n0,11\n")
        check = self.follow(LOW, "--on-violation", "sleep 100", "--handler-timeout", "50ms")
        check.until_said("'Low' at row 0, timed out")
        self.append("1,12\n")
        check.until_said("'Low' at row 1, timed out")
        self.assert_ends_with(check, [0, 1], rows=2)

    def hold_up_a_handler(self, *flags):
        """It waits for as long as the file `busy` is there."""
        (self.folder / "busy").touch()
        self.append("n,x\n0,11\n")
        command = "touch started; while [ -e busy ]; do sleep 0.01; done"
        check = self.follow(LOW, "--on-violation", command, "--handler-timeout", "1h", *flags)
        check.until((self.folder / "started").exists, "the handler")
        self.append("1,12\n")
        check.until_row(1)
        return check

    def test_a_slow_one_does_not_hold_up_the_check(self):
        check = self.hold_up_a_handler("--metrics", "0")
        check.until_metric("vigil_handler_waiting_violations", 2)
        (self.folder / "busy").unlink()
        check.until_metric("vigil_handler_successes_total", 2)
        self.assert_ends_with(check, [0, 1], rows=2)

    def test_what_it_had_not_handled_outlasts_a_kill(self):
        check = self.hold_up_a_handler("--checkpoint", "state", "--checkpoint-every", "2ms")
        check.until(lambda: self.checkpoint.exists(), "a checkpoint")
        check.until(lambda: b'"row":1' in self.checkpoint.read_bytes(), "a checkpoint of row 1")
        check.kill()
        resumed = self.follow(LOW, "--checkpoint", "state", "--on-violation", "cat >>handled")
        resumed.until(lambda: len(self.handled()) == 2, "the handler")
        self.assertEqual(self.handled(), check.violations())
        self.assertEqual(resumed.violations(), [])


class Metrics(Case):
    def assert_shown(self, check, rows, violations, pending):
        check.until_rows_read(rows)
        check.until_metric("vigil_lag_bytes", 0)
        check.until_metric('vigil_violations_total{property="Answered"}', violations)
        check.until_metric('vigil_pending_obligations{property="Answered"}', pending)
        check.until_metric('vigil_live_keys{property="Answered"}', pending)

    def test_they_follow_the_log_and_outlast_a_restart(self):
        flags = ("--metrics", "0", "--checkpoint", "state")
        self.append("t,event,id\n0,ask,1\n1,ask,2\n2,ask,3\n3,answer,2\n")
        check = self.follow(ANSWERED, *flags)
        self.assert_shown(check, rows=4, violations=0, pending=2)
        self.append("100,ask,4\n")
        self.assert_shown(check, rows=5, violations=2, pending=1)
        check.stop()
        self.assert_shown(self.follow(ANSWERED, *flags), rows=5, violations=2, pending=1)

    def test_promtool_accepts_them(self):
        self.append("t,event,id\n1700000000000,ask,1\n1700000000500,ask,2\n")
        spec = ANSWERED.replace("Answered", r'"a \"quoted\" \\ name"')
        check = self.follow(spec, "--metrics", "0", "--checkpoint", "state", "--on-violation", ":")
        check.until_metric("vigil_last_row_timestamp_seconds", 1700000000.5)
        check.until_metric(r'vigil_violations_total{property="a \"quoted\" \\ name"}', 1)
        subprocess.run(["promtool", "check", "metrics"], input=check.scrape().encode(), check=True)

    def test_a_port_in_use_is_refused(self):
        self.append("n,x\n0,1\n")
        first = self.follow(LOW, "--metrics", "0")
        second = self.follow(LOW, "--metrics", first.port())
        self.assertEqual(second.wait(), 2, second)
        self.assertIn("the port is in use", second.errors())
