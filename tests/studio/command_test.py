"""How the studio starts and ends."""

import signal
import sys
from urllib.parse import urlsplit

from support import LOW, PATIENCE, TRACE, Studio, StudioTest, verdicts


class Command(StudioTest):
    def complaint(self, *arguments):
        process = self.launch("studio", *arguments)
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual((process.returncode, output), (2, ""))
        return errors

    def test_a_signal_ends_it_and_leaves_no_file(self):
        for how in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]:
            if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN and how == signal.SIGHUP:
                continue
            studio = self.start()
            studio.upload("a.csv", TRACE.encode())
            studio.call("upload/begin", name="unfinished.csv", bytes=5)
            self.assertEqual(
                [path.stat().st_mode & 0o777 for path in self.kept_files()], [0o600] * 2
            )
            self.assertEqual(studio.stop(how), 0)
            self.assertEqual(list(self.temporary.iterdir()), [])

    def test_a_port_can_be_chosen_unless_it_is_in_use(self):
        first = self.start()
        port = str(first.port)
        self.assertIn(f"cannot listen on 127.0.0.1:{port}: Address", self.complaint("--port", port))
        first.traces()
        first.stop()
        self.assertEqual(self.start("--port", port).port, first.port)

    def test_a_wrong_call_is_refused(self):
        self.assertIn("cannot read absent.csv: No such file", self.complaint("absent.csv"))
        self.assertIn("one specification at a time", self.complaint("a.vigil", "b.partrap"))
        self.assertIn("give a size", self.complaint("--max-upload", "much"))
        self.assertIn("http or https URL", self.complaint("--prometheus", "ftp://127.0.0.1"))

    def test_a_trace_is_never_taken_for_the_specification(self):
        studio = self.start(self.write("a.csv", TRACE), self.write("b.csv", TRACE))
        session = studio.call("session")
        self.assertIsNone(session["spec"]["path"])
        self.assertEqual([trace["name"] for trace in session["traces"]], ["a.csv", "b.csv"])
        self.assertIn(
            "no file to save to", self.refusal(422, studio.call, "save", text=LOW).message
        )

    def test_a_pipe_is_kept_for_every_check(self):
        process = self.launch("studio", "-")
        process.stdin.write(TRACE)
        process.stdin.close()
        studio = Studio(process)
        self.assertEqual(studio.traces()[0]["name"], "<stdin>")
        for _ in range(2):
            self.assertEqual(verdicts(studio.check(LOW)), [("violated", 1)])

    def test_a_signal_ends_the_wait_for_a_pipe(self):
        process = self.launch("studio", "-")
        self.until(self.kept_files)
        process.terminate()
        self.assertEqual(process.wait(PATIENCE), 0)
        self.assertEqual(list(self.temporary.iterdir()), [])

    def test_the_browser_gets_an_address_that_works_once(self):
        name = "open" if sys.platform == "darwin" else "xdg-open"
        (self.folder / self.write(name, '#!/bin/sh\necho "$1" >opened\n')).chmod(0o755)
        studio = self.start("--open", environment={"PATH": str(self.folder)})
        opened = self.folder / "opened"
        self.until(lambda: opened.exists() and opened.read_text().endswith("\n"))
        address = urlsplit(opened.read_text().strip())
        self.assertEqual(address.port, studio.port)
        self.assertNotIn(studio.token, address.query)
        first = studio.ask("GET", f"/?{address.query}")
        self.assertEqual(first.getheader("Location"), f"/?token={studio.token}")
        self.assertEqual(studio.ask("GET", f"/?{address.query}").status, 403)

    def test_it_serves_without_a_browser(self):
        studio = self.start("--open", environment={"PATH": str(self.folder)})
        self.assertEqual(studio.traces(), [])
        studio.stop()
        self.assertIn("open the address in a browser yourself", studio.process.stderr.read())

    def test_the_flags_of_check_apply(self):
        trace = self.write("a.csv", "2|go|5\n1|ask|7\n3|ask|20\n9|go|1\n")
        flags = "--separator | --header-line 0 --columns at,kind,x --time at --event kind --sort"
        text = 'const d = 1;\nrequire R: if {"ask"} then in response {"go"} within d.'
        for more, expected in [
            ([], ("violated", 1)),
            (["--set", "d=6"], ("holds", 0)),
            (["--where", "x < 10"], ("holds", 0)),
            (["--to", "3", "--end", "open"], ("inconclusive", 0)),
        ]:
            studio = self.start(trace, *flags.split(), *more)
            self.assertEqual(verdicts(studio.check(text)), [expected], more)
